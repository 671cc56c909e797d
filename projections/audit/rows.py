"""Projections against the log: the rows that the log gives are made in temporary tables, and Postgres compares."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from typing import Any, Self

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy.dialects import postgresql as pg

from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State
from ledger.log import append, heads
from ledger.log.archive import catalogue as archives
from ledger.log.chain import FORMAT
from ledger.log.database import Connection
from ledger.log.errors import DatabaseError
from ledger.log.heads import Head
from ledger.log.projection import Projection
from ledger.log.read import Stored
from projections.audit.capacity import DeviceUse
from projections.audit.report import Finding
from projections.read_models import catalogue, generations
from projections.read_models.allocations import HAS_A_RECORD, allocations
from projections.read_models.catalogue import PROJECTIONS
from projections.read_models.devices import DEVICES
from projections.read_models.live_rows import agrees_whole
from projections.read_models.superseded import SUPERSEDED

SHOWN_CHARACTERS = 200
BUFFERS = 3
"""How many of a rebuild's buffers are written at a time. Each write renews the rows of most devices and nodes."""

MEMORY = "32MB"
"""What Postgres may use for the temporary tables, and again for comparing one."""


class ExpectedRows:
    """They are filed under their projection's version, where the real tables have the generation."""

    def __init__(self, connection: Connection, projections: Collection[Projection]) -> None:
        self.connection, self.state, self.compared = connection, State(), 0
        self._writing: asyncio.Task[None] | None = None
        self._generations = [(projection, projection.version) for projection in projections]
        self._buffer = generations.ProjectionBuffer(self.state, self._generations)
        self._held_allocations: dict[str, Allocation] = {}
        self._held_grants: dict[int, tuple[Allocation, GrantRecord]] = {}

    @classmethod
    async def create(cls, connection: Connection, head: Head) -> Self:
        allowed = await connection.value(
            """SELECT has_database_privilege(current_database(), 'TEMPORARY')
                      AND NOT current_setting('transaction_read_only')::boolean"""
        )
        if not allowed:
            raise DatabaseError(
                "Comparing projections needs temporary tables, which this connection may not create. "
                "Grant TEMPORARY on the primary, or leave them out with --no-projections."
            )
        # Nothing analyzes a temporary table, so the planner would take each for small.
        scope = "LOCAL" if connection.pooled else "SESSION"
        await connection.execute(f"SET {scope} enable_seqscan = off; SET {scope} jit = off")
        if not connection.pooled:  # It can be set only before a session's first temporary table.
            await connection.execute(f"SET temp_buffers = '{MEMORY}'")
        # A build may swap a serving version for the latest while the log is read, so the rows of both are made.
        serving = await heads.serving_generations(connection, head.id)
        older = [one for one in SUPERSEDED if serving.get(one.name, (0, None))[1] == one.version]
        rows = cls(connection, [*PROJECTIONS, *older])
        for table in [table for projection in PROJECTIONS for table in projection.tables]:
            await connection.execute(_temporary(generations.create_table(table)))
        await rows._write(generations.first_parts(rows._generations))
        return rows

    def count(self, events: list[Stored]) -> None:
        """Of those that were applied to its state."""
        self._buffer.log_bytes += sum([len(body) for _, body in events])

    async def write_if_due(self) -> None:
        """Postgres writes the rows while the caller goes on with the log."""
        if self._buffer.log_bytes >= BUFFERS * generations.BUFFERED_BYTES:
            parts = self._parts(hold_back=True)
            await self._written()
            self._writing = asyncio.create_task(self._write(parts))

    async def write_all(self) -> None:
        await self._written()
        await self._write(self._parts(hold_back=False))

    async def close(self) -> None:
        with suppress(Exception):  # A write is left under way only by another failure, which is the one to report.
            await self._written()

    def _parts(self, hold_back: bool) -> list[append.Part]:
        """What is live will change again, so its row may be held back, as if the batch went on for it alone."""
        self.state.catch_up()
        self.state.forget()
        changes = self._buffer.take()
        allocations, grants = self._held_allocations | changes.allocations, self._held_grants | changes.grants
        self._held_allocations = {id: one for id, one in allocations.items() if hold_back and one.live}
        self._held_grants = {seq: one for seq, one in grants.items() if hold_back and one[1].ended_seq is None}
        changes.allocations = {id: one for id, one in allocations.items() if id not in self._held_allocations}
        changes.grants = {seq: one for seq, one in grants.items() if seq not in self._held_grants}
        return append.projection_parts(self._generations, self.state, changes)

    async def _written(self) -> None:
        writing, self._writing = self._writing, None
        if writing is not None:
            await writing

    async def _write(self, parts: list[append.Part]) -> None:
        moved = [(replace(statement, sql=_temporary(statement.sql)), key, rows) for statement, key, rows in parts]
        await append.write_unfenced(self.connection, moved)

    async def compare(self, head: Head) -> Finding | None:
        """Inside the snapshot in which the log ends where the state stands."""
        # A limit that was set for a role's everyday statements would end the comparison of a long history.
        await self.connection.execute("SET LOCAL enable_seqscan = on; SET LOCAL statement_timeout = 0")
        await self.connection.execute(f"SET LOCAL work_mem = '{MEMORY}'")
        serving = await heads.serving_generations(self.connection, head.id)
        made = {(projection.name, version): projection for projection, version in self._generations}
        archived = await archives.base_seq(self.connection, head.id) if await archives.exists(self.connection) else 0
        # Those that a release adds begin to serve together with those that it changed.
        upgrading = any(one.name in serving and serving[one.name][1] < one.version for one in PROJECTIONS)
        for name in [projection.name for projection in catalogue.in_format(head.format, PROJECTIONS)]:
            if name not in serving and upgrading and name not in catalogue.EARLIER_FORMATS[FORMAT - 1]:
                continue
            if name not in serving:
                return Finding(
                    "none of its rows are serving. A leader builds them: see `gpuledger status`.", table=name
                )
            generation, version = serving[name]
            if (name, version) not in made:
                return Finding(f"it was made by version {version}.", table=name)
            for table in made[name, version].tables:
                if finding := await self._compare(table, generation, version, archived):
                    return finding
        return None

    async def _compare(self, table: sa.Table, generation: int, version: int, archived: int) -> Finding | None:
        if await self.connection.value("SELECT to_regclass(%s) IS NULL", [table.fullname]):
            return Finding("it is missing.", table=str(table.name))
        key = ", ".join(column.name for column in table.primary_key.columns if column.name != "generation")
        # A later migration may have added columns that this version knows nothing of.
        columns = [column for column in table.columns if column.name != "generation"]
        names = ", ".join(column.name for column in columns)
        spared = "false"
        if archived and table is allocations:
            spared = f"found.id IS NULL AND (SELECT seq <= {archived} AND {HAS_A_RECORD} FROM (SELECT due.*) AS one)"
        # Making JSON of a row is dear, so it is done only for those whose values are not the same to the letter.
        found, due = (
            ", ".join(f"{side}.{one.name}{'::text' * (type(one.type) is pg.JSON)}" for one in columns)
            for side in ("found", "due")
        )
        row = await self.connection.row(
            f"""SELECT concat_ws(' ', {key}), to_jsonb(found)::json, to_jsonb(due)::json
                FROM (SELECT {names} FROM {table.fullname} WHERE generation = %s) AS found
                FULL JOIN (SELECT {names} FROM pg_temp.{table.name} WHERE generation = %s) AS due USING ({key})
                WHERE CASE WHEN {spared} THEN false WHEN ({found}) IS DISTINCT FROM ({due})
                           THEN to_jsonb(found) IS DISTINCT FROM to_jsonb(due) END
                ORDER BY {key} LIMIT 1""",
            [generation, version],
        )
        self.compared += await self.connection.value(
            f"SELECT count(*) FROM pg_temp.{table.name} WHERE generation = %s", [version]
        )
        if row is None:
            return None
        if row[1] is None or row[2] is None:
            detail = "it is missing." if row[1] is None else "the log gives no such row."
        else:
            detail = _difference("", msgspec.json.decode(row[1]), msgspec.json.decode(row[2]))
        return Finding(detail, table=str(table.name), key=row[0])


async def compare_live(connection: Connection, head: Head, state: State) -> Finding | None:
    """What can be compared with no more than a state, which is what a new leader compares."""
    for name, (generation, version) in (await heads.serving_generations(connection, head.id)).items():
        projection = catalogue.find(name, version)
        if projection and not await agrees_whole(projection, connection, generation, state):
            return Finding("its live rows are not those of the state.", table=name)
    return None


async def device_use(connection: Connection, head: Head) -> dict[str, DeviceUse] | None:
    if (serving := (await heads.serving_generations(connection, head.id)).get(DEVICES.name)) is None:
        return None
    rows = await connection.rows(
        "SELECT id, node, used_milli, used_memory_mib, used_slots FROM gpuledger.devices WHERE generation = %s",
        [serving[0]],
    )
    return {row[0]: row[1:] for row in rows}


def compare_with_tally(found: dict[str, DeviceUse], due: dict[str, DeviceUse]) -> Finding | None:
    """Expected rows come from `apply`. This is where a bug in it would show."""
    for id in sorted(found.keys() | due.keys()):
        if found.get(id) != due.get(id):
            detail = f"its node, milli, MiB and slots are {found.get(id)}, and the audit counts {due.get(id)}."
            return Finding(detail, table="devices", key=id)
    return None


def _temporary(sql: str) -> str:
    return sql.replace("gpuledger.", "pg_temp.")


def _difference(path: str, found: Any, due: Any) -> str:
    if isinstance(found, dict) and isinstance(due, dict):
        for name in sorted(found.keys() | due.keys()):
            if found.get(name) != due.get(name):
                return _difference(f"{path}.{name}".lstrip("."), found.get(name), due.get(name))
    shown = [msgspec.json.encode(value).decode()[:SHOWN_CHARACTERS] for value in (found, due)]
    return f"`{path}` is {shown[0]}, where the log gives {shown[1]}."
