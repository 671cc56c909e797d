"""Keeps what is only guessed of a pod's devices from showing as a conflict. No I/O.

The kubelet hands out time-slicing replicas from any devices, and a guess takes equal shares of them. So a guess is
spread as wide as it must be to fit, and other guesses make way for it.
"""

from collections.abc import Collection
from copy import copy, deepcopy

from msgspec.structs import replace

from ledger.core.commands import Adopt
from ledger.core.loads import share_of
from ledger.core.rules.conflicts import Room
from ledger.core.state import State
from ledger.core.values import Ask, Gpus, Portion, Share


class Guesses:
    """Adoptions that are sent together must leave room for each other, so each is entered in a scratch room."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._rooms: dict[str, Room] = {}
        self._planned: set[str] = set()

    def fitted(self, adopt: Adopt) -> tuple[Adopt, ...]:
        """The commands for an adoption on a time-sliced node. Its own comes last."""
        if adopt.node not in self._rooms:
            self._rooms[adopt.node] = Room(self._state, adopt.node)
        room = self._rooms[adopt.node]
        before = [id for id, load in room.loads.items() if adopt.id in load.holders]
        for id in before:
            room.loads[id].remove(adopt.id)
        self._planned.add(adopt.id)
        if adopt.grants is None and adopt.ask and adopt.ask.gpus:
            return self._guessed(adopt, adopt.ask, _spreads(adopt.ask.gpus, len(room.loads)), before)
        known = (one for one in adopt.grants or () if one.device in room.loads)
        room.add(adopt.id, [share_of(self._state.devices[one.device].spec, one.milli, one.memory_mib) for one in known])
        return (adopt,)

    def _guessed(self, adopt: Adopt, ask: Ask, spreads: list[Gpus], before: Collection[str]) -> tuple[Adopt, ...]:
        room, moves = self._rooms[adopt.node], list[Adopt]()
        gpus = next((gpus for gpus in spreads if _fitting(room, gpus, before)), None)
        # Until its own command, a pod that is being corrected is still where it was, and nobody can move there.
        for spread in () if gpus or before else spreads:
            if cleared := self._cleared(adopt, spread):
                (room, moves), gpus = cleared, spread
                self._rooms[adopt.node] = room
                self._planned.update(move.id for move in moves)
                break
        if gpus is None:
            return (adopt,)
        room.add(adopt.id, room.guess(gpus, before) or ())
        return (*moves, replace(adopt, ask=replace(ask, gpus=gpus)))

    def _cleared(self, adopt: Adopt, gpus: Gpus) -> tuple[Room, list[Adopt]] | None:
        """The room after other guesses have moved out of this one's way, and the commands that move them."""
        room, moves = copy(self._rooms[adopt.node]), list[Adopt]()
        room.loads = deepcopy(room.loads)
        wanted = room.guess(gpus) or ()
        for id in sorted({id for share in wanted for id in room.loads[share.device].holders} - self._planned):
            other, grant = self._state.allocations[id], self._state.grant(id)
            if room.fits(wanted) or not grant.assumed or other.ask.gpus is None:
                continue
            room.remove(id, grant.shares)
            room.add(adopt.id, wanted)
            elsewhere = _fitting(room, other.ask.gpus, grant.devices)
            room.remove(adopt.id, wanted)
            room.add(id, elsewhere or grant.shares)
            if elsewhere and elsewhere != grant.shares:
                # A new guess keeps the devices of the last, so they are named first, and then called a guess again.
                named = tuple(Portion(share.device, share.milli) for share in elsewhere)
                moves.append(Adopt(id, adopt.node, grants=named, replaces=other.attempt))
                moves.append(Adopt(id, adopt.node, replaces=other.attempt + 1))
        return (room, moves) if wanted and room.fits(wanted) else None


def _spreads(gpus: Gpus, devices: int) -> list[Gpus]:
    total = gpus.count * gpus.milli
    return [replace(gpus, count=count, milli=total // count) for count in range(gpus.count, devices + 1)]


def _fitting(room: Room, gpus: Gpus, preferred: Collection[str]) -> tuple[Share, ...] | None:
    shares = room.guess(gpus, preferred)
    if shares is None or not room.fits(shares) or (gpus.models and any(s.model not in gpus.models for s in shares)):
        return None
    return shares
