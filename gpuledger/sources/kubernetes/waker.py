"""Wakes pods that filter turned away. The scheduler cannot see room appear in the ledger, but it sees a pod change."""

import asyncio
import time

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache, address
from gpuledger.sources.kubernetes.facts import Workload
from gpuledger.sources.kubernetes.fitting import Fitting
from gpuledger.sources.kubernetes.formats import native
from gpuledger.sources.mirror import Mirror
from ledger.core.model import events as ev

AT_ONCE = 32
# A pod that fits the ledger may still be kept off those nodes by a taint or an affinity.
AGAIN_SECONDS = 30.0

_TAKES_ROOM = (ev.Asked, ev.Restated, ev.Allocated, ev.Prebound, ev.Bound, ev.Evicted, ev.Undone)


class Waker:
    """Who waits is read from the pods' own conditions, so a restart or a second replica loses nobody."""

    def __init__(self, api: ApiServer, mirror: Mirror, cluster_cache: ClusterCache, fitting: Fitting) -> None:
        self._api, self._mirror, self._cluster_cache, self._fitting = api, mirror, cluster_cache, fitting
        self._room_at = 0
        self._checked: dict[str, tuple[float, int]] = {}
        mirror.listeners.append(self._ledger_changed)

    def _ledger_changed(self, facts: list[ev.Fact] | None) -> None:
        if facts is None or not all(isinstance(fact, _TAKES_ROOM) for fact in facts):
            self._room_at += 1

    async def tend(self) -> None:
        now, waiting = time.monotonic(), self._cluster_cache.turned_away
        self._checked = {id: self._checked.get(id, (0, -1)) for id in waiting}
        nodes = list(self._mirror.state.nodes)
        fits: dict[str, bool] = {}
        woken: list[Workload] = []
        for id, (when, room_at) in sorted(self._checked.items(), key=lambda item: item[1]):
            pod = self._cluster_cache.pods.items[id]
            if (room_at == self._room_at and now - when < AGAIN_SECONDS) or not self._is_waiting(pod):
                continue
            ask = self._fitting.ask(pod)
            reserved = (known := self._mirror.state.allocations.get(id)) and known.reservation
            shape = id if reserved else repr((ask.queue, ask.resources, ask.gpus, pod.counts))
            if shape not in fits:
                fits[shape] = bool(self._fitting.refusals(pod, nodes, enough=1)[0])
            if fits[shape] and len(woken) == AT_ONCE:
                continue
            self._checked[id] = (now, self._room_at)
            if fits[shape]:
                woken.append(pod)
        await asyncio.gather(*map(self._wake, woken))

    def _is_waiting(self, pod: Workload) -> bool:
        allocation = self._mirror.state.allocations.get(pod.id)
        return not pod.terminating and not pod.flaws and (allocation is None or allocation.state == "pending")

    async def _wake(self, pod: Workload) -> None:
        patch = {"metadata": {"uid": pod.id, "annotations": {native.WOKEN: str(time.time_ns() // 1_000_000)}}}
        try:
            await self._api.patch(address("pod", pod.namespace, pod.name), patch)
            metrics.WAKES.inc()
        except ApiError as error:
            if error.status not in (404, 409, 422):
                self._checked.pop(pod.id, None)
                raise
