"""`verify`, replay and rebuild, against the release. It writes the log, and each version restores that to read it."""

import json
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import uvloop

from benchmarks.speed import peers
from benchmarks.speed.bench import RELEASE, TODAY, Bench, Code, ledger, medians, milliseconds, report
from projections.read_models.catalogue import PROJECTIONS
from projections.upkeep.rebuild import rebuild
from tests.support.databases import fresh_database, on
from tests.support.servers import query

EVENTS_A_BATCH = 668
DECODED_EVENTS = 30_000


def _write(bench: Bench, file: Path) -> int:
    with ledger(bench, bench.scale.nodes // 10, bench.release) as release:
        left = count((bench.scale.replayed_events - release.leader.status()["seq"]) // EVENTS_A_BATCH, -1)
        uvloop.run(release.cluster.batches(500, lambda: next(left) >= 0))
        file.write_bytes(uvloop.run(release.cluster.call("GET", "/export")))
        return release.leader.status()["seq"]


def _restore(code: Code, url: str, file: Path) -> None:
    code.run("gpuledger", "restore", "--file", file, "--database-url", url)
    query(url, "VACUUM ANALYZE")


def _verified(code: Code, events: int, *source: object) -> float:
    """Events a second, from the command's start to its exit."""
    start = time.perf_counter()
    found = json.loads(code.run("gpuledger", "verify", "--json", *source))
    if found["seq"] != events:
        raise RuntimeError(f"`verify` read {found['seq']} of {events} events.")
    return events / (time.perf_counter() - start)


def measure(bench: Bench) -> None:
    file = bench.folder / "log.jsonl"
    events = _write(bench, file)
    with fresh_database(bench.postgres) as ours, fresh_database(bench.postgres) as theirs:
        sides = {"today": (TODAY, ours), "release": (bench.release, theirs)}
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda side: _restore(*side, file), sides.values()))
        query(ours, "CHECKPOINT")

        def compare(measure: str, rate: Callable[[Code, str], float], rounds: int, **target: float) -> float:
            found = medians({name: rate(*side) for name, side in sides.items()} for _ in range(rounds))
            report(f"{measure}; by {RELEASE}", found["today"], found["release"], **target)
            return found["today"]

        rounds = bench.scale.few_rounds
        compare(
            "events/s in `verify --file`", lambda code, _: _verified(code, events, "--file", file), rounds, at_least=2
        )
        compare(
            "events/s in `verify` of the database and its projections",
            lambda code, url: _verified(code, events, "--database-url", url),
            rounds=1,
            at_least=2,
        )
        replayed = compare(
            "events/s replayed", lambda code, url: code.measured("replayer", url=url)["rate"], rounds, at_least=2
        )
        if bench.peers:
            decoded = peers.eventsourcing(bench.peers, theirs, "decoded", min(events, DECODED_EVENTS))["decoded"]
            report("events/s replayed; decoded by eventsourcing", replayed, decoded, at_least=1)
        rebuilt = 1000 * events / milliseconds(lambda: on(ours, rebuild, "default", PROJECTIONS))
        report("events/s rebuilt; replayed", rebuilt, replayed, at_least=0.3)
    file.unlink()
