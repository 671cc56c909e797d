"""The audit of a cluster in its database: the log, the columns that it is searched by, snapshots and projections."""

import asyncio
import zlib
from collections import deque
from collections.abc import Collection
from contextlib import aclosing, closing, nullcontext, suppress
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from ledger.core.model import limits
from ledger.core.model.refusals import Archived, Overloaded
from ledger.core.state import snapshot
from ledger.core.state.records import ImpossibleEvent
from ledger.core.state.state import State
from ledger.log import deletions, heads, histories, read, snapshots
from ledger.log.archive import catalogue
from ledger.log.archive.files import Folder
from ledger.log.chain import Position
from ledger.log.database import Connection, Database
from ledger.log.errors import BrokenLog
from ledger.log.heads import Head
from ledger.log.read import Stored
from ledger.log.replay import Replay
from projections.audit import archive
from projections.audit.capacity import DeviceUse
from projections.audit.report import Finding, Report, report_of
from projections.audit.rows import ExpectedRows, compare_live, compare_with_tally, device_use
from projections.audit.stored_log import AuditBeside, Base, End, StoredLogAudit, Verdict
from projections.progress import Progress, quietly
from projections.read_models import overlaps, share_sets
from projections.read_models.books import Books
from projections.read_models.grant_rows import GRANTS
from projections.read_models.reading import Reading

_BEGIN = "BEGIN ISOLATION LEVEL REPEATABLE READ"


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
        with connection.deadline(None):
            try:
                return await _Walk(database, connection, kept, progress, partial, derived).run(name, projections)
            finally:
                # Behind a pooler, a commit would leave the temporary tables to the session's next client.
                if not connection.closed:
                    await connection.rollback()


class _Compared(Struct):
    """What the database holds against a replay, and what is still to be held against the audit's own tally."""

    finding: Finding | None = None
    snapshot: Finding | None = None
    rows: int | None = None
    devices: dict[str, DeviceUse] | None = None
    overlaps: int | None = None

    def added_to(self, verdict: Verdict) -> Report:
        report, finding = verdict.report, self.finding
        if not report.ok:
            return report
        if self.devices is not None:
            finding = finding or compare_with_tally(self.devices, verdict.devices)
        finding = finding or self.snapshot
        if finding is None and self.overlaps not in (None, report.overlaps):
            detail = f"it gives {self.overlaps} backdated conflicts, and the audit counts {report.overlaps}."
            finding = Finding(detail, table="grants")
        return replace(report, ok=finding is None, finding=finding, rows=self.rows)


class _Walk:
    def __init__(
        self,
        database: Database,
        connection: Connection,
        kept: Collection[Position],
        progress: Progress,
        partial: bool,
        derived: bool,
    ) -> None:
        self.database, self.connection, self.kept, self.progress = database, connection, kept, progress
        self.partial, self.derived = partial, derived
        self.replay, self.compared = Replay(), _Compared()
        self.expected: ExpectedRows | None = None
        """None where the log's start is out of reach."""

    async def run(self, name: str, projections: bool) -> Report:
        # An open snapshot keeps Postgres from reclaiming the rows that every commit replaces. So only the last events
        # are read in one, except behind a pooler, where temporary tables last no longer than a transaction.
        if self.connection.pooled:
            await self.connection.execute(_BEGIN)
        first = await heads.find_head(self.connection, name)
        first.require_known_format()
        try:
            async with deletions.no_false_alarm(self.database, first.id):
                base = await self._check_archived(first)
        except BrokenLog as error:
            return report_of(Position(), [error])
        if projections:
            return await self._with_projections(first, base)
        with closing(StoredLogAudit(self.kept, base, self.connection)) as audit:
            verdict = await audit.advance(self.database, first, self.progress)
            return (verdict or await audit.finish(self.database, await self._end(first), self.progress)).report

    async def _end(self, first: Head) -> End:
        """It begins the snapshot in which the projections are read."""
        head = first
        try:
            await self._check_only_history(first)
            if not self.connection.pooled:
                await self.connection.execute(_BEGIN)
            head = await heads.find_head(self.connection, first.name)
            if head.id != first.id:
                raise Overloaded(f"Cluster {first.name} was restored or deleted meanwhile. Verify it again.")
            await self._check_ends(head)
        except BrokenLog as error:
            return End(head, error)
        return End(head)

    async def _with_projections(self, first: Head, base: Base | None) -> Report:
        """The audit's tally and the replay share nothing, so they go side by side. The earlier fault counts."""
        if base is None:
            self.expected = await ExpectedRows.create(self.connection, first)
            self.replay = Replay(self.expected.state)
        else:
            self.replay = Replay(snapshot.restore([snapshot.capture(base[0])]), base[1].hash)
        async with aclosing(AuditBeside(self.database, first, self.kept, base)) as audit:
            try:
                if await self._advance(first, audit):
                    audit.end_at(end := await self._end(first))
                    if await self._advance(end.head, audit) and end.fault is None:
                        await self._compare(end.head)
            except Exception as error:
                # Events that break the rules can make a replay fail in any way, and the audit has the words for it.
                audit.end_at(End(first))
                is_impossible = isinstance(error, ImpossibleEvent)
                stop = BrokenLog(self.replay.state.seq + 1, str(error)) if is_impossible else error
                return _earlier((await audit.verdict).report, stop)
            finally:
                if self.expected is not None:
                    await self.expected.close()
            await self.connection.rollback()
            return self.compared.added_to(await audit.verdict)

    async def _compare(self, head: Head) -> None:
        connection, compared = self.connection, self.compared
        self.replay.require_at(head.position)  # It has read the log apart from the audit.
        if await self._base_seq(head) and (lost := await share_sets.first_lost(connection, head.id)):
            compared.finding = Finding("its set of shares is missing or changed.", table="grants", key=str(lost))
        elif self.expected is None:
            compared.finding = await compare_live(connection, head, self.replay.state)
        else:
            compared.finding, compared.rows = await self.expected.compare(head), self.expected.compared
        if compared.finding is None:
            compared.devices = await device_use(connection, head)
        if compared.finding is None and self.expected is not None:
            serving = await heads.serving_generations(connection, head.id)
            look = Reading(connection, head, serving, self.replay.state.time)
            compared.overlaps = await overlaps.count(await Books.open(look)) if look.version(GRANTS) >= 2 else None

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

    async def _check_archived(self, head: Head) -> Base | None:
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
        if any(0 < one.seq < position.seq for one in self.kept):
            refusal = await catalogue.refusal(connection, head.id)
            raise Archived(f"A head that was given cannot be checked. {refusal.detail}")
        return state, position

    async def _advance(self, head: Head, audit: AuditBeside) -> bool:
        """False once it has come to a fault that the audit has found."""
        state, expected = self.replay.state, self.expected
        async with deletions.no_false_alarm(self.database, head.id):
            with state.summing_later():
                while state.seq < head.seq:
                    if audit.found_fault_by(state.seq):
                        return False
                    events, snapshot_seq = await self._next_events(head)
                    await self.replay.feed_in_turns(events)
                    if expected is not None:
                        expected.count(events)
                        await expected.write_if_due()
                    if state.seq == snapshot_seq:
                        await self._check_snapshot(head.id, state)
                    self.progress(state.seq, head.seq)
        if expected is not None:
            await expected.write_all()
        return True

    async def _next_events(self, head: Head) -> tuple[list[Stored], int | None]:
        """They stop at the next snapshot, whose position comes with them."""
        after = self.replay.state.seq
        # The audit's own connection may be writing. If it never does, it must not sit idle until a timeout ends it.
        async with nullcontext(self.connection) if self.expected is None else self.database.reader() as connection:
            snapshot_seq = await connection.value(
                "SELECT min(seq) FROM gpuledger.snapshots WHERE cluster = %s AND version = %s AND seq > %s",
                [head.id, snapshot.VERSION, after],
            )
            return await read.between(connection, head.id, after, min(head.seq, snapshot_seq or head.seq)), snapshot_seq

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
        wrong = [name for name in snapshot.Image.__struct_fields__ if getattr(stored, name) != getattr(state, name)]
        if position.seq == state.seq and wrong and self.compared.snapshot is None:
            detail = f"it has other {' and '.join(wrong)}."
            self.compared.snapshot = Finding(detail, table="snapshots", key=str(state.seq))


def _earlier(report: Report, error: Exception) -> Report:
    """Of what the audit has found and what has stopped the replay. The latter is raised if it is no finding."""
    if isinstance(error, BrokenLog) and (report.finding is None or error.seq < (report.finding.seq or 0)):
        return replace(report, ok=False, finding=Finding(error.detail, error.seq), overlaps=None)
    if report.ok:
        raise error
    return report
