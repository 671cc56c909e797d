"""Volcano's vGPU and GPU-sharing annotations, its queues and its PodGroups."""

import re

from msgspec import Struct
from msgspec.structs import replace

from gpuledger.sources.kubernetes.facts import (
    Card,
    Malformed,
    Membership,
    Register,
    Use,
    Value,
    card,
    checked,
    device_id,
    doubt,
    natural,
    queue_named,
)
from gpuledger.sources.kubernetes.formats import vgpu
from gpuledger.sources.kubernetes.formats.resources import NVIDIA_DOMAIN
from gpuledger.sources.kubernetes.objects import Custom, Node, Pod
from gpuledger.sources.kubernetes.quantities import requests, units
from ledger.core.model import limits
from ledger.core.model.values import Gpus, Natural

REGISTER = "volcano.sh/node-vgpu-register"
ALLOCATED = "volcano.sh/vgpu-ids-new"
INDEXES = "volcano.sh/gpu-index"
UNHEALTHY = "volcano.sh/gpu-unhealthy-ids"
VGPU_NUMBER = "volcano.sh/vgpu-number"
NUMBER = "volcano.sh/gpu-number"
MEMORY = "volcano.sh/gpu-memory"
FACTOR = "gpuledger.io/volcano-memory-factor"
"""A node's label. The plugins count memory in blocks of so many MiB, and tell the cluster nothing of their size."""

KEYS = vgpu.Keys((VGPU_NUMBER,), "volcano.sh/vgpu-memory", "volcano.sh/vgpu-memory-percentage", "volcano.sh/vgpu-cores")

# The plugin's stock MIG geometries: the compute slices at each position of each group. It has them for no other card.
_GEOMETRIES = {
    "A30": {"group1": (1, 1, 1, 1), "group2": (2, 2), "group3": (4,)},
    "A100": {"group1": (1, 1, 1, 1, 1, 1, 1), "group2": (2, 2, 2, 1), "group3": (3, 3), "group4": (7,)},
}
_stock_card = re.compile(r"\b(A30|A100)\b").search

GROUP_KEYS = ("scheduling.k8s.io/group-name", "scheduling.volcano.sh/group-name")
QUEUE_KEYS = ("scheduling.volcano.sh/queue-name", "volcano.sh/queue-name")


class PodGroup(Value, frozen=True):
    id: str
    queue: str | None
    min_members: int


class _GroupSpec(Struct, rename="camel"):
    queue: str = ""
    min_member: Natural = 1


def block_mib(node: Node) -> int:
    if not (factor := natural(FACTOR, node.metadata.labels.get(FACTOR, "1"))):
        raise Malformed(FACTOR, "it must be at least 1")
    return factor


def register(node: Node) -> Register:
    texts = filter(None, node.metadata.annotations.get(REGISTER, "").strip().split(":"))
    entries = [text.split(",") for text in texts]
    cards = [_registered(node, index, fields) for index, fields in enumerate(entries)]
    why = "the MIG geometry of {} is not known, so a pod is charged the smallest instance that has its memory"
    models = sorted({fields[3] for fields in entries if fields[5:] == ["mig"] and not _stock_card(fields[3])})
    return replace(_offering(node, VGPU_NUMBER, cards), doubts=tuple(doubt(REGISTER, why.format(m)) for m in models))


def _offering(node: Node, resource: str, cards: list[Card]) -> Register:
    live = units(resource, node.status.allocatable.get(resource, 0)) > 0
    return Register(tuple(cards), (resource,), live, down=not live and resource in node.status.capacity)


def _registered(node: Node, index: int, fields: list[str]) -> Card:
    if len(fields) not in (5, 6) or fields[4] not in ("true", "false"):
        raise Malformed(REGISTER, f"{','.join(fields)!r} is not UUID,slots,memory,type,health,mode")
    return card(
        REGISTER,
        fields[4] == "true",
        vendor=NVIDIA_DOMAIN,
        id=device_id(node.metadata.name, fields[0]),
        index=index,
        model=fields[3],
        memory_mib=natural(REGISTER, fields[2]) * block_mib(node),
        slots=natural(REGISTER, fields[1]),
    )


def sharing_register(node: Node) -> Register:
    """The older GPU-sharing plugin gives a number of cards, their memory in all, and the indexes of the unhealthy."""
    number = units(NUMBER, node.status.capacity.get(NUMBER, 0))
    if number > limits.DEVICES_PER_NODE:
        raise Malformed(NUMBER, f"{number} devices are more than {limits.DEVICES_PER_NODE}")
    memory = units(MEMORY, node.status.capacity.get(MEMORY, 0)) * block_mib(node)
    unhealthy = {index.strip() for index in node.metadata.annotations.get(UNHEALTHY, "").split(",")}
    cards = [
        card(
            NUMBER,
            str(index) not in unhealthy,
            vendor=NVIDIA_DOMAIN,
            id=device_id(node.metadata.name, f"gpu{index}"),
            index=index,
            memory_mib=memory // number or None,
        )
        for index in range(number)
    ]
    return _offering(node, NUMBER, cards)


def uses(pod: Pod) -> tuple[Use, ...]:
    annotations = pod.metadata.annotations
    if text := annotations.get(ALLOCATED):
        found = (use for part in text.split(";") for use in vgpu.container_uses(ALLOCATED, pod.spec.node_name, part))
        return tuple(replace(use, in_blocks=True) for use in found)
    if text := annotations.get(INDEXES):
        memory = requests(pod.spec).get(MEMORY, 0) // 1000
        indexes = {natural(INDEXES, index.strip()) for index in text.split(",")}
        return tuple(Use(index=index, memory_mib=memory or None, in_blocks=True) for index in sorted(indexes))
    return ()


def stock_slices(model: str | None, position: str) -> int:
    """The compute slices at a position such as `group2-3`. 0 where the stock geometries do not have it."""
    group, _, place = position.rpartition("-")
    known = _stock_card(model or "")
    slices = _GEOMETRIES[known[1]].get(group, ()) if known else ()
    return next((own for index, own in enumerate(slices) if str(index) == place), 0)


def wanted(pod: Pod, requested: dict[str, int]) -> Gpus | None:
    if requested.get(VGPU_NUMBER) or requested.get(KEYS.memory):
        return vgpu.wanted(pod, KEYS)
    if memory := requested.get(MEMORY, 0) // 1000:
        return checked(MEMORY, {"milli": 0, "memory_mib": memory}, Gpus)
    number = requested.get(NUMBER, 0) // 1000
    return checked(NUMBER, {"count": number}, Gpus) if number else None


def membership(pod: Pod) -> Membership:
    meta = pod.metadata
    keys = meta.labels | meta.annotations
    group = next((f"{meta.namespace}/{keys[key]}" for key in GROUP_KEYS if keys.get(key)), None)
    queue = next((queue_named(key, keys[key]) for key in QUEUE_KEYS if keys.get(key)), None)
    return Membership(queue, pod_group=group)


def pod_group(group: Custom) -> PodGroup:
    spec = checked("PodGroup spec", group.spec or {}, _GroupSpec)
    queue = queue_named("PodGroup spec", spec.queue) if spec.queue else None
    return PodGroup(group.metadata.uid, queue, max(1, spec.min_member))
