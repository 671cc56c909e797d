"""What the log records. An event carries all that applying it needs, so a replay never decides anything."""

from datetime import datetime
from typing import ClassVar, get_args

from msgspec import Struct

from ledger.core.model.stored import Charge, StoredAsk, StoredDevice, StoredDeviceV2, StoredShare
from ledger.core.model.values import LineOrder, Outcome


class Fact(Struct, frozen=True, gc=False):
    """The `data` of an event. `id` is what it is about.

    A released class never changes. A new field takes a new class with the next `version`, and the `format` of the log
    that first has it. The later version is written only where its fields say something, so that followers that know
    only the earlier one can read most of the log.
    """

    type: ClassVar[str]
    version: ClassVar[int] = 1
    format: ClassVar[int] = 1

    id: str


class NodeDeclared(Fact, frozen=True):
    """A node's whole inventory."""

    type: ClassVar[str] = "node.declared"
    resources: dict[str, int]
    labels: dict[str, str]
    devices: tuple[StoredDevice, ...]


class NodeDeclaredV2(NodeDeclared, frozen=True):
    """A node's whole inventory, in which a device says what part of its card it is."""

    type: ClassVar[str] = "node.declared"
    version: ClassVar[int] = 2
    format: ClassVar[int] = 2
    devices: tuple[StoredDeviceV2, ...]


class NodeStatusChanged(Fact, frozen=True):
    """A node's flags, as they now stand."""

    type: ClassVar[str] = "node.status_changed"
    cordoned: bool
    missing: bool
    reason: str | None


class NodeRemoved(Fact, frozen=True):
    """The machine is off for good."""

    type: ClassVar[str] = "node.removed"


class DeviceHealthChanged(Fact, frozen=True):
    """A device's health, as it now stands."""

    type: ClassVar[str] = "device.health_changed"
    healthy: bool
    reason: str | None


class QueueDeclared(Fact, frozen=True):
    """A queue's limits. `id` is its path."""

    type: ClassVar[str] = "queue.declared"
    max: dict[str, int]
    guaranteed: dict[str, int]
    closed: bool


class QueueDeclaredV2(QueueDeclared, frozen=True):
    """A queue's limits, with one on devices or with the system that they were copied from. `id` is its path."""

    type: ClassVar[str] = "queue.declared"
    version: ClassVar[int] = 2
    format: ClassVar[int] = 2
    max_devices: int | None
    source: str | None


class QueueRemoved(Fact, frozen=True):
    """An unused queue is gone. `id` is its path."""

    type: ClassVar[str] = "queue.removed"


class ApplicationDeclared(Fact, frozen=True):
    """An application's queue and gang size."""

    type: ClassVar[str] = "application.declared"
    queue: str
    min_members: int


class ApplicationEnding(Fact, frozen=True):
    """An application takes no further work."""

    type: ClassVar[str] = "application.ending"
    outcome: Outcome


class ApplicationFinished(Fact, frozen=True):
    """The last member of an ending application is gone."""

    type: ClassVar[str] = "application.ended"
    outcome: Outcome


class ClusterPaused(Fact, frozen=True):
    """Someone stopped all new grants. `id` is the cluster's name at the time."""

    type: ClassVar[str] = "cluster.paused"
    format: ClassVar[int] = 2
    reason: str


class ClusterResumed(Fact, frozen=True):
    """Someone ended the pause whose reason was `paused_for`. `id` is the cluster's name at the time."""

    type: ClassVar[str] = "cluster.resumed"
    format: ClassVar[int] = 2
    reason: str
    paused_for: str


class RatesSet(Fact, frozen=True):
    """The price of a physical GPU-hour by model, from `effective_from` on. `id` is the currency."""

    type: ClassVar[str] = "rates.set"
    format: ClassVar[int] = 2
    effective_from: datetime
    per_gpu_hour: dict[str, str]


class StatementClosed(Fact, frozen=True):
    """A month's figures, for good. `id` is the month, and they are by the events up to `as_of_seq`."""

    type: ClassVar[str] = "statement.closed"
    format: ClassVar[int] = 2
    tz: str
    start: datetime
    end: datetime
    as_of_seq: int
    as_of_hash: str
    currency: str | None
    total: str
    lines: tuple[Charge, ...]
    adjustments: tuple[Charge, ...]


class Led(Fact, frozen=True):
    """A term of the scheduler `id` begins, and ends the one before."""

    type: ClassVar[str] = "scheduler.led"
    format: ClassVar[int] = 2
    term: int
    holder: str


class LineSet(Fact, frozen=True):
    """The order in which waiting runs take their turns from now on. `id` is `line`."""

    type: ClassVar[str] = "line.set"
    format: ClassVar[int] = 2
    order: LineOrder


class AllocationFact(Fact, frozen=True):
    """A step in an allocation's life."""


class Asked(AllocationFact, frozen=True):
    """A workload waits for a grant."""

    type: ClassVar[str] = "allocation.asked"
    ask: StoredAsk


class AskedV2(Asked, frozen=True):
    """A workload has waited for a grant since `asked_at`."""

    type: ClassVar[str] = "allocation.asked"
    version: ClassVar[int] = 2
    format: ClassVar[int] = 2
    asked_at: datetime


class Restated(AllocationFact, frozen=True):
    """An ask that has never been granted is put in other terms, and keeps its age."""

    type: ClassVar[str] = "allocation.restated"
    format: ClassVar[int] = 2
    ask: StoredAsk


class Prioritised(AllocationFact, frozen=True):
    """The priority of a pending ask. It is 0 until this says otherwise."""

    type: ClassVar[str] = "allocation.prioritised"
    format: ClassVar[int] = 2
    priority: int


class Reserved(AllocationFact, frozen=True):
    """Room is kept for a pending ask, in place of any that was. It is for all of `gang`, if that is given.

    `grants` may be fewer than it needs, and so may `resources`. With no `node`, only its part of the quotas is kept.
    Something has been kept for the ask, or for its gang, from `since` on.
    """

    type: ClassVar[str] = "allocation.reserved"
    format: ClassVar[int] = 2
    gang: str | None
    node: str | None
    grants: tuple[StoredShare, ...]
    resources: dict[str, int]
    since: datetime
    expires_at: datetime


class Unreserved(AllocationFact, frozen=True):
    """A waiting ask loses what was kept for it. One that is granted, restated or released needs no such event."""

    type: ClassVar[str] = "allocation.unreserved"
    format: ClassVar[int] = 2
    node: str | None
    grants: tuple[StoredShare, ...]
    reason: str


class Allocated(AllocationFact, frozen=True):
    """An attempt starts, and puts `grants` on devices."""

    type: ClassVar[str] = "allocation.allocated"
    attempt: int
    node: str
    grants: tuple[StoredShare, ...]
    owner: str | None
    expires_at: datetime | None


class AllocatedV2(Allocated, frozen=True):
    """An attempt starts, and puts `grants` on devices that may be only `assumed`."""

    type: ClassVar[str] = "allocation.allocated"
    version: ClassVar[int] = 2
    format: ClassVar[int] = 2
    assumed: bool


class AllocatedV3(AllocatedV2, frozen=True):
    """An attempt starts in a scheduler's term, and puts `grants` on devices that may be only `assumed`."""

    type: ClassVar[str] = "allocation.allocated"
    version: ClassVar[int] = 3
    format: ClassVar[int] = 2
    scheduler: str
    term: int


class Moved(AllocationFact, frozen=True):
    """An assumed grant that is not bound yet makes way for a workload that was seen on its devices."""

    type: ClassVar[str] = "allocation.moved"
    format: ClassVar[int] = 2
    attempt: int
    grants: tuple[StoredShare, ...]


class Prebound(AllocationFact, frozen=True):
    """The bind may be under way. `steps` are added to those to undo, should it fail."""

    type: ClassVar[str] = "allocation.prebound"
    attempt: int
    steps: tuple[str, ...]


class PreboundV2(Prebound, frozen=True):
    """A scheduler's term may have the bind under way. `steps` are added to those to undo, should it fail."""

    type: ClassVar[str] = "allocation.prebound"
    version: ClassVar[int] = 2
    format: ClassVar[int] = 2
    scheduler: str
    term: int


class Verified(AllocationFact, frozen=True):
    """This term vouches that an earlier one's bind can no longer land. The same command ends the attempt."""

    type: ClassVar[str] = "allocation.verified"
    format: ClassVar[int] = 2
    attempt: int
    scheduler: str
    term: int


class Bound(AllocationFact, frozen=True):
    """The workload is bound to its grant."""

    type: ClassVar[str] = "allocation.bound"
    attempt: int


class RolledBack(AllocationFact, frozen=True):
    """The attempt is undone, or its workload was stopped and requeued. The ask is pending again."""

    type: ClassVar[str] = "allocation.rolled_back"
    attempt: int
    reason: str
    errors: tuple[str, ...]


class Undone(AllocationFact, frozen=True):
    """An owed step was undone."""

    type: ClassVar[str] = "allocation.undone"
    attempt: int
    step: str


class Evicted(AllocationFact, frozen=True):
    """The workload must stop, to make room for `by` if that is given. It still holds its grant."""

    type: ClassVar[str] = "allocation.evicted"
    attempt: int
    reason: str
    by: str | None


class EvictedV2(Evicted, frozen=True):
    """The workload must stop, and what it still holds is on its way to what is `reserved` for `by`."""

    type: ClassVar[str] = "allocation.evicted"
    version: ClassVar[int] = 2
    format: ClassVar[int] = 2
    reserved: bool


class Released(AllocationFact, frozen=True):
    """The workload has been gone since `ended_at`, or since this event where that is null."""

    type: ClassVar[str] = "allocation.released"
    attempt: int
    reason: str
    ended_at: datetime | None


class Superseded(AllocationFact, frozen=True):
    """The attempt ends, and the same command starts the one that corrects it."""

    type: ClassVar[str] = "allocation.superseded"
    attempt: int
    ended_at: datetime


class Corrected(AllocationFact, frozen=True):
    """The attempts from `first` to `attempt` were guesses. The same command starts the one that has all their time."""

    type: ClassVar[str] = "allocation.corrected"
    format: ClassVar[int] = 2
    attempt: int
    first: int


class Revival(Struct, frozen=True, gc=False):
    """What a replay must be told of a released allocation, which has left its memory."""

    asked_at: datetime
    asked_by: str
    replaced: tuple[int, ...]
    completed_in: str | None


class Seen(AllocationFact, frozen=True):
    """An attempt starts as bound. `ask` is set where the attempt replaces another."""

    attempt: int
    node: str
    grants: tuple[StoredShare, ...]
    assumed: bool
    started_at: datetime
    ask: StoredAsk | None
    revival: Revival | None


class Adopted(Seen, frozen=True):
    """A workload was seen running, and its `grants` are put on devices."""

    type: ClassVar[str] = "allocation.adopted"


class Conflicted(Seen, frozen=True):
    """A workload was seen running where `holders` leave no room. Its `grants` are not put on devices."""

    type: ClassVar[str] = "allocation.conflicted"
    holders: tuple[str, ...]


class AdoptedV2(Adopted, frozen=True):
    """A scheduler's term saw a workload running, and its `grants` are put on devices."""

    type: ClassVar[str] = "allocation.adopted"
    version: ClassVar[int] = 2
    format: ClassVar[int] = 2
    scheduler: str
    term: int


class ConflictedV2(Conflicted, frozen=True):
    """A scheduler's term saw a workload running where `holders` leave no room. Its `grants` are not put on devices."""

    type: ClassVar[str] = "allocation.conflicted"
    version: ClassVar[int] = 2
    format: ClassVar[int] = 2
    scheduler: str
    term: int


class Resolved(AllocationFact, frozen=True):
    """There is room for a conflicted workload, and its `grants` are put on devices."""

    type: ClassVar[str] = "allocation.resolved"
    attempt: int
    node: str
    grants: tuple[StoredShare, ...]


class Ran(AllocationFact, frozen=True):
    """A run that was over when it was reported. `devices` are those of its `grants`, each with its part of a card.

    `asked_at` is null where nobody said since when it had waited.
    """

    type: ClassVar[str] = "allocation.ran"
    format: ClassVar[int] = 2
    attempt: int
    ask: StoredAsk
    asked_at: datetime | None
    node: str
    grants: tuple[StoredShare, ...]
    devices: tuple[StoredDeviceV2, ...]
    assumed: bool
    started_at: datetime
    ended_at: datetime
    reason: str


ClusterFact = (
    NodeDeclared
    | NodeDeclaredV2
    | NodeStatusChanged
    | NodeRemoved
    | DeviceHealthChanged
    | QueueDeclared
    | QueueDeclaredV2
    | QueueRemoved
    | ApplicationDeclared
    | ApplicationEnding
    | ApplicationFinished
    | ClusterPaused
    | ClusterResumed
    | RatesSet
    | StatementClosed
    | Led
    | LineSet
)
AllocationStep = (
    Asked
    | AskedV2
    | Restated
    | Prioritised
    | Reserved
    | Unreserved
    | Allocated
    | AllocatedV2
    | AllocatedV3
    | Moved
    | Prebound
    | PreboundV2
    | Verified
    | Bound
    | RolledBack
    | Undone
    | Evicted
    | EvictedV2
    | Released
    | Superseded
    | Corrected
    | Adopted
    | AdoptedV2
    | Conflicted
    | ConflictedV2
    | Resolved
    | Ran
)
AnyFact = ClusterFact | AllocationStep
"""Every event. Code that matches on it ends in `assert_never`, so that the type checker finds a forgotten one."""

InTerm = AllocatedV3 | PreboundV2 | AdoptedV2 | ConflictedV2
"""The steps that say in which term of a scheduler they were taken."""

FACTS: tuple[type[AnyFact], ...] = get_args(AnyFact)
FACT_CLASSES = {(fact.type, fact.version): fact for fact in FACTS}


class Event(Struct, frozen=True, gc=False):
    """A fact at its place in the log: as much of the stored event as the state depends on."""

    seq: int
    time: datetime
    actor: str
    data: AnyFact
