"""Each scheduler's keys, on objects that carry them, through to what the ledger then holds."""

import json

import pytest

from ledger.core.model.commands import SetDeviceHealth
from ledger.core.model.values import Device
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.scene import Scene

SLICED = {
    "nvidia.com/gpu.replicas": "3",
    "nvidia.com/gpu.product": "NVIDIA-L4-SHARED",
    "nvidia.com/gpu.memory": "24000",
}


def hami_node(register=None, **fields):
    entries = [{"id": id, "count": 10, "devmem": 24000, "devcore": 100, "health": True} for id in ("GPU-aa", "GPU-bb")]
    register = register or json.dumps([entry | fields for entry in entries])
    return make.node("n1", gpus=20, annotations={"hami.io/node-nvidia-register": register})


def hami_pod(text, phase="Running", annotations=None, **spec):
    annotations = {"hami.io/vgpu-devices-allocated": text} | (annotations or {})
    return make.pod("p", gpus=1, node="n1", annotations=annotations, **spec) | {"status": {"phase": phase}}


def reporting(name, *devices, health="Healthy", gpus=None):
    status = {"containerStatuses": make.reported(*devices, health=health)}
    return make.pod(name, gpus=gpus or len(devices), node="n1") | {"status": status}


def test_time_slicing_replicas_fill_their_devices_and_no_more():
    scene = Scene(make.node("n1", capacity={"nvidia.com/gpu.shared": "6"}, labels=SLICED))
    pods = [make.pod(f"p{n}", node="n1", limits={"nvidia.com/gpu.shared": 1}) for n in range(7)]

    scene.show(*pods)

    assert scene.devices()["n1-gpu1"] == Device("n1-gpu1", 1, "NVIDIA-L4", 24000)
    assert scene.shares("p0") == [("n1-gpu0", 333, 7992)]
    assert scene.conflicted() == ["p6"]


def test_a_named_replica_takes_its_neighbours_along_without_a_conflict():
    scene = Scene(make.node("n1", gpus=6, labels=SLICED), *(make.pod(n, gpus=1, node="n1") for n in "abcde"))

    scene.show(reporting("a", "GPU-aa::2"))

    assert scene.shares("a") == [("GPU-aa", 333, 7992)]
    assert (set(scene.devices()), scene.conflicted()) == ({"GPU-aa", "n1-gpu1"}, [])


def test_a_pod_is_a_guess_until_all_of_its_devices_are_named():
    scene = Scene(make.node("n1", gpus=2), reporting("p", "GPU-aa", gpus=2))
    assert scene.state.grant("p").assumed

    scene.show(reporting("p", "GPU-aa", "GPU-bb"))
    assert not scene.state.grant("p").assumed


def test_a_devices_name_outlives_the_pod_that_revealed_it_and_its_sickness_does_not():
    pod = reporting("p", "0000:19:00.0", health="Unhealthy")
    scene = Scene(make.node("n1", gpus=1), pod)
    assert not scene.state.devices["n1-0000:19:00.0"].healthy

    scene.show(pod, deleted=True)
    assert scene.state.devices["n1-0000:19:00.0"].healthy


def test_a_device_that_an_operator_marked_unhealthy_stays_so():
    scene = Scene(make.node("n1", gpus=1))
    scene.run(SetDeviceHealth("n1-gpu0", False, "Xid 79"))

    scene.show(make.node("n1", gpus=1, labels={"changed": "yes"}))

    assert not scene.state.devices["n1-gpu0"].healthy


def test_whole_gpus_and_mig_instances_of_one_node_are_not_mixed_up():
    scene = Scene(make.node("n1", gpus=1, capacity={"nvidia.com/mig-1g.10gb": "2"}))

    scene.show(make.pod("a", node="n1", limits={"nvidia.com/mig-1g.10gb": 1}), make.pod("b", gpus=1, node="n1"))

    assert (scene.shares("a")[0][0], scene.shares("b")[0][0]) == ("n1-mig-1g.10gb-1", "n1-gpu0")


def test_an_amd_gpu_counts_and_a_pod_without_gpus_does_not():
    scene = Scene(make.node("n1", capacity={"amd.com/gpu": "1"}), make.node("n2"))

    scene.show(make.pod("a", node="n1", limits={"amd.com/gpu": 1}), make.pod("b", node="n1", limits={"cpu": 1}))

    assert (list(scene.state.nodes), list(scene.state.allocations)) == (["n1"], ["a"])


@pytest.mark.parametrize(("restart", "count"), [({}, 3), ({"restartPolicy": "Always"}, 4)])
def test_an_init_container_counts_by_its_peak_and_a_sidecar_in_the_sum(restart, count):
    init = {"resources": {"limits": {"nvidia.com/gpu": "3"}}} | restart
    scene = Scene(make.node("n1", gpus=8), make.pod("p", gpus=1, node="n1", initContainers=[init]))

    assert len(scene.shares("p")) == count


def test_hami_omits_false_and_zero_and_scales_its_cores():
    scene = Scene(hami_node('[{"id":"GPU-aa","count":10,"devmem":36000,"devcore":200,"type":"NVIDIA L4"}]'))

    assert scene.devices() == {"GPU-aa": Device("GPU-aa", 0, "NVIDIA L4", 36000, milli=2000, slots=10)}
    assert not scene.state.devices["GPU-aa"].healthy


def test_hamis_comma_form_is_read():
    scene = Scene(hami_node("GPU-aa,10,24000,100,L4,0,true:GPU-bb,4,16000,100,T4,0,true,7,hami-core:"))

    assert scene.devices()["GPU-bb"] == Device("GPU-bb", 7, "T4", 16000, slots=4)


def test_a_hami_pod_shrinks_from_its_init_peak_to_the_sum_of_its_containers():
    text = "GPU-aa,NVIDIA,9000,10:;GPU-aa,NVIDIA,4096,20:;GPU-aa,NVIDIA,2048,0:GPU-bb,NVIDIA,2048,0:;"
    containers = {"initContainers": [{}], "containers": [{}, {}]}
    scene = Scene(hami_node(), hami_pod(text, "Pending", **containers))
    assert scene.shares("p") == [("GPU-aa", 200, 9000), ("GPU-bb", 0, 2048)]

    scene.show(hami_pod(text, **containers))
    assert scene.shares("p") == [("GPU-aa", 200, 6144), ("GPU-bb", 0, 2048)]


def test_a_hami_mig_slice_counts_on_its_gpu():
    slices = '[{"containerIndex":0,"gpuUUID":"GPU-aa","profile":"2g.10gb","placement":{"start":2,"size":2}}]'
    pod = hami_pod("GPU-aa[1-2],NVIDIA,6000,0:;", annotations={"hami.io/vgpu-mig-allocations": slices})

    assert Scene(hami_node(), pod).shares("p") == [("GPU-aa", 285, 6000)]


def test_what_was_recorded_stands_when_an_annotation_turns_unreadable():
    scene = Scene(hami_node(), hami_pod("GPU-bb,NVIDIA,4096,20:;"))

    scene.show(hami_node("[{"), hami_pod("GPU-bb,NVIDIA,-1,20:;"))

    assert (scene.shares("p"), len(scene.devices()), len(scene.unreadable())) == ([("GPU-bb", 200, 4096)], 2, 2)


def test_volcanos_vgpu_fields_are_in_their_own_order():
    node = make.node("n1", annotations={"volcano.sh/node-vgpu-register": "GPU-aa,10,24000,L4,true,hami-core:"})
    text = "GPU-aa,NVIDIA,4096,20:;GPU-aa,NVIDIA,1024,0:"
    scene = Scene(node)
    assert scene.devices() == {"GPU-aa": Device("GPU-aa", 0, "L4", 24000, slots=10)}

    scene.show(make.pod("p", node="n1", annotations={"volcano.sh/vgpu-ids-new": text}))
    assert scene.shares("p") == [("GPU-aa", 200, 5120)]


def test_volcanos_memory_is_counted_in_blocks_of_the_size_that_the_node_is_labelled_with():
    def node(factor):
        register = {"volcano.sh/node-vgpu-register": "GPU-aa,10,2400,L4,true,hami-core:"}
        return make.node("n1", annotations=register, labels={"gpuledger.io/volcano-memory-factor": factor})

    scene = Scene(node("1"), make.pod("p", node="n1", annotations={"volcano.sh/vgpu-ids-new": "GPU-aa,NVIDIA,400,20:"}))
    assert scene.shares("p") == [("GPU-aa", 200, 400)]

    for factor in ("10", "0"):
        scene.show(node(factor))
        assert (scene.devices()["GPU-aa"].memory_mib, scene.shares("p")) == (24000, [("GPU-aa", 200, 4000)])
    assert "at least 1" in scene.unreadable()[0]


def test_volcanos_indexes_take_their_amount_from_the_pods_resources():
    node = make.node("n1", capacity={"volcano.sh/gpu-number": "4", "volcano.sh/gpu-memory": "64000"})
    part = make.pod("a", node="n1", annotations={"volcano.sh/gpu-index": "0"}, limits={"volcano.sh/gpu-memory": "4k"})
    scene = Scene(node, part, make.pod("b", node="n1", annotations={"volcano.sh/gpu-index": "1,3"}))

    assert scene.shares("a") == [("n1-gpu0", 250, 4000)]
    assert scene.shares("b") == [("n1-gpu1", 1000, 16000), ("n1-gpu3", 1000, 16000)]


@pytest.mark.parametrize(
    ("amounts", "expected"),
    [
        ({"core": "25", "memory": "6Gi", "memory-ratio": "25"}, (250, 6144)),
        ({"core": 25, "memory-ratio": 50}, (250, 12288)),
        ({"memory-ratio": "50"}, (0, 12288)),
        ({"memory-ratio": "100"}, (1000, 24576)),
        ({"core": "100", "memory-ratio": "100"}, (1000, 24576)),
    ],
)
def test_koordinators_amounts_are_quantities_or_numbers(amounts, expected):
    gpu = {
        "type": "gpu",
        "id": "GPU-aa",
        "minor": 3,
        "health": True,
        "resources": {"koordinator.sh/gpu-memory": "24Gi"},
    }
    device = {"kind": "Device", "metadata": {"name": "n1"}, "spec": {"devices": [gpu, {"type": "rdma", "minor": 3}]}}
    taken = {"gpu": [{"minor": 3, "resources": {f"koordinator.sh/gpu-{k}": v for k, v in amounts.items()}}], "rdma": []}
    pod = make.pod("p", node="n1", annotations={"scheduling.koordinator.sh/device-allocated": json.dumps(taken)})

    assert Scene(make.node("n1"), device, pod).shares("p") == [("GPU-aa", *expected)]


def test_dra_lists_mig_instances_under_their_gpu_and_admin_access_holds_nothing():
    instance = {"uuid": "MIG-1", "parentUUID": "GPU-aa", "profile": "1g.10gb", "productName": "A100"}
    scene = Scene(make.node("n1"), make.resource_slice("n1", {"gpu-0-mig": instance}))

    for name, admin in (("work", False), ("monitor", True)):
        scene.show(make.claim(name) | {"status": {"allocation": make.allocation("n1", "gpu-0-mig", adminAccess=admin)}})

    assert scene.devices()["MIG-1"] == Device("MIG-1", None, "A100-MIG-1g.10gb", 24000, parent="GPU-aa", part=1 / 7)
    assert (list(scene.state.allocations), scene.conflicted()) == (["work"], [])


def test_only_a_pools_newest_generation_counts():
    old = make.resource_slice("n1", {"gpu-0": {"uuid": "GPU-old"}}, name="old")
    new = make.resource_slice("n1", {"gpu-0": {"uuid": "GPU-new"}}, generation=2)

    assert list(Scene(make.node("n1"), new, old).devices()) == ["GPU-new"]


@pytest.mark.parametrize(
    ("keys", "queue", "application"),
    [
        ({}, "root.default", None),
        ({"labels": {"queue": "anyones", "applicationId": "x"}}, "root.default", None),
        ({"labels": {"queue": "ml.vision", "applicationId": "x"}, "scheduler": "yunikorn"}, "root.ml.vision", "x"),
        ({"annotations": {"yunikorn.apache.org/queue": "root.ml"}}, "root.ml", None),
        ({"labels": {"yunikorn.apache.org/app-id": "yunikorn-default-autogen"}}, "root.default", None),
        ({"labels": {"yunikorn.apache.org/app-id": "x-uniqueautogen"}}, "root.default", "x-p"),
        ({"labels": {"volcano.sh/queue-name": "a.b"}}, "root.a_b", None),
        ({"annotations": {"scheduling.k8s.io/group-name": "job"}}, "root.vision", "job"),
        ({"labels": {"quota.scheduling.koordinator.sh/name": "q"}}, "root.q", None),
        ({"annotations": {"gang.scheduling.koordinator.sh/name": "g"}}, "root.default", "default:g"),
        (
            {"labels": {"kueue.x-k8s.io/local-queue-name": "l", "kueue.x-k8s.io/cluster-queue-name": "c"}},
            "root.c.l",
            None,
        ),
        ({"labels": {"pod-group.scheduling.sigs.k8s.io": "g"}}, "root.default", "default:g"),
        ({"labels": {"pod-group.scheduling.sigs.k8s.io/name": "g"}}, "root.default", "default:g"),
        ({"labels": {"scheduling.x-k8s.io/pod-group": "g"}}, "root.default", "default:g"),
        ({"labels": {"kai.scheduler/queue": "q"}, "annotations": {"pod-group-name": "pg"}}, "root.q", "default:pg"),
        ({"annotations": {"pod-group-name": "anyones"}}, "root.default", None),
        ({"annotations": {"gpuledger.io/queue": "not a queue"}}, "root.default", None),
    ],
)
def test_the_schedulers_own_keys_name_the_queue_and_the_application(keys, queue, application):
    scene = Scene(make.node("n1", gpus=1), make.pod_group("job", "vision", 4), make.pod("p", gpus=1, node="n1", **keys))

    ask = scene.state.allocations["p"].ask
    assert (ask.queue, ask.application) == (queue, application)


def test_a_new_queue_or_size_is_a_correction_and_another_label_is_not():
    scene = Scene(make.node("n1", gpus=1), make.pod("p", gpus=1, node="n1"))
    scene.show(make.pod("p", gpus=1, node="n1", labels={"role": "leader"}))
    assert scene.state.allocations["p"].attempt == 1

    scene.show(make.pod("p", gpus=1, node="n1", labels={"gpuledger.io/queue": "ml"}, limits={"memory": "1Gi"}))
    assert scene.state.queue_loads["root.ml"].used == {"gpu_milli": 1000, "memory_mib": 1024}
