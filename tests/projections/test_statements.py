"""Random histories with late facts, rates and closings, through changes of the clocks, against brute force."""

import os
import random
from collections import Counter, defaultdict
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from itertools import pairwise
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from ledger.core.model.refusals import Refusal
from ledger.core.model.statements import CloseStatement, following
from ledger.replica.submissions import Submission
from projections.audit.database import verify
from projections.audit.log import verify_events
from projections.read_models.catalogue import PROJECTIONS
from projections.read_models.reading import reading
from projections.statements import from_books
from projections.statements.from_export import Recomputation
from projections.upkeep.rebuild import rebuild
from tests.support.books import Books, physical, when
from tests.support.command_generator import CommandGenerator, opening
from tests.support.ledgers import ACTOR, lines
from tests.support.recount import Recount

SEEDS = int(os.environ.get("GPULEDGER_TEST_EXAMPLES", "4"))
WEIGHTS = {"adopt": 10, "allocate": 4, "release": 6, "bind": 1, "rollback": 1, "declare_node": 1, "set_rates": 0.6}
# Each changes its clocks in these months: by half an hour on Lord Howe, and at midnight on 1 October in Asunción.
ZONES = ["America/Asuncion", "Europe/Berlin", "Australia/Lord_Howe", "America/Los_Angeles"]
BEGINNING = datetime(2023, 8, 10, tzinfo=UTC)


class LateFacts(CommandGenerator):
    def __init__(self, random, recount, clock):
        super().__init__(random, recount)
        self.clock = clock

    def past(self):
        days = self.random.uniform(0, self.pick([2, 2, 70]))
        return (self.clock.now - timedelta(days=days)).isoformat("T", "microseconds")

    def allocate(self, application=None):
        return super().allocate(application) | {"ttl_seconds": None}

    def adopt(self):
        fields = super().adopt()
        return fields | {"started_at": fields.get("started_at") or self.maybe(0.5, self.past())}

    def set_rates(self, since=None, models=None):
        models = models or self.pick([["*"], ["*", "L4"], ["*", "H100", "1g"], ["L4", "H100"]])
        prices = {model: f"{self.random.uniform(0, 4):.{self.pick([0, 2, 5])}f}" for model in models}
        return {"currency": "EUR", "effective_from": since or self.past(), "per_gpu_hour": prices}


def edges(month, tz):
    return [
        datetime.fromisoformat(f"{one}-01").replace(tzinfo=ZoneInfo(tz)).astimezone(UTC)
        for one in (month, following(month))
    ]


def brute_force(log, month, tz):
    """By queue and model: the priced seconds, their cost, the assumed and conflicted ones, and those with no rate."""
    books, (start, end) = Books(log), edges(month, tz)
    rates = {
        when(one["data"]["effective_from"]): one["data"]["per_gpu_hour"] for one in log if one["type"] == "rates.set"
    }
    conflicted, sums = books.conflicted(), defaultdict(Counter)
    for since, until in pairwise(sorted({start, end, *(time for time in rates if start < time < end)})):
        prices = rates.get(max((time for time in rates if time <= since), default=None), {})
        for one in books.attempts:
            lasted = Fraction(
                max(0, (min(one["end"], until) - max(one["start"], since)) // timedelta(microseconds=1)), 10**6
            )
            for share in (share for share in one["shares"] if lasted * physical(share)):
                seconds, price = lasted * physical(share), prices.get(share["model"], prices.get("*"))
                marked = {"assumed": seconds * one["assumed"], "conflicted": seconds * (one["seq"] in conflicted)}
                found = (
                    {"seconds": seconds, "cost": seconds * Fraction(price) / 3600, **marked}
                    if price
                    else {"unpriced": seconds}
                )
                sums[one["queue"], share["model"]].update(found)
    return sums


class History:
    def __init__(self, ledger, seed):
        self.ledger, self.cluster, self.chance = ledger, ledger.new_cluster(), random.Random(seed)
        self.tz, self.clock, self.recount = ZONES[seed % len(ZONES)], SimpleNamespace(now=BEGINNING), Recount()
        self.generator = LateFacts(self.chance, self.recount, self.clock)
        self.log, self.closed, self.open = [], [], "2023-09"

    def send(self, command):
        self.ledger.submit(self.cluster, [command | {"time": self.clock.now}])
        self.read()

    def read(self):
        self.stored = self.ledger.stored(self.cluster)
        self.log += lines(self.stored[len(self.log) :])
        self.recount.read(self.log)

    def statement(self, month, **options):
        async def find():
            async with reading(self.ledger.database, self.cluster) as look:
                return await from_books.find(look, month, self.tz, **options)

        return self.ledger.run(find())

    def close(self):
        """A late fact gets in between the figures and their closing."""
        draft, expected = self.statement(self.open), brute_force(self.log, self.open, self.tz)
        self.send(self.generator.command(self.chance.choice(["adopt", "release", "set_rates"])))

        async def submit():
            writer = (await self.ledger.leading(self.cluster)).writer
            return await writer.submit(Submission(ACTOR, [CloseStatement(draft, time=self.clock.now)]))

        [result] = self.ledger.run(submit()).results
        lacking = any(
            one["unpriced"]
            for month in (*self.months(), self.open)
            for one in brute_force(self.log[: draft.seq], month, self.tz).values()
        )
        assert isinstance(result, Refusal) == lacking == bool(draft.unpriced)
        if lacking:
            moments = {
                one["data"]["effective_from"]
                for one in self.log
                if one["type"] == "rates.set" and "*" not in one["data"]["per_gpu_hour"]
            }
            for since in sorted(moments | {"2023-01-01T00:00:00Z"}):
                self.send({"type": "set_rates", **self.generator.set_rates(since, ["*", "L4"])})
            return
        self.read()
        self.closed.append(closed := self.statement(self.open))
        self.open = following(self.open)
        assert (closed.closed, closed.seq, closed.lines, closed.total) == (True, draft.seq, draft.lines, draft.total)
        assert [(line.queue, line.model) for line in closed.lines] == sorted(expected)
        for line in closed.lines:
            figures = expected[line.queue, line.model]
            assert Fraction(line.amount) == Fraction(round(figures["cost"] * 100), 100)
            shown = line.physical_gpu_seconds, line.assumed_seconds, line.conflicted_seconds
            assert shown == pytest.approx([figures[name] for name in ("seconds", "assumed", "conflicted")], abs=0.00051)

    def months(self):
        return [one.month for one in self.closed]

    def require_every_second_charged_once(self):
        latest, billed = self.statement(self.open), defaultdict(Counter)
        assert [self.statement(month) for month in self.months()] == self.closed
        for statement in (*self.closed, latest):
            charges = [*statement.lines, *statement.adjustments]
            assert Fraction(statement.total) == sum(Fraction(one.amount) for one in charges)
            for one in charges:
                key = getattr(one, "month", statement.month), one.queue, one.model
                billed[key].update(seconds=one.physical_gpu_seconds, amount=Fraction(one.amount))
        unpriced = {(one.month, one.queue, one.model): one.physical_gpu_seconds for one in latest.unpriced}
        months = (*self.months(), self.open)
        expected = {
            (month, *key): sums for month in months for key, sums in brute_force(self.log, month, self.tz).items()
        }
        for key in expected.keys() | billed.keys() | unpriced.keys():
            figures = expected.get(key, Counter())
            assert billed[key]["amount"] == Fraction(round(figures["cost"] * 100), 100), key
            shown = billed[key]["seconds"], unpriced.get(key, 0)
            assert shown == pytest.approx((figures["seconds"], figures["unpriced"]), abs=0.00051), key

    def differences(self, statement):
        with ExitStack() as stack:
            recomputation = Recomputation(statement, stack)
            assert verify_events(recomputation.reading(self.stored), []).ok
            return recomputation.differences()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_closed_statements_never_move_and_with_their_adjustments_add_up_to_brute_force(ledger, seed):
    history = History(ledger, seed)
    chance, clock = history.chance, history.clock
    for command in opening(chance):
        history.send(command)
    for step, kind in enumerate(chance.choices([*WEIGHTS], [*WEIGHTS.values()], k=150)):
        clock.now += timedelta(hours=chance.uniform(0, 54))
        history.send(history.generator.command(kind))
        if clock.now > edges(history.open, history.tz)[1] and chance.random() < 0.5:
            history.close()
        # Soon after a closing, no earlier late fact hides a month that was overlooked.
        if step % 20 == 0 or (history.closed and len(history.log) - history.closed[-1].seq < 9):
            history.require_every_second_charged_once()

    assert ledger.run(verify(ledger.database, history.cluster, [])).finding is None
    ledger.run(rebuild(ledger.database, history.cluster, PROJECTIONS))
    history.require_every_second_charged_once()
    assert len(history.closed) >= 3 and any(one.adjustments for one in history.closed)
    for month in (*history.months(), history.open):
        whole, split = history.statement(month), history.statement(month, by="label:team")
        assert split.total == whole.total and len(split.lines) >= len(whole.lines)
        part = history.statement(month, by="label:team", queue="root.a")
        assert part.lines == tuple(line for line in split.lines if line.queue.startswith("root.a"))
        assert history.differences(chance.choice([whole, split, part])) == []
