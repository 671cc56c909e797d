"""Whether a waiting pod fits a node, by the ledger's own rules on the mirror. The ledger decides again at the bind."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.comparison import Comparison
from gpuledger.sources.kubernetes.facts import Malformed, Workload
from gpuledger.sources.kubernetes.inventory import Inventory, inventory_of
from gpuledger.sources.kubernetes.visibility import UNNAMED, visible_names
from gpuledger.sources.mirror import Mirror
from ledger.core.model import events as ev
from ledger.core.model.values import Ask, lineage
from ledger.core.placement import best_fit, fit
from ledger.core.state.loads import charge_of, demand_of

BEST = 10
SHAPES = 32
RESERVED = "the room or the quota is reserved for another ask"


class Verdict(NamedTuple):
    """What a node has to say of an ask, whatever its queue."""

    why_not: str | None
    charge: tuple[tuple[str, int], ...] = ()
    devices: int = 0
    score: int = 0


class Fitting:
    def __init__(self, mirror: Mirror, cluster_cache: ClusterCache) -> None:
        self._mirror, self._cluster_cache = mirror, cluster_cache
        self._inventories: dict[str, Inventory] = {}
        self._shapes: dict[str, dict[str, Verdict]] = {}
        mirror.listeners.append(self._ledger_changed)

    def _ledger_changed(self, facts: list[ev.Fact] | None) -> None:
        if facts is None:
            self._inventories.clear()
            self._shapes.clear()
        for fact in facts or ():
            if isinstance(fact, ev.NodeDeclared | ev.NodeRemoved):
                self._inventories.pop(fact.id, None)
        # The state notes each node that changes, for an index that a mirror has no other use for.
        changed = self._mirror.state.free_room.stale
        for verdicts in self._shapes.values():
            for node in changed:
                verdicts.pop(node, None)
        changed.clear()

    def ask(self, pod: Workload) -> Ask:
        """The ask that a first grant has fixed, or else a new one, which lacks `gpus` until its node is known.

        Declaring a missing queue could wipe limits that someone is setting this instant. So the ask goes in the
        nearest queue that exists, and the recorder moves it once it is bound: `adopt` declares without replacing.
        """
        state = self._mirror.state
        if (known := state.allocations.get(pod.id)) and known.attempt:
            return known.ask
        ask = Comparison(self._cluster_cache, state).ask(pod, pod.share)
        if application := state.applications.get(ask.application or ""):
            return replace(ask, queue=application.queue)
        if ask.queue in state.queues:
            return ask
        return replace(ask, application=None, queue=[path for path in lineage(ask.queue) if path in state.queues][-1])

    def on(self, node: str, pod: Workload, ask: Ask) -> Ask:
        return ask if ask.gpus is not None else replace(ask, gpus=self._inventory(node).gpus(pod))

    def visible_names(self, node: str) -> dict[str, str] | None:
        return visible_names(self._mirror.state, self._inventory(node))

    def leaves_to_dra(self, node: str, pod: Workload) -> bool:
        """Whether the scheduler serves the pod's resources there with a claim, which is what holds the devices."""
        if not pod.counts or node not in self._cluster_cache.slices_of:
            return False
        return pod.counts.keys().isdisjoint(self._inventory(node).offers)

    def _inventory(self, node: str) -> Inventory:
        inventory = self._inventories.get(node)
        if inventory is None or not inventory.offers:
            inventory = self._inventories[node] = inventory_of(self._cluster_cache, self._mirror.state, node)
        return inventory

    def refusals(self, pod: Workload, nodes: list[str], enough: int | None = None) -> tuple[list[str], dict[str, str]]:
        """The nodes that fit, and why the others do not. Reasons name no node, so the scheduler can add them up."""
        state, ask = self._mirror.state, self.ask(pod)
        count = ask.gpus.count if ask.gpus else 0
        if barred := fit.closed(state, ask.queue) + fit.over_quota(state, ask.queue, demand_of(ask), count):
            return [], dict.fromkeys(nodes, barred[0].detail)
        verdict, fitting, refused = self._verdicts(pod, ask), [], {}
        limited = any(state.queues[path].max or state.queues[path].max_devices for path in lineage(ask.queue))
        beyond = cache(lambda charge, devices: bool(fit.over_quota(state, ask.queue, dict(charge), devices)))
        for node in nodes:
            why, charge, devices, _ = verdict(node)
            # Where the best fit is beyond a queue's limit, other devices of the node may be within it.
            if not why and beyond(charge, devices):
                reasons = fit.fit(state, self.on(node, pod, ask), node, None, pod.id)[1]
                why = reasons[0].detail if reasons else None
            elif not why and devices and state.reserved.of_party and (limited or node in state.reserved.on_node):
                why = RESERVED if fit.fit(state, self.on(node, pod, ask), node, None, pod.id)[1] else None
            if why:
                refused[node] = why
                continue
            fitting.append(node)
            if len(fitting) == enough:
                break
        return fitting, refused

    def scores(self, pod: Workload, nodes: list[str]) -> list[int]:
        verdict = self._verdicts(pod, self.ask(pod))
        return [verdict(node).score for node in nodes]

    def _verdicts(self, pod: Workload, ask: Ask) -> Callable[[str], Verdict]:
        """Pods of one shape come in crowds, and between two of them only a node or so has changed."""
        shape = repr((ask.resources, ask.gpus, pod.counts))
        known = self._shapes[shape] = self._shapes.pop(shape, {})
        if len(self._shapes) > SHAPES:
            del self._shapes[next(iter(self._shapes))]
        return lambda node: known.get(node) or known.setdefault(node, self._judge(node, pod, ask))

    def _judge(self, name: str, pod: Workload, ask: Ask) -> Verdict:
        state = self._mirror.state
        if (node := state.nodes.get(name)) is None:
            return Verdict("the ledger knows of no GPU on the node")
        if node.cordoned or node.missing:
            return Verdict("the node is cordoned or missing")
        if self.leaves_to_dra(name, pod):
            return Verdict(None)
        if pod.share and self.visible_names(name) is None:
            return Verdict(UNNAMED)
        if short := best_fit.lacking(state, node, ask):
            return Verdict(f"too little {' and '.join(short)}")
        try:
            shares = best_fit.pick(state, node, self.on(name, pod, ask).gpus, {})
        except Malformed:
            return Verdict("the node does not offer those GPUs")
        if not shares:
            return Verdict("no GPU with room")
        # Best fit: a share goes to the fullest device that has room, and whole GPUs to the fullest node.
        devices = node.devices if shares[0].milli >= best_fit.WHOLE else [share.device for share in shares]
        used = sum(state.device_loads[id].milli for id in devices)
        score = -(-BEST * used // sum(state.devices[id].spec.milli for id in devices))
        return Verdict(None, tuple(charge_of(ask.resources, shares).items()), len(shares), score)
