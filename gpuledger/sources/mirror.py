"""A copy of the ledger's live state, kept current by the same `apply` that the ledger runs."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec

from ledger.client import AsyncClient
from ledger.core.model import limits
from ledger.core.model.events import FACT_CLASSES, AnyFact, Event, Fact
from ledger.core.model.refusals import Invalid, LedgerError
from ledger.core.model.views import EventView
from ledger.core.state.apply import apply
from ledger.core.state.from_views import state_of
from ledger.core.state.records import ImpossibleEvent
from ledger.core.state.state import State

log = logging.getLogger(__name__)

POLL_SECONDS = 10
BATCH_SECONDS = 0.1
"""Events are fetched in batches, at most this often, unless someone is in a hurry for them."""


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
            elif await self._follow() and not self._stale:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._awaited.wait(), BATCH_SECONDS)
        except (LedgerError, ImpossibleEvent) as error:
            log.warning("Following the ledger: %s", error)
            # `Invalid` says that the log no longer passes through what the mirror has.
            self._stale |= isinstance(error, Invalid | ImpossibleEvent)
            self.current = False
            await asyncio.sleep(1)

    async def _follow(self) -> bool:
        """Whether it has caught up."""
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
            self._tell([*facts])
        return page.next is None

    def _read(self, event: EventView) -> AnyFact | None:
        with suppress(KeyError, msgspec.ValidationError):
            return msgspec.convert(event.data, FACT_CLASSES[event.type, event.version])
        if event.type not in self._unknown_types:
            self._unknown_types.add(event.type)
            advice = "Each such event makes it load the whole state; upgrade it."
            log.warning("This program cannot read %s version %d. %s", event.type, event.version, advice)
        return None

    def _apply(self, event: EventView, fact: AnyFact) -> None:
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
