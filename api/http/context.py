"""What every route works with."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from fastapi import Depends, Request

from api.http.dispatch import Dispatcher
from ledger.log.database import Database
from ledger.replica.replica import Replica
from projections.history.queries import Queries

HISTORY = "gpuledger.history"
"""The key in a request's scope under which admission says whether it is a read of history."""


@dataclass(frozen=True)
class Context:
    database: Database
    replica: Replica
    queries: Queries
    dispatcher: Dispatcher

    @cached_property
    def for_history(self) -> "Context":
        """The same, with only history's share of the connections."""
        database = self.database.for_history()
        return replace(self, database=database, queries=self.queries.on(database))


async def _context(request: Request) -> Context:
    context: Context = request.app.state.context
    return context.for_history if request.scope.get(HISTORY) else context


Ledger = Annotated[Context, Depends(_context)]
