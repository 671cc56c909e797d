"""Prints the table of docs/benchmarks.md. The whole takes over an hour, and wants a machine with nothing else to do.

uv run python -m benchmarks.speed [peers] [size] [length] [soak] [--tiny]
"""

import argparse
import gc
import tempfile
from pathlib import Path

from api.postgres import embedded
from benchmarks.speed import against_itself, against_peers
from benchmarks.speed.bench import Bench

PARTS = {
    "peers": against_peers.measure,
    "size": against_itself.size,
    "length": against_itself.length,
    "soak": against_itself.soak,
}
FULL = {"rounds": 3, "seconds": 4, "nodes": 5_000, "events": 10_000_000, "soak_seconds": 1_200}
TINY = {"rounds": 1, "seconds": 0.5, "nodes": 500, "events": 40_000, "soak_seconds": 2}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", help="all of them by default")
    parser.add_argument("--tiny", action="store_true", help="only to see that it runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}")
    gc.set_threshold(20_000, 20, 100)  # As a replica does. A pause in the load would count as the ledger's.
    print("| measure; against | ledger | against | ratio | target | |\n| --- | --: | --: | --: | --- | --- |")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        with embedded(folder / "postgres") as postgres:
            for part in options.parts or PARTS:
                PARTS[part](Bench(postgres, folder, **(TINY if options.tiny else FULL)))


if __name__ == "__main__":
    main()
