"""Import a made-up export of `sacct`, twice. Exits 1 if a total is wrong, or if either import takes 15 minutes or 1 GB.

uv run python -m benchmarks.sacct_import [--jobs N]
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime
from heapq import heappop, heappush
from pathlib import Path

import psutil

from gpuledger.postgres import embedded
from ledger import Client
from tests.support.command_line import CommandLine
from tests.support.replicas import Replica

NODES, GPUS_A_NODE, SHARDS_A_GPU, MODELS = 500, 8, 4, ("a100", "h100")
TARGET_SECONDS, TARGET_BYTES = 15 * 60, 10**9
START = int(datetime(2024, 1, 1, tzinfo=UTC).timestamp())
HEADER = "JobID|JobName|User|Account|Partition|QOS|State|Submit|Start|End|ElapsedRaw|NodeList|AllocTRES\n"


def clock(seconds: int) -> str:
    return f"{datetime.fromtimestamp(seconds, UTC):%Y-%m-%dT%H:%M:%S}"


def write_export(folder: Path, jobs: int) -> Counter[str]:
    """Each job has GPUs, a name of its own and a step. One in fifty has two nodes. Returns GPU-seconds by model."""
    chance, totals = random.Random(1), Counter[str]()
    with (folder / "nodes.txt").open("w") as file:
        for node in range(NODES):
            gres = f"gpu:{MODELS[node // 2 % 2]}:{GPUS_A_NODE},shard:{GPUS_A_NODE * SHARDS_A_GPU}"
            file.write(f"NodeName=n{node:03}\n   Gres={gres}\n\n")
    free = [(START, pair) for pair in range(NODES // 2)]
    with (folder / "jobs.txt").open("w") as file:
        file.write(HEADER)
        for job in range(1, jobs + 1):
            start, pair = heappop(free)
            seconds, user = chance.randrange(10, 7200), chance.randrange(800)
            kind, model = chance.random(), MODELS[pair % 2]
            heappush(free, (start + seconds, pair))
            nodes, gpus = f"n{2 * pair + job % 2:03}", chance.choice((1, 1, 1, 2, 4, 8))
            if kind < 0.02:
                nodes, gpus = f"n[{2 * pair:03}-{2 * pair + 1:03}]", 2 * GPUS_A_NODE
            tres = "gres/shard=1" if kind > 0.95 else f"gres/gpu:{model}={gpus},gres/gpu={gpus}"
            totals[model] += seconds * (1 / SHARDS_A_GPU if kind > 0.95 else gpus)
            times = "|".join(map(clock, (start - chance.randrange(600), start, start + seconds)))
            rest = f"COMPLETED|{times}|{seconds}|{nodes}|cpu=8,{tres},mem=64G\n"
            file.write(f"{job}|train-{job}|user{user}|lab{user % 40}|gpu|normal|{rest}")
            file.write(f"{job}.batch|batch||lab{user % 40}|||{rest}")
    return totals


def run_import(replica: Replica, folder: Path) -> tuple[dict, float, int]:
    """Its summary, its seconds and its peak memory."""
    began = time.perf_counter()
    arguments = ("import", "sacct", folder / "jobs.txt", "--nodes", folder / "nodes.txt", "--tz", "UTC", "--json")
    with CommandLine(replica.url, "default").start(*arguments, stdin=subprocess.DEVNULL, stderr=None) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit("The import failed.")
    return json.loads(output), time.perf_counter() - began, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def measure(replica: Replica, folder: Path, jobs: int) -> bool:
    expected, held = write_export(folder, jobs), True
    for name, phrase in (("first", "new runs"), ("again", "runs that were there already")):
        summary, seconds, peak = run_import(replica, folder)
        server = psutil.Process(replica.process.pid).memory_info().rss
        with Client(replica.url, timeout=600) as client:
            totals = {row.key["model"]: row.gpu_seconds for row in client.usage("model")}
        right = totals == expected and summary["recorded"].get(phrase) == jobs
        print(
            f"{name}: {seconds:.1f} s, {jobs / seconds:,.0f} jobs a second, {peak / 1e6:.0f} MB at its peak, "
            f"and {server / 1e6:.0f} MB in the replica. The totals are {'right' if right else 'WRONG'}.",
            flush=True,
        )
        held &= right and seconds < TARGET_SECONDS and peak < TARGET_BYTES
    return held


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--jobs", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        with embedded(Path(name) / "data") as url, Replica(url) as replica:
            held = measure(replica, Path(name), options.jobs)
    sys.exit(not held)


if __name__ == "__main__":
    main()
