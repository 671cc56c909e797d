"""Queues, each with the sums of its whole subtree. Rare names are kept apart: see `amounts`."""

from collections.abc import Iterable

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.values import lineage
from ledger.core.model.views import Page, QueueView
from ledger.core.state import to_views
from ledger.core.state.changes import Changes
from ledger.core.state.records import Queue
from ledger.core.state.state import State
from ledger.log.bounded import size_of
from ledger.log.database import Connection, Row
from ledger.log.keys import index_key
from ledger.log.projection import Write
from ledger.log.tables import Name
from projections.read_models import amounts, sql
from projections.read_models.reading import Paging, Reading, count

queues = sql.table(
    "queues",
    sa.Column("key", Name, primary_key=True),
    sa.Column("path", Name, nullable=False),
    sa.Column("view", pg.JSON, nullable=False),
)

limits = sql.table(
    "queue_limits", sa.Column("key", Name, primary_key=True), sa.Column("limits", pg.JSON, nullable=False)
)
rare_amounts = sql.table(
    "queue_amounts",
    sa.Column("key", Name, primary_key=True),
    sa.Column("name_key", Name, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("used", sa.Numeric, nullable=False),
    sa.Column("pending", sa.Numeric, nullable=False),
)

PUT, DROP = sql.put(queues), sql.drop(queues)
PUT_LIMITS, DROP_LIMITS = sql.put(limits), sql.drop(limits)
PUT_AMOUNT, DROP_AMOUNT = sql.put(rare_amounts), sql.drop(rare_amounts)


class Queues:
    name = "queues"
    version = 2
    tables: tuple[sa.Table, ...] = (queues, limits, rare_amounts)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        present = [path for path in changes.queues if path in state.queues]
        yield PUT, [{"key": index_key(path), "path": path, "view": self.view(state, path)} for path in present]
        yield DROP, [{"key": index_key(path)} for path in changes.queues if path not in state.queues]
        yield from self.other_writes(state, changes)

    def view(self, state: State, path: str) -> QueueView:
        """With only the common names."""
        return to_views.stored_queue_view(state, path, amounts.common)

    def other_writes(self, state: State, changes: Changes) -> Iterable[Write]:
        if changes.declared_queues:
            declared = {index_key(path): _rare_limits(state.queues.get(path)) for path in changes.declared_queues}
            yield PUT_LIMITS, [{"key": key, "limits": both} for key, both in declared.items() if both]
            yield DROP_LIMITS, [{"key": key} for key, both in declared.items() if not both]
        kept, gone = [], []
        for path, name in {
            (path, name) for queue, name in set(amounts.rare(changes.amounts)) for path in lineage(queue)
        }:
            key, load = {"key": index_key(path), "name_key": amounts.key(name)}, state.queue_loads.get(path)
            used, pending = (load.used.get(name, 0), state.pending(path).get(name, 0)) if load else (0, 0)
            if used or pending:
                kept.append(key | {"name": name, "used": used, "pending": pending})
            else:
                gone.append(key)
        yield PUT_AMOUNT, kept
        yield DROP_AMOUNT, gone

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        rows = await connection.rows("SELECT path, view FROM gpuledger.queues WHERE generation = %s", [generation])
        due = {path: msgspec.json.encode(self.view(state, path)) for path in state.queues}
        return dict(rows) == due and await self.others_agree(connection, generation, state)

    async def others_agree(self, connection: Connection, generation: int, state: State) -> bool:
        limited = sum(_rare_limits(queue) is not None for queue in state.queues.values())
        rare = amounts.rare((path, load.used | state.pending(path)) for path, load in state.queue_loads.items())
        found = [await count(connection, table, generation) for table in ("queue_limits", "queue_amounts")]
        return found == [limited, sum(1 for _ in rare)]


def _rare_limits(queue: Queue | None) -> tuple[dict[str, int], dict[str, int]] | None:
    """All its limits, unless its own row has them all."""
    if queue is None or all(map(amounts.is_common, [*queue.max, *queue.guaranteed])):
        return None
    return queue.max, queue.guaranteed


QUEUES = Queues()


def _view(row: Row) -> QueueView:
    view = msgspec.json.decode(row[1], type=QueueView)
    most, guaranteed = (view.max, view.guaranteed) if row[2] is None else msgspec.json.decode(row[2])
    used, pending = amounts.joined(view.used, row[3]), amounts.joined(view.pending, row[4])
    return to_views.with_borrowing(replace(view, max=most, guaranteed=guaranteed, used=used, pending=pending))


async def find(reading: Reading, path: str | None, paging: Paging) -> Page[QueueView]:
    where = reading.where(QUEUES)
    where.add("key = %(key)s", key=path and index_key(path))
    where.add("path > %(after)s", after=paging.after(str, ""))
    own = "generation = one.generation AND key = one.key"
    query = f"""
        SELECT path, view, (SELECT limits FROM gpuledger.queue_limits WHERE {own}) AS limits, rare.*
        FROM (SELECT * FROM gpuledger.queues WHERE {where} ORDER BY path LIMIT {paging.limit + 1}) AS one, LATERAL (
            SELECT json_object_agg(name, used) AS used, json_object_agg(name, pending) AS pending
            FROM gpuledger.queue_amounts WHERE {own}
        ) AS rare ORDER BY path"""
    size = " + ".join(map(size_of, ("view", "limits", "used", "pending")))
    rows = await reading.bounded_rows("path, view, limits, used, pending", query, where, paging, size)
    return paging.page(rows, reading.head.seq, lambda row: row[0], _view, rows.cut)


def find_in(state: State, path: str | None, paging: Paging) -> Page[QueueView]:
    paths = paging.first(state.queues, path)
    return paging.bounded_page((to_views.queue_view(state, path) for path in paths), state.seq, lambda view: view.path)
