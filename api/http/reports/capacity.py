"""`GET /reports/capacity`."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import Field

from api.http.context import Ledger
from api.http.parameters import PathId, Text
from api.http.reports.asking import ReportParameters
from ledger.core.model.reports.capacity import CapacityRow
from projections.reports.capacity import find


class CapacityParameters(ReportParameters):
    by: Text = Field("", description="With commas: `model`, `node`. Empty for the total.")


async def report_capacity(ledger: Ledger, cluster: PathId, query: Annotated[CapacityParameters, Query()]) -> Response:
    """Physical GPU-seconds: `capacity` = `held` + `idle` + `unavailable` - `overlap`, and what the idle time cost."""
    question = query.question
    question.check_keys(find.KEYS)
    return await query.answer("capacity", await ledger.queries.past.run(find.work, cluster, question), CapacityRow)
