"""Values as the cells of a table or a spreadsheet."""

import re
from collections.abc import Mapping
from datetime import datetime
from decimal import Decimal

import msgspec

from ledger.core.model.values import rfc3339

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def cell(value: object) -> str:
    """A value as people read it: `k=v` for a map, commas for a list, nothing for null."""
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        return rfc3339(value)
    if isinstance(value, float):
        return f"{value:.3f}"
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.asdict(value).items()
        return " ".join(f"{name}={cell(item)}" for name, item in fields if item not in (None, msgspec.UNSET))
    if isinstance(value, Mapping):
        return ",".join(f"{name}={cell(item)}" for name, item in value.items())
    if isinstance(value, list | tuple):
        return ",".join(map(cell, value))
    return str(value)


def csv_cell(value: object) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = cell(value)
    return f"'{text}" if _FORMULA.match(text) and not isinstance(value, int | float | Decimal) else text
