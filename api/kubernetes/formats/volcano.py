"""Volcano's vGPU and GPU-sharing annotations, its queues and its PodGroups."""

from msgspec import Struct

from api.kubernetes.facts import Card, Fact, Malformed, Membership, Use, card, checked, device_id, natural, queue_named
from api.kubernetes.formats import vgpu
from api.kubernetes.objects import Custom, Metadata, Node, Pod
from api.kubernetes.quantities import requests, units
from ledger.core import limits
from ledger.core.values import Natural

REGISTER = "volcano.sh/node-vgpu-register"
ALLOCATED = "volcano.sh/vgpu-ids-new"
INDEXES = "volcano.sh/gpu-index"
NUMBER = "volcano.sh/gpu-number"
MEMORY = "volcano.sh/gpu-memory"
GROUP_KEYS = ("scheduling.k8s.io/group-name", "scheduling.volcano.sh/group-name")
QUEUE_KEYS = ("scheduling.volcano.sh/queue-name", "volcano.sh/queue-name")


class PodGroup(Fact, frozen=True):
    id: str
    queue: str | None
    min_members: int


class _GroupSpec(Struct, rename="camel"):
    queue: str = ""
    min_member: Natural = 1


def cards(node: Node) -> list[Card]:
    entries = filter(None, node.metadata.annotations.get(REGISTER, "").strip().split(":"))
    return [_registered(node.metadata.name, index, entry) for index, entry in enumerate(entries)] or _shared(node)


def _registered(node: str, index: int, entry: str) -> Card:
    fields = entry.split(",")
    if len(fields) not in (5, 6) or fields[4] not in ("true", "false"):
        raise Malformed(REGISTER, f"{entry!r} is not UUID,slots,memory,type,health,mode")
    slots, memory = natural(REGISTER, fields[1]), natural(REGISTER, fields[2])
    id = device_id(node, fields[0])
    return card(REGISTER, fields[4] == "true", id=id, index=index, model=fields[3], memory_mib=memory, slots=slots)


def _shared(node: Node) -> list[Card]:
    """The older GPU-sharing plugin gives a number of cards and their memory in all."""
    number = units(NUMBER, node.status.capacity.get(NUMBER, 0))
    if number > limits.DEVICES_PER_NODE:
        raise Malformed(NUMBER, f"{number} devices are more than {limits.DEVICES_PER_NODE}")
    memory = units(MEMORY, node.status.capacity.get(MEMORY, 0))
    return [
        card(NUMBER, id=device_id(node.metadata.name, f"gpu{index}"), index=index, memory_mib=memory // number or None)
        for index in range(number)
    ]


def uses(pod: Pod) -> tuple[Use, ...]:
    annotations = pod.metadata.annotations
    if text := annotations.get(ALLOCATED):
        parts = text.split(";")
        return vgpu.total(use for part in parts for use in vgpu.container_uses(ALLOCATED, pod.spec.node_name, part))
    if text := annotations.get(INDEXES):
        memory = requests(pod.spec).get(MEMORY, 0) // 1000
        indexes = {natural(INDEXES, index.strip()) for index in text.split(",")}
        return tuple(Use(index=index, memory_mib=memory or None) for index in sorted(indexes))
    return ()


def membership(meta: Metadata) -> Membership:
    keys = meta.labels | meta.annotations
    group = next((f"{meta.namespace}/{keys[key]}" for key in GROUP_KEYS if keys.get(key)), None)
    queue = next((queue_named(key, keys[key]) for key in QUEUE_KEYS if keys.get(key)), None)
    return Membership(queue, pod_group=group)


def pod_group(group: Custom) -> PodGroup:
    spec = checked("PodGroup spec", group.spec or {}, _GroupSpec)
    queue = queue_named("PodGroup spec", spec.queue) if spec.queue else None
    return PodGroup(group.metadata.uid, queue, max(1, spec.min_member))
