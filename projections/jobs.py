"""Long work on a whole log, in a process of its own: in the replica's, it would hold up every writer."""

import asyncio
import gc
import os
import pickle
import sys
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Any, cast

from msgspec import Struct

from ledger.core.model.refusals import Internal, LedgerError
from ledger.log.database import Database

Work = Callable[..., Awaitable[Any]]
"""A module's function, which takes a `Database` first and `progress` by name."""


class Step(Struct, frozen=True):
    done: int
    total: int


async def steps(database: Database, work: Work, *args: Any) -> AsyncGenerator[Any, None]:
    """Each `Step` of the work, and then its result. Closing the generator kills the work."""
    code, pipe = "import gpuledger, projections.jobs as jobs; jobs.work()", asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-c", code, stdin=pipe, stdout=pipe, start_new_session=True
    )
    answers = cast(asyncio.StreamReader, process.stdout)
    try:
        cast(asyncio.StreamWriter, process.stdin).write(pickle.dumps((database.conninfo, work, args)))
        while True:
            message = pickle.loads(await answers.readexactly(int.from_bytes(await answers.readexactly(8))))
            if isinstance(message, LedgerError):
                raise message
            yield message
            if not isinstance(message, Step):
                return
    except asyncio.IncompleteReadError:
        raise Internal("The process that did the work has failed. The replica's log has the details.") from None
    finally:
        with suppress(ProcessLookupError):
            process.kill()


async def result(database: Database, work: Work, *args: Any) -> Any:
    async with aclosing(steps(database, work, *args)) as messages:
        return [message async for message in messages if not isinstance(message, Step)].pop()


def work() -> None:
    """The other process's side. Only its parent, through private pipes, can speak to it, and it ends with that."""
    conninfo, function, args = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.set_threshold(20_000, 20, 100)

    async def run() -> Any:
        async with Database(conninfo) as database:
            return await function(database, *args, progress=lambda done, total: _send(Step(done, total)))

    try:
        _send(asyncio.run(run()))
    except LedgerError as error:
        _send(error)
    os._exit(0)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def _send(message: object) -> None:
    data = pickle.dumps(message)
    sys.stdout.buffer.write(len(data).to_bytes(8) + data)
    sys.stdout.buffer.flush()
