"""Reading events: in order, by what they are about, or by a search."""

from collections.abc import AsyncGenerator, Collection
from datetime import datetime, timedelta

import msgspec

from ledger.core.model.events import Event
from ledger.core.model.filters import EventFilter
from ledger.log import chain
from ledger.log.chain import GENESIS, Position
from ledger.log.database import Connection, Database
from ledger.log.errors import BrokenLog
from ledger.log.tables import index_key
from ledger.log.where import Where

Stored = tuple[bytes, bytes]
"""An event's hash and text."""

CHUNK_EVENTS = 2_000


async def between(connection: Connection, cluster: int, after: int, upto: int) -> list[Stored]:
    """The next events after `after`: at least one, as many as a chunk holds."""
    rows = await connection.rows(
        "SELECT hash, body FROM gpuledger.events WHERE cluster = %s AND seq > %s AND seq <= %s ORDER BY seq",
        [cluster, after, min(upto, after + CHUNK_EVENTS)],
    )
    if not rows:
        raise BrokenLog(after + 1, f"it is missing, though the head is at {upto} or later.")
    return rows


async def chunks(database: Database, cluster: int, after: int, upto: int) -> AsyncGenerator[list[Stored], None]:
    """The log in bounded memory. No connection is held while the caller works."""
    while after < upto:
        async with database.reader() as connection:
            rows = await between(connection, cluster, after, upto)
        after += len(rows)
        yield rows


async def hash_at(connection: Connection, cluster: int, seq: int) -> bytes | None:
    if seq == 0:
        return GENESIS
    hash: bytes | None = await connection.value(
        "SELECT hash FROM gpuledger.events WHERE cluster = %s AND seq = %s", [cluster, seq]
    )
    return hash


async def contains(connection: Connection, cluster: int, position: Position) -> bool:
    return await hash_at(connection, cluster, position.seq) == position.hash


async def seq_at(connection: Connection, cluster: int, time: datetime) -> int:
    """The last event that had taken effect by then. Time never decreases along the log, so it needs no index."""
    seq = await connection.value(
        """WITH RECURSIVE bisection(low, high) AS (
               SELECT 0::bigint, seq FROM gpuledger.clusters WHERE id = %(cluster)s
               UNION ALL
               SELECT CASE WHEN reached THEN middle ELSE low END, CASE WHEN reached THEN high ELSE middle - 1 END
               FROM bisection, LATERAL (SELECT (low + high + 1) / 2 AS middle) AS half, LATERAL (
                   SELECT bool_and(time <= %(time)s) AS reached FROM gpuledger.events
                   WHERE cluster = %(cluster)s AND seq = middle
               ) AS probe WHERE low < high
           ) SELECT max(low) FROM bisection""",
        {"cluster": cluster, "time": time},
    )
    return int(seq or 0)


async def about(connection: Connection, cluster: int, ids: Collection[str], upto: int) -> list[Event]:
    """Every event whose `data.id` is one of these, in order."""
    # The OFFSET pins the plan to one probe of the subject index for each id.
    found = await connection.run(
        b"""SELECT found.body FROM json_array_elements_text($1::json) AS wanted(subject), LATERAL (
                SELECT seq, body FROM gpuledger.events WHERE cluster + 0 = $2 AND subject = wanted.subject OFFSET 0
            ) AS found WHERE found.seq <= $3 ORDER BY found.seq""",
        [msgspec.json.encode([index_key(id) for id in ids]), b"%d" % cluster, b"%d" % upto],
    )
    return [chain.decode(found.get_value(row, 0) or b"") for row in range(found.ntuples)]


async def mentions(connection: Connection, cluster: int, family: str, id: str) -> bool:
    """Whether an event of a family, such as `node`, is about this id."""
    return bool(
        await connection.value(
            """SELECT true FROM gpuledger.events
               WHERE cluster + 0 = %s AND subject = %s AND starts_with(type, %s) LIMIT 1""",
            [cluster, index_key(id), family + "."],
        )
    )


async def search(
    connection: Connection,
    cluster: int,
    wanted: EventFilter,
    after: int,
    upto: int,
    limit: int,
    *,
    backwards: bool = False,
) -> list[tuple[int, bytes, bytes]]:
    """The `seq`, hash and text of the first matching events in (`after`, `upto`], or of the last, newest first."""
    # Time never decreases along the log, so a window is a range of positions.
    if wanted.start is not None:
        after = max(after, await _seq_before(connection, cluster, wanted.start))
    if wanted.end is not None:
        upto = min(upto, await _seq_before(connection, cluster, wanted.end))
    where = Where(limit=limit)
    where.add("cluster = %(cluster)s AND seq > %(after)s AND seq <= %(upto)s", cluster=cluster, after=after, upto=upto)
    of_types = "(type = ANY(%(types)s) OR split_part(type, '.', 1) = ANY(%(types)s))"
    of_allocation = "subject = %(allocation)s AND starts_with(type, 'allocation.')"
    await where.match(connection, cluster, wanted, types=of_types, allocation=of_allocation, start=None, end=None)
    return await connection.rows(
        f"""SELECT seq, hash, body FROM gpuledger.events WHERE {where}
            ORDER BY seq {"DESC" if backwards else ""} LIMIT %(limit)s""",
        where.values,
    )


async def _seq_before(connection: Connection, cluster: int, time: datetime) -> int:
    return await seq_at(connection, cluster, time - timedelta(microseconds=1))
