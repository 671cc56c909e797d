"""GPU time and memory time, summed from the grants in Postgres's exact decimals."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import islice
from typing import Literal, cast
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from ledger.core.model.filters import UsageFilter
from ledger.core.model.refusals import Invalid, TooLarge
from ledger.core.model.values import Amount, Time
from ledger.core.model.views import Page, UsageRow
from ledger.log.database import Row
from ledger.log.where import Where
from projections.read_models.grants import SPANS, overlapping
from projections.read_models.reading import Paging, Reading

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
    "conflicted": "conflicted::text",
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


def _keys(by: Sequence[str], where: Where) -> list[str]:
    if len(by) > MOST_KEYS:
        raise Invalid(f"`by` takes at most {MOST_KEYS} keys.")
    columns = []
    for number, key in enumerate(by):
        if key.startswith("label:") and key != "label:":
            where.values[f"label{number}"] = key.removeprefix("label:")
            columns.append(f"labels ->> %(label{number})s::text")
        elif key in COLUMNS:
            columns.append(COLUMNS[key])
        else:
            raise Invalid(f"`by` takes {', '.join(COLUMNS)} and label:KEY, not {key!r}.")
    return [f'({column}) COLLATE "C"' for column in columns]


async def _bounds(reading: Reading, where: Where, now: datetime, step: Step | None, tz: ZoneInfo) -> list[datetime]:
    start, end = where.values["start"], min(where.values["end"], now)
    if step is None:
        return [start, max(start, end)]
    first = await reading.connection.value(
        f"""SELECT min(granted_at) FROM {SPANS},
            LATERAL (SELECT granted_at FROM gpuledger.grants WHERE {where} ORDER BY granted_at LIMIT 1) AS found""",
        where.values,
    )
    bounds = list(islice(boundaries(max(start, first or start), end if first else start, step, tz), MOST_STEPS + 2))
    if len(bounds) > MOST_STEPS + 1:
        raise TooLarge(f"That is more than {MOST_STEPS} steps. Narrow `from` and `to`, or take a longer `step`.")
    return bounds


async def find(
    reading: Reading, wanted: UsageFilter, by: Sequence[str], step: Step | None, tz: ZoneInfo, paging: Paging
) -> Page[UsageRow]:
    # Later pages keep the first one's present, so that open grants are cut at the same moment in all of them.
    skipped, now = paging.after(tuple[Amount, Time], (0, reading.now))
    now = min(now, reading.now)
    where = await overlapping(reading, wanted, now)
    keys = _keys(by, where)
    where.values["bounds"] = await _bounds(reading, where, now, step, tz)
    of_device = "%(device)s IN (share ->> 'device', share ->> 'parent')" if wanted.device else "true"
    order = ", ".join(str(column) for column in range(1, len(keys) + 2))
    query = f"""
        WITH held AS (
            SELECT found.* FROM {SPANS}, LATERAL (
                SELECT queue, node, application, labels, shares, assumed, conflicted,
                       greatest(granted_at, %(start)s) AS since,
                       least(coalesce(ended_at, %(now)s), %(end)s, %(now)s) AS until
                FROM gpuledger.grants WHERE {where} OFFSET 0
            ) AS found WHERE since < until
        )
        SELECT * FROM (
            SELECT {", ".join(["step", *keys])},
                   round(sum((share -> 'milli')::numeric * seconds) * 0.001, 3) AS gpu_seconds,
                   round(sum((share -> 'memory_mib')::numeric * seconds), 3) AS memory_seconds
            FROM held, LATERAL (SELECT %(bounds)s::timestamptz[] AS bounds) AS given,
                 generate_series(width_bucket(since, bounds),
                                 width_bucket(until - interval '1 microsecond', bounds)) AS step,
                 extract(epoch FROM least(until, bounds[step + 1]) - greatest(since, bounds[step])) AS seconds,
                 jsonb_array_elements(shares) AS share
            WHERE {of_device} GROUP BY {order}
        ) AS sums WHERE gpu_seconds > 0 OR memory_seconds > 0 ORDER BY {order} OFFSET {skipped}"""

    def view(row: Row) -> UsageRow:
        start = where.values["bounds"][row[0] - 1] if step else None
        return UsageRow(dict(zip(by, row[1:-2], strict=True)), _exact(row[-2]), _exact(row[-1]), start)

    rows = await reading.rows(query, where, paging)
    return paging.page(rows, reading.head.seq, lambda _: (skipped + paging.limit, now), view)


def _exact(amount: Decimal) -> float:
    """It stays a decimal, which the API writes as a JSON number with every digit."""
    return cast(float, amount)
