"""Slowing down the refusals to a caller that floods the replica, which would otherwise do nothing but refuse it."""

import asyncio

REFUSALS_A_SECOND = 500
AT_ONCE_SECONDS = 2.0
"""A caller's first refusals, as many as it gets in this time, are not held back."""

LONGEST_SECONDS = 5.0
"""Less than clients wait for an answer, so that they still learn that nothing was written."""

SHARED_SECONDS = 5.0
"""Refusals are held back only so long after another caller's request. A lone caller would just pile up connections."""

COSTLY = 20
"""How many refusals at the door one counts for that came after a query had begun."""

REMEMBERED = 1000


class Pacing:
    """A connection's next request waits for the last one's answer, so a late refusal is backpressure on its caller."""

    def __init__(self) -> None:
        self._paid_at: dict[str, float] = {}
        self._latest: str | None = None
        self._shared_until = 0.0

    def note(self, caller: str, now: float) -> None:
        """Call it for each request."""
        if self._latest not in (None, caller):
            self._shared_until = now + SHARED_SECONDS
        self._latest = caller

    def delay(self, caller: str, now: float, cost: int = 1) -> float:
        """Count a refusal, and say how long to hold it back."""
        if len(self._paid_at) >= REMEMBERED and caller not in self._paid_at:
            self._paid_at = {name: paid for name, paid in self._paid_at.items() if paid > now}
        paid = max(now, self._paid_at.get(caller, now)) + cost / REFUSALS_A_SECOND
        paid = self._paid_at[caller] = min(paid, now + AT_ONCE_SECONDS + LONGEST_SECONDS)
        return max(0.0, paid - now - AT_ONCE_SECONDS) if now < self._shared_until else 0.0

    async def wait(self, caller: str, cost: int = 1) -> None:
        if delay := self.delay(caller, asyncio.get_running_loop().time(), cost):
            await asyncio.sleep(delay)
