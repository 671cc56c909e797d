"""Shares that depend on their neighbours. The watcher must notice those, and send the commands in the right order."""

import json

import pytest

from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.live.looking import becomes, recorded, uid
from tests.sources.kubernetes.test_holding import koordinator_node
from tests.sources.kubernetes.test_reservations import owner, reservation
from tests.sources.kubernetes.test_sharing_schedulers import fraction, kai_node, keeper

KOORDINATOR = {"apiVersion": "scheduling.koordinator.sh/v1alpha1"}


@pytest.fixture
def plane(plane):
    yield plane
    for path in (
        "/apis/scheduling.koordinator.sh/v1alpha1/reservations",
        "/api/v1/namespaces/kai-resource-reservation/pods",
    ):
        plane.http.delete(path, params={"gracePeriodSeconds": 0})


def test_a_reservation_makes_way_for_its_pod_and_grows_back(plane, ledger, compare, start):
    node, device = koordinator_node()
    plane.create_all([node, device | KOORDINATOR])
    start()
    reserved = plane.create(reservation(100) | KOORDINATOR)
    recorded(ledger, reserved, devices=("GPU-aa",))

    pod = plane.create(owner("a", 25, uid(reserved)))
    recorded(ledger, pod)
    assert [share.milli for share in ledger.allocation(uid(reserved)).grants] == [750]

    plane.delete(pod)
    recorded(ledger, pod, "released")
    becomes(ledger.node, "n1", used={"gpu_milli": 1000, "gpu_memory_mib": 24576})
    assert (list(ledger.conflicts()), compare()) == ([], [])


def test_a_container_too_many_for_hamis_slots_is_a_conflict(plane, ledger, start):
    card = {"id": "GPU-aa", "count": 2, "devmem": 9000, "devcore": 100, "health": True}
    plane.create(make.node("n1", gpus=2, annotations={"hami.io/node-nvidia-register": json.dumps([card])}))
    start()

    for name, containers in (("a", 2), ("b", 1)):
        taken = {"hami.io/vgpu-devices-allocated": "GPU-aa,NVIDIA,100,5:;" * containers}
        recorded(ledger, plane.create(make.pod(name, node="n1", annotations=taken)), conflicted=name == "b")


def test_a_kai_fraction_follows_the_card_that_its_reservation_pod_names(plane, ledger, start):
    plane.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "kai-resource-reservation"}})
    plane.create(kai_node())
    start()
    holder, pod = plane.create(keeper("g")), plane.create(fraction("a", "g"))
    recorded(ledger, pod, assumed=True)

    plane.patch(holder, {"metadata": {"annotations": {"run.ai/reserve_for_gpu_index": "GPU-aa"}}})

    recorded(ledger, pod, assumed=False, devices=("GPU-aa",))
    assert [one.name for one in ledger.allocations(state="held")] == ["default/a"]
