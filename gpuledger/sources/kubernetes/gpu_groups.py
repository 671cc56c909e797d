"""Which card each of KAI's groups of fractions is on. No I/O."""

from collections.abc import Sequence

from gpuledger.sources.kubernetes.facts import Value, Workload
from ledger.core.model.values import Device
from ledger.core.state.state import State


class GroupCard(Value, frozen=True):
    """The card of one of KAI's groups, which is a guess until its reservation pod has `named` it."""

    device: str
    named: bool


def cards_of_groups(devices: Sequence[Device], state: State, live: Sequence[Workload]) -> dict[str, GroupCard]:
    """An unnamed group stays where the ledger has a member. A new one takes the last free card."""
    members: dict[str, list[str]] = {}
    for workload in live:
        for use in workload.uses:
            if use.group:
                members.setdefault(use.group, []).append(workload.id)
    if not members:
        return {}
    ids = [device.id for device in devices]
    kept = (one.keeps for one in live if one.keeps)
    found = {use.group: GroupCard(use.id, True) for use in kept if use.group and use.id and use.id in ids}

    def rank(id: str, group: str) -> tuple[bool, bool, bool]:
        load = state.device_loads.get(id)
        on = {*load.holders, *load.contenders} if load else set()
        return any(card.device == id for card in found.values()), on.isdisjoint(members[group]), bool(on)

    for group in sorted(members.keys() - found.keys(), key=lambda group: (_is_new(members[group], state), group)):
        if ids:
            found[group] = GroupCard(min(reversed(ids), key=lambda id: rank(id, group)), False)
    return found


def _is_new(members: list[str], state: State) -> bool:
    return not any(id in state.allocations and state.allocations[id].held for id in members)
