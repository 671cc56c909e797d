"""Connections to Postgres, each with a deadline, and the one place where the driver's errors become the ledger's."""

import asyncio
import copy
import logging
import os
import socket
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, contextmanager, suppress
from typing import Any, Self, cast

import psycopg
from psycopg import errors as pg
from psycopg import generators
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.pq import ExecStatus, Format, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg_pool import AsyncConnectionPool, PoolClosed, PoolTimeout

from ledger.fairness.shares import current_caller
from ledger.fairness.turns import Turns
from ledger.log.errors import (
    DatabaseError,
    DatabaseUnreachable,
    LockTimeout,
    MissingTable,
    NoConnection,
    NotPermitted,
    OutOfSpace,
    QueryTimeout,
    ReadOnly,
)
from ledger.log.places import Place

log = logging.getLogger(__name__)

Parameters = Mapping[str, Any] | Sequence[Any] | None
Row = tuple[Any, ...]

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
# A backend whose client has gone would otherwise wait for its lock, or work on, until it has an answer to send.
END_WITH_THE_CLIENT = (
    "SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3; "
    "SET client_connection_check_interval = 500"
)
PREPARED_STATEMENTS = 140
BYTEA = 17


class Connection(psycopg.AsyncConnection[Row]):
    """In autocommit. `json` columns are read as the bytes that were stored."""

    pooled = False
    """Whether a pooler such as PgBouncer is in between, so that nothing may be left in the server's session."""

    keeps_plans = False
    """Whether `run` prepares its statements."""

    warning: str | None = None
    """The last warning of the server. One that comes with a commit means that a standby may not have it."""

    archive: Place | None = None
    """Where reads of the log find the events that have left Postgres."""

    has_catalogue = False
    """Whether its database is known to have been migrated as far as archives."""

    _timer: asyncio.TimerHandle | None = None
    _due: float | None = None

    async def prepare_session(self) -> None:
        self._statements: dict[bytes, bytes] = {}
        self.add_notice_handler(self._note)
        if as_bytes := self.adapters.get_loader(BYTEA, Format.BINARY):
            self.adapters.register_loader("json", as_bytes)
        # A pooler makes up the process id that it gives its clients.
        self.pooled = await self.value("SELECT pg_backend_pid()") != self.info.backend_pid
        if not self.pooled:
            with suppress(pg.InvalidParameterValue):  # A server on Windows cannot.
                await self.execute(END_WITH_THE_CLIENT)

    def _note(self, notice: pg.Diagnostic) -> None:
        if notice.severity_nonlocalized == "WARNING":
            self.warning = notice.message_primary

    @property
    def refuses_writes(self) -> bool:
        """Whether this session is on a standby, or was made read-only. The server says so unasked."""
        settings = ("in_hot_standby", "default_transaction_read_only")
        return not self.closed and any(self.info.parameter_status(name) == "on" for name in settings)

    @property
    def idle_in_transaction(self) -> bool:
        return self.pgconn.transaction_status in (TransactionStatus.INTRANS, TransactionStatus.INERROR)

    async def rows(self, query: str, parameters: Parameters = None) -> list[Row]:
        return await (await self.execute(query, parameters, binary=True)).fetchall()

    async def row(self, query: str, parameters: Parameters = None) -> Row | None:
        return await (await self.execute(query, parameters, binary=True)).fetchone()

    async def value(self, query: str, parameters: Parameters = None) -> Any:
        row = await self.row(query, parameters)
        return None if row is None else row[0]

    def can_spare_a_plan(self, statement: bytes) -> bool:
        """For a statement that could be done without. Half of the plans are saved for those that cannot."""
        return statement in self._statements or len(self._statements) < PREPARED_STATEMENTS // 2

    async def run(self, statement: bytes, values: Sequence[bytes | None]) -> PGresult:
        """For a commit's critical path, where a cursor costs as much as the rules. Values are text, results binary."""
        name = self._statements.get(statement)
        if name is None and self.keeps_plans and len(self._statements) < PREPARED_STATEMENTS:
            name = b"ledger_%d" % len(self._statements)
            self.pgconn.send_prepare(name, statement)
            await self._result()
            self._statements[statement] = name
        if name is None:
            self.pgconn.send_query_params(statement, values, result_format=Format.BINARY)
        else:
            self.pgconn.send_query_prepared(name, values, result_format=Format.BINARY)
        return await self._result()

    async def _result(self) -> PGresult:
        """Postgres sends a statement's rows before it commits. If the commit fails, that is a second result."""
        results: list[PGresult] = await self.wait(generators.execute(self.pgconn))
        for result in results:
            if result.status == ExecStatus.FATAL_ERROR:
                raise pg.error_from_result(result)
        return results[0]

    def sever(self) -> None:
        """Break the socket under a statement that hangs. Cancelling a commit instead would report success."""
        with suppress(OSError, psycopg.Error), socket.socket(fileno=os.dup(self.fileno())) as duplicate:
            duplicate.shutdown(socket.SHUT_RDWR)

    @contextmanager
    def deadline(self, seconds: float | None) -> Iterator[None]:
        """It replaces any deadline around it, whose time stands still meanwhile."""
        left = None if self._due is None else self._due - asyncio.get_running_loop().time()
        self._set_timer(seconds)
        try:
            with translated():
                yield
        finally:
            self._set_timer(left)

    def _set_timer(self, seconds: float | None) -> None:
        if self._timer is not None:
            self._timer.cancel()
        self._timer = self._due = None
        if seconds is not None:
            # A timer of uvloop's that is due at once has no `when`.
            loop = asyncio.get_running_loop()
            self._timer, self._due = loop.call_later(seconds, self.sever), loop.time() + seconds


_KINDS: tuple[tuple[Any, type[DatabaseError]], ...] = (
    (pg.LockNotAvailable, LockTimeout),
    (pg.QueryCanceled, QueryTimeout),
    (pg.DiskFull, OutOfSpace),
    (pg.ReadOnlySqlTransaction, ReadOnly),
    (pg.InsufficientPrivilege, NotPermitted),
    (pg.UndefinedTable | pg.UndefinedColumn | pg.InvalidSchemaName, MissingTable),
    (psycopg.OperationalError | psycopg.InterfaceError, DatabaseUnreachable),
)
_SAYS_NOTHING = ("08", "40003", "57P", "XX")
"""SQLSTATEs that leave a statement's outcome open. A pooler that loses its server reports one of class 08."""


@contextmanager
def translated() -> Iterator[None]:
    try:
        yield
    except (PoolTimeout, PoolClosed) as error:
        raise NoConnection("No connection to Postgres could be had.") from error
    except psycopg.Error as error:
        kind = next((ours for theirs, ours in _KINDS if isinstance(error, theirs)), DatabaseError)
        failure = kind(f"Postgres: {error.diag.message_primary or ' '.join(str(error).split())}")
        state = error.sqlstate or "08"
        failure.rolled_back = error.diag.severity_nonlocalized == "ERROR" and not state.startswith(_SAYS_NOTHING)
        raise failure from error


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
        for pool in self._pools:
            await pool.drain()

    @asynccontextmanager
    async def _lend(
        self, pool: AsyncConnectionPool[Connection], seconds: float | None, wait: float = CONNECT_SECONDS
    ) -> AsyncIterator[Connection]:
        task = cast(asyncio.Task[Any], asyncio.current_task())
        cancelled = task.cancelling()
        with translated():
            connection = await pool.getconn(wait)
        connection.archive = self.archive
        try:
            # Under Python 3.11 the pool drops a cancellation that comes together with the connection.
            if task.cancelling() > cancelled:
                raise asyncio.CancelledError
            with connection.deadline(seconds):
                yield connection
        except DatabaseError:
            if connection.refuses_writes:  # It may never take one, while a new connection finds the primary.
                await connection.close()
            raise
        finally:
            if pool is self._writers:
                await pool.putconn(connection)
            else:  # A caller can hang up at any moment, and a connection caught on its way back would be lost.
                await asyncio.shield(pool.putconn(connection))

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
