"""The shapes of the answers to why, what happened, and what changed. Like the views, these may grow."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from ledger.core.model.refusals import Reason
from ledger.core.model.values import Phase
from ledger.core.model.views import ReservationView

Kind = Literal["allocation", "application", "device", "node", "queue"]


class Placement(Struct, frozen=True):
    allocation: str
    node: str
    devices: tuple[str, ...]


class Holder(Struct, frozen=True):
    """`borrowing` says that it is of another queue, which would keep its guarantee without it."""

    allocation: str
    name: str | None
    attempt: int
    state: Phase
    queue: str | None
    application: str | None
    node: str
    devices: tuple[str, ...]
    gpu_milli: int
    granted_at: datetime
    assumed: bool
    conflicted: bool
    borrowing: bool


class Obstacle(Struct, frozen=True):
    """How many nodes are ruled out for one cause, and the first few of them."""

    cause: str
    count: int
    nodes: tuple[str, ...]


class EvictionPlan(Struct, frozen=True):
    """Once `evict` and `wait_for`, which are `releasing` already, are released, `placements` can be granted.

    `fewest` says that no smaller plan exists. `within_guarantee` says that the asking queue would not borrow itself.
    `seq` is the position that it was made for.
    """

    evict: tuple[Holder, ...]
    wait_for: tuple[Holder, ...]
    placements: tuple[Placement, ...]
    fewest: bool
    within_guarantee: bool
    seq: int | None = None


class Explanation(Struct, frozen=True):
    """`waiting` are the pending asks that were tried. They go to `placements` if it `fits`; else `reasons` say why.

    `reservations` are their own, and then those in their way. `never_fits` says that one of them, or all together,
    would not fit even if nothing were held, so that only another declaration of a node or a queue can help.
    """

    id: str
    seq: int
    summary: str
    waiting: tuple[str, ...] = ()
    fits: bool = False
    placements: tuple[Placement, ...] = ()
    reasons: tuple[Reason, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()
    in_the_way: tuple[Holder, ...] = ()
    plan: EvictionPlan | None = None
    reservations: tuple[ReservationView, ...] = ()
    place: int | None = None
    ahead: tuple[str, ...] = ()
    never_fits: bool = False


class TimelineEntry(Struct, frozen=True):
    """One event in words. `grant_seq` is the event that began its attempt, and `by` whom an eviction served."""

    seq: int
    time: datetime
    actor: str
    type: str
    id: str
    summary: str
    name: str | None = None
    queue: str | None = None
    attempt: int | None = None
    node: str | None = None
    devices: tuple[str, ...] = ()
    grant_seq: int | None = None
    by: str | None = None
    assumed: bool = False
    conflicted: bool = False


class Difference(Struct, frozen=True):
    """`before` and `after` hold the fields that differ, or the whole view of what was added or removed."""

    kind: Kind
    id: str
    change: Literal["added", "changed", "removed"]
    before: dict[str, Any] | None
    after: dict[str, Any] | None
    assumed: bool
    conflicted: bool
