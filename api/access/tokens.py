"""What a token is, as the API and the command line show it."""

import secrets
from datetime import datetime
from hashlib import sha256
from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from api.access.oidc.protocol import checked_issuer
from ledger.core.model import limits
from ledger.core.model.values import Actor, Id, Key, Name, QueuePath, Role, Time, Value, in_utc

RESERVED_NAMES = ("gpuledger", "anonymous")
PREFIX = "gpl_"


class NewToken(Value, frozen=True):
    """`name` becomes the `actor` of events. With `certificate` there is no secret: it is a common name to let in.

    With `oidc_issuer` there is none either: it is a rule for that issuer's tokens that have all of `oidc_claims`.
    """

    name: Name
    role: Role
    cluster: Id | None = None
    queue: QueuePath | None = None
    expires_at: Time | None = None
    certificate: bool = False
    oidc_issuer: Key | None = None
    oidc_claims: Annotated[dict[Key, Key], Meta(max_length=limits.CLAIMS)] | None = None

    def __post_init__(self) -> None:
        if self.name.lower() in RESERVED_NAMES:
            raise ValueError(f"`name` may not be {self.name}, which the ledger uses itself")
        if self.expires_at is not None:
            in_utc(self.expires_at, "expires_at")
        if (self.oidc_issuer is None) != (not self.oidc_claims):
            raise ValueError("a rule needs `oidc_issuer` and at least one of `oidc_claims`")
        if self.oidc_issuer is not None:
            checked_issuer(self.oidc_issuer)
            if self.certificate:
                raise ValueError("give `certificate` or `oidc_issuer`, not both")


class TokenView(Struct, frozen=True):
    id: str
    name: str
    role: Role
    cluster: str | None
    queue: str | None
    certificate: bool
    created_at: datetime
    created_by: str
    expires_at: datetime | None
    revoked_at: datetime | None
    revoked_by: str | None
    oidc_issuer: str | None = None
    oidc_claims: dict[str, str] | None = None

    @property
    def actor(self) -> Actor:
        return Actor(self.name, self.role, self.cluster, self.queue)


class CreatedToken(TokenView, frozen=True, kw_only=True):
    """`token` is the secret. It is shown this once. `warning` says why a rule grants nothing on this replica."""

    token: str | None
    warning: str | UnsetType = UNSET


def new_secret() -> str:
    return PREFIX + secrets.token_urlsafe(32)


def digest(secret: bytes) -> bytes:
    """A secret is 256 random bits, so a fast hash is as good as a slow one."""
    return sha256(secret).digest()
