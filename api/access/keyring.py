"""Every live token, in memory. A request costs one hash and one look-up, and never a query of its own."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from datetime import timedelta
from typing import TYPE_CHECKING, Literal, Self, cast
from weakref import WeakKeyDictionary

from msgspec import Struct

from api.access import store
from api.access.credentials import Credential, of_person
from api.access.oidc.protocol import is_jwt
from api.access.oidc.rules import Identity
from api.access.tokens import TokenView, digest
from ledger.core.model.refusals import NoLeader
from ledger.core.model.values import Actor
from ledger.log.database import Connection, Database
from ledger.log.errors import DatabaseError

if TYPE_CHECKING:  # A replica that trusts no issuer does not load their libraries.
    from api.access.oidc.identities import Identities
    from api.access.oidc.issuer import Issuer

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
SPACING_SECONDS = 0.02
"""The least time between two looks at the database, however many unknown tokens arrive."""

TRUST_SECONDS = 5.0
"""How long the tokens are believed without a look at the database, where one may have been revoked."""

RELAY = timedelta(minutes=20)

StoredKey = tuple[Literal["bearer", "session", "certificate"], bytes]
"""How a caller shows who it is, with the hash of its secret or the common name of its certificate."""


Key = StoredKey | Identity


class _Session(Struct, frozen=True):
    """A person's. It has those of the rules that they met at sign-in that are still live."""

    name: str
    rules: list[str]
    ends: float


class Keyring:
    """It has a connection of its own, so that no number of slow queries can delay a revocation."""

    def __init__(self, database: Database, identities: "Identities | None" = None) -> None:
        self.database, self.identities = database, identities
        self.watched: dict[asyncio.Timeout, tuple[Key, Actor]] = {}
        """Reads under way. Each is cut short when its key stops being good for the actor that it was let in as."""

        self._credentials: dict[StoredKey, Credential] = {}
        self._sessions: dict[StoredKey, _Session] = {}
        self._rules: dict[str, TokenView] = {}
        self._matched: WeakKeyDictionary[Identity, Credential] = WeakKeyDictionary()
        self._distrusted: set[str] = set()
        self._relays: dict[str, tuple[float, bytes]] = {}
        self._relaying = asyncio.Lock()
        self._connection: Connection | None = None
        self._version: object = None
        self._trusted_until = self._doubted_at = 0.0
        self._cause = ""
        self._wanted = asyncio.Event()
        self._looked = asyncio.Event()

    async def __aenter__(self) -> Self:
        await self._look()
        self._polling = asyncio.create_task(self._poll())
        return self

    async def __aexit__(self, *error: object) -> None:
        self._polling.cancel()
        await asyncio.gather(self._polling, return_exceptions=True)
        await self._disconnect()

    @property
    def current(self) -> bool:
        return time.monotonic() < self._trusted_until

    @property
    def issuers(self) -> dict[str, "Issuer"]:
        """Those that this replica trusts, by URL."""
        return self.identities.issuers if self.identities else {}

    async def key_of(self, token: bytes) -> Key:
        """Of a bearer token. Raises `Unauthenticated` for a JWT that is not good."""
        return self.seen_key(token) or await cast("Identities", self.identities).of(token)

    def seen_key(self, token: bytes) -> Key | None:
        """None for a JWT that has yet to be verified."""
        key: StoredKey = "bearer", digest(token)
        if self.identities is None or key in self._credentials or not is_jwt(token):
            return key
        return self.identities.remembered(token)

    def known(self, key: Key) -> Credential | None:
        """As of the last look at the database, however long ago."""
        if isinstance(key, Identity):
            return self._of_identity(key)
        credential = self._credentials.get(key) or self._of_session(key)
        return credential if credential is not None and time.time() < credential.ends else None

    def _of_identity(self, identity: Identity) -> Credential | None:
        if self.identities is None or not self.identities.holds(identity):
            return None
        credential = self._matched.get(identity)
        if credential is None or time.time() >= credential.ends:
            met = (rule for rule in self._rules.values() if identity.meets(rule.oidc_issuer, rule.oidc_claims))
            credential = self._matched[identity] = of_person(identity.name, met, identity.ends)
        return credential

    def _of_session(self, key: StoredKey) -> Credential | None:
        if (session := self._sessions.get(key)) is None:
            return None
        credential = of_person(
            session.name, (self._rules[id] for id in session.rules if id in self._rules), session.ends
        )
        return credential if credential.actors else None

    def trusted(self, key: Key) -> Credential | None:
        """One that lets its caller in without a new look at the database."""
        credential = self.known(key) if self.current else None
        return credential if credential is not None and credential.actors else None

    async def find(self, key: Key) -> Credential | None:
        """A token that another replica made a moment ago is found too."""
        if (credential := self.trusted(key)) is not None:
            return credential
        if not await self.refresh():
            raise self.cannot_check()
        return self.known(key)

    def doubt(self) -> None:
        """Tokens are known to have been revoked: let nobody in before the next look."""
        self._trusted_until, self._doubted_at = 0.0, time.monotonic()
        self._wanted.set()

    def cannot_check(self) -> NoLeader:
        return NoLeader(f"The token cannot be checked. {self._cause}")

    async def refresh(self) -> bool:
        """Wait for a look that begins after now, shared with all who wait. Whether it succeeded."""
        self._wanted.set()
        await self._looked.wait()
        return self._connection is not None

    async def relay_pass(self, credential: Credential) -> bytes:
        """A secret with which a standby shows the leader whose certificate it saw. The caller never sees it."""
        async with self._relaying:
            renew_at, secret = self._relays.get(credential.token, (0, b""))
            if time.time() >= renew_at:
                async with self.database.writer() as connection:
                    secret = (await store.issue_pass(connection, credential.token, "relay", RELAY)).encode()
                self._relays[credential.token] = time.time() + RELAY.total_seconds() / 2, secret
            return secret

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(SPACING_SECONDS)
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._wanted.wait()
            self._wanted.clear()
            looked, self._looked = self._looked, asyncio.Event()
            for _ in range(2):  # A connection from before a restart of Postgres fails once.
                try:
                    await self._look()
                    break
                except DatabaseError as error:
                    if self._connection is not None:
                        log.warning("The tokens could not be read. %s", error)
                    self._cause = error.cause
                    await self._disconnect()
            looked.set()
            self._cut_reads()

    def _cut_reads(self) -> None:
        trusted = self._connection is not None or self.current
        for timeout, (key, actor) in self.watched.items():
            credential = self.known(key) if trusted else None
            if not (credential and credential.grants(actor)) and timeout.when() is None:
                timeout.reschedule(0)

    async def _look(self) -> None:
        connection, began = self._connection or await self.database.connect(), time.monotonic()
        try:
            with connection.deadline(TRUST_SECONDS):
                if (version := await store.version(connection)) != self._version:
                    await self._load(connection)
                    self._version = version
        except BaseException:
            await connection.close()
            raise
        self._connection = connection
        if began >= self._doubted_at:
            self._trusted_until = time.monotonic() + TRUST_SECONDS

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            await connection.close()

    async def _load(self, connection: Connection) -> None:
        live, sessions = await store.live(connection), await store.sessions_of_people(connection)
        self._credentials, self._rules = {}, {}
        for token, kind, hash, ends in live:
            if token.oidc_issuer is None:
                key: StoredKey = ("session" if kind == "session" else "bearer", hash or b"")
                if hash is None:
                    key = "certificate", token.name.encode()
                self._credentials[key] = Credential(token.id, (token.actor,), ends.timestamp() if ends else math.inf)
            elif token.oidc_issuer in self.issuers:
                self._rules[token.id] = token
            elif token.id not in self._distrusted:
                self._distrusted.add(token.id)
                log.warning("Rule %s grants nothing here: %s is no --oidc-issuer.", token.name, token.oidc_issuer)
        self._sessions = {
            ("session", hash): _Session(name, rules, ends.timestamp()) for hash, name, rules, ends in sessions
        }
        self._matched.clear()
