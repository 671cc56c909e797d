"""The projection of rollbacks, evictions and failed jobs. Work that goes well writes nothing here.

An allocation has a row for each attempt that was rolled back or requeued, and at most one for how it ended. A row only
points at grants, which say where it was and for how long.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

from ledger.core.state.changes import Changes
from ledger.core.state.records import Allocation, GrantRecord
from ledger.core.state.state import State
from ledger.log import tables
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name
from projections.read_models import sql

ENDING = 0
"""In place of the attempt, in the row of how an allocation ended."""

KINDS = {
    "preempted": "eviction",
    "evicted": "eviction",
    "requeued": "eviction",
    "failed": "failed",
    "out_of_memory": "failed",
    "timeout": "failed",
    "node_removed": "failed",
}
"""The reasons of a release that are failures, beside any that ends in `_failed`."""

failures = sql.table(
    "failures",
    sa.Column("allocation", Name, primary_key=True),
    sa.Column("attempt", sa.Integer, primary_key=True),
    sa.Column("failed_at", tables.Time, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("reason", sa.Text, nullable=False),
    sa.Column("actor", sa.Text, nullable=False),
    # The grant on which it failed, and those whose time was wasted.
    sa.Column("seq", sa.BigInteger, nullable=False),
    sa.Column("wasted", pg.ARRAY(sa.BigInteger), nullable=False),
    sa.PrimaryKeyConstraint("allocation", "attempt", "generation"),
    sa.Index("failures_time", "generation", "failed_at"),
)

PUT, DROP = sql.put(failures), sql.drop(failures)


class Failures:
    name = "failures"
    version = 1
    tables: tuple[sa.Table, ...] = (failures,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        rows = [_rollback(one, grant) for one, grant in changes.grants.values() if grant.rolled_back]
        reopened = []
        for one in changes.allocations.values():
            if row := _ending(one):
                rows.append(row)
            elif one.revived or one.requeued:
                reopened.append({"allocation": one.id, "attempt": ENDING})
        yield PUT, rows
        yield DROP, reopened

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        """It has no live rows to count."""
        return True


FAILURES = Failures()


def _rollback(allocation: Allocation, grant: GrantRecord) -> dict[str, Any]:
    if eviction := grant.eviction:
        row = _row(allocation, grant, eviction.at, "eviction", eviction.reason, eviction.actor)
    else:
        kind = (_kind(grant.reason) or "eviction") if grant.bound_at else "rollback"
        row = _row(allocation, grant, grant.ended_at, kind, grant.reason, grant.ended_by)
    return row | {"attempt": allocation.attempt}


def _ending(allocation: Allocation) -> dict[str, Any] | None:
    """An eviction comes first, since a job that is told to stop often exits as failed."""
    grant, eviction = allocation.grant, allocation.eviction
    if grant is None or grant.rolled_back:
        return None
    if eviction and eviction.reason == "application_ended":
        # Whoever ends an application stops its members on purpose, however they then exit.
        if grant.ended_at is None or grant.ended_at > eviction.at:
            return None
    elif eviction:
        at = min(eviction.at, grant.ended_at or eviction.at)
        row = _row(allocation, grant, at, "eviction", eviction.reason, eviction.actor)
        return row | {"wasted": ()} if grant.reason == "completed" else row
    if kind := _kind(grant.reason):
        return _row(allocation, grant, grant.ended_at, kind, grant.reason, grant.ended_by)
    return None


def _kind(reason: str | None) -> str | None:
    return reason and ("failed" if reason.endswith("_failed") else KINDS.get(reason))


def _row(
    allocation: Allocation, grant: GrantRecord, at: datetime | None, kind: str, reason: str | None, actor: str | None
) -> dict[str, Any]:
    return {
        "allocation": allocation.id,
        "attempt": ENDING,
        "failed_at": at,
        "kind": kind,
        "reason": reason,
        "actor": actor,
        "seq": grant.seq,
        "wasted": (*grant.earlier, grant.seq),
    }
