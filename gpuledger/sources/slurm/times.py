"""Slurm's times, which are on the local clock and name no zone, as seconds since 1970."""

import re
from datetime import UTC, datetime, tzinfo
from itertools import product
from typing import NamedTuple

HOUR = 3600
DAY = 24 * HOUR

_UNSET = ("", "None", "Unknown")
_is_seconds = re.compile(r"\d{9,10}(\.0)?", re.ASCII).fullmatch
_is_date = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:?\d\d)?", re.ASCII).fullmatch
_duration = re.compile(r"(?:(\d{1,9})-)?(?:(\d{1,9}):)?(\d{1,2}):(\d\d)(?:\.\d+)?", re.ASCII).fullmatch


class Clock:
    """Reads times in one zone. `was_needed` says whether any of them depended on it."""

    def __init__(self, zone: tzinfo) -> None:
        self.zone, self.was_needed = zone, False

    def readings(self, text: str) -> tuple[int, ...]:
        """No reading for an unset time, and two for one in the repeated hour of autumn. Raises `ValueError`."""
        if text in _UNSET:
            return ()
        if _is_seconds(text):
            return (int(float(text)),)
        if not _is_date(text):
            raise ValueError("not a time such as 2024-03-01T09:30:00, or seconds since 1970")
        time = datetime.fromisoformat(text)
        if time.year <= 1970:
            return ()
        if time.tzinfo:
            return (int(time.timestamp()),)
        self.was_needed = True
        first = int(time.replace(tzinfo=self.zone).timestamp())
        second = int(time.replace(tzinfo=self.zone, fold=1).timestamp())
        if second < first:
            raise ValueError(f"a time that the clocks of {self.zone} skipped. Give the zone of sacct as --tz")
        return (first,) if first == second else (first, second)


class Span(NamedTuple):
    submit: int
    start: int
    end: int | None
    certain: bool


def settle(submits: tuple[int, ...], starts: tuple[int, ...], ends: tuple[int, ...], seconds: int | None) -> Span:
    """The readings that are in order and nearest to `seconds` apart. Of several, the earliest."""
    if len(starts) == 1 and len(ends) < 2:
        return Span(submits[0] if submits else starts[0], starts[0], ends[0] if ends else None, True)

    def fault(start: int, end: int | None) -> tuple[bool, int, bool]:
        off = 0 if end is None or seconds is None else abs(end - start - seconds)
        return end is not None and end < start, off, bool(submits) and start < submits[0]

    faults = {pair: fault(*pair) for pair in product(starts, ends or (None,))}
    (start, end), *others = (pair for pair in faults if faults[pair] == min(faults.values()))
    return Span(submits[0] if submits else start, start, end, not others)


def duration(text: str) -> int:
    """The seconds of `[DD-][HH:]MM:SS`. Raises `ValueError`."""
    if not (match := _duration(text)):
        raise ValueError("not a duration such as 1-02:30:00")
    days, hours, minutes, seconds = (int(part or 0) for part in match.groups())
    return days * DAY + hours * HOUR + minutes * 60 + seconds


def instant(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
