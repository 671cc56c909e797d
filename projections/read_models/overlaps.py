"""Overlap in the past: where a grant that was reported late had no room beside those recorded before it.

It is worked out when asked, since any later fact can shorten one of the parties. Guesses take no part.
"""

from datetime import datetime

from ledger.core.model import limits
from ledger.core.model.filters import ConflictFilter, UsageFilter
from ledger.core.model.views import ConflictView
from ledger.log.database import Row
from ledger.log.where import Where
from projections.read_models.books import LATE_SPANS, SPANS, Books, in_class_since
from projections.read_models.share_sets import GRANT_ROWS

_OF_A_USE = """seq, allocation, late_until, conflicted, own, device, parent, milli, memory_mib, has_milli, has_memory,
               has_slots"""
_NO_USE = ", ".join("NULL" for _ in _OF_A_USE.split())
_BEFORE = "GROUPS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING"
_IN_WINDOW = "whole && tstzrange(%(start)s, greatest(%(start)s, %(end)s))"


def _clashes(books: Books, late: str) -> str:
    """A WITH clause with `clash`: when each of the `late` grants lacked room, on each device. `unbroken` has those by
    the `whole` interval that they are in, and says whether it `went_on` as a conflict that was found at the time.

    A device is `silicon` that its `own` grants share, and that the grants on its MIG instances exclude them from. One
    pass along each finds the moments that may be crowded, and only those are looked at grant by grant. A device had the
    most that any of its grants until then saw. Nothing is joined, since Postgres cannot estimate these rows.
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
            SELECT seq, allocation, shares, late_until, conflicted, granted_at AS since,
                   coalesce(ended_at, 'infinity') AS until
            FROM {books.grants}
            WHERE generation = %(generation)s AND node = stretch.node AND {in_class_since("lower(days)")}
              AND granted_at < upper(days) AND NOT assumed OFFSET 0
        ) AS found WHERE until > greatest(since, lower(days))
    ), use AS (
        SELECT seq, allocation, since, until, silicon COLLATE "C" AS silicon, own, device, parent, milli, memory_mib,
               CASE WHEN seq IN (SELECT seq FROM late) THEN late_until END AS late_until, conflicted,
               CASE WHEN own THEN (rating -> 1)::bigint END AS has_milli,
               CASE WHEN own THEN (rating -> 2)::bigint END AS has_memory,
               CASE WHEN own THEN (rating -> 3)::bigint END AS has_slots
        FROM near, jsonb_to_recordset(shares)
                   AS share(device text, parent text, milli bigint, memory_mib bigint, rating jsonb),
             LATERAL (VALUES (device, true), (parent, false)) AS layer(silicon, own)
        WHERE silicon IS NOT NULL
    ), edge AS (
        SELECT *, min(has_milli) OVER ever AS least_milli, min(has_memory) OVER ever AS least_memory,
               min(has_slots) OVER ever AS least_slots
        FROM use, LATERAL (VALUES (since, 1), (until, -1)) AS edge(at, sign) WINDOW ever AS (PARTITION BY silicon)
    ), moment AS (
        SELECT *, lead(at) OVER so_far AS next,
               at < lead(at) OVER so_far AND sum(sign) OVER so_far > 1 AND sum(sign * own::int) OVER so_far > 0 AND (
                   sum(sign * (NOT own OR milli >= has_milli)::int) OVER so_far > 0
                   OR sum(sign) OVER so_far > least_slots OR sum(sign * milli) OVER so_far > least_milli
                   OR sum(sign * memory_mib) OVER so_far > least_memory
               ) AS crowded
        FROM edge WHERE least_milli IS NOT NULL
        WINDOW so_far AS (PARTITION BY silicon ORDER BY at ROWS UNBOUNDED PRECEDING)
    ), numbered AS MATERIALIZED (
        SELECT * FROM (
            SELECT *, count(*) FILTER (WHERE crowded) OVER (PARTITION BY silicon) AS crowds,
                   count(*) FILTER (WHERE crowded) OVER (PARTITION BY silicon ORDER BY at)
                   - count(*) FILTER (WHERE crowded) OVER (PARTITION BY silicon, at) AS before
            FROM moment
        ) AS counted WHERE crowds > 0
    ), party AS (
        SELECT generate_series(min(before), max(before) - 1) AS crowd, NULL::tstzrange AS lasted, silicon, {_OF_A_USE}
        FROM numbered GROUP BY silicon, {_OF_A_USE}
        UNION ALL
        SELECT before, tstzrange(at, next), silicon, {_NO_USE} FROM numbered WHERE crowded
    ), beside AS (
        SELECT seq, silicon, own, device, parent, milli, memory_mib, has_milli, late_until, conflicted,
               first_value(lasted) OVER so_far AS lasted,
               greatest(has_milli, max(has_milli) OVER earlier) AS most_milli,
               greatest(has_memory, max(has_memory) OVER earlier) AS most_memory,
               greatest(has_slots, max(has_slots) OVER earlier) AS most_slots,
               {_of_others("own::int")} AS owners, {_of_others("(NOT own)::int")} AS instances,
               {_of_others("(milli >= has_milli)::int")} AS wholes,
               {_of_others("milli")} AS taken_milli, {_of_others("memory_mib")} AS taken_memory
        FROM party
        WINDOW so_far AS (PARTITION BY silicon, crowd ORDER BY seq NULLS FIRST), earlier AS (so_far {_BEFORE}),
               its_own AS (PARTITION BY silicon, crowd, allocation ORDER BY seq {_BEFORE})
    ), clash AS (
        SELECT seq, silicon, own, device, parent, range_agg(lasted * tstzrange(NULL, late_until)) AS during,
               min(late_until) FILTER (WHERE conflicted) AS found_at
        FROM beside
        WHERE lower(lasted) < late_until AND (own AND instances > 0 OR owners > 0 AND (
            NOT own OR wholes > 0 OR milli >= has_milli OR milli + taken_milli > most_milli
            OR memory_mib + taken_memory > most_memory OR owners >= most_slots
        )) GROUP BY seq, silicon, own, device, parent
    ), unbroken AS (
        SELECT *, coalesce(upper(whole) = found_at, false) AS went_on
        FROM (SELECT *, unnest(range_agg(during) OVER (PARTITION BY seq)) AS whole FROM clash) AS spread
        WHERE during && whole
    )"""


def _of_others(amount: str) -> str:
    """A sum over the grants that were recorded earlier, less the earlier attempts of the same allocation."""
    return f"coalesce(sum({amount}) OVER earlier, 0) - coalesce(sum({amount}) OVER its_own, 0)"


def _matching(books: Books, where: Where) -> str:
    return f"SELECT found.* FROM {LATE_SPANS}, LATERAL (SELECT * FROM {books.grants} WHERE {where} OFFSET 0) AS found"


async def _among(books: Books, seqs: list[int], query: str) -> list[Row]:
    if not seqs:
        return []
    where = books.where()
    where.add("seq = ANY(%(seqs)s::bigint[]) AND late_until IS NOT NULL", seqs=seqs)
    query = f"{_clashes(books, f'SELECT * FROM {books.grants} WHERE {where}')} {query}"
    return await books.reading.connection.rows(query, where.values)


async def conflicted_among(books: Books, seqs: list[int]) -> set[int]:
    """Those of these late grants that ever lacked room."""
    return {seq for (seq,) in await _among(books, seqs, "SELECT DISTINCT seq FROM clash")}


async def beginnings(books: Books, seqs: list[int]) -> dict[int, datetime]:
    """Since when these grants, found in conflict, had lacked room by the time that they were reported."""
    return dict(await _among(books, seqs, "SELECT DISTINCT seq, lower(whole) FROM unbroken WHERE went_on"))


async def conflicted_where(books: Books, where: Where) -> str:
    """The same for the grants that `Books.overlapping` picks, as the text of an `int8multirange`."""
    seqs = " SELECT coalesce(range_agg(int8range(seq, seq + 1))::text, '{}') FROM clash"
    return str(await books.reading.connection.value(_clashes(books, _matching(books, where)) + seqs, where.values))


def intervals(books: Books, where: Where) -> str:
    """SQL for each `whole` interval in which a grant that `Books.overlapping` picks had no room on the `lacking`."""
    return f"""{_clashes(books, _matching(books, where))}
        SELECT seq, whole, bool_or(went_on) AS went_on, array_agg(device) AS lacking
        FROM unbroken GROUP BY seq, whole"""


async def count(books: Books, start: datetime | None = None, end: datetime | None = None) -> int:
    where = await books.overlapping(UsageFilter(start=start, end=end))
    unbroken = f" SELECT count(DISTINCT (seq, whole)) FROM unbroken WHERE {_IN_WINDOW} AND NOT went_on"
    return int(await books.reading.connection.value(_clashes(books, _matching(books, where)) + unbroken, where.values))


async def find(
    books: Books, wanted: ConflictFilter, after: tuple[int, datetime], limit: int, backwards: bool = False
) -> list[ConflictView]:
    """One for each unbroken interval of a grant, by `seq` and then time."""
    where = await books.overlapping(UsageFilter(device=wanted.device, start=wanted.start, end=wanted.end))
    beyond, order = ("<", "seq DESC, whole DESC") if backwards else (">", "seq, whole")
    where.add(f"seq + 0 {beyond}= %(seq)s", seq=after[0], time=after[1])
    where.values["device"] = wanted.device
    query = f"""{_clashes(books, _matching(books, where))}, shown AS (
        SELECT seq, whole, array_agg(device) AS lacking,
               jsonb_agg(jsonb_build_object('silicon', silicon, 'own', own, 'during', during * multirange(whole)))
               AS places
        FROM unbroken
        WHERE {_IN_WINDOW} AND (seq, lower(whole)) {beyond} (%(seq)s, %(time)s) AND NOT went_on
        GROUP BY seq, whole HAVING %(device)s::text IS NULL OR bool_or(%(device)s IN (device, parent))
        ORDER BY {order} LIMIT {limit}
    )
    SELECT allocation, attempt, node, ARRAY(SELECT id FROM unnest(devices) AS id WHERE id = ANY(lacking)), ARRAY(
        SELECT holder.allocation
        FROM jsonb_to_recordset(places) AS place(silicon text, own boolean, during tstzmultirange), LATERAL (
            SELECT node FROM gpuledger.device_homes WHERE device = silicon AND generation + 0 = %(generation)s OFFSET 0
        ) AS home, {SPANS}, LATERAL (
            SELECT seq, allocation FROM {books.grants}
            WHERE generation = %(generation)s AND node = home.node AND {in_class_since("lower(during)")}
              AND granted_at < upper(during) AND tstzrange(granted_at, ended_at) && during AND NOT assumed
              AND seq + 0 < shown.seq AND allocation <> late.allocation AND silicon = ANY(devices)
              AND (own OR shares @> jsonb_build_array(jsonb_build_object('device', silicon))) OFFSET 0
        ) AS holder GROUP BY holder.allocation ORDER BY min(holder.seq) LIMIT {limits.NAMED_HOLDERS}
    ), lower(whole), upper(whole), seq
    FROM shown, LATERAL (
        SELECT allocation, attempt, node, devices FROM {GRANT_ROWS}
        WHERE seq = shown.seq AND generation + 0 = %(generation)s OFFSET 0
    ) AS late ORDER BY {order}"""
    rows = await books.reading.connection.rows(query, where.values)
    return [
        ConflictView(id, attempt, node, tuple(devices), tuple(holders), False, since, until, seq, True, began_at=since)
        for id, attempt, node, devices, holders, since, until, seq in rows
    ]
