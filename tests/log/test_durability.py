"""An acknowledgement does not rest on a setting of the database or the role."""

import asyncio
from contextlib import nullcontext

import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict

import migrations
from ledger.core.model.refusals import OutcomeUnknown
from tests.support.databases import fresh_database
from tests.support.ledgers import InProcess
from tests.support.servers import OnePostgres, pgbouncer, query
from tests.support.waiting import eventually

WAITING = "FROM pg_stat_activity WHERE wait_event = 'SyncRep'"


@pytest.fixture(scope="module")
def own_postgres():
    with OnePostgres() as postgres:
        yield postgres


@pytest.mark.parametrize("pooled", [False, True], ids=["direct", "pooled"])
@pytest.mark.parametrize("setting", ["client_min_messages = error", "synchronous_commit = off"])
def test_a_commit_that_its_synchronous_standby_lacks_is_not_acknowledged(own_postgres, setting, pooled):
    async def cancel_the_wait():
        cancel = f"SELECT pg_cancel_backend(pid) {WAITING}"
        await asyncio.to_thread(eventually, lambda: query(own_postgres.url, cancel))

    with fresh_database(own_postgres.url) as direct:
        migrations.upgrade(direct)
        query(direct, f"ALTER DATABASE {conninfo_to_dict(direct)['dbname']} SET {setting}")
        with pgbouncer(direct) if pooled else nullcontext(direct) as url:
            ledger = InProcess(url)
            ledger.submit("default", [{"type": "declare_node", "id": "n1"}])
            own_postgres.configure(synchronous_standby_names="absent")
            try:
                eventually(lambda: commits_wait(own_postgres.url))
                cancelling = ledger.loop.create_task(cancel_the_wait())
                with pytest.raises(OutcomeUnknown):
                    ledger.submit("default", [{"type": "declare_node", "id": "n2"}])
                ledger.run(cancelling)
            finally:
                own_postgres.configure(synchronous_standby_names="")
                ledger.close()


def commits_wait(url):
    """The setting takes hold a moment after the reload."""
    warnings = []
    with psycopg.connect(url, autocommit=True) as connection:
        connection.add_notice_handler(warnings.append)
        connection.pgconn.send_query(b"CREATE TABLE probe (); DROP TABLE probe")
        while connection.pgconn.is_busy():
            connection.pgconn.consume_input()
            if query(url, f"SELECT pg_cancel_backend(pid) {WAITING} AND pid = %s", connection.info.backend_pid):
                warnings.append("waited")
        while connection.pgconn.get_result():
            pass
    return warnings
