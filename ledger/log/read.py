"""Reading events: in order, by what they are about, or by a search.

Those that are archived come from the connection's archive. Without one, whatever needs them raises `Archived`.
"""

from collections.abc import AsyncGenerator, Collection, Sequence
from contextlib import aclosing
from datetime import datetime, timedelta
from time import monotonic
from typing import Any

import msgspec
from msgspec.structs import replace

from ledger.core.model.events import FACTS, Event
from ledger.core.model.filters import EventFilter
from ledger.core.model.limits import QUERY_SECONDS
from ledger.core.model.refusals import Archived
from ledger.core.model.values import EARLIEST
from ledger.core.state.records import Allocation
from ledger.core.state.topics import wants_aftermath
from ledger.log import aftermath, bounded, chain, packing
from ledger.log.archive import catalogue, outlines, reading, records
from ledger.log.bounded import Found
from ledger.log.chain import GENESIS, Position
from ledger.log.database import Connection, Database, Row
from ledger.log.errors import BrokenLog, Fenced, QueryTimeout, StoreError
from ledger.log.keys import index_key
from ledger.log.packing import STORED, unpacked
from ledger.log.tables import BLOCK_BITS
from ledger.log.where import Where, WhereInLog

Stored = tuple[bytes, bytes]
"""An event's hash and text."""

CHUNK_EVENTS = 2_000
SMALL_BYTES = 2_048
BODY_SIZE = f"{bounded.size_of('body')} + {packing.SIZE}"

_UNPACKED_ROWS = """(SELECT *, NULL::bytea AS packed, NULL::text AS actor, NULL::bytea AS device_keys
                     FROM gpuledger.events) AS events"""
_BASE = catalogue.BASE_SEQ.format(cluster="%(cluster)s")
"""Postgres is read only above it. A row that was put in below would pass for an archived event."""

_AT = f"FROM gpuledger.events WHERE cluster = %(cluster)s AND seq = %(seq)s AND %(seq)s > {_BASE}"


def in_range(base: str = _BASE, table: str = "gpuledger.events") -> str:
    """SQL for the events in Postgres of a `cluster`, `after` a position and `upto` another."""
    return f"""FROM {table}
               WHERE cluster = %(cluster)s AND seq > greatest(%(after)s, {base}) AND seq <= %(upto)s ORDER BY seq"""


async def between(connection: Connection, cluster: int, after: int, upto: int) -> list[Stored]:
    """The next events after `after`: at least one, as many as a chunk holds."""
    return await stored(connection, cluster, after, min(upto, after + CHUNK_EVENTS))


async def stored(
    connection: Connection, cluster: int, after: int, upto: int, *columns: str, most_bytes: int | None = None
) -> list[Row]:
    """The hash, text and other columns of a chunk's events, or of the first if they are large.

    Archived events have no other columns.
    """
    # Most chunks have only small events, which need no running sum.
    is_large = f"pg_column_compression(body) IS NOT NULL OR pg_column_size(body) > {SMALL_BYTES}"
    if_small = f"CASE WHEN {is_large} THEN NULL ELSE {STORED} END"
    is_migrated = await catalogue.exists(connection)  # An auditor's database may not be.
    source = in_range() if is_migrated else in_range("0", _UNPACKED_ROWS)
    values = {"cluster": cluster, "after": after, "upto": upto}
    rows = await connection.rows(f"SELECT {', '.join(['hash', if_small, *columns])} {source}", values)
    is_whole = len(rows) == upto - after
    if None in [row[1] for row in rows]:
        names, first = ", ".join(["hash", STORED, *columns]), rows[0]
        rows = await bounded.rows(connection, names, f"SELECT * {source}", values, BODY_SIZE, most_bytes)
        is_whole = is_whole and bool(rows) and rows[0][0] == first[0]
    if not is_whole and is_migrated and (archived := await reading.between(connection, cluster, after, upto)):
        return [*archived]
    if not rows:
        raise BrokenLog(after + 1, f"it is missing, though the head is at {upto} or later.")
    return _with_texts(rows, 1)


def _with_texts(rows: list[Row], place: int) -> list[Row]:
    """The rows, with what is stored at a place in each unpacked."""
    columns: list[Sequence[Any]] = [*zip(*rows, strict=True)]
    if columns:
        columns[place] = unpacked(columns[place])
    return [*zip(*columns, strict=True)]


async def slice_of(connection: Connection, cluster: int, event: Position, start: int, length: int) -> bytes | None:
    """Some bytes of an event's text. None if the log has lost it."""
    text, packed = await connection.row(
        f"SELECT substr(convert_to(body::text, 'UTF8'), %(start)s, %(length)s), packed {_AT} AND hash = %(hash)s",
        {"start": start + 1, "length": length, "cluster": cluster, "seq": event.seq, "hash": event.hash},
    ) or (None, None)
    if text is None and packed is not None:
        text = unpacked([packed])[0][start : start + length]
    archived = [] if text is not None else await reading.between(connection, cluster, event.seq - 1, event.seq)
    return next((body[start : start + length] for hash, body in archived if hash == event.hash), text)


async def chunks(database: Database, cluster: int, after: int, upto: int) -> AsyncGenerator[list[Stored], None]:
    """The log in bounded memory. No connection is held while the caller works."""
    while after < upto:
        async with database.reader() as connection:
            rows = await between(connection, cluster, after, upto)
        after += len(rows)
        yield rows


async def hash_at(connection: Connection, cluster: int, seq: int) -> bytes | None:
    return await _hash_in_postgres(connection, cluster, seq) or await reading.hash_at(connection, cluster, seq)


async def _hash_in_postgres(connection: Connection, cluster: int, seq: int) -> bytes | None:
    if seq == 0:
        return GENESIS
    hash: bytes | None = await connection.value(f"SELECT hash {_AT}", {"cluster": cluster, "seq": seq})
    return hash


async def time_at(connection: Connection, cluster: int, seq: int) -> datetime:
    """It needs no archive, and neither do `contains` and `seq_at`."""
    time: datetime | None = await connection.value(f"SELECT time {_AT}", {"cluster": cluster, "seq": seq})
    return time or await catalogue.time_at(connection, cluster, seq) or EARLIEST


async def contains(connection: Connection, cluster: int, position: Position) -> bool:
    hash = await _hash_in_postgres(connection, cluster, position.seq)
    return hash == position.hash if hash else await catalogue.has_mark(connection, cluster, position)


async def seq_at(connection: Connection, cluster: int, time: datetime) -> int:
    """The last event that had taken effect by then. Time never decreases along the log, so it needs no index."""
    ((base, seq),) = await connection.rows(
        f"""WITH RECURSIVE bisection(low, high) AS (
               SELECT {catalogue.BASE_SEQ.format(cluster="%(cluster)s")}, seq
               FROM gpuledger.clusters WHERE id = %(cluster)s
               UNION ALL
               SELECT CASE WHEN reached THEN middle ELSE low END, CASE WHEN reached THEN high ELSE middle - 1 END
               FROM bisection, LATERAL (SELECT (low + high + 1) / 2 AS middle) AS half, LATERAL (
                   SELECT bool_and(time <= %(time)s) AS reached FROM gpuledger.events
                   WHERE cluster = %(cluster)s AND seq = middle
               ) AS probe WHERE low < high
           ) SELECT min(low), max(low) FROM bisection""",
        {"cluster": cluster, "time": time},
    )
    archived = await catalogue.seq_at(connection, cluster, time) if base and seq == base else None
    return int(seq or 0) if archived is None else archived


# An allocation is granted again only after a rollback and its undos, of which the next grant leaves no trace, unless it
# had run and was requeued. So if none did, whole attempts can be passed over, as can a node's declarations that change
# none of its devices. The aggregates, the OFFSETs and the needless operators pin the plan to the subject index.
_RUNS = """type IN ('allocation.bound', 'allocation.adopted', 'allocation.conflicted', 'allocation.ran',
                    'allocation.evicted')"""
_OF_IDS = f"""
SELECT found.body, found.packed FROM json_array_elements_text($1::json) AS wanted(subject), LATERAL (
    SELECT coalesce(max(seq) FILTER (WHERE type = 'allocation.allocated'), 0) AS last_grant,
           min(seq) FILTER (WHERE {_RUNS}) AS first_run,
           ARRAY[min(seq) FILTER (WHERE type = 'application.declared'),
                 max(seq) FILTER (WHERE type = 'application.declared'),
                 max(seq) FILTER (WHERE type = 'node.removed'),
                 max(seq) FILTER (WHERE type = 'queue.removed')] AS marked,
           bool_or(type = 'node.declared') AS is_node, min(seq + 0) AS first
    FROM gpuledger.events WHERE cluster + 0 = $2 AND subject = wanted.subject AND seq + 0 <= $3::bigint
      AND seq + 0 > {catalogue.BASE_SEQ.format(cluster="$2")}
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
    SELECT seq, body, packed FROM gpuledger.events
    WHERE cluster + 0 = $2 AND subject = wanted.subject AND seq + 0 <= $3::bigint
      AND (type IN ('allocation.asked', 'allocation.restated', 'allocation.prioritised', 'application.ended')
           OR seq + 0 = ANY(others) OR (seq + 0 >= last_grant OR first_run < last_grant)
              AND starts_with(type, 'allocation.'))
    OFFSET 0
) AS found WHERE found.seq > $4::bigint AND found.seq >= first ORDER BY found.seq
"""
# A row without a body says that some of them may have archived events.
_ABOUT = f"""
SELECT {STORED}, cut FROM {bounded.within(_OF_IDS, BODY_SIZE)}
UNION ALL SELECT NULL, NULL {records.HOLDING.format(cluster="$2", keys="$5")} HAVING count(*) > 0
""".encode()

_ALL_OF_IDS = """
SELECT found.body, found.packed FROM unnest(%s::text[]) AS wanted(subject), LATERAL (
    SELECT seq, body, packed FROM gpuledger.events
    WHERE cluster + 0 = %s AND subject = wanted.subject AND seq + 0 > %s AND seq + 0 <= %s OFFSET 0
) AS found ORDER BY found.seq
"""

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
    WHERE cluster + 0 = %(cluster)s AND subject = wanted.subject AND seq + 0 > {_BASE} AND seq + 0 <= upto
      AND starts_with(type, 'allocation.')
) AS own
WHERE requeued OR type = 'allocation.prioritised' OR began IS NULL OR next IS NULL
   OR width_bucket(next - 1, points) > width_bucket(began - 1, points)
ORDER BY subject COLLATE "C", own.seq
"""


async def about(
    connection: Connection, cluster: int, ids: Collection[str], upto: int, after: int = 0
) -> Found[Event | Allocation]:
    """The events of these ids that `ledger.core.rules.recall` needs, in order: the first of them, if they are large.

    An allocation's record stands for those of its events that are archived. It never needs the archive.
    """
    subjects = msgspec.json.encode([index_key(id) for id in ids])
    keys = b"{%s}" % b",".join([b"%d" % outlines.key(id) for id in ids])
    found = await connection.run(_ABOUT, [subjects, b"%d" % cluster, b"%d" % upto, b"%d" % after, keys])
    bodies = [found.get_value(row, 0) or b"" for row in range(found.ntuples)]
    if not all(bodies):
        return await _about_archived(connection, cluster, ids, upto, after)
    cut = bool(bodies) and found.get_value(found.ntuples - 1, 1) == b"\1"
    return Found(map(chain.decode, unpacked(bodies)), cut)


async def _about_archived(
    connection: Connection, cluster: int, ids: Collection[str], upto: int, after: int
) -> Found[Event | Allocation]:
    """A record can be from the middle of an attempt, so no later event is passed over."""
    base, subjects = -1, [index_key(id) for id in ids]
    while base != (base := await catalogue.base_seq(connection, cluster)):
        kept = [record for _, record in await records.of_ids(connection, cluster, ids)]
        rows = await bounded.rows(
            connection, STORED, _ALL_OF_IDS, [subjects, cluster, max(after, base), upto], BODY_SIZE
        )
    if base > upto:
        raise Fenced(f"The log is archived beyond event {upto}.")
    archived: list[Event | Allocation] = [event for record in kept for event in record.load_events()]
    archived += filter(None, [record.load_allocation() for record in kept])
    archived = sorted([one for one in archived if one.seq > after], key=lambda one: one.seq)
    return Found([*archived, *map(chain.decode, unpacked([text for (text,) in rows]))], rows.cut)


async def lives_from_records(
    connection: Connection, cluster: int, points: Sequence[tuple[str, int]], as_of: bool = False
) -> AsyncGenerator[tuple[str, Allocation | None, list[Event]], None]:
    """In place of `leading_to`, for those of the allocations that have archived events. Call it inside a snapshot.

    Each comes as the last segment before its first point left it, with its events from there to its last point.
    With `as_of`, the event at a point is not wanted for itself, so a segment that ends with it will do.
    """
    spans: dict[str, tuple[int, int]] = {}
    for id, seq in sorted(points):
        spans[id] = spans.get(id, (seq,))[0], seq
    starts: dict[str, tuple[int, records.IdRecord | None]] = {}
    for segment, record in await records.of_ids(connection, cluster, spans):
        if record.allocation is not None:
            is_before = segment < spans[record.id][0] + as_of
            starts[record.id] = (segment, record) if is_before else starts.get(record.id, (0, None))
    # In the log's order, so that each segment is opened about once.
    for id, (after, start) in sorted(starts.items(), key=lambda one: spans[one[0]]):
        events: list[Event] = []
        while rows := await search(connection, cluster, EventFilter(allocation=id), after, spans[id][1], CHUNK_EVENTS):
            events += [chain.decode(body) for _, _, body in rows]
            after = rows[-1][0] if rows.cut or len(rows) == CHUNK_EVENTS else spans[id][1]
        yield id, start.load_allocation() if start else None, events


async def leading_to(
    connection: Connection, cluster: int, points: Sequence[tuple[str, int]]
) -> AsyncGenerator[list[bytes], None]:
    """The events that make each allocation what it was at a position: in chunks, by id and then in order.

    None of the allocations may have archived events: see `lives_from_records`.
    """
    values = {"cluster": cluster, "ids": [id for id, _ in points], "seqs": [seq for _, seq in points]}
    seqs, done = [seq for (seq,) in await connection.rows(_LEADING_TO, values)], 0
    query = """SELECT body, packed FROM unnest(%s::bigint[]) AS wanted LEFT JOIN LATERAL (
                   SELECT body, packed FROM gpuledger.events WHERE cluster = %s AND seq = wanted OFFSET 0
               ) AS found ON true OFFSET 0"""
    while done < len(seqs):
        rows = await bounded.rows(connection, STORED, query, [seqs[done : done + CHUNK_EVENTS], cluster], BODY_SIZE)
        done += len(rows)
        yield unpacked([text for (text,) in rows])


async def mentions(connection: Connection, cluster: int, family: str, id: str) -> bool:
    """Whether an event of a family, such as `node`, is about this id."""
    if await connection.value(
        f"""SELECT true FROM gpuledger.events WHERE cluster + 0 = %(cluster)s AND subject = %(subject)s
            AND starts_with(type, %(family)s) AND seq + 0 > {_BASE} LIMIT 1""",
        {"cluster": cluster, "subject": index_key(id), "family": family + "."},
    ):
        return True
    kept = [record for _, record in await records.of_ids(connection, cluster, [id])]
    if family == "allocation":
        return any(record.allocation for record in kept)
    return any(event.data.type.startswith(family + ".") for record in kept for event in record.load_events())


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
    """The `seq`, hash and text of the first matching events in (`after`, `upto`], or of the last, newest first.

    Where the archive is out of reach it gives those found so far, as `cut`, and raises only if there are none.
    """
    # Time never decreases along the log, so a window is a range of positions.
    if wanted.start is not None:
        after = max(after, await _seq_before(connection, cluster, wanted.start))
    if wanted.end is not None:
        upto = min(upto, await _seq_before(connection, cluster, wanted.end))
    found: Found[tuple[int, bytes, bytes]] = Found()
    base = -1
    # Outside a snapshot, events can be archived between two statements.
    while after < upto and base != (base := await catalogue.base_seq(connection, cluster)):
        found, recent = Found(), (wanted, max(after, base), upto)
        if backwards:
            found = await _search_postgres(connection, cluster, *recent, limit, backwards, most_bytes)
        if after < base and len(found) < limit and not found.cut:
            archived = reading.search(connection, cluster, wanted, after, min(upto, base), backwards)
            await _fill(found, archived, limit, most_bytes or bounded.READ_BYTES)
        if not backwards and len(found) < limit and not found.cut:
            rest = await _search_postgres(connection, cluster, *recent, limit - len(found), backwards, most_bytes)
            found = Found([*found, *rest], rest.cut)
        if connection.idle_in_transaction:
            break
    return found


async def _fill(
    found: Found[reading.Row], archived: AsyncGenerator[list[reading.Row], None], limit: int, most_bytes: int
) -> None:
    size, until = sum([len(body) for _, _, body in found]), monotonic() + QUERY_SECONDS
    try:
        async with aclosing(archived):
            async for rows in archived:
                for row in rows:
                    found.append(row)
                    size += len(row[2])
                    if len(found) == limit or size >= most_bytes:
                        found.cut = len(found) < limit
                        return
                if monotonic() > until:
                    raise QueryTimeout("Searching the archive takes too long.")
    except (Archived, StoreError) as error:
        if not found:
            raise
        found.cut, found.archived = True, str(error) if isinstance(error, Archived) else error.cause


async def _search_postgres(
    connection: Connection,
    cluster: int,
    wanted: EventFilter,
    after: int,
    upto: int,
    limit: int,
    backwards: bool,
    most_bytes: int | None,
) -> Found[tuple[int, bytes, bytes]]:
    async def first(wanted: EventFilter, among: list[int] | None = None) -> Found[tuple[int, bytes, bytes]]:
        """A full page also narrows the range, to as far as it has read."""
        nonlocal after, upto
        rows = await _as_filed(connection, cluster, wanted, among, after, upto, limit, backwards, most_bytes)
        if rows.cut or len(rows) == limit:
            after, upto = (rows[-1][0] - 1, upto) if backwards else (after, rows[-1][0])
        return rows

    found = await first(wanted)
    if not (wants_aftermath(wanted) and (seqs := await aftermath.positions(connection, cluster, wanted, after, upto))):
        return found
    more = await first(replace(wanted, node=None, device=None), seqs)
    merged = sorted([row for row in (*found, *more) if after < row[0] <= upto], reverse=backwards)
    return Found(merged[:limit], found.cut or more.cut)


async def _as_filed(
    connection: Connection,
    cluster: int,
    wanted: EventFilter,
    among: list[int] | None,
    after: int,
    upto: int,
    limit: int,
    backwards: bool,
    most_bytes: int | None,
) -> Found[tuple[int, bytes, bytes]]:
    where = WhereInLog(limit=limit)
    where.add("seq = ANY(%(among)s::bigint[])", among=among)
    where.add("cluster = %(cluster)s", cluster=cluster)
    where.add("type = ANY(%(types)s::text[])", types=_types_among(wanted.types) if wanted.types else None)
    of_allocation = "subject = %(allocation)s AND starts_with(type, 'allocation.')"
    # Of one that is not packed, only the text has the actor. Looking for the name first spares most from being parsed.
    of_actor = """CASE WHEN body IS NULL THEN actor = %(actor)s
                       WHEN strpos(body::text, %(actor)s) > 0 THEN body ->> 'actor' = %(actor)s END"""
    await where.match(
        connection, cluster, wanted, types=None, allocation=of_allocation, actor=of_actor, start=None, end=None
    )
    is_narrow = among or wanted.allocation or wanted.application
    in_blocks = (wanted.types or wanted.node or wanted.device) and not is_narrow
    query = (_by_block if in_blocks else _in_order)(where, backwards)
    values = where.values | {"after": after, "upto": upto}
    rows = await bounded.rows(connection, f"seq, hash, {STORED}", query, values, BODY_SIZE, most_bytes)
    return Found(_with_texts(rows, 2), rows.cut)


def _types_among(types_or_families: Collection[str]) -> list[str]:
    return sorted({fact.type for fact in FACTS if {fact.type, fact.type.partition(".")[0]} & {*types_or_families}})


def _in_order(where: Where, backwards: bool, span: str = "seq > %(after)s AND seq <= %(upto)s") -> str:
    return f"""SELECT seq, hash, body, packed FROM gpuledger.events WHERE {where} AND {span}
               ORDER BY seq {"DESC" if backwards else ""} LIMIT %(limit)s"""


def _by_block(where: Where, backwards: bool) -> str:
    """It goes from block to block until the page is full, so that no plan sorts more than one.

    A block is also named as a range of the key, which serves where matches are dense, and while an index is missing.
    """
    end = "least(%(upto)s, coalesce((SELECT seq FROM gpuledger.clusters WHERE id = %(cluster)s), 0))"
    first, last = f"%(after)s::bigint >> {BLOCK_BITS}", f"{end} >> {BLOCK_BITS}"
    span = f"""seq >> {BLOCK_BITS} = block AND seq > greatest(%(after)s, (block << {BLOCK_BITS}) - 1)
               AND seq <= least(%(upto)s, ((block + 1) << {BLOCK_BITS}) - 1)"""
    blocks = f"{last}, {first}, -1" if backwards else f"{first}, {last}"
    return f"""SELECT of_block.* FROM generate_series({blocks}) AS block,
               LATERAL ({_in_order(where, backwards, span)}) AS of_block LIMIT %(limit)s"""


async def _seq_before(connection: Connection, cluster: int, time: datetime) -> int:
    return await seq_at(connection, cluster, time - timedelta(microseconds=1))
