"""The log's operations on Postgres: which pool each takes its connection from, and how long it may last."""

import time
from collections.abc import Collection
from datetime import datetime

from ledger.core.model.events import Event
from ledger.core.state.records import Allocation
from ledger.core.state.snapshot import Image
from ledger.core.state.state import State
from ledger.log import append, deletions, heads, incarnations, lease, privileges, read, snapshots
from ledger.log.append import Part
from ledger.log.bounded import Found
from ledger.log.chain import PendingAppend, Position
from ledger.log.database import Connection, Database
from ledger.log.durability import Warnings
from ledger.log.errors import ReadOnly
from ledger.log.heads import Head
from ledger.log.lease import Candidate
from ledger.log.operations import Look
from ledger.log.read import Stored

RESIGN_SECONDS = 3.0
CHUNK_SECONDS = 10
SETTINGS_CHECK_SECONDS = 10
SNAPSHOT_REST = 4
"""A leader's snapshot rests so many times as long as it works. Made in one go, it would set the commands' p99."""


class PostgresLog:
    """See `ledger.log.operations.Log`."""

    def __init__(self, database: Database, seconds: float) -> None:
        """`seconds` bounds short statements: see `lease.patience`."""
        self._seconds = seconds
        self._database, self._following = database, database.for_following()
        self._warnings = Warnings()

    async def watch(self, candidate: Candidate) -> "PostgresWatch":
        connection = await self._database.connect()
        try:
            _require_writes(connection)
            with connection.deadline(candidate.lease_seconds):
                await privileges.require_all_tables(connection)
                await lease.announce(connection, candidate)
            await self._database.reconnect()  # Only now: those made meanwhile may lead to a standby.
        except BaseException:
            await connection.close()
            raise
        return PostgresWatch(connection, self._seconds, self._warnings)

    async def head(self, name: str, now: datetime | None) -> Head:
        async with self._database.writer(self._seconds) as connection:
            return await heads.find_head(connection, name, now)

    async def take(self, seen: Head, candidate: Candidate, now: datetime) -> Head | None:
        async with self._database.writer(candidate.lease_seconds) as connection:
            return await lease.take(connection, seen, candidate, now)

    async def extend(self, fenced: Head, until: datetime, seconds: float) -> None:
        async with self._database.writer(seconds) as connection:
            await lease.extend(connection, fenced, until)

    async def resign(self, candidate: Candidate) -> None:
        async with self._database.writer(RESIGN_SECONDS) as connection:
            await lease.resign(connection, candidate)

    async def append(
        self, fenced: Head, new: PendingAppend, parts: list[Part], pause: str | None, until: datetime, seconds: float
    ) -> None:
        await self._database.commits.run(seconds, append.append, fenced, new, parts, pause, until)

    async def events(self, cluster: int, after: int, upto: int) -> list[Stored]:
        async with self._following.reader(CHUNK_SECONDS) as connection:
            return await read.between(connection, cluster, after, upto)

    async def about(
        self, cluster: int, ids: Collection[str], after: int, upto: int, seconds: float
    ) -> Found[Event | Allocation]:
        return await self._database.commits.run(seconds, read.about, cluster, ids, upto, after)

    async def contains(self, cluster: int, position: Position) -> bool:
        async with self._database.writer(self._seconds) as connection:
            return await read.contains(connection, cluster, position)

    async def pause_and_depose(self, cluster: int, reason: str, above_epoch: int) -> None:
        async with self._database.writer(self._seconds) as connection:
            await heads.pause_and_depose(connection, cluster, reason, above_epoch)

    async def is_settled(self, incarnation: str) -> bool:
        async with self._database.writer(self._seconds) as connection:
            return await incarnations.is_settled(connection, incarnation)

    async def settle(self, incarnation: str) -> None:
        async with self._database.writer(self._seconds) as connection:
            await incarnations.settle(connection, incarnation)

    async def load_snapshot(self, cluster: int, upto: int) -> tuple[State, Position]:
        return await snapshots.load(self._following, cluster, upto)

    async def latest_snapshot(self, cluster: int, upto: int) -> int:
        async with self._database.writer(self._seconds) as connection:
            return await snapshots.latest_seq(connection, cluster, upto)

    async def save_snapshot(self, cluster: int, position: Position, image: Image) -> None:
        body = await snapshots.compress(image, SNAPSHOT_REST)
        async with self._database.reader() as connection:
            await snapshots.save(connection, cluster, position, body)


class PostgresWatch:
    def __init__(self, connection: Connection, seconds: float, warnings: Warnings) -> None:
        self._connection, self._seconds, self._warnings = connection, seconds, warnings
        self._check_at = 0.0

    async def look(self, now: datetime | None) -> Look:
        with self._connection.deadline(self._seconds):
            if time.monotonic() >= self._check_at:  # A reload or a failover can change them.
                self._check_at = time.monotonic() + SETTINGS_CHECK_SECONDS
                await self._warnings.check(self._connection)
            look = Look(*await heads.heads_and_time(self._connection, now))
        _require_writes(self._connection)
        return look

    async def was_deleted(self, head: Head) -> bool:
        with self._connection.deadline(self._seconds):
            return await deletions.was_deleted(self._connection, head)

    async def close(self) -> None:
        await self._connection.close()


def _require_writes(connection: Connection) -> None:
    """After a failover, an address can lead to the old primary for a while. A replica must not settle there."""
    if connection.refuses_writes:
        raise ReadOnly("This Postgres takes no writes: it is a standby, or was made read-only.")
