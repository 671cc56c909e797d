"""The time that events get. It follows the database's clock, so that leaders with skewed clocks still agree."""

from datetime import UTC, datetime, timedelta


class Clock:
    def __init__(self) -> None:
        self._offset = timedelta()

    def now(self) -> datetime:
        return datetime.now(UTC) + self._offset

    def correct(self, asked: datetime, database: datetime) -> None:
        """The database read its clock between `asked` and now. Move only as far as it takes to agree with that."""
        if database < asked:
            self._offset += database - asked
        elif database > (now := self.now()):
            self._offset += database - now
