"""Nodes, devices, queues, applications and allocations, now or as they stood."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field

from api.http.answers import JSON, answer
from api.http.context import Ledger
from api.http.filters import chosen, filtered
from api.http.openapi import returns
from api.http.parameters import AsOf, Id, Listing, PathId, PathQueue
from ledger.core.model.filters import AllocationFilter, DeviceFilter
from ledger.core.model.refusals import NotFound
from ledger.core.model.views import (
    AllocationView,
    ApplicationView,
    DeclaredDevice,
    DeviceView,
    NodeView,
    Page,
    PositionView,
    QueueView,
    SchedulerView,
    StateView,
)
from ledger.log import read
from projections.read_models import declared
from projections.read_models.reading import Paging, reading

router = APIRouter(prefix="/v1/clusters/{cluster}", tags=["views"])

One = Annotated[AsOf, Query()]
Many = Annotated[Listing, Query()]


class IdListing(Listing):
    prefix: Id | None = Field(None, description="Those whose id starts so.")

    @property
    def paging(self) -> Paging:
        return Paging(self.limit, self.cursor, self.prefix)


ById = Annotated[IdListing, Query()]


@filtered(DeviceFilter)
class DeviceListing(IdListing):
    pass


@filtered(AllocationFilter)
class AllocationListing(IdListing):
    pass


class DeclaredListing(IdListing):
    node: Id | None = Field(None, description="Those of this node.")


def _only(page: Page[Any], what: str, query: AsOf) -> Response:
    if not page.items:
        now = query.at is None and query.seq is None
        raise NotFound(f"There is no {what}." if now else f"There was no {what} at position {page.seq} of the log.")
    return answer(page.items[0])


@router.get("/nodes", **returns(Page[NodeView]))
async def list_nodes(ledger: Ledger, cluster: PathId, query: ById) -> Response:
    return answer(await ledger.queries.nodes(cluster, None, query.paging, query.moment))


@router.get("/nodes/{id}", **returns(NodeView))
async def get_node(ledger: Ledger, cluster: PathId, id: PathId, query: One) -> Response:
    return _only(await ledger.queries.nodes(cluster, id, Paging(), query.moment), f"node {id}", query)


@router.get("/devices", **returns(Page[DeviceView]))
async def list_devices(ledger: Ledger, cluster: PathId, query: Annotated[DeviceListing, Query()]) -> Response:
    return answer(await ledger.queries.devices(cluster, chosen(DeviceFilter, query), query.paging, query.moment))


@router.get("/devices/{id}", **returns(DeviceView))
async def get_device(ledger: Ledger, cluster: PathId, id: PathId, query: One) -> Response:
    return _only(await ledger.queries.devices(cluster, DeviceFilter(id), Paging(), query.moment), f"device {id}", query)


@router.get("/declared-devices", **returns(Page[DeclaredDevice]))
async def list_declared_devices(
    ledger: Ledger, cluster: PathId, query: Annotated[DeclaredListing, Query()]
) -> Response:
    """The devices in each node's latest declaration, by node and then id. It needs no archive."""
    async with reading(ledger.database, cluster) as look:
        seq = await look.position(query.at, query.seq)
        return answer(await declared.find(look, query.node, query.paging, look.head.seq if seq is None else seq))


@router.get("/position", **returns(PositionView))
async def get_position(ledger: Ledger, cluster: PathId, query: One) -> Response:
    """The last event by a moment, and its time. It needs no archive."""
    async with reading(ledger.database, cluster) as look:
        seq = await look.position(query.at, query.seq)
        seq = look.head.seq if seq is None else seq
        return answer(PositionView(seq, await read.time_at(look.connection, look.head.id, seq) if seq else None))


@router.get("/queues", **returns(Page[QueueView]))
async def list_queues(ledger: Ledger, cluster: PathId, query: Many) -> Response:
    return answer(await ledger.queries.queues(cluster, None, query.paging, query.moment))


@router.get("/queues/{path}", **returns(QueueView))
async def get_queue(ledger: Ledger, cluster: PathId, path: PathQueue, query: One) -> Response:
    return _only(await ledger.queries.queues(cluster, path, Paging(), query.moment), f"queue {path}", query)


@router.get("/applications", **returns(Page[ApplicationView]))
async def list_applications(ledger: Ledger, cluster: PathId, query: ById) -> Response:
    return answer(await ledger.queries.applications(cluster, None, query.paging, query.moment))


@router.get("/applications/{id}", **returns(ApplicationView))
async def get_application(ledger: Ledger, cluster: PathId, id: PathId, query: One) -> Response:
    return _only(await ledger.queries.applications(cluster, id, Paging(), query.moment), f"application {id}", query)


@router.get("/allocations", **returns(Page[AllocationView]))
async def list_allocations(ledger: Ledger, cluster: PathId, query: Annotated[AllocationListing, Query()]) -> Response:
    """Released ones are listed at their last place. `state=held` is the four held states."""
    wanted = chosen(AllocationFilter, query)
    return answer(await ledger.queries.allocations(cluster, wanted, query.paging, query.moment))


@router.get("/allocations/{id}", **returns(AllocationView))
async def get_allocation(ledger: Ledger, cluster: PathId, id: PathId, query: One) -> Response:
    page = await ledger.queries.allocations(cluster, AllocationFilter(id), Paging(), query.moment)
    return _only(page, f"allocation {id}", query)


@router.get("/schedulers", **returns(Page[SchedulerView]))
async def list_schedulers(ledger: Ledger, cluster: PathId, query: Many) -> Response:
    """The latest term of each scheduler that has had one."""
    return answer(await ledger.queries.schedulers(cluster, None, query.paging, query.moment))


@router.get("/schedulers/{name}", **returns(SchedulerView))
async def get_scheduler(ledger: Ledger, cluster: PathId, name: PathId, query: One) -> Response:
    return _only(await ledger.queries.schedulers(cluster, name, Paging(), query.moment), f"scheduler {name}", query)


@router.get("/state", **returns(StateView))
async def get_state(ledger: Ledger, cluster: PathId, query: One) -> Response:
    """Everything live, for a scheduler's new leader to load before it follows `/events` after `seq`."""
    return Response(await ledger.queries.state(cluster, query.moment), media_type=JSON)
