"""Freeing what a killed `gpuledger run` or a reboot left behind, and never while its processes live."""

import os
from collections.abc import Callable, Sequence

from api.hosts.marks import Census, census, this_host, user_name
from ledger.client import Client
from ledger.core.refusals import Forbidden, StaleAttempt
from ledger.core.views import AllocationView

KIND, NODE, USER, PID = "gpuledger/kind", "gpuledger/node", "user", "pid"
RUN, BYPASS = "run", "bypass"

Report = Callable[[str], None]


def labels_of(kind: str, node: str, user: str, pid: int) -> dict[str, str]:
    return {KIND: kind, NODE: node, USER: user, PID: str(pid), **this_host().labels}


def waiting_on(client: Client, node: str) -> list[AllocationView]:
    """The runs that wait for a node, in the order in which they asked."""
    found = client.allocations(state="pending", labels={KIND: RUN, NODE: node})
    return sorted(found, key=lambda waiter: (waiter.asked_at, waiter.id))


def is_orphaned(allocation: AllocationView, processes: Census) -> bool:
    """Whether it is certain that none of its processes is left. The census must be newer than the allocation."""
    host, labels = this_host(), allocation.labels
    if labels.get(KIND) in (RUN, BYPASS) and host.rebooted_since(labels):
        return True
    if labels.get(KIND) != RUN or not host.can_see(labels) or not processes.complete:
        return False
    in_view = not processes.hidden or labels.get(USER) == user_name(os.getuid())
    return in_view and allocation.id not in processes.runs


def sweep(client: Client, allocations: Sequence[AllocationView], report: Report) -> tuple[list[AllocationView], Census]:
    """Release the orphans. Returns the others, and the census that they were judged by."""
    processes = census() if allocations else Census()
    living = []
    for allocation in allocations:
        if not is_orphaned(allocation, processes):
            living.append(allocation)
            continue
        try:
            if client.release(allocation.id, allocation.attempt, reason="orphaned").changed:
                report(f"Released {describe(allocation)}: its processes are gone.")
        except (Forbidden, StaleAttempt):
            pass  # A token may be good for its own allocations only. The agent's is good for all.
    return living, processes


def describe(allocation: AllocationView) -> str:
    owner = allocation.labels.get(USER, allocation.asked_by)
    return f"{allocation.id} ({allocation.name}, {owner})" if allocation.name else f"{allocation.id} ({owner})"
