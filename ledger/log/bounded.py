"""Queries that end at a number of bytes. Postgres stops there, and opens none of the large values that follow."""

from collections.abc import Iterable
from typing import TypeVar

from ledger.log.database import Connection, Parameters, Row

T = TypeVar("T")

READ_BYTES = 4 * 1024 * 1024
"""A read ends with the row that reaches this, so it always has room for one."""


class Found(list[T]):
    """The first rows of a result. It is `cut` if more were left out for their size."""

    def __init__(self, rows: Iterable[T] = (), cut: bool = False, archived: str | None = None) -> None:
        super().__init__(rows)
        self.cut = cut
        self.archived = archived
        """Set where they were `cut` because the rest are in an archive that is out of reach. It says so in words."""


def size_of(column: str) -> str:
    """SQL for a value's bytes. Only one that is stored compressed must be opened to tell."""
    return f"""CASE WHEN pg_column_compression({column}) IS NULL THEN coalesce(pg_column_size({column}), 0)
                    ELSE octet_length({column}::text) END"""


def within(query: str, size: str, most: int | None = None) -> str:
    """A subquery for the first rows of an ordered query, with `cut` set in the last if any were left out."""
    # Postgres ends a scan once a running count passes its bound. It does not know that a running sum only grows.
    return f"""(
        SELECT *, followed AND bytes >= {most or READ_BYTES} AS cut FROM (
            SELECT *, count(*) FILTER (WHERE bytes - size >= {most or READ_BYTES}) OVER so_far AS beyond FROM (
                SELECT *, sum(size) OVER so_far AS bytes, lead(true, 1, false) OVER so_far AS followed
                FROM (SELECT *, {size} AS size FROM ({query}) AS found OFFSET 0) AS sized
                WINDOW so_far AS (ROWS UNBOUNDED PRECEDING)
            ) AS summed WINDOW so_far AS (ROWS UNBOUNDED PRECEDING)
        ) AS counted WHERE beyond < 1
    ) AS kept"""


async def rows(
    connection: Connection, columns: str, query: str, values: Parameters, size: str, most: int | None = None
) -> Found[Row]:
    """These columns of an ordered query's first rows. `size` is SQL for the bytes of one."""
    found = await connection.rows(f"SELECT {columns}, cut FROM {within(query, size, most)}", values)
    return Found([row[:-1] for row in found], bool(found) and found[-1][-1])
