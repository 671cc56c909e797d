"""Overlap in the past: where a grant that was reported late had no room beside those recorded before it.

It is worked out when asked, since any later fact can shorten one of the parties. Guesses take no part.
"""

from datetime import datetime

from ledger.core.model import limits
from ledger.core.model.filters import ConflictFilter, UsageFilter
from ledger.core.model.views import ConflictView
from ledger.log.where import Where
from projections.read_models.books import LATE_SPANS, SPANS, Books, in_class_since


def _clashes(books: Books, late: str) -> str:
    """A WITH clause that ends in `clash`: each stretch of time in which one of the `late` grants lacked room.

    A device is `silicon` that its `own` grants share, and that the grants on its MIG instances exclude them from. One
    pass along each finds the moments that may be crowded, and only those are looked at grant by grant. A device had the
    `milli` that the first of its grants saw, which cannot change while it is held, and the most memory and slots.
    """
    return f"""
    WITH late AS MATERIALIZED (
        SELECT seq, devices, granted_at AS since, least(late_until, ended_at) AS until FROM ({late}) AS late
        WHERE granted_at < least(late_until, ended_at)
    ), stretch AS (
        SELECT home.node, unnest(range_agg(days)) AS days FROM (
            SELECT device,
                   unnest(range_agg(tstzrange(date_trunc('day', since), date_trunc('day', until) + '1 day'))) AS days
            FROM late, unnest(devices) AS device GROUP BY device
        ) AS wanted, LATERAL (
            SELECT node FROM gpuledger.device_homes
            WHERE device = wanted.device AND generation + 0 = %(generation)s OFFSET 0
        ) AS home GROUP BY home.node
    ), near AS (
        SELECT DISTINCT ON (seq) found.* FROM stretch, {SPANS}, LATERAL (
            SELECT seq, allocation, shares, late_until, granted_at AS since, coalesce(ended_at, 'infinity') AS until
            FROM {books.grants}
            WHERE generation = %(generation)s AND node = stretch.node AND {in_class_since("lower(days)")}
              AND granted_at < upper(days) AND NOT assumed OFFSET 0
        ) AS found WHERE until > greatest(since, lower(days))
    ), use AS MATERIALIZED (
        SELECT seq, allocation, since, until, late_until, silicon COLLATE "C" AS silicon, own, device, parent, milli,
               memory_mib, (rating -> 1)::bigint AS has_milli, (rating -> 2)::bigint AS has_memory,
               (rating -> 3)::bigint AS has_slots
        FROM near, jsonb_to_recordset(shares)
                   AS share(device text, parent text, milli bigint, memory_mib bigint, rating jsonb),
             LATERAL (VALUES (device, true), (parent, false)) AS layer(silicon, own)
        WHERE silicon IS NOT NULL
    ), edge AS (
        SELECT silicon, seq, device, own, milli, memory_mib, at, sign,
               min(has_milli) FILTER (WHERE own) OVER ever AS has_milli,
               min(has_memory) FILTER (WHERE own) OVER ever AS has_memory,
               min(has_slots) FILTER (WHERE own) OVER ever AS has_slots
        FROM use, LATERAL (VALUES (since, 1), (until, -1)) AS edge(at, sign) WINDOW ever AS (PARTITION BY silicon)
    ), moment AS (
        SELECT silicon, seq, device, at, lead(at) OVER so_far AS next,
               at < lead(at) OVER so_far AND sum(sign) OVER so_far > 1 AND sum(sign * own::int) OVER so_far > 0 AND (
                   sum(sign * (NOT own OR milli >= has_milli)::int) OVER so_far > 0 OR sum(sign) OVER so_far > has_slots
                   OR sum(sign * milli) OVER so_far > has_milli OR sum(sign * memory_mib) OVER so_far > has_memory
               ) AS crowded
        FROM edge WHERE has_milli IS NOT NULL
        WINDOW so_far AS (PARTITION BY silicon ORDER BY at ROWS UNBOUNDED PRECEDING)
    ), numbered AS MATERIALIZED (
        SELECT * FROM (
            SELECT *, count(*) FILTER (WHERE crowded) OVER (PARTITION BY silicon) AS crowds,
                   count(*) FILTER (WHERE crowded) OVER (PARTITION BY silicon ORDER BY at)
                   - count(*) FILTER (WHERE crowded) OVER (PARTITION BY silicon, at) AS before
            FROM moment
        ) AS counted WHERE crowds > 0
    ), party AS MATERIALIZED (
        SELECT use.*, crowd.at, crowd.next FROM (
            SELECT silicon, seq, device, generate_series(min(before), max(before) - 1) AS before
            FROM numbered GROUP BY silicon, seq, device
        ) AS present JOIN use USING (silicon, seq, device)
        JOIN numbered AS crowd ON (crowd.silicon, crowd.before) = (present.silicon, present.before) AND crowded
    ), clash AS MATERIALIZED (
        SELECT one.seq, one.device, one.parent, tstzrange(at, least(one.next, one.late_until)) AS during,
               array_agg(other.allocation) AS holders, array_agg(other.seq) AS holder_seqs
        FROM party AS one JOIN party AS other USING (silicon, at)
        WHERE one.seq IN (SELECT seq FROM late) AND at < one.late_until AND other.seq < one.seq
          AND other.allocation <> one.allocation AND (one.own OR other.own)
        GROUP BY silicon, at, one.seq, one.device, one.parent, one.next, one.late_until, one.milli, one.memory_mib
        HAVING bool_or(one.own <> other.own)
            OR greatest(one.milli, max(other.milli), one.milli + sum(other.milli) - 1)
               >= (array_agg(other.has_milli ORDER BY other.seq))[1]
            OR one.memory_mib + sum(other.memory_mib) > max(greatest(one.has_memory, other.has_memory))
            OR count(*) >= max(greatest(one.has_slots, other.has_slots))
    )"""


def _matching(books: Books, where: Where) -> str:
    return f"SELECT found.* FROM {LATE_SPANS}, LATERAL (SELECT * FROM {books.grants} WHERE {where} OFFSET 0) AS found"


async def conflicted_among(books: Books, seqs: list[int]) -> set[int]:
    """Those of these late grants that ever lacked room."""
    if not seqs:
        return set()
    where = books.where()
    where.add("seq = ANY(%(seqs)s::bigint[])", seqs=seqs)
    query = _clashes(books, f"SELECT * FROM {books.grants} WHERE {where}") + " SELECT DISTINCT seq FROM clash"
    return {seq for (seq,) in await books.reading.connection.rows(query, where.values)}


async def conflicted_where(books: Books, where: Where) -> str:
    """The same for the grants that `Books.overlapping` picks, as the text of an `int8multirange`."""
    seqs = " SELECT coalesce(range_agg(int8range(seq, seq + 1))::text, '{}') FROM clash"
    return str(await books.reading.connection.value(_clashes(books, _matching(books, where)) + seqs, where.values))


_UNBROKEN = "(SELECT seq, unnest(range_agg(during)) AS whole FROM clash GROUP BY seq) AS unbroken"


async def count(books: Books) -> int:
    where = await books.overlapping(UsageFilter())
    query = _clashes(books, _matching(books, where)) + f" SELECT count(*) FROM {_UNBROKEN}"
    return int(await books.reading.connection.value(query, where.values))


async def find(books: Books, wanted: ConflictFilter, after: tuple[int, datetime], limit: int) -> list[ConflictView]:
    """One for each unbroken interval of a grant, by `seq` and then time."""
    where = await books.overlapping(UsageFilter(device=wanted.device, start=wanted.start, end=wanted.end))
    where.add("seq + 0 >= %(seq)s", seq=after[0], time=after[1])
    where.values["device"] = wanted.device
    query = f"""{_clashes(books, _matching(books, where))}, shown AS (
        SELECT seq, whole FROM {_UNBROKEN} JOIN clash USING (seq)
        WHERE whole && tstzrange(%(start)s, greatest(%(start)s, %(end)s)) AND (seq, lower(whole)) > (%(seq)s, %(time)s)
          AND during <@ whole AND coalesce(%(device)s::text IN (device, coalesce(parent, device)), true)
        GROUP BY seq, whole ORDER BY seq, whole LIMIT {limit}
    ), beside AS (
        SELECT seq, whole, device, holder, min(holder_seq) OVER (PARTITION BY seq, whole, holder) AS first
        FROM shown JOIN clash USING (seq), unnest(holders, holder_seqs) AS other(holder, holder_seq)
        WHERE during <@ whole
    ), listed AS (
        SELECT seq, whole, array_agg(DISTINCT device) AS lacking,
               jsonb_agg(DISTINCT jsonb_build_array(first, holder)) AS holders
        FROM beside GROUP BY seq, whole
    )
    SELECT allocation, attempt, node, ARRAY(SELECT id FROM unnest(devices) AS id WHERE id = ANY(lacking)),
           ARRAY(SELECT pair ->> 1 FROM jsonb_array_elements(holders) AS pair
                 ORDER BY pair LIMIT {limits.NAMED_HOLDERS}),
           lower(whole), upper(whole), seq
    FROM listed, LATERAL (
        SELECT allocation, attempt, node, devices FROM gpuledger.grants
        WHERE seq = listed.seq AND generation + 0 = %(generation)s OFFSET 0
    ) AS own ORDER BY seq, whole"""
    return [
        ConflictView(allocation, attempt, node, tuple(devices), tuple(holders), False, opened, closed, seq, True)
        for allocation, attempt, node, devices, holders, opened, closed, seq in await books.reading.connection.rows(
            query, where.values
        )
    ]
