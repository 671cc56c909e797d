"""From a grant to a bind, or back: prebind, bind, rollback, undo and expiry."""

from datetime import datetime

from ledger.core.model import events as ev
from ledger.core.model import limits
from ledger.core.model.commands import Bind, Prebind, Rollback, Undo
from ledger.core.model.refusals import DeviceUnavailable, Invalid, Reason, UndoOutOfOrder, WrongState
from ledger.core.model.values import UNBOUND, SchedulerTerm
from ledger.core.rules.checks import Facts, ended, find_allocation, require, require_held
from ledger.core.rules.conflicts import resolve
from ledger.core.rules.granting import shortfall
from ledger.core.rules.reserving import unreserved
from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State


def prebind(state: State, command: Prebind, now: datetime) -> Facts:
    allocation = find_allocation(state, command.id)
    grant = require_held(allocation, command.attempt)
    steps = tuple(step for step in dict.fromkeys(command.steps) if step not in grant.steps)
    if len(grant.steps) + len(steps) > limits.STEPS:
        raise Invalid(f"`steps`: an attempt has at most {limits.STEPS}, and this one has {len(grant.steps)} already.")
    # A term that goes on with another's bind must be on record too.
    joins = command.scheduler and SchedulerTerm(command.scheduler, command.term or 0) not in grant.binding_in
    if not steps and (allocation.state == "bound" or (allocation.state == "binding" and not joins)):
        return
    if allocation.state == "releasing":
        raise WrongState(f"Allocation {allocation.id} was evicted ({allocation.reason}). Do not bind it: release it.")
    if allocation.state == "bound":
        raise WrongState(f"Allocation {allocation.id} is bound, and takes no more steps.")
    if allocation.state == "allocated" and state.node_loads[grant.node].conflicted:
        require(_contended(state, grant))
    yield ev.Prebound(allocation.id, allocation.attempt, steps)


def _contended(state: State, grant: GrantRecord) -> list[Reason]:
    return [
        DeviceUnavailable.reason(
            f"{id} on {grant.node} is in conflict: another workload was seen on it. Roll back and try elsewhere.",
            state.oldest_first(load.contenders),
        )
        for id in [*grant.lineage, *(instance for id in grant.devices for instance in state.devices[id].instances)]
        if (load := state.device_loads.get(id)) and load.contenders
    ]


def bind(state: State, command: Bind, now: datetime) -> Facts:
    allocation = find_allocation(state, command.id)
    if require_held(allocation, command.attempt).bound_at is None:
        yield ev.Bound(allocation.id, allocation.attempt)


def rollback(state: State, command: Rollback, now: datetime) -> Facts:
    allocation = find_allocation(state, command.id)
    if allocation.was_rolled_back(command.attempt):
        return
    require_held(allocation, command.attempt)
    reasons = ended(state, allocation.ask.application)
    if allocation.state not in UNBOUND:
        detail = f"Allocation {allocation.id} is {allocation.state}. Release it once its workload is gone."
        reasons.append(WrongState.reason(detail))
    require(reasons)
    # The node is not consulted: it may be missing, and the queue is owed its share either way.
    yield from _roll_back(state, allocation, command.reason, command.errors)
    if command.gang:
        yield from _fail_gang(state, allocation.ask.application)


def _roll_back(state: State, allocation: Allocation, reason: str, errors: tuple[str, ...] = ()) -> Facts:
    node = state.grant(allocation.id).node
    yield ev.RolledBack(allocation.id, allocation.attempt, reason, errors)
    yield from resolve(state, node)


def _fail_gang(state: State, application: str | None) -> Facts:
    members = state.members.get(application) if application else None
    held = [id for id in members.ids if state.allocations[id].held] if members else []
    for id in reversed(state.oldest_first(held)):
        member = state.allocations[id]
        if member.state == "allocated":
            yield from _roll_back(state, member, "gang_failed")
        elif member.state != "releasing":
            # Its bind may have gone through, so its devices stay held until it is seen gone.
            yield ev.Evicted(id, member.attempt, "gang_failed", None)


def undo(state: State, command: Undo, now: datetime) -> Facts:
    allocation = find_allocation(state, command.id)
    if command.attempt != allocation.attempt or command.step not in allocation.undo:
        return
    if command.step != allocation.undo[0]:
        raise UndoOutOfOrder(f"Undo {allocation.undo[0]} first: steps are undone last first.")
    yield ev.Undone(allocation.id, allocation.attempt, command.step)


def expire(state: State, id: str) -> Facts:
    """Roll back a grant that outlived its `ttl_seconds`, or end a reservation whose time is up."""
    allocation = state.allocations[id]
    if allocation.reservation is not None:
        yield from unreserved(state, [id], "expired")
        return
    yield from _roll_back(state, allocation, "expired")
    application = allocation.ask.application
    if application is not None and shortfall(state, state.applications.get(application), 0):
        yield from _fail_gang(state, application)
