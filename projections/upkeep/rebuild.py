"""Filling a new generation of projections from the log alone while commands go on, and swapping it in."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import aclosing, suppress

from ledger.log import append, heads, read, snapshots
from ledger.log.chain import Position
from ledger.log.database import Connection, Database
from ledger.log.errors import DatabaseError
from ledger.log.heads import Head
from ledger.log.projection import Projection, Serving
from ledger.log.replay import Replay
from projections.progress import Progress, quietly
from projections.read_models import generations
from projections.read_models.generations import Overtaken
from projections.upkeep.outcomes import Rebuilt

SWAP_EVENTS = 300
"""The swap holds up writes while it applies the last events, so it waits until about this few are left."""

SWAP_TRIES = 5
STALL_MILLISECONDS = 750
"""Postgres ends a swap whose process says nothing for this long. Each further try is given as much again."""


async def rebuild(
    database: Database, name: str, projections: Sequence[Projection], progress: Progress = quietly
) -> Rebuilt:
    """If it is killed before the swap, the old rows go on serving. Of two at once, the later one's rows serve."""
    wanted, held = projections, 0.0
    while wanted:
        async with database.writer() as connection:
            await generations.create_missing(connection, wanted)
            head = await heads.find_head(connection, name)
            run = _Run(database, head, await generations.begin(connection, head.id, wanted), progress)
        try:
            held, wanted = await run.to_the_swap(), []
        except Overtaken:
            wanted = await run.not_yet_replaced()
        finally:
            # Also after a failure: a leader repeats a repair that fails, and each try has made a copy of the rows.
            with suppress(DatabaseError):
                async with database.writer() as connection:
                    await generations.abandon(connection, run.filling)
                await generations.sweep(database, projections)
    async with database.writer() as connection:
        head = await heads.find_head(connection, name)
    return Rebuilt(name, head.seq, [projection.name for projection in projections], round(held, 3))


class _Run:
    def __init__(self, database: Database, head: Head, filling: Serving, progress: Progress) -> None:
        self.database, self.head, self.filling, self.progress = database, head, filling, progress
        self.replay = Replay()
        self.buffer = generations.ProjectionBuffer(self.replay.state, filling)
        self.saved: list[int] = []
        self.unwritten: list[list[append.Part]] = []
        """What a swap that failed had applied."""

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
        held, seq = time.monotonic() - began, self.replay.state.seq
        async with self.database.writer(60) as connection:
            await snapshots.discard(connection, self.head.id, self.saved, seq)
        self.progress(seq, seq)
        return held

    async def not_yet_replaced(self) -> list[Projection]:
        async with self.database.writer() as connection:
            serving = await heads.serving_generations(connection, self.head.id)
        return [projection for projection, mine in self.filling if serving.get(projection.name, (0,))[0] < mine]

    async def _catch_up(self) -> None:
        while self.unwritten:
            await self._write(self.unwritten.pop(0))
        behind = self.head.seq - self.replay.state.seq
        while True:
            await self._fill()
            async with self.database.writer() as connection:
                head = await heads.find_head(connection, self.head.name)
            if head.id != self.head.id:
                raise Overtaken
            # Stop chasing a log that grows as fast as it is read.
            self.head, behind, before = head, head.seq - self.replay.state.seq, behind
            if behind <= SWAP_EVENTS or 0 < before <= behind:
                return

    async def _fill(self) -> None:
        """Postgres writes the rows of one stretch while the next is applied. Snapshots are made anew on the way."""
        head, replay = self.head, self.replay
        if replay.state.seq > head.seq:
            return
        writing = asyncio.create_task(self._write([]))
        try:
            async with aclosing(read.chunks(self.database, head.id, replay.state.seq, head.seq)) as chunks:
                async for chunk in chunks:
                    replay.feed(chunk)
                    self.buffer.log_bytes += sum([len(body) for _, body in chunk])
                    if self.buffer.is_long or replay.state.seq == head.seq:
                        parts = self.buffer.end()
                        await writing
                        writing = asyncio.create_task(self._write(parts))
                    async with self.database.reader() as connection:
                        await generations.snapshot_if_due(connection, head.id, replay, self.saved)
                    self.progress(replay.state.seq, head.seq)
            await writing
        finally:
            writing.cancel()
        replay.require_at(head.position)

    async def _write(self, parts: list[append.Part]) -> None:
        try:
            async with self.database.writer(120) as connection:
                await append.write_unfenced(connection, parts)
        finally:
            # Whoever overtook this rebuild sweeps its rows away, which is then the reason that a write fails.
            async with self.database.writer() as connection:
                await generations.require_wanted(connection, self.filling)

    async def _swap(self, connection: Connection, stall_milliseconds: int) -> None:
        replay, cluster = self.replay, self.head.id
        await connection.execute(f"SET LOCAL idle_in_transaction_session_timeout = {stall_milliseconds}")
        # This takes the head. A writer that merely waited for it would go on writing to the old generation.
        row = await connection.row(
            "UPDATE gpuledger.clusters SET epoch = epoch + 1 WHERE id = %s RETURNING seq, hash", [cluster]
        )
        if row is None:
            raise Overtaken
        while replay.state.seq < row[0]:
            # Few at a time: Postgres waits without limit for a frozen client to read a large result.
            events = await read.between(connection, cluster, replay.state.seq, min(row[0], replay.state.seq + 200))
            replay.feed(events)
            self.unwritten.append(self.buffer.end())
            await append.write_unfenced(connection, self.unwritten[-1])
        replay.require_at(Position(*row))
        await generations.serve(connection, cluster, self.filling)
