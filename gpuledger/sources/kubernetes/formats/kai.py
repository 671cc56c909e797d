"""KAI's fractions of a GPU, and its queues.

The device plugin knows nothing of fractions. KAI takes a whole card with a reservation pod, and lets the pods that
have the same group label use it.
"""

from decimal import Decimal, InvalidOperation

from gpuledger.sources.kubernetes.facts import (
    Malformed,
    Membership,
    Use,
    as_id,
    checked,
    device_id,
    natural,
    queue_named,
)
from gpuledger.sources.kubernetes.formats import plain, resources
from gpuledger.sources.kubernetes.objects import Metadata, Pod
from ledger.core.model.values import Gpus

FRACTION = "gpu-fraction"
MEMORY = "gpu-memory"
DEVICES = "gpu-fraction-num-devices"
GROUP = "runai-gpu-group"
CARD = "run.ai/reserve_for_gpu_index"
QUEUES = ("kai.scheduler/queue", "runai/queue")
POD_GROUP = "pod-group-name"
SCHEDULERS = ("kai-scheduler", "runai-scheduler")
# Anyone can put a group label on a pod, and must not shed the bill that way. A namespace takes an admin.
RESERVATIONS = "-reservation"


def _groups(meta: Metadata) -> list[str]:
    return sorted({group for key, group in meta.labels.items() if key.partition("/")[0] == GROUP and group})


def _is_kais(pod: Pod) -> bool:
    """Its annotations have names that anyone might use."""
    labels = pod.metadata.labels
    return pod.spec.scheduler_name in SCHEDULERS or any(map(labels.get, QUEUES)) or bool(_groups(pod.metadata))


def wanted(pod: Pod, requested: dict[str, int]) -> Gpus | None:
    annotations = pod.metadata.annotations
    if not ((FRACTION in annotations or MEMORY in annotations) and _is_kais(pod)):
        return None
    count = natural(DEVICES, annotations.get(DEVICES, "1"))
    if FRACTION in annotations:
        return checked(DEVICES, {"count": count, "milli": _milli(annotations[FRACTION])}, Gpus)
    return checked(DEVICES, {"count": count, "milli": 0, "memory_mib": natural(MEMORY, annotations[MEMORY])}, Gpus)


def _milli(text: str) -> int:
    """Rounded down, so that fractions which fit a card for KAI fit it for the ledger."""
    try:
        if 0 < (fraction := Decimal(text)) <= 1:
            return max(1, int(fraction * 1000))
    except InvalidOperation:
        pass
    raise Malformed(FRACTION, f"{text!r} is not a number above 0 and at most 1")


def uses(pod: Pod) -> tuple[Use, ...]:
    groups = _groups(pod.metadata) if pod.spec.node_name else []
    asked = wanted(pod, {}) if groups else None
    if asked is None:
        return ()
    if len(groups) != asked.count:
        raise Malformed(GROUP, f"the pod is in {len(groups)} groups, and asks for {asked.count} devices")
    return tuple(Use(milli=asked.milli or None, memory_mib=asked.memory_mib, group=group) for group in groups)


def kept_card(pod: Pod, requested: dict[str, int]) -> Use | None:
    """A reservation pod's group, with its card once the pod has written that down. Old releases wrote an index."""
    meta = pod.metadata
    if not (meta.namespace.endswith(RESERVATIONS) and meta.labels.get(GROUP)):
        return None
    # KAI's takes one whole GPU. Were any other pod passed over, what it holds beyond that would be charged to nobody.
    gpus = {name: amount for name, amount in requested.items() if amount and resources.looks_like_gpu(name)}
    if gpus != {resources.NVIDIA: 1000} or FRACTION in meta.annotations or MEMORY in meta.annotations:
        return None
    uuid = meta.annotations.get(CARD, "")
    reported = next((use.id for use in plain.uses(pod)), None)
    id = device_id(pod.spec.node_name, uuid) if uuid.startswith(("GPU-", "MIG-")) else reported
    return Use(id, replicas=1, group=meta.labels[GROUP])


def membership(pod: Pod) -> Membership:
    meta = pod.metadata
    queue = next((queue_named(key, meta.labels[key]) for key in QUEUES if meta.labels.get(key)), None)
    group = meta.annotations.get(POD_GROUP)
    return Membership(queue, as_id(f"{meta.namespace}:{group}") if group and _is_kais(pod) else None)
