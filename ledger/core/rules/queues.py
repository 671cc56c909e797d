"""The tree of queues."""

from datetime import datetime

from ledger.core.model import events as ev
from ledger.core.model.commands import DeclareQueue, RemoveQueue
from ledger.core.model.refusals import InUse, NotFound, QueueInvalid, Reason
from ledger.core.model.values import ROOT, is_within, lineage, nonzero
from ledger.core.rules.checks import Facts, require
from ledger.core.state.records import Queue
from ledger.core.state.state import State, removal


def declare_queue(state: State, command: DeclareQueue, now: datetime) -> Facts:
    queue = Queue(command.path, command.max, command.guaranteed, command.closed)
    known = state.queues.get(queue.path)
    if known and (known.max, known.closed, nonzero(known.guaranteed)) == (
        queue.max,
        queue.closed,
        nonzero(queue.guaranteed),
    ):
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
    yield ev.QueueDeclared(queue.path, queue.max, queue.guaranteed, queue.closed)


def _descendants(state: State, path: str) -> list[Queue]:
    return [state.queues[other] for other in sorted(state.queues) if other != path and is_within(other, path)]


def _beyond(inner: Queue, outer: Queue) -> list[Reason]:
    return [
        QueueInvalid.reason(f"The {field} {name} of {inner.path}, {amount}, is above the max of {outer.path}, {limit}.")
        for field, amounts in (("guaranteed", inner.guaranteed), ("max", inner.max))
        for name, amount in amounts.items()
        if amount > (limit := outer.max.get(name, amount))
    ]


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
