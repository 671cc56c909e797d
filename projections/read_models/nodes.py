"""Nodes. What is used of them is kept apart from their labels and inventory, so that the busy rows stay narrow."""

from collections.abc import Iterable

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.values import GPU_MILLI
from ledger.core.model.views import NodeView, Page
from ledger.core.state import to_views
from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log.bounded import size_of
from ledger.log.database import Connection, Row
from ledger.log.projection import Write
from ledger.log.tables import Name
from projections.read_models import amounts, sql
from projections.read_models.reading import Paging, Reading, count

nodes = sql.table("nodes", sa.Column("id", Name, primary_key=True), sa.Column("view", pg.JSON, nullable=False))
loads = sql.table("node_loads", sa.Column("id", Name, primary_key=True), sa.Column("used", pg.JSON, nullable=False))
rare_amounts = sql.table(
    "node_amounts",
    sa.Column("id", Name, primary_key=True),
    sa.Column("name_key", Name, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("used", sa.Numeric, nullable=False),
)

PUT, DROP = sql.put(nodes), sql.drop(nodes)
PUT_LOAD, DROP_LOAD = sql.put(loads), sql.drop(loads)
PUT_AMOUNT, DROP_AMOUNT = sql.put(rare_amounts), sql.drop(rare_amounts)


class Nodes:
    name = "nodes"
    version = 2
    tables: tuple[sa.Table, ...] = (nodes, loads, rare_amounts)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        if changes.nodes:
            declared = [id for id in changes.nodes if id in state.nodes]
            yield PUT, [{"id": id, "view": replace(to_views.node_view(state, id), used={})} for id in declared]
            removed = [{"id": id} for id in changes.nodes if id not in state.nodes]
            yield DROP, removed
            yield DROP_LOAD, removed
        touched = changes.nodes.union([grant.node for grant, _ in changes.moves])
        yield PUT_LOAD, [{"id": id, "used": self.used(state, id)} for id in touched if id in state.nodes]
        yield from self.other_writes(state, changes)

    def used(self, state: State, id: str) -> dict[str, int]:
        return dict(sorted(amounts.common(state.node_loads[id].used).items()))

    def other_writes(self, state: State, changes: Changes) -> Iterable[Write]:
        kept, gone = [], []
        for id, name in set(amounts.rare([(grant.node, grant.charge) for grant, _ in changes.moves])):
            key, load = {"id": id, "name_key": amounts.key(name)}, state.node_loads.get(id)
            if load and name in load.used:
                kept.append(key | {"name": name, "used": load.used[name]})
            else:
                gone.append(key)
        return (PUT_AMOUNT, kept), (DROP_AMOUNT, gone)

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        found = await connection.row(
            """SELECT count(*), coalesce(sum((used ->> 'gpu_milli')::numeric), 0)
               FROM gpuledger.node_loads WHERE generation = %s""",
            [generation],
        )
        expected = len(state.nodes), sum(load.used.get(GPU_MILLI, 0) for load in state.node_loads.values())
        listed = await count(connection, "nodes", generation) == len(state.nodes)
        return found == expected and listed and await self.others_agree(connection, generation, state)

    async def others_agree(self, connection: Connection, generation: int, state: State) -> bool:
        rare = amounts.rare((id, load.used) for id, load in state.node_loads.items())
        return await count(connection, "node_amounts", generation) == sum(1 for _ in rare)


NODES = Nodes()


def _view(row: Row) -> NodeView:
    return replace(msgspec.json.decode(row[1], type=NodeView), used=amounts.joined(msgspec.json.decode(row[2]), row[3]))


async def find(reading: Reading, id: str | None, paging: Paging) -> Page[NodeView]:
    where = reading.where(NODES)
    where.add("id = %(id)s", id=id)
    where.add("id > %(after)s", after=paging.after(str, ""))
    paging.narrow(where)
    query = f"""SELECT id, view, used, (
                    SELECT json_object_agg(name, rare.used) FROM gpuledger.node_amounts AS rare
                    WHERE generation = nodes.generation AND id = nodes.id
                ) AS rare FROM gpuledger.nodes JOIN gpuledger.node_loads USING (generation, id)
                WHERE {where} ORDER BY id"""
    size = " + ".join(map(size_of, ("view", "used", "rare")))
    rows = await reading.bounded_rows("id, view, used, rare", query, where, paging, size)
    return paging.page(rows, reading.head.seq, lambda row: row[0], _view, rows.cut)


def find_in(state: State, id: str | None, paging: Paging) -> Page[NodeView]:
    ids = paging.first(state.nodes, id)
    return paging.bounded_page((to_views.node_view(state, id) for id in ids), state.seq, lambda view: view.id)
