"""What the formats are read into: the same few values, whichever scheduler wrote them."""

import hashlib
import re
from datetime import datetime
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from ledger.core.model import limits
from ledger.core.model.refusals import LedgerError
from ledger.core.model.values import ID_PATTERN, QUEUE_PATTERN, ROOT, Device, Gpus

T = TypeVar("T")
Kind = Literal["pod", "claim", "reservation"]

# The label that marks a node or an allocation as mirrored from Kubernetes. Only those are ever called orphans.
KIND = "gpuledger.io/kind"
NAMESPACE = "gpuledger.io/namespace"

_is_id = re.compile(ID_PATTERN).match
_is_queue = re.compile(QUEUE_PATTERN).match


class Malformed(LedgerError):
    """A label, annotation or field that cannot be read."""

    def __init__(self, key: str, why: str) -> None:
        super().__init__(f"{key}: {why[:300]}")
        self.key = key


class Value(Struct, frozen=True, gc=False):
    pass


class Flaw(Value, frozen=True):
    """What is left of a `Malformed` once the rest of the object has been read."""

    key: str
    detail: str


class Card(Value, frozen=True):
    """A device as a node lists it. `alias` is the name that DRA claims know it by, and `vendor` a resource's domain.

    It is `made_up` where the cluster gave only a count, and its id stands for no particular card. An entry `within`
    a card is no device: it is another way to take that card, or the `part` of it that its `device` says.
    """

    device: Device
    healthy: bool = True
    alias: str | None = None
    made_up: bool = False
    vendor: str | None = None
    within: str | None = None


class Offer(Value, frozen=True):
    """The devices behind a counted resource, each of which stands for `replicas` of it."""

    devices: tuple[Device, ...]
    replicas: int


class Register(Value, frozen=True):
    """The cards that a device plugin wrote on its node. Nobody removes them when the plugin goes.

    It is `live` while the node offers the plugin's `resources`, and `down` if the node has them with none allocatable.
    """

    cards: tuple[Card, ...]
    resources: tuple[str, ...] = ()
    live: bool = False
    down: bool = False
    doubts: tuple[Flaw, ...] = ()


class Use(Value, frozen=True):
    """A workload's part of one device, named by id, by index or by KAI's `group`. With no amount it is all of it.

    | field | meaning |
    | --- | --- |
    | `in_blocks` | `memory_mib` counts the node's blocks of memory, each of which may be several MiB |
    | `replicas`, `resource` | the kubelet named the device, this many times, for this resource |
    | `cut_into` | the kubelet's ids show at least so many replicas of the device. 0 where they name it whole |
    | `apart` | cores and memory are counted apart, so all of the cores leave the rest of the memory to others |
    | `profile`, `position` | it is a MIG instance made on demand: its profile, or its place in a geometry |
    | `slot` | it is one container's, and takes one of the card's slots |
    | `stage` | uses of one stage run side by side, and stages in turn. 0 is the app containers; None is over |
    """

    id: str | None = None
    index: int | None = None
    milli: int | None = None
    memory_mib: int | None = None
    memory_percent: int | None = None
    in_blocks: bool = False
    replicas: int = 0
    cut_into: int = 0
    healthy: bool = True
    resource: str | None = None
    group: str | None = None
    apart: bool = False
    profile: str | None = None
    position: str | None = None
    slot: bool = False
    stage: int | None = 0


class Membership(Value, frozen=True):
    """The queue and group that a scheduler's keys name. `pod_group` is a Volcano PodGroup's `namespace/name`."""

    queue: str | None = None
    application: str | None = None
    pod_group: str | None = None


class Workload(Value, frozen=True, kw_only=True):
    """A pod, a DRA claim or a Koordinator Reservation.

    `counts` are device-plugin resources, `share` is what it asks of the extender, and `uses` are the devices that it
    is known to be on. `ended` is the reason to release it with. `users` are a claim's pods, as name and UID.

    `wanted` is what it asks of a scheduler that shares GPUs, in that scheduler's own keys. A `delegated` pod's GPUs are
    recorded under other workloads: its claim, or the pods that it `keeps` a card for. `draws_on` is the UID of the
    reservation that its devices came out of. Where it `shapes_others`, what others on its node hold depends on it.

    `disruption` is why it was evicted or preempted, and `rejection` why the kubelet refused it. `ran` is whether a
    container ever started, or None where no status tells. A flaw is a value that cannot be read, and what was recorded
    before it stands. A doubt is something that looks like a GPU and is not understood: the rest is recorded as usual.

    `noticed_at` is when the cache saw an end for which the cluster gives no time. `claims` are a pod's, by path.
    """

    id: str
    kind: Kind
    namespace: str
    name: str
    version: str
    node: str | None = None
    labels: dict[str, str] = {}
    membership: Membership = Membership()
    resources: dict[str, int] = {}
    counts: dict[str, int] = {}
    share: Gpus | None = None
    wanted: Gpus | None = None
    uses: tuple[Use, ...] = ()
    users: tuple[tuple[str, str], ...] = ()
    claims: tuple[str, ...] = ()
    scheduler: str = ""
    delegated: bool = False
    draws_on: str | None = None
    keeps: Use | None = None
    shapes_others: bool = False
    created_at: datetime | None = None
    gated: bool = False
    disruption: str | None = None
    rejection: str | None = None
    ran: bool | None = None
    started_at: datetime | None = None
    ended: str | None = None
    ended_at: datetime | None = None
    noticed_at: datetime | None = None
    terminating: bool = False
    turned_away: bool = False
    fenced: int = 0
    flaws: tuple[Flaw, ...] = ()
    doubts: tuple[Flaw, ...] = ()

    @property
    def path(self) -> str:
        return f"{self.namespace}/{self.name}"

    @property
    def wants_gpus(self) -> bool:
        return bool(self.counts or self.share or self.wanted or self.uses)


def flaw(error: Malformed) -> Flaw:
    return Flaw(error.key, str(error))


def doubt(key: str, why: str) -> Flaw:
    return flaw(Malformed(key, why))


def checked(key: str, value: object, shape: type[T]) -> T:
    """`value` as `shape`, held to the limits that the ledger would hold it to."""
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed(key, str(error)) from error


def parsed(key: str, text: str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(key, str(error)) from error


def natural(key: str, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 9):
        raise Malformed(key, f"{text!r} is not a whole number of at most nine digits")
    return int(text)


def as_id(text: str) -> str:
    """`text` where it is a valid id. Otherwise what can be kept of it, with a hash so that different texts differ."""
    if len(text) <= limits.ID_LENGTH and _is_id(text):
        return text
    kept = re.sub(r"[^A-Za-z0-9._:-]", "-", text).lstrip("._:-")[: limits.ID_LENGTH - 13]
    digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:12]
    return f"{kept}-{digest}" if kept else digest


def device_id(node: str, name: str) -> str:
    """NVIDIA's UUIDs are unique anywhere. Any other name, such as a PCI address, is unique on its node only."""
    return as_id(name if name.startswith(("GPU-", "MIG-", f"{node}-")) else f"{node}-{name}")


def queue_named(key: str, *names: str) -> str:
    """The queue under `root` for object names, which may have dots of their own."""
    return queue_at(key, ".".join([ROOT, *(name.replace(".", "_") for name in names)]))


def queue_at(key: str, path: str) -> str:
    """The queue for a dotted path, with or without its `root`."""
    full = path if path.partition(".")[0] == ROOT else f"{ROOT}.{path}"
    if not _is_queue(full):
        raise Malformed(key, f"{path!r} does not name a queue")
    return full


def card(key: str, healthy: bool = True, alias: str | None = None, vendor: str | None = None, **device: object) -> Card:
    return Card(checked(key, device, Device), healthy, alias, vendor=vendor)
