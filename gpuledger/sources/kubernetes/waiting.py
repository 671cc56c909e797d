"""Pods that wait for a GPU, against the ledger's pending asks. No I/O."""

from msgspec.structs import replace

from gpuledger.sources.kubernetes.asks import Asks
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.difference import Difference, about, is_ours
from gpuledger.sources.kubernetes.facts import Workload
from gpuledger.sources.kubernetes.offerings import Offerings
from gpuledger.sources.kubernetes.queue_limits import NO_QUOTA
from ledger.core.model import commands as cmd
from ledger.core.model import limits
from ledger.core.model.values import Ask, Gpus, lineage
from ledger.core.state.state import State


class Waiting:
    def __init__(self, cluster_cache: ClusterCache, state: State, offerings: Offerings) -> None:
        self._cluster_cache, self._state, self._offerings = cluster_cache, state, offerings
        self._asks = Asks(cluster_cache, state)

    def difference(self, id: str) -> Difference | None:
        pod, known = self._cluster_cache.pods.items.get(id), self._state.allocations.get(id)
        if pod is None or pod.node or pod.ended or pod.terminating or not (gpus := self._gpus(pod)):
            return None
        if known and (known.state != "pending" or known.attempt or not is_ours(known)):
            return None  # An ask is fixed by its first grant.
        ask, queues = self._ask(pod, gpus), self._state.queues
        if known and not self._has_changed(pod, known.ask, ask):
            return None
        if any(queues[path].closed for path in lineage(ask.queue) if path in queues):
            return None  # It takes no ask. The wait is recorded with the pod's start.
        commands: list[cmd.Command] = [
            cmd.DeclareQueue(path, source=NO_QUOTA) for path in lineage(ask.queue) if path not in queues
        ]
        if ask.application and ask.application not in self._state.applications:
            commands.append(cmd.DeclareApplication(ask.application, ask.queue))
        commands.append(cmd.RecordAsk(id, ask, pod.created_at, restates=known is not None))
        detail = f"it waits in {ask.queue}, and the ledger has {'another' if known else 'no'} ask for it"
        return about(pod, "unasked", detail, *commands, doubtful=known is not None)

    def _gpus(self, pod: Workload) -> Gpus | None:
        if pod.counts or pod.share or pod.wanted:
            return self._offerings.gpus(pod)
        count = sum(self._cluster_cache.claims.unallocated.items.get(path, 0) for path in pod.claims)
        return Gpus(min(count, limits.DEVICES_PER_NODE)) if count and not pod.delegated else None

    def _ask(self, pod: Workload, gpus: Gpus) -> Ask:
        """An application keeps its queue while it has members, so a pod founds none until its own queue is certain."""
        ask = self._asks.of_waiting(pod, gpus)
        if application := self._state.applications.get(ask.application or ""):
            return replace(ask, application=None) if application.outcome else replace(ask, queue=application.queue)
        group = pod.membership.pod_group
        uncertain = pod.gated or (group and group not in self._cluster_cache.groups.items)
        return replace(ask, application=None) if uncertain else ask

    def _has_changed(self, pod: Workload, recorded: Ask, seen: Ask) -> bool:
        """An application that the ledger lacks may have ended there, so it is no reason to ask again."""
        if recorded.resources != seen.resources:
            return True
        if recorded.application is None and seen.application in self._state.applications:
            return True
        return recorded.queue != seen.queue and not self._asks.has_lost_its_queue(pod, recorded)
