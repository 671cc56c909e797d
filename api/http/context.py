"""What every route works with."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request

from api.http.dispatch import Dispatcher
from ledger.log.database import Database
from ledger.replica.replica import Replica
from projections.history.queries import Queries


@dataclass(frozen=True)
class Context:
    database: Database
    replica: Replica
    queries: Queries
    dispatcher: Dispatcher


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context


Ledger = Annotated[Context, Depends(_context)]
