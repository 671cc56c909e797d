"""The SQL that projections write with, made from their tables. Rows travel as JSON objects keyed by column."""

from collections.abc import Collection, Iterable

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

from ledger.log.projection import Statement
from ledger.log.tables import metadata

_DIALECT = pg.dialect()  # type: ignore[no-untyped-call]


def table(name: str, *parts: sa.schema.SchemaItem) -> sa.Table:
    """A projection's table, with the generation in its key."""
    return sa.Table(name, metadata, sa.Column("generation", sa.Integer, primary_key=True), *parts)


def _columns(table: sa.Table) -> list[str]:
    return [column.name for column in table.columns if column.name != "generation"]


def _key(table: sa.Table) -> list[str]:
    return [column.name for column in table.primary_key.columns if column.name != "generation"]


def _typed(table: sa.Table, columns: Iterable[str]) -> tuple[tuple[str, str], ...]:
    return tuple((str(name), table.columns[name].type.compile(_DIALECT)) for name in columns)


def _located(table: sa.Table, columns: str = "ctid") -> str:
    """Finds each row by its key, in a way that leaves the planner no choice that would go bad as the table grows."""
    match = " AND ".join(f"{name} = r.{name}" for name in _key(table))
    row = f"FROM {table.fullname} WHERE generation = {{generation}} AND {match} LIMIT 1"
    return f"LATERAL (SELECT {columns} {row}) AS found"


def _assignments(table: sa.Table, columns: Iterable[str], deltas: Collection[str], new: str) -> str:
    changed = [name for name in columns if name not in _key(table)]
    return ", ".join(f"{name} = {f't.{name} + ' * (name in deltas)}{new}.{name}" for name in changed)


def put(table: sa.Table, deltas: Collection[str] = ()) -> Statement:
    """Insert rows, or replace those with the same key, adding to their `deltas` columns."""
    changes = _assignments(table, _columns(table), deltas, "excluded")
    return _insert(table, f"UPDATE SET {changes}" if changes else "NOTHING")


def add(table: sa.Table) -> Statement:
    """Insert those rows whose key is new."""
    return _insert(table, "NOTHING")


def _insert(table: sa.Table, on_conflict: str) -> Statement:
    columns = _columns(table)
    return Statement(
        f"INSERT INTO {table.fullname} AS t (generation, {', '.join(columns)}) "
        "SELECT {generation}, r.* FROM {rows} "
        f"ON CONFLICT (generation, {', '.join(_key(table))}) DO {on_conflict}",
        _typed(table, columns),
    )


def change(table: sa.Table, deltas: Collection[str] = ()) -> Statement:
    """Update rows that must exist, adding to the `deltas` columns and replacing the others.

    It misses a row that another transaction is moving, so it is not for tables that the archiver works on.
    """
    columns = _columns(table)
    return Statement(
        f"UPDATE {table.fullname} AS t SET {_assignments(table, columns, deltas, 'r')} "
        f"FROM {{rows}}, {_located(table)} WHERE t.ctid = found.ctid",
        _typed(table, columns),
        exact=True,
    )


def amend(table: sa.Table, *only: str) -> Statement:
    """Replace some columns of rows that must exist. As a conflict, it finds a row even while that is being moved."""
    columns = ", ".join(_columns(table))
    values = ", ".join(f"{'r' if name in only else 'found'}.{name}" for name in _columns(table))
    return Statement(
        f"INSERT INTO {table.fullname} AS t (generation, {columns}) "
        f"SELECT {{generation}}, {values} FROM {{rows}}, {_located(table, columns)} "
        f"ON CONFLICT (generation, {', '.join(_key(table))}) DO UPDATE SET {_assignments(table, only, (), 'excluded')}",
        _typed(table, [*_key(table), *only]),
        exact=True,
    )


def drop(table: sa.Table) -> Statement:
    """Delete rows by key, where they exist."""
    return Statement(
        f"DELETE FROM {table.fullname} AS t USING {{rows}}, {_located(table)} WHERE t.ctid = found.ctid",
        _typed(table, _key(table)),
    )
