"""The terms of a cluster's leaders."""

from fastapi import Response
from pydantic import BaseModel

from api.console.answering import page_router
from api.console.visit import Visiting
from api.http.parameters import Seq
from ledger.log import lease, read

router = page_router()

ROWS = 100


class TermParameters(BaseModel):
    before: Seq | None = None


@router.get("/leaders")
async def show_leaders(visit: Visiting) -> Response:
    before = visit.parameters(TermParameters).before or visit.status.epoch + 1
    after = max(0, min(before, visit.status.epoch + 1) - 1 - ROWS)
    async with visit.reading() as look:
        terms = await lease.terms(look.connection, look.head.id, after, ROWS)
        hash = await read.hash_at(look.connection, look.head.id, visit.seq)
    shown = [term for term in reversed(terms) if term.epoch < before and term.seq <= visit.seq]
    return await visit.show("leaders", terms=shown, hash=(hash or b"").hex(), before=after and after + 1)
