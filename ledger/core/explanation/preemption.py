"""The fewest evictions from borrowing queues that let an ask or a gang in.

The problem contains set cover, so this is a branch and bound with a budget of steps, and says whether it finished.
The budget is not time: one position of the log always gives one answer.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from ledger.core.explanation import shortage
from ledger.core.explanation.trials import release, trial, try_grant
from ledger.core.model.answers import Placement
from ledger.core.model.events import Allocated, Event
from ledger.core.model.stored import store_shares
from ledger.core.model.values import GPU_MILLI, Ask, is_within, lineage
from ledger.core.placement import fit
from ledger.core.rules.decide import LEDGER
from ledger.core.rules.victims import may_evict, with_gangs
from ledger.core.state.apply import apply
from ledger.core.state.loads import demand_of
from ledger.core.state.records import Allocation
from ledger.core.state.state import State

STEPS = 10_000
STEPS_FOR_A_MEMBER = 300
STEPS_FOR_A_NODE = 1_000
MOST_FOR_AN_ASK = 400


class Found(NamedTuple):
    victims: list[str]
    placements: tuple[Placement, ...]


class Search:
    """Use it inside a trial, once whatever is `releasing` has been released. `complete`: no budget ran out."""

    def __init__(self, state: State, waiting: Sequence[Allocation]) -> None:
        self.state, self.waiting, self.queue = state, waiting, waiting[0].ask.queue
        self.complete, self._steps, self._floor = True, STEPS, 0
        self._pool = self._evictable(id for load in state.node_loads.values() for id in load.held)
        # For each shape of ask and each node: how many must go at least, and a size that breaks ties.
        self._ranks: dict[str, dict[str, tuple[float, int]]] = {}

    def run(self) -> Found | None:
        if placements := try_grant(self.state, self.waiting)[0]:
            return Found([], placements)
        if len(self.waiting) == 1:
            return self._one_by_one(larger=False)
        # Evicting a large holder for one member may make room for the next, or be a waste.
        plans = [self._trimmed(plan) for larger in (False, True) if (plan := self._one_by_one(larger))]
        return self._smaller(min(plans, key=lambda plan: len(plan.victims), default=None))

    def _spend(self, steps: int = 1) -> bool:
        if self._steps - steps < self._floor:
            self.complete = False
            return False
        self._steps -= steps
        return True

    def _evictable(self, ids: Iterable[str]) -> set[str]:
        return {id for id in ids if may_evict(self.state, [id], self.queue)}

    def _one_by_one(self, larger: bool) -> Found | None:
        """The fewest for each member in turn, hardest first."""
        state = self.state
        victims: list[str] = []
        placements = []
        self._ranks.clear()
        with trial(state):
            for member in sorted(self.waiting, key=_hardest_first):
                place, reasons = fit.fit(state, member.ask, None, None, member.id)
                if place is None or reasons:
                    if (best := self._best_node(member, victims, larger)) is None:
                        return None
                    self._unrank(state.grant(id).node for id in best[1])
                    release(state, best[1])
                    victims += best[1]
                    place, _ = fit.fit(state, member.ask, best[0], None, member.id)
                if place is None:
                    return None
                self._unrank([place[0]])
                grant = Allocated(member.id, member.attempt + 1, place[0], store_shares(place[1]), None, None)
                apply(state, Event(state.seq + 1, state.time, LEDGER.name, grant))
                placements.append(Placement(member.id, place[0], state.grant(member.id).devices))
        return self._tried(victims, placements)

    def _best_node(self, member: Allocation, gone: list[str], larger: bool) -> tuple[str, list[str]] | None:
        state, ask, pool = self.state, member.ask, self._pool.difference(gone)
        quota = shortage.in_quotas(state, ask, pool).least
        ranks = self._ranks.setdefault(repr((ask.gpus, ask.resources, ask.node_selector)), {})
        for id in state.nodes.keys() - ranks.keys():
            here = state.node_loads[id].held & pool
            size = max((state.grant(one).charge.get(GPU_MILLI, 0) for one in here), default=0)
            ranks[id] = shortage.on_node(state, state.nodes[id], ask, here).least, -size if larger else size
        # Each member has its part of the budget, so that the first cannot leave the last without a place.
        self._steps = max(STEPS // len(self.waiting), STEPS_FOR_A_MEMBER)
        best, limit = None, MOST_FOR_AN_ASK
        for least, size, id in sorted((max(least, quota, 1), size, id) for id, (least, size) in ranks.items()):
            if least > limit or not self._spend():
                self.complete &= best is not None or least == inf
                break
            self._floor = max(0, self._steps - STEPS_FOR_A_NODE)
            victims = self._descend(member, id, pool, limit)
            if not quota and self._steps > self._floor:
                ranks[id] = limit + 1 if victims is None else len(victims), size
            if victims is not None:
                best, limit = (id, victims), len(victims) - 1
            self._floor = 0
        return best

    def _unrank(self, nodes: Iterable[str]) -> None:
        for id in nodes:
            for ranks in self._ranks.values():
                ranks.pop(id, None)

    def _descend(self, member: Allocation, node: str, pool: set[str], limit: int) -> list[str] | None:
        """The fewest out of `pool`, and no more than `limit`, that make room on one node."""
        state = self.state
        if not self._spend():
            return None
        if not fit.fit(state, member.ask, node, None, member.id)[1]:
            return []
        least, holders = self._shortage(member.ask, node, pool)
        best, pool = None, set(pool)
        for id in holders:
            if least > limit or self._steps <= self._floor:
                self.complete &= least > limit
                break
            going = with_gangs(state, [id])
            if len(going) <= limit and may_evict(state, going, self.queue):
                with trial(state):
                    release(state, going)
                    rest = self._descend(member, node, pool.difference(going), limit - len(going))
                if rest is not None:
                    best = going + rest
                    limit = len(best) - 1
            # Every plan with this holder in it has now been seen.
            pool.discard(id)
        return best

    def _shortage(self, ask: Ask, node: str, pool: set[str]) -> shortage.Shortage:
        state = self.state
        here = self._evictable(state.node_loads[node].held & pool)
        short = shortage.on_node(state, state.nodes[node], ask, here)
        if short.least < inf:
            short = shortage.worst([short, shortage.in_quotas(state, ask, pool)])
        if short.least:
            return short
        # What is left is a reservation, or a limit that depends on the devices chosen: on a model, or on memory.
        limited = [path for path in lineage(ask.queue) if state.queues[path].max]
        sharing = {id for id in pool if limited and is_within(state.allocations[id].ask.queue, limited[0])}
        return shortage.Shortage(1, sorted(here) + sorted(sharing - here))

    def _tried(self, victims: list[str], places: Collection[Placement] = ()) -> Found | None:
        with trial(self.state):
            release(self.state, victims)
            placements, _ = try_grant(self.state, self.waiting, places)
        return Found(victims, placements) if placements else None

    def _trimmed(self, plan: Found) -> Found:
        """Spare whomever a later member's evictions made it needless to evict."""
        self._steps = STEPS
        for spared in plan.victims:
            rest = with_gangs(self.state, [id for id in plan.victims if id != spared])
            if len(rest) < len(plan.victims) and self._spend(len(rest) + len(self.waiting)):
                plan = self._tried(rest) or plan
        return plan

    def _smaller(self, plan: Found | None) -> Found | None:
        """Try every smaller set of victims for a gang, unless counting GPUs shows that there can be none."""
        pool, self.complete, self._steps = sorted(self._pool), True, STEPS
        least = max(1, self._least_by_gpus())
        for size in range(int(min(least, len(pool) + 1)), len(plan.victims) if plan else len(pool) + 1):
            for victims in combinations(pool, size):
                if not self._spend(size + len(self.waiting)):
                    return plan
                allowed = len(with_gangs(self.state, victims)) == size and may_evict(self.state, victims, self.queue)
                if allowed and (smaller := self._tried(list(victims))):
                    return smaller
        return plan

    def _least_by_gpus(self) -> float:
        state = self.state
        off = {node.id for node in state.nodes.values() if node.cordoned or node.missing}
        free = sum(
            device.spec.milli - state.device_loads[id].milli
            for id, device in state.devices.items()
            if device.healthy and not device.instances and device.node not in off
        )
        needed = sum(demand_of(member.ask).get(GPU_MILLI, 0) for member in self.waiting)
        return shortage.to_cover(needed - free, [state.grant(id).charge.get(GPU_MILLI, 0) for id in self._pool])


def _hardest_first(member: Allocation) -> tuple[bool, int, str]:
    ask = member.ask
    return not (ask.node_selector or (ask.gpus and ask.gpus.models)), -demand_of(ask).get(GPU_MILLI, 0), member.id
