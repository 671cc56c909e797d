"""How long each report takes for one month of a busy year. Exits 1 if one takes a second.

uv run python -m benchmarks.reports [--events N]
"""

import argparse
import asyncio
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Sized
from functools import partial
from pathlib import Path

import migrations
from benchmarks.year import write_year
from gpuledger.postgres import embedded
from ledger import Client
from tests.support.replicas import Replica
from tests.support.servers import query

CLUSTER, ROUNDS, TARGET_SECONDS = "year", 5, 1.0
MONTH, WINDOW = "2024-07", {"since": "2024-07-01T00:00:00Z", "until": "2024-08-01T00:00:00Z"}
REPORTS = {
    "capacity": ["", "model", "node", "step"],
    "waits": ["queue,size", "label:user", "step"],
    "failures": ["kind,reason", "node", "device", "actor", "step"],
}


def rows_of(client: Client, report: str, by: str) -> Sized:
    return getattr(client, report)(by, **WINDOW).items


def timed(question: Callable[[], Sized]) -> tuple[int, float]:
    began = time.perf_counter()
    return len(question()), time.perf_counter() - began


def measure(client: Client) -> bool:
    reports = {
        f"{report} by {by or 'nothing'}": partial(rows_of, client, report, by)
        for report, keys in REPORTS.items()
        for by in keys
    }
    questions = {
        "usage by queue,model": lambda: list(client.usage("queue,model", **WINDOW)),
        **reports,
        "statement": lambda: client.statement(MONTH).lines,
        "statement by label:user": lambda: client.statement(MONTH, by="label:user").lines,
    }
    rounds = [{name: timed(question) for name, question in questions.items()} for _ in range(ROUNDS)]
    medians = {name: statistics.median(one[name][1] for one in rounds) for name in questions}
    print(f"{'':26}{'rows':>8}{'first ms':>10}{'median ms':>11}{'ratio':>8}")
    for name, (rows, first) in rounds[0].items():
        ratio = medians[name] / next(iter(medians.values()))
        print(f"{name:26}{rows:8}{1000 * first:10.0f}{1000 * medians[name]:11.0f}{ratio:8.2f}")
    return all(rounds[0][name][0] and medians[name] < TARGET_SECONDS for name in reports)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--events", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        with embedded(Path(name) / "data") as url:
            migrations.upgrade(url)
            began = time.monotonic()
            events = asyncio.run(write_year(url, CLUSTER, options.events))
            for statement in ("VACUUM ANALYZE", "CHECKPOINT"):  # Or Postgres would do both during the measurement.
                query(url, statement)
            print(f"Wrote a year of {events:,} events in {time.monotonic() - began:.0f} s.", flush=True)
            with Replica(url) as replica, Client(replica.url, cluster=CLUSTER) as client:
                held = measure(client)
    sys.exit(not held)


if __name__ == "__main__":
    main()
