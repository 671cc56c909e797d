"""Earlier versions of projections. A leader keeps such a generation current until its successor has been built."""

from collections.abc import Iterable

import sqlalchemy as sa

from ledger.core.model import format1_views
from ledger.core.model.views import QueueView
from ledger.core.state import to_views
from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log.database import Connection
from ledger.log.projection import Projection, Write
from projections.read_models import grant_rows
from projections.read_models.allocations import Allocations
from projections.read_models.conflicts import Conflicts
from projections.read_models.devices import DROP, Devices
from projections.read_models.nodes import Nodes, loads, nodes
from projections.read_models.queues import Queues, queues


class DevicesWithoutQuarantine(Devices):
    version = 1

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        for statement, rows in super().writes(state, changes):
            if statement is not DROP:
                views = format1_views.narrowed([row["view"] for row in rows], format1_views.DEVICE)
                rows = [row | {"view": view} for row, view in zip(rows, views, strict=True)]
            yield statement, rows


class NodesWithEveryName(Nodes):
    version = 1
    tables: tuple[sa.Table, ...] = (nodes, loads)

    def used(self, state: State, id: str) -> dict[str, int]:
        return to_views.node_use(state, id)

    def other_writes(self, state: State, changes: Changes) -> Iterable[Write]:
        return ()

    async def others_agree(self, connection: Connection, generation: int, state: State) -> bool:
        return True


class QueuesWithEveryName(Queues):
    version = 1
    tables: tuple[sa.Table, ...] = (queues,)

    def view(self, state: State, path: str) -> QueueView:
        view: QueueView = format1_views.narrowed([to_views.queue_view(state, path)], format1_views.QUEUE)[0]
        return view

    def other_writes(self, state: State, changes: Changes) -> Iterable[Write]:
        return ()

    async def others_agree(self, connection: Connection, generation: int, state: State) -> bool:
        return True


class AllocationsWithWholeViews(Allocations):
    version = 1

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        for statement, rows in super().writes(state, changes):
            whole = [{"seq": one.seq, "view": to_views.allocation_view(one)} for one in changes.allocations.values()]
            yield statement, [row | more for row, more in zip(rows, whole, strict=True)]


class GrantsAsLastKnown(grant_rows.Grants):
    """Of the later columns it fills only `corrected_seq`, or a corrected guess would be charged twice."""

    version = 1
    tables: tuple[sa.Table, ...] = (grant_rows.grants,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        for statement, rows in super().writes(state, changes):
            if statement is grant_rows.CORRECT:
                yield statement, rows
        yield (
            grant_rows.PUT,
            [
                grant_rows.basic_row(allocation, grant)
                | {"span": grant_rows.span_of(grant.granted_at, grant.ended_at), "shares": grant.shares}
                | {"corrected_seq": changes.corrected.get(grant.seq)}
                for allocation, grant in changes.grants.values()
            ],
        )


class ConflictsAsLastKnown(Conflicts):
    version = 1

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        for statement, rows in super().writes(state, changes):
            views = format1_views.narrowed([row["view"] for row in rows], format1_views.CONFLICT)
            yield statement, [row | {"view": view, "closed_seq": None} for row, view in zip(rows, views, strict=True)]


SUPERSEDED: tuple[Projection, ...] = (
    DevicesWithoutQuarantine(),
    NodesWithEveryName(),
    QueuesWithEveryName(),
    AllocationsWithWholeViews(),
    GrantsAsLastKnown(),
    ConflictsAsLastKnown(),
)
