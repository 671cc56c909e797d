"""Asks, and their grants."""

from datetime import datetime, timedelta
from typing import NamedTuple

from msgspec.structs import replace

from ledger.core.model import events as ev
from ledger.core.model.commands import Allocate, Member, RecordAsk
from ledger.core.model.refusals import (
    AlreadyAllocated,
    AskMismatch,
    GangIncomplete,
    NodeUnavailable,
    Paused,
    Reason,
    UndoPending,
)
from ledger.core.model.stored import StoredAsk, store_shares
from ledger.core.model.values import Ask
from ledger.core.placement import fit
from ledger.core.placement.best_fit import Place
from ledger.core.rules import checks
from ledger.core.rules.checks import Facts, require
from ledger.core.rules.reserving import unreserved
from ledger.core.state.records import Allocation, Application, Reservation
from ledger.core.state.state import State


class Together(NamedTuple):
    """What the members of one `allocate_gang` share: a label of their nodes, and the age of their reservations."""

    label: tuple[str, str] | None = None
    since: datetime | None = None


ALONE = Together()


def record_ask(state: State, command: RecordAsk, now: datetime) -> Facts:
    known = state.allocation(command.id)
    if known and not _restates(known, command, command.ask):
        require(_differences(known, command, command.ask) + checks.released(known))
        yield from checks.prioritised(command.id, command.ask, known)
        return
    ask = checks.in_its_queue(state, command.ask)
    require(checks.admission(state, ask) + checks.too_many_pending(state, ask))
    yield ev.Restated(command.id, StoredAsk.of(ask)) if known else checks.asked(command.id, ask, command.asked_at, now)
    yield from checks.prioritised(command.id, ask, known)


def allocate(state: State, command: Allocate, now: datetime) -> Facts:
    facts, reasons = grant(state, command, command.ask, now)
    gang = None
    if facts or reasons:
        known = state.allocation(command.id)
        ask = known.ask if known and not _restates(known, command, command.ask) else command.ask
        if ask and ask.application and not (known and known.held):
            gang = ask.application
            reasons += shortfall(state, state.applications.get(gang), 1)
    require(reasons)
    yield from completing(state, gang, iter(facts)) if gang else facts


def completing(state: State, gang: str, facts: Facts) -> Facts:
    """Around grants to a gang's members. Once they bring it to its size, nothing more is kept for it."""
    was_short = (True, gang) in state.reserved.of_party and shortfall(state, state.applications.get(gang), 0)
    yield from facts
    if was_short and not shortfall(state, state.applications.get(gang), 0):
        yield from unreserved(state, list(state.reserved.of_party.get((True, gang), ())), "gang_granted")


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


def grant(
    state: State, command: Allocate | Member, sent: Ask | None, now: datetime, together: Together = ALONE
) -> tuple[list[ev.AnyFact], list[Reason]]:
    """The events of one grant, or the reasons against it. A resend has neither."""
    known = state.allocation(command.id)
    facts: list[ev.AnyFact] = []
    if known is not None and sent is not None and _restates(known, command, sent):
        ask, reasons = checks.in_its_queue(state, sent), []
        facts.append(ev.Restated(command.id, StoredAsk.of(ask)))
    elif known is not None:
        ask, reasons = known.ask, _differences(known, command, sent)
        if reasons or known.state != "pending":
            reasons += fit.check_count(sent, command.devices) if sent else []
            return [], reasons + _not_pending(known, command)
    elif sent is not None:
        ask, reasons = checks.in_its_queue(state, sent), []
        facts.append(ev.Asked(command.id, StoredAsk.of(ask)))
    else:
        return [], list(checks.no_allocation(command.id).reasons)
    if sent is not None and sent.priority is not None:
        facts += checks.prioritised(command.id, sent, known)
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
    if (label := together.label) is not None:
        if ask.node_selector.get(label[0], label[1]) != label[1]:
            reasons.append(NodeUnavailable.reason(f"Its `node_selector` rules out {label[0]}={label[1]}."))
        ask = replace(ask, node_selector=dict([label]) | ask.node_selector | dict([label]))  # The first are looked up.
    place, against = known and known.reservation and _kept_place(state, known.reservation, ask, command), list[Reason]()
    if not place:
        place, against = fit.fit(
            state, ask, command.node, command.devices, command.id, command.avoid_nodes, together.since
        )
    if place is None or reasons or against:
        return [], reasons + against
    expires_at = now + timedelta(seconds=command.ttl_seconds) if command.ttl_seconds else None
    made = command.id, command.attempt, place[0], store_shares(place[1]), command.owner, expires_at
    facts.append(ev.AllocatedV2(*made, assumed=True) if command.assumed and place[1] else ev.Allocated(*made))
    return facts, []


def _kept_place(state: State, kept: Reservation, ask: Ask, command: Allocate | Member) -> Place | None:
    """The place that is kept for an ask, if it can be granted now. Best fit might not find it for a whole gang."""
    if (
        kept.node is None
        or command.devices is not None
        or command.node not in (None, kept.node)
        or kept.node in command.avoid_nodes
    ):
        return None
    place, against = fit.fit(state, ask, kept.node, kept.devices, command.id)
    return None if against else place


def _differences(known: Allocation, command: RecordAsk | Allocate | Member, sent: Ask | None) -> list[Reason]:
    """An ask that gives no priority agrees with any."""
    reasons = checks.mismatch(known, sent)
    settled = known.state != "released" and not (command.restates and known.state == "pending")
    if settled and sent is not None and sent.priority not in (None, known.priority):
        detail = f"Allocation {known.id} was asked with the priority {known.priority}."
        reasons.append(AskMismatch.reason(f"{detail} While it is pending, `restates` changes that."))
    return reasons


def _restates(known: Allocation, command: RecordAsk | Allocate | Member, sent: Ask | None) -> bool:
    return command.restates and known.state == "pending" and not known.attempt and bool(checks.mismatch(known, sent))


def _not_pending(allocation: Allocation, command: Allocate | Member) -> list[Reason]:
    held = allocation.held
    if held is None:
        return checks.released(allocation)
    if command.attempt != allocation.attempt:
        return [checks.stale(allocation, command.attempt)]
    # A guess may have been moved aside since.
    devices = None if command.assumed and held.assumed else command.devices
    if (
        command.owner == held.owner
        and checks.is_at(held, command.node, devices)
        and held.node not in command.avoid_nodes
    ):
        return []
    whose = "" if command.owner == held.owner else " for another owner"
    detail = f"Attempt {command.attempt} of {allocation.id} is already held on {checks.where(held)}{whose}."
    return [AlreadyAllocated.reason(detail)]
