"""The manual's examples, run against a real server. Each page has a cluster of its own."""

import pytest

from gpuledger.postgres import find_binaries
from ledger import Client
from tests.manual.pages import PAGES, Block, blocks
from tests.manual.reader import Reader
from tests.support.needs import program

WITH_STAND_INS = ("README.md", "docs/how-to/scheduler.md")


def machines(client):
    client.declare_queue("root.ml")
    for node in ("n1", "n2", "n3"):
        client.declare_node(node, devices=[{"id": f"{node}-gpu{index}"} for index in range(8)])


def a_small_history(client):
    client.declare_node("n1", devices=[{"id": "n1-gpu0"}, {"id": "n1-gpu1"}])
    client.declare_queue("root.ml")
    client.declare_queue("root.web")
    client.allocate("train-0", ask={"gpus": 1, "queue": "root.ml"})
    client.rollback("train-0", 1, errors=["no such image"])
    client.allocate("train-0", attempt=2)
    client.bind("train-0", 2)
    client.allocate("notebook", ask={"gpus": {"milli": 500}, "queue": "root.web"})
    client.bind("notebook", 1)
    client.ask("train-1", {"gpus": 1, "queue": "root.ml"})


# What a page takes for granted. The others, the tutorial among them, start from an empty cluster.
GIVEN = dict.fromkeys(WITH_STAND_INS, machines) | dict.fromkeys(
    ("docs/how-to/audit.md", "docs/how-to/backup.md", "docs/how-to/history.md", "docs/how-to/archive.md"),
    a_small_history,
)


@pytest.fixture
def reader(ledger, database_url, tmp_path):
    databases = {"DATABASE_URL": ledger.database_url, "NEW_DATABASE_URL": database_url}
    cluster = ledger.new_cluster()
    return Reader(tmp_path, ledger.url, cluster, [find_binaries()], GPULEDGER_TOKEN=ledger.token, **databases)


@pytest.mark.parametrize("page", [page for page in PAGES if any(block.runs for block in blocks(page))])
def test_a_pages_examples_run_and_print_what_it_shows(page, reader, ledger):
    for name in ("curl", "openssl", "zstd"):
        if any(name in block.text for block in blocks(page) if block.runs):
            program(name)
    if page in GIVEN:
        with Client(ledger.url, token=ledger.token, cluster=reader.env["GPULEDGER_CLUSTER"]) as client:
            GIVEN[page](client)

    wrong = reader.follow(blocks(page), "python -m tests.manual.stand_ins" if page in WITH_STAND_INS else "python")

    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("sh", "false\ntrue\n"),
        ("sh", "false | cat\n"),
        ("python", "raise ValueError\n"),
        ("console", "$ echo 2 GPUs\n3 GPUs\n"),
        ("console", "$ echo done; false\ndone\n"),
        ("console", "$ echo error: no\nerror: no\n"),
    ],
)
def test_a_wrong_example_is_noticed(language, text, tmp_path):
    assert Reader(tmp_path, "", "").follow([Block("here", language, text)])


def test_an_example_that_names_another_server_is_never_run(tmp_path):
    with pytest.raises(ValueError, match="must be marked"):
        Reader(tmp_path, "", "").follow([Block("here", "sh", "echo postgresql://ledger@db/ledger\n")])
