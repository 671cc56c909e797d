"""Dates an end that nobody saw, by what came after it. No I/O.

Taken to last until it was noticed, such a workload would overlap the next one on its device: a conflict that never was.
"""

from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.facts import Malformed, Workload
from gpuledger.sources.kubernetes.placing import Placing, known_shares
from gpuledger.sources.kubernetes.pod_endings import BIND_FAILED
from ledger.core.model.values import Share
from ledger.core.rules.conflicts import Room
from ledger.core.state.state import State


class Stay(NamedTuple):
    """A workload's place, which it left between two times. With no `latest`, nobody was watching."""

    id: str
    node: str
    shares: tuple[Share, ...]
    assumed: bool
    earliest: datetime
    latest: datetime | None


class Successors:
    def __init__(self, cluster_cache: ClusterCache, state: State, placing: Placing) -> None:
        self._cluster_cache, self._state, self._placing = cluster_cache, state, placing

    def of_name(self, name: str | None, id: str) -> datetime | None:
        """When another pod of that name was created."""
        pod = self._named.get(name or "")
        return pod.created_at if pod and pod.id != id else None

    def first_start(self, stay: Stay) -> datetime | None:
        """Of the workloads that are not recorded yet, and for which the stay left no room."""
        staying = {stay.id: stay.shares}
        for start, other in self._newcomers(stay):
            later = {id for id in self._state.node_loads[stay.node].held if self._state.grant(id).granted_at > start}
            room = Room(self._state, stay.node, leaving_out=later | {stay.id})
            for id, shares in staying.items():
                room.add(id, shares)
            try:
                adopt = self._placing.adopt(other, stay.node)
            except Malformed:
                continue
            known = None if stay.assumed else known_shares(self._state, adopt)
            taken = known or (adopt.ask and adopt.ask.gpus and room.guess(adopt.ask.gpus)) or ()
            if not room.fits(taken) and (not known or stay.id in room.in_the_way(taken)):
                return start
            if not (other.ended or other.noticed_at):
                staying[other.id] = taken
        return None

    def _newcomers(self, stay: Stay) -> list[tuple[datetime, Workload]]:
        """A finished pod may have been recorded long ago, with a conflict that was real, unless nobody was watching."""
        cluster_cache, found = self._cluster_cache, []
        live = filter(None, map(cluster_cache.workload, cluster_cache.on_node.get(stay.node, ())))
        for other in (*live, *self._unindexed.get(stay.node, ())):
            known, start = self._state.allocations.get(other.id), cluster_cache.start_of(other)
            if other.id == stay.id or (known and known.held) or not (start and other.wants_gpus):
                continue
            if other.ended == BIND_FAILED or (other.ended and stay.latest and not known):
                continue
            if start >= stay.earliest and (stay.latest is None or start < stay.latest):
                found.append((start, other))
        return sorted(found, key=lambda entry: (entry[0], entry[1].id))

    @cached_property
    def _unindexed(self) -> dict[str | None, list[Workload]]:
        """By node, the workloads that the cache does not keep by node."""
        found: dict[str | None, list[Workload]] = {}
        for other in filter(None, (*self._cluster_cache.gone.values(), *self._cluster_cache.claims.items.values())):
            found.setdefault(self._cluster_cache.node_of(other), []).append(other)
        return found

    @cached_property
    def _named(self) -> dict[str, Workload]:
        return {pod.path: pod for pod in self._cluster_cache.pods.items.values()}
