"""The outermost layer of the HTTP server: it gives each request an id, counts it, and logs it."""

import logging
import re
import secrets
from collections.abc import Awaitable
from itertools import count
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.coalesced import CARRIED, Call
from api.http.commands import DECIDED, target_of
from api.metrics.counts import Counts
from api.request_id import request_id
from ledger.replica.submissions import Answer

log = logging.getLogger("gpuledger.requests")

HEADER = b"x-request-id"

_USABLE_ID = re.compile(rb"[A-Za-z0-9._:=/+-]{1,128}")
_FOLLOWING = (["events"], ["events", "stream"], ["export"])
_LONG_WORK = (["rebuild"], ["restore"])
_NOTEWORTHY = frozenset({401, 403, 429})


class Observed:
    def __init__(self, app: ASGIApp, counts: Counts) -> None:
        self.app, self.counts = app, counts
        self._prefix, self._numbers = secrets.token_hex(6).encode(), count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started, status = perf_counter(), 0
        id = self.identify(scope)

        def sending(message: Message) -> Awaitable[None]:
            nonlocal status
            if not status:
                status = message["status"]
                message["headers"] = [*message.get("headers", ()), (HEADER, id)]
            return send(message)

        previous = request_id.set(id)
        try:
            await self.app(scope, receive, sending)
        finally:
            request_id.reset(previous)
            if status:
                self.record(scope, id, status, perf_counter() - started)

    def identify(self, scope: Scope) -> bytes:
        """The caller's id or a new one. It is left in the headers, which go along if the request is forwarded."""
        headers = scope["headers"]
        for name, value in headers:
            if name == HEADER:
                if _USABLE_ID.fullmatch(value):
                    return bytes(value)
                headers = [header for header in headers if header[0] != HEADER]
                break
        id = b"%b-%x" % (self._prefix, next(self._numbers))
        scope["headers"] = [*headers, (HEADER, id)]
        return id

    def record(self, scope: Scope, id: bytes, status: int, seconds: float) -> None:
        # A connection keeps its last scope, and once closed is freed only by the garbage collector.
        decided, carried = scope.pop(DECIDED, None), scope.pop(CARRIED, None)
        self.counts.answered("coalesced" if carried else _kind(scope), status, seconds)
        if decided:
            self.counts.decided(*decided)
        if log.isEnabledFor(level := _level(status, scope["path"])):
            _log(level, scope, id, status, seconds, decided and decided[2])
        if carried:
            self._record_calls(scope, id, seconds, *carried)

    def _record_calls(self, scope: Scope, id: bytes, seconds: float, cluster: str, calls: list[Call]) -> None:
        """Each as the request that it would have been."""
        for call in calls:
            self.counts.answered("command", status := call.answer.status, seconds)
            if call.decided:
                self.counts.decided(cluster, call.commands, call.decided)
            if log.isEnabledFor(level := _level(status, call.path)):
                alone = {"method": call.method, "path": call.path, "actor": scope["actor"], "reason": call.reason}
                _log(level, alone, id, status, seconds, call.decided)


def _level(status: int, path: str) -> int:
    return logging.INFO if status in _NOTEWORTHY or (status >= 500 and path != "/readyz") else logging.DEBUG


def _log(level: int, scope: Scope, id: bytes, status: int, seconds: float, answer: Answer | None) -> None:
    # Never the query string, in which someone may have put a token.
    fields = {"method": scope["method"], "path": scope["path"][:600], "status": status, "seconds": round(seconds, 6)}
    about = ""
    if actor := scope.get("actor"):
        fields["actor"] = actor.name
        about = f" for {actor.name}" * (status in _NOTEWORTHY)
    if reason := scope.get("reason"):
        fields["reason"] = reason
        about += f": {reason}"
    if answer:
        fields["seq"] = answer.position.seq
    previous = request_id.set(id)
    log.log(level, "%s %a %d%s", fields["method"], fields["path"], status, about, extra={"fields": fields})
    request_id.reset(previous)


def _kind(scope: Scope) -> str:
    method, target = scope["method"], target_of(scope)
    segments = target.segments if target else []
    if not scope["path"].startswith("/v1/") or (method == "POST" and segments in _LONG_WORK):
        return "other"
    if method in ("GET", "HEAD"):
        return "follow" if segments in _FOLLOWING else "query"
    return "batch" if target and target.is_batch else "command"
