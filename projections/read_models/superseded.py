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
        return to_views.queue_view(state, path)

    def other_writes(self, state: State, changes: Changes) -> Iterable[Write]:
        return ()

    async def others_agree(self, connection: Connection, generation: int, state: State) -> bool:
        return True


SUPERSEDED: tuple[Projection, ...] = (DevicesWithoutQuarantine(), NodesWithEveryName(), QueuesWithEveryName())
