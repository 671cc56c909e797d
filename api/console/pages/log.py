"""The log, searchable."""

from fastapi import Response
from pydantic import BaseModel, Field

from api.console import entries
from api.console.answering import page_router
from api.console.visit import Time, Visiting
from api.http.filters import chosen, filtered
from api.http.parameters import Seq, Text
from ledger.core.model.filters import EventFilter
from projections.read_models.reading import Total

router = page_router()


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
    asked = visit.cluster, visit.viewer, wanted, given.q, upto
    if given.q:  # Putting thousands of events in words would hold up the writer.
        found, before, archived = await visit.ledger.queries.past.run(entries.search, *asked)
    else:
        found, before, archived = await entries.search(visit.ledger.database, *asked)
    total = Total(len(found), at_least=bool(before or archived or given.before))
    if wanted == EventFilter() and not given.q:
        total = Total(visit.seq)
    return await visit.show("log", entries=found, total=total, before=before, archived=archived)
