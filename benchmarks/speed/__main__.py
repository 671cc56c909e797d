"""Prints the table of docs/benchmarks.md. The whole takes an hour, and wants a machine with nothing else to do.

uv run python -m benchmarks.speed [peers] [size] [length] [--nodes NODES.csv --pods PODS.csv] [--tiny]
"""

import argparse
import gc
import statistics
import tempfile
from pathlib import Path

import psutil

from benchmarks import packing
from benchmarks.speed import against_peers, length, size
from benchmarks.speed.bench import Bench, report
from gpuledger.postgres import embedded
from tests.support.servers import query

PARTS = {"peers": against_peers.measure, "size": size.measure, "length": length.measure}
FULL = {"rounds": 3, "seconds": 6, "nodes": 5_000, "events": 10_000_000, "soak_seconds": 1_200}
TINY = {"rounds": 1, "seconds": 1, "nodes": 500, "events": 100_000, "soak_seconds": 2}


def configure(folder: Path) -> None:
    """As for a server: the embedded defaults suit a laptop that has other work."""
    with embedded(folder) as postgres:
        query(postgres, f"ALTER SYSTEM SET shared_buffers = '{psutil.virtual_memory().total // 8 // 2**20}MB'")
        query(postgres, "ALTER SYSTEM SET max_wal_size = '8GB'")
        query(postgres, "ALTER SYSTEM RESET autovacuum_naptime")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help="all of them by default")
    parser.add_argument("--nodes", type=Path, help="with --pods, a trace for the packing test")
    parser.add_argument("--pods", type=Path)
    parser.add_argument("--tiny", action="store_true", help="only to see that it runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    if bool(options.nodes) != bool(options.pods):
        parser.error("give both --nodes and --pods")
    gc.set_threshold(20_000, 20, 100)  # As a replica does. A pause in the load would count as the ledger's.
    print("| measure; against | ledger | against | ratio | target | |\n| --- | --: | --: | --: | --- | --- |")
    if options.nodes:
        shares = packing.granted_shares(options.nodes, options.pods, 1 if options.tiny else packing.SEEDS)
        report("% of GPUs granted in the packing test; 93", 100 * statistics.mean(shares), 93, at_least=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        configure(folder / "postgres")
        with embedded(folder / "postgres") as postgres:
            for part in options.parts or PARTS:
                PARTS[part](Bench(postgres, folder, **(TINY if options.tiny else FULL)))
    print("\nEvery log verified.")


if __name__ == "__main__":
    main()
