"""The room that a deleted cluster took."""

from random import Random

import pytest

import migrations
from gpuledger.deletion import disk
from tests.support.deleting import delete, filled, gpuledger, holding
from tests.support.ledgers import InProcess
from tests.support.servers import query

ASKS = [
    {"type": "ask", "id": f"a{n}", "ask": {"labels": {"note": Random(n).randbytes(600).hex()}}} for n in range(1500)
]
FILE_OF_EVENTS = "SELECT pg_relation_filenode('gpuledger.events')"


@pytest.fixture
def ledger(database_url):
    migrations.upgrade(database_url)
    ledger = InProcess(database_url)
    yield ledger
    ledger.close()


def size(url, measure="pg_relation_size"):
    return query(url, f"SELECT {measure}('gpuledger.events') + {measure}('gpuledger.allocations')")


def test_a_table_with_few_rows_left_goes_back_to_the_system_with_its_indexes(ledger, database_url):
    name, later = filled(ledger, commands=ASKS), filled(ledger, pause=False)
    before = size(database_url, "pg_total_relation_size")

    delete(database_url, name)

    assert size(database_url, "pg_total_relation_size") < before / 10
    assert not query(database_url, "SELECT count(*) FROM pg_index WHERE indisclustered")
    ledger.submit(later, [{"type": "release", "id": "b"}])
    report = gpuledger.json("verify", "--database-url", database_url, "--cluster", later)
    assert (report["ok"], report["seq"]) == (True, 7)


def test_a_rewrite_gives_way_to_a_long_reader(ledger, database_url):
    name, _ = filled(ledger, commands=ASKS), filled(ledger)
    before = query(database_url, FILE_OF_EVENTS)

    with holding(database_url, "LOCK gpuledger.events IN ACCESS SHARE MODE"):
        delete(database_url, name)

    assert query(database_url, FILE_OF_EVENTS) == before


def test_a_rewrite_that_takes_too_long_is_taken_back(ledger, database_url):
    name, _ = filled(ledger, commands=ASKS), filled(ledger)
    query(
        database_url,
        """CREATE FUNCTION slow(seq bigint) RETURNS bigint IMMUTABLE LANGUAGE plpgsql AS $$ BEGIN
               IF current_query() ~ 'WITHOUT CLUSTER$' AND seq = 1 THEN PERFORM pg_sleep(10); END IF;
               RETURN seq;
           END $$;
           CREATE INDEX ON gpuledger.events (slow(seq))""",
    )
    before = query(database_url, FILE_OF_EVENTS)

    delete(database_url, name)

    assert query(database_url, FILE_OF_EVENTS) == before


def test_of_a_larger_table_the_end_goes_back_and_the_rest_is_used_again(ledger, database_url, monkeypatch):
    monkeypatch.setattr(disk, "FEW_ROWS", 0)
    first, _ = filled(ledger, commands=ASKS), filled(ledger)
    before = size(database_url)

    delete(database_url, first)
    filled(ledger, commands=ASKS)
    assert size(database_url) < before * 1.1

    last = filled(ledger, commands=ASKS)
    assert size(database_url) > before * 1.8
    delete(database_url, last)
    assert size(database_url) < before * 1.1
