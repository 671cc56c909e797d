from datetime import timedelta

import msgspec
import pytest

from ledger.core.explanation.explain import explain_ask, explain_gang
from tests.support.ledgers import parse, plain, refused

GPU, TWO = {"gpus": {}}, {"gpus": {"count": 2}}


def run(cluster, id, *devices, **ask):
    cluster.allocate(id, ask={"gpus": {"count": len(devices)}} | ask, devices=devices)
    cluster.bind(id, attempt=1)


def evict(cluster, id, by="big", seconds=600):
    fields = {"attempt": 1, "reason": "preempted", "by": by, "reserve_seconds": seconds}
    return cluster.send({"type": "evict", "id": id, **fields})


def clear(cluster, id, **fields):
    evict(cluster, id, **fields)
    cluster.release(id, attempt=1, requeue=True)


@pytest.fixture
def full(cluster):
    """a and b are on n1, and c on n2. `big` needs all of n1."""
    cluster.declare_queue("root.ml")
    for id, device in zip("abc", ("g0", "g1", "g2"), strict=True):
        run(cluster, id, device)
    cluster.ask("big", ask=TWO | {"queue": "root.ml"})
    return cluster


def test_a_victim_cannot_take_back_what_it_freed_so_a_preemption_ends(full):
    clear(full, "a")

    with refused("no_capacity") as anywhere:
        full.allocate("a", attempt=2)
    with refused("no_capacity") as on_node:
        full.allocate("a", attempt=2, node="n1")
    with refused("device_busy") as on_device:
        full.allocate("a", attempt=2, devices=["g0"])
    for caught in (anywhere, on_node, on_device):
        assert "reserved for big until 2026-01-01T00:10" in caught.value.detail
        assert caught.value.reasons[0].holders[0] == "big"
    assert (full.device("g0").free, full.device("g0").reserved_for) == (False, ("big",))
    clear(full, "b")
    assert set(full.allocate("big").devices) == {"g0", "g1"}
    assert not full.state.reserved.of_party and not full.state.expiring


def test_without_reserve_seconds_the_room_goes_to_whoever_asks_first(full):
    clear(full, "a", seconds=None)

    assert full.allocate("a", attempt=2).devices == ("g0",)


def test_only_what_the_ask_needs_is_kept(cluster):
    run(cluster, "victim", "g0", "g1", resources={"cpu_milli": 8000})
    run(cluster, "c", "g2")
    cluster.ask("big", ask={"gpus": {"milli": 600}, "resources": {"cpu_milli": 3000}})
    clear(cluster, "victim")

    assert cluster.allocate("whole", ask=GPU).devices == ("g1",)
    with refused("no_capacity"):
        cluster.allocate("x", ask={"gpus": {"milli": 401}})
    with refused("no_capacity") as caught:
        cluster.allocate("x", ask={"resources": {"cpu_milli": 5001}}, node="n1")
    assert "reserved for big" in caught.value.detail
    cluster.allocate("x", ask={"gpus": {"milli": 400}, "resources": {"cpu_milli": 5000}})
    assert cluster.allocate("big").devices == ("g0",)


def test_what_the_victim_still_holds_is_not_counted_twice(cluster):
    cluster.allocate("victim", ask={"gpus": {"milli": 600}}, devices=["g0"])
    cluster.ask("big", ask={"gpus": {"milli": 800}})
    evict(cluster, "victim")

    with refused("device_busy"):
        cluster.allocate("x", ask={"gpus": {"milli": 300}}, devices=["g0"])
    cluster.allocate("x", ask={"gpus": {"milli": 200}}, devices=["g0"])


def test_what_has_been_freed_is_not_lent_against_another_that_is_slow_to_go(cluster):
    for id in ("victim", "stuck"):
        cluster.allocate(id, ask={"gpus": {"milli": 500}, "resources": {"cpu_milli": 4000}}, devices=["g0"])
    cluster.ask("big", ask={"gpus": {"milli": 500}, "resources": {"cpu_milli": 4000}})
    cluster.evict("stuck", attempt=1, reason="cancelled")
    clear(cluster, "victim")

    with refused("device_busy"):
        cluster.allocate("x", ask={"gpus": {"milli": 1}}, devices=["g0"])
    with refused("no_capacity"):
        cluster.allocate("x", ask={"resources": {"cpu_milli": 1}}, node="n1")
    assert cluster.allocate("big").devices == ("g0",)


def test_an_idle_device_that_the_ask_needs_beside_the_victims_is_kept_too(cluster):
    run(cluster, "a", "g0")
    cluster.ask("big", ask=TWO)
    evict(cluster, "a")

    assert cluster.view("big").reservation.devices == ("g0", "g1")


@pytest.mark.parametrize("ask", [TWO, {"gpus": {"models": ["H100"]}}, GPU | {"node_selector": {"rack": "x"}}])
def test_nothing_is_kept_where_the_ask_could_never_run_and_the_caller_is_warned(full, ask):
    full.ask("other", ask=ask)

    decision = evict(full, "c", by="other")

    assert full.wrote == ["evicted"]
    assert "Nothing that c frees on n2 is reserved for other" in decision.warnings[0]


def test_a_second_victim_adds_nothing_to_a_whole_place(full):
    full.ask("small", ask=GPU)
    clear(full, "a", by="small")
    clear(full, "c", by="small")

    assert full.allocate("x", ask=GPU).devices == ("g2",)


def test_two_asks_are_never_promised_the_same_room(full):
    full.ask("small", ask=GPU)
    evict(full, "a", by="small")
    evict(full, "b")

    assert [full.view(id).reservation.devices for id in ("small", "big")] == [("g0",), ("g1",)]


@pytest.mark.parametrize("by", ["nobody", "c", "a"])
def test_an_eviction_for_what_does_not_wait_is_refused_whole(full, by):
    with refused("unknown_reference"):
        evict(full, "a", by=by)

    assert full.view("a").state == "bound"


@pytest.mark.parametrize(
    "end",
    [
        lambda cluster: cluster.release("big"),
        lambda cluster: cluster.wait(600),
        lambda cluster: cluster.ask("big", ask={"gpus": {"count": 3}}, restates=True),
        lambda cluster: cluster.adopt("big", node="n2", replaces=0, ask=GPU),
    ],
)
def test_a_reservation_ends_with_its_time_or_its_ask(full, end):
    clear(full, "a")
    full.wait(590)
    assert not full.device("g0").free

    end(full)

    assert full.device("g0").free
    assert full.allocate("a", attempt=2).devices == ("g0",)


def test_a_reservation_goes_with_its_node(full):
    clear(full, "a")
    full.set_node_status("n1", missing=True)
    full.remove_node("n1", force=True)

    assert full.view("big").reservation is None


def test_further_evictions_extend_a_reservation_to_an_hour_from_its_start_and_a_resend_does_not(full):
    evict(full, "a", seconds=3000)
    since = full.now
    full.wait(2000)
    assert evict(full, "a", seconds=3000).events == []

    evict(full, "b", seconds=3000)

    assert full.view("big").reservation.expires_at == since + timedelta(hours=1)


@pytest.mark.parametrize(
    "fields", [{"by": "b", "reserve_seconds": 3601}, {"reserve_seconds": 1}, {"by": "b", "reserve_seconds": 0}]
)
def test_a_reservation_is_for_someone_and_for_an_hour_at_most(fields):
    with pytest.raises(msgspec.ValidationError, match="reserve_seconds"):
        parse({"type": "evict", "id": "a", "attempt": 1, "reason": "preempted", **fields})


def test_an_adoption_lands_on_reserved_room_without_a_conflict(full):
    clear(full, "a")

    assert not full.adopt("seen", ask=GPU, node="n1", devices=["g0"]).conflicted


@pytest.mark.parametrize("limit", [{"max": {"gpu_milli": 1000}}, {"max_devices": 1}, {"max": {"gpu_milli/L4": 1000}}])
def test_freed_quota_is_kept_like_a_freed_device(cluster, limit):
    cluster.declare_queue("root.ml", **limit)
    run(cluster, "a", "g0", queue="root.ml")
    cluster.ask("big", ask=GPU | {"queue": "root.ml"})
    clear(cluster, "a")

    with refused("no_capacity") as caught:
        cluster.allocate("a", attempt=2)
    assert "quota of root.ml is reserved for big" in caught.value.detail
    cluster.allocate("elsewhere", ask=GPU)
    cluster.allocate("big")


def test_quota_alone_is_kept_when_the_victims_node_is_of_no_use(cluster):
    cluster.declare_queue("root.ml", max={"gpu_milli": 2000})
    run(cluster, "a", "g2", queue="root.ml")
    cluster.ask("big", ask=TWO | {"queue": "root.ml"})
    clear(cluster, "a")

    assert cluster.view("big").reservation.node is None
    with refused("no_capacity"):
        cluster.allocate("a", attempt=2)
    cluster.allocate("big")


def test_of_two_reservations_that_no_longer_both_fit_the_older_is_granted(cluster):
    cluster.declare_queue("root.ml", max={"gpu_milli": 2000})
    for victim, device, waiter in (("a", "g0", "older"), ("b", "g1", "a-younger")):
        run(cluster, victim, device, queue="root.ml")
        cluster.ask(waiter, ask=GPU | {"queue": "root.ml"})
    clear(cluster, "a", by="older")
    clear(cluster, "b", by="a-younger")
    cluster.declare_queue("root.ml", max={"gpu_milli": 1000})

    with refused("no_capacity"):
        cluster.allocate("a-younger")
    cluster.allocate("older")


def gang(cluster, size, members):
    cluster.declare_application("job", queue="root.ml", min_members=size)
    for number in range(members):
        cluster.ask(f"m{number}", ask=GPU | {"application": "job"})


def test_room_is_kept_for_as_many_members_as_a_gang_needs_and_any_member_may_take_it(full):
    gang(full, 2, 3)
    for victim in "acb":
        clear(full, victim, by="job")

    assert [full.device(id).reserved_for for id in ("g0", "g1", "g2")] == [("m0",), (), ("m1",)]
    full.allocate("b", attempt=2)
    with refused("no_capacity") as caught:
        full.allocate("a", attempt=2)
    assert "reserved for job" in caught.value.detail
    full.allocate_gang("job", members=[{"id": "m1"}, {"id": "m2"}])
    assert not full.state.reserved.of_party


def test_a_shared_device_is_cleared_one_holder_at_a_time(cluster):
    for id in "ab":
        cluster.allocate(id, ask={"gpus": {"milli": 500}}, devices=["g2"])
    run(cluster, "c", "g0", "g1")
    cluster.ask("big", ask=GPU)

    for id in "ab":
        clear(cluster, id)
        with refused("no_capacity"):
            cluster.allocate(id, attempt=2)
    assert cluster.allocate("big").devices == ("g2",)


def test_of_two_asks_that_each_have_half_a_node_the_older_gets_it_all(full):
    full.ask("also-big", ask=TWO)
    clear(full, "a")
    clear(full, "b", by="also-big")

    with refused("no_capacity"):
        full.allocate("also-big")
    assert full.allocate("big").node == "n1"


def test_of_two_gangs_that_each_have_half_their_places_the_older_gets_them_all(full):
    for job, victim in (("older", "a"), ("also", "c")):
        full.declare_application(job, min_members=2)
        for number in range(2):
            full.ask(f"{job}-{number}", ask=GPU | {"application": job})
        clear(full, victim, by=job)

    with refused("no_capacity"):
        full.allocate_gang("also", members=[{"id": "also-0"}, {"id": "also-1"}])
    assert full.allocate_gang("older", members=[{"id": "older-0"}, {"id": "older-1"}]).held == 2


def test_a_whole_place_is_not_taken_by_an_older_ask_whose_own_victim_is_slower(full):
    for id in ("older", "younger"):
        full.ask(id, ask=GPU)
    evict(full, "a", by="older")
    clear(full, "c", by="younger")

    with refused("no_capacity"):
        full.allocate("older")


@pytest.mark.parametrize(
    "lose",
    [
        lambda cluster: cluster.set_device_health("g0", healthy=False),
        lambda cluster: cluster.set_node_status("n1", cordoned=True),
        lambda cluster: cluster.adopt("seen", ask=GPU, node="n1", devices=["g0"]),
    ],
)
def test_a_place_that_has_been_lost_makes_way_for_the_next_victims(full, lose):
    full.ask("small", ask=GPU)
    clear(full, "a", by="small")
    lose(full)

    clear(full, "c", by="small")

    assert full.view("small").reservation.devices == ("g2",)


def test_a_further_eviction_never_shortens_a_reservation(full):
    evict(full, "a")
    until = full.view("big").reservation.expires_at

    evict(full, "b", seconds=5)

    assert full.view("big").reservation.expires_at == until


def test_an_eviction_that_only_names_an_ask_lends_none_of_its_room(cluster):
    cluster.declare_queue("root.ml", max={"gpu_milli": 2000})
    run(cluster, "a", "g0", queue="root.ml")
    run(cluster, "own", "g1", queue="root.ml")
    cluster.ask("big", ask=GPU | {"queue": "root.ml"})
    clear(cluster, "a")
    evict(cluster, "own", seconds=None)

    with refused("no_capacity"):
        cluster.allocate("x", ask=GPU | {"queue": "root.ml"})


def test_each_eviction_for_a_gang_writes_one_reservation_until_the_others_need_more_time(full):
    gang(full, 3, 3)
    evict(full, "a", by="job")
    evict(full, "b", by="job")
    assert full.wrote == ["evicted", "reserved"]
    full.wait(400)

    evict(full, "c", by="job")

    kept = [full.view(f"m{number}").reservation for number in range(3)]
    assert {(one.since, one.expires_at) for one in kept} == {(kept[0].since, full.now + timedelta(seconds=600))}


def test_a_gang_that_is_seen_running_keeps_nothing(full):
    gang(full, 1, 2)
    clear(full, "a", by="job")

    full.adopt("m1", node="n2")

    assert full.device("g0").free


def test_explain_names_the_reservation_to_its_ask_and_to_those_that_it_keeps_out(full):
    clear(full, "a")

    own, other = explain_ask(full.state, "big"), explain_ask(full.state, "a")

    assert [one.allocation for one in own.plan.evict] == ["b"]
    assert "Room is reserved for big" in own.summary
    assert not other.fits and "Room that it could use is reserved for big" in other.summary
    assert [one.allocation for one in other.reservations] == ["big"]
    assert "reserved for another ask" in [obstacle.cause for obstacle in other.obstacles]


def test_an_ask_that_can_never_fit_is_not_told_that_it_could_use_reserved_room(full):
    clear(full, "a")
    full.ask("huge", ask={"gpus": {"count": 9}})

    found = explain_ask(full.state, "huge")

    assert found.never_fits and "reserved" not in found.summary and not found.reservations


def test_a_plan_never_counts_on_room_that_is_kept_for_another(full):
    clear(full, "a")
    full.ask("small", ask=GPU | {"queue": "root.ml"})

    plan = explain_ask(full.state, "small").plan

    assert len(plan.evict) == 1 and plan.placements[0].devices != ("g0",)


def test_one_call_applies_a_plan_and_a_resend_changes_nothing(full):
    command = {"type": "preempt", "id": "big", "plan": plain(explain_ask(full.state, "big").plan)}

    kept = full.send(command).result.reservation

    assert full.wrote == ["evicted", "evicted", "reserved"]
    assert (set(kept.devices), kept.expires_at - kept.since) == ({"g0", "g1"}, timedelta(minutes=5))
    for victim in "ab":
        assert full.view(victim).by == "big"
        full.release(victim, attempt=1, requeue=True)
        assert full.send(command).events == []
    full.allocate("big")
    with refused("stale_plan"):
        full.send(command)


def restarted(cluster):
    cluster.release("a", attempt=1, requeue=True)
    cluster.allocate("a", attempt=2)


@pytest.mark.parametrize(
    "change",
    [
        restarted,
        lambda cluster: cluster.release("b"),
        lambda cluster: cluster.evict("b", attempt=1, reason="cancelled"),
        lambda cluster: cluster.release("big"),
        lambda cluster: cluster.set_node_status("n1", cordoned=True),
        lambda cluster: cluster.set_device_health("g1", healthy=False),
        lambda cluster: cluster.adopt("newcomer", ask=GPU, node="n1", devices=["g1"]),
        lambda cluster: cluster.declare_node("n3", devices=[{"id": "g3"}, {"id": "g4"}]),
        lambda cluster: cluster.declare_queue("root.ml", max={"gpu_milli": 1000}),
        lambda cluster: cluster.ask("big", ask=TWO | {"queue": "root.ml", "name": "other"}, restates=True),
    ],
)
def test_a_stale_plan_evicts_nobody(full, change):
    plan = plain(explain_ask(full.state, "big").plan)
    change(full)

    with refused("stale_plan"):
        full.preempt("big", plan=plan)


def test_a_plan_is_stale_once_its_victims_are_within_their_guarantee(cluster):
    cluster.declare_queue("root.lab")
    run(cluster, "a", "g0", "g1", queue="root.lab")
    cluster.ask("big", ask=TWO)
    plan = plain(explain_ask(cluster.state, "big").plan)
    cluster.declare_queue("root.lab", guaranteed={"gpu_milli": 1000})

    with refused("stale_plan") as caught:
        cluster.preempt("big", plan=plan)
    assert "guarantee" in caught.value.detail


def test_a_plan_is_stale_once_it_would_break_up_a_gang(cluster):
    cluster.declare_queue("root.ml")
    cluster.declare_application("pair")
    run(cluster, "a", "g0", application="pair")
    run(cluster, "c", "g2", application="pair")
    cluster.ask("big", ask=TWO | {"queue": "root.ml"})
    plan = plain(explain_ask(cluster.state, "big").plan)
    cluster.declare_application("pair", min_members=2)

    with refused("stale_plan") as caught:
        cluster.preempt("big", plan=plan)
    assert "leave c in a gang" in caught.value.detail


def test_a_plan_that_is_resent_after_its_time_reserves_nothing_again(full):
    for victim in "ab":
        full.evict(victim, attempt=1, reason="cancelled")
    plan = plain(explain_ask(full.state, "big").plan)
    assert full.preempt("big", plan=plan, reserve_seconds=5).reservation
    full.wait(5)

    with refused("stale_plan"):
        full.preempt("big", plan=plan)


def test_a_plan_for_another_ask_is_invalid(full):
    full.ask("other", ask=TWO)

    with refused("invalid"):
        full.preempt("other", plan=plain(explain_ask(full.state, "big").plan))


def test_a_gangs_plan_keeps_a_place_for_each_member(full):
    gang(full, 3, 3)

    members = full.preempt_gang("job", plan=plain(explain_gang(full.state, "job").plan)).members

    for victim in "abc":
        full.release(victim, attempt=1, requeue=True)
        with refused("no_capacity"):
            full.allocate(victim, attempt=2)
    granted = full.allocate_gang("job", members=[{"id": one.id} for one in members]).members
    assert [one.devices for one in granted] == [one.reservation.devices for one in members]
