"""A trace as the commands that would have recorded it, in the one order that its content gives."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

import msgspec

from gpuledger.sources.files.trace import Pod, Trace
from ledger.core.model import events
from ledger.core.model.commands import Allocate, Bind, Command, RecordAsk, Release
from ledger.core.model.values import rfc3339

# On every node of a trace: a digest of its nodes, pods and options, by which a second run knows its own events.
TRACE_LABEL = "trace"

# The order within one instant. A pod that lives no time at all can be released only after its grant.
_ASK, _RELEASE, _GRANT, _RELEASE_AT_ONCE = range(4)


@dataclass(frozen=True, slots=True)
class Step:
    """Commands that are sent together, and the event that each writes. Only a grant may be refused."""

    id: str
    time: datetime
    commands: tuple[Command, ...]
    writes: tuple[str, ...]

    @property
    def is_grant(self) -> bool:
        return isinstance(self.commands[0], Allocate)


@dataclass(frozen=True)
class Plan:
    digest: str
    nodes: list[Step]
    pods: list[Step]


def plan(trace: Trace) -> Plan:
    content = msgspec.json.encode([rfc3339(trace.start), trace.nodes, trace.pods])
    digest = hashlib.sha256(content).hexdigest()[:16]
    labelled = [msgspec.structs.replace(node, labels={TRACE_LABEL: digest}, time=trace.start) for node in trace.nodes]
    nodes = [Step(node.id, trace.start, (node,), (events.NodeDeclared.type,)) for node in labelled]
    # The sort is stable and the pods are oldest first, so of two granted at once, the longer wait is served first.
    ranked = sorted((pair for pod in trace.pods for pair in _steps(pod)), key=lambda pair: (pair[1].time, pair[0]))
    return Plan(digest, nodes, [step for _, step in ranked])


def _steps(pod: Pod) -> Iterator[tuple[int, Step]]:
    id = pod.id
    yield _ASK, Step(id, pod.created, (RecordAsk(id=id, ask=pod.ask, time=pod.created),), (events.Asked.type,))
    if time := pod.scheduled:
        # A trace does not say where a pod ran.
        grant = (Allocate(id=id, time=time, assumed=True), Bind(id=id, attempt=1, time=time))
        yield _GRANT, Step(id, time, grant, (events.Allocated.type, events.Bound.type))
    if time := pod.deleted:
        release = Step(id, time, (Release(id=id, reason=pod.reason, time=time),), (events.Released.type,))
        yield _RELEASE_AT_ONCE if time == pod.scheduled else _RELEASE, release
