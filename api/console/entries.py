"""Events, as the console lists them."""

import asyncio
import logging
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from api.console.visit import Visit
from ledger.core.model.events import Event
from ledger.core.model.filters import EventFilter
from ledger.core.model.refusals import Archived
from ledger.log import chain, read
from ledger.log.bounded import Found
from ledger.log.errors import StoreError
from projections.history import timeline

log = logging.getLogger(__name__)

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
    rows = await newest_first(visit, wanted, visit.seq, limit)
    return Found(await entries(visit, rows), rows.cut, rows.archived)


async def newest_first(visit: Visit, wanted: EventFilter, upto: int, limit: int) -> Found[tuple[int, bytes, bytes]]:
    """A page is shown also where the archive is out of reach, and says what it lacks."""
    async with visit.reading() as look:
        try:
            return await read.search(look.connection, look.head.id, wanted, 0, upto, limit, backwards=True)
        except Archived as refusal:
            return Found(cut=True, archived=refusal.detail)
        except StoreError as error:
            log.warning("%s", error)
            return Found(cut=True, archived=error.cause)
