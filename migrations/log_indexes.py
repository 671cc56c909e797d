"""Indexing a long log while commands go on. A revision cannot: its transaction would hold up every commit meanwhile.

Searches give the same answers with these indexes and without, so nothing waits for them.
"""

import logging
import threading

import psycopg
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

from ledger.log.database import conninfo, translated
from ledger.log.errors import DatabaseError
from ledger.log.tables import events

log = logging.getLogger(__name__)

LOCK_KEY = 0x6770756C6978  # "gpulix"
ADDED = ("events_by_type", "events_by_node")
REPLACED = "events_node"

_VALID = """SELECT relname, indisvalid FROM pg_index JOIN pg_class ON oid = indexrelid
            WHERE indrelid = 'gpuledger.events'::regclass"""
_IS_OWNER = "SELECT FROM pg_class WHERE oid = 'gpuledger.events'::regclass AND pg_has_role(relowner, 'USAGE')"
# A build can outlive its client, and with it the advisory lock.
_MY_TURN = """SELECT WHERE pg_try_advisory_xact_lock(%s) AND NOT EXISTS (
    SELECT FROM pg_stat_progress_create_index
    WHERE datname = current_database() AND relid = 'gpuledger.events'::regclass
)"""


def build(url: str) -> bool:
    """Make those that a migrated database lacks. False if that is left undone, which a warning explains."""
    with translated(), _connect(url) as connection:
        if not _to_do(connection):
            return True
        if not connection.execute(_IS_OWNER).rowcount:
            log.warning("The log lacks some indexes. Run `gpuledger migrate` as the owner of the ledger's tables.")
            return False
        # A transaction that only holds a lock passes a pooler, and has no snapshot for the build to wait for.
        with _connect(url) as turn, turn.transaction():
            turn.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
            if not turn.execute(_MY_TURN, [LOCK_KEY]).rowcount:
                log.warning("Another process is indexing the log.")
                return False
            # This also closes the portal of the query above, which has a snapshot.
            turn.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            log.info("Indexing the log. Commands go on meanwhile.")
            for statement in _to_do(connection):
                connection.execute(statement)
            log.info("The log is indexed.")
    return True


def try_to_build(url: str) -> None:
    try:
        build(url)
    except DatabaseError as error:
        log.warning("The log was not indexed. Run `gpuledger migrate` later. %s", error)


def build_in_background(url: str) -> None:
    """What an exit cuts short is begun again at the next start."""
    threading.Thread(target=try_to_build, args=[url], name="log indexes", daemon=True).start()


def _connect(url: str) -> psycopg.Connection:
    return psycopg.connect(conninfo(url), autocommit=True, prepare_threshold=None)


def _to_do(connection: psycopg.Connection) -> list[str]:
    is_valid: dict[str, bool] = dict(connection.execute(_VALID).fetchall())
    definitions = {str(index.name): index for index in events.indexes}
    statements = []
    for name in [name for name in ADDED if not is_valid.get(name)]:
        create = str(sa.schema.CreateIndex(definitions[name]).compile(dialect=pg.dialect()))  # type: ignore[no-untyped-call]
        statements += [_drop(name), create.replace("CREATE INDEX", "CREATE INDEX CONCURRENTLY")]
    if statements or REPLACED in is_valid:
        statements += ["ANALYZE gpuledger.events", _drop(REPLACED)]
    return statements


def _drop(name: str) -> str:
    return f"DROP INDEX CONCURRENTLY IF EXISTS gpuledger.{name}"
