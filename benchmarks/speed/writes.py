"""Throughput and latency, beside the peers and the release. Each round measures all of them in turn."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

import uvloop

from benchmarks.speed import etcd_peer, peers
from benchmarks.speed.bench import RELEASE, Bench, ledger, medians, report, state
from benchmarks.speed.work import Cluster, lasting
from tests.support.databases import fresh_database

CLIENTS, BATCH = 64, 500
Turn = Callable[[], dict[str, float]]


async def _ledger(name: str, cluster: Cluster, seconds: float, with_p99: bool) -> dict[str, float]:
    peak = await cluster.singles(CLIENTS, lasting(seconds))
    found = {name: peak.rate, f"{name} load": peak.load_microseconds}
    found[f"{name} median"] = (await cluster.singles(1, lasting(seconds / 2))).median * 1000
    if with_p99:
        found["p99"] = (await cluster.singles(CLIENTS, lasting(2 * seconds), rate=peak.rate / 2)).p99 * 1000
    return found | {f"{name} batches": (await cluster.batches(BATCH, lasting(seconds))).rate}


async def _etcd(scheduler: etcd_peer.Scheduler, seconds: float) -> dict[str, float]:
    found = {}
    for name, through in {"grpc": scheduler.through_grpc, "gateway": scheduler.through_gateway}.items():
        alone, peak = await through(1, lasting(seconds / 2)), await through(CLIENTS, lasting(seconds))
        found |= {name: peak.rate, f"{name} median": alone.median * 1000, f"{name} load": peak.load_microseconds}
    return found


async def _placement(url: str, providers: list[str], seconds: float) -> dict[str, float]:
    runs = [await peers.placement_writes(url, providers, clients, lasting(seconds / 2)) for clients in (1, 4, 16)]
    return {"placement": max(run.rate for run in runs), "placement median": runs[0].median * 1000}


def _turns(bench: Bench, stack: ExitStack) -> list[Turn]:
    """The ledger's turn is between those of etcd and pgbench, so that a drift of the machine parts them least."""
    nodes, seconds = bench.scale.nodes // 10, bench.scale.seconds
    theirs, turns = stack.enter_context(fresh_database(bench.postgres)), []
    if bench.peers:
        placement = stack.enter_context(peers.placement(bench.peers, theirs, bench.folder))
        providers = uvloop.run(peers.fill_placement(placement, nodes))
        turns.append(lambda: uvloop.run(_placement(placement, providers, seconds)))
        turns.append(partial(peers.eventsourcing, bench.peers, theirs, "commands", seconds / 2))
    scheduler = etcd_peer.Scheduler(stack.enter_context(etcd_peer.etcd(bench.folder)), nodes)
    uvloop.run(scheduler.set_up())
    ours, release = stack.enter_context(ledger(bench, nodes)), stack.enter_context(ledger(bench, nodes, bench.release))
    return [
        *turns,
        lambda: uvloop.run(_etcd(scheduler, seconds)),
        lambda: uvloop.run(_ledger("ours", ours.cluster, seconds, with_p99=True)),
        lambda: {"pgbench": peers.pgbench_inserts(theirs, seconds)},
        lambda: uvloop.run(_ledger("release", release.cluster, seconds, with_p99=False)),
    ]


def _report(found: dict[str, float]) -> None:
    def row(measure: str, ours: str, theirs: str, **target: float) -> None:
        if theirs in found:
            report(measure, found[ours], found[theirs], **target)

    row("commands/s, 64 clients; etcd through its gateway", "ours", "gateway", at_least=1.5)
    row("commands/s, 64 clients; etcd through gRPC", "ours", "grpc")
    row("commands/s, 64 clients; Placement's writes at its best", "ours", "placement", at_least=50)
    row("commands/s, 64 clients; eventsourcing in process", "ours", "commands", at_least=3)
    row(f"commands/s, 64 clients; {RELEASE}", "ours", "release")
    loads = (found[f"{name} load"] for name in ("ours", "gateway", "grpc"))
    state("µs of the load's own CPU a command: for the ledger, the gateway and gRPC", *loads)
    row("median ms, one client; etcd through its gateway", "ours median", "gateway median", at_most=1.5)
    row("median ms, one client; etcd through gRPC", "ours median", "grpc median")
    row("median ms, one client; Placement's", "ours median", "placement median", at_most=0.1)
    row(f"median ms, one client; {RELEASE}", "ours median", "release median")
    row("p99 ms at half the peak; the ledger's median with one client", "p99", "ours median", at_most=10)
    row("commands/s in batches of 500; pgbench's inserts", "ours batches", "pgbench", at_least=0.8)
    row(f"commands/s in batches of 500; {RELEASE}", "ours batches", "release batches")


def measure(bench: Bench) -> None:
    with ExitStack() as stack:
        turns = _turns(bench, stack)
        rounds = range(bench.scale.rounds)
        _report(medians({name: value for turn in turns for name, value in turn().items()} for _ in rounds))
