"""Nodes whose device plugin gives only a count: how many cards that is, and what a pod has of them."""

import pytest

from gpuledger.sources.kubernetes.formats import resources
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.books import cards, charged, doubts, present
from tests.sources.kubernetes.scene import Scene

GPU, SHARED, SMALL, LARGE = (
    "nvidia.com/gpu",
    "nvidia.com/gpu.shared",
    "nvidia.com/mig-1g.10gb",
    "nvidia.com/mig-3g.40gb",
)
GKE = "cloud.google.com/gke-"


def discovered(stem=GPU, **labels):
    return {f"{stem}.{key.replace('_', '-')}": str(value) for key, value in labels.items()}


def node(capacity, labels=None, allocatable=None):
    found = make.node("n1", labels=labels, capacity={name: str(amount) for name, amount in capacity.items()})
    found["status"]["allocatable"] = found["status"]["capacity"] | (allocatable or {})
    return found


def asking(limits, name="p"):
    return make.pod(name, node="n1", limits=limits)


@pytest.mark.parametrize(
    ("resource", "capacity", "labels", "count", "share"),
    [
        (GPU, 8, discovered(count=8, replicas=1), 8, 1),
        (GPU, 10, discovered(count=2, replicas=5), 2, 0.2),
        (GPU, 2, discovered(count=2, replicas=5), 2, 1),
        (GPU, 10, discovered(count=2, replicas=4), 2, 0.2),
        (GPU, 40, discovered(count=2, replicas=1), 2, 0.05),
        (GPU, 4, discovered(count=2, product="NVIDIA-L4-SHARED"), 2, 0.5),
        (GPU, 4, discovered(count=2, sharing_strategy="mps"), 2, 0.5),
        (SHARED, 6, discovered(count=3, replicas=1), 3, 0.5),
        (GPU, 8, {GKE + "gpu-sharing-strategy": "mps", GKE + "max-shared-clients-per-gpu": "4"}, 2, 0.25),
        (GPU, 320, {GKE + "max-shared-clients-per-gpu": "40"}, 8, 0.025),
        (GPU, 14, {GKE + "accelerator": "nvidia-a100-80gb", GKE + "gpu-partition-size": "1g.10gb"}, 2, 0.143),
        (GPU, 14, {GKE + "gpu-partition-size": "1g.5gb", GKE + "max-shared-clients-per-gpu": "2"}, 1, 0.071),
        (GPU, 56, discovered(count=56, product="NVIDIA-H100-80GB-HBM3-MIG-1g.10gb"), 8, 0.143),
        (GPU, 8, discovered(count=4, replicas=2, product="NVIDIA-A30-MIG-2g.12gb-SHARED"), 2, 0.25),
        ("nvidia.com/mig-1g.6gb", 4, {}, 1, 0.25),
        ("nvidia.com/mig-1g.10gb.me", 1, {}, 0.143, 0.143),
        (SMALL + ".shared", 14, discovered(SMALL, count=7, replicas=1), 1, 0.071),
        ("nvidia.com/a100", 8, discovered(count=4, replicas=2), 4, 0.5),
        ("nvidia.com/GA102GL_A10", 2, {}, 2, 1),
        ("amd.com/spx_nps1", 2, {}, 2, 1),
        ("amd.com/dpx_nps2", 4, {}, 2, 0.5),
        ("amd.com/cpx_nps1", 12, {"amd.com/gpu.product-name": "AMD_Instinct_MI300A"}, 2, 0.167),
        ("amd.com/gpu", 64, {"amd.com/gpu.compute-memory-partition": "cpx_nps4"}, 8, 0.125),
        ("gpu.intel.com/i915", 20, {"gpu.intel.com/cards": "card0.card1"}, 2, 0.1),
        ("gpu.intel.com/xe", 4, {"gpu.intel.com/device.count": "1"}, 1, 0.25),
        ("gpu.intel.com/i915", 1, {}, 1, 1),
    ],
)
def test_a_card_is_counted_once_however_it_is_offered(resource, capacity, labels, count, share):
    scene = Scene(node({resource: capacity}, labels), asking({resource: 1}))

    assert (cards(scene), charged(scene, "p"), doubts(scene), scene.unreadable()) == (count, share, [], [])
    assert scene.state.grant("p").assumed


@pytest.mark.parametrize(
    ("resource", "capacity", "labels", "count"),
    [
        (SHARED, 12, {}, 1),
        (GPU, 40, {}, 40),
        (GPU, 4, discovered(count=1, replicas=1), 1),
        (GPU, 2, discovered(count=1, replicas=1), 2),
        (GPU, 7, discovered(count=8, replicas=1), 7),
        (GPU, 8, discovered(count=1, replicas=4), 1),
        ("amd.com/gpu", 64, {}, 64),
        ("gpu.intel.com/i915", 4, {}, 4),
    ],
)
def test_a_number_of_cards_that_the_labels_do_not_settle_is_called_a_guess(resource, capacity, labels, count):
    scene = Scene(node({resource: capacity}, labels))

    assert cards(scene) == count
    assert [f"recorded as {count} devices, which is a guess" in doubt for doubt in doubts(scene)] == [True]


def test_a_guess_at_the_number_of_cards_ends_once_all_are_named():
    status = {"containerStatuses": make.reported("GPU-aa", "GPU-bb")}

    scene = Scene(node({GPU: 2}, discovered(count=1)), asking({GPU: 2}) | {"status": status})

    assert doubts(scene) == []


def test_cards_that_sharing_left_out_stay_whole():
    scene = Scene(
        node({GPU: 1, SHARED: 8}, discovered(count=3, replicas=4)), asking({GPU: 1}), asking({SHARED: 1}, "q")
    )

    assert (cards(scene), charged(scene, "p"), charged(scene, "q"), scene.conflicted()) == (3, 1, 0.25, [])


def test_replicas_beside_mig_are_held_to_the_cards_that_are_left():
    scene = Scene(node({SHARED: 10, SMALL: 7}, discovered(count=2, replicas=1)), asking({SHARED: 1}))

    assert (cards(scene), charged(scene, "p"), doubts(scene)) == (2, 0.1, [])


def test_a_pod_with_two_kinds_of_instance_has_one_of_each():
    scene = Scene(node({SMALL: 4, LARGE: 1}), asking({SMALL: 1, LARGE: 1}))

    assert (cards(scene), charged(scene, "p")) == (1, 0.571)


def test_partitioned_and_whole_cards_of_one_amd_node_are_not_mixed_up():
    pods = asking({"amd.com/spx_nps1": 1}), asking({"amd.com/cpx_nps1": 2}, "q")

    scene = Scene(node({"amd.com/spx_nps1": 3, "amd.com/cpx_nps1": 8}), *pods)

    assert (cards(scene), charged(scene, "p"), charged(scene, "q")) == (4, 1, 0.25)


@pytest.mark.parametrize(
    ("capacity", "dead", "labels", "count", "unhealthy"),
    [
        ({GPU: 1, SMALL: 7}, GPU, discovered(count=1), 1, 0),
        ({GPU: 1, SMALL: 7}, SMALL, discovered(count=1), 1, 0),
        ({GPU: 2, SHARED: 8}, GPU, discovered(count=2, replicas=4), 2, 0),
        ({GPU: 2, SHARED: 8}, SHARED, discovered(count=2, replicas=1), 2, 0),
        ({"amd.com/gpu": 1, "amd.com/cpx_nps4": 8}, "amd.com/gpu", {}, 1, 0),
        ({GPU: 1, SMALL: 7}, GPU, discovered(count=2), 2, 1),
        ({GPU: 1, SMALL: 7}, SMALL, discovered(count=2) | discovered(SMALL, count=7), 2, 7),
        ({GPU: 2}, GPU, {}, 2, 2),
    ],
)
def test_a_resource_with_nothing_allocatable_is_left_behind_or_unhealthy(capacity, dead, labels, count, unhealthy):
    scene = Scene(node(capacity, labels, {dead: "0"}))

    assert (cards(scene), sum(not record.healthy for record in scene.state.devices.values())) == (count, unhealthy)


def test_a_pod_from_before_sharing_still_has_its_whole_card():
    scene = Scene(node({GPU: 0, SHARED: 8}, discovered(count=2, replicas=4)), asking({GPU: 1}))

    assert charged(scene, "p") == 1


def test_gkes_replicas_are_named_by_their_card():
    status = {"containerStatuses": make.reported("nvidia1/vgpu3")}

    scene = Scene(node({GPU: 8}, {GKE + "max-shared-clients-per-gpu": "4"}), asking({GPU: 1}) | {"status": status})

    assert scene.shares("p") == [("n1-nvidia1", 250, 0)]


def test_a_memory_label_in_bytes_is_read():
    assert present(Scene(node({GPU: 1}, discovered(memory=16 * 2**30))))[0].memory_mib == 16384


@pytest.mark.parametrize(
    "resource", ["aliyun.com/gpu-mem", "tencent.com/vcuda-core", "huawei.com/Ascend910", "nvidia.com/NVIDIA_A10-12Q"]
)
def test_what_looks_like_a_gpu_and_is_not_read_is_reported_for_the_node_and_the_pod(resource):
    scene = Scene(node({resource: 4}), asking({resource: 1}))

    assert [doubt.startswith(resource) for doubt in doubts(scene)] == [True, True]
    assert not scene.state.devices


@pytest.mark.parametrize(
    "resource",
    [
        "nvidia.com/hostdev",
        "nvidia.com/GH100_H100_NVSWITCH",
        "nvidia.com/gpumem",
        "rdma/gpu_shared",
        "gpu.intel.com/i915_monitoring",
        "example.com/input",
        "example.com/output",
        "hugepages-1Gi",
    ],
)
def test_other_resources_are_neither_cards_nor_reported(resource):
    assert not resources.is_counted(resource) and not resources.is_unknown_gpu(resource)


@pytest.mark.parametrize("labels", [discovered(count=8), {GKE + "accelerator": "nvidia-l4"}])
def test_a_node_that_is_labelled_with_gpus_and_offers_none_is_reported(labels):
    assert ["it says that the node has GPUs" in doubt for doubt in doubts(Scene(node({GPU: 0}, labels)))] == [True]


@pytest.mark.parametrize("profile", ["9g.999gb", "1g.24gb"])
def test_an_instance_whose_part_cannot_be_told_is_reported(profile):
    assert len(doubts(Scene(node({f"nvidia.com/mig-{profile}": 1})))) == 1


@pytest.mark.parametrize(
    ("inits", "count"),
    [("2 3", 3), ("s2 3", 5), ("3 s2", 4), ("s1 s1", 4), ("7 s1 1", 7)],
)
def test_an_init_container_runs_beside_the_sidecars_before_it(inits, count):
    def container(text):
        return {"resources": {"limits": {GPU: text[-1]}}} | ({"restartPolicy": "Always"} if text[0] == "s" else {})

    pod = make.pod("p", node="n1", initContainers=list(map(container, inits.split())), containers=[container("1")] * 2)

    assert charged(Scene(node({GPU: 8}), pod), "p") == count
