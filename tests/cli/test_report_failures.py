"""`gpuledger report failures`, and the route and the method behind it."""

import pytest

from ledger import Client, Forbidden
from tests.support.dated import Dated, at
from tests.support.tokens import ADMIN, WITH_TOKENS, make_token

GPU, PAIR = {"gpus": {}}, {"gpus": {"count": 2}}
DEVICES = [*({"id": f"g{n}"} for n in range(4)), *({"id": f"m{n}", "parent": "g3", "part": 0.25} for n in range(2))]


@pytest.fixture
def past(client):
    past = Dated(client)
    past.declare_node(0, "n1", devices=DEVICES)
    return past


def run(past, seconds, id, *devices, **fields):
    past.adopt(seconds, id, node="n1", ask={"gpus": {"count": len(devices)}}, devices=devices, **fields)


def rows(client, by=None, since=0, until=10_000, **filters):
    found = client.failures(by, since=at(since), until=at(until), **filters).items
    return [(*row.key.values(), row.count, row.wasted_physical_gpu_seconds) for row in found]


def test_the_card_that_jobs_keep_dying_on_comes_first(cli, client, past):
    run(past, 900, "a", "g1", started_at=0, ended_at=100, reason="failed")
    run(past, 900, "b", "g0", "g1", started_at=100, ended_at=400, reason="node_failed")
    run(past, 900, "c", "m0", started_at=0, ended_at=40, reason="out_of_memory")
    run(past, 900, "d", "g2", started_at=0, ended_at=500, reason="completed")

    assert cli("report", "failures", "--by", "card", "--csv").stdout.splitlines() == [
        "card,count,rollbacks,evictions,failed,conflicts,assumed,wasted_physical_gpu_seconds",
        "g1,2,0,0,2,0,0,400.000",
        "g0,1,0,0,1,0,0,300.000",
        "g3,1,0,0,1,0,0,10.000",
    ]
    assert cli("report", "failures", "--by", "node").stdout.split()[-8:] == ["n1", *"300300", "0.197"]
    assert rows(client, "device", device="g3") == [("m0", 1, 10)]


def test_a_guess_is_put_down_to_no_device_until_it_is_corrected(client, past):
    run(past, 0, "a", "g0", assumed=True)
    past.evict(100, "a", attempt=1, reason="preempted")
    (row,) = client.failures("node,device,card").items
    assert (row.key, row.evictions, row.assumed) == ({"node": "n1", "device": None, "card": None}, 1, 1)
    assert rows(client, device="g0") == []

    past.adopt(110, "a", node="n1", devices=["g2"], corrects=True)
    past.release(130, "a")

    assert rows(client, "device") == [("g2", 1, 130)]


@pytest.mark.parametrize(
    ("kind", "reasons"),
    [
        ("failed", "bind_failed failed node_failed out_of_memory timeout xid_79_failed"),
        ("eviction", "evicted preempted requeued"),
        (None, "completed stopped cancelled resized orphaned end_unknown misplaced delegated cut unknown"),
    ],
)
def test_the_reason_of_a_release_says_whether_it_is_a_failure(client, past, kind, reasons):
    for number, reason in enumerate(reasons.split()):
        run(past, 900, reason, "g0", started_at=10 * number, ended_at=10 * number + 10, reason=reason)

    assert rows(client) == [(kind, reason, 1, 10) for reason in reasons.split() if kind]


def test_a_rollback_wastes_its_own_attempt_and_the_release_after_it_is_no_second_failure(client, past):
    past.allocate(0, "a", ask=PAIR)
    past.rollback(5, "a", attempt=1)
    past.allocate(10, "a", attempt=2)
    past.rollback(13, "a", attempt=2)
    past.release(20, "a", reason="bind_failed")

    assert rows(client, "kind,reason,actor") == [("rollback", "bind_failed", "anonymous", 2, 16)]


@pytest.mark.parametrize(("reason", "wasted"), [(None, 130), ("failed", 130), ("completed", 0)])
def test_an_evicted_job_is_one_eviction_however_it_exits(client, past, reason, wasted):
    run(past, 0, "a", "g0")
    past.evict(100, "a", attempt=1, reason="maintenance")
    past.release(130, "a", reason=reason)

    assert rows(client) == [("eviction", "maintenance", 1, wasted)]


@pytest.mark.parametrize("reason", [None, "failed"])
def test_the_members_of_an_application_that_is_ended_do_not_fail(client, past, reason):
    past.adopt(0, "a", node="n1", ask={"application": "job", "gpus": {}})
    past.end_application(10, "job", outcome="completed")
    past.release(20, "a", reason=reason)

    assert rows(client) == []


def test_a_job_on_a_node_that_is_removed_by_force_has_failed(client, past):
    run(past, 0, "a", "g0")
    past.set_node_status(10, "n1", missing=True)
    past.remove_node(20, "n1", force=True)

    assert rows(client) == [("failed", "node_removed", 1, 20)]


def test_a_job_fails_where_it_ran_last_and_wasted_its_time_wherever_it_ran(client, past):
    run(past, 0, "a", "g0")
    past.adopt(100, "a", node="n1", devices=["g1"], replaces=1)
    past.release(130, "a", reason="failed")

    assert rows(client, "device") == [("g1", 1, 30), ("g0", 0, 100)]


def test_a_failure_belongs_with_all_its_time_to_the_moment_when_it_happened_until_it_is_taken_back(client, past):
    run(past, 0, "a", "g0")
    past.release(900, "a", reason="failed", ended_at=300)
    assert rows(client, "", 300, 301) == [(1, 300)]
    assert rows(client, "", 0, 300) == rows(client, "", 301, 1000) == []

    past.adopt(950, "a", node="n1", devices=["g0"], replaces=1, revive=True)

    assert rows(client) == []


def test_time_in_conflict_is_wasted_once_even_if_the_job_then_fails(client, past):
    run(past, 0, "holder", "g0")
    run(past, 100, "a", "g0", started_at=80)
    past.release(150, "holder")
    assert rows(client, since=80, until=81) == [("conflict", "at_the_time", 1, 70)]

    past.release(200, "a", reason="failed")

    assert rows(client) == [("failed", "failed", 1, 120), ("conflict", "at_the_time", 1, 0)]


def test_a_conflict_that_ends_as_it_begins_wastes_nothing(client, past):
    run(past, 0, "holder", "g0")
    run(past, 100, "a", "g0")
    past.release(100, "holder")

    assert rows(client) == [("conflict", "at_the_time", 1, 0)]


def test_a_backdated_conflict_is_on_the_devices_that_lacked_room(client, past):
    run(past, 900, "first", "g0", started_at=0, ended_at=100)
    run(past, 900, "a", "g0", "g1", started_at=60, ended_at=200)

    assert rows(client, "reason,device,actor") == [("backdated", "g0", "anonymous", 1, 40)]


def test_a_token_that_is_limited_to_a_queue_gets_its_own_part_of_failures_and_waits(start_replica):
    replica = start_replica(**WITH_TOKENS)
    with Client(replica.url, token=ADMIN) as admin:
        past = Dated(admin)
        past.declare_node(0, "n1", devices=DEVICES)
        for device, queue in enumerate(["root.ml", "root.ml.nlp", "root.mlops"]):
            times = {"asked_at": 0, "started_at": 10, "ended_at": 30, "reason": "failed"}
            past.adopt(900, queue, node="n1", ask=GPU | {"queue": queue}, devices=[f"g{device}"], **times)
        assert rows(admin, "actor") == [("admin", 3, 60)]
    token = make_token(replica, "ml", "reader", cluster="default", queue="root.ml")["token"]

    with Client(replica.url, token=token) as team:
        assert rows(team, "queue") == [("root.ml", 1, 20), ("root.ml.nlp", 1, 20)]
        assert [row.key["queue"] for row in team.waits().items] == ["root.ml", "root.ml.nlp"]
        for report in (team.failures, team.waits):
            with pytest.raises(Forbidden):
                report(queue="root.mlops")
