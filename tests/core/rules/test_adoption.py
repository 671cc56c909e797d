import msgspec
import pytest

from tests.support.ledgers import refused

GPU = {"gpus": {}}


def share(milli):
    return {"gpus": {"milli": milli}}


def test_a_fact_is_never_refused_for_quota_status_health_resources_or_an_ended_application(cluster):
    cluster.declare_application("job", min_members=9)
    cluster.end_application("job", outcome="failed")
    cluster.declare_queue("root", max={"gpu_milli": 0}, closed=True)
    cluster.set_node_status("n2", missing=True)
    cluster.set_device_health("g2", healthy=False)
    cluster.state.paused = True

    seen = cluster.adopt("a", ask=GPU | {"application": "job", "resources": {"cpu_milli": 99000}}, node="n2")

    assert (seen.state, seen.conflicted, cluster.wrote) == ("bound", False, ["asked", "adopted"])


def test_adopting_a_grant_at_its_place_binds_it(cluster):
    cluster.allocate("a", ask=GPU, devices=["g0"])

    with refused("already_allocated"):
        cluster.adopt("a", node="n2")
    assert cluster.adopt("a", node="n1").attempt == 1
    assert cluster.wrote == ["bound"]


def test_known_devices_replace_a_guess_and_displace_another(cluster):
    cluster.adopt("a", ask=GPU, node="n1")
    cluster.adopt("b", ask=GPU, node="n1")

    known = cluster.adopt("a", node="n1", devices=["g1"])

    assert (known.attempt, known.assumed, known.conflicted) == (2, False, False)
    assert (cluster.view("b").devices, cluster.view("b").assumed) == (("g0",), True)


def test_a_guess_stays_where_moving_it_would_not_make_room(cluster):
    cluster.adopt("known", ask=share(600), node="n1", devices=["g0"])
    cluster.adopt("guess", ask=share(100), node="n1")

    assert cluster.adopt("late", ask=share(600), node="n1", devices=["g0"]).conflicted
    assert cluster.view("guess").attempt == 1


def test_contenders_are_counted_in_oldest_first_and_a_small_one_does_not_jump_the_queue(cluster):
    cluster.allocate("holder", ask=share(600), devices=["g2"])
    cluster.adopt("big", ask=share(900), node="n2", devices=["g2"])
    assert cluster.adopt("small", ask=share(200), node="n2", devices=["g2"]).conflicted
    assert cluster.events[-1].data.holders == ("holder", "big")

    cluster.rollback("holder", attempt=1)

    assert (cluster.device("g2").holders, cluster.device("g2").contenders) == (("big",), ("small",))


def test_a_conflicted_guess_is_counted_in_on_whichever_device_comes_free(cluster):
    for id in "abc":
        cluster.adopt(id, ask=GPU, node="n1")
    assert (cluster.view("c").devices, cluster.view("c").conflicted) == (("g0",), True)

    cluster.release("b")

    assert (cluster.view("c").devices, cluster.view("c").conflicted) == (("g1",), False)


def test_a_larger_device_makes_room_for_a_contender(cluster):
    assert cluster.adopt("a", ask={"gpus": {"milli": 1, "memory_mib": 30000}}, node="n2", devices=["g2"]).conflicted

    cluster.declare_node("n2", devices=[{"id": "g2", "memory_mib": 48000}])

    assert cluster.wrote == ["node.declared", "resolved"]


def test_a_replacement_of_what_was_releasing_is_evicted_at_once(cluster):
    cluster.adopt("a", ask=GPU, node="n1")
    cluster.evict("a", attempt=1, reason="preempted", by="b")

    moved = cluster.adopt("a", node="n2", replaces=1)

    assert (moved.state, moved.reason, moved.by, moved.attempt) == ("releasing", "preempted", "b", 2)
    with refused("stale_attempt"):
        cluster.rollback("a", attempt=1)


def test_an_ending_application_evicts_who_joins_and_ends_when_its_last_member_moves_out(cluster):
    cluster.adopt("a", ask=GPU | {"application": "job"}, node="n1")
    cluster.end_application("job", outcome="completed")
    assert cluster.adopt("b", ask=GPU | {"application": "job"}, node="n1").state == "releasing"
    cluster.release("b")

    cluster.adopt("a", ask=GPU, node="n1", replaces=1)

    assert cluster.wrote == ["superseded", "adopted", "evicted", "application.ended"]


def test_a_replaced_attempt_ends_where_the_next_starts_and_never_before_its_own_start(cluster):
    started = cluster.adopt("a", ask=GPU, node="n1", started_at="2025-06-01T00:00:00Z").granted_at

    moved = cluster.adopt("a", node="n2", replaces=1, started_at="2020-01-01T00:00:00Z")

    assert cluster.events[-2].data.ended_at == moved.granted_at == started


def test_a_revived_workload_is_not_charged_twice_for_the_time_before_its_release(cluster):
    cluster.adopt("a", ask=GPU, node="n1", started_at="2025-06-01T00:00:00Z")
    cluster.release("a")
    released = cluster.now

    assert (
        cluster.adopt("a", node="n1", replaces=1, revive=True, started_at="2025-06-01T00:00:00Z").granted_at == released
    )


def test_a_workload_can_displace_a_guess_from_an_absent_device(cluster):
    cluster.adopt("guess", ask=GPU, node="n1")
    cluster.declare_node("n1", devices=[{"id": "g1"}])

    assert not cluster.adopt("known", ask=GPU, node="n1", devices=["g0"]).conflicted
    assert cluster.view("guess").devices == ("g1",)


def test_relabelling_a_holder_does_not_hand_its_device_to_a_contender(cluster):
    cluster.adopt("holder", ask=GPU, node="n2", devices=["g2"])
    cluster.adopt("intruder", ask=GPU, node="n2", devices=["g2"])

    cluster.adopt("holder", ask=GPU | {"labels": {"team": "nlp"}}, node="n2", devices=["g2"], replaces=1)

    assert (cluster.device("g2").holders, cluster.device("g2").contenders) == (("holder",), ("intruder",))


def test_memory_seen_on_a_device_of_unknown_size_is_no_conflict(cluster):
    cluster.declare_node("n3", devices=[{"id": "unknown"}])

    seen = cluster.adopt("a", node="n3", ask={}, grants=[{"device": "unknown", "milli": 100, "memory_mib": 4096}])

    assert (seen.conflicted, seen.grants[0].memory_mib) == (False, 0)


def test_a_conflict_names_no_more_than_the_oldest_hundred(cluster):
    for number in range(103):
        cluster.adopt(f"w{number}", ask=GPU, node="n2")

    assert cluster.events[-1].data.holders == tuple(f"w{number}" for number in range(100))


@pytest.mark.parametrize("unset", ["0001-01-01T00:00:00Z", "1970-01-01T00:00:00Z"])
def test_an_unset_start_is_not_taken_for_a_time(cluster, unset):
    with pytest.raises(msgspec.ValidationError, match="started_at"):
        cluster.adopt("a", ask=GPU, node="n1", started_at=unset)
