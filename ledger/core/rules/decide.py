"""Running a command against a state: its events, applied, or a refusal that leaves no trace."""

from collections.abc import Callable, Generator
from datetime import datetime
from typing import Any, TypeVar

from msgspec import Struct

from ledger.core.model import commands as cmd
from ledger.core.model.events import ClusterPaused, ClusterResumed, Event
from ledger.core.model.refusals import TimeOutOfOrder
from ledger.core.model.statements import CloseStatement
from ledger.core.model.values import Actor, SchedulerTerm, rfc3339
from ledger.core.model.views import GangView, LineOrderView, View
from ledger.core.rules import (
    adoption,
    applications,
    billing,
    binding,
    endings,
    evicting,
    gangs,
    granting,
    nodes,
    queues,
    terms,
    warnings,
)
from ledger.core.rules.access import authorize
from ledger.core.rules.checks import Facts, find_allocation, find_application
from ledger.core.state import to_views
from ledger.core.state.apply import apply
from ledger.core.state.state import State
from ledger.core.state.topics import Topics, topics_of

T = TypeVar("T")
Stepwise = Generator[None, None, T]
"""Work that yields wherever the writer may pause it."""

LEDGER = Actor("gpuledger")
"""The actor of what the ledger does by itself."""


class Decision(Struct, frozen=True):
    """A command's events with what each can be found by, the view of what it addressed, and any warnings."""

    events: list[tuple[Event, Topics]]
    result: View | None
    warnings: tuple[str, ...] = ()


def decide(state: State, command: cmd.Command, actor: Actor, now: datetime) -> Decision:
    """Apply what a command means. Whatever it names that has ended must have been recalled: see `recall`."""
    return at_once(deciding(state, command, actor, now))


def deciding(state: State, command: cmd.Command, actor: Actor, now: datetime) -> Stepwise[Decision]:
    authorize(state, command, actor)
    rule, view = _RULES[type(command)]
    mark, last = state.mark(), state.time
    now = max(now, last)
    time = command.time or now
    try:
        facts = rule(state, command, time)
        if command.scheduler is not None and command.term is not None:
            facts = terms.fenced(state, command, SchedulerTerm(command.scheduler, command.term), facts)
        events = yield from _run(state, facts, actor, time)
        if events and time > now:
            raise TimeOutOfOrder(f"`time` {rfc3339(time)} is in the future.")
        if events and time < last:
            raise TimeOutOfOrder(f"`time` {rfc3339(time)} is before the log's last event, at {rfc3339(last)}.")
        warn = _WARNINGS.get(type(command))
        return Decision(events, view(state, command), warn(state, command) if warn else ())
    except BaseException:
        state.take_back(mark)
        raise


def overdue(state: State, now: datetime) -> list[str]:
    """The grants and reservations whose time is up, in the order in which they are ended."""
    now = max(now, state.time)
    due = ((at, state.allocations[id].held, id) for id, at in state.expiring.items() if at <= now)
    return [id for _, _, id in sorted((at, grant.seq if grant else 0, id) for at, grant, id in due)]


def expiring(state: State, id: str, now: datetime) -> Stepwise[Decision]:
    """End what was `overdue`, unless it has since moved on, or has gone with its gang."""
    now, due = max(now, state.time), state.expiring.get(id)
    if due is None or due > now:
        return Decision([], None)
    return Decision((yield from _run(state, binding.expire(state, id), LEDGER, now)), None)


def noting(state: State, fact: ClusterPaused | ClusterResumed, actor: Actor, now: datetime) -> Stepwise[Decision]:
    """Leave a trace of an act that is not a command. An empty log stays so, since only such a one can be restored."""
    return Decision((yield from _run(state, iter([fact] if state.seq else []), actor, max(now, state.time))), None)


def _run(state: State, facts: Facts, actor: Actor, time: datetime) -> Stepwise[list[tuple[Event, Topics]]]:
    events = []
    for fact in facts:
        if fact is not None:
            event = Event(state.seq + 1, time, actor.name, fact)
            apply(state, event)
            events.append((event, topics_of(state, event)))
        yield
    return events


def at_once(steps: Stepwise[Decision]) -> Decision:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        decision: Decision = end.value
        return decision


def _node(state: State, command: Any) -> View | None:
    return to_views.node_view(state, command.id) if command.id in state.nodes else None


def _device(state: State, command: Any) -> View:
    return to_views.device_view(state, command.id)


def _queue(state: State, command: Any) -> View | None:
    return to_views.queue_view(state, command.path) if command.path in state.queues else None


def _application(state: State, command: Any) -> View:
    return to_views.application_view(state, find_application(state, command.id))


def _allocation(state: State, command: Any) -> View:
    return to_views.allocation_view(find_allocation(state, command.id))


def _gang(state: State, command: cmd.AllocateGang) -> View:
    return _with_members(state, command.id, [member.id for member in command.members])


def _planned_gang(state: State, command: cmd.PreemptGang) -> View:
    return _with_members(state, command.id, [place.allocation for place in command.plan.placements])


def _with_members(state: State, application: str, ids: list[str]) -> View:
    view = to_views.application_view(state, find_application(state, application))
    members = tuple(to_views.allocation_view(state.allocations[id]) for id in ids)
    return GangView(view.id, view.queue, view.state, view.min_members, view.held, members)


Rule = Callable[[State, Any, datetime], Facts]

_RULES: dict[type[cmd.Command], tuple[Rule, Callable[[State, Any], View | None]]] = {
    cmd.DeclareNode: (nodes.declare_node, _node),
    cmd.SetNodeStatus: (nodes.set_node_status, _node),
    cmd.SetDeviceHealth: (nodes.set_device_health, _device),
    cmd.RemoveNode: (nodes.remove_node, _node),
    cmd.DeclareQueue: (queues.declare_queue, _queue),
    cmd.SetQueueStatus: (queues.set_queue_status, _queue),
    cmd.RemoveQueue: (queues.remove_queue, _queue),
    cmd.DeclareApplication: (applications.declare_application, _application),
    cmd.EndApplication: (applications.end_application, _application),
    cmd.RecordAsk: (granting.record_ask, _allocation),
    cmd.Allocate: (granting.allocate, _allocation),
    cmd.AllocateGang: (gangs.allocate_gang, _gang),
    cmd.Prebind: (binding.prebind, _allocation),
    cmd.Bind: (binding.bind, _allocation),
    cmd.Rollback: (binding.rollback, _allocation),
    cmd.Undo: (binding.undo, _allocation),
    cmd.Evict: (evicting.evict, _allocation),
    cmd.Preempt: (evicting.preempt, _allocation),
    cmd.PreemptGang: (evicting.preempt, _planned_gang),
    cmd.Release: (endings.release, _allocation),
    cmd.Adopt: (adoption.adopt, _allocation),
    cmd.SetRates: (billing.set_rates, lambda state, _: state.rates),
    CloseStatement: (billing.close_statement, lambda state, _: None),
    cmd.Lead: (terms.lead, terms.lead_view),
    cmd.SetLine: (queues.set_line, lambda state, _: LineOrderView(state.line_order)),
}

_WARNINGS: dict[type[cmd.Command], Callable[[State, Any], tuple[str, ...]]] = {
    cmd.DeclareQueue: warnings.about_queue,
    cmd.SetRates: warnings.about_rates,
    cmd.Evict: warnings.about_eviction,
}
