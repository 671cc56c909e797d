"""How long asks waited for a bind, at first and after each requeue.

A wait belongs to the window, and the step, in which it ended.
"""

from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

from msgspec import Struct

from ledger.core.model.limits import REPORT_ROWS
from ledger.core.model.reports.report import Report
from ledger.core.model.reports.waits import WaitFilter, WaitRow
from ledger.log.where import Where
from projections.read_models.allocations import ALLOCATIONS
from projections.read_models.books import SPANS
from projections.read_models.grant_rows import GRANTS
from projections.read_models.reading import Reading
from projections.read_models.share_sets import GRANT_ROWS
from projections.read_models.usage import key_columns
from projections.read_models.wait_rows import SHORT_WAIT, WAITS
from projections.reports.question import Question

COLUMNS = {"queue": "queue", "size": "trim_scale(asked_milli * 0.001)::text", "application": "application"}

# A short wait is on the row of a grant that was made while it lasted.
_NEAR_THE_WINDOW = f"""
    SELECT short.* FROM {SPANS}, LATERAL (
        SELECT allocation, queue, application, labels, asked_milli, asked_at, bound_at AS ended_at, false AS gave_up
        FROM {GRANT_ROWS}
        WHERE generation = %(grants)s AND span = class AND asked_milli IS NOT NULL
          AND granted_at > %(start)s - %(short)s AND granted_at < %(end)s + %(short)s OFFSET 0
    ) AS short
    UNION ALL
    SELECT split_part(allocation, ' ', 1), queue, application, labels, asked_milli, asked_at, ended_at, gave_up
    FROM gpuledger.waits
    WHERE generation = %(waits)s AND ended_at >= %(start)s AND asked_at < %(end)s
    UNION ALL
    SELECT id, queue, application, labels, coalesce((gpus -> 'count')::int * (gpus -> 'milli')::int, 0),
           coalesce(ran_until, asked_at), NULL, false
    FROM (
        SELECT id, queue, application, labels, view FROM gpuledger.allocations
        WHERE generation = %(allocations)s AND live AND state NOT IN ('bound', 'released') OFFSET 0
    ) AS unbound, json_to_record(view) AS shown(gpus jsonb, asked_at timestamptz, bound_at timestamptz,
                                       ran_until timestamptz)
    WHERE bound_at IS NULL"""


_COUNTED_AS = {
    "count": "asked_at IS NOT NULL AND over_at IS NOT NULL AND NOT gave_up",
    "unknown": "asked_at IS NULL",
    "gave_up": "over_at IS NOT NULL AND gave_up",
    "waiting": "asked_at IS NOT NULL AND over_at IS NULL",
}


class Wait(Struct, frozen=True):
    """One of those that a report counts. If it was not over within the window, `length` is its age at the end."""

    allocation: str
    queue: str
    asked_milli: int
    asked_at: datetime | None
    over_at: datetime | None
    length: timedelta | None


async def _wanted(reading: Reading, question: Question, wanted: WaitFilter) -> tuple[str, Where]:
    """SQL for the window's waits that meet the filter, and its values."""
    start, end = question.window(reading)
    where = Where(
        grants=reading.generation(GRANTS, at_least=2),
        waits=reading.generation(WAITS),
        allocations=reading.generation(ALLOCATIONS),
        short=SHORT_WAIT,
    )
    where.add("coalesce(asked_at, ended_at) < %(end)s AND %(start)s < %(end)s", start=start, end=end)
    where.add("coalesce(ended_at >= %(start)s, true)")
    await where.match(reading.connection, reading.head.id, wanted)
    waits = f"""SELECT *, coalesce(asked_at, ended_at) AS at, CASE WHEN ended_at < %(end)s THEN ended_at END AS over_at
                FROM ({_NEAR_THE_WINDOW}) AS near WHERE {where}"""
    return waits, where


async def behind(
    reading: Reading, question: Question, wanted: WaitFilter, figure: str, skip: int, limit: int
) -> list[Wait]:
    """Those that one figure of the window's total counts, longest first."""
    waits, where = await _wanted(reading, question, wanted)
    rows = await reading.connection.rows(
        f"""SELECT allocation, queue, asked_milli, asked_at, over_at, coalesce(over_at, %(end)s) - asked_at AS length
            FROM ({waits}) AS waits WHERE {_COUNTED_AS[figure]}
            ORDER BY length DESC, at, allocation OFFSET %(skip)s LIMIT %(limit)s""",
        where.values | {"skip": skip, "limit": limit},
    )
    return [Wait(*row) for row in rows]


async def find(reading: Reading, question: Question, wanted: WaitFilter) -> Report[WaitRow]:
    waits, where = await _wanted(reading, question, wanted)
    keys = key_columns(question.by, COLUMNS, where)
    bounds = await question.bounds_from_first(reading, waits, where)
    groups = ", ".join(str(column) for column in range(1, len(keys) + 2))
    rows = await reading.connection.rows(
        f"""SELECT {", ".join(["step", *keys])}, count(length), percentile_cont(0.5) WITHIN GROUP (ORDER BY length),
                   percentile_disc(0.95) WITHIN GROUP (ORDER BY length), max(length),
                   count(*) FILTER (WHERE asked_at IS NULL), count(*) FILTER (WHERE is_over AND gave_up), count(age),
                   max(age)
            FROM ({waits}) AS waits, LATERAL (SELECT %(bounds)s::timestamptz[] AS bounds) AS given,
                 generate_series(greatest(width_bucket(at, bounds), 1),
                                 coalesce(width_bucket(over_at, bounds), cardinality(bounds) - 1)) AS step,
                 LATERAL (SELECT coalesce(over_at < bounds[step + 1], false) AS is_over) AS by_then, LATERAL (
                     SELECT CASE WHEN is_over AND NOT gave_up THEN over_at - asked_at END AS length,
                            CASE WHEN NOT is_over THEN least(bounds[step + 1], %(end)s) - asked_at END AS age
                 ) AS measured
            GROUP BY {groups} LIMIT {REPORT_ROWS + 1}""",
        where.values | {"bounds": bounds},
    )
    items = [
        WaitRow(
            dict(zip(question.by, rest[: len(keys)], strict=True)),
            bounds[step - 1] if question.step else None,
            *map(_figure, rest[len(keys) :]),
        )
        for step, *rest in rows
    ]
    return question.report(reading, sorted(items, key=_order))


def _figure(value: int | timedelta | None) -> Any:
    return value.total_seconds() if isinstance(value, timedelta) else value


def _order(row: WaitRow) -> list[object]:
    """Sizes are in the order of their numbers."""
    keys = ((text is None, Decimal(text) if text and key == "size" else text) for key, text in row.key.items())
    return [row.start, *keys]
