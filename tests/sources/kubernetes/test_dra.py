"""DRA drivers list one card in many ways, and it is still one card."""

import pytest

from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.books import cards, charged, doubts, present
from tests.sources.kubernetes.scene import Scene

ADDRESS = {"resource.kubernetes.io/pciBusID": "0000:3b:00.0"}
CARD = {"gpu-0": {"uuid": "GPU-aa", "type": "gpu", "productName": "NVIDIA A100-SXM4-40GB"} | ADDRESS}
VFIO = {"gpu-vfio-0": {"uuid": "0c1d", "type": "vfio"} | ADDRESS}


def claimed(name, device, driver="gpu.nvidia.com", **fields):
    return make.claim(name) | {"status": {"allocation": make.allocation("n1", device, driver=driver, **fields)}}


def listing(devices, driver):
    found = make.resource_slice("n1", devices)
    return found | {"spec": found["spec"] | {"driver": driver}}


def on_demand(card):
    """Each instance is named for its profile and its place."""
    sizes = {"1g.5gb-0": 4864, "1g.5gb-1": 4864, "2g.10gb-2": 9856, "3g.20gb-4": 20096, "7g.40gb-0": 40192}
    common = {"type": "mig", "parentUUID": "GPU-aa", "productName": "NVIDIA A100-SXM4-40GB"}
    found = make.resource_slice("n1", card | {name: common | {"profile": name[:-2]} for name in sizes})
    for device in found["spec"]["devices"]:
        device["capacity"] = {"memory": {"value": f"{sizes.get(device['name'], 40192)}Mi"}}
        device["consumesCounters"] = [{"counterSet": "gpu-0-counter-set"}]
    return found


@pytest.mark.parametrize("card", [CARD, {}], ids=["listed", "always in MIG mode"])
def test_instances_made_on_demand_are_shares_of_one_card_and_add_up_to_it(card):
    names = ("1g.5gb-0", "1g.5gb-1", "2g.10gb-2", "3g.20gb-4")

    scene = Scene(make.node("n1"), on_demand(card), *(claimed(name, name) for name in names))

    assert [(one.id, one.memory_mib) for one in present(scene)] == [("GPU-aa", 40192)]
    assert ([charged(scene, name) for name in names], scene.conflicted()) == ([0.142, 0.142, 0.285, 0.428], [])


def test_an_instance_and_its_whole_card_are_a_conflict():
    scene = Scene(make.node("n1"), on_demand(CARD), claimed("a", "gpu-0"), claimed("b", "1g.5gb-0"))

    assert scene.conflicted() == ["b"]


def test_a_card_that_is_passed_through_keeps_its_id_when_only_its_vfio_entry_is_left():
    scene = Scene(make.node("n1"), make.resource_slice("n1", CARD | VFIO), claimed("vm", "gpu-vfio-0"))
    assert (cards(scene), scene.state.grant("vm").devices) == (1, ("GPU-aa",))

    scene.show(make.resource_slice("n1", VFIO, generation=2))

    assert ([one.id for one in present(scene)], scene.state.allocations["vm"].attempt) == (["GPU-aa"], 1)


def test_a_card_that_is_only_ever_passed_through_is_a_card():
    assert cards(Scene(make.node("n1"), make.resource_slice("n1", VFIO))) == 1


@pytest.mark.parametrize("said", [{"partitionProfile": "qpx_nps1"}, {"parentPciAddr": "0000:05:00.0"}])
def test_amds_partitions_are_parts_of_their_card(said):
    partitions = {f"gpu-{n}-{128 + n}": {"type": "amdgpu-partition"} | said for n in range(4)}

    scene = Scene(make.node("n1"), listing(partitions, "gpu.amd.com"), claimed("c", "gpu-1-129", "gpu.amd.com"))

    assert (cards(scene), charged(scene, "c")) == (1, 0.25)


def test_intels_driver_tells_health_in_an_attribute():
    devices = {"a": {"model": "Flex 170", "health": "Healthy"}, "b": {"health": "Unhealthy"}}

    scene = Scene(make.node("n1"), listing(devices, "gpu.intel.com"))

    assert {id: one.healthy for id, one in scene.state.devices.items()} == {"n1-a": True, "n1-b": False}


def test_the_older_layout_of_a_slice_is_read():
    older = make.resource_slice("n1", CARD)
    older["spec"]["devices"] = [{"name": one.pop("name"), "basic": one} for one in older["spec"]["devices"]]

    assert list(Scene(make.node("n1"), older).devices()) == ["GPU-aa"]


@pytest.mark.parametrize(("driver", "count"), [("gpu.example.com", 1), ("compute-domain.nvidia.com", 0)])
def test_a_driver_of_gpus_that_is_not_read_is_reported(driver, count):
    assert len(doubts(Scene(make.node("n1"), listing(CARD, driver)))) == count


def test_a_shared_claim_with_no_amount_is_reported():
    scene = Scene(make.node("n1"), make.resource_slice("n1", CARD), claimed("c", "gpu-0", shareID="s"))

    assert ["charged nothing" in doubt for doubt in doubts(scene)] == [True]


def test_a_resource_that_a_claim_serves_is_counted_once_even_beside_the_plugins_leftover():
    node = make.node("n1", gpus=1)
    node["status"]["allocatable"] = node["status"]["capacity"] | {"nvidia.com/gpu": "0"}
    served = {"extendedResourceClaimStatus": {"requestMappings": [{"resourceName": "nvidia.com/gpu"}]}}

    scene = Scene(
        node, make.resource_slice("n1", CARD), make.pod("p", 1, "n1") | {"status": served}, claimed("c", "gpu-0")
    )

    assert (cards(scene), list(scene.state.allocations), scene.unreadable(), doubts(scene)) == (1, ["c"], [], [])


def test_another_vendors_plugin_beside_a_driver_has_its_own_cards():
    pod = make.pod("p", node="n1", limits={"amd.com/gpu": 1})

    scene = Scene(make.node("n1", capacity={"amd.com/gpu": "2"}), make.resource_slice("n1", CARD), pod)

    assert (cards(scene), charged(scene, "p")) == (3, 1)
    assert scene.state.grant("p").devices != ("GPU-aa",)
