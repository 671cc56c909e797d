"""What one of a device plugin's resource comes to before a node is chosen, for waiting pods and for quotas. No I/O."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property

from msgspec.structs import replace

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.facts import Malformed, Workload
from gpuledger.sources.kubernetes.inventory import Inventory
from gpuledger.sources.kubernetes.nodes import Machine
from ledger.core.model import limits
from ledger.core.model.values import Gpus


class Offerings:
    """Where nodes differ, the answer is the largest, so that no limit is stricter than the one that it copies."""

    def __init__(self, cluster_cache: ClusterCache, inventory: Callable[[str], Inventory]) -> None:
        self._cluster_cache, self._inventory = cluster_cache, inventory

    @cached_property
    def _kinds(self) -> list[Inventory]:
        """One node of each kind. A cluster has few kinds, however many nodes."""
        kinds = {
            (*machine.offered.items(), *machine.pools, *_listed_models(machine)): name
            for name, machine in self._cluster_cache.nodes.items.items()
            if machine.offered
        }
        return [self._inventory(name) for name in kinds.values()]

    @cached_property
    def models(self) -> dict[str, set[str | None]]:
        """Of the devices behind each resource that a node offers."""
        found: dict[str, set[str | None]] = {}
        for kind in self._kinds:
            for resource, offer in kind.offers.items():
                found.setdefault(resource, set()).update(device.model for device in offer.devices)
        return found

    @cached_property
    def block_mib(self) -> int:
        return max((machine.block_mib or 1 for machine in self._cluster_cache.nodes.items.values()), default=1)

    def milli(self, resource: str) -> int:
        """Beside a device list, one of a resource may be a slot that takes a whole card."""
        offering = (kind for kind in self._kinds if resource in kind.offers)
        replicas = min((kind.offers[resource].replicas if kind.counted else 1 for kind in offering), default=1)
        return max(1, 1000 // replicas)

    def gpus(self, pod: Workload) -> Gpus:
        if asked := pod.share or pod.wanted:
            return asked
        found = []
        for kind in self._kinds:
            with suppress(Malformed):
                found.append(kind.gpus(pod))
        whole = Gpus(min(sum(pod.counts.values()), limits.DEVICES_PER_NODE))
        largest = max(found, key=lambda gpus: (gpus.count * gpus.milli, gpus.count), default=whole)
        models = {model for resource in pod.counts for model in self.models.get(resource, ())}
        if None in models or not (models and self.models.keys() - pod.counts.keys()):
            return replace(largest, models=None)
        return replace(largest, models=tuple(sorted(filter(None, models)))[: limits.MODELS])


def _listed_models(machine: Machine) -> set[str | None]:
    return {card.device.model for card in machine.register.cards} if machine.register else set()
