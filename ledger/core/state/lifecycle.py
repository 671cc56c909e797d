"""What each event makes of an allocation's own record. It needs no other state, so the log alone can bring one back."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from ledger.core.model import events as ev
from ledger.core.model.events import Event
from ledger.core.model.refusals import LedgerError
from ledger.core.model.stored import load_shares
from ledger.core.state.loads import charge_of
from ledger.core.state.records import Allocation, Conflict, GrantRecord


class ImpossibleEvent(LedgerError):
    """An event cannot follow those before it: the log was changed, or was not written by these rules."""


def advance(allocation: Allocation | None, event: Event) -> Allocation:
    data = event.data
    if type(data) is ev.Asked:
        return Allocation(data.id, data.ask.load(), event.time, event.actor, event.seq)
    if isinstance(data, ev.Seen):
        return _seen(allocation, data, event)
    if allocation is None:
        raise ImpossibleEvent(f"Event {event.seq} ({data.type}) is about {data.id}, which is not live.")
    return _STEPS[type(data)](allocation, data, event)


def _grant(allocation: Allocation, event: Event) -> GrantRecord:
    if allocation.grant is None or allocation.grant.ended_seq is not None:
        raise ImpossibleEvent(f"Event {event.seq} ({event.data.type}) needs {allocation.id} to hold a grant.")
    return allocation.grant


def _ended(grant: GrantRecord, event: Event, at: datetime, reason: str, rolled_back: bool = False) -> GrantRecord:
    conflict = grant.conflict
    if conflict is not None and conflict.closed_at is None:
        conflict = replace(conflict, closed_at=event.time)
    return replace(grant, conflict=conflict, ended_at=at, ended_seq=event.seq, reason=reason, rolled_back=rolled_back)


def _allocated(old: Allocation, data: ev.Allocated, event: Event) -> Allocation:
    shares = load_shares(data.grants)
    charge = charge_of(old.ask.resources, shares)
    grant = GrantRecord(event.seq, data.node, shares, charge, event.time, data.owner, data.expires_at)
    return replace(old, seq=event.seq, state="allocated", attempt=data.attempt, grant=grant, reason=None, errors=())


def _prebound(old: Allocation, data: ev.Prebound, event: Event) -> Allocation:
    grant = _grant(old, event)
    return replace(old, seq=event.seq, state="binding", grant=replace(grant, steps=grant.steps + data.steps))


def _bound(old: Allocation, data: ev.Bound, event: Event) -> Allocation:
    grant = replace(_grant(old, event), bound_at=event.time)
    return replace(old, seq=event.seq, state="releasing" if old.state == "releasing" else "bound", grant=grant)


def _rolled_back(old: Allocation, data: ev.RolledBack, event: Event) -> Allocation:
    grant = _ended(_grant(old, event), event, event.time, data.reason, rolled_back=True)
    undo = grant.steps[::-1]
    return replace(old, seq=event.seq, state="pending", grant=grant, undo=undo, reason=data.reason, errors=data.errors)


def _undone(old: Allocation, data: ev.Undone, event: Event) -> Allocation:
    return replace(old, seq=event.seq, undo=old.undo[1:])


def _evicted(old: Allocation, data: ev.Evicted, event: Event) -> Allocation:
    return replace(old, seq=event.seq, state="releasing", reason=data.reason, by=data.by)


def _released(old: Allocation, data: ev.Released, event: Event) -> Allocation:
    grant = old.held
    if grant is None:
        return replace(old, seq=event.seq, state="released", reason=data.reason)
    grant = _ended(grant, event, data.ended_at or event.time, data.reason)
    undo = () if grant.bound_at else grant.steps[::-1]
    return replace(old, seq=event.seq, state="released", grant=grant, undo=undo, reason=data.reason)


def _superseded(old: Allocation, data: ev.Superseded, event: Event) -> Allocation:
    grant = _ended(_grant(old, event), event, data.ended_at, "replaced")
    replaced = (*old.replaced, data.attempt)
    return replace(old, seq=event.seq, state="pending", grant=grant, reason="replaced", replaced=replaced)


def _resolved(old: Allocation, data: ev.Resolved, event: Event) -> Allocation:
    grant = _grant(old, event)
    conflict = grant.conflict and replace(grant.conflict, closed_at=event.time)
    shares = load_shares(data.grants)
    charge = charge_of(old.ask.resources, shares)
    return replace(old, seq=event.seq, grant=replace(grant, shares=shares, charge=charge, conflict=conflict))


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
    grant = replace(grant, assumed=data.assumed, conflict=conflict, bound_at=start)
    started = Allocation(old.id, ask, old.asked_at, old.asked_by, event.seq, "bound", data.attempt, grant)
    return replace(started, replaced=old.replaced, revived=old.revived)


_STEPS: dict[type[ev.Fact], Callable[[Allocation, Any, Event], Allocation]] = {
    ev.Allocated: _allocated,
    ev.Prebound: _prebound,
    ev.Bound: _bound,
    ev.RolledBack: _rolled_back,
    ev.Undone: _undone,
    ev.Evicted: _evicted,
    ev.Released: _released,
    ev.Superseded: _superseded,
    ev.Resolved: _resolved,
}


def grant_of(allocation: Allocation, event: Event) -> GrantRecord | None:
    """The attempt that an event began, touched or ended, given the allocation as that event left it."""
    grant = allocation.grant
    return grant if grant is not None and grant.ended_seq in (None, event.seq) else None
