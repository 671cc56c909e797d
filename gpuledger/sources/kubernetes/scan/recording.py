"""The state that an empty ledger would reach if the watcher recorded a snapshot into it."""

from datetime import UTC, datetime

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.comparison import Comparison, precedence
from gpuledger.sources.kubernetes.diff import differences
from gpuledger.sources.kubernetes.difference import Difference
from gpuledger.sources.kubernetes.scan.snapshot import Unread
from ledger.core.model.refusals import Refusal
from ledger.core.rules.decide import LEDGER, decide
from ledger.core.state.state import State

# The rounds in which guesses may still make way for each other. Most clusters need none.
CORRECTIONS = 5


def record(cluster_cache: ClusterCache) -> tuple[State, list[Unread]]:
    """The state, and what is missing from it."""
    state, now = State(), datetime.now(UTC)
    refusals: dict[tuple[str, str], str] = {}

    def run(found: list[Difference]) -> bool:
        before = state.seq
        for one in found:
            try:
                for command in one.commands:
                    decide(state, command, LEDGER, now)
            except Refusal as refusal:
                refusals[one.kind, one.id] = refusal.detail
            state.journal = None
        return state.seq > before

    look = Comparison(cluster_cache, state)
    run([one for name in sorted(cluster_cache.nodes.items) for one in look.node(name)])
    look, ids = Comparison(cluster_cache, state), sorted(cluster_cache.workload_ids())
    run([one for id in sorted(ids, key=lambda id: precedence(cluster_cache.workload(id))) if (one := look.running(id))])
    left = differences(cluster_cache, state)
    for _ in range(CORRECTIONS):
        if not run(left):
            break
        left = differences(cluster_cache, state)
    return state, [Unread(one.kind, one.name, refusals.get((one.kind, one.id), one.detail)) for one in left]
