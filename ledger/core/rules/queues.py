"""The tree of queues, and the order of the line through them."""

from datetime import datetime

from msgspec.structs import replace

from ledger.core.model import events as ev
from ledger.core.model.commands import DeclareQueue, RemoveQueue, SetLine, SetQueueStatus
from ledger.core.model.refusals import InUse, NotFound, QueueInvalid, Reason
from ledger.core.model.values import ROOT, is_within, lineage, nonzero
from ledger.core.rules.checks import Facts, require
from ledger.core.state.records import Queue
from ledger.core.state.state import State, removal


def declare_queue(state: State, command: DeclareQueue, now: datetime) -> Facts:
    known = state.queues.get(command.path)
    if yields(command, known):
        return
    closed = known.closed if known and command.source else command.closed
    queue = Queue(command.path, command.max, command.guaranteed, closed, command.max_devices, command.source)
    if known and _comparable(known) == _comparable(queue):
        return
    ancestors = lineage(queue.path)[:-1]
    if ancestors and ancestors[-1] not in state.queues:
        raise QueueInvalid(f"The parent {ancestors[-1]} does not exist. Declare it first.")
    reasons = _beyond(queue, queue)
    for path in ancestors:
        reasons += _beyond(queue, state.queues[path])
    if known:
        for descendant in _descendants(state, queue.path):
            reasons += _beyond(descendant, queue)
    require(reasons)
    yield declared(queue)


def yields(command: DeclareQueue, known: Queue | None) -> bool:
    """Limits that are copied from another system give way to those that someone set in the ledger."""
    if command.source is None or known is None or known.source is not None:
        return False
    return bool(known.max or nonzero(known.guaranteed)) or known.max_devices is not None


def _comparable(queue: Queue) -> Queue:
    return replace(queue, guaranteed=nonzero(queue.guaranteed))


def declared(queue: Queue) -> ev.QueueDeclared:
    if queue.max_devices is None and queue.source is None:
        return ev.QueueDeclared(queue.path, queue.max, queue.guaranteed, queue.closed)
    return ev.QueueDeclaredV2(queue.path, queue.max, queue.guaranteed, queue.closed, queue.max_devices, queue.source)


def set_queue_status(state: State, command: SetQueueStatus, now: datetime) -> Facts:
    queue = state.queues.get(command.path)
    if queue is None:
        raise NotFound(f"There is no queue {command.path}.")
    if queue.closed != command.closed:
        yield declared(replace(queue, closed=command.closed))


def set_line(state: State, command: SetLine, now: datetime) -> Facts:
    if command.order != state.line_order:
        yield ev.LineSet("line", command.order)


def _descendants(state: State, path: str) -> list[Queue]:
    return [state.queues[other] for other in sorted(state.queues) if other != path and is_within(other, path)]


def _beyond(inner: Queue, outer: Queue) -> list[Reason]:
    """A copied limit stands in the way of no other queue's declaration. A grant must keep to all of them anyway."""
    if inner is not outer and (inner.source or outer.source):
        return []
    reasons = [
        QueueInvalid.reason(f"The {field} {name} of {inner.path}, {amount}, is above the max of {outer.path}, {limit}.")
        for field, amounts in (("guaranteed", inner.guaranteed), ("max", inner.max))
        for name, amount in amounts.items()
        if amount > (limit := outer.max.get(name, amount))
    ]
    if inner.max_devices is not None and outer.max_devices is not None and inner.max_devices > outer.max_devices:
        above = f"is above that of {outer.path}, {outer.max_devices}"
        reasons.append(QueueInvalid.reason(f"The max_devices of {inner.path}, {inner.max_devices}, {above}."))
    return reasons


def remove_queue(state: State, command: RemoveQueue, now: datetime) -> Facts:
    path = command.path
    if path not in state.queues:
        if removal("queue", path) in state.removed:
            return
        raise NotFound(f"There is no queue {path}.")
    if path == ROOT:
        raise InUse("The queue root always exists.")
    users = {
        "queues": [queue.path for queue in _descendants(state, path)],
        "applications": sorted(id for id, application in state.applications.items() if application.queue == path),
        "allocations": sorted(
            id for id, one in state.allocations.items() if one.ask.queue == path and one.state != "released"
        ),
    }
    require(
        [
            InUse.reason(f"Queue {path} still has {kind}: {len(ids)}, such as {ids[0]}.")
            for kind, ids in users.items()
            if ids
        ]
    )
    yield ev.QueueRemoved(path)
