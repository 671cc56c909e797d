"""The views and lists of a cluster: from the projections for the present, from a replayed state for the past."""

import copy
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any, Self, TypeVar

import msgspec
from msgspec import Struct

from ledger.core.model.filters import AllocationFilter, DeviceFilter
from ledger.core.model.views import (
    AllocationView,
    ApplicationView,
    DeviceView,
    NodeView,
    Page,
    QueueView,
    SchedulerView,
)
from ledger.core.state import to_views
from ledger.log.database import Database
from ledger.log.replay import Replay
from projections.history.past import Past
from projections.read_models import allocations, applications, devices, nodes, queues
from projections.read_models.reading import Paging, Reading, Total, reading

T = TypeVar("T")
W = TypeVar("W")


class Moment(Struct, frozen=True):
    """A time or a position. With neither, the present."""

    at: datetime | None = None
    seq: int | None = None


class Queries:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.past = Past(database)
        self.present = Past(database, lets_finish=True)
        """A process of its own, so that the past neither holds up the present nor displaces its states."""

        self.line = Past(database, lets_finish=True)
        """And one for the line, which waiters ask for every second and which must not wait behind `explain`."""

    def on(self, database: Database) -> Self:
        """The same processes, with connections from another view of the database."""
        view = copy.copy(self)
        view.database = database
        return view

    async def close(self) -> None:
        await self.past.close()
        await self.present.close()
        await self.line.close()

    def forget(self, cluster: int) -> None:
        self.past.forget(cluster)
        self.present.forget(cluster)

    def process_for(self, moment: Moment) -> Past:
        return self.present if moment == Moment() else self.past

    async def nodes(self, cluster: str, id: str | None, paging: Paging, moment: Moment) -> Page[NodeView]:
        return await self._find(cluster, id, paging, moment, nodes.find, nodes.find_in)

    async def devices(self, cluster: str, wanted: DeviceFilter, paging: Paging, moment: Moment) -> Page[DeviceView]:
        return await self._find(cluster, wanted, paging, moment, devices.find, devices.find_in)

    async def queues(self, cluster: str, path: str | None, paging: Paging, moment: Moment) -> Page[QueueView]:
        return await self._find(cluster, path, paging, moment, queues.find, queues.find_in)

    async def applications(self, cluster: str, id: str | None, paging: Paging, moment: Moment) -> Page[ApplicationView]:
        find, find_in, find_ended = applications.find, applications.find_in, applications.find_ended
        return await self._find(cluster, id, paging, moment, find, find_in, find_ended)

    async def allocations(
        self, cluster: str, wanted: AllocationFilter, paging: Paging, moment: Moment
    ) -> Page[AllocationView]:
        find, find_in, find_ended = allocations.find, allocations.find_in, allocations.find_ended
        return await self._find(cluster, wanted, paging, moment, find, find_in, find_ended)

    async def allocations_total(self, cluster: str, wanted: AllocationFilter, moment: Moment) -> Total:
        return await self._total(cluster, wanted, moment, allocations.total, allocations.total_in)

    async def applications_total(self, cluster: str, moment: Moment) -> Total:
        return await self._total(cluster, None, moment, applications.total, applications.total_in)

    async def schedulers(self, cluster: str, name: str | None, paging: Paging, moment: Moment) -> Page[SchedulerView]:
        return await self.ask(cluster, moment, _schedulers, name, paging)

    async def state(self, cluster: str, moment: Moment) -> bytes:
        """A `StateView`, as JSON."""
        return await self.ask(cluster, moment, _encoded_state)

    async def ask(self, cluster: str, moment: Moment, question: Callable[..., T], *args: Any) -> T:
        """Put a question to the whole state at a moment. It takes a `Replay` first: see `Past.ask`."""
        async with reading(self.database, cluster) as look:
            seq = await look.position(moment.at, moment.seq)
        return await self.process_for(moment).ask(look.head.id, look.head.seq if seq is None else seq, question, *args)

    async def _find(
        self,
        cluster: str,
        wanted: W,
        paging: Paging,
        moment: Moment,
        find: Callable[[Reading, W, Paging], Awaitable[Page[T]]],
        find_in: Callable[..., Page[T]],
        find_ended: Callable[[Reading, W, Paging, int], Awaitable[list[T]]] | None = None,
    ) -> Page[T]:
        """A state holds only what was live. What had ended by then comes from the projection."""
        async with reading(self.database, cluster) as look:
            seq = await look.position(moment.at, moment.seq)
            if seq is None:
                return await find(look, wanted, paging)
            ended = [await find_ended(look, wanted, paging, seq)] if find_ended else []
        page: Page[T] = await self.past.ask(look.head.id, seq, _of_state, find_in, wanted, paging, *ended)
        return page

    async def _total(
        self,
        cluster: str,
        wanted: W,
        moment: Moment,
        total: Callable[[Reading, W, int | None], Awaitable[Total]],
        total_in: Callable[..., Total],
    ) -> Total:
        async with reading(self.database, cluster) as look:
            seq = await look.position(moment.at, moment.seq)
            found = await total(look, wanted, seq)
        return found if seq is None else found + await self.past.ask(look.head.id, seq, _of_state, total_in, wanted)


def _of_state(replay: Replay, find_in: Callable[..., Any], *args: Any) -> Any:
    return find_in(replay.state, *args)


def _schedulers(replay: Replay, name: str | None, paging: Paging) -> Page[SchedulerView]:
    known = replay.state.schedulers
    return paging.bounded_page(
        (known[id] for id in paging.first(known, name)), replay.state.seq, lambda view: view.name
    )


def _encoded_state(replay: Replay) -> bytes:
    return msgspec.json.encode(to_views.state_view(replay.state, replay.hash))
