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
    """A device as a node lists it. `alias` is the name that DRA claims know it by.

    It is `made_up` where the cluster gave only a count, and its id stands for no particular card.
    """

    device: Device
    healthy: bool = True
    alias: str | None = None
    made_up: bool = False


class Use(Value, frozen=True):
    """A workload's part of one device, named by id or by index. With no amount at all it is the whole device.

    With `in_blocks`, `memory_mib` counts the node's blocks of memory, each of which may be several MiB.
    """

    id: str | None = None
    index: int | None = None
    milli: int | None = None
    memory_mib: int | None = None
    memory_percent: int | None = None
    in_blocks: bool = False
    replicas: int = 0
    healthy: bool = True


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
    recorded under other workloads: its claim, or the pods that it holds a card for. `draws_on` is the UID of the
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
        return bool(self.counts or self.share or self.uses)


def flaw(error: Malformed) -> Flaw:
    return Flaw(error.key, str(error))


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


def card(key: str, healthy: bool = True, alias: str | None = None, **device: object) -> Card:
    return Card(checked(key, device, Device), healthy, alias)
