"""All that a replica asks of the log. `ledger.log.postgres` does it, and the simulator has a model of it.

Each operation is atomic. One that raises a `DatabaseError` may still take effect, even later, unless that is a
`NoConnection` or is `rolled_back`. Leases are timed by the `now` that callers pass: see `ledger.replica.clock`.
"""

from collections.abc import Collection
from datetime import datetime
from typing import Protocol

from msgspec import Struct

from ledger.core.model.events import Event
from ledger.core.state.records import Allocation
from ledger.core.state.snapshot import Image
from ledger.core.state.state import State
from ledger.log.append import Part
from ledger.log.bounded import Found
from ledger.log.chain import PendingAppend, Position
from ledger.log.heads import Head
from ledger.log.lease import Candidate
from ledger.log.read import Stored


class Look(Struct, frozen=True):
    """Every cluster's head, and what the database's clock showed."""

    heads: list[Head]
    time: datetime


class Watch(Protocol):
    """A replica's own connection. When it closes, that replica's leases fall vacant."""

    async def look(self, now: datetime | None) -> Look: ...

    async def was_deleted(self, head: Head) -> bool:
        """For a cluster that a look no longer shows under its key: whether that was meant, or the database lost it."""
        ...

    async def close(self) -> None: ...


class Log(Protocol):
    async def watch(self, candidate: Candidate) -> Watch: ...

    async def head(self, name: str, now: datetime | None) -> Head:
        """Raises `NotFound`."""
        ...

    async def take(self, seen: Head, candidate: Candidate, now: datetime) -> Head | None:
        """Take a lease that is vacant or the candidate's own, and raise the epoch. None if the epoch has moved."""

    async def extend(self, fenced: Head, until: datetime, seconds: float) -> None:
        """Renew the lease, or raise `Fenced`. It gives up after that many seconds, as `append` does."""

    async def resign(self, candidate: Candidate) -> None: ...

    async def append(
        self, fenced: Head, new: PendingAppend, parts: list[Part], pause: str | None, until: datetime, seconds: float
    ) -> None:
        """Raises `Fenced` unless the epoch and the incarnation are still those, and the log ends at `new.base`."""

    async def events(self, cluster: int, after: int, upto: int) -> list[Stored]:
        """The next events: at least one, and as many as a chunk holds. Raises `Archived` if they are."""
        ...

    async def about(
        self, cluster: int, ids: Collection[str], after: int, upto: int, seconds: float
    ) -> Found[Event | Allocation]:
        """The events and records that bring these ids back, in order. If they are `cut`, ask for those after."""
        ...

    async def contains(self, cluster: int, position: Position) -> bool: ...

    async def pause_and_depose(self, cluster: int, reason: str, above_epoch: int) -> None:
        """Raises `NotFound`."""

    async def is_settled(self, incarnation: str) -> bool:
        """Whether some replica has waited a lease since this incarnation of the database began."""
        ...

    async def settle(self, incarnation: str) -> None: ...

    async def load_snapshot(self, cluster: int, upto: int) -> tuple[State, Position]:
        """The latest sound one at or before a position, or else the base state or the empty one."""
        ...

    async def latest_snapshot(self, cluster: int, upto: int) -> int: ...

    async def save_snapshot(self, cluster: int, position: Position, image: Image) -> None: ...
