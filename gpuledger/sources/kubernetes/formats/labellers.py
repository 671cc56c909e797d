"""What a node's labels say of the devices behind a resource: GPU feature discovery's, GKE's, AMD's and Intel's."""

import re
from collections.abc import Collection

from gpuledger.sources import mig
from gpuledger.sources.kubernetes.facts import Value, natural
from gpuledger.sources.kubernetes.formats.resources import AMD, NVIDIA, SHARED, profile_of, vendor_of
from gpuledger.sources.kubernetes.quantities import MIB

COUNT = "nvidia.com/gpu.count"
GKE_MODEL = "cloud.google.com/gke-accelerator"
GKE_CLIENTS = "cloud.google.com/gke-max-shared-clients-per-gpu"
GKE_PARTITION = "cloud.google.com/gke-gpu-partition-size"
AMD_PARTITION = ("amd.com/gpu.compute-memory-partition", "amd.com/compute-memory-partition")
INTEL = "gpu.intel.com"

_AMD_PARTITIONS = {"spx": 1, "dpx": 2, "tpx": 3, "qpx": 4}
# CPX makes a partition of each compute die. Most cards that have it have eight.
_AMD_DIES = {"MI300A": 6, "MI308": 4}


class Description(Value, frozen=True):
    """Labels may be missing or behind, so any of this may be wrong.

    `count` is `exact` if it covers all the devices of the resource: feature discovery counts one model of card only.
    It is `shared` if something says that there are replicas, whether or not `replicas` says how many.
    """

    model: str | None = None
    memory_mib: int | None = None
    part: float | None = None
    count: int = 0
    exact: bool = False
    replicas: int = 1
    shared: bool = False


def describe(labels: dict[str, str], resource: str, others: Collection[str]) -> Description:
    """`others` are the rest of the resources of that vendor which the node offers."""
    if vendor_of(resource) == vendor_of(AMD):
        return _amd(labels, resource)
    if vendor_of(resource) == INTEL:
        return _intel(labels)
    if profile := profile_of(resource):
        return _mig(labels, resource, profile, others)
    return _nvidia(labels, resource, others)


def number(labels: dict[str, str], key: str) -> int:
    return natural(key, labels[key]) if labels.get(key) else 0


def _memory(labels: dict[str, str], key: str) -> int | None:
    """Some releases of feature discovery wrote bytes."""
    text = labels.get(key, "")
    if 9 < len(text) <= 15 and text.isascii() and text.isdigit():
        return int(text) // MIB
    return number(labels, key) or None


def _is_shared(labels: dict[str, str], resource: str, stem: str) -> bool:
    return (
        resource.endswith((SHARED, "/vgpu"))
        or labels.get(f"{stem}.product", "").endswith("-SHARED")
        or labels.get(f"{stem}.sharing-strategy", "none") not in ("none", "")
    )


def _mig(labels: dict[str, str], resource: str, profile: str, others: Collection[str]) -> Description:
    stem = resource.removesuffix(SHARED)
    model = labels.get(f"{stem}.product", "").removesuffix("-SHARED")
    card = model or labels.get(f"{NVIDIA}.product")
    part = mig.likely_part(card, profile, filter(None, map(profile_of, others)))
    memory = _memory(labels, f"{stem}.memory")
    if resource + SHARED in others:
        return Description(model or f"MIG-{profile}", memory, part)
    count = 0 if stem in others else number(labels, f"{stem}.count")
    replicas, shared = number(labels, f"{stem}.replicas") or 1, _is_shared(labels, resource, stem)
    return Description(model or f"MIG-{profile}", memory, part, count, True, replicas, shared)


def _nvidia(labels: dict[str, str], resource: str, others: Collection[str]) -> Description:
    """Feature discovery labels `nvidia.com/gpu`, whatever the plugin calls it, and counts MIG's cards with the rest."""
    stem = resource.removesuffix(SHARED)
    rivals = [other for other in others if not profile_of(other) and other.removesuffix(SHARED) != stem]
    if not rivals and not any(f"{stem}.{key}" in labels for key in ("product", "count", "replicas")):
        stem = NVIDIA
    model = labels.get(f"{stem}.product", "").removesuffix("-SHARED") or labels.get(GKE_MODEL)
    if model is None and resource.removesuffix(SHARED) != NVIDIA and rivals:
        model = resource.removesuffix(SHARED).partition("/")[2]
    if labels.get(GKE_PARTITION) and "-MIG-" not in (model or ""):
        model = f"{model or 'NVIDIA'}-MIG-{labels[GKE_PARTITION]}"
    card, cut, profile = (model or "").partition("-MIG-")
    part, memory = mig.likely_part(card, profile) if cut else None, _memory(labels, f"{stem}.memory")
    if resource + SHARED in others:
        return Description(model, memory, part)  # The cards that sharing left out.
    if GKE_CLIENTS in labels:
        return Description(model, memory, part, replicas=number(labels, GKE_CLIENTS) or 1)
    count = 0 if others and stem == NVIDIA else number(labels, f"{stem}.count")
    replicas, shared = number(labels, f"{stem}.replicas") or 1, _is_shared(labels, resource, stem)
    return Description(model, memory, part, count, bool(cut), replicas, shared)


def _amd(labels: dict[str, str], resource: str) -> Description:
    """The mixed strategy names the resource after the partitioning. Under the single one, only a label tells it."""
    product = labels.get(f"{AMD}.product-name")
    if resource == AMD:
        style = next((labels[key] for key in AMD_PARTITION if key in labels), "")
        part = amd_part(product, style)
        return Description(f"{product or 'AMD'}-{style}" if part else product, part=part)
    style = resource.partition("/")[2]
    return Description(f"{product or 'AMD'}-{style}", part=amd_part(product, style))


def amd_part(product: str | None, style: str) -> float | None:
    """A partition's part of its card, by a style such as `cpx_nps4`. None for a whole card."""
    mode = style.partition("_")[0].lower()
    dies = next((dies for name, dies in _AMD_DIES.items() if name in (product or "")), 8)
    partitions = dies if mode == "cpx" else _AMD_PARTITIONS.get(mode, 1)
    return 1 / partitions if partitions > 1 else None


def _intel(labels: dict[str, str]) -> Description:
    """The plugin offers each card `-shared-dev-num` times, and no label has that number."""
    by_kind = sum(number(labels, key) for key in labels if re.fullmatch(rf"{INTEL}/device-id\..+\.count", key))
    named = labels.get(f"{INTEL}/cards", "").count("card") if f"{INTEL}/cards2" not in labels else 0
    count = named or number(labels, f"{INTEL}/device.count") or by_kind
    return Description(labels.get(f"{INTEL}/product"), count=count, exact=True)
