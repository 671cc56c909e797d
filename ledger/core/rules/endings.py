"""How a workload ends: for good, or to wait again."""

from datetime import UTC, datetime

from ledger.core.model import events as ev
from ledger.core.model.commands import Release
from ledger.core.model.refusals import StaleAttempt
from ledger.core.model.stored import StoredAsk
from ledger.core.rules.checks import Facts, ended, in_its_queue, no_allocation, require, require_held, stale
from ledger.core.rules.conflicts import resolve
from ledger.core.state.records import Allocation
from ledger.core.state.state import State


def evicted(one: Allocation, attempt: int, reason: str, by: str | None, reserved: bool) -> ev.Evicted:
    return ev.EvictedV2(one.id, attempt, reason, by, True) if reserved else ev.Evicted(one.id, attempt, reason, by)


def release(state: State, command: Release, now: datetime) -> Facts:
    allocation = state.allocation(command.id)
    if allocation is None:
        if command.ask is None or command.requeue:
            raise no_allocation(command.id)
        # Nothing about the ask is checked: this release must stand in the way of the allocate that it overtook.
        yield ev.Asked(command.id, StoredAsk.of(in_its_queue(state, command.ask)))
        allocation = state.allocations[command.id]
    elif allocation.state == "released":
        return
    elif command.requeue and command.attempt is not None:
        if allocation.was_rolled_back(command.attempt):
            return
        require_held(allocation, command.attempt)
    else:
        _require_attempt(allocation, command.attempt)
    grant, ended_at = allocation.held, None
    if grant is not None and command.ended_at is not None:
        ended_at = clamp(command.ended_at, grant.granted_at, now)
    reason = command.reason or (allocation.state == "releasing" and allocation.reason)
    # An application that has been ended takes no further work, so nothing of it can wait.
    if command.requeue and not ended(state, allocation.ask.application):
        yield ev.RolledBack(allocation.id, allocation.attempt, reason or "requeued", ())
    else:
        yield from let_go(state, allocation, reason or "stopped", ended_at)
    if grant is not None:
        yield from resolve(state, grant.node)


def _require_attempt(allocation: Allocation, attempt: int | None) -> None:
    if attempt is None:
        if allocation.revived:
            raise StaleAttempt(
                f"Allocation {allocation.id} was revived, so its release needs `attempt`: {allocation.attempt}."
            )
    elif attempt != allocation.attempt and (allocation.state != "pending" or attempt != allocation.attempt + 1):
        require([stale(allocation, attempt)])


def let_go(state: State, allocation: Allocation, reason: str, ended_at: datetime | None = None) -> Facts:
    yield ev.Released(allocation.id, allocation.attempt, reason, ended_at)
    yield from finish_application(state, allocation.ask.application)


def finish_application(state: State, id: str | None) -> Facts:
    """An ending application ends with its last member."""
    application = state.applications.get(id) if id else None
    if application is not None and application.outcome is not None and application.id not in state.members:
        yield ev.ApplicationFinished(application.id, application.outcome)


def clamp(time: datetime, earliest: datetime, latest: datetime) -> datetime:
    """Move a time reported from outside into its bounds, since clocks differ."""
    return max(earliest, min(time, latest)).astimezone(UTC)
