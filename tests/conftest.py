"""Fixtures for every folder. Each pytest-xdist worker gets a Postgres and a server of its own."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest

import migrations
from gpuledger.postgres import embedded
from ledger import Client
from tests.support.databases import fresh_database
from tests.support.ledgers import InProcess
from tests.support.replicas import Replica

SLOW_FOLDERS = ("console", "live")
# No test of these is slow, but each file starts many processes or plays long histories. They need --slow too.
COSTLY = (
    "api/test_fair_sharing.py", "api/test_large_rows.py", "api/test_tokens.py", "api/test_transport.py",
    "archive/test_answers.py", "archive/test_archiver.py", "archive/test_commands.py", "archive/test_disk.py",
    "archive/test_edges.py", "archive/test_histories.py", "benchmarks/test_mutations.py",
    "cli/test_audit_commands.py", "cli/test_command_line.py", "formats/test_formats.py", "scan/test_command.py",
    "manual/test_examples.py", "projections/test_projections_machine.py", "projections/test_rebuild.py",
    "projections/test_statements.py", "prometheus/test_*.py", "replica/test_replicas.py",
    "simulation/test_log_contract.py", "examples/test_scheduler.py", "deletion/test_running_replicas.py",
    "deletion/test_disk.py", "core/test_rules_machine.py", "archive/test_names.py", "projections/test_filters.py",
    "installing/chart/test_*.py", "installing/test_workflows.py", "benchmarks/test_speed.py",
    "access/test_every_route.py", "access/test_first_release.py", "access/test_people.py", "api/test_express.py",
    "api/test_calls.py",
)  # fmt: skip


def pytest_addoption(parser):
    parser.addoption("--slow", action="store_true", help="also run the tests marked slow")


def pytest_configure(config):
    # Or each process that a test starts would compile its imports again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    config.addinivalue_line("markers", "slow: takes long or downloads much, so runs only with --slow")


def pytest_collection_modifyitems(config, items):
    slow = [item for item in items if item.get_closest_marker("slow") or item.path.parent.name in SLOW_FOLDERS]
    if not config.getoption("--slow"):
        for item in {*slow, *(item for item in items if any(map(item.path.match, COSTLY)))}:
            item.add_marker(pytest.mark.skip(reason="slow: pass --slow"))
    # The longest files go first and the quickest last, so that no worker is left to finish alone.
    long_files = {item.path for item in slow}
    items.sort(key=lambda item: (item.path not in long_files, "core" in item.path.parts))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.failed:
        report.sections += [(f"log of {replica.url}", replica.log[-8000:]) for replica in Replica.running]
    return report


@pytest.fixture(scope="session")
def postgres():
    """The URL of a Postgres that all tests share. Those that stop or break Postgres run their own."""
    with tempfile.TemporaryDirectory(prefix="gpu-ledger-test-") as folder:
        Path(folder).chmod(0o755)
        with embedded(Path(folder)) as url:
            yield url


@pytest.fixture
def database_url(postgres):
    """A fresh, empty database."""
    with fresh_database(postgres) as url:
        yield url


@pytest.fixture(scope="module")
def ledger(postgres):
    """A replica inside the test's own process, for tests that look at its state."""
    with fresh_database(postgres) as url:
        migrations.upgrade(url)
        ledger = InProcess(url)
        yield ledger
        ledger.close()


@pytest.fixture(scope="session")
def server(postgres):
    """One replica without tokens that all tests share."""
    with fresh_database(postgres) as url, Replica(url) as replica:
        yield replica


@pytest.fixture
def cluster(server):
    """The name of a fresh cluster on `server`."""
    return server.new_cluster()


@pytest.fixture
def client(server, cluster):
    with Client(server.url, cluster=cluster) as client:
        yield client


@pytest.fixture
def start_replica(database_url):
    """Starts replicas, on `database_url` unless told otherwise, that are gone after the test."""
    with ExitStack() as stack:

        def start(*args, url=database_url, wait=True, **options):
            replica = Replica(url, *args, **options)
            stack.callback(replica.close)
            return replica.start(wait)

        yield start
