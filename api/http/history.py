"""Who held what, what it came to, and where it was used twice."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from api.http.answers import answer
from api.http.context import Ledger
from api.http.openapi import returns
from api.http.parameters import Id, Labels, PathId, QueuePath, Text, Window, pairs
from ledger.core.views import ConflictView, GrantView, Page, UsageRow
from projections import conflicts, grants, usage
from projections.reading import reading

router = APIRouter(prefix="/v1/clusters/{cluster}", tags=["history"])


class GrantListing(Window):
    device: Id | None = None
    node: Id | None = None
    queue: QueuePath | None = None
    application: Id | None = None
    label: Labels = []

    @property
    def wanted(self) -> grants.GrantFilter:
        labels = pairs(self.label)
        return grants.GrantFilter(self.device, self.node, self.queue, self.application, labels, self.start, self.end)


class UsageListing(GrantListing):
    by: Text = Field("", description="`queue`, `node`, `device`, `model`, `application` or `label:KEY`, with commas.")
    step: usage.Step | None = None
    tz: Text = Field("UTC", description="The IANA time zone in which steps begin.")


class ConflictListing(Window):
    device: Id | None = None
    open: bool | None = None


@router.get("/grants", **returns(Page[GrantView]))
async def list_grants(ledger: Ledger, cluster: PathId, query: Annotated[GrantListing, Query()]) -> Response:
    """One row for each attempt that overlaps the window, oldest first. An open grant runs to now."""
    async with reading(ledger.database, cluster) as look:
        return answer(await grants.find(look, query.wanted, query.paging))


@router.get("/usage", **returns(Page[UsageRow]))
async def list_usage(ledger: Ledger, cluster: PathId, query: Annotated[UsageListing, Query()]) -> Response:
    """GPU time from grant to end, cut to the window and exact to the thousandth. With no `by`, the total."""
    by, tz = [key.strip() for key in query.by.split(",")] if query.by else [], usage.zone(query.tz)
    async with reading(ledger.database, cluster) as look:
        return answer(await usage.find(look, query.wanted, by, query.step, tz, query.paging))


@router.get("/conflicts", **returns(Page[ConflictView]))
async def list_conflicts(ledger: Ledger, cluster: PathId, query: Annotated[ConflictListing, Query()]) -> Response:
    """Double uses, oldest first."""
    wanted = conflicts.ConflictFilter(query.device, query.open, query.start, query.end)
    async with reading(ledger.database, cluster) as look:
        return answer(await conflicts.find(look, wanted, query.paging))
