"""One replica, put together: the database, its seats, the REST API, and an orderly end."""

import asyncio
import gc
import ipaddress
import logging
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

import uvicorn
import uvloop

import migrations
from api.errors import BadInput
from api.http.app import create_app
from api.http.context import Context
from api.http.dispatch import Dispatcher
from ledger.log.database import Database
from ledger.replica.replica import Replica
from projections.catalogue import Catalogue
from projections.queries import Queries

log = logging.getLogger(__name__)

DRAIN_SECONDS = 5
IDLE_CONNECTION_SECONDS = 75


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8470
    advertise_url: str | None = None
    lease_seconds: float = 5.0


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def listen(settings: Settings) -> socket.socket:
    """Take the port first: a replica that cannot be reached must not start Postgres, let alone lead."""
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    listener = socket.socket(family)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((settings.host, settings.port))
        listener.listen(2048)
    except OSError as error:
        listener.close()
        raise BadInput(
            f"Cannot listen on {settings.host} port {settings.port}: {error.strerror}. Try --port."
        ) from None
    return listener


def own_url(settings: Settings, listener: socket.socket) -> str:
    """Where other replicas reach this one."""
    if settings.advertise_url:
        return settings.advertise_url.rstrip("/")
    host, port = listener.getsockname()[:2]
    host = socket.gethostname() if ipaddress.ip_address(host).is_unspecified else host
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@asynccontextmanager
async def running(database_url: str, url: str, lease_seconds: float) -> AsyncIterator[Context]:
    """A replica without its HTTP server, on a database that has been migrated."""
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(Database(database_url))
        await database.check_settings()
        replica = Replica(database, Catalogue(database), url, lease_seconds)
        context = Context(database, replica, Queries(database), Dispatcher(replica))
        stack.push_async_callback(context.queries.past.close)
        stack.push_async_callback(context.dispatcher.close)
        stack.push_async_callback(replica.stop)
        await replica.start()
        yield context


def serve(database_url: str, settings: Settings, listener: socket.socket) -> None:
    """Returns after SIGTERM or SIGINT, and raises whatever stops the replica from going on."""
    migrations.upgrade(database_url)
    # The state is many long-lived objects and no cycles. Looking through it often would only stall the writer.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    uvloop.run(_serve(database_url, settings, listener))


async def _serve(database_url: str, settings: Settings, listener: socket.socket) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    url = own_url(settings, listener)
    async with running(database_url, url, settings.lease_seconds) as context:
        config = uvicorn.Config(
            create_app(context),
            http="httptools",
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=IDLE_CONNECTION_SECONDS,
            timeout_graceful_shutdown=DRAIN_SECONDS,
        )
        server = uvicorn.Server(config)
        server.capture_signals = nullcontext  # type: ignore[method-assign,assignment]
        serving, stopping = asyncio.create_task(server.serve([listener])), asyncio.create_task(stop.wait())
        log.info("Serving on %s", url)
        endings: list[asyncio.Future[Any]] = [serving, stopping, context.replica.failure]
        await asyncio.wait(endings, return_when=asyncio.FIRST_COMPLETED)
        stopping.cancel()
        # Hand over before draining, so that requests still open are forwarded to the next leader.
        await context.replica.retire()
        server.should_exit = True
        await serving
        if context.replica.failure.done():
            raise context.replica.failure.result()
