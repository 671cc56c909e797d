"""Koordinator's Device objects, device allocations, elastic quotas and gangs."""

from msgspec import Struct

from gpuledger.sources.kubernetes.facts import (
    Card,
    Membership,
    Use,
    as_id,
    card,
    checked,
    device_id,
    parsed,
    queue_named,
)
from gpuledger.sources.kubernetes.objects import Custom, Pod, Quantity
from gpuledger.sources.kubernetes.quantities import mebibytes, units
from ledger.core.model.values import Natural

ALLOCATED = "scheduling.koordinator.sh/device-allocated"
QUOTA = "quota.scheduling.koordinator.sh/name"
GANG = "gang.scheduling.koordinator.sh/name"
MODEL = "node.koordinator.sh/gpu-model"
CORE = "koordinator.sh/gpu-core"
MEMORY = "koordinator.sh/gpu-memory"
RATIO = "koordinator.sh/gpu-memory-ratio"
SPEC = "Device spec"


class _Entry(Struct):
    minor: Natural = 0
    id: str = ""
    type: str = ""
    health: bool = False
    resources: dict[str, Quantity] = {}


class _Spec(Struct):
    devices: list[_Entry] = []


class _Allocations(Struct):
    gpu: list[_Entry] = []


def cards(device: Custom) -> list[Card]:
    return [
        card(
            SPEC,
            entry.health,
            id=device_id(device.metadata.name, entry.id or f"gpu{entry.minor}"),
            index=entry.minor,
            model=device.metadata.labels.get(MODEL),
            memory_mib=mebibytes(SPEC, entry.resources.get(MEMORY, 0)) or None,
            milli=units(SPEC, entry.resources.get(CORE, 0)) * 10 or 1000,
        )
        for entry in checked(SPEC, device.spec or {}, _Spec).devices
        if entry.type == "gpu"
    ]


def uses(pod: Pod) -> tuple[Use, ...]:
    text = pod.metadata.annotations.get(ALLOCATED)
    return tuple(_use(pod, entry) for entry in parsed(ALLOCATED, text, _Allocations).gpu) if text else ()


def _use(pod: Pod, entry: _Entry) -> Use:
    """Koordinator counts cores and memory apart, so part of the memory alone leaves all the cores to others."""
    amounts = entry.resources
    percent = units(ALLOCATED, amounts[RATIO]) if RATIO in amounts else None
    partial = MEMORY in amounts if percent is None else percent < 100
    return Use(
        id=device_id(pod.spec.node_name, entry.id) if entry.id else None,
        index=entry.minor,
        milli=units(ALLOCATED, amounts[CORE]) * 10 if CORE in amounts else 0 if partial else None,
        memory_mib=mebibytes(ALLOCATED, amounts[MEMORY]) if MEMORY in amounts else None,
        memory_percent=percent,
    )


def membership(pod: Pod) -> Membership:
    meta = pod.metadata
    quota, gang = meta.labels.get(QUOTA), meta.annotations.get(GANG)
    return Membership(queue_named(QUOTA, quota) if quota else None, as_id(f"{meta.namespace}:{gang}") if gang else None)
