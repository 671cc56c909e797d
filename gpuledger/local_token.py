"""The admin token of an embedded ledger, and how the command line on the same machine finds it."""

import logging
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from api.access.tokens import new_secret
from gpuledger.errors import BadInput

log = logging.getLogger(__name__)

FILE = "admin.token"
SHORTEST = 24


def checked(secret: str, source: object) -> str:
    if not re.fullmatch(rf"[!-~]{{{SHORTEST},1024}}", secret := secret.strip()):
        raise BadInput(f"{source} must hold one token: {SHORTEST} or more random ASCII characters, with no space.")
    return secret


def read_token(file: Path) -> str:
    try:
        return checked(file.read_text("utf-8-sig", "replace"), file)
    except OSError as error:
        raise BadInput(f"Cannot read {file}: {error.strerror}.") from None


def admin_token(data_dir: Path) -> str:
    """The token in `data_dir`, made if there is none. Replicas that start together get the same one."""
    file = data_dir.expanduser() / FILE
    if not file.exists():
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=file.parent) as draft, suppress(FileExistsError):
                print(new_secret(), file=draft, flush=True)
                os.fsync(draft.fileno())
                os.link(draft.name, file)
        except OSError as error:
            raise BadInput(f"Cannot write {file}: {error.strerror}.") from None
    return read_token(file)


def state_folder() -> Path:
    return Path(os.environ.get("XDG_STATE_HOME") or Path("~/.local/state").expanduser()) / "gpu-ledger"


def _pointer(port: int) -> Path:
    return state_folder() / f"port-{port}.token"


@contextmanager
def announced(data_dir: Path, port: int) -> Iterator[None]:
    """While this lasts, this user's command line sends the token in `data_dir` to that port of loopback."""
    file, pointer = data_dir.expanduser().resolve() / FILE, None
    try:
        pointer = _pointer(port)
        pointer.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        pointer.unlink(missing_ok=True)
        pointer.symlink_to(file)
    except (OSError, RuntimeError) as error:
        log.warning("The command line will not find the token by itself (%s). Set GPULEDGER_TOKEN from it.", error)
    log.info("The admin token is in %s", file)
    try:
        yield
    finally:
        with suppress(OSError):
            if pointer is not None:
                pointer.unlink()


def find_token(urls: str) -> str | None:
    """The token of the embedded ledger at these URLs. It is offered to no other host and no other port."""
    found = set()
    try:
        for url in urls.split(","):
            parts = urlsplit(url.strip() if "//" in url else f"//{url.strip()}")
            if parts.hostname not in ("127.0.0.1", "localhost", "::1") or parts.port is None:
                return None
            found.add(read_token(_pointer(parts.port)))
    except (ValueError, RuntimeError, BadInput):
        return None
    return found.pop() if len(found) == 1 else None
