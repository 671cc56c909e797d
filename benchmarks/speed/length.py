"""What a log of ten times the events costs, what long reads of it cost writers, and whether loading it sags.

Both logs have as many events a day, so the longer one covers ten times the time. They are measured in turn.
"""

import asyncio
import os
import random
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import count

import uvloop

from benchmarks.speed.bench import TOKEN, Bench, Ledger, ledger, medians, milliseconds, report, state
from benchmarks.speed.work import PAST, lasting
from ledger.core.model.values import rfc3339
from ledger.replica.replica import POLL_SECONDS
from tests.support.replicas import GPULEDGER
from tests.support.servers import query

DAYS_IN_THE_SHORT_LOG = 62
STEP_BATCHES, STEP_EVENTS = 6, 4_008
"""The past is loaded in steps of one time each. A batch of 501 commands makes 668 events."""

TAKEOVERS_A_ROUND = 3
LIMITS = {
    "µs a command": 1.2,
    "ms to take over": 1.2,
    "ms to start cold": 1.2,
    "MB of the replica that wrote it": 1.2,
    "ms for `who`": 2,
    "ms for `?at=`": 2,
    "ms for a month's `usage`": 2,
}


def _day(number: float) -> str:
    return rfc3339(PAST + timedelta(days=number))


def _load(bench: Bench, loaded: Ledger, events: int, seconds: float = 0) -> list[float]:
    """At full speed, to so many events and for so long at least. Returns when each step was done."""
    days_a_step = STEP_EVENTS / (bench.events / 10 / DAYS_IN_THE_SHORT_LOG)

    async def steps() -> list[float]:
        times, going = [time.perf_counter()], lasting(seconds)
        while len(times) * STEP_EVENTS <= events or going():
            left, at = count(STEP_BATCHES, -1), PAST + timedelta(days=len(times) * days_a_step)
            dated = len(times) * STEP_EVENTS <= events
            await loaded.cluster.batches(500, lambda left=left: next(left) > 0, at if dated else None)
            times.append(time.perf_counter())
        return times

    return uvloop.run(steps())


def _report_sag(times: list[float]) -> None:
    quarter, commands = (len(times) - 1) // 4, STEP_BATCHES * 501
    rates = [quarter * commands / (times[(part + 1) * quarter] - times[part * quarter]) for part in range(4)]
    minutes = (times[-1] - times[0]) / 60
    report(f"commands/s in the last quarter of {minutes:.0f} minutes; in the first", rates[3], rates[0], at_least=0.9)
    state("commands/s in the two quarters between", f"{rates[1]:,.0f}, {rates[2]:,.0f}")


def _samples(bench: Bench, one: Ledger, round: int, skipped: int) -> Iterator[tuple[str, float]]:
    """The questions are about the two months after so many days."""

    def get(path: str, **query: str) -> float:
        address = one.cluster.prefix + path
        return milliseconds(lambda: one.leader.http.get(address, params=query).raise_for_status())

    for _ in range(TAKEOVERS_A_ROUND):
        yield "ms to start cold", milliseconds(one.other.start)
        time.sleep(random.random() * POLL_SECONDS)  # The kill may come at any point between two of its polls.
        yield "ms to take over", milliseconds(one.fail_over)
        one.microseconds(bench.seconds / 16)  # Moves on from the last snapshot.
    yield "µs a command", one.microseconds(bench.seconds / 2)
    get("/queues/root", seq="1")  # Starts the process that reads the past.
    for moment in [skipped + 55.3 - 1.37 * round - 9.1 * step for step in range(5)]:
        yield "ms for `who`", get("/grants", device="n0-g1", to=_day(moment + 1e-5), **{"from": _day(moment)})
        yield "ms for `?at=`", get("/devices/n0-g1", at=_day(moment))
    month = {"from": _day(skipped + 31), "to": _day(skipped + 60)}
    yield "ms for a month's `usage`", get("/usage", by="queue,model", **month)


async def _beside_long_reads(bench: Bench, one: Ledger) -> dict[str, float]:
    rate = (await one.cluster.singles(64, lasting(bench.seconds / 2))).rate / 4
    alone = await one.cluster.singles(16, lasting(2 * bench.seconds), rate)
    env = os.environ | {"GPULEDGER_URL": one.leader.url, "GPULEDGER_TOKEN": TOKEN}
    commands = ["export"], ["usage", "--by", "queue,model", "--step", "month", "--to", _day(366)]
    reads = [await asyncio.create_subprocess_exec(*GPULEDGER, *c, env=env, stdout=subprocess.DEVNULL) for c in commands]
    beside = await one.cluster.singles(16, lambda: any(read.returncode is None for read in reads), rate)
    if any(read.returncode for read in reads):
        raise RuntimeError("A long read failed.")
    return {"alone": alone.p99 * 1000, "beside": beside.p99 * 1000, "seconds": beside.seconds}


def measure(bench: Bench) -> None:
    with ledger(bench, bench.nodes // 10) as long, ledger(bench, bench.nodes // 10) as short:
        _report_sag(_load(bench, long, bench.events, bench.soak_seconds))
        _load(bench, short, bench.events // 10)
        events = long.leader.status()["seq"]
        size = query(long.leader.database_url, "SELECT pg_database_size(current_database())")
        state("bytes on disk an event, with indexes, projections and snapshots", f"{size / events:,.0f}")

        samples = defaultdict(
            list, {("MB of the replica that wrote it", one): [one.megabytes()] for one in (long, short)}
        )
        for round in range(2 * bench.rounds - 1):
            # The long log is asked about its middle, so that a scan from either end would show.
            for one, tenths in ((long, 4), (short, 0)):
                for name, value in _samples(bench, one, round, tenths * DAYS_IN_THE_SHORT_LOG):
                    samples[name, one].append(value)
        for name, limit in LIMITS.items():
            found = [statistics.median(samples[name, one]) for one in (long, short)]
            report(f"{name} at {events:,} events; at {bench.events // 10:,}", *found, at_most=limit)

        found = medians(uvloop.run(_beside_long_reads(bench, long)) for _ in range(bench.rounds))
        report(
            "p99 ms of writes beside an export and a year's `usage`; without", found["beside"], found["alone"], None, 3
        )
        state("seconds that those reads took", f"{found['seconds']:,.0f}")
