"""What each event makes of an allocation's own record. It needs no other state, so the log alone can bring one back."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from ledger.core.model import events as ev
from ledger.core.model.events import Event
from ledger.core.model.stored import load_shares
from ledger.core.model.values import EARLIEST, UNBOUND, SchedulerTerm
from ledger.core.state.loads import charge_of
from ledger.core.state.rating import rating_of
from ledger.core.state.records import (
    Allocation,
    Conflict,
    EndedGuess,
    Eviction,
    FormerPlace,
    GrantRecord,
    Guesses,
    ImpossibleEvent,
    Reservation,
)


def advance(allocation: Allocation | None, event: Event) -> Allocation:
    data = event.data
    if (step := _STEPS.get(type(data))) is None:
        return _BEGINNINGS[type(data)](allocation, data, event)
    if allocation is None:
        raise ImpossibleEvent(f"Event {event.seq} ({data.type}) is about {data.id}, which is not live.")
    return step(allocation, data, event)


def _grant(allocation: Allocation, event: Event) -> GrantRecord:
    if allocation.grant is None or allocation.grant.ended_seq is not None:
        raise ImpossibleEvent(f"Event {event.seq} ({event.data.type}) needs {allocation.id} to hold a grant.")
    return allocation.grant


def _ended(grant: GrantRecord, event: Event, at: datetime, reason: str, rolled_back: bool = False) -> GrantRecord:
    conflict = grant.conflict
    if conflict is not None and conflict.closed_at is None:
        conflict = replace(conflict, closed_at=event.time, closed_seq=event.seq)
    return replace(
        grant,
        conflict=conflict,
        ended_at=at,
        ended_seq=event.seq,
        ended_noted_at=event.time,
        ended_by=event.actor,
        reason=reason,
        rolled_back=rolled_back,
    )


def earliest_start(allocation: Allocation) -> datetime:
    """How far back its next attempt may begin."""
    last = allocation.grant
    if last is None or last.rolled_back:
        return allocation.ran_until or EARLIEST
    return last.ended_at or last.granted_at


def _guesses(old: Allocation, attempt: int, queue: str, grant: GrantRecord) -> Guesses | None:
    """The series that a new attempt begins or goes on with."""
    if not grant.assumed:
        return None
    if old.guesses and old.grant and (old.grant.node, old.ask.queue) == (grant.node, queue):
        return replace(old.guesses, seqs=(*old.guesses.seqs, grant.seq))
    # A revival does not say when the attempt before it ended, only that this one began no earlier.
    earliest = grant.granted_at if old.revived and old.grant is None else earliest_start(old)
    return Guesses(attempt, grant.granted_at, earliest, (grant.seq,))


def _asked(old: Allocation | None, data: ev.Asked, event: Event) -> Allocation:
    return Allocation(data.id, data.ask.load(), event.time, event.actor, event.seq)


def _asked_earlier(old: Allocation | None, data: ev.AskedV2, event: Event) -> Allocation:
    return Allocation(data.id, data.ask.load(), data.asked_at, event.actor, event.seq)


def _restated(old: Allocation, data: ev.Restated, event: Event) -> Allocation:
    return replace(old, seq=event.seq, ask=data.ask.load(), reservation=None)


def _prioritised(old: Allocation, data: ev.Prioritised, event: Event) -> Allocation:
    return replace(old, seq=event.seq, priority=data.priority)


def _reserved(old: Allocation, data: ev.Reserved, event: Event) -> Allocation:
    if old.state != "pending":
        raise ImpossibleEvent(f"Event {event.seq} keeps room for {old.id}, which is not pending.")
    place = data.node, load_shares(data.grants), data.resources
    reservation = Reservation(data.gang, *place, data.since, data.expires_at)
    return replace(old, seq=event.seq, reservation=reservation)


def _unreserved(old: Allocation, data: ev.Unreserved, event: Event) -> Allocation:
    return replace(old, seq=event.seq, reservation=None)


def _allocated(old: Allocation, data: ev.Allocated, event: Event) -> Allocation:
    shares = load_shares(data.grants)
    charge = charge_of(old.ask.resources, shares)
    assumed = isinstance(data, ev.AllocatedV2) and data.assumed
    grant = GrantRecord(event.seq, data.node, shares, charge, event.time, data.owner, data.expires_at, assumed)
    if assumed:
        old = replace(old, guesses=_guesses(old, data.attempt, old.ask.queue, grant))
    return replace(
        old,
        seq=event.seq,
        state="allocated",
        attempt=data.attempt,
        grant=grant,
        reason=None,
        errors=(),
        reservation=None,
    )


def _allocated_in_term(old: Allocation, data: ev.AllocatedV3, event: Event) -> Allocation:
    new = _allocated(old, data, event)
    return replace(new, grant=replace(_grant(new, event), made_in=SchedulerTerm(data.scheduler, data.term)))


def _prebound(old: Allocation, data: ev.Prebound, event: Event) -> Allocation:
    grant = _grant(old, event)
    # Whoever does not say is taken for the one that made the attempt.
    binder = SchedulerTerm(data.scheduler, data.term) if isinstance(data, ev.PreboundV2) else grant.made_in
    if binder is not None and binder not in grant.binding_in:
        grant = replace(grant, binding_in=(*grant.binding_in, binder))
    return replace(old, seq=event.seq, state="binding", grant=replace(grant, steps=grant.steps + data.steps))


def _verified(old: Allocation, data: ev.Verified, event: Event) -> Allocation:
    return replace(old, seq=event.seq)


def _bound(old: Allocation, data: ev.Bound, event: Event) -> Allocation:
    grant = _grant(old, event)
    grant = replace(grant, bound_at=event.time, bound_seq=event.seq, first_bind=True, waited_since=old.waiting_since)
    return replace(old, seq=event.seq, state="releasing" if old.state == "releasing" else "bound", grant=grant)


def _rolled_back(old: Allocation, data: ev.RolledBack, event: Event) -> Allocation:
    grant = _ended(_grant(old, event), event, event.time, data.reason, rolled_back=True)
    if old.state not in UNBOUND:
        grant = replace(grant, eviction=old.eviction)
        old = replace(
            old,
            requeued=True,
            yields_room=False,
            ran_until=event.time if grant.bound_at else old.ran_until,
            by=None,
            eviction=None,
        )
    undo = () if grant.bound_at else grant.steps[::-1]
    pending = replace(old, seq=event.seq, state="pending", grant=grant, undo=undo, guesses=None)
    return replace(pending, reason=data.reason, errors=data.errors)


def _undone(old: Allocation, data: ev.Undone, event: Event) -> Allocation:
    return replace(old, seq=event.seq, undo=old.undo[1:])


def _evicted(old: Allocation, data: ev.Evicted, event: Event) -> Allocation:
    eviction = old.eviction or Eviction(event.time, event.actor, data.reason)
    releasing = replace(old, seq=event.seq, state="releasing", reason=data.reason, by=data.by, eviction=eviction)
    return replace(releasing, yields_room=isinstance(data, ev.EvictedV2) and data.reserved)


def _released(old: Allocation, data: ev.Released, event: Event) -> Allocation:
    grant = old.held
    if grant is None:
        return replace(old, seq=event.seq, state="released", reason=data.reason, left_at=event.time, reservation=None)
    grant = _ended(grant, event, data.ended_at or event.time, data.reason)
    if grant.bound_at is None:
        old = replace(old, left_at=grant.ended_at)
    undo = () if grant.bound_at else grant.steps[::-1]
    return replace(old, seq=event.seq, state="released", grant=grant, undo=undo, reason=data.reason, guesses=None)


def _superseded(old: Allocation, data: ev.Superseded, event: Event) -> Allocation:
    grant = _ended(_grant(old, event), event, data.ended_at, "replaced")
    replaced = (*old.replaced, data.attempt)
    if guesses := old.guesses:
        ended = EndedGuess(grant.granted_at, data.ended_at, grant.shares, grant.ratings)
        guesses = replace(guesses, ended=(*guesses.ended, ended))
    pending = replace(old, seq=event.seq, state="pending", grant=grant, guesses=guesses)
    return replace(pending, reason="replaced", replaced=replaced)


def _corrected(old: Allocation, data: ev.Corrected, event: Event) -> Allocation:
    if old.guesses is None or old.guesses.first != data.first:
        raise ImpossibleEvent(f"Event {event.seq} corrects attempts of {old.id} that are not its latest guesses.")
    return replace(old, seq=event.seq, guesses=replace(old.guesses, corrected_seq=event.seq))


def _moved(old: Allocation, data: ev.Moved | ev.Resolved, event: Event) -> Allocation:
    grant, shares = _grant(old, event), load_shares(data.grants)
    if shares != grant.shares:
        grant = replace(grant, ratings=(), former=(*grant.former, FormerPlace(event.seq, grant.shares, grant.ratings)))
    return replace(old, seq=event.seq, grant=replace(grant, shares=shares, charge=charge_of(old.ask.resources, shares)))


def _resolved(old: Allocation, data: ev.Resolved, event: Event) -> Allocation:
    moved = _moved(old, data, event)
    grant = _grant(moved, event)
    conflict = grant.conflict and replace(grant.conflict, closed_at=event.time, closed_seq=event.seq)
    return replace(moved, grant=replace(grant, conflict=conflict))


def _seen(old: Allocation | None, data: ev.Seen, event: Event) -> Allocation:
    if (revival := data.revival) and data.ask:
        old = Allocation(
            data.id, data.ask.load(), revival.asked_at, revival.asked_by, 0, replaced=revival.replaced, revived=True
        )
    if old is None:
        raise ImpossibleEvent(f"Event {event.seq} ({data.type}) is about {data.id}, which is not live.")
    ask, shares, start = data.ask.load() if data.ask else old.ask, load_shares(data.grants), data.started_at
    grant = GrantRecord(event.seq, data.node, shares, charge_of(ask.resources, shares), start)
    conflict = (
        Conflict(grant.devices, grant.lineage, data.holders, event.time) if isinstance(data, ev.Conflicted) else None
    )
    grant = replace(grant, assumed=data.assumed, conflict=conflict, bound_at=start, bound_seq=event.seq)
    grant = _taking_over(old, data.attempt, grant, event)
    if isinstance(data, ev.InTerm):
        grant = replace(grant, made_in=SchedulerTerm(data.scheduler, data.term))
    started = Allocation(old.id, ask, old.asked_at, old.asked_by, event.seq, "bound", data.attempt, grant)
    guesses = _guesses(old, data.attempt, ask.queue, grant)
    started = replace(started, priority=old.priority, requeued=old.requeued, ran_until=old.ran_until)
    return replace(started, replaced=old.replaced, revived=old.revived, guesses=guesses, eviction=old.eviction)


def _taking_over(old: Allocation, attempt: int, grant: GrantRecord, event: Event) -> GrantRecord:
    """An adopted attempt goes on with the run of the one that it replaces, or else it ends the wait."""
    last, start = old.grant, grant.granted_at
    if last and not last.rolled_back:
        grant = replace(grant, earlier=(*last.earlier, last.seq), made_in=last.made_in)
    goes_on = last is not None and last.bound_at is not None and not last.rolled_back
    first = not goes_on and not (last is None and old.revived and attempt > 1)
    # An adoption that does not say since when it had waited is asked at the time of its event.
    known = first and old.waiting_since <= start and old.waiting_since < event.time
    since = old.waiting_since if known else None
    return replace(grant, granted_by=event.actor, first_bind=first, waited_since=since)


def _ran(old: Allocation | None, data: ev.Ran, event: Event) -> Allocation:
    ask, shares, start = data.ask.load(), load_shares(data.grants), data.started_at
    grant = GrantRecord(event.seq, data.node, shares, charge_of(ask.resources, shares), start, assumed=data.assumed)
    grant = replace(_ended(grant, event, data.ended_at, data.reason), bound_at=start, bound_seq=event.seq)
    ratings = [rating_of(share, one.load(), one.part or 1.0) for share, one in zip(shares, data.devices, strict=True)]
    grant = replace(grant, ratings=tuple(ratings), late_until=data.ended_at if shares and not data.assumed else None)
    asked_at = (old and old.ran_until) or data.asked_at
    since = asked_at if asked_at and asked_at <= start else None
    grant = replace(grant, granted_by=event.actor, first_bind=True, waited_since=since)
    asked_by = old.asked_by if old else event.actor
    ended = Allocation(data.id, ask, data.asked_at or start, asked_by, event.seq, "released", data.attempt, grant)
    if old is not None:
        ended = replace(
            ended,
            revived=old.revived,
            replaced=old.replaced,
            priority=old.priority,
            requeued=old.requeued,
            ran_until=old.ran_until,
        )
    return replace(ended, reason=data.reason)


_BEGINNINGS: dict[type[ev.Fact], Callable[[Allocation | None, Any, Event], Allocation]] = {
    ev.Asked: _asked,
    ev.AskedV2: _asked_earlier,
    ev.Adopted: _seen,
    ev.AdoptedV2: _seen,
    ev.Conflicted: _seen,
    ev.ConflictedV2: _seen,
    ev.Ran: _ran,
}
"""The steps that need no live allocation."""

_STEPS: dict[type[ev.Fact], Callable[[Allocation, Any, Event], Allocation]] = {
    ev.Restated: _restated,
    ev.Prioritised: _prioritised,
    ev.Reserved: _reserved,
    ev.Unreserved: _unreserved,
    ev.Allocated: _allocated,
    ev.AllocatedV2: _allocated,
    ev.AllocatedV3: _allocated_in_term,
    ev.Moved: _moved,
    ev.Prebound: _prebound,
    ev.PreboundV2: _prebound,
    ev.Verified: _verified,
    ev.Bound: _bound,
    ev.RolledBack: _rolled_back,
    ev.Undone: _undone,
    ev.Evicted: _evicted,
    ev.EvictedV2: _evicted,
    ev.Released: _released,
    ev.Superseded: _superseded,
    ev.Corrected: _corrected,
    ev.Resolved: _resolved,
}


def grant_of(allocation: Allocation, event: Event) -> GrantRecord | None:
    """The attempt that an event began, touched or ended, given the allocation as that event left it."""
    grant = allocation.grant
    return grant if grant is not None and grant.ended_seq in (None, event.seq) else None
