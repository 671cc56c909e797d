"""The time that events get: the database's, carried forward between commits by a monotonic clock.

This machine's wall clock is never read. The log's time cannot go back, so one event stamped by a clock that had
jumped a day ahead would hold every later event, and every expiry, at that moment for a day.
"""

import time
from datetime import UTC, datetime, timedelta


class Clock:
    """It starts in the distant past, and is right from its first correction."""

    def __init__(self) -> None:
        self._origin = datetime.fromtimestamp(0, UTC)

    def now(self) -> datetime:
        return self._origin + timedelta(seconds=time.monotonic())

    def correct(self, asked: datetime, database: datetime) -> None:
        """The database read its clock between `asked` and now. Move only as far as it takes to agree with that."""
        if database < asked:
            self._origin += database - asked
        elif database > (now := self.now()):
            self._origin += database - now
