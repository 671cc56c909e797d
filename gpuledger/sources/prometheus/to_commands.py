"""A run as the command that records it, under the names that the Kubernetes watcher would have used."""

import hashlib
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from gpuledger.sources import mig
from gpuledger.sources.kubernetes.facts import KIND, NAMESPACE, as_id, queue_named
from gpuledger.sources.prometheus.holds import Edge, Hold
from gpuledger.sources.prometheus.labels import Gpu
from ledger.core.model.commands import Adopt
from ledger.core.model.values import EARLIEST, Ask, Device, Gpus, Portion
from ledger.core.model.views import DeviceView

WHOLE = 1000
SOURCE, PROMETHEUS = "gpuledger.io/source", "prometheus"
POD_UID = "gpuledger.io/pod-uid"
# Each is the seconds by which that edge may be wrong, or one of the two words.
START_ERROR, END_ERROR = "gpuledger.io/start-error", "gpuledger.io/end-error"
CUT, UNKNOWN = "cut", "unknown"

Declared = Mapping[str, DeviceView]
"""The cluster's devices as they are now, by id."""


def instant(milliseconds: int) -> datetime:
    return EARLIEST + timedelta(milliseconds=milliseconds)


def milliseconds(time: datetime) -> int:
    return (time - EARLIEST) // timedelta(milliseconds=1)


def card_id(gpu: Gpu) -> str:
    return as_id(gpu.card)


def device_id(gpu: Gpu) -> str:
    return as_id(gpu.instance_uuid or f"{gpu.card}-gi{gpu.instance}") if gpu.instance else card_id(gpu)


def node_of(hold: Hold, declared: Declared) -> str:
    """Where the series do not name it, the node that has the card now, or else a name that says it is not known."""
    if hold.place.named:
        return as_id(hold.place.node)
    card = declared.get(card_id(hold.gpu))
    return card.node if card else as_id(f"unknown-{hold.place.node}".rstrip("-"))


def milli_of(hold: Hold, replicas: int | None) -> int:
    return WHOLE // replicas * hold.replicas if hold.replicas and replicas else WHOLE


def adoption(holds: Sequence[Hold], start: Edge, end: Edge, replicas: int | None, declared: Declared) -> Adopt:
    """For one pod's holds of the same time on one node."""
    one = holds[0]
    portions = sorted(
        (Portion(device_id(hold.gpu), milli_of(hold, replicas)) for hold in holds), key=lambda p: p.device
    )
    labels = {KIND: "pod", NAMESPACE: one.pod.namespace, SOURCE: PROMETHEUS}
    labels |= {START_ERROR: _error(start), END_ERROR: _error(end)} | ({POD_UID: one.uid} if one.uid else {})
    identity = " ".join([one.pod.path, str(start.time), *(portion.device for portion in portions)])
    queue = queue_named("namespace", one.pod.namespace)
    return Adopt(
        id=f"prom-{hashlib.sha256(identity.encode()).hexdigest()[:24]}",
        node=node_of(one, declared),
        ask=Ask(one.pod.path, queue, labels=labels, gpus=Gpus(len(portions), portions[0].milli)),
        grants=tuple(portions),
        started_at=instant(start.time),
        ended_at=instant(end.time),
        reason=CUT if end.cut else UNKNOWN if end.error is None else "stopped",
        inventory=tuple({device.id: device for hold in holds for device in _described(hold, declared)}.values()),
    )


def _error(edge: Edge) -> str:
    return CUT if edge.cut else UNKNOWN if edge.error is None else str(-(-edge.error // 1000))


def _described(hold: Hold, declared: Declared) -> list[Device]:
    """A card that the cluster has keeps its model and memory. Another's model is spelled as a node's labels have it."""
    id, gpu = card_id(hold.gpu), hold.gpu
    known, model = declared.get(id), "-".join(hold.place.model.split()) or None
    card = Device(id, known.index, known.model or model, known.memory_mib) if known else Device(id, model=model)
    if not gpu.instance:
        return [card]
    name = f"{card.model}-MIG-{gpu.profile}" if card.model else f"MIG-{gpu.profile}"
    return [card, Device(device_id(gpu), model=name, parent=id, part=mig.likely_part(hold.place.model, gpu.profile))]
