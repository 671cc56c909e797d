"""Keeps applications' gang sizes, and ends an application once Kubernetes has nothing left of it."""

import time

from gpuledger.sources.kubernetes.asks import Asks
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.facts import KIND
from gpuledger.sources.kubernetes.pod_endings import BIND_FAILED
from gpuledger.sources.mirror import Mirror
from gpuledger.sources.sending import send_async
from ledger.client import AsyncClient
from ledger.core.model import commands as cmd
from ledger.core.model.refusals import ApplicationEnded, InUse, NotFound

# The members from which an application's origin and outcome are judged.
SAMPLE = 1000


class Applications:
    def __init__(self, client: AsyncClient, mirror: Mirror, cluster_cache: ClusterCache, idle_seconds: float) -> None:
        self._client, self._mirror = client, mirror
        self._cluster_cache, self._idle_seconds = cluster_cache, idle_seconds
        self._idle_since: dict[str, float] = {}

    async def tend(self) -> None:
        await send_async(self._client, ((one.id, one) for one in self._resized()))
        now = time.monotonic()
        self._idle_since = {id: self._idle_since.get(id, now) for id in self._idle()}
        for id, since in self._idle_since.items():
            if now - since >= self._idle_seconds and await self._end(id):
                self._idle_since[id] = float("inf")

    def _resized(self) -> list[cmd.DeclareApplication]:
        """`adopt` declares an application as a gang of one. A PodGroup knows better."""
        known = self._mirror.state.applications
        return [
            cmd.DeclareApplication(group.id, application.queue, group.min_members)
            for group in self._cluster_cache.groups.items.values()
            if (application := known.get(group.id))
            and application.state != "ending"
            and application.min_members != group.min_members
        ]

    def _idle(self) -> set[str]:
        """Ending an application evicts its members, so only one with none, not even a waiting pod, may be ended."""
        state, cluster_cache = self._mirror.state, self._cluster_cache
        idle = (
            state.applications.keys()
            - state.members.keys()
            - {group.id for group in cluster_cache.groups.items.values()}
        )
        if idle:
            asks = Asks(cluster_cache, state)
            idle -= {asks.application(pod) for pod in cluster_cache.pods.items.values() if not pod.ended}
        return idle

    async def _end(self, id: str) -> bool:
        """False if it has a member after all. Only the ledger can tell, as one may be adopted this very instant."""
        members = [member async for member in self._client.allocations(application=id, limit=SAMPLE)]
        if not (members and all(KIND in member.labels for member in members)):
            return True  # Someone else's.
        if any(member.state != "released" for member in members):
            return False
        failed = any(member.reason in ("failed", BIND_FAILED) for member in members)
        try:
            await self._client.end_application(id, "failed" if failed else "completed", if_empty=True)
        except InUse:
            return False
        except (ApplicationEnded, NotFound):
            pass  # Another copy was quicker.
        return True
