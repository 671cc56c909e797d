"""GPU time: a chart, its totals, and the same rows as CSV."""

import asyncio
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Literal

from fastapi import Response
from msgspec import Struct

from api.console import columns
from api.console.answering import page_router
from api.console.visit import Visit, Visiting, time_of
from api.console.windows import Span, Window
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
    tz: Text = "UTC"


class Report(Struct, frozen=True):
    by: list[str]
    window: Window
    step: usage.Step
    rows: list[UsageRow]


async def _report(visit: Visit, given: UsageParameters) -> Report:
    by = [key.strip() for key in given.by.split(",")]
    async with visit.reading() as look:
        usual = _usual(visit.time, await time_of(look, 0), await time_of(look, visit.seq))
        window = given.window(visit.time, usual)
        days = window.length / timedelta(days=1)
        step = given.step or ("hour" if days <= 8 else "day" if days <= 200 else "month")
        wanted = chosen(UsageFilter, given, start=window.start, end=window.end)
        page = await usage.find(look, wanted, by, step, usage.zone(given.tz), Paging(MOST_ROWS))
    if page.next:
        raise TooLarge(f"That is more than {MOST_ROWS:,} rows. Take a longer step or a shorter window.")
    return Report(by, window, step, page.items)


def _usual(moment: datetime, first: datetime, last: datetime) -> Window:
    """The last thirty days. A log that fell silent before them is shown up to its last event."""
    month = timedelta(days=30)
    end = moment if moment - last < month else last
    return Window(min(max(first, end - month), end - timedelta(hours=1)).astimezone(UTC), end)


def _name(row: UsageRow) -> str:
    return " / ".join("(none)" if value is None else value for value in row.key.values())


def _hours(row: UsageRow) -> dict[Measure, float]:
    return {
        "physical": float(row.physical_gpu_seconds or 0) / 3600,
        "gpu": float(row.gpu_seconds) / 3600,
        "memory": float(row.gpu_memory_mib_seconds) / 3600 / 1024,
    }


def _figures(report: Report, given: UsageParameters) -> dict[str, object]:
    """Shares are of physical time, except while the grants of an upgraded cluster are being built."""
    zone = usage.zone(given.tz)
    steps = usage.boundaries(report.window.start, report.window.end, report.step, zone)
    bounds = list(islice(steps, MOST_COLUMNS + 2))
    basis: Measure = "gpu" if any(row.physical_gpu_seconds is None for row in report.rows) else "physical"
    measure = basis if given.measure == "physical" else given.measure
    amounts, totals, overall = [], defaultdict[str, Counter[Measure]](Counter), Counter[Measure]()
    for row in report.rows:
        name, hours = _name(row), _hours(row)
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
        "zone": zone,
    }


@router.get("/usage")
async def show_usage(visit: Visiting) -> Response:
    given = visit.parameters(UsageParameters)
    report = await _report(visit, given)
    figures = await asyncio.to_thread(_figures, report, given)
    return await visit.show("usage", report=report, **figures)


@router.get("/usage.csv")
async def download_usage(visit: Visiting) -> Response:
    report = await _report(visit, visit.parameters(UsageParameters))
    rows = ([row.start, *map(row.key.get, report.by), *(getattr(row, name) for name in SUMS)] for row in report.rows)
    return await asyncio.to_thread(csv_answer, "usage", ["start", *report.by, *SUMS], rows)
