"""How a cluster stands, for the overview. It reads a whole state, so it runs in the process that holds one."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from datetime import datetime, timedelta
from heapq import nsmallest

from msgspec import Struct, field
from msgspec.structs import replace

from api.console.cards import by_model
from api.console.conditions import Condition, condition, worth_drawing
from api.console.map_filter import UNKNOWN_MODEL
from ledger.core.model.card_count import cards_on
from ledger.core.model.limits import STUCK_SECONDS
from ledger.core.model.occupancy import occupancy_of
from ledger.core.model.views import DeviceUse, DeviceView
from ledger.core.state import to_views
from ledger.core.state.availability import why_unavailable
from ledger.core.state.records import Allocation, Node
from ledger.core.state.state import State
from ledger.log.database import Database
from projections.history import hindsight
from projections.history.queries import Moment
from projections.progress import Progress

LONG_WAIT = timedelta(hours=1)
NAMED = 6
MOST_MODELS = 50
_UNUSED = DeviceUse(0, 0)


class Cards(Struct):
    """`amounts` are in physical GPUs: `cards`, `held`, `idle` and `unavailable`.

    Among them, `assumed` and `absent` are parts of `held`, and `reserved` is a part of `idle`.
    """

    amounts: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    conditions: Counter[Condition] = field(default_factory=Counter)
    at_least: bool = False

    def add(self, other: "Cards", times: int = 1) -> None:
        for name, amount in other.amounts.items():
            self.amounts[name] += amount * times
        self.conditions.update({kind: count * times for kind, count in other.conditions.items()})
        self.at_least |= other.at_least


class Example(Struct, frozen=True):
    id: str
    name: str
    queue: str
    since: datetime
    reserved: bool


class Some(Struct, frozen=True):
    """How many allocations there are of a kind, and the oldest of them."""

    count: int
    oldest: list[Example]


class Standing(Struct, frozen=True):
    nodes: int
    total: Cards
    models: list[tuple[str, Cards]]
    models_left_out: int
    waiting: Some
    long_waits: int
    stuck: Some
    owing: int
    conflicts: int
    missing: list[str]
    cordoned: list[str]


def _cards(state: State, node: Node, guessed: dict[str, DeviceUse]) -> dict[str, Cards]:
    devices = [to_views.device_view(state, id) for id in node.devices]
    is_open = not (node.cordoned or node.missing)
    takers = {id for id in node.devices if is_open and why_unavailable(state, state.devices[id]) is None}
    found = {}
    for model, (own, (count, held)) in by_model(devices, node.labels).items():
        present = occupancy_of([one for one in own if one.present], {}).taken
        idle = _taken_with(own, takers) - held
        amounts = {
            "cards": count.cards,
            "held": held,
            "idle": idle,
            "unavailable": max(0, count.cards - present - idle),
            "absent": held - present,
            "reserved": _taken_with(own, takers & {one.id for one in own if one.reserved_for}) - held,
            "assumed": occupancy_of([replace(one, used=guessed.get(one.id, _UNUSED)) for one in own], {}).taken,
        }
        found[model or UNKNOWN_MODEL] = Cards(amounts, Counter(map(condition, worth_drawing(own))), count.at_least)
    return found


def _taken_with(devices: list[DeviceView], filled: set[str]) -> float:
    """How many cards would be taken if these devices were full."""
    full = [replace(one, used=DeviceUse(one.milli, 0)) if one.id in filled else one for one in devices]
    return occupancy_of(full, {}).taken


def _likeness(state: State, node: Node, guessed: dict[str, DeviceUse]) -> Hashable:
    """Nodes for which this is equal have the same `_cards`. Most of a large cluster is copies of a few nodes."""
    kinds, has_parts = [], False
    for id in node.devices:
        device, load = state.devices[id], state.device_loads[id]
        is_troubled = load.contenders or device.quarantined or not (device.healthy and device.present)
        if is_troubled or state.reserved.on_device(node.id, id):
            return node.id
        spec = device.spec
        card = spec.parent or (id if device.instances else None)
        place = node.devices.index(card) if card and card in node.devices else card
        use = load.milli, load.memory_mib, len(load.holders), guessed.get(id)
        kinds.append((spec.model, spec.milli, spec.memory_mib, spec.part, place, bool(spec.parent), use))
        has_parts |= spec.part is not None and not spec.parent
    # Only where instances name no card do the node's labels count.
    count = has_parts and cards_on((state.devices[id].spec for id in node.devices), node.labels)
    return node.cordoned or node.missing, count, frozenset(Counter(kinds).items())


def _by_model(state: State) -> dict[str, Cards]:
    guessed: dict[str, DeviceUse] = {}
    for one in state.allocations.values():
        for share in grant.shares if (grant := one.held) and grant.assumed else ():
            used = guessed.get(share.device, _UNUSED)
            guessed[share.device] = DeviceUse(used.milli + share.milli, used.memory_mib + share.memory_mib)
    alike = defaultdict(list)
    for node in state.nodes.values():
        alike[_likeness(state, node, guessed)].append(node)
    models: dict[str, Cards] = defaultdict(Cards)
    for nodes in alike.values():
        for model, cards in _cards(state, nodes[0], guessed).items():
            models[model].add(cards, len(nodes))
    return models


def _some(aged: Iterable[tuple[datetime, Allocation]]) -> Some:
    every = list(aged)
    oldest = nsmallest(NAMED, every, key=lambda pair: (pair[0], pair[1].seq))
    examples = [
        Example(one.id, one.ask.name or one.id, one.ask.queue, since, bool(one.reservation)) for since, one in oldest
    ]
    return Some(len(every), examples)


async def standing(database: Database, cluster: str, moment: Moment, time: datetime, progress: Progress) -> Standing:
    async with hindsight.state_at(database, cluster, moment) as state:
        models, total = _by_model(state), Cards()
        for cards in models.values():
            total.add(cards)
        allocations = state.allocations.values()
        waiting = [(one.waiting_since, one) for one in allocations if one.state == "pending"]
        unbound = [
            (state.grant(one.id).granted_at, one) for one in allocations if one.state in ("allocated", "binding")
        ]
        return Standing(
            nodes=len(state.nodes),
            total=total,
            models=sorted(models.items(), key=lambda pair: (-pair[1].amounts["cards"], pair[0]))[:MOST_MODELS],
            models_left_out=max(0, len(models) - MOST_MODELS),
            waiting=_some(waiting),
            long_waits=sum(time - since > LONG_WAIT for since, _ in waiting),
            stuck=_some(pair for pair in unbound if (time - pair[0]).total_seconds() > STUCK_SECONDS),
            owing=sum(bool(one.undo) for one in allocations),
            conflicts=sum(load.conflicted for load in state.node_loads.values()),
            missing=sorted(node.id for node in state.nodes.values() if node.missing),
            cordoned=sorted(node.id for node in state.nodes.values() if node.cordoned),
        )
