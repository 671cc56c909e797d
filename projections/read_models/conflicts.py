"""Double uses: workloads that were seen on devices with no room for them."""

from collections.abc import Iterable

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.filters import ConflictFilter
from ledger.core.model.views import ConflictView, Page
from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name, Time
from projections.read_models import sql
from projections.read_models.reading import Paging, Reading, count

conflicts = sql.table(
    "conflicts",
    sa.Column("seq", sa.BigInteger, primary_key=True),
    sa.Column("opened_at", Time, nullable=False),
    sa.Column("closed_at", Time),
    sa.Column("node", Name, nullable=False),
    sa.Column("devices", pg.ARRAY(sa.Text), nullable=False),
    sa.Column("view", pg.JSON, nullable=False),
    sa.Index("conflicts_node", "generation", "node", "seq"),
    sa.Index("conflicts_open", "generation", "seq", postgresql_where=sa.text("closed_at IS NULL")),
)

PUT = sql.put(conflicts)


class Conflicts:
    name = "conflicts"
    version = 1
    tables: tuple[sa.Table, ...] = (conflicts,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        rows = []
        for allocation, grant in changes.grants.values():
            if (conflict := grant.conflict) is not None:
                times = {"opened_at": conflict.opened_at, "closed_at": conflict.closed_at}
                view = ConflictView(
                    allocation.id,
                    allocation.attempt,
                    grant.node,
                    conflict.devices,
                    conflict.holders,
                    grant.assumed,
                    conflict.opened_at,
                    conflict.closed_at,
                    grant.seq,
                )
                rows.append({"seq": grant.seq, "node": grant.node, "devices": conflict.lineage, "view": view, **times})
        yield PUT, rows

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        unresolved = sum(load.conflicted for load in state.node_loads.values())
        return await count(connection, "conflicts", generation, "closed_at IS NULL") == unresolved


CONFLICTS = Conflicts()


async def find(reading: Reading, wanted: ConflictFilter, paging: Paging) -> Page[ConflictView]:
    where = reading.where(CONFLICTS)
    where.values["now"] = reading.now
    unusual = {
        "open": "closed_at IS NULL" if wanted.open else "closed_at IS NOT NULL",
        "start": "(coalesce(closed_at, %(now)s) > %(start)s OR opened_at >= %(start)s)",
        "end": "opened_at < %(end)s",
    }
    await where.match(reading.connection, reading.head.id, wanted, **unusual)
    where.add("%(start)s < %(end)s", start=wanted.start, end=wanted.end)
    return await reading.views("conflicts", where, paging, ConflictView, key="seq")
