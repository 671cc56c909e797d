"""Tables of nodes, devices and queues. A column that needs a second list reads it once, when it is first printed."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from gpuledger.cli.tables import QUEUES, Columns, flags, in_cards
from ledger.client import Client
from ledger.client.reads import AsOf
from ledger.core.model.card_count import CardCount, total_of
from ledger.core.model.occupancy import Occupancy, occupancy_of
from ledger.core.model.refusals import NoLeader
from ledger.core.model.values import lineage
from ledger.core.model.views import DeviceView, NodeView, QueueView, StateView


def node_columns(client: Client, when: AsOf | None = None, only: str | None = None) -> Columns[NodeView]:
    @cache
    def by_node() -> dict[str, list[DeviceView]]:
        return _by_node(client.devices(node=only, **(when or {})))

    def occupancy(node: NodeView) -> Occupancy:
        return occupancy_of(by_node().get(node.id, ()), node.labels)

    return {
        "id": lambda n: n.id,
        "status": lambda n: flags(cordoned=n.cordoned, missing=n.missing) or "ready",
        "devices": lambda n: len(n.devices),
        "gpus_used": lambda n: in_cards(occupancy(n).taken),
        "resources_used": lambda n: {name: f"{n.used.get(name, 0)}/{has}" for name, has in n.resources.items()},
        "reason": lambda n: n.reason,
        "gpus": lambda n: _shown(occupancy(n).cards),
    }


def _by_node(devices: Iterable[DeviceView]) -> dict[str, list[DeviceView]]:
    found = defaultdict(list)
    for device in devices:
        found[device.node].append(device)
    return found


def _shown(count: CardCount) -> str:
    return f"{in_cards(count.cards)}{'+' * count.at_least}"


def _device_status(device: DeviceView) -> list[str]:
    trouble = flags(absent=not device.present, unhealthy=not device.healthy, conflict=device.contenders)
    trouble += flags(quarantined=device.quarantined)
    use = "whole" if device.used.milli >= device.milli else "shared" if device.holders else "unavailable"
    kept = flags(reserved=device.reserved_for)
    return (trouble or ["free" if device.free else use] * bool(device.holders or not kept)) + kept


DEVICES: Columns[DeviceView] = {
    "id": lambda d: d.id,
    "node": lambda d: d.node,
    "status": _device_status,
    "milli": lambda d: f"{d.used.milli}/{d.milli}",
    "memory_mib": lambda d: d.memory_mib and f"{d.used.memory_mib}/{d.memory_mib}",
    "holders": lambda d: d.holders,
    "model": lambda d: d.model,
    "name": lambda d: None if d.index is None or d.parent else f"{d.node}:{d.index}",
    "part": lambda d: in_cards(d.part),
    "assumed": lambda d: d.assumed or None,
}


def queue_columns(client: Client, when: AsOf) -> Columns[QueueView]:
    @cache
    def physical() -> dict[str, float] | None:
        """None while the grants of an upgraded cluster are being built."""
        sums: dict[str, float] = defaultdict(float)
        at = when.get("at")
        try:
            for grant in client.grants(at=at, seq=when.get("seq"), open=None if at else True):
                if grant.physical_share is None:
                    return None
                for path in lineage(grant.queue):
                    sums[path] += grant.physical_share
        except NoLeader:
            return None
        return sums

    return {**QUEUES, "physical_gpus": lambda q: None if (sums := physical()) is None else in_cards(sums[q.path])}


def gpu_counts(state: StateView) -> dict[str, str | None]:
    devices = _by_node(state.devices)
    found = [occupancy_of(devices.get(node.id, ()), node.labels) for node in state.nodes]
    return {"all": _shown(total_of(one.cards for one in found)), "used": in_cards(sum(one.taken for one in found))}
