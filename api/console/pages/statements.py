"""A month's statement, fit to print and send."""

from collections import defaultdict
from datetime import date
from decimal import Decimal

from fastapi import Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel

from api.console import zones
from api.console.answering import page_router
from api.console.links import with_query
from api.console.visit import Visiting
from api.http.parameters import PathMonth, QueuePath, Text
from ledger.core.model.rates import Rate, RatesView
from ledger.core.model.statements import Line, Statement
from projections.read_models import billing, usage
from projections.statements import from_books

router = page_router()


class StatementParameters(BaseModel):
    queue: QueuePath | None = None
    by: Text | None = None


@router.get("/statements")
async def enter_statements(visit: Visiting) -> Response:
    month = f"{visit.time.astimezone(visit.zone):%Y-%m}"
    return RedirectResponse(with_query(f"{visit.request.url.path}/{month}", {**visit.given}), 303)


@router.get("/statements/{month}")
async def show_statement(visit: Visiting, month: PathMonth) -> Response:
    given = visit.parameters(StatementParameters)
    queue = visit.within(given.queue)
    async with visit.reading() as look:
        closed = await billing.closed_months(look)
    # Once a month is closed, the ledger bills in that zone and no other.
    tz = None if closed else visit.zone.key
    statement = await from_books.ask(visit.ledger.queries, visit.cluster, month, tz, given.by, queue)
    async with visit.reading() as look:
        rates = await billing.rates(look, statement.seq)
    first = date.fromisoformat(f"{month}-01")
    api = f"/v1/clusters/{visit.cluster}/statements/{month}"
    asked = {"tz": statement.tz, "queue": queue, "by": given.by}
    return await visit.show(
        "statement",
        statement=statement,
        title=f"{first:%B %Y}",
        zone=usage.zone(statement.tz),
        neighbours=[day for day in (zones.first_of_month(first, step) for step in (-1, 1)) if 1970 <= day.year < 9000],
        queues=_by_queue(statement),
        adjusted=sum((Decimal(one.amount) for one in statement.adjustments), Decimal("0.00")),
        rates=_in_force(rates, statement),
        json=with_query(api, {**asked}),
        focus=with_query(api, {**asked, "format": "focus"}),
    )


def _by_queue(statement: Statement) -> list[tuple[str, list[Line], Decimal]]:
    lines = defaultdict(list)
    for line in statement.lines:
        lines[line.queue].append(line)
    return [(queue, own, sum((Decimal(one.amount) for one in own), Decimal())) for queue, own in lines.items()]


def _in_force(rates: RatesView, statement: Statement) -> list[Rate]:
    earlier = [rate for rate in rates.rates if rate.effective_from <= statement.start]
    return earlier[-1:] + [rate for rate in rates.rates if statement.start < rate.effective_from < statement.end]
