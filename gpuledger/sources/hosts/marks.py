"""Telling which processes belong to a `gpuledger run`, even after that was killed, and whoever is asking.

A run marks itself with a random soft limit on file locks. Linux does not enforce that limit, every descendant inherits
it through `setsid`, `env -i` and closed descriptors, and /proc shows it to all users. No other trace does all three.
"""

import hashlib
import os
import pwd
import re
import resource
import secrets
import socket
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from gpuledger.errors import BadInput
from ledger.core.model.runs import BOOT, MACHINE, NAMESPACE

ALLOCATION_VARIABLE = "GPULEDGER_ALLOCATION"

_PROC = Path("/proc")
_RLIMIT_LOCKS = 10
_LOWEST_MARK = 1 << 47
_MARK = re.compile(rb"^Max file locks +(\d+)", re.MULTILINE)
# The kernel gives the outermost namespace this number. From there, every container's processes are in view.
_OUTERMOST = "4026531836"
_ROUNDS = 50


@dataclass(frozen=True)
class Host:
    machine: str
    boot: str
    namespace: str

    @property
    def labels(self) -> dict[str, str]:
        return {MACHINE: self.machine, BOOT: self.boot, NAMESPACE: self.namespace}

    def rebooted_since(self, labels: Mapping[str, str]) -> bool:
        return labels.get(MACHINE) == self.machine and labels.get(BOOT, self.boot) != self.boot

    def can_see(self, labels: Mapping[str, str]) -> bool:
        """Whether the processes of an allocation with these labels would be in this /proc."""
        return labels.get(BOOT) == self.boot and self.namespace in (labels.get(NAMESPACE), _OUTERMOST)


@cache
def this_host() -> Host:
    if sys.platform != "linux":
        raise BadInput("This command follows processes through /proc, so it needs Linux.")
    identity = socket.gethostname().encode()  # Clones of one image can share a machine-id.
    with suppress(OSError):
        identity += Path("/etc/machine-id").read_bytes()
    boot = (_PROC / "sys/kernel/random/boot_id").read_text().strip()
    return Host(hashlib.sha256(identity).hexdigest()[:16], boot, str((_PROC / "self/ns/pid").stat().st_ino))


def user_name(uid: int) -> str:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return str(uid)


def mark_this_process() -> str:
    """Returns the id of the allocation that the mark stands for."""
    mark = _LOWEST_MARK + secrets.randbelow(_LOWEST_MARK)
    try:
        resource.setrlimit(_RLIMIT_LOCKS, (mark, resource.getrlimit(_RLIMIT_LOCKS)[1]))
    except ValueError:
        raise BadInput("`ulimit -Hx` must be unlimited here: a run marks its processes with that limit.") from None
    return f"run-{mark:x}"


@dataclass(frozen=True)
class Process:
    pid: int
    parent: int
    name: str
    uid: int
    stopped: bool
    runs: frozenset[str]
    """The allocations whose marks it carries."""

    environment: dict[str, str] = field(repr=False)
    """Empty for another user's."""


def inspect(pid: int) -> Process | None:
    """None if it is gone. Raises `PermissionError` if /proc hides it."""
    folder = _PROC / str(pid)
    try:
        limits, stat, uid = (folder / "limits").read_bytes(), (folder / "stat").read_bytes(), folder.stat().st_uid
    except (FileNotFoundError, ProcessLookupError):
        return None
    name, _, rest = stat.partition(b"(")[2].rpartition(b")")
    fields = rest.split()
    # A process whose first thread has ended looks like a zombie while its other threads work on.
    if not fields or (fields[0] in b"ZX" and int(fields[17]) <= 1):
        return None
    environment = _environment(folder)
    runs = {f"run-{int(mark):x}" for mark in _MARK.findall(limits) if int(mark) >= _LOWEST_MARK}
    # A container is no descendant of the run that started it, but can be handed the variable.
    runs.update(filter(None, [environment.get(ALLOCATION_VARIABLE)]))
    return Process(
        pid, int(fields[1]), name.decode(errors="replace"), uid, fields[0] == b"T", frozenset(runs), environment
    )


def _environment(folder: Path) -> dict[str, str]:
    try:
        entries = (folder / "environ").read_bytes().decode(errors="replace").split("\0")
    except OSError:
        return {}
    return {name: value for name, _, value in (entry.partition("=") for entry in entries)}


@dataclass
class Census:
    """The processes of each run. Unless it is `complete`, a run that it lacks may still have some."""

    runs: dict[str, list[Process]] = field(default_factory=dict)
    complete: bool = True
    hidden: bool = False
    """Whether /proc is mounted so as to hide other users' processes."""


def census() -> Census:
    found = Census(hidden=not (_PROC / "1").exists())
    seen: set[int] = set()
    for round in range(_ROUNDS):
        new = {int(name) for name in os.listdir(_PROC) if name.isdecimal()} - seen  # noqa: PTH208
        seen |= new
        # One that ended before it was read may have left a child that the listing did not have yet.
        ended = [pid for pid in new if not _count(found, pid)]
        if round and not ended:
            return found
    found.complete = False
    return found


def _count(found: Census, pid: int) -> bool:
    try:
        process = inspect(pid)
    except PermissionError:
        found.hidden = True
        return True
    if process is None:
        return False
    for run in process.runs:
        found.runs.setdefault(run, []).append(process)
    return True
