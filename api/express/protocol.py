"""A connection that offers its small commands to the express lane, and writes the lane's answers."""

import asyncio
from typing import Any, cast

from starlette.types import Scope
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, RequestResponseCycle

from api.express.lane import Express
from api.http.bodies import SMALL_BYTES
from api.http.commands import Header, target_of
from api.http.connections import GuardedProtocol


class ExpressProtocol(GuardedProtocol):
    """uvicorn reads every request, and keeps their order. Only the start of its task is held back."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._express = cast(Express, self.config.app)
        self._held: RequestResponseCycle | None = None
        self._is_reading = self._owes_idle_timer = False

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        target = target_of(cycle.scope)  # type: ignore[arg-type]
        if self._is_reading and target is not None and target.form is not None and not cycle.waiting_for_100_continue:
            self._held = cycle
        else:
            super()._start_asgi_task(cycle, app)

    def data_received(self, data: bytes) -> None:
        self._is_reading, self._owes_idle_timer = True, False
        super().data_received(data)
        self._is_reading = False
        if (cycle := self._held) is None:
            return
        if not cycle.more_body and len(cycle.body) <= SMALL_BYTES and not self.flow.write_paused:
            self._held = None
            self._express.take(_Exchange(self, cycle))
        # Many clients send the body by itself. A stranger is not waited for, so that it is refused at once.
        elif cycle.body or not cycle.more_body or self._caller is None:
            self._release()

    def _release(self) -> None:
        if self._held is not None:
            cycle, self._held = self._held, None
            self.start_task(cycle)

    def start_task(self, cycle: RequestResponseCycle) -> None:
        super()._start_asgi_task(cycle, self.app)

    def finish(self, cycle: RequestResponseCycle) -> None:
        cycle.response_started = cycle.response_complete = True
        if not cycle.keep_alive:
            self.transport.close()
        elif self.pipeline or self.flow.read_paused:
            self.on_response_complete()
        else:
            self._owes_idle_timer = True  # Most often the next request comes first.

    def _check(self) -> None:
        self._release()
        if self._owes_idle_timer:
            self._owes_idle_timer = False
            self.on_response_complete()
        super()._check()


class _Exchange:
    __slots__ = ("_connection", "_cycle", "body", "scope")

    def __init__(self, connection: ExpressProtocol, cycle: RequestResponseCycle) -> None:
        self._connection, self._cycle = connection, cycle
        self.scope: Scope = cycle.scope  # type: ignore[assignment]
        self.body = bytes(cycle.body)

    def answer(self, status: int, headers: list[Header], body: bytes) -> None:
        cycle = self._cycle
        if cycle.transport.is_closing():
            return
        lines = [b"%b: %b\r\n" % header for header in cycle.default_headers + headers]
        end = b"\r\n" if cycle.keep_alive else b"connection: close\r\n\r\n"
        cycle.transport.write(b"".join([STATUS_LINE[status], *lines, end, body]))
        self._connection.finish(cycle)

    def go_the_usual_way(self) -> None:
        self._connection.start_task(self._cycle)
