"""The command line inside the test's own process, where a command takes milliseconds."""

import pytest

from ledger import Client
from tests.support.in_process_command_line import InProcessCommandLine


@pytest.fixture
def cli(server, cluster):
    return InProcessCommandLine(server.url, cluster)


@pytest.fixture
def client(server, cluster):
    with Client(server.url, cluster=cluster) as client:
        yield client
