"""Who held what, what it came to, what happened, what changed, and why an ask waits."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from api.http.answers import answer
from api.http.context import Context, Ledger
from api.http.filters import chosen, filtered
from api.http.openapi import returns
from api.http.parameters import AsOf, Paged, PathId, PathQueue, Seq, Text, Time, keys_in
from ledger.core.explanation.explain import as_seen_from
from ledger.core.model.answers import Difference, Explanation, Kind, TimelineEntry
from ledger.core.model.filters import ConflictFilter, GrantFilter, UsageFilter
from ledger.core.model.refusals import Invalid
from ledger.core.model.views import ConflictView, GrantView, Page, UsageRow
from projections.history import diff, explanations, timeline
from projections.history.queries import Moment
from projections.read_models import conflicts, grants, usage
from projections.read_models.reading import reading

router = APIRouter(prefix="/v1/clusters/{cluster}", tags=["history"])


class Known(Paged):
    seq: Seq | None = Field(None, description="From this many events alone. What is open runs to the last one's time.")


@filtered(GrantFilter)
class GrantListing(Known):
    at: Time | None = Field(None, description="Those held at this instant, in place of a window.")


@filtered(UsageFilter)
class UsageListing(Known):
    by: Text = Field("", description=f"With commas: `{'`, `'.join(usage.COLUMNS)}` or `label:KEY`.")
    step: usage.Step | None = None
    tz: Text = Field("UTC", description="The IANA time zone in which steps begin.")


@filtered(ConflictFilter)
class ConflictListing(Known):
    pass


class TimelineListing(Paged):
    start: Time | None = Field(None, alias="from", description="The window's start, inclusive.")
    end: Time | None = Field(None, alias="to", description="The window's end, exclusive.")
    order: Literal["asc", "desc"] = Field("asc", description="`desc` puts the newest first.")


class DiffListing(Paged):
    start: Time | None = Field(None, alias="from", description="The first moment, as a time.")
    from_seq: Seq | None = Field(None, description="The first moment, as a position.")
    end: Time | None = Field(None, alias="to", description="The second moment, as a time. By default, now.")
    to_seq: Seq | None = Field(None, description="The second moment, as a position.")


Told = Annotated[TimelineListing, Query()]


@router.get("/grants", **returns(Page[GrantView]))
async def list_grants(ledger: Ledger, cluster: PathId, query: Annotated[GrantListing, Query()]) -> Response:
    """One row for each attempt that overlaps the window, oldest first. An open grant runs to now."""
    wanted = chosen(GrantFilter, query)
    if query.at is not None and (wanted.start or wanted.end):
        raise Invalid("Give `at`, or `from` and `to`, not both.")
    async with reading(ledger.database, cluster) as look:
        return answer(await grants.find(look, wanted, query.paging, query.at, query.seq))


@router.get("/usage", **returns(Page[UsageRow]))
async def list_usage(ledger: Ledger, cluster: PathId, query: Annotated[UsageListing, Query()]) -> Response:
    """GPU time from grant to end, cut to the window and exact to the thousandth. With no `by`, the total."""
    by, tz = keys_in(query.by), usage.zone(query.tz)
    async with reading(ledger.database, cluster) as look:
        return answer(await usage.find(look, chosen(UsageFilter, query), by, query.step, tz, query.paging, query.seq))


@router.get("/conflicts", **returns(Page[ConflictView]))
async def list_conflicts(ledger: Ledger, cluster: PathId, query: Annotated[ConflictListing, Query()]) -> Response:
    """Double uses, in the order in which they were recorded, with those that a late report reached back over."""
    async with reading(ledger.database, cluster) as look:
        return answer(await conflicts.find(look, chosen(ConflictFilter, query), query.paging, query.seq))


@router.get("/diff", **returns(Page[Difference]))
async def list_differences(ledger: Ledger, cluster: PathId, query: Annotated[DiffListing, Query()]) -> Response:
    """How `/state` differs between two moments, by kind and then id. The page's `seq` is the second."""
    if (query.start is None) == (query.from_seq is None) or None not in (query.end, query.to_seq):
        raise Invalid("Give one of `from` and `from_seq`, and at most one of `to` and `to_seq`.")
    start, end = Moment(query.start, query.from_seq), Moment(query.end, query.to_seq)
    return answer(await diff.find(ledger.queries, cluster, start, end, query.paging))


@router.get("/allocations/{id}/explain", **returns(Explanation))
async def explain_allocation(
    ledger: Ledger, cluster: PathId, id: PathId, query: Annotated[AsOf, Query()], request: Request
) -> Response:
    """Why a pending ask does not fit, who is in the way, and the fewest evictions that would let it in."""
    found = await explanations.of_allocation(ledger.queries, cluster, id, query.moment)
    return answer(as_seen_from(found, request.scope["actor"].queue))


@router.get("/applications/{id}/explain", **returns(Explanation))
async def explain_application(
    ledger: Ledger, cluster: PathId, id: PathId, query: Annotated[AsOf, Query()], request: Request
) -> Response:
    """The same for the pending members that a gang needs, all at once."""
    found = await explanations.of_application(ledger.queries, cluster, id, query.moment)
    return answer(as_seen_from(found, request.scope["actor"].queue))


async def _timeline(ledger: Context, cluster: str, kind: Kind, id: str, query: TimelineListing) -> Response:
    async with reading(ledger.database, cluster) as look:
        return answer(await timeline.find(look, kind, id, query.paging, query.start, query.end, query.order == "desc"))


@router.get("/allocations/{id}/history", **returns(Page[TimelineEntry]))
async def allocation_history(ledger: Ledger, cluster: PathId, id: PathId, query: Told) -> Response:
    """An allocation's life in words. Each step names the grant that it belongs to."""
    return await _timeline(ledger, cluster, "allocation", id, query)


@router.get("/applications/{id}/history", **returns(Page[TimelineEntry]))
async def application_history(ledger: Ledger, cluster: PathId, id: PathId, query: Told) -> Response:
    """What happened to an application and its members."""
    return await _timeline(ledger, cluster, "application", id, query)


@router.get("/devices/{id}/history", **returns(Page[TimelineEntry]))
async def device_history(ledger: Ledger, cluster: PathId, id: PathId, query: Told) -> Response:
    """What happened to a device and its MIG instances, and on them."""
    return await _timeline(ledger, cluster, "device", id, query)


@router.get("/nodes/{id}/history", **returns(Page[TimelineEntry]))
async def node_history(ledger: Ledger, cluster: PathId, id: PathId, query: Told) -> Response:
    """What happened to a node, and on it."""
    return await _timeline(ledger, cluster, "node", id, query)


@router.get("/queues/{path}/history", **returns(Page[TimelineEntry]))
async def queue_history(ledger: Ledger, cluster: PathId, path: PathQueue, query: Told) -> Response:
    """What happened to a queue and its descendants, and in them."""
    return await _timeline(ledger, cluster, "queue", path, query)
