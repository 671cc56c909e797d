"""Giving back the room of rows that were removed, while every other cluster's commands go on."""

import asyncio

from ledger.log.database import Connection, Database, translated
from ledger.log.errors import LockTimeout, NotPermitted, OutOfSpace, QueryTimeout

FEW_ROWS = 20_000
"""A table with no more is written anew, if it takes more than `SLACK_BYTES` and `ROW_BYTES` for each row."""

SLACK_BYTES = 1024 * 1024
ROW_BYTES = 4096
LOCK_MILLISECONDS = 100
REWRITE_MILLISECONDS = 500
"""The longest that a rewrite holds up a table's writers, its wait for the lock included."""

TRIES = 3

_KEY = """
SELECT quote_ident(relname) FROM pg_index JOIN pg_class ON oid = indexrelid
WHERE indrelid = %s::regclass AND indisprimary
"""


async def give_back(database: Database, table: str) -> None:
    """A vacuum makes the room usable, but shortens a file only down to its last live row, and an index not at all."""
    async with await database.connect() as connection:
        with connection.deadline(None):
            await connection.execute(f"VACUUM (INDEX_CLEANUP ON) {table}")
            rows = await connection.value(f"SELECT count(*) FROM (SELECT FROM {table} LIMIT {FEW_ROWS + 1}) AS few")
            size = await connection.value("SELECT pg_total_relation_size(%s)", [table])
            key = await connection.value(_KEY, [table])
            if key and rows <= FEW_ROWS and size > SLACK_BYTES + rows * ROW_BYTES:
                await _rewrite_if_quick(connection, table, key)


async def _rewrite_if_quick(connection: Connection, table: str, key: str) -> None:
    """CLUSTER can follow an index to the few rows, where VACUUM FULL would read every empty page under its lock."""
    # One message, so that Postgres commits it even if this process freezes.
    rewrite = f"""
        SET LOCAL lock_timeout = {LOCK_MILLISECONDS}; SET LOCAL statement_timeout = {REWRITE_MILLISECONDS};
        SET LOCAL random_page_cost = 0; CLUSTER {table} USING {key}; ALTER TABLE {table} SET WITHOUT CLUSTER"""
    for _ in range(TRIES):
        try:
            with translated():
                await connection.execute(rewrite)
            return
        except LockTimeout:
            await asyncio.sleep(REWRITE_MILLISECONDS / 1000)
        except (QueryTimeout, OutOfSpace, NotPermitted):  # The last is for a table that a replica made again.
            return
