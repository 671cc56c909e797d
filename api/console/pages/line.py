"""The pending asks, in the order in which they deserve a grant."""

import re

import msgspec
from fastapi import Response
from pydantic import BaseModel

from api.console import doubts
from api.console.answering import page_router
from api.console.visit import Visiting
from api.http.parameters import Id, QueuePath, Text
from ledger.core.model.filters import AllocationFilter, UsageFilter
from ledger.core.model.line import LinePage
from projections.history import lines
from projections.history.queries import Moment
from projections.read_models.reading import Paging, Total

router = page_router()

_BEHIND = re.compile(r"Behind (\S+)[:,] ")


class LineParameters(BaseModel):
    queue: QueuePath | None = None
    allocation: Id | None = None
    cursor: Text | None = None


@router.get("/line")
async def show_line(visit: Visiting) -> Response:
    given, queries = visit.parameters(LineParameters), visit.ledger.queries
    wanted = lines.Wanted(visit.queue, visit.within(given.queue), given.allocation)
    text = await lines.page(queries, visit.cluster, wanted, Paging(cursor=given.cursor), visit.moment)
    page = msgspec.json.decode(text, type=LinePage)
    total = Total(page.total if given.cursor or page.next else len(page.items))
    if wanted.queue and (given.cursor or page.next):
        pending = AllocationFilter(state="pending", queue=wanted.queue)
        total = await queries.allocations_total(visit.cluster, pending, Moment(seq=page.seq))
    names = await visit.names([id for entry in page.items for id in _BEHIND.findall(entry.why or "")])
    revisions = await doubts.revisions(visit, UsageFilter(queue=wanted.queue), given.allocation)
    return await visit.show("line", page=page, total=total, names=names, queue=wanted.queue, revisions=revisions)
