"""The live rows of a table that also keeps history, held against the state.

To count them, Postgres passes over every row that has ended since the last vacuum, which may be a fifth of the table.
So a new leader looks a few up by key before its first command, and has them counted while commands go on.
"""

from collections.abc import Collection
from itertools import islice
from typing import Protocol, TypeVar, runtime_checkable

from msgspec import Struct

from ledger.core.state.state import State
from ledger.log.database import Connection
from ledger.log.projection import Projection
from projections.read_models.reading import count

T = TypeVar("T")

SAMPLED = 200


def sample_of(records: Collection[T]) -> list[T]:
    """Spread evenly, back from the one that changed last, which rows of an earlier time would lack."""
    step = len(records) // SAMPLED + 1
    return list(islice(records, (len(records) - 1) % step, None, step))


class LiveRows(Struct, frozen=True):
    """So `many` rows must meet the `condition`, among them those whose `key` is in the `sample`."""

    table: str
    condition: str
    key: str
    many: int
    sample: list[str] | list[int]

    async def has_sample(self, connection: Connection, generation: int) -> bool:
        found = await connection.value(
            f"""SELECT count(*) FROM unnest(%s::{"bigint" if self.key == "seq" else "text"}[]) AS wanted, LATERAL (
                    SELECT {self.condition} AS is_live FROM gpuledger.{self.table}
                    WHERE generation = %s AND {self.key} = wanted OFFSET 0
                ) AS found WHERE is_live""",
            [self.sample, generation],
        )
        return bool(found == len(self.sample))

    async def are_as_many(self, connection: Connection, generation: int) -> bool:
        return await count(connection, self.table, generation, self.condition) == self.many


@runtime_checkable
class KeepsHistory(Protocol):
    """A projection whose `agrees` has only looked at the sample."""

    def live_rows(self, state: State) -> LiveRows: ...


async def agrees_whole(projection: Projection, connection: Connection, generation: int, state: State) -> bool:
    if not await projection.agrees(connection, generation, state):
        return False
    if not isinstance(projection, KeepsHistory):
        return True
    return await projection.live_rows(state).are_as_many(connection, generation)
