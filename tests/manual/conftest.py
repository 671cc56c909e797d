import pytest

from tests.support.databases import fresh_database
from tests.support.replicas import Replica

ADMIN_TOKEN = "the-admin-token-of-the-manual"


@pytest.fixture(scope="session")
def ledger(postgres):
    """One replica that asks for tokens, as a reader's does."""
    with fresh_database(postgres) as url:
        replica = Replica(url, auth=True, env={"GPULEDGER_ADMIN_TOKEN": ADMIN_TOKEN})
        replica.token = ADMIN_TOKEN
        replica.http.headers["Authorization"] = f"Bearer {ADMIN_TOKEN}"
        with replica:
            yield replica
