"""What HTTP asks of every route, whichever router has it: HEAD wherever there is GET, and 405 with `Allow`."""

from starlette.applications import Starlette
from starlette.routing import Match
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.coalesced import is_calls
from api.http.commands import target_of

_ROUTED = ("GET", "PUT", "POST", "DELETE")


class HeadAsGet:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] != "HEAD":
            return await self.app(scope, receive, send)

        async def headers_only(message: Message) -> None:
            # Once the answer is complete, a stream is told that its reader has left.
            if message["type"] == "http.response.start":
                await send(message)
                await send({"type": "http.response.body"})

        return await self.app({**scope, "method": "GET"}, receive, headers_only)


def allowed(app: Starlette, path: str) -> list[str]:
    """The methods that a path takes. None, if there is no such route."""

    def takes(method: str) -> bool:
        scope = {"type": "http", "method": method, "path": path, "headers": []}
        is_command = (target := target_of(scope)) is not None and target.takes_commands
        return is_command or is_calls(scope) or any(route.matches(dict(scope))[0] is Match.FULL for route in app.routes)

    methods = [method for method in _ROUTED if takes(method)]
    return sorted([*methods, "HEAD"] if "GET" in methods else methods)
