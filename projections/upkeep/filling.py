"""Filling new generations of projections from the log while commands go on, and swapping them in."""

import asyncio
import time
from contextlib import aclosing

from msgspec import Struct

from ledger.log import append, heads, read
from ledger.log.chain import Position
from ledger.log.database import Connection, Database
from ledger.log.errors import DatabaseError
from ledger.log.heads import Head
from ledger.log.projection import Serving
from ledger.log.replay import Replay
from projections.progress import Progress
from projections.read_models import generations
from projections.read_models.generations import Overtaken
from projections.upkeep import stalls

SWAP_EVENTS = 300
"""The swap holds up writes while it applies the last events, so it waits until about this few are left."""

SWAP_TRIES = 5
STALL_MILLISECONDS = 750
"""Postgres ends a swap whose process says nothing for this long. Each further try is given as much again."""


class Rows(Struct, frozen=True):
    """What the events after `after`, up to `upto`, write."""

    after: int
    upto: int
    parts: list[append.Part]


class Filling:
    """It raises `Overtaken` once its generations are no longer wanted. They hold the rows of `replay`'s position."""

    longest_swap: float = float("inf")
    """With a log that grows as fast as it is read, the swap is begun all the same once this few events are left."""

    def __init__(self, database: Database, head: Head, filling: Serving, replay: Replay, progress: Progress) -> None:
        self.database, self.head, self.filling, self.replay, self.progress = database, head, filling, replay, progress
        self._buffer = generations.ProjectionBuffer(replay.state, filling)
        self._buffered_after = replay.state.seq
        self._has_read = False
        self._unwritten: list[Rows] = []
        """What a swap that failed had applied."""

    async def write(self, connection: Connection, rows: Rows) -> None:
        await append.write_unfenced(connection, rows.parts)

    async def after_chunk(self) -> None:
        """Called whenever the replay has taken some events."""

    async def serve(self, connection: Connection) -> None:
        """Called with the head locked, and every row written."""
        await generations.serve(connection, self.head.id, self.filling)

    async def to_the_swap(self) -> float:
        """Returns for how many seconds the swap held the head."""
        for tries in range(1, SWAP_TRIES + 1):
            await self._catch_up()
            began = time.monotonic()
            try:
                async with self.database.writer(60) as connection, connection.transaction():
                    await self._swap(connection, tries * STALL_MILLISECONDS)
                break
            except DatabaseError:
                # Its commit may have gone through, or be on its way: locking the entries waits for that.
                async with self.database.writer(60) as connection:
                    query = "SELECT serving FROM gpuledger.generations WHERE id = ANY(%s) FOR SHARE"
                    if await connection.value(query, [generations.ids(self.filling)]):
                        break
                    await generations.require_wanted(connection, self.filling)
                if tries == SWAP_TRIES:
                    raise
        return time.monotonic() - began

    def _flush(self) -> Rows:
        after, self._buffered_after = self._buffered_after, self.replay.state.seq
        return Rows(after, self._buffered_after, self._buffer.end())

    async def _catch_up(self) -> None:
        while self._unwritten:
            await self._commit(self._unwritten.pop(0))
        behind = self.head.seq - self.replay.state.seq
        while True:
            await self._fill()
            async with self.database.writer() as connection:
                head = await heads.find_head(connection, self.head.name)
            if (head.id, head.format) != (self.head.id, self.head.format):
                raise Overtaken
            self.head, behind, before = head, head.seq - self.replay.state.seq, behind
            if behind <= SWAP_EVENTS or 0 < before <= behind <= self.longest_swap:
                return

    async def _fill(self) -> None:
        """Postgres writes the rows of some events while the next are applied."""
        head, replay = self.head, self.replay
        if replay.state.seq > head.seq:
            return
        writing = asyncio.create_task(self._require_wanted())
        try:
            async with aclosing(read.chunks(self.database, head.id, replay.state.seq, head.seq)) as chunks:
                async for chunk in chunks:
                    replay.feed(chunk)
                    self._buffer.log_bytes += sum([len(body) for _, body in chunk])
                    if self._buffer.is_long or replay.state.seq == head.seq:
                        rows = self._flush()
                        await writing
                        writing = asyncio.create_task(self._commit(rows))
                    await self.after_chunk()
                    await self._end_stall()
                    self.progress(replay.state.seq, head.seq)
            await writing
        finally:
            writing.cancel()
        replay.require_at(head.position)

    async def _end_stall(self) -> None:
        if not self._has_read:
            self._has_read = True
            async with self.database.writer() as connection:
                await stalls.end(connection, self.head.id)

    async def _commit(self, rows: Rows) -> None:
        try:
            async with self.database.writer(120) as connection:
                await self.write(connection, rows)
        finally:
            # Whoever overtook this sweeps its rows away, which is then the reason that a write fails.
            await self._require_wanted()

    async def _require_wanted(self) -> None:
        async with self.database.writer() as connection:
            await generations.require_wanted(connection, self.filling)

    async def _swap(self, connection: Connection, stall_milliseconds: int) -> None:
        replay, cluster = self.replay, self.head.id
        await connection.execute(f"SET LOCAL idle_in_transaction_session_timeout = {stall_milliseconds}")
        # This takes the head. A writer that merely waited for it would go on writing to the old generation.
        row = await connection.row(
            "UPDATE gpuledger.clusters SET epoch = epoch + 1 WHERE id = %s AND format = %s RETURNING seq, hash",
            [cluster, self.head.format],
        )
        if row is None:
            raise Overtaken
        while replay.state.seq < row[0]:
            # Few at a time: Postgres waits without limit for a frozen client to read a large result.
            events = await read.between(connection, cluster, replay.state.seq, min(row[0], replay.state.seq + 200))
            replay.feed(events)
            self._unwritten.append(self._flush())
            await self.write(connection, self._unwritten[-1])
        replay.require_at(Position(*row))
        await self.serve(connection)
        await stalls.end(connection, cluster)
