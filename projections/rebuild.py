"""Filling a new generation of projections from the log alone while commands go on, and swapping it in."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import aclosing

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

from ledger.core import snapshot
from ledger.core.changes import Changes
from ledger.core.refusals import LedgerError
from ledger.core.state import State
from ledger.core.values import ROOT
from ledger.log import append, heads, read, snapshots
from ledger.log.database import Connection, Database
from ledger.log.projection import Projection, Serving
from ledger.log.read import Stored
from ledger.log.replay import Replay

Progress = Callable[[int, int], None]
"""Told how many events are done, and how many there are."""

SWAP_EVENTS = 500
"""The swap holds up writes while it applies the last events, so it waits until about this few are left."""


class RebuildOvertaken(LedgerError):
    """Another rebuild of the same cluster finished first."""


async def begin(connection: Connection, cluster: int, projections: Sequence[Projection]) -> Serving:
    """New generations, holding the rows of an empty log."""
    serving = []
    for projection in projections:
        generation = await connection.value(
            """INSERT INTO gpuledger.generations (cluster, projection, version, serving)
               VALUES (%s, %s, %s, false) RETURNING id""",
            [cluster, projection.name, projection.version],
        )
        serving.append((projection, generation))
    changes = Changes([])
    changes.queues.add(ROOT)
    await append.write_unfenced(connection, append.projection_parts(serving, State(), changes))
    return serving


def parts_for(replay: Replay, events: list[Stored], generations: Serving) -> list[append.Part]:
    """Apply events, and give what the projections write for them."""
    journal = replay.state.journal = []
    replay.feed(events)
    replay.state.journal = None
    return append.projection_parts(generations, replay.state, Changes(journal))


async def serve(connection: Connection, cluster: int, generations: Serving) -> None:
    """Swap, inside the caller's transaction. Older generations lose their entry, which also stops their rebuilds."""
    for projection, generation in generations:
        await connection.execute(
            "DELETE FROM gpuledger.generations WHERE cluster = %s AND projection = %s AND (id < %s OR serving)",
            [cluster, projection.name, generation],
        )
    ids = [generation for _, generation in generations]
    swapped = await connection.rows(
        "UPDATE gpuledger.generations SET serving = true WHERE id = ANY(%s) RETURNING id", [ids]
    )
    if len(swapped) != len(ids):
        raise RebuildOvertaken("A later rebuild of this cluster has finished meanwhile, and its rows are serving.")


async def rebuild(
    database: Database, name: str, projections: Sequence[Projection], progress: Progress = lambda done, total: None
) -> int:
    """Returns the position of the swap. If it is killed before that, the old rows go on serving."""
    async with database.writer() as connection:
        head = await heads.find_head(connection, name)
        await _create_missing(connection, projections)
        generations = await begin(connection, head.id, projections)
    replay, saved = Replay(), [0]
    behind = head.seq
    while True:
        await _fill(database, head, replay, generations, saved, progress)
        async with database.writer() as connection:
            head = await heads.find_head(connection, name)
        # Stop chasing a log that grows as fast as it is read.
        behind, before = head.seq - replay.state.seq, behind
        if behind <= SWAP_EVENTS or behind >= before:
            break
    async with database.writer(60) as connection:
        async with connection.transaction():
            head = await heads.lock_head(connection, head.id)
            while replay.state.seq < head.seq:
                events = await read.between(connection, head.id, replay.state.seq, head.seq)
                await append.write_unfenced(connection, parts_for(replay, events, generations))
            replay.require_at(head.position)
            await serve(connection, head.id, generations)
            # A writer that merely waited for the head would go on writing to the old generation.
            await heads.raise_epoch(connection, head.id)
        await snapshots.discard(connection, head.id, saved, head.seq)
    progress(head.seq, head.seq)
    await _sweep(database, projections)
    return head.seq


async def _fill(
    database: Database, head: heads.Head, replay: Replay, generations: Serving, saved: list[int], progress: Progress
) -> None:
    """Postgres writes one chunk while the next is applied. Snapshots are made anew on the way."""

    async def write(parts: list[append.Part]) -> None:
        async with database.writer(120) as connection:
            await append.write_unfenced(connection, parts)

    writing = asyncio.create_task(write([]))
    try:
        async with aclosing(read.chunks(database, head.id, replay.state.seq, head.seq)) as chunks:
            async for chunk in chunks:
                parts = parts_for(replay, chunk, generations)
                await writing
                writing = asyncio.create_task(write(parts))
                if snapshots.is_due(replay.state, saved[-1]):
                    body = await snapshots.compress(snapshot.capture(replay.state))
                    async with database.reader() as connection:
                        await snapshots.save(connection, head.id, replay.position, body)
                    saved.append(replay.state.seq)
                progress(replay.state.seq, head.seq)
        await writing
    finally:
        writing.cancel()
    replay.require_at(head.position)


async def _create_missing(connection: Connection, projections: Sequence[Projection]) -> None:
    dialect = pg.dialect()  # type: ignore[no-untyped-call]
    for table in [table for projection in projections for table in projection.tables]:
        if await connection.value("SELECT to_regclass(%s) IS NULL", [table.fullname]):
            parts: list[sa.schema.ExecutableDDLElement] = [
                sa.schema.CreateTable(table, if_not_exists=True),
                *(sa.schema.CreateIndex(index, if_not_exists=True) for index in table.indexes),
            ]
            await connection.execute(";".join(str(part.compile(dialect=dialect)) for part in parts))


async def _sweep(database: Database, projections: Sequence[Projection]) -> None:
    """Delete the rows of generations that were replaced or abandoned, of any cluster."""
    for table in [table.fullname for projection in projections for table in projection.tables]:
        async with database.reader(None) as connection:
            stale = await connection.rows(
                f"""WITH RECURSIVE seen(id) AS (
                        SELECT min(generation) FROM {table}
                        UNION ALL SELECT (SELECT min(generation) FROM {table} WHERE generation > seen.id)
                        FROM seen WHERE id IS NOT NULL
                    ) SELECT id FROM seen WHERE id IS NOT NULL AND id NOT IN (SELECT id FROM gpuledger.generations)"""
            )
            for (generation,) in stale:
                await connection.execute(f"DELETE FROM {table} WHERE generation = %s", [generation])
