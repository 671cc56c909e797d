from datetime import datetime

import msgspec
import pytest

from ledger.core.state import to_views
from tests.support.ledgers import parse, refused

GPU = {"gpus": {}}
MARCH = {"started_at": "2025-03-01T00:00:00Z", "ended_at": "2025-03-02T00:00:00Z"}


def live(cluster):
    view = to_views.state_view(cluster.state, b"")
    return view.nodes, view.devices, view.queues, view.applications, view.allocations


def test_a_finished_run_is_one_event_and_changes_nothing_that_is_live(cluster):
    cluster.allocate("now", ask=GPU, devices=["g0"])
    before = live(cluster)

    run = cluster.adopt(
        "then", ask=GPU | {"queue": "root.gone", "application": "job"}, node="n1", devices=["g0"], **MARCH
    )

    assert (run.state, run.conflicted, run.assumed, cluster.wrote) == ("released", False, False, ["ran"])
    assert live(cluster) == before


@pytest.mark.parametrize("ended_at", [MARCH["ended_at"], "2026-01-01T00:05:00Z"], ids=["past", "still to come"])
def test_it_is_safe_to_resend(cluster, ended_at):
    run = {"ask": GPU, "node": "n1", "devices": ["g0"], **MARCH, "ended_at": ended_at}
    first = cluster.adopt("a", **run)

    assert (cluster.adopt("a", **run), cluster.wrote) == (first, [])


def test_one_that_ends_well_in_the_future_is_not_over(cluster):
    with refused("time_out_of_order"):
        cluster.adopt("a", ask=GPU, node="n1", **MARCH | {"ended_at": "2026-01-01T01:00:00Z"})


@pytest.mark.parametrize(
    "other",
    [
        {"devices": ["g1"]},
        {"ended_at": "2025-03-03T00:00:00Z"},
        {"node": "n2"},
        {"reason": "failed"},
        {"inventory": [{"id": "g0", "model": "L4", "memory_mib": 24000, "part": 0.5}]},
        {"grants": [{"device": "g0", "milli": 500, "memory_mib": 100}]},
    ],
)
def test_another_run_under_the_same_id_is_refused(cluster, other):
    run = {"ask": {"gpus": {"milli": 500}}, "node": "n1", **MARCH}
    cluster.adopt("a", **run, devices=["g0"])

    with refused("already_released"):
        cluster.adopt("a", **run | other)


def test_known_devices_are_no_resend_of_a_guess(cluster):
    guessed = cluster.adopt("a", ask=GPU, node="n1", **MARCH).devices

    with refused("already_released"):
        cluster.adopt("a", node="n1", devices=guessed, **MARCH)


def test_it_is_no_member_of_a_live_gang_of_the_same_name(cluster):
    cluster.declare_application("job", min_members=2)
    cluster.adopt("then", ask=GPU | {"application": "job"}, node="n1", reason="completed", **MARCH)

    with refused("gang_incomplete"):
        cluster.allocate("now", ask=GPU | {"application": "job"})


def test_a_held_allocation_is_not_ended_by_one(cluster):
    cluster.allocate("a", ask=GPU, devices=["g0"])

    with refused("already_allocated"):
        cluster.adopt("a", node="n1", devices=["g0"], **MARCH)


def test_it_ends_a_pending_ask(cluster):
    cluster.ask("a", ask=GPU, asked_at="2025-02-28T00:00:00Z")

    run = cluster.adopt("a", node="n1", reason="completed", **MARCH)

    assert (run.state, run.assumed, run.reason) == ("released", True, "completed")
    assert (run.asked_at, cluster.queue("root").pending) == (datetime.fromisoformat("2025-02-28T00:00:00Z"), {})


def test_it_takes_another_ask_than_the_pending_one_only_with_replaces(cluster):
    cluster.ask("a", ask=GPU)
    run = {"ask": {"gpus": {"milli": 500}}, "node": "n1", **MARCH}
    for code, fields in (("ask_mismatch", {}), ("stale_attempt", {"replaces": 1})):
        with refused(code):
            cluster.adopt("a", **run, **fields)

    assert cluster.adopt("a", **run, replaces=0).grants[0].milli == 500


def test_it_may_name_a_node_or_a_device_that_has_gone(cluster):
    cluster.declare_node("n1", devices=[{"id": "g0"}])
    cluster.remove_node("n2")
    before = live(cluster)

    for id, node, device in (("a", "n1", "g1"), ("b", "n2", "g2")):
        (share,) = cluster.adopt(id, ask=GPU, node=node, devices=[device], **MARCH).grants
        assert (share.model, share.memory_mib) == ("L4", 24000)
    assert live(cluster) == before


def test_its_devices_are_as_they_were_declared_when_it_started_or_else_when_they_first_were(cluster):
    declared_at = []
    for milli in (2000, 4000, 8000):
        cluster.declare_node("n3", devices=[{"id": "g", "milli": milli}])
        declared_at.append(cluster.now)

    for number, (start, milli) in enumerate([(MARCH["started_at"], 2000), (declared_at[1], 4000), (cluster.now, 8000)]):
        cluster.adopt(f"run{number}", ask=GPU, node="n3", started_at=start, ended_at=cluster.now)
        assert cluster.events[-1].data.devices[0].milli == milli


@pytest.mark.parametrize(
    ("gpus", "expected"),
    [({}, "whole"), ({"models": ["H100"]}, "whole"), ({"memory_mib": 70000}, "whole"), ({"models": ["1g"]}, "mig")],
)
def test_a_guess_is_of_a_device_that_could_have_held_it_and_a_whole_card_if_that_will_do(core, gpus, expected):
    cards = [{"id": id, "model": "H100", "memory_mib": 80000} for id in ("split", "whole")]
    core.declare_node("n1", devices=[*cards, {"id": "mig", "model": "1g", "memory_mib": 10000, "parent": "split"}])

    assert {core.adopt(id, ask={"gpus": gpus}, node="n1", **MARCH).devices for id in "abcdef"} == {(expected,)}


def test_what_was_never_declared_must_be_described(cluster):
    before = live(cluster)
    for node in ("n1", "old"):
        with refused("unknown_reference"):
            cluster.adopt("a", ask=GPU, node=node, devices=["mig"], **MARCH)
    inventory = [{"id": "card", "memory_mib": 40000}, {"id": "mig", "memory_mib": 10000, "parent": "card"}]

    cluster.adopt("a", ask=GPU, node="old", devices=["mig"], inventory=inventory, **MARCH)

    assert [device.part for device in cluster.events[-1].data.devices] == [0.25]
    assert live(cluster) == before


@pytest.mark.parametrize(
    "fields",
    [
        {"ended_at": MARCH["ended_at"]},
        {"started_at": MARCH["ended_at"], "ended_at": MARCH["started_at"]},
        MARCH | {"replaces": 1, "revive": True},
        MARCH | {"corrects": True},
        MARCH | {"inventory": [{"id": "mig", "parent": "card"}]},
        MARCH | {"inventory": [{"id": "g", "part": 5e-324}]},
        {"inventory": []},
        {"reason": "completed"},
    ],
)
def test_fields_that_cannot_be_true_are_invalid(fields):
    with pytest.raises(msgspec.ValidationError):
        parse({"type": "adopt", "id": "a", "node": "n1", **fields})
