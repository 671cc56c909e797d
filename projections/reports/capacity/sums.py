"""Intervals added up into the report's rows, which are rounded so that they balance as they are shown."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import cast

from ledger.core.model.rates import RatesView, cost, money
from ledger.core.model.reports.capacity import CapacityRow, Causes
from projections.read_models.inventories import CAUSES
from projections.reports.capacity.division import BALANCE, CARD, Amounts, Division, Term
from projections.reports.capacity.sweep import Interval

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SECOND, _MILLISECOND, _MICROSECOND = CARD * 1_000_000, CARD * 1_000, CARD
_FREE: tuple[Term, ...] = ("idle", *CAUSES)


def microseconds(time: datetime) -> int:
    return (time - _EPOCH) // timedelta(microseconds=1)


class Tally:
    """Amounts times microseconds, in each period between two bounds. A long interval costs no more than a short one."""

    def __init__(self, bounds: list[int]) -> None:
        self._bounds = bounds
        self._times: dict[int, dict[Division, int]] = defaultdict(lambda: defaultdict(int))
        self._counts: dict[int, dict[Division, int]] = defaultdict(lambda: defaultdict(int))
        """By how many the intervals that cover all of a period outnumber those of the period before."""

    def add(self, intervals: Iterable[Interval]) -> None:
        bounds, times = self._bounds, self._times
        for since, until, division in intervals:
            next = bisect_right(bounds, since)
            if until <= bounds[next]:
                times[next - 1][division] += until - since
                continue
            last = bisect_left(bounds, until) - 1
            times[next - 1][division] += bounds[next] - since
            times[last][division] += until - bounds[last]
            if next < last:
                self._counts[next][division] += 1
                self._counts[last][division] -= 1

    def periods(self) -> Iterator[tuple[int, Amounts]]:
        """Each by its number."""
        throughout: Amounts = defaultdict(int)
        for number in range(min(self._times, default=0), max(self._times, default=-1) + 1):
            _add(throughout, self._counts.get(number, {}))
            length = self._bounds[number + 1] - self._bounds[number]
            amounts = defaultdict(int, {key: amount * length for key, amount in throughout.items() if amount})
            _add(amounts, self._times.get(number, {}))
            yield number, amounts


def _add(amounts: Amounts, divisions: dict[Division, int]) -> None:
    for division, times in divisions.items():
        for key, amount in division.amounts.items():
            amounts[key] += amount * times


class Sums:
    """One row before it is rounded."""

    def __init__(self) -> None:
        self._terms: dict[Term, int] = defaultdict(int)
        self._idle: dict[Decimal | None, int] = defaultdict(int)
        """By its rate."""

    def add(self, term: Term, amount: int) -> None:
        self._terms[term] += amount

    def add_idle(self, amount: int, rate: Decimal | None) -> None:
        self._terms["idle"] += amount
        self._idle[rate] += amount

    def row(self, key: dict[str, str | None], start: datetime | None, rates: RatesView) -> CapacityRow:
        capacity, shown = self._balanced()
        priced = [(rate, amount) for rate, amount in self._idle.items() if rate is not None and _rounded(amount)]
        unpriced = min(shown["idle"], _rounded(self._idle[None])) if priced else shown["idle"]
        total = sum((cost(Fraction(amount, _SECOND), rate) for rate, amount in priced), Fraction())
        is_known = priced or (rates.currency and not unpriced and not shown["undeclared"])
        return CapacityRow(
            key,
            start,
            capacity=_seconds(capacity),
            held=_seconds(shown["held"]),
            idle=_seconds(shown["idle"]),
            unavailable=_seconds(sum([shown[cause] for cause in CAUSES])),
            overlap=_seconds(shown["overlap"]),
            unavailable_by_cause=Causes(*[_seconds(shown[cause]) for cause in CAUSES]),
            undeclared=_seconds(shown["undeclared"]),
            assumed=_seconds(shown["assumed"]),
            idle_cost=money(total) if is_known else None,
            currency=rates.currency,
            unpriced_idle=_seconds(unpriced),
        )

    def _balanced(self) -> tuple[int, dict[Term, int]]:
        """Milliseconds. `held` is rounded as `/usage` rounds it, and the largest other term takes up the difference."""
        shown = defaultdict(int, {term: _rounded(amount) for term, amount in self._terms.items()})
        capacity = self._terms["declared"] + self._terms["undeclared"]
        if abs(off := _capacity(self._terms) - capacity) > _MICROSECOND:
            raise ArithmeticError(f"The capacity report is out of balance by {off / _SECOND} GPU-seconds.")
        if short := _rounded(capacity) - _capacity(shown):
            term = max((*_FREE, "overlap"), key=self._terms.__getitem__)
            shown[term] = max(0, shown[term] + (-short if term == "overlap" else short))
        return _capacity(shown), shown


def _capacity(terms: dict[Term, int]) -> int:
    return sum([terms[term] * sign for term, sign in BALANCE.items()])


def _rounded(amount: int) -> int:
    return (amount + _MILLISECOND // 2) // _MILLISECOND


def _seconds(milliseconds: int) -> float:
    """It stays a decimal, which the API writes as a JSON number with every digit."""
    return cast(float, Decimal(milliseconds).scaleb(-3) if milliseconds else _NONE)


_NONE = Decimal("0.000")
