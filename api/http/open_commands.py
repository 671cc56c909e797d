"""The commands that a replica is reading, waiting for or forwarding, and whether a caller may add another."""

from collections.abc import Callable

from ledger.fairness.shares import Shares
from ledger.replica.replica import Replica

OPEN_COMMANDS = 1024
"""A lone caller's requests being read, waiting or forwarded, in all clusters. Twice as many that give GPUs back."""


class OpenCommands:
    def __init__(self, replica: Replica, on_busy: Callable[[str, bool], None] = lambda caller, busy: None) -> None:
        """`on_busy` is told whether a caller has a command under way, whenever that changes."""
        self.replica, self._on_busy = replica, on_busy
        self._shares = Shares(OPEN_COMMANDS, 4 * OPEN_COMMANDS)

    def admits(self, caller: str, cluster: str, gives_back: bool) -> bool:
        cluster_replica = self.replica.clusters.get(cluster)
        writer = cluster_replica.writer if cluster_replica is not None else None
        return self._shares.admits(caller, gives_back) and (writer is None or writer.backlog.admits(caller, gives_back))

    def take(self, caller: str) -> None:
        self._shares.take(caller)
        if self._shares.held[caller] == 1:
            self._on_busy(caller, True)

    def give_back(self, caller: str, amount: int = 1) -> None:
        self._shares.give_back(caller, amount)
        if amount and caller not in self._shares.held:
            self._on_busy(caller, False)
