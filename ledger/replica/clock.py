"""The time of events and leases: the database's, carried forward by a monotonic clock, and proof against its steps.

The log's time cannot go back. One event stamped by a clock that had jumped a year ahead would hold every later event,
and every expiry, at that moment for a year. So a step of the database's clock is followed only once it has lasted.
"""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from msgspec import Struct

log = logging.getLogger(__name__)

STEP_SECONDS = 1
"""Less than this is drift, and is followed at once."""

LASTING_SECONDS = 300
AGREEING_SECONDS = 60
"""A first reading is believed at once if this machine's clock, or a log's last event, is this close to it."""

# It goes on while the machine sleeps, which would otherwise look like a step.
_ELAPSED = partial(time.clock_gettime, getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


class _Offset(Struct, frozen=True):
    """The bounds of the database's clock less the monotonic one."""

    low: float
    high: float

    def narrowed(self, by: "_Offset") -> "_Offset | None":
        """Moved only as far as it takes to agree with a new reading. None if that is a step."""
        if by.low > self.high + STEP_SECONDS or by.high < self.low - STEP_SECONDS:
            return None
        return _Offset(min(max(self.low, by.low), by.high), max(min(self.high, by.high), by.low))


class Clock:
    def __init__(self, monotonic: Callable[[], float] = _ELAPSED, wall: Callable[[], float] | None = None) -> None:
        self.monotonic, self._wall = monotonic, wall or time.time
        self._offset: _Offset | None = None
        self._doubted: _Offset | None = None
        self._doubted_since = 0.0

    def now(self) -> datetime:
        if self._offset is None:
            raise RuntimeError("The time is not known yet.")
        return datetime.fromtimestamp(self.monotonic() + self._offset.low, UTC)

    def now_if_known(self) -> datetime | None:
        return None if self._offset is None else self.now()

    @property
    def doubts(self) -> bool:
        """Whether the database's clock shows a time that is not believed."""
        return self._doubted is not None

    def correct(self, asked: float, database: datetime) -> None:
        """The database read its clock between `asked`, by the monotonic clock, and now."""
        now = self.monotonic()
        reading = _Offset(database.timestamp() - now, database.timestamp() - asked)
        if self._offset is not None and (narrowed := self._offset.narrowed(reading)):
            self._offset, self._doubted = narrowed, None
        elif self._doubted is not None and (narrowed := self._doubted.narrowed(reading)):
            self._doubted = narrowed
            if now - self._doubted_since >= LASTING_SECONDS:
                log.warning("Postgres's clock has been steady for %d s, and is believed.", LASTING_SECONDS)
                self._offset, self._doubted = narrowed, None
        else:
            self._doubted, self._doubted_since = reading, now
            self.confirm(self._wall())
            if self.doubts:
                apart = reading.low - (self._wall() - now if self._offset is None else self._offset.low)
                log.warning(
                    "Postgres's clock is %+.0f s from this replica's time. It is believed if that lasts.", apart
                )
            return
        self.confirm(self._wall())

    def confirm(self, about_now: float) -> None:
        """Believe a first reading if this other witness agrees with it."""
        first = self._doubted if self._offset is None else None
        if first is not None and abs(self.monotonic() + first.low - about_now) <= AGREEING_SECONDS:
            self._offset, self._doubted = first, None
