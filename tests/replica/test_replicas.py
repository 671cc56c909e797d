"""Several replicas on one database: one leads, the others follow, and any of them may go."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from ledger.log.snapshots import LEAST_EVENTS_APART
from tests.support.databases import fresh_database
from tests.support.gpus import allocate, allocate_once, command, declare, granted, read, settled
from tests.support.replicas import Replica, leader_of
from tests.support.servers import query
from tests.support.waiting import eventually

NEVER = 600  # a lease that no test outlasts


def started_together(start_replica, count, **options):
    """The leader, then the standbys."""
    replicas = [start_replica(wait=False, **options) for _ in range(count)]
    leader = leader_of([replica.wait_ready() for replica in replicas])
    declare(leader)
    return leader, *(replica for replica in replicas if replica is not leader)


@pytest.fixture(scope="module")
def shared_pair(postgres):
    with fresh_database(postgres) as url, Replica(url, lease_seconds=1) as one, Replica(url, lease_seconds=1) as other:
        yield one, other


@pytest.fixture
def pair(shared_pair):
    """The leader and the standby of a fresh cluster. Whichever the last test killed is started again."""
    one, other = [each if each.process.poll() is None else each.start() for each in shared_pair]
    one.cluster = other.cluster = one.new_cluster()
    declare(one)
    return (one, other) if leader_of(shared_pair, one.cluster) is one else (other, one)


def test_replicas_started_together_act_as_one_and_neither_sigterm_nor_a_crash_waits_for_the_lease(start_replica):
    first, *standbys = replicas = started_together(start_replica, 3, lease_seconds=NEVER)
    assert {replica.status()["leader"] for replica in replicas} == {replicas[0].url}

    with ThreadPoolExecutor(12) as pool:
        answers = list(pool.map(lambda n: allocate_once(replicas[n % 3], f"a{n}", "g0"), range(12)))

    assert sorted(answer.get("code", "granted") for answer in answers) == ["device_busy"] * 11 + ["granted"]
    (winner,) = [answer["result"]["id"] for answer in answers if "result" in answer]
    assert [read(replica, "devices/g0")["holders"] for replica in replicas] == [[winner]] * 3

    before = first.status()
    first.stop()
    second = leader_of(standbys)
    assert allocate(second, "b", "g0")["code"] == "device_busy"
    second.kill()
    third = leader_of([replica for replica in standbys if replica is not second])

    assert allocate(third, "b", "g0")["code"] == "device_busy"
    terms = sorted(read(third, "terms")["items"], key=lambda term: term["epoch"])[-3:]
    assert [term["leader"] for term in terms] == [first.url, second.url, third.url]
    assert [term["seq"] for term in terms[1:]] == [before["seq"]] * 2
    assert terms[-1]["epoch"] == third.status()["epoch"]


def test_a_frozen_leader_is_replaced_and_grants_nothing_stale_when_it_wakes(pair):
    leader, standby = pair

    leader.freeze()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(allocate, leader, "late", "g0")
        try:
            assert allocate(standby, "a", "g0")["result"]["devices"] == ["g0"]
        finally:
            leader.thaw()
        assert waiting.result()["code"] == "device_busy"

    assert granted(leader) == ["a"]


def test_a_connection_that_holds_the_head_past_the_lease_is_ended(pair):
    replica, _ = pair

    with closing(psycopg.connect(replica.database_url)) as wedged:
        wedged.execute("UPDATE gpuledger.clusters SET seq = seq WHERE name = %s", [replica.cluster])

        assert allocate(replica, "a", "g0")["result"]["devices"] == ["g0"]
        with pytest.raises(psycopg.OperationalError):
            wedged.commit()


def test_a_new_leader_takes_over_expiries_and_the_pause(pair):
    leader, standby = pair
    grant = {"type": "allocate", "id": "a", "ask": {"gpus": {}}, "ttl_seconds": 3}
    assert command(standby, "POST", "commands", {"commands": [grant]})["results"][0]["changed"]
    assert command(standby, "POST", "pause", {})["paused"]

    leader.kill()

    eventually(lambda: read(standby, "allocations/a")["reason"] == "expired")
    assert allocate(standby, "b", "g0")["code"] == "paused"
    assert not settled(lambda: command(standby, "POST", "resume", {}))["paused"]
    assert allocate(standby, "b", "g0")["changed"]


def test_a_restart_ignores_a_damaged_snapshot_and_says_so(pair):
    replica, other = pair
    allocate(replica, "a", "g0")
    overtaken = [{"type": "release", "id": f"b{n}", "ask": {}} for n in range(LEAST_EVENTS_APART // 2)]
    settled(lambda: command(replica, "POST", "commands", {"commands": overtaken}))
    damage = "UPDATE gpuledger.snapshots SET body = substr(body, 2) RETURNING seq"
    eventually(lambda: query(replica.database_url, damage))
    digest = read(replica, "state")["digest"]

    other.kill()
    replica.kill()
    replica.start()

    assert "is damaged" in replica.log
    assert read(replica, "state")["digest"] == digest
    assert allocate(replica, "c", "g0")["code"] == "device_busy"
