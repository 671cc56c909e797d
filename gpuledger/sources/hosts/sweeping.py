"""Freeing what a killed `gpuledger run` or a reboot left behind, and never while its processes live."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from gpuledger.sources.hosts.marks import Census, census, inspect, this_host, user_name
from gpuledger.sources.sending import Sent, send
from ledger.client import Client
from ledger.core.model.commands import Release
from ledger.core.model.refusals import Forbidden, StaleAttempt
from ledger.core.model.runs import KIND, NODE, RUN, USER
from ledger.core.model.views import AllocationView

PID, BYPASS = "pid", "bypass"

Report = Callable[[str], None]


def labels_of(kind: str, node: str, user: str, pid: int) -> dict[str, str]:
    return {KIND: kind, NODE: node, USER: user, PID: str(pid), **this_host().labels}


def waiting_on(client: Client, node: str, queue: str | None = None) -> list[AllocationView]:
    return list(client.allocations(state="pending", queue=queue, labels={KIND: RUN, NODE: node}))


def is_orphaned(allocation: AllocationView, processes: Census) -> bool:
    """Whether it is certain that none of its processes is left. The census must be newer than the allocation."""
    host, labels = this_host(), allocation.labels
    if labels.get(KIND) in (RUN, BYPASS) and host.rebooted_since(labels):
        return True
    if labels.get(KIND) != RUN or not host.can_see(labels) or not processes.complete:
        return False
    in_view = not processes.hidden or labels.get(USER) == user_name(os.getuid())
    return in_view and allocation.id not in processes.runs


def census_of(pids: Mapping[str, int | None]) -> Census:
    """Every waiter asks this every second, so all of /proc is read only if the process known of some run is gone."""
    found = Census(complete=False)
    for id, pid in pids.items():
        try:
            process = None if pid is None else inspect(pid)
        except PermissionError:
            process = None
        if process is None or id not in process.runs:
            return census()
        found.runs[id] = [process]
    return found


def _census_for(allocations: Sequence[AllocationView]) -> Census:
    in_view = (one for one in allocations if one.labels.get(KIND) == RUN and this_host().can_see(one.labels))
    pids = {one.id: one.labels.get(PID, "") for one in in_view}
    return census_of({id: int(pid) if pid.isdecimal() and len(pid) < 10 else None for id, pid in pids.items()})


class Sweeper:
    def __init__(self, client: Client, report: Report) -> None:
        self._client, self._report = client, report
        self._forbidden: set[str] = set()

    def sweep(self, allocations: Sequence[AllocationView]) -> tuple[list[AllocationView], Census]:
        """Release the orphans. Returns the others, and the census that they were judged by."""
        processes = _census_for(allocations)
        orphans = {one.id: one for one in allocations if is_orphaned(one, processes)}
        untried = (orphan for id, orphan in orphans.items() if id not in self._forbidden)
        for outcome in release(self._client, untried, "orphaned"):
            orphan = outcome.subject
            if outcome.refusal:
                self._forbidden.add(orphan.id)
                self._report(f"{describe(orphan)} is dead, but this token may not release it. `gpuledger agent` will.")
            elif outcome.changed:
                self._report(f"Released {describe(orphan)}: its processes are gone.")
        return [one for one in allocations if one.id not in orphans], processes


def release(client: Client, dead: Iterable[AllocationView], reason: str) -> Iterator[Sent[AllocationView]]:
    """Leaves out those that have moved on since they were read. Any other refusal but `Forbidden` is raised."""
    for outcome in send(client, ((one, Release(one.id, attempt=one.attempt, reason=reason)) for one in dead)):
        if outcome.refusal is None or isinstance(outcome.refusal, Forbidden):
            yield outcome
        elif not isinstance(outcome.refusal, StaleAttempt):
            raise outcome.refusal


def describe(allocation: AllocationView) -> str:
    owner = allocation.labels.get(USER, allocation.asked_by)
    return f"{allocation.id} ({allocation.name}, {owner})" if allocation.name else f"{allocation.id} ({owner})"
