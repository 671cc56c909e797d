"""Whose name Postgres runs under, and where its files go. It refuses to run as root, so root needs a stand-in."""

import os
import pwd
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any

from ledger.core.model.refusals import LedgerError


class EmbeddedPostgresError(LedgerError):
    """The embedded Postgres could not be found, installed or started."""


def is_root() -> bool:
    return os.geteuid() == 0


def owner() -> tuple[int, int]:
    """The user and group that Postgres runs as."""
    if not is_root():
        return os.geteuid(), os.getegid()
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            entry = pwd.getpwnam(name)
            return entry.pw_uid, entry.pw_gid
    return 65534, 65534


def as_owner(user: tuple[int, int] | None = None) -> dict[str, Any]:
    """Arguments for `subprocess` that run a Postgres program, deaf to the caller's `PG*` variables and locale."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
    arguments: dict[str, Any] = {"cwd": "/", "env": environment | {"LC_ALL": "C"}}
    if is_root():
        uid, gid = user or owner()
        arguments |= {"user": uid, "group": gid, "extra_groups": []}
    return arguments


def owner_can_reach(path: Path) -> bool:
    return not is_root() or all(parent.stat().st_mode & stat.S_IXOTH for parent in path.parents)


def default_data_dir() -> Path:
    return _own_folder(Path("/var/lib"), "XDG_DATA_HOME", ".local/share")


def cache_dir() -> Path:
    if chosen := os.environ.get("GPULEDGER_CACHE_DIR"):
        return Path(chosen).resolve()
    return _own_folder(Path("/var/cache"), "XDG_CACHE_HOME", ".cache")


def _own_folder(system: Path, variable: str, in_home: str) -> Path:
    # Root's home is closed to its stand-in.
    base = system if is_root() else Path(os.environ.get(variable) or Path.home() / in_home)
    return base / "gpu-ledger"
