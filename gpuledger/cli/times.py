"""Times as people type them. Without an offset they are in the zone given, by default UTC, in which times are shown."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from gpuledger.errors import BadInput
from ledger.core.model.values import in_utc

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
UNITS = {
    name: timedelta(**{names[-1]: 1})
    for names in (
        ("s", "sec", "secs", "second", "seconds"),
        ("m", "min", "mins", "minute", "minutes"),
        ("h", "hr", "hrs", "hour", "hours"),
        ("d", "day", "days"),
        ("w", "week", "weeks"),
    )
    for name in names
}
TIMES = "`2h ago`, `yesterday 09:00`, `2026-03-01 09:00` or `2026-03-01T09:00:00Z`, from 1970 on"
PERIODS = "`today`, `tuesday`, `2026-03-01`, `2026-03`, `last month` or `2026`, from 1970 on"
DURATIONS = "`90s`, `1h30m`, `2d` or `1-12:00:00`"

_AMOUNT = r"(\d+(?:\.\d+)?) ?([a-z]+)"
_ON_A_DAY = re.compile(r"(?:([a-z]+) )?(\d?\d):(\d\d(?::\d\d)?)")
_ZONED = re.compile(r"(.+) (utc|[a-z]+/\S+)", re.IGNORECASE)


def zone(name: str) -> tzinfo:
    try:
        return UTC if name.upper() == "UTC" else ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise BadInput(f"{name!r} is no time zone; they are named as in Europe/Berlin") from None


def moment(option: str, text: str, tz: tzinfo = UTC, now: datetime | None = None) -> datetime:
    words, local = _prepared(text, tz, now)
    try:
        return in_utc(_moment(words, local), option)
    except (ValueError, OverflowError, KeyError):
        raise BadInput(f"{option} is {text!r}, but a time is written like {TIMES}") from None


def period(option: str, text: str, tz: tzinfo = UTC, now: datetime | None = None) -> tuple[datetime, datetime]:
    """The start of a day, month or year, and that of the next."""
    words, local = _prepared(text, tz, now)
    try:
        start, end = (in_utc(_midnight(day, local), option) for day in _days(words, local.date()))
    except (ValueError, OverflowError):
        raise BadInput(f"{option} is {text!r}, but a period is written like {PERIODS}") from None
    return start, end


def duration(option: str, text: str) -> timedelta:
    """A bare number is seconds, and a clock is Slurm's: hours, minutes and seconds, perhaps after days."""
    words = " ".join(text.lower().split())
    if clock := re.fullmatch(r"(?:(\d+)-)?(\d+):([0-5]\d):([0-5]\d)", words):
        words = "{}d{}h{}m{}s".format(*clock.groups("0"))
    elif words[-1:].isdigit() and re.fullmatch(_AMOUNT, f"{words}s"):
        words += "s"
    with suppress(OverflowError, KeyError):
        if re.fullmatch(f"(?:{_AMOUNT} ?)+", words) and (span := _span(words)):
            return span
    raise BadInput(f"{option} is {text!r}, but a duration is above zero, and written like {DURATIONS}")


def _span(words: str) -> timedelta:
    return sum((float(count) * UNITS[unit] for count, unit in re.findall(_AMOUNT, words)), timedelta())


def _prepared(text: str, tz: tzinfo, now: datetime | None) -> tuple[str, datetime]:
    """The words less any zone at their end, and the present in the zone that applies."""
    text = " ".join(text.split())
    if zoned := _ZONED.fullmatch(text):
        text, tz = zoned[1], zone(zoned[2])
    return text.lower(), (now or datetime.now(UTC)).astimezone(tz)


def _moment(words: str, now: datetime) -> datetime:
    if words == "now":
        return now
    if re.fullmatch(f"(?:{_AMOUNT} ?)+ ago", words):
        return now.astimezone(UTC) - _span(words)
    if clock := _ON_A_DAY.fullmatch(words):
        words = f"{_named_day(clock[1] or 'today', now.date())} {clock[2]:0>2}:{clock[3]}"
    if ":" not in words and not re.search(r"\dt\d", words):
        return _midnight(_days(words, now.date())[0], now)
    time = datetime.fromisoformat(re.sub(r" (?=[+-]\d)", "", words).upper())
    if time.tzinfo is not None:
        return time
    first, second = (time.replace(tzinfo=now.tzinfo, fold=fold) for fold in (0, 1))
    if first.utcoffset() != second.utcoffset():
        raise BadInput(
            f"clocks in {now.tzinfo} changed around {time}; write {first.isoformat()} or {second.isoformat()}"
        )
    return first


def _midnight(day: date, now: datetime) -> datetime:
    return datetime(day.year, day.month, day.day, tzinfo=now.tzinfo)


def _named_day(word: str, today: date) -> date:
    """A weekday is the latest one, which may be today."""
    if word in ("today", "yesterday"):
        return today - timedelta(word == "yesterday")
    return today - timedelta((today.weekday() - WEEKDAYS.index(word)) % 7)


def _days(words: str, today: date) -> tuple[date, date]:
    if words in ("this month", "last month"):
        words = f"{today.replace(day=1) - timedelta(words == 'last month'):%Y-%m}"
    if re.fullmatch(r"\d{4}", words):
        return date(int(words), 1, 1), date(int(words) + 1, 1, 1)
    if re.fullmatch(r"\d{4}-\d\d", words):
        first = date.fromisoformat(words + "-01")
        return first, (first + timedelta(31)).replace(day=1)
    day = _named_day(words, today) if words.isalpha() else date.fromisoformat(words)
    return day, day + timedelta(1)
