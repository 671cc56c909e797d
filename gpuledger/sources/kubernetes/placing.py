"""Where a workload runs, against where the ledger has it. No I/O."""

from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace

from gpuledger.sources.kubernetes.asks import Asks
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.difference import Difference, about, is_ours
from gpuledger.sources.kubernetes.facts import Malformed, Workload
from gpuledger.sources.kubernetes.guessing import Guesses
from gpuledger.sources.kubernetes.inventory import Inventory
from ledger.core.model import commands as cmd
from ledger.core.model.values import UNBOUND, Gpus, Portion, Share
from ledger.core.rules.conflicts import Room, seen_share
from ledger.core.state.loads import share_of
from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State


class Placing:
    def __init__(self, cluster_cache: ClusterCache, state: State, inventory: Callable[[str], Inventory]) -> None:
        self._cluster_cache, self._state, self._inventory = cluster_cache, state, inventory
        self._asks = Asks(cluster_cache, state)
        self._guesses: dict[str, Guesses] = {}

    def difference(self, workload: Workload, node: str, allocation: Allocation | None) -> Difference | None:
        held = allocation.held if allocation else None
        if allocation and held and held.node == node and self._is_unmarked(workload, allocation, held):
            mark = cmd.Adopt(workload.id, node, grants=_kept(held), started_at=held.granted_at, assumed=True)
            detail = f"the kubelet chose its devices, and the ledger takes {', '.join(held.devices)} for certain"
            return about(workload, "misplaced", detail, replace(mark, replaces=allocation.attempt))
        if allocation and held and held.node == node and allocation.state in UNBOUND:
            detail = f"it is on {node}, and the ledger has it {allocation.state}"
            return about(workload, "unbound", detail, cmd.Bind(workload.id, allocation.attempt))
        if held and held.node == node and (workload.flaws or node not in self._cluster_cache.nodes.items):
            return None  # What was recorded while it could be told is better than any guess.
        if held and held.node == node and not held.assumed and self._inventory(node).overrules(workload):
            return None
        if held and held.node == node and not held.assumed and self._awaits_its_plugin(workload, node):
            return None
        if node not in self._state.nodes and not self._inventory(node).cards:
            raise Malformed("node", f"{node} has no GPUs that the ledger knows of")
        adopt = self.adopt(workload, node)
        if allocation is not None and allocation.state != "released":
            adopt = replace(adopt, replaces=allocation.attempt)
            if not is_ours(allocation):
                adopt = replace(adopt, ask=None)  # Another scheduler's own ask stands.
        if allocation is None or held is None:
            return about(workload, "unrecorded", f"it runs on {node}", *self._making_way(workload, adopt))
        return self._correction(workload, allocation, held, adopt)

    def last_word(self, workload: Workload, allocation: Allocation) -> cmd.Adopt | None:
        """The correction of a guess, for a workload whose devices were named only as it ended."""
        held = allocation.held
        if held is None or not (held.assumed and held.bound_at and workload.uses) or held.node != workload.node:
            return None
        try:
            adopt = self.adopt(workload, held.node)
        except Malformed:
            return None
        shares, room = known_shares(self._state, adopt), Room(self._state, held.node, leaving_out={workload.id})
        if not shares or not all(self._state.grant(id).assumed for id in room.in_the_way(shares)):
            return None
        return _correcting(replace(adopt, ask=None, replaces=allocation.attempt), allocation)

    def _awaits_its_plugin(self, workload: Workload, node: str) -> bool:
        """A node offers nothing while its kubelet or device plugin restarts, and its pods run on."""
        from_the_plugin = workload.counts and all(use.replicas for use in workload.uses)
        return bool(from_the_plugin) and not self._inventory(node).offers

    def _is_unmarked(self, workload: Workload, allocation: Allocation, held: GrantRecord) -> bool:
        """A grant that was allocated as certain, as older extenders did, to a pod whose devices the kubelet picks."""
        if held.assumed or not (workload.counts and held.shares and is_ours(allocation)) or workload.uses:
            return False
        was_allocated = held.owner is not None or allocation.state in UNBOUND
        return was_allocated and self._inventory(held.node).counted

    def _making_way(self, workload: Workload, adopt: cmd.Adopt) -> tuple[cmd.Adopt, ...]:
        if adopt.node not in self._state.nodes or not workload.counts:
            return (adopt,)
        if self._inventory(adopt.node).sliced:
            guesses, seen = self._guesses_on(adopt.node), adopt.grants and not adopt.assumed
            return (guesses.known(adopt) if seen else guesses.guess(adopt, workload.counts)) or (adopt,)
        if not (adopt.grants and workload.uses and workload.uses[0].replicas):
            return (adopt,)
        # Called a guess, the extender's choice of a card gives way to the kubelet's.
        rivals = sorted({id for portion in adopt.grants for id in self._in_the_way(portion)} - {workload.id})
        return (*(cmd.Adopt(id, adopt.node, replaces=self._state.allocations[id].attempt) for id in rivals), adopt)

    def _guesses_on(self, node: str) -> Guesses:
        def may_leave(id: str, device: str) -> bool:
            return self._state.grant(id).assumed or self._is_unconfirmed(id, device)

        if node not in self._guesses:
            self._guesses[node] = Guesses(self._state, self._inventory(node), may_leave)
        return self._guesses[node]

    def _in_the_way(self, portion: Portion) -> list[str]:
        load = self._state.device_loads.get(portion.device)
        if load is None or load.milli + portion.milli <= self._state.devices[portion.device].spec.milli:
            return []
        return [id for id in load.holders if self._is_unconfirmed(id, portion.device)]

    def _is_unconfirmed(self, id: str, device: str) -> bool:
        """A plugin's pod that the kubelet names elsewhere, or has not named since an older extender picked for it."""
        pod, grant = self._cluster_cache.pods.items.get(id), self._state.grant(id)
        if not (pod and pod.counts and grant.bound_at) or grant.assumed or not (pod.uses or grant.owner):
            return False
        return all(use.replicas and use.id != device for use in pod.uses)

    def _correction(
        self, workload: Workload, allocation: Allocation, held: GrantRecord, adopt: cmd.Adopt
    ) -> Difference | None:
        if not self._is_at(held, adopt):
            there = ", ".join(portion.device for portion in adopt.grants or ()) or adopt.node
            detail = f"it is on {there}, and the ledger has it on {', '.join(held.devices) or held.node}"
            # A guess was wrong from the start. Anything else changed just now.
            if not adopt.grants or adopt.assumed or not _is_guess(workload, held):
                adopt = replace(adopt, started_at=self._drawn_at(workload))
            elif held.assumed:
                adopt = _correcting(adopt, allocation)
            return about(workload, "misplaced", detail, *self._making_way(workload, adopt), doubtful=True)
        if adopt.ask and self._asks.is_relabelled(workload, allocation.ask, adopt.ask):
            detail = f"it is in {adopt.ask.queue} with {adopt.ask.resources or 'no other resources'}"
            if (adopt.grants is None or adopt.assumed) and not held.assumed:
                adopt = replace(adopt, grants=_kept(held), assumed=_is_guess(workload, held))
            adopt = replace(adopt, started_at=None)
            return about(workload, "relabelled", detail, *self._making_way(workload, adopt), doubtful=True)
        return self._better_guess(workload, held, adopt)

    def _drawn_at(self, workload: Workload) -> datetime | None:
        """A reservation shrank when a pod that is not recorded yet took devices out of it."""
        if workload.kind != "reservation":
            return None
        cluster_cache, allocations = self._cluster_cache, self._state.allocations
        others = filter(None, map(cluster_cache.workload, cluster_cache.on_node.get(workload.node or "", ())))
        pods = (pod for pod in others if pod.draws_on == workload.id and not pod.ended)
        new = (pod for pod in pods if not (pod.id in allocations and allocations[pod.id].held))
        return min(filter(None, map(cluster_cache.start_of, new)), default=None)

    def _is_at(self, held: GrantRecord, adopt: cmd.Adopt) -> bool:
        devices = self._state.devices
        if held.node != adopt.node:
            return False
        if adopt.grants is not None and adopt.assumed:
            # Only the sizes are known, and the ledger moves a guess as it needs to.
            same = sorted(one.milli for one in adopt.grants) == sorted(share.milli for share in held.shares)
            return same and all(devices[id].present for id in held.devices)
        if adopt.grants is not None:
            if held.assumed or any(portion.device not in devices for portion in adopt.grants):
                return False
            wanted = (share_of(devices[one.device].spec, one.milli, one.memory_mib) for one in adopt.grants)
            return {(s.device, s.milli, s.memory_mib) for s in wanted} == {
                (s.device, s.milli, s.memory_mib) for s in held.shares
            }
        if adopt.ask is None or adopt.ask.gpus is None:
            return True
        if not (held.assumed or (held.owner and self._inventory(held.node).counted)):
            return True  # The node agent or an annotation that is now gone told the place, and a count tells less.
        # An ask spreads its replicas evenly, so their sum may differ by the rounding.
        off = abs(sum(share.milli for share in held.shares) - adopt.ask.gpus.count * adopt.ask.gpus.milli)
        return off < max(adopt.ask.gpus.count, len(held.shares))

    def _better_guess(self, workload: Workload, held: GrantRecord, adopt: cmd.Adopt) -> Difference | None:
        """A made-up device that has given way to a real one stays, and blocks its successor, until nobody is on it.

        And the ledger moves a guess out of a conflict only to equal shares, while replicas may lie in any split.
        """
        present = [id for id in held.devices if self._state.devices[id].present]
        sliced = bool(workload.counts) and self._inventory(held.node).sliced
        if adopt.grants or not (adopt.ask and adopt.ask.gpus and adopt.replaces and _is_guess(workload, held)):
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
            return about(workload, "misplaced", detail, *moves, doubtful=True) if moves else None
        room = Room(self._state, held.node, leaving_out={workload.id})
        shares = room.guess(adopt.ask.gpus, present) if adopt.ask and adopt.ask.gpus else None
        if shares is None or not room.fits(shares):
            return None
        grants = tuple(Portion(share.device, share.milli) for share in shares)
        return about(workload, "misplaced", detail, replace(adopt, grants=grants, assumed=True), doubtful=True)

    def adopt(self, workload: Workload, node: str) -> cmd.Adopt:
        inventory = self._inventory(node)
        portions = inventory.portions(workload)
        gpus: Gpus | None
        if portions == ():
            gpus = None
        elif portions and not workload.share:
            gpus = Gpus(len(portions), min(1000, max(portion.milli for portion in portions)))
        else:
            gpus = inventory.gpus(workload)
        return cmd.Adopt(
            workload.id,
            node,
            self._asks.of(workload, gpus),
            grants=portions,
            started_at=self._cluster_cache.start_of(workload),
            assumed=bool(portions) and inventory.assumes(workload),
            asked_at=self._asks.asked_at(workload),
        )


def known_shares(state: State, adopt: cmd.Adopt) -> tuple[Share, ...] | None:
    """None for a guess, and for devices that are not declared yet."""
    devices = state.devices
    if adopt.grants is None or adopt.assumed:
        return None
    if any(one.device not in devices or devices[one.device].node != adopt.node for one in adopt.grants):
        return None
    return tuple(seen_share(devices[one.device].spec, one.milli, one.memory_mib) for one in adopt.grants)


def _correcting(adopt: cmd.Adopt, allocation: Allocation) -> cmd.Adopt:
    """In the place of all its guesses, and so in their queue: a move to another follows as an attempt of its own."""
    ask = adopt.ask and replace(allocation.ask, gpus=adopt.ask.gpus)
    started_at = allocation.guesses.since if allocation.guesses else adopt.started_at
    return replace(adopt, ask=ask, started_at=started_at, corrects=True)


def _kept(held: GrantRecord) -> tuple[Portion, ...]:
    return tuple(Portion(share.device, share.milli, share.memory_mib or None) for share in held.shares)


def _is_guess(workload: Workload, held: GrantRecord) -> bool:
    """Older extenders did not mark what they picked for a plugin's pod. Only their grants have an owner."""
    return held.assumed or (held.owner is not None and bool(workload.counts) and all(u.replicas for u in workload.uses))
