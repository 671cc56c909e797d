"""What dcgm-exporter showed in the past of the tests' Prometheus. Each story's series have its name in a label.

Times are seconds from `T0`. Scrapes fall at 15 and 45 past each minute, so a pod that starts and ends on a full minute
has just that length in the ledger.
"""

import json
from datetime import UTC, datetime, timedelta

T0 = datetime(2024, 3, 1, 9, tzinfo=UTC)
HOUR, DAY = 3600, 86_400
A100 = "NVIDIA A100-SXM4-40GB"
ODD = 'a"} or {b=~".*\\ é'


def at(seconds):
    return T0 + timedelta(seconds=seconds)


def series(start, end, metric="DCGM_FI_DEV_SM_CLOCK", phase=15, step=30, without=(0, 0), **labels):
    scrapes = [one for one in range(start - start % step + phase, end, step) if one >= start]
    return metric, labels, [one for one in scrapes if not without[0] <= one < without[1]]


def card(*pods, start=-900, end=HOUR + 900, label="pod", **common):
    """The series of a GPU that is idle except for `pods`, each a name, a start, an end and perhaps more labels."""
    common = {
        "UUID": "GPU-a",
        "gpu": "0",
        "modelName": A100,
        "Hostname": "n1",
        "job": "dcgm",
        "instance": "e1",
    } | common
    namespace = {"pod": "namespace", "exported_pod": "exported_namespace", "pod_name": "pod_namespace"}[label]
    found = [
        series(max(start, since), min(end, until), **common | {label: name, namespace: "ml"} | dict(*more))
        for name, since, until, *more in pods
    ]
    metric, labels, scrapes = series(start, end, **common)
    busy = {one for *_, times in found for one in times}
    return [*found, (metric, labels, [one for one in scrapes if one not in busy])]


def up(**labels):
    return series(-900, HOUR + 900, "up", **{"job": "dcgm"} | labels)


TRAIN = ("train", 600, 1800)
OWN = {"pod": "gpu-metrics-x7k2p", "namespace": "monitoring"}
MIG = {"GPU_I_ID": "1", "GPU_I_PROFILE": "3g.20gb"}
BUSY = [("a", -300, 600), ("b", 600, 1500), ("c", 1560, 1620), ("d", 1800, HOUR + 300)]

STORIES = {
    "one": card(TRAIN),
    ODD: card(("odd", 600, 1800)),
    "idle": card(),
    "busy": card(*BUSY, without=(900, 1140)) + card(("wide", 0, HOUR), UUID="GPU-b"),
    "busy elsewhere": card(*BUSY, without=(900, 1140), phase=4) + card(("wide", 0, HOUR), UUID="GPU-b", phase=4),
    "two cards": card((*TRAIN, {"container": "x"})) + card((*TRAIN, {"container": "y"}), UUID="GPU-b"),
    "exported": card(TRAIN, label="exported_pod", instance="e2", **OWN),
    "honoured": [*card(TRAIN, instance="e3", **OWN), up(instance="e3", **OWN), up(instance="app", pod="train")],
    "named exporter": card(TRAIN, pod="nvidia-dcgm-exporter-x7k2p", namespace="gpu-operator"),
    "old names": card(TRAIN, label="pod_name", metric="dcgm_fb_used", UUID="", uuid="GPU-a", **OWN),
    "new hostname": card(TRAIN, Hostname="", hostname="n1"),
    "node label": card(TRAIN, Hostname="dcgm-exporter-x7k2p", kubernetes_node="n1"),
    "no node": card(TRAIN, label="exported_pod", Hostname=OWN["pod"], machine="n7", **OWN),
    "two metrics": card(TRAIN) + card(TRAIN, metric="DCGM_FI_DEV_FB_USED"),
    "other metric": card(TRAIN, metric="DCGM_FI_DEV_GPU_TEMP"),
    "two replicas": card(TRAIN, replica="0", phase=10) + card(TRAIN, replica="1", phase=20, without=(900, 1500)),
    "two jobs": card(TRAIN, phase=10) + card(TRAIN, job="again", phase=20, without=(900, 1500)),
    "job without pods": card(TRAIN) + card(job="again", phase=5),
    "lagging exporter": card(TRAIN, ("next", 1800, 2400))
    + card(("train", 660, 1860), ("next", 1860, 2460), instance="e4"),
    "missed scrapes": card(TRAIN, without=(900, 1140)),
    "restart": card(TRAIN, end=900) + card(TRAIN, start=1020, instance="e4", DCGM_FI_DRIVER_VERSION="580"),
    "upgrade": card(("train", 600, 900), ("train", 900, 1800, {"pod_uid": "u1"})),
    "kubelet away": card(("train", 600, 900, {"pod_uid": "u1"}), ("train", 960, 1800, {"pod_uid": "u1"})),
    "outage": card(TRAIN, without=(900, 1500)),
    "slow scrapes": card(TRAIN, step=600, phase=300),
    "name reused": card(("db-0", 600, 900), ("db-0", 960, 1200), ("other", 1200, 1260), ("db-0", 1260, 1800)),
    "name reused at once": card(("db-0", 600, 900, {"pod_uid": "u1"}), ("db-0", 900, 1800, {"pod_uid": "u2"})),
    "mig": card(TRAIN, **MIG) + card(("small", 600, 1200), GPU_I_ID="9", GPU_I_PROFILE="1g.5gb"),
    "unreadable": card(TRAIN, GPU_I_ID="1", GPU_I_PROFILE="<<<NULL>>>")
    + card((*TRAIN, {"namespace": ""}), UUID="GPU-b")
    + card(TRAIN, UUID=""),
    "claim": card(
        (*TRAIN, {"dra_claim_name": "gpu", "dra_claim_namespace": "ml", "dra_mig_device_uuid": "MIG-1"}), **MIG
    ),
    "sliced": card((*TRAIN, {"vgpu": "0"}), (*TRAIN, {"vgpu": "1"}), ("small", 900, 2400, {"vgpu": "3"})),
    "taking turns": card(*(("ab"[n % 2], 600 + 30 * n, 630 + 30 * n) for n in range(40))),
    "two clusters": card(TRAIN, cluster="east") + card(("other", 0, 600), cluster="west", UUID="GPU-b"),
    # More scrapes than `query_range` gives.
    "long": card(("long", 0, DAY), end=DAY + 900, step=6, phase=3),
}


def lines(stories):
    samples = {}
    for story, all_series in stories.items():
        for metric, labels, scrapes in all_series:
            pairs = sorted((name, value) for name, value in (labels | {"story": story}).items() if value)
            name = metric + "{" + ",".join(f"{key}={json.dumps(text, ensure_ascii=False)}" for key, text in pairs) + "}"
            samples.setdefault(name, []).extend(scrapes)
    return [f"{name} 1 {at(one).timestamp():.0f}\n" for name, scrapes in samples.items() for one in sorted(scrapes)]
