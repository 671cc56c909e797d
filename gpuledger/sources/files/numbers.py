"""Numbers as people and spreadsheets write them. One that could mean two things is refused."""

import re
from decimal import Decimal

from ledger.core.model.limits import SMALLEST_PART

_PLAIN = re.compile(r"\+?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_GROUPED = re.compile(r"\+?([1-9]\d{0,2}([., '_\u00a0\u202f\u2019])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII)
_GROUPED_OR_FRACTION = re.compile(r"\+?[1-9]\d{0,2}[.,]\d{3}", re.ASCII)
_LONGEST = 64


def number(text: str) -> Decimal:
    """A number of 0 or more. The `ValueError` completes a sentence that starts with the field and its value."""
    if len(text) > _LONGEST:
        raise ValueError("which is not a number")
    if _GROUPED_OR_FRACTION.fullmatch(text):
        grouped, fraction = re.sub(r"\D", "", text), Decimal(text.replace(",", ".")).normalize()
        raise ValueError(f"which could mean {grouped} or {fraction:f}. Write {grouped} or {text}0")
    if match := _GROUPED.fullmatch(text):
        return Decimal(f"{match[1].replace(match[2], '')}.{match[3] or 0}")
    if not _PLAIN.fullmatch(text):
        raise ValueError("which is below 0" if _PLAIN.fullmatch(text.removeprefix("-")) else "which is not a number")
    value = Decimal(text.replace(",", "."))
    # A spreadsheet saves 12537496 in a narrow column as 1.25E+07. Programs write a small `e`, and lose nothing.
    if "E+" in text and int(value.as_tuple().exponent) > 0:
        raise ValueError("which a spreadsheet may have rounded. Format the column as a number and save it again")
    return value


def part(text: str) -> float:
    """From a millionth to 1, as `0.25` or `3/7`. In that range, `1.000` has only one meaning."""
    above, slash, below = (piece.strip() for piece in text.partition("/"))
    divisor = number(below) if slash else 1
    dividend = Decimal(1) if re.fullmatch(r"1[.,]000", text) else number(above)
    if not 0 < dividend <= divisor or float(dividend / divisor) < SMALLEST_PART:
        raise ValueError("but a part of a card is from a millionth to 1, as 0.25 or 3/7")
    return float(dividend / divisor)


def whole(text: str, most: int) -> int:
    value = int(text) if len(text) < _LONGEST and text.isascii() and text.isdigit() else number(text)
    if value > most:
        raise ValueError(f"which is above {most}")
    if value != int(value):
        raise ValueError("which is not a whole number")
    return int(value)
