"""Events, as the console lists them."""

import asyncio
import logging
import re
from collections.abc import Sequence
from datetime import datetime

import msgspec
from msgspec import Struct

from api.console.names import names_of
from api.console.visit import Visit
from ledger.core.model.events import Event
from ledger.core.model.filters import EventFilter
from ledger.core.model.refusals import Archived
from ledger.log import chain, read
from ledger.log.bounded import Found
from ledger.log.errors import StoreError
from projections.history import timeline
from projections.read_models.late_facts import is_late

log = logging.getLogger(__name__)

PAGES = {kind: f"{kind}s" for kind in ("allocation", "application", "device", "node", "queue")}
_FIELD = re.compile(r'(?<=[{,])"\w+":')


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
    def began(self) -> datetime:
        """When what it reports happened, or began to."""
        data = self.event.data
        return getattr(data, "started_at", None) or getattr(data, "ended_at", None) or self.event.time

    @property
    def late(self) -> bool:
        return is_late(self.began, self.event.time)

    def mentions(self, text: str) -> bool:
        """In the words shown, or in a value of its data, but not in the names of fields. `text` is case-folded."""
        data = self.event.data
        values = _FIELD.sub("", self.stored.decode().partition('"data":')[2])
        shown = "\n".join([self.name or "", data.id, data.type, self.sentence, self.event.actor])
        return text in shown.casefold() or msgspec.json.encode(text).decode()[1:-1] in values.casefold()

    @property
    def json(self) -> str:
        return msgspec.json.format(self.stored).decode()


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


async def entries(visit: Visit, rows: Sequence[tuple[int, bytes, bytes]]) -> list[Entry]:
    events = await asyncio.to_thread(lambda: [chain.decode(body) for _, _, body in rows])
    async with visit.reading() as look:
        told = await timeline.narrated(look, events)
    others = [id for event in events for id in getattr(event.data, "holders", ())]
    names = await names_of(visit, [*others, *(one.by for one in told)])
    return [
        Entry(event, one.name, names.told(_capital(one.summary)), chain.export_line(hash, body), one.assumed)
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
