"""The box that goes to anything by its id or name."""

import re

from fastapi import Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from api.console.answering import page_router
from api.console.visit import Visiting
from api.http.parameters import Text
from ledger.core.model.filters import AllocationFilter, DeviceFilter
from ledger.core.model.values import ID_PATTERN
from projections.read_models.reading import Paging

router = page_router()


class Search(BaseModel):
    q: Text = ""


@router.get("/search")
async def search(visit: Visiting) -> Response:
    text, queries, cluster, moment = visit.parameters(Search).q, visit.ledger.queries, visit.cluster, visit.moment
    if not text:
        return RedirectResponse(visit.link("map"), 303)
    named = await queries.allocations(cluster, AllocationFilter(name=text), Paging(), moment)
    found = {("allocations", one.id) for one in named.items}
    if re.match(ID_PATTERN, text):
        pages = {
            "allocations": (await queries.allocations(cluster, AllocationFilter(text), Paging(), moment)).items,
            "applications": (await queries.applications(cluster, text, Paging(), moment)).items,
            "devices": (await queries.devices(cluster, DeviceFilter(text), Paging(), moment)).items,
            "nodes": (await queries.nodes(cluster, text, Paging(), moment)).items,
            "queues": (await queries.queues(cluster, text, Paging(), moment)).items,
        }
        found |= {(page, text) for page, items in pages.items() if items}
    if len(found) == 1:
        return RedirectResponse(visit.link(*found.pop()), 303)
    return await visit.show("search", text=text, found=sorted(found), more=named.next)
