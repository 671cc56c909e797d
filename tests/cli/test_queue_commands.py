"""`gpuledger queue`"""

import json

import pytest

LIMITS = ["--max", "gpu_milli=2000", "--guaranteed", "gpu_milli=1000", "--max-devices", "1"]


@pytest.fixture
def client(client):
    client.declare_node("n1", devices=[{"id": "g0", "model": "H100"}])
    return client


def test_closing_and_opening_keep_the_limits(cli, client):
    declared = cli.json("queue", "declare", "root.ml", *LIMITS)["result"]

    assert cli.json("queue", "close", "root.ml")["result"] == declared | {"closed": True}
    assert "queue_closed" in cli("ask", "a", "--queue", "root.ml", exits=1).stderr
    assert cli.json("queue", "open", "root.ml")["result"] == declared
    assert "not_found" in cli("queue", "close", "root.lm", exits=1).stderr


def test_max_devices_stops_shares_of_no_size(cli, client):
    cli("queue", "declare", "root.ml", *LIMITS)
    cli("allocate", "a", "--milli", 0, "--queue", "root.ml")

    assert "quota_exceeded" in cli("allocate", "b", "--milli", 0, "--queue", "root.ml", exits=1).stderr
    assert [(row["devices_used"], row["max_devices"]) for row in cli.csv("queue", "list")] == [("1", ""), ("1", "1")]


def test_declare_says_what_it_dropped_in_options_that_bring_it_back(cli, client):
    assert cli("queue", "declare", "root.ml", *LIMITS).stderr == ""

    dropped, advice = cli("queue", "declare", "root.ml", "--closed").stderr.splitlines()

    assert dropped.split() == ["Dropped", "from", "root.ml:", *LIMITS] and "queue close" in advice
    assert cli("queue", "declare", "root.ml", *LIMITS).stderr == "root.ml was closed, and is now open.\n"


def test_declare_says_whose_limits_it_replaced(cli, client):
    client.declare_queue("root.ml", max={"gpu_milli": 1}, source="kueue")

    assert cli.csv("queue", "list")[1]["source"] == "kueue"
    assert "came from kueue" in cli("queue", "declare", "root.ml", *LIMITS).stderr


def test_a_receipts_warnings_are_printed(cli, client):
    batch = json.dumps([{"type": "declare_queue", "path": "root.ml", "max": {"gpu_milli/h100": 1}}])
    declare = "queue", "declare", "root.ml", "--max", "gpu_milli/h100=1"

    for done in (cli(*declare), cli(*declare, "--json"), cli("batch", "-", input=batch)):
        assert done.stderr.startswith("warning: ") and "Did you mean `gpu_milli/H100`?" in done.stderr
