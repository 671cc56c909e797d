"""A person's logins on this machine: a file for each ledger, which only its owner can read."""

import fcntl
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from api.access.oidc.protocol import Discovery, hashed, unverified_claims
from gpuledger.errors import BadInput
from gpuledger.local_token import state_folder

RENEW_SECONDS = 60
"""A token is renewed this long before its end, or half way if it lasts less than twice that."""


class IssuerClient(Struct, frozen=True):
    """How to speak to the issuer, and which of its tokens the ledger takes."""

    id: str
    secret: str | None
    audiences: tuple[str, ...]
    authorities: tuple[str, ...]


class Login(Struct, frozen=True):
    """`token` goes only to `urls`, and `refresh_token` only to the issuer."""

    urls: tuple[str, ...]
    discovery: Discovery
    client: IssuerClient
    token: str
    refresh_token: str | None
    got_at: float

    @property
    def ends(self) -> float:
        ends = unverified_claims(self.token).get("exp")
        return ends if isinstance(ends, int | float) else 0

    @property
    def renew_at(self) -> float:
        return self.ends - min(RENEW_SECONDS, (self.ends - self.got_at) / 2)


def _folder() -> Path:
    return state_folder() / "logins"


def _file(login: Login) -> Path:
    return _folder() / f"{hashed(' '.join(sorted(login.urls)))}.json"


def _read(file: Path) -> Login | None:
    with suppress(OSError, msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(file.read_bytes(), type=Login)
    return None


def read_again(login: Login) -> Login | None:
    return _read(_file(login))


def naming_any_of(urls: list[str]) -> list[Login]:
    try:
        files = sorted(_folder().glob("*.json"))
    except (OSError, RuntimeError):  # There is no home.
        return []
    return [login for login in map(_read, files) if login and not set(urls).isdisjoint(login.urls)]


@contextmanager
def locked() -> Iterator[None]:
    """An issuer may end a login whose refresh token is used twice, so commands take turns to change one."""
    try:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        with (_folder() / "lock").open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
    except (OSError, RuntimeError) as error:
        raise BadInput(f"A login cannot be kept in ~/.local/state or XDG_STATE_HOME: {error}.") from None


def save(login: Login) -> None:
    descriptor, draft = tempfile.mkstemp(dir=_folder())
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(msgspec.json.encode(login))
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(_file(login))
    finally:
        Path(draft).unlink(missing_ok=True)


def forget(login: Login) -> None:
    _file(login).unlink(missing_ok=True)
