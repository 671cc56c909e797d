"""What every answer of the console has in common: its headers, and a page in place of a problem document."""

import asyncio
import gzip
from collections.abc import Callable, Coroutine
from typing import Any

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.console.drawing import draw
from api.http.answers import PROBLEM, as_refusal, wants_page
from api.http.filters import TYPES
from ledger.core.model.refusals import NotFound, Problem, Refusal

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


async def html(request: Request, template: str, status: int = 200, /, **values: object) -> Response:
    """Drawn in a thread, so that the writer's loop keeps turning."""
    compress = "gzip" in request.headers.get("accept-encoding", "")

    def body() -> bytes:
        page = draw(template, event_types=TYPES, **values).encode()
        return gzip.compress(page, 3) if compress else page

    return HTMLResponse(await asyncio.to_thread(body), status, {"Content-Encoding": "gzip"} if compress else None)


async def _explain(request: Request, refusal: Refusal) -> Response:
    visit = getattr(request.state, "visit", None)
    frame = {"visit": visit, "link": visit.link} if visit else {"visit": None}
    signed_in = request.scope.get("session")
    return await html(request, "error", refusal.status, problem=refusal.problem(), signed_in=signed_in, **frame)


class RefusalPages:
    """Draws what the gate and admission refuse before a page's route is reached, if it is a browser that asks."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not wants_page(scope):
            return await self.app(scope, receive, send)
        refused: Headers | None = None

        async def drawing(message: Message) -> None:
            nonlocal refused
            if message["type"] == "http.response.start" and Headers(scope=message).get("content-type") == PROBLEM:
                refused = Headers(scope=message)
            elif refused is None:
                await send(message)
            else:
                problem = msgspec.json.decode(message["body"], type=Problem)
                values = {"problem": problem, "visit": None, "signed_in": scope.get("session")}
                page = await html(Request(scope), "error", problem.status, **values)
                page.headers.update(HEADERS | {name: refused[name] for name in refused if "content" not in name})
                await page(scope, receive, send)

        return await self.app(scope, receive, drawing)


class PageRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def answer(request: Request) -> Response:
            try:
                response = await handle(request)
            except RequestValidationError:
                response = await _explain(request, NotFound("This address holds something that cannot be an id."))
            except Exception as error:
                response = await _explain(request, as_refusal(error))
            for name, value in HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return answer


def page_router(prefix: str = "/console/clusters/{cluster}") -> APIRouter:
    return APIRouter(prefix=prefix, route_class=PageRoute, include_in_schema=False)
