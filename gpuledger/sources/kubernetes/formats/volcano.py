"""Volcano's vGPU and GPU-sharing annotations, its queues and its PodGroups."""

from msgspec import Struct
from msgspec.structs import replace

from gpuledger.sources.kubernetes.facts import (
    Card,
    Malformed,
    Membership,
    Use,
    Value,
    card,
    checked,
    device_id,
    natural,
    queue_named,
)
from gpuledger.sources.kubernetes.formats import vgpu
from gpuledger.sources.kubernetes.objects import Custom, Node, Pod
from gpuledger.sources.kubernetes.quantities import requests, units
from ledger.core.model import limits
from ledger.core.model.values import Natural

REGISTER = "volcano.sh/node-vgpu-register"
ALLOCATED = "volcano.sh/vgpu-ids-new"
INDEXES = "volcano.sh/gpu-index"
NUMBER = "volcano.sh/gpu-number"
MEMORY = "volcano.sh/gpu-memory"
FACTOR = "gpuledger.io/volcano-memory-factor"
"""A node's label. The plugins count memory in blocks of so many MiB, and tell the cluster nothing of their size."""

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


def cards(node: Node) -> list[Card]:
    entries = filter(None, node.metadata.annotations.get(REGISTER, "").strip().split(":"))
    return [_registered(node, index, entry) for index, entry in enumerate(entries)] or _shared(node)


def _registered(node: Node, index: int, entry: str) -> Card:
    fields = entry.split(",")
    if len(fields) not in (5, 6) or fields[4] not in ("true", "false"):
        raise Malformed(REGISTER, f"{entry!r} is not UUID,slots,memory,type,health,mode")
    slots, memory = natural(REGISTER, fields[1]), natural(REGISTER, fields[2]) * block_mib(node)
    id = device_id(node.metadata.name, fields[0])
    return card(REGISTER, fields[4] == "true", id=id, index=index, model=fields[3], memory_mib=memory, slots=slots)


def _shared(node: Node) -> list[Card]:
    """The older GPU-sharing plugin gives a number of cards and their memory in all."""
    number = units(NUMBER, node.status.capacity.get(NUMBER, 0))
    if number > limits.DEVICES_PER_NODE:
        raise Malformed(NUMBER, f"{number} devices are more than {limits.DEVICES_PER_NODE}")
    memory = units(MEMORY, node.status.capacity.get(MEMORY, 0)) * block_mib(node)
    return [
        card(NUMBER, id=device_id(node.metadata.name, f"gpu{index}"), index=index, memory_mib=memory // number or None)
        for index in range(number)
    ]


def uses(pod: Pod) -> tuple[Use, ...]:
    annotations = pod.metadata.annotations
    if text := annotations.get(ALLOCATED):
        parts = text.split(";")
        found = vgpu.total(use for part in parts for use in vgpu.container_uses(ALLOCATED, pod.spec.node_name, part))
        return tuple(replace(use, in_blocks=True) for use in found)
    if text := annotations.get(INDEXES):
        memory = requests(pod.spec).get(MEMORY, 0) // 1000
        indexes = {natural(INDEXES, index.strip()) for index in text.split(",")}
        return tuple(Use(index=index, memory_mib=memory or None, in_blocks=True) for index in sorted(indexes))
    return ()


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
