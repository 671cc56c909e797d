"""A pod that runs keeps its GPUs in the ledger, and pods that fit their node show no conflict."""

import json

import msgspec
import pytest

from gpuledger.sources.kubernetes.comparison import Comparison
from ledger.core.model import commands as cmd
from ledger.core.model.values import Ask, Gpus
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.scene import Scene
from tests.sources.kubernetes.test_formats import hami_node, hami_pod, reporting

QUARTERED = {"nvidia.com/gpu.replicas": "4", "nvidia.com/gpu.memory": "24000"}


def koordinator_node():
    gpu = {"type": "gpu", "id": "GPU-aa", "health": True, "resources": {"koordinator.sh/gpu-memory": "24Gi"}}
    return make.node("n1"), {"kind": "Device", "metadata": {"name": "n1"}, "spec": {"devices": [gpu]}}


def koordinator_pod(name, **amounts):
    resources = {f"koordinator.sh/gpu-{key.replace('_', '-')}": amount for key, amount in amounts.items()}
    taken = json.dumps({"gpu": [{"minor": 0, "resources": resources}]})
    return make.pod(name, node="n1", annotations={"scheduling.koordinator.sh/device-allocated": taken})


def ever_conflicted(scene):
    return [event.data.id for event in scene.events if event.data.type == "allocation.conflicted"]


def test_a_pod_that_loses_its_annotation_holds_until_it_is_gone():
    scene = Scene(*koordinator_node(), koordinator_pod("p", core=100))

    scene.show(make.pod("p", node="n1"))
    assert scene.shares("p") == [("GPU-aa", 1000, 24576)]

    scene.show(make.pod("p", node="n1"), deleted=True)
    assert not scene.state.device_loads["GPU-aa"].holders


def test_a_listed_pod_that_lost_its_annotation_is_no_orphan():
    pods = Scene().cluster_cache.pods
    pods.expected = lambda: ["p"]

    pods.begin_list()
    for name in "pq":
        pods.listed(msgspec.Raw(json.dumps(make.pod(name, node="n1") | {"metadata": {"uid": name}})))
    pods.end_list()

    assert list(pods.items) == ["p"]


def test_a_known_share_does_not_shrink_to_a_guess_when_its_annotation_is_removed():
    scene = Scene(hami_node(), hami_pod("GPU-bb,NVIDIA,20000,60:;"))

    scene.show(make.pod("p", gpus=1, node="n1", labels={"gpuledger.io/queue": "ml"}))

    assert (scene.shares("p"), scene.state.allocations["p"].ask.queue) == ([("GPU-bb", 600, 20000)], "root.ml")


@pytest.mark.parametrize(
    "copied", [{"volcano.sh/gpu-index": "0"}, {"hami.io/vgpu-devices-allocated": "GPU-elsewhere,NVIDIA,1,0:;"}]
)
def test_another_schedulers_annotation_hides_no_card_of_the_plain_plugin(copied):
    scene = Scene(make.node("n1", gpus=4), make.pod("p", gpus=4, node="n1", annotations=copied))

    assert [milli for _, milli, _ in scene.shares("p")] == [1000] * 4


def test_a_share_hides_no_card_that_the_pod_asks_the_plugin_for():
    scene = Scene(make.node("n1", gpus=4), make.pod("p", gpus=4, node="n1", limits={"gpuledger.io/gpu-milli": 1}))

    assert [milli for _, milli, _ in scene.shares("p")] == [1000] * 4
    assert "not both" in scene.unreadable()[0]


def test_a_koordinator_pod_that_takes_only_memory_leaves_the_cores_to_others():
    pods = koordinator_pod("a", memory_ratio=50), koordinator_pod("b", core=80, memory_ratio=50)

    assert ever_conflicted(Scene(*koordinator_node(), *pods)) == []


def test_pod_level_requests_stand_for_those_of_the_containers():
    pod = make.pod("p", gpus=1, node="n1", limits={"cpu": 1}, resources={"requests": {"cpu": "4", "memory": "1Gi"}})

    resources = Scene(make.node("n1", gpus=1), pod).state.allocations["p"].ask.resources

    assert resources == {"cpu_milli": 4000, "memory_mib": 1024}


def test_an_operators_mark_outlives_a_restart_of_the_device_plugin():
    scene = Scene(make.node("n1", gpus=2))
    scene.run(cmd.SetDeviceHealth("n1-gpu1", False, "Xid 79"))

    scene.show(make.node("n1"))
    scene.show(make.node("n1", gpus=2))

    assert {id: device.healthy for id, device in scene.state.devices.items()} == {"n1-gpu0": True, "n1-gpu1": False}


def test_a_claim_is_released_only_on_the_api_servers_word_as_it_may_be_allocated_again():
    claim = make.claim("c") | {"status": {"allocation": make.allocation("n1", "gpu-0")}}
    scene = Scene(make.node("n1"), make.resource_slice("n1", {"gpu-0": {}}), claim)

    scene.cluster_cache.claims.changed(msgspec.Raw('{"metadata": {"uid": "c"}}'), deleted=False)

    assert Comparison(scene.cluster_cache, scene.state).ending("c").doubtful


@pytest.mark.parametrize(("leaving", "replicas"), [("ae", 2), ("abce", 4), ("abef", 3), ("aefg", 4)])
def test_replicas_that_fit_a_fragmented_node_show_no_conflict(leaving, replicas):
    scene = Scene(make.node("n1", gpus=8, labels=QUARTERED), *(make.pod(n, gpus=1, node="n1") for n in "abcdefgh"))
    scene.show(*(make.pod(name, gpus=1, node="n1") for name in leaving), deleted=True)

    scene.show(make.pod("wide", gpus=replicas, node="n1"))

    assert ever_conflicted(scene) == []
    assert sum(milli for _, milli, _ in scene.shares("wide")) == 250 * replicas
    assert all(allocation.grant.assumed for allocation in scene.state.allocations.values())


@pytest.mark.parametrize("replicas", [(5, 3), (3, 3, 2), (7, 1)])
def test_guesses_that_are_sent_together_leave_room_for_each_other(replicas):
    scene = Scene(make.node("n1", gpus=8, labels=QUARTERED))
    for n, count in enumerate(replicas):
        pod = make.pod("p", gpus=count, node="n1") | {"metadata": {"uid": f"p{n}", "name": "p", "namespace": "x"}}
        scene.cluster_cache.pods.changed(msgspec.Raw(json.dumps(pod)), deleted=False)

    look = Comparison(scene.cluster_cache, scene.state)
    for command in [command for id in scene.cluster_cache.pods.items for command in look.running(id).commands]:
        scene.run(command)

    assert (ever_conflicted(scene), scene.state.node_loads["n1"].used["gpu_milli"]) == ([], 2000)


def named(name, *replicas):
    return reporting(name, *(f"GPU-{replica[0]}::{replica[1]}" for replica in replicas))


def test_a_guess_takes_uneven_room_between_pods_that_are_known():
    scene = Scene(make.node("n1", gpus=8, labels=QUARTERED), named("a", "a0"), named("b", "b0", "b1", "b2"))

    scene.show(make.pod("wide", gpus=4, node="n1"))

    assert scene.shares("wide") == [("GPU-a", 750, 18000), ("GPU-b", 250, 6000)]
    assert scene.state.grant("wide").assumed and ever_conflicted(scene) == []


def test_a_guess_that_overfills_its_node_is_a_conflict_until_there_is_room_in_any_split():
    known = named("a", "a0"), named("b", "b0", "b1", "b2"), named("c", "a1")
    scene = Scene(make.node("n1", gpus=8, labels=QUARTERED), *known)

    scene.show(make.pod("wide", gpus=4, node="n1"))
    assert scene.conflicted() == ["wide"]

    scene.show(known[2], deleted=True)
    assert scene.conflicted() == []


def test_pods_that_are_named_together_trade_places_without_a_conflict():
    scene = Scene(make.node("n1", gpus=8, labels=QUARTERED), named("old", "a0", "b0"))
    scene.show(named("old", "a0", "b0"), deleted=True)
    scene.show(make.pod("p", gpus=4, node="n1"), make.pod("q", gpus=4, node="n1"))
    for pod in (named("p", "a0", "b0", "b1", "b2"), named("q", "a1", "a2", "a3", "b3")):
        pod["metadata"]["uid"] = pod["metadata"]["name"]
        scene.cluster_cache.pods.changed(msgspec.Raw(json.dumps(pod)), deleted=False)

    look = Comparison(scene.cluster_cache, scene.state)
    for command in [command for id in "pq" for command in look.running(id).commands]:
        scene.run(command)

    assert ever_conflicted(scene) == []
    assert [[milli for _, milli, _ in scene.shares(id)] for id in "pq"] == [[250, 750], [750, 250]]
    assert not any(allocation.grant.assumed for allocation in scene.state.allocations.values())


def test_the_kubelets_choice_of_card_is_no_conflict_with_the_extenders():
    earlier = reporting("old", "GPU-aa", "GPU-bb")
    scene = Scene(make.node("n1", gpus=2), earlier)
    scene.show(earlier, deleted=True)
    for name, device in (("a", "GPU-aa"), ("b", "GPU-bb")):
        scene.show(make.pod(name, gpus=1))
        ask = Ask(f"default/{name}", "root.default", labels={"gpuledger.io/kind": "pod"}, gpus=Gpus())
        scene.run(cmd.Allocate(name, ask, owner="kubernetes-extender:1", devices=(device,)))
        scene.show(make.pod(name, gpus=1, node="n1"))

    scene.show(reporting("a", "GPU-bb"))
    assert (ever_conflicted(scene), scene.state.grant("b").devices) == ([], ("GPU-aa",))

    scene.show(reporting("b", "GPU-bb"))
    assert scene.conflicted() == ["b"]
