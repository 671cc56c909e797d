"""Events, as the console lists them."""

import asyncio
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from api.console.visit import Visit
from ledger.core.events import AllocationFact, Event
from ledger.core.narration import narrate
from ledger.log import chain, read

PAGES = {kind: f"{kind}s" for kind in ("allocation", "application", "device", "node", "queue")}


class Entry(Struct, frozen=True):
    event: Event
    name: str | None
    sentence: str
    stored: bytes

    @property
    def verb(self) -> str:
        return self.event.data.type.partition(".")[2]

    @property
    def page(self) -> str:
        """The family of pages that shows its subject."""
        return PAGES[self.event.data.type.partition(".")[0]]

    @property
    def json(self) -> str:
        return msgspec.json.format(self.stored).decode()


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


async def entries(visit: Visit, rows: Sequence[tuple[int, bytes, bytes]]) -> list[Entry]:
    """Telling an allocation's event takes the earlier ones about it."""
    events = await asyncio.to_thread(lambda: [chain.decode(body) for _, _, body in rows])
    ids = {event.data.id for event in events if isinstance(event.data, AllocationFact)}
    async with visit.reading() as look:
        earlier = await read.about(look.connection, look.head.id, ids, max((row[0] for row in rows), default=0))
    return await asyncio.to_thread(_told, rows, events, earlier)


def _told(rows: Sequence[tuple[int, bytes, bytes]], events: list[Event], earlier: list[Event]) -> list[Entry]:
    known = {event.seq: event for event in (*earlier, *events)}
    told = {one.seq: one for one in narrate((known[seq] for seq in sorted(known)), {row[0] for row in rows})}
    return [
        Entry(event, told[seq].name, _capital(told[seq].summary), chain.export_line(hash, body))
        for event, (seq, hash, body) in zip(events, rows, strict=True)
    ]


async def latest(visit: Visit, wanted: read.EventFilter, limit: int) -> list[Entry]:
    """Newest first, and none after the moment on show."""
    async with visit.reading() as look:
        rows = await read.search(look.connection, look.head.id, wanted, 0, visit.seq, limit, backwards=True)
    return await entries(visit, rows)
