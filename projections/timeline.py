"""What happened to one allocation, device, node, queue or application, told from the log itself."""

from datetime import datetime

from msgspec.structs import replace

from ledger.core.answers import Kind, TimelineEntry
from ledger.core.events import AllocationFact
from ledger.core.narration import narrate
from ledger.core.refusals import NotFound
from ledger.core.values import ROOT, Amount
from ledger.core.views import Page
from ledger.log import chain, read
from projections.reading import Paging, Reading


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
    wanted = replace(read.EventFilter(start=start, end=end), **{kind: id})
    after, upto = (0, paging.after(Amount, head + 1) - 1) if newest_first else (paging.after(Amount, 0), head)
    rows = await read.search(connection, cluster, wanted, after, upto, paging.limit + 1, backwards=newest_first)
    events = {seq: chain.decode(body) for seq, _, body in rows}
    # A rollback does not say where its grant was. The allocation's earlier events do.
    allocations = {event.data.id for event in events.values() if isinstance(event.data, AllocationFact)}
    known = {event.seq: event for event in await read.about(connection, cluster, allocations, max(events, default=0))}
    entries = list(narrate((event for _, event in sorted((known | events).items())), events))
    return paging.page(entries[::-1] if newest_first else entries, head, lambda entry: entry.seq, lambda entry: entry)


async def _ever_was(reading: Reading, kind: Kind, id: str) -> bool:
    if kind == "device":
        return bool(await read.nodes_of_device(reading.connection, reading.head.id, id))
    return (kind, id) == ("queue", ROOT) or await read.mentions(reading.connection, reading.head.id, kind, id)
