"""An export's lines, read in steps. While commands are being written, the steps are small and far apart."""

import asyncio
from collections.abc import AsyncIterator
from time import monotonic

from ledger.core.model.refusals import NotFound
from ledger.log import deletions, read
from ledger.log.chain import export_line
from ledger.log.database import Database
from ledger.log.errors import BrokenArchive, BrokenLog
from ledger.log.heads import Head
from ledger.replica.replica import Replica

STEP_EVENTS = 500
STEP_BYTES = STEP_EVENTS * read.SMALL_BYTES

BUSY_SECONDS = 1
"""For so long after any cluster's log has grown, more commands are expected."""

BUSY_STEP_EVENTS = 150
"""A command can wait behind a step three times: in Postgres, on the event loop, and for a core that the reader has."""

REST = 2
"""Seconds of rest for each second of work, while busy."""

LONGEST_REST_SECONDS = 0.005
"""A step that took longer has mostly waited behind commands, which is rest enough."""


async def lines(database: Database, replica: Replica, head: Head, after: int, upto: int) -> AsyncIterator[bytes]:
    """Whatever is stored, sound or not. A slow reader holds no connection."""
    seen, busy_until = _written(replica), 0.0
    while after < upto:
        began = monotonic()
        if (written := _written(replica)) != seen:
            seen, busy_until = written, began + BUSY_SECONDS
        is_busy = began < busy_until
        end = min(after + (BUSY_STEP_EVENTS if is_busy else STEP_EVENTS), upto)
        after, text = await _step(database, head, after, end)
        worked = monotonic() - began
        yield text
        if is_busy:
            await asyncio.sleep(min(REST * worked, LONGEST_REST_SECONDS))


def _written(replica: Replica) -> int:
    return sum([one.seq for one in replica.clusters.values()])


async def _step(database: Database, head: Head, after: int, upto: int) -> tuple[int, bytes]:
    """How far it got, and the lines. Events that are missing are passed over."""
    async with database.reader() as connection:
        try:
            rows = await read.stored(connection, head.id, after, upto, "seq", most_bytes=STEP_BYTES)
        except BrokenArchive:
            raise
        except BrokenLog:
            rows = []
        is_archived = bool(rows) and len(rows[-1]) == 2
        last = after + len(rows) if is_archived else rows[-1][2] if rows else upto
        if len(rows) < last - after and await deletions.was_deleted(connection, head):
            raise NotFound(f"Cluster {head.name} was deleted.")
    return last, b"\n".join([*[export_line(row[0], row[1]) for row in rows], b""])
