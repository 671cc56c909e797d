"""Bringing back from the log what has left memory, so that an id is never taken for new because it is old."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ledger.core.model import commands as cmd
from ledger.core.model import events as ev
from ledger.core.model.values import Ask
from ledger.core.rules.finished_runs import needs_declarations
from ledger.core.state.apply import declaration_of
from ledger.core.state.lifecycle import advance
from ledger.core.state.records import Allocation, Application, Declaration
from ledger.core.state.state import State, removal


def unknown_ids(state: State, commands: Iterable[cmd.Command]) -> set[str]:
    """The ids that these commands may need and memory lacks. Ask again after a recall, which can bring up more."""
    ids: set[str] = set()

    def application(id: str | None) -> None:
        if id is not None and state.application(id) is None:
            ids.add(id)

    def allocation(id: str, ask: Ask | None) -> None:
        known = state.allocation(id)
        if known is None:
            ids.add(id)
        else:
            application(known.ask.application)
        if ask is not None:
            application(ask.application)

    for command in commands:
        if isinstance(command, _WITH_ASK):
            allocation(command.id, command.ask)
            if isinstance(command, cmd.Adopt) and command.ended_at and needs_declarations(command):
                ids.add(command.node)
        elif isinstance(command, cmd.PreemptGang):
            application(command.id)
        elif isinstance(command, _WITHOUT_ASK):
            allocation(command.id, None)
        elif isinstance(command, cmd.AllocateGang | cmd.DeclareApplication | cmd.EndApplication):
            application(command.id)
            for member in getattr(command, "members", ()):
                allocation(member.id, None)
        elif isinstance(command, cmd.RemoveNode) and command.id not in state.nodes:
            ids.add(command.id)
        elif isinstance(command, cmd.RemoveQueue) and command.path not in state.queues:
            ids.add(command.path)
    return ids


_WITH_ASK = (cmd.Allocate, cmd.Release, cmd.RecordAsk, cmd.Adopt)
_WITHOUT_ASK = (cmd.Bind, cmd.Prebind, cmd.Rollback, cmd.Undo, cmd.Evict, cmd.Preempt)


def allocations_from(events: Iterable[ev.Event | Allocation]) -> dict[str, Allocation]:
    """Allocations as their own events, from the first and in order, leave them. A record stands for archived ones."""
    found: dict[str, Allocation] = {}
    for event in events:
        if isinstance(event, Allocation):
            found[event.id] = event
        elif isinstance(event.data, ev.AllocationFact):
            found[event.data.id] = advance(found.get(event.data.id), event)
    return found


def recall(state: State, events: Sequence[ev.Event | Allocation]) -> None:
    """Take in the events about some ids, in order. Ids of two kinds may be equal, so memory may hold a later one.

    It can do without the attempts before an allocation's last grant if none of them ran or was evicted, an
    application's middle declarations, and any declaration of a node that repeats the devices of the one before.
    """
    for id, allocation in allocations_from(events).items():
        if state.allocation(id) is None:
            state.past_allocations[id] = allocation
    declared: dict[str, Application] = {}
    listed: dict[str, list[Declaration]] = {}
    for event in [one for one in events if isinstance(one, ev.Event)]:
        match event.data:
            case ev.ApplicationDeclared(id, queue, min_members):
                declared_by = declared[id].declared_by if id in declared else event.actor
                declared[id] = Application(id, queue, min_members, declared_by)
            case ev.ApplicationFinished(id, outcome):
                state.past_applications[id] = replace(declared[id], state=outcome, outcome=outcome, ended_seq=event.seq)
            case ev.NodeDeclared(id) as node:
                earlier, new = listed.setdefault(id, []), declaration_of(node, event)
                if not earlier or earlier[-1].devices != new.devices:
                    earlier.append(new)
            case ev.NodeRemoved(id):
                state.removed[removal("node", id)] = True
            case ev.QueueRemoved(id):
                state.removed[removal("queue", id)] = True
    for id, found in listed.items():
        later = [one for one in state.declarations.get(id, ()) if one.seq > found[-1].seq]
        state.declarations[id] = (*found, *later)
