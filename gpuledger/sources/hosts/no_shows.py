"""Waiters that died where their processes cannot be seen, as on another machine or in another container.

A waiter that lives takes its turn within a look, so one that lets many go by is taken for dead. A mistake is safe: a
pending ask holds nothing, and one that was granted meanwhile is not released.
"""

from collections.abc import Sequence

from gpuledger.sources.hosts.sweeping import Report, describe, release
from ledger.client import Client
from ledger.core.model.views import AllocationView, DeviceView

TURN_LOOKS = 30
LATE_LOOKS = 3


class NoShows:
    def __init__(self, client: Client, node: str, report: Report) -> None:
        self._client, self._node, self._report = client, node, report
        self.due: dict[str, int] = {}
        """For how many looks in a row each could have been granted."""
        self.passed: set[str] = set()

    def start_over(self) -> None:
        """What kept this run from the ledger may have kept the others too."""
        self.due = {}

    def look(self, unseen: Sequence[AllocationView], devices: Sequence[DeviceView]) -> None:
        """`unseen` are the waiters with nobody ahead of them, whose processes are not in view."""
        self.due = {one.id: self.due.get(one.id, 0) + 1 for one in unseen if self._could_start(one, devices)}
        overdue = (one for one in unseen if self.due.get(one.id, 0) >= TURN_LOOKS)
        for outcome in release(self._client, overdue, "expired"):
            name = describe(outcome.subject)
            if outcome.refusal:
                self._report(f"Passed {name}: it does not take its turn, and this token may not release it.")
            else:
                self._report(f"Released {name}: it did not take its turn.")
            self.passed.add(outcome.subject.id)
        for waiter in unseen:
            if self.due.get(waiter.id) == LATE_LOOKS:
                self._report(f"It is the turn of {describe(waiter)}, which has about {TURN_LOOKS} s to take it.")

    def _could_start(self, waiter: AllocationView, devices: Sequence[DeviceView]) -> bool:
        """Only if that is certain: a share is counted as if it needed whole devices."""
        if (gpus := waiter.gpus) is None:
            return False
        free = [device for device in devices if device.free and (device.memory_mib or 0) >= (gpus.memory_mib or 0)]
        if sum(not gpus.models or device.model in gpus.models for device in free) < gpus.count:
            return False
        node = self._client.node(self._node)
        return (
            not (node.cordoned or node.missing or self._client.status().paused)
            and waiter.node_selector.items() <= node.labels.items()
            and all(node.used.get(name, 0) + n <= node.resources.get(name, 0) for name, n in waiter.resources.items())
            # The ledger also knows the quotas that this token may not read.
            and self._client.explain(waiter.id).fits
        )
