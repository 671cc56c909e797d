"""Whatever a table shows can be typed, and is never taken for something else."""

import pytest

from ledger import Client
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.tokens import ADMIN, WITH_TOKENS, make_token

CARDS = [{"id": "GPU-7f3a", "index": 0}, {"id": "GPU-7c01", "index": 1}]
TRAIN = {"name": "ml/train-0", "gpus": 1}


@pytest.fixture
def client(client):
    client.declare_node("n1", devices=CARDS)
    return client


def changed(cli, *words):
    return cli.json(*words)["result"]["id"]


def shown(cli, *words):
    return cli.json("get", *words)["id"]


def test_every_step_of_a_life_takes_a_name(cli, client):
    client.ask("uid-1", TRAIN)
    client.ask("uid-2", {"name": "ml/urgent"})

    assert cli.json("explain", "ml/train-0")["id"] == "uid-1"
    assert cli.json("allocate", "ml/train-0", "--device", "n1:1")["result"]["devices"] == ["GPU-7c01"]
    cli("prebind", "ml/train-0", "--step", "volumes")
    cli("rollback", "ml/train-0")
    cli("undo", "ml/train-0", "volumes")
    adopted = cli.json("adopt", "ml/train-0", "--node", "n1", "--grant", "n1:0=500")["result"]
    assert (adopted["id"], adopted["devices"]) == ("uid-1", ["GPU-7f3a"])
    cli("bind", "ml/train-0", "--attempt", 2)
    assert cli.json("evict", "ml/train-0", "--attempt", 2, "--by", "ml/urgent")["result"]["by"] == "uid-2"
    assert "ml/train-0 is allocation uid-1" in cli("release", "ml/train-0").stderr
    assert cli.json("release", "ml/train-0")["changed"] is False
    assert {entry["id"] for entry in cli.json("history", "ml/train-0")} == {"uid-1"}
    assert "no allocation named ml/other" in cli("release", "ml/other", exits=1).stderr


def test_a_gangs_pending_members_are_taken_by_name(cli, client):
    client.declare_application("job", min_members=2)
    client.ask("uid-1", TRAIN | {"application": "job"})
    client.ask("uid-2", {"application": "job"})

    members = cli.json("application", "allocate", "job", "ml/train-0", "uid-2")["result"]["members"]

    assert [member["id"] for member in members] == ["uid-1", "uid-2"]


def test_every_question_takes_the_name_that_the_table_of_devices_shows(cli, client):
    client.adopt("a", {"gpus": 1}, node="n1", devices=["GPU-7c01"])
    client.adopt("b", {"gpus": 1}, node="n1", devices=["GPU-7c01"])
    client.allocate("c", {"gpus": 1})
    name = cli.csv("get", "device", "--node", "n1")[0]["name"]

    assert (name, shown(cli, "device", name)) == ("n1:1", "GPU-7c01")
    assert [row["allocation"] for row in cli.json("who", name)] == ["a", "b"]
    assert [row["id"] for row in cli.json("get", "allocations", "--device", name)] == ["a", "b"]
    assert [row["allocation"] for row in cli.json("conflicts", "--device", name)] == ["b"]
    assert [row["key"] for row in cli.json("usage", "--device", name, "--by", "device")] == [{"device": "GPU-7c01"}]
    assert cli("events", "--device", name).stdout == cli("events", "--device", "GPU-7c01").stdout
    assert cli.json("history", name) == cli.json("history", "device", "GPU-7c01")
    assert changed(cli, "device", "unhealthy", name) == "GPU-7c01"
    cli("who", "n1:2", exits=1)


def test_a_prefix_serves_only_commands_that_read(cli, client):
    client.declare_application("pretrain-llm")
    client.ask("5be1c0de", {"application": "pretrain-llm"})

    assert shown(cli, "allocation", "5be") == cli.json("explain", "5be")["id"] == "5be1c0de"
    assert shown(cli, "application", "pre") == cli.json("explain", "pre")["id"] == "pretrain-llm"
    assert (shown(cli, "device", "GPU-7f"), shown(cli, "node", "n")) == ("GPU-7f3a", "n1")
    assert [row["id"] for row in cli.json("get", "allocations", "--application", "pre")] == ["5be1c0de"]
    before = client.status().seq
    cli("release", "5be", exits=1)
    cli("device", "unhealthy", "GPU-7f", exits=1)
    cli("application", "end", "pre", exits=1)
    cli("allocate", "x", "--gpus", 1, "--device", "GPU-7f", exits=1)
    assert client.status().seq == before


def test_an_ambiguous_name_or_prefix_lists_the_candidates(cli, client):
    client.batch([{"type": "ask", "id": f"uid-{n:02}", "ask": TRAIN} for n in range(12)])

    devices = cli("who", "GPU-7", exits=2)
    assert (devices.stdout, devices.stderr.splitlines()[1:]) == (
        "",
        ["  device GPU-7c01 (on n1)", "  device GPU-7f3a (on n1)"],
    )
    _, *lines = cli("release", "ml/train-0", exits=2).stderr.splitlines()
    assert [line.split()[1] for line in lines] == [*(f"uid-{n:02}" for n in range(10)), "more"]
    assert list(client.allocations(state="released")) == []


def test_an_exact_id_wins_though_it_is_released_or_removed(cli, client):
    client.release("train", ask={})
    client.ask("train-2", {"name": "train"})
    client.declare_node("old", devices=[{"id": "n1:0"}, {"id": "GPU-7f"}])
    assert changed(cli, "device", "unhealthy", "n1:0") == "n1:0"
    client.remove_node("old")
    client.allocate("a", {"gpus": 1}, devices=["GPU-7f3a"])

    assert shown(cli, "allocation", "train") == changed(cli, "release", "train") == "train"
    assert cli.json("who", "n1:0") == cli.json("who", "GPU-7f") == []
    cli("get", "device", "GPU-7f", exits=1)
    cli("device", "unhealthy", "n1:0", exits=1)
    assert client.device("GPU-7f3a").healthy and client.allocation("train-2").state == "pending"


@pytest.mark.parametrize("command", ["ask", "allocate", "release", "adopt --node n1", "application allocate job"])
def test_an_id_that_the_command_may_create_is_never_resolved(cli, client, command):
    client.declare_application("job")
    client.ask("uid-1", {"name": "train", "gpus": 1})

    cli(*command.split(), "train", "--gpus", 1)

    assert [one.id for one in client.allocations()] == ["train", "uid-1"]
    assert client.allocation("uid-1").state == "pending"


def test_a_reused_name_is_the_one_that_lives_or_lived_at_the_moment_asked_about(cli, client):
    then = client.allocate("uid-1", TRAIN).seq
    client.prebind("uid-1", 1, ["volumes"])
    client.release("uid-1")
    client.allocate("uid-2", TRAIN)

    assert shown(cli, "allocation", "ml/train-0") == "uid-2"
    assert "Others have had this name" in cli("history", "ml/train-0").stderr
    assert shown(cli, "allocation", "ml/train-0", "--seq", then) == "uid-1"
    assert changed(cli, "undo", "ml/train-0", "volumes") == "uid-1"
    assert changed(cli, "release", "ml/train-0") == "uid-2"
    refused = cli("history", "ml/train-0", exits=2).stderr
    assert "uid-1" in refused and "uid-2" in refused


def test_a_slot_is_the_card_that_was_in_it_at_the_time(cli, client):
    client.batch(
        [
            {"type": "declare_node", "id": "n:2", "devices": [{"id": "old", "index": 0}]},
            {"type": "allocate", "id": "a", "ask": {"gpus": 1}, "node": "n:2"},
        ]
    )
    then = client.bind("a", 1).result.bound_at.isoformat()
    client.release("a")
    client.declare_node("n:2", devices=[{"id": "new", "index": 0}])

    assert shown(cli, "device", "n:2:0") == "new"
    assert [row["devices"] for row in cli.json("who", "n:2:0", "--at", then)] == [["old"]]
    refused = cli("who", "n:2:0", "--from", then, exits=2).stderr
    assert "device old" in refused and "device new" in refused


def test_an_index_that_mig_instances_share_is_their_cards(cli, client):
    instances = [{"id": f"MIG-{n}", "index": 0, "parent": "GPU-7f3a"} for n in "ab"]
    client.declare_node("n1", devices=[*CARDS, *instances])
    client.declare_node("n2", devices=[{"id": "x", "index": 0}, {"id": "y", "index": 0}])

    assert shown(cli, "device", "n1:0") == "GPU-7f3a"
    assert [row["name"] for row in cli.csv("get", "devices", "--node", "n1")] == ["n1:1", "n1:0", "", ""]
    cli("device", "unhealthy", "n2:0", exits=2)


def test_a_list_for_an_id_that_is_not_there_yet_stays_empty_beside_a_higher_number(cli, client):
    client.declare_application("job-10")
    client.ask("7f3a9142-uid", {"application": "job-10"})

    assert cli.json("get", "allocations", "--application", "job-1") == []
    assert "7f3a9142-uid" in cli("events", "--allocation", "7f3a91").stdout


def test_what_is_no_id_and_no_name_is_an_error(cli, client):
    assert "not an id" in cli("get", "device", "a/b", exits=2).stderr
    assert "not an id" in cli("release", "", exits=2).stderr
    assert "utf-8" in cli("release", "ml/\udcff", exits=2).stderr
    assert "nope" in cli("history", "ml/train-0", "--cluster", "nope", exits=1).stderr


def test_a_token_for_one_queue_resolves_within_it_and_learns_nothing_of_others(start_replica):
    replica = start_replica(**WITH_TOKENS)
    with Client(replica.url, token=ADMIN) as client:
        client.declare_node("n1", devices=[*CARDS, {"id": "GPU-7"}])
        for queue in ("ml", "web"):
            client.declare_queue(f"root.{queue}")
            client.allocate(f"uid-{queue}", TRAIN | {"queue": f"root.{queue}"}, devices=["GPU-7"])
            client.release(f"uid-{queue}")
        client.declare_node("n1", devices=CARDS)
        client.ask("uid-m", {"queue": "root.web"})
    token = make_token(replica, "ml", "scheduler", cluster="default", queue="root.ml")["token"]
    cli = InProcessCommandLine(replica.url, "default", token)

    assert shown(cli, "allocation", "ml/train-0") == shown(cli, "allocation", "uid") == "uid-ml"
    assert "forbidden" in cli("history", "uid-m", exits=1).stderr
    assert "uid-web" not in cli("get", "allocation", "uid-w", exits=1).stderr
    assert [row["allocation"] for row in cli.json("who", "GPU-7", "--from", "2020")] == ["uid-ml"]
    receipt = cli.json("allocate", "b", "--gpus", 1, "--queue", "root.ml", "--device", "n1:1")
    assert receipt["result"]["devices"] == ["GPU-7c01"]
