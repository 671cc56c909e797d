"""Rollbacks, evictions, failed jobs and conflicts. Each belongs, with all that it wasted, to the moment it happened."""

from datetime import datetime, timedelta
from decimal import Decimal

from msgspec import Struct

from ledger.core.model.filters import UsageFilter
from ledger.core.model.limits import REPORT_ROWS
from ledger.core.model.reports.failures import FailureFilter, FailureRow
from ledger.core.model.reports.report import Report
from ledger.log.where import Where
from projections.read_models import overlaps
from projections.read_models.books import Books
from projections.read_models.conflicts import CONFLICTS
from projections.read_models.failure_rows import FAILURES
from projections.read_models.grant_rows import GRANTS
from projections.read_models.reading import Reading
from projections.read_models.share_sets import GRANT_ROWS
from projections.read_models.usage import key_columns
from projections.reports.question import Question

COLUMNS = {
    "kind": "kind",
    "reason": "reason",
    "node": "node",
    "device": "device",
    "card": "coalesce(parent, device)",
    "model": "model",
    "actor": "actor",
    "queue": "queue",
    "application": "application",
}
KINDS = ("rollback", "eviction", "failed", "conflict")
_TICK = timedelta(microseconds=1)


class Incident(Struct, frozen=True):
    """One of those that a report counts. A guess has no `devices`."""

    at: datetime
    kind: str
    reason: str
    allocation: str
    queue: str
    node: str
    devices: list[str]
    assumed: bool
    wasted_physical_gpu_seconds: Decimal


def _incidents(overlapping: str) -> str:
    """SQL for what happened in the window, each with the grant `seq` that it happened to.

    It wasted the time of the grants `wasted`. A conflict did so only from `began_at` to `closed_at`, on
    the devices `lacking` room. One that was found at the time began with the overlap that `went_on` as it. The two are
    grouped, since Postgres cannot estimate their rows for a join.
    """
    return f"""
    WITH overlap AS MATERIALIZED ({overlapping})
    SELECT row_number() OVER () AS incident, * FROM (
        SELECT failed_at AS at, kind, reason, actor, seq, wasted, NULL::timestamptz AS began_at,
               NULL::timestamptz AS closed_at, NULL::text[] AS lacking, false AS beside_a_guess
        FROM gpuledger.failures WHERE generation = %(failures)s
        UNION ALL
        SELECT min(began_at), 'conflict', 'at_the_time', NULL, seq, ARRAY[seq], min(began_at), min(closed_at), NULL,
               bool_or(beside_a_guess)
        FROM (
            SELECT seq, opened_at AS began_at, closed_at, json_array_length(view -> 'assumed_holders') > 0
                   AS beside_a_guess
            FROM gpuledger.conflicts WHERE generation = %(conflicts)s AND opened_at >= %(since)s
            UNION ALL
            SELECT seq, lower(whole), NULL, NULL FROM overlap WHERE went_on
        ) AS found GROUP BY seq
        UNION ALL
        SELECT lower(whole), 'conflict', 'backdated', NULL, seq, ARRAY[seq], lower(whole), upper(whole), lacking, false
        FROM overlap WHERE NOT went_on
    ) AS every WHERE at >= %(since)s AND at < %(until)s"""


def _pieces(incidents: str) -> str:
    """SQL for the share of each device of each grant in an incident. A guess names no device.

    Time in conflict is left out where it is counted already, because the job went on to fail.
    """
    return f"""
    SELECT incident, at, kind, reason, coalesce(incidents.actor, held.actor) AS actor, node, queue, application, labels,
           one = seq AS is_last, is_guess, model, allocation,
           CASE WHEN NOT is_guess THEN device END AS device, CASE WHEN NOT is_guess THEN parent END AS parent,
           CASE WHEN is_wasted THEN (rating -> 0)::numeric * greatest(seconds, 0) END AS seconds
    FROM ({incidents}) AS incidents, unnest(coalesce(nullif(wasted, '{{}}'), ARRAY[seq])) AS one, LATERAL (
        SELECT allocation, actor, node, queue, application, labels, shares, assumed OR beside_a_guess AS is_guess,
               extract(epoch FROM least(closed_at, ended_at, %(now)s) - greatest(began_at, granted_at)) AS seconds,
               one = ANY(wasted) AND corrected_seq IS NULL AND (kind <> 'conflict' OR NOT EXISTS (
                   SELECT FROM gpuledger.failures AS later
                   WHERE later.allocation = grants.allocation AND later.kind <> 'rollback'
                     AND later.generation + 0 = %(failures)s AND one = ANY(later.wasted) OFFSET 0
               )) AS is_wasted
        FROM {GRANT_ROWS} WHERE grants.seq = one AND generation + 0 = %(generation)s OFFSET 0
    ) AS held
    LEFT JOIN jsonb_to_recordset(shares) AS share(device text, parent text, model text, rating jsonb) ON true
    WHERE lacking IS NULL OR device = ANY(lacking)"""


async def _wanted(reading: Reading, question: Question, wanted: FailureFilter) -> tuple[str, Where]:
    """SQL for the pieces that meet the filter, and its values."""
    start, end = question.window(reading)
    reading.generation(GRANTS, at_least=2)
    books = await Books.open(reading)
    # A grant that ended just as the window began still says since when its conflict had gone on.
    late = await books.overlapping(UsageFilter(None, wanted.node, wanted.queue, start=start - _TICK, end=end))
    generations = {"failures": reading.generation(FAILURES), "conflicts": reading.generation(CONFLICTS, at_least=2)}
    where = Where(**late.values, **generations, since=start, until=end)
    await where.match(reading.connection, reading.head.id, wanted, device="%(device)s IN (device, parent)")
    return f"SELECT * FROM ({_pieces(_incidents(overlaps.intervals(books, late)))}) AS pieces WHERE {where}", where


async def behind(
    reading: Reading, question: Question, wanted: FailureFilter, kind: str | None, skip: int, limit: int
) -> list[Incident]:
    """Those that the window's total counts, newest first."""
    pieces, where = await _wanted(reading, question, wanted)
    rows = await reading.connection.rows(
        f"""SELECT at, kind, reason, allocation, min(queue) FILTER (WHERE is_last), min(node) FILTER (WHERE is_last),
                   coalesce(array_agg(device ORDER BY device) FILTER (WHERE is_last AND device IS NOT NULL), '{{}}'),
                   bool_or(is_last AND is_guess), round(coalesce(sum(seconds), 0), 3)
            FROM ({pieces}) AS pieces WHERE kind = coalesce(%(kind)s, kind)
            GROUP BY incident, at, kind, reason, allocation HAVING bool_or(is_last)
            ORDER BY at DESC, allocation, kind, incident OFFSET %(skip)s LIMIT %(limit)s""",
        where.values | {"kind": kind, "skip": skip, "limit": limit},
    )
    return [Incident(*row) for row in rows]


async def find(reading: Reading, question: Question, wanted: FailureFilter) -> Report[FailureRow]:
    pieces, where = await _wanted(reading, question, wanted)
    keys = key_columns(question.by, COLUMNS, where)
    bounds = await question.bounds_from_first(reading, pieces, where)
    names = ", ".join(["step", *(f"key{number}" for number in range(len(keys)))])
    of_each_kind = ", ".join(f"count(*) FILTER (WHERE counts AND its_kind = '{kind}')" for kind in KINDS)
    rows = await reading.connection.rows(
        f"""WITH each_once ({names}, incident, its_kind, counts, is_guess, seconds) AS (
                SELECT {", ".join(["width_bucket(at, %(bounds)s::timestamptz[])", *keys])}, incident, min(kind),
                       bool_or(is_last), bool_or(is_last AND is_guess), sum(seconds)
                FROM ({pieces}) AS pieces WHERE is_last OR seconds > 0
                GROUP BY {", ".join(str(column) for column in range(1, len(keys) + 3))}
            )
            SELECT {names}, count(*) FILTER (WHERE counts), {of_each_kind},
                   count(*) FILTER (WHERE is_guess), round(coalesce(sum(seconds), 0), 3) AS wasted
            FROM each_once GROUP BY {names} ORDER BY step, {len(keys) + 2} DESC, wasted DESC, {names}
            LIMIT {REPORT_ROWS + 1}""",
        where.values | {"bounds": bounds},
    )
    items = [
        FailureRow(
            dict(zip(question.by, rest[: len(keys)], strict=True)),
            bounds[step - 1] if question.step else None,
            *rest[len(keys) :],
        )
        for step, *rest in rows
    ]
    return question.report(reading, items)
