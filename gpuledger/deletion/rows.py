"""Removing the rows of a cluster that has been deleted, in short transactions that lock nothing else."""

import time

from gpuledger.deletion import disk
from ledger.log.archive.catalogue import TAKE_TURNS
from ledger.log.database import Connection, Database
from ledger.log.deletions import Deletion
from ledger.log.tables import SCHEMA
from projections.progress import Progress
from projections.read_models import generations

BATCH_ROWS = 10_000
BATCH_SECONDS = 120
QUICK_SECONDS = 0.5

_KEYED_BY = """
SELECT format('%%I.%%I', nspname, relname) FROM pg_class
JOIN pg_namespace ON pg_namespace.oid = relnamespace JOIN pg_attribute ON attrelid = pg_class.oid
WHERE nspname = %s AND relkind = 'r' AND NOT relhassubclass AND attname = %s AND atttypid = 'integer'::regtype
ORDER BY relname
"""


async def tables_keyed_by(connection: Connection, column: str) -> list[str]:
    """Those with an integer `cluster` or `generation`. Postgres is asked, so that no later table is missed."""
    return [table for (table,) in await connection.rows(_KEYED_BY, [SCHEMA, column])]


async def remove(database: Database, deletion: Deletion, progress: Progress) -> None:
    """It can be stopped and begun again at any point."""
    async with database.writer() as connection:
        of_clusters = await tables_keyed_by(connection, "cluster")
        of_generations = await tables_keyed_by(connection, "generation")
    await _remove_events(database, deletion, lambda done, total: progress(done, 3 * total))
    # First, since a build that began just as the cluster was deleted may have made new generations of it.
    for table in of_clusters:
        await _remove_all(database, deletion, table, "cluster", deletion.id)
    for done, table in enumerate(of_generations, len(of_generations)):
        for generation in await generations.stale(database, table):
            await _remove_all(database, deletion, table, "generation", generation)
        progress(done, 3 * len(of_generations))
    tables = [*of_clusters, *of_generations]
    for done, table in enumerate(tables, 2 * len(tables) + 1):
        await disk.give_back(database, table)
        progress(done, 3 * len(tables))


async def _remove_events(database: Database, deletion: Deletion, progress: Progress) -> None:
    """By position, so that no batch has to step over what the earlier ones left in the index."""
    async with database.writer(BATCH_SECONDS) as connection:
        first = await connection.value("SELECT min(seq) FROM gpuledger.events WHERE cluster = %s", [deletion.id])
    for start in range(first, deletion.events + 1, BATCH_ROWS) if first else ():
        query = "DELETE FROM gpuledger.events WHERE cluster = %s AND seq >= %s AND seq < %s"
        await _delete(database, deletion, query, [deletion.id, start, start + BATCH_ROWS])
        progress(start, deletion.events)


async def _remove_all(database: Database, deletion: Deletion, table: str, column: str, key: int) -> None:
    """A row can be a snapshot of many megabytes, so batches begin small and grow only while they are quick."""
    some = f"SELECT ctid FROM {table} WHERE {column} = %s LIMIT %s FOR UPDATE"
    limit, began = 1, time.monotonic()
    while await _delete(database, deletion, f"DELETE FROM {table} WHERE ctid = ANY(ARRAY({some}))", [key, limit]):
        took, began = time.monotonic() - began, time.monotonic()
        limit = min(4 * limit, BATCH_ROWS) if took < QUICK_SECONDS else max(limit // 2, 1)


async def _delete(database: Database, deletion: Deletion, query: str, values: list[int]) -> int:
    async with database.writer(BATCH_SECONDS) as connection, connection.transaction():
        # The log's trigger lets this pass for the tables' owner, and only for a cluster that is on record as deleted.
        await connection.execute(
            f"SET LOCAL gpuledger.deleting = {deletion.id}; SET LOCAL idle_in_transaction_session_timeout = '30s'; "
            f"{TAKE_TURNS}"
        )
        return (await connection.execute(query, values)).rowcount
