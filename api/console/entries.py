"""Events, as the console lists them. It is light enough for the process that reads the past."""

import asyncio
import logging
import re
from collections.abc import Sequence
from datetime import datetime

import msgspec
from msgspec import Struct

from api.console.names import Viewer
from ledger.core.model.events import Event
from ledger.core.model.filters import EventFilter
from ledger.core.model.refusals import Archived
from ledger.log import bounded, chain, read
from ledger.log.bounded import Found
from ledger.log.database import Database
from ledger.log.errors import StoreError
from projections.history import timeline
from projections.progress import Progress
from projections.read_models.late_facts import is_late
from projections.read_models.reading import Reading, reading

log = logging.getLogger(__name__)

ROWS = 100
SCANNED_EVENTS = 20_000
"""The words shown are made when asked for, so one page looks through this many events and then offers to go on."""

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
    def ended(self) -> datetime:
        """When what it reports was over."""
        return getattr(self.event.data, "ended_at", None) or self.event.time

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


async def _entries(look: Reading, viewer: Viewer, rows: Sequence[tuple[int, bytes, bytes]]) -> list[Entry]:
    events = await asyncio.to_thread(lambda: [chain.decode(body) for _, _, body in rows])
    told = await timeline.narrated(look, events)
    others = [id for event in events for id in getattr(event.data, "holders", ())]
    names = await viewer.names(look, [*others, *(one.by for one in told)])
    return [
        Entry(event, one.name, names.told(_capital(one.summary)), chain.export_line(hash, body), one.assumed)
        for event, one, (_, hash, body) in zip(events, told, rows, strict=True)
    ]


async def newest_first(look: Reading, viewer: Viewer, wanted: EventFilter, upto: int, limit: int) -> Found[Entry]:
    """A page is shown also where the archive is out of reach, and says what it lacks."""
    try:
        rows = await read.search(look.connection, look.head.id, wanted, 0, upto, limit, backwards=True)
    except Archived as refusal:
        return Found(cut=True, archived=refusal.detail)
    except StoreError as error:
        log.warning("%s", error)
        return Found(cut=True, archived=error.cause)
    return Found(await _entries(look, viewer, rows), rows.cut, rows.archived)


async def search(
    database: Database,
    cluster: str,
    viewer: Viewer,
    wanted: EventFilter,
    text: str,
    upto: int,
    progress: Progress | None = None,
) -> tuple[list[Entry], int | None, str | None]:
    """A page of events, newest first, the position before which there may be more, and why more are out of reach."""
    chunk, found = read.CHUNK_EVENTS // 2 if text else ROWS + 1, []
    for _ in range(SCANNED_EVENTS // chunk):
        async with reading(database, cluster) as look:
            told = await newest_first(look, viewer, wanted, upto, chunk)
        found += [one for one in told if not text or one.mentions(text.casefold())]
        if len(found) > ROWS:
            return found[:ROWS], found[ROWS - 1].event.seq, None
        if told.archived or (len(told) < chunk and not told.cut):
            return found, None, told.archived
        upto = told[-1].event.seq - 1
        if sum(len(one.stored) for one in found) >= bounded.READ_BYTES:
            break
    return found, upto + 1, None
