"""The projection of every rate that was set, and of the closed statements."""

from collections.abc import Iterable

import msgspec
import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

from ledger.core.model.rates import Rate, RatesView
from ledger.core.model.statements import Statement
from ledger.core.state.changes import Changes
from ledger.core.state.state import State
from ledger.log.database import Connection
from ledger.log.projection import Write
from ledger.log.tables import Name, Time
from projections.read_models import sql
from projections.read_models.reading import Reading

_rates = sql.table(
    "rates",
    sa.Column("seq", sa.BigInteger, primary_key=True),
    sa.Column("effective_from", Time, nullable=False),
    sa.Column("currency", sa.Text, nullable=False),
    sa.Column("per_gpu_hour", pg.JSON, nullable=False),
)
_statements = sql.table(
    "statements",
    sa.Column("month", Name, primary_key=True),
    sa.Column("tz", sa.Text, nullable=False),
    sa.Column("view", pg.JSON, nullable=False),
)

PUT_RATE, PUT_STATEMENT = sql.put(_rates), sql.put(_statements)


class Billing:
    name = "billing"
    version = 1
    tables: tuple[sa.Table, ...] = (_rates, _statements)

    def writes(self, state: State, changes: Changes) -> Iterable[Write]:
        yield PUT_RATE, [msgspec.structs.asdict(rate) | {"currency": currency} for currency, rate in changes.rates]
        yield PUT_STATEMENT, [{"month": one.month, "tz": one.tz, "view": one} for one in changes.statements]

    async def agrees(self, connection: Connection, generation: int, state: State) -> bool:
        latest = await connection.rows(
            """SELECT (SELECT max(seq) FROM gpuledger.rates WHERE generation = %(generation)s),
                      (SELECT max(month) FROM gpuledger.statements WHERE generation = %(generation)s)""",
            {"generation": generation},
        )
        last_rate = max((rate.seq for rate in state.rates.rates), default=None)
        return tuple(latest[0]) == (last_rate, state.closings and state.closings.last)


BILLING = Billing()


async def rates(reading: Reading, seq: int | None = None) -> RatesView:
    """With `seq`, as they stood after that many events."""
    where = reading.where(BILLING)
    where.add("seq <= %(seq)s", seq=seq)
    rows = await reading.connection.rows(
        f"""SELECT DISTINCT ON (effective_from) currency, effective_from, per_gpu_hour::text, seq FROM gpuledger.rates
            WHERE {where} ORDER BY effective_from, seq DESC""",
        where.values,
    )
    found = tuple(Rate(since, msgspec.json.decode(prices), set_by) for _, since, prices, set_by in rows)
    return RatesView(rows[0][0] if rows else None, found)


async def closed_months(reading: Reading) -> dict[str, str]:
    """In order, each with its time zone."""
    where = reading.where(BILLING)
    query = f"SELECT month, tz FROM gpuledger.statements WHERE {where} ORDER BY month"
    return dict(await reading.connection.rows(query, where.values))


async def closed_statement(reading: Reading, month: str) -> Statement:
    where = reading.where(BILLING)
    where.add("month = %(month)s", month=month)
    text = await reading.connection.value(f"SELECT view::text FROM gpuledger.statements WHERE {where}", where.values)
    return msgspec.json.decode(text, type=Statement)
