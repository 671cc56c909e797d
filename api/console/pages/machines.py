"""The map, and the pages of one node and one device."""

import asyncio
from datetime import timedelta

from fastapi import Response
from msgspec.structs import replace
from pydantic import BaseModel

from api.console import lanes, occupancy
from api.console.answering import page_router
from api.console.entries import Entry, latest
from api.console.visit import Visit, Visiting
from api.console.windows import Span, Window
from api.http.parameters import PathId, Text
from ledger.core.model import limits
from ledger.core.model.filters import AllocationFilter, DeviceFilter, EventFilter, GrantFilter
from ledger.core.model.occupancy import occupancy_of
from ledger.core.model.views import DeviceView, GrantView
from projections.read_models import grants
from projections.read_models.reading import Paging

router = page_router()

FULL_PAGE = Paging(limits.PAGE_ROWS)
RECENT_EVENTS = 120
INSTANT = timedelta(microseconds=1)


class MapParameters(BaseModel):
    q: Text = ""
    state: occupancy.Condition | None = None
    names: bool | None = None


@router.get("/map")
async def show_map(visit: Visiting) -> Response:
    given = visit.parameters(MapParameters)
    wanted = occupancy.MapFilter(given.q, given.state, given.names)
    overview = await visit.ledger.queries.ask(visit.cluster, visit.moment, occupancy.overview, wanted, visit.link)
    return await visit.show("map", overview=overview)


@router.get("/nodes/{id}")
async def show_node(visit: Visiting, id: PathId) -> Response:
    queries = visit.ledger.queries
    node = visit.only(await queries.nodes(visit.cluster, id, Paging(), visit.moment), f"node {id}")
    found = await queries.devices(visit.cluster, DeviceFilter(node=id), FULL_PAGE, visit.moment)
    devices = sorted(found.items, key=lambda device: node.devices.index(device.id) if device.id in node.devices else 0)
    gpus = occupancy_of(devices, node.labels)
    return await visit.show("node", node=node, gpus=gpus, **await _history(visit, devices, node=id))


@router.get("/devices/{id}")
async def show_device(visit: Visiting, id: PathId) -> Response:
    found = await visit.ledger.queries.devices(visit.cluster, DeviceFilter(id), Paging(), visit.moment)
    device = visit.only(found, f"device {id}")
    return await visit.show("device", device=device, **await _history(visit, [device], device=id))


async def _history(
    visit: Visit, devices: list[DeviceView], node: str | None = None, device: str | None = None
) -> dict[str, object]:
    held = AllocationFilter(state="held", node=node, device=device)
    holders = await visit.ledger.queries.allocations(visit.cluster, held, Paging(), visit.moment)
    about = EventFilter(node=node, device=device)
    recent = await latest(visit, about, RECENT_EVENTS)
    window = visit.parameters(Span).window(visit.time, _lively(visit, recent, bool(holders.items)))
    # A window leaves out its end, and what happened at the very moment on show belongs in the picture.
    start, end = window.start, window.end + INSTANT
    async with visit.reading() as look:
        found = await grants.find(look, GrantFilter(device, node, start=start, end=end), FULL_PAGE)
    types = tuple(fact.type for fact in lanes.MARKED)
    marked = await latest(visit, replace(about, types=types, start=start, end=end), limits.PAGE_ROWS)
    still = {(one.id, one.attempt) for one in holders.items}
    shown = [_as_it_stood(visit, grant, (grant.allocation, grant.attempt) in still) for grant in found.items]
    return {
        "devices": [(one, occupancy.condition(one)) for one in devices],
        "holders": holders,
        "recent": recent[:15],
        "archived": recent.archived if len(recent) < 15 else None,
        "marks_archived": marked.archived,
        "window": window,
        "lanes": await asyncio.to_thread(lanes.lanes, devices, shown, marked, window, device),
        "marks_cut": len(marked) == limits.PAGE_ROWS or (marked.cut and not marked.archived),
        "cut_at": found.items[-1].granted_at if found.next else None,
    }


def _lively(visit: Visit, recent: list[Entry], held: bool) -> Window:
    """The stretch with the latest work in it, so that a timeline opens on something to see."""
    times = [entry.event.time for entry in recent if entry.page == "allocations"]
    if not times:
        return Window(visit.time - timedelta(days=1), visit.time)
    end = visit.time if held else times[0]
    margin = max((end - times[-1]) / 30, timedelta(seconds=1))
    return Window(times[-1] - margin, min(visit.time, end + margin))


def _as_it_stood(visit: Visit, grant: GrantView, held: bool) -> GrantView:
    if grant.bound_at and grant.bound_at > visit.time:
        grant = replace(grant, bound_at=None)
    if held or (grant.ended_at and grant.ended_at > visit.time):
        grant = replace(grant, ended_at=None, reason=None)
    return grant
