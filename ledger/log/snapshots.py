"""Snapshots are a cache, tied to a position and a version of the code. A bad or missing one costs only time.

They are all kept, since each also bounds the cost of a question about the time after it. Where the log is archived,
the base state and the archive's states take their place.
"""

import asyncio
import logging
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256

import msgspec

from ledger.core.state import snapshot
from ledger.core.state.state import State
from ledger.log import read
from ledger.log.archive import catalogue, reading
from ledger.log.chain import Position
from ledger.log.database import Connection, Database

log = logging.getLogger(__name__)

LEAST_EVENTS_APART = 5_000
_BASE_SEQ = catalogue.BASE_SEQ.format(cluster="%(cluster)s")
_COMPRESSING = ThreadPoolExecutor(1, "snapshots")
"""The loop's own pool gains a thread now and then, and each thread keeps a heap of its own."""


def is_due(state: State, last_seq: int) -> bool:
    """Spacing them by the state's size keeps their share of disk and processor the same for any cluster.

    What was large and has left the state counts as many events, since a snapshot spares a replay all of it.
    """
    events = state.seq - last_seq
    return events > 0 and events + state.dropped_bulk >= max(LEAST_EVENTS_APART, 2 * snapshot.size(state))


async def latest_seq(connection: Connection, cluster: int, upto: int) -> int:
    seq = await connection.value(
        f"""SELECT greatest(max(seq), (
                SELECT max(last_seq) FROM gpuledger.segments
                WHERE cluster = %(cluster)s AND last_seq <= %(upto)s AND (has_state OR last_seq = {_BASE_SEQ})
            )) FROM gpuledger.snapshots WHERE cluster = %(cluster)s AND version = %(version)s AND seq <= %(upto)s""",
        {"cluster": cluster, "version": snapshot.VERSION, "upto": upto},
    )
    return int(seq or 0)


async def compress(image: snapshot.Image, rest: float = 0) -> bytes:
    """Part by part, and in a thread, where zlib does not hold the interpreter lock against a writer."""
    compressor, loop = zlib.compressobj(1), asyncio.get_running_loop()
    parts, began = [], time.perf_counter()
    for part in snapshot.encode(image):
        worked = time.perf_counter() - began
        packed, seconds = await loop.run_in_executor(_COMPRESSING, _timed, compressor.compress, part)
        parts.append(packed)
        await asyncio.sleep(rest * (worked + seconds))
        began = time.perf_counter()
    return b"".join([*parts, compressor.flush()])


def _timed(work: Callable[[bytes], bytes], part: bytes) -> tuple[bytes, float]:
    began = time.thread_time()
    return work(part), time.thread_time() - began


def decompress(body: bytes) -> Iterator[bytes]:
    """Part by part. Raises `zlib.error`."""
    decompressor, line, step = zlib.decompressobj(), bytearray(), 16 * 1024
    for start in range(0, len(body), step):
        *ends, rest = decompressor.decompress(body[start : start + step]).split(b"\n")
        for end in ends:
            yield b"".join([line, end, b"\n"])
            line.clear()
        line += rest
    if line or not decompressor.eof:
        raise zlib.error("The snapshot is cut short.")


async def save(connection: Connection, cluster: int, position: Position, body: bytes) -> None:
    """Unless the event is archived or the cluster deleted. One that is being restored has generations, but no head."""
    checksum = sha256(position.hash + body).digest()
    await connection.execute(
        f"""INSERT INTO gpuledger.snapshots SELECT %s, %s, %s, %s, %s, %b
           WHERE %s IN (SELECT id FROM gpuledger.clusters UNION ALL SELECT cluster FROM gpuledger.generations)
             AND %s > {catalogue.BASE_SEQ.format(cluster="%s")}
           ON CONFLICT (cluster, version, seq)
           DO UPDATE SET hash = excluded.hash, checksum = excluded.checksum, body = excluded.body""",
        [cluster, snapshot.VERSION, position.seq, position.hash, checksum, body, cluster, position.seq, cluster],
    )


async def discard(connection: Connection, cluster: int, keep: list[int], upto: int) -> None:
    """Drop all snapshots up to a position, of any version, but this version's at these."""
    await connection.execute(
        """DELETE FROM gpuledger.snapshots
           WHERE cluster = %s AND seq <= %s AND (version <> %s OR seq <> ALL(%s::bigint[]))""",
        [cluster, upto, snapshot.VERSION, keep],
    )


async def load(database: Database, cluster: int, upto: int) -> tuple[State, Position]:
    """The latest sound snapshot at or before a position, or else the base state, the archive's or the empty one."""
    while True:
        async with database.reader() as connection:
            row = await connection.row(
                f"""SELECT seq, hash, checksum, body FROM gpuledger.snapshots
                    WHERE cluster = %(cluster)s AND version = %(version)s AND seq > {_BASE_SEQ}
                      AND seq <= %(upto)s ORDER BY seq DESC LIMIT 1""",
                {"cluster": cluster, "version": snapshot.VERSION, "upto": upto},
            )
            if row is None:
                base = await catalogue.load_base(connection, cluster, upto)
                return base or await reading.load_state(connection, cluster, upto)
            position, checksum, body = Position(row[0], row[1]), row[2], row[3]
            in_log = await read.contains(connection, cluster, position)
        if in_log and (state := await asyncio.to_thread(_open, position, checksum, body)):
            return state, position
        why = "is damaged" if in_log else "is not of this log"
        log.warning("The snapshot at event %d %s, and is ignored. `gpuledger rebuild` replaces it.", position.seq, why)
        upto = position.seq - 1


def _open(position: Position, checksum: bytes, body: bytes) -> State | None:
    if sha256(position.hash + body).digest() != checksum:
        return None
    try:
        state = snapshot.decode(decompress(body))
    except (zlib.error, msgspec.DecodeError, KeyError):
        return None
    return state if state.seq == position.seq else None
