"""Throughput, latency, replay and rebuild, beside the peers. Each round measures all of them in turn."""

import time

import uvloop

from benchmarks.speed import peers
from benchmarks.speed.bench import Bench, Ledger, ledger, medians, report
from benchmarks.speed.work import Cluster, lasting
from ledger.log import heads
from ledger.log.database import Database
from ledger.log.replay import Replay
from projections.read_models.catalogue import PROJECTIONS
from projections.upkeep.rebuild import rebuild
from tests.support.databases import fresh_database


async def _ours(cluster: Cluster, seconds: float) -> dict[str, float]:
    peak = (await cluster.singles(64, lasting(seconds))).rate
    return {
        "peak": peak,
        "median": (await cluster.singles(1, lasting(seconds))).median * 1000,
        "p99": (await cluster.singles(64, lasting(seconds), rate=peak / 2)).p99 * 1000,
        "batches": (await cluster.batches(500, lasting(seconds))).rate,
    }


async def _replayed(ours: Ledger) -> dict[str, float]:
    ours.verify()  # The rebuild replaces the rows that the writer made.
    async with Database(ours.leader.database_url) as database:
        async with database.reader() as connection:
            head = await heads.find_head(connection, "default")
        start = time.perf_counter()
        await Replay().advance(database, head.id, head.position)
        middle = time.perf_counter()
        await rebuild(database, "default", PROJECTIONS)
        return {"replay": head.seq / (middle - start), "rebuild": head.seq / (time.perf_counter() - middle)}


async def _placement(url: str, providers: list[str], seconds: float) -> dict[str, float]:
    runs = [await peers.placement_writes(url, providers, clients, lasting(seconds)) for clients in (1, 4, 16)]
    return {"placement": max(run.rate for run in runs), "placement median": runs[0].median * 1000}


def measure(bench: Bench) -> None:
    programs, nodes = peers.install(bench.folder / "peers"), bench.nodes // 10
    with (
        fresh_database(bench.postgres) as theirs,
        peers.placement(programs, theirs, bench.folder) as placement,
        ledger(bench, nodes) as ours,
    ):
        providers = uvloop.run(peers.fill_placement(placement, nodes))
        found = medians(
            uvloop.run(_placement(placement, providers, bench.seconds))
            | peers.eventsourcing(programs, theirs, bench.seconds)
            | {"pgbench": peers.pgbench_inserts(theirs, bench.seconds)}
            | uvloop.run(_ours(ours.cluster, bench.seconds))
            | uvloop.run(_replayed(ours))
            for _ in range(bench.rounds)
        )
    report("commands/s, 64 clients; Placement's writes at its best", found["peak"], found["placement"], at_least=50)
    report("commands/s, 64 clients; eventsourcing in process", found["peak"], found["commands"], at_least=3)
    report("median ms, one client; Placement's", found["median"], found["placement median"], at_most=0.1)
    report("p99 ms at half the peak; that median", found["p99"], found["median"], at_most=10)
    report("commands/s in batches of 500; pgbench's inserts", found["batches"], found["pgbench"], at_least=0.5)
    report("events/s replayed; decoded by eventsourcing", found["replay"], found["decoded"], at_least=1)
    report("events/s rebuilt; replayed", found["rebuild"], found["replay"], at_least=0.3)
