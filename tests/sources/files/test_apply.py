"""`gpuledger apply` against a real server."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpuledger.sources.files.applying import apply
from gpuledger.sources.files.inventory import parse_inventory
from ledger import Client
from tests.support.command_line import CommandLine

INVENTORY = """\
queues:
  root.ml.vision: {max: {gpu_milli: 2000}}
  root.ml: {max: {gpu_milli: 4000}, guaranteed: {gpu_milli: 0}}
nodes:
  n1: {gpus: {count: 2, model: T4}, resources: {cpu_milli: 0}}
"""


@pytest.fixture
def run(server, cluster):
    return CommandLine(server.url, cluster)


@pytest.fixture
def client(server, cluster):
    with Client(server.url, cluster=cluster) as client:
        yield client


def test_a_dry_run_says_what_would_change_and_a_second_apply_changes_nothing(run, client):
    def actions(inventory, *options):
        return [(c["action"], *c["fields"]) for c in run.json("apply", "-", *options, input=inventory)["changes"]]

    assert actions(INVENTORY, "--dry-run") == [("create",)] * 3
    assert client.status().seq == 0
    assert actions(INVENTORY) == [("create",)] * 3
    assert client.node("n1").devices == ("n1-gpu0", "n1-gpu1")
    assert actions(INVENTORY.replace("T4", "L4")) == [("keep",), ("keep",), ("change", "devices")]
    assert client.status().seq == 4


@pytest.mark.parametrize("options", [(), ("--dry-run",)])
def test_one_refused_declaration_is_named_by_its_line_and_nothing_is_written(run, client, options):
    refused = run("apply", "-", *options, input=INVENTORY.replace("2000", "5000"), exits=1)

    assert refused.stderr.startswith("error: -, line 2: ") and "queue_invalid" in refused.stderr
    assert client.status().seq == 0


def test_two_nodes_may_swap_their_devices(client):
    for a, b in (("x", "y"), ("y", "x")):
        apply(client, parse_inventory(f"nodes: {{n1: {{devices: [id: {a}]}}, n2: {{devices: [id: {b}]}}}}", "f"))

    assert [(device.id, device.node) for device in client.devices()] == [("x", "n2"), ("y", "n1")]


@st.composite
def valid_trees(draw):
    tree, ceiling = {}, {"cpu_milli": 9, "gpu_milli": 9}
    for path in ("root", "root.a", "root.a.b"):
        most = {name: draw(st.integers(0, top)) for name, top in ceiling.items() if draw(st.booleans())}
        tree[path] = {"max": most, "guaranteed": {name: amount for name, amount in most.items() if amount % 2}}
        ceiling |= most
    return tree


@settings(derandomize=True, deadline=None, database=None, max_examples=15)
@given(trees=st.lists(valid_trees(), min_size=5, max_size=5))
def test_any_valid_queue_tree_can_replace_any_other(server, trees):
    with Client(server.url, cluster=server.new_cluster()) as client:
        for tree in trees:
            apply(client, parse_inventory(json.dumps({"queues": tree}), "f"))
            assert {q.path: {"max": q.max, "guaranteed": q.guaranteed} for q in client.queues()} == tree


def test_a_limit_on_a_resource_that_no_node_offers_is_pointed_out(run):
    inventory = "nodes: [{id: n1, resources: {cpu_milli: 1}}]\nqueues: [{path: root.a, max: {%s: 1, cpu_milli: 1}}]"

    assert "no node offers gpu_mili" in run("apply", "-", "--dry-run", input=inventory % "gpu_mili").stderr
    assert "no node offers" not in run("apply", "-", "--dry-run", input=inventory % "gpu_milli").stderr
