"""Queues, each with the sums of its whole subtree."""

from collections.abc import Iterable

import msgspec
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.views import Page, QueueView
from ledger.core.state import to_views
from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name, index_key
from projections.read_models import sql
from projections.read_models.reading import Paging, Reading

queues = sql.table(
    "queues",
    sa.Column("key", Name, primary_key=True),
    sa.Column("path", Name, nullable=False),
    sa.Column("view", pg.JSON, nullable=False),
)

PUT, DROP = sql.put(queues), sql.drop(queues)


class Queues:
    name = "queues"
    version = 1
    tables: tuple[sa.Table, ...] = (queues,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        present = [path for path in changes.queues if path in state.queues]
        yield (
            PUT,
            [{"key": index_key(path), "path": path, "view": to_views.queue_view(state, path)} for path in present],
        )
        yield DROP, [{"key": index_key(path)} for path in changes.queues if path not in state.queues]

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        rows = await connection.rows("SELECT path, view FROM gpuledger.queues WHERE generation = %s", [generation])
        return dict(rows) == {path: msgspec.json.encode(to_views.queue_view(state, path)) for path in state.queues}


QUEUES = Queues()


async def find(reading: Reading, path: str | None, paging: Paging) -> Page[QueueView]:
    where = reading.where(QUEUES)
    where.add("key = %(key)s", key=path and index_key(path))
    return await reading.views("queues", where, paging, QueueView, key="path")


def find_in(state: State, path: str | None, paging: Paging) -> Page[QueueView]:
    paths = paging.first(state.queues, path)
    return paging.bounded_page((to_views.queue_view(state, path) for path in paths), state.seq, lambda view: view.path)
