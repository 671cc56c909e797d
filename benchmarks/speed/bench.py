"""What each measurement runs on: a replica with tokens on, in a database of its own."""

import secrets
import statistics
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.speed.work import Cluster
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
    return Replica(database_url, auth=True, env={"GPULEDGER_ADMIN_TOKEN": TOKEN})


@contextmanager
def ledger(bench: Bench, nodes: int) -> Iterator[tuple[Replica, Cluster]]:
    """Whatever is measured on it counts only if the log then verifies."""
    with fresh_database(bench.postgres) as url, new_replica(url) as replica:
        replica.http.headers["Authorization"] = f"Bearer {TOKEN}"
        yield replica, Cluster(replica.url, TOKEN, "default", nodes)
        subprocess.run([*GPULEDGER, "verify", "--database-url", url], check=True, stdout=subprocess.DEVNULL)


def megabytes(replica: Replica) -> float:
    """Resident, with the process that reads the past if it has been started."""
    process = psutil.Process(replica.process.pid)
    return sum(one.memory_info().rss for one in [process, *process.children()]) / 1e6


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
