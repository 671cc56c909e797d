"""The projection of usage by queue, model and UTC day, of the grants that have ended.

A grant is written as two differences: its amounts come on at its start, and go off at its end. So it touches two days'
rows at most, however long it was held. With `amount` and `amount_time` summed over the rows before a midnight `t`, the
usage up to then is `amount * t + amount_time`. Times are microseconds since 1970, and nothing is rounded.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta
from decimal import MAX_PREC, Context, Decimal
from functools import lru_cache
from hashlib import blake2b
from typing import Any

import msgspec
import sqlalchemy as sa

from ledger.core.model.values import EARLIEST
from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name
from projections.read_models import sql

AMOUNTS = ("milli", "memory", "physical")
SUMS = (*AMOUNTS, *(f"{amount}_time" for amount in AMOUNTS))
DAY = 86_400_000_000
ALL_DAYS = -1
"""In place of a day, for a queue's total. It has only `physical_time`, and is there even if no grant had a GPU."""

sums = sql.table(
    "day_sums",
    sa.Column("day", sa.Integer, primary_key=True),
    # It stands for the next three, which can be longer than an index entry.
    sa.Column("key", sa.Uuid, primary_key=True),
    sa.Column("assumed", sa.Boolean),
    sa.Column("queue", Name, nullable=False),
    sa.Column("model", Name),
    *(sa.Column(name, sa.Numeric) for name in SUMS),
)

ADD = sql.put(sums, deltas=SUMS)
_NOTHING = dict.fromkeys(SUMS, 0)
_TICK = timedelta(microseconds=1)
_EXACT = Context(prec=MAX_PREC)


def microseconds(time: datetime) -> int:
    return (time - EARLIEST) // _TICK


class DaySums:
    name = "usage"
    version = 1
    tables: tuple[sa.Table, ...] = (sums,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        if not changes.spent:
            return
        # A row whose sums cancel is written too, or the table would depend on where a batch ends.
        totals: dict[str, int | Decimal] = {queue: 0 for queue, _, _ in changes.spent}
        rows: dict[tuple[int, str], dict[str, Any]] = {}
        for (day, queue, assumed, model, milli, memory, part), (count, time) in _differences(changes).items():
            key, physical = _key(queue, model, assumed), _decimal(part)
            if (row := rows.get((day, key))) is None:
                row = {"day": day, "key": key, "assumed": assumed, "queue": queue, "model": model, **_NOTHING}
                rows[day, key] = row
            row["milli_time"] += milli * time
            row["memory_time"] += memory * time
            row["physical_time"] = _EXACT.fma(physical, time, row["physical_time"])
            totals[queue] = _EXACT.fma(physical, time, totals[queue])
            if count:
                row["milli"] += milli * count
                row["memory"] += memory * count
                row["physical"] = _EXACT.fma(physical, count, row["physical"])
        of_queues = [{"day": ALL_DAYS, "key": _key(one), "queue": one, "physical_time": totals[one]} for one in totals]
        yield ADD, [*rows.values(), *of_queues]

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        """It has no live rows."""
        return True


DAY_SUMS = DaySums()


def _differences(changes: Changes) -> dict[tuple[Any, ...], list[int]]:
    """For each day and kind of share: how many came on less those that went off, and their ends less their starts."""
    found: dict[tuple[Any, ...], list[int]] = {}
    for queue, grant, sign in changes.spent:
        start, end = microseconds(grant.granted_at), microseconds(grant.ended_at or grant.granted_at)
        if end <= start:
            continue
        first, last = start // DAY, end // DAY
        edges = [(first, 0, end - start)] if first == last else [(first, 1, -start), (last, -1, end)]
        for share, rating in zip(grant.shares, grant.ratings, strict=True):
            for day, count, time in edges:
                kind = day, queue, grant.assumed, share.model, share.milli, share.memory_mib, rating.physical
                both = found.setdefault(kind, [0, 0])
                both[0] += sign * count
                both[1] += sign * time
    return found


@lru_cache(maxsize=4096)
def _key(*names: object) -> str:
    return blake2b(msgspec.json.encode(names), digest_size=16).hexdigest()


@lru_cache(maxsize=4096)
def _decimal(physical: float) -> Decimal:
    """With the digits that the grant's own row has."""
    return Decimal(msgspec.json.encode(physical).decode().removesuffix(".0"))
