"""Alembic runs this with the connection that `migrations.upgrade` opened."""

from alembic import context

from ledger.log.tables import SCHEMA

context.configure(connection=context.config.attributes["connection"], version_table_schema=SCHEMA)
with context.begin_transaction():
    context.run_migrations()
