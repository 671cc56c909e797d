"""Where the ledger's nodes and devices differ from the cluster's. No I/O."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from gpuledger.sources.declarations import declared
from gpuledger.sources.kubernetes import identities
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.difference import Difference
from gpuledger.sources.kubernetes.facts import KIND, Flaw, doubt
from gpuledger.sources.kubernetes.formats import kai
from gpuledger.sources.kubernetes.inventory import UNHEALTHY, Inventory
from gpuledger.sources.kubernetes.nodes import Machine, ledger_labels
from ledger.core.model import commands as cmd
from ledger.core.state.state import State

# KAI starts a reservation pod first, and binds the group's first member once that has named its card.
RESERVING = timedelta(minutes=2)


class NodeComparison:
    def __init__(self, cluster_cache: ClusterCache, state: State, inventory: Callable[[str], Inventory]) -> None:
        self._cluster_cache, self._state, self._inventory = cluster_cache, state, inventory

    def differences(self, name: str) -> list[Difference]:
        machine, known = self._cluster_cache.nodes.items.get(name), self._state.nodes.get(name)
        if machine is None:
            return self._deleted(name) if known and known.labels.get(KIND) == "node" else []
        listing, inventory = self._cluster_cache.listings.items.get(name), self._inventory(name)
        flaws = (*machine.flaws, *(listing.flaws if listing else ()), *inventory.doubts, *self._kept_for_nobody(name))
        found = [Difference("node", name, name, "unreadable", flaw.detail) for flaw in flaws]
        if known and self._may_be_listed_unseen(known.devices, inventory):
            return found + self._status(machine)
        if inventory.cards or (known and known.labels.get(KIND) == "node"):
            found += self._declaration(machine, inventory) + self._status(machine) + self._health(inventory)
        return found

    def _kept_for_nobody(self, name: str) -> list[Flaw]:
        workloads = map(self._cluster_cache.workload, sorted(self._cluster_cache.on_node.get(name, ())))
        live, settled = [one for one in workloads if one and not one.ended], datetime.now(UTC) - RESERVING
        groups = {use.group for one in live for use in one.uses}
        return [
            doubt(kai.GROUP, f"{one.path} reserves a card for a group that has no pods, so nobody is charged for it")
            for one in live
            if one.keeps and one.keeps.group not in groups and (one.created_at or settled) <= settled
        ]

    def _may_be_listed_unseen(self, known: tuple[str, ...], inventory: Inventory) -> bool:
        """Devices that only a forbidden kind of object lists have not left their node."""
        cluster_cache = self._cluster_cache
        blind = cluster_cache.is_forbidden(cluster_cache.slices) or cluster_cache.is_forbidden(cluster_cache.listings)
        return blind and bool(known) and not any(card.device.id in known for card in inventory.cards)

    def _deleted(self, name: str) -> list[Difference]:
        commands: list[cmd.Command] = []
        if not self._state.nodes[name].missing:
            commands.append(cmd.SetNodeStatus(name, missing=True, reason="deleted from Kubernetes"))
        if not self._state.node_loads[name].held:
            commands.append(cmd.RemoveNode(name))
        detail = "the ledger has it, and the cluster does not"
        return [Difference("node", name, name, "deleted", detail, tuple(commands), doubtful=True)] if commands else []

    def _declaration(self, machine: Machine, inventory: Inventory) -> list[Difference]:
        name, known = machine.name, declared(self._state, machine.name)
        kept = identities.kept_labels(self._state, name) if inventory.counted or self._offers_nothing(machine) else {}
        labels = ledger_labels(machine.labels, {KIND: "node"} | kept) if kept else machine.labels
        new = cmd.DeclareNode(name, machine.resources, labels, tuple(card.device for card in inventory.cards))
        if known is None:
            return [Difference("node", name, name, "undeclared", f"it has {len(new.devices)} devices", (new,))]
        changed = known.changed_by(new)
        other = " and ".join(field for field in ("devices", "resources", "labels") if field in changed)
        return [Difference("node", name, name, "inventory", f"the ledger has other {other}", (new,))] if other else []

    def _offers_nothing(self, machine: Machine) -> bool:
        """As for a moment after its kubelet restarts. What the node agent noted is still true then."""
        cluster_cache, name = self._cluster_cache, machine.name
        listing = cluster_cache.listings.items.get(name)
        return not (machine.pools or machine.register or (listing and listing.cards) or name in cluster_cache.slices_of)

    def _status(self, machine: Machine) -> list[Difference]:
        name, known = machine.name, self._state.nodes.get(machine.name)
        if (machine.cordoned, not machine.ready) == ((known.cordoned, known.missing) if known else (False, False)):
            return []
        status = "not Ready" if not machine.ready else "unschedulable" if machine.cordoned else None
        command = cmd.SetNodeStatus(name, machine.cordoned, not machine.ready, status and f"{status} in Kubernetes")
        return [Difference("node", name, name, "status", f"it is {status or 'schedulable'} in the cluster", (command,))]

    def _health(self, inventory: Inventory) -> list[Difference]:
        """A device that someone else marked unhealthy is theirs to clear."""
        found = []
        for card in inventory.cards:
            id, known = card.device.id, self._state.devices.get(card.device.id)
            if not card.healthy and (known is None or known.healthy):
                command, detail = cmd.SetDeviceHealth(id, False, UNHEALTHY), "it is unhealthy in the cluster"
            elif card.healthy and known and not known.healthy and known.reason == UNHEALTHY:
                command, detail = cmd.SetDeviceHealth(id, True), "it is healthy in the cluster"
            else:
                continue
            found.append(Difference("device", id, inventory.node, "health", detail, (command,)))
        return found
