"""Rates, statements, and closing a month."""

import asyncio
from typing import Annotated, Literal

import msgspec
from fastapi import APIRouter, Query, Request, Response
from msgspec import Struct
from pydantic import Field

from api.http import parsing
from api.http.answers import CSV, answer, csv_answer, problem
from api.http.bodies import read_small
from api.http.commands import DECIDED, copy_of, term_header
from api.http.context import Ledger
from api.http.openapi import returns
from api.http.parameters import Nothing, Parameters, PathId, PathMonth, QueuePath, Text
from ledger.core.explanation import focus
from ledger.core.model import values
from ledger.core.model.rates import RatesView
from ledger.core.model.refusals import Invalid, Refusal
from ledger.core.model.statements import CloseStatement, Statement
from ledger.core.model.views import Receipt
from ledger.replica.submissions import Submission
from projections.read_models import billing, usage
from projections.read_models.reading import reading
from projections.statements import from_books

router = APIRouter(prefix="/v1/clusters/{cluster}", tags=["statements"])


class Wanted(Parameters):
    tz: Text | None = Field(None, description="An IANA time zone. By default that of the closed months, else UTC.")
    by: Text | None = Field(None, description="`label:KEY` splits each line by that label.")
    queue: QueuePath | None = Field(None, description="Only this queue and those under it.")
    format: Literal["json", "focus"] = Field("json", description="`focus` is CSV in FinOps FOCUS 1.2.")


class Closing(Struct, forbid_unknown_fields=True):
    """`tz` is by default that of the closed months, else UTC."""

    tz: values.Text | None = None


_CLOSING = msgspec.json.Decoder(Closing)


@router.get("/rates", **returns(RatesView))
async def get_rates(ledger: Ledger, cluster: PathId, query: Nothing) -> Response:
    """The prices of a physical GPU-hour, past and to come."""
    async with reading(ledger.database, cluster) as look:
        return answer(await billing.rates(look))


@router.get("/statements/{month}", **returns(Statement, or_as=CSV))
async def get_statement(
    ledger: Ledger, cluster: PathId, month: PathMonth, query: Annotated[Wanted, Query()]
) -> Response:
    """What each queue owes for a month. The earliest open month also has the adjustments to the closed ones."""
    statement = await from_books.ask(ledger.queries, cluster, month, query.tz, query.by, query.queue)
    if query.format == "json":
        return answer(statement)
    rows = focus.rows(statement, cluster, usage.zone(statement.tz))
    return await asyncio.to_thread(csv_answer, f"focus-{month}", focus.COLUMNS, rows)


@router.post("/statements/{month}/close", **returns(Receipt[Statement], may_take=Closing))
async def close_statement(ledger: Ledger, cluster: PathId, month: PathMonth, query: Nothing, http: Request) -> Response:
    """Write a month's figures into the log. That statement never changes again."""
    body, database = await read_small(http.receive), ledger.for_history.database
    tz = parsing.decode(_CLOSING, parsing.or_empty(body)).tz
    command: CloseStatement | Refusal
    try:
        async with reading(database, cluster) as look:
            command = CloseStatement(await from_books.find(look, month, tz))
    except Invalid as refusal:
        command = refusal  # Through the writer it is final, for any other copy of this call too.
    request = Submission(http.scope["actor"], [command], size=len(body), copy=copy_of(http.scope))
    outcome = await ledger.dispatcher.send(cluster, request, http.scope, body)
    if isinstance(outcome, Response):
        return outcome
    http.scope[DECIDED] = cluster, request.commands, outcome
    result = outcome.stale or outcome.results[0]
    if isinstance(result, Refusal):
        response = problem(result)
    else:
        if result.events and isinstance(command, CloseStatement):
            closed = msgspec.structs.replace(command.statement, closed=True)
        else:
            async with reading(database, cluster) as look:
                closed = await billing.closed_statement(look, month)
        response = answer(Receipt(outcome.position.seq, outcome.position.hash.hex(), bool(result.events), closed))
    response.raw_headers += term_header(request, outcome)
    return response
