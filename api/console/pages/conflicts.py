"""Double uses, newest first."""

from fastapi import Response
from msgspec.structs import replace
from pydantic import BaseModel

from api.console.answering import page_router
from api.console.doubts import INSTANT
from api.console.visit import Visiting
from api.http.parameters import Text
from ledger.core.model.filters import ConflictFilter
from projections.read_models import conflicts
from projections.read_models.reading import Paging, Total

router = page_router()


class ConflictParameters(BaseModel):
    open: bool = False
    cursor: Text | None = None


@router.get("/conflicts")
async def show_conflicts(visit: Visiting) -> Response:
    given, seq = visit.parameters(ConflictParameters), visit.moment.seq
    wanted = ConflictFilter(open=given.open or None)
    if visit.moment.at:
        time = visit.time - INSTANT if visit.time < visit.moment.at else visit.time  # Nothing is open beyond now.
        wanted = ConflictFilter(start=time if given.open else None, end=time + INSTANT)
    async with visit.reading() as look:
        page = await conflicts.find(look, wanted, Paging(cursor=given.cursor), seq, backwards=True)
        total = await conflicts.total(look, wanted, seq) if given.cursor or page.next else Total(len(page.items))
    if visit.moment.at:
        items = [
            replace(one, closed_at=None) if one.closed_at and one.closed_at > visit.time else one for one in page.items
        ]
        page = replace(page, items=items)
    names = await visit.names([id for one in page.items for id in (one.allocation, *one.holders)])
    return await visit.show("conflicts", page=page, total=total, names=names, only_open=given.open)
