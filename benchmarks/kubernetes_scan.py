"""Time and memory for `gpuledger kubernetes scan` to find the one double booking in a large cluster's dump.

The objects are as kubectl prints them, with all that the scan has no use for: images, volumes, probes and conditions.
Half of the nodes have the plain device plugin, and half have HAMi, whose annotations name each pod's card.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import textwrap
import time
from collections.abc import Iterator
from pathlib import Path

import yaml

from tests.support.replicas import GPULEDGER

TARGET_SECONDS, TARGET_MB = 60, 2000
CARDS = 8
WHEN = "2025-03-04T05:06:07Z"
DIGEST = "sha256:" + "0123456789abcdef" * 4
IMAGE = "registry.example.org/research/trainer"
# Each object is printed once with these in it, and then copied with its own values in their place.
NODE, POD, CARD, TEAM = "NODENUMBER", "PODNUMBER", "CARDNUMBER", "TEAMNUMBER"


def card_id(card: object) -> str:
    return f"GPU-{NODE}-4f1c-9b7e-a2d3-00000000000{card}"


def node(listed: bool) -> dict:
    name = f"gpu-{NODE}"
    features = {"product": "NVIDIA-H100-80GB-HBM3", "memory": "81559", "count": "8", "family": "hopper"}
    labels = {f"nvidia.com/gpu.{key}": value for key, value in features.items()}
    labels |= {f"feature.node.kubernetes.io/cpu-cpuid.FEATURE{n}": "true" for n in range(50)}
    labels |= {"kubernetes.io/hostname": name, "kubernetes.io/os": "linux", "topology.kubernetes.io/zone": "west-1a"}
    annotations = {"node.alpha.kubernetes.io/ttl": "60", "csi.volume.kubernetes.io/nodeid": f'{{"disk":"{name}"}}'}
    if listed:
        common = {"count": 10, "devmem": 81559, "devcore": 100, "type": "NVIDIA H100", "mode": "hami-core"}
        register = [{"id": card_id(n), "index": n, "health": True} | common for n in range(CARDS)]
        annotations["hami.io/node-nvidia-register"] = json.dumps(register, separators=(",", ":"))
    amounts = {"cpu": "192", "memory": "2113443176Ki", "ephemeral-storage": "3749655104Ki", "pods": "110"}
    amounts |= {"hugepages-1Gi": "0", "hugepages-2Mi": "0", "nvidia.com/gpu": "80" if listed else "8"}
    times = {"lastHeartbeatTime": WHEN, "lastTransitionTime": WHEN}
    conditions = [
        {"type": kind, "status": str(kind == "Ready"), "reason": f"Kubelet{kind}", "message": "as it should be"} | times
        for kind in ("MemoryPressure", "DiskPressure", "PIDPressure", "Ready")
    ]
    system = ("architecture", "bootID", "containerRuntimeVersion", "kernelVersion", "kubeletVersion", "osImage")
    return {
        "apiVersion": "v1",
        "kind": "Node",
        "metadata": {"name": name, "uid": f"{NODE}-node", "resourceVersion": "7654321", "creationTimestamp": WHEN}
        | {"labels": labels, "annotations": annotations},
        "spec": {"podCIDR": "192.0.2.0/24", "taints": [{"key": "nvidia.com/gpu", "effect": "NoSchedule"}]},
        "status": {
            "addresses": [{"type": "InternalIP", "address": "192.0.2.1"}, {"type": "Hostname", "address": name}],
            "capacity": amounts,
            "allocatable": dict(amounts),
            "conditions": conditions,
            "images": [{"names": [f"{IMAGE}{n}@{DIGEST}", f"{IMAGE}{n}:v1.2"], "sizeBytes": 10**9} for n in range(40)],
            "nodeInfo": dict.fromkeys(system, "some-version-1.34"),
        },
    }


def pod(listed: bool) -> dict:
    annotations = {"prometheus.io/scrape": "true", "cni.projectcalico.org/podIP": "192.0.2.7/32"}
    if listed:
        annotations["hami.io/vgpu-devices-allocated"] = f"{card_id(CARD)},NVIDIA,61440,75:;"
        annotations |= {"hami.io/vgpu-node": f"gpu-{NODE}", "hami.io/bind-phase": "success"}
    amounts = {"cpu": "16", "memory": "128Gi", "nvidia.com/gpu": "1"}
    mounts = [{"name": name, "mountPath": f"/mnt/{name}"} for name in ("data", "shm", "kube-api-access")]
    container = {
        "name": "trainer",
        "image": f"{IMAGE}:v1.2",
        "imagePullPolicy": "IfNotPresent",
        "command": ["torchrun", "--nnodes=8", "train.py", "--config=/mnt/data/run.yaml"],
        "env": [{"name": f"SETTING_{n}", "value": f"value-{n}"} for n in range(12)],
        "livenessProbe": {"httpGet": {"path": "/healthz", "port": 8080, "scheme": "HTTP"}, "periodSeconds": 10},
        "resources": {"limits": amounts, "requests": dict(amounts)},
        "terminationMessagePath": "/dev/termination-log",
        "terminationMessagePolicy": "File",
        "volumeMounts": mounts,
    }
    account = [
        {"serviceAccountToken": {"expirationSeconds": 3607, "path": "token"}},
        {"configMap": {"name": "kube-root-ca.crt", "items": [{"key": "ca.crt", "path": "ca.crt"}]}},
        {"downwardAPI": {"items": [{"path": "namespace", "fieldRef": {"fieldPath": "metadata.namespace"}}]}},
    ]
    running = {
        "name": "trainer",
        "containerID": "containerd://" + DIGEST[7:],
        "image": f"{IMAGE}:v1.2",
        "imageID": f"{IMAGE}@{DIGEST}",
        "lastState": {},
        "ready": True,
        "restartCount": 0,
        "started": True,
        "state": {"running": {"startedAt": WHEN}},
        "allocatedResources": dict(amounts),
        "resources": {"limits": dict(amounts), "requests": dict(amounts)},
        "volumeMounts": [dict(mount) for mount in mounts],
    }
    stages = ("PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled")
    owner = {"apiVersion": "batch/v1", "kind": "Job", "name": f"train-{NODE}", "uid": f"{NODE}-job", "controller": True}
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "name": f"train-{POD}",
            "namespace": f"team-{TEAM}",
            "uid": f"{POD}-51c2-4d0e-8f6a-1b2c3d4e5f60",
            "resourceVersion": "7654321",
            "creationTimestamp": WHEN,
            "labels": {"app": "trainer", "job-name": f"train-{NODE}", "controller-uid": f"{NODE}-job"},
            "annotations": annotations,
            "ownerReferences": [owner],
        },
        "spec": {
            "containers": [container],
            "dnsPolicy": "ClusterFirst",
            "nodeName": f"gpu-{NODE}",
            "preemptionPolicy": "PreemptLowerPriority",
            "priority": 0,
            "restartPolicy": "Never",
            "schedulerName": "default-scheduler",
            "serviceAccountName": "default",
            "terminationGracePeriodSeconds": 30,
            "tolerations": [
                {"key": key, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 300}
                for key in ("node.kubernetes.io/not-ready", "node.kubernetes.io/unreachable", "nvidia.com/gpu")
            ],
            "volumes": [
                {"name": "data", "persistentVolumeClaim": {"claimName": "datasets"}},
                {"name": "shm", "emptyDir": {"medium": "Memory"}},
                {"name": "kube-api-access", "projected": {"defaultMode": 420, "sources": account}},
            ],
        },
        "status": {
            "conditions": [
                {"type": stage, "status": "True", "lastProbeTime": None, "lastTransitionTime": WHEN} for stage in stages
            ],
            "containerStatuses": [running],
            "hostIP": "192.0.2.1",
            "phase": "Running",
            "podIP": "192.0.2.7",
            "qosClass": "Guaranteed",
            "startTime": WHEN,
        },
    }


def printed(manifest: dict, form: str) -> str:
    if form == "yaml":
        return yaml.safe_dump([manifest], width=10**6)
    return textwrap.indent(json.dumps(manifest, indent=4, sort_keys=True), " " * 8)


def items(nodes: int, form: str) -> Iterator[str]:
    """The last pod is on the card of the one before it."""
    node_texts, pod_texts = ([printed(make(listed), form) for listed in (False, True)] for make in (node, pod))
    for number in range(nodes):
        yield node_texts[number >= nodes // 2].replace(NODE, f"n{number:07}")
    for number in range(nodes * CARDS):
        at, card = divmod(min(number, nodes * CARDS - 2), CARDS)
        text = pod_texts[at >= nodes // 2].replace(NODE, f"n{at:07}").replace(POD, f"p{number:07}")
        yield text.replace(CARD, str(card)).replace(TEAM, str(at % 50))


def write(path: Path, nodes: int, form: str) -> None:
    opening, between, closing = {
        "json": ('{\n    "apiVersion": "v1",\n    "items": [\n', ",\n", '\n    ],\n    "kind": "List"\n}\n'),
        "yaml": ("apiVersion: v1\nitems:\n", "", 'kind: List\nmetadata:\n  resourceVersion: ""\n'),
    }[form]
    with path.open("w") as file:
        file.write(opening)
        for number, text in enumerate(items(nodes, form)):
            file.write(between + text if number else text)
        file.write(closing)


def measure(folder: Path, nodes: int, form: str) -> bool:
    dump, report = folder / f"cluster.{form}", folder / "report.json"
    write(dump, nodes, form)
    began = time.monotonic()
    with report.open("wb") as output:
        process = subprocess.Popen([*GPULEDGER, "kubernetes", "scan", f"--file={dump}", "--json"], stdout=output)
        _, status, used = os.wait4(process.pid, 0)
    seconds, megabytes = time.monotonic() - began, used.ru_maxrss * 1024 / 1e6
    found = json.loads(report.read_bytes())
    doubled = [sorted(one["holders"]) for one in found["double_booked"]]
    last_two = [f"team-{(nodes - 1) % 50}/train-p{nodes * CARDS - back:07}" for back in (2, 1)]
    print(
        f"{form}, {dump.stat().st_size / 1e6:.0f} MB: {seconds:.1f} s ({used.ru_utime + used.ru_stime:.1f} of CPU), "
        f"{megabytes:.0f} MB at peak; {found['cards']} cards, {found['workloads']} pods, double-booked: {doubled}",
        flush=True,
    )
    dump.unlink()
    seen = (os.waitstatus_to_exitcode(status), found["cards"], found["workloads"], doubled, found["unread"])
    right = seen == (1, nodes * CARDS, nodes * CARDS, [last_two], [])
    return right and seconds < TARGET_SECONDS and megabytes < TARGET_MB


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", type=int, default=5000, help="each has 8 GPUs and 8 pods")
    nodes = parser.parse_args().nodes
    with tempfile.TemporaryDirectory() as folder:
        met = [measure(Path(folder), nodes, form) for form in ("json", "yaml")]
    print(f"target: under {TARGET_SECONDS} s and {TARGET_MB} MB at 5000 nodes")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
