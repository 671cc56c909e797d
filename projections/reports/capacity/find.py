"""The capacity report, from the inventories and the grants. It is long work in Python, for a process of its own."""

import time
from bisect import bisect_right
from collections import defaultdict
from collections.abc import AsyncIterator
from datetime import datetime

import msgspec

from ledger.core.model.filters import UsageFilter
from ledger.core.model.limits import QUERY_SECONDS
from ledger.core.model.rates import RatesView
from ledger.core.model.reports.capacity import CapacityRow
from ledger.core.model.reports.report import Report
from ledger.log.database import Database
from ledger.log.errors import QueryTimeout
from ledger.log.where import Where
from projections.progress import Progress
from projections.read_models import billing
from projections.read_models.books import SPANS, Books
from projections.read_models.grant_rows import GRANTS
from projections.read_models.inventories import INVENTORIES
from projections.read_models.reading import Reading, reading
from projections.read_models.usage import first_grant
from projections.reports.capacity.sums import Sums, Tally, microseconds
from projections.reports.capacity.sweep import Barred, Declared, Granted, Interval, intervals
from projections.reports.question import Question, check_size

KEYS = ("model", "node")
NODES_AT_ONCE = 10

_INVENTORIES = """gpuledger.inventories WHERE generation = %(inventories)s AND since < %(end)s
                  AND (until > %(start)s AND until > since OR until IS NULL)"""
_CARDS = "kind = 'cards'"
_declared = msgspec.json.Decoder(list[Declared]).decode
_barred = msgspec.json.Decoder(list[Barred]).decode
_granted = msgspec.json.Decoder(list[Granted]).decode


async def work(database: Database, cluster: str, question: Question, progress: Progress) -> Report[CapacityRow]:
    async with reading(database, cluster) as look:
        return await find(look, question)


async def find(reading: Reading, question: Question) -> Report[CapacityRow]:
    reading.generation(GRANTS, at_least=2)
    start, end = question.window(reading)
    books = await Books.open(reading)
    where = await books.overlapping(UsageFilter(start=start, end=end))
    where.values["inventories"] = reading.generation(INVENTORIES)
    rates = await billing.rates(reading)
    if question.step:
        first = f"SELECT min(since) FROM {_INVENTORIES} AND {_CARDS}"
        declared = await reading.connection.value(first, where.values)
        start = max(start, min(declared or end, await first_grant(books, where) or end))
    if start >= end:
        return question.report(reading, [])
    table = _Table(question, rates, start, end)
    async for node, of_node in _nodes(books, where, microseconds(start), microseconds(end)):
        table.add(node, of_node)
    return question.report(reading, table.rows())


async def _nodes(books: Books, where: Where, start: int, end: int) -> AsyncIterator[tuple[str, list[Interval]]]:
    """A few are fetched at a time, so that memory grows with a node's grants and not with the cluster."""
    connection, deadline = books.reading.connection, time.monotonic() + QUERY_SECONDS
    await connection.execute(
        f"""DECLARE nodes NO SCROLL CURSOR FOR
            SELECT node, declared.cards, declared.bars, granted.items FROM (
                SELECT node, {_array("since", "until", "items", _CARDS)} AS cards,
                    {_array("since", "until", "to_json(kind), ',', items", f"NOT {_CARDS}")} AS bars
                FROM {_INVENTORIES} GROUP BY node
            ) AS declared FULL JOIN (
                SELECT node, {_array("granted_at", "ended_at", "assumed::text, ',', shares")} AS items
                FROM {SPANS}, LATERAL (
                    SELECT node, granted_at, ended_at, assumed, shares FROM {books.grants}
                    WHERE {where} AND shares <> '[]' AND coalesce(ended_at > granted_at, true) OFFSET 0
                ) AS found GROUP BY node
            ) AS granted USING (node)""",
        where.values,
    )
    while rows := await connection.rows(f"FETCH {NODES_AT_ONCE} FROM nodes"):
        for node, declared, barred, granted in rows:
            if time.monotonic() > deadline:
                raise QueryTimeout("The capacity report takes too long.")
            stretches = _declared(declared or "[]"), _barred(barred or "[]"), _granted(granted or "[]")
            yield node, intervals(*stretches, start, end)
    await connection.execute("CLOSE nodes")


def _array(since: str, until: str, rest: str, only: str = "true") -> str:
    """SQL for a JSON array of a group's rows, each an array that starts with its times, cut to the window."""
    times = f"greatest({since}, %(start)s)", f"least({until}, %(end)s)"
    cut = ", ".join(f"(extract(epoch FROM {time}) * 1000000)::bigint, ','" for time in times)
    return f"'[' || string_agg(concat('[', {cut}, {rest}, ']'), ',') FILTER (WHERE {only}) || ']'"


class _Table:
    """Time is tallied in periods that each lie in one step and have one set of rates."""

    def __init__(self, question: Question, rates: RatesView, start: datetime, end: datetime) -> None:
        self._question, self._rates = question, rates
        self._steps = question.bounds(start, end)
        self._periods = sorted({*self._steps, *rates.changes(self._steps[0], end)})
        self._bounds = [microseconds(bound) for bound in self._periods]
        self._tally = Tally(self._bounds)
        self._sums: dict[tuple[int, tuple[str | None, ...]], Sums] = defaultdict(Sums)

    def add(self, node: str, of_node: list[Interval]) -> None:
        self._tally.add(of_node)
        if "node" in self._question.by:
            self._empty_tally(node)

    def _empty_tally(self, node: str | None) -> None:
        tally, self._tally = self._tally, Tally(self._bounds)
        keys: dict[str | None, tuple[str | None, ...]] = {}
        for number, amounts in tally.periods():
            began = self._periods[number]
            step = bisect_right(self._steps, began) - 1
            for (model, term), amount in amounts.items():
                if model not in keys:
                    keys[model] = tuple(node if key == "node" else model for key in self._question.by)
                sums = self._sums[step, keys[model]]
                if term == "idle":
                    sums.add_idle(amount, self._rates.rate(model, began))
                else:
                    sums.add(term, amount)
            check_size(len(self._sums))

    def rows(self) -> list[CapacityRow]:
        """By step, and then by key, with null last."""
        self._empty_tally(None)
        rows = []
        for step, values in sorted(self._sums, key=lambda row: (row[0], [(one is None, one) for one in row[1]])):
            key = dict(zip(self._question.by, values, strict=True))
            rows.append(self._sums[step, values].row(key, self._question.step and self._steps[step], self._rates))
        return rows
