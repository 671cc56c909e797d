"""A trace as the commands that would have recorded it, in the one order that its content gives."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

import msgspec

from gpuledger.sources.files.pods import Pod
from gpuledger.sources.files.trace import Trace
from ledger.core.model import commands as cmd
from ledger.core.model import events
from ledger.core.model.stored import StoredAsk
from ledger.core.model.values import Outcome, rfc3339

# On every node of a trace: a digest of its nodes, pods and options, by which a second run knows its own events.
TRACE_LABEL = "trace"

# The order within one instant. A pod that lives no time at all can be released only after its grant.
_ASK, _RELEASE, _GRANT, _RELEASE_AT_ONCE, _END = range(5)


@dataclass(frozen=True, slots=True)
class Step:
    """Commands that are sent together, and the type and id of each event written. Only a grant may be refused."""

    id: str
    time: datetime
    commands: tuple[cmd.Command, ...]
    writes: tuple[tuple[str, str], ...]

    @property
    def is_grant(self) -> bool:
        return isinstance(self.commands[0], cmd.Allocate | cmd.AllocateGang | cmd.Adopt)


@dataclass(frozen=True)
class Plan:
    digest: str
    nodes: list[Step]
    pods: list[Step]


def plan(trace: Trace) -> Plan:
    """The steps of `trace.end` come last and are not in the digest, so a later run can add them."""
    digest, start = _digest(trace), trace.start
    labelled = [msgspec.structs.replace(n, labels=n.labels | {TRACE_LABEL: digest}, time=start) for n in trace.nodes]
    nodes = [Step(node.id, start, (node,), ((events.NodeDeclared.type, node.id),)) for node in labelled]
    # The sort is stable and the pods are oldest first, so of two granted at once, the longer wait is served first.
    ranked = sorted((pair for pod in trace.pods for pair in _steps(pod, trace.end)), key=lambda p: (p[1].time, p[0]))
    return Plan(digest, nodes, [step for _, step in ranked])


def _digest(trace: Trace) -> str:
    """A trace that needs nothing new has the digest that the first release gave it, whatever fields have come since."""
    nodes = msgspec.to_builtins(trace.nodes)
    for device in (device for node in nodes for device in node.get("devices", ())):
        del device["part"]
    fields = ("id", "ask", "created", "scheduled", "deleted", "reason")
    pods = [
        {name: getattr(pod, name) for name in fields}
        | {"ask": StoredAsk.of(pod.ask)}
        | ({"members": pod.members} if pod.members else {})
        for pod in trace.pods
    ]
    return hashlib.sha256(msgspec.json.encode([rfc3339(trace.start), nodes, pods])).hexdigest()[:16]


def _steps(pod: Pod, end: datetime | None) -> Iterator[tuple[int, Step]]:
    yield _ASK, _ask(pod)
    if pod.scheduled:
        yield _GRANT, _grant(pod, pod.scheduled)
    if pod.deleted:
        yield _RELEASE_AT_ONCE if pod.deleted == pod.scheduled else _RELEASE, _release(pod, pod.deleted)
    elif end:
        yield _END, _release(pod, end)


def _each(pod: Pod, event: type[events.Fact]) -> tuple[tuple[str, str], ...]:
    return tuple((event.type, member.id) for member in pod.allocations)


def _ask(pod: Pod) -> Step:
    time, asked = pod.created, _each(pod, events.Asked)
    asks = tuple(cmd.RecordAsk(id=member.id, ask=member.ask, time=time) for member in pod.allocations)
    if not pod.is_application:
        return Step(pod.id, time, asks, asked)
    declare = cmd.DeclareApplication(id=pod.id, queue=pod.ask.queue, min_members=len(asks), time=time)
    return Step(pod.id, time, (declare, *asks), ((events.ApplicationDeclared.type, pod.id), *asked))


def _grant(pod: Pod, time: datetime) -> Step:
    """No table says which GPUs a job had. One that names its nodes ran there, so it is adopted, room or not."""
    if adoptions := tuple(cmd.Adopt(id=one.id, node=one.node, time=time) for one in pod.members if one.node):
        return Step(pod.id, time, adoptions, _each(pod, events.Adopted))
    grant: cmd.Command = cmd.Allocate(id=pod.id, time=time, assumed=True)
    if pod.is_application:
        members = tuple(cmd.Member(one.id, assumed=True) for one in pod.members)
        grant = cmd.AllocateGang(id=pod.id, members=members, time=time)
    binds = (cmd.Bind(id=member.id, attempt=1, time=time) for member in pod.allocations)
    return Step(pod.id, time, (grant, *binds), (*_each(pod, events.Allocated), *_each(pod, events.Bound)))


def _release(pod: Pod, time: datetime) -> Step:
    releases = tuple(cmd.Release(id=member.id, reason=pod.reason, time=time) for member in pod.allocations)
    if not pod.is_application:
        return Step(pod.id, time, releases, _each(pod, events.Released))
    outcome: Outcome = "failed" if pod.reason == "failed" else "completed"
    ended = (events.ApplicationEnding.type, pod.id), (events.ApplicationFinished.type, pod.id)
    end = cmd.EndApplication(id=pod.id, outcome=outcome, time=time)
    return Step(pod.id, time, (*releases, end), (*_each(pod, events.Released), *ended))
