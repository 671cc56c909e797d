"""How much work a replica takes on at once. What is beyond that gets 429 at once, and costs no memory."""

from collections import Counter
from urllib.parse import parse_qsl

from starlette.types import ASGIApp, Receive, Scope, Send

from api.http.answers import problem
from api.http.context import HISTORY
from api.http.priority import is_history
from ledger.core.model.refusals import Overloaded
from ledger.replica.replica import Replica

QUERIES = 128
"""Of history, and as many of the present."""

STRANGERS = 128
"""Requests that need no token, such as signing in."""

STREAMS = 2048
STREAMS_PER_NAME = 1024

_ALWAYS = frozenset({"/healthz", "/readyz", "/metrics"})


def is_stream(path: str, query: bytes) -> bool:
    """Whether a request mostly waits for events."""
    if path.endswith("/events/stream"):
        return True
    return path.endswith("/events") and "wait" in dict(parse_qsl(query.decode("latin-1")))


class Admission:
    """For everything but commands. The present, history, streams and strangers are counted apart."""

    def __init__(self, app: ASGIApp, replica: Replica) -> None:
        self.app, self.replica = app, replica
        self.streams = self.strangers = 0
        self._queries: Counter[bool] = Counter()
        self._streams_of: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[HISTORY] = is_history(scope, self.replica)
        if scope["path"] in _ALWAYS:
            await self.app(scope, receive, send)
        elif "actor" not in scope:
            await self._stranger(scope, receive, send)
        elif is_stream(scope["path"], scope["query_string"]):
            await self._stream(scope["actor"].name, scope, receive, send)
        else:
            await self._query(scope[HISTORY], scope, receive, send)

    async def _query(self, history: bool, scope: Scope, receive: Receive, send: Send) -> None:
        # Pausing a cluster or revoking a token must get through a flood of queries.
        if self._queries[history] >= (2 * QUERIES if scope["method"] not in ("GET", "HEAD") else QUERIES):
            busy = Overloaded("This replica has all the queries that it takes at once. Ask again shortly.")
            return await problem(busy)(scope, receive, send)
        self._queries[history] += 1
        try:
            return await self.app(scope, receive, send)
        finally:
            self._queries[history] -= 1

    async def _stranger(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.strangers >= STRANGERS:
            busy = Overloaded("This replica has all the requests without a token that it takes. Try again shortly.")
            return await problem(busy)(scope, receive, send)
        self.strangers += 1
        try:
            return await self.app(scope, receive, send)
        finally:
            self.strangers -= 1

    async def _stream(self, name: str, scope: Scope, receive: Receive, send: Send) -> None:
        if self.streams >= STREAMS or self._streams_of[name] >= STREAMS_PER_NAME:
            detail = f"A replica keeps {STREAMS} streams and long polls open, {STREAMS_PER_NAME} of them for one name."
            return await problem(Overloaded(f"{detail} Close some, or ask another replica."))(scope, receive, send)
        self.streams += 1
        self._streams_of[name] += 1
        try:
            return await self.app(scope, receive, send)
        finally:
            self.streams -= 1
            self._streams_of[name] -= 1
