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
    async with visit.reading() as look:
        connection, cluster = look.connection, look.head.id
        epoch = await lease.epoch_by(connection, cluster, visit.moment.at, visit.moment.seq)
        upto = min(epoch, (visit.parameters(TermParameters).before or epoch + 1) - 1)
        after = max(0, upto - ROWS)
        terms = [term for term in await lease.terms(connection, cluster, after, ROWS) if term.epoch <= upto]
        then = await lease.terms(connection, cluster, epoch - 1, 1) if epoch else []
        hash = await read.hash_at(connection, cluster, visit.seq)
    values = {"terms": terms[::-1], "total": epoch, "then": then, "before": after and after + 1}
    return await visit.show("leaders", hash=(hash or b"").hex(), **values)
