"""What an hour of a card costs. Money is decimal text or an exact fraction, and never a float."""

from bisect import bisect_right
from datetime import datetime
from decimal import Decimal
from fractions import Fraction

from msgspec import Struct

ANY_MODEL = "*"


class Rate(Struct, frozen=True):
    """The prices from one moment until the next rate's. `seq` is the event that set them."""

    effective_from: datetime
    per_gpu_hour: dict[str, str]
    seq: int


class RatesView(Struct, frozen=True):
    """Earliest first. `currency` is null until a rate is set."""

    currency: str | None = None
    rates: tuple[Rate, ...] = ()

    def rate(self, model: str | None, at: datetime) -> Decimal | None:
        """None where that time is unpriced."""
        place = bisect_right(self.rates, at, key=lambda rate: rate.effective_from)
        prices = self.rates[place - 1].per_gpu_hour if place else {}
        price = prices.get(model or ANY_MODEL, prices.get(ANY_MODEL))
        return None if price is None else Decimal(price)

    def changes(self, start: datetime, end: datetime) -> list[datetime]:
        """The moments strictly inside a window at which prices change."""
        return [rate.effective_from for rate in self.rates if start < rate.effective_from < end]

    def with_rate(self, currency: str, new: Rate) -> "RatesView":
        """It takes the place of one that begins at the same moment."""
        others = (rate for rate in self.rates if rate.effective_from != new.effective_from)
        return RatesView(currency, tuple(sorted((*others, new), key=lambda rate: rate.effective_from)))


def cost(seconds: Fraction | Decimal | int, rate: Decimal) -> Fraction:
    return Fraction(seconds) * Fraction(rate) / 3600


def money(amount: Fraction) -> str:
    """Rounded half to even, to two places."""
    cents = round(amount * 100)
    return f"{'-' * (cents < 0)}{abs(cents) // 100}.{abs(cents) % 100:02}"
