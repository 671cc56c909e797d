"""Asks that would not fit even if nothing were held, as the nodes and queues are declared."""

from collections.abc import Iterable

from ledger.core.model.values import Ask, Gpus, lineage
from ledger.core.placement import best_fit, fit
from ledger.core.state.loads import demand_of
from ledger.core.state.records import Allocation, DeviceRecord, Node
from ledger.core.state.state import State


def first_of(state: State, waiting: Iterable[Allocation]) -> tuple[Allocation, str] | None:
    """The first such ask, and why, as the end of a sentence. Health and status pass, so they are no cause."""
    for one in {fit.describe(one.ask): one for one in waiting}.values():
        if why := _beyond_a_limit(state, one.ask) or _beyond_every_node(state, one.ask):
            return one, why
    return None


def of_its_kind(state: State, node: Node, gpus: Gpus) -> list[DeviceRecord]:
    """The devices that would do if they were idle and well."""
    devices = [state.devices[id] for id in node.devices]
    return [one for one in devices if not one.instances and best_fit.could_serve(one.spec, gpus)]


def _beyond_a_limit(state: State, ask: Ask) -> str | None:
    demand, count = demand_of(ask), ask.gpus.count if ask.gpus else 0
    for queue in (state.queues[path] for path in lineage(ask.queue)):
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
