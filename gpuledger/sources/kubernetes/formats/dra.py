"""Dynamic resource allocation: ResourceSlices list the devices, and ResourceClaims hold them."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import field

from gpuledger.sources.kubernetes.facts import Card, Use, Value, Workload, card, device_id
from gpuledger.sources.kubernetes.objects import Object, Part, Quantity
from gpuledger.sources.kubernetes.quantities import mebibytes
from ledger.core.model.values import Device

DRIVERS = frozenset({"gpu.nvidia.com", "gpu.amd.com"})
KEY = "ResourceSlice"


class _Attribute(Part):
    string: str | None = None


class _Capacity(Part):
    value: Quantity = 0


class _Taint(Part):
    effect: str = ""


class _Device(Part):
    name: str
    attributes: dict[str, _Attribute] = {}
    capacity: dict[str, _Capacity] = {}
    consumes_counters: list[Part] = []
    taints: list[_Taint] = []


class _Pool(Part):
    name: str
    generation: int = 0
    resource_slice_count: int = 1


class _SliceSpec(Part):
    driver: str
    pool: _Pool
    node_name: str = ""
    devices: list[_Device] = []


class ResourceSlice(Object):
    spec: _SliceSpec


class _Result(Part):
    driver: str
    pool: str
    device: str
    admin_access: bool = False
    consumed_capacity: dict[str, Quantity] = {}
    share_id: str | None = field(default=None, name="shareID")


class _Results(Part):
    results: list[_Result] = []


class _Allocation(Part):
    devices: _Results = field(default_factory=_Results)
    allocation_timestamp: datetime | None = None


class _Consumer(Part):
    resource: str
    name: str
    uid: str


class _ClaimStatus(Part):
    allocation: _Allocation | None = None
    reserved_for: list[_Consumer] = []


class ResourceClaim(Object):
    status: _ClaimStatus = field(default_factory=_ClaimStatus)


class Slice(Value, frozen=True):
    """One of the `parts` slices of a generation of a pool, which is `driver/pool`."""

    node: str
    pool: str
    generation: int
    parts: int
    cards: tuple[Card, ...]


def read_slice(listed: ResourceSlice) -> Slice | None:
    spec = listed.spec
    if spec.driver not in DRIVERS or not spec.node_name:
        return None
    pool = f"{spec.driver}/{spec.pool.name}"
    found = tuple(_card(spec.node_name, pool, device) for device in spec.devices)
    return Slice(spec.node_name, pool, spec.pool.generation, spec.pool.resource_slice_count, found)


def _card(node: str, pool: str, device: _Device) -> Card:
    attributes = {name.rpartition("/")[2]: value.string for name, value in device.attributes.items()}
    model, parent = attributes.get("productName"), attributes.get("parentUUID")
    if profile := attributes.get("profile"):
        model = f"{model}-MIG-{profile}" if model else f"MIG-{profile}"
    memory = device.capacity.get("memory")
    return card(
        KEY,
        healthy=all(taint.effect == "None" for taint in device.taints),
        alias=f"{pool}/{device.name}",
        id=device_id(node, attributes.get("uuid") or device.name),
        model=model,
        memory_mib=mebibytes(KEY, memory.value) if memory else None,
        # Partitions that are made on demand are listed beside their whole GPU, which must stay free to take a grant.
        parent=device_id(node, parent) if parent and not device.consumes_counters else None,
    )


def cards(slices: Iterable[Slice]) -> list[Card]:
    """The devices of each pool's newest complete generation, or of its newest while none is complete."""
    generations: dict[str, dict[int, list[Slice]]] = {}
    for part in slices:
        generations.setdefault(part.pool, {}).setdefault(part.generation, []).append(part)
    found: dict[str, Card] = {}
    for pool in generations.values():
        newest = max(pool.values(), key=lambda parts: (len(parts) >= parts[0].parts, parts[0].generation))
        found |= {entry.device.id: entry for part in newest for entry in part.cards}
    for entry in list(found.values()):
        parent = entry.device.parent
        if parent and (parent not in found or found[parent].device.parent):
            found[parent] = Card(Device(parent))  # The ledger wants the GPU listed too, and as nobody's instance.
    return [found[id] for id in sorted(found)]


def read_claim(claim: ResourceClaim) -> Workload | None:
    """A claim that holds GPUs. Its uses name devices by alias, and its node is for the slices to tell."""
    allocation, meta = claim.status.allocation, claim.metadata
    if allocation is None:
        return None
    uses = tuple(_use(r) for r in allocation.devices.results if r.driver in DRIVERS and not r.admin_access)
    if not uses:
        return None
    return Workload(
        id=meta.uid,
        kind="claim",
        namespace=meta.namespace,
        name=meta.name,
        version=meta.resource_version,
        labels=meta.labels,
        uses=uses,
        users=tuple((user.name, user.uid) for user in claim.status.reserved_for if user.resource == "pods"),
        started_at=allocation.allocation_timestamp,
    )


def _use(result: _Result) -> Use:
    alias = f"{result.driver}/{result.pool}/{result.device}"
    if result.share_id is None:
        return Use(alias)
    memory = result.consumed_capacity.get("memory")
    return Use(alias, milli=0) if memory is None else Use(alias, memory_mib=mebibytes("consumedCapacity", memory))
