"""The values that commands, events and views are made of. The annotations are checked whenever JSON is decoded."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from ledger.core.model import limits

ID_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._:-]*\Z"
QUEUE_PATTERN = rf"^root(\.[A-Za-z0-9][A-Za-z0-9_:-]{{0,{limits.ID_LENGTH - 1}}}){{0,{limits.QUEUE_LEVELS - 1}}}\Z"
NAME_PATTERN = r"^[A-Za-z0-9][A-Za-z0-9._:@+-]*\Z"
ACTOR_PATTERN = r"^([A-Za-z0-9][A-Za-z0-9._:@+-]*|https?://[!-~]+#[!-~]+)\Z"
CURRENCY_PATTERN = r"^[A-Z]{3}\Z"
PRICE_PATTERN = r"^[0-9]{1,12}(\.[0-9]{1,12})?\Z"
TEXT_PATTERN = r"^[^\x00]*\Z"

Id = Annotated[str, Meta(pattern=ID_PATTERN, max_length=limits.ID_LENGTH)]
Name = Annotated[str, Meta(pattern=NAME_PATTERN, max_length=limits.ID_LENGTH)]
ActorName = Annotated[str, Meta(max_length=limits.ACTOR_LENGTH)]
"""A token's name, or `ISSUER#SUB`, which no token's name can be."""

QueuePath = Annotated[str, Meta(pattern=QUEUE_PATTERN)]
Text = Annotated[str, Meta(pattern=TEXT_PATTERN, max_length=limits.TEXT_LENGTH)]
Key = Annotated[str, Meta(pattern=TEXT_PATTERN, min_length=1, max_length=limits.TEXT_LENGTH)]
Amount = Annotated[int, Meta(ge=0, le=limits.AMOUNT)]
Amounts = Annotated[dict[Key, Amount], Meta(max_length=limits.AMOUNTS)]
Labels = Annotated[dict[Text, Text], Meta(max_length=limits.LABELS)]
Currency = Annotated[str, Meta(pattern=CURRENCY_PATTERN)]
Price = Annotated[str, Meta(pattern=PRICE_PATTERN)]
Natural = Annotated[int, Meta(ge=0, le=limits.COUNTER)]
Positive = Annotated[int, Meta(ge=1, le=limits.COUNTER)]
Priority = Annotated[int, Meta(ge=-limits.COUNTER, le=limits.COUNTER)]
Time = Annotated[datetime, Meta(tz=True)]

Phase = Literal["pending", "allocated", "binding", "bound", "releasing", "released"]
Role = Literal["reader", "user", "scheduler", "admin"]
Outcome = Literal["completed", "failed"]
LineOrder = Literal["arrival", "fair"]
ApplicationPhase = Literal["accepted", "running", "ending", "completed", "failed"]

HELD: frozenset[Phase] = frozenset({"allocated", "binding", "bound", "releasing"})
UNBOUND: frozenset[Phase] = frozenset({"allocated", "binding"})
"""Granted, and neither bound nor evicted: what can still be rolled back."""

ROOT = "root"
SCHEDULER_LABEL = "gpuledger.io/scheduler"
"""On an ask that is only recorded here: the scheduler that decides it without the ledger."""

GPU_MILLI = "gpu_milli"
GPU_MILLI_OF = "gpu_milli/"
GPU_MEMORY = "gpu_memory_mib"
DERIVED, DERIVED_PREFIXES = (GPU_MILLI, GPU_MEMORY), (GPU_MILLI_OF,)
"""Part of the stored format: a released log may use any other name as a resource, so none can be added."""

EARLIEST = datetime(1970, 1, 1, tzinfo=UTC)
LATEST = datetime(9999, 1, 1, tzinfo=UTC)


class Value(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """Immutable, and strict about its fields."""


class Device(Value, frozen=True):
    """A GPU or a MIG instance, as its node declares it. `part` is how much of a physical card it is."""

    id: Id
    index: Natural | None = None
    model: Text | None = None
    memory_mib: Amount | None = None
    milli: Annotated[int, Meta(ge=1, le=limits.DEVICE_MILLI)] = 1000
    slots: Positive = 1000
    parent: Id | None = None
    part: Annotated[float, Meta(ge=limits.SMALLEST_PART, le=1)] | None = None


class Gpus(Value, frozen=True):
    """`count` different devices of one node, and this much of each."""

    count: Annotated[int, Meta(ge=1, le=limits.DEVICES_PER_NODE)] = 1
    milli: Annotated[int, Meta(ge=0, le=1000)] = 1000
    memory_mib: Amount | None = None
    models: Annotated[tuple[Text, ...], Meta(max_length=limits.MODELS)] | None = None


class Ask(Value, frozen=True):
    """What a workload needs. A higher `priority` puts it further up its queue's line, and changes nothing else."""

    name: Text | None = None
    queue: QueuePath = ROOT
    application: Id | None = None
    labels: Labels = {}
    node_selector: Labels = {}
    resources: Amounts = {}
    gpus: Gpus | None = None
    priority: Priority | None = None

    def __post_init__(self) -> None:
        if self.resources:
            reject_derived(self.resources)


class Portion(Value, frozen=True):
    """How much of one device a workload was seen to use."""

    device: Id
    milli: Annotated[int, Meta(ge=0, le=limits.DEVICE_MILLI)]
    memory_mib: Amount | None = None


class Share(Struct, frozen=True, gc=False):
    """What a grant takes of one device. `parent` is present for a MIG instance."""

    device: str
    model: str | None
    milli: int
    memory_mib: int
    parent: str | UnsetType = UNSET


class SchedulerTerm(Struct, frozen=True, gc=False):
    """One process's time at the head of a scheduler. Terms of different schedulers are in no order."""

    scheduler: str
    term: int

    def is_before(self, other: "SchedulerTerm") -> bool:
        return self.scheduler == other.scheduler and self.term < other.term


class Rights(Struct, frozen=True):
    """What one rule grants."""

    role: Role
    cluster: str | None
    queue: str | None


class Actor(Struct, frozen=True):
    """Who sends a command, and what they may do: see `ledger.core.rules.access`. `cluster` and `queue` are limits.

    A caller that meets several rules has the rest as `others`. A request may use one of them instead, never as well.
    """

    name: str
    role: Role = "admin"
    cluster: str | None = None
    queue: str | None = None
    others: tuple[Rights, ...] | UnsetType = UNSET

    def choices(self) -> list["Actor"]:
        """The caller under each of its rules."""
        if self.others is UNSET:
            return [self]
        every = (Rights(self.role, self.cluster, self.queue), *self.others)
        return [Actor(self.name, one.role, one.cluster, one.queue) for one in every]

    @classmethod
    def any_of(cls, choices: Sequence["Actor"]) -> "Actor":
        first, *rest = choices
        others = tuple(Rights(one.role, one.cluster, one.queue) for one in rest)
        return cls(first.name, first.role, first.cluster, first.queue, others) if others else first


ANONYMOUS = Actor("anonymous")
"""The caller of a replica that runs without tokens."""


@lru_cache(maxsize=1_024)
def is_derived(name: str) -> bool:
    return name in DERIVED or name.startswith(DERIVED_PREFIXES)


def reject_derived(resources: dict[str, int]) -> None:
    for name in resources:
        if is_derived(name):
            raise ValueError(f"`resources` may not name `{name}`: the ledger derives it from grants")


def nonzero(amounts: dict[str, int]) -> dict[str, int]:
    return {name: amount for name, amount in sorted(amounts.items()) if amount}


def in_utc(time: datetime, field: str) -> datetime:
    if not EARLIEST <= time < LATEST:
        raise ValueError(f"`{field}` must lie between the years {EARLIEST.year} and {LATEST.year}")
    return time.astimezone(UTC)


def rfc3339(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")


@lru_cache(maxsize=16_384)
def lineage(queue: str) -> tuple[str, ...]:
    """The path of a queue and of each of its ancestors, `root` first."""
    parts = queue.split(".")
    return tuple(".".join(parts[: depth + 1]) for depth in range(len(parts)))


def is_within(queue: str, ancestor: str) -> bool:
    return queue == ancestor or queue.startswith(ancestor + ".")


def rights(actor: Actor) -> str:
    where = f"cluster {actor.cluster}" if actor.cluster else "every cluster"
    return f"{actor.role} in {where}{f', queue {actor.queue}' if actor.queue else ''}"


def widest_queues(rules: Iterable[Actor], cluster: str) -> list[str]:
    """The subtrees that a caller's rules give it in a cluster, without those that lie inside another."""
    queues = {rule.queue or ROOT for rule in rules if rule.cluster in (None, cluster)}
    return sorted(one for one in queues if not any(is_within(one, other) for other in queues - {one}))
