from contextlib import closing

import pytest

from tests.examples.copies import Copies


@pytest.fixture
def copies(server, cluster, tmp_path):
    with closing(Copies(server.url, cluster, tmp_path)) as copies:
        yield copies
    print(copies.log[-8000:])
