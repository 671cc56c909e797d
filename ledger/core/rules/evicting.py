"""Evictions: one at a time, or all those of a plan."""

from collections.abc import Generator
from datetime import datetime

from ledger.core.model.commands import (
    Allocate,
    AllocateGang,
    Evict,
    Member,
    PlannedPlace,
    Preempt,
    PreemptGang,
    Release,
    Victim,
)
from ledger.core.model.refusals import Invalid, Reason, StalePlan, UnknownReference, refusal
from ledger.core.model.values import Share, nonzero
from ledger.core.rules import reserving
from ledger.core.rules.checks import Facts, find_allocation, find_application, require_held
from ledger.core.rules.endings import evicted, release
from ledger.core.rules.gangs import allocate_gang
from ledger.core.rules.granting import allocate
from ledger.core.rules.rehearsal import played, rehearsal
from ledger.core.rules.victims import may_evict, with_gangs
from ledger.core.state.records import Allocation
from ledger.core.state.state import State


def evict(state: State, command: Evict, now: datetime) -> Facts:
    allocation = find_allocation(state, command.id)
    if allocation.state == "released":
        return
    require_held(allocation, command.attempt)
    if allocation.state == "releasing":
        return
    yield evicted(allocation, allocation.attempt, command.reason, command.by, bool(command.reserve_seconds))
    if command.by is not None and command.reserve_seconds:
        gang, waiting = reserving.waiting_as(state, command.by)
        if not waiting:
            raise UnknownReference(
                f"{command.by} is no pending ask, and no gang with one, so nothing can be kept for it."
            )
        keeping = reserving.Keeping.of(state, gang, waiting, command.reserve_seconds, now)
        yield from reserving.keep_freed(state, allocation, waiting, keeping)


def preempt(state: State, command: Preempt, now: datetime) -> Facts:
    plan, gang = command.plan, command.id if isinstance(command, PreemptGang) else None
    waiting = _waiting(state, command)
    if _is_applied(state, command, waiting):
        return
    for one in waiting:
        if plan.seq is not None and one.seq > plan.seq:
            raise _stale(f"{one.id} has changed since event {plan.seq}.")
    for victim in plan.evict:
        if not _can_be_evicted(state, victim):
            raise _stale(f"attempt {victim.attempt} of {victim.allocation} has been evicted or has ended.")
    with rehearsal(state):
        shares = yield from _rehearsed(state, command, waiting, now)
    for victim in plan.evict:
        yield evicted(state.allocations[victim.allocation], victim.attempt, command.reason, command.id, True)
    keeping = reserving.Keeping.of(state, gang, waiting, command.reserve_seconds, now)
    if gang is not None:
        dropped = state.reserved.of_party.get((True, gang), {}).keys() - shares.keys()
        yield from reserving.unreserved(state, list(dropped), "replanned")
    for one, place in zip(waiting, plan.placements, strict=True):
        yield keeping.reserved(one, place.node, shares[one.id], nonzero(one.ask.resources))


def _stale(why: str, reasons: tuple[Reason, ...] = ()) -> StalePlan:
    detail = f"The plan is stale: {why} Ask `explain` for another."
    return StalePlan(detail, refusal([StalePlan.reason(detail), *reasons]).reasons)


def _waiting(state: State, command: Preempt) -> list[Allocation]:
    """The asks that the plan places, in its order."""
    of_gang = isinstance(command, PreemptGang)
    (find_application if of_gang else find_allocation)(state, command.id)
    found = []
    for place in command.plan.placements:
        one = state.allocations.get(place.allocation)
        if (one and one.ask.application != command.id) if of_gang else place.allocation != command.id:
            raise Invalid(f"`plan` places {place.allocation}, so it is not a plan for {command.id}.")
        if one is None or one.state != "pending":
            raise _stale(f"{place.allocation} no longer waits.")
        found.append(one)
    return found


def _is_applied(state: State, command: Preempt, waiting: list[Allocation]) -> bool:
    for one, place in zip(waiting, command.plan.placements, strict=True):
        kept = one.reservation
        if kept is None or (kept.node, set(kept.devices)) != (place.node, set(place.devices)):
            return False
        if kept.resources != nonzero(one.ask.resources):
            return False
    return not any(_can_be_evicted(state, victim) for victim in command.plan.evict)


def _can_be_evicted(state: State, victim: Victim) -> bool:
    one = state.allocations.get(victim.allocation)
    return one is not None and one.held is not None and one.attempt == victim.attempt and one.state != "releasing"


def _rehearsed(
    state: State, command: Preempt, waiting: list[Allocation], now: datetime
) -> Generator[None, None, dict[str, tuple[Share, ...]]]:
    """The shares that each ask would get, if the plan is still needed, still allowed and still works."""
    victims = [victim.allocation for victim in command.plan.evict]
    for id in sorted(state.releasing):
        yield from _gone(state, id, now)
    if victims:
        with rehearsal(state):
            needed = yield from played(state, _granted(state, command, waiting, [None] * len(waiting), now))
        if not needed:
            raise _stale(f"{command.id} no longer needs an eviction.")
    if others := set(with_gangs(state, victims)).difference(victims):
        raise _stale(f"it would leave {min(others)} in a gang that is below its size.")
    for id in victims:
        if not may_evict(state, [id], waiting[0].ask.queue):
            raise _stale(f"{id} is not of another queue that keeps its guarantee without it.")
        yield from _gone(state, id, now)
    if reasons := (yield from played(state, _granted(state, command, waiting, [*command.plan.placements], now))):
        raise _stale(f"{command.id} could not be granted as planned. {reasons[0].detail}", reasons)
    return {one.id: state.grant(one.id).shares for one in waiting}


def _gone(state: State, id: str, now: datetime) -> Generator[None, None, object]:
    return played(state, release(state, Release(id, attempt=state.allocations[id].attempt), now))


def _granted(
    state: State, command: Preempt, waiting: list[Allocation], places: list[PlannedPlace | None], now: datetime
) -> Facts:
    members = tuple(
        Member(one.id, None, one.attempt + 1, None, *((place.node, place.devices) if place else (None, None)))
        for one, place in zip(waiting, places, strict=True)
    )
    if isinstance(command, PreemptGang):
        return allocate_gang(state, AllocateGang(command.id, members), now)
    (only,) = members
    return allocate(state, Allocate(only.id, attempt=only.attempt, node=only.node, devices=only.devices), now)
