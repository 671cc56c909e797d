"""A state as bytes, and back. Only records are stored: loading them derives every sum again."""

from collections.abc import Iterator
from datetime import datetime

import msgspec
from msgspec import Struct

from ledger.core.state.records import Allocation, Application, DeviceRecord, Node, Queue
from ledger.core.state.state import State

VERSION = 1
"""Raise it whenever a record, or what `apply` makes of an event, changes. Other versions are ignored."""

PART_RECORDS = 500


class Image(Struct, frozen=True):
    seq: int
    time: datetime
    totals: dict[str, list[int]] = {}
    queues: list[Queue] = []
    nodes: list[Node] = []
    devices: list[DeviceRecord] = []
    applications: list[Application] = []
    allocations: list[Allocation] = []


def size(state: State) -> int:
    return len(state.nodes) + len(state.devices) + len(state.applications) + len(state.allocations)


def capture(state: State) -> Image:
    """Cheap, because records are immutable: the image stays true while the state moves on."""
    return Image(
        state.seq,
        state.time,
        {path: list(totals) for path, totals in state.totals.items()},
        list(state.queues.values()),
        list(state.nodes.values()),
        list(state.devices.values()),
        list(state.applications.values()),
        list(state.allocations.values()),
    )


def encode(image: Image) -> Iterator[bytes]:
    """JSON Lines in small parts, so that a caller can do other work between them."""
    yield msgspec.json.encode(Image(image.seq, image.time, image.totals, image.queues)) + b"\n"
    for field in ("nodes", "devices", "applications", "allocations"):
        records = getattr(image, field)
        for start in range(0, len(records), PART_RECORDS):
            part = Image(image.seq, image.time, **{field: records[start : start + PART_RECORDS]})
            yield msgspec.json.encode(part) + b"\n"


_PART = msgspec.json.Decoder(Image)


def decode(lines: bytes) -> State:
    state = State()
    for line in lines.splitlines():
        part = _PART.decode(line)
        state.seq, state.time = part.seq, part.time
        state.totals.update(part.totals)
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
