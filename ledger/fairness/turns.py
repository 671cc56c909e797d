"""Taking turns at something that serves a few at a time, such as a pool of connections or a process."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from ledger.fairness.shares import current_caller


@dataclass
class _Caller:
    used: float
    """The seconds of its turns, counted on from where the others stood when it came."""

    held: int = 0
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)


class Turns:
    """The next turn goes to the caller that has the fewest, and then has used the least time. Its own go in order.

    A turn cannot be taken back, so there may be `spare` ones, which only a caller that has none gets.
    """

    def __init__(self, slots: int, spare: int = 0) -> None:
        self._slots, self._spare = slots, spare
        self._callers: dict[str, _Caller] = {}
        self._held, self._most_used, self._one_each = 0, 0.0, False

    def limit_to_one_each(self, limited: bool) -> None:
        """For as long as other work matters more."""
        self._one_each = limited
        if self._callers:
            self._hand_out()

    @asynccontextmanager
    async def turn(self, until: float | None = None) -> AsyncIterator[None]:
        """One for the current caller. Raises `TimeoutError` if none has come by that time of the event loop."""
        name, loop = current_caller.get(), asyncio.get_running_loop()
        caller = self._callers.get(name) or self._callers.setdefault(name, _Caller(self._most_used))
        given, began = loop.create_future(), None
        caller.waiting.append(given)
        self._hand_out()
        try:
            if not given.done():
                async with asyncio.timeout_at(until):
                    await asyncio.shield(given)  # It stays pending, so that only `_hand_out` ever settles it.
            began = loop.time()
            yield
        finally:
            if given.done():
                self._held, caller.held = self._held - 1, caller.held - 1
                caller.used += 0 if began is None else loop.time() - began
                self._most_used = max(self._most_used, caller.used)
            else:
                caller.waiting.remove(given)
            if not (caller.held or caller.waiting):
                del self._callers[name]
            self._hand_out()

    def _hand_out(self) -> None:
        while self._held < self._slots + self._spare:
            waiting = [caller for caller in self._callers.values() if caller.waiting]
            caller = min(waiting, key=lambda one: (one.held, one.used), default=None)
            if caller is None or (caller.held and (self._one_each or self._held >= self._slots)):
                return
            self._held, caller.held = self._held + 1, caller.held + 1
            caller.waiting.popleft().set_result(None)
