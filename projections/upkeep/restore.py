"""An export into an empty or absent cluster: all of it, or nothing."""

from collections.abc import Collection, Iterator
from pathlib import Path

from ledger.core.model.refusals import InUse, Invalid
from ledger.core.state.topics import topics_of
from ledger.log import append, bounded, chain, heads
from ledger.log.chain import Position
from ledger.log.database import Connection, Database
from ledger.log.errors import BrokenLog
from ledger.log.read import CHUNK_EVENTS, Stored
from ledger.log.replay import Replay
from projections.audit import exports
from projections.audit.log import verify_events
from projections.progress import Progress, quietly
from projections.read_models import catalogue, generations
from projections.read_models.catalogue import PROJECTIONS
from projections.upkeep.outcomes import Restored

PAUSE_REASON = "Restored from an export, which may lack the latest grants. Adopt what is running, then resume."

# A write to the empty cluster that comes first makes this match nothing. One that comes later is fenced.
_PUBLISH = """
WITH old AS (SELECT id FROM gpuledger.clusters WHERE name = %(name)s), head AS (
    INSERT INTO gpuledger.clusters AS head (id, name, epoch, seq, hash, format, pause_reason)
    VALUES (%(id)s, %(name)s, %(epoch)s + 1, %(seq)s, %(hash)s, %(format)s, %(reason)s)
    ON CONFLICT (name) DO UPDATE
    SET id = excluded.id, epoch = greatest(head.epoch + 1, excluded.epoch), seq = excluded.seq, hash = excluded.hash,
        format = excluded.format, pause_reason = excluded.pause_reason
    WHERE head.seq = 0 RETURNING id
), generations AS (DELETE FROM gpuledger.generations WHERE cluster IN (SELECT old.id FROM old, head)
), terms AS (DELETE FROM gpuledger.terms WHERE cluster IN (SELECT old.id FROM old, head))
SELECT id FROM head
"""


async def restore(
    database: Database, name: str, path: Path, kept: Collection[Position] = (), progress: Progress = quietly
) -> Restored:
    """The file is read twice, to verify it and to load it.

    It is loaded under a new key, which the cluster's name takes over in the last statement. So nothing that a running
    replica needs is locked before that.
    """
    async with database.reader() as connection:
        if await connection.value("SELECT seq FROM gpuledger.clusters WHERE name = %s", [name]):
            raise _has_events(name)
    verified = _verified(path, kept, progress)
    events = exports.read_file(path, lambda done, total: progress(total + 4 * done, 5 * total))
    async with database.writer() as connection:
        format = await heads.format_in_use(connection)
        projections = catalogue.in_format(format, PROJECTIONS)
        await generations.create_missing(connection, projections)
    async with await database.connect() as connection:
        with connection.deadline(None):
            async with connection.transaction():
                await connection.execute("SET LOCAL enable_seqscan = off; SET LOCAL jit = off")
                id = await connection.value("SELECT nextval(pg_get_serial_sequence('gpuledger.clusters', 'id'))")
                position, epoch = await _load(connection, id, format, events)
                if position != verified:
                    raise Invalid("The file changed while it was being restored.")
                head = {"id": id, "name": name, "epoch": epoch, "seq": position.seq, "hash": position.hash}
                await connection.execute("SET LOCAL idle_in_transaction_session_timeout = '5s'")
                if not await connection.value(_PUBLISH, head | {"format": format, "reason": PAUSE_REASON}):
                    raise _has_events(name)
    await generations.sweep(database, projections)
    return Restored(name, position.seq, position.hash.hex())


def _has_events(name: str) -> InUse:
    return InUse(f"Cluster {name} has events already. Restore into another cluster or another database.")


def _verified(path: Path, kept: Collection[Position], progress: Progress) -> Position:
    report = verify_events(exports.read_file(path, lambda done, total: progress(done, 5 * total)), kept)
    if report.finding is not None:
        raise BrokenLog(report.finding.seq or 0, f"{report.finding.detail} Nothing was restored.")
    return Position(report.seq, bytes.fromhex(report.hash))


async def _load(connection: Connection, cluster: int, format: int, events: Iterator[Stored]) -> tuple[Position, int]:
    """Returns where the log ends, and in which epoch."""
    filling = await generations.begin(connection, cluster, catalogue.in_format(format, PROJECTIONS))
    replay, epoch = Replay(), 0
    buffer = generations.ProjectionBuffer(replay.state, filling)
    saved: list[int] = []
    while chunk := _next_chunk(events):
        await append.write_unfenced(connection, _event_parts(cluster, format, replay, chunk) + buffer.end())
        await generations.snapshot_if_due(connection, cluster, replay, saved)
        epoch = chain.envelope_of(chunk[-1][1]).epoch
    await generations.serve(connection, cluster, filling)
    return replay.position, epoch


def _next_chunk(events: Iterator[Stored]) -> list[Stored]:
    chunk, size = [], 0
    for event in events:
        chunk.append(event)
        size += len(event[1])
        if len(chunk) == CHUNK_EVENTS or size >= bounded.READ_BYTES:
            break
    return chunk


def _event_parts(cluster: int, format: int, replay: Replay, chunk: list[Stored]) -> list[append.Part]:
    rows = []
    for hash, body in chunk:
        event = replay.step(hash, body)
        if event.data.format > format:
            raise Invalid(
                f"Event {event.seq} needs format {event.data.format}, and the clusters of this database are in format "
                f"{format}. Upgrade its replicas first. Nothing was restored."
            )
        rows.append(chain.event_row(event, topics_of(replay.state, event), hash, body))
    replay.state.forget()
    return append.event_parts(cluster, rows, format)
