"""A generation is one copy of a projection's rows for one cluster. Several may exist, and one of them serves."""

from collections.abc import Sequence

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.refusals import LedgerError
from ledger.core.model.values import ROOT
from ledger.core.state import snapshot
from ledger.core.state.changes import Changes
from ledger.core.state.state import Change, State
from ledger.log import append, snapshots
from ledger.log.chain import FORMAT
from ledger.log.database import Connection, Database
from ledger.log.heads import Head
from ledger.log.projection import Projection, Serving
from ledger.log.replay import Replay
from projections.read_models import parents

BUFFERED_BYTES = 4 * 1024 * 1024
SWEPT_ROWS = 10_000
CREATION_LOCK = 0x6770756C7270
_DIALECT = pg.dialect()  # type: ignore[no-untyped-call]
_IN_THIS_FORMAT = f"set_config('gpuledger.format', '{FORMAT}', true)"
"""Triggers refuse an older release's rebuild, which does not say so."""


class Overtaken(LedgerError):
    """A generation was dropped while it was being filled, since a later one has begun to serve."""


def first_parts(generations: Serving) -> list[append.Part]:
    """The rows of an empty log."""
    changes = Changes([])
    changes.queues.add(ROOT)
    return append.projection_parts(generations, State(), changes)


class ProjectionBuffer:
    """What a state has gone through since the rows were last written. Each row is written once for all of it."""

    def __init__(self, state: State, generations: Serving) -> None:
        self.state, self.generations = state, generations
        self.log_bytes = 0
        self._journal: list[Change] = []
        state.journal = self._journal

    @property
    def is_long(self) -> bool:
        return self.log_bytes >= BUFFERED_BYTES

    def end(self) -> list[append.Part]:
        """What the projections write for it. This empties the buffer."""
        return append.projection_parts(self.generations, self.state, self.take())

    def take(self) -> Changes:
        changes = Changes(self._journal)
        self._journal.clear()
        self.log_bytes = 0
        return changes


async def begin(connection: Connection, cluster: int, projections: Sequence[Projection]) -> Serving:
    """New generations, holding the rows of an empty log."""
    serving = []
    for projection in projections:
        generation = await connection.value(
            f"""INSERT INTO gpuledger.generations (cluster, projection, version, serving)
                SELECT %s, %s, %s, false WHERE {_IN_THIS_FORMAT} IS NOT NULL RETURNING id""",
            [cluster, projection.name, projection.version],
        )
        serving.append((projection, generation))
    await append.write_unfenced(connection, first_parts(serving))
    return serving


def ids(generations: Serving) -> list[int]:
    return [generation for _, generation in generations]


async def require_wanted(connection: Connection, generations: Serving) -> None:
    found = await connection.value("SELECT count(*) FROM gpuledger.generations WHERE id = ANY(%s)", [ids(generations)])
    if found != len(generations):
        raise Overtaken


async def serve(connection: Connection, cluster: int, generations: Serving) -> None:
    """Swap, inside the caller's transaction. Older generations lose their entry, which also stops their rebuilds."""
    await connection.execute(f"SELECT {_IN_THIS_FORMAT}")
    await connection.execute(
        """DELETE FROM gpuledger.generations AS old USING unnest(%s::text[], %s::int[]) AS new(projection, id)
           WHERE old.cluster = %s AND old.projection = new.projection AND (old.id < new.id OR old.serving)""",
        [[projection.name for projection, _ in generations], ids(generations), cluster],
    )
    await connection.execute("UPDATE gpuledger.generations SET serving = true WHERE id = ANY(%s)", [ids(generations)])
    await require_wanted(connection, generations)


async def abandon(connection: Connection, ids: list[int]) -> None:
    await connection.execute("DELETE FROM gpuledger.generations WHERE id = ANY(%s) AND NOT serving", [ids])


async def withdraw(connection: Connection, fenced: Head, ids: list[int]) -> None:
    """Stop generations from serving, unless another term has begun."""
    await connection.execute(
        """DELETE FROM gpuledger.generations
           WHERE id = ANY(%s) AND EXISTS (SELECT FROM gpuledger.clusters WHERE id = %s AND epoch = %s FOR SHARE)""",
        [ids, fenced.id, fenced.epoch],
    )


async def snapshot_if_due(connection: Connection, cluster: int, replay: Replay, saved: list[int]) -> None:
    """`saved` lists the positions of the snapshots that this replay has made."""
    if snapshots.is_due(replay.state, saved[-1] if saved else 0):
        body = await snapshots.compress(snapshot.capture(replay.state))
        await snapshots.save(connection, cluster, replay.position, body)
        saved.append(replay.state.seq)


def create_table(table: sa.Table) -> str:
    return str(sa.schema.CreateTable(table).compile(dialect=_DIALECT))


async def create_missing(connection: Connection, projections: Sequence[Projection]) -> None:
    """A table that was dropped took the rows of every cluster with it, so every leader must rebuild that projection."""
    missing = "SELECT to_regclass(%s) IS NULL"
    for projection, table in [(one, table) for one in projections for table in one.tables]:
        if not await connection.value(missing, [table.fullname]):
            continue
        async with connection.transaction():
            await connection.execute("SET LOCAL idle_in_transaction_session_timeout = '5s'")
            await connection.execute("SELECT pg_advisory_xact_lock(%s)", [CREATION_LOCK])
            if await connection.value(
                "SELECT count(*) FROM pg_tables WHERE schemaname = %s AND tablename = %s", [table.schema, table.name]
            ):
                continue
            indexes = [str(sa.schema.CreateIndex(index).compile(dialect=_DIALECT)) for index in table.indexes]
            for statement in (create_table(table), *indexes):
                await connection.execute(statement)
            await parents.attach(connection, table)
            await connection.execute("UPDATE gpuledger.clusters SET epoch = epoch + 1")
            await connection.execute("DELETE FROM gpuledger.generations WHERE projection = %s", [projection.name])


async def stale(database: Database, table: str) -> list[int]:
    """The generations that have rows in a table, and no entry any more."""
    async with database.writer(120) as connection:
        found = await connection.rows(
            f"""WITH RECURSIVE seen(id) AS (
                    SELECT min(generation) FROM {table}
                    UNION ALL SELECT (SELECT min(generation) FROM {table} WHERE generation > seen.id)
                    FROM seen WHERE id IS NOT NULL
                ) SELECT id FROM seen WHERE id IS NOT NULL AND id NOT IN (SELECT id FROM gpuledger.generations)"""
        )
    return [generation for (generation,) in found]


async def sweep(database: Database, projections: Sequence[Projection]) -> None:
    """Delete the rows of generations that were replaced or abandoned, of any cluster, in short transactions."""
    for table in [table.fullname for projection in projections for table in projection.tables]:
        for generation in await stale(database, table):
            deleted = SWEPT_ROWS
            while deleted == SWEPT_ROWS:
                async with database.writer(120) as connection:
                    some = f"SELECT ctid FROM {table} WHERE generation = %s LIMIT {SWEPT_ROWS} FOR UPDATE SKIP LOCKED"
                    query = f"DELETE FROM {table} WHERE ctid = ANY(ARRAY({some}))"
                    deleted = (await connection.execute(query, [generation])).rowcount
