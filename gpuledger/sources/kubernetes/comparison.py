"""Where the ledger differs from the cluster, and the commands that would put it right. No I/O."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gpuledger.sources.declarations import declared
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.facts import KIND, NAMESPACE, Malformed, Workload, as_id, queue_named
from gpuledger.sources.kubernetes.guessing import Guesses
from gpuledger.sources.kubernetes.inventory import UNHEALTHY, Inventory, inventory_of
from gpuledger.sources.kubernetes.nodes import Machine, ledger_labels
from ledger.core.model import commands as cmd
from ledger.core.model.values import Ask, Gpus, Portion
from ledger.core.rules.conflicts import Room
from ledger.core.state.loads import share_of
from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State

Code = Literal[
    "undeclared",
    "inventory",
    "status",
    "health",
    "deleted",
    "unrecorded",
    "unbound",
    "misplaced",
    "relabelled",
    "ended",
    "missed",
    "orphaned",
    "unsettled",
    "foreign",
    "unreadable",
]


class Difference(Struct, frozen=True, gc=False):
    """`doubtful` says that an out-of-date cache would give the same result, so the cluster must be asked first."""

    kind: str
    id: str
    name: str
    code: Code
    detail: str
    commands: tuple[cmd.Command, ...] = ()
    doubtful: bool = False


def is_ours(allocation: Allocation) -> bool:
    return allocation.ask.labels.get(KIND) in ("pod", "claim")


class Comparison:
    """One look at both sides. Make another once either has changed."""

    def __init__(self, cluster_cache: ClusterCache, state: State) -> None:
        self._cluster_cache, self._state = cluster_cache, state
        self._inventories: dict[str, Inventory] = {}
        self._guesses: dict[str, Guesses] = {}

    def inventory(self, node: str) -> Inventory:
        if node not in self._inventories:
            self._inventories[node] = inventory_of(self._cluster_cache, self._state, node)
        return self._inventories[node]

    def node(self, name: str) -> list[Difference]:
        machine, known = self._cluster_cache.nodes.items.get(name), self._state.nodes.get(name)
        if machine is None:
            return self._deleted(name) if known and known.labels.get(KIND) == "node" else []
        listing, inventory = self._cluster_cache.listings.items.get(name), self.inventory(name)
        flaws = (*machine.flaws, *(listing.flaws if listing else ()))
        found = [Difference("node", name, name, "unreadable", flaw.detail) for flaw in flaws]
        if inventory.cards or (known and known.labels.get(KIND) == "node"):
            found += self._declaration(machine, inventory) + self._status(machine) + self._health(inventory)
        return found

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
        new = cmd.DeclareNode(name, machine.resources, machine.labels, tuple(card.device for card in inventory.cards))
        if known is None:
            return [Difference("node", name, name, "undeclared", f"it has {len(new.devices)} devices", (new,))]
        changed = known.changed_by(new)
        other = " and ".join(field for field in ("devices", "resources", "labels") if field in changed)
        return [Difference("node", name, name, "inventory", f"the ledger has other {other}", (new,))] if other else []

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

    def ending(self, id: str) -> Difference | None:
        """A live allocation whose workload is over. One that is only Terminating still holds its devices."""
        allocation, workload = self._state.allocations.get(id), self._cluster_cache.workload(id)
        if allocation is None or allocation.state == "released" or (workload and not workload.ended):
            return None
        if id in self._cluster_cache.pods.unreadable or id in self._cluster_cache.claims.unreadable:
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
            adopt = self._adopt(workload, node)
        except Malformed:
            return None
        release = cmd.Release(id, reason=workload.ended or "stopped", ended_at=workload.ended_at)
        return _about(workload, "missed", f"it ran on {node}", adopt, release)

    def running(self, id: str) -> Difference | None:
        workload, allocation = self._cluster_cache.workload(id), self._state.allocations.get(id)
        if workload is None or workload.ended:
            return None
        held, node = allocation.held if allocation else None, self._cluster_cache.node_of(workload)
        if node is None and workload.kind == "pod":
            if allocation is None or held is None:
                return None
            return _about(workload, "unsettled", f"it has no node, and is {allocation.state} on {held.node}")
        try:
            if node is None:
                raise Malformed("devices", "no ResourceSlice lists the claim's devices")
            found = self._placed(workload, node, allocation) if workload.wants_gpus else None
        except Malformed as error:
            return _about(workload, "unreadable", workload.flaws[0].detail if workload.flaws else str(error))
        return found or (_about(workload, "unreadable", workload.flaws[0].detail) if workload.flaws else None)

    def _placed(self, workload: Workload, node: str, allocation: Allocation | None) -> Difference | None:
        held = allocation.held if allocation else None
        if allocation and held and held.node == node and allocation.state in ("allocated", "binding"):
            detail = f"it is on {node}, and the ledger has it {allocation.state}"
            return _about(workload, "unbound", detail, cmd.Bind(workload.id, allocation.attempt))
        if held and held.node == node and (workload.flaws or node not in self._cluster_cache.nodes.items):
            return None  # What was recorded while it could be told is better than any guess.
        if held and held.node == node and not held.assumed and self.inventory(node).overrules(workload):
            return None
        if node not in self._state.nodes and not self.inventory(node).cards:
            raise Malformed("node", f"{node} has no GPUs that the ledger knows of")
        adopt = self._adopt(workload, node)
        if allocation is not None and allocation.state != "released":
            adopt = replace(adopt, replaces=allocation.attempt)
            if not is_ours(allocation):
                adopt = replace(adopt, ask=None)  # Another scheduler's own ask stands.
        if allocation is None or held is None:
            return _about(workload, "unrecorded", f"it runs on {node}", *self._making_way(workload, adopt))
        return self._correction(workload, allocation.ask, held, adopt)

    def _making_way(self, workload: Workload, adopt: cmd.Adopt) -> tuple[cmd.Adopt, ...]:
        if adopt.node not in self._state.nodes or not workload.counts:
            return (adopt,)
        if self.inventory(adopt.node).sliced:
            guesses = self._guesses_on(adopt.node)
            return (guesses.known(adopt) if adopt.grants else guesses.guess(adopt, workload.counts)) or (adopt,)
        if not (adopt.grants and workload.uses and workload.uses[0].replicas):
            return (adopt,)
        # Called a guess, the extender's choice of a card gives way to the kubelet's.
        rivals = sorted({id for portion in adopt.grants for id in self._in_the_way(portion)} - {workload.id})
        return (*(cmd.Adopt(id, adopt.node, replaces=self._state.allocations[id].attempt) for id in rivals), adopt)

    def _guesses_on(self, node: str) -> Guesses:
        def may_leave(id: str, device: str) -> bool:
            return self._state.grant(id).assumed or self._is_unconfirmed(id, device)

        if node not in self._guesses:
            self._guesses[node] = Guesses(self._state, self.inventory(node), may_leave)
        return self._guesses[node]

    def _in_the_way(self, portion: Portion) -> list[str]:
        load = self._state.device_loads.get(portion.device)
        if load is None or load.milli + portion.milli <= self._state.devices[portion.device].spec.milli:
            return []
        return [id for id in load.holders if self._is_unconfirmed(id, portion.device)]

    def _is_unconfirmed(self, id: str, device: str) -> bool:
        """A plugin's pod that the extender put there, which was only a count, and that the kubelet has not named."""
        pod, grant = self._cluster_cache.pods.items.get(id), self._state.grant(id)
        if not (pod and pod.counts and grant.bound_at) or grant.assumed:
            return False
        return all(use.replicas and use.id != device for use in pod.uses)

    def _correction(self, workload: Workload, recorded: Ask, held: GrantRecord, adopt: cmd.Adopt) -> Difference | None:
        if not self._is_at(held, adopt):
            there = ", ".join(portion.device for portion in adopt.grants or ()) or adopt.node
            detail = f"it is on {there}, and the ledger has it on {', '.join(held.devices) or held.node}"
            # A guess was wrong from the start. Anything else changed just now.
            adopt = replace(adopt, started_at=adopt.started_at if held.assumed and adopt.grants else None)
            return _about(workload, "misplaced", detail, *self._making_way(workload, adopt), doubtful=True)
        if adopt.ask and self._is_relabelled(workload, recorded, adopt.ask):
            detail = f"it is in {adopt.ask.queue} with {adopt.ask.resources or 'no other resources'}"
            if adopt.grants is None and not held.assumed:
                kept = tuple(Portion(s.device, s.milli, s.memory_mib or None) for s in held.shares)
                adopt = replace(adopt, grants=kept)
            adopt = replace(adopt, started_at=None)
            return _about(workload, "relabelled", detail, *self._making_way(workload, adopt), doubtful=True)
        return self._better_guess(workload, held, adopt)

    def _is_at(self, held: GrantRecord, adopt: cmd.Adopt) -> bool:
        devices = self._state.devices
        if held.node != adopt.node:
            return False
        if adopt.grants is not None:
            if held.assumed or any(portion.device not in devices for portion in adopt.grants):
                return False
            wanted = (share_of(devices[one.device].spec, one.milli, one.memory_mib) for one in adopt.grants)
            return {(s.device, s.milli, s.memory_mib) for s in wanted} == {
                (s.device, s.milli, s.memory_mib) for s in held.shares
            }
        if adopt.ask is None or adopt.ask.gpus is None:
            return True
        if not held.assumed and not self.inventory(held.node).counted:
            return True  # The annotation that told the place is gone, and a count tells less.
        # An ask spreads its replicas evenly, so their sum may differ by the rounding.
        off = abs(sum(share.milli for share in held.shares) - adopt.ask.gpus.count * adopt.ask.gpus.milli)
        return off < max(adopt.ask.gpus.count, len(held.shares))

    def _better_guess(self, workload: Workload, held: GrantRecord, adopt: cmd.Adopt) -> Difference | None:
        """A made-up device that has given way to a real one stays, and blocks its successor, until nobody is on it.

        And the ledger moves a guess out of a conflict only to equal shares, while replicas may lie in any split.
        """
        present = [id for id in held.devices if self._state.devices[id].present]
        sliced = bool(workload.counts) and self.inventory(held.node).sliced
        if adopt.grants or not (adopt.ask and adopt.ask.gpus and adopt.replaces):
            return None
        if len(present) < len(held.devices):
            why = "which the node no longer lists"
        elif sliced and held.assumed and held.conflicted:
            why = "in conflict, though the node has room"
        else:
            return None
        adopt, detail = replace(adopt, started_at=None), f"the ledger has it on {', '.join(held.devices)}, {why}"
        if sliced:
            moves = self._guesses_on(held.node).guess(adopt, workload.counts)
            return _about(workload, "misplaced", detail, *moves, doubtful=True) if moves else None
        room = Room(self._state, held.node, leaving_out={workload.id})
        shares = room.guess(adopt.ask.gpus, present) if adopt.ask and adopt.ask.gpus else None
        if shares is None or not room.fits(shares):
            return None
        grants = tuple(Portion(share.device, share.milli) for share in shares)
        return _about(workload, "misplaced", detail, replace(adopt, grants=grants, assumed=held.assumed), doubtful=True)

    def _is_relabelled(self, workload: Workload, recorded: Ask, seen: Ask) -> bool:
        if recorded.resources != seen.resources:
            return True
        if self._owner(workload) is None or (recorded.application and recorded.application == seen.application):
            return False
        group = workload.membership.pod_group
        if group and recorded.application and group not in self._cluster_cache.groups.items:
            return False  # A PodGroup is often deleted a little before its pods.
        if seen.application in self._state.applications:
            return True
        return recorded.queue != seen.queue

    def _adopt(self, workload: Workload, node: str) -> cmd.Adopt:
        inventory = self.inventory(node)
        portions = inventory.portions(workload)
        if portions and not workload.share:
            gpus = Gpus(len(portions), min(1000, max(portion.milli for portion in portions)))
        else:
            gpus = inventory.gpus(workload)
        return cmd.Adopt(workload.id, node, self.ask(workload, gpus), grants=portions, started_at=workload.started_at)

    def _owner(self, workload: Workload) -> Workload | None:
        """The pod whose keys count: for a claim, the first that it is reserved for."""
        if workload.kind == "pod":
            return workload
        return next(filter(None, (self._cluster_cache.pods.items.get(uid) for _, uid in workload.users)), None)

    def application(self, pod: Workload) -> str | None:
        path = pod.membership.pod_group
        if path is None:
            return pod.membership.application
        group = self._cluster_cache.groups.items.get(path)
        return group.id if group else as_id(path.replace("/", ":"))

    def ask(self, workload: Workload, gpus: Gpus | None) -> Ask:
        owner = self._owner(workload) or workload
        group = self._cluster_cache.groups.items.get(owner.membership.pod_group or "")
        labels = ledger_labels(workload.labels, {KIND: workload.kind, NAMESPACE: workload.namespace})
        queue = (group and group.queue) or owner.membership.queue or queue_named("namespace", workload.namespace)
        return Ask(workload.path, queue, self.application(owner), labels, resources=workload.resources, gpus=gpus)


def _about(workload: Workload, code: Code, detail: str, *commands: cmd.Command, doubtful: bool = False) -> Difference:
    return Difference(workload.kind, workload.id, workload.path, code, detail, commands, doubtful)
