"""Whether a waiting pod fits a node, by the ledger's own rules on the mirror. The ledger decides again at the bind."""

from msgspec.structs import replace

from api.kubernetes.comparison import Comparison
from api.kubernetes.facts import Malformed, Workload
from api.kubernetes.inventory import Inventory, inventory_of
from api.kubernetes.mirror import Mirror
from api.kubernetes.picture import Picture
from ledger.core import events as ev
from ledger.core import fit, placement
from ledger.core.loads import demand_of
from ledger.core.values import GPU_MILLI, Ask, lineage

BEST = 10
NO_ROOM = "no GPU with room"
WHY = {"node_unavailable": "node is cordoned or missing", "no_capacity": NO_ROOM}


class Fitting:
    def __init__(self, mirror: Mirror, picture: Picture) -> None:
        self._mirror, self._picture = mirror, picture
        self._inventories: dict[str, Inventory] = {}
        mirror.listeners.append(self._ledger_changed)

    def _ledger_changed(self, facts: list[ev.Fact] | None) -> None:
        if facts is None:
            self._inventories.clear()
        for fact in facts or ():
            if isinstance(fact, ev.NodeDeclared | ev.NodeRemoved):
                self._inventories.pop(fact.id, None)

    def ask(self, pod: Workload) -> Ask:
        """The ask that the ledger has, or else a new one, which lacks `gpus` until its node is known.

        Declaring a missing queue could wipe limits that someone is setting this instant. So the ask goes in the
        nearest queue that exists, and the recorder moves it once it is bound: `adopt` declares without replacing.
        """
        state = self._mirror.state
        if known := state.allocations.get(pod.id):
            return known.ask
        ask = Comparison(self._picture, state).ask(pod, pod.share)
        if application := state.applications.get(ask.application or ""):
            return replace(ask, queue=application.queue)
        if ask.queue in state.queues:
            return ask
        return replace(ask, application=None, queue=[path for path in lineage(ask.queue) if path in state.queues][-1])

    def on(self, node: str, pod: Workload, ask: Ask) -> Ask:
        if ask.gpus is not None:
            return ask
        inventory = self._inventories.get(node)
        if inventory is None or not inventory.offers:
            inventory = self._inventories[node] = inventory_of(self._picture, self._mirror.state, node)
        return replace(ask, gpus=inventory.gpus(pod))

    def refusals(self, pod: Workload, nodes: list[str], enough: int | None = None) -> tuple[list[str], dict[str, str]]:
        """The nodes that fit, and why the others do not. Reasons name no node, so the scheduler can add them up."""
        state, ask = self._mirror.state, self.ask(pod)
        if barred := fit.closed(state, ask.queue) + fit.over_quota(state, ask.queue, demand_of(ask)):
            return [], dict.fromkeys(nodes, barred[0].detail)
        fitting, refused = [], {}
        for node in nodes:
            if why := self._why_not(node, pod, ask):
                refused[node] = why
                continue
            fitting.append(node)
            if len(fitting) == enough:
                break
        return fitting, refused

    def _why_not(self, node: str, pod: Workload, ask: Ask) -> str | None:
        state = self._mirror.state
        if node not in state.nodes:
            return "the ledger knows of no GPU on the node"
        try:
            _, reasons = fit.fit(state, self.on(node, pod, ask), node, None)
        except Malformed:
            return "the node does not offer those GPUs"
        return WHY.get(reasons[0].code, reasons[0].detail) if reasons else None

    def score(self, pod: Workload, node: str) -> int:
        """Best fit: a share goes to the fullest device that has room, and whole GPUs to the fullest node."""
        state = self._mirror.state
        if node not in state.nodes or not (devices := state.nodes[node].devices):
            return 0
        if pod.share is None or pod.share.milli == 1000:
            return min(BEST, -(-BEST * state.node_loads[node].used.get(GPU_MILLI, 0) // (1000 * len(devices))))
        chosen = placement.suitable(state, state.nodes[node], pod.share)[: pod.share.count]
        used = sum(state.device_loads[device.id].milli for device in chosen)
        return -(-BEST * used // sum(device.milli for device in chosen)) if chosen else 0
