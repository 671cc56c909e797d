"""Events, as the console lists them."""

import asyncio
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from api.console.visit import Visit
from ledger.core.model.events import Event
from ledger.core.model.filters import EventFilter
from ledger.log import chain, read
from ledger.log.bounded import Found
from projections.history import timeline

PAGES = {kind: f"{kind}s" for kind in ("allocation", "application", "device", "node", "queue")}


class Entry(Struct, frozen=True):
    event: Event
    name: str | None
    sentence: str
    stored: bytes
    assumed: bool

    @property
    def verb(self) -> str:
        return self.event.data.type.partition(".")[2]

    @property
    def page(self) -> str | None:
        """The family of pages that shows its subject. The cluster itself has none."""
        return PAGES.get(self.event.data.type.partition(".")[0])

    @property
    def json(self) -> str:
        return msgspec.json.format(self.stored).decode()


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


async def entries(visit: Visit, rows: Sequence[tuple[int, bytes, bytes]]) -> list[Entry]:
    events = await asyncio.to_thread(lambda: [chain.decode(body) for _, _, body in rows])
    async with visit.reading() as look:
        told = await timeline.narrated(look, events)
    return [
        Entry(event, one.name, _capital(one.summary), chain.export_line(hash, body), one.assumed)
        for event, one, (_, hash, body) in zip(events, told, rows, strict=True)
    ]


async def latest(visit: Visit, wanted: EventFilter, limit: int) -> Found[Entry]:
    """Newest first, and none after the moment on show."""
    async with visit.reading() as look:
        rows = await read.search(look.connection, look.head.id, wanted, 0, visit.seq, limit, backwards=True)
    return Found(await entries(visit, rows), rows.cut)
