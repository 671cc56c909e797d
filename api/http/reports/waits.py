"""`GET /reports/waits`."""

from typing import Annotated

from fastapi import Query, Response
from pydantic import Field

from api.http.context import Ledger
from api.http.filters import chosen, filtered
from api.http.parameters import PathId, Text
from api.http.reports.asking import ReportParameters
from ledger.core.model.reports.waits import WaitFilter, WaitRow
from projections.read_models.reading import reading
from projections.reports import waits


@filtered(WaitFilter)
class WaitParameters(ReportParameters):
    by: Text = Field("queue,size", description=f"With commas: `{'`, `'.join(waits.COLUMNS)}` or `label:KEY`.")


async def report_waits(ledger: Ledger, cluster: PathId, query: Annotated[WaitParameters, Query()]) -> Response:
    """From ask to first bind, for the waits that ended in the window. Also who gave up, and who waited at its end."""
    async with reading(ledger.database, cluster) as look:
        report = await waits.find(look, query.question, chosen(WaitFilter, query))
    return await query.answer("waits", report, WaitRow)
