"""Giving back the disk of deleted rows while commands go on.

Postgres can cut off only the empty end of a table's file, and what is archived lay at its start. So the rows at the end
are deleted and inserted again, a few pages a transaction, which puts them into the room at the start. Readers see each
row exactly once throughout. `VACUUM FULL` would lock out every cluster, and a copy would need the disk twice.
"""

import asyncio
import time

from ledger.log.archive.catalogue import TAKE_TURNS
from ledger.log.database import Connection, translated
from ledger.log.errors import LockTimeout
from projections.progress import Progress
from projections.upkeep.slimming import resting

THINNED = ("events", "allocations", "grants", "snapshots")
TABLES = (*THINNED, "id_records", "failures", "waits")
"""The others lose no rows, but their indexes have grown by splitting pages."""

LEAST_BYTES = 1024 * 1024
"""A smaller table is left as it is."""

MOVED_PAGES = 4
RETRY_SECONDS = 0.5
PATIENCE_SECONDS = 60
"""How long it waits for another transaction that may still need the deleted rows, or for a quiet moment."""

_HELD = "an older transaction can still see its deleted rows"
_BUSY = "it was never idle for the moment that cutting off its end takes"

# Rows that find no room before their own pages are left where they were.
_MOVE = """
DO $$
DECLARE
    stuck boolean;
BEGIN
    WITH gone AS (
        DELETE FROM {table} WHERE ctid = ANY(ARRAY(
            SELECT ctid FROM {table} WHERE ctid >= '({start},0)' AND ctid < '({end},0)' FOR UPDATE SKIP LOCKED
        )) RETURNING *
    ), moved AS (INSERT INTO {table} SELECT * FROM gone RETURNING ctid AS place)
    SELECT bool_or(place >= '({start},0)') INTO stuck FROM moved;
    IF stuck THEN
        RAISE SQLSTATE 'GL001';
    END IF;
EXCEPTION WHEN SQLSTATE 'GL001' THEN
    PERFORM set_config('gpuledger.no_room', 'on', false);
END $$
"""

_OLDER = """
SELECT count(*) FROM pg_stat_activity
WHERE pid <> pg_backend_pid() AND usesysid IS NOT NULL AND coalesce(datname = current_database(), true)
  AND greatest(age(backend_xmin), age(backend_xid)) >= age(%s::xid8::xid)
"""

_INDEXES = """
SELECT indexrelid::regclass::text, indisvalid FROM pg_index JOIN pg_class ON oid = indexrelid
WHERE indrelid = %s::regclass AND (indisvalid OR relname ~ '_cc(new|old)[0-9]*$') ORDER BY 2, 1
"""


async def size(connection: Connection) -> int:
    """Of all the ledger's tables, with their indexes."""
    query = """SELECT sum(pg_total_relation_size(oid)) FROM pg_class
               WHERE relnamespace = 'gpuledger'::regnamespace AND relkind = 'r'"""
    return int(await connection.value(query))


async def give_back(connection: Connection, progress: Progress) -> dict[str, str]:
    """Returns the tables that are still larger than they need be, each with the reason."""
    await connection.execute(
        f"SET lock_timeout = '{PATIENCE_SECONDS}s'; SET vacuum_cost_delay = '2ms'; SET vacuum_cost_limit = 100; "
        "SET max_parallel_maintenance_workers = 0"
    )
    left: dict[str, str] = {}
    for done, name in enumerate(TABLES):
        try:
            with translated():
                why = _HELD if _HELD in left.values() else await _shrink(connection, f"gpuledger.{name}")
        except LockTimeout:
            why = _HELD
        if why:
            left[name] = why
        progress(done + 1, len(TABLES))
    return left


async def _shrink(connection: Connection, table: str) -> str | None:
    if await connection.value("SELECT pg_total_relation_size(%s)", [table]) < LEAST_BYTES:
        return None
    why = await _shorten(connection, table) if table.removeprefix("gpuledger.") in THINNED else None
    if why != _HELD:
        for index, is_valid in await connection.rows(_INDEXES, [table]):
            # One that is not valid is left from a run that was killed here.
            async with resting():
                await connection.execute(f"{'REINDEX' if is_valid else 'DROP'} INDEX CONCURRENTLY {index}")
        await connection.execute(f"ANALYZE {table}")
    return why


async def _shorten(connection: Connection, table: str) -> str | None:
    if not await _vacuum(connection, table):
        return _HELD
    if table == "gpuledger.snapshots":
        await _move_snapshots(connection)
    until = None
    while until is None or time.monotonic() < until:
        needed = await _move_the_end(connection, table)
        if not await _vacuum(connection, table):
            return _HELD
        if await _pages(connection, table) <= needed + max(MOVED_PAGES, needed // 50):
            return None
        # A writer keeps filling the page that it last wrote to, which may be the last of the file.
        until = until or time.monotonic() + PATIENCE_SECONDS
        await asyncio.sleep(RETRY_SECONDS)
    return _BUSY


async def _pages(connection: Connection, table: str) -> int:
    return int(await connection.value("SELECT pg_relation_size(%s) / current_setting('block_size')::int", [table]))


async def _vacuum(connection: Connection, table: str) -> bool:
    """False if older transactions would make it useless. Cutting off the end gives way to whoever waits."""
    now, until = await connection.value("SELECT pg_current_xact_id()::text"), time.monotonic() + PATIENCE_SECONDS
    while await connection.value(_OLDER, [now]):
        if time.monotonic() > until:
            return False
        await asyncio.sleep(0.1)
    await connection.execute(f"VACUUM (INDEX_CLEANUP ON, TRUNCATE ON) {table}")
    return True


async def _move_the_end(connection: Connection, table: str) -> int:
    """Returns how many pages the table's rows then take."""
    await connection.execute("SET gpuledger.no_room = off")
    for end in range(await _pages(connection, table), 0, -MOVED_PAGES):
        move = _MOVE.format(table=table, start=max(0, end - MOVED_PAGES), end=end)
        async with resting():
            await connection.execute(f"{TAKE_TURNS}; {move}")
        if await connection.value("SHOW gpuledger.no_room") == "on":
            return end
    return 0


async def _move_snapshots(connection: Connection) -> None:
    """Their bodies are stored out of line, where moving a row's page does not reach."""
    query = """SELECT pg_table_size('gpuledger.snapshots') > 3 * coalesce(sum(pg_column_size(body)), 0)
               FROM gpuledger.snapshots"""
    if not await connection.value(query):
        return
    for key in await connection.rows("SELECT cluster, version, seq FROM gpuledger.snapshots"):
        async with resting():
            await connection.execute(
                f"""{TAKE_TURNS};
                    WITH gone AS (DELETE FROM gpuledger.snapshots WHERE (cluster, version, seq) = {key} RETURNING *)
                    INSERT INTO gpuledger.snapshots SELECT * FROM gone"""
            )
