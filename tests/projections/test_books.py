"""Random histories of shares, MIG, oversubscription and late facts: every answer, at any event, by brute force."""

import os
import random
from collections import Counter
from datetime import UTC, timedelta
from functools import partial

import pytest
from msgspec.structs import asdict

from ledger.core.model.filters import ConflictFilter, GrantFilter
from ledger.core.model.refusals import Refusal
from ledger.core.model.values import EARLIEST, LATEST
from projections.audit.database import verify
from projections.history import hindsight
from projections.history.queries import Moment
from projections.read_models import conflicts, grants, usage
from projections.read_models.catalogue import PROJECTIONS
from projections.read_models.reading import Paging, reading
from projections.upkeep.rebuild import rebuild
from tests.support.books import NEVER, Books, physical
from tests.support.command_generator import CommandGenerator, opening
from tests.support.ledgers import Core, lines
from tests.support.recount import Recount

SEEDS = int(os.environ.get("GPULEDGER_TEST_EXAMPLES", "6"))
WEIGHTS = {"adopt": 12, "allocate": 4, "release": 5, "bind": 1, "rollback": 1, "declare_node": 1.5, "ask": 0.5}
KEYS = ["queue", "node", "device", "model", "assumed", "conflicted"]


class LateFacts(CommandGenerator):
    """Its reports reach back a little way, among the grants of this same log."""

    def __init__(self, random, recount, core):
        super().__init__(random, recount)
        self.core = core

    def past(self):
        return (self.core.now - timedelta(milliseconds=250 * self.random.randrange(240))).isoformat("T", "microseconds")

    def allocate(self, application=None):
        return super().allocate(application) | {"ttl_seconds": None}

    def adopt(self):
        fields = super().adopt()
        return fields | {"started_at": fields.get("started_at") or self.maybe(0.6, self.past())}


def history(seed):
    chance, core, recount, log, accepted = random.Random(seed), Core(), Recount(), [], []
    generator = LateFacts(chance, recount, core)
    for step in [*opening(chance), *chance.choices([*WEIGHTS], [*WEIGHTS.values()], k=260)]:
        command = generator.command(step) if isinstance(step, str) else step
        try:
            core.send(command)
        except Refusal:
            continue
        accepted.append(command | {"time": core.now})
        log += lines(core.stored[len(log) :])
        recount.read(log)
    return accepted, log


def every(ledger, cluster, find, *args, limit=1000, **options):
    async def pages():
        items, paging = [], Paging(limit)
        while paging:
            async with reading(ledger.database, cluster) as look:
                page = await find(look, *args, paging, **options)
            items, paging = items + page.items, page.next and Paging(limit, page.next)
        return items

    return ledger.run(pages())


def compare_conflicts(ask, books, start, end):
    expected = books.conflicts()
    assert [asdict(one) for one in ask(conflicts.find, ConflictFilter(), limit=13)] == expected
    assert [asdict(one) for one in ask(conflicts.find, ConflictFilter(), limit=13, backwards=True)] == expected[::-1]
    assert [asdict(one) for one in ask(conflicts.find, ConflictFilter(start=start, end=end))] == [
        one
        for one in expected
        if one["began_at"] < end and ((one["closed_at"] or books.now) > start or one["opened_at"] >= start)
    ]


def compare_usage(ask, books, by, start, end):
    found = {
        tuple(row.key.values()): [*map(float, (row.gpu_seconds, row.gpu_memory_mib_seconds, row.physical_gpu_seconds))]
        for row in ask(usage.find, GrantFilter(start=start, end=end), by, None, UTC)
    }
    assert found == {key: pytest.approx(sums, abs=0.00051) for key, sums in books.usage(by, start, end).items()}


def compare_grants(ask, books):
    marked, expected = books.conflicted(), sorted(books.attempts, key=lambda one: one["start"])
    for found, one in zip(ask(grants.find, GrantFilter()), expected, strict=True):
        assert (found.allocation, found.attempt) == (one["id"], one["attempt"])
        assert found.devices == tuple(share["device"] for share in one["shares"])
        assert (found.granted_at, found.ended_at or NEVER) == (one["start"], one["end"])
        assert (found.assumed, found.conflicted) == (one["assumed"], one["seq"] in marked)
        assert found.physical_share == pytest.approx(float(sum(map(physical, one["shares"]))))


async def compare_hindsight(ledger, cluster, books, time):
    """Guesses may be moved aside, and a run on hardware that was not declared then has no place."""
    async with hindsight.state_at(ledger.database, cluster, Moment(at=time)) as state:
        held = {id: one.held for id, one in state.allocations.items() if one.held}
        found = {(id.removesuffix(hindsight.STAND_IN), one.assumed or one.devices) for id, one in held.items()}
        assert found == {
            (one["id"], one["assumed"] or tuple(share["device"] for share in one["shares"]))
            for one in books.attempts
            if one["start"] <= time < one["end"]
            and (one["id"] in held or one["node"] in state.nodes)
            and (one["id"] in held or all(s["device"] in state.nodes[one["node"]].devices for s in one["shares"]))
        }


def compare(ledger, cluster, log, seq, chance):
    books, ask = Books(log[:seq]), partial(every, ledger, cluster, seq=seq)
    start, end = sorted(books.now - timedelta(seconds=chance.uniform(-5, 120)) for _ in range(2))
    compare_conflicts(ask, books, start, end)
    compare_usage(ask, books, KEYS, EARLIEST, LATEST)
    compare_usage(ask, books, chance.sample(KEYS, chance.randrange(3)), start, end)
    compare_grants(ask, books)
    return books.conflicts()


@pytest.mark.parametrize("seed", range(SEEDS))
def test_usage_grants_and_conflicts_at_any_event_are_what_brute_force_makes_of_the_events_until_then(ledger, seed):
    (commands, log), cluster, chance = history(seed), ledger.new_cluster(), random.Random(seed)
    while commands:
        size = chance.choice([1, 3, 20])
        ledger.submit(cluster, commands[:size], atomic=True)
        del commands[:size]
    assert [event["data"] for event in lines(ledger.stored(cluster))] == [event["data"] for event in log]

    for seq in chance.sample(range(1, len(log)), 8):
        compare(ledger, cluster, log, seq, chance)
    books = Books(log)
    for _ in range(8):
        ledger.run(compare_hindsight(ledger, cluster, books, books.now - timedelta(seconds=chance.uniform(0, 60))))
    report = ledger.run(verify(ledger.database, cluster, []))
    ledger.run(rebuild(ledger.database, cluster, PROJECTIONS))
    final = compare(ledger, cluster, log, len(log), chance)

    kinds = Counter(one["backdated"] for one in final)
    assert (report.finding, report.overlaps) == (None, kinds[True]) and len(kinds) == 2
    assert [asdict(one) for one in every(ledger, cluster, conflicts.find, ConflictFilter())] == final
