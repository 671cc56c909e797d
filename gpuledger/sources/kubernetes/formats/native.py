"""gpu-ledger's own keys: what a pod asks of the extender, and what the extender writes on it."""

from gpuledger.sources.kubernetes.facts import Malformed, Membership, Use, checked, queue_at
from gpuledger.sources.kubernetes.objects import Metadata, Pod
from ledger.core.model.values import Gpus

COUNT = "gpuledger.io/gpu-count"
MILLI = "gpuledger.io/gpu-milli"
MEMORY = "gpuledger.io/gpu-memory-mib"
MODELS = "gpuledger.io/gpu-models"
QUEUE = "gpuledger.io/queue"

DEVICES = "gpuledger.io/devices"
VISIBLE = "gpuledger.io/visible-devices"
ATTEMPT = "gpuledger.io/attempt"
FENCE = "gpuledger.io/fence"
WOKEN = "gpuledger.io/woken"

# Starts every reason that filter gives, so a pod's own condition says that it waits for the ledger.
REASON = "gpuledger: "


def share(meta: Metadata, requested: dict[str, int]) -> Gpus | None:
    count, milli, memory = (requested.get(key, 0) // 1000 for key in (COUNT, MILLI, MEMORY))
    if not (count or milli or memory):
        return None
    if milli > 1000:
        raise Malformed(MILLI, f"{milli} is more than one device, which is 1000; ask for several with {COUNT}")
    models = [model.strip() for model in meta.annotations.get(MODELS, "").split(",") if model.strip()]
    fields = {"count": count or 1, "milli": milli or (0 if memory else 1000), "memory_mib": memory or None}
    return checked("gpuledger.io/gpu-*", fields | {"models": models or None}, Gpus)


def uses(pod: Pod, asked: Gpus) -> tuple[Use, ...]:
    text = pod.metadata.annotations.get(DEVICES)
    if not text or not pod.spec.node_name:
        return ()
    ids = set(text.split(","))
    if len(ids) != asked.count:
        raise Malformed(DEVICES, f"it names {len(ids)} devices, and the pod asks for {asked.count}")
    return tuple(Use(id, milli=asked.milli, memory_mib=asked.memory_mib) for id in sorted(ids))


def membership(pod: Pod) -> Membership:
    path = pod.metadata.labels.get(QUEUE) or pod.metadata.annotations.get(QUEUE)
    return Membership(queue_at(QUEUE, path) if path else None)


def fence(uid: str, attempt: int) -> str:
    return f"{uid}/{attempt}"


def fenced(meta: Metadata) -> int:
    """The last attempt that may no longer be bound. A fence copied from another pod's manifest is none."""
    uid, _, attempt = meta.annotations.get(FENCE, "").partition("/")
    return int(attempt) if uid == meta.uid and attempt.isascii() and attempt.isdigit() and len(attempt) <= 10 else 0
