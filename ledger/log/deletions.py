"""The record of deleted clusters. It is how a replica tells a deletion from a database that has lost a cluster."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime

from msgspec import Struct

from ledger.core.model.refusals import NotFound
from ledger.log.database import Connection, Database, Row, translated
from ledger.log.errors import BrokenLog, MissingTable
from ledger.log.heads import Head


class Deletion(Struct, frozen=True):
    """`id` is the key that the cluster's rows had. Until `finished_at`, some of them are left.

    `archive` is the folder that still has its archived events, if it had any.
    """

    id: int
    cluster: str
    head: str
    events: int
    tokens_revoked: int
    role: str
    system_user: str
    archive: str | None
    deleted_at: datetime
    finished_at: datetime | None


_COLUMNS = """id, name, seq || ':' || encode(hash, 'hex'), seq, tokens, role, system_user_name, archive,
              deleted_at, finished_at"""


def _deletion(row: Row) -> Deletion:
    *facts, deleted_at, finished_at = row
    return Deletion(*facts, *[time and time.astimezone(UTC) for time in (deleted_at, finished_at)])


async def record(connection: Connection, head: Head, tokens: int, system_user: str, archive: str | None) -> Deletion:
    (row,) = await connection.rows(
        f"""INSERT INTO gpuledger.deletions VALUES (%s, %s, %s, %s, %s, session_user, %s, %s, clock_timestamp())
            RETURNING {_COLUMNS}""",
        [head.id, head.name, head.seq, head.hash, tokens, system_user, archive],
    )
    return _deletion(row)


async def finish(connection: Connection, id: int) -> Deletion:
    (row,) = await connection.rows(
        f"UPDATE gpuledger.deletions SET finished_at = coalesce(finished_at, now()) WHERE id = %s RETURNING {_COLUMNS}",
        [id],
    )
    return _deletion(row)


async def listed(connection: Connection) -> list[Deletion]:
    """Oldest first."""
    rows = await connection.rows(f"SELECT {_COLUMNS} FROM gpuledger.deletions ORDER BY deleted_at, id")
    return [_deletion(row) for row in rows]


async def was_deleted(connection: Connection, head: Head) -> bool:
    """A later key counts too, since a restore gives an empty cluster a new one."""
    query = """SELECT true FROM gpuledger.deletions WHERE name = %(name)s AND id >= %(id)s
               AND NOT EXISTS (SELECT FROM gpuledger.clusters WHERE id = %(id)s)"""
    with suppress(MissingTable), translated():  # A dump of an older release has no such table, and no deletion.
        return bool(await connection.value(query, {"name": head.name, "id": head.id}))
    return False


async def had_event(connection: Connection, name: str, seq: int) -> bool:
    """Whether a deleted cluster of this name had come that far."""
    query = "SELECT true FROM gpuledger.deletions WHERE name = %s AND seq >= %s"
    return bool(await connection.value(query, [name, seq]))


@asynccontextmanager
async def no_false_alarm(database: Database, cluster: int) -> AsyncIterator[None]:
    """For a read over many transactions. A log that was deleted under it has gaps, but nobody tampered with it."""
    try:
        yield
    except BrokenLog:
        async with database.reader() as connection:
            if await connection.value("SELECT true FROM gpuledger.clusters WHERE id = %s", [cluster]):
                raise
        raise NotFound("The cluster was deleted while its log was being read.") from None
