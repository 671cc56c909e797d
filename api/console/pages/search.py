"""The box that goes to anything by its id or name, or by a part of one."""

import re

from fastapi import Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from api.console.answering import page_router
from api.console.pages.work import listed
from api.console.visit import Visit, Visiting
from api.http.parameters import Text
from ledger.core.model.answers import Kind
from ledger.core.model.filters import AllocationFilter
from ledger.core.model.values import ID_PATTERN, ROOT, is_within
from ledger.log.replay import Replay
from projections.history import timeline
from projections.read_models.applications import APPLICATIONS
from projections.read_models.reading import Paging

router = page_router()

LISTED = 50
MACHINES: tuple[Kind, ...] = ("node", "device")


class Search(BaseModel):
    q: Text = ""


@router.get("/search")
async def search(visit: Visiting) -> Response:
    text = visit.parameters(Search).q
    if not text:
        return RedirectResponse(visit.link.home, 303)
    exact = await _called(visit, text)
    if len(exact) == 1:
        return RedirectResponse(visit.link(*exact.pop()), 303)
    partial = await visit.ledger.queries.ask(visit.cluster, visit.moment, _live, text.casefold(), visit.within())
    partial += await _ended_applications(visit, text)
    others = sorted({one for one in exact if one[0] != "allocations"}) + [one for one in partial if one not in exact]
    allocations = await listed(visit, AllocationFilter(queue=visit.within(), text=text))
    return await visit.show("search", text=text, others=others[:LISTED], more=len(others) > LISTED, **allocations)


async def _called(visit: Visit, text: str) -> set[tuple[str, str]]:
    """The page and id of whatever has this whole id or name. Machines count even after their removal."""
    queries, cluster, moment, queue = visit.ledger.queries, visit.cluster, visit.moment, visit.within()
    named = await queries.allocations(cluster, AllocationFilter(name=text, queue=queue), Paging(2), moment)
    found = {("allocations", one.id) for one in named.items}
    if not re.match(ID_PATTERN, text):
        return found
    queues = {
        "allocations": [
            one.queue for one in (await queries.allocations(cluster, AllocationFilter(text), Paging(), moment)).items
        ],
        "applications": [one.queue for one in (await queries.applications(cluster, text, Paging(), moment)).items],
        "queues": [one.path for one in (await queries.queues(cluster, text, Paging(), moment)).items],
    }
    found |= {(page, text) for page, paths in queues.items() for path in paths if is_within(path, queue or ROOT)}
    async with visit.reading() as look:
        kinds = [kind for kind in MACHINES if visit.link.opens(f"{kind}s", text)]
        return found | {(f"{kind}s", text) for kind in kinds if await timeline.ever_was(look, kind, text)}


async def _ended_applications(visit: Visit, text: str) -> list[tuple[str, str]]:
    """A state holds only the live ones."""
    async with visit.reading() as look:
        where = look.where(APPLICATIONS)
        await where.match(look.connection, look.head.id, AllocationFilter(queue=visit.within()))
        where.add("ended_seq <= %(seq)s AND strpos(lower(id), %(text)s) > 0", seq=visit.seq, text=text.casefold())
        rows = await look.rows(
            f"SELECT id FROM gpuledger.applications WHERE {where} ORDER BY id", where, Paging(LISTED)
        )
    return [("applications", id) for (id,) in rows]


def _live(replay: Replay, text: str, queue: str | None) -> list[tuple[str, str]]:
    """The first of what a state has with this in its id, apart from allocations."""
    state, top = replay.state, queue or ROOT
    ids = {
        "nodes": [] if queue else [*state.nodes],
        "queues": [path for path in state.queues if is_within(path, top)],
        "applications": [id for id, one in state.applications.items() if is_within(one.queue, top)],
        "devices": [] if queue else [*state.devices],
    }
    found = [(page, id) for page, known in ids.items() for id in sorted(id for id in known if text in id.casefold())]
    return found[: 2 * LISTED]
