"""Rows reach Postgres with the same values, whether as JSON or spelt out."""

from datetime import UTC, datetime
from decimal import Decimal
from itertools import count

import msgspec
import pytest

from ledger.log import parameters
from ledger.log.projection import Statement
from tests.support.databases import on

ODD = "a\"b\\c\n\t\x1e{,} NULL '訓\\u0041"
TYPES = ("text", "bigint", "boolean", "numeric", "timestamptz", "json", "jsonb", "text[]", "bigint[]")
COLUMNS = tuple((f"c{number}", type) for number, type in enumerate(TYPES))
TIME = datetime(1970, 1, 2, 3, 4, 5, 6, UTC)
ROWS = [
    [ODD, -(2**63), True, 10**40, TIME, {"b": ODD, "a": [1.0]}, {ODD: None}, [ODD, "", "NULL", None], [2**62, -1]],
    ["", 0, False, Decimal("-0.10"), None, ODD, [], [], []],
    ["null", None, None, 1.5e-7, None, None, None, None, None],
    [],
]


async def as_text(database, statement, rows, add):
    values = []
    spelt_out = add(values, statement, rows)
    table, length = parameters.sql(statement, spelt_out, (f"${number}" for number in count(1)))
    async with database.reader() as connection:
        result = await connection.run(f"SELECT r::text || {length} FROM {table}".encode(), values)
    return spelt_out, [result.get_value(row, 0) for row in range(result.ntuples)]


@pytest.mark.parametrize("some", [slice(0, 3), slice(3, 4), slice(0, 4)])
def test_rows_that_are_spelt_out_arrive_as_they_do_in_json(postgres, some):
    statement = Statement("", COLUMNS)
    rows = [{name: value for (name, _), value in zip(COLUMNS, row, strict=False)} for row in ROWS[some]]
    text = msgspec.json.encode(rows)

    spelt_out, found = on(postgres, as_text, statement, text, parameters.add_spelt_out)

    assert spelt_out == (len(rows) if len(rows) <= parameters.FEW_ROWS else parameters.AS_JSON)
    assert len(found) == len(rows)
    assert (parameters.AS_JSON, found) == on(postgres, as_text, statement, text, parameters.add_whole)
