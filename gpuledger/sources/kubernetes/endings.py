"""Workloads that are over, against what the ledger has of them. No I/O."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.difference import Difference, about, is_ours
from gpuledger.sources.kubernetes.facts import KIND, Malformed, Workload
from gpuledger.sources.kubernetes.inventory import Inventory
from gpuledger.sources.kubernetes.past_guesses import PastGuesses
from gpuledger.sources.kubernetes.placing import Placing, known_shares
from gpuledger.sources.kubernetes.pod_endings import BIND_FAILED, interruption
from gpuledger.sources.kubernetes.successors import Stay, Successors
from ledger.core.model import commands as cmd
from ledger.core.model import limits
from ledger.core.model.values import UNBOUND
from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State

# How far a node's clock, which dates a pod's end, is taken to differ from the one that dates the next pod's start.
SKEW = timedelta(seconds=2)
# A kubelet admits or refuses a new pod well within this.
ADMISSION = timedelta(minutes=5)


class Endings:
    def __init__(
        self, cluster_cache: ClusterCache, state: State, inventory: Callable[[str], Inventory], placing: Placing
    ) -> None:
        self._cluster_cache, self._state, self._inventory, self._placing = cluster_cache, state, inventory, placing
        self._successors = Successors(cluster_cache, state, placing)
        self._past_guesses = PastGuesses(cluster_cache, state, placing)

    def ending(self, id: str) -> Difference | None:
        """A live allocation whose workload is over. One that is only Terminating still holds its devices."""
        cluster_cache = self._cluster_cache
        allocation, workload = self._state.allocations.get(id), cluster_cache.workload(id)
        if allocation is None or allocation.state == "released":
            return None
        if workload and not workload.ended:
            return self._needless(workload, allocation)
        kind, name = allocation.ask.labels.get(KIND, "pod"), allocation.ask.name or id
        if workload is None and cluster_cache.cannot_tell(kind, id):
            return None
        last = workload or cluster_cache.gone.get(id)
        if last is None and not is_ours(allocation) and id not in cluster_cache.gone:
            return None
        detail = f"the ledger has it {allocation.state}, and it {'has ended' if workload else 'is gone'}"
        # A pod's end is final. A claim may have been allocated again, and recorded by a copy that is further on.
        doubtful = kind == "claim" or (last is None and id not in cluster_cache.gone)
        commands = self._end(allocation, last)
        return Difference(kind, id, name, "ended" if last else "orphaned", detail, commands, doubtful)

    def missed(self, id: str) -> Difference | None:
        """A workload that came and went unrecorded."""
        last = self._cluster_cache.workload(id) or self._cluster_cache.gone.get(id)
        run = self._run(last) if last and id not in self._state.allocations else None
        return about(last, "missed", f"it ran on {run.node}", run) if last and run else None

    def _needless(self, workload: Workload, allocation: Allocation) -> Difference | None:
        placed_with_claims = workload.claims and workload.node and not (workload.wants_gpus or allocation.held)
        if (workload.delegated or placed_with_claims) and is_ours(allocation):
            end = self._vacated(allocation.id, allocation.held, None) if allocation.held else None
            release = cmd.Release(workload.id, None, allocation.attempt, "delegated", end)
            return about(workload, "ended", "its GPUs are recorded under its claim or the pods that use them", release)
        if workload.terminating and not workload.node and workload.kind == "pod" and allocation.state == "pending":
            release = cmd.Release(workload.id, None, allocation.attempt, interruption(workload))
            return about(workload, "ended", "the ledger has it pending, and it was deleted while it waited", release)
        return None

    def _end(self, allocation: Allocation, last: Workload | None) -> tuple[cmd.Command, ...]:
        id, attempt, held = allocation.id, allocation.attempt, allocation.held
        reason = None if allocation.state == "releasing" else _reason(last) if last else "orphaned"
        if held is None:
            # The release changes nothing after a run, and ends the ask if the run is refused.
            run, release = self._run(last) if last else None, cmd.Release(id, None, attempt, reason)
            return (replace(run, replaces=attempt), release) if run else (release,)
        if last and reason == BIND_FAILED and (last.ran is False or datetime.now(UTC) - held.granted_at < ADMISSION):
            if allocation.state not in UNBOUND:
                return (cmd.Release(id, None, attempt, reason, held.granted_at),)
            errors = ((last.rejection or "").replace("\0", "")[: limits.TEXT_LENGTH],)
            return cmd.Rollback(id, attempt, reason, errors), cmd.Release(id, None, attempt, reason)
        release = cmd.Release(id, None, attempt, reason, self._vacated(id, held, last))
        if last and (correction := self._placing.last_word(last, allocation)):
            return correction, replace(release, attempt=attempt + 1)
        return (release,)

    def _run(self, last: Workload) -> cmd.Adopt | None:
        """A pod that was found failed before any container ran had no device, unless its kubelet says why."""
        node, end = self._cluster_cache.node_of(last), last.ended_at or last.noticed_at
        if node is None or not last.wants_gpus or not (end or last.ended == BIND_FAILED):
            return None
        try:
            adopt = self._placing.adopt(last, node)
        except Malformed:
            return None
        start = adopt.started_at or end
        if start is None or not (cards := self._inventory(node).cards):
            return None
        if end is None or last.ended == BIND_FAILED:
            end = start
        elif not last.ended_at and (shares := known_shares(self._state, adopt)):
            end = self._successors.first_start(Stay(last.id, node, shares, False, start, end)) or end
        end = min(end, datetime.now(UTC))  # The ledger refuses a run that a fast clock puts in the future.
        declared = node in self._state.nodes and all(card.device.id in self._state.devices for card in cards)
        described = None if declared else tuple(card.device for card in cards)
        run = replace(adopt, started_at=min(start, end), ended_at=end, reason=_reason(last), inventory=described)
        return self._past_guesses.placed(run)

    def _vacated(self, id: str, held: GrantRecord, last: Workload | None) -> datetime | None:
        """When a grant's workload ended, or None for now. It ended before another took its room or its name."""
        end, ask = last.ended_at or last.noticed_at if last else None, self._state.allocations[id].ask
        earliest = last.ended_at - SKEW if last and last.ended_at else held.granted_at
        displaced = self._successors.first_start(Stay(id, held.node, held.shares, held.assumed, earliest, end))
        renamed = self._successors.of_name(ask.name, id) if end is None and ask.labels.get(KIND) == "pod" else None
        return min(filter(None, (end, displaced, renamed)), default=None)


def _reason(last: Workload) -> str:
    return last.ended or interruption(last)
