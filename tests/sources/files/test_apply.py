"""`gpuledger apply` against a real server."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gpuledger.sources.files.applying import apply
from gpuledger.sources.files.inventory import parse_inventory
from ledger import Client
from tests.support.in_process_command_line import InProcessCommandLine

INVENTORY = """\
queues:
  root.ml.vision: {max: {gpu_milli: 2000}}
  root.ml: {max: {gpu_milli: 4000}, guaranteed: {gpu_milli: 0}}
nodes:
  n1: {gpus: {count: 2, model: T4}, resources: {cpu_milli: 0}}
"""


@pytest.fixture
def run(server, cluster):
    return InProcessCommandLine(server.url, cluster)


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
    tree, ceiling = {}, {"cpu_milli": 9, "gpu_milli": 9, "devices": 9}
    for path in ("root", "root.a", "root.a.b"):
        most = {name: draw(st.integers(0, top)) for name, top in ceiling.items() if draw(st.booleans())}
        ceiling |= most
        devices = most.pop("devices", None)
        least = {name: ceiling[name] for name in ("cpu_milli", "gpu_milli") if ceiling[name] and draw(st.booleans())}
        tree[path] = {"max": most, "guaranteed": least, "max_devices": devices}
    return tree


@settings(derandomize=True, deadline=None, database=None, max_examples=15)
@given(trees=st.lists(valid_trees(), min_size=5, max_size=5))
def test_any_valid_queue_tree_can_replace_any_other(server, trees):
    with Client(server.url, cluster=server.new_cluster()) as client:
        for tree in trees:
            apply(client, parse_inventory(json.dumps({"queues": tree}), "f"))
            assert {q.path: {field: getattr(q, field) for field in tree["root"]} for q in client.queues()} == tree


@pytest.mark.parametrize("options", [(), ("--dry-run",)])
def test_limits_that_count_nothing_are_pointed_out_against_the_files_own_nodes(run, options):
    inventory = "nodes: [{id: n1, gpus: {count: 1, model: H100}}]\nqueues: [{path: root.a, max: {%s: 1}}]"

    assert "warning" not in run("apply", "-", *options, input=inventory % "gpu_milli/H100").stderr
    for _ in ("changed", "kept"):
        warning = run("apply", "-", *options, input=inventory % "gpu_milli/h100").stderr.splitlines()[0]
        assert warning.startswith("warning: -, line 2: ") and warning.endswith("Did you mean `gpu_milli/H100`?")


def test_guarantees_are_judged_as_the_whole_file_leaves_them(run):
    def warnings(parent, child):
        amounts = {"root.a": parent, "root.a.x": child, "root.a.y": child}
        queues = {path: {"guaranteed": {"gpu_milli": amount}} for path, amount in amounts.items()}
        return run.json("apply", "-", input=json.dumps({"queues": queues}))["warnings"]

    assert [len(warnings(*amounts)) for amounts in ((8, 4), (2, 1), (2, 2))] == [0, 0, 1]


def test_parts_and_limits_on_devices_come_back_from_an_export_and_are_kept(run, server, tmp_path):
    inventory = """
    queues: {root.ml: {max_devices: 0}}
    nodes: {n1: {devices: [{id: card}, {id: mig, parent: card, part: 3/7}]}}
    """
    run("apply", "-", input=inventory)
    run("export", "--output", tmp_path / "log.jsonl")

    state = run.json("replay", "--file", tmp_path / "log.jsonl")
    assert ([one["part"] for one in state["devices"]], state["queues"][1]["max_devices"]) == ([None, 3 / 7], 0)
    assert [one["action"] for one in run.json("apply", "-", input=inventory)["changes"]] == ["keep", "keep"]
    changes = run.json("apply", "-", input=inventory.replace("3/7", "4/7").replace(": 0", ": 1"))["changes"]
    assert [one["fields"] for one in changes] == [["max_devices"], ["devices"]]


def test_a_sources_limits_stay_unless_the_file_has_limits_of_its_own(run, client):
    def applied(fields):
        answer = run.json("apply", "-", input=f"queues: {{root.ml: {{{fields}}}}}")
        client.declare_queue("root.ml", max={"gpu_milli": 4000}, source="kueue")
        queue = client.queue("root.ml")
        return answer["changes"][0]["fields"], len(answer["warnings"]), queue.max, queue.closed, queue.source

    client.declare_queue("root.ml", max={"gpu_milli": 4000}, source="kueue")

    assert applied("") == ([], 0, {"gpu_milli": 4000}, False, "kueue")
    assert applied("closed: true") == (["closed"], 0, {"gpu_milli": 4000}, True, "kueue")
    assert client.status().seq == 2
    assert applied("max: {gpu_milli: 4000}") == (["source", "closed"], 1, {"gpu_milli": 4000}, False, None)
