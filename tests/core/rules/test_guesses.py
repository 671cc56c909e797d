"""Adoptions whose caller names devices, and says that they are a guess."""

import msgspec
import pytest

from tests.support.ledgers import refused

UNEQUAL = [{"device": "g0", "milli": 750}, {"device": "g1", "milli": 250}]


def sizes(view):
    return {share.device: share.milli for share in view.grants}


@pytest.mark.parametrize("ask", [{}, {"gpus": {"count": 2, "milli": 500}}], ids=["no gpus", "equal gpus"])
def test_a_displaced_guess_keeps_its_unequal_shares_and_its_resend_changes_nothing(cluster, ask):
    guess = {"ask": ask, "node": "n1", "grants": UNEQUAL, "assumed": True}
    assert cluster.adopt("a", **guess).assumed

    assert not cluster.adopt("b", ask={"gpus": {"milli": 500}}, node="n1", devices=["g0"]).conflicted
    assert sizes(cluster.adopt("a", **guess)) == {"g1": 750, "g0": 250}
    assert cluster.wrote == []


def test_known_devices_replace_a_callers_guess_and_another_guess_does_not(cluster):
    cluster.adopt("a", ask={"gpus": {}}, node="n1", devices=["g1"], assumed=True)

    assert cluster.adopt("a", node="n1", devices=["g0"], assumed=True).devices == ("g1",)
    with refused("ask_mismatch"):
        cluster.adopt("a", node="n1", grants=UNEQUAL, assumed=True)
    with refused("already_allocated"):
        cluster.adopt("a", node="n2", devices=["g2"], assumed=True)
    known = cluster.adopt("a", node="n1", devices=["g0"])
    assert (known.attempt, known.devices, known.assumed) == (2, ("g0",), False)


@pytest.mark.parametrize("grants", [UNEQUAL, []], ids=["unequal", "none"])
def test_a_guess_can_correct_an_attempt(cluster, grants):
    cluster.adopt("a", ask={"gpus": {}}, node="n1")

    for wrote in (["superseded", "adopted"], []):
        view = cluster.adopt("a", node="n1", grants=grants, assumed=True, replaces=1)
        assert (cluster.wrote, view.assumed, len(view.devices)) == (wrote, True, len(grants))


def test_a_conflicted_guess_is_counted_in_with_its_own_sizes_where_room_comes(cluster):
    for id, device in (("x", "g0"), ("y", "g1")):
        cluster.allocate(id, ask={"gpus": {"milli": 500}}, devices=[device])
    assert cluster.adopt("a", ask={}, node="n1", grants=UNEQUAL, assumed=True).conflicted

    cluster.release("y")

    assert (cluster.view("a").conflicted, sizes(cluster.view("a"))) == (False, {"g1": 750, "g0": 250})


def test_a_guess_displaces_nobody(cluster):
    cluster.adopt("a", ask={"gpus": {}}, node="n1")

    assert cluster.adopt("b", ask={"gpus": {}}, node="n1", devices=["g0"], assumed=True).conflicted


def test_only_named_devices_can_be_called_a_guess(cluster):
    with pytest.raises(msgspec.ValidationError, match="`assumed`"):
        cluster.adopt("a", ask={"gpus": {}}, node="n1", assumed=True)


def test_unequal_shares_are_displaced_to_different_devices_of_their_own_model(core):
    models = {"t0": "T4", "l0": "L4", "l1": "L4", "l2": "L4"}
    core.declare_node("n", devices=[{"id": id, "model": model} for id, model in models.items()])
    grants = [{"device": "l0", "milli": 200}, {"device": "l1", "milli": 100}]
    core.adopt("a", ask={}, node="n", grants=grants, assumed=True)

    core.adopt("b", ask={"gpus": {}}, node="n", devices=["l0"])

    assert sizes(core.view("a")) == {"l1": 200, "l2": 100}


def test_an_allocate_is_a_decision_unless_it_says_that_its_devices_are_assumed(cluster):
    assert not cluster.allocate("decided", ask={"gpus": {}}).assumed
    assert cluster.allocate("guessed", ask={"gpus": {}}, assumed=True).assumed


def test_a_guess_that_is_not_bound_moves_aside_and_keeps_its_attempt(cluster):
    guess = {"ask": {"gpus": {}}, "node": "n1", "devices": ["g0"], "assumed": True}
    cluster.allocate("guess", **guess)

    assert not cluster.adopt("seen", ask={"gpus": {}}, node="n1", devices=["g0"]).conflicted

    assert (cluster.allocate("guess", **guess).devices, cluster.wrote) == (("g1",), [])
    assert cluster.bind("guess", attempt=1).assumed


def test_an_absent_device_stays_for_the_workload_that_displaces_its_guess(cluster):
    cluster.allocate("guess", ask={"gpus": {}}, devices=["g0"], assumed=True)
    cluster.declare_node("n1", devices=[{"id": "g1", "model": "L4", "memory_mib": 24000}])

    cluster.adopt("seen", ask={"gpus": {}}, node="n1", devices=["g0"])

    assert (cluster.device("g0").holders, cluster.device("g1").holders) == (("seen",), ("guess",))


def test_a_correction_takes_the_time_of_every_guess_before_it(cluster):
    start = cluster.adopt("a", ask={"gpus": {}}, node="n1", started_at="2025-12-31T00:00:00Z").granted_at
    cluster.adopt("b", ask={"gpus": {}}, node="n1", devices=["g0"])
    cluster.release("b")

    known = cluster.adopt("a", node="n1", devices=["g0"], corrects=True)

    assert (known.attempt, known.assumed, known.granted_at) == (3, False, start)
    assert (cluster.wrote, cluster.events[-2].data.first) == (["superseded", "corrected", "adopted"], 1)
    assert (cluster.adopt("a", node="n1", devices=["g0"], corrects=True), cluster.wrote) == (known, [])


def test_a_correction_takes_no_time_from_an_attempt_that_was_known(cluster):
    cluster.adopt("a", ask={"gpus": {}}, node="n1", devices=["g0"])
    guessed_since = cluster.adopt("a", node="n1", replaces=1).granted_at

    known = cluster.adopt("a", node="n1", devices=["g1"], corrects=True, started_at="2025-01-01T00:00:00Z")

    assert known.granted_at == guessed_since


def test_a_correction_after_a_revival_takes_no_time_from_before_it(cluster):
    start = cluster.adopt("a", ask={"gpus": {}}, node="n1", devices=["g0"]).granted_at
    cluster.release("a")
    revived_at = cluster.adopt("a", node="n1", replaces=1, revive=True).granted_at

    assert cluster.adopt("a", node="n1", devices=["g0"], corrects=True, started_at=start).granted_at == revived_at
