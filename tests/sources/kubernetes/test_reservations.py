"""A Koordinator Reservation holds GPUs before its pods exist, and is never charged for what they have taken."""

import json

import pytest

from tests.sources.kubernetes.scene import Scene
from tests.sources.kubernetes.test_holding import ever_conflicted, koordinator_node, koordinator_pod


def reservation(percent, phase="Available"):
    annotations = koordinator_pod("", core=percent, memory_ratio=percent)["metadata"]["annotations"]
    return {
        "kind": "Reservation",
        "metadata": {"name": "r", "annotations": annotations},
        "spec": {"template": {"metadata": {"namespace": "team"}}},
        "status": {"phase": phase, "nodeName": "n1"},
    }


def owner(name, percent, uid="r"):
    pod = koordinator_pod(name, core=percent, memory_ratio=percent)
    pod["metadata"]["annotations"]["scheduling.koordinator.sh/reservation-allocated"] = json.dumps({"uid": uid})
    return pod


def test_a_reservation_holds_in_its_templates_namespace_and_a_stranger_on_it_is_a_conflict():
    scene = Scene(*koordinator_node(), reservation(100))

    scene.show(koordinator_pod("stranger", core=10, memory_ratio=10))

    assert (scene.state.allocations["r"].ask.queue, scene.conflicted()) == ("root.team", ["stranger"])


def test_a_reservation_keeps_what_its_pods_leave_and_gets_theirs_back():
    scene = Scene(*koordinator_node(), reservation(100))

    scene.show(owner("a", 25))
    assert scene.shares("r") == [("GPU-aa", 750, 18432)]

    scene.show(owner("b", 75))
    assert scene.shares("r") == []

    scene.show(owner("a", 25), deleted=True)
    assert (scene.shares("r"), ever_conflicted(scene)) == ([("GPU-aa", 250, 6144)], [])


def test_a_reservation_that_is_first_seen_used_up_holds_nothing():
    scene = Scene(*koordinator_node(), reservation(100), owner("a", 100))

    assert (scene.shares("r"), scene.shares("a"), ever_conflicted(scene)) == ([], [("GPU-aa", 1000, 24576)], [])


@pytest.mark.parametrize("phase", ["Succeeded", "Failed"])
def test_a_reservation_that_was_taken_or_has_expired_frees_its_card(phase):
    scene = Scene(*koordinator_node(), reservation(50))

    scene.show(reservation(50, phase))

    assert not scene.state.device_loads["GPU-aa"].occupied
