"""Capacity, waits and failures: each a chart, its figures, and the rows behind one of them."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any, Literal

from fastapi import Response
from msgspec import Struct
from pydantic import Field

from api.console import capacity_rows, columns
from api.console.answering import page_router
from api.console.visit import Time, Visit, Visiting, time_of
from api.console.windows import Span, Window, lately, months
from api.http.filters import chosen, filtered
from api.http.parameters import Text, keys_in
from ledger.core.model.refusals import TooLarge
from ledger.core.model.reports.failures import FailureFilter
from ledger.core.model.reports.report import Report
from ledger.core.model.reports.waits import WaitFilter
from projections.read_models import usage
from projections.reports import failures, waits
from projections.reports.capacity import find as capacity
from projections.reports.question import Question

router = page_router()

MOST_COLUMNS = 800
ROWS = 100
CAPACITY = {"held": "Held", "idle": "Idle", "unavailable": "Unavailable"}
WAITS = {"count": "Started", "unknown": "Started, wait unknown", "gave_up": "Gave up", "waiting": "Still waiting"}
FAILURES = {"rollbacks": "Rollbacks", "evictions": "Evictions", "failed": "Failed jobs", "conflicts": "Conflicts"}


class ReportParameters(Span):
    """`show` is the figure whose rows are listed: of the step that starts at `bar`, or else of the whole window."""

    step: usage.Step | None = None
    bar: Time | None = None
    cursor: int = Field(0, ge=0, le=10**9)


class CapacityParameters(ReportParameters):
    by: Text = "model"
    show: Literal["held", "idle", "unavailable"] | None = None


@filtered(WaitFilter)
class WaitParameters(ReportParameters):
    by: Text = "queue,size"
    show: Literal["count", "unknown", "gave_up", "waiting"] | None = None


@filtered(FailureFilter)
class FailureParameters(ReportParameters):
    by: Text = "kind,reason"
    show: Literal["count", "rollbacks", "evictions", "failed", "conflicts"] | None = None


class Steps(Struct, frozen=True):
    """A report's window, its steps, and the part of it whose rows are listed."""

    window: Window
    step: usage.Step
    bounds: list[datetime]
    bar: datetime | None
    listed: Window

    def chart(self, rows: list[Any], figures: Sequence[str], unit: float = 1) -> columns.Chart:
        amounts = ((row.start, name, float(getattr(row, name) or 0) / unit) for row in rows for name in figures)
        return columns.chart(amounts, self.bounds, figures)


async def _steps(visit: Visit, given: ReportParameters) -> Steps:
    async with visit.reading() as look:
        window = given.window(visit.time, lately(visit.time, await time_of(look, 0), await time_of(look, visit.seq)))
    days = window.length / timedelta(days=1)
    step = given.step or ("hour" if days <= 3 else "day" if days <= 100 else "month")
    bounds = usage.steps_over(window.start, window.end, step, visit.zone)
    if len(bounds) > MOST_COLUMNS + 1:
        raise TooLarge(f"That is more than {MOST_COLUMNS} steps. Take a longer step or a shorter window.")
    for start, end in pairwise(bounds):
        if start == given.bar:
            return Steps(window, step, bounds, start, Window(max(start, window.start), min(end, window.end)))
    return Steps(window, step, bounds, None, window)


def _question(visit: Visit, window: Window, by: str = "", step: usage.Step | None = None) -> Question:
    return Question(window.start, window.end, [*dict.fromkeys(keys_in(by))], step, visit.zone)


async def _figures(
    visit: Visit, steps: Steps, by: str, ask: Callable[[Question], Awaitable[Report[Any]]]
) -> dict[str, Any]:
    """Each is a question of its own, as it is to the API: a median, or a job on two cards, cannot be added up."""
    return {
        "steps": steps,
        "months": months(visit),
        "groups": await ask(_question(visit, steps.window, by)),
        "total": next(iter((await ask(_question(visit, steps.window))).items), None),
        "by_step": (await ask(_question(visit, steps.window, step=steps.step))).items,
    }


def _page(rows: Sequence[object], skipped: int) -> dict[str, object]:
    return {"rows": rows[:ROWS], "page": {"next": skipped + ROWS if len(rows) > ROWS else None}}


@router.get("/capacity")
async def show_capacity(visit: Visiting) -> Response:
    given = visit.parameters(CapacityParameters)
    steps = await _steps(visit, given)

    async def ask(question: Question) -> Report[Any]:
        question.check_keys(capacity.KEYS)
        report: Report[Any] = await visit.ledger.queries.past.run(capacity.work, visit.cluster, question)
        return report

    figures, rows = await _figures(visit, steps, given.by, ask), []
    if show := given.show:
        wanted = _question(visit, steps.listed, "node,model"), show, given.cursor, ROWS + 1
        rows = await visit.ledger.queries.past.run(capacity_rows.largest, visit.cluster, *wanted)
    figures |= _page(rows, given.cursor)
    chart = steps.chart(figures["by_step"], [*CAPACITY], 3600)
    return await visit.show("capacity", series=CAPACITY, show=show, chart=chart, **figures)


@router.get("/waits")
async def show_waits(visit: Visiting) -> Response:
    given = visit.parameters(WaitParameters)
    steps, rows = await _steps(visit, given), []
    wanted = chosen(WaitFilter, given, queue=visit.within(visit.given.get("queue")))
    async with visit.reading() as look:
        figures = await _figures(visit, steps, given.by, lambda question: waits.find(look, question, wanted))
        if given.show:
            rows = await waits.behind(look, _question(visit, steps.listed), wanted, given.show, given.cursor, ROWS + 1)
    longest = max((row.p95_seconds or 0 for row in figures["by_step"]), default=0)
    unit, seconds = ("Hours", 3600) if longest > 7200 else ("Minutes", 60) if longest > 120 else ("Seconds", 1)
    return await visit.show(
        "waits",
        series=WAITS,
        show=given.show,
        chart=steps.chart(figures["by_step"], [*WAITS]),
        lengths=steps.chart(figures["by_step"], ["p95_seconds"], seconds) if longest else None,
        unit=unit,
        names=await visit.names(row.allocation for row in rows),
        **figures | _page(rows, given.cursor),
    )


@router.get("/failures")
async def show_failures(visit: Visiting) -> Response:
    given = visit.parameters(FailureParameters)
    steps, rows = await _steps(visit, given), []
    wanted = chosen(FailureFilter, given, queue=visit.within(visit.given.get("queue")))
    async with visit.reading() as look:
        figures = await _figures(visit, steps, given.by, lambda question: failures.find(look, question, wanted))
        if given.show:
            kind = dict(zip(FAILURES, failures.KINDS, strict=True)).get(given.show)
            rows = await failures.behind(look, _question(visit, steps.listed), wanted, kind, given.cursor, ROWS + 1)
    return await visit.show(
        "failures",
        series=FAILURES,
        show=given.show,
        chart=steps.chart(figures["by_step"], [*FAILURES]),
        names=await visit.names(row.allocation for row in rows),
        **figures | _page(rows, given.cursor),
    )
