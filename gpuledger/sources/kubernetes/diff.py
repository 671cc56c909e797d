"""Everything on which the ledger and the cluster disagree. It writes to neither."""

import logging

from gpuledger.sources.differences import lasting
from gpuledger.sources.kubernetes.apiserver import ApiServer
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.comparison import Comparison, Difference, is_ours
from gpuledger.sources.kubernetes.facts import KIND
from ledger.client import AsyncClient
from ledger.core.state.from_views import state_of
from ledger.core.state.state import State

log = logging.getLogger(__name__)


async def lasting_differences(api: ApiServer, client: AsyncClient, seconds: float) -> list[Difference]:
    async with api, client:
        return await lasting(lambda: _look(api, client), seconds)


async def _look(api: ApiServer, client: AsyncClient) -> list[Difference]:
    state, cluster_cache = state_of(await client.state()), ClusterCache()
    cluster_cache.pods.expected = lambda: [
        id for id, one in state.allocations.items() if one.ask.labels.get(KIND) == "pod"
    ]
    for informer in cluster_cache.informers(api):
        await informer.list()
    if forbidden := [resource.name for resource in cluster_cache.forbidden()]:
        log.error("Not compared, for lack of the right to list them: %s", ", ".join(forbidden))
    return differences(cluster_cache, state) + intentions(cluster_cache, state)


def differences(cluster_cache: ClusterCache, state: State) -> list[Difference]:
    """In the nodes and in what runs on them, and whatever could not be read."""
    look = Comparison(cluster_cache, state)
    found = [one for name in sorted(cluster_cache.nodes.items.keys() | state.nodes.keys()) for one in look.node(name)]
    for id in sorted(cluster_cache.workload_ids() | state.allocations.keys()):
        if one := look.ending(id) or look.running(id) or _foreign(cluster_cache, state, id):
            found.append(one)
        found += look.doubts(id)
    undecoded = cluster_cache.unreadable()
    return found + [Difference(kind.lower(), key, key, "unreadable", why) for kind, key, why in undecoded]


def intentions(cluster_cache: ClusterCache, state: State) -> list[Difference]:
    """In queues' limits, and in what waits."""
    look = Comparison(cluster_cache, state)
    return look.limits() + [one for id in sorted(cluster_cache.workload_ids()) if (one := look.waiting(id))]


def _foreign(cluster_cache: ClusterCache, state: State, id: str) -> Difference | None:
    allocation = state.allocations.get(id)
    if allocation is None or allocation.held is None or is_ours(allocation) or cluster_cache.workload(id):
        return None
    if allocation.held.node not in cluster_cache.nodes.items or not allocation.held.shares:
        return None
    detail = f"the ledger has it {allocation.state} on {allocation.held.node}, and no pod or claim has that UID"
    return Difference("allocation", id, allocation.ask.name or id, "foreign", detail)
