import pytest

import migrations
from tests.support.databases import fresh_database
from tests.support.ledgers import InProcess


@pytest.fixture(scope="module")
def ledger(postgres):
    with fresh_database(postgres) as url:
        migrations.upgrade(url)
        ledger = InProcess(url)
        yield ledger
        ledger.close()
