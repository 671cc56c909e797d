"""Granting several members of an application together, and within one rack if they must be."""

from collections import Counter
from collections.abc import Generator
from datetime import datetime

from msgspec.structs import replace

from ledger.core.model import limits
from ledger.core.model.commands import AllocateGang, Member
from ledger.core.model.events import AnyFact
from ledger.core.model.refusals import REFUSALS, AskMismatch, NoCapacity, NodeUnavailable, QuotaExceeded, Reason
from ledger.core.model.values import GPU_MILLI, Ask
from ledger.core.placement.best_fit import WHOLE
from ledger.core.rules import checks
from ledger.core.rules.checks import Facts, require
from ledger.core.rules.granting import Together, completing, grant, shortfall
from ledger.core.rules.rehearsal import played, rehearsal
from ledger.core.state.loads import milli_of
from ledger.core.state.state import State

Label = tuple[str, str]

TRIED_GRANTS = 20_000
"""The events that may be tried out in the search for a label's value, while all other commands wait."""


def allocate_gang(state: State, command: AllocateGang, now: datetime) -> Facts:
    checks.find_application(state, command.id)
    members = sorted(command.members, key=lambda member: _difficulty(state, member))
    label, reasons = None, list[Reason]()
    if command.same is not None and not all((one := state.allocation(each.id)) and one.held for each in members):
        label, reasons = yield from _common_label(state, command, command.same, members, now)
    yield from completing(state, command.id, _all(state, command.id, members, label, reasons, now))


def _all(
    state: State, gang: str, members: list[Member], label: Label | None, reasons: list[Reason], now: datetime
) -> Facts:
    before, refused, together = state.seq, 0, Together(label, state.reserved.since_of_gang(gang))
    for member in members:
        against = yield from _one(state, gang, member, together, now)
        if against:
            reasons += [replace(reason, detail=f"Member {member.id}: {reason.detail}") for reason in against]
            refused += 1
            yield None
            if refused >= limits.REASONS:
                require(reasons)
    if refused or state.seq > before:
        require(reasons * bool(refused) + shortfall(state, state.applications.get(gang), refused))


def _one(
    state: State, gang: str, member: Member, together: Together, now: datetime
) -> Generator[AnyFact, None, list[Reason]]:
    facts, against = grant(state, member, member.ask and replace(member.ask, application=gang), now, together)
    known = state.allocation(member.id)
    if known and known.ask.application != gang:
        against.append(AskMismatch.reason(f"Allocation {member.id} is not of application {gang}."))
    if not against:
        yield from facts
    return against


def _ask_of(state: State, member: Member) -> Ask:
    known = state.allocation(member.id)
    return known.ask if known else member.ask or Ask()


def _difficulty(state: State, member: Member) -> tuple[bool, bool, bool, bool, int]:
    """Members with the least choice are placed first, so that the others do not take their only place."""
    known, ask = state.allocation(member.id), _ask_of(state, member)
    constrained = ask.node_selector or (ask.gpus and ask.gpus.models) or member.avoid_nodes
    return not member.devices, not member.node, not (known and known.reservation), not constrained, -milli_of(ask)


def _common_label(
    state: State, command: AllocateGang, key: str, members: list[Member], now: datetime
) -> Generator[None, None, tuple[Label, list[Reason]]]:
    """The first value under which all fit. If there is none, the roomiest, with what to say if that fails."""
    if (fixed := _fixed_value(state, command, key)) is not None:
        return (key, fixed), []
    idle: Counter[str] = Counter()
    for node in state.nodes.values():
        if key in node.labels:
            room = len(node.devices) * WHOLE - state.node_loads[node.id].used.get(GPU_MILLI, 0)
            idle[node.labels[key]] += 0 if node.cordoned or node.missing else room
    if not idle:
        raise NoCapacity(f"No node has the label {key}, on which the members must agree.")
    kept = (one.reservation.node for each in members if (one := state.allocations.get(each.id)) and one.reservation)
    reserved = {state.nodes[id].labels.get(key) for id in kept if id}
    needed, roomiest = (
        sum(milli_of(_ask_of(state, member)) for member in members),
        max(sorted(idle), key=idle.__getitem__),
    )
    budget, verdict = max(TRIED_GRANTS, 4 * len(members)), "has"
    # The tightest first, as in best fit. Idle room is a rough count, so those that seem too small are tried too.
    for value in sorted(idle, key=lambda value: (value not in reserved, idle[value] < needed, idle[value], value)):
        if budget < 0:
            verdict = "that was tried has"
            break
        with rehearsal(state):
            before = state.seq
            reasons = yield from played(state, _until_refused(state, command.id, members, (key, value), now))
            budget -= state.seq - before
        if not reasons or REFUSALS[reasons[0].code].rank < QuotaExceeded.rank:
            return (key, value), []  # What is against it then would be against any other too.
    detail = f"No one {key} {verdict} room for all {len(members)} members. The most is idle in {key}={roomiest}."
    return (key, roomiest), [NoCapacity.reason(detail)]


def _until_refused(state: State, gang: str, members: list[Member], label: Label, now: datetime) -> Facts:
    together = Together(label, state.reserved.since_of_gang(gang))
    for member in members:
        require((yield from _one(state, gang, member, together, now)))


def _fixed_value(state: State, command: AllocateGang, key: str) -> str | None:
    """The one that the gang's running members have, and the nodes that the command names."""
    held = state.members[command.id].ids if command.id in state.members else ()
    nodes = {one.held.node for id in held if (one := state.allocations[id]).held and one.state != "releasing"}
    for member in command.members:
        device = state.devices.get(member.devices[0]) if member.devices else None
        nodes.add(member.node or (device.node if device else ""))
    values = {state.nodes[id].labels.get(key): id for id in sorted(nodes & state.nodes.keys(), reverse=True)}
    if None in values:
        raise NodeUnavailable(f"Node {values[None]} has no label {key}, on which the members must agree.")
    if len(values) > 1:
        first, second, *_ = sorted(values.values())
        raise NodeUnavailable(f"Nodes {first} and {second} differ in the label {key}, on which the members must agree.")
    return next(iter(values), None)
