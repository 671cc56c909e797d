"""Declaring and ending applications."""

from datetime import datetime

from ledger.core.model import events as ev
from ledger.core.model.commands import DeclareApplication, EndApplication
from ledger.core.model.refusals import InUse
from ledger.core.rules.checks import Facts, ended, find_application, no_queue, require
from ledger.core.rules.endings import finish_application
from ledger.core.state.state import State


def declare_application(state: State, command: DeclareApplication, now: datetime) -> Facts:
    known = state.application(command.id)
    reasons = ended(state, command.id) if known else []
    if command.queue not in state.queues:
        reasons.append(no_queue(command.queue))
    if known and known.queue != command.queue and command.id in state.members:
        reasons.append(InUse.reason(f"Application {command.id} has members, so it stays in {known.queue}."))
    require(reasons)
    if known is None or (known.queue, known.min_members) != (command.queue, command.min_members):
        yield ev.ApplicationDeclared(command.id, command.queue, command.min_members)


def end_application(state: State, command: EndApplication, now: datetime) -> Facts:
    if find_application(state, command.id).outcome == command.outcome:
        return
    require(ended(state, command.id))
    members = state.members.get(command.id)
    if members and command.if_empty:
        raise InUse(f"Application {command.id} still has members, such as {min(members.ids)}.")
    yield ev.ApplicationEnding(command.id, command.outcome)
    for id in sorted(members.ids if members else ()):
        member = state.allocations[id]
        if member.state == "pending":
            yield ev.Released(id, member.attempt, "application_ended", None)
        elif member.state != "releasing":
            yield ev.Evicted(id, member.attempt, "application_ended", None)
    yield from finish_application(state, command.id)
