"""Where queues' limits differ from the cluster's quotas. No I/O."""

from collections import defaultdict
from decimal import Decimal

from msgspec.structs import replace

from gpuledger.sources.kubernetes import quotas
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.difference import Difference
from gpuledger.sources.kubernetes.formats.resources import is_counted
from gpuledger.sources.kubernetes.offerings import Offerings
from gpuledger.sources.kubernetes.quotas import Amounts, Quota
from ledger.core.model import limits
from ledger.core.model.commands import DeclareQueue
from ledger.core.model.values import GPU_MILLI, GPU_MILLI_OF, is_derived, nonzero
from ledger.core.rules.queues import yields
from ledger.core.state.records import Queue
from ledger.core.state.state import State

NO_QUOTA = "kubernetes"
"""The source of a queue that has no quota. Declared with it, a queue keeps any limits that an admin has just set."""

CORES = ("nvidia.com/gpucores", "volcano.sh/vgpu-cores")
"""A pod asks for these as well as for a number of GPUs, so both limits hold. It asks for one or another of the rest."""

RATIO = "koordinator.sh/gpu-memory-ratio"


class QueueLimits:
    def __init__(self, cluster_cache: ClusterCache, state: State, offerings: Offerings) -> None:
        self._cluster_cache, self._state, self._offerings = cluster_cache, state, offerings

    def differences(self) -> list[Difference]:
        """Parents before their children."""
        wanted = self._quotas()
        copied = {path for path, queue in self._state.queues.items() if queue.source in quotas.SOURCES}
        found = [
            Difference(kind.lower(), key, key, "unreadable", doubt.detail)
            for kind, store in self._cluster_cache.quota_stores.values()
            for key, quota in sorted(store.items.items())
            for doubt in quota.doubts
        ]
        for path in sorted(wanted.keys() | copied):
            found += self._of_queue(path, wanted.get(path))
        return found

    def _of_queue(self, path: str, quota: Quota | None) -> list[Difference]:
        known = self._state.queues.get(path)
        command, doubt = self._declaration(quota) if quota else (DeclareQueue(path, source=NO_QUOTA), None)
        if yields(command, known) or (known and not self._may_replace(known, quota)):
            return []
        found = [Difference("queue", path, path, "unreadable", doubt)] if doubt else []
        if _stands(known, command):
            return found
        detail = f"the ledger has other limits than {quota.source}" if quota else "its quota is gone from the cluster"
        return [*found, Difference("queue", path, path, "limits", detail, (command,))]

    def _declaration(self, quota: Quota) -> tuple[DeclareQueue, str | None]:
        """With why it lacks a limit that the quota has, if it does."""
        (most, doubt), least = self._max(quota), self._in_ledger(quota.guaranteed)
        least = nonzero({key: min(amount, most.get(key, amount)) for key, amount in least.items()})
        return DeclareQueue(quota.queue, most, least, source=quota.source if most or least else NO_QUOTA), doubt

    def _may_replace(self, known: Queue, quota: Quota | None) -> bool:
        """Not another system's limits, nor those of an object that may still be there, unseen."""
        if known.source in (None, NO_QUOTA) or (quota and quota.source == known.source):
            return True
        if known.source not in quotas.SOURCES:
            return False
        store = self._cluster_cache.quota_stores[known.source][1]
        unreadable = {f"root.{name.replace('.', '_')}" for key in store.unreadable for name in key.split("/")}
        return self._cluster_cache.has_listed(store) and known.path not in unreadable

    def _quotas(self) -> dict[str, Quota]:
        found: dict[str, Quota] = {}
        for source in reversed(quotas.SOURCES):
            own: dict[str, Quota] = {}
            for _, quota in sorted(self._cluster_cache.quota_stores[source][1].items.items()):
                own[quota.queue] = _within(quota, own[quota.queue]) if quota.queue in own else quota
            found |= {path: quota for path, quota in _leaves(own).items() if quota.max or quota.guaranteed}
        return found

    def _max(self, quota: Quota) -> tuple[dict[str, int], str | None]:
        """A limit on one device plugin's resource is none on another's, except in Kueue, which admits no other."""
        most, models = self._in_ledger(quota.max), self._offerings.models
        named = set(filter(is_counted, quota.max))
        others = models.keys() - named
        if quota.source == quotas.KUEUE or not (named and others and GPU_MILLI in most):
            return most, None
        total, by_model = most.pop(GPU_MILLI), defaultdict[str | None, Decimal](Decimal)
        for name in sorted(named):
            for model in models.get(name, ()):
                by_model[model] += quota.max[name] * self._offerings.milli(name)
        if None in by_model or any(by_model.keys() & models[other] for other in others):
            return most, f"its GPUs have no limit, since no model tells {min(named)} from {min(others)}"
        return most | {f"{GPU_MILLI_OF}{model}": min(int(amount), total) for model, amount in by_model.items()}, None

    def _in_ledger(self, amounts: Amounts) -> dict[str, int]:
        found = defaultdict[str, Decimal](Decimal)
        for name, amount in amounts.items():
            if name not in CORES and not (name == RATIO and "koordinator.sh/gpu-core" in amounts):
                key, unit = self._unit(name)
                found[key] += amount * unit
        for name in amounts.keys() & CORES:
            key, unit = self._unit(name)
            found[key] = min(amounts[name] * unit, found.get(key, Decimal("inf")))
        return {key: int(amount) for key, amount in sorted(found.items()) if amount <= limits.AMOUNT}

    def _unit(self, resource: str) -> tuple[str, Decimal | int]:
        if resource not in quotas.UNITS:
            return GPU_MILLI, self._offerings.milli(resource)
        key, unit = quotas.UNITS[resource]
        return key, self._offerings.block_mib if resource in quotas.BLOCKS else unit


def _stands(known: Queue | None, command: DeclareQueue) -> bool:
    """No queue is made for a quota without GPUs: most are of namespaces that never use one."""
    if known is None:
        return not any(map(is_derived, command.max | command.guaranteed))
    same = (known.max, nonzero(known.guaranteed)) == (command.max, command.guaranteed)
    return same and command.source in (known.source, NO_QUOTA)


def _within(quota: Quota, outer: Quota) -> Quota:
    most = {name: min(amount, outer.max.get(name, amount)) for name, amount in quota.max.items()}
    return replace(quota, max=outer.max | most)


def _leaves(tree: dict[str, Quota]) -> dict[str, Quota]:
    """Each within the limits of those above it. Pods are only in leaves, whose queues are all right under `root`."""
    found = {}
    for path in tree.keys() - {quota.parent for quota in tree.values()}:
        quota, above, passed = tree[path], tree[path].parent, {path}
        while above is not None and above in tree and above not in passed:
            passed.add(above)
            quota, above = _within(quota, tree[above]), tree[above].parent
        found[path] = quota
    return found
