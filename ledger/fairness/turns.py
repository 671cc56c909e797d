"""Taking turns at something that serves a few at a time, such as a pool of connections or a process."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from ledger.fairness.shares import current_caller

GIVE_WAY_SECONDS = 0.5


@dataclass
class _Caller:
    used: float
    """The seconds of its turns, counted on from where the others stood when it came."""

    held: int = 0
    last_given: float | None = None
    waiting: deque[asyncio.Future[None]] = field(default_factory=deque)


class Turns:
    """The next turn goes to the caller that has the fewest, and then has used the least time. Its own go in order.

    A turn cannot be taken back, so there may be `spare` ones, which only a caller that has none gets.
    """

    def __init__(self, slots: int, spare: int = 0) -> None:
        self._slots, self._spare = slots, spare
        self._callers: dict[str, _Caller] = {}
        self._held = 0
        self._urgent: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    def give_way_to(self, name: str, still: bool) -> None:
        """While a caller has work that matters more, another's turns overlap only if they begin some time apart.

        So short turns go one at a time, and a long one does not keep out those behind it.
        """
        if still:
            self._urgent.add(name)
        else:
            self._urgent.discard(name)
        if self._callers:
            self._hand_out()

    @asynccontextmanager
    async def turn(self, until: float | None = None) -> AsyncIterator[None]:
        """One for the current caller. Raises `TimeoutError` if none has come by that time of the event loop."""
        name, loop = current_caller.get(), asyncio.get_running_loop()
        if (caller := self._callers.get(name)) is None:
            caller = self._callers[name] = _Caller(max((one.used for one in self._callers.values()), default=0))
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
                self._charge(caller, 0 if began is None else loop.time() - began)
            else:
                caller.waiting.remove(given)
            if not (caller.held or caller.waiting):
                del self._callers[name]
            self._hand_out()

    def _charge(self, caller: _Caller, seconds: float) -> None:
        if caller.waiting:  # Those that have had no turn yet go before its next.
            for other in self._callers.values():
                if other.last_given is None:
                    other.used = min(other.used, caller.used)
        caller.used += seconds

    def _hand_out(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        while self._held < self._slots + self._spare:
            now, is_spare = loop.time(), self._held >= self._slots
            waiting = [
                (self._not_before(name, one), one)
                for name, one in self._callers.items()
                if one.waiting and not (is_spare and one.held)
            ]
            if not (ready := [one for time, one in waiting if time <= now]):
                self._timer = loop.call_at(min(time for time, _ in waiting), self._hand_out) if waiting else None
                return
            caller = min(ready, key=lambda one: (one.held, one.used))
            self._held, caller.held, caller.last_given = self._held + 1, caller.held + 1, now
            caller.waiting.popleft().set_result(None)

    def _not_before(self, name: str, caller: _Caller) -> float:
        if caller.held and caller.last_given is not None and self._urgent - {name}:
            return caller.last_given + GIVE_WAY_SECONDS
        return 0
