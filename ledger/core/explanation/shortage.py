"""What an ask is short of, who holds it, and how many of them must go at the least."""

from collections import Counter
from collections.abc import Collection, Iterable
from math import inf
from typing import NamedTuple

from ledger.core.model.values import Ask, Gpus, is_within, lineage
from ledger.core.placement import best_fit
from ledger.core.state.availability import why_unavailable
from ledger.core.state.loads import demand_of, memory_of
from ledger.core.state.records import Node
from ledger.core.state.state import State


class Shortage(NamedTuple):
    """No fewer than `least` must go, and one of `holders`, the likeliest first, is among them. Infinite: no use."""

    least: float
    holders: list[str]


NONE = Shortage(0, [])
HOPELESS = Shortage(inf, [])


def worst(shortages: Iterable[Shortage]) -> Shortage:
    """Of shortages that must all be made up: the highest bound, and the holders of the first."""
    real = [shortage for shortage in shortages if shortage.least]
    return Shortage(max(shortage.least for shortage in real), real[0].holders) if real else NONE


def to_cover(missing: int, amounts: Iterable[int]) -> float:
    """How few of these amounts add up to what is missing."""
    count = 0
    for amount in sorted(amounts, reverse=True):
        if missing <= 0:
            break
        missing, count = missing - amount, count + 1
    return count if missing <= 0 else inf


def _of_amount(state: State, name: str, missing: int, among: Iterable[str]) -> Shortage:
    return _of_held(state, missing, {id: amount for id in among if (amount := state.grant(id).charge.get(name))})


def _of_held(state: State, missing: int, held: dict[str, int]) -> Shortage:
    holders = sorted(held, key=lambda id: (-min(held[id], missing), held[id], -state.grant(id).seq))
    return Shortage(to_cover(missing, held.values()), holders)


def in_quotas(state: State, ask: Ask, among: Collection[str]) -> Shortage:
    """As far as it is known wherever the ask lands."""
    shortages, demand = [], demand_of(ask)

    def within(path: str) -> list[str]:
        return [id for id in among if is_within(state.allocations[id].ask.queue, path)]

    for path in reversed(lineage(ask.queue)):
        most = state.queues[path].max_devices
        if most is not None and ask.gpus and (missing := state.queue_loads[path].devices + ask.gpus.count - most) > 0:
            held = {id: count for id in within(path) if (count := len(state.grant(id).shares))}
            shortages.append(_of_held(state, missing, held))
        for name, limit in state.queues[path].max.items():
            missing = state.queue_loads[path].used.get(name, 0) + demand.get(name, 0) - limit
            if name in demand and missing > 0:
                shortages.append(_of_amount(state, name, missing, within(path)))
    return worst(shortages)


def on_node(state: State, node: Node, ask: Ask, among: Collection[str]) -> Shortage:
    """`among` are those of the node's holders that may go."""
    if node.cordoned or node.missing or best_fit.unselected(node, ask):
        return HOPELESS
    shortages = [_of_devices(state, node, ask.gpus, among)] if ask.gpus else []
    for name in best_fit.lacking(state, node, ask):
        missing = state.node_loads[node.id].used.get(name, 0) + ask.resources[name] - node.resources.get(name, 0)
        shortages.append(_of_amount(state, name, missing, among))
    return worst(shortages)


def _of_devices(state: State, node: Node, gpus: Gpus, among: Collection[str]) -> Shortage:
    each = sorted((_of_device(state, id, gpus, among) for id in node.devices), key=lambda shortage: shortage.least)
    cheapest = [shortage.least for shortage in each[: gpus.count]]
    if len(cheapest) < gpus.count or cheapest[-1] == inf:
        return HOPELESS
    if cheapest[-1] == 0:
        return NONE
    helps = Counter(id for shortage in each if shortage.least < inf for id in shortage.holders)
    # One holder can free several devices at once.
    return Shortage(max(cheapest[-1], to_cover(int(sum(cheapest)), helps.values())), list(helps))


def _of_device(state: State, id: str, gpus: Gpus, among: Collection[str]) -> Shortage:
    device, load = state.devices[id], state.device_loads[id]
    spec = device.spec
    if not (device.present and device.healthy and best_fit.could_serve(spec, gpus)) or device.instances:
        return HOPELESS
    if spec.parent in state.devices and not state.devices[spec.parent].healthy:
        return HOPELESS
    if why_unavailable(state, device) is not None:
        # A conflict, a held parent or an absent twin: it may pass when someone on this node goes.
        return Shortage(1, sorted(among)) if among else HOPELESS
    memory = memory_of(spec, gpus.milli, gpus.memory_mib)
    if load.has_room(spec, gpus.milli, memory):
        return NONE
    shares = {holder: share for holder, share in load.holders.items() if holder in among}
    slots = 1 if gpus.milli >= spec.milli or load.is_whole(spec) else spec.slots
    least = max(
        to_cover(len(load.holders) + 1 - slots, [1] * len(shares)),
        to_cover(load.milli + gpus.milli - spec.milli, [share.milli for share in shares.values()]),
        to_cover(load.memory_mib + memory - (spec.memory_mib or 0), [share.memory_mib for share in shares.values()]),
    )
    return Shortage(least, sorted(shares, key=lambda holder: (-shares[holder].milli, -state.grant(holder).seq)))
