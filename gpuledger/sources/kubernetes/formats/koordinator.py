"""Koordinator's Device objects, device allocations, elastic quotas and gangs."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct, field

from gpuledger.sources.kubernetes.facts import (
    Card,
    Malformed,
    Membership,
    Use,
    Value,
    Workload,
    as_id,
    card,
    checked,
    device_id,
    flaw,
    parsed,
    queue_named,
)
from gpuledger.sources.kubernetes.objects import Custom, Metadata, Pod, Quantity
from gpuledger.sources.kubernetes.quantities import MIB, mebibytes, units
from ledger.core.model.values import Gpus, Natural

ALLOCATED = "scheduling.koordinator.sh/device-allocated"
QUOTA = "quota.scheduling.koordinator.sh/name"
NAMESPACES = "quota.scheduling.koordinator.sh/namespaces"
SCHEDULER = "koord-scheduler"
GANG = "gang.scheduling.koordinator.sh/name"
GANG_LABELS = ("pod-group.scheduling.sigs.k8s.io", "pod-group.scheduling.sigs.k8s.io/name")
# The label of the coscheduling plugin that Koordinator's gangs came from.
COSCHEDULING = "scheduling.x-k8s.io/pod-group"
RESERVATION = "scheduling.koordinator.sh/reservation-allocated"
PERCENT = "koordinator.sh/gpu"
CARDS = "koordinator.sh/gpu.shared"
MODEL = "node.koordinator.sh/gpu-model"
CORE = "koordinator.sh/gpu-core"
MEMORY = "koordinator.sh/gpu-memory"
RATIO = "koordinator.sh/gpu-memory-ratio"
SPEC = "Device spec"
# A Reservation "fails" when it expires, and "succeeds" when the one pod that it was for has taken it.
RESERVATION_ENDINGS = {"Succeeded": "completed", "Failed": "stopped"}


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


class _Owner(Struct):
    uid: str = ""


class _Condition(Struct, rename="camel"):
    type: str = ""
    last_transition_time: datetime | None = None


class _Template(Struct):
    metadata: Metadata = field(default_factory=Metadata)


class _ReservationSpec(Struct):
    template: _Template = field(default_factory=_Template)


class _ReservationStatus(Struct, rename="camel"):
    phase: str = ""
    node_name: str = ""
    conditions: list[_Condition] = []


class QuotaScope(Value, frozen=True):
    """An ElasticQuota's queue, and the namespaces whose pods fall to it unless they name a quota."""

    queue: str
    own_namespace: str | None
    listed: tuple[str, ...]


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
    return _allocated(pod.metadata, pod.spec.node_name)


def _allocated(meta: Metadata, node: str) -> tuple[Use, ...]:
    text = meta.annotations.get(ALLOCATED)
    return tuple(_use(node, entry) for entry in parsed(ALLOCATED, text, _Allocations).gpu) if text else ()


def _use(node: str, entry: _Entry) -> Use:
    """Koordinator counts cores and memory apart, so part of the memory alone leaves all the cores to others."""
    amounts = entry.resources
    percent = units(ALLOCATED, amounts[RATIO]) if RATIO in amounts else None
    partial = MEMORY in amounts if percent is None else percent < 100
    return Use(
        id=device_id(node, entry.id) if entry.id else None,
        index=entry.minor,
        milli=units(ALLOCATED, amounts[CORE]) * 10 if CORE in amounts else 0 if partial else None,
        memory_mib=mebibytes(ALLOCATED, amounts[MEMORY]) if MEMORY in amounts else None,
        memory_percent=percent,
        apart=partial,
    )


def reservation_of(pod: Pod) -> str | None:
    return parsed(RESERVATION, pod.metadata.annotations.get(RESERVATION) or "{}", _Owner).uid or None


def wanted(pod: Pod, requested: dict[str, int]) -> Gpus | None:
    """The amounts are of all its cards. Each hundred of the memory ratio is a card, unless it says how many."""
    both, cores, ratio, cards, memory = (requested.get(key, 0) // 1000 for key in (PERCENT, CORE, RATIO, CARDS, MEMORY))
    if not (both or cores or ratio or memory):
        return None
    count = cards or max(1, (both or ratio) // 100)
    each = {"milli": min(1000, max(both, cores, ratio) * 10 // count), "memory_mib": memory // MIB // count or None}
    return checked(PERCENT, {"count": count} | each, Gpus)


def membership(pod: Pod) -> Membership:
    meta = pod.metadata
    gangs = (*map(meta.labels.get, GANG_LABELS), meta.annotations.get(GANG), meta.labels.get(COSCHEDULING))
    quota, gang = meta.labels.get(QUOTA), next(filter(None, gangs), None)
    return Membership(queue_named(QUOTA, quota) if quota else None, as_id(f"{meta.namespace}:{gang}") if gang else None)


def quota_scope(quota: Custom) -> QuotaScope:
    meta = quota.metadata
    listed = parsed(NAMESPACES, meta.annotations.get(NAMESPACES) or "[]", tuple[str, ...])
    return QuotaScope(queue_named(QUOTA, meta.name), meta.name if meta.name == meta.namespace else None, listed)


def namespace_queue(workload: Workload, quotas: Iterable[QuotaScope]) -> str | None:
    """For one that names no quota: the quota that has the name of its namespace and is in it, or else lists it."""
    if workload.scheduler != SCHEDULER:
        return None
    space = workload.namespace
    fitting = [(one.own_namespace != space, one.queue) for one in quotas if space in (one.own_namespace, *one.listed)]
    return min(fitting)[1] if fitting else None


def read_reservation(reservation: Custom) -> Workload | None:
    """A Reservation that has been given GPUs. It has no namespace, and counts in that of its pod template."""
    meta = reservation.metadata
    status = checked("Reservation status", reservation.status or {}, _ReservationStatus)
    if not status.node_name or ALLOCATED not in meta.annotations:
        return None
    template = checked("Reservation spec", reservation.spec or {}, _ReservationSpec).template.metadata
    found, flaws, quota = tuple[Use, ...](), [], None
    try:
        found = _allocated(meta, status.node_name)
        name = (template.labels | meta.labels).get(QUOTA)
        quota = queue_named(QUOTA, name) if name else None
    except Malformed as error:
        flaws.append(flaw(error))
    if not (found or flaws):
        return None
    times = {condition.type: condition.last_transition_time for condition in status.conditions}
    return Workload(
        id=meta.uid,
        kind="reservation",
        namespace=template.namespace or "default",
        name=meta.name,
        version=meta.resource_version,
        node=status.node_name,
        labels=meta.labels,
        membership=Membership(quota),
        uses=found,
        scheduler=SCHEDULER,
        started_at=times.get("Scheduled") or meta.creation_timestamp,
        ended=RESERVATION_ENDINGS.get(status.phase),
        flaws=tuple(flaws),
    )
