"""Taking a connection from a pool and giving it back, so that none is lost and none that is unfit is lent again."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Any, TypeVar, cast

from psycopg_pool import AsyncConnectionPool

from ledger.log.connection import Connection, translated
from ledger.log.errors import DatabaseError

T = TypeVar("T")
Pool = AsyncConnectionPool[Connection]

KEPT_SECONDS = 1.0
"""The pool must see a connection now and then, to retire it when it is old."""


async def borrow(pool: Pool, wait: float) -> Connection:
    task = cast(asyncio.Task[Any], asyncio.current_task())
    cancelled = task.cancelling()
    with translated():
        connection = await pool.getconn(wait)
    # Under Python 3.11 the pool drops a cancellation that comes together with the connection.
    if task.cancelling() > cancelled:
        await give_back(pool, connection)
        raise asyncio.CancelledError
    return connection


async def give_back(pool: Pool, connection: Connection, failure: BaseException | None = None) -> None:
    try:
        # It may never take a write, while a new connection finds the primary.
        if isinstance(failure, DatabaseError) and connection.refuses_writes:
            await connection.close()
    finally:
        # A caller can hang up at any moment, and a connection caught on its way back would be lost.
        await asyncio.shield(pool.putconn(connection))


class KeptConnection:
    """Lends the same connection to one commit after another. The pool would go round its backends, each time cold."""

    def __init__(self, pool: Pool, wait: float) -> None:
        self._pool, self._wait = pool, wait
        self._idle: tuple[float, Connection] | None = None
        """With the time when it was asked of the pool."""

        self._let_go_at = 0.0

    async def run(self, seconds: float, work: Callable[..., Awaitable[T]], *arguments: Any) -> T:
        """While it is busy, other work gets another."""
        idle, self._idle = self._idle, None
        since, connection = idle or (monotonic(), await borrow(self._pool, self._wait))
        try:
            with connection.deadline(seconds):
                result = await work(connection, *arguments)
        except BaseException as error:
            await give_back(self._pool, connection, error)
            raise
        if self._idle is None and since > max(self._let_go_at, monotonic() - KEPT_SECONDS):
            self._idle = since, connection
        else:
            await self._pool.putconn(connection)
        return result

    async def let_go(self) -> None:
        """One that is busy goes back when its work is done."""
        idle, self._idle, self._let_go_at = self._idle, None, monotonic()
        if idle is not None:
            await give_back(self._pool, idle[1])
