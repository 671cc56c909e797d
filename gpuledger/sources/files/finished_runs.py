"""A trace as runs that are over, which a cluster takes whatever its log and its inventory hold.

A trace does not say which GPUs its pods had. They are placed here, on the trace's own nodes, and so are all assumed.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby

from msgspec.structs import replace

from gpuledger.sources import sending
from gpuledger.sources.files.loading import Unplaced
from gpuledger.sources.files.plan import plan
from gpuledger.sources.files.pods import Member, Pod
from gpuledger.sources.files.recorded_jobs import ID_TAKEN, RecordedJobs, job_of
from gpuledger.sources.files.trace import INFERRED_LABEL, Trace
from ledger.client import Client
from ledger.core.model.commands import Adopt, DeclareQueue
from ledger.core.model.refusals import AlreadyReleased, AskMismatch, NoCapacity, Refusal
from ledger.core.model.values import lineage
from ledger.core.rules.decide import LEDGER, decide
from ledger.core.state.state import State


@dataclass(frozen=True)
class Placed:
    runs: list[Adopt]
    unplaced: list[Unplaced]


@dataclass(frozen=True)
class Recorded:
    """Runs that were neither `new` nor `refused` were there already."""

    new: int
    refused: dict[str, Refusal]


def place(trace: Trace, advance: Callable[[int], None]) -> Placed:
    """Under no queue's limits. Pods that never end take their room, but make no run. It advances by one a pod."""
    state, steps, now = State(), plan(trace), datetime.now(UTC)
    for path in sorted({path for pod in trace.pods for path in lineage(pod.ask.queue)}):
        decide(state, DeclareQueue(path=path, time=trace.start), LEDGER, now)
    pods, placed = {pod.id: pod for pod in trace.pods}, Placed([], [])
    advance(sum(not pod.scheduled for pod in trace.pods))
    for step in (*steps.nodes, *steps.pods):
        pod = pods[step.id] if step.is_grant else None
        if pod:
            advance(1)
        try:
            for command in step.commands:
                decide(state, command, LEDGER, now)
        except NoCapacity as refusal:
            placed.unplaced.append(Unplaced(step.id, refusal.code, refusal.detail))
            continue
        if pod and (end := pod.deleted or trace.end):
            placed.runs.extend(_run(state, pod, member, end) for member in pod.allocations)
    return placed


def _run(state: State, pod: Pod, member: Member, end: datetime) -> Adopt:
    held = state.grant(member.id)
    return Adopt(
        id=member.id,
        node=held.node,
        ask=member.ask,
        devices=held.devices or None,
        assumed=bool(held.devices),
        inventory=tuple(state.devices[id].spec for id in held.devices),
        asked_at=pod.created if pod.knows_creation else None,
        started_at=pod.scheduled,
        ended_at=end,
        reason=pod.reason,
    )


def on_real_devices(client: Client, trace: Trace, runs: list[Adopt]) -> Iterator[Adopt]:
    """Where the table names a node that no file describes and the cluster has, its own GPUs are the better guess."""
    named = {member.node for pod in trace.pods if pod.names_nodes for member in pod.members}
    inferred = named.intersection(node.id for node in trace.nodes if INFERRED_LABEL in node.labels)
    devices = [device for device in client.devices() if device.node in inferred] if inferred else []
    sizes = Counter(device.node for device in devices)
    # On a node with MIG, the ledger could guess an instance for a job that had a card.
    whole = sizes.keys() - {device.node for device in devices if device.parent}
    for run in runs:
        real = run.devices and run.node in whole and len(run.devices) <= sizes[run.node]
        yield replace(run, devices=None, assumed=False, inventory=None) if real else run


def record(client: Client, runs: list[Adopt], advance: Callable[[int], None]) -> Recorded:
    """Only what the cluster lacks of each job, so a second import goes on where the first stopped."""
    had, missing, refused = RecordedJobs(client, runs), list[Adopt](), dict[str, Refusal]()
    for _, members in groupby(runs, job_of):
        job = list(members)
        try:
            missing += had.missing(job)
        except AlreadyReleased as refusal:
            refused |= {run.id: refusal for run in job}
    advance(len(runs) - len(missing))
    new = 0
    for start in range(0, len(missing), sending.BATCH):
        outcomes = sending.send(client, ((run, run) for run in missing[start : start + sending.BATCH]))
        new += sum(outcome.changed for outcome in outcomes)
        refused |= {one.subject.id: _with_remedy(one.refusal) for one in outcomes if one.refusal}
        advance(len(outcomes))
    return Recorded(new, refused)


def _with_remedy(refusal: Refusal) -> Refusal:
    is_taken = isinstance(refusal, AlreadyReleased | AskMismatch)
    return type(refusal)(f"{refusal.detail} {ID_TAKEN}") if is_taken else refusal
