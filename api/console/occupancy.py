"""The map of every GPU. It reads a whole state, so it is drawn in the process that holds one."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from msgspec import Struct, field

from api.console import words
from api.console.cards import by_model
from api.console.conditions import Condition, condition, worth_drawing
from api.console.drawing import draw
from api.console.links import Links
from api.console.map_filter import UNKNOWN_MODEL, MapFilter, Matcher
from ledger.core.model.card_count import total_of
from ledger.core.model.occupancy import Occupancy, occupancy_of
from ledger.core.model.values import HELD
from ledger.core.model.views import DeviceView
from ledger.core.state import to_views
from ledger.core.state.records import Node
from ledger.core.state.state import State
from ledger.log.database import Database
from projections.history import hindsight
from projections.history.queries import Moment
from projections.progress import Progress
from projections.read_models import late_facts
from projections.read_models.reading import reading

NAMED_NODES = 150
NAMED_HOLDERS = 4
MOST_CELLS = 10_000
"""A larger map is drawn as parts, each of which opens on demand."""

PART_CELLS = 2_000


class Cell(Struct, frozen=True):
    id: str
    classes: str
    label: str


class Part(Struct):
    """Neighbouring nodes of one model, in a summary."""

    first: str
    last: str = ""
    nodes: int = 0
    conditions: Counter[Condition] = field(default_factory=Counter)


class Group(Struct):
    """One model of card. Its figures are of what the filter keeps in any condition, and `nodes` has what is shown."""

    counts: list[Occupancy] = []
    conditions: Counter[Condition] = field(default_factory=Counter)
    nodes: list[tuple[Node, list[DeviceView]]] = []

    @property
    def occupancy(self) -> Occupancy:
        return _summed(self.counts)

    def parts(self) -> Iterator[Part]:
        part = Part(self.nodes[0][0].id)
        for node, devices in self.nodes:
            if part.conditions.total() >= PART_CELLS:
                yield part
                part = Part(node.id)
            part.last, part.nodes = node.id, part.nodes + 1
            part.conditions.update(map(condition, devices))
        yield part


class Overview(Struct, frozen=True):
    """`conditions` and `shown` follow the filter. The rest is of the whole cluster, where a card counts once."""

    conditions: Counter[Condition]
    shown: int
    nodes: int
    occupancy: Occupancy
    free: int
    free_instances: int
    held: int
    pending: int
    conflicts: int
    models: list[str]
    named: bool
    summarised: bool
    html: str


def _summed(counts: list[Occupancy]) -> Occupancy:
    return Occupancy(total_of(one.cards for one in counts), sum(one.taken for one in counts))


def _is_instance(device: DeviceView) -> bool:
    return device.parent is not None or (device.part or 1) < 1


class Survey:
    """One pass over the nodes: the figures of the whole cluster, and what the filter keeps, by model."""

    def __init__(self, state: State, wanted: MapFilter) -> None:
        self._matcher, self._condition = Matcher(state, wanted), wanted.condition
        self.groups: dict[str, Group] = defaultdict(Group)
        self.counts: list[Occupancy] = []
        self.free: list[DeviceView] = []
        self.bare: list[Node] = []
        for _, node in sorted(state.nodes.items()):
            devices = [to_views.device_view(state, id) for id in node.devices]
            models = by_model(devices, node.labels)
            self.counts += [count for _, count in models.values()]
            self.free += [one for one in devices if one.free]
            if self._matcher.keeps_node(node):
                self._add(node, models)

    def _add(self, node: Node, models: dict[str | None, tuple[list[DeviceView], Occupancy]]) -> None:
        if not (models or self._condition) and self._matcher.keeps(node, None, None):
            self.bare.append(node)
        for model, (of_model, count) in models.items():
            if kept := [one for one in worth_drawing(of_model) if self._matcher.keeps(node, one, model)]:
                cards, group = {one.parent or one.id for one in kept}, self.groups[model or UNKNOWN_MODEL]
                on_cards = [one for one in of_model if (one.parent or one.id) in cards]
                # A node's labels count all of its cards, so they say nothing of some.
                group.counts.append(count if len(on_cards) == len(of_model) else occupancy_of(on_cards, {}))
                group.conditions.update(map(condition, kept))
                if shown := [one for one in kept if self._condition in (None, condition(one))]:
                    group.nodes.append((node, shown))


def _cell(state: State, device: DeviceView, late: set[str]) -> Cell:
    kind = condition(device)
    classes = f"{kind}{' mig' * _is_instance(device)}"
    index = "" if device.index is None else f", index {device.index}"
    label = f"{device.id} on {device.node}{index}: {'in conflict' if kind == 'conflict' else kind}"
    if kind == "shared":
        classes += f" q{max(1, 4 * device.used.milli // device.milli)}"
        label += f", {words.number(100 * device.used.milli / device.milli, 1)}% granted"
    if users := device.holders + device.contenders:
        classes += " assumed" * bool(device.assumed) + " late" * (not late.isdisjoint(users))
        told = (
            _name(state, id) + " (assumed)" * state.grant(id).assumed + " (reported late)" * (id in late)
            for id in users[:NAMED_HOLDERS]
        )
        label += "\n" + ", ".join(told) + f" and {len(users) - NAMED_HOLDERS} more" * (len(users) > NAMED_HOLDERS)
    if device.reserved_for:
        classes += " kept"
        label += "\nReserved for " + ", ".join(_name(state, id) for id in device.reserved_for[:NAMED_HOLDERS])
    return Cell(device.id, classes, label + (f"\n{device.reason[:200]}" if device.reason else ""))


def _name(state: State, id: str) -> str:
    return words.shortened(state.allocations[id].ask.name or id, 80)


async def _reported_late(database: Database, cluster: str, state: State, devices: list[DeviceView]) -> set[str]:
    users = {id for device in devices for id in device.holders + device.contenders}
    put_in = {id for id in users if id.endswith(hindsight.STAND_IN)}
    adopted = {id: grant for id in users - put_in if (grant := state.grant(id)).bound_seq == grant.seq}
    if not adopted:
        return put_in
    async with reading(database, cluster) as look:
        times = await late_facts.times_of(look, [grant.seq for grant in adopted.values()])
    return put_in | {id for id, grant in adopted.items() if late_facts.is_late(grant.granted_at, times[grant.seq])}


async def overview(
    database: Database, cluster: str, moment: Moment, wanted: MapFilter, link: Links, progress: Progress
) -> Overview:
    async with hindsight.state_at(database, cluster, moment) as state:
        survey = Survey(state, wanted)
        groups, bare = survey.groups, survey.bare
        shown = sorted(((model, one) for model, one in groups.items() if one.nodes), key=lambda pair: pair[0])
        drawn = [device for _, group in shown for _, devices in group.nodes for device in devices]
        nodes = len({device.node for device in drawn}) + len(bare)
        named = nodes <= NAMED_NODES if wanted.names is None else wanted.names
        summarised = len(drawn) > MOST_CELLS
        late = set() if summarised else await _reported_late(database, cluster, state, drawn)
        cells = {} if summarised else {device.id: _cell(state, device, late) for device in drawn}
        phases = Counter(allocation.state for allocation in state.allocations.values())
        return Overview(
            conditions=sum((group.conditions for group in groups.values()), Counter[Condition]()),
            shown=nodes,
            nodes=len(state.nodes),
            occupancy=_summed(survey.counts),
            free=len(survey.free),
            free_instances=sum(map(_is_instance, survey.free)),
            held=sum(phases[phase] for phase in HELD),
            pending=phases["pending"],
            conflicts=sum(load.conflicted for load in state.node_loads.values()),
            models=sorted({*state.models, *groups}),
            named=named,
            summarised=summarised,
            html=draw("cells", groups=shown, cells=cells, bare=bare, named=named, wanted=wanted, link=link),
        )
