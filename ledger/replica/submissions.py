"""What is handed to a writer, the queue in which it waits, and what comes back."""

import asyncio
from collections import deque
from collections.abc import Sequence

from msgspec import Struct

from ledger.core.model import limits
from ledger.core.model.commands import Command, Release, Rollback, Undo
from ledger.core.model.refusals import LedgerError, Overloaded, Refusal
from ledger.core.model.values import Actor
from ledger.core.rules.decide import Decision
from ledger.log.chain import Position
from ledger.replica.calls import Copy

BACKLOG_REQUESTS = 512
BACKLOG_COMMANDS = 2 * limits.COMMANDS
BACKLOG_BYTES = 2 * limits.BODY_BYTES
GROUP_COMMANDS = UNSPLIT_REQUESTS = 24
"""For fewer, a commit's fixed cost is too large a share to be worth paying early."""

GIVING_BACK = (Release, Rollback, Undo)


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
    """Requests waiting for the next commit. It is bounded, and what gives GPUs back is the last to be shed."""

    def __init__(self) -> None:
        self._waiting: deque[Waiting] = deque()
        self._commands = self._bytes = self._last_taken = 0
        self._ahead = 0, 0, 0

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def fill(self) -> float:
        """From 1 on it takes only what gives GPUs back, and from 2 on nothing."""
        requests, commands, size = self._ahead
        return max(
            (len(self) + requests) / BACKLOG_REQUESTS,
            (self._commands + commands) / BACKLOG_COMMANDS,
            (self._bytes + size) / BACKLOG_BYTES,
        )

    def count_ahead(self, taken: list[Waiting]) -> None:
        """What was taken early, during the commit before its own, is still waiting."""
        self._ahead = len(taken), sum(len(one.commands) for one, _ in taken), sum(one.size for one, _ in taken)

    @property
    def is_a_group(self) -> bool:
        """Whether to decide these during the commit before them, rather than go on gathering until it ends."""
        return self._commands >= GROUP_COMMANDS

    def add(self, request: Submission) -> "asyncio.Future[Answer]":
        if (fill := self.fill) >= 1 and (fill >= 2 or not request.gives_back):
            raise Overloaded("The leader has more commands waiting than it can commit soon. Send it again shortly.")
        future = asyncio.get_running_loop().create_future()
        self._waiting.append((request, future))
        self._commands += len(request.commands)
        self._bytes += request.size
        return future

    def take(self) -> list[Waiting]:
        """As much as one commit should carry.

        Callers come back once answered. Were nearly all in one group, the replica and Postgres would take turns to
        idle, so a group is at most half of it and the last together.
        """
        taken: list[Waiting] = []
        commands, size, most = 0, 0, max(UNSPLIT_REQUESTS, (len(self) + self._last_taken + 1) // 2)
        while self._waiting and len(taken) < most and commands < limits.COMMANDS and size < limits.BODY_BYTES:
            taken.append(self._waiting.popleft())
            commands += len(taken[-1][0].commands)
            size += taken[-1][0].size
        self._commands -= commands
        self._bytes -= size
        self._last_taken = len(taken)
        return taken


def fail(waiting: list[Waiting], error: Exception) -> None:
    for _, future in waiting:
        if not future.done():
            future.set_exception(error)
