"""A state as bytes, and back. Only records are stored: loading them derives every sum again."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from ledger.core.model.rates import RatesView
from ledger.core.model.statements import Closings
from ledger.core.model.values import LineOrder
from ledger.core.model.views import SchedulerView
from ledger.core.state.records import Allocation, Application, DeviceRecord, Node, Queue
from ledger.core.state.state import State

VERSION = 2
"""Raise it whenever a record, or what `apply` makes of an event, changes. Other versions are ignored."""

PART_RECORDS = 200
PART_BYTES = 1024 * 1024


class Image(Struct, frozen=True):
    seq: int
    time: datetime
    totals: dict[str, list[int]] = {}
    queues: list[Queue] = []
    nodes: list[Node] = []
    devices: list[DeviceRecord] = []
    applications: list[Application] = []
    allocations: list[Allocation] = []
    left_unhealthy: list[tuple[str, str]] = []
    vacated: list[tuple[str, datetime]] = []
    rates: RatesView = RatesView()
    closings: Closings | None = None
    schedulers: list[SchedulerView] = []
    line_order: LineOrder | None = None


_LISTS = ("queues", "nodes", "devices", "applications", "allocations", "left_unhealthy", "vacated", "schedulers")


def size(state: State) -> int:
    """In records, of which a large one counts as many."""
    return len(state.nodes) + len(state.devices) + len(state.applications) + len(state.allocations) + state.bulk


def capture(state: State) -> Image:
    """Cheap, because records are immutable: the image stays true while the state moves on."""
    state.dropped_bulk = 0
    return Image(
        state.seq,
        state.time,
        {path: list(totals) for path, totals in state.totals.items()},
        list(state.queues.values()),
        list(state.nodes.values()),
        list(state.devices.values()),
        list(state.applications.values()),
        list(state.allocations.values()),
        list(state.left_unhealthy.items()),
        list(state.vacated.items()),
        state.rates,
        state.closings,
        list(state.schedulers.values()),
        state.line_order,
    )


def encode(image: Image) -> Iterator[bytes]:
    """JSON Lines in small parts, so that a caller can do other work between them."""
    yield msgspec.json.encode(replace(image, **{field: [] for field in _LISTS})) + b"\n"
    for field in _LISTS:
        for records in _in_parts(getattr(image, field)):
            yield msgspec.json.encode(Image(image.seq, image.time, **{field: records})) + b"\n"


def _in_parts(records: list[Any]) -> Iterator[Any]:
    part, size = [], 0
    for text in map(msgspec.json.encode, records):
        part.append(Raw(text))
        size += len(text)
        if len(part) == PART_RECORDS or size >= PART_BYTES:
            yield part
            part, size = [], 0
    if part:
        yield part


_PART = msgspec.json.Decoder(Image)


def decode(lines: bytes | Iterable[bytes]) -> State:
    return restore(map(_PART.decode, lines.splitlines() if isinstance(lines, bytes) else lines))


def restore(parts: Iterable[Image]) -> State:
    state = State()
    for part in parts:
        state.seq, state.time = part.seq, part.time
        state.totals.update(part.totals)
        state.rates, state.closings = part.rates if part.rates.rates else state.rates, part.closings or state.closings
        state.left_unhealthy.update(part.left_unhealthy)
        state.vacated.update(part.vacated)
        state.schedulers.update((one.name, one) for one in part.schedulers)
        state.line_order = part.line_order or state.line_order
        for queue in part.queues:
            state.put_queue(queue.path, queue)
        for node in part.nodes:
            state.put_node(node.id, node)
        for device in part.devices:
            state.put_device(device.spec.id, device)
        for application in part.applications:
            state.put_application(application.id, application)
        for allocation in part.allocations:
            state.put_allocation(allocation.id, allocation)
    return state
