"""The layers of `api/app.py`, passed as plain calls. It refuses nothing: what it does not take goes the usual way."""

import asyncio
from functools import partial
from time import perf_counter
from typing import Protocol

from starlette.types import Receive, Scope, Send

from api.access.gate import LoopbackGate, TokenGate
from api.http.admission import ConnectionAdmission
from api.http.answers import as_refusal, problem
from api.http.commands import DECIDED, Header, copy_of, json_headers, target_of, term_header, written
from api.http.open_commands import OpenCommands
from api.metrics.observing import HEADER, Observed
from ledger.replica.submissions import GIVING_BACK, Answer, NotLeading, Submission


class Exchange(Protocol):
    """A request that has arrived whole."""

    scope: Scope
    body: bytes

    def answer(self, status: int, headers: list[Header], body: bytes) -> None: ...

    def go_the_usual_way(self) -> None: ...


class Express:
    """An ASGI application too, for every other request."""

    def __init__(
        self, observed: Observed, gate: TokenGate | LoopbackGate, connections: ConnectionAdmission, opened: OpenCommands
    ) -> None:
        self._observed, self._gate, self._connections, self._open = observed, gate, connections, opened

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._observed(scope, receive, send)

    def take(self, exchange: Exchange) -> None:
        try:
            is_taken = self._submit(exchange)
        except Exception:
            is_taken = False  # The usual way meets the same error, and knows what to say.
        if not is_taken:
            exchange.go_the_usual_way()

    def _submit(self, exchange: Exchange) -> bool:
        started, scope, body = perf_counter(), exchange.scope, exchange.body
        target = target_of(scope)
        if target is None or target.form is None or scope["query_string"] or b"%" in scope["raw_path"]:
            return False
        led = self._open.replica.clusters.get(target.cluster)
        if led is None or led.writer is None or led.deleted:
            return False
        if not (self._gate.admits_at_once(scope) and self._connections.admits(scope)):
            return False
        actor = scope["actor"]
        if not self._open.admits(actor.name, target.cluster, target.form.command in GIVING_BACK):
            return False
        command = target.form.parse("".join(target.segments[1:2]), body, {})
        request = Submission(actor, [command], size=len(body), copy=copy_of(scope))
        future = led.writer.submit(request)
        future.add_done_callback(partial(self._answer, exchange, target.cluster, request, started))
        self._open.take(actor.name)
        return True

    def _answer(
        self, exchange: Exchange, cluster: str, request: Submission, started: float, done: "asyncio.Future[Answer]"
    ) -> None:
        scope = exchange.scope
        self._open.give_back(request.actor.name)
        try:
            answer = done.result()
            scope[DECIDED] = cluster, request.commands, answer
            response, headers = written(answer, single=True, atomic=False), term_header(request, answer)
        except NotLeading:
            return exchange.go_the_usual_way()
        except Exception as error:
            response, headers = problem(as_refusal(error)), []
        if isinstance(response, bytes):
            status, body, headers = 200, response, json_headers(response) + headers
        else:
            status, body, headers = response.status_code, bytes(response.body), response.raw_headers + headers
        id = self._observed.identify(scope)
        exchange.answer(status, [*headers, (HEADER, id)], body)
        return self._observed.record(scope, id, status, perf_counter() - started)
