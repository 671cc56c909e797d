"""The command line as a person or a script meets it."""

import json
import os
import subprocess
import sys
from importlib.metadata import packages_distributions

import pytest
import typer

from gpuledger.cli import root
from gpuledger.cli.table import COMMANDS
from ledger import Client
from tests.support.command_line import CommandLine
from tests.support.replicas import CHECKOUT, free_port
from tests.support.tokens import ADMIN, WITH_TOKENS, make_token


@pytest.fixture
def run(server, cluster):
    return CommandLine(server.url, cluster)


@pytest.fixture
def client(server, cluster):
    with Client(server.url, cluster=cluster) as client:
        client.declare_node("n1", devices=[{"id": "g0"}, {"id": "g1"}])
        yield client


def rows(completed):
    header, *lines = (line.split() for line in completed.stdout.splitlines())
    return [dict(zip(header, line, strict=True)) for line in lines]


def test_an_allocation_can_live_its_whole_life_on_the_command_line(run, client):
    run("ask", "a", "--milli", "500", "-l", "team=x")
    assert rows(run("allocate", "a", "--device", "g1"))[0]["GPUS"] == "1x0.5"
    run("prebind", "a", "--step", "volumes")
    run("rollback", "a", "--error", "no image")
    assert [row["STATE"] for row in rows(run("get", "allocations", "--owes-undo"))] == ["pending,owes_undo"]
    run("undo", "a", "volumes")
    run("allocate", "a", "--attempt", "2")
    run("bind", "a", "--attempt", "2")
    run("evict", "a", "--attempt", "2")
    receipt = run.json("release", "a")

    assert (receipt["seq"], receipt["result"]["state"], receipt["result"]["reason"]) == (10, "released", "preempted")
    assert run.json("get", "allocation", "a", "--seq", "5")["errors"] == ["no image"]


def test_inventory_and_gangs_can_be_kept_on_the_command_line(run, server, cluster):
    run("node", "declare", "n1", "--gpus", "3", "--model", "T4", "--resource", "cpu_milli=8000")
    run("queue", "declare", "root.ml", "--max", "gpu_milli=2000")
    run("device", "unhealthy", "n1-gpu0", "--reason", "Xid 79")
    run("application", "declare", "job", "--queue", "root.ml", "--min-members", "2")
    members = rows(run("application", "allocate", "job", "a", "b", "--gpus", "1"))
    run("adopt", "stray", "--node", "n1", "--gpus", "1", "--grant", "n1-gpu1=250")

    assert {(member["QUEUE"], member["DEVICES"]) for member in members} == {("root.ml", f"n1-gpu{i}") for i in (1, 2)}
    assert [row["STATUS"] for row in rows(run("get", "devices"))] == ["unhealthy", "conflict", "whole"]
    assert rows(run("application", "end", "job"))[0]["STATE"] == "ending"
    assert rows(run("node", "missing", "n1"))[0]["STATUS"] == "missing"
    run("node", "remove", "n1", "--force")
    assert run.json("get", "nodes") == []


def test_quarantined_devices_are_listed_as_they_are_and_as_they_were(run, client):
    def listed(*options):
        return [device["id"] for device in run.json("get", "devices", *options)]

    client.allocate("a", {"gpus": {}}, devices=["g0"])
    client.declare_node("n1", devices=[{"id": "g1"}, {"id": "new"}])
    seq = client.status().seq
    assert (listed("--quarantined"), listed("--not-quarantined")) == (["new"], ["g0", "g1"])

    client.release("a")
    assert (listed("--quarantined"), listed("--quarantined", "--seq", seq)) == ([], ["new"])
    assert [device.id for device in client.devices(quarantined=False, seq=seq)] == ["g0", "g1"]


def test_the_exit_status_tells_a_refusal_from_bad_input_from_an_absent_server(run, client):
    assert "(no_capacity)" in run("allocate", "a", "--gpus", "3", exits=1).stderr
    assert "queue" in run("allocate", "a", "--queue", "ml", exits=2).stderr
    assert "2h ago" in run("get", "nodes", "--at", "01/02/2023", exits=2).stderr
    assert "--milli 500" in run("allocate", "a", "--gpus", "0.5", exits=2).stderr
    assert "Did you mean 'allocate'" in run("alocate", exits=2).stderr
    dead = f"http://127.0.0.1:{free_port()}"
    assert dead in run("status", "--url", dead, "--retry-seconds", "0", exits=3).stderr
    assert client.status().seq == 1


def test_a_token_for_a_cluster_that_is_not_there_is_made_with_a_warning(run):
    assert "no cluster nope" in run("token", "create", "early", "--cluster", "nope").stderr
    assert "no cluster" not in run("token", "create", "timely").stderr


def test_a_token_that_sees_one_queue_is_told_that_others_may_hold_a_device(start_replica):
    replica = start_replica(**WITH_TOKENS)
    with Client(replica.url, token=ADMIN) as client:
        client.declare_node("n1", devices=[{"id": "g0"}])
        client.allocate("a", {"gpus": 1})
    run = CommandLine(replica.url, "default")
    token = make_token(replica, "ml", "reader", cluster="default", queue="root.ml")

    assert "only queue root.ml" in run("who", "g0", "--token", token["token"]).stderr
    assert run("who", "g0", "--token", ADMIN).stderr == ""


def test_a_comparison_that_reaches_no_kubernetes_does_not_exit_as_for_a_difference(run, tmp_path):
    dead = f"http://127.0.0.1:{free_port()}"
    config = {
        "current-context": "c",
        "contexts": [{"name": "c", "context": {"cluster": "k", "user": "u"}}],
        "clusters": [{"name": "k", "cluster": {"server": dead}}],
        "users": [{"name": "u", "user": {"token": "t"}}],
    }
    (tmp_path / "config").write_text(json.dumps(config))

    assert dead in run("kubernetes", "diff", "--kubeconfig", str(tmp_path / "config"), exits=3).stderr


def test_a_batch_reports_each_command_and_the_raw_api_is_at_hand(run, client):
    batch = '[{"type": "ask", "id": "a", "ask": {}}, {"type": "bind", "id": "b", "attempt": 1}]'

    outcomes = [line.split()[3] for line in run("batch", "-", input=batch, exits=1).stdout.splitlines()[1:]]

    assert outcomes == ["changed", "not_found"]
    assert '"id": "a"' in run("api", "/allocations?state=pending").stdout


def test_a_name_stays_text_in_tables_and_csv(run, client):
    client.ask("a", {"name": "=cmd|\x1b[2J"})

    assert run("get", "allocations").stdout.endswith(" =cmd|\\x1b[2J\n")
    assert run("get", "allocations", "--csv").stdout.endswith(",'=cmd|\\x1b[2J\n")


def test_a_closed_pipe_ends_a_command_quietly(run, client):
    reader, writer = os.pipe()
    os.close(reader)

    with run.start("get", "devices", stdout=writer) as process:
        os.close(writer)
        assert (process.communicate()[1], process.returncode) == ("", 141)


@pytest.mark.parametrize(
    ("typed", "offered"), [("al", "allocate"), ("get dev", "devices"), ("bind a --att", "--attempt")]
)
def test_commands_and_options_complete(run, typed, offered):
    words = f"gpuledger {typed}"
    run.env |= {"_GPULEDGER_COMPLETE": "complete_bash", "COMP_WORDS": words, "COMP_CWORD": str(words.count(" "))}

    assert run().stdout.split() == [offered]


@pytest.mark.parametrize(
    "words", ["status", "get nodes", "allocate a --gpus 1", "who", "node cordon n1", "token whoami"]
)
def test_a_client_command_loads_only_the_libraries_that_it_needs(run, client, words):
    command = [sys.executable, "-X", "importtime", "-m", "gpuledger", *words.split()]
    log = subprocess.run(command, env=run.env, cwd=CHECKOUT, capture_output=True, text=True, check=True).stderr

    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    libraries = {name.partition(".")[0] for name in loaded} & packages_distributions().keys() - {"gpuledger"}
    assert libraries - {"api", "ledger", "typing_extensions", "annotated_doc", "shellingham"} == {"typer", "msgspec"}
    assert not loaded & {"asyncio", "projections", "ledger.log", "ledger.core.state", "api.http"}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(name):
    command = root.load(name)

    for each in getattr(command, "commands", {name: command}).values():
        assert each.help and "--help" in each.get_help(typer.Context(each))
