"""Declarations, flags and removals: a resend changes nothing, any difference does, and live work is in the way."""

import pytest

from tests.support.ledgers import refused

GPU = {"gpus": {}}


@pytest.mark.parametrize(
    ("type", "id", "series"),
    [
        (
            "declare_node",
            "n3",
            [{}, {"labels": {"a": "b"}}, {}, {"resources": {"x": 1}}, {}, {"devices": [{"id": "d"}]}],
        ),
        ("declare_queue", "root.ml", [{}, {"max": {"x": 0}}, {}, {"guaranteed": {"x": 1}}, {}, {"closed": True}]),
        ("set_node_status", "n1", [{"cordoned": True}, {"missing": True}, {"reason": "fan"}, {"missing": False}]),
        ("set_device_health", "g0", [{"healthy": False}, {"healthy": False, "reason": "Xid 79"}, {"healthy": True}]),
    ],
)
def test_each_difference_is_written_once(cluster, type, id, series):
    for fields in series:
        for events in (1, 0):
            getattr(cluster, type)(id, **fields)
            assert len(cluster.wrote) == events, fields


def test_a_status_sets_only_the_flags_given_and_its_reason_lasts_until_the_last_is_cleared(cluster):
    def status(**fields):
        node = cluster.set_node_status("n1", **fields)
        return node.cordoned, node.missing, node.reason

    assert status(cordoned=True, reason="fan") == (True, False, "fan")
    assert status(missing=True) == (True, True, "fan")
    assert status(missing=False) == (True, False, "fan")
    assert status(missing=True) == (True, True, "fan")
    assert status(cordoned=False) == (False, True, "fan")
    assert status(missing=False) == (False, False, None)
    assert status(reason="watched") == status() == (False, False, "watched")


def test_the_health_of_an_unknown_device_is_not_found(cluster):
    with refused("not_found"):
        cluster.set_device_health("g9", healthy=False)


def test_an_absent_device_is_not_part_of_what_was_declared_and_a_free_one_goes_at_once(cluster):
    cluster.allocate("a", ask=GPU, devices=["g0"])

    assert cluster.declare_node("n1").devices == ("g0",)
    cluster.declare_node("n1")
    assert cluster.wrote == []
    cluster.declare_node("n1", devices=[{"id": "g0", "memory_mib": 24000}])
    cluster.release("a")
    assert cluster.device("g0").present


def test_a_device_with_only_a_contender_is_held_too(cluster):
    cluster.adopt("a", ask={}, node="n2", grants=[{"device": "g2", "milli": 2000}])

    assert cluster.view("a").conflicted
    assert cluster.declare_node("n2").devices == ("g2",)


def test_a_free_device_may_change_in_any_way_and_a_held_one_down_to_its_grants(cluster):
    cluster.allocate("a", ask={"gpus": {"milli": 500}}, devices=["g0"])
    held = {"id": "g0", "memory_mib": 12000, "slots": 1}

    cluster.declare_node("n1", devices=[held, {"id": "g1", "milli": 4000}])
    with refused("in_use"):
        cluster.declare_node("n1", devices=[held | {"parent": "g1"}, {"id": "g1"}])


@pytest.mark.parametrize(("missing", "force"), [(False, False), (False, True), (True, False)])
def test_a_held_node_is_removed_only_if_it_is_missing_and_by_force(cluster, missing, force):
    cluster.allocate("a", ask={}, node="n2")
    cluster.set_node_status("n2", missing=missing)

    with refused("in_use"):
        cluster.remove_node("n2", force=force)


@pytest.mark.parametrize(("kind", "id"), [("node", "n3"), ("queue", "root.ml")])
def test_a_removal_is_known_within_its_own_batch_and_does_not_shield_a_successor(cluster, kind, id):
    cluster.state.forget = lambda: None
    for _ in range(2):
        getattr(cluster, f"declare_{kind}")(id)
        getattr(cluster, f"remove_{kind}")(id)
        assert cluster.wrote == [f"{kind}.removed"]
    cluster.events.clear()

    getattr(cluster, f"remove_{kind}")(id)
    assert cluster.wrote == []


def test_a_queue_is_removed_only_once_nothing_live_is_in_it(cluster):
    with refused("in_use"):
        cluster.remove_queue("root")
    cluster.declare_queue("root.ml")
    cluster.declare_application("elsewhere")
    cluster.ask("other", ask={})
    cluster.allocate("a", ask={"queue": "root.ml"})
    cluster.prebind("a", attempt=1, steps=["mount"])
    with refused("in_use"):
        cluster.remove_queue("root.ml")

    cluster.release("a")
    cluster.declare_application("job", queue="root.ml")
    with refused("in_use"):
        cluster.remove_queue("root.ml")

    cluster.end_application("job", outcome="completed")
    cluster.remove_queue("root.ml")
    with refused("unknown_reference"):
        cluster.ask("b", ask={"queue": "root.ml"})


@pytest.mark.parametrize(
    "limits", [{"max": {"x": 6}}, {"guaranteed": {"x": 6}}, {"max": {"x": 1}, "guaranteed": {"x": 2}}]
)
def test_a_queues_limits_lie_within_each_other_and_every_ancestors(cluster, limits):
    cluster.declare_queue("root", max={"x": 5})
    cluster.declare_queue("root.ml")

    with refused("queue_invalid"):
        cluster.declare_queue("root.ml.nlp", **limits)
    cluster.declare_queue("root.ml.nlp", max={"x": 5}, guaranteed={"x": 5})


def test_a_closed_queue_closes_its_descendants_and_keeps_its_totals(cluster):
    cluster.declare_queue("root.ml")
    cluster.allocate("a", ask={"queue": "root.ml"})
    cluster.ask("b", ask={"queue": "root.ml"})

    assert cluster.declare_queue("root", closed=True).totals.allocated == 1
    with refused("queue_closed"):
        cluster.allocate("b")
    with refused("queue_closed"):
        cluster.ask("c", ask={"queue": "root.ml"})
