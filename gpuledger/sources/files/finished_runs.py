"""A trace as runs that are over, which a cluster takes whatever its log and its inventory hold.

A trace does not say where its pods ran. They are placed here, on the trace's own nodes, and so are all assumed.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from gpuledger.sources import sending
from gpuledger.sources.files.loading import Unplaced
from gpuledger.sources.files.plan import plan
from gpuledger.sources.files.trace import Pod, Trace
from ledger.client import Client
from ledger.core.model.commands import Adopt, DeclareQueue
from ledger.core.model.refusals import NoCapacity, Refusal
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


def place(trace: Trace) -> Placed:
    """Pods that never end take their room, but make no run."""
    state, steps, now = State(), plan(trace), datetime.now(UTC)
    for path in sorted({path for pod in trace.pods for path in lineage(pod.ask.queue)}):
        decide(state, DeclareQueue(path=path, time=trace.start), LEDGER, now)
    pods, placed = {pod.id: pod for pod in trace.pods if pod.deleted}, Placed([], [])
    for step in (*steps.nodes, *steps.pods):
        finished = pods.get(step.id) if step.is_grant else None
        try:
            for command in step.commands:
                decide(state, command, LEDGER, now)
        except NoCapacity as refusal:
            if finished:
                placed.unplaced.append(Unplaced(step.id, refusal.code, refusal.detail))
            continue
        if finished:
            placed.runs.append(_run(state, finished))
    return placed


def _run(state: State, pod: Pod) -> Adopt:
    held = state.grant(pod.id)
    return Adopt(
        id=pod.id,
        node=held.node,
        ask=pod.ask,
        devices=held.devices or None,
        assumed=bool(held.devices),
        inventory=tuple(state.devices[id].spec for id in held.devices),
        asked_at=pod.created,
        started_at=pod.scheduled,
        ended_at=pod.deleted,
        reason=pod.reason,
    )


def record(client: Client, runs: list[Adopt], advance: Callable[[int], None]) -> Recorded:
    """Each is safe to resend, so a second import goes on where the first stopped."""
    new, refused = 0, dict[str, Refusal]()
    for start in range(0, len(runs), sending.BATCH):
        outcomes = sending.send(client, ((run.id, run) for run in runs[start : start + sending.BATCH]))
        new += sum(outcome.changed for outcome in outcomes)
        refused |= {outcome.subject: outcome.refusal for outcome in outcomes if outcome.refusal}
        advance(len(outcomes))
    return Recorded(new, refused)
