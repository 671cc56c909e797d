"""What the commands that sum over time share: keys, steps, and printing a report."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum
from typing import Annotated

from typer import Option

from gpuledger.cli import times
from gpuledger.cli.tables import Columns, show_list
from gpuledger.cli.windows import Window, shown
from gpuledger.output import print_json
from ledger.client.reports import Stepped
from ledger.core.explanation.report_columns import columns_of
from ledger.core.model.reports.report import R, Report


class Step(StrEnum):
    hour = "hour"
    day = "day"
    month = "month"


EachStep = Annotated[Step | None, Option(help="A row for each of these, as they fall in --tz.")]


def keys_of(by: Iterable[str]) -> list[str]:
    """`--by` may repeat, and each may have several keys with commas."""
    return [key.strip() for given in by for key in given.split(",") if key.strip()]


def step_name(start: datetime | None, step: str, tz: str) -> str | None:
    """An hour keeps its offset, since one comes twice in autumn."""
    text = shown(start, tz)
    return text and text[: {"month": len("2026-03"), "day": len("2026-03-01")}.get(step)]


def stepped(window: Window, step: Step | None) -> Stepped:
    """Keyword arguments for a report of the client."""
    return {**window.bounds(), "step": step.value if step else None, "tz": str(times.zone(window.tz))}


def show_report(
    report: Report[R], row: type[R], as_json: bool, as_csv: bool, figures: Columns[R] | None = None
) -> None:
    """JSON and CSV are the API's. A table names its steps, and has `figures`, if given, in place of the row's own."""
    columns = columns_of(report, row)
    if as_json and not as_csv:
        return print_json(report)
    if not as_csv:
        columns.pop("start", None)
        if figures is not None:
            columns = {**{key: columns[key] for key in report.by}, **figures}
        if step := report.step:
            columns = {step: lambda item: step_name(item.start, step, report.tz), **columns}
    return show_list(report.items, columns, as_json, as_csv)
