"""The parameters that every report takes, and its answer as JSON or CSV."""

import asyncio
from typing import Any, Literal

from fastapi import Response
from pydantic import Field

from api.http.answers import CSV, answer, csv_answer
from api.http.openapi import returns
from api.http.parameters import Parameters, Text, Time, keys_in
from api.http.portable_schemas import Json
from ledger.core.explanation.report_columns import columns_of
from ledger.core.model.reports.report import R, Report
from projections.read_models import usage
from projections.reports.question import Question


class ReportParameters(Parameters):
    start: Time | None = Field(None, alias="from", description="The window's start, inclusive.")
    end: Time | None = Field(None, alias="to", description="The window's end, exclusive. At the latest, now.")
    by: Text = Field("", description="Keys with commas. Empty for the total.")
    step: usage.Step | None = Field(None, description="A row for each of these. `by=step` alone means `day`.")
    tz: Text = Field("UTC", description="The IANA time zone in which steps begin.")
    format: Literal["json", "csv"] = "json"

    @property
    def question(self) -> Question:
        keys = dict.fromkeys(keys_in(self.by))
        step = self.step or ("day" if "step" in keys else None)
        return Question(self.start, self.end, [key for key in keys if key != "step"], step, usage.zone(self.tz))

    async def answer(self, name: str, report: Report[R], row: type[R]) -> Response:
        if self.format == "json":
            return answer(report)
        columns = columns_of(report, row)
        cells = ([of(item) for of in columns.values()] for item in report.items)
        return await asyncio.to_thread(csv_answer, name, list(columns), cells)


def reports(row: Any) -> Json:
    """Arguments for the route of a report with such rows."""
    return returns(Report[row], or_as=CSV)
