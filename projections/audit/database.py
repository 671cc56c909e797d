"""The audit of a cluster in its database: the log, the columns that it is searched by, snapshots and projections."""

import asyncio
import zlib
from collections import deque
from collections.abc import Collection
from contextlib import nullcontext, suppress
from itertools import zip_longest

from ledger.core.model import limits
from ledger.core.model.refusals import Archived, Overloaded
from ledger.core.state import snapshot
from ledger.core.state.records import ImpossibleEvent
from ledger.core.state.state import State
from ledger.log import deletions, heads, histories, read, snapshots
from ledger.log.archive import catalogue
from ledger.log.archive.files import Folder
from ledger.log.chain import Position
from ledger.log.database import Connection, Database, Row
from ledger.log.errors import BrokenLog
from ledger.log.heads import Head
from ledger.log.read import CHUNK_EVENTS
from ledger.log.replay import Replay
from ledger.log.tables import index_key
from projections.audit import archive
from projections.audit.log import Audit
from projections.audit.report import Finding, Report
from projections.audit.rows import ExpectedRows, compare_live
from projections.progress import Progress, quietly
from projections.read_models import overlaps, share_sets
from projections.read_models.books import Books
from projections.read_models.grant_rows import GRANTS
from projections.read_models.reading import Reading

COLUMNS = ("seq", "time", "type", "subject", "node", "devices", "queue", "application")
_RECORDS = ("time", "nodes", "devices", "queues", "totals", "applications", "allocations", "left_unhealthy", "vacated")
EVENTS_A_TURN = 200
"""Between turns, the event loop feeds Postgres the rows that are being written."""


async def verify(
    database: Database,
    name: str,
    kept: Collection[Position],
    projections: bool = True,
    progress: Progress = quietly,
    *,
    partial: bool = True,
    derived: bool = True,
) -> Report:
    """It takes no lock that a writer needs, and writes only to temporary tables.

    An archived log is checked from its first event if the database was given its archive. Without that it is checked
    from its base state if it may be `partial`, and else refused. `derived` is whether to check, with the archive,
    what was made from its events.
    """
    async with await database.connect() as connection:
        with connection.deadline(None), Audit(kept) as audit:
            walk = _Walk(database, connection, audit, progress, partial, derived)
            try:
                return await walk.run(name, projections, kept)
            except BrokenLog as error:
                return audit.report(error)
            finally:
                if walk.expected is not None:
                    await walk.expected.close()
                # Behind a pooler, a commit would leave the temporary tables to the session's next client.
                if not connection.closed:
                    await connection.rollback()


class _Walk:
    def __init__(
        self, database: Database, connection: Connection, audit: Audit, progress: Progress, partial: bool, derived: bool
    ) -> None:
        self.partial, self.derived = partial, derived
        self.database, self.connection, self.audit, self.progress = database, connection, audit, progress
        self.expected: ExpectedRows | None = None
        self.from_base: Replay | None = None
        """In place of `expected`, where the log's start is out of reach."""

        self.finding: Finding | None = None

    async def run(self, name: str, projections: bool, kept: Collection[Position]) -> Report:
        connection, begin = self.connection, "BEGIN ISOLATION LEVEL REPEATABLE READ"
        # An open snapshot keeps Postgres from reclaiming the rows that every commit replaces. So only the last events
        # are read in one, except behind a pooler, where temporary tables last no longer than a transaction.
        if connection.pooled:
            await connection.execute(begin)
        first = await heads.find_head(connection, name)
        first.require_known_format()
        async with deletions.no_false_alarm(self.database, first.id):
            base = await self._check_archived(first, kept)
            if projections and base is not None:
                self.from_base = base
            elif projections:
                self.expected = await ExpectedRows.create(connection, first)
            with self.expected.state.summing_later() if self.expected else nullcontext():
                await self._advance(first)
        await self._check_only_history(first)
        if not connection.pooled:
            await connection.execute(begin)
        head = await heads.find_head(connection, name)
        if head.id != first.id:
            raise Overloaded(f"Cluster {name} was restored or deleted meanwhile. Verify it again.")
        async with deletions.no_false_alarm(self.database, head.id):
            await self._advance(head)
        await self._check_ends(head)
        self.audit.finish()
        if projections and await self._base_seq(head) and (lost := await share_sets.first_lost(connection, head.id)):
            return self.audit.report(
                row=Finding("its set of shares is missing or changed.", table="grants", key=str(lost))
            )
        if self.from_base is not None:
            finding = await compare_live(connection, head, self.from_base.state, self.audit.tally.capacity)
            return self.audit.report(row=finding or self.finding)
        if self.expected is None:
            return self.audit.report()
        finding = await self.expected.compare(head, self.audit.tally.capacity)
        finding = finding or self.finding or await self._compare_overlaps(head)
        return self.audit.report(row=finding, rows=self.expected.compared)

    async def _base_seq(self, head: Head) -> int:
        """An auditor may be given a database that was never migrated."""
        return await catalogue.base_seq(self.connection, head.id) if await catalogue.exists(self.connection) else 0

    async def _check_only_history(self, head: Head) -> None:
        """Not in the audit's own transaction, since a run may have archived later events."""
        if (place := self.connection.archive) is None or not await catalogue.exists(self.connection):
            return
        async with deletions.no_false_alarm(self.database, head.id), self.database.reader() as connection:
            with connection.deadline(None):
                folder = await histories.folder_of(connection, head, place)
                paths = await asyncio.to_thread(folder.paths)
                if foreign := await histories.foreign(connection, head, folder, paths):
                    raise foreign

    async def _check_archived(self, head: Head, kept: Collection[Position]) -> Replay | None:
        """Returns the base state, if the audit has to start from that."""
        connection = self.connection
        if not await self._base_seq(head):
            return None
        if connection.archive is None and not self.partial:
            raise await catalogue.refusal(connection, head.id)
        if connection.archive is not None and not self.derived:
            return None
        base = await catalogue.load_base(connection, head.id, limits.AMOUNT)
        last = base and await catalogue.holding(connection, head.id, base[1].seq)
        if not base or not last:
            raise Overloaded(f"Cluster {head.name} was restored or deleted meanwhile. Verify it again.")
        state, position = base
        await archive.check_postgres(connection, head.id, position.seq)
        if connection.archive is not None:
            progress = self.progress
            folder, name = Folder.within(connection.archive, last.folder), last.manifest.name
            events = archive.events_in(folder, name, True, lambda done, total: progress(done, 2 * total))
            await asyncio.to_thread(deque, events, 0)
            self.progress = lambda done, total: progress(total + done, 2 * total)
            return None
        if any(0 < one.seq < position.seq for one in kept):
            refusal = await catalogue.refusal(connection, head.id)
            raise Archived(f"A head that was given cannot be checked. {refusal.detail}")
        self.audit.resume(state, position)
        return Replay(state, position.hash)

    async def _compare_overlaps(self, head: Head) -> Finding | None:
        look = Reading(
            self.connection, head, await heads.serving_generations(self.connection, head.id), self.audit.time
        )
        if look.version(GRANTS) < 2 or (found := await overlaps.count(await Books.open(look))) == self.audit.overlaps:
            return None
        return Finding(
            f"it gives {found} backdated conflicts, and the audit counts {self.audit.overlaps}.", table="grants"
        )

    async def _advance(self, head: Head) -> None:
        audit, expected = self.audit, self.expected
        while audit.seq < head.seq:
            rows, snapshot_seq = await self._next_rows(head)
            for start in range(0, len(rows), EVENTS_A_TURN):
                self._check(rows[start : start + EVENTS_A_TURN], head)
                await asyncio.sleep(0)
            if expected is not None:
                await expected.write_if_due()
            if (replayed := expected or self.from_base) and audit.seq == snapshot_seq:
                await self._check_snapshot(head.id, replayed.state)
            self.progress(audit.seq, head.seq)
        if expected is not None:
            await expected.write_all()

    async def _next_rows(self, head: Head) -> tuple[list[Row], int | None]:
        """They stop at the next snapshot, whose position comes with them."""
        after = self.audit.seq
        # The audit's own connection may be writing. If it never does, it must not sit idle until a timeout ends it.
        async with nullcontext(self.connection) if self.expected is None else self.database.reader() as connection:
            snapshot_seq = await connection.value(
                "SELECT min(seq) FROM gpuledger.snapshots WHERE cluster = %s AND version = %s AND seq > %s",
                [head.id, snapshot.VERSION, after],
            )
            upto = min(head.seq, after + CHUNK_EVENTS, snapshot_seq or head.seq)
            return await read.stored(connection, head.id, after, upto, *COLUMNS), snapshot_seq

    def _check(self, rows: list[Row], head: Head) -> None:
        audit, expected = self.audit, self.expected
        for row, (event, topics) in zip(rows, audit.check_each(rows), strict=True):
            about = (event.seq, event.time, event.data.type, index_key(event.data.id))
            due = (*about, topics.node, topics.devices, topics.queue, topics.application)
            if row[2:] not in (due, ()):
                column, found, right = next(one for one in zip(COLUMNS, row[2:], due, strict=True) if one[1] != one[2])
                raise BrokenLog(event.seq, f"its column `{column}` holds {found}, where the log says {right}.")
            if audit.epoch > head.epoch:
                raise BrokenLog(event.seq, f"it is of epoch {audit.epoch}, which the cluster has not reached.")
            if expected is not None:
                expected.take(event, len(row[1]))
        if self.from_base is not None:
            try:
                self.from_base.feed(row[:2] for row in rows)
            except ImpossibleEvent as error:
                raise BrokenLog(self.from_base.state.seq + 1, str(error)) from None

    async def _check_ends(self, head: Head) -> None:
        low, high = await self.connection.row(
            "SELECT min(seq), max(seq) FROM gpuledger.events WHERE cluster = %s", [head.id]
        ) or (None, None)
        if low is not None and low < 1:
            raise BrokenLog(low, "it was added before the first event.")
        if low is not None and low <= await self._base_seq(head):
            raise BrokenLog(low, "it was added to Postgres after its segment was archived.")
        if high is not None and high > head.seq:
            raise BrokenLog(head.seq + 1, f"events up to {high} were added behind the cluster's head.")
        if self.audit.position != head.position:
            raise BrokenLog(head.seq, "its hash is not the one that the cluster's head recorded.")

    async def _check_snapshot(self, cluster: int, state: State) -> None:
        """A leader starts from a snapshot. One that it would ignore as damaged does no harm."""
        async with self.database.reader() as connection:
            body = await connection.value(
                "SELECT body FROM gpuledger.snapshots WHERE cluster = %s AND version = %s AND seq = %s",
                [cluster, snapshot.VERSION, state.seq],
            )
        with suppress(zlib.error):  # Loading one is dear, and most list the same records in the same order.
            parts = zip_longest(snapshots.decompress(body or b""), snapshot.encode(snapshot.capture(state)))
            if all(found == due for found, due in parts):
                return
        stored, position = await snapshots.load(self.database, cluster, state.seq)
        wrong = [name for name in _RECORDS if getattr(stored, name) != getattr(state, name)]
        if position.seq == state.seq and wrong and self.finding is None:
            self.finding = Finding(f"it has other {' and '.join(wrong)}.", table="snapshots", key=str(state.seq))
