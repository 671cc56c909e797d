"""One run of the archiver. Each run goes on from what Postgres holds."""

import asyncio
from contextlib import suppress
from datetime import datetime, timedelta

import msgspec
from msgspec import Struct

from gpuledger.archiving import disk
from gpuledger.archiving.segments import SegmentWriter
from gpuledger.ownership import require_owner
from ledger.core.model.filters import EventFilter
from ledger.core.model.refusals import Invalid, NotFound, WrongState
from ledger.core.model.views import ArchivedView
from ledger.log import deletions, heads, read
from ledger.log.archive import catalogue
from ledger.log.chain import FORMAT, envelope_of
from ledger.log.database import Connection, Database
from ledger.log.heads import Head
from ledger.log.places import Place
from projections.progress import Progress, quietly
from projections.read_models.catalogue import PROJECTIONS
from projections.upkeep import background, slimming

RUN_LOCK = 0x6770756C6172
TURN_POLL_SECONDS = 0.5
LOOKED_AT_ONCE = 100
_SESSION = "SET gpuledger.archiving = on; SET statement_timeout = 0; SET jit = off; SET backend_flush_after = '256kB'"


class Outcome(Struct, frozen=True):
    """`events`, `segments` and `archive_bytes` are what this run added. The other bytes are of all the ledger's tables.

    `not_shrunk` has the reason for each table whose disk could not be given back yet.
    """

    cluster: str
    events: int
    segments: int
    archive_bytes: int
    bytes_before: int
    bytes_after: int
    archived: ArchivedView | None
    not_shrunk: dict[str, str]


async def archive(
    database: Database, name: str, before: datetime, place: Place, segment_events: int, progress: Progress = quietly
) -> Outcome:
    """Archive the whole commands that took effect before that time. A second run in one database waits its turn."""
    async with await database.connect() as connection:
        with connection.deadline(None):
            await _prepare(connection)
            head, size = await _head_of(connection, name), await disk.size(connection)
            await _require_ready(connection, head)
            async with deletions.no_false_alarm(database, head.id):
                writer = await SegmentWriter.resume(connection, head, place, segment_events)
                start, end = writer.position.seq, await _last_before(connection, head, before)
                while writer.position.seq < end:
                    await writer.archive_next(end)
                    progress(writer.position.seq - start, 2 * (end - start))
            archived = await catalogue.view(connection, head.id)
            not_shrunk = await _tidy(database, connection, head.id, archived.seq, progress) if archived else {}
            added = writer.position.seq - start, writer.segments, writer.bytes
            return Outcome(name, *added, size, await disk.size(connection), archived, not_shrunk)


async def _tidy(
    database: Database, connection: Connection, cluster: int, base: int, progress: Progress
) -> dict[str, str]:
    """Make rows small and give back disk, unless a run has done all of that since the last segment and rebuild."""
    serving = await heads.serving_generations(connection, cluster)
    values = [[base, *sorted(generation for generation, _ in serving.values())], cluster]
    if await connection.value("SELECT tidied = %s::bigint[] FROM gpuledger.base_states WHERE cluster = %s", values):
        return {}
    await slimming.slim(database, cluster, lambda done, total: progress(2 * total + done, 4 * total))
    not_shrunk = await disk.give_back(connection, lambda done, total: progress(3 * total + done, 4 * total))
    if not not_shrunk:
        await connection.execute("UPDATE gpuledger.base_states SET tidied = %s::bigint[] WHERE cluster = %s", values)
    return not_shrunk


async def _prepare(connection: Connection) -> None:
    await require_owner(connection, "archive events")
    if not await catalogue.exists(connection):
        raise WrongState("This database cannot keep an archive yet. Run `gpuledger migrate` as the tables' owner.")
    if connection.pooled:
        raise Invalid("The archiver needs a session of its own. Give it a URL that does not lead through a pooler.")
    await connection.execute(_SESSION)
    # A statement that waited for the lock would hold a snapshot, for which the run that has the lock waits in turn.
    while not await connection.value("SELECT pg_try_advisory_lock(%s)", [RUN_LOCK]):  # noqa: ASYNC110
        await asyncio.sleep(TURN_POLL_SECONDS)


async def _head_of(connection: Connection, name: str) -> Head:
    known = {head.name: head for head in await heads.all_heads(connection)}
    if name not in known:
        raise NotFound(f"There is no cluster {name}. This database has: {', '.join(known) or 'none'}.")
    return known[name]


async def _require_ready(connection: Connection, head: Head) -> None:
    head.require_known_format()
    if head.format < FORMAT:
        raise WrongState(
            f"Cluster {head.name} is in format {head.format}, whose replicas cannot do without the log's start. "
            "Upgrade them first: it can be archived once a replica of this release has led it."
        )
    if unbuilt := await background.unbuilt(connection, head, PROJECTIONS):
        raise WrongState(
            f"Cluster {head.name} is still building {', '.join(one.name for one in unbuilt)} from the log. "
            "Archive it once `gpuledger status` shows no build."
        )


async def _last_before(connection: Connection, head: Head, time: datetime) -> int:
    """The last event before that time that ends a command."""
    seq = min(head.seq, await read.seq_at(connection, head.id, time - timedelta(microseconds=1)))
    base = await catalogue.base_seq(connection, head.id)
    while rows := await read.search(connection, head.id, EventFilter(), base, seq, LOOKED_AT_ONCE, backwards=True):
        for seq, _, body in rows:
            with suppress(msgspec.DecodeError, UnicodeDecodeError):  # Archiving stops there, and says why.
                if envelope_of(body).last:
                    return seq
        seq -= 1
    return 0
