"""Freeing what a killed `gpuledger run` or a reboot left behind, and never while its processes live."""

import os
from collections.abc import Callable, Sequence

from gpuledger.sources.hosts.marks import Census, census, inspect, this_host, user_name
from ledger.client import Client
from ledger.core.model.refusals import Forbidden, StaleAttempt
from ledger.core.model.views import AllocationView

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


def _census_for(allocations: Sequence[AllocationView]) -> Census:
    """Every waiter asks this every second, so all of /proc is read only if a run's own process is gone."""
    found = Census(complete=False)
    for allocation in allocations:
        if allocation.labels.get(KIND) == RUN and this_host().can_see(allocation.labels):
            pid = allocation.labels.get(PID, "")
            try:
                process = inspect(int(pid)) if pid.isdecimal() and len(pid) < 10 else None
            except PermissionError:
                process = None
            if process is None or allocation.id not in process.runs:
                return census()
            found.runs[allocation.id] = [process]
    return found


class Sweeper:
    def __init__(self, client: Client, report: Report) -> None:
        self._client, self._report = client, report
        self._forbidden: set[str] = set()

    def sweep(self, allocations: Sequence[AllocationView]) -> tuple[list[AllocationView], Census]:
        """Release the orphans. Returns the others, and the census that they were judged by."""
        processes, living = _census_for(allocations), []
        for allocation in allocations:
            if not is_orphaned(allocation, processes):
                living.append(allocation)
            elif allocation.id not in self._forbidden:
                self._release(allocation)
        return living, processes

    def _release(self, orphan: AllocationView) -> None:
        try:
            if self._client.release(orphan.id, orphan.attempt, reason="orphaned").changed:
                self._report(f"Released {describe(orphan)}: its processes are gone.")
        except StaleAttempt:
            pass
        except Forbidden:
            self._forbidden.add(orphan.id)
            self._report(f"{describe(orphan)} is dead, but this token may not release it. `gpuledger agent` will.")


def describe(allocation: AllocationView) -> str:
    owner = allocation.labels.get(USER, allocation.asked_by)
    return f"{allocation.id} ({allocation.name}, {owner})" if allocation.name else f"{allocation.id} ({owner})"
