"""Reads a pod through every format. What one format cannot read is noted, and the others still have their say."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from gpuledger.sources.kubernetes import quantities
from gpuledger.sources.kubernetes.facts import Flaw, Malformed, Membership, Use, Workload, doubt, flaw
from gpuledger.sources.kubernetes.formats import (
    MEMBERSHIPS,
    USES,
    WANTS,
    hami,
    kai,
    koordinator,
    native,
    plain,
    resources,
)
from gpuledger.sources.kubernetes.objects import ContainerStatus, Pod, PodStatus
from ledger.core.model.values import Gpus

T = TypeVar("T")

ENDINGS = {"Succeeded": "completed", "Failed": "failed"}
# The kubelet's own reasons for stopping a pod. Before Kubernetes 1.26 it set no condition beside them.
STOPPED_BY_KUBELET = ("Evicted", "Preempting", "Terminated")
REJECTED = ("UnexpectedAdmissionError", "TopologyAffinityError", "SMTAlignmentError", "NodeAffinity", "OutOf")


def read_pod(pod: Pod, always: bool = False) -> Workload | None:
    """Unless `always`, None for a pod with no GPUs. One that uses a claim is kept, for the claim's queue."""
    meta, flaws = pod.metadata, list[Flaw]()
    requested = _tried(flaws, partial(quantities.requests, pod.spec)) or {}
    keeps = kai.kept_card(pod, requested)
    claim = pod.status.extended_resource_claim_status
    claimed = {mapping.resource_name for mapping in claim.request_mappings} if claim else set()
    requested = {name: amount for name, amount in requested.items() if name not in claimed}
    counts = {} if keeps else plain.counts(requested)
    share = _tried(flaws, partial(native.share, meta, requested))
    if share and counts:
        # The kubelet hands out the cards whatever else is asked for, so they are what is recorded.
        flaws.append(flaw(Malformed("gpuledger.io/gpu-*", f"a pod takes a share or {min(counts)}, not both")))
        share = None
    uses = () if keeps else _uses(pod, share, flaws)
    wanted = (
        None if share else next(filter(None, (_tried(flaws, partial(read, pod, requested)) for read in WANTS)), None)
    )
    doubts = _doubts(pod, requested, uses)
    holds = bool(counts or share or wanted or uses)
    if not (always or holds or keeps or flaws or doubts or pod.spec.resource_claims or claim):
        return None
    draws_on = _tried(flaws, partial(koordinator.reservation_of, pod)) if uses else None
    scheduled = next((condition for condition in pod.status.conditions if condition.type == "PodScheduled"), None)
    statuses = (*pod.status.init_container_statuses, *pod.status.container_statuses)
    exits = (status.state.terminated.finished_at for status in statuses if status.state and status.state.terminated)
    ended = ENDINGS.get(pod.status.phase)
    return Workload(
        id=meta.uid,
        kind="pod",
        namespace=meta.namespace,
        name=meta.name,
        version=meta.resource_version,
        node=pod.spec.node_name or None,
        labels=meta.labels,
        membership=_membership(pod, flaws),
        resources=quantities.ledger_amounts(requested.get("cpu", 0), requested.get("memory", 0)),
        counts=counts,
        share=share,
        uses=uses,
        claims=_claims(pod),
        scheduler=pod.spec.scheduler_name,
        wanted=wanted,
        delegated=bool(claim or keeps) and not holds,
        draws_on=draws_on,
        keeps=keeps,
        shapes_others=bool(keeps or draws_on),
        created_at=meta.creation_timestamp,
        gated=bool(pod.spec.scheduling_gates),
        disruption=_disruption(pod.status),
        rejection=_rejection(pod.status),
        ran=any(map(_has_run, statuses)) if statuses else None,
        started_at=(scheduled and scheduled.last_transition_time) or meta.creation_timestamp,
        ended=ended,
        ended_at=max(filter(None, exits), default=None) if ended else None,
        terminating=meta.deletion_timestamp is not None,
        turned_away=not pod.spec.node_name and scheduled is not None and native.REASON in scheduled.message,
        fenced=native.fenced(meta),
        flaws=tuple(dict.fromkeys(flaws)),
        doubts=doubts,
    )


def _claims(pod: Pod) -> tuple[str, ...]:
    """Those that it names, and those that were made for it from templates."""
    names = {one.resource_claim_name for one in (*pod.spec.resource_claims, *pod.status.resource_claim_statuses)}
    return tuple(f"{pod.metadata.namespace}/{name}" for name in sorted(filter(None, names)))


def _doubts(pod: Pod, requested: dict[str, int], uses: tuple[Use, ...]) -> tuple[Flaw, ...]:
    """Where a scheduler's annotation tells the share, it does not matter what its resources were renamed to."""
    told = any(not use.replicas for use in uses)
    unknown = [
        doubt(name, "the pod asks for what looks like a GPU, and this resource is not read")
        for name, amount in requested.items()
        if amount and not told and resources.is_unknown_gpu(name)
    ]
    return (*unknown, *hami.doubts(pod.metadata))


def _disruption(status: PodStatus) -> str | None:
    for condition in status.conditions:
        if condition.type == "DisruptionTarget" and condition.status == "True":
            return condition.reason or condition.type
    return status.reason if status.reason in STOPPED_BY_KUBELET and not _rejection(status) else None


def _rejection(status: PodStatus) -> str | None:
    refused = status.message.startswith("Pod was rejected") or status.reason.startswith(REJECTED)
    return ": ".join(filter(None, (status.reason, status.message))) if status.phase == "Failed" and refused else None


def _has_run(status: ContainerStatus) -> bool:
    """The kubelet marks a container that never started as terminated too, but gives it no start time."""
    states = filter(None, (status.state, status.last_state))
    return any(state.running is not None or (state.terminated and state.terminated.started_at) for state in states)


def _tried(flaws: list[Flaw], read: Callable[[], T]) -> T | None:
    try:
        return read()
    except Malformed as error:
        flaws.append(flaw(error))
        return None


def _uses(pod: Pod, share: Gpus | None, flaws: list[Flaw]) -> tuple[Use, ...]:
    if share:
        return _tried(flaws, partial(native.uses, pod, share)) or ()
    for read in USES:
        found = _tried(flaws, partial(read, pod))
        if found != ():
            return found or ()
    return ()


def _membership(pod: Pod, flaws: list[Flaw]) -> Membership:
    found = [named for read in MEMBERSHIPS if (named := _tried(flaws, partial(read, pod)))]
    return Membership(
        next((named.queue for named in found if named.queue), None),
        next((named.application for named in found if named.application), None),
        next((named.pod_group for named in found if named.pod_group), None),
    )
