from contextlib import ExitStack, closing

import pytest

from tests.support.machines import Machine


@pytest.fixture
def machine_at(tmp_path):
    with ExitStack() as stack:
        yield lambda *where: stack.enter_context(closing(Machine(tmp_path, *where)))


@pytest.fixture
def lab(machine_at, server, cluster):
    return machine_at(server.url, cluster)
