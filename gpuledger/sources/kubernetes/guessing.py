"""Keeps what is only guessed of a pod's devices from showing as a conflict. No I/O.

The kubelet hands out time-slicing replicas from any devices of a resource, in any split. So a guess takes whatever
room there is, and gives way wherever the kubelet names another pod. Only pods that overfill the node are a conflict.
"""

from collections import Counter
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from gpuledger.sources.kubernetes.inventory import Inventory
from ledger.core.model.commands import Adopt
from ledger.core.model.values import Portion
from ledger.core.state.state import State

Spread = Counter[str]
"""Milli by device."""


class Guesses:
    """One time-sliced node, as it will be once the commands given so far have run: they are sent together.

    `may_leave` says whether an allocation is perhaps not on a device that the ledger has it on.
    """

    def __init__(self, state: State, inventory: Inventory, may_leave: Callable[[str, str], bool]) -> None:
        self._state, self._inventory, self._may_leave = state, inventory, may_leave
        self._pools = {
            resource: [device.id for device in offer.devices if device.id in state.devices]
            for resource, offer in inventory.offers.items()
        }
        held = state.oldest_first(state.node_loads[inventory.node].held)
        self._spreads = {id: Spread({one.device: one.milli for one in state.grant(id).shares}) for id in held}
        self._planned: dict[str, Adopt] = {}

    def guess(self, adopt: Adopt, counts: dict[str, int]) -> tuple[Adopt, ...] | None:
        """The command for a pod whose devices are unknown, which keeps what it can of its last guess.

        None where the node has no room for it.
        """
        before, spread = self._spreads.get(adopt.id, Spread()), Spread()
        free = self._free(leaving_out=adopt.id)
        for resource, count in counts.items():
            milli = count * self._replica(resource)
            for device in self._pools[resource]:
                kept = max(0, min(before[device], free[device], milli))
                spread[device], free[device], milli = kept, free[device] - kept, milli - kept
            if (rest := self._take(free, resource, milli)) is None:
                return None
            spread += rest
        return (self._plan(_as_guess(adopt, spread)),)

    def known(self, adopt: Adopt) -> tuple[Adopt, ...] | None:
        """The commands for a pod on the devices that it names, its own last. None where nobody can make room."""
        free, moved = self._free(leaving_out=adopt.id), dict[str, Spread]()
        free.subtract(_spread(adopt.grants or ()))
        for resource, pool in self._pools.items():
            for device in pool:
                for id, spread in reversed(self._spreads.items()):
                    if free[device] >= 0 or id == adopt.id or not spread[device] or not self._is_loose(id, device):
                        continue
                    milli = min(spread[device], -free[device] + free[device] % self._replica(resource))
                    if (elsewhere := self._take(free, resource, milli)) is not None:
                        moved[id] = moved.get(id, spread) - Spread({device: milli}) + elsewhere
                        free[device] += milli
        if any(free[portion.device] < 0 for portion in adopt.grants or ()):
            return None
        moves = [
            _as_guess(Adopt(id, adopt.node, replaces=self._state.allocations[id].attempt), spread)
            for id, spread in moved.items()
        ]
        # Where they trade places with its own last guess, that is given up first.
        if any(spread.keys() & self._spreads.get(adopt.id, ()) for spread in moved.values()):
            moves.insert(0, _as_guess(adopt, Spread()))
        return tuple(self._plan(command) for command in (*moves, adopt))

    def _replica(self, resource: str) -> int:
        return max(1, 1000 // self._inventory.offers[resource].replicas)

    def _is_loose(self, id: str, device: str) -> bool:
        if id not in self._state.allocations:
            return False
        return self._planned[id].assumed if id in self._planned else self._may_leave(id, device)

    def _free(self, leaving_out: str) -> Spread:
        free = Spread({id: self._state.devices[id].spec.milli for pool in self._pools.values() for id in pool})
        for id, spread in self._spreads.items():
            if id != leaving_out:
                free.subtract(spread)
        return free

    def _take(self, free: Spread, resource: str, milli: int) -> Spread | None:
        """Out of `free`: healthy devices first, and of those the fullest that takes it all, or else the emptiest.

        In whole replicas where those suffice, as a card of three has a milli to spare.
        """
        room = {id: free[id] for id in self._pools[resource] if free[id] > 0}
        if sum(room.values()) < milli:
            return None
        whole = {id: left - left % self._replica(resource) for id, left in room.items()}
        room = whole if sum(whole.values()) >= milli else room
        taken = Spread()
        while milli:
            device = min(
                (id for id in room if room[id]),
                key=lambda id: (not self._state.devices[id].healthy, room[id] < milli, abs(room[id] - milli)),
            )
            taken[device] = min(room.pop(device), milli)
            free[device], milli = free[device] - taken[device], milli - taken[device]
        return taken

    def _plan(self, adopt: Adopt) -> Adopt:
        if earlier := self._planned.get(adopt.id):
            adopt = replace(adopt, replaces=(earlier.replaces or 0) + 1)
        self._planned[adopt.id], self._spreads[adopt.id] = adopt, _spread(adopt.grants or ())
        return adopt


def _spread(portions: Iterable[Portion]) -> Spread:
    return Spread({portion.device: portion.milli for portion in portions})


def _as_guess(adopt: Adopt, spread: Spread) -> Adopt:
    grants = tuple(Portion(id, milli) for id, milli in sorted(spread.items()))
    return replace(adopt, grants=grants, assumed=True, corrects=False)
