"""The pools of connections to Postgres, and who may take from which."""

import asyncio
import copy
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import Any, Self

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg_pool import AsyncConnectionPool

from ledger.fairness.shares import current_caller
from ledger.fairness.turns import Turns
from ledger.log.connection import Connection as Connection
from ledger.log.connection import Parameters as Parameters
from ledger.log.connection import Row as Row
from ledger.log.connection import translated as translated
from ledger.log.errors import (
    DatabaseError,
    NoConnection,
)
from ledger.log.lending import KeptConnection, borrow, give_back
from ledger.log.places import Place

log = logging.getLogger(__name__)

WRITERS = 8
CALLERS_WRITERS = 4
"""How many of them requests may hold, and one more for a caller that has none. The rest are for commits and leases."""

READERS = 8
HISTORY_READERS = 5
"""How many of the readers history may hold at once."""

SPARE_READERS = 2
"""For callers that have no connection while others have all the readers. History may hold one of them."""

FOLLOWERS = 3
CONNECT_SECONDS = 3.0
DEFAULTS = {
    "application_name": "gpuledger",
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "60000",  # Keepalives stay silent while data waits to be acknowledged.
}
# Every statement on these connections goes by key. A plan made while a table was small must stay right as it grows.
WRITER_SETTINGS = "SET enable_seqscan = off; SET jit = off; SET plan_cache_mode = force_generic_plan"


def conninfo(url: str) -> str:
    """The URL with this project's defaults. One that cannot be parsed is not quoted: it may hold a password."""
    try:
        given = conninfo_to_dict(url)
    except psycopg.Error:
        raise DatabaseError(
            "The database URL cannot be read. It looks like postgresql://user:password@host/name."
        ) from None
    # Events are read as the bytes that were hashed, so no other encoding will do.
    wanted = {key: value for key, value in DEFAULTS.items() if key not in given} | {"client_encoding": "UTF8"}
    return make_conninfo(url, **wanted)


async def _prepare_writer(connection: Connection) -> None:
    with connection.deadline(CONNECT_SECONDS):
        await connection.prepare_session()
        if not connection.pooled:
            await connection.execute(WRITER_SETTINGS)
            connection.keeps_plans = True


async def _prepare_reader(connection: Connection) -> None:
    with connection.deadline(CONNECT_SECONDS):
        await connection.prepare_session()


class Database:
    """Separate pools, so that no number of slow queries can keep a leader from writing, or a standby from following."""

    def __init__(self, url: str, readers: int = READERS, archive: Place | None = None) -> None:
        self.conninfo, self.archive = conninfo(url), archive
        self._writers = self._pool("writers", WRITERS, _prepare_writer)
        self._readers = self._pool("readers", readers + SPARE_READERS, _prepare_reader)
        self._followers = self._pool("followers", FOLLOWERS, _prepare_reader)
        self._pools = self._writers, self._readers, self._followers
        self.history_turns, self._reader_turns = Turns(HISTORY_READERS, spare=1), Turns(readers, SPARE_READERS)
        self._turns: tuple[Turns, ...] = (self._reader_turns,)
        self._writer_turns = Turns(CALLERS_WRITERS, spare=1)
        self.commits = KeptConnection(self._writers, CONNECT_SECONDS)

    def for_following(self) -> Self:
        """The same database, whose `reader` lends connections that no query can take. It reads no archive."""
        view = copy.copy(self)
        view._readers, view._turns, view.archive = self._followers, (), None
        return view

    def for_history(self) -> Self:
        """The same database, whose `reader` leaves some of the readers to others."""
        view = copy.copy(self)
        view._turns = self.history_turns, self._reader_turns
        return view

    def _pool(self, name: str, size: int, configure: Any) -> AsyncConnectionPool[Connection]:
        return AsyncConnectionPool(
            self.conninfo,
            connection_class=Connection,
            kwargs={"autocommit": True, "prepare_threshold": None},
            configure=configure,
            name=name,
            min_size=0,
            max_size=size,
            # Give up soon and start afresh with the next request, rather than back off for minutes.
            reconnect_timeout=0.5,
            open=False,
        )

    async def __aenter__(self) -> Self:
        await (await self.connect()).close()  # A pool would hide why it cannot connect.
        for pool in self._pools:
            await pool.open()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.commits.let_go()
        await asyncio.gather(*(pool.close(timeout=1) for pool in self._pools))

    async def connect(self) -> Connection:
        """A connection of the caller's own."""
        with translated():
            connection = await Connection.connect(self.conninfo, autocommit=True, prepare_threshold=None)
        try:
            await _prepare_reader(connection)
        except BaseException:
            await connection.close()
            raise
        connection.archive = self.archive
        return connection

    async def reconnect(self) -> None:
        """Drop the idle connections, after a sign that they are dead."""
        await self.commits.let_go()
        for pool in self._pools:
            await pool.drain()

    @asynccontextmanager
    async def _lend(
        self, pool: AsyncConnectionPool[Connection], seconds: float | None, wait: float = CONNECT_SECONDS
    ) -> AsyncIterator[Connection]:
        connection, failure = await borrow(pool, wait), None
        connection.archive = self.archive
        try:
            with connection.deadline(seconds):
                yield connection
        except DatabaseError as error:
            failure = error
            raise
        finally:
            await give_back(pool, connection, failure)

    @asynccontextmanager
    async def _lend_in_turn(
        self, pool: AsyncConnectionPool[Connection], turns: Sequence[Turns], seconds: float | None
    ) -> AsyncIterator[Connection]:
        loop = asyncio.get_running_loop()
        until = loop.time() + CONNECT_SECONDS
        async with AsyncExitStack() as held:
            try:
                for one in turns:
                    await held.enter_async_context(one.turn(until))
            except TimeoutError:
                raise NoConnection("No connection to Postgres could be had.") from None
            async with self._lend(pool, seconds, until - loop.time()) as connection:
                yield connection

    def writer(self, seconds: float = 10) -> AbstractAsyncContextManager[Connection]:
        if current_caller.get():
            return self._lend_in_turn(self._writers, [self._writer_turns], seconds)
        return self._lend(self._writers, seconds)

    def reader(self, seconds: float | None = 60) -> AbstractAsyncContextManager[Connection]:
        return self._lend_in_turn(self._readers, self._turns, seconds)

    async def check_settings(self) -> None:
        """Refuse a database that cannot hold users' text, and warn of one whose backends outlive their clients."""
        async with self.reader() as connection:
            if (encoding := await connection.value("SELECT current_setting('server_encoding')")) != "UTF8":
                raise DatabaseError(f"The database is encoded as {encoding}. Create one with ENCODING 'UTF8'.")
            if connection.pooled and await connection.value("SHOW client_connection_check_interval") == "0":
                log.warning(
                    "Behind a pooler, a statement that times out keeps its backend for as long as it waits for a lock. "
                    "Run `ALTER ROLE ... SET client_connection_check_interval = 500` for the ledger's role."
                )
