"""Events in words. Each step of an allocation is told with the grant that it belongs to."""

from collections.abc import Container, Iterable, Iterator, Mapping
from datetime import timedelta
from typing import assert_never

from ledger.core.model import events as ev
from ledger.core.model.answers import TimelineEntry
from ledger.core.model.events import Event
from ledger.core.model.stored import StoredShare
from ledger.core.model.values import Share, rfc3339
from ledger.core.placement.fit import describe
from ledger.core.state.lifecycle import advance, grant_of
from ledger.core.state.records import Allocation, GrantRecord, ImpossibleEvent


def narrate(
    events: Iterable[Event], only: Container[int], allocations: dict[str, Allocation] | None = None
) -> Iterator[TimelineEntry]:
    """The events at the positions `only`, which must follow those that made their allocations what they were.

    `allocations` is where earlier events left them, and is kept up to date.
    """
    allocations = {} if allocations is None else allocations
    for event in events:
        data = event.data
        if isinstance(data, ev.AllocationFact):
            allocations[data.id] = advance(allocations.get(data.id), event)
            if event.seq in only:
                yield _of_allocation(allocations[data.id], data, event)
        elif event.seq in only:
            yield TimelineEntry(event.seq, event.time, event.actor, data.type, data.id, _inventory(data))


def duration(span: timedelta) -> str:
    """In its two largest units."""
    seconds = span.total_seconds()
    if seconds < 60:
        return f"{seconds:.3f}".rstrip("0").removesuffix(".") + "s"
    parts = {"d": span.days, "h": span.seconds // 3600, "m": span.seconds // 60 % 60, "s": span.seconds % 60}
    first = next(place for place, count in enumerate(parts.values()) if count)
    return "".join(f"{count}{unit}" for unit, count in list(parts.items())[first : first + 2] if count)


def _of_allocation(allocation: Allocation, data: ev.AllocationStep, event: Event) -> TimelineEntry:
    grant = grant_of(allocation, event)
    return TimelineEntry(
        seq=event.seq,
        time=event.time,
        actor=event.actor,
        type=data.type,
        id=data.id,
        summary=_summary(allocation, grant, data, event),
        name=allocation.ask.name,
        queue=allocation.ask.queue,
        attempt=allocation.attempt or None,
        node=grant.node if grant else None,
        devices=grant.devices if grant else (),
        grant_seq=grant.seq if grant else None,
        by=allocation.by if isinstance(data, ev.Evicted | ev.Released) else None,
        assumed=grant is not None and grant.assumed,
        conflicted=grant is not None and grant.conflict is not None,
    )


def _summary(allocation: Allocation, grant: GrantRecord | None, data: ev.AllocationStep, event: Event) -> str:
    if isinstance(data, ev.Asked | ev.Restated):
        ask = allocation.ask
        member = f", as a member of {ask.application}" if ask.application else ""
        since = f", waiting since {rfc3339(data.asked_at)}" if isinstance(data, ev.AskedV2) else ""
        return f"asked{' instead' * isinstance(data, ev.Restated)} for {describe(ask)} in {ask.queue}{member}{since}"
    if isinstance(data, ev.Prioritised):
        return f"given priority {data.priority}"
    if isinstance(data, ev.Reserved):
        member = f", as a member of {data.gang}" if data.gang else ""
        return f"{_kept(data)} is reserved for it{member}, until {rfc3339(data.expires_at)}"
    if isinstance(data, ev.Unreserved):
        return f"{_kept(data)} is no longer reserved for it ({data.reason})"
    if isinstance(data, ev.Corrected):
        guessed = f"attempt {data.first}" if data.first == data.attempt else f"attempts {data.first} to {data.attempt}"
        return f"corrected: the time of {guessed}, whose devices were a guess, goes to the next attempt"
    if isinstance(data, ev.Undone):
        return f"undid step {data.step} of attempt {data.attempt}" + _owing(allocation)
    if grant is None:
        if not isinstance(data, ev.Released):
            raise ImpossibleEvent(f"Event {event.seq} ({data.type}) needs {allocation.id} to hold a grant.")
        waited = duration(event.time - allocation.asked_at)
        return f"released while pending ({data.reason}), {waited} after it was asked"
    attempt, place = f"attempt {allocation.attempt}", _place(grant.node, grant.shares)
    lasted = duration((grant.ended_at or event.time) - grant.granted_at)
    served = f" to make room for {allocation.by}" if allocation.by else ""
    term = f" in term {data.term} of {data.scheduler}" if isinstance(data, ev.InTerm | ev.Verified) else ""
    match data:
        case ev.Allocated():
            return (
                f"granted {place} as {attempt}{term}, {duration(event.time - allocation.asked_at)} after it was asked"
            )
        case ev.Prebound(steps=steps):
            return f"began binding {attempt}{term}" + (f", with steps {', '.join(steps)}" if steps else "")
        case ev.Bound():
            return f"bound {attempt}, {lasted} after the grant"
        case ev.Verified():
            return f"verified{term}: an earlier term's bind of {attempt} can no longer land"
        case ev.RolledBack(reason=reason) if grant.bound_at or grant.eviction:
            why = f" ({reason})" * (reason != "requeued")
            return f"requeued{why}: ends grant #{grant.seq} of {place} after {lasted}{_owing(allocation)}"
        case ev.RolledBack(reason=reason, errors=errors):
            why = ": ".join([reason, "; ".join(errors)]) if errors else reason
            return f"rolled back ({why}): undoes grant #{grant.seq} of {place} after {lasted}{_owing(allocation)}"
        case ev.Evicted(reason=reason):
            return f"evicted ({reason}) from {place}{served}"
        case ev.Released(reason=reason, ended_at=ended_at):
            late = f", gone since {rfc3339(ended_at)}" if ended_at and ended_at != event.time else ""
            ends = f"ends grant #{grant.seq} of {place} after {lasted}"
            return f"released ({reason}){served}{late}: {ends}{_owing(allocation)}"
        case ev.Superseded():
            return f"corrected: {attempt}, grant #{grant.seq} of {place}, is replaced after {lasted}"
        case ev.Seen() as seen:
            since = f" since {rfc3339(seen.started_at)}" if seen.started_at != event.time else ""
            beside = ", ".join(grant.conflict.holders) if grant.conflict else ""
            clash = f", in conflict{f' with {beside}' * bool(beside)}" if grant.conflict else ""
            how = "assumed to be" if grant.assumed else "seen"
            return f"{'revived' if seen.revival else 'adopted'} as {attempt}{term}: {how} on {place}{since}{clash}"
        case ev.Moved():
            return f"moved aside: {attempt} is now assumed to be on {place}"
        case ev.Ran(started_at=start, reason=reason):
            return f"reported as finished ({reason}): ran on {place} for {lasted}, from {rfc3339(start)}"
        case ev.Resolved():
            return f"conflict resolved: counted in on {place}"
        case _:
            assert_never(data)


def _place(node: str, shares: Iterable[Share | StoredShare]) -> str:
    told = [share.device + (f" at {share.milli} milli" if share.milli != 1000 else "") for share in shares]
    return f"{node} ({', '.join(told)})" if told else node


def _kept(data: ev.Reserved | ev.Unreserved) -> str:
    return f"room on {_place(data.node, data.grants)}" if data.node else "quota"


def _owing(allocation: Allocation) -> str:
    return f"; owes the undo of {', '.join(allocation.undo)}" if allocation.undo else ""


def _inventory(data: ev.ClusterFact) -> str:
    match data:
        case ev.NodeDeclared(devices=devices, resources=resources):
            return f"node declared with {len(devices)} device{'s' * (len(devices) != 1)}{_amounts('', resources)}"
        case ev.NodeStatusChanged(cordoned=cordoned, missing=missing, reason=reason):
            status = " and ".join(["cordoned"] * cordoned + ["missing"] * missing) or "ready"
            return f"node {status}{f' ({reason})' * bool(reason)}"
        case ev.DeviceHealthChanged(healthy=healthy, reason=reason):
            return f"device {'healthy' if healthy else 'unhealthy'}{f' ({reason})' * bool(reason)}"
        case ev.QueueDeclared(max=most, guaranteed=guaranteed, closed=closed):
            told = f"queue declared{', closed' * closed}{_amounts('guaranteed ', guaranteed)}{_amounts('max ', most)}"
            if isinstance(data, ev.QueueDeclaredV2):
                told += f", max_devices {data.max_devices}" * (data.max_devices is not None)
                told += f", from {data.source}" * (data.source is not None)
            return told
        case ev.ClusterPaused(reason=reason) | ev.ClusterResumed(reason=reason):
            return f"{data.type.replace('.', ' ')} ({reason})"
        case ev.RatesSet(id=currency, effective_from=since, per_gpu_hour=prices):
            return f"rates from {rfc3339(since)}, in {currency} a GPU-hour{_amounts('', prices)}"
        case ev.StatementClosed(tz=tz, total=total, currency=currency):
            return f"month closed in {tz}, at {total} {currency or ''}".rstrip()
        case ev.Led(term=term, holder=holder):
            return f"term {term} of the scheduler begins, held by {holder}"
        case ev.LineSet(order=order):
            return f"line set to {order} order"
        case ev.ApplicationDeclared(queue=queue, min_members=members):
            return f"application declared in {queue}, with min_members {members}"
        case ev.ApplicationEnding(outcome=outcome) | ev.ApplicationFinished(outcome=outcome):
            return f"{data.type.replace('.', ' ')} ({outcome})"
        case ev.NodeRemoved() | ev.QueueRemoved():
            return data.type.replace(".", " ")
        case _:
            assert_never(data)


def _amounts(title: str, amounts: Mapping[str, int | str]) -> str:
    return f", {title}{' '.join(f'{name}={amount}' for name, amount in amounts.items())}" if amounts else ""
