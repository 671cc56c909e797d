"""Guesses the devices of a run that was over before anyone saw it. No I/O.

The ledger would pick any, as it does not look at who held what then. And a guess that has ended never moves again.
"""

from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.facts import Malformed, Workload
from gpuledger.sources.kubernetes.placing import Placing, known_shares
from gpuledger.sources.kubernetes.pod_endings import BIND_FAILED
from ledger.core.model.commands import Adopt
from ledger.core.model.values import EARLIEST, LATEST, Gpus, Share
from ledger.core.rules.conflicts import Room
from ledger.core.state.state import State


class _Occupant(NamedTuple):
    id: str
    start: datetime
    end: datetime
    shares: tuple[Share, ...]
    assumed: bool


class PastGuesses:
    """It knows what is held now, what the cluster still shows, and its own guesses. The mirror forgets the rest."""

    def __init__(self, cluster_cache: ClusterCache, state: State, placing: Placing) -> None:
        self._cluster_cache, self._state, self._placing = cluster_cache, state, placing
        self._occupants: dict[str, list[_Occupant]] = {}

    def placed(self, run: Adopt) -> Adopt:
        """The run on devices that had room for it throughout. Unchanged if it names its own, or none had."""
        state, gpus, start, end = self._state, run.ask and run.ask.gpus, run.started_at, run.ended_at
        if run.named is not None or run.inventory is not None or not (gpus and start and end):
            return run
        if run.node not in self._occupants:
            self._occupants[run.node] = self._on(run.node)
        then = [one for one in self._occupants[run.node] if one.id != run.id and one.start < end and start < one.end]
        left_since = [id for id in state.nodes[run.node].devices if state.vacated.get(id, EARLIEST) > start]
        for occupants in (then, [one for one in then if not one.assumed]):
            room = self._room(run.node, occupants)
            if shares := _fitting(room, gpus, left_since) or _fitting(room, gpus, []):
                self._occupants[run.node].append(_Occupant(run.id, start, end, shares, True))
                return replace(run, devices=tuple(sorted(share.device for share in shares)), assumed=True)
        return run

    def _on(self, node: str) -> list[_Occupant]:
        state, held = self._state, self._state.node_loads[node].held
        found = [
            _Occupant(id, one.granted_at, LATEST, one.shares, one.assumed) for id in held if (one := state.grant(id))
        ]
        unplaced = []
        for other in self._unrecorded(node):
            try:
                adopt = self._placing.adopt(other, node)
            except Malformed:
                continue
            start, end = adopt.started_at or EARLIEST, other.ended_at or other.noticed_at or LATEST
            if shares := known_shares(state, adopt):
                found.append(_Occupant(other.id, start, end, shares, False))
            elif end == LATEST and not other.ended and adopt.ask and adopt.ask.gpus:
                unplaced.append((start, other.id, adopt.ask.gpus))
        # Those that still run are recorded next, oldest first, and where the ledger would guess them.
        room = self._room(node, [one for one in found if one.end == LATEST])
        for start, id, gpus in sorted(unplaced):
            if shares := room.guess(gpus):
                room.add(id, shares)
                found.append(_Occupant(id, start, LATEST, shares, True))
        return found

    def _unrecorded(self, node: str) -> list[Workload]:
        cluster_cache, held = self._cluster_cache, self._state.node_loads[node].held
        shown = filter(None, map(cluster_cache.workload, cluster_cache.on_node.get(node, ())))
        others = (*shown, *self._gone.get(node, ()))
        return [one for one in others if one.id not in held and one.wants_gpus and one.ended != BIND_FAILED]

    @cached_property
    def _gone(self) -> dict[str | None, list[Workload]]:
        found: dict[str | None, list[Workload]] = {}
        for one in filter(None, self._cluster_cache.gone.values()):
            found.setdefault(one.node, []).append(one)
        return found

    def _room(self, node: str, occupants: list[_Occupant]) -> Room:
        room = Room(self._state, node, leaving_out=self._state.node_loads[node].held)
        for id, shares in {one.id: one.shares for one in occupants}.items():
            room.add(id, shares)
        return room


def _fitting(room: Room, gpus: Gpus, avoided: list[str]) -> tuple[Share, ...] | None:
    shares = room.guess(gpus, taken=avoided)
    of_its_model = not gpus.models or all(share.model in gpus.models for share in shares or ())
    return shares if shares and of_its_model and room.fits(shares) else None
