"""Dynamic resource allocation: ResourceSlices list the devices, and ResourceClaims hold them."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from msgspec import field
from msgspec.structs import replace

from gpuledger.sources import mig
from gpuledger.sources.kubernetes.facts import Card, Flaw, Use, Value, Workload, card, device_id, doubt
from gpuledger.sources.kubernetes.formats import labellers
from gpuledger.sources.kubernetes.formats.resources import looks_like_gpu
from gpuledger.sources.kubernetes.objects import Object, Part, Quantity
from gpuledger.sources.kubernetes.quantities import mebibytes
from ledger.core.model.values import Device

DRIVERS = {"gpu.nvidia.com": "nvidia.com", "gpu.amd.com": "amd.com", "gpu.intel.com": "gpu.intel.com"}
"""Each with the domain of its vendor's device-plugin resources."""

KEY = "ResourceSlice"
ADDRESSES = ("pciBusID", "pcieBusID", "parentPciAddr", "pciAddr", "pciAddress")


class _Attribute(Part):
    string: str | None = None


class _Capacity(Part):
    value: Quantity = 0


class _Taint(Part):
    effect: str = ""


class _Traits(Part):
    attributes: dict[str, _Attribute] = {}
    capacity: dict[str, _Capacity] = {}
    consumes_counters: list[Part] = []
    taints: list[_Taint] = []


class _Device(_Traits, kw_only=True):
    """`v1beta1` has the traits under `basic`."""

    name: str
    basic: _Traits | None = None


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


class Entry(Value, frozen=True):
    """A device of a slice. `type` is the driver's own word for it, and `address` its card's on the PCI bus."""

    card: Card
    type: str = ""
    address: str | None = None


class Slice(Value, frozen=True):
    """One of the `parts` slices of a generation of a pool, which is `driver/pool`."""

    node: str
    pool: str
    generation: int
    parts: int
    entries: tuple[Entry, ...]
    doubts: tuple[Flaw, ...] = ()


def read_slice(listed: ResourceSlice) -> Slice | None:
    spec = listed.spec
    if not spec.node_name:
        return None
    pool = f"{spec.driver}/{spec.pool.name}"
    if spec.driver in DRIVERS:
        entries = tuple(_entry(spec.node_name, pool, device) for device in spec.devices)
        doubts = tuple(filter(None, map(_doubt, entries)))
    elif spec.devices and "gpu" in spec.driver and looks_like_gpu(spec.driver):
        entries, doubts = (), (doubt(KEY, f"the devices and claims of the driver {spec.driver} are not read"),)
    else:
        return None
    return Slice(spec.node_name, pool, spec.pool.generation, spec.pool.resource_slice_count, entries, doubts)


def _entry(node: str, pool: str, device: _Device) -> Entry:
    traits = device.basic or device
    said = {name.rpartition("/")[2]: value.string for name, value in traits.attributes.items() if value.string}
    model, part, type = said.get("productName") or said.get("model"), None, said.get("type", "")
    if profile := said.get("profile"):
        model, part = f"{model}-MIG-{profile}" if model else f"MIG-{profile}", mig.likely_part(model, profile)
    elif type == "amdgpu-partition":
        part = labellers.amd_part(model, said.get("partitionProfile", ""))
    memory = next((one for name, one in traits.capacity.items() if name.rpartition("/")[2] == "memory"), None)
    found = card(
        KEY,
        healthy=all(taint.effect == "None" for taint in traits.taints) and said.get("health") != "Unhealthy",
        alias=f"{pool}/{device.name}",
        vendor=DRIVERS[pool.partition("/")[0]],
        id=device_id(node, said.get("uuid") or device.name),
        model=model,
        memory_mib=mebibytes(KEY, memory.value) if memory else None,
        parent=device_id(node, said["parentUUID"]) if "parentUUID" in said else None,
        part=part,
    )
    if found.device.parent and traits.consumes_counters:
        # Every instance that could be made is listed, and they overlap.
        found = replace(found, within=found.device.parent)
    return Entry(found, type, next(filter(None, map(said.get, ADDRESSES)), None))


def _doubt(entry: Entry) -> Flaw | None:
    device = entry.card.device
    if entry.type == "vf" or (device.parent and device.part is None):
        return doubt(KEY, f"how much of a card {entry.card.alias} is cannot be told")
    return None


def newest(slices: Iterable[Slice]) -> list[Slice]:
    """Each pool's newest complete generation, or its newest while none is complete."""
    generations: dict[str, dict[int, list[Slice]]] = {}
    for part in slices:
        generations.setdefault(part.pool, {}).setdefault(part.generation, []).append(part)
    return [
        part
        for pool in generations.values()
        for part in max(pool.values(), key=lambda parts: (len(parts) >= parts[0].parts, parts[0].generation))
    ]


def cards(slices: Iterable[Slice]) -> list[Card]:
    """The devices, and the entries `within` one: instances made on demand, and a card listed again for VFIO."""
    entries = [entry for part in slices for entry in part.entries]
    at_address = {
        entry.address: entry.card.device.parent or entry.card.device.id
        for entry in entries
        if entry.address and entry.type != "vfio"
    }
    partitions = Counter(entry.address for entry in entries if entry.type == "amdgpu-partition" and entry.address)
    found: dict[str, Card] = {}
    ways: list[Card] = []
    for entry in entries:
        one = entry.card
        if entry.type == "vfio" and entry.address in at_address:
            one = replace(one, within=at_address[entry.address])
        elif entry.type == "amdgpu-partition" and one.device.part is None and entry.address:
            one = replace(one, device=replace(one.device, part=1 / partitions[entry.address]))
        if one.within:
            ways.append(one)
        else:
            found[one.device.id] = one
    for one in list(found.values()):
        parent = one.device.parent
        if parent and (parent not in found or found[parent].device.parent):
            found[parent] = Card(Device(parent), vendor=one.vendor)  # The ledger wants it listed, as nobody's instance.
    for id in {way.within for way in ways if way.within} - found.keys():
        found[id] = _unlisted(id, [way for way in ways if way.within == id])
    return [found[id] for id in sorted(found)] + ways


def _unlisted(id: str, instances: list[Card]) -> Card:
    """A card that must stay in MIG mode is not listed. Its largest instance is all of it."""
    largest = max(instances, key=lambda one: one.device.memory_mib or 0)
    model = (largest.device.model or "").rpartition("-MIG-")[0] or None
    device = Device(id, model=model, memory_mib=largest.device.memory_mib if largest.device.part == 1 else None)
    return Card(device, any(one.healthy for one in instances), vendor=largest.vendor)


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
        doubts=tuple(
            doubt("consumedCapacity", f"its share of {use.id} has no amount of memory, so it is charged nothing")
            for use in uses
            if use.milli == 0
        ),
    )


def _use(result: _Result) -> Use:
    alias = f"{result.driver}/{result.pool}/{result.device}"
    if result.share_id is None:
        return Use(alias)
    memory = result.consumed_capacity.get("memory")
    return Use(alias, milli=0) if memory is None else Use(alias, memory_mib=mebibytes("consumedCapacity", memory))
