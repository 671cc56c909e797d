"""The log, searchable."""

import asyncio

from fastapi import Response
from pydantic import BaseModel, Field

from api.console.answering import page_router
from api.console.entries import Entry, entries, newest_first
from api.console.visit import Time, Visit, Visiting
from api.http.filters import chosen, filtered
from api.http.parameters import Seq, Text
from ledger.core.model.filters import EventFilter
from ledger.log import bounded, read
from projections.read_models.reading import Total

router = page_router()

ROWS = 100
SCANNED_EVENTS = 20_000
"""The words shown are made when asked for, so one page looks through this many events and then offers to go on."""


@filtered(EventFilter)
class LogParameters(BaseModel):
    q: Text = ""
    start: Time | None = Field(None, alias="from")
    end: Time | None = Field(None, alias="to")
    before: Seq | None = None


@router.get("/log")
async def show_log(visit: Visiting) -> Response:
    given = visit.parameters(LogParameters)
    wanted = chosen(EventFilter, given, queue=visit.within(visit.given.get("queue")))
    upto = visit.seq if given.before is None else min(visit.seq, given.before - 1)
    found, before, archived = await _search(visit, wanted, given.q.casefold(), upto)
    total = Total(len(found), at_least=bool(before or archived or given.before))
    if wanted == EventFilter() and not given.q:
        total = Total(visit.seq)
    return await visit.show("log", entries=found, total=total, before=before, archived=archived)


async def _search(
    visit: Visit, wanted: EventFilter, text: str, upto: int
) -> tuple[list[Entry], int | None, str | None]:
    """A page of events, newest first, the position before which there may be more, and why more are out of reach."""
    chunk, found = read.CHUNK_EVENTS // 2 if text else ROWS + 1, []
    for _ in range(SCANNED_EVENTS // chunk):
        rows = await newest_first(visit, wanted, upto, chunk)
        told = await entries(visit, rows)
        found += await asyncio.to_thread(list, (one for one in told if not text or one.mentions(text)))
        if len(found) > ROWS:
            return found[:ROWS], found[ROWS - 1].event.seq, None
        if rows.archived or (len(rows) < chunk and not rows.cut):
            return found, None, rows.archived
        upto = rows[-1][0] - 1
        if sum(len(one.stored) for one in found) >= bounded.READ_BYTES:
            break
    return found, upto + 1, None
