"""One replica, put together: the database, its clusters, the REST API, and an orderly end."""

import asyncio
import gc
import ipaddress
import logging
import resource
import signal
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from ssl import SSLContext
from typing import TYPE_CHECKING, Any

import uvicorn
import uvloop

import migrations
from api.access import store
from api.access.addresses import is_loopback
from api.access.keyring import Keyring
from api.access.oidc.settings import OidcSettings
from api.access.tokens import digest
from api.app import create_app
from api.express.protocol import ExpressProtocol
from api.http.connections import CONNECTIONS
from api.http.context import Context
from api.http.dispatch import Dispatcher
from api.http.relay import HttpRelay
from gpuledger.errors import BadInput
from gpuledger.replica.tls import Tls
from ledger.core.model.limits import PendingLimit
from ledger.log.database import Database
from ledger.log.lease import Candidate, patience
from ledger.log.places import Place
from ledger.log.postgres import PostgresLog
from ledger.replica.clock import Clock
from ledger.replica.replica import Replica
from migrations import log_indexes
from projections.history.queries import Queries
from projections.upkeep.leading import Upkeep

if TYPE_CHECKING:
    from api.access.oidc.identities import Identities

log = logging.getLogger(__name__)

OPEN_FILES = 4 * CONNECTIONS
DRAIN_SECONDS = 5
IDLE_CONNECTION_SECONDS = 75
ACCEPTED_AT_ONCE = 32
"""libuv accepts one connection for each descriptor in a turn of the loop, so under load new callers would queue up."""


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8470
    advertise_url: str | None = None
    lease_seconds: float = 5.0
    auth: bool = True
    admin_token: str | None = field(default=None, repr=False)
    """A secret to let in as `admin`, unless it has been revoked."""

    tls: Tls = field(default_factory=Tls)
    pending_limit: PendingLimit = field(default_factory=PendingLimit)
    archive: Place | None = None
    oidc: OidcSettings | None = None


def listen(settings: Settings) -> socket.socket:
    """Take the port first: a replica that cannot be reached must not start Postgres, let alone lead."""
    if not settings.auth and not is_loopback(settings.host):
        raise BadInput(f"With --no-auth, the ledger serves loopback only, not {settings.host}.")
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
    scheme = "https" if settings.tls.serving else "http"
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


@asynccontextmanager
async def running(
    database_url: str,
    url: str,
    lease_seconds: float,
    tls: SSLContext | None = None,
    pending_limit: PendingLimit | None = None,
    archive: Place | None = None,
) -> AsyncIterator[Context]:
    """A replica without its HTTP server, on a database that has been migrated."""
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(Database(database_url, archive=archive))
        await database.check_settings()
        replica = Replica(
            PostgresLog(database, patience(lease_seconds)),
            Upkeep(database),
            Candidate(url, lease_seconds),
            Clock(),
            pending_limit,
        )
        relay = HttpRelay(tls)
        context = Context(database, replica, Queries(database), Dispatcher(replica, relay))
        replica.on_deletion.append(lambda head: context.queries.forget(head.id))
        stack.push_async_callback(context.queries.close)
        stack.push_async_callback(relay.close)
        stack.push_async_callback(replica.stop)
        await replica.start()
        yield context


def _identities(database: Database, settings: Settings) -> AbstractAsyncContextManager["Identities | None"]:
    if settings.oidc is None:
        return nullcontext()
    from api.access.oidc.identities import Identities

    return Identities(settings.oidc, database)


@asynccontextmanager
async def _keyring(database: Database, settings: Settings) -> AsyncIterator[Keyring | None]:
    if not settings.auth:
        yield None
        return
    async with database.reader() as connection:
        if settings.admin_token:
            await store.register_admin(connection, settings.admin_token)
        if not await store.live(connection):
            log.warning("There is no token yet. Run `gpuledger token create NAME --role admin --database-url URL`.")
    if not (settings.tls.serving or is_loopback(settings.host)):
        log.warning("Tokens cross the network in the clear, unless a proxy or a mesh encrypts it. See --tls-cert.")
    async with _identities(database, settings) as identities, Keyring(database, identities) as keyring:
        if settings.admin_token and not keyring.known(("bearer", digest(settings.admin_token.encode()))):
            log.warning("The admin token that this replica was started with has been revoked.")
        yield keyring


def _allow_connections() -> None:
    """The usual limit of 1,024 open files would let idle callers take the descriptors that Postgres needs."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < OPEN_FILES:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, OPEN_FILES) if hard >= 0 else OPEN_FILES, hard))


def serve(database_url: str, settings: Settings, listener: socket.socket) -> None:
    """Returns after SIGTERM or SIGINT, and raises whatever stops the replica from going on."""
    migrations.upgrade(database_url)
    log_indexes.build_in_background(database_url)
    _allow_connections()
    # The state is many long-lived objects and no cycles. Looking through it often would only stall the writer.
    # The middle generation is kept small all the same, or one collection of it would go through all that was loaded.
    gc.freeze()
    gc.set_threshold(20_000, 1, 700)
    uvloop.run(_serve(database_url, settings, listener))


async def _serve(database_url: str, settings: Settings, listener: socket.socket) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    url, tls = own_url(settings, listener), settings.tls.serving
    async with (
        running(
            database_url, url, settings.lease_seconds, settings.tls.forwarding, settings.pending_limit, settings.archive
        ) as context,
        _keyring(context.database, settings) as keyring,
    ):
        config = uvicorn.Config(
            create_app(context, keyring),
            http=ExpressProtocol,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=IDLE_CONNECTION_SECONDS,
            timeout_graceful_shutdown=DRAIN_SECONDS,
            ssl_context_factory=(lambda *_: tls) if tls else None,
        )
        server = uvicorn.Server(config)
        server.capture_signals = nullcontext  # type: ignore[method-assign,assignment]
        listeners = [listener, *(listener.dup() for _ in range(ACCEPTED_AT_ONCE - 1))]
        serving, stopping = asyncio.create_task(server.serve(listeners)), asyncio.create_task(stop.wait())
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
