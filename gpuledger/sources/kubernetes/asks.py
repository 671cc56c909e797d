"""What a workload asks of the ledger: its name, queue, application and labels. No I/O."""

from datetime import datetime

from msgspec.structs import replace

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.facts import KIND, NAMESPACE, Workload, as_id, queue_named
from gpuledger.sources.kubernetes.formats import koordinator, kueue
from gpuledger.sources.kubernetes.nodes import ledger_labels
from ledger.core.model.values import SCHEDULER_LABEL, Ask, Gpus
from ledger.core.state.state import State


class Asks:
    def __init__(self, cluster_cache: ClusterCache, state: State) -> None:
        self._cluster_cache, self._state = cluster_cache, state

    def of(self, workload: Workload, gpus: Gpus | None) -> Ask:
        owner = self._owner(workload) or workload
        labels = ledger_labels(workload.labels, {KIND: workload.kind, NAMESPACE: workload.namespace})
        queue = self._queue(owner) or queue_named("namespace", workload.namespace)
        return Ask(workload.path, queue, self.application(owner), labels, resources=workload.resources, gpus=gpus)

    def of_waiting(self, workload: Workload, gpus: Gpus) -> Ask:
        """It names its scheduler, unless that one asks the ledger."""
        ask, scheduler = self.of(workload, gpus), (self._owner(workload) or workload).scheduler or "default-scheduler"
        if scheduler in self._cluster_cache.own_schedulers:
            return ask
        own = {KIND: workload.kind, NAMESPACE: workload.namespace, SCHEDULER_LABEL: scheduler}
        return replace(ask, labels=ledger_labels(workload.labels, own))

    def asked_at(self, workload: Workload) -> datetime | None:
        """A claim has been waited for since its pod was created."""
        return (self._owner(workload) or workload).created_at

    def _queue(self, pod: Workload) -> str | None:
        cluster_cache = self._cluster_cache
        if (group := cluster_cache.groups.items.get(pod.membership.pod_group or "")) and group.queue:
            return group.queue
        if (local := _local_queue(pod)) and (queue := cluster_cache.local_queues.items.get(f"{pod.namespace}/{local}")):
            return queue
        scopes = (quota.scope for quota in cluster_cache.elastic_quotas.items.values() if quota.scope)
        return pod.membership.queue or koordinator.namespace_queue(pod, scopes)

    def has_lost_its_queue(self, workload: Workload, recorded: Ask) -> bool:
        """Whether the object that told its queue is deleted or cannot be read. It then stays where it was."""
        pod, cluster_cache = self._owner(workload) or workload, self._cluster_cache
        if local := _local_queue(pod):
            below = recorded.queue.endswith("." + local.replace(".", "_"))
            return below and f"{pod.namespace}/{local}" not in cluster_cache.local_queues.items
        by_namespace = pod.scheduler == koordinator.SCHEDULER and self._queue(pod) is None
        return by_namespace and not cluster_cache.has_listed(cluster_cache.elastic_quotas)

    def application(self, pod: Workload) -> str | None:
        path = pod.membership.pod_group
        if path is None:
            return pod.membership.application
        group = self._cluster_cache.groups.items.get(path)
        return group.id if group else as_id(path.replace("/", ":"))

    def is_relabelled(self, workload: Workload, recorded: Ask, seen: Ask) -> bool:
        if recorded.resources != seen.resources:
            return True
        if self._owner(workload) is None or (recorded.application and recorded.application == seen.application):
            return False
        group = workload.membership.pod_group
        if group and recorded.application and group not in self._cluster_cache.groups.items:
            return False  # A PodGroup is often deleted a little before its pods.
        if seen.application in self._state.applications:
            return True
        return recorded.queue != seen.queue and not self.has_lost_its_queue(workload, recorded)

    def _owner(self, workload: Workload) -> Workload | None:
        """The pod whose keys count: for a claim, the first that it is reserved for."""
        if workload.kind != "claim":
            return workload
        return next(filter(None, (self._cluster_cache.pods.items.get(uid) for _, uid in workload.users)), None)


def _local_queue(pod: Workload) -> str | None:
    """Its LocalQueue, while it names no ClusterQueue: Kueue adds that on admission, and older ones never do."""
    name = pod.labels.get(kueue.LOCAL_QUEUE) or pod.labels.get(kueue.QUEUE)
    return name if name and pod.membership.queue == f"root.{name.replace('.', '_')}" else None
