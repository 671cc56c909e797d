"""Where the ledger differs from the cluster, and the commands that would put it right. No I/O."""

from gpuledger.sources.kubernetes.asks import Asks
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.difference import Difference, about, is_ours
from gpuledger.sources.kubernetes.endings import Endings
from gpuledger.sources.kubernetes.facts import Malformed, Workload
from gpuledger.sources.kubernetes.inventory import Inventory, inventory_of
from gpuledger.sources.kubernetes.node_comparison import NodeComparison
from gpuledger.sources.kubernetes.offerings import Offerings
from gpuledger.sources.kubernetes.placing import Placing
from gpuledger.sources.kubernetes.queue_limits import QueueLimits
from gpuledger.sources.kubernetes.waiting import Waiting
from ledger.core.model.values import Ask, Gpus
from ledger.core.state.state import State

__all__ = ["Comparison", "Difference", "is_ours", "precedence"]


def precedence(workload: Workload | None) -> tuple[bool, bool, float]:
    """The order of recording: known devices before guesses, and oldest first, so that the newcomer is in conflict.

    Reservations go before all, as one shrinks by what a new pod takes out of it.
    """
    if workload is None:
        return False, False, 0
    start = workload.started_at.timestamp() if workload.started_at else 0
    return workload.kind != "reservation", not workload.uses, start


class Comparison:
    """One look at both sides. Make another once either has changed."""

    def __init__(self, cluster_cache: ClusterCache, state: State) -> None:
        self._cluster_cache, self._state = cluster_cache, state
        self._inventories: dict[str, Inventory] = {}
        self._asks, self._placing = Asks(cluster_cache, state), Placing(cluster_cache, state, self.inventory)
        self._offerings = Offerings(cluster_cache, self.inventory)
        self._endings = Endings(cluster_cache, state, self.inventory, self._placing)
        self._waiting = Waiting(cluster_cache, state, self._offerings)

    def inventory(self, node: str) -> Inventory:
        if node not in self._inventories:
            self._inventories[node] = inventory_of(self._cluster_cache, self._state, node)
        return self._inventories[node]

    def ask(self, workload: Workload, gpus: Gpus | None) -> Ask:
        return self._asks.of(workload, gpus)

    def node(self, name: str) -> list[Difference]:
        return NodeComparison(self._cluster_cache, self._state, self.inventory).differences(name)

    def limits(self) -> list[Difference]:
        return QueueLimits(self._cluster_cache, self._state, self._offerings).differences()

    def ending(self, id: str) -> Difference | None:
        return self._endings.ending(id)

    def missed(self, id: str) -> Difference | None:
        return self._endings.missed(id)

    def waiting(self, id: str) -> Difference | None:
        return self._waiting.difference(id)

    def doubts(self, id: str) -> list[Difference]:
        """What looks like a GPU in a workload and is not understood. The rest of it is recorded all the same."""
        workload = self._cluster_cache.workload(id)
        if workload is None or workload.ended:
            return []
        return [about(workload, "unreadable", doubt.detail) for doubt in workload.doubts]

    def running(self, id: str) -> Difference | None:
        workload, allocation = self._cluster_cache.workload(id), self._state.allocations.get(id)
        if workload is None or workload.ended:
            return None
        held, node = allocation.held if allocation else None, self._cluster_cache.node_of(workload)
        if node is None and workload.kind == "pod":
            if allocation is None or held is None:
                return about(workload, "unreadable", workload.flaws[0].detail) if workload.flaws else None
            return about(workload, "unsettled", f"it has no node, and is {allocation.state} on {held.node}")
        try:
            if node is None:
                raise Malformed("devices", "no ResourceSlice lists the claim's devices")
            found = self._placing.difference(workload, node, allocation) if workload.wants_gpus else None
        except Malformed as error:
            return about(workload, "unreadable", workload.flaws[0].detail if workload.flaws else str(error))
        return found or (about(workload, "unreadable", workload.flaws[0].detail) if workload.flaws else None)
