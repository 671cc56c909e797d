"""What a workload asks of the ledger: its name, queue, application and labels. No I/O."""

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.facts import KIND, NAMESPACE, Workload, as_id, queue_named
from gpuledger.sources.kubernetes.nodes import ledger_labels
from ledger.core.model.values import Ask, Gpus
from ledger.core.state.state import State


class Asks:
    def __init__(self, cluster_cache: ClusterCache, state: State) -> None:
        self._cluster_cache, self._state = cluster_cache, state

    def of(self, workload: Workload, gpus: Gpus | None) -> Ask:
        owner = self._owner(workload) or workload
        group = self._cluster_cache.groups.items.get(owner.membership.pod_group or "")
        labels = ledger_labels(workload.labels, {KIND: workload.kind, NAMESPACE: workload.namespace})
        queue = (group and group.queue) or owner.membership.queue or queue_named("namespace", workload.namespace)
        return Ask(workload.path, queue, self.application(owner), labels, resources=workload.resources, gpus=gpus)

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
        return recorded.queue != seen.queue

    def _owner(self, workload: Workload) -> Workload | None:
        """The pod whose keys count: for a claim, the first that it is reserved for."""
        if workload.kind == "pod":
            return workload
        return next(filter(None, (self._cluster_cache.pods.items.get(uid) for _, uid in workload.users)), None)
