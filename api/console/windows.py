"""The stretch of time that a chart shows, and the marks along it."""

from datetime import UTC, date, datetime, timedelta, tzinfo

from msgspec import Struct
from pydantic import BaseModel, Field

from api.console import zones
from api.console.visit import Time, Visit
from ledger.core.model.refusals import Invalid
from ledger.core.model.values import EARLIEST

DAY = 86_400
SHORTEST = timedelta(seconds=1)
MOST_TICKS = 7
_TICK_SECONDS = (1, 5, 15, 60, 300, 900, 1_800, 3_600, 10_800, 21_600, 43_200)
_TICK_DAYS = (1, 2, 7, 14, 30, 90, 180, 365, 3_650)


class Window(Struct, frozen=True):
    start: datetime
    end: datetime

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    def place(self, time: datetime) -> float:
        """From 0 at the start to 1 at the end."""
        return min(1, max(0, (time - self.start) / self.length))

    def moved(self, start: float, end: float) -> dict[str, object]:
        """The parameters of another window, whose ends are given as places in this one."""
        ends = (max(EARLIEST, self.start + place * self.length) for place in (start, end))
        return {"hours": None, **dict(zip(("from", "to"), ends, strict=True))}

    def ticks(self, zone: tzinfo) -> list[tuple[float, str]]:
        """At round times on the zone's clocks."""
        steps = (*_TICK_SECONDS, *(days * DAY for days in _TICK_DAYS))
        step = next((one for one in steps if self.length.total_seconds() / one <= MOST_TICKS), steps[-1])
        form = "%H:%M:%S" if step < 60 else "%H:%M" if step < 10_800 else "%b %d %H:%M" if step < DAY else "%b %d"
        form = "%b %Y" if step > 30 * DAY else form
        times = self._midnights(step // DAY, zone) if step >= DAY else self._round_times(step, zone)
        return [(self.place(time), f"{time.astimezone(zone):{form}}") for time in times if self.start < time]

    def _midnights(self, days: int, zone: tzinfo) -> list[datetime]:
        first, last = (time.astimezone(zone).toordinal() for time in (self.start, self.end))
        if days <= 30:
            return [zones.midnight(date.fromordinal(day), zone) for day in range(first + -first % days, last + 1, days)]
        january, months = date.fromordinal(first).replace(month=1), days // 365 * 12 or days // 30
        firsts = (zones.first_of_month(january, later) for later in range(0, (last - first) // 30 + 13, months))
        return [zones.midnight(day, zone) for day in firsts if day.toordinal() <= last]

    def _round_times(self, seconds: int, zone: tzinfo) -> list[datetime]:
        start, end, times = int(self.start.timestamp()), int(self.end.timestamp()), []
        for offset in {zones.offset(self.start, zone), zones.offset(self.end, zone)}:
            moments = (
                datetime.fromtimestamp(one, UTC) for one in range(start + -(start + offset) % seconds, end + 1, seconds)
            )
            times += [time for time in moments if zones.offset(time, zone) == offset]
        return sorted(times)


class Span(BaseModel):
    """Fixed ends, or so many hours up to the moment on show."""

    start: Time | None = Field(None, alias="from")
    end: Time | None = Field(None, alias="to")
    hours: int | None = Field(None, ge=1, le=24 * 366 * 50)

    def window(self, moment: datetime, usual: Window) -> Window:
        """For figures: it is cut off at the moment. `usual` is for a visitor who chose nothing."""
        if self.start and self.end and self.start >= self.end:
            raise Invalid("`from` must be before `to`.")
        if self.start and self.start >= moment:
            raise Invalid("`from` must be before the moment on show.")
        end = min(moment, self.end or (moment if self.start or self.hours else usual.end))
        start = self.start or end - (timedelta(hours=self.hours) if self.hours else usual.length)
        return Window(max(EARLIEST, min(start, end - SHORTEST)), max(end, EARLIEST + SHORTEST))

    def sliding(self, moment: datetime, usual: Window) -> Window:
        """For a picture: one that would reach past the moment keeps its length, and ends there."""
        if self.start and self.end and self.end > max(moment, self.start):
            end = max(moment, EARLIEST + SHORTEST)
            return Window(end - min(self.end - self.start, end - EARLIEST), end)
        if self.start and not self.end and self.start >= moment:
            return self.model_copy(update={"start": None}).window(moment, usual)
        return self.window(moment, usual)


def lately(moment: datetime, first: datetime, last: datetime) -> Window:
    """The last thirty days. A log that fell silent before them is shown up to its last event."""
    month = timedelta(days=30)
    end = moment if moment - last < month else last
    return Window(min(max(first, end - month), end - timedelta(hours=1)).astimezone(UTC), end)


def months(visit: Visit) -> dict[str, dict[str, object]]:
    """As days, which stay the same days in another zone."""
    last, this, following = (zones.first_of_month(visit.time.astimezone(visit.zone), step) for step in (-1, 0, 1))
    months = {"Last month": (last, this), "This month": (this, following)}
    return {text: {"from": str(start), "to": str(end), "hours": None} for text, (start, end) in months.items()}
