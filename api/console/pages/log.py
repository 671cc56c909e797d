"""The log, searchable."""

import msgspec
from fastapi import Response
from pydantic import BaseModel, Field

from api.console.answering import page_router
from api.console.entries import entries, newest_first
from api.console.visit import Time, Visit, Visiting
from api.http.filters import TYPES, chosen, filtered
from api.http.parameters import Seq, Text
from ledger.core.model.filters import EventFilter
from ledger.log import bounded, read

router = page_router()

ROWS = 100
SCANNED_EVENTS = 100_000
"""Text has no index, so one page looks through this many events and then offers to go on."""


@filtered(EventFilter)
class LogParameters(BaseModel):
    q: Text = ""
    start: Time | None = Field(None, alias="from")
    end: Time | None = Field(None, alias="to")
    before: Seq | None = None


@router.get("/log")
async def show_log(visit: Visiting) -> Response:
    given = visit.parameters(LogParameters)
    wanted = chosen(EventFilter, given)
    upto = visit.seq if given.before is None else min(visit.seq, given.before - 1)
    rows, before, archived = await _search(visit, wanted, given.q, upto)
    return await visit.show(
        "log", entries=await entries(visit, rows), before=before, archived=archived, types=sorted(TYPES), filters=wanted
    )


async def _search(
    visit: Visit, wanted: EventFilter, text: str, upto: int
) -> tuple[list[tuple[int, bytes, bytes]], int | None, str | None]:
    """A page of events, newest first, the position before which there may be more, and why more are out of reach."""
    needle = msgspec.json.encode(text).decode()[1:-1].casefold()
    chunk, found = read.CHUNK_EVENTS // 2 if text else ROWS + 1, []
    for _ in range(SCANNED_EVENTS // chunk):
        rows = await newest_first(visit, wanted, upto, chunk)
        found += [row for row in rows if needle in row[2].decode().casefold()]
        if len(found) > ROWS:
            return found[:ROWS], found[ROWS - 1][0], None
        if rows.archived or (len(rows) < chunk and not rows.cut):
            return found, None, rows.archived
        upto = rows[-1][0] - 1
        if sum(len(row[2]) for row in found) >= bounded.READ_BYTES:
            break
    return found, upto + 1, None
