"""Alembic revisions, and running them. They only ever add, so a replica of an older version can keep serving."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import cast

import psycopg
import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from ledger.log.database import conninfo, translated
from ledger.log.tables import SCHEMA
from migrations import sql_views

log = logging.getLogger(__name__)

LOCK_KEY = 0x6770756C6564  # "gpuled"


def engine(url: str) -> sa.Engine:
    def connect() -> psycopg.Connection:
        return psycopg.connect(conninfo(url), prepare_threshold=None)

    return sa.create_engine("postgresql+psycopg://", creator=connect, poolclass=sa.NullPool)


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    return config


def is_behind(url: str) -> bool:
    """Whether it is known to be a ledger's database that `upgrade` has revisions for."""
    with suppress(sa.exc.DBAPIError), engine(url).connect() as connection:
        _, *earlier = [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]
        return _current(connection) in earlier
    return False


def upgrade(url: str) -> None:
    """Bring a database up to date. Replicas that start together take turns. With nothing to do, it needs no rights."""
    config = _config()
    scripts = ScriptDirectory.from_config(config)
    with translated():
        try:
            with engine(url).connect() as connection:
                done = False
                while not done:
                    with connection.begin():
                        connection.execute(sa.text("SELECT pg_advisory_xact_lock(:key)"), {"key": LOCK_KEY})
                        done = _step(connection, config, scripts)
        except sa.exc.DBAPIError as error:
            raise (error.orig or error) from None


def _step(connection: sa.Connection, config: Config, scripts: ScriptDirectory) -> bool:
    """Do one transaction's work, and say whether that was the last.

    Where replicas may be writing, that is one revision. A commit may hold a table that the next needs, while it waits
    for one that this has locked.
    """
    current = _current(connection)
    if current is not None and current not in {script.revision for script in scripts.walk_revisions()}:
        log.warning("The database was migrated by a newer gpu-ledger (revision %s).", current)
        return True
    if current == scripts.get_current_head():
        sql_views.install(cast(psycopg.Connection, connection.connection.driver_connection))
        return True
    if not sa.inspect(connection).has_schema(SCHEMA):
        connection.execute(sa.schema.CreateSchema(SCHEMA))
    config.attributes["connection"] = connection
    command.upgrade(config, "head" if current is None else "+1")
    return False


def _current(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version", SCHEMA):
        return None
    return connection.execute(sa.text(f"SELECT version_num FROM {SCHEMA}.alembic_version")).scalar()
