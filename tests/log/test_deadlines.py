"""A statement that outlasts its deadline or its caller ends in Postgres too."""

import asyncio
from contextlib import AsyncExitStack

import pytest
import uvloop
from psycopg.conninfo import conninfo_to_dict

import migrations
from ledger.log.database import WRITERS, Database
from ledger.log.errors import DatabaseUnreachable
from tests.support.databases import on
from tests.support.locks import locked, waiting
from tests.support.servers import pgbouncer, query
from tests.support.waiting import eventually

HELD_UP = "SELECT count(*) FROM gpuledger.grants"


@pytest.fixture
def url(database_url):
    migrations.upgrade(database_url)
    return database_url


def test_an_inner_deadline_lifts_the_outer_which_then_resumes(url):
    async def resume(database):
        async with database.reader(0.1) as connection:
            with connection.deadline(None):
                lifted.append(await connection.value("SELECT true FROM pg_sleep(0.2)"))
            await asyncio.wait_for(connection.value(HELD_UP), 30)

    lifted = []
    with locked(url, "grants"), pytest.raises(DatabaseUnreachable):
        on(url, resume)
    assert lifted == [True]


def test_a_deadline_that_is_due_at_once_can_be_lifted_on_the_servers_event_loop(url):
    async def nest():
        async with Database(url) as database, database.reader(0) as connection:
            with connection.deadline(None):
                return await connection.value("SELECT true")

    assert uvloop.run(nest())


async def sever_a_waiting_write(database, url):
    await database.check_settings()
    async with database.writer(None) as connection:
        write = asyncio.create_task(connection.execute("DELETE FROM gpuledger.grants"))
        await asyncio.to_thread(eventually, lambda: waiting(url))
        with pytest.raises(DatabaseUnreachable), connection.deadline(0):
            await write


def test_a_write_that_times_out_behind_a_lock_leaves_no_backend(url):
    with locked(url, "grants"):
        on(url, sever_a_waiting_write, url)

        eventually(lambda: not waiting(url))


def test_behind_a_pooler_that_takes_a_setting_whose_absence_is_warned_of(url, caplog):
    with pgbouncer(url) as pooled:
        on(pooled, Database.check_settings)
    assert "client_connection_check_interval" in caplog.text

    caplog.clear()
    name = conninfo_to_dict(url)["dbname"]
    query(url, f"ALTER ROLE CURRENT_USER IN DATABASE {name} SET client_connection_check_interval = 500")
    with pgbouncer(url) as pooled, locked(url, "grants"):
        on(pooled, sever_a_waiting_write, url)

        eventually(lambda: not waiting(url))
    assert "client_connection_check_interval" not in caplog.text


def test_a_cancelled_read_ends_behind_a_pooler_without_that_setting(url):
    async def read(database):
        async with database.reader() as connection:
            await connection.value(HELD_UP)

    async def cancel(database):
        task = asyncio.create_task(read(database))
        await asyncio.to_thread(eventually, lambda: waiting(url))
        task.cancel()
        await asyncio.wait([task])

    with pgbouncer(url) as pooled, locked(url, "grants"):
        on(pooled, cancel)

        assert not waiting(url)


@pytest.mark.parametrize("turns", range(10))
def test_a_task_that_is_cancelled_as_it_gets_its_connection_still_ends(database_url, turns):
    async def hold(database):
        async with database.writer():
            await asyncio.Event().wait()

    async def cancel_at_the_handover():
        async with Database(database_url) as database, AsyncExitStack() as others:
            for _ in range(WRITERS - 1):
                await others.enter_async_context(database.writer())
            async with database.writer():
                task = asyncio.create_task(hold(database))
                await asyncio.sleep(0)
            for _ in range(turns):
                await asyncio.sleep(0)
            task.cancel()
            await asyncio.wait([task], timeout=20)
            return task.cancelled()

    assert asyncio.run(cancel_at_the_handover())
