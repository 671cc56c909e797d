"""A role that lacks a table is turned away when it connects, and not when some command first needs that table."""

from ledger.log.database import Connection
from ledger.log.errors import NotPermitted
from ledger.log.tables import SCHEMA, metadata


async def require_all_tables(connection: Connection) -> None:
    lacking = await connection.value(
        """SELECT string_agg(relname, ', ' ORDER BY relname) FROM pg_class
           WHERE relnamespace = to_regnamespace(%s) AND relname = ANY(%s)
             AND NOT (has_table_privilege(oid, 'SELECT') AND has_table_privilege(oid, 'INSERT'))""",
        [SCHEMA, [table.name for table in metadata.tables.values()]],
    )
    if lacking:
        raise NotPermitted(
            f"This database role lacks privileges on: {lacking}. As the owner, repeat the GRANT and "
            "REVOKE statements of the manual's page on security."
        )
