"""Usage from the sums by day against usage from the grants, over random histories that span years."""

import os
import random
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import msgspec
import psycopg
import pytest

from ledger.core.model.filters import UsageFilter
from ledger.core.model.refusals import Refusal
from projections.audit.database import verify
from projections.read_models import summed_usage, usage
from projections.read_models.day_sums import DAY_SUMS
from projections.read_models.reading import Paging, reading
from projections.upkeep.rebuild import rebuild
from tests.support.command_generator import QUEUES, CommandGenerator, opening
from tests.support.ledgers import Core, lines
from tests.support.recount import Recount

SEEDS = int(os.environ.get("GPULEDGER_TEST_EXAMPLES", "4"))
WEIGHTS = {"adopt": 12, "allocate": 4, "release": 5, "bind": 1, "rollback": 1, "declare_node": 1.5}
ZONES = ["UTC", "Europe/Berlin", "Asia/Kolkata", "America/Los_Angeles", "Pacific/Apia", "Australia/Lord_Howe"]
FIRST, TICK, DAY = datetime(2011, 10, 20, tzinfo=UTC), timedelta(microseconds=1), timedelta(days=1)
"""Apia skipped a day soon after."""


def near(time, chance):
    """Often at a day's start or middle in some zone, or a microsecond off."""
    local = time.astimezone(ZoneInfo(chance.choice(["UTC", "UTC", *ZONES])))
    edge = local.replace(hour=chance.choice([0, 0, 12]), minute=0, second=0, microsecond=0).astimezone(UTC)
    return chance.choice([time, time, edge, edge, edge - TICK, edge + TICK])


def a_while(chance):
    return DAY * chance.random() * chance.choices([0, 0.1, 2, 20, 900], [20, 40, 30, 9, 1])[0]


class OverYears(CommandGenerator):
    def __init__(self, random, recount, core):
        super().__init__(random, recount)
        self.core = core

    def past(self):
        return near(self.core.now - a_while(self.random), self.random).isoformat("T", "microseconds")

    def allocate(self, application=None):
        return super().allocate(application) | {"ttl_seconds": None}

    def inventory(self, node):
        declared = super().inventory(node)
        for device in declared["devices"][:1]:
            device["model"] = self.pick([device["model"], None, "", "訓" * 4000])
        return declared


def history(seed):
    chance, core, recount, log, accepted = random.Random(seed), Core(), Recount(), [], []
    generator, core.now = OverYears(chance, recount, core), FIRST
    for step in [*opening(chance), *chance.choices([*WEIGHTS], [*WEIGHTS.values()], k=300)]:
        later = near(min(core.now + a_while(chance), FIRST + 4000 * DAY), chance)
        core.now = max(core.now, later - timedelta(seconds=1))
        command = generator.command(step) if isinstance(step, str) else step
        try:
            core.send(command)
        except Refusal:
            continue
        accepted.append(command | {"time": core.now})
        log += lines(core.stored[len(log) :])
        recount.read(log)
    return accepted


def load(ledger, seed):
    commands, cluster, chance = history(seed), ledger.new_cluster(), random.Random(seed)
    times = [command["time"] for command in commands]
    while commands:
        size = chance.choice([1, 3, 20])
        ledger.submit(cluster, commands[:size], atomic=True)
        del commands[:size]
    return cluster, times


def answer(ledger, cluster, now, wanted, by, step=None, tz=UTC, limit=10_000):
    """Every page, as the API would write it."""

    async def pages():
        items, paging = [], Paging(limit)
        async with reading(ledger.database, cluster) as look:
            look.now = now
            while paging:
                page = await usage.find(look, wanted, by, step, tz, paging)
                items, paging = items + page.items, page.next and Paging(limit, page.next)
        return [msgspec.json.encode(item) for item in items]

    return ledger.run(pages())


def question(times, chance):
    def moment():
        return near(chance.choice(times) + a_while(chance) * chance.choice([-1, 1]), chance)

    step, start = chance.choice([None, "month", "month", "day", "day", "hour"]), moment()
    start, end = sorted([start, moment()]) if step in (None, "month") else (start, start + 9 * DAY * chance.random())
    if step in (None, "month"):
        start = chance.choice([start, start, None, datetime.min.replace(tzinfo=UTC)])
        end = chance.choice([end, end, None])
    now = chance.choice([times[-1], times[-1] + 40 * DAY, moment()])
    wanted = UsageFilter(queue=chance.choice([None, None, *QUEUES]), start=start, end=end)
    by = chance.choices(summed_usage.KEYS, k=chance.randrange(4))
    return now, wanted, by, step, ZoneInfo(chance.choice(ZONES)), chance.choice([10_000, 10_000, 70])


@pytest.mark.parametrize("seed", range(SEEDS))
def test_the_sums_give_every_digit_that_the_grants_give(ledger, seed, monkeypatch):
    (cluster, times), chance, rows = load(ledger, seed), random.Random(seed), 0
    for number in range(40):
        if number == 20:
            assert ledger.run(verify(ledger.database, cluster, [])).finding is None
            ledger.run(rebuild(ledger.database, cluster, [DAY_SUMS]))
        asked = question(times, chance)
        monkeypatch.setattr(summed_usage, "is_quicker", lambda cuts: False)
        expected = answer(ledger, cluster, *asked)
        monkeypatch.setattr(summed_usage, "is_quicker", lambda cuts: True)

        assert answer(ledger, cluster, *asked) == expected, asked
        rows += len(expected)
    assert rows > 100


def test_a_changed_sum_shows_in_usage_and_is_found_by_verify_and_the_grants_answer_while_it_is_not_built(ledger):
    cluster, times = load(ledger, 0)

    def ask(**filters):
        return answer(ledger, cluster, times[-1], UsageFilter(**filters), ["queue"], "month", ZoneInfo("Asia/Kolkata"))

    def run(statement):
        mine = """(SELECT g.id FROM gpuledger.generations AS g JOIN gpuledger.clusters AS c ON c.id = g.cluster
                   WHERE c.name = %s AND projection = 'usage')"""
        with psycopg.connect(ledger.database.conninfo, autocommit=True) as connection:
            connection.execute(statement.format(mine), [cluster])

    right, on_a_node = ask(), ask(node="n0")
    run("UPDATE gpuledger.day_sums SET milli_time = milli_time + 1e6 WHERE generation = {}")
    finding = ledger.run(verify(ledger.database, cluster, [])).finding

    assert finding.table == "day_sums" and "`milli_time` is" in finding.detail
    assert ask() != right and ask(node="n0") == on_a_node
    run("DELETE FROM gpuledger.generations WHERE id = {}")
    assert ask() == right


def test_a_grant_of_many_years_writes_two_days_and_its_queues_total(ledger):
    cluster, times = ledger.new_cluster(), {"started_at": FIRST, "ended_at": FIRST + 3000 * DAY}
    run = {"type": "adopt", "id": "a", "node": "n", "ask": {"gpus": {}}, "inventory": [{"id": "g"}], **times}
    count = "SELECT count(*) FROM gpuledger.day_sums"
    with psycopg.connect(ledger.database.conninfo, autocommit=True) as connection:
        (before,) = connection.execute(count).fetchone()
        ledger.submit(cluster, [run])
        assert connection.execute(count).fetchone() == (before + 3,)

    (row,) = answer(ledger, cluster, times["ended_at"], UsageFilter(start=FIRST + 900 * DAY, end=FIRST + 910 * DAY), [])
    assert b'"gpu_seconds":"864000.000"' in row
