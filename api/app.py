"""The ASGI application: the command routes, and FastAPI behind them for everything else."""

from functools import cache
from http import HTTPStatus
from typing import Any

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from api.access import choice, policy, routes, sessions, single_sign_on
from api.access.gate import LoopbackGate, TokenGate
from api.access.keyring import Keyring
from api.console import routes as console
from api.console.answering import RefusalPages
from api.express.lane import Express
from api.http import audit, clusters, events, health, history, line, methods, openapi, statements, views
from api.http.admission import Admission, ConnectionAdmission
from api.http.answers import as_refusal, problem
from api.http.coalesced import CallsRoute
from api.http.commands import CommandRoutes
from api.http.context import Context
from api.http.hang_ups import CancelOnHangUp
from api.http.open_commands import OpenCommands
from api.http.pacing import Pacing
from api.http.parameters import PATTERN_WORDS, refuse_repeats
from api.http.reports import routes as reports
from api.metrics import scraping
from api.metrics.observing import Observed
from ledger.core.model.refusals import Invalid, LedgerError, NotFound, Overloaded, refusal
from ledger.log.errors import NoConnection

ROUTERS = (
    health.router,
    scraping.router,
    sessions.router,
    single_sign_on.router,
    routes.router,
    clusters.router,
    views.router,
    history.router,
    line.router,
    reports.router,
    statements.router,
    events.router,
    console.router,
    audit.router,
)


def create_app(context: Context, keyring: Keyring | None = None) -> Express:
    """Without a keyring it lets in any program on this machine."""
    # FastAPI's documentation pages load their scripts from a CDN.
    app = FastAPI(
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        dependencies=[Depends(refuse_repeats)],
    )
    app.state.context, app.state.keyring = context, keyring
    app.state.scraper = scraping.Scraper(context, keyring)
    context.replica.on_deletion.append(lambda head: app.state.scraper.counts.forget(head.name))
    if keyring:
        context.replica.on_deletion.append(lambda _: keyring.doubt())
    app.openapi = cache(lambda: openapi.document(app, policy.is_public))  # type: ignore[method-assign]
    for router in ROUTERS:
        app.include_router(router)
    for error in (LedgerError, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(error, _refuse)
    pacing = Pacing()
    queries = Admission(methods.HeadAsGet(app), context.replica, pacing)
    opened = OpenCommands(context.replica, context.database.history_turns.give_way_to)
    calls = CallsRoute(queries, context.dispatcher, pacing, opened, choice.for_writing)
    commands = CommandRoutes(calls, context.dispatcher, pacing, opened)
    inner = ConnectionAdmission(commands, pacing)
    gate = TokenGate(inner, context, keyring) if keyring else LoopbackGate(inner, context.replica.candidate.url)
    return Express(Observed(CancelOnHangUp(RefusalPages(gate)), app.state.scraper.counts), gate, inner, opened)


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        return problem(refusal(Invalid.reason(_cause(one)) for one in error.errors()))
    if isinstance(error, HTTPException):
        return _no_route(request, error)
    if isinstance(error, NoConnection) and request.app.state.context.replica.connected:
        return problem(
            Overloaded("Other queries have all of this replica's connections to Postgres. Ask again shortly.")
        )
    return problem(as_refusal(error))


def _cause(error: dict[str, Any]) -> str:
    name = str(error["loc"][min(1, len(error["loc"]) - 1)])[:100]
    if error["type"] == "extra_forbidden":
        return f"This route has no query parameter {name!r}."
    if words := PATTERN_WORDS.get(error.get("ctx", {}).get("pattern")):
        return f"`{name}`: Expected {words}"
    return f"`{name}`: {error['msg'].removeprefix('Value error, ')}"


def _no_route(request: Request, error: HTTPException) -> Response:
    path, headers = request.scope["path"], {}
    if error.status_code not in (HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED):
        refused = Invalid(error.detail)
        refused.status = error.status_code
    elif (taken := methods.allowed(request.app, path)) and request.method not in taken:
        headers["Allow"] = ", ".join(taken)
        refused = Invalid(f"{path[:300]} takes {headers['Allow']}, not {request.method}.")
        refused.status = HTTPStatus.METHOD_NOT_ALLOWED.value
    else:
        return problem(NotFound(f"There is no route {request.method} {path[:300]}. /openapi.json lists them."))
    return problem(refused, headers)
