"""Stops the pods of allocations that the ledger has as `releasing`. The recorder releases them once they are gone."""

import asyncio
import logging
import time

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache, address
from gpuledger.sources.kubernetes.facts import Workload
from gpuledger.sources.mirror import Mirror
from ledger.core.model import events as ev

log = logging.getLogger(__name__)

RETRY_SECONDS = 3.0
OUTCOMES = {404: "gone", 409: "gone", 429: "blocked"}


class Evictor:
    def __init__(self, api: ApiServer, mirror: Mirror, cluster_cache: ClusterCache) -> None:
        self._api, self._mirror, self._cluster_cache = api, mirror, cluster_cache
        self._due: dict[str, float] = {}
        self._outcomes: dict[str, str] = {}
        mirror.listeners.append(self._ledger_changed)

    def _ledger_changed(self, facts: list[ev.Fact] | None) -> None:
        if facts is None:
            releasing = (id for id, one in self._mirror.state.allocations.items() if one.state == "releasing")
            self._due = {id: self._due.get(id, 0) for id in releasing}
        self._due.update((fact.id, 0) for fact in facts or () if isinstance(fact, ev.Evicted))

    async def tend(self) -> None:
        evictions = []
        for id, due in list(self._due.items()):
            allocation, workload = self._mirror.state.allocations.get(id), self._cluster_cache.workload(id)
            if allocation is None or allocation.state != "releasing":
                del self._due[id]
            elif workload and not (workload.terminating or workload.ended) and due <= time.monotonic():
                self._due[id] = time.monotonic() + RETRY_SECONDS
                pods = workload.users if workload.kind == "claim" else ((workload.name, id),)
                evictions += [self._evict(workload, name, uid) for name, uid in pods]
        self._outcomes = {id: outcome for id, outcome in self._outcomes.items() if id in self._due}
        await asyncio.gather(*evictions)

    async def _evict(self, workload: Workload, name: str, uid: str) -> None:
        eviction = {
            "apiVersion": "policy/v1",
            "kind": "Eviction",
            "metadata": {"name": name, "namespace": workload.namespace},
            "deleteOptions": {"preconditions": {"uid": uid}},
        }
        try:
            await self._api.post(address("pod", workload.namespace, name) + "/eviction", eviction)
            outcome, detail = "accepted", ""
        except ApiError as error:
            outcome, detail = OUTCOMES.get(error.status, "failed"), f" ({error})"
        metrics.EVICTIONS.labels(outcome).inc()
        if self._outcomes.get(workload.id) != outcome:
            self._outcomes[workload.id] = outcome
            level = logging.WARNING if outcome == "failed" else logging.INFO
            log.log(level, "Eviction of %s/%s: %s%s", workload.namespace, name, outcome, detail)
