"""Every live token, in memory. A request costs one hash and one look-up, and never a query of its own."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from datetime import timedelta
from typing import Literal, Self

from msgspec import Struct

from api.access import store
from ledger.core.model.refusals import NoLeader
from ledger.core.model.values import Actor
from ledger.log.database import Connection, Database
from ledger.log.errors import DatabaseError

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
SPACING_SECONDS = 0.02
"""The least time between two looks at the database, however many unknown tokens arrive."""

TRUST_SECONDS = 5.0
"""How long the tokens are believed without a look at the database, where one may have been revoked."""

RELAY = timedelta(minutes=20)

Key = tuple[Literal["bearer", "session", "certificate"], bytes]
"""How a caller shows who it is, with the hash of its secret or the common name of its certificate."""


class Credential(Struct, frozen=True):
    token: str
    actor: Actor
    ends: float


class Keyring:
    """It has a connection of its own, so that no number of slow queries can delay a revocation."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.watched: dict[asyncio.Timeout, Key] = {}
        """Reads under way. Each is cut short when its key stops being good."""

        self._credentials: dict[Key, Credential] = {}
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

    def known(self, key: Key) -> Credential | None:
        """As of the last look at the database, however long ago."""
        credential = self._credentials.get(key)
        return credential if credential is not None and time.time() < credential.ends else None

    async def find(self, key: Key) -> Credential | None:
        """A token that another replica made a moment ago is found too."""
        if self.current and (credential := self.known(key)) is not None:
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
        for timeout, key in self.watched.items():
            if not (trusted and self.known(key)) and timeout.when() is None:
                timeout.reschedule(0)

    async def _look(self) -> None:
        connection, began = self._connection or await self.database.connect(), time.monotonic()
        try:
            with connection.deadline(TRUST_SECONDS):
                if (version := await store.version(connection)) != self._version:
                    self._credentials, self._version = await _load(connection), version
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


async def _load(connection: Connection) -> dict[Key, Credential]:
    credentials: dict[Key, Credential] = {}
    for token, kind, hash, ends in await store.live(connection):
        key: Key = ("session" if kind == "session" else "bearer", hash or b"")
        if hash is None:
            key = "certificate", token.name.encode()
        credentials[key] = Credential(token.id, token.actor, ends.timestamp() if ends else math.inf)
    return credentials
