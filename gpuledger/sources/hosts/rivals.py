"""The runs that go before one. The ledger knows their order and what holds them back, and /proc which of them live."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from gpuledger.sources.hosts.marks import Census
from gpuledger.sources.hosts.no_shows import NoShows
from gpuledger.sources.hosts.sweeping import Report, Sweeper, census_of
from ledger.client import Client
from ledger.core.model.line import MOST_PASSED, Turn
from ledger.core.model.views import AllocationView


class Rivals:
    def __init__(self, client: Client, id: str, report: Report) -> None:
        self._client, self._id = client, id
        self._sweeper, self.no_shows = Sweeper(client, report), NoShows(client, report)
        self._dead: set[str] = set()
        self._pids: dict[str, int] = {}
        """A process of each waiter that this token may not read."""

    def look(self, others: Sequence[AllocationView]) -> Turn:
        """`others` are the node's waiters and holders that this token may read. The dead among them are released."""
        living, processes = self._sweeper.sweep(others)
        readable = {one.id: one for one in living}
        orphans = {one.id for one in others if one.state == "pending"} - readable.keys()
        passing = orphans | self._dead | self.no_shows.passed | (_suspended(processes) & readable.keys())
        turn = self._turn(passing)
        # A waiter that asked after `others` were read is among these too, for one look.
        unread = self._census([id for id in turn.beside if id not in readable and id not in passing])
        if idle := (self._dead | _suspended(unread)).intersection(turn.beside) - passing:
            turn = self._turn(passing | idle)
        # The processes of a run that was requeued are its command's, which takes no turn.
        waiting = (processes.runs.keys() | unread.runs.keys()) - {one.id for one in living if one.ran_until}
        self.no_shows.look((id for id in turn.due if id not in waiting), readable)
        return turn

    def _turn(self, passing: Collection[str]) -> Turn:
        turn = self._client.turn(self._id, passing=sorted(passing)[:MOST_PASSED])
        ahead = tuple(one for one in turn.ahead if one.id not in passing)
        return replace(turn, ahead=ahead, due=tuple(id for id in turn.due if id not in passing))

    def _census(self, ids: Sequence[str]) -> Census:
        found = census_of({id: self._pids.get(id) for id in ids})
        self._pids = {id: found.runs[id][0].pid for id in ids if id in found.runs}
        if found.complete and not found.hidden:
            self._dead.update(id for id in ids if id not in found.runs)
        return found


def _suspended(processes: Census) -> set[str]:
    """Such a waiter keeps its place without keeping GPUs idle."""
    return {id for id, own in processes.runs.items() if all(process.stopped for process in own)}
