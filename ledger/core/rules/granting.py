"""Asks, and their grants: alone or as a gang."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from ledger.core.model import events as ev
from ledger.core.model import limits
from ledger.core.model.commands import Allocate, AllocateGang, Member, RecordAsk
from ledger.core.model.refusals import AlreadyAllocated, AskMismatch, GangIncomplete, Paused, Reason, UndoPending
from ledger.core.model.stored import StoredAsk, store_shares
from ledger.core.model.values import Ask
from ledger.core.placement import fit
from ledger.core.rules import checks
from ledger.core.rules.checks import Facts, require
from ledger.core.state.records import Allocation, Application
from ledger.core.state.state import State


def record_ask(state: State, command: RecordAsk, now: datetime) -> Facts:
    known = state.allocation(command.id)
    if known and not _restates(known, command, command.ask):
        require(checks.mismatch(known, command.ask) + checks.released(known))
        return
    ask = checks.in_its_queue(state, command.ask)
    require(checks.admission(state, ask) + checks.too_many_pending(state, ask))
    yield ev.Restated(command.id, StoredAsk.of(ask)) if known else checks.asked(command.id, ask, command.asked_at, now)


def allocate(state: State, command: Allocate, now: datetime) -> Facts:
    facts, reasons = _grant(state, command, command.ask, now)
    if facts or reasons:
        known = state.allocation(command.id)
        ask = known.ask if known and not _restates(known, command, command.ask) else command.ask
        if ask and ask.application and not (known and known.held):
            reasons += shortfall(state, state.applications.get(ask.application), 1)
    require(reasons)
    yield from facts


def allocate_gang(state: State, command: AllocateGang, now: datetime) -> Facts:
    checks.find_application(state, command.id)
    reasons: list[Reason] = []
    before, refused = state.seq, 0
    for member in sorted(command.members, key=lambda member: _difficulty(state, member)):
        facts, against = _grant(state, member, member.ask and replace(member.ask, application=command.id), now)
        known = state.allocation(member.id)
        if known and known.ask.application != command.id:
            against.append(AskMismatch.reason(f"Allocation {member.id} is not of application {command.id}."))
        if not against:
            yield from facts
            continue
        reasons += [replace(reason, detail=f"Member {member.id}: {reason.detail}") for reason in against]
        refused += 1
        yield None
        if refused >= limits.REASONS:
            require(reasons)
    if refused or state.seq > before:
        require(reasons + shortfall(state, state.applications.get(command.id), refused))


def _difficulty(state: State, member: Member) -> tuple[bool, bool, bool, int]:
    """Members with the least choice are placed first, so that the others do not take their only place."""
    known = state.allocation(member.id)
    ask = known.ask if known else member.ask or Ask()
    constrained = ask.node_selector or (ask.gpus and ask.gpus.models)
    return not member.devices, not member.node, not constrained, -ask.gpus.count * ask.gpus.milli if ask.gpus else 0


def shortfall(state: State, application: Application | None, coming: int) -> list[Reason]:
    """Whether a gang would be below its size with that many more members."""
    if application is None:
        return []
    members = state.members.get(application.id)
    count = (members.active if members else 0) + application.completed + coming
    if count >= application.min_members:
        return []
    detail = f"Application {application.id} needs {application.min_members} members at once, and would have {count}."
    return [GangIncomplete.reason(f"{detail} Grant them together with `allocate_gang`.")]


def _grant(
    state: State, command: Allocate | Member, sent: Ask | None, now: datetime
) -> tuple[list[ev.AnyFact], list[Reason]]:
    """The events of one grant, or the reasons against it. A resend has neither."""
    known = state.allocation(command.id)
    facts: list[ev.AnyFact] = []
    if known is not None and sent is not None and _restates(known, command, sent):
        ask, reasons = checks.in_its_queue(state, sent), []
        facts.append(ev.Restated(command.id, StoredAsk.of(ask)))
    elif known is not None:
        ask, reasons = known.ask, checks.mismatch(known, sent)
        if reasons or known.state != "pending":
            reasons += fit.check_count(sent, command.devices) if sent else []
            return [], reasons + _not_pending(known, command)
    elif sent is not None:
        ask, reasons = checks.in_its_queue(state, sent), []
        facts.append(ev.Asked(command.id, StoredAsk.of(ask)))
    else:
        return [], list(checks.no_allocation(command.id).reasons)
    if command.attempt != (known.attempt if known else 0) + 1:
        reasons.append(checks.stale(known or checks.unasked(command.id, ask, now), command.attempt))
    if known is not None and known.undo:
        reasons.append(UndoPending.reason(f"Attempt {known.attempt} still owes the undo of {', '.join(known.undo)}."))
    if state.paused:
        reasons.append(Paused.reason("The cluster is paused. `gpuledger status` says why. An admin can resume it."))
    reasons += checks.admission(state, ask)
    if ask.queue not in state.queues:
        return [], reasons + fit.check_count(ask, command.devices) + fit.check_place(
            state, command.node, command.devices
        )
    place, against = fit.fit(state, ask, command.node, command.devices)
    if place is None or reasons or against:
        return [], reasons + against
    expires_at = now + timedelta(seconds=command.ttl_seconds) if command.ttl_seconds else None
    grant = command.id, command.attempt, place[0], store_shares(place[1]), command.owner, expires_at
    facts.append(ev.AllocatedV2(*grant, assumed=True) if command.assumed and place[1] else ev.Allocated(*grant))
    return facts, []


def _restates(known: Allocation, command: RecordAsk | Allocate | Member, sent: Ask | None) -> bool:
    return command.restates and known.state == "pending" and not known.attempt and bool(checks.mismatch(known, sent))


def _not_pending(allocation: Allocation, command: Allocate | Member) -> list[Reason]:
    grant = allocation.held
    if grant is None:
        return checks.released(allocation)
    if command.attempt != allocation.attempt:
        return [checks.stale(allocation, command.attempt)]
    # A guess may have been moved aside since.
    devices = None if command.assumed and grant.assumed else command.devices
    if command.owner == grant.owner and checks.is_at(grant, command.node, devices):
        return []
    whose = "" if command.owner == grant.owner else " for another owner"
    detail = f"Attempt {command.attempt} of {allocation.id} is already held on {checks.where(grant)}{whose}."
    return [AlreadyAllocated.reason(detail)]
