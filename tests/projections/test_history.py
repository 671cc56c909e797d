"""Grants, usage, conflicts and the search of events, against a plain recount of what was sent."""

import random
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from zoneinfo import ZoneInfo

import psycopg
import pytest

from ledger.core.model.filters import ConflictFilter, EventFilter, GrantFilter
from ledger.log import read
from projections.read_models import conflicts, grants, usage
from projections.read_models.reading import Paging, reading
from tests.support.ledgers import lines

TICK = timedelta(minutes=15)
MICROSECOND = timedelta(microseconds=1)
START, END = datetime(2024, 3, 1, tzinfo=UTC), datetime(2024, 11, 10, tzinfo=UTC)
DEVICES = {"a0": "n1", "a1": "n1", "mig0": "n2", "mig1": "n2"}
QUEUES = ["root.ml", "root.ml.vision", "root.ml2"]


@dataclass
class Held:
    id: str
    device: str
    queue: str
    team: str | None
    milli: int
    start: datetime
    end: datetime | None

    def matches(self, wanted):
        return (
            wanted.device in (None, self.device, "split" if "mig" in self.device else None)
            and wanted.node in (None, DEVICES[self.device])
            and (wanted.queue is None or f"{self.queue}.".startswith(f"{wanted.queue}."))
            and all(value == self.team for _, value in wanted.labels)
        )

    def overlaps(self, start, end):
        if self.start == self.end:
            return start <= self.start < end
        return self.start < end and (self.end is None or self.end > start)


def send(ledger, cluster, timed):
    commands = [command | {"time": time} for time, command in sorted(timed, key=lambda one: one[0])]
    for first in range(0, len(commands), 2000):
        ledger.submit(cluster, commands[first : first + 2000], atomic=True)


def inventory(time):
    def device(id, **more):
        return {"id": id, "model": id[0], "memory_mib": 100_000, "milli": 100_000, **more}

    instances = [device("split"), device("mig0", parent="split"), device("mig1", parent="split")]
    return [
        (time, {"type": "declare_node", "id": "n1", "devices": [device("a0"), device("a1")]}),
        (time, {"type": "declare_node", "id": "n2", "devices": instances}),
        *[(time, {"type": "declare_queue", "path": path}) for path in QUEUES],
    ]


def life(one):
    ask = {"queue": one.queue, "labels": {"team": one.team} if one.team else {}, "gpus": {"milli": one.milli}}
    yield one.start, {"type": "allocate", "id": one.id, "ask": ask, "devices": [one.device]}
    if one.end:
        yield one.end, {"type": "release", "id": one.id}


@pytest.fixture(scope="module")
def past(ledger):
    """Grants of no length, of months and with no end, over a year's changes of clocks."""
    pick, held = random.Random(4), []
    for n in range(150):
        start = START + pick.randrange((END - START) // TICK) * TICK
        length = pick.choice([0, 1, 3, 17, 100, 500, 4000]) * TICK
        what = pick.choice([*DEVICES]), pick.choice(QUEUES), pick.choice(["red", "'; Ünï", None])
        held.append(Held(f"h{n}", *what, pick.choice([0, 1, 333, 1000]), start, start + length if n % 25 else None))
    held.append(Held("always", "a0", "root.ml", "red", 7, START, None))
    cluster = ledger.new_cluster()
    send(ledger, cluster, inventory(START) + [step for one in held for step in life(one)])
    return cluster, sorted(held, key=lambda one: one.start)


def ask(ledger, cluster, question, *args):
    async def answer():
        async with reading(ledger.database, cluster) as look:
            return await question(look, *args)

    return ledger.run(answer())


def every(ledger, cluster, find, *args, limit=1000):
    items, cursor = [], None
    while True:
        page = ask(ledger, cluster, find, *args, Paging(limit, cursor))
        items, cursor = items + page.items, page.next
        if cursor is None:
            return items


def filters(held, count):
    """Windows that begin and end on, just before and just after the ends of grants."""
    pick = random.Random(count)
    edges = [
        time + shift * MICROSECOND for one in held for time in (one.start, one.end) if time for shift in (-1, 0, 1)
    ]
    edges = sorted(set(edges))
    for _ in range(count):
        first = pick.randrange(len(edges) - 1)
        yield GrantFilter(
            device=pick.choice([None, None, "a0", "mig1", "split"]),
            node=pick.choice([None, None, None, "n1", "n2"]),
            queue=pick.choice([None, None, "root", "root.ml"]),
            labels=pick.choice([(), (), (), (("team", "'; Ünï"),)]),
            start=edges[first],
            end=edges[min(first + pick.choice([1, 2, 30, 400]), len(edges) - 1)],
        )


def test_grants_are_those_that_overlap_the_window_oldest_first_on_any_size_of_page(ledger, past):
    cluster, held = past
    for wanted in filters(held, 120):
        expected = [one.id for one in held if one.matches(wanted) and one.overlaps(wanted.start, wanted.end)]

        assert [row.allocation for row in every(ledger, cluster, grants.find, wanted, limit=20)] == expected, wanted


def test_open_grants_are_held_now_and_at_any_time_to_come(ledger, past):
    cluster, held = past

    async def later(look, paging):
        return await grants.find(look, GrantFilter(), paging, at=look.now + TICK)

    found = every(ledger, cluster, grants.find, GrantFilter(open=True), limit=2)

    assert [row.allocation for row in found] == [one.id for one in held if one.end is None]
    assert every(ledger, cluster, later) == found
    assert len(every(ledger, cluster, grants.find, GrantFilter(open=False))) == len(held) - len(found)


def test_usage_is_each_grant_cut_to_the_window_exact_to_the_thousandth(ledger, past):
    cluster, held = past
    for wanted in filters(held, 60):
        sums = Counter()
        for one in held:
            cut = (min(one.end or wanted.end, wanted.end) - max(one.start, wanted.start)) // MICROSECOND
            if one.matches(wanted) and cut > 0:
                sums[one.queue, one.device[0], one.team] += Decimal(cut * one.milli) / 10**6
        exact = {
            key: [(milli / per).quantize(Decimal("0.001"), ROUND_HALF_UP) for per in (1000, 1)]
            for key, milli in sums.items()
        }

        rows = every(ledger, cluster, usage.find, wanted, ["queue", "model", "label:team"], None, UTC, limit=7)

        found = [(tuple(row.key.values()), [row.gpu_seconds, row.gpu_memory_mib_seconds]) for row in rows]
        expected = [(key, amounts) for key, amounts in exact.items() if any(amounts)]
        assert found == sorted(expected, key=lambda row: (*row[0][:2], row[0][2] is None, row[0][2] or "")), wanted


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("Australia/Adelaide", "hour"),
        ("Asia/Kathmandu", "month"),
        ("America/Havana", "day"),
        ("America/Santiago", "day"),
    ],
)
def test_steps_follow_the_zones_own_clock(ledger, past, name, step):
    """Adelaide and Kathmandu are off by parts of an hour. Havana has two midnights on one day, and Santiago none."""
    cluster, held = past
    tz, sums, label = ZoneInfo(name), Counter(), {"hour": "%F %H %z", "day": "%F", "month": "%Y-%m"}[step]
    starts, first = {}, START - timedelta(days=40)
    for n in range((END - first) // TICK):
        time = first + n * TICK
        starts[time] = starts.setdefault(f"{time.astimezone(tz):{label}}", time)
    for one in held:
        for n in range((min(one.end or END, END) - one.start) // TICK if one.milli else 0):
            sums[starts[one.start + n * TICK]] += one.milli * 900

    rows = every(ledger, cluster, usage.find, GrantFilter(end=END), [], step, tz, limit=10_000)

    assert [(row.start, row.gpu_seconds * 1000) for row in rows] == sorted(sums.items())


def test_a_change_of_half_an_hour_loses_no_time(ledger, past):
    cluster, tz, wanted = past[0], ZoneInfo("Australia/Lord_Howe"), GrantFilter(end=END)

    hours = every(ledger, cluster, usage.find, wanted, [], "hour", tz, limit=10_000)

    (total,) = every(ledger, cluster, usage.find, wanted, [], None, tz)
    assert sum(row.gpu_seconds for row in hours) == total.gpu_seconds
    assert {row.start.astimezone(tz).minute for row in hours} == {0}


def test_a_search_of_events_agrees_with_reading_them_all(ledger, past):
    cluster, held = past
    by_id, log = {one.id: one for one in held}, lines(ledger.stored(cluster))

    async def search(look, wanted, backwards):
        return await read.search(look.connection, look.head.id, wanted, 10, 400, 25, backwards=backwards)

    for number, grant in enumerate(filters(held, 60)):
        types = [("allocation.released",), ("allocation.allocated", "allocation.released")][number % 3 > 0]
        wanted = EventFilter(types, None, grant.node, grant.device, grant.queue, None, grant.start, grant.end)
        expected = [
            event["seq"]
            for event in log[10:400]
            if event["type"] in types
            and by_id[event["data"]["id"]].matches(GrantFilter(grant.device, grant.node, grant.queue))
            and grant.start <= datetime.fromisoformat(event["time"]) < grant.end
        ]

        assert [row[0] for row in ask(ledger, cluster, search, wanted, False)] == expected[:25]
        assert [row[0] for row in ask(ledger, cluster, search, wanted, True)] == expected[::-1][:25]


def test_conflicts_are_found_by_device_window_and_whether_they_go_on_and_usage_sets_them_apart(ledger):
    cluster, one = ledger.new_cluster(), {"gpus": {}}
    devices = [{"id": "g"}, {"id": "split"}, {"id": "mig", "parent": "split"}]
    steps = [
        {"type": "declare_node", "id": "n", "devices": devices},
        {"type": "allocate", "id": "a", "ask": one, "devices": ["g"]},
        {"type": "allocate", "id": "b", "ask": one, "devices": ["mig"]},
        {"type": "adopt", "id": "over", "ask": one, "node": "n", "devices": ["g"]},
        {"type": "adopt", "id": "going", "ask": one, "node": "n", "devices": ["mig"]},
        {"type": "release", "id": "a"},
    ]
    send(ledger, cluster, [(START + n * TICK, step) for n, step in enumerate(steps)])

    def found(**wanted):
        return [row.allocation for row in every(ledger, cluster, conflicts.find, ConflictFilter(**wanted), limit=1)]

    assert found() == found(start=START + 5 * TICK - MICROSECOND) == ["over", "going"]
    assert found(open=True) == found(device="split") == found(start=START + 5 * TICK) == ["going"]
    assert found(open=False) == found(device="g") == found(end=START + 4 * TICK) == ["over"]
    assert found(start=START + 5 * TICK, end=START + 4.5 * TICK) == found(device="nowhere") == []
    rows = every(ledger, cluster, usage.find, GrantFilter(end=START + 5 * TICK), ["conflicted"], None, UTC)
    assert [(row.key["conflicted"], row.gpu_seconds) for row in rows] == [("false", 7 * 900), ("true", 3 * 900)]


def test_a_device_that_moved_keeps_its_past_on_both_nodes(ledger):
    cluster, steps = ledger.new_cluster(), []
    for node in ("n1", "n2"):
        steps += [
            {"type": "declare_node", "id": node, "devices": [{"id": "g"}]},
            {"type": "allocate", "id": f"on-{node}", "ask": {"gpus": {}}},
            {"type": "release", "id": f"on-{node}"},
            {"type": "remove_node", "id": node},
        ]
    ledger.submit(cluster, steps, atomic=True)

    assert [row.node for row in every(ledger, cluster, grants.find, GrantFilter(device="g"))] == ["n1", "n2"]


async def rows_read(look, question):
    """By Postgres's own count: rows scanned and index entries returned."""
    count = """SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class
               WHERE relnamespace = 'gpuledger'::regnamespace AND relname ~ '^(grants|events|day_sums)'"""
    before = await look.connection.value(count)
    page = await question(look)
    return page.items, await look.connection.value(count) - before


@pytest.mark.parametrize("analyzed", [False, True])
def test_who_and_a_months_usage_read_no_more_as_the_log_grows(ledger, analyzed):
    cluster, hour, month = ledger.new_cluster(), timedelta(hours=1), timedelta(days=30)
    first = datetime(2020, 1, 1, tzinfo=UTC)
    send(ledger, cluster, inventory(first))

    def after_months(since, until):
        starts = [first + n * 4 * hour for n in range(since * 180, until * 180)]
        held = [Held(f"h{at:%F-%H}", [*DEVICES][at.day % 4], "root.ml", None, 1000, at, at + 3 * hour) for at in starts]
        send(ledger, cluster, [step for one in held for step in life(one)])
        if analyzed:
            with psycopg.connect(ledger.database.conninfo, autocommit=True) as connection:
                connection.execute("ANALYZE gpuledger.grants, gpuledger.events")
        one = held[-90]
        who = GrantFilter(one.device, start=one.start + hour, end=one.start + 2 * hour)
        last = GrantFilter(start=first + (until - 1) * month, end=first + until * month)
        holders, for_who = ask(ledger, cluster, rows_read, lambda look: grants.find(look, who, Paging()))
        assert [row.allocation for row in holders] == [one.id]
        return for_who, read_for_usage(last, ["node"]), read_for_usage(last, ["queue"])

    def read_for_usage(wanted, by):
        sums, read = ask(ledger, cluster, rows_read, lambda look: usage.find(look, wanted, by, "day", UTC, Paging()))
        assert sum(row.gpu_seconds for row in sums) == 540 * 3600
        return read

    short, long = after_months(0, 2), after_months(2, 12)

    assert 0 < long[0] <= short[0] + 20
    assert 180 <= long[1] <= short[1] + 90
    assert 30 <= long[2] <= min(short[2] + 20, long[1] / 2)
