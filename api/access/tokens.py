"""What a token is, as the API and the command line show it."""

import secrets
from datetime import datetime
from hashlib import sha256

from msgspec import Struct

from ledger.core.model.values import Actor, Id, Name, QueuePath, Role, Time, Value, in_utc

RESERVED_NAMES = ("gpuledger", "anonymous")
PREFIX = "gpl_"


class NewToken(Value, frozen=True):
    """`name` becomes the `actor` of events. With `certificate` there is no secret: it is a common name to let in."""

    name: Name
    role: Role
    cluster: Id | None = None
    queue: QueuePath | None = None
    expires_at: Time | None = None
    certificate: bool = False

    def __post_init__(self) -> None:
        if self.name.lower() in RESERVED_NAMES:
            raise ValueError(f"`name` may not be {self.name}, which the ledger uses itself")
        if self.expires_at is not None:
            in_utc(self.expires_at, "expires_at")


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

    @property
    def actor(self) -> Actor:
        return Actor(self.name, self.role, self.cluster, self.queue)


class CreatedToken(TokenView, frozen=True):
    """`token` is the secret. It is shown this once."""

    token: str | None


def new_secret() -> str:
    return PREFIX + secrets.token_urlsafe(32)


def digest(secret: bytes) -> bytes:
    """A secret is 256 random bits, so a fast hash is as good as a slow one."""
    return sha256(secret).digest()
