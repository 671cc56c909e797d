"""How a projection joins the append: it turns what changed into rows, and they are written with the events."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

import sqlalchemy as sa
from msgspec import Struct

from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log.database import Connection


class Statement(Struct, frozen=True, cache_hash=True):
    """One data-modifying part of the append.

    In a `FROM`, `{rows}` stands for its rows as the table `r`, which is empty where the fence did not hold.
    `{generation}` is the key that they are filed under. With `exact`, the whole append fails unless the statement
    changed one row for each that it was given.
    """

    sql: str
    columns: tuple[tuple[str, str], ...]
    """Those of `r`, each with its type."""

    exact: bool = False


Write = tuple[Statement, Sequence[Any]]


class Projection(Protocol):
    """A read model. Each of its tables has a `generation` column, which is in its key and leads an index."""

    name: str
    version: int
    """Raise it whenever the same log would give other rows. A leader then builds the projection in the background."""

    tables: tuple[sa.Table, ...]

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        """What to write, given the state after the changes. No row may appear twice: the second would be dropped."""
        ...

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        """A quick comparison of the live rows with the state, which reads no others."""
        ...


Serving = Sequence[tuple[Projection, int]]
"""Projections, each with the generation that it writes to."""
