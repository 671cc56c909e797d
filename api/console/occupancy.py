"""The map of every GPU. It reads a whole state, so it is drawn in the process that `Queries.ask` runs."""

from collections import Counter, defaultdict
from typing import Literal

from msgspec import Struct

from api.console import words
from api.console.drawing import draw
from api.console.links import Links
from ledger.core.model.card_count import CardCount, total_of
from ledger.core.model.occupancy import occupancy_of
from ledger.core.model.values import HELD
from ledger.core.model.views import DeviceView
from ledger.core.state import to_views
from ledger.core.state.records import Node
from ledger.core.state.state import State
from ledger.log.replay import Replay

Condition = Literal["free", "shared", "whole", "unhealthy", "conflict", "unavailable"]

NAMED_NODES = 150
NAMED_HOLDERS = 4


def condition(device: DeviceView) -> Condition:
    """The one thing most worth knowing of a device."""
    if device.contenders:
        return "conflict"
    if not (device.healthy and device.present):
        return "unhealthy"
    if device.holders:
        return "whole" if len(device.holders) == 1 and device.used.milli >= device.milli else "shared"
    return "free" if device.free else "unavailable"


class MapFilter(Struct, frozen=True):
    text: str
    condition: Condition | None
    names: bool | None


class Cell(Struct, frozen=True):
    id: str
    condition: Condition
    classes: str
    label: str


class Overview(Struct, frozen=True):
    """The counts are of the whole cluster, whatever the filter leaves on the map. A card counts once."""

    conditions: Counter[str]
    nodes: int
    shown: int
    count: CardCount
    taken: float
    held: int
    pending: int
    conflicts: int
    named: bool
    html: str


def _cell(state: State, device: DeviceView) -> Cell:
    kind = condition(device)
    classes = f"{kind}{' mig' * bool(device.parent)}"
    label = f"{device.id} on {device.node}: {'in conflict' if kind == 'conflict' else kind}"
    if kind == "shared":
        classes += f" q{max(1, 4 * device.used.milli // device.milli)}"
        label += f", {words.number(100 * device.used.milli / device.milli, 1)}% granted"
    if users := device.holders + device.contenders:
        classes += " assumed" * any(state.grant(id).assumed for id in users)
        label += "\n" + ", ".join(_user(state, id) for id in users[:NAMED_HOLDERS])
        label += f" and {len(users) - NAMED_HOLDERS} more" if len(users) > NAMED_HOLDERS else ""
    return Cell(device.id, kind, classes, label + (f"\n{device.reason[:200]}" if device.reason else ""))


def _user(state: State, id: str) -> str:
    return (state.allocations[id].ask.name or id)[:80] + " (assumed)" * state.grant(id).assumed


def _matches(node: Node, model: str, text: str) -> bool:
    known = (node.id, model, *node.devices, *(f"{key}={value}" for key, value in node.labels.items()))
    return any(text in one.casefold() for one in known)


def overview(replay: Replay, wanted: MapFilter, link: Links) -> Overview:
    state, counts = replay.state, []
    conditions: Counter[str] = Counter()
    groups: dict[str, list[tuple[Node, list[Cell]]]] = defaultdict(list)
    for _, node in sorted(state.nodes.items()):
        devices = [to_views.device_view(state, id) for id in node.devices]
        counts.append(occupancy_of(devices, node.labels))
        model = " + ".join(sorted({one.model or "Unknown model" for one in devices if not one.parent})) or "No GPUs"
        # A GPU that is split into MIG instances is shown by them, and beside them only if it is held or in trouble.
        parents = {one.parent for one in devices}
        devices = [one for one in devices if one.id not in parents or condition(one) != "unavailable"]
        cells = [_cell(state, one) for one in devices]
        conditions.update(cell.condition for cell in cells)
        in_condition = wanted.condition is None or any(cell.condition == wanted.condition for cell in cells)
        if in_condition and (not wanted.text or _matches(node, model, wanted.text.casefold())):
            groups[model].append((node, cells))
    shown = sum(map(len, groups.values()))
    named = shown <= NAMED_NODES if wanted.names is None else wanted.names
    phases = Counter(allocation.state for allocation in state.allocations.values())
    return Overview(
        conditions=conditions,
        nodes=len(state.nodes),
        shown=shown,
        count=total_of(count.cards for count in counts),
        taken=sum(count.taken for count in counts),
        held=sum(phases[phase] for phase in HELD),
        pending=phases["pending"],
        conflicts=sum(load.conflicted for load in state.node_loads.values()),
        named=named,
        html=draw("cells", groups=sorted(groups.items()), named=named, link=link),
    )
