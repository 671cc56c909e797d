"""A connection to Postgres with a deadline, and the one place where the driver's errors become the ledger's."""

import asyncio
import os
import socket
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg import errors as pg
from psycopg import generators
from psycopg.pq import ExecStatus, Format, TransactionStatus
from psycopg.pq.abc import PGresult
from psycopg_pool import PoolClosed, PoolTimeout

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

Parameters = Mapping[str, Any] | Sequence[Any] | None
Row = tuple[Any, ...]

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
