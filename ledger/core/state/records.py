"""What the state is made of. An event replaces a record, so a journal or a snapshot can keep the old one."""

from datetime import datetime
from operator import attrgetter

from msgspec import Struct

from ledger.core.model.refusals import LedgerError
from ledger.core.model.values import HELD, ApplicationPhase, Ask, Device, Outcome, Phase, SchedulerTerm, Share

_DEVICE = attrgetter("device")


class ImpossibleEvent(LedgerError):
    """An event cannot follow those before it: the log was changed, or was not written by these rules."""


def lineage_of(shares: tuple[Share, ...]) -> list[str]:
    devices, parents = [], {}
    for share in shares:
        devices.append(share.device)
        if share.parent:
            parents[share.parent] = True
    return [*devices, *parents] if parents else devices


class Record(Struct, frozen=True, gc=False, array_like=True):
    """A snapshot stores the fields by position. Raise `ledger.core.state.snapshot.VERSION` with any change to them."""


class Node(Record, frozen=True):
    id: str
    resources: dict[str, int]
    labels: dict[str, str]
    devices: tuple[str, ...]
    cordoned: bool = False
    missing: bool = False
    reason: str | None = None


class DeviceRecord(Record, frozen=True):
    """A device on its node. `quarantined`: it came while a held one was absent, which may be the same silicon.

    `part` is how much of its card it is, by the last declaration that listed it.
    """

    spec: Device
    node: str
    healthy: bool = True
    reason: str | None = None
    present: bool = True
    quarantined: bool = False
    instances: tuple[str, ...] = ()
    part: float = 1.0


class Declaration(Record, frozen=True):
    """The devices that a node had from the event `seq`, at `since`, on."""

    seq: int
    since: datetime
    devices: dict[str, DeviceRecord]


class Inventory(Record, frozen=True):
    """A node and its devices at one moment: all of them, or only those that an event can change."""

    node: Node
    devices: tuple[DeviceRecord, ...]
    is_whole: bool


class InventoryChange(Record, frozen=True):
    """What the event `seq` did to a node or its devices. None stands for no such node. Only a journal keeps it."""

    seq: int
    time: datetime
    before: Inventory | None
    after: Inventory | None


class Queue(Record, frozen=True):
    path: str
    max: dict[str, int]
    guaranteed: dict[str, int]
    closed: bool
    max_devices: int | None = None
    source: str | None = None


class Application(Record, frozen=True):
    """`completed` counts the members released as such, which still count towards the gang."""

    id: str
    queue: str
    min_members: int
    declared_by: str
    state: ApplicationPhase = "accepted"
    outcome: Outcome | None = None
    completed: int = 0
    ended_seq: int | None = None


class Conflict(Record, frozen=True):
    devices: tuple[str, ...]
    lineage: list[str]
    holders: tuple[str, ...]
    opened_at: datetime
    closed_at: datetime | None = None
    closed_seq: int | None = None
    assumed_holders: tuple[str, ...] = ()


class Rating(Record, frozen=True):
    """How many cards a share comes to, and what its device offered, as things stood at the grant."""

    physical: float
    milli: int
    memory_mib: int
    slots: int


class FormerPlace(Record, frozen=True):
    """Where an assumed grant was before the event `until` moved it."""

    until: int
    shares: tuple[Share, ...]
    ratings: tuple[Rating, ...]


class EndedGuess(Record, frozen=True):
    """What an assumed attempt was charged, which a correction takes back."""

    granted_at: datetime
    ended_at: datetime
    shares: tuple[Share, ...]
    ratings: tuple[Rating, ...]

    @property
    def assumed(self) -> bool:
        return True


class Guesses(Record, frozen=True):
    """An unbroken series of assumed attempts on one node and in one queue, which one correction can replace.

    They are those from `first` on, and began at `since`, with the events `seqs`. The attempt before them ended at
    `earliest`.
    """

    first: int
    since: datetime
    earliest: datetime
    seqs: tuple[int, ...] = ()
    ended: tuple[EndedGuess, ...] = ()
    corrected_seq: int | None = None


class Eviction(Record, frozen=True):
    """The first order to stop. It is repeated for each later attempt, which does not make it another."""

    at: datetime
    actor: str
    reason: str


class GrantRecord(Record, frozen=True):
    """One attempt. `seq` is the event that began it, and `charge` what it counts on its node and queue.

    `ratings` has one for each share, except in a record that was made without the inventory, as in a recall.
    `late_until` is set where it was reported late and may overlap others: from its start until then, nobody checked.
    `ended_noted_at` is the time of the event that ended it. `granted_by` and `ended_by` are the two events' actors.
    `first_bind` says that its bind ended the allocation's wait, which began at `waited_since` if that is known.
    `earlier` has the `seq` of each attempt that it took over from, back to a rollback or a revival.
    It was `made_in` a scheduler's term, and its bind was begun in those of `binding_in`. `eviction` is set once it
    has been evicted and requeued.
    """

    seq: int
    node: str
    shares: tuple[Share, ...]
    charge: dict[str, int]
    granted_at: datetime
    owner: str | None = None
    expires_at: datetime | None = None
    assumed: bool = False
    conflict: Conflict | None = None
    steps: tuple[str, ...] = ()
    bound_at: datetime | None = None
    ended_at: datetime | None = None
    ended_seq: int | None = None
    reason: str | None = None
    rolled_back: bool = False
    ratings: tuple[Rating, ...] = ()
    late_until: datetime | None = None
    bound_seq: int | None = None
    ended_noted_at: datetime | None = None
    former: tuple[FormerPlace, ...] = ()
    granted_by: str | None = None
    ended_by: str | None = None
    first_bind: bool = False
    waited_since: datetime | None = None
    earlier: tuple[int, ...] = ()
    made_in: SchedulerTerm | None = None
    binding_in: tuple[SchedulerTerm, ...] = ()
    eviction: Eviction | None = None

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(map(_DEVICE, self.shares))

    @property
    def lineage(self) -> list[str]:
        """Its devices, and the GPUs that they are instances of: everything by which it can be looked up."""
        return lineage_of(self.shares)

    @property
    def conflicted(self) -> bool:
        return self.conflict is not None and self.conflict.closed_at is None


class Reservation(Record, frozen=True):
    """What is kept for a pending ask. Something has been, for it or its gang, from `since` on."""

    gang: str | None
    node: str | None
    shares: tuple[Share, ...]
    resources: dict[str, int]
    since: datetime
    expires_at: datetime

    @property
    def devices(self) -> tuple[str, ...]:
        return tuple(map(_DEVICE, self.shares))


class Allocation(Record, frozen=True):
    """An ask, with its latest attempt in `grant`. `replaced` lists the earlier attempts that were not rolled back.

    `left_at` is when it was released, if it was waiting for a bind. `requeued` says that an attempt was given back
    after its bind or its eviction, and `ran_until` when the last one was that had been bound. The ask has no
    `priority`. `yields_room` says that it was evicted with a reservation for `by`.
    """

    id: str
    ask: Ask
    asked_at: datetime
    asked_by: str
    seq: int
    state: Phase = "pending"
    attempt: int = 0
    grant: GrantRecord | None = None
    undo: tuple[str, ...] = ()
    reason: str | None = None
    errors: tuple[str, ...] = ()
    by: str | None = None
    replaced: tuple[int, ...] = ()
    revived: bool = False
    guesses: Guesses | None = None
    eviction: Eviction | None = None
    left_at: datetime | None = None
    priority: int = 0
    reservation: Reservation | None = None
    requeued: bool = False
    ran_until: datetime | None = None
    yields_room: bool = False

    @property
    def held(self) -> GrantRecord | None:
        return self.grant if self.state in HELD else None

    @property
    def waiting_since(self) -> datetime:
        """The start of its latest wait. Its age is that of its ask all the same."""
        return self.ran_until or self.asked_at

    @property
    def live(self) -> bool:
        return self.state != "released" or bool(self.undo)

    def was_rolled_back(self, attempt: int) -> bool:
        if attempt == self.attempt:
            return self.grant is not None and self.grant.rolled_back
        return 0 < attempt < self.attempt and attempt not in self.replaced
