"""Which commands an actor may send. It is decided beside the rules, since only the state knows whose an id is."""

from collections.abc import Iterable

from ledger.core.model import commands as cmd
from ledger.core.model.refusals import Forbidden
from ledger.core.model.statements import CloseStatement
from ledger.core.model.values import Actor, Ask, Role, is_within
from ledger.core.rules.checks import mismatch
from ledger.core.state.state import State

Kinds = frozenset[type[cmd.Command]]

_WORK: Kinds = frozenset({
    cmd.RecordAsk, cmd.Allocate, cmd.Prebind, cmd.Bind, cmd.Rollback, cmd.Undo, cmd.Evict, cmd.Release,
    cmd.DeclareApplication, cmd.AllocateGang, cmd.EndApplication,
})  # fmt: skip
_INVENTORY: Kinds = frozenset({cmd.DeclareNode, cmd.SetNodeStatus, cmd.SetDeviceHealth, cmd.RemoveNode})
_SCHEDULING: Kinds = frozenset({cmd.Lead, cmd.Preempt, cmd.PreemptGang})
_ALL: Kinds = _WORK | _INVENTORY | _SCHEDULING | {cmd.Adopt, cmd.DeclareQueue, cmd.SetQueueStatus, cmd.RemoveQueue}
_BILLING: Kinds = frozenset({cmd.SetRates, CloseStatement})

# A user may not adopt, which no quota stops.
COMMANDS: dict[Role, Kinds] = {
    "reader": frozenset(),
    "user": _WORK,
    "scheduler": _ALL,
    "admin": _ALL | _BILLING | {cmd.SetLine},
}


def require_role(actor: Actor, kind: type[cmd.Command]) -> None:
    """What can be told without the state, and without the command's fields."""
    if kind not in COMMANDS[actor.role]:
        raise Forbidden(f"{actor.name} has the role {actor.role}, which may not send `{kind.__struct_config__.tag}`.")
    if actor.queue is not None and kind in _INVENTORY:
        raise Forbidden(f"{actor.name} is limited to queue {actor.queue}, and nodes and devices belong to all queues.")
    if actor.queue is not None and kind in _BILLING:
        raise Forbidden(f"{actor.name} is limited to queue {actor.queue}, and rates and months belong to all queues.")
    if actor.queue is not None and (kind in _SCHEDULING or kind is cmd.SetLine):
        raise Forbidden(
            f"{actor.name} is limited to queue {actor.queue}, and `{kind.__struct_config__.tag}` bears on all queues."
        )


def authorize(state: State, command: cmd.Command, actor: Actor) -> None:
    require_role(actor, type(command))
    if command.time is not None and actor.role != "admin":
        raise Forbidden(f"Only an admin may give `time`, and {actor.name} has the role {actor.role}.")
    if actor.role != "user" and actor.queue is None:
        return
    if field := _favour(state, command):
        raise Forbidden(f"{field} needs the role scheduler on the whole cluster, which {actor.name} does not have.")
    match command:
        case cmd.DeclareQueue() | cmd.SetQueueStatus() | cmd.RemoveQueue():
            _queue(actor, command.path)
            if command.path == actor.queue:
                raise Forbidden(f"{actor.name} may change the queues below {actor.queue}, but not its own limits.")
        case cmd.DeclareApplication():
            _queue(actor, command.queue)
            _application(state, actor, command.id)
        case cmd.EndApplication():
            _whole_gang(state, actor, command.id)
        case cmd.AllocateGang():
            _application(state, actor, command.id)
            _allocations(state, actor, (member.id for member in command.members))
        case cmd.Release() if command.ended_at is not None and actor.role == "user":
            raise Forbidden("A user may not give `ended_at`, which shortens the usage on record.")
        case cmd.RecordAsk() if command.asked_at is not None and actor.role == "user":
            raise Forbidden("A user may not give `asked_at`, which lengthens the wait on record.")
        case cmd.RecordAsk() | cmd.Allocate() | cmd.Release() | cmd.Adopt():
            _allocations(state, actor, [command.id])
            if command.ask is not None:
                _ask(state, actor, command.ask)
        case cmd.Prebind() | cmd.Bind() | cmd.Rollback() | cmd.Undo() | cmd.Evict():
            _allocations(state, actor, [command.id])
        case _:
            raise Forbidden(f"{actor.name} may not send this command.")
    known = state.allocation(command.id) if isinstance(command, cmd.Rollback) and command.gang else None
    if known is not None and known.ask.application is not None:
        _whole_gang(state, actor, known.ask.application)


def _favour(state: State, command: cmd.Command) -> str | None:
    """What in a command puts one ask before others."""
    if isinstance(command, cmd.Evict) and command.reserve_seconds:
        return "`reserve_seconds`"
    for one in getattr(command, "members", [command]):
        if (ask := getattr(one, "ask", None)) is not None:
            # Other terms would keep a priority that was given to the first.
            known = state.allocations.get(one.id) if getattr(one, "restates", False) else None
            kept = known.priority if known and mismatch(known, ask) else 0
            if (kept if ask.priority is None else ask.priority) > 0:
                return "A positive `priority`"
    return None


def _queue(actor: Actor, queue: str) -> None:
    if actor.queue is not None and not is_within(queue, actor.queue):
        raise Forbidden(f"{actor.name} is limited to queue {actor.queue} and those below it, and this is in {queue}.")


def _ask(state: State, actor: Actor, ask: Ask) -> None:
    """An ask with an application is in that application's queue, whichever it names itself."""
    if ask.application is not None and state.application(ask.application) is not None:
        _application(state, actor, ask.application)
    else:
        _queue(actor, ask.queue)


def _allocations(state: State, actor: Actor, ids: Iterable[str]) -> None:
    for id in ids:
        if (allocation := state.allocation(id)) is not None:
            _queue(actor, allocation.ask.queue)
            if actor.role == "user" and allocation.asked_by != actor.name:
                raise Forbidden(f"Allocation {id} was asked for by {allocation.asked_by}, not by {actor.name}.")


def _application(state: State, actor: Actor, id: str) -> None:
    if (application := state.application(id)) is not None:
        _queue(actor, application.queue)
        if actor.role == "user" and application.declared_by != actor.name:
            raise Forbidden(f"Application {id} was declared by {application.declared_by}, not by {actor.name}.")


def _whole_gang(state: State, actor: Actor, id: str) -> None:
    """For what reaches every member, since a scheduler may have added some that are not the user's."""
    _application(state, actor, id)
    if actor.role == "user" and (members := state.members.get(id)):
        _allocations(state, actor, sorted(members.ids))
