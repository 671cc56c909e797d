"""The projection of who held what, when: one row an attempt, from which its earlier states can be told too.

To find the grants that overlap a window without reading all that began before it, rows are classed by `span`: one of
span s was taken to last under 4^s seconds, so it began at most that long before the window. Open ones are a class of
their own. Those that may overlap others, since they were reported late, have `LATE` added, so that the same indexes
find them.
"""

from binascii import b2a_base64
from collections.abc import Iterable
from datetime import datetime
from hashlib import blake2b
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.runs import USER
from ledger.core.model.values import Share
from ledger.core.state.changes import Changes
from ledger.core.state.records import Allocation, GrantRecord, Rating, lineage_of
from ledger.core.state.state import State
from ledger.log import tables
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name
from projections.read_models import sql
from projections.read_models.live_rows import LiveRows, sample_of
from projections.read_models.wait_rows import asked_milli, is_long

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
    # From version 2 on: the events by which each of the above came to be known.
    sa.Column("bound_seq", sa.BigInteger),
    sa.Column("ended_seq", sa.BigInteger),
    sa.Column("corrected_seq", sa.BigInteger),
    sa.Column("former", pg.JSONB),
    sa.Column("late_until", tables.Time),
    # Who reported one that is late or in conflict, or adopted one with a `user` label.
    sa.Column("actor", sa.Text),
    # The wait that its bind ended, unless `wait_rows.py` has that. With no `asked_at`, its length is not known.
    sa.Column("asked_milli", sa.Integer),
    sa.Column("asked_at", tables.Time),
    sa.Column("asked_by", sa.Text),
    # Only one index starts with the generation. For one that is newer than the statistics, any would look as good.
    sa.PrimaryKeyConstraint("seq", "generation"),
    sa.Index("grants_time", "generation", "span", "granted_at", "seq"),
    sa.Index("grants_node", "node", "generation", "span", "granted_at"),
    sa.Index(
        "grants_application", "generation", "application", "span", postgresql_where=sa.text("application IS NOT NULL")
    ),
)

homes = sql.table(
    "device_homes",
    sa.Column("device", Name, primary_key=True),
    sa.Column("node", Name, primary_key=True),
    sa.PrimaryKeyConstraint("device", "generation", "node"),
    sa.Index("device_homes_generation", "generation"),
)

# See `share_sets.py`.
sets = sql.table(
    "grant_shares",
    sa.Column("key", Name, primary_key=True),
    sa.Column("shares", pg.JSONB, nullable=False),
    sa.Column("devices", pg.ARRAY(sa.Text), nullable=False),
)

PUT, CORRECT = sql.put(grants), sql.amend(grants, "corrected_seq")
PUT_HOME, ADD_SET = sql.put(homes), sql.add(sets)
OPEN, LONGEST_SPAN, LATE = -1, 17, 20
IS_OPEN = f"IN ({OPEN}, {OPEN + LATE})"


class RatedShare(Share, frozen=True):
    rating: Rating | None = None


class Grants:
    name = "grants"
    version = 2
    tables: tuple[sa.Table, ...] = (grants, homes, sets)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        touched, corrected = changes.grants, changes.corrected
        rows = [_row(allocation, grant, corrected.get(seq)) for seq, (allocation, grant) in touched.items()]
        moved = [_move_set_out(row) for row in rows if row["ended_seq"] is not None and row["shares"]]
        yield PUT, rows
        yield ADD_SET, list({one["key"]: one for one in moved}.values())
        yield CORRECT, [{"seq": seq, "corrected_seq": by} for seq, by in corrected.items() if seq not in touched]
        yield PUT_HOME, [{"device": device, "node": node} for device, node in changes.homes]

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        return await self.live_rows(state).has_sample(connection, generation)

    def live_rows(self, state: State) -> LiveRows:
        held = sum(len(load.held) for load in state.node_loads.values())
        sample = [grant.seq for one in sample_of(state.allocations.values()) if (grant := one.held)]
        return LiveRows("grants", f"span {IS_OPEN}", "seq", held, sample)


GRANTS = Grants()


def span_of(start: datetime, end: datetime | None) -> int:
    return OPEN if end is None else (int((end - start).total_seconds()).bit_length() + 1) // 2


def basic_row(allocation: Allocation, grant: GrantRecord) -> dict[str, Any]:
    """The columns that every version has alike."""
    ask = allocation.ask
    return {
        "seq": grant.seq,
        "granted_at": grant.granted_at,
        "bound_at": grant.bound_at,
        "ended_at": grant.ended_at,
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
        "reason": grant.reason,
    }


def _row(allocation: Allocation, grant: GrantRecord, corrected_seq: int | None) -> dict[str, Any]:
    row = basic_row(allocation, grant)
    # Until its end was reported it was taken to go on, unless it was reported as over.
    longest = grant.ended_at if grant.ended_seq == grant.seq else grant.ended_noted_at
    row["span"] = span_of(grant.granted_at, longest) + LATE * (grant.late_until is not None)
    row["shares"] = _rated(grant.shares, grant.ratings)
    row["bound_seq"], row["ended_seq"] = grant.bound_seq, grant.ended_seq
    row["asked_by"] = allocation.asked_by
    if grant.late_until or corrected_seq:
        row["late_until"], row["corrected_seq"] = grant.late_until, corrected_seq
    if grant.late_until or grant.conflict or (grant.bound_seq == grant.seq and USER in allocation.ask.labels):
        row["actor"] = grant.granted_by
    if grant.first_bind and not is_long(grant):
        row["asked_milli"], row["asked_at"] = asked_milli(allocation, grant.shares), grant.waited_since
    if grant.former:
        row["former"] = [
            {"until": place.until, "devices": lineage_of(place.shares), "shares": _rated(place.shares, place.ratings)}
            for place in grant.former
        ]
    return row


def _move_set_out(row: dict[str, Any]) -> dict[str, Any]:
    """Returns the set. Only an ended grant's is moved, since it changes no more: no set is left without a grant."""
    shares = msgspec.json.encode(row["shares"])
    moved = {"key": key_of(shares), "shares": msgspec.Raw(shares), "devices": row["devices"]}
    row["shares"], row["devices"] = moved["key"], ()
    return moved


def key_of(shares: bytes) -> str:
    return b2a_base64(blake2b(shares, digest_size=15).digest(), newline=False).decode()


def _rated(shares: tuple[Share, ...], ratings: tuple[Rating, ...]) -> list[RatedShare]:
    return [
        RatedShare(share.device, share.model, share.milli, share.memory_mib, share.parent, rating)
        for share, rating in zip(shares, ratings, strict=True)
    ]
