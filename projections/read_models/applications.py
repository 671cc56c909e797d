"""Applications, ended ones too. Held members are counted apart, since a workload can be adopted into an ended one."""

from collections.abc import Iterable

import sqlalchemy as sa
from msgspec.structs import replace

from ledger.core.model.views import ApplicationView, Page
from ledger.core.state import to_views
from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name
from projections.read_models import sql
from projections.read_models.live_rows import LiveRows, sample_of
from projections.read_models.reading import Paging, Reading, Total

applications = sql.table(
    "applications",
    sa.Column("id", Name, primary_key=True),
    sa.Column("queue", Name, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("min_members", sa.Integer, nullable=False),
    sa.Column("ended_seq", sa.BigInteger),
    sa.Index("applications_live", "generation", "id", postgresql_where=sa.text("ended_seq IS NULL")),
    sa.Index("applications_ended", "generation", "ended_seq", postgresql_where=sa.text("ended_seq IS NOT NULL")),
)
loads = sql.table(
    "application_loads", sa.Column("id", Name, primary_key=True), sa.Column("held", sa.Integer, nullable=False)
)

PUT, PUT_LOAD, DROP_LOAD = sql.put(applications), sql.put(loads), sql.drop(loads)


def _held(state: State, id: str) -> int:
    return members.held if (members := state.members.get(id)) else 0


class Applications:
    name = "applications"
    version = 1
    tables: tuple[sa.Table, ...] = (applications, loads)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        rows = [
            {
                "id": id,
                "queue": one.queue,
                "state": one.state,
                "min_members": one.min_members,
                "ended_seq": one.ended_seq,
            }
            for id, one in changes.applications.items()
        ]
        yield PUT, rows
        held = {id: _held(state, id) for id in changes.memberships}
        yield PUT_LOAD, [{"id": id, "held": count} for id, count in held.items() if count]
        yield DROP_LOAD, [{"id": id} for id, count in held.items() if not count]

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        rows = await connection.rows(
            "SELECT id, held FROM gpuledger.application_loads WHERE generation = %s", [generation]
        )
        held = {id: one.held for id, one in state.members.items() if one.held}
        return dict(rows) == held and await self.live_rows(state).has_sample(connection, generation)

    def live_rows(self, state: State) -> LiveRows:
        live = state.applications
        return LiveRows("applications", "ended_seq IS NULL", "id", len(live), sample_of(live))


APPLICATIONS = Applications()


async def find(reading: Reading, id: str | None, paging: Paging, ended_by: int | None = None) -> Page[ApplicationView]:
    where = reading.where(APPLICATIONS)
    where.add("id = %(id)s", id=id)
    where.add("id > %(after)s", after=paging.after(str, ""))
    paging.narrow(where)
    where.add("ended_seq <= %(seq)s", seq=ended_by)
    query = f"""SELECT id, queue, state, min_members, coalesce(held, 0)
                FROM gpuledger.applications LEFT JOIN gpuledger.application_loads USING (generation, id)
                WHERE {where} ORDER BY id"""
    rows = await reading.rows(query, where, paging)
    return paging.page(rows, reading.head.seq, lambda row: row[0], lambda row: ApplicationView(*row))


async def find_ended(reading: Reading, id: str | None, paging: Paging, seq: int) -> list[ApplicationView]:
    """Those that had ended at a position: enough of them to fill a page."""
    return (await find(reading, id, replace(paging, limit=paging.limit + 1), ended_by=seq)).items


async def total(reading: Reading, wanted: None, ended_by: int | None = None) -> Total:
    where = reading.where(APPLICATIONS)
    where.add("ended_seq <= %(seq)s", seq=ended_by)
    return await reading.total("applications", where)


def total_in(state: State, wanted: None) -> Total:
    return Total(len(state.applications))


def find_in(state: State, id: str | None, paging: Paging, ended: list[ApplicationView]) -> Page[ApplicationView]:
    """The live ones of a state, among those that had `ended` by then."""
    views = [to_views.application_view(state, state.applications[id]) for id in paging.first(state.applications, id)]
    views += [replace(view, held=_held(state, view.id)) for view in ended]
    return paging.page(sorted(views, key=lambda view: view.id), state.seq, lambda view: view.id, lambda view: view)
