"""HAMi, Volcano, Koordinator and KAI: the share that each gives a pod, and the conflicts that each would see."""

import json
from datetime import UTC, datetime

import msgspec
import pytest

from gpuledger.sources.kubernetes.objects import Pod
from gpuledger.sources.kubernetes.pods import read_pod
from ledger.core.model.values import Gpus
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.books import cards, charged, doubts, present
from tests.sources.kubernetes.scene import Scene
from tests.sources.kubernetes.test_formats import hami_node, hami_pod
from tests.sources.kubernetes.test_holding import ever_conflicted, koordinator_node, koordinator_pod

SMALL = "nvidia.com/mig-1g.10gb"


def hami(name, text, containers=1, **options):
    found = hami_pod(text, containers=[{}] * containers, **options)
    return found | {"metadata": found["metadata"] | {"name": name}}


def volcano_node(model="NVIDIA-NVIDIA A100-SXM4-80GB", mode="hami-core", memory=81920, **capacity):
    register = {"volcano.sh/node-vgpu-register": f"GPU-aa,4,{memory},{model},true,{mode}:"}
    return make.node("n1", annotations=register, capacity={"volcano.sh/vgpu-number": "4"} | capacity)


def volcano_pod(text, name="p"):
    return make.pod(name, node="n1", annotations={"volcano.sh/vgpu-ids-new": text})


def test_hamis_scaled_cores_charge_no_more_than_the_card():
    scene = Scene(hami_node(devcore=400), *(hami(name, "GPU-aa,NVIDIA,1000,100:;") for name in "abcd"))

    assert (sum(charged(scene, name) for name in "abcd"), scene.conflicted()) == (1, [])


@pytest.mark.parametrize("order", ["ab", "ba"])
@pytest.mark.parametrize(("slots", "conflicts"), [(3, 1), (4, 0)])
def test_each_container_takes_a_slot(order, slots, conflicts):
    scene = Scene(hami_node(count=slots))

    for name in order:
        containers = 3 if name == "a" else 1
        scene.show(hami(name, "GPU-aa,NVIDIA,100,5:;" * containers, containers))
    assert len(scene.conflicted()) == conflicts

    scene.show(hami("a", ""), deleted=True)
    assert (scene.devices()["GPU-aa"].slots, scene.conflicted()) == (slots, [])


def test_an_entry_with_no_uuid_is_a_container_with_no_gpu():
    scene = Scene(hami_node(), hami("p", ",,0,0:;GPU-bb,NVIDIA,6000,10:;;", 3))

    assert (scene.shares("p"), scene.unreadable()) == ([("GPU-bb", 100, 6000)], [])


def test_a_hami_init_container_runs_beside_the_sidecars_before_it():
    text = "GPU-aa,NVIDIA,1000,10:;GPU-aa,NVIDIA,8000,10:;GPU-aa,NVIDIA,2000,30:;"
    inits = [{"restartPolicy": "Always"}, {}]
    scene = Scene(hami_node(), hami("p", text, phase="Pending", initContainers=inits))
    assert scene.shares("p") == [("GPU-aa", 400, 9000)]

    scene.show(hami("p", text, initContainers=inits))
    assert scene.shares("p") == [("GPU-aa", 400, 3000)]


def test_a_card_that_only_an_init_container_used_is_free_once_the_pod_runs():
    text = "GPU-aa,NVIDIA,24000,100:;;"
    scene = Scene(hami_node(), hami("p", text, phase="Pending", initContainers=[{}]))

    scene.show(hami("p", text, initContainers=[{}]))
    scene.show(hami("q", text))

    assert (scene.shares("p"), ever_conflicted(scene)) == ([], [])


def test_an_older_list_with_an_empty_end_is_not_taken_for_one_with_init_containers():
    scene = Scene(hami_node(), hami_pod("GPU-aa,NVIDIA,6000,10:;;", initContainers=[{}]))

    assert scene.shares("p") == [("GPU-aa", 100, 6000)]


@pytest.mark.parametrize(("order", "milli"), [("ab", 1000), ("ba", 999)])
def test_containers_that_add_up_to_every_core_hold_only_their_own_memory(order, milli):
    pods = {"a": hami("a", "GPU-aa,NVIDIA,2000,50:;" * 2, 2), "b": hami("b", "GPU-aa,NVIDIA,9000,0:;")}
    scene = Scene(hami_node())

    for name in order:
        scene.show(pods[name])

    assert (scene.shares("a"), ever_conflicted(scene)) == ([("GPU-aa", milli, 4000)], [])


def test_one_container_with_every_core_has_the_card_to_itself():
    scene = Scene(hami_node(), hami("a", "GPU-aa,NVIDIA,2000,100:;"), hami("b", "GPU-aa,NVIDIA,2000,0:;"))

    assert scene.conflicted() == ["b"]


def test_seven_of_hamis_smallest_instances_fit_although_it_rounds_their_cores_up():
    made = {"hami.io/vgpu-mig-allocations": json.dumps([{"gpuUUID": "GPU-aa", "profile": "1g.10gb"}])}
    pods = [hami(name, "GPU-aa,NVIDIA,9984,15:;", annotations=made) for name in "abcdefg"]

    scene = Scene(hami_node(type="NVIDIA H100 80GB HBM3", devmem=81559, mode="mig"), *pods)

    assert (scene.shares("g"), scene.conflicted()) == ([("GPU-aa", 142, 9984)], [])


@pytest.mark.parametrize(
    ("model", "card", "memory", "share"), [("A30", 24576, 12288, 0.5), ("H100", 81559, 10240, 0.142)]
)
def test_an_older_hami_instance_is_known_by_its_memory(model, card, memory, share):
    scene = Scene(hami_node(type=f"NVIDIA {model}", devmem=card), hami("p", f"GPU-aa[1-0],NVIDIA,{memory},0:;"))

    assert charged(scene, "p") == share


def test_hamis_resource_may_have_any_name():
    node = hami_node() | {"status": make.node("n1", capacity={"example.com/vgpu": "20"})["status"]}
    annotations = {"hami.io/vgpu-devices-allocated": "GPU-aa,NVIDIA,12000,0:;"}

    scene = Scene(node, make.pod("p", node="n1", annotations=annotations, limits={"example.com/vgpu": 1}))

    assert (cards(scene), charged(scene, "p"), doubts(scene)) == (2, 0.5, [])


def test_hamis_keys_for_other_vendors_are_reported():
    node = make.node("n1", annotations={"hami.io/node-dcu-register": "DCU-0,4,32768,100,K100,0,true:"})
    pod = make.pod("p", node="n1", annotations={"hami.io/dcu-devices-allocated": "DCU-0,DCU,1000,10:;"})

    assert len(doubts(Scene(node, pod))) == 2


def test_a_volcano_pod_that_names_no_amount_has_the_whole_card():
    assert Scene(volcano_node(), volcano_pod("GPU-aa,NVIDIA,81920,0:")).shares("p") == [("GPU-aa", 1000, 81920)]


@pytest.mark.parametrize(
    ("position", "asked", "share"),
    [
        ("group1-6", 500, 0.142),
        ("group2-0", 500, 0.285),
        ("group2-3", 500, 0.142),
        ("group3-1", 500, 0.428),
        ("group4-0", 500, 1),
        ("group1-0", 15000, 0.285),
        ("mine-0", 30000, 0.428),
    ],
)
def test_a_volcano_mig_pod_is_charged_its_instance_and_not_what_it_asked(position, asked, share):
    scene = Scene(volcano_node(mode="mig"), volcano_pod(f"GPU-aa[{position}],NVIDIA,{asked},0:"))

    assert (charged(scene, "p"), doubts(scene)) == (share, [])


def test_a_volcano_geometry_that_is_not_stock_is_reported():
    assert ["geometry of H200" in doubt for doubt in doubts(Scene(volcano_node("H200", "mig")))] == [True]


def test_volcano_names_its_unhealthy_cards():
    amounts = {"volcano.sh/gpu-number": "3", "volcano.sh/gpu-memory": "3000"}

    scene = Scene(make.node("n1", annotations={"volcano.sh/gpu-unhealthy-ids": "0,2"}, capacity=amounts))

    assert [record.healthy for record in scene.state.devices.values()] == [False, True, False]


def with_capacity(node, capacity):
    return node | {"status": make.node("n1", capacity=capacity)["status"]}


@pytest.mark.parametrize("left", [hami_node(), volcano_node()])
@pytest.mark.parametrize(("resource", "capacity", "share"), [(SMALL, 7, 0.143), ("nvidia.com/gpu", 4, 1)])
def test_a_register_that_was_left_behind_gives_way_to_the_live_plugin(left, resource, capacity, share):
    node = with_capacity(left, {"volcano.sh/vgpu-number": "0", resource: str(capacity)})

    scene = Scene(node, make.pod("p", node="n1", limits={resource: 1}))

    assert (len(present(scene)), charged(scene, "p"), scene.unreadable()) == (capacity, share, [])


def test_a_register_stays_while_a_pod_is_on_its_cards():
    scene = Scene(with_capacity(hami_node(), {"nvidia.com/gpu": "2"}), hami("p", "GPU-bb,NVIDIA,6000,10:;"))

    assert (cards(scene), scene.shares("p")) == (2, [("GPU-bb", 100, 6000)])


@pytest.mark.parametrize("text", ['[{"id": "GPU-old", "count": 10}]', "[{"])
def test_the_live_one_of_two_registers_counts(text):
    node = volcano_node()
    node["metadata"]["annotations"]["hami.io/node-nvidia-register"] = text

    assert list(Scene(node).devices()) == ["GPU-aa"]


def test_the_cards_of_a_plugin_that_is_down_are_unhealthy_and_not_its_slots():
    node = hami_node()
    node["status"]["allocatable"] = node["status"]["capacity"] | {"nvidia.com/gpu": "0"}

    assert {id: one.healthy for id, one in Scene(node).state.devices.items()} == {"GPU-aa": False, "GPU-bb": False}


def test_mig_instances_beside_a_register_are_further_cards():
    scene = Scene(volcano_node(**{SMALL: "7"}), make.pod("p", node="n1", limits={SMALL: 1}))

    assert (cards(scene), charged(scene, "p")) == (2, 0.143)


def test_a_card_that_koordinator_lists_and_the_plugin_offers_as_instances_counts_once():
    gpus = [{"type": "gpu", "id": f"GPU-{n}", "minor": n, "health": True} for n in range(3)]
    device = {"kind": "Device", "metadata": {"name": "n1"}, "spec": {"devices": gpus}}
    scene = Scene(make.node("n1", gpus=2, capacity={SMALL: "7"}), device, make.pod("p", node="n1", limits={SMALL: 1}))

    taken = {"scheduling.koordinator.sh/device-allocated": json.dumps({"gpu": [{"minor": 2}]})}
    scene.show(make.pod("q", gpus=1, node="n1", annotations=taken))

    assert (cards(scene), charged(scene, "p"), scene.shares("q")[0][0]) == (3, 0.143, "GPU-2")


@pytest.mark.parametrize(("order", "milli"), [("ab", 1000), ("ba", 999)])
def test_all_of_koordinators_cores_leave_the_rest_of_the_memory_to_others(order, milli):
    pods = {"a": koordinator_pod("a", core=100, memory_ratio=50), "b": koordinator_pod("b", memory_ratio=50)}
    scene = Scene(*koordinator_node())

    for name in order:
        scene.show(pods[name])
    assert (scene.shares("a"), ever_conflicted(scene)) == ([("GPU-aa", milli, 12288)], [])

    scene.show(koordinator_pod("c", memory_ratio=10))
    assert scene.conflicted() == ["c"]


def test_a_card_is_a_thousand_milli_again_for_its_next_user():
    pod = koordinator_pod("a", core=100, memory_ratio=50)
    scene = Scene(*koordinator_node(), pod)
    scene.show(pod, deleted=True)

    scene.show(koordinator_pod("b", core=100, memory_ratio=100))

    assert (scene.devices()["GPU-aa"].milli, scene.shares("b")) == (1000, [("GPU-aa", 1000, 24576)])


def kai_node(gpus=2, memory="20000"):
    return make.node("n1", gpus=gpus, labels={"nvidia.com/gpu.memory": memory})


def keeper(group, uuid=None, namespace="kai-resource-reservation"):
    annotations = {"run.ai/reserve_for_gpu_index": uuid} if uuid else {}
    found = make.pod(f"keeper-{group}", 1, "n1", {"runai-gpu-group": group}, annotations)
    return found | {"metadata": found["metadata"] | {"namespace": namespace}}


def fraction(name, group, amount="0.5", key="gpu-fraction"):
    return make.pod(name, 0, "n1", {"runai-gpu-group": group}, {key: amount}, scheduler="kai-scheduler")


def test_kais_fractions_are_on_the_card_that_their_reservation_pod_names():
    scene = Scene(
        kai_node(), keeper("g", "GPU-aa"), fraction("a", "g", ".25"), fraction("b", "g", "5000", "gpu-memory")
    )

    assert [scene.shares(id) for id in scene.state.allocations] == [[("GPU-aa", 250, 5000)]] * 2
    assert not scene.state.grant("a").assumed


def test_a_kai_pod_may_have_fractions_of_several_cards():
    labels = {f"runai-gpu-group/{group}": group for group in "gh"}
    pod = make.pod("p", 0, "n1", labels, {"gpu-fraction": "0.3", "gpu-fraction-num-devices": "2"})

    scene = Scene(kai_node(), keeper("g", "GPU-aa"), keeper("h", "GPU-bb"), pod)

    assert scene.shares("p") == [("GPU-aa", 300, 6000), ("GPU-bb", 300, 6000)]


def test_kais_unnamed_groups_get_a_card_each_so_that_pods_which_fit_show_no_conflict():
    scene = Scene(kai_node(3), keeper("g"), keeper("h"), make.pod("whole", 1, "n1"))

    for name, group, amount in (("a", "h", "0.3"), ("b", "g", "0.3"), ("c", "g", "0.7"), ("d", "h", "0.7")):
        scene.show(fraction(name, group, amount))

    assert ever_conflicted(scene) == []
    assert scene.state.grant("a").devices == scene.state.grant("d").devices
    assert all(scene.state.grant(id).assumed for id in "abcd")


def test_a_kai_guess_moves_to_the_card_once_it_is_named():
    scene = Scene(kai_node(), keeper("g"), fraction("a", "g"), fraction("b", "g"))

    scene.show(keeper("g", "GPU-aa"))

    assert [(scene.shares(id), scene.state.grant(id).assumed) for id in "ab"] == [([("GPU-aa", 500, 10000)], False)] * 2
    assert (cards(scene), ever_conflicted(scene)) == (2, [])


def test_an_overfull_kai_group_is_a_conflict_beside_a_free_card():
    scene = Scene(kai_node(), keeper("g", "GPU-aa"), fraction("a", "g", "0.6"), fraction("b", "g", "0.6"))

    assert scene.conflicted() == ["b"]


def test_a_group_label_sheds_no_bill_outside_kais_namespace():
    assert charged(Scene(kai_node(), keeper("g", namespace="team")), "keeper-g") == 1


def test_a_pod_with_more_than_kais_one_gpu_is_charged_in_any_namespace():
    greedy = keeper("g", namespace="hotel-reservation") | {"spec": make.pod("p", 8, "n1")["spec"]}

    assert charged(Scene(kai_node(8), greedy), "keeper-g") == 8


def test_a_card_that_is_kept_for_nobody_is_reported_once_its_first_member_is_overdue():
    new = keeper("h")
    new["metadata"]["creationTimestamp"] = datetime.now(UTC)
    scene = Scene(kai_node(), keeper("g"), new)

    (detail,) = scene.unreadable()
    assert "keeper-g reserves a card for a group that has no pods" in detail

    scene.show(fraction("a", "g"))
    assert scene.unreadable() == []


@pytest.mark.parametrize(
    "pod",
    [fraction("p", "g", amount) for amount in ("half", "0", "1.5", "NaN")] + [fraction("p", "g", "9", "gpu-memory")],
)
def test_a_fraction_whose_size_cannot_be_told_is_reported(pod):
    scene = Scene(kai_node(memory=""), pod)

    assert (len(scene.unreadable()), scene.state.allocations) == (1, {})


@pytest.mark.parametrize(
    ("options", "wanted"),
    [
        ({"limits": {"nvidia.com/gpu": 2, "nvidia.com/gpumem": 3000}}, Gpus(2, 0, 3000)),
        ({"limits": {"nvidia.com/gpumem-percentage": 40, "nvidia.com/gpucores": 10}}, Gpus(1, 400)),
        ({"limits": {"volcano.sh/vgpu-number": 2}}, Gpus(2, 1000)),
        ({"limits": {"volcano.sh/vgpu-memory": 900, "volcano.sh/vgpu-cores": 20}}, Gpus(1, 200, 900)),
        ({"limits": {"volcano.sh/gpu-memory": 900}}, Gpus(1, 0, 900)),
        ({"limits": {"volcano.sh/gpu-number": 3}}, Gpus(3)),
        ({"limits": {"koordinator.sh/gpu": 200}}, Gpus(2)),
        ({"limits": {"koordinator.sh/gpu.shared": 2, "koordinator.sh/gpu-memory": "4Gi"}}, Gpus(2, 0, 2048)),
        ({"annotations": {"gpu-fraction": "0.2"}, "scheduler": "kai-scheduler"}, Gpus(1, 200)),
        ({"annotations": {"gpu-fraction": "0.2"}}, None),
        ({"gpus": 1}, None),
    ],
)
def test_what_a_waiting_pod_wants_is_read_from_its_schedulers_keys(options, wanted):
    assert read_pod(msgspec.convert(make.pod("p", **options), Pod), always=True).wanted == wanted


def test_a_pod_that_its_scheduler_did_not_annotate_is_assumed_to_have_what_it_asked():
    scene = Scene(volcano_node(), make.pod("p", node="n1", limits={"volcano.sh/vgpu-memory": 20480}))

    assert (charged(scene, "p"), scene.state.grant("p").assumed) == (0.25, True)
