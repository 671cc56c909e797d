"""Random histories over a change of clocks, with late facts and rates: the capacity report, against brute force."""

import os
import random
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import asdict

from ledger.core.model.filters import UsageFilter
from ledger.core.model.rates import RatesView
from ledger.core.model.refusals import Refusal
from projections.audit.database import verify
from projections.read_models import usage
from projections.read_models.reading import Paging, reading
from projections.reports.capacity.division import CARD
from projections.reports.capacity.find import find
from projections.reports.capacity.sums import Sums
from projections.reports.question import Question
from tests.support.capacity import CAUSES, capacity
from tests.support.command_generator import CommandGenerator, opening
from tests.support.ledgers import Core, lines
from tests.support.recount import Recount

SEEDS = int(os.environ.get("GPULEDGER_TEST_EXAMPLES", "4"))
WEIGHTS = {
    "adopt": 9, "finished_run": 3, "allocate": 3, "release": 7, "rollback": 1, "declare_node": 3, "set_node_status": 2,
    "set_device_health": 2, "remove_node": 0.7, "set_rates": 0.6,
}  # fmt: skip
BERLIN = ZoneInfo("Europe/Berlin")
BEGINNINGS = datetime(2024, 3, 29, 12, tzinfo=UTC), datetime(2024, 10, 25, 12, tzinfo=UTC)
"""Each is a day and a half before Berlin's clocks change."""

DAY = timedelta(days=1)
TERMS = ("held", "idle", "overlap", "undeclared", "assumed", "unpriced_idle", *CAUSES)


class LateFacts(CommandGenerator):
    """Its reports and rates reach back by up to a day."""

    def __init__(self, random, recount, core):
        super().__init__(random, recount)
        self.core = core

    def past(self):
        return (self.core.now - self.random.random() * DAY).isoformat("T", "microseconds")

    def inventory(self, node):
        slices = [{"id": f"{node}-slice", "model": "L4", "part": 0.4}] * (self.random.random() < 0.3)
        declared = super().inventory(node)
        return declared | {"devices": declared["devices"] + slices}

    def allocate(self, application=None):
        return super().allocate(application) | {"ttl_seconds": None}

    def set_rates(self):
        prices = {model: self.pick(["0", "0.35", "2.4999"]) for model in self.random.sample(["H100", "L4", "*"], 2)}
        return {"currency": "EUR", "effective_from": self.past(), "per_gpu_hour": prices}


def history(seed):
    chance, core, recount, log, accepted = random.Random(seed), Core(), Recount(), [], []
    core.now, generator = BEGINNINGS[seed % 2], LateFacts(chance, recount, core)
    for step in [*opening(chance), *chance.choices([*WEIGHTS], [*WEIGHTS.values()], k=170)]:
        core.now += chance.random() * timedelta(hours=1) * (chance.random() < 0.9)
        command = generator.command(step) if isinstance(step, str) else step
        command |= {"type": "adopt"} if step == "finished_run" else {}
        try:
            core.send(command)
        except Refusal:
            continue
        accepted.append(command | {"time": core.now})
        log += lines(core.stored[len(log) :])
        recount.read(log)
    return accepted, log


def midnight(time):
    return time.astimezone(BERLIN).replace(hour=0, minute=0, second=0, microsecond=0, fold=0).astimezone(UTC)


def expected(stretches, question):
    step = {None: lambda _: None, "day": midnight, "hour": lambda time: time.replace(minute=0, second=0, microsecond=0)}
    rows = defaultdict(Counter)
    for start, node, model, sums in stretches:
        key = tuple({"node": node, "model": model}[key] for key in question.by)
        rows[step[question.step](start), key].update(sums)
    return rows


async def ask(database, cluster, question):
    async with reading(database, cluster) as look:
        wanted = UsageFilter(start=question.start, end=question.end)
        used = await usage.find(look, wanted, question.by, question.step, question.tz, Paging(10_000))
        found = await find(look, question)
    return [{(row.start, tuple(row.key.values())): row for row in rows.items} for rows in (found, used)]


def compare(rows, used, due, by):
    assert {key: row.held for key, row in rows.items() if row.held} == {
        key: row.physical_gpu_seconds for key, row in used.items() if row.physical_gpu_seconds
    }
    assert {key for key in due if any(due[key][term] > 1e-6 for term in TERMS)} <= rows.keys()
    for key, row in rows.items():
        causes = asdict(row.unavailable_by_cause)
        shown = {term: (asdict(row) | causes)[term] for term in TERMS}
        assert row.capacity == row.held + row.idle + row.unavailable - row.overlap
        assert row.unavailable == sum(causes.values()) and min(shown.values()) >= 0
        assert {term: float(shown[term]) for term in TERMS} == pytest.approx(
            {term: due[key][term] for term in TERMS}, abs=0.005
        )
        there = due[key]["declared"] + due[key]["undeclared"] + (due[key]["shifted"] if "model" in by else 0)
        assert float(row.capacity) == pytest.approx(there, abs=0.00051)
        assert float(Decimal(row.idle_cost or 0)) == pytest.approx(due[key]["cost"], abs=0.00501)
        assert row.idle_cost is None or not row.idle or row.unpriced_idle < row.idle


@pytest.mark.parametrize("seed", range(SEEDS))
def test_capacity_balances_and_each_term_is_what_brute_force_makes_of_the_log(ledger, seed):
    (commands, log), cluster, chance = history(seed), ledger.new_cluster(), random.Random(seed)
    while commands:
        size = chance.choice([1, 3, 20])
        ledger.submit(cluster, commands[:size], atomic=True)
        del commands[:size]
    hours = [BEGINNINGS[seed % 2] + timedelta(hours=hour) for hour in range(-24, 96)]
    inner = hours[24] + chance.random() * DAY, hours[72] + chance.random() * DAY
    stretches = list(capacity(log, [*hours, *inner]))

    for start, end in ((hours[0], hours[-1]), inner):
        within = [one for one in stretches if start <= one[0] < end]
        for by in ([], ["model"], ["node"], ["node", "model"]):
            for step in (None, chance.choice(["day", "day", "hour"])):
                question = Question(start, end, by, step, BERLIN)
                compare(*ledger.run(ask(ledger.database, cluster, question)), expected(within, question), by)

    # It makes the rows again in one batch, and compares.
    assert ledger.run(verify(ledger.database, cluster, [])).finding is None
    seen = {term for *_, sums in stretches for term, seconds in sums.items() if seconds}
    assert seen >= {"held", "idle", "overlap", "undeclared"} and len(seen & {*CAUSES}) > 1


@pytest.mark.parametrize("term", ["declared", "undeclared", "held", "idle", "overlap", *CAUSES])
def test_a_row_whose_terms_miss_the_declared_cards_by_a_millisecond_is_not_shown(term):
    sums = Sums()
    sums.add("declared", CARD * 10**9)
    sums.add("held", CARD * 10**9)
    assert sums.row({}, None, RatesView()).capacity == 1000

    sums.add(term, CARD * 1000)

    with pytest.raises(ArithmeticError, match="out of balance"):
        sums.row({}, None, RatesView())
