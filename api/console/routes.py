"""The ways into the console, its static files, and its pages put together."""

from pathlib import PurePath

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from msgspec.structs import replace

from api.console.answering import page_router
from api.console.drawing import assets
from api.console.links import Links
from api.console.pages import (
    conflicts,
    leaders,
    line,
    log,
    machines,
    overview,
    queues,
    reports,
    search,
    statements,
    usage,
    work,
)
from api.console.visit import Visiting, visible
from api.http.context import Ledger
from ledger.core.model.refusals import NotFound
from ledger.log import heads

router = page_router("")

ZONE_COOKIE = "gpuledger_zone"
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@router.get("/")
@router.get("/console")
@router.get("/console/")
async def enter(request: Request, ledger: Ledger) -> Response:
    """Into `default`, unless that is empty and another cluster is not."""
    async with ledger.database.reader(10) as connection:
        found = visible(request, await heads.all_heads(connection))
    if not found:
        raise NotFound("The cluster that your token is for does not exist yet.")
    first = min(found, key=lambda head: (head.seq == 0, head.name != "default"))
    widest = next(rule for rule in request.scope["actors"] if rule.cluster in (None, first.name))
    return _into(request, Links(first.name, queue=widest.queue))


@router.get("/console/clusters/{cluster}")
async def enter_cluster(visit: Visiting) -> Response:
    return _into(visit.request, visit.link)


def _into(request: Request, link: Links) -> Response:
    """Only here does the browser's last zone count, so that any page's URL means the same to everybody."""
    tz = request.query_params.get("tz") or request.cookies.get(ZONE_COOKIE)
    return RedirectResponse(replace(link, tz=tz).home, 303)


@router.get("/console/static/{name}")
async def static_file(name: str) -> Response:
    if name not in assets():
        raise NotFound("The console has no such file.")
    return Response(assets()[name], 200, {"Cache-Control": "max-age=86400"}, MEDIA_TYPES.get(PurePath(name).suffix))


for pages in (overview, machines, work, line, queues, usage, reports, statements, log, conflicts, leaders, search):
    router.include_router(pages.router)


@router.get("/console/{rest:path}")
async def no_such_page(request: Request) -> Response:
    raise NotFound(f"The console has no page {request.url.path[:300]}.")
