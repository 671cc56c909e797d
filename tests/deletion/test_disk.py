"""The room that a deleted cluster took."""

import pytest

import migrations
from tests.support.deleting import delete, filled
from tests.support.ledgers import InProcess
from tests.support.servers import query

ASKS = [{"type": "ask", "id": f"a{n}", "ask": {"labels": {"note": "x" * 500}}} for n in range(1500)]


@pytest.fixture
def ledger(database_url):
    migrations.upgrade(database_url)
    ledger = InProcess(database_url)
    yield ledger
    ledger.close()


def size(url):
    return query(url, "SELECT pg_relation_size('gpuledger.events') + pg_relation_size('gpuledger.allocations')")


def test_room_at_the_end_of_a_file_goes_back_to_the_system(ledger, database_url):
    filled(ledger)
    name = filled(ledger, commands=ASKS)
    before = size(database_url)

    delete(database_url, name)

    assert size(database_url) < before / 20


def test_room_before_another_clusters_rows_is_used_again(ledger, database_url):
    name = filled(ledger, commands=ASKS)
    filled(ledger)
    before = size(database_url)

    delete(database_url, name)
    filled(ledger, commands=ASKS)

    assert size(database_url) < before * 1.1
