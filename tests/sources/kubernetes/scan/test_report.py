"""What a scan makes of a cluster's objects."""

import json

import pytest

from gpuledger.errors import BadInput
from gpuledger.sources.kubernetes.scan.printing import print_report
from gpuledger.sources.kubernetes.scan.report import report_on
from gpuledger.sources.kubernetes.scan.snapshot import of_files
from tests.sources.kubernetes import manifests as make


@pytest.fixture
def scan(tmp_path):
    def scan(*manifests):
        (tmp_path / "dump").write_text(json.dumps(manifests))
        return report_on(of_files([tmp_path / "dump"]))

    return scan


def hami_node(name, *ids, slots=10):
    cards = [{"id": id, "count": slots, "devmem": 24000, "devcore": 100, "type": "L4", "health": True} for id in ids]
    return make.node(name, slots * len(ids), annotations={"hami.io/node-nvidia-register": json.dumps(cards)})


def hami_pod(name, *ids, memory=1000, cores=10, **metadata):
    devices = "".join(f"{id},NVIDIA,{memory},{cores}:" for id in ids) + ";"
    pod = make.pod(name, len(ids), "n1", annotations={"hami.io/vgpu-devices-allocated": devices})
    return pod | {"metadata": pod["metadata"] | metadata}


def claim(name, device):
    users = [{"resource": "pods", "name": "user", "uid": "user"}]
    return make.claim(name) | {"status": {"allocation": make.allocation("n1", device), "reservedFor": users}}


def doubled(report):
    return [(one.device, one.holders, one.assumed, one.detail) for one in report.double_booked]


def unread(report):
    return {(one.kind, one.name): one.detail for one in report.unread}


MIG = make.resource_slice(
    "n1", {f"mig-{n}": {"uuid": f"MIG-{n}", "parentUUID": "GPU-a", "profile": "1g.10gb"} for n in range(3)}
)
CLAIMING = make.pod("user", node="n1", resourceClaims=[{"name": "g", "resourceClaimName": "c"}])


def test_only_pods_that_run_hold_a_card_and_a_guess_is_marked(scan):
    done = make.pod("done", 1, "n1") | {"status": {"phase": "Succeeded"}}
    report = scan(make.pod("a", 1, "n1"), done, make.pod("waits", 2), make.pod("cpu", 0, "n1"), make.node("n1", 2))

    assert (report.nodes, report.cards, report.cards_held, report.workloads, report.assumed) == (1, 2, 1, 1, 1)
    assert [[(one.name, one.assumed) for one in device.holders] for device in report.devices] == [
        [("default/a", True)],
        [],
    ]
    assert all(device.made_up for device in report.devices)
    assert (report.double_booked, report.unread) == ([], [])


def test_a_card_counts_once_however_it_is_sliced(scan):
    labels = {"nvidia.com/gpu.count": "2", "nvidia.com/gpu.replicas": "4"}
    report = scan(make.node("n1"), MIG, claim("c", "mig-0"), claim("d", "mig-1"), CLAIMING, make.node("n2", 8, labels))

    assert (report.cards, report.cards_held, report.workloads, report.unread) == (3, 1, 2, [])
    (holder,) = next(device.holders for device in report.devices if device.id == "MIG-0")
    assert (holder.kind, holder.name, holder.pods, holder.assumed) == ("claim", "default/c", ("user",), False)


@pytest.mark.parametrize(
    ("slots", "taking", "detail"),
    [(10, {"memory": 13000}, "26000 of 24000 MiB"), (10, {"cores": 60}, "1200 of 1000 milli"), (1, {}, "2 of 1 slots")],
)
def test_a_double_booking_says_what_is_exceeded_and_only_where(scan, slots, taking, detail):
    first = hami_pod("z", "GPU-a", creationTimestamp="2025-01-01T00:00:00Z", **taking)
    second = hami_pod("b", "GPU-a", "GPU-b", creationTimestamp="2025-01-02T00:00:00Z", **taking)

    report = scan(hami_node("n1", "GPU-a", "GPU-b", slots=slots), second, first)

    assert doubled(report) == [("GPU-a", ("default/z", "default/b"), False, detail)]


def test_two_claims_on_one_device_are_a_double_booking(scan):
    report = scan(make.node("n1"), MIG, claim("c", "mig-0"), claim("d", "mig-0"), CLAIMING)

    assert [one[:3] for one in doubled(report)] == [("MIG-0", ("default/c", "default/d"), False)]


def test_an_overfull_node_is_a_double_booking_whose_place_is_a_guess(scan):
    report = scan(make.node("n1", 2), *(make.pod(name, 1, "n1") for name in "abc"))

    assert [(len(one.holders), one.assumed) for one in report.double_booked] == [(2, True)]


def test_guesses_make_way_for_what_is_known_and_for_each_other(scan):
    labels = {"nvidia.com/gpu.count": "2", "nvidia.com/gpu.replicas": "4"}
    known = make.pod("z", 2, "n1") | {"status": {"containerStatuses": make.reported("GPU-a::0", "GPU-b::0")}}

    report = scan(make.node("n1", 8, labels), *(make.pod(name, 2, "n1") for name in "abc"), known)

    assert (report.workloads, report.assumed, report.double_booked, report.unread) == (4, 3, [], [])


@pytest.mark.parametrize("metadata", [{}, {"uid": "REDACTED"}, {"namespace": ""}])
def test_pods_are_told_apart_whatever_became_of_their_uids(scan, metadata):
    report = scan(hami_node("n1", "GPU-a"), *(hami_pod(name, "GPU-a", cores=60, **metadata) for name in "ab"))

    assert [sorted(one.holders) for one in report.double_booked] == [["default/a", "default/b"]]


def test_a_pod_that_is_given_twice_does_not_collide_with_itself(scan):
    node, (old, new) = hami_node("n1", "GPU-a"), (hami_pod("a", "GPU-a", cores=60, uid=uid) for uid in "12")

    same, other = scan(node, old, node, old), scan(node, old, new)

    assert (same.workloads, same.unread, other.workloads, other.double_booked) == (1, [], 1, [])
    assert "two versions" in unread(other)["pod", "default/a"]


def test_what_cannot_be_placed_is_listed_and_the_rest_is_still_checked(scan):
    garbled = make.pod("garbled", 1, "n1", annotations={"hami.io/vgpu-devices-allocated": "GPU-a,NVIDIA,lots,1:;"})
    report = scan(
        hami_node("n1", "GPU-a", "GPU-b"),
        hami_node("n2", "GPU-b"),
        garbled,
        hami_pod("lost", "GPU-x"),
        make.pod("stray", 1, "gone"),
        *(hami_pod(name, "GPU-a", cores=60) for name in "ab"),
        {"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}},
    )

    found = unread(report)
    assert "hami.io/vgpu-devices-allocated" in found.pop(("pod", "default/garbled"))
    assert "GPU-x" in found.pop(("pod", "default/lost"))
    assert "gone" in found.pop(("pod", "default/stray"))
    assert "GPU-b" in found.pop(("node", "n2"))
    assert (found, report.skipped_kinds, len(report.double_booked)) == ({}, {"Service": 1}, 1)


def test_an_object_of_the_wrong_shape_is_listed(scan):
    report = scan(make.node("n1", 1), make.pod("odd", 1, "n1") | {"spec": {"containers": "none"}})

    assert ["default/odd" in one.name + one.detail and "containers" in one.detail for one in report.unread] == [True]


def test_a_kind_that_the_files_lack_is_a_warning_where_it_matters(scan):
    assert unread(scan(make.node("n1", 1))) == {("pod", ""): "the files have no pods"}

    report = scan(make.node("n1"), MIG, CLAIMING)
    assert "the files have no resourceclaims.resource.k8s.io" in unread(report)["pod", "default/user"]
    assert "resourceclaims.resource.k8s.io" in report.absent_kinds

    with pytest.raises(BadInput, match="no Node"):
        scan(make.pod("a", 1, "n1"))


def test_another_version_of_a_kind_is_not_guessed_at(scan):
    report = scan(make.node("n1"), MIG | {"apiVersion": "resource.k8s.io/v1beta1"}, make.pod("a"))

    assert report.cards == 0
    assert unread(report) == {
        ("resourceslice", ""): "1 of version resource.k8s.io/v1beta1: resource.k8s.io/v1 is needed"
    }


@pytest.mark.parametrize(
    ("instances", "held", "summary"),
    [
        (14, 1, "7 cards on 1 node: 1 held"),
        (14, 2, "7 cards on 1 node: at least 1 held"),
        (14, 13, "7 cards on 1 node: 7 held"),
        (3, 3, "At least 2 cards on 1 node: at least 2 held"),
    ],
)
def test_mig_instances_are_counted_as_whole_cards(scan, capsys, instances, held, summary):
    labels = {
        "cloud.google.com/gke-accelerator": "nvidia-tesla-a100",
        "cloud.google.com/gke-gpu-partition-size": "3g.20gb",
    }

    print_report(scan(make.node("n1", instances, labels), make.pod("p", held, "n1")))

    assert f"\n{summary}," in capsys.readouterr().out


@pytest.mark.parametrize("gpus", [0, 1])
def test_a_dump_with_no_gpus_is_asked_for_its_slices(scan, capsys, gpus):
    print_report(scan(make.node("n1", gpus)))

    assert ("kubectl get resourceslices" in capsys.readouterr().out) == (not gpus)


def test_a_guess_is_split_in_whole_replicas(scan):
    labels = {"nvidia.com/gpu.count": "2", "nvidia.com/gpu.replicas": "3"}

    report = scan(make.node("n1", 6, labels), *(make.pod(name, 2, "n1") for name in "abc"))

    assert sorted(one.milli for device in report.devices for one in device.holders) == [333, 333, 666, 666]
