"""Room on a node as adoption sees it, and counting conflicted workloads in once there is some."""

from collections.abc import Collection, Iterable

from ledger.core.model import events as ev
from ledger.core.model.stored import store_shares
from ledger.core.model.values import Device, Gpus, Share
from ledger.core.rules.checks import Facts
from ledger.core.state.availability import why_unavailable
from ledger.core.state.loads import DeviceLoad, share_of
from ledger.core.state.records import GrantRecord
from ledger.core.state.state import State


def seen_share(device: Device, milli: int, memory_mib: int | None) -> Share:
    """Memory is not counted on a device that is not known to have any: that would be a conflict with nobody."""
    return share_of(device, milli, None if device.memory_mib is None else memory_mib)


class Room:
    """A scratch copy of one node's devices, on which contenders count like holders and moves can be tried out."""

    def __init__(self, state: State, node: str, leaving_out: Collection[str] = ()) -> None:
        self.state = state
        self.loads = {id: DeviceLoad() for id in state.nodes[node].devices}
        for id, load in self.loads.items():
            real = state.device_loads[id]
            for allocation, share in (real.holders | real.contenders).items():
                if allocation not in leaving_out:
                    load.add(allocation, share)

    def add(self, allocation: str, shares: Iterable[Share]) -> None:
        for share in shares:
            self.loads[share.device].add(allocation, share)

    def remove(self, allocation: str, shares: Iterable[Share]) -> None:
        for share in shares:
            self.loads[share.device].remove(allocation)

    def _overlapping(self, id: str) -> set[str]:
        """Who is on the same silicon through MIG."""
        device = self.state.devices[id]
        others = [device.spec.parent] if device.spec.parent else device.instances
        return {holder for other in others if other in self.loads for holder in self.loads[other].holders}

    def fits(self, shares: Iterable[Share]) -> bool:
        return all(
            self.loads[share.device].has_room(self.state.devices[share.device].spec, share.milli, share.memory_mib)
            and not self._overlapping(share.device)
            for share in shares
        )

    def in_the_way(self, shares: Iterable[Share]) -> list[str]:
        """Who is on the devices that have no room for these shares, oldest first."""
        full = [share.device for share in shares if not self.fits([share])]
        return self.state.oldest_first(
            {id for device in full for id in {*self.loads[device].holders, *self._overlapping(device)}}
        )

    def guess(
        self, gpus: Gpus, preferred: Collection[str] = (), taken: Collection[str] = ()
    ) -> tuple[Share, ...] | None:
        """The likeliest devices for a workload, with room or not. None if the node has too few."""
        records = [
            device
            for device in (self.state.devices[id] for id in self.loads if id not in taken)
            if device.spec.parent not in preferred
            and (device.spec.id in preferred or (device.present and not device.instances))
        ]
        of_model = [device for device in records if gpus.models and device.spec.model in gpus.models]
        ranked = []
        for position, device in enumerate(of_model if len(of_model) >= gpus.count else records):
            spec, load = device.spec, self.loads[device.spec.id]
            share = seen_share(spec, gpus.milli, gpus.memory_mib)
            full, free = not self.fits([share]), spec.milli - load.milli
            unavailable = why_unavailable(self.state, device) is not None
            # Best fit where there is room; where there is none, the smallest overlap.
            ranked.append((full, spec.id not in preferred, unavailable, -free if full else free, position, share))
        return tuple(entry[-1] for entry in sorted(ranked)[: gpus.count]) if len(ranked) >= gpus.count else None

    def guess_again(self, gpus: Gpus | None, grant: GrantRecord) -> tuple[Share, ...] | None:
        """The likeliest devices now for an assumed grant. Shares that are not the ask's own keep their sizes."""
        if any(self.state.devices[id].instances for id in grant.devices):
            return None  # The card was seen, and only the MIG instance was not.
        if gpus is not None and [share.milli for share in grant.shares] == [gpus.milli] * gpus.count:
            return self.guess(gpus, grant.devices)
        moved: list[Share] = []
        for share in sorted(grant.shares, key=lambda share: -share.milli):
            like = Gpus(1, share.milli, share.memory_mib, (share.model,) if share.model else None)
            found = self.guess(like, grant.devices, [one.device for one in moved])
            if found is None:
                return None
            moved += found
        return tuple(moved)


def resolve(state: State, node: str, moving_guesses: bool = True) -> Facts:
    """Count in every contender of a node that now has room, oldest first."""
    while state.node_loads[node].conflicted and (fact := _next_resolved(state, node, moving_guesses)):
        yield fact


def _next_resolved(state: State, node: str, moving_guesses: bool) -> ev.Resolved | None:
    waiting = state.oldest_first([id for id in state.node_loads[node].held if state.grant(id).conflicted])
    room, crowded = Room(state, node, leaving_out=set(waiting)), Room(state, node)
    for id in waiting:
        allocation, grant = state.allocations[id], state.grant(id)
        if room.fits(grant.shares):
            return ev.Resolved(id, allocation.attempt, node, store_shares(grant.shares))
        if moving_guesses and grant.assumed:
            # Its devices were a guess, so any with room beside everyone else will do.
            crowded.remove(id, grant.shares)
            shares = crowded.guess_again(allocation.ask.gpus, grant)
            if shares is not None and crowded.fits(shares):
                return ev.Resolved(id, allocation.attempt, node, store_shares(shares))
            crowded.add(id, grant.shares)
        room.add(id, grant.shares)
    return None
