"""Random histories with late facts: the reports of waits and failures, against brute force."""

import os
import random
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import asdict

from ledger.core.model.refusals import Refusal
from ledger.core.model.reports.failures import FailureFilter
from ledger.core.model.reports.waits import WaitFilter
from ledger.core.model.values import EARLIEST, Actor
from projections.audit.database import verify
from projections.read_models.catalogue import PROJECTIONS
from projections.read_models.reading import reading
from projections.reports import failures, waits
from projections.reports.question import Question
from projections.upkeep.rebuild import rebuild
from tests.support import waits_and_failures as brute
from tests.support.command_generator import QUEUES, CommandGenerator, opening
from tests.support.ledgers import Core, lines
from tests.support.recount import Recount

SEEDS = int(os.environ.get("GPULEDGER_TEST_EXAMPLES", "3"))
WEIGHTS = {
    "ask": 3, "allocate": 6, "allocate_gang": 1, "prebind": 1, "bind": 3, "rollback": 3, "undo": 1, "evict": 2,
    "release": 7, "adopt": 8, "declare_node": 0.5, "end_application": 0.2,
}  # fmt: skip
REASONS = ["completed", "stopped", "started", "delegated", "orphaned", *brute.EVICTIONS, *brute.FAILURES]
WAIT_KEYS = [*waits.COLUMNS, "label:team"]
FAILURE_KEYS = [*failures.COLUMNS, "label:team"]
ZONE = ZoneInfo("America/New_York")
BEGINNING = datetime(2024, 3, 7, tzinfo=UTC)  # That zone's clocks change three days later.


class Troubled(CommandGenerator):
    """Its work ends in every way, and its reports reach back among the grants of this same log."""

    def __init__(self, random, recount, core):
        super().__init__(random, recount)
        self.core = core

    def past(self):
        back = timedelta(seconds=self.random.randrange(self.pick([3, 60, 60, 200_000])))
        return (self.core.now - back).isoformat("T", "microseconds")

    def allocate(self, application=None):
        return super().allocate(application) | {"ttl_seconds": None}

    def evict(self):
        return super().evict() | {"reserve_seconds": None}

    def release(self):
        return super().release() | {"reason": self.maybe(0.8, self.pick(REASONS))}

    def adopt(self):
        fields = super().adopt()
        fields |= {"reason": self.pick(REASONS)} if "ended_at" in fields else {}
        started_at = fields.get("started_at") or self.maybe(0.5, self.past())
        return fields | {"started_at": started_at, "asked_at": self.pick([None, started_at, self.past()])}


def history(seed):
    chance, core, recount, log, accepted = random.Random(seed), Core(), Recount(), [], []
    core.now, generator = BEGINNING, Troubled(chance, recount, core)
    for step in [*opening(chance), *chance.choices([*WEIGHTS], [*WEIGHTS.values()], k=220)]:
        core.now += timedelta(hours=chance.randrange(30) if chance.random() < 0.04 else 0)
        command = generator.command(step) if isinstance(step, str) else step
        try:
            core.send(command)
        except Refusal:
            continue
        accepted.append(command | {"time": core.now})
        log += lines(core.stored[len(log) :])
        recount.read(log)
    return accepted, core.now + timedelta(hours=1)


def ask(ledger, cluster, now, find, wanted, by, start, end, step=None):
    """The figures by key, for each step."""

    async def report():
        async with reading(ledger.database, cluster) as look:
            look.now = now
            return await find(look, Question(start, end, by, step, ZONE), wanted)

    steps = {}
    for row in map(asdict, ledger.run(report()).items):
        steps.setdefault(row.pop("start"), {})[tuple(row.pop("key").values())] = row
    return steps


def compare(asking, filter, keys, expected, moments, now, chance):
    def close_to(rows):
        return {key: pytest.approx(row, abs=0.00051) for key, row in rows.items()}

    def floats(rows):
        return {key: {name: value and float(value) for name, value in row.items()} for key, row in rows.items()}

    assert floats(asking(filter(), keys, None, None)[None]) == close_to(expected(keys, EARLIEST, now))
    for _ in range(4):
        (start, end), by = sorted(chance.sample(moments, 2)), chance.sample(keys, chance.randrange(3))
        queue = chance.choice(["root", *QUEUES])
        found = asking(filter(queue=queue), by, start, end).get(None, {})
        assert floats(found) == close_to(expected(by, start, end, queue))
    first, days = datetime(2024, 3, 1, tzinfo=ZONE), asking(filter(), by, None, None, "day")
    for day, following in pairwise((first + timedelta(days=count)).astimezone(UTC) for count in range(40)):
        rows = expected(by, day, min(following, now)) if day < now else {}
        assert floats(days.pop(day, {})) == close_to(rows)
    assert not days


@pytest.mark.parametrize("seed", range(SEEDS))
def test_waits_and_failures_are_what_brute_force_makes_of_the_log_before_and_after_a_rebuild(ledger, seed):
    (commands, now), cluster, chance = history(seed), ledger.new_cluster(), random.Random(seed)
    moments = sorted({command["time"] for command in commands})
    while commands:
        size = chance.choice([1, 3, 20])
        ledger.submit(cluster, commands[:size], atomic=True, actor=Actor(chance.choice("abc")))
        del commands[:size]
    log = lines(ledger.stored(cluster))
    of_waits, of_failures = (partial(ask, ledger, cluster, now, one.find) for one in (waits, failures))
    failed = brute.Failures(log, now)

    compare(of_waits, WaitFilter, WAIT_KEYS, partial(brute.waits, log), moments, now, chance)
    compare(of_failures, FailureFilter, FAILURE_KEYS, failed.report, moments, now, chance)
    before = of_waits(WaitFilter(), WAIT_KEYS, None, None), of_failures(FailureFilter(), FAILURE_KEYS, None, None)
    assert ledger.run(verify(ledger.database, cluster, [])).finding is None
    ledger.run(rebuild(ledger.database, cluster, PROJECTIONS))

    assert of_waits(WaitFilter(), WAIT_KEYS, None, None) == before[0]
    assert of_failures(FailureFilter(), FAILURE_KEYS, None, None) == before[1]
    assert {one["kind"] for one in failed.incidents} == set(failures.KINDS)
