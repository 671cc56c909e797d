"""What every report is asked: a window, and how to group what falls in it."""

from collections.abc import Collection
from datetime import datetime
from zoneinfo import ZoneInfo

from msgspec import Struct

from ledger.core.model.limits import REPORT_ROWS
from ledger.core.model.refusals import Invalid, TooLarge
from ledger.core.model.reports.report import R, Report
from ledger.core.model.values import EARLIEST
from ledger.log.where import Where
from projections.read_models.reading import Reading
from projections.read_models.usage import Step, steps_over


class Question(Struct, frozen=True):
    start: datetime | None
    end: datetime | None
    by: list[str]
    step: Step | None
    tz: ZoneInfo

    def __post_init__(self) -> None:
        if self.start and self.end and self.start >= self.end:
            raise Invalid("`from` must be before `to`.")

    def check_keys(self, known: Collection[str]) -> None:
        for key in self.by:
            if key not in known:
                raise Invalid(f"`by` takes {', '.join(known)} and step, not {key!r}.")

    def window(self, reading: Reading) -> tuple[datetime, datetime]:
        """It never reaches past now, so one that lies ahead is empty."""
        end = min(self.end or reading.now, reading.now)
        return min(self.start or EARLIEST, end), end

    def bounds(self, start: datetime, end: datetime) -> list[datetime]:
        """The starts of the steps that cover this time, and the end of the last. With no step, its two ends."""
        return steps_over(start, end, self.step, self.tz) if self.step else [start, end]

    async def bounds_from_first(self, reading: Reading, rows: str, where: Where) -> list[datetime]:
        """The window's `bounds`. With no `from`, steps begin at the earliest `at` of these rows, which are SQL."""
        start, end = self.window(reading)
        if self.step and self.start is None:
            start = await reading.connection.value(f"SELECT min(at) FROM ({rows}) AS rows", where.values) or end
        return self.bounds(start, end)

    def report(self, reading: Reading, rows: list[R]) -> Report[R]:
        """A query need fetch no more than `REPORT_ROWS` + 1 of them."""
        check_size(len(rows))
        start, end = self.window(reading)
        return Report(rows, reading.head.seq, self.start and start, end, self.by, self.step, self.tz.key)


def check_size(rows: int) -> None:
    if rows > REPORT_ROWS:
        raise TooLarge(f"That is more than {REPORT_ROWS:,} rows. Take a shorter window, a longer step or fewer keys.")
