"""A month's statement from the projections."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from typing import Any, cast

from msgspec.structs import replace

from ledger.core.model.filters import UsageFilter
from ledger.core.model.limits import REPORT_ROWS
from ledger.core.model.rates import RatesView
from ledger.core.model.refusals import TooLarge
from ledger.core.model.statements import Statement, following
from ledger.core.rules.billing import require_zone
from ledger.log import read
from ledger.log.database import Database
from projections.history.queries import Queries
from projections.progress import Progress
from projections.read_models import billing, overlaps
from projections.read_models.books import SPANS, Books, in_class_since
from projections.read_models.grant_rows import GRANTS
from projections.read_models.reading import Reading
from projections.read_models.reading import reading as reading_of
from projections.read_models.share_sets import GRANT_ROWS
from projections.statements import pricing
from projections.statements.pricing import Slice


async def find(
    reading: Reading, month: str, tz: str | None = None, by: str | None = None, queue: str | None = None
) -> Statement:
    """Without `tz`, in the zone of the closed months, else in UTC."""
    months, label = await billing.closed_months(reading), pricing.label_of(by)
    closed_in = next(iter(months.values()), None)
    tz = (closed_in or "UTC") if tz is None else tz
    pricing.zone(tz)
    require_zone(closed_in, tz)
    if month in months:
        statement = pricing.part_of(replace(await billing.closed_statement(reading, month), by=by), queue)
        if label is None:
            return statement
        rates = await billing.rates(reading, statement.seq)
        return pricing.split(statement, rates, await _slices(reading, statement, (), rates, label))

    last = await billing.closed_statement(reading, max(months)) if months else None
    statement = replace(
        pricing.blank(month, tz, last, reading.now),
        seq=reading.head.seq,
        hash=reading.head.hash.hex(),
        billable=month > min(months, default=""),
        queue=queue,
        by=by,
    )
    rates = await billing.rates(reading)
    adjusted: list[Statement] = []
    if last and month == following(last.month):
        touched = await _earliest_touched(reading, last, rates)
        for earlier in reversed(months):
            if (closed := await billing.closed_statement(reading, earlier)).end <= touched:
                break
            adjusted.insert(0, closed)
    slices = await _slices(reading, statement, adjusted, rates, label)
    return await asyncio.to_thread(pricing.priced, statement, adjusted, rates, slices)


async def ask(
    queries: Queries, cluster: str, month: str, tz: str | None, by: str | None, queue: str | None
) -> Statement:
    """A label can have a value for each job, and pricing those would hold up a writer, so another process does that."""
    if by is None:
        return await _work(queries.database, cluster, month, tz, by, queue)
    return cast(Statement, await queries.past.run(_work, cluster, month, tz, by, queue))


async def _work(database: Database, cluster: str, *wanted: Any, progress: Progress | None = None) -> Statement:
    async with reading_of(database, cluster) as look:
        return await find(look, *wanted)


async def _earliest_touched(reading: Reading, last: Statement, rates: RatesView) -> datetime:
    """The last closing billed all that was known then. What has come since changes nothing before this moment."""
    where = reading.where(GRANTS, at_least=2)
    then = await read.time_at(reading.connection, reading.head.id, last.seq)
    earliest = await reading.connection.value(
        f"""SELECT min(since) FROM (
                SELECT granted_at AS since FROM {GRANT_ROWS} WHERE seq > %(seq)s AND generation + 0 = %(generation)s
                UNION ALL
                SELECT CASE WHEN former IS NULL THEN ended_at ELSE granted_at END FROM {SPANS}, LATERAL (
                    SELECT granted_at, ended_at, former FROM {GRANT_ROWS}
                    WHERE {where} AND {in_class_since("%(then)s")} AND granted_at < %(end)s
                      AND coalesce(ended_seq > %(seq)s, true) OFFSET 0
                ) AS held_then OFFSET 0
            ) AS changed""",
        where.values | {"seq": last.seq, "then": then, "end": last.end},
    )
    return min([earliest or last.end, *(rate.effective_from for rate in rates.rates if rate.seq > last.seq)])


async def _slices(
    reading: Reading, statement: Statement, adjusted: Sequence[Statement], rates: RatesView, label: str | None
) -> list[Slice]:
    reading.generation(GRANTS, at_least=2)
    books = Books(reading, statement.until, statement.seq if statement.closed else None)
    bounds = pricing.bounds(statement, adjusted, rates)
    where = await books.overlapping(UsageFilter(queue=statement.queue, start=bounds[0], end=bounds[-1]))
    where.values |= {"bounds": bounds, "label": label, "overlapped": await overlaps.conflicted_where(books, where)}
    rows = await reading.connection.rows(
        f"""WITH held AS (
                SELECT found.* FROM {SPANS}, LATERAL (
                    SELECT queue, labels ->> %(label)s::text AS label, shares, assumed,
                           conflicted OR seq <@ %(overlapped)s::int8multirange AS conflicted,
                           greatest(granted_at, %(start)s) AS since, least(ended_at, %(end)s) AS until
                    FROM {books.grants} WHERE {where} OFFSET 0
                ) AS found WHERE since < until
            )
            SELECT step, queue, (share ->> 'model') COLLATE "C", label COLLATE "C", assumed, conflicted,
                   sum((share -> 'rating' -> 0)::numeric * seconds)
            FROM held, LATERAL (SELECT %(bounds)s::timestamptz[] AS bounds) AS given,
                 generate_series(width_bucket(since, bounds),
                                 width_bucket(until - interval '1 microsecond', bounds)) AS step,
                 extract(epoch FROM least(until, bounds[step + 1]) - greatest(since, bounds[step])) AS seconds,
                 jsonb_array_elements(shares) AS share
            GROUP BY 1, 2, 3, 4, 5, 6 LIMIT {"ALL" if label is None else REPORT_ROWS + 1}""",
        where.values,
    )
    if label is not None and len(rows) > REPORT_ROWS:
        raise TooLarge(f"That is more than {REPORT_ROWS:,} parts. Take one `queue`, or a label with fewer values.")
    return [Slice(bounds[row[0] - 1], row[1], row[2], row[3], row[4], row[5], Fraction(row[6])) for row in rows]
