"""Who may be evicted for an ask, and who must go with them."""

from collections.abc import Iterable, Sequence

from ledger.core.model.values import is_derived, is_within, lineage
from ledger.core.state.loads import add_amounts
from ledger.core.state.state import State


def with_gangs(state: State, victims: Sequence[str]) -> list[str]:
    """A gang that would fall below its size goes whole."""
    going = dict.fromkeys(victims)
    for id in dict.fromkeys(state.allocations[victim].ask.application for victim in victims):
        application = state.applications.get(id) if id else None
        if application is not None and application.min_members > 1:
            members = state.members[application.id].ids
            active = {one for one in members if state.allocations[one].state not in ("pending", "releasing")}
            if len(active - set(victims)) + application.completed < application.min_members:
                going |= dict.fromkeys(sorted(active))
    return list(going)


def may_evict(state: State, victims: Iterable[str], asking: str) -> bool:
    """Whether all are of other queues than `asking`, and each of those keeps its guarantee without them.

    A holder of GPUs is judged by GPU amounts alone: a guarantee of CPUs does not shield borrowed GPUs.
    """
    lost: dict[str, dict[str, int]] = {}
    judged: set[tuple[str, str]] = set()
    for id in victims:
        queue, grant = state.allocations[id].ask.queue, state.grant(id)
        if queue == asking:
            return False
        # What moves between two children stays with their parent.
        for path in lineage(queue):
            if state.queues[path].guaranteed and not is_within(asking, path):
                add_amounts(lost.setdefault(path, {}), grant.charge, 1)
                judged.update((path, name) for name in grant.charge if is_derived(name) or not grant.shares)
    return all(
        state.queue_loads[path].used[name] - lost[path][name] >= state.queues[path].guaranteed.get(name, 0)
        for path, name in judged
    )
