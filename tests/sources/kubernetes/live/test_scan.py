"""`gpuledger kubernetes scan` on a real API server, and on what that server lists."""

import json

import yaml

from tests.sources.kubernetes import manifests as make
from tests.support.command_line import CommandLine
from tests.support.waiting import eventually

gpuledger = CommandLine("", "")


def test_a_cluster_and_its_dump_give_the_same_findings(plane, tmp_path):
    plane.create_all([make.node("n1", gpus=1), make.node("n2"), make.resource_slice("n2", {"g": {"uuid": "GPU-a"}})])
    plane.create_all([make.pod("a", 1, "n1"), make.pod("b", 1, "n1")])
    plane.set_status(plane.create(make.claim("c")), allocation=make.allocation("n2", "g"))
    dra = "/apis/resource.k8s.io/v1"
    lists = [
        plane.get(path) for path in ("/api/v1/nodes", "/api/v1/pods", f"{dra}/resourceslices", f"{dra}/resourceclaims")
    ]
    (tmp_path / "dump").write_text(yaml.safe_dump_all(lists))

    live = gpuledger.json("kubernetes", "scan", "--kubeconfig", plane.kubeconfig("record"), exits=1)
    dumped = gpuledger.json("kubernetes", "scan", "--file", tmp_path / "dump", exits=1)

    assert (live["cards"], live["workloads"], live["unread"]) == (2, 3, [])
    assert [sorted(one["holders"]) for one in live["double_booked"]] == [["default/a", "default/b"]]
    assert live | {"absent_kinds": []} == dumped | {"absent_kinds": []}


def test_the_right_to_list_nodes_and_pods_is_enough_and_the_rest_is_named(plane, tmp_path):
    plane.create_all([make.node("n1", gpus=2), make.pod("a", 1, "n1")])
    common = {"apiVersion": "rbac.authorization.k8s.io/v1", "metadata": {"name": "scanner"}}
    rules = [{"apiGroups": [""], "resources": ["nodes", "pods"], "verbs": ["list"]}]
    binding = {"roleRef": {"kind": "ClusterRole", "name": "scanner"}, "subjects": [{"kind": "User", "name": "scanner"}]}
    plane.create_all(
        [common | {"kind": "ClusterRole", "rules": rules}, common | {"kind": "ClusterRoleBinding"} | binding]
    )
    eventually(lambda: plane.http.get("/api/v1/pods", headers={"Impersonate-User": "scanner"}).is_success)
    config = yaml.safe_load(plane.kubeconfig("record").read_text())
    config["users"][0]["user"] = {"token": plane.http.headers["Authorization"].split()[1], "as": "scanner"}
    (tmp_path / "config").write_text(json.dumps(config))

    report = gpuledger.json("kubernetes", "scan", "--kubeconfig", tmp_path / "config")

    assert (report["cards"], report["cards_held"]) == (2, 1)
    assert "listing resourceclaims.resource.k8s.io is forbidden" in [one["detail"] for one in report["unread"]]
