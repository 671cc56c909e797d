"""Asks that would not fit even if nothing were held, as the nodes and queues are declared."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ledger.core.model.values import GPU_MILLI, GPU_MILLI_OF, Ask, Device, Gpus, lineage
from ledger.core.placement import best_fit, fit
from ledger.core.state.loads import add_amounts, demand_of, memory_of
from ledger.core.state.records import Allocation, DeviceRecord, Node
from ledger.core.state.state import State


def first_of(state: State, waiting: Iterable[Allocation]) -> tuple[Allocation, str] | None:
    """The first such ask, and why, as the end of a sentence. Health and status pass, so they are no cause."""
    for one in {fit.describe(one.ask): one for one in waiting}.values():
        if why := _beyond_a_limit(state, [one.ask]) or _beyond_every_node(state, one.ask):
            return one, why
    return None


def together(state: State, waiting: Sequence[Allocation]) -> str | None:
    """Why members that could each fit could not all at once. These are bounds, so a bad packing is not found out."""
    asks = [one.ask for one in waiting]
    if why := _beyond_a_limit(state, asks):
        return why
    kinds = {fit.describe(ask): ask for ask in asks}
    for kind, members in Counter(map(fit.describe, asks)).items():
        if (most := sum(_room(state, node, kinds[kind], members) for node in state.nodes.values())) < members:
            return f"the nodes have room for at most {most} of {members} like members"
    needed = sum(demand_of(ask).get(GPU_MILLI, 0) for ask in asks)
    if needed > (declared := sum(one.spec.milli for one in state.devices.values() if not one.instances)):
        return f"it needs {needed} {GPU_MILLI}, and the nodes have {declared} in all"
    return None


def is_indispensable(state: State, waiting: Sequence[Allocation]) -> bool:
    """Whether their gang lacks just these for its size, and has no other kind of member to take instead."""
    if (id := waiting[0].ask.application) is None:
        return False
    application, members = state.applications[id], state.members[id]
    pending = [one.ask for one in map(state.allocations.__getitem__, members.ids) if one.state == "pending"]
    lacks = application.min_members - application.completed - members.active
    return lacks == len(waiting) and (lacks == len(pending) or len(set(map(fit.describe, pending))) == 1)


def of_its_kind(state: State, node: Node, gpus: Gpus) -> list[DeviceRecord]:
    """The devices that would do if they were idle and well."""
    devices = [state.devices[id] for id in node.devices]
    return [one for one in devices if not one.instances and best_fit.could_serve(one.spec, gpus)]


def _room(state: State, node: Node, ask: Ask, enough: int) -> int:
    """No more asks like this one than so many fit an idle node."""
    if best_fit.unselected(node, ask):
        return 0
    bounds = [node.resources.get(name, 0) // amount for name, amount in ask.resources.items() if amount]
    if gpus := ask.gpus:
        shares = [_shares(one.spec, gpus) for one in of_its_kind(state, node, gpus)]
        bounds.append(sum(shares) // gpus.count if len(shares) >= gpus.count else 0)
    return min(bounds, default=enough)


def _shares(device: Device, gpus: Gpus) -> int:
    sizes = (device.milli, gpus.milli), (device.memory_mib or 0, memory_of(device, gpus.milli, gpus.memory_mib))
    return min([device.slots, *(has // needs for has, needs in sizes if needs)])


def _beyond_a_limit(state: State, asks: Sequence[Ask]) -> str | None:
    """They are all of one queue."""
    demand, count = dict[str, int](), sum(ask.gpus.count for ask in asks if ask.gpus)
    for ask in asks:
        add_amounts(demand, demand_of(ask), 1)
        if (gpus := ask.gpus) and gpus.milli and gpus.models and len(set(gpus.models)) == 1:
            add_amounts(demand, {GPU_MILLI_OF + gpus.models[0]: gpus.count * gpus.milli}, 1)
    for queue in (state.queues[path] for path in lineage(asks[0].queue)):
        if queue.max_devices is not None and count > queue.max_devices:
            return f"it needs more than all {queue.max_devices} max_devices of queue {queue.path}"
        for name, limit in queue.max.items():
            if demand.get(name, 0) > limit:
                return f"it needs {demand[name]} {name}, and queue {queue.path} may use {limit} in all"
    return None


def _beyond_every_node(state: State, ask: Ask) -> str | None:
    nodes = [node for node in state.nodes.values() if not best_fit.unselected(node, ask)]
    if not nodes:
        return "no node has the labels that it selects" if state.nodes else "no node is declared"
    which = "node that it selects" if len(nodes) < len(state.nodes) else "node"
    if gpus := ask.gpus:
        counts = [len(of_its_kind(state, node, gpus)) for node in nodes]
        if (most := max(counts)) < gpus.count:
            has = f"more than {most} of the {gpus.count} devices" if most else "a device of the kind"
            return f"no {which} has {has} that it asks for"
        nodes = [node for node, count in zip(nodes, counts, strict=True) if count >= gpus.count]
    lacks = [{name for name, amount in ask.resources.items() if amount > one.resources.get(name, 0)} for one in nodes]
    if all(lacks):
        names = " and ".join(sorted(set[str]().union(*lacks)))
        return f"no {which}{' with such devices' * bool(gpus)} has the {names} that it asks for"
    return None
