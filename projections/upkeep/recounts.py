"""Counting the live rows that a new leader found, while its commands go on."""

import asyncio
import logging

from ledger.core.state.state import State
from ledger.log.database import FOLLOWERS, Database
from ledger.log.errors import DatabaseError
from ledger.log.heads import Head
from ledger.log.projection import Serving
from projections.read_models.live_rows import KeepsHistory, LiveRows

log = logging.getLogger(__name__)

SHORT_LOG_EVENTS = 10_000
"""So few leave too few dead rows to keep a command waiting."""


class Recounts:
    """A wrong count ends the term. The next then counts before its first command, and repairs what is wrong."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # They use followers' connections, since queries may have taken every reader, and leave one of those free.
        self._turns = asyncio.Semaphore(FOLLOWERS - 1)
        self._doubted: set[int] = set()
        self._running: set[asyncio.Task[None]] = set()

    def must_count_first(self, fenced: Head) -> bool:
        is_doubted = fenced.id in self._doubted
        self._doubted.discard(fenced.id)
        return is_doubted or fenced.seq <= SHORT_LOG_EVENTS

    async def begin(self, fenced: Head, serving: Serving, state: State) -> None:
        """Returns once Postgres keeps the rows as they are for the count."""
        due = [(one.live_rows(state), generation) for one, generation in serving if isinstance(one, KeepsHistory)]
        begun: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        task = asyncio.create_task(self._count(fenced, due, begun))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        await asyncio.wait([begun, task], return_when=asyncio.FIRST_COMPLETED)

    async def _count(self, fenced: Head, due: list[tuple[LiveRows, int]], begun: asyncio.Future[None]) -> None:
        try:
            async with self._turns, self._database.for_following().reader() as connection, connection.transaction():
                # Unlike a bitmap scan, a plain one marks the dead entries that it meets, and spares the next.
                await connection.execute(
                    "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL enable_bitmapscan = off; "
                    "SET LOCAL enable_seqscan = off; SET LOCAL jit = off; SELECT 1"
                )
                begun.set_result(None)
                wrong = [rows.table for rows, generation in due if not await rows.are_as_many(connection, generation)]
            if wrong:
                log.warning("Cluster %s: wrong live rows in %s. Its term ends.", fenced.name, ", ".join(wrong))
                self._doubted.add(fenced.id)
                async with self._database.writer() as connection:
                    query = "UPDATE gpuledger.clusters SET epoch = epoch + 1 WHERE id = %s AND epoch = %s"
                    await connection.execute(query, [fenced.id, fenced.epoch])
        except DatabaseError as error:
            self._doubted.add(fenced.id)
            log.warning("Cluster %s: its live rows were not counted. %s", fenced.name, error)
