"""GPU time: a chart, its totals, and the same rows as CSV."""

import asyncio
from collections import Counter, defaultdict
from datetime import timedelta
from decimal import Decimal
from itertools import islice
from typing import Literal
from zoneinfo import ZoneInfo

from fastapi import Response
from msgspec import Struct

from api.console import columns, words
from api.console.answering import page_router
from api.console.visit import Visit, Visiting, time_of
from api.console.windows import Span, Window, lately, months
from api.http.answers import csv_answer
from api.http.filters import chosen, filtered
from api.http.parameters import Text
from ledger.core.model.filters import UsageFilter
from ledger.core.model.refusals import TooLarge
from ledger.core.model.views import UsageRow
from projections.read_models import usage
from projections.read_models.reading import Paging

router = page_router()

MOST_COLUMNS = 800
MOST_ROWS = 50_000
LISTED = 100
SUMS = ("gpu_seconds", "gpu_memory_mib_seconds", "physical_gpu_seconds")

Measure = Literal["physical", "gpu", "memory"]


@filtered(UsageFilter)
class UsageParameters(Span):
    by: Text = "queue"
    step: usage.Step | None = None
    measure: Measure = "physical"
    excel: bool = False


class Report(Struct, frozen=True):
    by: list[str]
    window: Window
    step: usage.Step
    rows: list[UsageRow]
    assumed: list[UsageRow]


async def _report(visit: Visit, given: UsageParameters) -> Report:
    by = [key.strip() for key in given.by.split(",")]
    async with visit.reading() as look:
        usual = lately(visit.time, await time_of(look, 0), await time_of(look, visit.seq))
        window = given.window(visit.time, usual)
        days = window.length / timedelta(days=1)
        step = given.step or ("hour" if days <= 8 else "day" if days <= 200 else "month")
        queue, seq = visit.within(visit.given.get("queue")), visit.moment.seq
        wanted = chosen(UsageFilter, given, queue=queue, start=window.start, end=window.end)
        page = await usage.find(look, wanted, by, step, visit.zone, Paging(MOST_ROWS), seq)
        guesses = await usage.find(look, wanted, ["assumed"], None, visit.zone, Paging(), seq)
    if page.next:
        raise TooLarge(f"That is more than {MOST_ROWS:,} rows. Take a longer step or a shorter window.")
    return Report(by, window, step, page.items, [row for row in guesses.items if row.key["assumed"] == "true"])


def _hours(row: UsageRow) -> dict[Measure, float]:
    return {
        "physical": float(row.physical_gpu_seconds or 0) / 3600,
        "gpu": float(row.gpu_seconds) / 3600,
        "memory": float(row.gpu_memory_mib_seconds) / 3600 / 1024,
    }


def _figures(report: Report, given: UsageParameters, zone: ZoneInfo) -> dict[str, object]:
    """Shares are of physical time, except while the grants of an upgraded cluster are being built."""
    steps = usage.boundaries(report.window.start, report.window.end, report.step, zone)
    bounds = list(islice(steps, MOST_COLUMNS + 2))
    basis: Measure = "gpu" if any(row.physical_gpu_seconds is None for row in report.rows) else "physical"
    measure = basis if given.measure == "physical" else given.measure
    amounts, totals, overall = [], defaultdict[str, Counter[Measure]](Counter), Counter[Measure]()
    for row in report.rows:
        name, hours = " / ".join(map(words.key, row.key.values())), _hours(row)
        amounts.append((row.start or bounds[0], name, hours[measure]))
        totals[name].update(hours)
        overall.update(hours)
    return {
        "chart": columns.chart(amounts, bounds) if len(bounds) <= MOST_COLUMNS + 1 else None,
        "totals": sorted(totals.items(), key=lambda item: item[1][basis], reverse=True)[:LISTED],
        "groups": len(totals),
        "overall": overall,
        "basis": basis,
        "measure": measure,
        "assumed": sum(_hours(row)[basis] for row in report.assumed),
    }


@router.get("/usage")
async def show_usage(visit: Visiting) -> Response:
    given = visit.parameters(UsageParameters)
    report = await _report(visit, given)
    figures = await asyncio.to_thread(_figures, report, given, visit.zone)
    return await visit.show("usage", report=report, months=months(visit), **figures)


@router.get("/usage.csv")
async def download_usage(visit: Visiting) -> Response:
    given = visit.parameters(UsageParameters)
    report = await _report(visit, given)
    headers = ["start", *report.by, *SUMS, "gpu_hours", "physical_gpu_hours", "tz"]
    rows = ([row.start, *map(row.key.get, report.by), *_sums(row), visit.zone.key] for row in report.rows)
    return await asyncio.to_thread(csv_answer, "usage", headers, rows, given.excel)


def _sums(row: UsageRow) -> list[object]:
    seconds = row.gpu_seconds, row.physical_gpu_seconds
    hours = (None if one is None else round(Decimal(one) / 3600, 6) for one in seconds)
    return [*(getattr(row, name) for name in SUMS), *hours]
