"""What a larger cluster, a longer log, long reads and a long run cost."""

import asyncio
import time
from collections.abc import Callable
from datetime import timedelta

import httpx
import psycopg
import uvloop

from benchmarks.speed.bench import Bench, ledger, medians, megabytes, new_replica, report
from benchmarks.speed.work import PAST, Cluster, lasting
from ledger.core.values import rfc3339
from tests.support.replicas import Replica

DAYS_IN_THE_SHORT_LOG = 62


def _microseconds(bench: Bench, cluster: Cluster) -> float:
    return 1e6 / uvloop.run(cluster.batches(500, lasting(bench.seconds))).rate


def _milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def size(bench: Bench) -> None:
    with ledger(bench, bench.nodes) as (replica, large), ledger(bench, bench.nodes // 10) as (_, small):
        for cluster in (large, small):
            uvloop.run(cluster.set_up())
        found = medians(
            {"large": _microseconds(bench, large), "small": _microseconds(bench, small)} for _ in range(bench.rounds)
        )
        report(f"µs a command on {bench.nodes:,} nodes; on a tenth", found["large"], found["small"], at_most=1.5)
        replica.http.get("/v1/clusters/default/state").raise_for_status()
        report("MB of that replica, after a /state; 500", megabytes(replica), 500, at_most=1)


def _takeover(leader: Replica, cluster: Cluster) -> float:
    """From kill -9 to a standby's first command. The old leader then comes back, and takes over in turn."""
    with new_replica(leader.database_url) as standby:

        def fail_over() -> None:
            leader.kill()
            while not standby.http.put(f"{cluster.prefix}/queues/root", json={}, headers=cluster.headers).is_success:
                time.sleep(0.01)

        return _milliseconds(fail_over)


def _at_length(bench: Bench, replica: Replica, cluster: Cluster, round: int) -> dict[str, float]:
    def get(path: str, **query: str) -> float:
        return _milliseconds(lambda: replica.http.get(cluster.prefix + path, params=query).raise_for_status())

    def day(number: float) -> str:
        return rfc3339(PAST + timedelta(days=number))

    found = {"ms to take over": _takeover(replica, cluster), "ms to start cold": _milliseconds(replica.start)}
    found |= {"µs a command": _microseconds(bench, cluster), "MB": megabytes(replica)}
    get("/queues/root", seq="1")  # Starts the process that reads the past.
    moments = [40.3 - round - 3.7 * step for step in range(9)]
    return (
        found
        | medians(
            {
                "ms for who": get("/grants", device="n0-g1", to=day(moment + 1e-5), **{"from": day(moment)}),
                "ms for ?at=": get("/devices/n0-g1", at=day(moment)),
            }
            for moment in moments
        )
        | {"ms for a month's usage": get("/usage", by="queue,model", to=day(60), **{"from": day(31)})}
    )


def length(bench: Bench) -> None:
    """Both logs have as many events a day, so the longer one covers ten times the time."""
    found, short = [], bench.events // 10
    for events in (bench.events, short):
        with ledger(bench, bench.nodes // 10) as (replica, cluster):
            uvloop.run(cluster.set_up())
            uvloop.run(cluster.live_through(events, short // DAYS_IN_THE_SHORT_LOG))
            found.append(medians(_at_length(bench, replica, cluster, round) for round in range(bench.rounds)))
            if events == bench.events:
                _beside_long_reads(bench, cluster)
                disk = _bytes_an_event(replica.database_url)
    for name, value in found[0].items():
        limit = 2 if name.startswith("ms for") else 1.2
        report(f"{name} at {bench.events:,} events; at a tenth", value, found[1][name], at_most=limit)
    print(f"| bytes on disk an event, with indexes, projections and snapshots | {disk:,.0f} | | | | |")


def _bytes_an_event(url: str) -> float:
    with psycopg.connect(url) as connection:
        return connection.execute(
            "SELECT pg_database_size(current_database()) / sum(seq) FROM gpuledger.clusters"
        ).fetchone()[0]


def _beside_long_reads(bench: Bench, cluster: Cluster) -> None:
    async def read(path: str) -> None:
        async with (
            httpx.AsyncClient(headers=cluster.headers, timeout=None, trust_env=False) as client,
            client.stream("GET", cluster.url + cluster.prefix + path) as response,
        ):
            response.raise_for_status()
            async for _ in response.aiter_raw():
                pass

    async def one_round() -> dict[str, float]:
        rate = (await cluster.singles(64, lasting(bench.seconds))).rate / 4
        alone = await cluster.singles(16, lasting(bench.seconds), rate)
        year = f"/usage?by=queue,model&step=month&to={rfc3339(PAST + timedelta(days=366))}"
        reads = asyncio.gather(read("/export"), read(year))
        beside = await cluster.singles(16, lambda: not reads.done(), rate)
        await reads
        return {"alone": alone.p99 * 1000, "beside": beside.p99 * 1000}

    found = medians(uvloop.run(one_round()) for _ in range(bench.rounds))
    report("p99 ms of writes beside an export and a year's usage; without", found["beside"], found["alone"], at_most=3)


def soak(bench: Bench) -> None:
    with ledger(bench, bench.nodes // 10) as (_, cluster):
        uvloop.run(cluster.set_up())
        rates = [uvloop.run(cluster.singles(64, lasting(bench.soak_seconds / 4))).rate for _ in range(4)]
    report(
        f"commands/s in the last quarter of {bench.soak_seconds:,.0f} s; in the first",
        rates[-1],
        rates[0],
        at_least=0.9,
    )
