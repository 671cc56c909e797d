"""The NVIDIA and AMD device plugins, which publish counts and no device list, with GPU feature discovery's labels."""

from collections import Counter

from gpuledger.sources.kubernetes.facts import Malformed, Use, Value, device_id, natural
from gpuledger.sources.kubernetes.objects import Node, Pod
from gpuledger.sources.kubernetes.quantities import units
from ledger.core.model import limits

NVIDIA = "nvidia.com/gpu"
AMD = "amd.com/gpu"
MIG = "nvidia.com/mig-"
SHARED = ".shared"


class Pool(Value, frozen=True):
    """Like devices that one resource counts. Each is offered `replicas` times."""

    resource: str
    devices: int
    replicas: int = 1
    unhealthy: int = 0
    model: str | None = None
    memory_mib: int | None = None


def counted(resource: str) -> str | None:
    """The pool that a resource draws on. Time-slicing may rename a resource, without making it other hardware."""
    name = resource.removesuffix(SHARED)
    return name if name in (NVIDIA, AMD) or name.startswith(MIG) else None


def counts(requested: dict[str, int]) -> dict[str, int]:
    found: Counter[str] = Counter()
    for resource, amount in requested.items():
        if amount >= 1000 and (pool := counted(resource)):
            found[pool] += amount // 1000
    return dict(found)


def offered(amounts: dict[str, str | int | float]) -> Counter[str]:
    found: Counter[str] = Counter()
    for resource, amount in sorted(amounts.items()):
        if pool := counted(resource):
            found[pool] += units(resource, amount)
    return +found


def pools(node: Node) -> list[Pool]:
    labels = node.metadata.labels
    allocatable = offered(node.status.allocatable)
    found = []
    for resource, capacity in offered(node.status.capacity).items():
        replicas = _number(labels, f"{resource}.replicas") or 1
        if capacity % replicas:
            raise Malformed(f"{resource}.replicas", f"{replicas} does not divide the node's capacity of {capacity}")
        if capacity // replicas > limits.DEVICES_PER_NODE:
            raise Malformed(resource, f"{capacity // replicas} devices are more than {limits.DEVICES_PER_NODE}")
        unhealthy = max(0, capacity - allocatable[resource]) // replicas
        memory = _number(labels, f"{resource}.memory")
        found.append(Pool(resource, capacity // replicas, replicas, unhealthy, _model(labels, resource), memory))
    return found


def _number(labels: dict[str, str], key: str) -> int | None:
    return natural(key, labels[key]) if key in labels else None


def _model(labels: dict[str, str], resource: str) -> str | None:
    product = labels.get(f"{resource}.product") or labels.get(f"{resource}.product-name")
    if product:
        return product.removesuffix("-SHARED")
    return f"MIG-{resource.removeprefix(MIG)}" if resource.startswith(MIG) else None


def uses(pod: Pod) -> tuple[Use, ...]:
    """The devices that the kubelet reports. A replica is `<id>::<n>`, and may pass from one container to the next."""
    reported = {
        resource.id: resource.health
        for status in (*pod.status.init_container_statuses, *pod.status.container_statuses)
        for group in status.allocated_resources_status
        if counted(group.name)
        for resource in group.resources
    }
    replicas = Counter(name.partition("::")[0] for name in reported)
    unhealthy = {name.partition("::")[0] for name, health in reported.items() if health == "Unhealthy"}
    return tuple(
        Use(device_id(pod.spec.node_name, name), replicas=count, healthy=name not in unhealthy)
        for name, count in sorted(replicas.items())
    )
