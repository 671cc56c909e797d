"""The page to open on: where the cards are, who waits, and what needs attention."""

from fastapi import Response

from api.console import doubts
from api.console.answering import page_router
from api.console.standing import standing
from api.console.visit import Visiting

router = page_router()


@router.get("/overview")
async def show_overview(visit: Visiting) -> Response:
    found = await visit.ledger.queries.process_for(visit.moment).run(standing, visit.cluster, visit.moment, visit.time)
    return await visit.show("overview", standing=found, revisions=await doubts.revisions(visit))
