"""The real replicas of the release of format 1, and these, on one database."""

import json
from contextlib import ExitStack

import pytest

from ledger import Client
from ledger.log.read import CHUNK_EVENTS
from tests.formats.test_formats import FOLDERS
from tests.support.archives import jobs
from tests.support.command_line import CommandLine
from tests.support.gpus import allocate, command, declare, read
from tests.support.releases import FORMAT_1, Release
from tests.support.replicas import leader_of
from tests.support.servers import query
from tests.support.waiting import eventually
from tests.support.write_load import writing

pytestmark = pytest.mark.slow

NEVER = 600  # a lease that no test outlasts
SERVING = "SELECT json_agg(one ORDER BY id) FROM gpuledger.generations AS one WHERE serving"
HEADS = "SELECT array_agg(ARRAY[epoch, seq, format]) FROM gpuledger.clusters"


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return Release.checked_out(FORMAT_1, tmp_path_factory.mktemp("release"))


@pytest.fixture
def start_old(release, database_url):
    with ExitStack() as stack:

        def start(wait=True, **options):
            replica = release.replica(database_url, **options)
            stack.callback(replica.close)
            return replica.start(wait)

        yield start


def assert_left_for_the_newer_format(old, cluster="default"):
    assert old.process.wait(60) != 0
    assert old.log.splitlines()[-1].endswith(f"Cluster {cluster} is in format 2, which needs a newer gpu-ledger.")
    assert not any(word in old.log for word in ("broken", "verify", "rebuilding", "rewound", "Traceback")), old.log


def wait_for_more(load, count=30):
    before = len(load.acknowledged)
    eventually(lambda: len(load.acknowledged) > before + count)


def test_a_rolling_upgrade_under_load_loses_nothing(release, start_old, start_replica, database_url, tmp_path):
    old_leader, old_standby = start_old(lease_seconds=NEVER), start_old(lease_seconds=NEVER)
    declare(old_leader)
    allocate(old_leader, "held", "g0")
    asks = [{"type": "ask", "id": f"a{number}", "ask": {}} for number in range(CHUNK_EVENTS)]
    assert "seq" in command(old_leader, "POST", "commands", {"commands": asks})
    generations = query(database_url, SERVING)
    new = [start_replica(wait=False) for _ in range(2)]

    with writing([one.url for one in (old_standby, *new, old_leader)], "default", 4) as load:
        for replica in new:
            replica.wait_ready()
        wait_for_more(load)
        assert allocate(new[0], "forwarded", "g1")["result"]["devices"] == ["g1"]
        assert (new[0].status()["format"], query(database_url, SERVING)) == (1, generations)
        assert read(old_leader, "verify")["ok"] and read(new[0], "verify")["ok"]
        (checkpoint := tmp_path / "old.json").write_text(release.run("checkpoint", "--url", old_leader.url).stdout)
        states = [read(old_leader, f"state?seq={seq}") for seq in (2, 3, old_leader.status()["seq"])]

        old_standby.freeze()  # Or it might be the one to take over.
        assert old_leader.stop() == 0
        leader = leader_of(new)
        old_standby.thaw()
        assert_left_for_the_newer_format(old_standby)

        wait_for_more(load)
        eventually(lambda: not leader.status()["building"])
        leader.stop()
        (leader,) = set(new) - {leader}
        wait_for_more(load)

    assert load.lost == set()
    assert allocate(leader, "second", "g0")["code"] == "device_busy"
    assert (leader.status()["format"], read(leader, "devices/g0")["quarantined"]) == (2, False)
    for old in states:
        now = read(leader, f"state?seq={old['seq']}")
        assert (now["hash"], now["digest"]) == (old["hash"], old["digest"])
    key = json.loads(checkpoint.read_text())["public_key"]
    assert CommandLine(leader.url, "default").json("verify", "--checkpoint", checkpoint, "--public-key", key)["ok"]
    for words in (["status"], ["get", "devices"], ["state"], ["release", "held"]):
        done = release.run(*words, "--url", leader.url)
        assert done.returncode == 0, done.stderr


def test_an_overlap_that_the_old_release_let_pass_is_listed_and_its_old_figures_stay(start_old, start_replica):
    def hour(number):
        return f"2025-03-01T{number:02}:00:00Z"

    old, on_g0 = start_old(), {"ask": {"gpus": {}}, "node": "n1", "devices": ["g0"]}
    story = [
        {"type": "declare_node", "id": "n1", "devices": [{"id": "g0"}]},
        {"type": "allocate", "id": "first", **on_g0},
        {"type": "release", "id": "first"},
        {"type": "adopt", "id": "late", **on_g0, "started_at": "2025-03-01T01:30:00Z"},
        {"type": "release", "id": "late"},
    ]
    command(old, "POST", "commands", {"commands": [one | {"time": hour(n)} for n, one in enumerate(story)]})
    (used,), state = read(old, "usage")["items"], read(old, "state")
    assert (used["gpu_seconds"], read(old, "conflicts")["items"]) == (3.5 * 3600, [])
    old.stop()

    new = start_replica()
    eventually(lambda: (status := new.status())["format"] == 2 and not status["building"])

    (conflict,) = read(new, "conflicts")["items"]
    assert (conflict["allocation"], conflict["holders"], conflict["backdated"]) == ("late", ["first"], True)
    assert (conflict["opened_at"], conflict["closed_at"]) == ("2025-03-01T01:30:00Z", hour(2))
    assert [grant["conflicted"] for grant in read(new, "grants")["items"]] == [False, True]
    assert [row["wasted_physical_gpu_seconds"] for row in read(new, "reports/failures")["items"]] == [1800]
    assert [(row["gave_up"], row["unknown"]) for row in read(new, "reports/waits")["items"]] == [(1, 1)]
    assert read(new, "usage")["items"] == [used | {"physical_gpu_seconds": 3.5 * 3600}]
    assert (read(new, "state")["digest"], read(new, "verify")["overlaps"]) == (state["digest"], 1)


def test_an_old_leader_that_wakes_after_the_raise_writes_nothing_and_cannot_come_back(
    release, start_old, start_replica, database_url
):
    old = start_old(lease_seconds=2)
    declare(old)
    new, before = start_replica(lease_seconds=NEVER), old.status()

    old.freeze()
    raised = eventually(lambda: (status := new.status())["role"] == "leader" and status)
    assert (raised["format"], raised["seq"], raised["hash"]) == (2, before["seq"], before["hash"])
    assert allocate(new, "a", "g0")["result"]["devices"] == ["g0"]
    eventually(lambda: not new.status()["building"])
    old.thaw()
    assert_left_for_the_newer_format(old)

    new.stop()
    left = query(database_url, HEADS), query(database_url, SERVING)
    assert_left_for_the_newer_format(start_old(wait=False))
    rebuilt = release.run("rebuild", "--database-url", database_url)

    assert rebuilt.returncode != 0 and "needs a newer gpu-ledger" in rebuilt.stderr
    assert left == (
        query(database_url, HEADS),
        query(database_url, SERVING),
    )


def test_one_raised_cluster_stops_an_old_replica_that_leads_another(start_old, start_replica, database_url):
    old = start_old(lease_seconds=NEVER)
    other = old.new_cluster()
    new = start_replica()
    old.freeze()
    query(database_url, "UPDATE gpuledger.clusters SET holder = NULL WHERE name = %s", other)
    leader_of([new], other)
    old.thaw()

    assert_left_for_the_newer_format(old, other)
    assert leader_of([new]).status()["format"] == 2


def test_the_new_commands_leave_an_old_replica_working_until_a_new_one_leads(release, start_old, database_url):
    old = start_old(lease_seconds=NEVER)
    declare(old)
    database = ("--database-url", database_url)

    CommandLine(old.url, "default")("migrate", *database)
    CommandLine(old.url, "default")("rebuild", *database)
    CommandLine(old.url, "copy")("restore", "--file", FOLDERS[0] / "export.jsonl", *database)

    assert {one["version"] for one in query(database_url, SERVING)} == {1}
    assert release.run("rebuild", "--url", old.url).returncode == 0
    assert old.stop() == 0
    for cluster in ("default", "copy"):
        assert release.run("verify", "--cluster", cluster, *database).returncode == 0
        assert CommandLine(old.url, cluster).json("verify", *database)["ok"]
    assert leader_of([old.start()], "copy").status("copy")["format"] == 1
    assert allocate(old, "a", "g0")["changed"]
    with Client(old.url) as client:
        assert (client.device("g0").quarantined, client.state().bookkeeping, client.status().building) == (
            None,
            None,
            (),
        )


def test_a_log_is_archived_only_once_no_old_replica_can_serve_it(start_old, start_replica, database_url, tmp_path):
    old = start_old(lease_seconds=NEVER)
    command(old, "POST", "commands", {"commands": jobs(10)})
    allocate(old, "held", "g0")
    gpuledger, database = CommandLine(old.url, "default"), ("--database-url", database_url)
    archive = "archive", "--before", "now", "--to", tmp_path, *database

    assert "Run `gpuledger migrate`" in gpuledger(*archive, exits=1).stderr
    assert gpuledger.json("verify", "--no-projections", *database)["ok"]
    new = start_replica()
    assert "is in format 1" in gpuledger(*archive, exits=1).stderr
    old.stop()
    eventually(lambda: (status := new.status())["format"] == 2 and not status["building"])

    assert gpuledger.json(*archive)["events"] == 33
    assert_left_for_the_newer_format(start_old(wait=False))
    assert allocate(new, "second", "g0")["code"] == "device_busy"
    assert gpuledger.json("verify", "--archive", tmp_path, *database)["ok"]
