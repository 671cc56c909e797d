"""A table's times: seconds from its start, Unix time, or dates. One that could mean two things is refused."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal
from typing import NamedTuple

from gpuledger.errors import BadInput
from gpuledger.sources.files import durations, numbers
from gpuledger.sources.files.table import Row
from ledger.core.model.values import EARLIEST, rfc3339

# As seconds from a start, this many would be 31 years.
_UNIX_FROM = 10**9
# The years 2009 to 2036, as a spreadsheet keeps a date: in days since 1900.
_SPREADSHEET_DAYS = range(40_000, 50_000)
_NEVER = ("unknown", "nat")
_YEAR_FIRST = re.compile(r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?P<rest>[ T].*)?", re.ASCII)
_DOTTED = re.compile(r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4})(?P<rest> .*)?", re.ASCII)
_YEAR_LAST = re.compile(r"\d\d?[-/]\d\d?[-/]\d{2,4}\b.*", re.ASCII)
_DAY, _MONTH, _YEAR = "(0[1-9]|[12][0-9]|3[01])", "(0[1-9]|1[0-2])", "(199[0-9]|20[0-9][0-9])"
_PACKED_DATES = re.compile(
    rf"(?:(?P<year_first>{_YEAR}{_MONTH}{_DAY})|(?P<year_last>(?:{_DAY}{_MONTH}|{_MONTH}{_DAY}){_YEAR}))(?:\.0)?"
)
_PACKED_TIME = re.compile(rf"{_YEAR}{_MONTH}{_DAY}(?P<time>(?:[0-5][0-9]){{1,3}})")

SECONDS = "seconds"
"""As a format, it says that numbers are seconds whatever they look like."""


class Life(NamedTuple):
    created: datetime
    scheduled: datetime | None
    deleted: datetime | None
    knows_creation: bool


@dataclass
class Clock:
    """`zone` is that of dates without one, and `format` is for `strptime`. `guessed` counts times."""

    start: datetime
    now: datetime
    zone: tzinfo | None = None
    format: str | None = None
    duration_unit: str | None = None
    guessed: Counter[str] = field(default_factory=Counter)
    _kinds: dict[bool, int] = field(default_factory=dict)
    """By whether a time counts from the start, the first row that has such a one."""

    _counts: list[Decimal] = field(default_factory=list)
    """The least and the greatest number of seconds from the start."""

    _seconds: int = 0
    _first_doubt: BadInput | None = None
    _doubted: int = 0

    @property
    def may_count_days(self) -> bool:
        counts = self._counts if self.format != SECONDS else []
        return bool(counts) and all(int(count) in _SPREADSHEET_DAYS for count in counts)

    @property
    def doubt(self) -> BadInput | None:
        """Why the numbers that were read as seconds are likely something else. A few look like dates by chance."""
        return self._first_doubt if 2 * self._doubted > self._seconds else None

    @property
    def is_absolute(self) -> bool:
        return False in self._kinds

    def life(self, row: Row) -> Life | None:
        """None for a job that never started, in a table that does not say when it was submitted."""
        times: dict[str, datetime] = {}
        for column in ("creation_time", "scheduled_time", "deletion_time"):
            if (text := row.text(column)) is not None and text.casefold() not in _NEVER:
                times[column] = self._time(row, column, text, times)
        scheduled, deleted = times.get("scheduled_time"), times.get("deletion_time")
        if (created := times.get("creation_time", scheduled)) is None:
            if "creation_time" in row.cells:
                raise row.error(f"`{row.heading('creation_time')}` is empty")
            return None
        if scheduled and "deletion_time" not in row.cells and (text := row.text("duration")):
            seconds = durations.seconds_of(row, text, self.duration_unit, self.guessed)
            deleted = self._after(row, "duration", scheduled, seconds, "after its start")
        return Life(created, scheduled, deleted, "creation_time" in times)

    def as_written(self, time: datetime) -> str:
        """For an id, which a wrong --tz or --start must not change: the job would be recorded again."""
        if not self.is_absolute:
            return f"{(time - self.start).total_seconds():f}".rstrip("0").removesuffix(".")
        return f"{time.astimezone(self.zone or UTC):%Y%m%dT%H%M%S.%f}".rstrip("0").removesuffix(".")

    def _time(self, row: Row, column: str, text: str, before: dict[str, datetime]) -> datetime:
        date = self._date(row, column, text)
        readings = self._zoned(row, column, date) if date else [self._counted(row, column, text)]
        bound = max(before.values(), default=EARLIEST)
        time = next((reading for reading in readings if reading >= bound), None)
        if time is None:
            earlier = next(name for name, other in before.items() if readings[-1] < other)
            raise row.bad(column, f"which is before its `{row.heading(earlier)}`, {row.cells[earlier]}")
        return time

    def _date(self, row: Row, column: str, text: str) -> datetime | None:
        if self.format:
            # A column of dates like 20240301 with a gap in it comes back from pandas as 20240301.0.
            for written in (text, text.removesuffix(".0")):
                with suppress(ValueError, re.error):
                    return datetime.strptime(written, self.format)  # noqa: DTZ007
        text = " ".join(text.upper().split())
        if parts := _YEAR_FIRST.fullmatch(text) or _DOTTED.fullmatch(text):
            rest = re.sub(r" ?(UTC|GMT)$", "Z", parts["rest"] or "")
            rest = re.sub(r"^ (?=\d:)", " 0", re.sub(r" (?=[+-]\d)", "", rest))
            with suppress(ValueError):
                return datetime.fromisoformat(f"{parts['year']}-{parts['month']:0>2}-{parts['day']:0>2}{rest}")
        elif _YEAR_LAST.fullmatch(text) and not self.format:
            advice = "Give --time-format, as '%d/%m/%Y %H:%M' or '%m/%d/%Y %H:%M'"
            raise row.bad(column, f"which has its day first in some countries and its month in others. {advice}")
        return None

    def _zoned(self, row: Row, column: str, date: datetime) -> list[datetime]:
        """Two, in the hour that autumn repeats."""
        self._require_kind(row, column, relative=False)
        if not EARLIEST.year < date.year <= self.now.year + 1:
            raise row.bad(column, "which is in the future" if date.year > self.now.year else "which is an unset time")
        if date.tzinfo is None and self.zone is None:
            self.guessed["times with no zone taken as UTC (give --tz)"] += 1
        zone = date.tzinfo or self.zone or UTC
        first, second = (date.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
        if first > second:
            raise row.bad(column, f"which clocks in {zone} skipped. Check --tz")
        if first > self.now:
            raise row.bad(column, "which is in the future" + ("" if date.tzinfo else f" in {zone}. Check --tz"))
        self.guessed["times in the hour that autumn repeats"] += first != second
        return [first, min(second, self.now)]

    def _counted(self, row: Row, column: str, text: str) -> datetime:
        try:
            seconds = numbers.number(text)
        except ValueError as error:
            dates = f"as --time-format {self.format!r}" if self.format else "as 2024-03-01 09:00 or by --time-format"
            raise row.bad(column, f"{error}. Times are seconds, or dates {dates}") from None
        if seconds < _UNIX_FROM or seconds <= (self.now - self.start).total_seconds():
            self._require_kind(row, column, relative=True)
            if seconds and self.format != SECONDS:
                self._question(row, column, text)
            self._counts = [min([seconds, *self._counts]), max([seconds, *self._counts])]
            return self._after(row, column, self.start, seconds, f"as seconds from --start {rfc3339(self.start)}")
        self.guessed["numbers taken as Unix time"] += 1
        for _ in ("milliseconds", "microseconds", "nanoseconds"):
            seconds /= 1000 if seconds >= 1000 * _UNIX_FROM else 1
        meaning = "as Unix time"
        if packed := _PACKED_TIME.fullmatch(text):
            meaning += f". If it is a date, give --time-format %Y%m%d{'%H%M%S'[: len(packed['time'])]}"
        time = self._after(row, column, EARLIEST, seconds, meaning)
        self._require_kind(row, column, relative=False)
        return time

    def _question(self, row: Row, column: str, text: str) -> None:
        self._seconds += 1
        if packed := _PACKED_DATES.fullmatch(text):
            formats = "%Y%m%d" if packed["year_first"] else "%d%m%Y or %m%d%Y"
            cause = f"which looks like a date, as most of the times do. Give --time-format {formats}"
        elif column in row.headings and (unit := durations.unit_named_by(row.heading(column))) not in (None, SECONDS):
            cause = f"which by its heading is in {unit}. Convert the times to seconds or dates"
        else:
            return
        self._doubted += 1
        self._first_doubt = self._first_doubt or row.bad(column, f"{cause}. If they are seconds, --time-format seconds")

    def _after(self, row: Row, column: str, origin: datetime, seconds: Decimal, meaning: str) -> datetime:
        if seconds > (self.now - origin).total_seconds():
            raise row.bad(column, f"which is in the future, {meaning}")
        return origin + timedelta(microseconds=round(seconds * 1_000_000))

    def _require_kind(self, row: Row, column: str, *, relative: bool) -> None:
        self._kinds.setdefault(relative, row.number)
        if (other := self._kinds.get(not relative)) is not None:
            own, others = ("a date", "seconds from the start")[:: -1 if relative else 1]
            raise row.bad(column, f"which is {own}, but row {other} has {others}. Leave a time that never came empty")
