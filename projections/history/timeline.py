"""What happened to one allocation, device, node, queue or application, told from the log itself."""

from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from ledger.core.explanation.narration import narrate
from ledger.core.model.answers import Kind, TimelineEntry
from ledger.core.model.events import AllocationFact, Event
from ledger.core.model.filters import EventFilter
from ledger.core.model.refusals import NotFound
from ledger.core.model.values import ROOT, Amount
from ledger.core.model.views import Page
from ledger.log import chain, read
from ledger.log.where import nodes_of_device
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
    if not await _ever_was(reading, kind, id):
        raise NotFound(f"There never was {'an' if kind[0] == 'a' else 'a'} {kind} {id}.")
    wanted = replace(EventFilter(start=start, end=end), **{kind: id})
    after, upto = (0, paging.after(Amount, head + 1) - 1) if newest_first else (paging.after(Amount, 0), head)
    rows = await read.search(connection, cluster, wanted, after, upto, paging.limit + 1, backwards=newest_first)
    events = [chain.decode(body) for _, _, body in rows]
    entries = narrated(events, await background(reading, events))
    return paging.page(entries, head, lambda entry: entry.seq, lambda entry: entry)


async def background(reading: Reading, events: Sequence[Event]) -> list[Event]:
    """A rollback does not say where its grant was. The allocation's earlier events do."""
    ids = {event.data.id for event in events if isinstance(event.data, AllocationFact)}
    return await read.about(reading.connection, reading.head.id, ids, max((event.seq for event in events), default=0))


def narrated(events: Sequence[Event], background: Sequence[Event]) -> list[TimelineEntry]:
    """An entry for each of the events, in their order."""
    known = {event.seq: event for event in (*background, *events)}
    told = {one.seq: one for one in narrate((known[seq] for seq in sorted(known)), {event.seq for event in events})}
    return [told[event.seq] for event in events]


async def _ever_was(reading: Reading, kind: Kind, id: str) -> bool:
    if kind == "device":
        return bool(await nodes_of_device(reading.connection, reading.head.id, id))
    return (kind, id) == ("queue", ROOT) or await read.mentions(reading.connection, reading.head.id, kind, id)
