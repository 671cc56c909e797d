"""Prints the table of docs/benchmarks.md. The whole takes 40 minutes, and wants a machine with nothing else to do.

uv run python -m benchmarks.speed [PART ...] [--quick | --tiny] [--offline] [--nodes NODES.csv --pods PODS.csv]
"""

import argparse
import gc
import os
import shutil
import statistics
import sys
import tempfile
import time
import traceback
from dataclasses import replace
from pathlib import Path

import psutil

from benchmarks import packing
from benchmarks.speed import clients, etcd_peer, history, length, peers, replay, size, writes
from benchmarks.speed.bench import Bench, Scale, report
from gpuledger.postgres import embedded
from tests.support.servers import query

# Those with the most that can go wrong come first, and the longest last.
PARTS = {"writes": writes, "history": history, "clients": clients, "replay": replay, "size": size, "length": length}
PACKAGES = {"writes": peers.PLACEMENT + peers.EVENTSOURCING, "history": ["duckdb==2.*"], "replay": peers.EVENTSOURCING}

FULL = Scale(
    rounds=5,
    seconds=2,
    nodes=5_000,
    year_events=1_000_000,
    replayed_events=300_000,
    long_events=10_000_000,
)
QUICK = replace(FULL, rounds=3, seconds=1, replayed_events=60_000, long_events=300_000)
TINY = Scale(rounds=1, seconds=0.3, nodes=500, year_events=8_000, replayed_events=2_000, long_events=20_000)
DISK_BYTES_AN_EVENT = 3_000
"""At most, with the write-ahead log."""


def configure(folder: Path) -> None:
    """As for a server: the embedded defaults suit a laptop that has other work."""
    with embedded(folder) as postgres:
        query(postgres, f"ALTER SYSTEM SET shared_buffers = '{psutil.virtual_memory().total // 8 // 2**20}MB'")
        query(postgres, "ALTER SYSTEM SET max_wal_size = '8GB'")
        query(postgres, "ALTER SYSTEM RESET autovacuum_naptime")


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"of {', '.join(PARTS)}; all of them by default")
    parser.add_argument("--nodes", type=Path, help="with --pods, a trace for the packing test")
    parser.add_argument("--pods", type=Path)
    scales = parser.add_mutually_exclusive_group()
    scales.add_argument("--quick", action="store_const", dest="scale", const=QUICK, help="in under ten minutes")
    scales.add_argument("--tiny", action="store_const", dest="scale", const=TINY, help="only to see that it runs")
    parser.add_argument("--offline", action="store_true", help="leave out the peers that come from PyPI")
    parser.add_argument("--seconds", type=float, help="of a turn")
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--events", type=int, help="in each of the year's, the replayed and the long log")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    if bool(options.nodes) != bool(options.pods):
        parser.error("give both --nodes and --pods")
    if options.events is not None and options.events < TINY.long_events:
        parser.error(f"--events must be {TINY.long_events} or more")
    given = {"seconds": options.seconds, "rounds": options.rounds}
    given |= dict.fromkeys(("year_events", "replayed_events", "long_events"), options.events)
    if any(value is not None and value <= 0 for value in given.values()):
        parser.error("--seconds and --rounds must be positive")
    options.scale = replace(options.scale or FULL, **{name: value for name, value in given.items() if value})
    options.parts = [part for part in PARTS if part in (options.parts or PARTS)]
    needed = DISK_BYTES_AN_EVENT * options.scale.long_events * ("length" in options.parts)
    if shutil.disk_usage(tempfile.gettempdir()).free < needed:
        parser.error(f"the long log needs {needed / 1e9:.0f} GB in {tempfile.gettempdir()}; TMPDIR picks another place")
    return options


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def run(part: str, bench: Bench) -> bool:
    """A part that fails does not stop the others."""
    start = time.monotonic()
    try:
        PARTS[part].measure(bench)
    except Exception:
        note(f"{traceback.format_exc()}The part `{part}` failed, so its rows do not count.")
        return False
    note(f"The part `{part}` took {time.monotonic() - start:.0f} s.")
    return True


def main() -> None:
    options, start = parse(), time.monotonic()
    gc.set_threshold(20_000, 20, 100)  # As a replica does. A pause in the load would count as the ledger's.
    ours = {name for name in os.environ if name.startswith("GPULEDGER_")}
    for name in ours - {"GPULEDGER_POSTGRES", "GPULEDGER_CACHE_DIR"} | {"PYTHONDONTWRITEBYTECODE"}:
        os.environ.pop(name, None)  # No process may be led to another ledger, or compile its imports at each start.
    if "writes" in options.parts:
        note(f"etcd is {'.'.join(map(str, etcd_peer.newest()[0]))}.")
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name).resolve()).chmod(0o755)
        packages = [] if options.offline else [one for part in options.parts for one in PACKAGES.get(part, [])]
        programs = peers.install(folder / "peers", packages) if packages else None
        print("| measure; against | ledger | against | ratio | target | |\n| --- | --: | --: | --: | --- | --- |")
        if options.nodes:
            shares = packing.granted_shares(
                options.nodes, options.pods, packing.SEEDS if options.scale.rounds > 1 else 1
            )
            report("% of GPUs granted in the packing test; 93", 100 * statistics.mean(shares), 93, at_least=1)
        configure(folder / "postgres")
        with embedded(folder / "postgres") as postgres:
            bench = Bench(postgres, folder, options.scale, programs)
            failed = [part for part in options.parts if not run(part, bench)]
    minutes = f"{(time.monotonic() - start) / 60:.1f} minutes"
    if failed:
        sys.exit(f"\nNot finished: {', '.join(failed)} failed, in {minutes}.")
    print(f"\nFinished {', '.join(options.parts)} in {minutes}. Every log passed its check.")


if __name__ == "__main__":
    main()
