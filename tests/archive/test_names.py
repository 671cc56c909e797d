"""What people type, about a time whose events are archived, on a server that lacks the archive."""

import pytest

from tests.support.archives import archived, copy_of, hour
from tests.support.gpus import read
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.ledgers import InProcess
from tests.support.replicas import Replica


def declared(card, time):
    return {"type": "declare_node", "id": "rack1", "devices": [{"id": card, "index": 0}], "time": hour(time)}


def granted(id, time):
    ask = {"name": "twin", "gpus": {}, "labels": {"owner": "a", "user": "b", "éé": "c", "team": "d"}}
    return {"type": "allocate", "id": id, "ask": ask, "node": "rack1", "time": hour(time)}


def released(id, time):
    return {"type": "release", "id": id, "reason": "completed", "time": hour(time)}


@pytest.fixture(scope="module")
def server(postgres, thirty_jobs, tmp_path_factory):
    """rack1:0 is GPU-old from hour 40, GPU-mid from 50 and GPU-new from 60. Hours before 55 are archived."""
    with copy_of(postgres, thirty_jobs) as url:
        writer = InProcess(url)
        old = declared("GPU-old", 40), granted("first", 41), declared("GPU-mid", 50), released("first", 51)
        removed = {"type": "remove_node", "id": "rack1", "time": hour(38)}
        old = declared("GPU-old", 37), removed, *old
        later = granted("second", 52), released("second", 54), declared("GPU-new", 60)
        writer.submit("default", [*old, *later])
        writer.close()
        archived(url, tmp_path_factory.mktemp("archive"), hour(55))
        with Replica(url) as replica:
            yield replica


@pytest.fixture
def gpuledger(server):
    return InProcessCommandLine(server.url, "default")


@pytest.mark.parametrize(
    ("words", "holder"),
    [
        (("rack1:0", "--at", hour(42)), "first"),
        (("rack1:0", "--at", hour(53)), "second"),
        (("rack1:0", "--from", hour(35), "--to", hour(45)), "first"),
        (("GPU-", "--at", hour(42)), "first"),
    ],
)
def test_a_name_stands_for_the_card_of_the_time_asked_about(gpuledger, words, holder):
    said = gpuledger("who", *words, "--csv")

    assert [line.partition(",")[0] for line in said.stdout.splitlines()[1:]] == [holder]


@pytest.mark.parametrize(
    ("words", "exits", "said"),
    [
        (("who", "rack1:0", "--from", hour(42)), 2, "could be any of these"),
        (("who", "rack1:0", "--at", hour(39)), 1, "Give the device's whole id"),
        (("who", "rack1:0", "--at", hour(50.5)), 2, "no longer listed GPU-old"),
        (("who", "--node", "rac", "--at", hour(42)), 1, "Give the node's whole id"),
        (("history", "twin", "--from", hour(42)), 2, "could be any of these"),
    ],
)
def test_a_name_that_is_in_doubt_is_not_taken_for_what_has_it_today(gpuledger, words, exits, said):
    assert said in gpuledger(*words, exits=exits).stderr


def test_declared_devices_are_listed_page_by_page(server):
    first = read(server, "declared-devices?limit=2")
    second = read(server, f"declared-devices?limit=2&cursor={first['next']}")

    assert [one["id"] for one in first["items"] + second["items"]] == ["g0", "g1", "GPU-new"] and not second["next"]


def test_usage_as_known_at_an_archived_event_says_that_no_later_time_is_counted(gpuledger):
    assert "No later time is counted" in gpuledger("usage", "--during", "2025-01", "--seq", 10).stderr
    assert "No later time" not in gpuledger("usage", "--to", hour(2), "--seq", 10).stderr


def test_a_name_is_looked_up_at_an_archived_position_and_for_conflicts(gpuledger, server):
    seq = read(server, f"position?at={hour(42)[:19]}Z")["seq"]

    assert "first" in gpuledger("who", "rack1:0", "--seq", seq).stdout
    assert "GPU-old" in gpuledger("conflicts", "--device", "rack1:0", "--from", hour(41), "--to", hour(45)).stderr


def test_labels_come_in_the_same_order_from_a_record_as_from_a_row(server):
    archived_one, with_a_row = read(server, "allocations/first"), read(server, "grants?node=rack1")["items"][0]

    assert list(archived_one["labels"]) == list(with_a_row["labels"]) == ["team", "user", "éé", "owner"]
