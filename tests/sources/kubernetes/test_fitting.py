"""What the extender's filter says of a node, and what it would tell a share's container."""

from types import SimpleNamespace

import pytest

from gpuledger.sources.kubernetes.fitting import RESERVED, Fitting
from gpuledger.sources.kubernetes.visibility import UNNAMED
from ledger.core.model import commands as cmd
from ledger.core.model.values import Ask, Device, Gpus
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.scene import Scene

SHARE = make.guarded("share", milli=500)


def fitting_of(scene):
    return Fitting(SimpleNamespace(state=scene.state, listeners=[]), scene.cluster_cache)


def why_not(scene, pod):
    scene.show(pod)
    return fitting_of(scene).refusals(scene.cluster_cache.pods.items[pod["metadata"]["name"]], ["n1"])[1].get("n1")


def learn(scene, *uuids):
    pod = make.pod("earlier", len(uuids), "n1") | {"status": {"containerStatuses": make.reported(*uuids)}}
    scene.show(pod)
    scene.show(pod, deleted=True)


def test_like_cards_that_are_only_counted_are_named_by_index():
    scene = Scene(make.node("n1", gpus=2))

    assert why_not(scene, SHARE) is None
    assert fitting_of(scene).visible_names("n1") == {"n1-gpu0": "0", "n1-gpu1": "1"}


def test_cards_that_are_all_known_are_named_by_uuid():
    learn(scene := Scene(make.node("n1", gpus=2)), "GPU-a", "GPU-b")

    assert why_not(scene, SHARE) is None
    assert fitting_of(scene).visible_names("n1") == {"GPU-a": "GPU-a", "GPU-b": "GPU-b"}


@pytest.mark.parametrize("known", [["GPU-b"], ["nvidia1"], ["nvidia1", "nvidia0"]])
def test_a_position_is_no_index_once_a_card_is_known_by_its_own_id(known):
    learn(scene := Scene(make.node("n1", gpus=2)), *known)

    assert why_not(scene, SHARE) == UNNAMED
    assert why_not(scene, make.guarded("plain", gpus=1)) is None


@pytest.mark.parametrize(
    "node",
    [
        make.node("n1", 1, {"nvidia.com/mig.strategy": "mixed"}, capacity={"nvidia.com/mig-1g.10gb": "7"}),
        make.node("n1", 7, {"nvidia.com/mig.strategy": "single", "nvidia.com/gpu.product": "A100-40GB-MIG-1g.5gb"}),
        make.node("n1", 1, capacity={"amd.com/gpu": "1"}),
    ],
    ids=["mixed MIG", "single MIG", "two makers"],
)
def test_a_position_is_no_index_unless_the_devices_are_like_whole_cards(node):
    assert why_not(Scene(node), SHARE) == UNNAMED


def test_no_uuid_is_handed_out_while_a_share_still_runs_under_an_index():
    scene = Scene(make.node("n1", gpus=2))
    scene.run(cmd.Allocate("old", Ask(gpus=Gpus(1, 500)), devices=("n1-gpu0",)))
    scene.run(cmd.DeclareNode("n1", devices=(Device("GPU-a", 0), Device("GPU-b", 1))))
    assert fitting_of(scene).visible_names("n1") is None

    scene.run(cmd.Release("old", attempt=1))
    assert fitting_of(scene).visible_names("n1") == {"GPU-a": "GPU-a", "GPU-b": "GPU-b"}


def test_a_pending_ask_is_only_an_estimate_until_it_has_been_granted():
    scene = Scene(make.node("n1", gpus=2))
    scene.run(cmd.RecordAsk("p", Ask(gpus=Gpus(8))))

    assert why_not(scene, make.guarded("p", gpus=1)) is None


@pytest.mark.parametrize("pod", [SHARE, make.guarded("plain", gpus=1)], ids=["share", "plugin"])
def test_a_queue_at_its_most_devices_is_refused_by_filter(pod):
    scene = Scene(make.node("n1", gpus=2), make.pod("first", 1, "n1"))
    scene.run(cmd.DeclareQueue("root.default", max_devices=1))

    assert "holds 1 of its 1 max_devices" in why_not(scene, pod)


def test_a_node_whose_room_is_reserved_passes_only_the_pod_that_it_is_kept_for():
    scene, kept, other = Scene(make.node("n1", gpus=1)), make.guarded("kept", gpus=1), make.guarded("other", gpus=1)
    scene.run(cmd.Allocate("victim", Ask(gpus=Gpus())))
    scene.run(cmd.RecordAsk("kept", Ask(gpus=Gpus()), restates=True))
    scene.run(cmd.Evict("victim", 1, "preempted", by="kept", reserve_seconds=60))
    scene.run(cmd.Release("victim"))

    assert why_not(scene, other) == RESERVED
    assert why_not(scene, kept) is None
