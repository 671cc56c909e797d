"""Reading events: in order, by what they are about, or by a search."""

from collections.abc import AsyncGenerator, Collection, Sequence
from datetime import datetime, timedelta

import msgspec

from ledger.core.model.events import Event
from ledger.core.model.filters import EventFilter
from ledger.core.model.values import EARLIEST
from ledger.log import bounded, chain
from ledger.log.bounded import Found
from ledger.log.chain import GENESIS, Position
from ledger.log.database import Connection, Database, Row
from ledger.log.errors import BrokenLog
from ledger.log.tables import index_key
from ledger.log.where import Where

Stored = tuple[bytes, bytes]
"""An event's hash and text."""

CHUNK_EVENTS = 2_000
SMALL_BYTES = 2_048
BODY_SIZE = bounded.size_of("body")
IN_RANGE = "FROM gpuledger.events WHERE cluster = %s AND seq > %s AND seq <= %s ORDER BY seq"


async def between(connection: Connection, cluster: int, after: int, upto: int) -> list[Stored]:
    """The next events after `after`: at least one, as many as a chunk holds."""
    return await stored(connection, cluster, after, min(upto, after + CHUNK_EVENTS))


async def stored(connection: Connection, cluster: int, after: int, upto: int, *columns: str) -> list[Row]:
    """The hash, text and other columns of a chunk's events, or of the first if they are large."""
    # Most chunks have only small events, which need no running sum.
    if_small = f"CASE WHEN pg_column_compression(body) IS NULL AND pg_column_size(body) <= {SMALL_BYTES} THEN body END"
    values = [cluster, after, upto]
    rows = await connection.rows(f"SELECT {', '.join(['hash', if_small, *columns])} {IN_RANGE}", values)
    if not rows:
        raise BrokenLog(after + 1, f"it is missing, though the head is at {upto} or later.")
    if None not in [row[1] for row in rows]:
        return rows
    names = ", ".join(["hash", "body", *columns])
    return await bounded.rows(connection, names, f"SELECT {names} {IN_RANGE}", values, BODY_SIZE)


async def slice_of(connection: Connection, cluster: int, event: Position, start: int, length: int) -> bytes | None:
    """Some bytes of an event's text. None if the log has lost it."""
    text: bytes | None = await connection.value(
        """SELECT substr(convert_to(body::text, 'UTF8'), %s, %s) FROM gpuledger.events
           WHERE cluster = %s AND seq = %s AND hash = %s""",
        [start + 1, length, cluster, event.seq, event.hash],
    )
    return text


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


async def time_at(connection: Connection, cluster: int, seq: int) -> datetime:
    query = "SELECT time FROM gpuledger.events WHERE cluster = %s AND seq = %s"
    time: datetime | None = await connection.value(query, [cluster, seq])
    return time or EARLIEST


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


# An allocation is granted again only after a rollback and its undos, of which the next grant leaves no trace, unless it
# had run and was requeued. So if none did, whole attempts can be passed over, as can a node's declarations that change
# none of its devices. The aggregates, the OFFSETs and the needless operators pin the plan to the subject index.
_RUNS = """type IN ('allocation.bound', 'allocation.adopted', 'allocation.conflicted', 'allocation.ran',
                    'allocation.evicted')"""
_OF_IDS = f"""
SELECT found.body FROM json_array_elements_text($1::json) AS wanted(subject), LATERAL (
    SELECT coalesce(max(seq) FILTER (WHERE type = 'allocation.allocated'), 0) AS last_grant,
           min(seq) FILTER (WHERE {_RUNS}) AS first_run,
           ARRAY[min(seq) FILTER (WHERE type = 'application.declared'),
                 max(seq) FILTER (WHERE type = 'application.declared'),
                 max(seq) FILTER (WHERE type = 'node.removed'),
                 max(seq) FILTER (WHERE type = 'queue.removed')] AS marked,
           bool_or(type = 'node.declared') AS is_node
    FROM gpuledger.events WHERE cluster + 0 = $2 AND subject = wanted.subject AND seq + 0 <= $3::bigint
    HAVING count(*) > 0
) AS marks, LATERAL (
    SELECT marked || ARRAY(
        SELECT seq FROM (
            SELECT seq, devices, lag(devices) OVER (ORDER BY seq + 0) AS before FROM (
                SELECT seq, sha256(convert_to(body -> 'data' ->> 'devices', 'UTF8')) AS devices FROM gpuledger.events
                WHERE is_node AND cluster + 0 = $2 AND subject = wanted.subject AND seq + 0 <= $3::bigint
                  AND type || '' = 'node.declared' OFFSET 0
            ) AS declared
        ) AS compared WHERE devices IS DISTINCT FROM before
    ) AS others OFFSET 0
) AS declarations, LATERAL (
    SELECT seq, body FROM gpuledger.events
    WHERE cluster + 0 = $2 AND subject = wanted.subject AND seq + 0 <= $3::bigint
      AND (type IN ('allocation.asked', 'allocation.restated', 'allocation.prioritised', 'application.ended')
           OR seq + 0 = ANY(others) OR (seq + 0 >= last_grant OR first_run < last_grant)
              AND starts_with(type, 'allocation.'))
    OFFSET 0
) AS found WHERE found.seq > $4::bigint ORDER BY found.seq
"""
_ABOUT = f"SELECT body, cut FROM {bounded.within(_OF_IDS, BODY_SIZE)}".encode()

_LEADING_TO = f"""
SELECT own.seq FROM (
    SELECT subject, array_agg(seq ORDER BY seq) AS points, max(seq) AS upto
    FROM unnest(%(ids)s::text[], %(seqs)s::bigint[]) AS point(subject, seq) GROUP BY subject
) AS wanted, LATERAL (
    SELECT seq, type, max(seq) FILTER (WHERE type = 'allocation.allocated') OVER (ORDER BY seq) AS began,
           min(seq) FILTER (WHERE type = 'allocation.allocated')
               OVER (ORDER BY seq DESC ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS next,
           min(seq) FILTER (WHERE {_RUNS}) OVER () < max(seq) FILTER (WHERE type = 'allocation.allocated') OVER ()
               AS requeued
    FROM gpuledger.events
    WHERE cluster + 0 = %(cluster)s AND subject = wanted.subject AND seq + 0 <= upto
      AND starts_with(type, 'allocation.')
) AS own
WHERE requeued OR type = 'allocation.prioritised' OR began IS NULL OR next IS NULL
   OR width_bucket(next - 1, points) > width_bucket(began - 1, points)
ORDER BY subject COLLATE "C", own.seq
"""


async def about(connection: Connection, cluster: int, ids: Collection[str], upto: int, after: int = 0) -> Found[Event]:
    """The events of these ids that `ledger.core.rules.recall` needs, in order: the first of them, if they are large."""
    subjects = msgspec.json.encode([index_key(id) for id in ids])
    found = await connection.run(_ABOUT, [subjects, b"%d" % cluster, b"%d" % upto, b"%d" % after])
    events = [chain.decode(found.get_value(row, 0) or b"") for row in range(found.ntuples)]
    return Found(events, cut=bool(events) and found.get_value(found.ntuples - 1, 1) == b"\1")


async def leading_to(
    connection: Connection, cluster: int, points: Sequence[tuple[str, int]]
) -> AsyncGenerator[list[bytes], None]:
    """The events that make each allocation what it was at a position: in chunks, by id and then in order."""
    values = {"cluster": cluster, "ids": [id for id, _ in points], "seqs": [seq for _, seq in points]}
    seqs, done = [seq for (seq,) in await connection.rows(_LEADING_TO, values)], 0
    query = """SELECT (SELECT body FROM gpuledger.events WHERE cluster = %s AND seq = wanted) AS body
               FROM unnest(%s::bigint[]) AS wanted OFFSET 0"""
    while done < len(seqs):
        rows = await bounded.rows(connection, "body", query, [cluster, seqs[done : done + CHUNK_EVENTS]], BODY_SIZE)
        done += len(rows)
        yield [body for (body,) in rows]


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
    most_bytes: int | None = None,
) -> Found[tuple[int, bytes, bytes]]:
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
    # Only the text has the actor. Looking for the name in it first spares most events from being parsed.
    of_actor = "CASE WHEN strpos(body::text, %(actor)s) > 0 THEN body ->> 'actor' = %(actor)s END"
    await where.match(
        connection, cluster, wanted, types=of_types, allocation=of_allocation, actor=of_actor, start=None, end=None
    )
    query = f"""SELECT seq, hash, body FROM gpuledger.events WHERE {where}
                ORDER BY seq {"DESC" if backwards else ""} LIMIT %(limit)s"""
    return await bounded.rows(connection, "seq, hash, body", query, where.values, BODY_SIZE, most_bytes)


async def _seq_before(connection: Connection, cluster: int, time: datetime) -> int:
    return await seq_at(connection, cluster, time - timedelta(microseconds=1))
