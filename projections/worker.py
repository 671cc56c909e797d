"""Work on a whole log or a whole state, in a process of its own: in the replica's, it would hold up every writer."""

import asyncio
import gc
import os
import pickle
import sys
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Any, NoReturn, cast

from msgspec import Struct

from ledger.core.model.refusals import Internal, LedgerError
from ledger.log.database import READERS, Database

Work = Callable[..., Awaitable[Any]]
"""A module's function, which takes a `Database` first and `progress` by name."""

_LENGTH_BYTES = 8


class Step(Struct, frozen=True):
    done: int
    total: int


class Worker:
    """The replica's side, for one piece of work at a time. The process starts with the first."""

    def __init__(self, database: Database, niceness: int = 0, readers: int = READERS) -> None:
        self._settings = database.conninfo, niceness, readers, database.archive
        self._process: asyncio.subprocess.Process | None = None

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.returncode is None

    async def steps(self, work: Work, *args: Any) -> AsyncGenerator[Any, None]:
        """Each `Step` of the work, and then its result. Closing the generator before that kills the process."""
        requests, answers = await self._pipes()
        try:
            requests.write(_frame((work, args)))
            while isinstance(message := await _read(answers), Step):
                yield message
        except BaseException:
            await self.aclose()  # Its next answer would be taken for that of the next work.
            raise
        if isinstance(message, LedgerError):
            raise message
        yield message

    async def result(self, work: Work, *args: Any) -> Any:
        async with aclosing(self.steps(work, *args)) as messages:
            return [message async for message in messages if not isinstance(message, Step)].pop()

    async def aclose(self) -> None:
        process, self._process = self._process, None
        if process is not None:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()

    async def _pipes(self) -> tuple[asyncio.StreamWriter, asyncio.StreamReader]:
        if self._process is None or self._process.returncode is not None:
            code, pipe = "import gpuledger, projections.worker as worker; worker.serve()", asyncio.subprocess.PIPE
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-c", code, stdin=pipe, stdout=pipe, start_new_session=True
            )
            cast(asyncio.StreamWriter, self._process.stdin).write(_frame(self._settings))
        return cast(asyncio.StreamWriter, self._process.stdin), cast(asyncio.StreamReader, self._process.stdout)


def _frame(message: object) -> bytes:
    data = pickle.dumps(message)
    return len(data).to_bytes(_LENGTH_BYTES) + data


async def _read(answers: asyncio.StreamReader) -> Any:
    try:
        return pickle.loads(await answers.readexactly(int.from_bytes(await answers.readexactly(_LENGTH_BYTES))))
    except asyncio.IncompleteReadError:
        raise Internal("The process that did the work has failed. The replica's log has the details.") from None


def serve() -> None:
    """The other process's side. Only its parent, through private pipes, can speak to it, and it ends with that."""
    conninfo, niceness, readers, archive = pickle.loads(_receive())
    os.nice(niceness)
    gc.set_threshold(20_000, 20, 100)
    try:
        asyncio.run(_work_until_orphaned(Database(conninfo, readers, archive)))
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
        os._exit(1)  # An orderly exit would wait for the thread that reads.


async def _work_until_orphaned(database: Database) -> NoReturn:
    loop, requests = asyncio.get_running_loop(), asyncio.Queue[bytes]()

    def listen() -> None:
        while True:
            loop.call_soon_threadsafe(requests.put_nowait, _receive())

    threading.Thread(target=listen, daemon=True).start()
    opened = False
    while True:
        work, args = pickle.loads(await requests.get())
        try:
            opened = opened or bool(await database.__aenter__())
            _send(await work(database, *args, progress=lambda done, total: _send(Step(done, total))))
        except LedgerError as error:
            _send(error)
            if opened:
                await database.reconnect()


def _receive() -> bytes:
    if not (length := sys.stdin.buffer.read(_LENGTH_BYTES)):
        os._exit(0)
    return sys.stdin.buffer.read(int.from_bytes(length))


def _send(message: object) -> None:
    with suppress(BrokenPipeError):
        sys.stdout.buffer.write(_frame(message))
        sys.stdout.buffer.flush()
