"""A read stops when its caller hangs up. A write runs to its end."""

import asyncio

from starlette.types import ASGIApp, Receive, Scope, Send


class CancelOnHangUp:
    """Cancelling a request cancels its statement in Postgres, and frees its connection and its place in admission."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] not in ("GET", "HEAD"):
            return await self.app(scope, receive, send)
        waits, wait = scope.get("state", {}).get("waits", set()), asyncio.timeout(None)
        try:
            async with wait:
                waits.add(wait)
                try:
                    await self.app(scope, receive, send)
                finally:
                    waits.remove(wait)
        except TimeoutError:
            if not wait.expired():
                raise
