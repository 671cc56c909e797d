"""One cluster's live state: its records, the sums derived from them, and a journal that can take changes back."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, Literal

import msgspec

from ledger.core.model.limits import PendingLimit
from ledger.core.model.rates import RatesView
from ledger.core.model.statements import Closings, Statement
from ledger.core.model.values import EARLIEST, HELD, ROOT, Ask, LineOrder, lineage
from ledger.core.model.views import SchedulerView
from ledger.core.state.free_room_index import FreeRoomIndex
from ledger.core.state.label_index import LabelIndex
from ledger.core.state.loads import DeviceLoad, Members, NodeLoad, QueueLoad, add_amounts, demand_of
from ledger.core.state.records import (
    Allocation,
    Application,
    Declaration,
    DeviceRecord,
    GrantRecord,
    ImpossibleEvent,
    Inventory,
    InventoryChange,
    Node,
    Queue,
)
from ledger.core.state.reservations import Reservations

Kind = Literal[
    "allocation",
    "application",
    "device",
    "node",
    "queue",
    "totals",
    "count",
    "removed",
    "declarations",
    "left_unhealthy",
    "vacated",
    "rates",
    "closings",
    "statement",
    "inventory",
    "scheduler",
    "line_order",
]
Change = tuple[Kind, str, Any, Any]
"""What kind of record changed, its key, and the record before and after (None where there is none)."""

Mark = tuple[int, int, datetime]

ALLOCATED, BOUND, ROLLED_BACK, RELEASED = range(4)
"""Places in a queue's totals."""

BULK_BYTES = 4_096
"""A record counts once more for each time that it has this many bytes."""

_encode = msgspec.json.Encoder().encode


def size_of(value: object) -> int:
    return len(_encode(value))


def removal(kind: Literal["node", "queue"], id: str) -> str:
    """A key of `State.removed`."""
    return f"{kind} {id}"


class State:
    """Only `ledger.core.state.apply` changes a state, through the `put_` methods.

    Memory follows live work. What has ended moves to the `past_` maps and `removed`, where it stays until `forget`;
    a leader brings back from the log whatever its next commands name (`ledger.core.rules.recall`).
    """

    def __init__(self) -> None:
        self.seq = 0
        self.time = EARLIEST
        self.paused = False
        self.pending_limit: PendingLimit | None = None
        self.journal: list[Change] | None = None

        self.nodes: dict[str, Node] = {}
        self.devices: dict[str, DeviceRecord] = {}
        self.queues: dict[str, Queue] = {ROOT: Queue(ROOT, {}, {}, False)}
        self.totals: dict[str, list[int]] = {ROOT: [0, 0, 0, 0]}
        self.applications: dict[str, Application] = {}
        self.allocations: dict[str, Allocation] = {}
        self.left_unhealthy: dict[str, str] = {}
        """The devices that were unhealthy when they left the inventory, with the reason."""

        self.vacated: dict[str, datetime] = {}
        """For each device, since when it has not changed, and no known grant has left it or its instances."""

        self.rates = RatesView()
        self.closings: Closings | None = None
        self.schedulers: dict[str, SchedulerView] = {}
        self.line_order: LineOrder = "arrival"

        self.past_allocations: dict[str, Allocation] = {}
        self.past_applications: dict[str, Application] = {}
        self.declarations: dict[str, tuple[Declaration, ...]] = {}
        """By node, oldest first. Like what has ended, they are forgotten, and recalled when a command needs them."""

        self.removed: dict[str, bool] = {}

        self.node_loads: dict[str, NodeLoad] = {}
        self.device_loads: dict[str, DeviceLoad] = {}
        self.queue_loads: dict[str, QueueLoad] = {ROOT: QueueLoad()}
        self.members: dict[str, Members] = {}
        self.expiring: dict[str, datetime] = {}
        """When each grant with a time limit runs out, and each reservation."""

        self.reserved = Reservations()
        self.releasing: dict[str, GrantRecord] = {}
        self.replacing: dict[str, GrantRecord] = {}
        self.absent: set[str] = set()
        self.models: dict[str, int] = {}
        self.memories: dict[int, int] = {}
        self.offered: dict[str, int] = {}
        """How many nodes have each resource."""

        self.free_room = FreeRoomIndex()
        self.labelled = LabelIndex(self.nodes)
        self._unsummed: dict[str, Ask] = {}
        self._pending_asks = self._pending_bytes = 0
        self._counted: dict[str, Allocation | None] | None = None
        """While sums are put off: for each allocation that has changed, the record that they still count."""

        self._bulky: dict[tuple[Kind, str], int] = {}
        self.bulk = 0
        """What the large live records count beyond their number."""

        self.dropped_bulk = 0
        """The same for those replaced or ended since the last snapshot was captured."""

    def allocation(self, id: str) -> Allocation | None:
        return self.allocations.get(id) or self.past_allocations.get(id)

    def application(self, id: str) -> Application | None:
        return self.applications.get(id) or self.past_applications.get(id)

    def grant(self, id: str) -> GrantRecord:
        """The grant of an allocation that is known to be held."""
        grant = self.allocations[id].held
        if grant is None:
            raise KeyError(id)
        return grant

    def pending(self, queue: str) -> dict[str, int]:
        """What waits in a queue and below it. It is summed only when read: most asks are granted before that."""
        while self._unsummed:
            self._sum_pending(self._unsummed.popitem()[1], 1)
        return self.queue_loads[queue].summed_pending

    def bulk_of(self, kind: Kind, id: str) -> int:
        return self._bulky.get((kind, id), 0)

    def pending_size(self) -> tuple[int, int]:
        """How many asks are pending, and their bytes."""
        self.pending(ROOT)
        return self._pending_asks, self._pending_bytes

    def oldest_first(self, held: Collection[str]) -> list[str]:
        return sorted(held, key=lambda id: self.grant(id).seq) if len(held) > 1 else list(held)

    def forget(self, sparing: Iterable[Change] = ()) -> None:
        """Drop what has ended. The log must hold every event applied, but for those that made the changes spared."""
        spared = {key for _, key, _, _ in sparing}
        self.past_allocations = {id: one for id, one in self.past_allocations.items() if id in spared}
        self.past_applications = {id: one for id, one in self.past_applications.items() if id in spared}
        self.declarations = {node: one for node, one in self.declarations.items() if node in spared}
        self.removed = {key: one for key, one in self.removed.items() if key in spared}

    @contextmanager
    def summing_later(self) -> Iterator[None]:
        """For a run of events with no decision in between. What begins and ends within it is never summed at all."""
        if self._counted is not None:
            yield
            return
        self._counted = {}
        try:
            yield
        finally:
            try:
                self.catch_up()
            finally:
                self._counted = None

    def catch_up(self) -> None:
        """Make the loads and the indexes of allocations true. Inside `summing_later`, call it before reading one."""
        while self._counted:
            id, before = self._counted.popitem()
            try:
                self._recount(before, self.allocations.get(id))
            except KeyError as error:
                raise ImpossibleEvent(f"By event {self.seq}, {id} names {error}, which is not there.") from error

    def mark(self) -> Mark:
        """Start the journal if need be, and name the present point of it."""
        if self.journal is None:
            self.journal = []
        return len(self.journal), self.seq, self.time

    def take_back(self, mark: Mark) -> None:
        journal, self.journal = [] if self.journal is None else self.journal, None
        length, self.seq, self.time = mark
        while len(journal) > length:
            kind, key, before, after = journal.pop()
            if kind == "count":
                self.count(key, before, -after)
            else:
                getattr(self, "put_" + kind)(key, before)
        self.journal = journal

    def _put(self, kind: Kind, records: dict[str, Any], key: str, record: Any) -> None:
        self._weigh((kind, key), record)
        self._note(kind, records, key, record)

    def _note(self, kind: Kind, records: dict[str, Any], key: str, record: Any) -> None:
        if self.journal is not None:
            self.journal.append((kind, key, records.get(key), record))
        if record is None:
            del records[key]
        else:
            records[key] = record

    def _weigh(self, key: tuple[Kind, str], record: object) -> None:
        bulk = len(_encode(record)) // BULK_BYTES
        if bulk or self._bulky:
            dropped = self._bulky.pop(key, 0)
            self.bulk += bulk - dropped
            self.dropped_bulk += dropped
            if bulk:
                self._bulky[key] = bulk

    def put_node(self, id: str, node: Node | None) -> None:
        self.catch_up()
        self.labelled.replace(self.nodes.get(id), node)
        for record, sign in ((self.nodes.get(id), -1), (node, 1)):
            if record is not None:
                add_amounts(self.offered, dict.fromkeys(record.resources, 1), sign)
        self._put("node", self.nodes, id, node)
        self.free_room.gained(id)
        if node is None:
            del self.node_loads[id]
        elif id not in self.node_loads:
            self.node_loads[id] = NodeLoad()

    def put_device(self, id: str, device: DeviceRecord | None) -> None:
        self.catch_up()
        self.free_room.gained((device or self.devices[id]).node)
        for record, sign in ((self.devices.get(id), -1), (device, 1)):
            if record is not None and record.spec.model:
                add_amounts(self.models, {record.spec.model: 1}, sign)
            if record is not None and record.spec.memory_mib:
                add_amounts(self.memories, {record.spec.memory_mib: 1}, sign)
        self._put("device", self.devices, id, device)
        self.absent.discard(id)
        if device is None:
            del self.device_loads[id]
            return
        if id not in self.device_loads:
            self.device_loads[id] = DeviceLoad()
        if not device.present:
            self.absent.add(id)

    def put_queue(self, path: str, queue: Queue | None) -> None:
        self.catch_up()
        self._put("queue", self.queues, path, queue)
        if queue is None:
            del self.queue_loads[path]
        elif path not in self.queue_loads:
            self.queue_loads[path] = QueueLoad()

    def put_totals(self, path: str, totals: list[int] | None) -> None:
        self._put("totals", self.totals, path, totals)

    def put_removed(self, key: str, removed: bool | None) -> None:
        """Note that a node or queue once existed, which tells a resent removal from a mistaken one."""
        self._put("removed", self.removed, key, removed)

    def put_declarations(self, node: str, declarations: tuple[Declaration, ...] | None) -> None:
        self._note("declarations", self.declarations, node, declarations)

    def put_left_unhealthy(self, device: str, reason: str | None) -> None:
        self._note("left_unhealthy", self.left_unhealthy, device, reason)

    def put_vacated(self, device: str, at: datetime | None) -> None:
        self._note("vacated", self.vacated, device, at)

    def put_rates(self, _: str, rates: RatesView) -> None:
        if self.journal is not None:
            self.journal.append(("rates", "", self.rates, rates))
        self.rates = rates

    def put_closings(self, _: str, closings: Closings | None) -> None:
        if self.journal is not None:
            self.journal.append(("closings", "", self.closings, closings))
        self.closings = closings

    def put_scheduler(self, name: str, scheduler: SchedulerView | None) -> None:
        self._note("scheduler", self.schedulers, name, scheduler)

    def put_line_order(self, _: str, order: LineOrder) -> None:
        if self.journal is not None:
            self.journal.append(("line_order", "", self.line_order, order))
        self.line_order = order

    def put_statement(self, month: str, statement: Statement | None) -> None:
        """Only the journal has it, for the projections."""
        if self.journal is not None:
            self.journal.append(("statement", month, None, statement))

    def inventory(self, id: str, only: tuple[str, ...] | None = None) -> Inventory | None:
        if (node := self.nodes.get(id)) is None:
            return None
        ids = node.devices if only is None else only
        return Inventory(node, tuple([self.devices[device] for device in ids]), is_whole=only is None)

    def put_inventory(self, node: str, change: InventoryChange | None) -> None:
        """Date a change to a node's records, which do not say since when they have been so."""
        if self.journal is not None:
            self.journal.append(("inventory", node, None, change))

    def count(self, queue: str, total: int, by: int = 1) -> None:
        if self.journal is not None:
            self.journal.append(("count", queue, total, by))
        totals = self.totals
        for path in lineage(queue):
            totals[path][total] += by

    def put_application(self, id: str, application: Application | None) -> None:
        before = self.applications.pop(id, None) or self.past_applications.pop(id, None)
        if self.journal is not None:
            self.journal.append(("application", id, before, application))
        if application is not None:
            (self.applications if application.ended_seq is None else self.past_applications)[id] = application

    def put_allocation(self, id: str, after: Allocation | None) -> None:
        live = self.allocations.pop(id, None)
        before = live or self.past_allocations.pop(id, None)
        if self.journal is not None:
            self.journal.append(("allocation", id, before, after))
        if after is not None and (after.state != "released" or after.undo):
            self.allocations[id] = after
            if live is None or live.ask is not after.ask or live.errors is not after.errors:
                self._weigh(("allocation", id), (after.ask, after.errors))
        else:
            if after is not None:
                self.past_allocations[id] = after
            if self._bulky:
                self._weigh(("allocation", id), None)
            after = None
        if self._counted is None:
            self._recount(live, after)
        elif self._counted.setdefault(id, live) is after:
            del self._counted[id]

    def _recount(self, before: Allocation | None, after: Allocation | None) -> None:
        was = before.grant if before is not None and before.state in HELD else None
        now = after.grant if after is not None and after.state in HELD else None
        # Most steps of a held allocation leave it where it is.
        moves = was is None or now is None or was.charge is not now.charge
        if before is not None:
            self._index(before, was, -1, moves)
        if after is not None:
            self._index(after, now, 1, moves)

    def _index(self, allocation: Allocation, held: GrantRecord | None, sign: int, moves: bool) -> None:
        """Count an allocation into every sum, or with a negative sign out of them."""
        if held is not None:
            if moves:
                self._charge(allocation, held, sign)
            if held.expires_at is not None and allocation.state == "allocated":
                _keep(self.expiring, allocation.id, held.expires_at, sign)
            elif allocation.state == "releasing":
                _keep(self.releasing, allocation.id, held, sign)
                if held.node in self.reserved.on_node:
                    self.free_room.gained(held.node)
        elif allocation.state == "pending":
            if sign > 0:
                self._unsummed[allocation.id] = allocation.ask
            elif self._unsummed.pop(allocation.id, None) is None:
                self._sum_pending(allocation.ask, sign)
            if allocation.grant is not None and not allocation.grant.rolled_back:
                _keep(self.replacing, allocation.id, allocation.grant, sign)
            if allocation.reservation is not None:
                self.reserved.count(allocation, allocation.reservation, sign)
                _keep(self.expiring, allocation.id, allocation.reservation.expires_at, sign)
                if allocation.reservation.node is not None:
                    self.free_room.gained(allocation.reservation.node)
        else:
            return
        if allocation.ask.application is not None:
            self._enrol(allocation.ask.application, allocation, sign)

    def _sum_pending(self, ask: Ask, sign: int) -> None:
        self._pending_asks += sign
        self._pending_bytes += sign * size_of(ask)
        demand = demand_of(ask)
        for path in lineage(ask.queue):
            # A release may record an ask in a queue that does not exist, and end it at once.
            if load := self.queue_loads.get(path):
                add_amounts(load.summed_pending, demand, sign)

    def _charge(self, allocation: Allocation, grant: GrantRecord, sign: int) -> None:
        id, node = allocation.id, self.node_loads[grant.node]
        add_amounts(node.used, grant.charge, sign)
        for path in lineage(allocation.ask.queue):
            load = self.queue_loads[path]
            add_amounts(load.used, grant.charge, sign)
            load.devices += sign * len(grant.shares)
        if sign > 0:
            node.held.add(id)
            self.free_room.stale.add(grant.node)
        else:
            node.held.remove(id)
            self.free_room.gained(grant.node)
        if grant.conflict is not None and grant.conflicted:
            node.conflicted += sign
            for share in grant.shares:
                _keep(self.device_loads[share.device].contenders, id, share, sign)
        elif sign > 0:
            for share in grant.shares:
                self.device_loads[share.device].add(id, share)
        else:
            for share in grant.shares:
                self.device_loads[share.device].remove(id)

    def _enrol(self, application: str, allocation: Allocation, sign: int) -> None:
        members = self.members.get(application) or self.members.setdefault(application, Members())
        if allocation.state != "pending":
            members.held += sign
            if allocation.state != "releasing":
                members.active += sign
        if sign > 0:
            members.ids.add(allocation.id)
        else:
            members.ids.remove(allocation.id)
            if not members.ids:
                del self.members[application]


def _keep(index: dict[str, Any], key: str, value: Any, sign: int) -> None:
    if sign > 0:
        index[key] = value
    else:
        del index[key]
