"""Allocations and applications: what was asked for, what became of it, and why it waits."""

from typing import Literal

from fastapi import Response
from pydantic import BaseModel

from api.console import doubts
from api.console.answering import page_router
from api.console.visit import Visit, Visiting
from api.http.filters import chosen, filtered
from api.http.parameters import PathId, Text
from ledger.core.explanation.explain import as_seen_from
from ledger.core.model.answers import Explanation
from ledger.core.model.filters import AllocationFilter, EventFilter, UsageFilter
from ledger.core.model.values import Phase
from projections.history import explanations
from projections.read_models.reading import Paging, Total

router = page_router()

STORY_EVENTS = 200


class Listing(BaseModel):
    cursor: Text | None = None


@filtered(AllocationFilter)
class AllocationListing(Listing):
    state: Literal[Phase, "held", "any"] | None = None
    name: Text | None = None


@router.get("/allocations")
async def show_allocations(visit: Visiting) -> Response:
    given = visit.parameters(AllocationListing)
    state = given.state or ("any" if given.name else "held")
    narrowed = {"state": None if state == "any" else state, "queue": visit.within(visit.given.get("queue"))}
    wanted = chosen(AllocationFilter, given, name=None, text=given.name, **narrowed)
    about = UsageFilter(wanted.device, wanted.node, wanted.queue, wanted.application, wanted.labels)
    listing = await listed(visit, wanted, given.cursor)
    return await visit.show("allocations", state=state, revisions=await doubts.revisions(visit, about), **listing)


async def listed(visit: Visit, wanted: AllocationFilter, cursor: str | None = None) -> dict[str, object]:
    """What a table of allocations needs."""
    queries = visit.ledger.queries
    page = await queries.allocations(visit.cluster, wanted, Paging(cursor=cursor), visit.moment)
    is_whole = not (cursor or page.next)
    total = Total(len(page.items)) if is_whole else await queries.allocations_total(visit.cluster, wanted, visit.moment)
    return {"page": page, "total": total, "late": await doubts.late_allocations(visit, page.items)}


@router.get("/allocations/{id}")
async def show_allocation(visit: Visiting, id: PathId) -> Response:
    queries = visit.ledger.queries
    found = await queries.allocations(visit.cluster, AllocationFilter(id), Paging(), visit.moment)
    allocation = visit.only(found, f"allocation {id}")
    story = await visit.latest(EventFilter(allocation=id), STORY_EVENTS + 1)
    why = await explanations.of_member(queries, visit.cluster, id, allocation.application, visit.moment)
    return await visit.show(
        "allocation",
        allocation=allocation,
        story=story[:STORY_EVENTS][::-1],
        cut=len(story) > STORY_EVENTS,
        archived=story.archived,
        late=await doubts.late_allocations(visit, [allocation]),
        revisions=await doubts.revisions(visit, UsageFilter(node=allocation.node), id),
        **await _explained(visit, why, allocation.by),
    )


async def _explained(visit: Visit, why: Explanation, *others: str | None) -> dict[str, object]:
    why = as_seen_from(why, visit.queue)
    holders = [*why.in_the_way, *((*why.plan.evict, *why.plan.wait_for) if why.plan else ())]
    ids = [*why.waiting, *why.ahead, *(id for reason in why.reasons for id in reason.holders), *others]
    ids += [one.allocation for one in why.reservations]
    names = await visit.names([*ids, *(one.allocation for one in holders)])
    own = [one for one in why.in_the_way if one.queue is not None]
    return {"why": why, "names": names, "late_holders": await doubts.late_grants(visit, own)}


@router.get("/applications")
async def show_applications(visit: Visiting) -> Response:
    queries, paging = visit.ledger.queries, Paging(cursor=visit.parameters(Listing).cursor)
    page = await queries.applications(visit.cluster, None, paging, visit.moment)
    total = await queries.applications_total(visit.cluster, visit.moment)
    return await visit.show("applications", page=page, total=total)


@router.get("/applications/{id}")
async def show_application(visit: Visiting, id: PathId) -> Response:
    queries, cursor = visit.ledger.queries, visit.parameters(Listing).cursor
    application = visit.only(await queries.applications(visit.cluster, id, Paging(), visit.moment), f"application {id}")
    why = await explanations.of_application(queries, visit.cluster, id, visit.moment)
    return await visit.show(
        "application",
        application=application,
        recent=await visit.latest(EventFilter(queue=visit.within(), application=id), 15),
        revisions=await doubts.revisions(visit, UsageFilter(application=id)),
        **await listed(visit, AllocationFilter(queue=visit.within(), application=id), cursor),
        **await _explained(visit, why),
    )
