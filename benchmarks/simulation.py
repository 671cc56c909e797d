"""Simulates runs from successive seeds until that many faults have passed. Exits 1 at any violation.

uv run python -m benchmarks.simulation [--faults N] [--seed FIRST] [--processes N]
uv run python -m benchmarks.simulation --seed S --faults 1       replays one run
"""

import argparse
import gc
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.simulation.world import simulate

RUNS_AT_A_TIME = 100


def listed(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--faults", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    options = parser.parse_args()
    faults: Counter[str] = Counter()
    outcomes: Counter[str] = Counter()
    covered: Counter[str] = Counter()
    began, seed, seconds, failed = time.monotonic(), options.seed, 0.0, 0
    with ProcessPoolExecutor(options.processes, initializer=gc.set_threshold, initargs=(100_000,)) as pool:
        while (left := options.faults - faults.total()) > 0:
            seeds = range(seed, seed := seed + min(RUNS_AT_A_TIME, 1 + left // 500))
            for report in pool.map(simulate, seeds):
                faults, outcomes, seconds = faults + report.faults, outcomes + report.outcomes, seconds + report.seconds
                covered += report.covered
                failed += bool(report.violations)
                for kind, detail in report.violations.items():
                    print(f"seed {report.seed}: {kind} {detail}", flush=True)
            print(f"{faults.total():,} faults", file=sys.stderr)
    print(f"seeds    {options.seed:,} to {seed - 1:,}, of which {failed:,} failed")
    print(f"faults   {faults.total():,} ({listed(faults)})")
    print(f"calls    {outcomes.total():,} ({listed(outcomes)})")
    print(f"covered  {listed(covered)}")
    print(f"seconds  {time.monotonic() - began:,.0f}, for {seconds:,.0f} virtual ones")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
