"""GPU time, physical GPU time and memory time, summed in Postgres's exact decimals."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import islice
from typing import Literal, cast
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from msgspec.structs import replace

from ledger.core.model.filters import UsageFilter
from ledger.core.model.refusals import Invalid, TooLarge
from ledger.core.model.values import EARLIEST, Amount, Time
from ledger.core.model.views import Page, UsageRow
from ledger.log.database import Row
from ledger.log.where import Where
from projections.read_models import overlaps, summed_usage
from projections.read_models.books import SPANS, Books
from projections.read_models.day_sums import ALL_DAYS, DAY_SUMS
from projections.read_models.grant_rows import GRANTS, IS_OPEN
from projections.read_models.reading import Paging, Reading
from projections.read_models.share_sets import GRANT_ROWS

Step = Literal["hour", "day", "month"]

MOST_STEPS = 100_000
MOST_KEYS = 16
COLUMNS = {
    "queue": "queue",
    "node": "node",
    "application": "application",
    "device": "share ->> 'device'",
    "model": "share ->> 'model'",
    "assumed": "assumed::text",
    "conflicted": "(conflicted OR seq <@ %(overlapped)s::int8multirange)::text",
}


def zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise Invalid(f"`tz` must be an IANA time zone such as Europe/Berlin, not {name!r}.") from None


def _floor(time: datetime, step: Step, tz: ZoneInfo) -> datetime:
    local = time.astimezone(tz).replace(minute=0, second=0, microsecond=0)
    if step != "hour":
        local = local.replace(hour=0, fold=0, day=1 if step == "month" else local.day)
    return local.astimezone(UTC)


def boundaries(start: datetime, end: datetime, step: Step, tz: ZoneInfo) -> Iterator[datetime]:
    """The starts of the steps that cover a window, and the end of the last. Local days need not have 24 hours."""
    leap = {"hour": timedelta(minutes=95), "day": timedelta(hours=36), "month": timedelta(days=45)}[step]
    time = _floor(start, step, tz)
    yield time
    while time < end:
        following = _floor(time + leap, step, tz)
        time = following if following > time else _floor(time + 2 * leap, step, tz)
        yield time


def steps_over(start: datetime, end: datetime, step: Step, tz: ZoneInfo) -> list[datetime]:
    """The `boundaries`, unless they are too many."""
    bounds = list(islice(boundaries(start, end, step, tz), MOST_STEPS + 2))
    if len(bounds) > MOST_STEPS + 1:
        raise TooLarge(f"That is more than {MOST_STEPS} steps. Narrow `from` and `to`, or take a longer `step`.")
    return bounds


def key_columns(by: Sequence[str], known: Mapping[str, str], where: Where) -> list[str]:
    """SQL for each key, which is a label or one of the `known`."""
    if len(by) > MOST_KEYS:
        raise Invalid(f"`by` takes at most {MOST_KEYS} keys.")
    columns = []
    for number, key in enumerate(by):
        if key.startswith("label:") and key != "label:":
            where.values[f"label{number}"] = key.removeprefix("label:")
            columns.append(f"labels ->> %(label{number})s::text")
        elif key in known:
            columns.append(known[key])
        else:
            raise Invalid(f"`by` takes {', '.join(known)} and label:KEY, not {key!r}.")
    return [f'({column}) COLLATE "C"' for column in columns]


async def first_grant(books: Books, where: Where) -> datetime | None:
    """When the earliest began, of those that `Books.overlapping` picks."""
    first: datetime | None = await books.reading.connection.value(
        f"""SELECT min(granted_at) FROM {SPANS},
            LATERAL (SELECT granted_at FROM {books.grants} WHERE {where} ORDER BY granted_at LIMIT 1) AS found""",
        where.values,
    )
    return first


async def _bounds(books: Books, where: Where, step: Step | None, tz: ZoneInfo) -> list[datetime]:
    start, end = where.values["start"], min(where.values["end"], books.now)
    if step is None:
        return [start, max(start, end)]
    first = await first_grant(books, where)
    return steps_over(max(start, first or start), end if first else start, step, tz)


def _step_and(keys: Sequence[str]) -> str:
    return ", ".join(str(column) for column in range(1, len(keys) + 2))


def _from_grants(books: Books, wanted: UsageFilter, keys: Sequence[str], where: Where) -> str:
    """SQL for the step, the keys and the three sums."""
    of_device = "%(device)s IN (share ->> 'device', share ->> 'parent')" if wanted.device else "true"
    return f"""
        WITH held AS (
            SELECT found.* FROM {SPANS}, LATERAL (
                SELECT seq, queue, node, application, labels, shares, assumed, conflicted,
                       greatest(granted_at, %(start)s) AS since,
                       least(coalesce(ended_at, %(now)s), %(end)s, %(now)s) AS until
                FROM {books.grants} WHERE {where} OFFSET 0
            ) AS found WHERE since < until
        )
        SELECT {", ".join(["step", *keys])},
               round(sum((share -> 'milli')::numeric * seconds) * 0.001, 3) AS milli_seconds,
               round(sum((share -> 'memory_mib')::numeric * seconds), 3) AS memory_seconds,
               round(sum((share -> 'rating' -> 0)::numeric * seconds), 3) AS physical_seconds
        FROM held, LATERAL (SELECT %(bounds)s::timestamptz[] AS bounds) AS given,
             generate_series(width_bucket(since, bounds),
                             width_bucket(until - interval '1 microsecond', bounds)) AS step,
             extract(epoch FROM least(until, bounds[step + 1]) - greatest(since, bounds[step])) AS seconds,
             jsonb_array_elements(shares) AS share
        WHERE {of_device} GROUP BY {_step_and(keys)}"""


async def find(
    reading: Reading,
    wanted: UsageFilter,
    by: Sequence[str],
    step: Step | None,
    tz: ZoneInfo,
    paging: Paging,
    seq: int | None = None,
) -> Page[UsageRow]:
    # Later pages keep the first one's present, so that open grants are cut at the same moment in all of them.
    books = await Books.open(reading, seq)
    skipped, now = paging.after(tuple[Amount, Time], (0, books.now))
    books = replace(books, now=min(now, books.now))
    where = await books.overlapping(wanted)
    keys = key_columns(by, COLUMNS, where)
    bounds = where.values["bounds"] = await _bounds(books, where, step, tz)
    if "conflicted" in by:
        where.values["overlapped"] = await overlaps.conflicted_where(books, where)
    start, end = max(where.values["start"], EARLIEST), min(where.values["end"], books.now)
    cuts = [min(max(bound, start), end) for bound in bounds]
    if start < end and summed_usage.can_answer(books, wanted, by) and summed_usage.is_quicker(cuts):
        sums = await summed_usage.query(books, wanted.queue, by, cuts, where.values)
    else:
        sums = _from_grants(books, wanted, keys, where)
    query = f"""SELECT * FROM ({sums}) AS sums WHERE milli_seconds > 0 OR memory_seconds > 0
                ORDER BY {_step_and(keys)} OFFSET {skipped}"""

    def view(row: Row) -> UsageRow:
        start = bounds[row[0] - 1] if step else None
        seconds, memory, physical = map(_exact, row[-3:])
        return UsageRow(dict(zip(by, row[1:-3], strict=True)), seconds, memory, start, physical)

    rows = await reading.rows(query, where, paging)
    return paging.page(rows, books.seq, lambda _: (skipped + paging.limit, books.now), view)


async def physical_totals(reading: Reading, most: int, longest: int) -> list[tuple[str, float]]:
    """The physical GPU-seconds so far of the queues that have the most, at a cost that does not grow with the log."""
    if reading.version(GRANTS) < 2 or not reading.version(DAY_SUMS):
        return []
    rows = await reading.connection.rows(
        f"""SELECT queue, round(sum(seconds), 3)::float8 FROM (
                SELECT queue, physical_time * 0.000001 AS seconds FROM gpuledger.day_sums
                WHERE generation = %(sums)s AND day = {ALL_DAYS}
                UNION ALL
                SELECT queue, (share -> 'rating' -> 0)::numeric * greatest(extract(epoch FROM %(now)s - granted_at), 0)
                FROM {GRANT_ROWS}, jsonb_array_elements(shares) AS share
                WHERE generation = %(generation)s AND span {IS_OPEN}
            ) AS parts WHERE length(queue) <= {longest} GROUP BY queue ORDER BY 2 DESC, queue LIMIT {most}""",
        {"generation": reading.generation(GRANTS), "sums": reading.generation(DAY_SUMS), "now": reading.now},
    )
    return [(queue, seconds) for queue, seconds in rows]


async def was_charged(reading: Reading, queue: str) -> bool:
    """Whether a grant has ended in a queue or below it."""
    if not reading.version(DAY_SUMS):
        return False
    where = reading.where(DAY_SUMS)
    await where.match(reading.connection, reading.head.id, UsageFilter(queue=queue))
    query = f"SELECT true FROM gpuledger.day_sums WHERE {where} AND day = {ALL_DAYS} LIMIT 1"
    return bool(await reading.connection.value(query, where.values))


def _exact(amount: Decimal) -> float:
    """It stays a decimal, which the API writes as a JSON number with every digit."""
    return cast(float, amount)
