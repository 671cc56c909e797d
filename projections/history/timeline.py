"""What happened to one allocation, device, node, queue or application, told from the log itself."""

import asyncio
from collections.abc import Sequence
from contextlib import aclosing
from datetime import datetime

from msgspec.structs import replace

from ledger.core.explanation.narration import narrate
from ledger.core.model.answers import Kind, TimelineEntry
from ledger.core.model.events import AllocationFact, Event
from ledger.core.model.filters import EventFilter
from ledger.core.model.refusals import NotFound
from ledger.core.model.values import ROOT, Amount
from ledger.core.model.views import Page
from ledger.core.state.records import Allocation
from ledger.log import chain, read
from ledger.log.where import nodes_of_device
from projections.read_models import usage
from projections.read_models.reading import Paging, Reading


async def find(
    reading: Reading,
    kind: Kind,
    id: str,
    paging: Paging,
    start: datetime | None = None,
    end: datetime | None = None,
    newest_first: bool = False,
) -> Page[TimelineEntry]:
    connection, cluster, head = reading.connection, reading.head.id, reading.head.seq
    if not await ever_was(reading, kind, id):
        raise NotFound(f"There never was {'an' if kind[0] == 'a' else 'a'} {kind} {id}.")
    wanted = replace(EventFilter(start=start, end=end), **{kind: id})
    after, upto = (0, paging.after(Amount, head + 1) - 1) if newest_first else (paging.after(Amount, 0), head)
    rows = await read.search(connection, cluster, wanted, after, upto, paging.limit + 1, backwards=newest_first)
    entries = await narrated(reading, [chain.decode(body) for _, _, body in rows])
    return paging.bounded_page(entries, head, lambda entry: entry.seq, rows.cut)


async def narrated(reading: Reading, events: Sequence[Event]) -> list[TimelineEntry]:
    """An entry for each of the events, in their order. A rollback does not say where its grant was: earlier ones do."""
    wanted = {event.seq for event in events}
    points = [(event.data.id, event.seq) for event in events if isinstance(event.data, AllocationFact)]
    told = list(narrate([event for event in events if not isinstance(event.data, AllocationFact)], wanted))
    archived = set()
    async for id, start, life in read.lives_from_records(reading.connection, reading.head.id, points):
        told += narrate(life, wanted, {id: start} if start else {})
        archived.add(id)
    points = [point for point in points if point[0] not in archived]
    allocations: dict[str, Allocation] = {}
    async with aclosing(read.leading_to(reading.connection, reading.head.id, points)) as chunks:
        async for chunk in chunks:
            told += await asyncio.to_thread(list, narrate(map(chain.decode, chunk), wanted, allocations))
            allocations = dict([allocations.popitem()])  # Only the last can have more events to come.
    by_seq = {entry.seq: entry for entry in told}
    return [by_seq[event.seq] for event in events]


async def ever_was(reading: Reading, kind: Kind, id: str) -> bool:
    if kind == "device":
        return bool(await nodes_of_device(reading.connection, reading.head.id, id))
    if (kind, id) == ("queue", ROOT) or await read.mentions(reading.connection, reading.head.id, kind, id):
        return True
    # A finished run declares nothing that it names.
    if kind == "queue":
        return await usage.was_charged(reading, id)
    wanted = replace(EventFilter(), **{kind: id})
    return bool(await read.search(reading.connection, reading.head.id, wanted, 0, reading.head.seq, 1))
