"""The shapes of the API's answers. Readers ignore fields that they do not know, so these may grow.

A new field has a default, since an older replica does not send it. `state` and `role` get no new value: released
clients refuse one that they do not know.
"""

from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from msgspec import UNSET, Struct, UnsetType

from ledger.core.model.rates import RatesView
from ledger.core.model.refusals import Problem
from ledger.core.model.values import ApplicationPhase, LineOrder, Outcome, Phase, SchedulerTerm, Share

T = TypeVar("T")


class GpusView(Struct, frozen=True, gc=False):
    count: int
    milli: int
    memory_mib: int | None
    models: tuple[str, ...] | None


class ReservationView(Struct, frozen=True, gc=False):
    """What is kept for a pending ask, as a member of `gang` if that is given. With no `node`, it is only quota."""

    allocation: str
    gang: str | None
    node: str | None
    devices: tuple[str, ...]
    grants: tuple[Share, ...]
    resources: dict[str, int]
    since: datetime
    expires_at: datetime


class AllocationView(Struct, frozen=True, gc=False, omit_defaults=True):
    """An ask and what became of it. `steps` would be owed if the attempt failed now; `undo` are owed, next first.

    `scheduler` and `term` made the attempt. `ran_until` is when it was last requeued after it had run. These,
    `priority` and `reservation` are left out where they say nothing.
    """

    id: str
    name: str | None
    queue: str
    application: str | None
    labels: dict[str, str]
    node_selector: dict[str, str]
    resources: dict[str, int]
    gpus: GpusView | None
    state: Phase
    asked_at: datetime
    asked_by: str
    attempt: int
    owner: str | None
    node: str | None
    devices: tuple[str, ...]
    grants: tuple[Share, ...]
    granted_at: datetime | None
    bound_at: datetime | None
    assumed: bool
    conflicted: bool
    steps: tuple[str, ...]
    undo: tuple[str, ...]
    reason: str | None
    errors: tuple[str, ...]
    by: str | None
    expires_at: datetime | None
    priority: int = 0
    scheduler: str | None = None
    term: int | None = None
    reservation: ReservationView | None = None
    ran_until: datetime | None = None


class NodeView(Struct, frozen=True, gc=False):
    id: str
    cordoned: bool
    missing: bool
    reason: str | None
    labels: dict[str, str]
    resources: dict[str, int]
    used: dict[str, int]
    devices: tuple[str, ...]


class DeviceUse(Struct, frozen=True, gc=False):
    milli: int
    memory_mib: int


class DeviceView(Struct, frozen=True, gc=False):
    """`free` says that a whole grant would fit. `holders` and `contenders` are oldest first.

    A `quarantined` device takes no grant, since it may be the same silicon as an absent one that is still held.
    `assumed` has the holders and contenders that are only guessed to be here. Both are null until the devices of an
    upgraded cluster have been built again. `reserved_for` has the pending asks for which room on it is kept.
    """

    id: str
    index: int | None
    model: str | None
    memory_mib: int | None
    milli: int
    slots: int
    parent: str | None
    node: str
    healthy: bool
    reason: str | None
    present: bool
    free: bool
    used: DeviceUse
    holders: tuple[str, ...]
    contenders: tuple[str, ...]
    quarantined: bool | None = None
    part: float | None = None
    assumed: tuple[str, ...] | None = None
    reserved_for: tuple[str, ...] = ()


class DeclaredDevice(Struct, frozen=True, gc=False):
    """A device as its node listed it."""

    id: str
    node: str
    index: int | None
    model: str | None
    parent: str | None


class PositionView(Struct, frozen=True):
    """`time` is when event `seq` took effect, or null before the first."""

    seq: int
    time: datetime | None


class Totals(Struct, frozen=True, gc=False):
    allocated: int
    bound: int
    rolled_back: int
    released: int


class QueueView(Struct, frozen=True, gc=False):
    """Amounts and totals include the queue's descendants.

    `used_devices` is what `max_devices` limits. It is null until an upgraded cluster's queues are built again.
    `borrowed` judges each name alone. `beyond_guarantee` takes GPUs, their models and their memory as one use.
    """

    path: str
    max: dict[str, int]
    guaranteed: dict[str, int]
    closed: bool
    used: dict[str, int]
    pending: dict[str, int]
    borrowed: dict[str, int]
    totals: Totals
    max_devices: int | None = None
    used_devices: int | None = None
    source: str | None = None
    beyond_guarantee: dict[str, int] | UnsetType = UNSET


class ApplicationView(Struct, frozen=True, gc=False):
    id: str
    queue: str
    state: ApplicationPhase
    min_members: int
    held: int


class GangView(ApplicationView, frozen=True):
    members: tuple[AllocationView, ...]


class SchedulerView(Struct, frozen=True, gc=False):
    """A scheduler's latest term, which `holder` began at `since`."""

    name: str
    term: int
    holder: str
    since: datetime


class LeadView(SchedulerView, frozen=True):
    """`grants` are those that earlier terms left `allocated` or `binding`, oldest first.

    `releasing` are those that were evicted while an earlier term's bind was under way, which may still land.
    """

    grants: tuple[AllocationView, ...]
    releasing: tuple[AllocationView, ...]


class LineOrderView(Struct, frozen=True):
    order: LineOrder


View = AllocationView | NodeView | DeviceView | QueueView | ApplicationView | RatesView | LeadView | LineOrderView


class ApplicationNotes(Struct, frozen=True, gc=False, omit_defaults=True):
    """`completed` counts the members released as such. `outcome` is set once the application is ending."""

    declared_by: str
    outcome: Outcome | None = None
    completed: int = 0


class GuessNotes(Struct, frozen=True, gc=False):
    """The assumed attempts from `first` on began at `since`. A correction may reach back as far as `earliest`."""

    first: int
    since: datetime
    earliest: datetime


class AllocationNotes(Struct, frozen=True, gc=False, omit_defaults=True):
    """`grant_seq`, `steps` and `ended_at` are of its latest attempt. `replaced` lists those that were corrected.

    That attempt was `made_in` a term, and its bind was begun in those of `binding_in`. `yields_room` says that it
    was evicted with a reservation.
    """

    grant_seq: int = 0
    steps: tuple[str, ...] = ()
    ended_at: datetime | None = None
    replaced: tuple[int, ...] = ()
    revived: bool = False
    guesses: GuessNotes | None = None
    made_in: SchedulerTerm | None = None
    binding_in: tuple[SchedulerTerm, ...] = ()
    yields_room: bool = False


class Bookkeeping(Struct, frozen=True):
    """What a copy of the state needs beyond the views, to take later events. `time` is that of the last event.

    `unhealthy` has the devices that left the inventory unhealthy, with the reason.
    """

    time: datetime
    applications: dict[str, ApplicationNotes] = {}
    allocations: dict[str, AllocationNotes] = {}
    unhealthy: dict[str, str] = {}
    rates: RatesView = RatesView()
    schedulers: tuple[SchedulerView, ...] = ()
    line_order: LineOrder = "arrival"


class StateView(Struct, frozen=True):
    """Everything live at one position of the log. Released allocations are live while they owe an undo."""

    seq: int
    hash: str
    digest: str
    nodes: list[NodeView]
    devices: list[DeviceView]
    queues: list[QueueView]
    applications: list[ApplicationView]
    allocations: list[AllocationView]
    bookkeeping: Bookkeeping | None = None


class EventView(Struct, frozen=True):
    hash: str
    seq: int
    epoch: int
    time: datetime
    recorded_at: datetime
    actor: str
    type: str
    version: int
    last: bool
    data: dict[str, Any]


class GrantView(Struct, frozen=True):
    """One attempt. `conflicted` says that it ever was.

    `physical_share` is how many cards it comes to. It is null until an upgraded cluster's grants are built again.
    """

    allocation: str
    name: str | None
    attempt: int
    queue: str
    application: str | None
    labels: dict[str, str]
    node: str
    devices: tuple[str, ...]
    grants: tuple[Share, ...]
    assumed: bool
    conflicted: bool
    granted_at: datetime
    bound_at: datetime | None
    ended_at: datetime | None
    reason: str | None
    physical_share: float | None = None


class ConflictView(Struct, frozen=True):
    """A double use. `seq` is the event that recorded it. A `backdated` one was already past by then.

    `assumed` says that the allocation's devices were a guess, and `assumed_holders` whose of the `holders` were.
    `began_at` is before `opened_at` where it had been going on when it was found.
    """

    allocation: str
    attempt: int
    node: str
    devices: tuple[str, ...]
    holders: tuple[str, ...]
    assumed: bool
    opened_at: datetime
    closed_at: datetime | None
    seq: int
    backdated: bool = False
    assumed_holders: tuple[str, ...] = ()
    began_at: datetime | None = None


class UsageRow(Struct, frozen=True, omit_defaults=True):
    """`physical_gpu_seconds` is left out until the grants of an upgraded cluster have been built again."""

    key: dict[str, str | None]
    gpu_seconds: float
    gpu_memory_mib_seconds: float
    start: datetime | None = None
    physical_gpu_seconds: float | None = None


class BuildView(Struct, frozen=True):
    """A projection that is being built in the background. It has reached the event `seq`."""

    projection: str
    version: int
    seq: int


class ArchivedView(Struct, frozen=True):
    """The events up to `seq` have left Postgres. They were written to `folder` in `place`, last of all `manifest`."""

    seq: int
    hash: str
    since: datetime
    until: datetime
    place: str
    folder: str
    manifest: str


class StatusView(Struct, frozen=True):
    """`leader` is a URL, and `role` is that of the replica that answers. `stalled` says why a build cannot go on."""

    cluster: str
    seq: int
    hash: str
    epoch: int
    format: int
    paused: bool
    pause_reason: str | None
    leader: str | None
    role: Literal["leader", "standby"]
    building: tuple[BuildView, ...] = ()
    archived: ArchivedView | None = None
    stalled: str | None = None


class ClusterView(Struct, frozen=True):
    id: str
    seq: int
    hash: str
    epoch: int
    paused: bool
    leader: str | None


class TermView(Struct, frozen=True):
    """One leader's term. `seq` is where the log stood when it began."""

    epoch: int
    leader: str
    started_at: datetime
    seq: int


class Page(Struct, Generic[T], frozen=True):
    """Pass `next` as `cursor` for the following page. `seq` is the position of the log that was read."""

    items: list[T]
    next: str | None
    seq: int


class EventPage(Page[T], frozen=True):
    """`hash` is the log's at `seq`."""

    hash: str


class Receipt(Struct, Generic[T], frozen=True):
    """A durable command: the log's position after it, and the view of what it addressed (null once removed).

    `warnings` say where it will not do what it seems to.
    """

    seq: int
    hash: str
    changed: bool
    result: T
    warnings: tuple[str, ...] = ()


class BatchResult(Struct, frozen=True, omit_defaults=True):
    """`changed`, `result` and any `warnings`, or `problem`."""

    changed: bool | None = None
    result: Any = None
    problem: Problem | None = None
    warnings: tuple[str, ...] = ()


class BatchReceipt(Struct, frozen=True):
    seq: int
    hash: str
    results: list[BatchResult]
