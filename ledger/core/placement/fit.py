"""Whether an ask can be granted now: where, or every reason why not."""

from collections import Counter
from collections.abc import Collection
from datetime import datetime

from ledger.core.model.refusals import (
    DeviceBusy,
    DeviceUnavailable,
    Invalid,
    NoCapacity,
    NodeUnavailable,
    QueueClosed,
    QuotaExceeded,
    Reason,
    UnknownReference,
)
from ledger.core.model.values import GPU_MILLI, Ask, Gpus, is_derived, is_within, lineage
from ledger.core.placement import best_fit, kept_reasons
from ledger.core.placement.best_fit import Headroom, Place
from ledger.core.placement.kept import Kept
from ledger.core.state.availability import why_unavailable
from ledger.core.state.loads import charge_of, demand_of, share_of
from ledger.core.state.records import DeviceRecord, Node
from ledger.core.state.state import State

DESCRIBED_HOLDERS = 3
DESCRIBED_MODELS = 10


def fit(
    state: State,
    ask: Ask,
    node: str | None,
    devices: tuple[str, ...] | None,
    id: str | None = None,
    avoid: Collection[str] = (),
    gang_since: datetime | None = None,
) -> tuple[Place | None, list[Reason]]:
    """The place for an ask, which may be granted only if there are no reasons.

    With its `id`, it may use what is kept for it.
    """
    reasons = check_count(ask, devices) + check_place(state, node, devices)
    count = ask.gpus.count if ask.gpus else 0
    if reasons:
        return None, reasons + over_quota(state, ask.queue, demand_of(ask), count)
    kept = Kept(state, ask, id, gang_since) if state.reserved.of_party else None
    place: Place | None
    if devices and ask.gpus:
        place = _on_devices(state, ask, ask.gpus, devices, reasons)
        if place[0] in avoid:
            reasons.append(NodeUnavailable.reason(f"Node {place[0]} is in `avoid_nodes`."))
    else:
        headroom = _headroom(state, ask.queue)
        place = _search(state, ask, node, headroom, kept, avoid)
        if place is None and headroom:
            # Then it is a quota that is in the way, if anything fits at all.
            place = _search(state, ask, node, {}, kept, avoid)
        if node is not None:
            reasons += _node_reasons(state, state.nodes[node], ask)
        if place is None:
            no_room = _no_room(state, ask, node, avoid)
            reasons.append(kept_reasons.added_to(no_room, kept, node, avoid) if kept else no_room)
    charge = charge_of(ask.resources, place[1]) if place else demand_of(ask)
    if kept is not None and place is not None:
        reasons = kept_reasons.against(kept, place, charge) + reasons
    return place, over_quota(state, ask.queue, charge, count) + reasons


def check_count(ask: Ask, devices: tuple[str, ...] | None) -> list[Reason]:
    count = ask.gpus.count if ask.gpus else 0
    if devices is not None and len(devices) != count:
        return [Invalid.reason(f"`devices` names {len(devices)}, but the ask is for {count}.")]
    return []


def check_place(state: State, node: str | None, devices: tuple[str, ...] | None) -> list[Reason]:
    """A named node and named devices must exist, and be together."""
    reasons = []
    if node is not None and node not in state.nodes:
        reasons.append(UnknownReference.reason(f"There is no node {node}. Declare it first."))
        node = None
    for id in devices or ():
        device = state.devices.get(id)
        if device is None:
            reasons.append(UnknownReference.reason(f"There is no device {id}. Declare it with its node first."))
        elif node is not None and device.node != node:
            reasons.append(Invalid.reason(f"`devices` must all be on {node}, but {id} is on {device.node}."))
        elif device.spec.parent in (devices or ()):
            reasons.append(Invalid.reason(f"`devices` names both {device.spec.parent} and its instance {id}."))
        else:
            node = device.node
    return reasons


def closed(state: State, queue: str) -> list[Reason]:
    return [
        QueueClosed.reason(f"Queue {path} is closed. Open it, or use another.")
        for path in lineage(queue)
        if state.queues[path].closed
    ]


def over_quota(state: State, queue: str, charge: dict[str, int], devices: int = 0) -> list[Reason]:
    reasons = []
    for path in lineage(queue):
        most = state.queues[path].max_devices
        if most is not None and devices and (held := state.queue_loads[path].devices) + devices > most:
            detail = f"Queue {path} holds {held} of its {most} max_devices, and this needs {devices} more."
            reasons.append(QuotaExceeded.reason(detail))
        for name, limit in state.queues[path].max.items():
            amount, used = charge.get(name, 0), state.queue_loads[path].used.get(name, 0)
            if amount and used + amount > limit:
                detail = f"Queue {path} uses {used} of its {limit} {name}, and this needs {amount} more."
                reasons.append(QuotaExceeded.reason(detail))
    return reasons


def _headroom(state: State, queue: str) -> Headroom:
    headroom: Headroom = {}
    for path in lineage(queue):
        for name, limit in state.queues[path].max.items():
            if name != GPU_MILLI and is_derived(name):
                left = limit - state.queue_loads[path].used.get(name, 0)
                headroom[name] = min(left, headroom.get(name, left))
    return headroom


def _search(
    state: State, ask: Ask, node: str | None, headroom: Headroom, kept: Kept | None, avoid: Collection[str]
) -> Place | None:
    if node is None:
        return best_fit.place(state, ask, headroom, kept, avoid)
    shares = best_fit.pick(state, state.nodes[node], ask.gpus, headroom, kept)
    return None if shares is None else (node, shares)


def _node_reasons(state: State, node: Node, ask: Ask) -> list[Reason]:
    reasons = []
    if node.cordoned or node.missing:
        status = "missing" if node.missing else "cordoned"
        reasons.append(NodeUnavailable.reason(f"Node {node.id} is {status}{f' ({node.reason})' * bool(node.reason)}."))
    for key in best_fit.unselected(node, ask):
        reasons.append(NodeUnavailable.reason(f"Node {node.id} lacks the label {key}={ask.node_selector[key]}."))
    for name, left in best_fit.lacking(state, node, ask).items():
        reasons.append(
            NoCapacity.reason(f"Node {node.id} has {left} {name} left, and this needs {ask.resources[name]}.")
        )
    return reasons


def _on_devices(state: State, ask: Ask, gpus: Gpus, ids: tuple[str, ...], reasons: list[Reason]) -> Place:
    devices = [state.devices[id] for id in ids]
    node = state.nodes[devices[0].node]
    reasons += _node_reasons(state, node, ask)
    shares = tuple([share_of(device.spec, gpus.milli, gpus.memory_mib) for device in devices])
    for device, share in zip(devices, shares, strict=True):
        spec, load = device.spec, state.device_loads[share.device]
        if why := why_unavailable(state, device):
            holders = state.oldest_first([*load.holders, *load.contenders])
            reasons.append(DeviceUnavailable.reason(f"{spec.id} on {node.id} {why}.", holders))
        if gpus.models and spec.model not in gpus.models:
            detail = f"{spec.id} on {node.id} is {spec.model or 'of no known model'}, not {' or '.join(gpus.models)}."
            reasons.append(DeviceUnavailable.reason(detail))
        if not load.has_room(spec, share.milli, share.memory_mib):
            reasons.append(_busy(state, device, gpus, ask.queue))
    return node.id, shares


def _busy(state: State, device: DeviceRecord, gpus: Gpus, queue: str) -> Reason:
    spec, load = device.spec, state.device_loads[device.spec.id]
    holders = state.oldest_first(load.holders)
    if load.is_whole(spec):
        detail = f"is held whole by {_who(state, holders, queue)}"
    else:
        memory = "no known memory" if spec.memory_mib is None else f"{spec.memory_mib - load.memory_mib} MiB"
        detail = f"has {spec.milli - load.milli} milli, {memory} and {spec.slots - len(holders)} slots left"
        detail += f" beside {_who(state, holders, queue)}" if holders else ""
    others = len(best_fit.suitable(state, state.nodes[device.node], gpus))
    return DeviceBusy.reason(f"{spec.id} on {device.node} {detail}. Devices of that node with room: {others}.", holders)


def _who(state: State, holders: list[str], queue: str) -> str:
    """Names only those within the asker's `queue`, to which its token may be limited."""
    names = []
    for id in holders[:DESCRIBED_HOLDERS]:
        allocation, since = state.allocations[id], state.grant(id).granted_at
        name = is_within(allocation.ask.queue, queue) and allocation.ask.name
        names.append(f"{name or id} ({allocation.state}, granted {since:%Y-%m-%d %H:%M} UTC)")
    more = len(holders) - DESCRIBED_HOLDERS
    return ", ".join(names) + (f" and {more} more" if more > 0 else "")


def _no_room(state: State, ask: Ask, node_id: str | None, avoid: Collection[str]) -> Reason:
    if node_id is None or ask.gpus is None:
        outside = " outside `avoid_nodes`" if avoid else ""
        return NoCapacity.reason(f"No available node{outside} has room for {describe(ask)}.{_never(state, ask)}")
    node = state.nodes[node_id]
    found = len(best_fit.suitable(state, node, ask.gpus))
    holders = state.oldest_first({holder for id in node.devices for holder in state.device_loads[id].holders})
    detail = f"Node {node_id} has no room for {describe(ask)}: {found} of its {len(node.devices)} devices would do."
    whys = Counter(why_unavailable(state, state.devices[id]) for id in node.devices)
    detail += "".join(f" {'One' if count == 1 else f'Each of {count}'} {why}." for why, count in whys.items() if why)
    return NoCapacity.reason(detail, holders)


def _never(state: State, ask: Ask) -> str:
    """Why waiting would not help, where the inventory shows that at a glance."""
    models = ask.gpus.models if ask.gpus else None
    if models and not any(model in state.models for model in models):
        known = ", ".join(sorted(state.models)[:DESCRIBED_MODELS]) or "none"
        return f" No device is of that model. The cluster's models: {known}."
    if ask.gpus and ask.gpus.memory_mib and ask.gpus.memory_mib > (most := max(state.memories, default=0)):
        return f" No device is known to have more than {most} MiB." if most else " No device's memory is declared."
    return ""


def describe(ask: Ask) -> str:
    """An ask in a few words."""
    parts = []
    if gpus := ask.gpus:
        text = f"{gpus.count} GPU{'s' * (gpus.count > 1)}"
        text += f" ({' or '.join(gpus.models)})" if gpus.models else ""
        text += f" at {gpus.milli} milli" if gpus.milli < best_fit.WHOLE else ""
        parts.append(text + (f" with {gpus.memory_mib} MiB" if gpus.memory_mib else ""))
    parts += [f"{amount} {name}" for name, amount in ask.resources.items() if amount]
    parts += [f"the label {key}={value}" for key, value in ask.node_selector.items()]
    return ", ".join(parts) or "an empty ask"
