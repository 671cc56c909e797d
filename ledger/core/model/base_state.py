"""What stays of a log's archived start: the base state, and the record of each id.

These are stored formats. Unlike a snapshot they cannot be thrown away and made again, since a replica must lead without
the archive. So a released class never changes, and a new field takes a new `VERSION`.
Fields have the names of those in `ledger.core.state.records`, which says what they mean.
"""

from datetime import datetime

from msgspec import Struct

from ledger.core.model.stored import StoredAsk, StoredDeviceV2, StoredShare

VERSION = 1


class Kept(Struct, frozen=True, gc=False, omit_defaults=True, forbid_unknown_fields=True):
    """A field that has its default is left out."""


class KeptNode(Kept, frozen=True):
    id: str
    resources: dict[str, int]
    labels: dict[str, str]
    devices: tuple[str, ...]
    cordoned: bool = False
    missing: bool = False
    reason: str | None = None


class KeptDevice(Kept, frozen=True):
    spec: StoredDeviceV2
    node: str
    healthy: bool = True
    reason: str | None = None
    present: bool = True
    quarantined: bool = False
    instances: tuple[str, ...] = ()
    part: float = 1.0


class KeptQueue(Kept, frozen=True):
    path: str
    max: dict[str, int]
    guaranteed: dict[str, int]
    closed: bool
    max_devices: int | None = None
    source: str | None = None


class KeptApplication(Kept, frozen=True):
    id: str
    queue: str
    min_members: int
    declared_by: str
    state: str
    outcome: str | None = None
    completed: int = 0
    ended_seq: int | None = None


class KeptConflict(Kept, frozen=True):
    devices: tuple[str, ...]
    lineage: list[str]
    holders: tuple[str, ...]
    opened_at: datetime
    closed_at: datetime | None = None
    closed_seq: int | None = None
    assumed_holders: tuple[str, ...] = ()


class KeptRating(Kept, frozen=True):
    physical: float
    milli: int
    memory_mib: int
    slots: int


class KeptFormerPlace(Kept, frozen=True):
    until: int
    shares: tuple[StoredShare, ...]
    ratings: tuple[KeptRating, ...]


class KeptEndedGuess(Kept, frozen=True):
    granted_at: datetime
    ended_at: datetime
    shares: tuple[StoredShare, ...]
    ratings: tuple[KeptRating, ...]


class KeptGuesses(Kept, frozen=True):
    first: int
    since: datetime
    earliest: datetime
    seqs: tuple[int, ...] = ()
    ended: tuple[KeptEndedGuess, ...] = ()
    corrected_seq: int | None = None


class KeptEviction(Kept, frozen=True):
    at: datetime
    actor: str
    reason: str


class KeptTerm(Kept, frozen=True):
    scheduler: str
    term: int


class KeptGrant(Kept, frozen=True):
    seq: int
    node: str
    shares: tuple[StoredShare, ...]
    charge: dict[str, int]
    granted_at: datetime
    owner: str | None = None
    expires_at: datetime | None = None
    assumed: bool = False
    conflict: KeptConflict | None = None
    steps: tuple[str, ...] = ()
    bound_at: datetime | None = None
    ended_at: datetime | None = None
    ended_seq: int | None = None
    reason: str | None = None
    rolled_back: bool = False
    ratings: tuple[KeptRating, ...] = ()
    late_until: datetime | None = None
    bound_seq: int | None = None
    ended_noted_at: datetime | None = None
    former: tuple[KeptFormerPlace, ...] = ()
    granted_by: str | None = None
    ended_by: str | None = None
    first_bind: bool = False
    waited_since: datetime | None = None
    earlier: tuple[int, ...] = ()
    made_in: KeptTerm | None = None
    binding_in: tuple[KeptTerm, ...] = ()
    eviction: KeptEviction | None = None


class KeptReservation(Kept, frozen=True):
    gang: str | None
    node: str | None
    shares: tuple[StoredShare, ...]
    resources: dict[str, int]
    since: datetime
    expires_at: datetime


class KeptAllocation(Kept, frozen=True):
    id: str
    ask: StoredAsk
    asked_at: datetime
    asked_by: str
    seq: int
    state: str
    attempt: int = 0
    grant: KeptGrant | None = None
    undo: tuple[str, ...] = ()
    reason: str | None = None
    errors: tuple[str, ...] = ()
    by: str | None = None
    replaced: tuple[int, ...] = ()
    revived: bool = False
    guesses: KeptGuesses | None = None
    eviction: KeptEviction | None = None
    left_at: datetime | None = None
    priority: int = 0
    reservation: KeptReservation | None = None
    requeued: bool = False
    ran_until: datetime | None = None
    yields_room: bool = False


class KeptRate(Kept, frozen=True):
    effective_from: datetime
    per_gpu_hour: dict[str, str]
    seq: int


class KeptRates(Kept, frozen=True):
    currency: str | None
    rates: tuple[KeptRate, ...]


class KeptClosings(Kept, frozen=True):
    first: str
    last: str
    tz: str
    seq: int


class KeptScheduler(Kept, frozen=True):
    name: str
    term: int
    holder: str
    since: datetime


class BaseState(Kept, frozen=True):
    """All that was live after the event `seq`. Each list is sorted, so that a state has only one form."""

    seq: int
    time: datetime
    totals: dict[str, list[int]]
    queues: list[KeptQueue]
    nodes: list[KeptNode]
    devices: list[KeptDevice]
    applications: list[KeptApplication]
    allocations: list[KeptAllocation]
    left_unhealthy: list[tuple[str, str]]
    vacated: list[tuple[str, datetime]]
    rates: KeptRates
    closings: KeptClosings | None
    schedulers: list[KeptScheduler]
    line_order: str
