"""From an issuer's token to the person or program that it names. Its signature is checked once, not each request."""

import asyncio
import time
from collections import OrderedDict
from contextlib import suppress
from hashlib import sha256
from typing import Any, Self

import msgspec
from joserfc import jws, jwt
from joserfc.errors import JoseError

from api.access.oidc.issuer import Issuer
from api.access.oidc.protocol import printable
from api.access.oidc.rules import Identity
from api.access.oidc.settings import OidcSettings
from api.people import person
from ledger.core.model import limits
from ledger.core.model.refusals import Unauthenticated
from ledger.log.database import Database

ALGORITHMS = (*(f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)), "EdDSA", "Ed25519")
SKEW_SECONDS = 60
"""How far an issuer's clock may be ahead. A token gets no such grace at its end."""

TOKEN_BYTES = 32 * 1024
REMEMBERED = 4096

# Issuers add headers of their own, and some a chain of certificates.
_REGISTRY = jws.JWSRegistry(algorithms=ALGORITHMS, strict_check_header=False)
_REGISTRY.max_header_length = TOKEN_BYTES
_UNREADABLE = (JoseError, msgspec.DecodeError, ValueError, TypeError, RecursionError)


class Identities:
    def __init__(self, settings: OidcSettings, database: Database) -> None:
        self.settings = settings
        self.issuers = {one.url: Issuer(one, settings.tls, database) for one in settings.issuers}
        self.of_people = self.issuers[settings.issuers[0].url]
        self._verified: OrderedDict[bytes, Identity] = OrderedDict()

    async def __aenter__(self) -> Self:
        """It waits for no issuer: one that is down must not keep a replica from starting."""
        for issuer in self.issuers.values():
            await issuer.recall_keys()
        self._tasks = [asyncio.create_task(issuer.keep_fresh()) for issuer in self.issuers.values()]
        return self

    async def __aexit__(self, *error: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def holds(self, identity: Identity) -> bool:
        """Whether a token that was verified is still good."""
        return time.time() < identity.ends and identity.key in self.issuers[identity.issuer].keys

    def remembered(self, token: bytes) -> Identity | None:
        hash = sha256(token).digest()
        if (identity := self._verified.get(hash)) is None or not self.holds(identity):
            return None
        self._verified.move_to_end(hash)
        return identity

    async def of(self, token: bytes) -> Identity:
        """Raises `Unauthenticated`, which says what is wrong with the token."""
        if (identity := self.remembered(token)) is not None:
            return identity
        identity = self._verified[sha256(token).digest()] = await self._verify(token)
        if len(self._verified) > REMEMBERED:
            self._verified.popitem(last=False)
        return identity

    async def _verify(self, token: bytes) -> Identity:
        signed, claims = _read(token)
        url = claims.get("iss")
        if not isinstance(url, str) or (issuer := self.issuers.get(url)) is None:
            raise Unauthenticated(f"The token is of {printable(str(url))}, an issuer that this ledger does not trust.")
        # What is wrong whoever signed it is no reason to ask for new keys.
        _check_claims(claims, issuer)
        name = person(url, claims["sub"])
        if len(name) > limits.ACTOR_LENGTH:
            raise Unauthenticated(f"The token's `iss` and `sub` are longer than {limits.ACTOR_LENGTH} characters.")
        if (key := _signer(signed, issuer)) is None:
            await issuer.refresh(until=lambda: _signer(signed, issuer) is not None)
            if (key := _signer(signed, issuer)) is None:
                down = ", whose keys cannot be fetched at present" if issuer.trouble else ""
                raise Unauthenticated(f"The token is not signed with a known key of {url}{down}.")
        return Identity(name, url, claims, min(claims["exp"], limits.AMOUNT), key)


def _read(token: bytes) -> tuple[jws.CompactSignature, dict[str, Any]]:
    if len(token) > TOKEN_BYTES:
        raise Unauthenticated(f"The token is longer than {TOKEN_BYTES // 1024} KiB.")
    try:
        signed = jws.extract_compact(token, registry=_REGISTRY)
        _REGISTRY.check_header(header := signed.headers())
        claims = msgspec.json.decode(signed.payload, type=dict[str, Any])
    except _UNREADABLE:
        raise Unauthenticated("The token is not a signed JWT that can be read.") from None
    if header["alg"] not in ALGORITHMS:
        raise Unauthenticated(f"The token's algorithm is none of {', '.join(ALGORITHMS)}.")
    if "events" in claims and "logout" in str(claims["events"]):
        raise Unauthenticated("The token announces a sign-out, and lets nobody in.")
    return signed, claims


def _check_claims(claims: dict[str, Any], issuer: Issuer) -> None:
    wanted = jwt.JWTClaimsRegistry(
        leeway=SKEW_SECONDS,
        sub={"essential": True},
        exp={"essential": True},
        aud={"essential": True, "values": list(issuer.audiences)},
    )
    if isinstance(ends := claims.get("exp"), int | float) and ends <= time.time():
        raise Unauthenticated("The token has expired.")
    try:
        wanted.validate({name: claims[name] for name in ("sub", "exp", "aud", "nbf", "iat") if name in claims})
    except JoseError as error:
        if getattr(error, "claim", None) == "aud":
            raise Unauthenticated(f"The token's audience is not {issuer.audiences[0]}.") from None
        raise Unauthenticated(f"The token is not valid. {error.description}.") from None


def _signer(signed: jws.CompactSignature, issuer: Issuer) -> str | None:
    """Which of the issuer's keys signed it. A key or a URL in the token's own header counts for nothing."""
    kid = signed.headers().get("kid")
    for id, key in issuer.keys.items():
        if kid is None or key.kid in (None, kid):
            with suppress(*_UNREADABLE):
                if jws.validate_compact(signed, key, registry=_REGISTRY):
                    return id
    return None
