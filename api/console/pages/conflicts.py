"""Double uses."""

from fastapi import Response
from msgspec.structs import replace
from pydantic import BaseModel

from api.console.answering import page_router
from api.console.visit import Visiting
from api.http.parameters import Text
from ledger.core.model.filters import ConflictFilter
from projections.read_models import conflicts
from projections.read_models.reading import Paging

router = page_router()


class ConflictParameters(BaseModel):
    open: bool = False
    cursor: Text | None = None


@router.get("/conflicts")
async def show_conflicts(visit: Visiting) -> Response:
    given = visit.parameters(ConflictParameters)
    wanted = ConflictFilter(start=visit.time if given.open else None)
    async with visit.reading() as look:
        page = await conflicts.find(look, wanted, Paging(cursor=given.cursor))
    known = [one for one in page.items if one.seq <= visit.seq]
    shown = [replace(one, closed_at=None) if one.closed_at and one.closed_at > visit.time else one for one in known]
    items = [one for one in shown if not (given.open and one.closed_at)]
    page = replace(page, items=items, next=page.next if len(known) == len(page.items) else None)
    return await visit.show("conflicts", page=page, only_open=given.open)
