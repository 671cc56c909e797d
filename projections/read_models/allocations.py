"""Every allocation that there ever was, as it now stands."""

from collections.abc import Iterable
from typing import Any, Literal

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.values import HELD, Phase, is_within
from ledger.core.model.views import AllocationView, Page
from ledger.core.rules import recall
from ledger.core.state import to_views
from ledger.core.state.changes import Changes
from ledger.core.state.records import Allocation
from ledger.core.state.state import State
from ledger.log import read
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name
from projections.read_models import sql
from projections.read_models.reading import Paging, Reading, Where, count

allocations = sql.table(
    "allocations",
    sa.Column("id", Name, primary_key=True),
    sa.Column("seq", sa.BigInteger, nullable=False),
    sa.Column("live", sa.Boolean, nullable=False),
    sa.Column("owes_undo", sa.Boolean, nullable=False),
    sa.Column("revived", sa.Boolean, nullable=False),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("queue", Name, nullable=False),
    sa.Column("node", Name),
    sa.Column("devices", pg.ARRAY(sa.Text)),
    sa.Column("application", Name),
    # The start of the name, which fits an index entry where the whole might not.
    sa.Column("short_name", Name),
    sa.Column("labels", pg.JSONB),
    sa.Column("view", pg.JSON, nullable=False),
    sa.Index("allocations_live", "generation", "id", postgresql_where=sa.text("live")),
    sa.Index("allocations_ended", "generation", "seq", postgresql_where=sa.text("NOT live")),
    sa.Index("allocations_revived", "generation", "id", postgresql_where=sa.text("revived")),
    sa.Index("allocations_node", "generation", "node", postgresql_where=sa.text("node IS NOT NULL")),
    sa.Index(
        "allocations_application", "generation", "application", postgresql_where=sa.text("application IS NOT NULL")
    ),
    sa.Index("allocations_name", "generation", "short_name", postgresql_where=sa.text("short_name IS NOT NULL")),
)

PUT = sql.put(allocations)
SHORT_NAME = 200


class Allocations:
    name = "allocations"
    version = 1
    tables: tuple[sa.Table, ...] = (allocations,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        yield PUT, [_row(allocation) for allocation in changes.allocations.values()]

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        return await count(connection, "allocations", generation, "live") == len(state.allocations)


def _row(allocation: Allocation) -> dict[str, Any]:
    view = to_views.allocation_view(allocation)
    return {
        "id": view.id,
        "seq": allocation.seq,
        "live": allocation.live,
        "owes_undo": bool(view.undo),
        "revived": allocation.revived,
        "state": view.state,
        "queue": view.queue,
        "node": view.node,
        "devices": allocation.grant.lineage if allocation.grant and view.devices else None,
        "application": view.application,
        "short_name": view.name and view.name[:SHORT_NAME],
        "labels": view.labels or None,
        "view": view,
    }


ALLOCATIONS = Allocations()


class AllocationFilter(Struct, frozen=True):
    id: str | None = None
    state: Phase | Literal["held"] | None = None
    queue: str | None = None
    node: str | None = None
    device: str | None = None
    application: str | None = None
    name: str | None = None
    labels: tuple[tuple[str, str], ...] = ()
    owes_undo: bool | None = None

    @property
    def only_live(self) -> bool:
        return self.state not in (None, "released") or self.owes_undo is True

    def keeps(self, view: AllocationView) -> bool:
        return (
            (view.state in HELD if self.state == "held" else self.state in (None, view.state))
            and (self.queue is None or is_within(view.queue, self.queue))
            and self.node in (None, view.node)
            and (self.device is None or any(self.device in (share.device, share.parent) for share in view.grants))
            and self.application in (None, view.application)
            and self.name in (None, view.name)
            and all(view.labels.get(key) == value for key, value in self.labels)
            and self.owes_undo in (None, bool(view.undo))
        )


async def _where(reading: Reading, wanted: AllocationFilter) -> Where:
    where = reading.where(ALLOCATIONS)
    where.add("id = %(id)s", id=wanted.id)
    if wanted.only_live:
        where.add("live")
    where.add(
        "state = ANY(%(states)s)", states=sorted(HELD) if wanted.state == "held" else wanted.state and [wanted.state]
    )
    where.add_queue(wanted.queue)
    where.add("node = %(node)s", node=wanted.node)
    await where.add_device(reading, wanted.device)
    where.add("application = %(application)s", application=wanted.application)
    where.add(f"short_name = left(%(name)s, {SHORT_NAME}) AND view ->> 'name' = %(name)s", name=wanted.name)
    where.add_labels(wanted.labels)
    where.add("owes_undo = %(owes_undo)s", owes_undo=wanted.owes_undo)
    return where


async def find(reading: Reading, wanted: AllocationFilter, paging: Paging) -> Page[AllocationView]:
    return await reading.views("allocations", await _where(reading, wanted), paging, AllocationView)


async def find_ended(reading: Reading, wanted: AllocationFilter, paging: Paging, seq: int) -> list[AllocationView]:
    """Those that were no longer live at a position, as they stood then: enough of them to fill a page."""
    if wanted.only_live:
        return []
    where = await _where(reading, wanted)
    where.add("NOT live AND seq <= %(seq)s", seq=seq)
    views = (await reading.views("allocations", where, Paging(paging.limit + 1, paging.cursor), AllocationView)).items
    # Only a revival changes one that has ended. What those were at the time is in the log.
    where = reading.where(ALLOCATIONS)
    where.add("revived AND seq > %(seq)s AND id > %(after)s", seq=seq, after=paging.after(str, ""))
    where.add("id = %(id)s", id=wanted.id)
    rows = await reading.connection.rows(f"SELECT id FROM gpuledger.allocations WHERE {where}", where.values)
    events = await read.about(reading.connection, reading.head.id, [id for (id,) in rows], seq)
    revived = [to_views.allocation_view(one) for one in recall.allocations_from(events).values() if not one.live]
    return views + [view for view in revived if wanted.keeps(view)]


def find_in(
    state: State, wanted: AllocationFilter, paging: Paging, ended: list[AllocationView]
) -> Page[AllocationView]:
    """The live ones of a state, among those that had `ended` by then."""
    ids = paging.first(
        state.allocations, wanted.id, lambda id: wanted.keeps(to_views.allocation_view(state.allocations[id]))
    )
    views = sorted([*(to_views.allocation_view(state.allocations[id]) for id in ids), *ended], key=lambda view: view.id)
    return paging.page(views, state.seq, lambda view: view.id, lambda view: view)
