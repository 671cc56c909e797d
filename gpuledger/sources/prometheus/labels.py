"""What the labels of one series say: which GPU, on which node, and which pod had it. No I/O."""

from collections.abc import Callable, Mapping
from sys import intern
from typing import NamedTuple

Labels = Mapping[str, str]

# What scrape configurations commonly call a target's node, and a series' cluster.
NODE_LABELS = ("node", "kubernetes_node", "nodename", "node_name", "k8s_node_name")
CLUSTER_LABELS = ("cluster", "cluster_name", "cluster_id", "k8s_cluster", "k8s_cluster_name")
POD_LABELS = ("pod", "pod_name")
EXPORTER = "dcgm-exporter"


class Target(NamedTuple):
    """One exporter, as one scrape job sees it."""

    job: str
    instance: str


class Gpu(NamedTuple):
    """A card, or with `instance` a MIG instance of it. Only under DRA does the exporter give that one's own UUID."""

    card: str
    instance: str = ""
    profile: str = ""
    instance_uuid: str = ""


class Pod(NamedTuple):
    namespace: str
    name: str

    @property
    def path(self) -> str:
        return f"{self.namespace}/{self.name}"


class Place(NamedTuple):
    """Where a card was, and what it is. Unless `named`, `node` is only the name of its exporter."""

    node: str
    named: bool
    model: str


def target_of(labels: Labels) -> Target:
    return Target(labels.get("job", ""), labels.get("instance", ""))


def gpu_of(labels: Labels) -> Gpu | None:
    """`UUID` is the card's, also in the series of a MIG instance."""
    card = labels.get("UUID") or labels.get("uuid")
    others = (labels.get(name, "") for name in ("GPU_I_ID", "GPU_I_PROFILE", "dra_mig_device_uuid"))
    return Gpu(card, *others) if card else None


def pod_of(labels: Labels) -> Pod | None:
    """Where the target has a label too, Prometheus keeps the exporter's under `exported_`, unless it honours labels."""
    name, namespace = _pod_labels(labels)
    pod = _exported(labels, name)
    return Pod(intern(_exported(labels, namespace)), pod) if pod else None


def may_be_exporter(labels: Labels) -> bool:
    """Whether its pod is under a name that may as well be a label of the target, as it is on an idle GPU."""
    name = _pod_labels(labels)[0]
    return name in labels and f"exported_{name}" not in labels


def exporter_of(labels: Labels) -> str | None:
    """The exporter's own pod, where the series alone shows it."""
    name = _pod_labels(labels)[0]
    pod = labels.get(name, "")
    return pod if pod and (f"exported_{name}" in labels or EXPORTER in pod or pod == _hostname(labels)) else None


def claim_of(labels: Labels) -> str:
    """The name under which the watcher records a DRA claim."""
    name = labels.get("dra_claim_name")
    return f"{labels.get('dra_claim_namespace', '')}/{name}" if name else ""


def place_of(labels: Labels, node_label: str | None, is_exporter: Callable[[str], bool]) -> Place:
    """An exporter that is not told its node's name gives that of its own pod as the host's."""
    host, model = _hostname(labels), labels.get("modelName", "")
    if node := next((labels[name] for name in (node_label, *NODE_LABELS) if name and name in labels), None):
        return Place(node, True, model)
    named = bool(host) and not is_exporter(host)
    return Place(host or labels.get("instance", ""), named, model)


def _pod_labels(labels: Labels) -> tuple[str, str]:
    """The exporter's old names go with `uuid` in lower case."""
    return ("pod_name", "pod_namespace") if "uuid" in labels and "UUID" not in labels else ("pod", "namespace")


def _exported(labels: Labels, name: str) -> str:
    return labels.get(f"exported_{name}") or labels.get(name, "")


def _hostname(labels: Labels) -> str:
    return labels.get("Hostname") or _exported(labels, "hostname")
