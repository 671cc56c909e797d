"""Questions about the past, on the command line."""

import csv
import json

import pytest

from ledger import Client
from tests.support.command_line import CommandLine

GPU = {"gpus": {}}
RED, BLUE = {"queue": "root.ml", "labels": {"team": "=red"}}, {"name": "\x1b[2J", "labels": {"team": "blue"}}
PAST = {
    "02-01T00:00": {"type": "declare_node", "id": "n1", "devices": [{"id": "g0", "model": "A"}, {"id": "g1"}]},
    "02-01T00:01": {"type": "declare_queue", "path": "root.ml", "guaranteed": {"gpu_milli": 1000}},
    "02-29T22:00": {"type": "allocate", "id": "train", "ask": GPU | RED, "devices": ["g0"]},
    "03-01T01:00": {"type": "adopt", "id": "stray", "ask": GPU | BLUE, "node": "n1", "devices": ["g0"]},
    "03-01T02:00": {"type": "rollback", "id": "train", "attempt": 1},
    "03-02T00:00": {"type": "adopt", "id": "n1", "ask": GPU, "node": "n1"},
}


@pytest.fixture(scope="module")
def run(server):
    with Client(server.url, cluster=(cluster := server.new_cluster())) as client:
        timed = [command | {"time": f"2024-{time}:00Z"} for time, command in PAST.items()]
        client.request("POST", "/commands", body={"commands": timed, "atomic": True})
    return CommandLine(server.url, cluster)


def table(completed, *columns):
    return [tuple(row[column] for column in columns) for row in csv.DictReader(completed.stdout.splitlines())]


def test_who_answers_for_now_an_instant_or_a_day_in_a_zone(run):
    assert table(run("who", "g0", "--csv"), "allocation", "marks", "name") == [("stray", "conflicted", r"\x1b[2J")]
    assert [row["allocation"] for row in run.json("who", "g0", "--at", "2024-03-01 01:00")] == ["train", "stray"]
    day = run("who", "g0", "--during", "2024-02-29", "--tz", "Europe/Berlin", "--csv")
    assert table(day, "allocation", "granted") == [("train", "2024-02-29T23:00:00+01:00")]


def test_a_mistyped_device_is_an_error_and_not_an_alibi(run):
    refused = run("who", "g9", "--at", "2h ago", "--json", exits=1)

    assert (refused.stdout, "never was a device g9" in refused.stderr) == ("", True)


def test_usage_splits_months_where_the_zone_does(run):
    asked = "usage", "--by", "label:team,model", "--step", "month", "--queue", "root.ml", "--tz", "Europe/Berlin"

    assert table(run(*asked, "--csv"), "month", "label:team", "model", "gpu_hours") == [
        ("2024-02", "'=red", "A", "1.000"),
        ("2024-03", "'=red", "A", "3.000"),
    ]
    assert run("usage", "--by", "team", "--csv", exits=2).stdout == ""


def test_history_finds_what_an_id_names_unless_two_things_have_it(run):
    assert "undoes grant #4 of n1 (g0) after 4h" in run("history", "train").stdout
    assert "allocation or node" in run("history", "n1", exits=2).stderr
    assert table(run("history", "node", "n1", "--last", 2, "--csv"), "id", "marks") == [
        ("stray", "conflicted"),
        ("n1", "assumed"),
    ]


def test_state_diff_and_conflicts_show_a_double_use(run):
    assert "bound,conflicted" in run("state", "--at", "2024-03-01 01:30").stdout
    assert "holders: train -> stray; contenders: stray -> -" in run("diff", "2024-03-01 01:30", 8).stdout
    assert table(run("conflicts", "--csv"), "holders", "closed") == [("train", "2024-03-01T02:00:00Z")]


def test_explain_names_the_victim(run):
    told = run("explain", "train").stdout

    assert told.startswith("train does not fit now. It would with stray evicted.")
    assert "The fewest to evict" in told and "\x1b" not in told


def test_following_outlasts_a_restart_and_repeats_nothing(start_replica):
    replica = start_replica()
    run = CommandLine(replica.url, "default")
    with (
        Client(replica.url) as client,
        run.start("events", "-f", "--json", "--limit", 3, "--retry-seconds", 0) as follower,
    ):
        try:
            client.ask("a", {})
            first = follower.stdout.readline()
            replica.kill()
            assert "resume after event 1" in follower.stderr.readline()
            replica.start()
            client.ask("b", {})
            client.ask("c", {})

            assert [json.loads(line)["data"]["id"] for line in [first, *follower.stdout]] == ["a", "b", "c"]
            assert follower.wait() == 0
        finally:
            follower.kill()
