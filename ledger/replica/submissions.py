"""What is handed to a writer, the queue in which it waits, and what comes back."""

import asyncio
import heapq
from collections.abc import Sequence

from msgspec import Struct

from ledger.core.model import limits
from ledger.core.model.commands import Command, Release, Rollback, Undo
from ledger.core.model.refusals import LedgerError, Overloaded, Refusal
from ledger.core.model.values import Actor
from ledger.core.rules.decide import Decision
from ledger.fairness.shares import Shares
from ledger.log.chain import Position
from ledger.replica.calls import Copy

BACKLOG_REQUESTS = 512
BACKLOG_COMMANDS = 2 * limits.COMMANDS
BACKLOG_BYTES = 2 * limits.BODY_BYTES
"""Each of these three fills a lone caller's share of the backlog."""

SHARED_GROUP_COMMANDS = 500
"""The most in a commit while several callers wait, unless one request has more. Nobody is answered before it ends."""

GROUP_COMMANDS = UNSPLIT_REQUESTS = 24
"""For fewer, a commit's fixed cost is too large a share to be worth paying early."""

GIVING_BACK = (Release, Rollback, Undo)

_REQUEST_WEIGHT, _COMMAND_WEIGHT = BACKLOG_BYTES // BACKLOG_REQUESTS, BACKLOG_BYTES // BACKLOG_COMMANDS + 1


class Pause(Struct, frozen=True):
    """Stop a cluster's grants or, without `stop`, resume them."""

    cluster: str
    stop: bool
    reason: str


class Submission(Struct, frozen=True):
    """Commands to run in order. One that was already refused at the door keeps its place as that refusal."""

    actor: Actor
    commands: Sequence[Command | Refusal] = ()
    atomic: bool = False
    pause: Pause | None = None
    size: int = 0
    copy: Copy | None = None
    joins: bool = False
    """Whether it came in one request with the one before. They are answered together, so they share a commit."""

    @property
    def gives_back(self) -> bool:
        return all(isinstance(command, GIVING_BACK) for command in self.commands)


class Answer(Struct, frozen=True):
    """The log's position after a request, and what became of each command. With `stale`, none was looked at."""

    position: Position
    results: list[Decision | Refusal]
    term: str = ""
    stale: Refusal | None = None


class NotLeading(LedgerError):
    """This replica does not lead the cluster now. Nothing was written, so the request can go to whichever does."""


Waiting = tuple[Submission, "asyncio.Future[Answer]"]


class Backlog:
    """Requests waiting for the next commit. Each caller has a share, and what gives GPUs back is the last to be shed.

    It is a self-clocked fair queue: a request is due after its caller's earlier ones, by its own weight.
    """

    def __init__(self) -> None:
        self._shares = Shares(BACKLOG_BYTES, 4 * BACKLOG_BYTES)
        self._queue: list[tuple[int, int, int, int, Waiting]] = []
        """A heap of each request's rank, number, when it is due, and weight. The rank is when it is due, or 0."""

        self._last_due: dict[str, int] = {}
        """Of each caller that has a request in the queue."""

        self._now = self._added = self._commands = self._last_taken = 0
        self._taken: dict[str, int] = {}
        self._ahead: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._queue)

    def admits(self, caller: str, gives_back: bool) -> bool:
        return self._shares.admits(caller, gives_back)

    def count_as_waiting(self, still: bool) -> None:
        """Whether the last group counts against its callers. One taken during the commit before its own does."""
        for caller, weight in self._ahead.items():
            self._shares.give_back(caller, weight)
        self._ahead = self._taken if still else {}
        for caller, weight in self._ahead.items():
            self._shares.take(caller, weight)

    @property
    def is_a_group(self) -> bool:
        """Whether to decide these during the commit before them, rather than go on gathering until it ends."""
        return self._commands >= GROUP_COMMANDS

    def add(self, request: Submission) -> "asyncio.Future[Answer]":
        caller, commands = request.actor.name, len(request.commands)
        if not (self._shares.admits(caller) or (request.gives_back and self._shares.admits(caller, True))):
            raise Overloaded("The leader has more of your commands than it can commit soon. Send it again shortly.")
        weight = max(_REQUEST_WEIGHT, commands * _COMMAND_WEIGHT, request.size)
        self._shares.take(caller, weight)
        due = self._last_due[caller] = self._last_due.get(caller, self._now) + weight
        future = asyncio.get_running_loop().create_future()
        self._added += 1
        heapq.heappush(self._queue, (due, self._added, due, weight, (request, future)))
        self._commands += commands
        return future

    def take(self) -> list[Waiting]:
        """As much as one commit should carry.

        Callers come back once answered. Were nearly all in one group, the replica and Postgres would take turns to
        idle, so a group is at most half of it and the last together.
        """
        group: list[Waiting] = []
        queue, taken, is_shared = self._queue, dict[str, int](), len(self._last_due) > 1
        commands, size, most = 0, 0, max(UNSPLIT_REQUESTS, (len(queue) + self._last_taken + 1) // 2)
        while queue and commands < limits.COMMANDS and size < limits.BODY_BYTES:
            _, number, due, weight, waiting = queue[0]
            request, caller = waiting[0], waiting[0].actor.name
            if len(group) >= most and not (request.joins and group[-1][0].actor.name == caller):
                break
            if is_shared and group and commands + len(request.commands) > SHARED_GROUP_COMMANDS:
                queue[0] = 0, number, due, weight, waiting  # Or small ones that keep coming would keep it out.
                break
            heapq.heappop(queue)
            group.append(waiting)
            commands, size = commands + len(request.commands), size + request.size
            taken[caller] = taken.get(caller, 0) + weight
            self._now = max(self._now, due)
            if self._last_due[caller] == due:
                del self._last_due[caller]
        for caller, weight in taken.items():
            self._shares.give_back(caller, weight)
        self._commands -= commands
        self._taken, self._last_taken = taken, len(group)
        return group


def fail(waiting: list[Waiting], error: Exception) -> None:
    for _, future in waiting:
        if not future.done():
            future.set_exception(error)
