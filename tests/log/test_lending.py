"""Commits stay on one connection, unless it may have gone bad."""

import asyncio

import pytest

from ledger.log import lending
from ledger.log.errors import DatabaseUnreachable
from tests.support.databases import on


def backend(database, seconds=0):
    return database.commits.run(30, lambda it: it.value("SELECT pg_backend_pid() FROM pg_sleep(%s)", [seconds]))


@pytest.fixture(autouse=True)
def kept_for_long(monkeypatch):
    monkeypatch.setattr(lending, "KEPT_SECONDS", 600)


def test_commits_in_a_row_share_a_backend_and_those_at_once_do_not(database_url):
    async def backends(database):
        at_once = await asyncio.gather(backend(database, 0.5), backend(database, 0.5))
        return set(at_once), {await backend(database) for _ in range(5)}

    assert [len(found) for found in on(database_url, backends)] == [2, 1]


@pytest.mark.parametrize("busy", [False, True])
def test_no_connection_from_before_a_reconnect_is_used_after_it(database_url, busy):
    async def backends(database):
        await backend(database)
        before = asyncio.create_task(backend(database, 0.1))
        await (asyncio.sleep(0) if busy else before)
        await database.reconnect()
        return await before, await backend(database)

    before, after = on(database_url, backends)
    assert before != after


def test_a_connection_that_failed_is_not_kept(database_url):
    async def backends(database):
        before = await backend(database)
        with pytest.raises(DatabaseUnreachable):
            await database.commits.run(30, lambda it: it.value("SELECT pg_terminate_backend(pg_backend_pid())"))
        return before, await backend(database)

    before, after = on(database_url, backends)
    assert before != after
