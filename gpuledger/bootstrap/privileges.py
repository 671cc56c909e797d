"""What a replica's database role may do, where another role owns the tables."""

from psycopg import sql

from ledger.log.database import Connection
from ledger.log.tables import SCHEMA

APPEND_ONLY = ("events", "deletions", "segments", "base_states", "id_records")
RESTRICTED = {
    **dict.fromkeys(APPEND_ONLY, "SELECT, INSERT"),
    **dict.fromkeys(("clusters", "tokens"), "SELECT, INSERT, UPDATE"),
    "alembic_version": "SELECT",
}
USUAL = "SELECT, INSERT, UPDATE, DELETE"

_CLOSED_TABLES = """
SELECT relname::text FROM pg_class
WHERE relnamespace = %s::text::regnamespace AND relkind IN ('r', 'p') AND NOT has_table_privilege(%s, oid, 'SELECT')
"""


async def grant_new_tables(owner: Connection, role: str) -> None:
    """A table that the role can read is left alone: after a rollback, it may be one that a later release restricted."""
    names = {"schema": sql.Identifier(SCHEMA), "role": sql.Identifier(role)}
    tables = await owner.rows(_CLOSED_TABLES, [SCHEMA, role])
    for (table,) in tables:
        grant = sql.SQL("GRANT {privileges} ON {schema}.{table} TO {role}")
        privileges = sql.SQL(RESTRICTED.get(table, USUAL))
        await owner.execute(grant.format(privileges=privileges, table=sql.Identifier(table), **names))
    if tables:
        await owner.execute(sql.SQL("GRANT USAGE ON SCHEMA {schema} TO {role}").format(**names))
        await owner.execute(sql.SQL("GRANT USAGE ON ALL SEQUENCES IN SCHEMA {schema} TO {role}").format(**names))
