"""Allocations and applications: what was asked for, what became of it, and why it waits."""

from typing import Literal

from fastapi import Response
from pydantic import BaseModel

from api.console.answering import page_router
from api.console.entries import latest
from api.console.visit import Visiting
from api.http.filters import chosen, filtered
from api.http.parameters import PathId, Text
from ledger.core.model.filters import AllocationFilter, EventFilter
from ledger.core.model.values import Phase
from projections.history import explanations
from projections.read_models.reading import Paging

router = page_router()

STORY_EVENTS = 200


class Listing(BaseModel):
    cursor: Text | None = None


@filtered(AllocationFilter)
class AllocationListing(Listing):
    state: Literal[Phase, "held", "any"] = "held"


@router.get("/allocations")
async def show_allocations(visit: Visiting) -> Response:
    given = visit.parameters(AllocationListing)
    wanted = chosen(AllocationFilter, given, state=None if given.state == "any" else given.state)
    page = await visit.ledger.queries.allocations(visit.cluster, wanted, Paging(cursor=given.cursor), visit.moment)
    return await visit.show("allocations", page=page, state=given.state)


@router.get("/allocations/{id}")
async def show_allocation(visit: Visiting, id: PathId) -> Response:
    found = await visit.ledger.queries.allocations(visit.cluster, AllocationFilter(id), Paging(), visit.moment)
    allocation = visit.only(found, f"allocation {id}")
    story = await latest(visit, EventFilter(allocation=id), STORY_EVENTS + 1)
    why = await explanations.of_allocation(visit.ledger.queries, visit.cluster, id, visit.moment)
    return await visit.show(
        "allocation",
        allocation=allocation,
        story=story[:STORY_EVENTS][::-1],
        cut=len(story) > STORY_EVENTS,
        archived=story.archived,
        why=why,
    )


@router.get("/applications")
async def show_applications(visit: Visiting) -> Response:
    paging = Paging(cursor=visit.parameters(Listing).cursor)
    page = await visit.ledger.queries.applications(visit.cluster, None, paging, visit.moment)
    return await visit.show("applications", page=page)


@router.get("/applications/{id}")
async def show_application(visit: Visiting, id: PathId) -> Response:
    queries, paging = visit.ledger.queries, Paging(cursor=visit.parameters(Listing).cursor)
    application = visit.only(await queries.applications(visit.cluster, id, Paging(), visit.moment), f"application {id}")
    members = await queries.allocations(visit.cluster, AllocationFilter(application=id), paging, visit.moment)
    recent = await latest(visit, EventFilter(application=id), 15)
    why = await explanations.of_application(queries, visit.cluster, id, visit.moment)
    return await visit.show("application", application=application, members=members, recent=recent, why=why)
