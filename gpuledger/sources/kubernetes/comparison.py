"""Where the ledger differs from the cluster, and the commands that would put it right. No I/O."""

from gpuledger.sources.kubernetes.asks import Asks
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.difference import Difference, about, is_ours
from gpuledger.sources.kubernetes.facts import KIND, Malformed, Workload
from gpuledger.sources.kubernetes.inventory import Inventory, inventory_of
from gpuledger.sources.kubernetes.node_comparison import NodeComparison
from gpuledger.sources.kubernetes.placing import Placing
from ledger.core.model import commands as cmd
from ledger.core.model.values import Ask, Gpus
from ledger.core.state.state import State

__all__ = ["Comparison", "Difference", "is_ours"]


class Comparison:
    """One look at both sides. Make another once either has changed."""

    def __init__(self, cluster_cache: ClusterCache, state: State) -> None:
        self._cluster_cache, self._state = cluster_cache, state
        self._inventories: dict[str, Inventory] = {}
        self._asks, self._placing = Asks(cluster_cache, state), Placing(cluster_cache, state, self.inventory)

    def inventory(self, node: str) -> Inventory:
        if node not in self._inventories:
            self._inventories[node] = inventory_of(self._cluster_cache, self._state, node)
        return self._inventories[node]

    def ask(self, workload: Workload, gpus: Gpus | None) -> Ask:
        return self._asks.of(workload, gpus)

    def node(self, name: str) -> list[Difference]:
        return NodeComparison(self._cluster_cache, self._state, self.inventory).differences(name)

    def ending(self, id: str) -> Difference | None:
        """A live allocation whose workload is over. One that is only Terminating still holds its devices."""
        allocation, workload = self._state.allocations.get(id), self._cluster_cache.workload(id)
        if allocation is None or allocation.state == "released" or (workload and not workload.ended):
            return None
        if workload is None and self._cluster_cache.cannot_tell(allocation.ask.labels.get(KIND), id):
            return None
        last = workload or self._cluster_cache.gone.get(id)
        if last is None and not is_ours(allocation) and id not in self._cluster_cache.gone:
            return None
        reason = None if allocation.state == "releasing" else (last.ended or "stopped") if last else "orphaned"
        release = (cmd.Release(id, None, allocation.attempt, reason, last.ended_at if last else None),)
        kind, name = allocation.ask.labels.get(KIND, "pod"), allocation.ask.name or id
        detail = f"the ledger has it {allocation.state}, and it {'has ended' if workload else 'is gone'}"
        # A pod's end is final. A claim may have been allocated again, and recorded by a copy that is further on.
        doubtful = kind == "claim" or (last is None and id not in self._cluster_cache.gone)
        return Difference(kind, id, name, "ended" if last else "orphaned", detail, release, doubtful)

    def missed(self, id: str) -> Difference | None:
        """A workload that came and went unrecorded. A pod that failed before any container ran had no device."""
        workload = self._cluster_cache.workload(id) or self._cluster_cache.gone.get(id)
        if workload is None or id in self._state.allocations or not workload.wants_gpus:
            return None
        over = workload.ended_at is not None if workload.ended else id in self._cluster_cache.gone
        node = self._cluster_cache.node_of(workload)
        if not over or node is None or node not in self._state.nodes:
            return None
        try:
            adopt = self._placing.adopt(workload, node)
        except Malformed:
            return None
        release = cmd.Release(id, reason=workload.ended or "stopped", ended_at=workload.ended_at)
        return about(workload, "missed", f"it ran on {node}", adopt, release)

    def running(self, id: str) -> Difference | None:
        workload, allocation = self._cluster_cache.workload(id), self._state.allocations.get(id)
        if workload is None or workload.ended:
            return None
        held, node = allocation.held if allocation else None, self._cluster_cache.node_of(workload)
        if node is None and workload.kind == "pod":
            if allocation is None or held is None:
                return None
            return about(workload, "unsettled", f"it has no node, and is {allocation.state} on {held.node}")
        try:
            if node is None:
                raise Malformed("devices", "no ResourceSlice lists the claim's devices")
            found = self._placing.difference(workload, node, allocation) if workload.wants_gpus else None
        except Malformed as error:
            return about(workload, "unreadable", workload.flaws[0].detail if workload.flaws else str(error))
        return found or (about(workload, "unreadable", workload.flaws[0].detail) if workload.flaws else None)
