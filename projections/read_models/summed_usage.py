"""Usage from the sums by day, for the questions that those can answer. It is what the grants give, to the last digit.

Each step is given the days between the UTC midnights that are nearest to its two ends. Grants are read only for what
those rows lack: the open ones, those held at the first midnight, and those that began or ended between a step's end
and its midnight. Every part is an `amount` and an `amount_time`, as `day_sums.py` describes them.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import starmap
from typing import Any

from ledger.core.model.filters import UsageFilter
from ledger.core.model.values import EARLIEST
from ledger.log.where import Where
from projections.read_models.books import SPANS, Books, in_class_since
from projections.read_models.day_sums import AMOUNTS, DAY, DAY_SUMS, SUMS, microseconds
from projections.read_models.grant_rows import GRANTS, IS_OPEN

KEYS = ("queue", "model", "assumed")
FILTERS = {"queue", "start", "end"}
_TO_SECONDS = {"milli": "0.000000001", "memory": "0.000001", "physical": "0.000001"}
_USED = """round((
    {0}_held * (ticks[shown + 1] - ticks[shown]) + CASE WHEN shown = step THEN {0} * ticks[shown] + {0}_time ELSE 0 END
) * {1}, 3) AS {0}_seconds"""


def can_answer(books: Books, wanted: UsageFilter, by: Sequence[str]) -> bool:
    built = books.reading.version(DAY_SUMS) > 0 and books.reading.version(GRANTS) >= 2
    return built and books.known is None and set(by) <= set(KEYS) and wanted.given().keys() <= FILTERS


def is_quicker(cuts: Sequence[datetime]) -> bool:
    """Whether it reads fewer grants than the window has. It does not for hours, or for a part of one day."""
    ragged = sum((abs(cut - _midnight(cut)) for cut in cuts), timedelta())
    return 2 * ragged < cuts[-1] - cuts[0]


def _day(time: datetime) -> int:
    """The one that begins nearest to it."""
    return (microseconds(time) + DAY // 2) // DAY


def _midnight(time: datetime) -> datetime:
    return EARLIEST + timedelta(days=_day(time))


async def query(
    books: Books, queue: str | None, by: Sequence[str], cuts: list[datetime], values: dict[str, Any]
) -> str:
    """SQL for the step, the keys and the three sums. Steps lie between `cuts`. It adds its parameters to `values`."""
    reading, of_grants, of_days = books.reading, books.where(), Where()
    for where in (of_grants, of_days):
        await where.match(reading.connection, reading.head.id, UsageFilter(queue=queue))
    days, midnights = [*map(_day, cuts)], [*map(_midnight, cuts)]
    values |= of_grants.values | {"sums": reading.generation(DAY_SUMS), "days": days, "midnights": midnights}
    values |= {"cuts": cuts, "ticks": [*map(microseconds, cuts)], "first": midnights[0], "last": cuts[-1]}
    keys = [key for key in KEYS if key in by]
    group, partition = ", ".join(["step", *keys]), f"PARTITION BY {', '.join(keys)}" if keys else ""
    shown = ["shown", *(f'{key}::text COLLATE "C"' for key in by), *starmap(_USED.format, _TO_SECONDS.items())]
    # A step in which nothing changed has no part, and is filled in from what was held at the end of an earlier one.
    return f"""
        WITH parts AS (
            SELECT width_bucket(day, %(days)s::int[]) AS step, queue, model, assumed, {", ".join(SUMS)}
            FROM gpuledger.day_sums WHERE generation = %(sums)s AND day >= {days[0]} AND day < {days[-1]} AND {of_days}
            UNION ALL
            SELECT step, queue, (share ->> 'model') COLLATE "C", assumed, {_each("{0} * count")}, {_each("{0} * time")}
            FROM ({_lacking(books, of_grants)}) AS lacking, jsonb_array_elements(shares) AS share, LATERAL (
                SELECT (share -> 'milli')::numeric AS milli, (share -> 'memory_mib')::numeric AS memory,
                       (share -> 'rating' -> 0)::numeric AS physical
            ) AS amounts
        ), changed AS (
            SELECT {group}, {_each("sum({0}) AS {0}", SUMS)} FROM parts WHERE step < {len(cuts)} GROUP BY {group}
        ), running AS (
            SELECT *, {_each("sum({0}) OVER so_far AS {0}_held")}, lead(step, 1, {len(cuts)}) OVER so_far AS next
            FROM changed WINDOW so_far AS ({partition} ORDER BY step)
        )
        SELECT {", ".join(shown)} FROM running, LATERAL (SELECT %(ticks)s::bigint[] AS ticks) AS given, generate_series(
            greatest(step, 1), CASE WHEN milli_held = 0 AND memory_held = 0 THEN step ELSE next - 1 END
        ) AS shown"""


def _each(template: str, names: Sequence[str] = AMOUNTS) -> str:
    return ", ".join(map(template.format, names))


def _lacking(books: Books, where: Where) -> str:
    """SQL for grants, each with a step and the `count` and `time` by which its amounts are multiplied there.

    Step 0 is whatever came before the window. The time between a cut and a start or end near it was given to the
    wrong one of the two steps that meet there, so it is taken from that one and added to the other.
    """

    def grants(condition: str) -> str:
        columns = "queue, assumed, shares, granted_at, ended_at"
        return (
            f"{SPANS}, LATERAL (SELECT {columns} FROM {books.grants} WHERE {where} AND {condition} OFFSET 0) AS found"
        )

    def ended_over(since: str, until: str) -> str:
        return f"""class NOT {IS_OPEN} AND {in_class_since(since)} AND granted_at < {until}
                   AND ended_at >= {since} AND ended_at > granted_at"""

    return f"""
        SELECT width_bucket(granted_at, %(cuts)s::timestamptz[]) AS step, queue, assumed, shares,
               1 AS count, -(extract(epoch FROM granted_at) * 1000000)::bigint AS time
        FROM {grants(f"class {IS_OPEN} AND span = class AND granted_at < %(last)s")}
        UNION ALL
        SELECT 0, queue, assumed, shares, 1, 0 FROM {grants(ended_over("%(first)s", "%(first)s"))}
        UNION ALL
        SELECT step, queue, assumed, shares, 0,
               edge.sign * side.sign * abs(extract(epoch FROM cut - at) * 1000000)::bigint
        FROM (
            SELECT number::int, cut, least(cut, midnight) AS since, greatest(cut, midnight) AS until
            FROM unnest(%(cuts)s::timestamptz[], %(midnights)s::timestamptz[])
                 WITH ORDINALITY AS given(cut, midnight, number) WHERE cut <> midnight
        ) AS ragged, {grants(ended_over("since", "until") + " AND (granted_at >= since OR ended_at < until)")},
        LATERAL (VALUES (granted_at, 1), (ended_at, -1)) AS edge(at, sign),
        LATERAL (VALUES (number - 1, 1), (number, -1)) AS side(step, sign)
        WHERE at >= since AND at < until"""
