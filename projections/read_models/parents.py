"""The empty tables through which the SQL views read projections, which inherit from them.

A view of a projection's own table would forbid dropping it, or go with it, along with its readers' privileges and all
that they have built on it. A view of its parent stays, and is planned with the same indexes.
"""

import sqlalchemy as sa

from ledger.log.database import Connection
from ledger.log.tables import metadata
from projections.read_models.allocations import allocations
from projections.read_models.devices import devices
from projections.read_models.grant_rows import grants, sets


def _parent(table: sa.Table, last: str) -> sa.Table:
    """It has the table's columns up to `last`, none left out, since loading a dump puts inherited columns first."""
    columns = list(table.columns)[: table.columns.keys().index(last) + 1]
    return sa.Table(f"{table.name}_parent", metadata, *(sa.Column(column.name, column.type) for column in columns))


PARENTS = {
    grants: _parent(grants, "late_until"),
    sets: _parent(sets, "devices"),
    allocations: _parent(allocations, "view"),
    devices: _parent(devices, "view"),
}


async def attach(connection: Connection, table: sa.Table) -> None:
    """For a table that was made again. Only the parent's owner may, and a repair does not fail for want of that."""
    owned = "SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = to_regclass(%s)"
    if table in PARENTS and await connection.value(owned, [PARENTS[table].fullname]):
        await connection.execute(f"ALTER TABLE {table.fullname} INHERIT {PARENTS[table].fullname}")
