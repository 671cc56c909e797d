"""The projection of the waits that a window's grants would not lead to: long ones, and those that were given up.

Nearly every wait is short and ends in a bind. Such a one is two columns on the row of its grant, so it costs no write
of its own. Those that go on are among the live allocations.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.values import Share
from ledger.core.state.changes import Changes
from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State
from ledger.log import tables
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name
from projections.read_models import sql

SHORT_WAIT = timedelta(days=1)
STAND_INS = ("started", "restated", "delegated")
"""The reasons with which a watcher releases an ask whose wait another allocation has taken over."""

waits = sql.table(
    "waits",
    sa.Column("allocation", Name, primary_key=True),
    sa.Column("gave_up", sa.Boolean, primary_key=True),
    sa.Column("asked_at", tables.Time, nullable=False),
    sa.Column("ended_at", tables.Time, nullable=False),
    sa.Column("asked_milli", sa.Integer, nullable=False),
    sa.Column("queue", Name, nullable=False),
    sa.Column("application", Name),
    sa.Column("labels", pg.JSONB),
    sa.PrimaryKeyConstraint("allocation", "gave_up", "generation"),
    sa.Index("waits_time", "generation", "ended_at", "asked_at"),
)

PUT, DROP = sql.put(waits), sql.drop(waits)


class Waits:
    name = "waits"
    version = 1
    tables: tuple[sa.Table, ...] = (waits,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        rows, revived = [], []
        for one, grant in changes.grants.values():
            if grant.bound_at and is_long(grant):
                # Each requeue begins another wait.
                key = f"{one.id} {grant.seq}" if grant.waited_since != one.asked_at else one.id
                rows.append(
                    _row(one, grant.waited_since, grant.bound_at, grant.shares, gave_up=False) | {"allocation": key}
                )
        for one in changes.allocations.values():
            if one.left_at and _gave_up(one, one.left_at):
                rows.append(_row(one, one.waiting_since, one.left_at, (), gave_up=True))
            elif one.revived:
                revived.append({"allocation": one.id, "gave_up": True})
        yield PUT, rows
        yield DROP, revived

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        """It has no live rows."""
        return True


WAITS = Waits()


def is_long(grant: GrantRecord) -> bool:
    """Whether the wait that its bind ended is."""
    return bool(grant.waited_since and grant.bound_at and grant.bound_at - grant.waited_since >= SHORT_WAIT)


def asked_milli(allocation: Allocation, shares: tuple[Share, ...]) -> int:
    """An adoption may tell only what it has."""
    gpus = allocation.ask.gpus
    return gpus.count * gpus.milli if gpus else sum(share.milli for share in shares)


def _gave_up(allocation: Allocation, left_at: datetime) -> bool:
    """A release that overtook its allocate is asked and released in one moment, and so never waited."""
    return allocation.reason not in STAND_INS and (allocation.attempt > 0 or allocation.asked_at < left_at)


def _row(
    allocation: Allocation, asked_at: datetime | None, ended_at: datetime, shares: tuple[Share, ...], gave_up: bool
) -> dict[str, Any]:
    return {
        "allocation": allocation.id,
        "gave_up": gave_up,
        "asked_at": asked_at,
        "ended_at": ended_at,
        "asked_milli": asked_milli(allocation, shares),
        "queue": allocation.ask.queue,
        "application": allocation.ask.application,
        "labels": allocation.ask.labels or None,
    }
