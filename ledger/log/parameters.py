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

BEFORE_TEXTS, BETWEEN_TEXTS = b"\0", b"\x1e"
"""No JSON has either."""

FEW_ROWS = 3
FEW_BYTES = 8_192
AS_JSON = 0
"""In place of a number of rows that are spelt out. Each such number is another statement to plan."""

Values = list[bytes | None]


def add_whole(values: Values, statement: Statement, rows: bytes) -> int:
    values += rows.split(BEFORE_TEXTS, 1) if statement.with_texts else (rows,)
    return AS_JSON


def add_spelt_out(values: Values, statement: Statement, rows: bytes) -> int:
    """Returns how many rows that was, or `AS_JSON` if they are too many for it."""
    array, _, texts = rows.partition(BEFORE_TEXTS)
    if len(rows) > FEW_BYTES or len(decoded := _decoder(statement)(array)) > FEW_ROWS:
        return add_whole(values, statement, rows)
    for number, row in enumerate(decoded):
        values += [None if value is None else _LITERALS[type(value)](value) for value in astuple(row)]
        if statement.with_texts:
            values.append(texts.split(BETWEEN_TEXTS)[number])
    return len(decoded)


def sql(statement: Statement, spelt_out: int, parameters: Iterator[str]) -> tuple[str, str]:
    """SQL for the rows as the table `r`, and for their number."""
    names = ", ".join(name for name, _ in statement.columns)
    if spelt_out != AS_JSON:
        rows = [", ".join(f"{next(parameters)}::{type}" for _, type in statement.columns) for _ in range(spelt_out)]
        return f"(VALUES ({'), ('.join(rows)})) AS r({names})", str(spelt_out)
    array, typed = f"{next(parameters)}::json", ", ".join(map(" ".join, _in_json(statement)))
    sources = [f"json_to_recordset({array}) AS ({typed})"]
    if statement.with_texts:
        sources.append(f"string_to_table({next(parameters)}::text, chr({ord(BETWEEN_TEXTS)}))")
    return f"ROWS FROM ({', '.join(sources)}) AS r({names})", f"json_array_length({array})"


def _in_json(statement: Statement) -> tuple[tuple[str, str], ...]:
    return statement.columns[:-1] if statement.with_texts else statement.columns


@cache
def _decoder(statement: Statement) -> Callable[[bytes], list[Any]]:
    fields = [(name, Raw if type.lower() in ("json", "jsonb") else Any, None) for name, type in _in_json(statement)]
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
