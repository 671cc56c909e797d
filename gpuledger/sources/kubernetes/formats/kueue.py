"""Kueue's queue and pod-group keys."""

from gpuledger.sources.kubernetes.facts import Membership, as_id, queue_named
from gpuledger.sources.kubernetes.objects import Pod

CLUSTER_QUEUE = "kueue.x-k8s.io/cluster-queue-name"
LOCAL_QUEUE = "kueue.x-k8s.io/local-queue-name"
QUEUE = "kueue.x-k8s.io/queue-name"
GROUP = "kueue.x-k8s.io/pod-group-name"


def membership(pod: Pod) -> Membership:
    """A LocalQueue sits under its ClusterQueue, where the pod names both."""
    meta = pod.metadata
    names = [meta.labels.get(CLUSTER_QUEUE), meta.labels.get(LOCAL_QUEUE) or meta.labels.get(QUEUE)]
    group = meta.labels.get(GROUP) or meta.annotations.get(GROUP)
    return Membership(
        queue_named(QUEUE, *filter(None, names)) if any(names) else None,
        as_id(f"{meta.namespace}:{group}") if group else None,
    )
