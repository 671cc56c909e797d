import json
import signal
from contextlib import closing

import pytest

from ledger import Client
from tests.sources.kubernetes import manifests as make
from tests.sources.kubernetes.live.looking import becomes, recorded, uid
from tests.sources.kubernetes.live.programs import Program
from tests.sources.rewriting_proxy import endless_events
from tests.support.databases import fresh_database
from tests.support.waiting import eventually

HAMI = {
    "hami.io/node-nvidia-register": json.dumps(
        [{"id": "GPU-aa", "count": 10, "devmem": 24000, "devcore": 100, "type": "NVIDIA L4", "health": True}]
    )
}


def on_hami(name, cores, text=None):
    annotations = {"hami.io/vgpu-devices-allocated": text or f"GPU-aa,NVIDIA,4096,{cores}:;"}
    return make.pod(name, node="n1", annotations=annotations)


def test_a_pod_is_held_from_the_update_that_places_it_until_it_is_gone(plane, ledger, start):
    plane.create(make.node("n1", gpus=2, labels={"nvidia.com/gpu.product": "NVIDIA-L4"}))
    start()
    pod = plane.create(make.pod("train", gpus=2, limits={"cpu": "1500m"}, labels={"team": "vision"}))
    plane.bind(pod, "n1")

    held = recorded(ledger, pod, name="default/train", queue="root.default", assumed=True)
    assert (held.devices, held.resources) == (("n1-gpu0", "n1-gpu1"), {"cpu_milli": 1500})
    assert held.labels["team"] == "vision"

    plane.delete(pod, grace=30)
    plane.patch(make.node("n1"), {"spec": {"unschedulable": True}})
    becomes(ledger.node, "n1", cordoned=True)
    assert ledger.allocation(uid(pod)).state == "bound"

    plane.delete(pod)
    recorded(ledger, pod, "released", reason="stopped")


def test_a_node_is_followed_through_sickness_and_deletion(plane, ledger, start):
    node = plane.create(make.node("n1", gpus=2))
    pod = plane.create(make.pod("a", gpus=1, node="n1"))
    start()

    plane.set_status(node, allocatable={"nvidia.com/gpu": "1"}, conditions=[{"type": "Ready", "status": "Unknown"}])
    becomes(ledger.node, "n1", missing=True)
    becomes(ledger.device, "n1-gpu1", healthy=False)
    plane.set_status(node, **node["status"])
    becomes(ledger.node, "n1", missing=False)
    becomes(ledger.device, "n1-gpu1", healthy=True)

    plane.delete(node)
    becomes(ledger.node, "n1", missing=True, used={"gpu_milli": 1000})
    plane.set_status(pod, phase="Failed")
    recorded(ledger, pod, "released", reason="failed")
    eventually(lambda: not list(ledger.nodes()))


def test_guesses_give_way_to_the_kubelet_which_can_show_a_double_use(plane, ledger, start):
    plane.create(make.node("n1", gpus=2))
    first, second = (plane.create(make.pod(name, gpus=1, node="n1")) for name in "ab")
    watcher = start()

    plane.set_status(second, containerStatuses=make.reported("GPU-bb"))
    recorded(ledger, second, devices=("GPU-bb",), assumed=False, conflicted=False)
    assert list(ledger.conflicts()) == []

    plane.set_status(first, containerStatuses=make.reported("GPU-bb"))
    recorded(ledger, first, devices=("GPU-bb",), conflicted=True)
    assert [conflict.holders for conflict in ledger.conflicts()] == [(uid(second),)]

    watcher.kill()
    start()
    plane.delete(second)
    recorded(ledger, first, conflicted=False)


def test_a_malformed_annotation_is_reported_and_stops_nothing_else(plane, ledger, compare, start):
    plane.create(make.node("n1", annotations=HAMI))
    plane.create(make.node("n2", annotations={"hami.io/node-nvidia-register": "[{"}))
    watcher = start()
    broken = plane.create(on_hami("broken", 0, "GPU-aa,NVIDIA,\x1b[2Jlots,20:;"))
    sound = plane.create(on_hami("sound", 20))

    assert [(share.milli, share.memory_mib) for share in recorded(ledger, sound).grants] == [(200, 4096)]
    assert watcher.count("malformed_total", key="hami.io/vgpu-devices-allocated") == 1
    assert watcher.count("malformed_total", key="hami.io/node-nvidia-register") == 1
    assert "default/broken" in watcher.log and "\x1b" not in watcher.log
    found = compare()
    assert [(one["name"], one["code"]) for one in found] == [("n2", "unreadable"), ("default/broken", "unreadable")]

    plane.patch(broken, {"metadata": {"annotations": on_hami("", 90)["metadata"]["annotations"]}})
    recorded(ledger, broken, conflicted=True)


@pytest.mark.slow
def test_pods_whose_labels_are_too_much_for_one_request_are_all_recorded(plane, ledger, start):
    plane.create(make.node("n1", gpus=200))
    labels = {f"{'a.' * 126}a/{n:063}": "v" * 63 for n in range(254)}
    plane.create_all([make.pod(f"p{n}", gpus=1, node="n1", labels=labels) for n in range(180)])

    start()

    assert ledger.node("n1").used == {"gpu_milli": 180_000}


def test_a_pod_that_lost_its_annotation_while_nobody_watched_still_holds(plane, ledger, compare, start):
    plane.create(make.node("n1", annotations=HAMI))
    pod = plane.create(on_hami("worker", 100))
    start().kill()
    plane.patch(pod, {"metadata": {"annotations": None}})

    start()

    assert (ledger.allocation(uid(pod)).state, compare()) == ("bound", [])


def test_an_absence_leaves_no_orphan_no_false_conflict_and_no_gap(plane, ledger, compare, start):
    plane.create(make.node("n1", annotations=HAMI))
    old = plane.create(on_hami("worker", 100))
    start().kill()
    plane.delete(old)
    brief = plane.create(on_hami("brief", 100))
    exited = {"terminated": {"exitCode": 0, "finishedAt": brief["metadata"]["creationTimestamp"]}}
    plane.set_status(brief, phase="Succeeded", containerStatuses=[make.container_status(state=exited)])
    new = plane.create(on_hami("worker", 100))
    plane.create(make.node("n2", gpus=1))
    found = {(one["id"], one["code"]) for one in compare()}
    assert found == {("n2", "undeclared"), (uid(old), "orphaned"), (uid(new), "unrecorded")}

    start()

    recorded(ledger, old, "released", reason="orphaned")
    recorded(ledger, brief, "released", reason="completed", devices=("GPU-aa",))
    recorded(ledger, new, name="default/worker")
    assert list(ledger.conflicts()) == []
    assert compare() == []


def test_what_changed_behind_an_expired_watch_is_found(plane, ledger, start):
    plane.create(make.node("n1", annotations=HAMI))
    old = plane.create(on_hami("worker", 100))
    watcher = start()

    watcher.process.send_signal(signal.SIGSTOP)
    plane.restart_apiserver()
    plane.delete(old)
    new = plane.create(on_hami("worker", 100))
    plane.restart_apiserver()
    watcher.process.send_signal(signal.SIGCONT)

    recorded(ledger, new)
    recorded(ledger, old, "released", reason="orphaned")
    assert list(ledger.conflicts()) == []
    assert watcher.count("lists_total", resource="pods") > 1


def test_a_second_copy_adds_nothing_even_when_it_lags(plane, ledger, start):
    plane.create(make.node("n1", gpus=4))
    start()
    slow = start()
    slow.process.send_signal(signal.SIGSTOP)
    pods = [plane.create(make.pod(f"p{n}", gpus=1, node="n1")) for n in range(4)]
    for pod in pods:
        recorded(ledger, pod)
    plane.delete(pods[0])
    recorded(ledger, pods[0], "released")

    slow.process.send_signal(signal.SIGCONT)
    plane.delete(pods[1])
    last = plane.create(make.pod("last", gpus=2, node="n1"))
    recorded(ledger, last)

    assert sorted(grant.attempt for grant in ledger.grants()) == [1] * 5
    assert {one.id for one in ledger.allocations(state="held")} == {uid(pod) for pod in [*pods[2:], last]}


def test_a_mistaken_release_is_put_right_and_a_strangers_grant_is_left_alone(plane, ledger, compare, start):
    plane.create(make.node("n1", gpus=2))
    pod = plane.create(make.pod("a", gpus=1, node="n1"))
    start()
    ledger.batch([{"type": "adopt", "id": "slurm-7", "node": "n1", "ask": {"gpus": {}}}], atomic=True)

    ledger.release(uid(pod))

    recorded(ledger, pod, attempt=2)
    assert [(one["id"], one["code"]) for one in compare()] == [("slurm-7", "foreign")]


def test_a_claim_holds_its_device_whichever_pods_share_it(plane, ledger, start):
    plane.create(make.node("n1"))
    plane.create(make.resource_slice("n1", {"gpu-0": {"uuid": "GPU-aa"}, "gpu-1": {"uuid": "GPU-bb"}}))
    start()
    claim = plane.create(make.claim("shared"))
    using = {"resourceClaims": [{"name": "g", "resourceClaimName": "shared"}], "labels": {"gpuledger.io/queue": "ml"}}
    pods = [plane.create(make.pod(name, node="n1", **using)) for name in "ab"]
    users = [{"resource": "pods", "name": pod["metadata"]["name"], "uid": uid(pod)} for pod in pods]

    plane.set_status(claim, allocation=make.allocation("n1", "gpu-1"), reservedFor=users)
    recorded(ledger, claim, devices=("GPU-bb",), queue="root.ml")
    assert len(list(ledger.allocations())) == 1

    plane.set_status(claim, allocation=None, reservedFor=None)
    recorded(ledger, claim, "released")
    plane.set_status(claim, allocation=make.allocation("n1", "gpu-0"))
    recorded(ledger, claim, devices=("GPU-aa",))


def test_koordinators_devices_come_from_its_own_objects(plane, ledger, start):
    plane.create(make.node("n1"))
    start()
    whole = {"koordinator.sh/gpu-core": "100", "koordinator.sh/gpu-memory": "24Gi"}
    taken = json.dumps({"gpu": [{"minor": 3, "resources": whole}]})
    annotations = {"scheduling.koordinator.sh/device-allocated": taken}
    pod = plane.create(make.pod("early", node="n1", annotations=annotations))
    devices = [{"type": "gpu", "id": "GPU-aa", "minor": 3, "health": True, "resources": whole}]
    device = {"apiVersion": "scheduling.koordinator.sh/v1alpha1", "kind": "Device", "metadata": {"name": "n1"}}

    plane.create(device | {"spec": {"devices": devices}})

    recorded(ledger, pod, devices=("GPU-aa",), conflicted=False)


def test_an_application_ends_after_its_last_pod_and_later_pods_are_harmless(plane, ledger, start):
    plane.create(make.node("n1", gpus=2))
    group = plane.create(make.pod_group("job", "vision", 2))
    start("watch", "--evict", "--end-applications-after=0", release="evict")
    member = plane.create(make.pod("m", gpus=1, node="n1", annotations={"scheduling.k8s.io/group-name": "job"}))
    spark = make.pod("s", gpus=1, node="n1", labels={"yunikorn.apache.org/app-id": "spark-1"})
    first = plane.create(spark)
    recorded(ledger, member, queue="root.vision", application=uid(group))
    becomes(ledger.application, uid(group), min_members=2)

    plane.delete(group)
    plane.delete(first)
    becomes(ledger.application, "spark-1", state="completed")
    late = plane.create(spark)
    recorded(ledger, late)
    assert (ledger.allocation(uid(member)).state, ledger.allocation(uid(member)).attempt) == ("bound", 1)

    plane.set_status(member, phase="Failed")
    becomes(ledger.application, uid(group), state="failed")
    assert not any("deletionTimestamp" in pod["metadata"] for pod in plane.pods())
    recorded(ledger, late, attempt=1)


def test_a_ledger_that_lost_its_log_is_filled_again(plane, postgres, database_url, start_replica):
    plane.create(make.node("n1", gpus=1))
    pod = plane.create(make.pod("a", gpus=1, node="n1"))
    replica = start_replica()
    watcher = Program("watch", plane.kubeconfig("record"), replica.url, "default")
    with fresh_database(postgres) as empty, Client(replica.url) as ledger, closing(watcher):
        watcher.start().wait_ready()
        replica.kill()
        replica.command[replica.command.index(database_url)] = empty

        replica.start()

        recorded(ledger, pod)
        replica.kill()


def test_the_watcher_goes_on_recording_when_it_can_read_no_event(plane, ledger, start, compare, proxy):
    proxy.rewrite = lambda event: event | ({"version": 99} if event["seq"] % 2 else {"type": "allocation.teleported"})
    plane.create(make.node("n1", gpus=2))

    with endless_events(ledger):
        watcher = start(url=proxy.url)
        first = plane.create(make.pod("a", gpus=2, node="n1"))
        recorded(ledger, first)
        plane.delete(first)
        plane.create(make.node("n2", gpus=1))
        for name in ("n1", "n2"):
            recorded(ledger, plane.create(make.pod(f"on-{name}", gpus=1, node=name)), attempt=1)
        recorded(ledger, first, "released")
        assert watcher.is_ready()

    assert compare() == [] and list(ledger.conflicts()) == []
    assert watcher.log.count("cannot read allocation.teleported") == 1
