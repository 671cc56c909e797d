"""A table's durations, and the units that its cells and headings name."""

import re
from collections import Counter
from decimal import Decimal

from gpuledger.sources.files import numbers
from gpuledger.sources.files.table import Row

SECONDS: dict[str, Decimal | int] = {
    "milliseconds": Decimal("0.001"),
    "seconds": 1,
    "minutes": 60,
    "hours": 3600,
    "days": 86_400,
}

_UNITS = {
    **dict.fromkeys(("ms", "msec", "millis", "millisecond", "milliseconds"), "milliseconds"),
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), "seconds"),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), "minutes"),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), "hours"),
    **dict.fromkeys(("d", "day", "days"), "days"),
}
_CLOCK = re.compile(r"(?:(\d{1,5})(?:-| days?,? ))?(\d{1,6}):([0-5]\d):([0-5]\d(?:\.\d+)?)", re.ASCII)
_WITH_UNIT = re.compile(rf"(?P<number>.*\d) ?(?P<unit>{'|'.join(_UNITS)})", re.ASCII | re.IGNORECASE)
_PER_DEVICE = re.compile(r"(gpu|cpu|core|node)[ _-]?(h|min|sec|day)", re.IGNORECASE)


def unit_named_by(heading: str) -> str | None:
    """`hours` for `Runtime (h)`, `run_hours` or `RunHours`."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", heading)
    return next((_UNITS[word.lower()] for word in reversed(words) if word.lower() in _UNITS), None)


def seconds_of(row: Row, text: str, unit: str | None, guessed: Counter[str]) -> Decimal:
    """`unit` is that of a bare number, if the user gave one."""
    if match := _CLOCK.fullmatch(text):
        return ((int(match[1] or 0) * 24 + int(match[2])) * 60 + int(match[3])) * 60 + Decimal(match[4])
    if match := _WITH_UNIT.fullmatch(text):
        text, unit = match["number"], _UNITS[match["unit"].lower()]
    try:
        number = numbers.number(text)
    except ValueError as error:
        raise row.bad("duration", f"{error}. A duration is a number, or as 2.5h, 02:30:00 or 1-02:30:00") from None
    return number * SECONDS[unit or _likely_unit(row, guessed)]


def _likely_unit(row: Row, guessed: Counter[str]) -> str:
    heading = row.heading("duration")
    if _PER_DEVICE.search(heading):
        remedy = "Name the column that has how long the job ran. If this one does, give --duration-unit"
        raise row.bad("duration", f"which by its heading is a time multiplied by a count. {remedy}")
    if unit := unit_named_by(heading):
        guessed[f"durations taken as {unit}, by their heading"] += 1
        return unit
    guessed["durations with no unit taken as seconds (give --duration-unit)"] += 1
    return "seconds"
