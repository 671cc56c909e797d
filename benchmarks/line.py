"""How long `GET /line` takes with 10,000 pending asks, after a busy year and while the log moves. Exits 1 at 100 ms.

uv run python -m benchmarks.line [--events N] [--pending N]
"""

import argparse
import asyncio
import random
import statistics
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable, Sized
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path

import migrations
from benchmarks.year import QUEUES, SIZES, YEAR, write_year
from gpuledger.postgres import embedded
from ledger import Ask, Client, Gpus
from ledger import commands as cmd
from tests.support.replicas import Replica
from tests.support.servers import query

CLUSTER, ROUNDS, TARGET_SECONDS = "year", 40, 0.1
HELD, JOBS_A_ROUND, GANGS, MEMBERS = 1_000, 10, 50, 8


class Load:
    """A thousand grants are held. In each round some end, some pending asks are granted, and as many are new."""

    def __init__(self, client: Client, pending: int) -> None:
        self.client, self.random, self.numbers = client, random.Random(1), count()
        self.pending: deque[str] = deque()
        self.held: deque[str] = deque()
        for node in range(HELD // 8):
            client.declare_node(f"new-{node}", devices=[{"id": f"new-{node}-{index}"} for index in range(8)])
        for number, queue in enumerate(QUEUES):
            client.declare_queue(queue, guaranteed={"gpu_milli": 8000 * (number % 4)})
        for gang in (f"gang-{number}" for number in range(GANGS)):
            client.declare_application(gang, queue=self.random.choice(QUEUES), min_members=MEMBERS)
            self._send([cmd.RecordAsk(f"{gang}-{n}", Ask(application=gang, gpus=Gpus(8))) for n in range(MEMBERS)])
        self._send([self._ask() for _ in range(HELD)] + [self._grant() for _ in range(HELD)])
        while (left := pending - GANGS * MEMBERS - len(self.pending)) > 0:
            self._send([self._ask() for _ in range(min(left, 1000))])

    def move(self) -> None:
        for _ in range(JOBS_A_ROUND):
            grant = self._grant()
            self._send([cmd.Release(self.held.popleft()), grant, cmd.Bind(grant.id, 1), self._ask()])

    def _send(self, commands: list[cmd.Command]) -> None:
        self.client.batch(commands, atomic=True)

    def _ask(self) -> cmd.RecordAsk:
        id, chance = f"ask-{next(self.numbers)}", self.random
        self.pending.append(id)
        labels, gpus = {"user": f"u{chance.randrange(150):03}"}, chance.choice([one for one in SIZES if one.count == 1])
        return cmd.RecordAsk(id, Ask(id, chance.choice(QUEUES), labels=labels, gpus=gpus, priority=chance.randrange(3)))

    def _grant(self) -> cmd.Allocate:
        self.held.append(self.pending.popleft())
        return cmd.Allocate(self.held[-1])


def timed(question: Callable[[], Sized]) -> tuple[int, float]:
    began = time.perf_counter()
    return len(question()), time.perf_counter() - began


def measure(client: Client, pending: int) -> bool:
    load = Load(client, pending)
    print(f"The first question, which loads the state, took {1000 * timed(lambda: [*client.line(limit=1)])[1]:.0f} ms.")
    last = list(client.line())[-1].queue  # To reach it, the whole line is sorted.
    pages = {
        "line, first 100": lambda: list(client.line(limit=100)),
        "line, first 1,000": lambda: list(client.line(limit=1000)),
        "line, last queue": lambda: list(client.line(queue=last, limit=100)),
        "line, one ask": lambda: list(client.line(allocation=load.pending[-1])),
    }
    questions = {
        "pending, first 100": lambda: list(client.allocations(state="pending", limit=100)),
        **pages,
        "line, every page": lambda: list(client.line()),
    }
    print(f"{'':20}{'rows':>8}{'median ms':>11}{'p90 ms':>8}{'ratio':>8}")
    rows, seconds = {}, {name: [] for name in questions}
    for _ in range(ROUNDS):
        for name, question in questions.items():
            load.move()
            rows[name], took = timed(question)
            seconds[name].append(took)
    medians = {name: statistics.median(seconds[name]) for name in questions}
    for name, median in medians.items():
        p90, ratio = statistics.quantiles(seconds[name], n=10)[-1], median / medians["pending, first 100"]
        print(f"{name:20}{rows[name]:8}{1000 * median:11.0f}{1000 * p90:8.0f}{ratio:8.1f}")
    return rows["line, every page"] >= pending and all(rows[name] and medians[name] < TARGET_SECONDS for name in pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--events", type=int, default=300_000)
    parser.add_argument("--pending", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        with embedded(Path(name) / "data") as url:
            migrations.upgrade(url)
            # The year ends now, since older use does not count.
            events = asyncio.run(write_year(url, CLUSTER, options.events, datetime.now(UTC) - timedelta(seconds=YEAR)))
            for statement in ("VACUUM ANALYZE", "CHECKPOINT"):
                query(url, statement)
            print(f"Wrote a year of {events:,} events.", flush=True)
            with Replica(url) as replica, Client(replica.url, cluster=CLUSTER) as client:
                held = measure(client, options.pending)
    sys.exit(not held)


if __name__ == "__main__":
    main()
