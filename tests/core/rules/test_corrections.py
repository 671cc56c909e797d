"""Adoption: where it guesses, what it corrects, and whom it lets in."""

import pytest

from ledger.core.model import limits
from tests.support.ledgers import refused

GPU = {"gpus": {}}
G0, G1, G2 = ({"node": node, "devices": [id]} for node, id in (("n1", "g0"), ("n1", "g1"), ("n2", "g2")))


def share(milli):
    return {"gpus": {"milli": milli}}


def node_of(core, *devices):
    core.declare_node("n", devices=[{"id": one} if isinstance(one, str) else one for one in devices])


@pytest.mark.parametrize("place", [G1, G2, {"node": "n2"}])
def test_a_known_place_is_not_changed_without_replaces(cluster, place):
    cluster.adopt("a", ask=GPU, **G0)

    with refused("already_allocated"):
        cluster.adopt("a", **place)


def test_a_guess_is_replaced_only_by_devices_of_its_own_node(cluster):
    cluster.adopt("a", ask=GPU, node="n1")

    assert cluster.adopt("a", node="n1").attempt == 1
    with refused("already_allocated"):
        cluster.adopt("a", **G2)
    with refused("ask_mismatch"):
        cluster.adopt("a", ask=share(1), **G1)


def test_a_correction_is_of_the_latest_attempt_and_acts_once(cluster):
    cluster.adopt("a", ask=GPU, **G0)
    with refused("stale_attempt"):
        cluster.adopt("a", replaces=2, **G1)

    assert [cluster.adopt("a", ask=GPU, replaces=1, **G1).attempt for _ in range(2)] == [2, 2]
    with refused("ask_mismatch"):
        cluster.adopt("a", ask=share(1), replaces=1, **G1)
    with refused("stale_attempt"):
        cluster.adopt("a", replaces=1, **G2)


@pytest.mark.parametrize("replaces", [None, 0])
@pytest.mark.parametrize("other", [{"milli": 100, "memory_mib": 12000}, {"memory_mib": 1}])
def test_other_grants_at_the_same_place_are_another_ask(cluster, other, replaces):
    def adopt(**change):
        grants = [{"device": "g0", "milli": 500} | change]
        return cluster.adopt("a", ask={}, node="n1", grants=grants, replaces=replaces)

    assert adopt().attempt == adopt().attempt == adopt(memory_mib=12000).attempt == 1
    with refused("ask_mismatch"):
        adopt(**other)


def test_only_revive_brings_back_a_released_id_and_no_late_release_ends_it_again(cluster):
    cluster.adopt("a", ask=GPU, **G0)
    cluster.release("a")
    with refused("already_released"):
        cluster.adopt("a", replaces=1, **G0)

    cluster.adopt("a", replaces=1, revive=True, **G0)
    for late in (cluster.release, cluster.rollback):
        with refused("stale_attempt"):
            late("a", attempt=1)
    with refused("stale_attempt"):
        cluster.release("a")
    assert cluster.release("a", attempt=2).state == "released"


def test_a_revival_remembers_a_rollback_and_may_be_of_an_ask_never_granted(cluster):
    cluster.allocate("a", ask={})
    cluster.rollback("a", attempt=1)
    for id, attempt in (("a", 1), ("b", 0)):
        cluster.release(id, ask={})
        assert cluster.adopt(id, node="n1", replaces=attempt, revive=True).attempt == attempt + 1

    assert cluster.rollback("a", attempt=1).state == "bound"


def test_an_adoption_needs_as_many_devices_as_its_ask(cluster):
    cluster.ask("a", ask={"gpus": {"count": 2}})

    with refused("invalid"):
        cluster.adopt("a", **G0)
    with refused("invalid"):
        cluster.adopt("a", ask={}, **G0)
    with refused("no_capacity"):
        cluster.adopt("a", node="n2")


def test_an_adoption_declares_its_queue_and_assumes_nothing_without_gpus(cluster):
    view = cluster.adopt("a", ask={"queue": "root.x.y"}, node="n1")

    assert (view.assumed, cluster.wrote) == (False, ["queue.declared", "queue.declared", "asked", "adopted"])


def test_an_adoption_cannot_name_resources_without_end_either(cluster, monkeypatch):
    monkeypatch.setattr(limits, "RESOURCE_NAMES", 1)
    cluster.adopt("a", ask={"resources": {"x": 1}}, node="n1")
    cluster.adopt("b", ask={"resources": {"x": 1, "none": 0}}, node="n1")

    with refused("too_large"):
        cluster.adopt("c", ask={"resources": {"y": 1}}, node="n1")


@pytest.mark.parametrize(
    "moved",
    [G1, G2, {"node": "n2"}, G0 | {"ask": share(100)}, {"node": "n1", "ask": share(100)}, {"node": "n1", "ask": {}}],
)
def test_a_holder_that_moves_or_shrinks_makes_room_for_a_contender(cluster, moved):
    cluster.adopt("a", ask=GPU, **G0)
    cluster.adopt("b", ask=share(500), **G0)

    assert not cluster.adopt("a", replaces=1, **moved).conflicted
    assert cluster.device("g0").holders[0] == "b"


def test_a_holder_that_grows_goes_behind_an_older_contender(cluster):
    cluster.adopt("a", ask=share(600), **G0)
    cluster.adopt("b", ask=share(500), **G0)

    assert cluster.adopt("a", ask=share(700), replaces=1, **G0).conflicted
    assert cluster.device("g0").holders == ("b",)


def test_a_relabelled_contender_is_still_one_and_a_relabelled_guess_keeps_its_room(cluster):
    cluster.adopt("a", ask=GPU, node="n2")
    cluster.adopt("b", ask=GPU, **G2)

    assert cluster.adopt("b", ask=GPU | {"name": "b"}, replaces=1, **G2).conflicted
    assert not cluster.adopt("a", ask=GPU | {"name": "a"}, replaces=1, node="n2").conflicted


def test_a_guess_that_grows_keeps_the_device_that_it_had(core):
    node_of(core, "d0", "d1", "d2")
    core.adopt("a", ask=GPU, node="n", devices=["d2"])

    assert core.adopt("a", ask={"gpus": {"count": 2}}, replaces=1, node="n").devices == ("d2", "d0")


def test_a_contender_with_known_devices_waits_for_those_and_a_guess_for_any_with_room(cluster):
    for id, place in (("x", G0), ("y", G1), ("known", G0), ("guess", {"node": "n1"}), ("later", {"node": "n1"})):
        cluster.adopt(id, ask=GPU, **place)

    cluster.release("y")

    assert (cluster.device("g1").holders, cluster.view("known").conflicted) == (("guess",), True)
    assert cluster.view("later").conflicted


def test_a_released_contender_is_in_conflict_no_more(cluster):
    for id in "ab":
        cluster.adopt(id, ask=GPU, **G0)

    assert not cluster.release("b").conflicted


def test_a_conflict_names_only_those_on_the_devices_that_lack_room(cluster):
    cluster.adopt("full", ask=GPU, **G0)
    cluster.adopt("beside", ask=share(100), **G1)

    cluster.adopt("a", ask={"gpus": {"count": 2, "milli": 500}}, node="n1", devices=["g0", "g1"])

    assert cluster.events[-1].data.holders == ("full",)


def test_no_more_guesses_are_displaced_than_need_be_and_none_into_a_conflict(core):
    node_of(core, "d0", "d1")
    for id, milli in (("old", 200), ("young", 200), ("large", 600)):
        core.adopt(id, ask=share(milli), node="n")
    core.adopt("other", ask=share(500), node="n", devices=["d1"])

    core.adopt("a", ask=share(200), node="n", devices=["d0"])

    assert core.wrote == ["asked", "superseded", "adopted", "adopted"]
    assert (core.device("d0").holders, core.device("d1").holders) == (("old", "large", "a"), ("other", "young"))


def test_two_guesses_are_not_displaced_into_the_room_of_one(core):
    node_of(core, "d0", "d1")
    for id in "xy":
        core.adopt(id, ask=share(500), node="n")
    core.adopt("other", ask=share(500), node="n", devices=["d1"])

    assert core.adopt("a", ask=GPU, node="n", devices=["d0"]).conflicted
    assert core.device("d0").holders == ("x", "y")


def test_a_guess_prefers_the_model_asked_for_and_never_takes_a_split_or_absent_gpu(core):
    node_of(core, "gone")
    core.adopt("holder", ask=share(1), node="n", devices=["gone"])
    node_of(core, "split", {"id": "m", "parent": "split"}, {"id": "t4", "model": "T4"})

    assert core.adopt("a", ask={"gpus": {"milli": 1, "models": ["T4"]}}, node="n").devices == ("t4",)
    with refused("no_capacity"):
        core.adopt("b", ask={"gpus": {"count": 3}}, node="n")


def test_a_guess_takes_the_tightest_room_or_else_the_smallest_overlap(core):
    node_of(core, "d0", "d1", "d2")
    for id, milli in (("d0", 300), ("d1", 600), ("d2", 200)):
        core.adopt(f"on-{id}", ask=share(milli), node="n", devices=[id])

    assert core.adopt("a", ask=share(400), node="n").devices == ("d1",)
    assert core.adopt("b", ask=GPU, node="n").devices == ("d2",)


def test_a_correction_that_joins_an_ending_application_is_evicted_at_once(cluster):
    cluster.adopt("member", ask={"application": "job"}, node="n1")
    cluster.end_application("job", outcome="failed")
    cluster.adopt("a", ask={}, node="n1")

    assert cluster.adopt("a", ask={"application": "job"}, node="n2", replaces=1).state == "releasing"


def test_a_small_contender_that_would_fit_waits_behind_an_older_one_that_does_not(cluster):
    for id, milli in (("holder", 600), ("leaves", 100), ("older", 500), ("small", 300)):
        cluster.adopt(id, ask=share(milli), **G0)

    cluster.release("leaves")

    assert cluster.device("g0").contenders == ("older", "small")


def test_a_conflicted_guess_is_not_moved_into_room_that_an_older_one_waits_for(cluster):
    for id, milli, place in (("x", 500, G0), ("leaves", 100, G0), ("y", 1000, G1), ("older", 600, G0)):
        cluster.adopt(id, ask=share(milli), assumed=id == "older", **place)
    cluster.adopt("younger", ask=share(300), assumed=True, **G1)

    cluster.release("leaves")

    assert cluster.wrote == ["released"]


def test_a_contender_is_counted_in_before_the_holder_that_shrank_for_it_is_put_back(cluster):
    cluster.adopt("a", ask=GPU, **G0)
    cluster.adopt("b", ask=share(500), **G0)

    cluster.adopt("a", ask=share(500), replaces=1, **G0)

    assert cluster.wrote == ["superseded", "resolved", "adopted"]


@pytest.mark.parametrize(("moved", "guessed"), [(G2, ("g1",)), (G1 | {"ask": share(900)}, ("g0",))])
def test_a_conflicted_guess_takes_a_corrected_holders_device_only_if_that_has_left_it(cluster, moved, guessed):
    for id, place in (("x", G0), ("a", G1), ("guess", {"node": "n1"})):
        cluster.adopt(id, ask=GPU, **place)

    assert not cluster.adopt("a", replaces=1, **moved).conflicted
    assert cluster.view("guess").devices == guessed


def test_displacing_a_guess_lets_in_a_contender_that_waited_for_it(cluster):
    cluster.adopt("guess", ask=share(600), node="n1")
    cluster.adopt("x", ask=GPU, **G1)
    assert cluster.adopt("contender", ask=share(500), **G0).conflicted
    cluster.release("x")

    cluster.adopt("a", ask=share(400), **G0)

    assert cluster.device("g0").holders == ("contender", "a")


def test_a_relabelled_guess_stays_where_it_is_though_a_new_guess_would_differ(cluster):
    for id, place in (("x", G0), ("a", {"node": "n1"}), ("contender", G1)):
        cluster.adopt(id, ask=GPU, **place)
    cluster.release("x")

    assert cluster.adopt("a", ask=GPU | {"name": "a"}, replaces=1, node="n1").devices == ("g1",)


def test_a_resized_guess_does_not_wander_from_its_gpu_to_an_instance_of_it(core):
    node_of(core, "g")
    core.adopt("a", ask=GPU, node="n")
    node_of(core, "g", {"id": "m0", "parent": "g"}, {"id": "m1", "parent": "g"})

    with refused("no_capacity"):
        core.adopt("a", ask={"gpus": {"count": 2}}, replaces=1, node="n")
    assert core.adopt("a", ask=share(500), replaces=1, node="n").devices == ("g",)


def test_an_attempt_that_was_rolled_back_does_not_bound_the_start_of_what_is_seen(cluster):
    started_at = cluster.now
    cluster.allocate("a", ask={})
    cluster.rollback("a", attempt=1)

    assert cluster.adopt("a", node="n1", started_at=started_at).granted_at == started_at
