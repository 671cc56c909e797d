"""Starting an audit in the middle of a log, from a base state that it has to take on trust."""

from ledger.core.model.statements import following
from ledger.core.model.stored import StoredAsk, StoredDeviceV2, store_shares
from ledger.core.state.records import Allocation
from ledger.core.state.state import State
from projections.audit.capacity import Capacity, Card, Machine
from projections.audit.tally import Tally, Workload


def resume(tally: Tally, state: State) -> None:
    """Raises `Violation` if the base state itself leaves a device over-granted."""
    tally.seq, tally.time = state.seq, state.time
    tally.queues = set(state.queues)
    tally.terms = {name: one.term for name, one in state.schedulers.items()}
    tally.currency = state.rates.currency
    if closings := state.closings:
        tally.next_month, tally.closed_by = (following(closings.last), closings.tz, None), closings.seq
    tally.applications = {id: one.queue for id, one in state.applications.items()}
    tally.ending = {id for id, one in state.applications.items() if one.state == "ending"}
    _declare(tally.capacity, state)
    for id, allocation in state.allocations.items():
        tally.workloads[id] = one = _workload(allocation)
        if allocation.held:
            tally.capacity.put(id, one.node, one.shares, one.contending)
        if allocation.state != "released" and one.ask.application:
            tally.members[one.ask.application] += 1


def _declare(capacity: Capacity, state: State) -> None:
    for node in state.nodes.values():
        capacity.machines[node.id] = machine = Machine()
        for id in node.devices:
            device = state.devices[id]
            capacity.cards[id] = machine.cards[id] = card = Card(StoredDeviceV2.of(device.spec), node.id)
            card.healthy, card.present = device.healthy, device.present
        machine.open = not (node.cordoned or node.missing)
        if not all(card.present for card in machine.cards.values()):
            capacity.with_absent.add(node.id)
        machine.split = any(card.spec.parent for card in machine.cards.values())


def _workload(allocation: Allocation) -> Workload:
    one = Workload(StoredAsk.of(allocation.ask))
    one.state, one.attempt, one.owed = allocation.state, allocation.attempt, list(allocation.undo[::-1])
    if grant := allocation.grant:
        one.node, one.shares, one.steps = grant.node, store_shares(grant.shares), list(grant.steps)
        one.bound, one.contending = grant.bound_at is not None, grant.conflicted
        one.first_guess = allocation.guesses.first if allocation.guesses else None
    return one
