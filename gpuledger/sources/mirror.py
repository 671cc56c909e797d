"""A copy of the ledger's live state, kept current by the same `apply` that the ledger runs."""

import asyncio
import logging
import time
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
"""Events are fetched in batches, at most this often, unless someone is in a hurry for them."""

_FACTS = {(fact.type, fact.version): fact for fact in FACTS}


class Mirror:
    """Listeners get the facts of whole commands just applied, or None after the whole state was loaded.

    An event that this version cannot read makes it load the state again. It stays `current` meanwhile, since what it
    has is only behind. It needs a token that is not limited to a queue.
    """

    def __init__(self, client: AsyncClient) -> None:
        self._client = client
        self._hash = ""
        self._unfinished: list[EventView] = []
        self._unknown_types: set[str] = set()
        self._stale, self._next_load = False, 0.0
        self._moved, self._awaited, self._intact = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self.state = State()
        self.current = False
        self.listeners: list[Callable[[list[Fact] | None], None]] = []

    async def load(self) -> None:
        started = time.monotonic()
        view = await self._client.state()
        self.state, self._hash, self._unfinished, self._stale = state_of(view), view.hash, [], False
        self._tell(None)
        # However many events are unknown, it rests between two loads for as long as one takes.
        ended = time.monotonic()
        self._next_load = ended + min(max(BATCH_SECONDS, ended - started), POLL_SECONDS)

    async def run(self) -> None:
        try:
            while True:
                await self._advance()
        finally:
            self.current = False

    async def intact(self) -> None:
        """Wait while `state` is not one that the ledger ever had: until the first load, or after an event failed."""
        while not self._intact.is_set():
            await self._intact.wait()

    async def reach(self, seq: int, seconds: float = 30, *, hurry: bool = True) -> None:
        """Wait until the mirror has that position. If it is late, the ledger refuses whatever was decided wrongly.

        Without `hurry` it fetches at its usual pace, so that a crowd of waiters causes no more requests than none.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while self.state.seq < seq:
                    if hurry:
                        self._awaited.set()
                    await self._moved.wait()

    async def _advance(self) -> None:
        try:
            if self._stale:
                await asyncio.sleep(self._next_load - time.monotonic())
                await self.load()
            elif await self._follow() < limits.PAGE_ROWS and not self._stale:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._awaited.wait(), BATCH_SECONDS)
        except (LedgerError, ImpossibleEvent) as error:
            log.warning("Following the ledger: %s", error)
            # `Invalid` says that the log no longer passes through what the mirror has.
            self._stale |= isinstance(error, Invalid | ImpossibleEvent)
            self.current = False
            await asyncio.sleep(1)

    async def _follow(self) -> int:
        after = self.state.seq + len(self._unfinished)
        head = f"{after}:{self._unfinished[-1].hash if self._unfinished else self._hash}"
        page = await self._client.poll(after, POLL_SECONDS if self.current else 0, head=head, limit=limits.PAGE_ROWS)
        events = self._unfinished + page.items
        whole = max((position + 1 for position, event in enumerate(events) if event.last), default=0)
        events, self._unfinished = events[:whole], events[whole:]
        # All are read before any is applied, so that an unknown one leaves no half of a command behind.
        facts = [fact for event in events if (fact := self._read(event)) is not None]
        if len(facts) < len(events):
            self._stale = True
        else:
            for event, fact in zip(events, facts, strict=True):
                self._apply(event, fact)
            self._tell(facts)
        return len(page.items)

    def _read(self, event: EventView) -> Fact | None:
        with suppress(KeyError, msgspec.ValidationError):
            return msgspec.convert(event.data, _FACTS[event.type, event.version])
        if event.type not in self._unknown_types:
            self._unknown_types.add(event.type)
            advice = "Each such event makes it load the whole state; upgrade it."
            log.warning("This program cannot read %s version %d. %s", event.type, event.version, advice)
        return None

    def _apply(self, event: EventView, fact: Fact) -> None:
        try:
            apply(self.state, Event(event.seq, event.time, event.actor, fact))
        except Exception as error:
            self._intact.clear()
            raise ImpossibleEvent(f"Event {event.seq} cannot be applied: {error!r}") from error
        self._hash = event.hash

    def _tell(self, facts: list[Fact] | None) -> None:
        self.current = True
        self._intact.set()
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
