"""What each measurement runs on: a replica with tokens on, in a database of its own."""

import secrets
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import uvloop

from benchmarks.speed.work import Cluster, lasting
from tests.support.databases import fresh_database
from tests.support.replicas import GPULEDGER, Replica

TOKEN = secrets.token_urlsafe(32)


@dataclass(frozen=True)
class Bench:
    postgres: str
    folder: Path
    rounds: int
    seconds: float
    nodes: int
    events: int
    soak_seconds: float


def new_replica(database_url: str) -> Replica:
    replica = Replica(database_url, auth=True, env={"GPULEDGER_ADMIN_TOKEN": TOKEN})
    replica.http.headers["Authorization"] = f"Bearer {TOKEN}"
    return replica


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


class Ledger:
    """Two replicas, of which only the leader runs, and a cluster."""

    def __init__(self, database_url: str, nodes: int) -> None:
        self.leader, self.other = new_replica(database_url), new_replica(database_url)
        self.cluster = Cluster(self.leader.url, TOKEN, "default", nodes)

    def microseconds(self, seconds: float) -> float:
        """What a command costs in batches, over so many seconds."""
        return 1e6 / uvloop.run(self.cluster.batches(500, lasting(seconds))).rate

    def megabytes(self) -> float:
        """Resident, with the process that reads the past if it has been started."""
        process = psutil.Process(self.leader.process.pid)
        return sum(one.memory_info().rss for one in [process, *process.children()]) / 1e6

    def verify(self) -> None:
        command = [*GPULEDGER, "verify", "--database-url", self.leader.database_url]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)

    def fail_over(self) -> None:
        """From `kill -9` of the leader to the standby's first command."""
        self.leader.kill()
        self.leader, self.other = self.other, self.leader
        self.cluster.url = self.leader.url
        while not self.leader.http.put(f"{self.cluster.prefix}/queues/root", json={}).is_success:
            time.sleep(0.01)


@contextmanager
def ledger(bench: Bench, nodes: int) -> Iterator[Ledger]:
    """It starts 80% full. Whatever is measured on it counts only if the log then verifies."""
    with fresh_database(bench.postgres) as url:
        made = Ledger(url, nodes)
        with made.leader, closing(made.other):
            uvloop.run(made.cluster.set_up())
            yield made
        made.verify()


def medians(rounds: Iterable[dict[str, float]]) -> dict[str, float]:
    rounds = list(rounds)
    return {name: statistics.median(one[name] for one in rounds) for name in rounds[0]}


def report(
    measure: str, ours: float, theirs: float, at_least: float | None = None, at_most: float | None = None
) -> None:
    ratio = ours / theirs
    met = (at_least is None or ratio >= at_least) and (at_most is None or ratio <= at_most)
    target = f"≥ {at_least}" if at_least else f"≤ {at_most}"
    figures = " | ".join(f"{value:,.0f}" if value >= 100 else f"{value:.3g}" for value in (ours, theirs, ratio))
    print(f"| {measure} | {figures} | {target} | {'met' if met else 'missed'} |", flush=True)


def state(measure: str, figure: str) -> None:
    """A figure with nothing to hold it against."""
    print(f"| {measure} | {figure} | | | | |", flush=True)
