"""A pod from its creation to its end, and the quotas around it."""

import pytest

from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes import quota_manifests as quota
from tests.sources.kubernetes.live.control_plane import path_of
from tests.sources.kubernetes.live.looking import becomes, recorded, uid
from tests.support.waiting import eventually

GPU = "nvidia.com/gpu"


@pytest.fixture
def create(plane):
    """For objects that the control plane does not clear away by itself."""
    made = []
    yield lambda manifest: made.append(plane.create(manifest)) or made[-1]
    for manifest in made:
        plane.http.delete(f"{path_of(manifest)}/{manifest['metadata']['name']}")


@pytest.fixture
def may_list(plane):
    """Whether the watcher's account may list a path, which follows a change of its role a moment later."""
    roles = (one for one in plane.charts["record"] if one["kind"] == "ClusterRole")
    (role,) = (one for one in roles if any("resourcequotas" in rule["resources"] for rule in one["rules"]))
    with plane.client(plane.token("record")) as http:

        def allow(path, allowed):
            name = path.rpartition("/")[2]
            rules = [rule for rule in role["rules"] if allowed or name not in rule["resources"]]
            plane.patch(role, {"rules": rules})
            eventually(lambda: http.get(path).is_success == allowed)

        yield allow
        allow("/api/v1/resourcequotas", True)


def test_a_wait_a_guess_the_real_card_and_an_eviction_are_one_story(plane, ledger, compare, start):
    plane.create(make.node("n1", gpus=2))
    pod, impatient = (plane.create(make.pod(name, gpus=1, scheduler="volcano")) for name in ("train", "impatient"))
    assert {one["id"] for one in compare() if one["code"] == "unasked"} == {uid(pod), uid(impatient)}
    start()

    asked_at = recorded(ledger, pod, "pending").asked_at
    assert f"{asked_at:%FT%TZ}" == pod["metadata"]["creationTimestamp"]
    assert "Another scheduler, volcano, decides" in ledger.explain(uid(pod)).summary
    plane.delete(impatient)
    recorded(ledger, impatient, "released", reason="stopped", attempt=0)

    plane.bind(pod, "n1")
    started_at = recorded(ledger, pod, assumed=True, asked_at=asked_at).granted_at
    plane.set_status(pod, phase="Running", containerStatuses=make.reported("GPU-bb"))
    recorded(ledger, pod, assumed=False, devices=("GPU-bb",))

    eviction = {"apiVersion": "policy/v1", "kind": "Eviction", "metadata": {"name": "train"}}
    plane.http.post(f"{path_of(pod)}/train/eviction", json=eviction).raise_for_status()
    plane.set_status(pod, phase="Failed")
    recorded(ledger, pod, "released", reason="evicted")
    charged = [one for one in ledger.grants() if one.ended_at > one.granted_at]
    assert [(one.devices, one.assumed, one.granted_at) for one in charged] == [(("GPU-bb",), False, started_at)]

    refused = plane.create(make.pod("refused", gpus=1, node="n1"))
    recorded(ledger, refused)
    plane.set_status(refused, phase="Failed", reason="UnexpectedAdmissionError", message="Pod was rejected: no GPU")
    recorded(ledger, refused, "released", reason="bind_failed")
    used = [row.key for row in ledger.usage(by=["device", "assumed"]) if row.gpu_seconds]
    assert used == [{"device": "GPU-bb", "assumed": "false"}]


def test_a_card_that_changes_hands_within_a_second_is_no_conflict(plane, ledger, start):
    plane.create_all([make.node("n1", annotations={"volcano.sh/node-vgpu-register": "GPU-aa,10,24000,L4,true:"})])
    start()
    for _ in range(4):
        annotations = {"volcano.sh/vgpu-ids-new": "GPU-aa,NVIDIA,24000,100:"}
        pod = plane.create(make.pod("worker", node="n1", annotations=annotations))
        recorded(ledger, pod, devices=("GPU-aa",))
        plane.delete(pod)
        recorded(ledger, pod, "released")

    assert list(ledger.conflicts()) == []


def test_a_waiting_pod_of_an_ended_application_is_still_recorded(plane, ledger, start):
    ledger.declare_application("spark-1")
    ledger.end_application("spark-1", "completed")
    pod = plane.create(make.pod("late", gpus=1, labels={"yunikorn.apache.org/app-id": "spark-1"}))

    start()

    recorded(ledger, pod, "pending", application=None)


def test_quotas_become_limits_and_a_forbidden_kind_is_said_once(plane, ledger, compare, start, create, may_list):
    ledger.declare_queue("root.mine", max={"gpu_milli": 9000})
    create(quota.volcano_queue("mine", capability={GPU: 1}))
    vision = create(quota.volcano_queue("vision", capability={GPU: 8}, deserved={GPU: 2}))
    create(quota.cluster_queue("speech", {"nominalQuota": 3}, version="v1beta1"))
    create(quota.elastic_quota("search", max={"koordinator.sh/gpu-core": "150"}))
    create(quota.resource_quota({f"requests.{GPU}": "4"}))
    first = start()
    expected = {"mine": 9000, "vision": 8000, "speech": 3000, "search": 1500, "default": 4000}
    eventually(lambda: {one.path[5:]: one.max["gpu_milli"] for one in ledger.queues() if one.max} == expected)
    first.kill()

    may_list("/api/v1/resourcequotas", False)
    watcher = start()
    plane.delete(vision)
    odd = create(quota.volcano_queue("odd", capability={"example.com/gpu-slices": 1}))
    broken = create(quota.volcano_queue("broken", capability="all"))

    becomes(ledger.queue, "root.vision", max={}, guaranteed={})
    eventually(lambda: watcher.count("unreadable", kind="queue") == 2 and watcher.count("forbidden") == 1)
    assert ledger.queue("root.default").max == {"gpu_milli": 4000}
    assert watcher.log.count("Going on without resourcequotas") == 1
    assert sorted((one["name"], one["code"]) for one in compare()) == [("broken", "unreadable"), ("odd", "unreadable")]

    plane.delete(broken)
    plane.delete(odd)
    eventually(lambda: watcher.count("unreadable") == 0)
