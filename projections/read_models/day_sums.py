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
_TICK = timedelta(microseconds=1)
_EXACT = Context(prec=MAX_PREC)


def microseconds(time: datetime) -> int:
    return (time - EARLIEST) // _TICK


class DaySums:
    name = "usage"
    version = 1
    tables: tuple[sa.Table, ...] = (sums,)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        # A row whose sums cancel is written too, or the table would depend on where a batch ends.
        rows: dict[tuple[int, str], dict[str, Any]] = {}
        for queue, grant, sign in changes.spent:
            start, end = microseconds(grant.granted_at), microseconds(grant.ended_at or grant.granted_at)
            total = rows.get(place := (ALL_DAYS, _key(queue)))
            if total is None:
                total = rows[place] = {"day": ALL_DAYS, "key": place[1], "queue": queue, "physical_time": 0}
            if end <= start:
                continue
            lasted, first, last = sign * (end - start), start // DAY, end // DAY
            edges = [(first, 0, lasted)] if first == last else [(first, sign, -sign * start), (last, -sign, sign * end)]
            for share, rating in zip(grant.shares, grant.ratings, strict=True):
                key, physical = _key(queue, share.model, grant.assumed), _decimal(rating.physical)
                total["physical_time"] = _EXACT.fma(physical, lasted, total["physical_time"])
                for day, count, time in edges:
                    if (row := rows.get((day, key))) is None:
                        row = rows[day, key] = dict.fromkeys(SUMS, 0)
                        row.update(day=day, key=key, assumed=grant.assumed, queue=queue, model=share.model)
                    row["milli_time"] += share.milli * time
                    row["memory_time"] += share.memory_mib * time
                    row["physical_time"] = _EXACT.fma(physical, time, row["physical_time"])
                    if count:
                        row["milli"] += share.milli * count
                        row["memory"] += share.memory_mib * count
                        row["physical"] = _EXACT.fma(physical, count, row["physical"])
        yield ADD, list(rows.values())

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        """It has no live rows."""
        return True


DAY_SUMS = DaySums()


@lru_cache(maxsize=4096)
def _key(*names: object) -> str:
    return blake2b(msgspec.json.encode(names), digest_size=16).hexdigest()


@lru_cache(maxsize=4096)
def _decimal(physical: float) -> Decimal:
    """With the digits that the grant's own row has."""
    return Decimal(msgspec.json.encode(physical).decode().removesuffix(".0"))
