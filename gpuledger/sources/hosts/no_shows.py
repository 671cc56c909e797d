"""Waiters that died where their processes cannot be seen, as on another machine or in another container.

A waiter that lives takes its turn within a look, so one that lets many go by is taken for dead. A mistake is safe: a
pending ask holds nothing, and one that was granted meanwhile is not released.
"""

from collections.abc import Iterable, Mapping

from gpuledger.sources.hosts.sweeping import Report, describe, release
from ledger.client import Client
from ledger.core.model.views import AllocationView

TURN_LOOKS = 30
LATE_LOOKS = 3


class NoShows:
    def __init__(self, client: Client, report: Report) -> None:
        self._client, self._report = client, report
        self.due: dict[str, int] = {}
        """For how many looks in a row each could have been granted."""
        self.passed: set[str] = set()

    def start_over(self) -> None:
        """What kept this run from the ledger may have kept the others too."""
        self.due = {}

    def look(self, unseen: Iterable[str], readable: Mapping[str, AllocationView]) -> None:
        """`unseen` could start now, and their processes are not in view. A token may read only some of them."""
        self.due = {id: self.due.get(id, 0) + 1 for id in unseen}
        for id, looks in self.due.items():
            name = describe(readable[id]) if id in readable else id
            if looks >= TURN_LOOKS:
                self._pass(id, name, readable.get(id))
            elif looks == LATE_LOOKS:
                self._report(f"It is the turn of {name}, which has about {TURN_LOOKS} s to take it.")

    def _pass(self, id: str, name: str, waiter: AllocationView | None) -> None:
        outcomes = list(release(self._client, [waiter], "expired")) if waiter else []
        if waiter and not outcomes:
            return
        if outcomes and not outcomes[0].refusal:
            self._report(f"Released {name}: it did not take its turn.")
        else:
            self._report(f"Passed {name}: it does not take its turn, and this token may not release it.")
        self.passed.add(id)
