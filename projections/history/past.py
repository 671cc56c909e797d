"""Questions to the state as it stood at any position, answered in a process of their own.

A past state is the nearest snapshot plus the events after it, so its cost depends on the size of the cluster and not on
the length of the log. That is real work in Python, and in the replica's process it would hold up the writer.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO, Concatenate, ParamSpec, TypeVar, cast

from ledger.core.model.refusals import Internal, LedgerError, Overloaded, TooLarge
from ledger.core.state import snapshot
from ledger.log import read, snapshots
from ledger.log.chain import Position
from ledger.log.database import Database
from ledger.log.errors import BrokenLog
from ledger.log.replay import Replay

P = ParamSpec("P")
T = TypeVar("T")

KEPT_STATES = 2
MOST_WAITING = 64
QUESTION_SECONDS = 300


class Past:
    """The replica's side. The process starts with the first question, and ends when its input closes."""

    def __init__(self, database: Database) -> None:
        self._conninfo = database.conninfo
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def ask(
        self, cluster: int, seq: int, question: Callable[Concatenate[Replay, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`question` is a module's function, which must leave the state as it found it."""
        if self._waiting >= MOST_WAITING:
            raise Overloaded("Too many questions about the past are waiting. Ask again shortly.")
        self._waiting += 1
        try:
            async with self._turn:
                answer, error = await self._exchange((self._conninfo, cluster, seq, question, args, kwargs))
        finally:
            self._waiting -= 1
        if error is not None:
            raise error
        return cast(T, answer)

    async def _exchange(self, message: object) -> Any:
        if self._process is None or self._process.returncode is not None:
            code = "import gpuledger, projections.history.past as past; past.work()"
            pipe = asyncio.subprocess.PIPE
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-c", code, stdin=pipe, stdout=pipe, start_new_session=True
            )
        requests = cast(asyncio.StreamWriter, self._process.stdin)
        answers = cast(asyncio.StreamReader, self._process.stdout)
        try:
            async with asyncio.timeout(QUESTION_SECONDS):
                requests.write(_frame(message))
                return pickle.loads(await answers.readexactly(int.from_bytes(await answers.readexactly(8))))
        except BaseException as error:
            await self.close()  # Its next answer would be taken for that of the next question.
            if isinstance(error, TimeoutError):
                raise TooLarge("That question takes too long to answer.") from None
            if isinstance(error, asyncio.IncompleteReadError):
                raise Internal("The process that reads the past has failed. Ask again.") from None
            raise

    async def close(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


def _frame(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(8) + data


def _receive(stream: BinaryIO) -> Any:
    length = stream.read(8)
    return pickle.loads(stream.read(int.from_bytes(length))) if length else None


class States:
    """The states last asked about. The next question is often about the same position or a later one."""

    def __init__(self, database: Database) -> None:
        self.database = database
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
            self._kept = [(id, one) for id, one in self._kept if one is not replay][1 - KEPT_STATES :]
            if replay is not None and not await read.contains(connection, cluster, replay.position):
                replay = None
        if hash is None:
            raise BrokenLog(seq, "it is missing.")
        replay = replay or await Replay.from_snapshot(self.database, cluster, seq)
        await replay.advance(self.database, cluster, Position(seq, hash))
        self._kept.append((cluster, replay))
        return replay


def work() -> None:
    """The other process's side. Only its parent, through private pipes, can speak to it."""
    os.nice(5)
    asyncio.run(_answer_all(sys.stdin.buffer, sys.stdout.buffer))


async def _answer_all(requests: BinaryIO, answers: BinaryIO) -> None:
    states: States | None = None
    while message := await asyncio.to_thread(_receive, requests):
        conninfo, cluster, seq, question, args, kwargs = message
        try:
            states = states or States(await Database(conninfo).__aenter__())
            reply = _frame((question(await states.at(cluster, seq), *args, **kwargs), None))
        except LedgerError as error:
            reply = _frame((None, error))
            if states is not None:
                await states.database.reconnect()
        with suppress(BrokenPipeError):
            answers.write(reply)
            answers.flush()
        del reply  # A state can be many megabytes, and the next question a long way off.
    os._exit(0)
