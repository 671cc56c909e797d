"""How much work a replica takes on at once, and from whom. What is beyond a caller's share gets 429."""

import asyncio
from urllib.parse import parse_qsl

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.answers import problem
from api.http.bodies import discard
from api.http.context import HISTORY
from api.http.pacing import COSTLY, Pacing
from api.http.priority import is_history
from ledger.core.model.refusals import Overloaded
from ledger.fairness.shares import Shares, current_caller
from ledger.replica.replica import Replica

QUERIES = 128
"""Of history, and as many of the present, for a lone caller."""

STRANGERS = 128
"""Requests that need no token, such as signing in."""

STREAMS_PER_NAME = 1024

STRANGER = "?"
"""The caller of every request that has no actor. No actor has this name."""

_ALWAYS = frozenset({"/healthz", "/readyz", "/metrics"})
_QUERIES = "This replica has all the queries that it takes from you at once. Ask again shortly."
_STRANGERS = "This replica has all the requests without a token that it takes. Try again shortly."
_STREAMS = "This replica has all the streams and long polls that it keeps open for you. Close some, or ask another."
_CONNECTIONS = "This replica has all the connections that it takes from you. Use those, or ask another replica."


def is_stream(path: str, query: bytes) -> bool:
    """Whether a request mostly waits for events."""
    if path.endswith("/events/stream"):
        return True
    return path.endswith("/events") and "wait" in dict(parse_qsl(query.decode("latin-1")))


class ConnectionAdmission:
    """Names the `current_caller`, and counts its connections. Whose one is shows only behind the gate."""

    def __init__(self, app: ASGIApp, pacing: Pacing) -> None:
        self.app, self._pacing = app, pacing

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        caller = scope["actor"].name if "actor" in scope else STRANGER
        current_caller.set("" if scope["path"] in _ALWAYS else caller)
        if self.admits(scope):
            return await self.app(scope, receive, send)
        await discard(receive)
        await self._pacing.wait(caller)
        response = problem(Overloaded(_CONNECTIONS))
        response.headers["Connection"] = "close"
        return await response(scope, receive, send)

    def admits(self, scope: Scope) -> bool:
        actor, claim = scope.get("actor"), scope.get("state", {}).get("claim")
        if scope["path"] not in _ALWAYS:
            self._pacing.note(STRANGER if actor is None else actor.name, asyncio.get_running_loop().time())
        return actor is None or claim is None or claim(actor.name) or scope["path"] in _ALWAYS


class Admission:
    """For everything but commands. The present, history, streams and strangers are counted apart."""

    def __init__(self, app: ASGIApp, replica: Replica, pacing: Pacing) -> None:
        self.app, self.replica, self._pacing = app, replica, pacing
        self._present, self._history = Shares(QUERIES, 4 * QUERIES), Shares(QUERIES, 4 * QUERIES)
        self._streams = Shares(STREAMS_PER_NAME, 4 * STREAMS_PER_NAME)
        self._strangers = Shares(STRANGERS, 2 * STRANGERS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[HISTORY] = is_history(scope, self.replica)
        if scope["path"] in _ALWAYS:
            return await self.app(scope, receive, send)
        caller = current_caller.get()
        shares, full = self._shares_for(scope)
        # Pausing a cluster or revoking a token must get through a flood of queries.
        if not shares.admits(caller, favoured=caller != STRANGER and scope["method"] not in ("GET", "HEAD")):
            await self._pacing.wait(caller)
            return await problem(Overloaded(full))(scope, receive, send)

        async def pacing(message: Message) -> None:
            if message.get("status") == Overloaded.status:
                await self._pacing.wait(caller, COSTLY)
            await send(message)

        shares.take(caller)
        try:
            return await self.app(scope, receive, pacing)
        finally:
            shares.give_back(caller)

    def _shares_for(self, scope: Scope) -> tuple[Shares, str]:
        """With what to say when they are used up."""
        if "actor" not in scope:
            return self._strangers, _STRANGERS
        if is_stream(scope["path"], scope["query_string"]):
            return self._streams, _STREAMS
        return self._history if scope[HISTORY] else self._present, _QUERIES
