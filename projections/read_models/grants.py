"""Who held what, when: one row an attempt.

To find the grants that overlap a window without reading all that began before it, rows are classed by `span`: one of
span s lasted under 4^s seconds, so it began at most that long before the window. Open ones are a class of their own.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

import msgspec
import sqlalchemy as sa
from msgspec.structs import replace
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.filters import GrantFilter, UsageFilter
from ledger.core.model.values import EARLIEST, LATEST, Amount, Share, Time
from ledger.core.model.views import GrantView, Page
from ledger.core.state.changes import Changes
from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State
from ledger.log import tables
from ledger.log.bounded import size_of
from ledger.log.database import Connection, Row
from ledger.log.projection import Write
from ledger.log.tables import Name
from ledger.log.where import Where
from projections.read_models import sql
from projections.read_models.reading import Paging, Reading, count

grants = sql.table(
    "grants",
    sa.Column("seq", sa.BigInteger, primary_key=True),
    sa.Column("granted_at", tables.Time, nullable=False),
    sa.Column("bound_at", tables.Time),
    sa.Column("ended_at", tables.Time),
    sa.Column("span", sa.Integer, nullable=False),
    sa.Column("attempt", sa.Integer, nullable=False),
    sa.Column("assumed", sa.Boolean, nullable=False),
    sa.Column("conflicted", sa.Boolean, nullable=False),
    sa.Column("allocation", Name, nullable=False),
    sa.Column("name", sa.Text),
    sa.Column("queue", Name, nullable=False),
    sa.Column("application", Name),
    sa.Column("labels", pg.JSONB),
    sa.Column("node", Name, nullable=False),
    sa.Column("devices", pg.ARRAY(sa.Text), nullable=False),
    sa.Column("shares", pg.JSONB, nullable=False),
    sa.Column("reason", sa.Text),
    # Only one index starts with the generation. For one that is newer than the statistics, any would look as good.
    sa.PrimaryKeyConstraint("seq", "generation"),
    sa.Index("grants_time", "generation", "span", "granted_at", "seq"),
    sa.Index("grants_node", "node", "generation", "span", "granted_at"),
    sa.Index(
        "grants_application", "generation", "application", "span", postgresql_where=sa.text("application IS NOT NULL")
    ),
)

PUT = sql.put(grants)
OPEN, LONGEST_SPAN = -1, 17


class Grants:
    name = "grants"
    version = 1
    tables: tuple[sa.Table, ...] = (grants,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        yield PUT, [_row(allocation, grant) for allocation, grant in changes.grants.values()]

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        held = sum(len(load.held) for load in state.node_loads.values())
        return await count(connection, "grants", generation, f"span = {OPEN}") == held


def _row(allocation: Allocation, grant: GrantRecord) -> dict[str, Any]:
    ask, end = allocation.ask, grant.ended_at
    return {
        "seq": grant.seq,
        "granted_at": grant.granted_at,
        "bound_at": grant.bound_at,
        "ended_at": end,
        "span": OPEN if end is None else (int((end - grant.granted_at).total_seconds()).bit_length() + 1) // 2,
        "attempt": allocation.attempt,
        "assumed": grant.assumed,
        "conflicted": grant.conflict is not None,
        "allocation": allocation.id,
        "name": ask.name,
        "queue": ask.queue,
        "application": ask.application,
        "labels": ask.labels or None,
        "node": grant.node,
        "devices": grant.lineage,
        "shares": grant.shares,
        "reason": grant.reason,
    }


GRANTS = Grants()


def at_instant(wanted: GrantFilter, at: datetime, now: datetime) -> GrantFilter:
    """The shortest window there is. A time that is still to come means the present, as it does for a view."""
    tick = timedelta(microseconds=1)
    start = min(at, now - tick)
    return replace(wanted, start=start, end=start + tick)


async def overlapping(reading: Reading, wanted: UsageFilter, now: datetime) -> Where:
    """Conditions for the rows of the span `class`, from `SPANS`. An open grant runs to now."""
    where = reading.where(GRANTS)
    where.add(
        f"""span = class AND granted_at < %(end)s AND %(start)s < %(end)s
            AND granted_at >= CASE class WHEN {OPEN} THEN '-infinity'
                              ELSE %(start)s - make_interval(secs => 4 ^ class) END
            AND (coalesce(ended_at, %(now)s) > %(start)s OR granted_at >= %(start)s)""",
        start=wanted.start or EARLIEST,
        end=wanted.end or LATEST,
        now=now,
    )
    is_open = f"(class = {OPEN}) = %(open)s"
    await where.match(reading.connection, reading.head.id, wanted, open=is_open, start=None, end=None)
    return where


SPANS = f"generate_series({OPEN}, {LONGEST_SPAN}) AS class"


def _view(row: Row) -> GrantView:
    granted_at, _, allocation, name, attempt, queue, application, labels, node, shares, *rest = row
    assumed, conflicted, bound_at, ended_at, reason = rest
    held = msgspec.json.decode(shares, type=tuple[Share, ...])
    return GrantView(
        allocation=allocation,
        name=name,
        attempt=attempt,
        queue=queue,
        application=application,
        labels=labels or {},
        node=node,
        devices=tuple(share.device for share in held),
        grants=held,
        assumed=assumed,
        conflicted=conflicted,
        granted_at=granted_at,
        bound_at=bound_at,
        ended_at=ended_at,
        reason=reason,
    )


async def find(reading: Reading, wanted: GrantFilter, paging: Paging) -> Page[GrantView]:
    where = await overlapping(reading, wanted, reading.now)
    time, seq = paging.after(tuple[Time, Amount], (EARLIEST, 0))
    where.add("granted_at >= %(time)s AND (granted_at, seq) > (%(time)s, %(seq)s)", time=time, seq=seq)
    columns = """granted_at, seq, allocation, name, attempt, queue, application, labels, node, shares::json,
                 assumed, conflicted, bound_at, ended_at, reason"""
    query = f"""
        SELECT of_span.* FROM {SPANS}, LATERAL (
            SELECT * FROM gpuledger.grants WHERE {where} ORDER BY granted_at, seq LIMIT {paging.limit + 1}
        ) AS of_span ORDER BY granted_at, seq"""
    size = " + ".join(map(size_of, ("name", "queue", "labels", "shares", "reason")))
    rows = await reading.bounded_rows(columns, query, where, paging, size)
    return paging.page(rows, reading.head.seq, lambda row: row[:2], _view, rows.cut)
