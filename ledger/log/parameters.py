"""How a statement's rows reach Postgres: as one JSON array, or if they are very few, with a parameter for each value.

Setting up to take JSON apart costs Postgres more than writing one row. Both ways give it the same values.
"""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.structs import astuple

from ledger.log.projection import Statement

FEW_ROWS = 3
FEW_BYTES = 8_192
AS_JSON = 0
"""In place of a number of rows that are spelt out. Each such number is another statement to plan."""

Values = list[bytes | None]


def add_whole(values: Values, statement: Statement, rows: bytes) -> int:
    values.append(rows)
    return AS_JSON


def add_spelt_out(values: Values, statement: Statement, rows: bytes) -> int:
    """Returns how many rows that was, or `AS_JSON` if they are too many for it."""
    if len(rows) > FEW_BYTES or len(decoded := _decoder(statement)(rows)) > FEW_ROWS:
        return add_whole(values, statement, rows)
    values += [None if value is None else _LITERALS[type(value)](value) for row in decoded for value in astuple(row)]
    return len(decoded)


def sql(statement: Statement, spelt_out: int, parameters: Iterator[str]) -> tuple[str, str]:
    """SQL for the rows as the table `r`, and for their number."""
    columns = statement.columns
    if spelt_out == AS_JSON:
        array = f"{next(parameters)}::json"
        return f"json_to_recordset({array}) AS r({', '.join(map(' '.join, columns))})", f"json_array_length({array})"
    rows = [", ".join(f"{next(parameters)}::{type}" for _, type in columns) for _ in range(spelt_out)]
    return f"(VALUES ({'), ('.join(rows)})) AS r({', '.join(name for name, _ in columns)})", str(spelt_out)


@cache
def _decoder(statement: Statement) -> Callable[[bytes], list[Any]]:
    fields = [(name, Raw if type.lower() in ("json", "jsonb") else Any, None) for name, type in statement.columns]
    row = msgspec.defstruct("Row", fields, gc=False)
    # A fraction stays the digits that it was.
    return msgspec.json.Decoder(list[row], float_hook=str).decode  # type: ignore[valid-type]


def _json(value: Raw) -> bytes | None:
    return None if (text := bytes(value)) == b"null" else text


def _array(items: list[Any]) -> bytes:
    quoted = [
        "NULL" if item is None else '"' + str(item).replace("\\", r"\\").replace('"', r"\"") + '"' for item in items
    ]
    return ("{" + ",".join(quoted) + "}").encode()


_LITERALS: dict[type, Callable[[Any], bytes | None]] = {
    str: str.encode,
    int: b"%d".__mod__,
    bool: b"%d".__mod__,
    Raw: _json,
    list: _array,
}
