import pytest

import migrations
from tests.support.archives import copy_of, jobs
from tests.support.databases import fresh_database
from tests.support.ledgers import InProcess


@pytest.fixture
def place(tmp_path):
    return tmp_path / "archive"


@pytest.fixture(scope="session")
def thirty_jobs(postgres):
    with fresh_database(postgres) as url:
        migrations.upgrade(url)
        replica = InProcess(url)
        replica.submit("default", jobs(30))
        replica.close()
        yield url


@pytest.fixture
def url(postgres, thirty_jobs):
    """A database whose cluster `default` has 91 events: see `jobs`."""
    with copy_of(postgres, thirty_jobs) as url:
        yield url


@pytest.fixture
def replica(url):
    """It was given no archive."""
    replica = InProcess(url)
    yield replica
    replica.close()
