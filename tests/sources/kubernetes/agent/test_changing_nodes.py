"""Nodes whose ids, sharing or resources are not what they were, and what the ledger must not lose on them."""

import pytest

from ledger.core.model import commands as cmd
from ledger.core.model.values import Ask, Device, Gpus
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.agent.test_planning import CARDS, GPU, Node, ended, pod
from tests.sources.kubernetes.scene import Scene

A100, T4, MIG = "nvidia.com/a100", "nvidia.com/t4", "nvidia.com/mig-3g.40gb"


def sliced(replicas):
    return make.node("n1", replicas, {f"{GPU}.count": "1", f"{GPU}.replicas": str(replicas)})


def offering(capacity, idle=()):
    node = make.node("n1", capacity={name: str(amount) for name, amount in capacity.items()})
    node["status"]["allocatable"] = node["status"]["capacity"] | dict.fromkeys(idle, "0")
    return node


def reporting(name, *ids):
    return pod(name, len(ids)) | {"status": {"containerStatuses": make.reported(*ids)}}


def health(scene):
    return {id: record.healthy for id, record in scene.state.devices.items() if record.present}


def test_a_pod_from_before_sharing_has_its_whole_card():
    node = Node([f"GPU-a::{number}" for number in range(4)], sliced(1), pod("x"))
    node.watch()
    node.add(sliced(4))
    node.watch()
    node.settle({"x": ["GPU-a"]})

    assert node.known("x") == {"GPU-a": 1000}
    assert Scene(sliced(4), reporting("x", "GPU-a")).shares("x") == [("GPU-a", 1000, 0)]


@pytest.mark.parametrize(("now", "ids"), [(1, ["GPU-a"]), (2, ["GPU-a::0", "GPU-a::1"])])
def test_a_replica_that_its_card_no_longer_has_stays_a_guess(now, ids):
    node = Node(ids, sliced(4), pod("x"))
    node.watch()
    node.add(sliced(now))
    node.watch()

    assert "size is unknown" in node.tell({"x": [f"GPU-a::{now * 2 - 2}"]}).waiting["pod default/x"]
    assert node.state.grant("x").assumed


def test_known_replicas_keep_their_size_when_sharing_is_switched_off():
    scene = Scene(sliced(4), reporting("x", "GPU-a::0"), reporting("y", "GPU-a::1"))
    scene.show(sliced(1))

    assert scene.shares("x") == scene.shares("y") == [("GPU-a", 250, 0)] and scene.conflicted() == []
    assert "2 or more replicas of GPU-a" in scene.unreadable()[0]


def test_a_resource_whose_only_card_breaks_stays_as_unhealthy():
    pods = {"x": {T4: ["GPU-t"]}}
    node = Node({A100: ["GPU-a"], T4: ["GPU-t"]}, offering({A100: 1, T4: 1}), pod("x", 0, limits={T4: 1}))
    node.settle(pods)
    node.add(offering({A100: 1, T4: 1}, idle=[A100]))
    node.allocatable = {T4: ["GPU-t"]}
    node.watch()

    assert health(node) == {"GPU-a": False, "GPU-t": True}
    node.settle(pods)


def test_an_idle_resource_that_was_never_seen_live_is_reported_and_not_counted():
    scene = Scene(offering({A100: 2, T4: 1}, idle=[A100]))

    assert health(scene) == {"n1-gpu0": True}
    assert [doubt.startswith(f"{A100}: none of it") for doubt in scene.unreadable()] == [True]


def test_a_leftover_does_not_become_cards_when_the_plugin_restarts():
    scene = Scene(offering({GPU: 1}))
    for idle in ([GPU], [GPU, MIG], [GPU]):
        scene.show(offering({GPU: 1, MIG: 2}, idle))

        assert list(health(scene).values()) == [MIG not in idle] * 2


@pytest.mark.parametrize(("first", "second", "id"), [(A100, T4, "GPU-t"), (GPU, MIG, "MIG-1")])
def test_a_card_stays_with_its_resource_when_another_goes(first, second, id):
    node = Node({first: ["GPU-a"], second: [id]}, offering({first: 1, second: 1}))
    node.settle({})
    node.add(offering({second: 1}))
    node.watch()

    assert list(health(node)) == [id]


@pytest.mark.parametrize("pods", [{}, {"x": {T4: ["GPU-t"]}}])
def test_a_card_stays_with_its_resource_when_another_comes(pods):
    node = Node({T4: ["GPU-t"]}, offering({T4: 1}), *(pod(name, 0, limits={T4: 1}) for name in pods))
    node.settle(pods)
    node.add(offering({A100: 1, T4: 1}))
    node.allocatable = {A100: ["GPU-a"], T4: ["GPU-t"]}
    node.watch()
    assert not pods or node.devices()["GPU-t"].model == "t4"
    node.settle(pods)

    assert {id: device.model for id, device in node.devices().items()} == {"GPU-a": "a100", "GPU-t": "t4"}


def test_ids_stay_made_up_until_a_share_on_one_has_ended():
    share = pod("s", 0, limits={"gpuledger.io/gpu-milli": 800}, annotations={"gpuledger.io/devices": "n1-gpu0"})
    node = Node(CARDS[:2], make.node("n1", 2), share)
    node.watch()

    assert "default/s holds n1-gpu0" in node.tell({}).waiting["node n1"]
    node.run(cmd.Allocate("t", Ask("t", gpus=Gpus(1, 800)), node="n1"))
    node.run(cmd.Release("t"))
    node.add(ended(share))
    node.watch()
    node.settle({})
    assert list(node.devices()) == CARDS[:2]


def test_ids_stay_made_up_until_a_mark_on_one_is_cleared():
    node = Node(CARDS, make.node("n1", 4))
    node.watch()
    node.run(cmd.SetDeviceHealth("n1-gpu1", False, "xid 79"))

    assert "n1-gpu1 is marked unhealthy" in node.tell({}).waiting["node n1"]
    assert health(node)["n1-gpu1"] is False
    node.run(cmd.SetDeviceHealth("n1-gpu1", True))
    node.settle({})
    assert list(node.devices()) == CARDS


def test_a_pods_status_takes_no_mark_away():
    scene = Scene(make.node("n1", 2))
    scene.run(cmd.SetDeviceHealth("n1-gpu0", False, "xid 79"))
    scene.show(reporting("x", "GPU-a"), reporting("y", "GPU-b"))

    assert health(scene) == {"n1-gpu0": False, "GPU-a": True}
    assert "GPU-b cannot take the place of n1-gpu0" in scene.unreadable()[0]


@pytest.mark.parametrize("other", [pod("y"), reporting("y", "GPU-a")])
def test_a_card_that_another_node_has_holds_up_no_other(other):
    node, pods = Node(CARDS, make.node("n1", 4), pod("x"), other), {"x": ["GPU-c"], "y": ["GPU-a"]}
    node.run(cmd.DeclareNode("old", {}, {}, (Device("GPU-a"),)))
    node.watch()

    assert "on node old" in node.tell(pods).waiting["device GPU-a"]
    node.watch()
    assert node.known("x") == {"GPU-c": 1000} and node.state.grant("y").assumed
    assert node.plan(pods).commands == []
    node.run(cmd.RemoveNode("old"))
    node.tell(pods)
    assert node.known("y") == {"GPU-a": 1000}


def test_mig_instances_that_no_label_tells_of_are_reported_until_one_does():
    node, pods = Node([f"MIG-{number}" for number in range(7)], make.node("n1", 7), pod("x")), {"x": ["MIG-3"]}
    node.watch()

    assert "MIG instance" in node.tell(pods).waiting["pod default/x"]
    node.watch()
    assert node.state.grant("x").assumed and "MIG instance" in node.unreadable()[0]
    node.add(make.node("n1", 7, {f"{GPU}.product": "A100-SXM4-40GB-MIG-1g.5gb"}))
    node.watch()
    node.settle(pods)
    assert node.known("x") == {"MIG-3": 1000} and node.devices()["MIG-3"].part == pytest.approx(1 / 7)
