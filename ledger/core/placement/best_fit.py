"""Best fit: the fullest device that has room, on the node with the fewest idle devices that will do."""

from collections.abc import Container, Iterable
from itertools import filterfalse, islice

from ledger.core.model.values import Ask, Device, Gpus, Share
from ledger.core.placement.kept import Kept
from ledger.core.state.availability import why_unavailable
from ledger.core.state.free_room_index import FULL, FreeRoom
from ledger.core.state.loads import DeviceLoad, charge_of, memory_of, share_of
from ledger.core.state.records import Node
from ledger.core.state.state import State

WHOLE = 1000
INDEXED_SELECTORS = 4
FEW_NODES = 256
"""A label that no more nodes have is the quicker way to them."""

Place = tuple[str, tuple[Share, ...]]
Headroom = dict[str, int]
"""What the queues still allow of the amounts that depend on the devices chosen."""


def unselected(node: Node, ask: Ask) -> list[str]:
    return [key for key, value in ask.node_selector.items() if node.labels.get(key) != value]


def lacking(state: State, node: Node, ask: Ask) -> dict[str, int]:
    """The resources of which a node has less left than the ask needs, and how much it has."""
    used, short = state.node_loads[node.id].used, {}
    for name, amount in ask.resources.items():
        left = node.resources.get(name, 0) - used.get(name, 0)
        if amount and amount > left:
            short[name] = max(left, 0)
    return short


def could_serve(spec: Device, gpus: Gpus) -> bool:
    """Whether a device would do if it were idle."""
    if gpus.models and spec.model not in gpus.models:
        return False
    return DeviceLoad().has_room(spec, gpus.milli, memory_of(spec, gpus.milli, gpus.memory_mib))


def suitable(state: State, node: Node, gpus: Gpus) -> list[Device]:
    """The devices of a node that could each take one share of the ask, fullest first."""
    found = []
    for position, id in enumerate(node.devices):
        device, load = state.devices[id], state.device_loads[id]
        spec = device.spec
        if (
            load.milli + gpus.milli <= spec.milli
            and (not gpus.models or spec.model in gpus.models)
            and load.has_room(spec, gpus.milli, memory_of(spec, gpus.milli, gpus.memory_mib))
            and why_unavailable(state, device) is None
        ):
            free_memory = (spec.memory_mib or 0) - load.memory_mib
            found.append((spec.milli - load.milli, not load.holders, free_memory, position, spec))
    return [entry[-1] for entry in sorted(found)]


def pick(
    state: State, node: Node, gpus: Gpus | None, headroom: Headroom, kept: Kept | None = None
) -> tuple[Share, ...] | None:
    """The shares that an ask would take on this node, if its devices have room beside what is `kept` for others."""
    if gpus is None:
        return ()
    devices = suitable(state, node, gpus)
    if kept is not None and node.id in state.reserved.on_node:
        barred = kept.barred(node)
        devices = [spec for spec in devices if spec.id not in barred]
    if len(devices) < gpus.count:
        return None
    if not headroom:
        return tuple([share_of(spec, gpus.milli, gpus.memory_mib) for spec in devices[: gpus.count]])
    shares = [share_of(spec, gpus.milli, gpus.memory_mib) for spec in devices]
    # If the best fit is beyond a limit on memory, the smallest shares may still be within it.
    smallest = sorted(shares, key=lambda share: share.memory_mib)
    return _within(headroom, shares, gpus.count) or _within(headroom, smallest, gpus.count)


def _within(headroom: Headroom, shares: list[Share], count: int) -> tuple[Share, ...] | None:
    chosen: list[Share] = []
    for share in shares:
        charge = charge_of({}, [*chosen, share])
        if all(amount <= headroom.get(name, amount) for name, amount in charge.items()):
            chosen.append(share)
            if len(chosen) == count:
                return tuple(chosen)
    return None


def place(
    state: State, ask: Ask, headroom: Headroom, kept: Kept | None = None, avoid: Container[str] = ()
) -> Place | None:
    """Where an ask fits best in the whole cluster."""
    refresh(state)
    gpus = ask.gpus
    # Where a queue's limit has a say, a miss tells nothing about the next ask.
    # Those for whom nothing is kept all find the same reserved, so they share misses of their own.
    outsider = kept is not None and kept.is_outsider
    shape = gpus, tuple(ask.resources.items()), tuple(ask.node_selector.items()), outsider
    misses = set() if headroom else state.free_room.misses(shape)
    for (milli, idle, model), nodes in _candidates(state, ask):
        if gpus and gpus.models and model not in gpus.models:
            continue
        # Nodes with too few idle devices for whole grants. One that can make up the number with an oversubscribed
        # device comes up again under the room that device has.
        if gpus and milli == gpus.milli == WHOLE and 0 < idle < gpus.count:
            continue
        for id in filterfalse(misses.__contains__, nodes):
            node = state.nodes[id]
            if not (lacking(state, node, ask) or unselected(node, ask)):
                shares = pick(state, node, gpus, headroom)
                if shares is not None:
                    if kept is not None and id in state.reserved.on_node:
                        shares = None if kept.barring_resources(node) else pick(state, node, gpus, headroom, kept)
                    if shares is not None and id not in avoid:
                        return id, shares
                    if shares is not None or not outsider:
                        continue  # It is no miss: the next ask of this shape may be allowed here.
            misses.add(id)
    return None


def _candidates(state: State, ask: Ask) -> Iterable[tuple[FreeRoom, list[str]]]:
    """The order is the same whichever index finds them."""
    milli = ask.gpus.milli if ask.gpus else FULL[0]
    for key, value in islice(ask.node_selector.items(), INDEXED_SELECTORS):
        if len(nodes := state.labelled.having(key, value)) <= FEW_NODES:
            return state.free_room.among(nodes, milli)
    return state.free_room.at_least(milli)


def refresh(state: State) -> None:
    """Bring the index of free room up to date."""
    while state.free_room.stale:
        id = state.free_room.stale.pop()
        node = state.nodes.get(id)
        state.free_room.update(id, set() if node is None or node.cordoned or node.missing else _free_rooms(state, node))


def _free_rooms(state: State, node: Node) -> set[FreeRoom]:
    rooms: set[FreeRoom] = set()
    idle: list[Device] = []
    devices, loads = state.devices, state.device_loads
    for id in node.devices:
        device, load = devices[id], loads[id]
        spec, holders = device.spec, len(load.holders)
        if holders and ((holders == 1 and load.milli >= spec.milli) or holders >= spec.slots):
            continue  # It is held whole, or has no slot left.
        if why_unavailable(state, device) is not None:
            continue
        if holders:
            rooms.add((spec.milli - load.milli, 0, spec.model or ""))
        else:
            idle.append(spec)
    for spec in idle:
        rooms.add((spec.milli, len(idle), spec.model or ""))
    return rooms or {FULL}
