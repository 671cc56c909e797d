"""The audit of a log in its database, with the columns that it is searched by. It can run in a process of its own."""

import asyncio
from collections.abc import Collection
from contextlib import aclosing, closing, nullcontext
from typing import cast

from msgspec import Struct

from ledger.core.state.state import State
from ledger.log import bulk, deletions, packing, read
from ledger.log.chain import Position
from ledger.log.database import Connection, Database, Row
from ledger.log.errors import BrokenLog
from ledger.log.heads import Head
from ledger.log.keys import index_key
from projections.audit.capacity import DeviceUse
from projections.audit.log import Audit
from projections.audit.report import Report
from projections.progress import Progress, quietly
from projections.worker import Worker

COLUMNS = ("seq", "time", "type", "subject", "node", "queue", "application", "devices", "device_keys", "actor")
_SELECTED = (*COLUMNS[:-1], packing.ACTOR)
LONG_LOG_EVENTS = 30_000
"""Auditing fewer takes less than starting a process does."""

Base = tuple[State, Position]


class End(Struct, frozen=True):
    """Where the log ends, and what was found wrong with that. It counts if the events up to there are sound."""

    head: Head
    fault: BrokenLog | None = None


class Verdict(Struct, frozen=True):
    report: Report
    devices: dict[str, DeviceUse]


class StoredLogAudit:
    def __init__(self, kept: Collection[Position], base: Base | None, connection: Connection | None = None) -> None:
        """With a `connection` it reads through that, which then never sits idle until a timeout ends it."""
        self.audit, self._base, self._connection = Audit(kept), base, connection

    def close(self) -> None:
        self.audit.__exit__()

    async def advance(self, database: Database, head: Head, progress: Progress) -> Verdict | None:
        """None if the log is sound so far."""
        audit, base, self._base = self.audit, self._base, None
        try:
            if base is not None:
                audit.resume(*base)
            async with deletions.no_false_alarm(database, head.id):
                while audit.seq < head.seq:
                    async with nullcontext(self._connection) if self._connection else database.reader() as connection:
                        upto = min(head.seq, audit.seq + read.CHUNK_EVENTS)
                        rows = await read.stored(connection, head.id, audit.seq, upto, *_SELECTED)
                    for start in range(0, len(rows), bulk.EVENTS):
                        self._check(rows[start : start + bulk.EVENTS], head)
                        await asyncio.sleep(0)
                    progress(audit.seq, head.seq)
        except BrokenLog as error:
            return Verdict(audit.report(error), {})
        return None

    async def finish(self, database: Database, end: End, progress: Progress) -> Verdict:
        if verdict := await self.advance(database, end.head, progress):
            return verdict
        try:
            if end.fault is not None:
                raise end.fault
            if self.audit.position != end.head.position:
                raise BrokenLog(end.head.seq, "its hash is not the one that the cluster's head recorded.")
            self.audit.finish()
        except BrokenLog as error:
            return Verdict(self.audit.report(error), {})
        return Verdict(self.audit.report(), self.audit.tally.capacity.use())

    def _check(self, rows: list[Row], head: Head) -> None:
        audit = self.audit
        for row, (event, topics) in zip(rows, audit.check_each(rows), strict=True):
            about = (event.seq, event.time, event.data.type, index_key(event.data.id))
            devices, is_packed = topics.devices, row[-1] is not None and packing.suits(event.data.type, row[1])
            rest = (None, packing.device_keys(devices), event.actor) if is_packed else (devices, None, None)
            due = (*about, topics.node, topics.queue, topics.application, *rest)
            if row[2:] not in (due, ()):
                column, found, right = next(one for one in zip(COLUMNS, row[2:], due, strict=True) if one[1] != one[2])
                raise BrokenLog(event.seq, f"its column `{column}` holds {found}, where the log says {right}.")
            if audit.chain.epoch > head.epoch:
                raise BrokenLog(event.seq, f"it is of epoch {audit.chain.epoch}, which the cluster has not reached.")


class AuditBeside:
    """An audit that goes on while its caller does other work: up to `first`, and then to the end that it is given."""

    def __init__(self, database: Database, first: Head, kept: Collection[Position], base: Base | None) -> None:
        self._database, self._first, self._kept, self._base = database, first, kept, base
        self._end: asyncio.Future[End] = asyncio.get_running_loop().create_future()
        is_long = first.seq - (base[1].seq if base else 0) >= LONG_LOG_EVENTS
        self.verdict = asyncio.create_task(self._elsewhere() if is_long else self._here())

    async def aclose(self) -> None:
        self.verdict.cancel()
        await asyncio.gather(self.verdict, return_exceptions=True)

    def end_at(self, end: End) -> None:
        """Only the first call counts."""
        if not self._end.done():
            self._end.set_result(end)

    def found_fault_by(self, seq: int) -> bool:
        """As far as is known by now. It raises what has kept the audit from going on."""
        return self.verdict.done() and not (report := self.verdict.result().report).ok and report.seq <= seq

    async def _here(self) -> Verdict:
        with closing(StoredLogAudit(self._kept, self._base)) as audit:
            verdict = await audit.advance(self._database, self._first, quietly)
            return verdict or await audit.finish(self._database, await self._end, quietly)

    async def _elsewhere(self) -> Verdict:
        async with aclosing(Worker(self._database, readers=1)) as worker:
            verdict = await worker.result(_begin, self._first, self._kept, self._base)
            return cast(Verdict, verdict or await worker.result(_finish, await self._end))


_of_this_worker: list[StoredLogAudit] = []
"""Its one audit, between the two calls."""


async def _begin(
    database: Database, first: Head, kept: Collection[Position], base: Base | None, progress: Progress
) -> Verdict | None:
    _of_this_worker.append(StoredLogAudit(kept, base))
    return await _of_this_worker[0].advance(database, first, quietly)


async def _finish(database: Database, end: End, progress: Progress) -> Verdict:
    await database.reconnect()  # It may have waited for longer than an idle connection lasts.
    return await _of_this_worker[0].finish(database, end, quietly)
