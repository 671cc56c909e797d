"""What callers can ask of the ledger. Each class is one `type` of `POST /commands`, and the body of one route."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from ledger.core.model import limits
from ledger.core.model.values import (
    EARLIEST,
    ROOT,
    Amounts,
    Ask,
    Currency,
    Device,
    Id,
    Key,
    Labels,
    LineOrder,
    Natural,
    Outcome,
    Portion,
    Positive,
    Price,
    QueuePath,
    Text,
    Time,
    Value,
    in_utc,
    reject_derived,
)

Devices = Annotated[tuple[Device, ...], Meta(max_length=limits.DEVICES_PER_NODE)]
DeviceIds = Annotated[tuple[Id, ...], Meta(max_length=limits.DEVICES_PER_NODE)]
Ttl = Annotated[float, Meta(gt=0, le=limits.TTL_SECONDS)]
ReserveSeconds = Annotated[float, Meta(gt=0, le=limits.RESERVE_SECONDS)]
NodeIds = Annotated[tuple[Id, ...], Meta(max_length=limits.AVOIDED_NODES)]


class Command(Value, frozen=True, kw_only=True, tag_field="type", omit_defaults=True):
    time: Time | None = None
    scheduler: Id | None = None
    term: Positive | None = None

    def __post_init__(self) -> None:
        if (self.scheduler is None) != (self.term is None):
            raise ValueError("give both `scheduler` and `term`, or neither")
        if self.time is not None:
            force_setattr(self, "time", in_utc(self.time, "time"))
        self._check()

    def _check(self) -> None:
        """Raise ValueError for what the fields' own annotations cannot express."""


def _distinct(ids: Iterable[str] | None, field: str) -> None:
    seen: set[str] = set()
    for id in ids or ():
        if id in seen:
            raise ValueError(f"`{field}` names {id} twice")
        seen.add(id)


def _set(time: datetime | None, field: str) -> None:
    # An unset time in Go or C would otherwise count for decades.
    if time is not None and time <= EARLIEST:
        raise ValueError(f"`{field}` must be after the start of {EARLIEST.year}; leave it out if it is unknown")


def _not_avoided(node: str | None, avoided: tuple[str, ...]) -> None:
    if node in avoided:
        raise ValueError(f"`node` is {node}, which is in `avoid_nodes`")


def _well_formed(devices: tuple[Device, ...], field: str) -> None:
    _distinct((device.id for device in devices), field)
    instances = {device.id for device in devices if device.parent}
    for device in devices:
        if device.parent in instances:
            raise ValueError(f"the `parent` of {device.id} must be a GPU, not the MIG instance {device.parent}")


class DeclareNode(Command, frozen=True, tag="declare_node"):
    """Create a node or replace its inventory. Status, health and every grant are kept."""

    id: Id
    resources: Amounts = {}
    labels: Labels = {}
    devices: Devices = ()

    def _check(self) -> None:
        reject_derived(self.resources)
        _well_formed(self.devices, "devices")


class SetNodeStatus(Command, frozen=True, tag="set_node_status"):
    """Set the flags given. Either one stops new grants; neither frees anything."""

    id: Id
    cordoned: bool | None = None
    missing: bool | None = None
    reason: Text | None = None


class SetDeviceHealth(Command, frozen=True, tag="set_device_health"):
    """Mark a device healthy or not. An unhealthy one takes no new grant and keeps those it has."""

    id: Id
    healthy: bool
    reason: Text | None = None


class RemoveNode(Command, frozen=True, tag="remove_node"):
    """The machine is off for good. With `force`, the holders of a missing node are released."""

    id: Id
    force: bool = False
    verified: bool = False


class DeclareQueue(Command, frozen=True, tag="declare_queue"):
    """Create or replace a queue. A key missing from `max` is no limit.

    `source` names the system that the limits are copied from. They then yield to any that were declared without one.
    """

    path: QueuePath
    max: Amounts = {}
    guaranteed: Amounts = {}
    closed: bool = False
    max_devices: Natural | None = None
    source: Id | None = None

    def _check(self) -> None:
        if self.source and self.closed:
            raise ValueError("a `source` sets only limits, so it cannot be combined with `closed`")


class SetQueueStatus(Command, frozen=True, tag="set_queue_status"):
    """Close a queue to new work, or open it. Its limits and its grants are kept."""

    path: QueuePath
    closed: bool


class RemoveQueue(Command, frozen=True, tag="remove_queue"):
    """Remove a queue that has no children, live applications or live allocations."""

    path: QueuePath


class DeclareApplication(Command, frozen=True, tag="declare_application"):
    """Create or change a group of allocations. At least `min_members` of them are granted together."""

    id: Id
    queue: QueuePath = ROOT
    min_members: Positive = 1


class EndApplication(Command, frozen=True, tag="end_application"):
    """Release an application's pending asks and evict its holders. With `if_empty`, only end one that has none."""

    id: Id
    outcome: Outcome
    if_empty: bool = False


class RecordAsk(Command, frozen=True, tag="ask"):
    """Record a pending ask, which has waited since `asked_at`. The ledger never grants it by itself.

    `restates`: it takes the place of a pending one that has never been granted.
    """

    id: Id
    ask: Ask
    asked_at: Time | None = None
    restates: bool = False

    def _check(self) -> None:
        _set(self.asked_at, "asked_at")


class Allocate(Command, frozen=True, tag="allocate"):
    """Grant an ask. The ledger picks, by best fit, what the caller does not name.

    `assumed`: someone else picks the real devices of that node, so those granted are a guess. `restates`: `ask` takes
    the place of a pending one that has never been granted.
    """

    id: Id
    ask: Ask | None = None
    attempt: Positive = 1
    owner: Id | None = None
    node: Id | None = None
    devices: DeviceIds | None = None
    ttl_seconds: Ttl | None = None
    assumed: bool = False
    restates: bool = False
    avoid_nodes: NodeIds = ()

    def _check(self) -> None:
        _distinct(self.devices, "devices")
        _not_avoided(self.node, self.avoid_nodes)
        if self.time and self.ttl_seconds:
            raise ValueError("`ttl_seconds` cannot be combined with `time`")


class Member(Value, frozen=True, omit_defaults=True):
    """One allocation of a gang."""

    id: Id
    ask: Ask | None = None
    attempt: Positive = 1
    owner: Id | None = None
    node: Id | None = None
    devices: DeviceIds | None = None
    ttl_seconds: Ttl | None = None
    assumed: bool = False
    restates: bool = False
    avoid_nodes: NodeIds = ()

    def __post_init__(self) -> None:
        _distinct(self.devices, "devices")
        _not_avoided(self.node, self.avoid_nodes)


class AllocateGang(Command, frozen=True, tag="allocate_gang"):
    """Grant all of these members of an application, or none. `same` is a label on which their nodes must agree."""

    id: Id
    members: Annotated[tuple[Member, ...], Meta(min_length=1, max_length=limits.GANG_MEMBERS)]
    same: Key | None = None

    def _check(self) -> None:
        _distinct((member.id for member in self.members), "members")
        for member in self.members:
            if self.time and member.ttl_seconds:
                raise ValueError("`ttl_seconds` cannot be combined with `time`")
            if member.ask and member.ask.application not in (None, self.id):
                raise ValueError(f"the `ask.application` of member {member.id} must be {self.id}")


class Prebind(Command, frozen=True, tag="prebind"):
    """Send before a side effect or the bind itself. The grant stops expiring, and `steps` are noted for undoing."""

    id: Id
    attempt: Natural
    steps: Annotated[tuple[Id, ...], Meta(max_length=limits.STEPS)] = ()


class Bind(Command, frozen=True, tag="bind"):
    """The workload was bound to its grant."""

    id: Id
    attempt: Natural


class Rollback(Command, frozen=True, tag="rollback"):
    """The bind certainly did not happen: the ask is pending again. With `gang`, the other members go too."""

    id: Id
    attempt: Natural
    reason: Id = "bind_failed"
    errors: Annotated[tuple[Text, ...], Meta(max_length=limits.ERRORS)] = ()
    gang: bool = False
    verified: bool = False


class Undo(Command, frozen=True, tag="undo"):
    """Record that an owed step was undone. Steps are undone last first."""

    id: Id
    attempt: Natural
    step: Id


class Evict(Command, frozen=True, tag="evict"):
    """Someone must stop this workload. It holds its grant until it is released.

    With `reserve_seconds`, what it frees is kept for `by`, a pending ask or a gang.
    """

    id: Id
    attempt: Natural
    reason: Id
    by: Id | None = None
    reserve_seconds: ReserveSeconds | None = None

    def _check(self) -> None:
        if self.reserve_seconds and self.by is None:
            raise ValueError("`reserve_seconds` needs `by`, the ask or gang to keep the room for")
        if self.reserve_seconds and self.time:
            raise ValueError("`reserve_seconds` cannot be combined with `time`")


class Victim(Struct, frozen=True):
    """A holder as `explain` lists it. Its other fields are ignored."""

    allocation: Id
    attempt: Natural


class PlannedPlace(Value, frozen=True):
    allocation: Id
    node: Id
    devices: DeviceIds = ()

    def __post_init__(self) -> None:
        _distinct(self.devices, "devices")


class PlanToApply(Struct, frozen=True):
    """The `plan` of `explain`, as it came. Its other fields are ignored."""

    evict: Annotated[tuple[Victim, ...], Meta(max_length=limits.VICTIMS)]
    placements: Annotated[tuple[PlannedPlace, ...], Meta(min_length=1, max_length=limits.GANG_MEMBERS)]
    seq: Annotated[int, Meta(ge=0, le=limits.AMOUNT)] | None = None


class Preempt(Command, frozen=True, tag="preempt"):
    """Evict all the victims of a `plan` of `explain` and reserve its place for the ask, or do nothing."""

    id: Id
    plan: PlanToApply
    reserve_seconds: ReserveSeconds = 300
    reason: Id = "preempted"

    def _check(self) -> None:
        _distinct((victim.allocation for victim in self.plan.evict), "plan.evict")
        _distinct((place.allocation for place in self.plan.placements), "plan.placements")
        if self.time:
            raise ValueError("a plan cannot be applied with `time`")


class PreemptGang(Preempt, frozen=True, tag="preempt_gang"):
    """Evict all the victims of a `plan` of `explain` and reserve its places for the gang, or do nothing."""


class Release(Command, frozen=True, tag="release"):
    """The workload is gone, and no bind in flight can start it. With `requeue`, its ask is pending again."""

    id: Id
    ask: Ask | None = None
    attempt: Natural | None = None
    reason: Id | None = None
    ended_at: Time | None = None
    requeue: bool = False
    verified: bool = False

    def _check(self) -> None:
        if self.attempt is None and (self.requeue or self.term):
            raise ValueError(f"with {'`requeue`' if self.requeue else 'a `term`'}, `release` needs its `attempt`")
        if self.requeue and self.ended_at:
            raise ValueError("`requeue` cannot be combined with `ended_at`")


class Adopt(Command, frozen=True, tag="adopt"):
    """Record that a workload already runs somewhere, whoever put it there. `assumed`: the devices named are a guess.

    With `corrects`, they take the place of its earlier guesses. With `ended_at`, it is a run that is over, and
    `inventory` may describe the devices that it had.
    """

    id: Id
    node: Id
    ask: Ask | None = None
    devices: DeviceIds | None = None
    grants: Annotated[tuple[Portion, ...], Meta(max_length=limits.DEVICES_PER_NODE)] | None = None
    started_at: Time | None = None
    replaces: Natural | None = None
    revive: bool = False
    assumed: bool = False
    asked_at: Time | None = None
    corrects: bool = False
    ended_at: Time | None = None
    reason: Id | None = None
    inventory: Devices | None = None
    verified: bool = False

    @property
    def named(self) -> tuple[str, ...] | None:
        """The devices given, either way."""
        return self.devices if self.grants is None else tuple(portion.device for portion in self.grants)

    def _check(self) -> None:
        if self.devices is not None and self.grants is not None:
            raise ValueError("give `devices` or `grants`, not both")
        if self.assumed and self.devices is None and self.grants is None:
            raise ValueError("`assumed` needs the `devices` or `grants` that are a guess")
        if self.corrects and (self.assumed or self.named is None):
            raise ValueError("`corrects` needs the `devices` or `grants` that were seen, which are not `assumed`")
        _set(self.started_at, "started_at")
        _set(self.asked_at, "asked_at")
        if self.revive and self.replaces is None:
            raise ValueError("`revive` needs `replaces`, the latest attempt")
        _distinct(self.devices, "devices")
        _distinct((portion.device for portion in self.grants or ()), "grants")
        if self.ended_at is not None:
            self._check_finished(self.ended_at)
        elif self.reason is not None or self.inventory is not None:
            raise ValueError("`reason` and `inventory` are for a run that is over, which needs `ended_at`")

    def _check_finished(self, ended_at: datetime) -> None:
        if self.started_at is None or ended_at < self.started_at:
            raise ValueError("`ended_at` needs a `started_at` that is not after it")
        if self.revive or self.corrects:
            raise ValueError("`ended_at` cannot be combined with `revive` or `corrects`: end a held run by `release`")
        _well_formed(self.inventory or (), "inventory")
        listed = {device.id for device in self.inventory or ()}
        for device in self.inventory or ():
            if device.parent is not None and device.parent not in listed:
                raise ValueError(f"the `parent` {device.parent} of {device.id} must be in `inventory` too")


class SetRates(Command, frozen=True, tag="set_rates"):
    """Price physical GPU time from `effective_from` until the next rate. `*` is for every model that is not named."""

    currency: Currency
    effective_from: Time
    per_gpu_hour: Annotated[dict[Key, Price], Meta(min_length=1, max_length=limits.MODELS)]

    def _check(self) -> None:
        force_setattr(self, "effective_from", in_utc(self.effective_from, "effective_from"))


class Lead(Command, frozen=True, tag="lead"):
    """Start term `after` + 1 of a scheduler, if `after` is its latest. `holder` is unique to the process."""

    name: Id
    holder: Key
    after: Annotated[int, Meta(ge=0, lt=limits.COUNTER)]

    def _check(self) -> None:
        if self.scheduler is not None:
            raise ValueError("`lead` takes no `scheduler` or `term`: it has `name` and `after`")


class SetLine(Command, frozen=True, tag="set_line"):
    """Say in which order the cluster's waiting `gpuledger run`s take their turns."""

    order: LineOrder


AnyCommand = (
    DeclareNode
    | SetNodeStatus
    | SetDeviceHealth
    | RemoveNode
    | DeclareQueue
    | SetQueueStatus
    | RemoveQueue
    | DeclareApplication
    | EndApplication
    | RecordAsk
    | Allocate
    | AllocateGang
    | Prebind
    | Bind
    | Rollback
    | Undo
    | Evict
    | Preempt
    | PreemptGang
    | Release
    | Adopt
    | SetRates
    | Lead
    | SetLine
)
