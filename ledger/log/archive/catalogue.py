"""What Postgres knows of a log's archived start. Nothing here needs the archive itself.

A segment is entered in the transaction that removes its events, so every statement finds each event on just one side.
"""

import asyncio
from bisect import bisect_right
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from msgspec import Struct

from ledger.core.model.refusals import Archived
from ledger.core.model.values import EARLIEST, rfc3339
from ledger.core.model.views import ArchivedView
from ledger.core.state.state import State
from ledger.log.archive import files, manifests, outlines
from ledger.log.archive.manifests import Manifest
from ledger.log.archive.outlines import MARK_BYTES
from ledger.log.chain import Position
from ledger.log.database import Connection
from ledger.log.errors import BrokenArchive

BASE_SEQ = "(SELECT coalesce(max(last_seq), 0) FROM gpuledger.segments WHERE cluster = {cluster})"
"""SQL for the last archived event."""

TAKE_TURNS = f"SELECT pg_advisory_xact_lock({0x6770756C7475})"
"""Begins each transaction of archiving and of deleting a cluster, so that neither misses the other's rows."""

_HOLDING = "FROM gpuledger.segments WHERE cluster = %(cluster)s AND last_seq >= %(seq)s ORDER BY last_seq LIMIT 1"


class Segment(Struct, frozen=True):
    """`place` is where it was written, which may not be where it is read."""

    place: str
    folder: str
    manifest: Manifest


def segment_of(last_seq: int, place: str, folder: str, manifest: bytes) -> Segment:
    return Segment(place, folder, manifests.decode(manifest, last_seq))


async def exists(connection: Connection) -> bool:
    """Whether the database has been migrated that far."""
    if not connection.has_catalogue:
        connection.has_catalogue = await connection.value("SELECT to_regclass('gpuledger.segments') IS NOT NULL")
    return connection.has_catalogue


async def base_seq(connection: Connection, cluster: int) -> int:
    """The last archived event, or 0."""
    return int(await connection.value(f"SELECT {BASE_SEQ.format(cluster='%s')}", [cluster]))


async def find(connection: Connection, cluster: int, condition: str = "true", **values: object) -> list[Segment]:
    """`condition` may end in an order and a limit."""
    rows = await connection.rows(
        f"SELECT last_seq, place, folder, manifest FROM gpuledger.segments WHERE cluster = %(cluster)s AND {condition}",
        values | {"cluster": cluster},
    )
    return [segment_of(*row) for row in rows]


async def last(connection: Connection, cluster: int) -> Segment | None:
    return next(iter(await find(connection, cluster, "true ORDER BY last_seq DESC LIMIT 1")), None)


async def holding(connection: Connection, cluster: int, seq: int) -> Segment | None:
    """None if that event is not archived."""
    found = await find(connection, cluster, "last_seq >= %(seq)s ORDER BY last_seq LIMIT 1", seq=seq)
    return found[0] if found and seq > 0 else None


async def view(connection: Connection, cluster: int) -> ArchivedView | None:
    if (latest := await last(connection, cluster)) is None:
        return None
    first, end = (await holding(connection, cluster, 1) or latest).manifest, latest.manifest
    since, until = first.first_time.astimezone(UTC), end.last_time.astimezone(UTC)
    return ArchivedView(end.last_seq, end.last_hash, since, until, latest.place, latest.folder, end.name)


async def refusal(connection: Connection, cluster: int) -> Archived:
    """For work that needs the archive, and was given none."""
    found = await view(connection, cluster)
    if found is None:
        return Archived("The cluster was deleted or replaced meanwhile.")
    return Archived(
        f"This needs events that are archived: those up to {found.seq}, of {rfc3339(found.until)}, are in "
        f"{found.place}. Give that as `--archive` to `gpuledger serve`, or with `--database-url`."
    )


async def load_base(connection: Connection, cluster: int, upto: int) -> tuple[State, Position] | None:
    """The state after the last archived event. None if there is none, or that event comes after `upto`."""
    row = await connection.row(
        f"""SELECT last_seq, manifest, (SELECT body FROM gpuledger.base_states WHERE cluster = %(cluster)s)
            FROM gpuledger.segments WHERE cluster = %(cluster)s AND last_seq <= %(upto)s
              AND last_seq = {BASE_SEQ.format(cluster="%(cluster)s")}""",
        {"cluster": cluster, "upto": upto},
    )
    if row is None:
        return None
    if row[2] is None:
        raise BrokenArchive(row[0], "the base state in Postgres is missing.")
    manifest = manifests.decode(row[1], row[0])
    return await asyncio.to_thread(files.open_state, row[2], manifest, "the base state in Postgres"), manifest.end


async def has_mark(connection: Connection, cluster: int, position: Position) -> bool:
    """Whether an archived event has that hash, as far as its first bytes tell."""
    mark = await connection.value(
        f"SELECT substr(marks, (%(seq)s - first_seq)::int * {MARK_BYTES} + 1, {MARK_BYTES}) {_HOLDING}",
        {"cluster": cluster, "seq": position.seq},
    )
    return bool(mark == position.hash[:MARK_BYTES])


@lru_cache(maxsize=8)
def _microseconds(steps: bytes, seq: int) -> list[int]:
    return outlines.microseconds_in(files.decompress(steps, seq, "the list of its segment's times in Postgres"))


async def time_at(connection: Connection, cluster: int, seq: int) -> datetime | None:
    row = await connection.row(f"SELECT first_seq, steps {_HOLDING}", {"cluster": cluster, "seq": seq})
    if row is None or seq < row[0]:
        return None
    return EARLIEST + timedelta(microseconds=_microseconds(row[1], row[0])[seq - row[0]])


async def seq_at(connection: Connection, cluster: int, time: datetime) -> int | None:
    """The last event that had taken effect by then. None if that is the last archived one, or a later one."""
    row = await connection.row(
        """SELECT first_seq, steps FROM gpuledger.segments WHERE cluster = %s AND last_time > %s
           ORDER BY last_seq LIMIT 1""",
        [cluster, time],
    )
    return (
        None
        if row is None
        else int(row[0]) - 1 + bisect_right(_microseconds(row[1], row[0]), outlines.microseconds(time))
    )
