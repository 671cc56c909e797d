"""Searches by type and by node go from block to block, and a long log gets their indexes without stopping commits."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from alembic import command

import migrations
from ledger.core.model import limits
from ledger.core.model.filters import EventFilter
from ledger.log import read
from ledger.log.tables import BLOCK_BITS
from migrations import log_indexes
from tests.support.databases import fresh_database, on
from tests.support.waiting import eventually

BLOCK = 2**BLOCK_BITS
END = 4 * BLOCK + 5
SEQS = [seq for seq in range(1, END + 1) if (seq + 400) % BLOCK < 800]
"""Only the events near the edges of blocks are written, and are large, which makes a long log quickly."""

RARE = {
    1: "node.declared",
    BLOCK - 1: "node.removed",
    BLOCK: "node.declared",
    BLOCK + 1: "rates.set",
    3 * BLOCK: "node.status_changed",
    END: "node.removed",
}
INSERT = """INSERT INTO gpuledger.events (cluster, seq, time, type, subject, node, hash, body)
            SELECT %s, seq, now(), type, 's', 'n' || mod(seq, 3), '', to_json(repeat('x', 1800))
            FROM unnest(%s::bigint[], %s::text[]) AS r(seq, type)"""
INDEXES = """SELECT array_agg(relname::text ORDER BY relname) FROM pg_index JOIN pg_class ON oid = indexrelid
             WHERE indrelid = 'gpuledger.events'::regclass AND indisvalid AND relname ~ 'node|type'"""


def type_at(seq):
    return RARE.get(seq, "allocation.bound")


async def found(connection, *arguments, backwards):
    return [seq for seq, _, _ in await read.search(connection, 1, *arguments, backwards=backwards)]


async def check_searches(database):
    windows = [(0, limits.AMOUNT, 100), (0, END, 2), (BLOCK - 1, 3 * BLOCK, 100), (BLOCK - 9, BLOCK + 9, 12)]
    for types, node in [
        (("node",), None),
        (("node.removed", "rates.set", "rates"), None),
        (("allocation.ran",), None),
        (("allocation", "node.declared"), None),
        (("node",), "n1"),
        ((), "n2"),
    ]:
        matching = [seq for seq in SEQS if type_at(seq).startswith(types or "") and node in (None, f"n{seq % 3}")]
        for after, upto, limit in windows:
            due, wanted = [seq for seq in matching if after < seq <= upto], EventFilter(types=types, node=node)
            async with database.reader() as connection:
                assert await found(connection, wanted, after, upto, limit, backwards=False) == due[:limit]
                assert await found(connection, wanted, after, upto, limit, backwards=True) == due[::-1][:limit]


@pytest.fixture
def long_log(postgres):
    """It was written before the revision that adds the indexes."""
    with fresh_database(postgres) as url, psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE SCHEMA gpuledger")
        with migrations.engine(url).begin() as migrating:
            (config := migrations._config()).attributes["connection"] = migrating
            command.upgrade(config, "0014")
        connection.execute("INSERT INTO gpuledger.clusters VALUES (1, 'default', 0, %s, '', 1)", [END])
        for cluster in 1, 2:
            connection.execute(INSERT, [cluster, SEQS, [*map(type_at, SEQS)]])
        migrations.upgrade(url)
        yield url, connection


def test_a_long_log_is_indexed_beside_commits_and_searches_never_differ(long_log, caplog):
    url, connection = long_log
    caplog.set_level("INFO", log_indexes.log.name)
    assert connection.execute(INDEXES).fetchone() == (["events_node"],)
    on(url, check_searches)

    with ThreadPoolExecutor() as threads, psycopg.connect(url) as slow_writer:
        slow_writer.execute(INSERT, [3, [1], ["rates.set"]])
        building = threads.submit(log_indexes.build, url)
        waiting = "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'virtualxid'"
        (pid,) = eventually(lambda: connection.execute(waiting).fetchone())
        connection.execute(INSERT, [4, [1], ["rates.set"]])
        assert not log_indexes.build(url) and "Another process" in caplog.text
        connection.execute("SELECT pg_cancel_backend(%s)", [pid])
        assert building.exception() and "The log is indexed." not in caplog.text

    eventually(lambda: log_indexes.build(url))
    assert "The log is indexed." in caplog.text
    assert connection.execute(INDEXES).fetchone() == (["events_by_node", "events_by_type"],)
    on(url, check_searches)
