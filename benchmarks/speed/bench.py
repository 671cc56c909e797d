"""What each measurement runs on: a replica with tokens on, in a database of its own."""

import json
import os
import secrets
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import aclosing, closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import psutil
import uvloop

from benchmarks.speed.work import Cluster, lasting
from ledger.log import chain, heads, read
from ledger.log.database import Database
from tests.support.databases import fresh_database, on
from tests.support.releases import FORMAT_1, Release
from tests.support.replicas import CHECKOUT, Replica
from tests.support.servers import query

TOKEN = secrets.token_urlsafe(32)
RELEASE = FORMAT_1


@dataclass(frozen=True)
class Scale:
    rounds: int
    seconds: float
    nodes: int
    year_events: int
    replayed_events: int
    long_events: int

    @property
    def few_rounds(self) -> int:
        """For turns that are long."""
        return -(-self.rounds // 2)


def output(*command: object, **options) -> str:
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    if done.returncode:
        raise RuntimeError(f"{shlex.join(done.args)} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


@dataclass(frozen=True)
class Code:
    """The ledger's code in a folder, with this checkout's benchmarks and libraries."""

    folder: Path

    @property
    def env(self) -> dict[str, str]:
        return {"PYTHONPATH": f"{self.folder}{os.pathsep}{CHECKOUT}"}

    def replica(self, database_url: str) -> Replica:
        replica = Replica(database_url, auth=True, env=self.env | {"GPULEDGER_ADMIN_TOKEN": TOKEN}, cwd=self.folder)
        replica.http.headers["Authorization"] = f"Bearer {TOKEN}"
        return replica

    def run(self, module: str, *words: object, **options) -> str:
        return output(sys.executable, "-m", module, *words, cwd=self.folder, env=os.environ | self.env, **options)

    def measured(self, module: str, **given: object) -> dict:
        """What a module of this package prints, given this input. It names the ledger that it imported."""
        found = json.loads(self.run(f"benchmarks.speed.{module}", input=json.dumps(given)))
        if not Path(found["code"]).is_relative_to(self.folder):
            raise RuntimeError(f"{module} should run the code in {self.folder}, and ran {found['code']}.")
        return found


TODAY = Code(CHECKOUT)


@dataclass(frozen=True)
class Bench:
    """`peers` has the programs of those that come from PyPI, unless they are left out."""

    postgres: str
    folder: Path
    scale: Scale
    peers: Path | None

    @cached_property
    def release(self) -> Code:
        (folder := self.folder / RELEASE).mkdir()
        Release.checked_out(RELEASE, folder)
        shutil.rmtree(folder / "benchmarks")
        return Code(folder)


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def bytes_on_disk(database_url: str) -> int:
    return int(query(database_url, "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"))


def verify(database_url: str) -> None:
    TODAY.run("gpuledger", "verify", "--database-url", database_url)


def verify_chain(database_url: str) -> None:
    """Every hash up to the head, which takes a small part of the time of `verify`."""

    async def follow(database: Database) -> None:
        async with database.reader() as connection:
            head = await heads.find_head(connection, "default")
        hash = chain.GENESIS
        async with aclosing(read.chunks(database, head.id, 0, head.seq)) as chunks:
            async for chunk in chunks:
                for stored, body in chunk:
                    if stored != (hash := chain.link(hash, body)):
                        raise RuntimeError("An event's hash does not follow from the one before.")
        if hash != head.position.hash:
            raise RuntimeError("The log's events do not lead to its head.")

    on(database_url, follow)


class Ledger:
    """Two replicas, of which only the leader runs, and a cluster."""

    def __init__(self, code: Code, database_url: str, nodes: int) -> None:
        self.leader, self.other = code.replica(database_url), code.replica(database_url)
        self.cluster = Cluster(self.leader.url, TOKEN, "default", nodes)

    def microseconds(self, seconds: float) -> float:
        """What a command costs in batches, over so many seconds."""
        return 1e6 / uvloop.run(self.cluster.batches(500, lasting(seconds))).rate

    def megabytes(self) -> float:
        """Resident, with whatever processes it has started."""
        process = psutil.Process(self.leader.process.pid)
        return sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]) / 1e6

    def fail_over(self) -> None:
        """From `kill -9` of the leader to the standby's first command."""
        self.leader.kill()
        self.leader, self.other = self.other, self.leader
        self.cluster.url, waiting = self.leader.url, lasting(120)
        while not (answer := self.leader.http.put(f"{self.cluster.prefix}/queues/root", json={})).is_success:
            if not waiting():
                answer.raise_for_status()
            time.sleep(0.01)


@contextmanager
def ledger(bench: Bench, nodes: int, code: Code = TODAY, check: Callable[[str], None] = verify) -> Iterator[Ledger]:
    """It starts 80% full. Whatever is measured on it counts only if its database then passes the check."""
    with fresh_database(bench.postgres) as url:
        made = Ledger(code, url, nodes)
        with made.leader, closing(made.other):
            uvloop.run(made.cluster.set_up())
            yield made
        if code is TODAY:
            check(url)


def medians(rounds: Iterable[dict[str, float]]) -> dict[str, float]:
    rounds = list(rounds)
    return {name: statistics.median(one[name] for one in rounds) for name in rounds[0]}


def figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def report(
    measure: str, ours: float, theirs: float, at_least: float | None = None, at_most: float | None = None
) -> None:
    ratio, target = ours / theirs, "|"
    if at_least is not None:
        target = f"≥ {at_least} | {'met' if ratio >= at_least else 'missed'}"
    elif at_most is not None:
        target = f"≤ {at_most} | {'met' if ratio <= at_most else 'missed'}"
    print(f"| {measure} | {' | '.join(map(figure, (ours, theirs, ratio)))} | {target} |", flush=True)


def state(measure: str, *values: float) -> None:
    """Figures with nothing to hold them against."""
    print(f"| {measure} | {', '.join(map(figure, values))} | | | | |", flush=True)
