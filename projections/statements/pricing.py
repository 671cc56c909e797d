"""From GPU time and rates to a statement. It reads nothing, and all its sums are exact."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from ledger.core.model.rates import RatesView, cost, money
from ledger.core.model.refusals import Invalid
from ledger.core.model.statements import Adjustment, Line, Statement, Unpriced, following, month_start
from ledger.core.model.values import ROOT, is_within
from projections.read_models import usage

Key = tuple[str, str | None]
"""A queue and a model."""


class Slice(NamedTuple):
    """Physical GPU time within one month and under one rate, from `start` on."""

    start: datetime
    queue: str
    model: str | None
    label: str | None
    assumed: bool
    conflicted: bool
    seconds: Fraction


@dataclass
class _Sum:
    seconds: Fraction = field(default_factory=Fraction)
    amount: Fraction = field(default_factory=Fraction)
    assumed: Fraction = field(default_factory=Fraction)
    conflicted: Fraction = field(default_factory=Fraction)

    def add(self, shown: Line | Adjustment, sign: int) -> None:
        self.seconds += sign * Fraction(str(shown.physical_gpu_seconds))
        self.amount += sign * Fraction(shown.amount)
        self.assumed += sign * Fraction(str(shown.assumed_seconds))
        self.conflicted += sign * Fraction(str(shown.conflicted_seconds))

    def rounded(self) -> tuple[float, str, float, float]:
        return _shown(self.seconds), money(self.amount), _shown(self.assumed), _shown(self.conflicted)


def zone(name: str) -> ZoneInfo:
    """A closing fixes its zone for good, so it must be one that every machine has, and has alike."""
    if name in ("localtime", "posixrules", "Factory") or name.startswith(("posix/", "right/")):
        raise Invalid(f"`tz` must be an IANA time zone such as Europe/Berlin, and {name!r} depends on the machine.")
    return usage.zone(name)


def start_of(month: str, tz: str) -> datetime:
    return month_start(month, zone(tz))


def blank(month: str, tz: str, last_closed: Statement | None, now: datetime) -> Statement:
    """An open month with no figures yet. It begins where the last ended, even if the zone's rules have changed."""
    start = last_closed.end if last_closed and month == following(last_closed.month) else start_of(month, tz)
    end = start_of(following(month), tz)
    return Statement(
        month, tz, False, 0, "", None, money(Fraction()), (), (), (), start, end, max(start, min(now, end))
    )


def label_of(by: str | None) -> str | None:
    if by is not None and (not by.startswith("label:") or by == "label:" or ",label:" in by):
        raise Invalid(f"`by` takes one label:KEY, not {by!r}.")
    return by and by.removeprefix("label:")


def bounds(statement: Statement, closed: Sequence[Statement], rates: RatesView) -> list[datetime]:
    """The moments at which time must be cut into slices."""
    starts = [one.start for one in (*closed, statement)]
    return sorted({*starts, *rates.changes(starts[0], statement.until), statement.until})


def priced(statement: Statement, closed: Sequence[Statement], rates: RatesView, slices: Sequence[Slice]) -> Statement:
    """Fill in a blank. `closed` are the months just before it that it adjusts, in order."""
    adjustments: list[Adjustment] = []
    unpriced: list[Unpriced] = []
    differences: dict[str, dict[Key, _Sum]] = defaultdict(lambda: defaultdict(_Sum))
    for month in closed:
        for line in month.lines:
            differences[month.month][line.queue, line.model].add(line, -1)
        for earlier in month.adjustments:
            differences[earlier.month][earlier.queue, earlier.model].add(earlier, -1)
    for month in closed:
        lines, lacking = _month(month, rates, slices, split=False)
        sums = differences[month.month]
        for line in lines:
            sums[line.queue, line.model].add(line, 1)
        moved = sorted((key for key, sum in sums.items() if sum.seconds or sum.amount), key=_order)
        adjustments += [Adjustment(month.month, key[0], key[1], *sums[key].rounded()) for key in moved]
        unpriced += lacking
    lines, lacking = _month(statement, rates, slices, split=statement.by is not None)
    figures = {"lines": lines, "adjustments": tuple(adjustments), "unpriced": (*unpriced, *lacking)}
    return part_of(replace(statement, currency=rates.currency, **figures), statement.queue)


def split(closed: Statement, rates: RatesView, slices: Sequence[Slice]) -> Statement:
    """A closed month's lines by label, from the time and rates that it was closed with."""
    return part_of(replace(closed, lines=_month(closed, rates, slices, split=True)[0]), closed.queue)


def part_of(statement: Statement, queue: str | None) -> Statement:
    """What concerns a queue and those below it, or all, with its total."""
    lines = tuple(one for one in statement.lines if is_within(one.queue, queue or ROOT))
    adjustments = tuple(one for one in statement.adjustments if is_within(one.queue, queue or ROOT))
    unpriced = tuple(one for one in statement.unpriced if is_within(one.queue, queue or ROOT))
    amounts = [line.amount for line in lines] + [one.amount for one in adjustments]
    total = money(sum(map(Fraction, amounts), Fraction()))
    return replace(statement, queue=queue, total=total, lines=lines, adjustments=adjustments, unpriced=unpriced)


def _month(
    month: Statement, rates: RatesView, slices: Iterable[Slice], *, split: bool
) -> tuple[tuple[Line, ...], list[Unpriced]]:
    sums: dict[tuple[str, str | None, str | None], _Sum] = defaultdict(_Sum)
    lacking: dict[Key, Fraction] = defaultdict(Fraction)
    for one in (one for one in slices if month.start <= one.start < month.end and one.seconds):
        if (rate := rates.rate(one.model, one.start)) is None:
            lacking[one.queue, one.model] += one.seconds
            continue
        line = sums[one.queue, one.model, one.label if split else None]
        line.seconds += one.seconds
        line.amount += cost(one.seconds, rate)
        line.assumed += one.seconds * one.assumed
        line.conflicted += one.seconds * one.conflicted
    keys = sorted(sums, key=_order)
    for _, of_a_line in groupby(keys, key=lambda key: key[:2]):
        _apportion([sums[key] for key in of_a_line])
    lines = tuple(Line(key[0], key[1], *sums[key].rounded(), key[2]) for key in keys)
    return lines, [Unpriced(month.month, *key, _shown(lacking[key])) for key in sorted(lacking, key=_order)]


def _apportion(parts: list[_Sum]) -> None:
    """A line is rounded once, as a whole. Its cents go to its parts by the largest remainders, so no split moves it."""
    cents = round(sum(part.amount for part in parts) * 100)
    left = cents - sum(part.amount * 100 // 1 for part in parts)
    for place, part in enumerate(sorted(parts, key=lambda part: -(part.amount * 100 % 1))):
        part.amount = Fraction(part.amount * 100 // 1 + (place < left), 100)


def _order(key: Sequence[str | None]) -> list[tuple[bool, str]]:
    return [(part is None, part or "") for part in key]


def _shown(seconds: Fraction) -> float:
    return float(round(seconds, 3))
