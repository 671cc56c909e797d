"""Alembic revisions, and running them. They only ever add, so a replica of an older version can keep serving."""

import logging
from pathlib import Path

import psycopg
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from ledger.log.database import conninfo, translated
from ledger.log.tables import SCHEMA

log = logging.getLogger(__name__)

LOCK_KEY = 0x6770756C6564  # "gpuled"


def engine(url: str) -> sa.Engine:
    def connect() -> psycopg.Connection:
        return psycopg.connect(conninfo(url), prepare_threshold=None)

    return sa.create_engine("postgresql+psycopg://", creator=connect, poolclass=sa.NullPool)


def upgrade(url: str) -> None:
    """Bring a database up to date. Replicas that start together take turns. With nothing to do, it needs no rights."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    scripts = ScriptDirectory.from_config(config)
    with translated():
        try:
            with engine(url).begin() as connection:
                connection.execute(sa.text("SELECT pg_advisory_xact_lock(:key)"), {"key": LOCK_KEY})
                current = _current(connection)
                if current is not None and current not in {script.revision for script in scripts.walk_revisions()}:
                    log.warning("The database was migrated by a newer gpu-ledger (revision %s).", current)
                elif current != scripts.get_current_head():
                    if not sa.inspect(connection).has_schema(SCHEMA):
                        connection.execute(sa.schema.CreateSchema(SCHEMA))
                    config.attributes["connection"] = connection
                    command.upgrade(config, "head")
        except sa.exc.DBAPIError as error:
            raise (error.orig or error) from None


def _current(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version", SCHEMA):
        return None
    return connection.execute(sa.text(f"SELECT version_num FROM {SCHEMA}.alembic_version")).scalar()
