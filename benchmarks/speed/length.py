"""What a log of ten times the events costs, and whether loading it sags.

Both logs have as many events a day, so the longer one covers ten times the time. They are measured in turn.
"""

import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import count

import uvloop

from benchmarks.speed.bench import Bench, Ledger, bytes_on_disk, ledger, milliseconds, report, state, verify_chain
from benchmarks.speed.pods import device_id
from benchmarks.speed.work import PAST
from ledger.core.model.values import rfc3339
from ledger.replica.replica import POLL_SECONDS

DAYS_IN_THE_SHORT_LOG = 62
STEP_BATCHES, STEP_EVENTS = 6, 4_008
"""The past is loaded in steps of one time each. A batch of 501 commands makes 668 events."""

DEVICE = device_id(0, 1)
LIMITS = {
    "µs a command": 1.2,
    "ms to take over": 1.2,
    "ms to start cold": 1.2,
    "ms for `who`": 2,
    "ms for `?at=`": 2,
    "ms for a month's `usage`": 2,
}


def _day(number: float) -> str:
    return rfc3339(PAST + timedelta(days=number))


def _load(bench: Bench, loaded: Ledger, events: int) -> list[float]:
    """At full speed, to so many events. Returns when each step was done."""
    days_a_step = STEP_EVENTS / (bench.scale.long_events / 10 / DAYS_IN_THE_SHORT_LOG)

    async def steps() -> list[float]:
        times = [time.perf_counter()]
        while len(times) * STEP_EVENTS <= events:
            left, at = count(STEP_BATCHES, -1), PAST + timedelta(days=len(times) * days_a_step)
            await loaded.cluster.batches(500, lambda left=left: next(left) > 0, at)
            times.append(time.perf_counter())
        return times

    return uvloop.run(steps())


def _report_sag(times: list[float]) -> None:
    quarter, commands = (len(times) - 1) // 4, STEP_BATCHES * 501
    rates = [quarter * commands / (times[(part + 1) * quarter] - times[part * quarter]) for part in range(4)]
    minutes = (times[-1] - times[0]) / 60
    report(f"commands/s in the last quarter of {minutes:.0f} minutes; in the first", rates[3], rates[0], at_least=0.9)
    state("commands/s in the two quarters between", rates[1], rates[2])


def _samples(bench: Bench, one: Ledger, round: int, skipped: int) -> Iterator[tuple[str, float]]:
    """The questions are about the two months after so many days."""

    def get(path: str, **query: str) -> float:
        address = one.cluster.prefix + path
        return milliseconds(lambda: one.leader.http.get(address, params=query).raise_for_status())

    for _ in range(bench.scale.rounds):  # A takeover is mostly the wait for a poll, so it needs more samples.
        yield "ms to start cold", milliseconds(one.other.start)
        time.sleep(random.random() * POLL_SECONDS)  # The kill may come at any point between two of its polls.
        yield "ms to take over", milliseconds(one.fail_over)
        one.microseconds(bench.scale.seconds / 6)  # Moves on from the last snapshot.
    yield "µs a command", one.microseconds(bench.scale.seconds)
    get("/queues/root", seq="1")  # Starts the process that reads the past.
    for moment in [skipped + 55.3 - 1.37 * round - 9.1 * step for step in range(5)]:
        yield "ms for `who`", get("/grants", device=DEVICE, to=_day(moment + 1e-5), **{"from": _day(moment)})
        yield "ms for `?at=`", get(f"/devices/{DEVICE}", at=_day(moment))
    month = {"from": _day(skipped + 31), "to": _day(skipped + 60)}
    yield "ms for a month's `usage`", get("/usage", by="queue,model", **month)


def measure(bench: Bench) -> None:
    nodes, events = bench.scale.nodes // 10, bench.scale.long_events
    with ledger(bench, nodes, check=verify_chain) as long, ledger(bench, nodes, check=verify_chain) as short:
        _report_sag(_load(bench, long, events))
        megabytes = [long.megabytes()]
        _load(bench, short, events // 10)
        megabytes.append(short.megabytes())
        written, fewer = (one.leader.status()["seq"] for one in (long, short))
        state("bytes in Postgres an event, in that log", bytes_on_disk(long.leader.database_url) / written)
        sizes = f"at {written:,} events; at {fewer:,}"
        report(f"MB of the replica that wrote it {sizes}", *megabytes, at_most=1.2)

        samples = defaultdict(list)
        for round in range(bench.scale.rounds):
            # The long log is asked about its middle, so that a scan from either end would show.
            for one, tenths in ((long, 4), (short, 0)):
                for name, value in _samples(bench, one, round, tenths * DAYS_IN_THE_SHORT_LOG):
                    samples[name, one].append(value)
        for name, limit in LIMITS.items():
            report(f"{name} {sizes}", *(statistics.median(samples[name, one]) for one in (long, short)), at_most=limit)
