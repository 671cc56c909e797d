"""The map, and the pages of one node and one device."""

import asyncio
from datetime import datetime, timedelta

from fastapi import Response
from msgspec.structs import replace
from pydantic import BaseModel

from api.console import doubts, lanes, occupancy
from api.console.answering import page_router
from api.console.conditions import Condition, condition
from api.console.doubts import INSTANT
from api.console.entries import Entry
from api.console.map_filter import MapFilter
from api.console.visit import Visit, Visiting
from api.console.windows import Span, Window
from api.http.parameters import Id, Label, PathId, QueuePath, Text
from ledger.core.model import limits
from ledger.core.model.answers import Kind
from ledger.core.model.filters import AllocationFilter, DeviceFilter, EventFilter, GrantFilter, UsageFilter
from ledger.core.model.occupancy import occupancy_of
from ledger.core.model.refusals import NotFound
from ledger.core.model.views import DeviceView, GrantView, Page
from projections.history import hindsight, timeline
from projections.read_models import grants
from projections.read_models.late_facts import Revision, is_late
from projections.read_models.reading import Paging

router = page_router()

FULL_PAGE = Paging(limits.PAGE_ROWS)
RECENT_EVENTS = 120


class MapParameters(BaseModel):
    q: Text = ""
    model: Text | None = None
    queue: QueuePath | None = None
    label: Label | None = None
    state: Condition | None = None
    first: Id | None = None
    last: Id | None = None
    names: bool | None = None


@router.get("/map")
async def show_map(visit: Visiting) -> Response:
    given = visit.parameters(MapParameters)
    wanted = MapFilter(
        given.q, given.model, given.queue, given.label, given.state, given.first, given.last, given.names
    )
    process = visit.ledger.queries.process_for(visit.moment)
    overview = await process.run(occupancy.overview, visit.cluster, visit.moment, wanted, visit.link)
    return await visit.show("map", overview=overview, revisions=await doubts.revisions(visit))


@router.get("/nodes/{id}")
async def show_node(visit: Visiting, id: PathId) -> Response:
    found = await visit.ledger.queries.nodes(visit.cluster, id, Paging(), visit.moment)
    if not found.items:
        return await _undeclared(visit, "node", id)
    node, revisions = found.items[0], await doubts.revisions(visit, UsageFilter(node=id))
    devices = await _devices(visit, id, DeviceFilter(node=id), revisions)
    devices.sort(key=lambda device: node.devices.index(device.id) if device.id in node.devices else 0)
    history = await _history(visit, devices, revisions, node=id)
    return await visit.show("node", node=node, gpus=occupancy_of(devices, node.labels), **history)


@router.get("/devices/{id}")
async def show_device(visit: Visiting, id: PathId) -> Response:
    found = await visit.ledger.queries.devices(visit.cluster, DeviceFilter(id), Paging(), visit.moment)
    if not found.items:
        return await _undeclared(visit, "device", id)
    device = found.items[0]
    revisions = await doubts.revisions(visit, UsageFilter(node=device.node))
    device = next(iter(await _devices(visit, device.node, DeviceFilter(id), revisions)), device)
    own = [one for one in revisions if id in one.devices]
    return await visit.show("device", device=device, **await _history(visit, [device], own, device=id))


async def _undeclared(visit: Visit, kind: Kind, id: str) -> Response:
    """One that has been removed, was yet to come, or is known only from finished runs, still has its history."""
    async with visit.reading() as look:
        if not await timeline.ever_was(look, kind, id):
            raise NotFound(f"There never was a {kind} {id}.")
    node, device = (id, None) if kind == "node" else (None, id)
    revisions = await doubts.revisions(visit, UsageFilter(device, node))
    return await visit.show("undeclared", kind=kind, id=id, **await _history(visit, [], revisions, node, device))


async def _devices(visit: Visit, node: str, wanted: DeviceFilter, revisions: list[Revision]) -> list[DeviceView]:
    if revisions and visit.moment.at:
        revised = await hindsight.devices(visit.ledger.queries, visit.cluster, node, visit.moment)
        return list(filter(wanted.predicate(), revised))
    return (await visit.ledger.queries.devices(visit.cluster, wanted, FULL_PAGE, visit.moment)).items


async def _history(
    visit: Visit,
    devices: list[DeviceView],
    revisions: list[Revision],
    node: str | None = None,
    device: str | None = None,
) -> dict[str, object]:
    holders = await _who(visit, node, device)
    held = AllocationFilter(state="held", node=node, device=device)
    known = await visit.ledger.queries.allocations(visit.cluster, held, FULL_PAGE, visit.moment)
    about = EventFilter(node=node, device=device)
    recent = await visit.latest(about, RECENT_EVENTS)
    window = visit.parameters(Span).sliding(visit.time, _lively(visit, recent, holders.items))
    # A window leaves out its end, and what happened at the very moment on show belongs in the picture.
    start, end = window.start, window.end + INSTANT
    async with visit.reading() as look:
        found = await grants.find(
            look, GrantFilter(device, node, start=start, end=end), FULL_PAGE, seq=visit.moment.seq
        )
    types = tuple(fact.type for fact in lanes.MARKED)
    marked = await visit.latest(replace(about, types=types, start=start, end=end), limits.PAGE_ROWS)
    shown = [_as_it_stood(grant, visit.time) if visit.moment.at else grant for grant in found.items]
    late = await doubts.late_grants(visit, [*holders.items, *shown])
    return {
        "subject": {"node": node} if node else {"device": device},
        "devices": [(one, condition(one)) for one in devices],
        "names": await visit.names(
            [id for one in devices for id in (*one.contenders, *one.reserved_for, *(one.assumed or ()))]
        ),
        "holders": holders,
        "states": {(one.id, one.attempt): one for one in known.items},
        "late": late,
        "revisions": revisions,
        "unknown_then": {one.allocation for one in revisions if not one.was_held},
        "recent": recent[:15],
        "archived": recent.archived if len(recent) < 15 else None,
        "marks_archived": marked.archived,
        "window": window,
        "lanes": await asyncio.to_thread(lanes.lanes, devices, shown, marked, late, window, visit.zone, device),
        "marks_cut": len(marked) == limits.PAGE_ROWS or (marked.cut and not marked.archived),
        "cut_at": found.items[-1].granted_at if found.next else None,
    }


async def _who(visit: Visit, node: str | None, device: str | None) -> Page[GrantView]:
    """As `gpuledger who` asks, with the same `--at` or `--seq`."""
    at, seq = visit.moment.at, visit.moment.seq
    async with visit.reading() as look:
        return await grants.find(look, GrantFilter(device, node, open=None if at else True), FULL_PAGE, at, seq)


def _lively(visit: Visit, recent: list[Entry], holders: list[GrantView]) -> Window:
    """The stretch with the latest work in it, so that a timeline opens on something to see."""
    work = [entry for entry in recent if entry.page == "allocations"]
    if not (work or holders):
        return Window(visit.time - timedelta(days=1), visit.time)
    end = visit.time if holders else max(entry.ended for entry in work)
    starts = [entry.began for entry in work if not is_late(entry.ended, entry.event.time)]
    start = min(starts or [grant.granted_at for grant in holders], default=end)
    # What was over when it was reported may be of any age, and counts only if it is near the rest.
    for entry in sorted(work, key=lambda entry: entry.ended, reverse=True):
        if start - entry.ended <= max(end - start, timedelta(days=1)):
            start = min(start, entry.began)
    margin = max((end - start) / 30, timedelta(seconds=1))
    return Window(start - margin, min(visit.time, end + margin))


def _as_it_stood(grant: GrantView, time: datetime) -> GrantView:
    if grant.bound_at and grant.bound_at > time:
        grant = replace(grant, bound_at=None)
    if grant.ended_at and grant.ended_at > time:
        grant = replace(grant, ended_at=None, reason=None)
    return grant
