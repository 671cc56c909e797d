"""Questions to the state as it stood at any position, answered in a process of their own.

A past state is the nearest snapshot plus the events after it, so its cost depends on the size of the cluster and not on
the length of the log. That is real work in Python, and in the replica's process it would hold up the writer.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from ledger.core.model.refusals import Archived, LedgerError, Overloaded, TooLarge
from ledger.core.state import snapshot
from ledger.fairness.shares import Shares, current_caller
from ledger.fairness.turns import Turns
from ledger.log import deletions, read, snapshots
from ledger.log.chain import Position
from ledger.log.database import Database
from ledger.log.errors import BrokenLog
from ledger.log.replay import Replay
from projections.progress import Progress
from projections.worker import Work, Worker

P = ParamSpec("P")
T = TypeVar("T")

KEPT_STATES = 2
MOST_WAITING = 64
QUESTION_SECONDS = 300
GRACE_SECONDS = 3
"""How long a question may run on once nobody waits for it. Stopping it costs the process and its states."""


class Past:
    """One process, started by the first question, which answers one at a time. Callers take turns."""

    def __init__(self, database: Database, lets_finish: bool = False) -> None:
        """`lets_finish` is for a state whose caller will ask again, and must then find it loaded."""
        self._lets_finish = lets_finish
        self._worker = Worker(database, niceness=5, readers=1)
        self._turns = Turns(1)
        self._waiting = Shares(MOST_WAITING, 4 * MOST_WAITING)
        self._forgetting: set[asyncio.Task[None]] = set()

    async def ask(
        self, cluster: int, seq: int, question: Callable[Concatenate[Replay, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`question` is a module's function, which must leave the state as it found it."""
        return cast(T, await self.run(_answer, cluster, seq, question, args, kwargs))

    async def run(self, work: Work, *args: Any) -> Any:
        """Any work that would take too long in the replica's process, in its turn among the questions."""
        if not self._waiting.admits(caller := current_caller.get()):
            raise Overloaded("Too many of your questions to a whole state are waiting. Ask again shortly.")
        self._waiting.take(caller)
        try:
            async with self._turns.turn():
                return await self._run(work, *args)
        finally:
            self._waiting.give_back(caller)

    async def _run(self, work: Work, *args: Any) -> Any:
        answer = asyncio.create_task(self._worker.result(work, *args))
        try:
            await asyncio.wait([answer], timeout=QUESTION_SECONDS)
        except asyncio.CancelledError:
            await asyncio.wait([answer], timeout=QUESTION_SECONDS if self._lets_finish else GRACE_SECONDS)
            raise
        finally:
            answer.cancel()
            await asyncio.gather(answer, return_exceptions=True)
        if answer.cancelled():
            raise TooLarge("That question takes too long to answer.")
        return answer.result()

    def forget(self, cluster: int) -> None:
        """Free the states of a deleted cluster, after the questions that already wait."""
        self._forgetting.add(task := asyncio.create_task(self._forget(cluster)))
        task.add_done_callback(self._forgetting.discard)

    async def _forget(self, cluster: int) -> None:
        async with self._turns.turn():
            if self._worker.is_running:
                with suppress(LedgerError):
                    await self._run(_forget, cluster)

    async def close(self) -> None:
        for task in self._forgetting:
            task.cancel()
        await asyncio.gather(*self._forgetting, return_exceptions=True)
        await self._worker.aclose()


class States:
    """The states last asked about. The next question is often about the same position or a later one."""

    def __init__(self, database: Database, most: int = KEPT_STATES) -> None:
        self.database, self._most = database, most
        self._kept: list[tuple[int, Replay]] = []

    async def at(self, cluster: int, seq: int) -> Replay:
        async with self.database.reader() as connection:
            hash = await read.hash_at(connection, cluster, seq)
            nearest = await snapshots.latest_seq(connection, cluster, seq)
            replay = max(
                (
                    one
                    for id, one in self._kept
                    if id == cluster and nearest - snapshot.size(one.state) <= one.state.seq <= seq
                ),
                key=lambda one: one.state.seq,
                default=None,
            )
            others = [(id, one) for id, one in self._kept if one is not replay]
            self._kept = others[max(0, len(others) + 1 - self._most) :]
            if replay is not None and not await read.contains(connection, cluster, replay.position):
                replay = None
        if hash is None:
            raise BrokenLog(seq, "it is missing.")
        try:
            replay = replay or await Replay.from_snapshot(self.database, cluster, seq)
            await replay.advance(self.database, cluster, Position(seq, hash))
        except Archived:  # It may be only the events between the start that was picked and the base state.
            replay = await Replay.from_snapshot(self.database, cluster, seq)
            await replay.advance(self.database, cluster, Position(seq, hash))
        self._kept.append((cluster, replay))
        return replay

    def forget(self, cluster: int) -> None:
        self._kept = [(id, one) for id, one in self._kept if id != cluster]


states_of = cache(States)


async def _forget(database: Database, cluster: int, progress: Progress) -> None:
    states_of(database).forget(cluster)


async def _answer(
    database: Database, cluster: int, seq: int, question: Callable[..., T], args: Any, kwargs: Any, progress: Progress
) -> T:
    async with deletions.no_false_alarm(database, cluster):
        replay = await states_of(database).at(cluster, seq)
    return question(replay, *args, **kwargs)
