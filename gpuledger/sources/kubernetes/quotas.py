"""Reads the objects that limit a queue, each by the rules of the system that enforces it. No I/O."""

from decimal import Decimal

from lightkube.utils.quantity import parse_quantity
from msgspec import Struct, field

from gpuledger.sources.kubernetes.facts import Flaw, Malformed, Value, checked, flaw, queue_named
from gpuledger.sources.kubernetes.formats import koordinator, native
from gpuledger.sources.kubernetes.formats.resources import is_counted, looks_like_gpu
from gpuledger.sources.kubernetes.objects import Custom, Quantity
from ledger.core.model import limits
from ledger.core.model.values import GPU_MEMORY, GPU_MILLI

VOLCANO, KOORDINATOR, KUEUE, RESOURCE_QUOTA = SOURCES = ("volcano", "koordinator", "kueue", "resourcequota")
"""Where several name one queue, the first counts, as it does for a pod's queue."""

_MIB = Decimal(1) / 2**20
UNITS: dict[str, tuple[str, Decimal | int]] = {
    "cpu": ("cpu_milli", 1000),
    "memory": ("memory_mib", _MIB),
    native.MILLI: (GPU_MILLI, 1),
    native.MEMORY: (GPU_MEMORY, 1),
    "koordinator.sh/gpu": (GPU_MILLI, 10),
    "koordinator.sh/gpu-core": (GPU_MILLI, 10),
    "koordinator.sh/gpu-memory-ratio": (GPU_MILLI, 10),
    "koordinator.sh/gpu-memory": (GPU_MEMORY, _MIB),
    "koordinator.sh/gpu.shared": (GPU_MILLI, 1000),
    "nvidia.com/gpucores": (GPU_MILLI, 10),
    "nvidia.com/gpumem": (GPU_MEMORY, 1),
    "volcano.sh/gpu-number": (GPU_MILLI, 1000),
    "volcano.sh/gpu-memory": (GPU_MEMORY, 1),
    "volcano.sh/vgpu-number": (GPU_MILLI, 1000),
    "volcano.sh/vgpu-cores": (GPU_MILLI, 10),
    "volcano.sh/vgpu-memory": (GPU_MEMORY, 1),
    "deviceclass/gpu.nvidia.com": (GPU_MILLI, 1000),
    "deviceclass/gpu.amd.com": (GPU_MILLI, 1000),
}
"""What one of a resource is at most, in which of the ledger's amounts. A device plugin's depend on the nodes."""

BLOCKS = ("volcano.sh/gpu-memory", "volcano.sh/vgpu-memory")
"""Counted in a node's blocks of memory."""

_PARENT = "quota.scheduling.koordinator.sh/parent"
_ROOTS = ("", "root", "koordinator-root-quota")
_DEVICE_CLASS = ".deviceclass.resource.k8s.io/devices"
_ENFORCED_BY_HAMI = ("limits.nvidia.com/gpumem", "limits.nvidia.com/gpucores")

Quantities = dict[str, Quantity]
Amounts = dict[str, Decimal]


class Quota(Value, frozen=True):
    """`max` and `guaranteed` are by Kubernetes resource, and a `max` may be infinite.

    `parent` is the queue of the quota above it. `scope` has the namespaces whose pods an ElasticQuota takes.
    """

    source: str
    queue: str
    max: Amounts
    guaranteed: Amounts = {}
    parent: str | None = None
    scope: koordinator.QuotaScope | None = None
    doubts: tuple[Flaw, ...] = ()


class _Guarantee(Struct):
    resource: Quantities | None = None


class _VolcanoSpec(Struct):
    capability: Quantities | None = None
    deserved: Quantities | None = None
    guarantee: _Guarantee = field(default_factory=_Guarantee)
    parent: str = ""


class _ElasticSpec(Struct):
    min: Quantities | None = None
    max: Quantities | None = None


class _Resource(Struct, rename="camel"):
    name: str
    nominal_quota: Quantity = 0
    borrowing_limit: Quantity | None = None


class _Flavor(Struct):
    resources: list[_Resource] = []


class _Group(Struct):
    flavors: list[_Flavor] = []


class _KueueSpec(Struct, rename="camel"):
    """`cohort` became `cohortName` in v1beta2."""

    resource_groups: list[_Group] = []
    cohort: str = ""
    cohort_name: str = ""


class _LocalSpec(Struct, rename="camel"):
    cluster_queue: str = ""


class _NamespaceSpec(Struct, rename="camel"):
    hard: Quantities = {}
    scopes: list[str] = []
    scope_selector: dict[str, object] = {}


def volcano_queue(queue: Custom) -> Quota | None:
    """Use above `deserved`, which is at least the `guarantee`, is borrowed. A CPU or memory of 0 is no limit."""
    spec = checked("Queue spec", queue.spec or {}, _VolcanoSpec)
    if queue.metadata.name in _ROOTS:
        return None  # The scheduler fills it with the size of the cluster.
    most = {name: amount for name, amount in _read(spec.capability).items() if amount or name not in ("cpu", "memory")}
    deserved, reserved = _read(spec.deserved), _read(spec.guarantee.resource)
    least = deserved | {name: max(amount, deserved.get(name, amount)) for name, amount in reserved.items()}
    path = queue_named("Queue", queue.metadata.name)
    return Quota(VOLCANO, path, most, least, _queue_above(spec.parent), doubts=_doubts(spec.capability))


def elastic_quota(quota: Custom) -> Quota | None:
    spec, scope = checked("ElasticQuota spec", quota.spec or {}, _ElasticSpec), koordinator.quota_scope(quota)
    if quota.metadata.name in _ROOTS[2:]:
        return None
    parent = _queue_above(quota.metadata.labels.get(_PARENT, ""))
    return Quota(KOORDINATOR, scope.queue, _read(spec.max), _read(spec.min), parent, scope, _doubts(spec.max))


def cluster_queue(queue: Custom) -> Quota:
    """Flavors add up. Only a queue in a cohort borrows, and then without limit unless it has one."""
    spec = checked("ClusterQueue spec", queue.spec or {}, _KueueSpec)
    listed = [one for group in spec.resource_groups for flavor in group.flavors for one in flavor.resources]
    most: Amounts = {}
    least: Amounts = {}
    for one in (one for one in listed if is_understood(one.name)):
        nominal, borrowed = _amount(one.name, one.nominal_quota), Decimal(0)
        if spec.cohort or spec.cohort_name:
            borrowed = Decimal("inf") if one.borrowing_limit is None else _amount(one.name, one.borrowing_limit)
        most[one.name], least[one.name] = most.get(one.name, 0) + nominal + borrowed, least.get(one.name, 0) + nominal
    doubts = _doubts({one.name: one.nominal_quota for one in listed})
    return Quota(KUEUE, queue_named("ClusterQueue", queue.metadata.name), most, least, doubts=doubts)


def local_queue(queue: Custom) -> str | None:
    """The queue of the pods that name this LocalQueue."""
    above = checked("LocalQueue spec", queue.spec or {}, _LocalSpec).cluster_queue
    return queue_named("LocalQueue", above, queue.metadata.name) if above else None


def resource_quota(quota: Custom) -> Quota | None:
    """One with scopes limits only some of its namespace's pods, so it is no limit of their queue."""
    spec = checked("ResourceQuota spec", quota.spec or {}, _NamespaceSpec)
    if spec.scopes or spec.scope_selector.get("matchExpressions"):
        return None
    most: Amounts = {}
    ignored: Quantities = {}
    for key, quantity in spec.hard.items():
        if (name := _enforced(key)) and is_understood(name):
            most[name] = min(_amount(key, quantity), most.get(name, Decimal("inf")))
        elif name or "requests." + key.removeprefix("limits.") not in spec.hard:
            ignored[key] = quantity
    doubts = tuple(_doubt(key, _enforced(key) is None) for key in sorted(ignored) if _names_gpus(key))
    queue = queue_named("namespace", quota.metadata.namespace)
    return Quota(RESOURCE_QUOTA, queue, most, doubts=doubts) if most or doubts else None


def _enforced(key: str) -> str | None:
    """The resource whose requests a key of `hard` limits. An extended resource counts only as `requests.`."""
    if key.endswith(_DEVICE_CLASS):
        return f"deviceclass/{key.removesuffix(_DEVICE_CLASS)}"
    if key.startswith("requests.") or key in _ENFORCED_BY_HAMI:
        return key.partition(".")[2]
    return key if key in ("cpu", "memory") else None


def is_understood(resource: str) -> bool:
    return resource in UNITS or is_counted(resource)


def _names_gpus(key: str) -> bool:
    of_objects = key.startswith("count/") or "storageclass" in key
    return looks_like_gpu(key.removeprefix("requests.").removeprefix("limits.")) and not of_objects


def _queue_above(name: str) -> str | None:
    return None if name in _ROOTS else queue_named("parent", name)


def _read(quantities: Quantities | None) -> Amounts:
    return {name: _amount(name, quantity) for name, quantity in (quantities or {}).items() if is_understood(name)}


def _amount(key: str, quantity: Quantity) -> Decimal:
    """Koordinator writes "no limit" as a number near 2^63."""
    try:
        amount = parse_quantity(str(quantity))
        if amount is not None and amount >= 0:
            return amount if amount <= limits.AMOUNT else Decimal("inf")
    except (ValueError, ArithmeticError):
        pass
    raise Malformed(key, f"{quantity!r} is not a quantity of 0 or more")


def _doubts(quantities: Quantities | None) -> tuple[Flaw, ...]:
    return tuple(_doubt(name) for name in sorted(quantities or ()) if _names_gpus(name) and not is_understood(name))


def _doubt(key: str, idle: bool = False) -> Flaw:
    why = "Kubernetes limits an extended resource only under `requests.`" if idle else "its unit is not known"
    return Flaw("quota", flaw(Malformed(key, f"no limit is taken from it: {why}")).detail)
