"""A copy of the ledger's live state, kept current by the same `apply` that the ledger runs."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

import msgspec

from ledger.client import AsyncClient
from ledger.core.model import limits
from ledger.core.model.events import FACTS, Event, Fact
from ledger.core.model.refusals import Invalid, LedgerError
from ledger.core.model.values import Ask, Device, Gpus
from ledger.core.model.views import AllocationView, EventView, StateView
from ledger.core.state.apply import apply
from ledger.core.state.lifecycle import ImpossibleEvent
from ledger.core.state.loads import charge_of
from ledger.core.state.records import Allocation, Application, Conflict, DeviceRecord, GrantRecord, Node, Queue
from ledger.core.state.state import State

log = logging.getLogger(__name__)

POLL_SECONDS = 10
BATCH_SECONDS = 0.1
"""Events are fetched in batches, at most this often, unless someone is waiting for them."""

_FACTS = {(fact.type, fact.version): fact for fact in FACTS}


class UnknownEvent(LedgerError):
    """The log has an event that this version cannot apply."""


class Mirror:
    """Listeners get the facts just applied, or None after the whole state was loaded."""

    def __init__(self, client: AsyncClient) -> None:
        self._client = client
        self._hash = ""
        self._unfinished: list[EventView] = []
        self._moved, self._awaited = asyncio.Event(), asyncio.Event()
        self.state = State()
        self.current = False
        self.listeners: list[Callable[[list[Fact] | None], None]] = []

    async def load(self) -> None:
        view = await self._client.state()
        self.state, self._hash, self._unfinished = state_of(view), view.hash, []
        self._tell(None)

    async def run(self) -> None:
        stale = False
        while True:
            try:
                if stale:
                    await self.load()
                    stale = False
                if await self._follow() < limits.PAGE_ROWS:
                    with suppress(TimeoutError):
                        await asyncio.wait_for(self._awaited.wait(), BATCH_SECONDS)
            except (LedgerError, ImpossibleEvent, msgspec.ValidationError) as error:
                log.warning("Following the ledger: %s", error)
                # `Invalid` says that the log no longer passes through what the mirror has.
                stale = stale or isinstance(error, Invalid | UnknownEvent | ImpossibleEvent | msgspec.ValidationError)
                self.current = False
                await asyncio.sleep(1)

    async def reach(self, seq: int, seconds: float = 30) -> None:
        """Wait until the mirror has that position. If it is late, the ledger refuses whatever was decided wrongly."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.state.seq < seq:
                    self._awaited.set()
                    await self._moved.wait()

    async def _follow(self) -> int:
        after = self.state.seq + len(self._unfinished)
        head = f"{after}:{self._unfinished[-1].hash if self._unfinished else self._hash}"
        page = await self._client.poll(after, POLL_SECONDS if self.current else 0, head=head, limit=limits.PAGE_ROWS)
        events = self._unfinished + page.items
        whole = max((position + 1 for position, event in enumerate(events) if event.last), default=0)
        self._unfinished = events[whole:]
        self._tell([self._apply(event) for event in events[:whole]])
        return len(page.items)

    def _apply(self, event: EventView) -> Fact:
        if (event.type, event.version) not in _FACTS:
            raise UnknownEvent(f"{event.type} version {event.version} is unknown here; upgrade this program")
        fact = msgspec.convert(event.data, _FACTS[event.type, event.version])
        apply(self.state, Event(event.seq, event.time, event.actor, fact))
        self._hash = event.hash
        return fact

    def _tell(self, facts: list[Fact] | None) -> None:
        self.current = True
        for listener in self.listeners:
            listener(facts)
        self.state.forget()
        self._awaited.clear()
        self._moved.set()
        self._moved.clear()


def state_of(view: StateView) -> State:
    """Enough of a state to apply events to, and to ask what fits. The queues' totals start from zero."""
    state = State()
    state.seq = view.seq
    for queue in view.queues:
        state.put_queue(queue.path, Queue(queue.path, queue.max, queue.guaranteed, queue.closed))
        state.put_totals(queue.path, [0, 0, 0, 0])
    for n in view.nodes:
        state.put_node(n.id, Node(n.id, n.resources, n.labels, n.devices, n.cordoned, n.missing, n.reason))
    instances: dict[str | None, list[str]] = {}
    for d in view.devices:
        instances.setdefault(d.parent, []).append(d.id)
    for d in view.devices:
        spec = Device(d.id, d.index, d.model, d.memory_mib, d.milli, d.slots, d.parent)
        record = DeviceRecord(spec, d.node, d.healthy, d.reason, d.present, instances=tuple(instances.get(d.id, ())))
        state.put_device(d.id, record)
    for a in view.applications:
        state.put_application(a.id, Application(a.id, a.queue, a.min_members, a.state))
    for allocation in view.allocations:
        state.put_allocation(allocation.id, _allocation(allocation))
    return state


def _allocation(view: AllocationView) -> Allocation:
    gpus = Gpus(view.gpus.count, view.gpus.milli, view.gpus.memory_mib, view.gpus.models) if view.gpus else None
    ask = Ask(view.name, view.queue, view.application, view.labels, view.node_selector, view.resources, gpus)
    grant = None
    if view.node and view.granted_at:
        grant = GrantRecord(
            seq=0,
            node=view.node,
            shares=view.grants,
            charge=charge_of(view.resources, view.grants),
            granted_at=view.granted_at,
            owner=view.owner,
            expires_at=view.expires_at,
            assumed=view.assumed,
            conflict=Conflict(view.devices, [], (), view.granted_at) if view.conflicted else None,
            steps=view.steps,
            bound_at=view.bound_at,
        )
    return Allocation(
        view.id, ask, view.asked_at, view.asked_by, 0, view.state, view.attempt, grant, view.undo, view.reason
    )
