"""`GET /reports/failures`."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import Field

from api.http.context import Ledger
from api.http.filters import chosen, filtered
from api.http.parameters import PathId, Text
from api.http.reports.asking import ReportParameters
from ledger.core.model.reports.failures import FailureFilter, FailureRow
from projections.read_models.reading import reading
from projections.reports import failures


@filtered(FailureFilter)
class FailureParameters(ReportParameters):
    by: Text = Field("kind,reason", description=f"With commas: `{'`, `'.join(failures.COLUMNS)}` or `label:KEY`.")


async def report_failures(ledger: Ledger, cluster: PathId, query: Annotated[FailureParameters, Query()]) -> Response:
    """Rollbacks, evictions, failed jobs and conflicts, with the GPU time that they wasted. The most come first."""
    async with reading(ledger.database, cluster) as look:
        report = await failures.find(look, query.question, chosen(FailureFilter, query))
    return await query.answer("failures", report, FailureRow)
