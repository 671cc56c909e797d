"""The shapes of the answers about the line of pending asks. Like the views, these may grow."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from ledger.core.model.values import LineOrder
from ledger.core.model.views import GpusView, Page

Cause = Literal["queue", "turns", "priority", "asker", "age", "gang"]

MOST_PASSED = 200
"""So many of the longest ids fit in a URL."""


class Standing(Struct, frozen=True):
    """What a queue is compared with its siblings by: `recent_gpu_seconds` over `weight`, the least first.

    `weight` is null where it would tell a limited token of other queues' guarantees.
    """

    queue: str
    recent_gpu_seconds: float
    guaranteed_gpus: float
    weight: float | None


class LineEntry(Struct, frozen=True):
    """A pending ask. To a token that is limited to another queue, all but `place` and `id` is null or empty.

    `decided_by` is the key that put it behind the entry before it. `queues` go down to its own, from below `root`.
    The two figures of its asker count what was held in its own queue: by the token's name, and by its `user` label.
    Each includes what was adopted there for a `user` of that name.
    `reserved` says that an eviction keeps room for it.
    """

    place: int
    id: str
    name: str | None = None
    queue: str | None = None
    application: str | None = None
    gpus: GpusView | None = None
    priority: int | None = None
    asked_at: datetime | None = None
    asked_by: str | None = None
    user: str | None = None
    asker_gpu_seconds: float | None = None
    user_gpu_seconds: float | None = None
    queues: tuple[Standing, ...] = ()
    reserved: bool | None = None
    decided_by: Cause | None = None
    why: str | None = None


class LinePage(Page[LineEntry], frozen=True):
    """`total` asks were pending at `seq`, and use is counted up to `time`. `order` is the one that runs follow."""

    time: datetime
    total: int
    order: LineOrder


class Waiter(Struct, frozen=True):
    """A waiting run. To a token that is limited to another queue it is only an id."""

    id: str
    name: str | None = None
    queue: str | None = None
    user: str | None = None
    asked_by: str | None = None


class Turn(Struct, frozen=True):
    """Whom a waiting run lets go first: those `ahead` want the same GPUs, and nothing else holds them back.

    `devices` are where it may start now, if those before it wait only for others that they named.
    `due` and `beside` are among all the runs before it for its node: those that have nobody ahead and room to start,
    and those whose processes it would see if they lived. One that was requeued is always `due`, and never `beside`.
    """

    id: str
    seq: int
    ahead: tuple[Waiter, ...] = ()
    devices: tuple[str, ...] = ()
    due: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()
