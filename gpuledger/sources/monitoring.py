"""What the long-running programs share: their probes and metrics, and how they stop."""

import asyncio
import signal
import ssl
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest

from gpuledger.errors import BadInput


@dataclass(frozen=True)
class Address:
    host: str
    port: int
    tls: ssl.SSLContext | None = None


def monitoring(registry: CollectorRegistry, behind: Callable[[], list[str]]) -> web.Application:
    """It is ready while `behind` names nothing."""

    async def alive(_: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def ready(_: web.Request) -> web.Response:
        names = behind()
        return web.Response(text=f"behind on {', '.join(names)}\n", status=503) if names else await alive(_)

    async def counts(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(registry), headers={"Content-Type": CONTENT_TYPE_LATEST})

    app = web.Application()
    app.add_routes([web.get("/healthz", alive), web.get("/readyz", ready), web.get("/metrics", counts)])
    return app


async def serve(stack: AsyncExitStack, app: web.Application, at: Address) -> None:
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    try:
        await web.TCPSite(runner, at.host, at.port, ssl_context=at.tls, backlog=1024).start()
    except OSError as error:
        raise BadInput(f"cannot listen on {at.host}:{at.port}: {error.strerror}") from None


async def until_signalled(work: Coroutine[None, None, None]) -> None:
    task = asyncio.create_task(work)
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    with suppress(asyncio.CancelledError):
        await task
