"""Times on the clocks of one zone, where an hour may be skipped or come twice."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from ledger.core.model.values import in_utc

_WRITTEN = re.compile(r"\d{4}-\d\d-\d\d(?:T\d\d:\d\d:\d\d(?:\.\d+)?Z| \d\d:\d\d UTC)")


class UnclearTime(ValueError):
    """A wall time that names no moment, or two. `readings` are the two that may be meant."""

    def __init__(self, wall: datetime, zone: tzinfo) -> None:
        first, second = (wall.replace(tzinfo=zone, fold=fold).astimezone(UTC) for fold in (0, 1))
        self.readings = sorted([first, second])
        super().__init__(f"the clocks of {zone} " + (f"showed {wall} twice" if first < second else f"skipped {wall}"))


def is_unclear(wall: datetime, zone: tzinfo) -> bool:
    return wall.replace(tzinfo=zone, fold=0).utcoffset() != wall.replace(tzinfo=zone, fold=1).utcoffset()


def read(text: str, zone: tzinfo) -> datetime:
    """A browser's date field sends no offset. A day alone is its first moment, whatever the clocks showed then."""
    try:
        # An offset's plus sign that was not escaped arrives as a space.
        given = datetime.fromisoformat(re.sub(r"(?<=:\d\d) (\d\d:\d\d)$", r"+\1", text))
    except ValueError:
        raise ValueError("must be a time such as 2026-03-01T09:00:00Z") from None
    moment = in_utc(given if given.tzinfo else given.replace(tzinfo=zone), "time")
    if given.tzinfo is None and len(text) > len("2026-03-01") and is_unclear(given, zone):
        raise UnclearTime(given, zone)
    return moment


def clock(moment: datetime, zone: tzinfo) -> str:
    """With its offset only where it came twice."""
    local = moment.astimezone(zone).replace(microsecond=0)
    return (local if is_unclear(local, zone) else local.replace(tzinfo=None)).isoformat(" ")


def field(moment: datetime, zone: tzinfo) -> tuple[str, str]:
    """The type and value of an input that `read` takes back. A date field cannot hold an offset."""
    local = moment.astimezone(zone)
    return "text" if is_unclear(local, zone) else "datetime-local", clock(moment, zone).replace(" ", "T")


def localised(sentence: str, zone: tzinfo) -> str:
    """The ledger writes the times in its sentences in UTC."""

    def shown(written: re.Match[str]) -> str:
        try:
            return clock(datetime.fromisoformat(written[0].replace(" UTC", "Z")), zone)
        except (ValueError, OverflowError):  # Somebody's own text, which only looks like a time.
            return written[0]

    return _WRITTEN.sub(shown, sentence)


def midnight(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day, time(), zone).astimezone(UTC)


def first_of_month(day: date, months_later: int = 0) -> date:
    """The first day of a day's month, or of one before or after it."""
    year, month = divmod(day.year * 12 + day.month - 1 + months_later, 12)
    return date(year, month + 1, 1)


def offset(moment: datetime, zone: tzinfo) -> int:
    return (moment.astimezone(zone).utcoffset() or timedelta()) // timedelta(seconds=1)
