"""One campaign from start to verdict."""

import asyncio
import multiprocessing
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec
import psycopg

from benchmarks.campaign.checker import Log, Violation, check, check_end
from benchmarks.campaign.clients import NODES, run_clients
from benchmarks.campaign.faults import LEASE_SECONDS, Fault, Stage, schedule, set_clock
from benchmarks.campaign.records import Call
from ledger.log import packing
from ledger.log.database import Database
from projections.read_models.catalogue import PROJECTIONS
from projections.upkeep.rebuild import rebuild
from tests.support.proxy import Link
from tests.support.replicas import Replica
from tests.support.servers import OnePostgres, Patroni, query
from tests.support.waiting import eventually

REPLICAS = 3
BACK_IN_SERVICE = 200  # commands
LAUNCHER = (sys.executable, "-m", "benchmarks.campaign.launcher")
GENERATIONS = "SELECT array_agg(id ORDER BY id) FROM gpuledger.generations"
PROJECTION_TABLES = """
SELECT array_agg(table_name::text) FROM information_schema.columns
WHERE table_schema = 'gpuledger' AND column_name = 'generation'
"""
DIGEST = """
SELECT (count(*), sum(hashtextextended((to_jsonb(t) - 'generation')::text, 0)))::text
FROM gpuledger.{} t WHERE generation IN (SELECT id FROM gpuledger.generations WHERE serving)
"""
# With these in place Postgres would stop a sabotaged leader, and leave the checker nothing to find.
LAST_DEFENCES = """
ALTER TABLE gpuledger.events DROP CONSTRAINT events_pkey;
CREATE INDEX ON gpuledger.events (cluster, seq);
ALTER TABLE gpuledger.devices DROP CONSTRAINT device_not_over_granted
"""


@dataclass
class Report:
    faults: Counter[str]
    calls: list[Call]
    events: int
    terms: int
    seconds: float
    violations: list[Violation]

    def kinds(self) -> Counter[str]:
        return Counter(violation.kind for violation in self.violations)


def campaign(
    postgres: OnePostgres | Patroni,
    *,
    seed: int,
    faults: int,
    commands: int,
    only: Iterable[Fault] | None = None,
    sabotage: str = "",
    patience: float = 120,
    on_progress: Callable[[int, int], None] = lambda faults, commands: None,
) -> Report:
    """Goes on until there have been that many faults and that many commands. The seed fixes choices, not timing."""
    rng = random.Random(seed)
    done: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder, _staged(postgres, Path(folder), rng, sabotage) as stage:
        generations, began, records = query(postgres.url, GENERATIONS), time.time(), Path(folder) / "calls"
        serving = True
        with _clients(stage, seed, patience, records) as answered:
            for fault in only or schedule(random.Random(seed)):
                # Faults are spread evenly over the commands. Each stops the load, so spare ones only cost time.
                share = commands * done.total() // faults if faults else commands
                if not (serving := _serves(answered, share, patience)) or done.total() >= faults:
                    break
                time.sleep(rng.uniform(0, 0.2))
                fault(stage)
                done[fault.__name__] += 1
                on_progress(done.total(), answered())
        ended = time.time()
        found = [Violation("replica_died", each.log[-2000:]) for each in stage.links if each.process.poll() is not None]
        calls = msgspec.msgpack.decode(records.read_bytes(), type=list[Call])
    if not serving:
        found.append(Violation("no_service", f"nothing was answered for {patience} s after fault {done.total()}"))
    if query(postgres.url, GENERATIONS) != generations:
        found.append(Violation("projection_differs", "a new leader found projections wrong, and rebuilt them"))
    with ThreadPoolExecutor(1) as beside:  # The rebuild is mostly Postgres's work.
        rebuilt = beside.submit(list, _check_rebuild(postgres.url))
        log = Log(_stored_log(postgres.url))
        found += [*check(log, calls), *check_end(log, ended), *rebuilt.result()]
    return Report(done, calls, log.tally.previous["seq"], log.tally.previous["epoch"], ended - began, found)


def _serves(answered: Callable[[], int], at_least: int, patience: float) -> bool:
    """Service must return by itself after every fault, and go on until that many commands have been answered."""
    while True:
        enough, deadline = answered() + BACK_IN_SERVICE, time.monotonic() + patience
        while answered() < enough:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.02)
        if answered() >= at_least:
            return True


@contextmanager
def _staged(postgres: OnePostgres | Patroni, folder: Path, rng: random.Random, sabotage: str) -> Iterator[Stage]:
    stage = Stage(postgres, {}, {}, rng)
    with ExitStack() as stack:
        for number in range(REPLICAS):
            link, clock = stack.enter_context(Link(postgres.url)), folder / f"clock-{number}"
            set_clock(clock, 0)
            env = {"CAMPAIGN_CLOCK": str(clock), "CAMPAIGN_SABOTAGE": sabotage}
            replica = Replica(link.url, lease_seconds=LEASE_SECONDS, launcher=LAUNCHER, env=env)
            stack.push(replica)
            stage.links[replica.start(wait=False)], stage.clocks[replica] = link, clock
        for replica in stage.links:
            replica.wait_ready()
        for node, ids in NODES.items():
            _declare(stage, node, ids)
        if sabotage:
            query(postgres.url, LAST_DEFENCES)
        yield stage


def _declare(stage: Stage, node: str, ids: list[str]) -> None:
    body = {"devices": [{"id": id, "model": "L4", "memory_mib": 24_000} for id in ids]}
    eventually(lambda: stage.leader().http.put(f"/v1/clusters/default/nodes/{node}", json=body).is_success)


@contextmanager
def _clients(stage: Stage, seed: int, patience: float, output: Path) -> Iterator[Callable[[], int]]:
    spawn = multiprocessing.get_context("spawn")
    finish, answered = spawn.Event(), spawn.Value("q", 0, lock=False)
    urls = [f"{replica.url}/v1/clusters/default" for replica in stage.links]
    process = spawn.Process(target=run_clients, args=(urls, seed, finish, answered, patience, output))
    process.start()
    try:
        yield lambda: answered.value
        finish.set()
        process.join()
        if process.exitcode != 0:
            raise RuntimeError("The clients' process failed.")
    finally:
        process.kill()
        process.join()


def _stored_log(url: str) -> Iterator[tuple[bytes, str]]:
    with psycopg.connect(url) as connection, connection.cursor("log") as cursor:
        cursor.itersize = 10_000
        for hash, stored in cursor.execute(f"SELECT hash, {packing.STORED} FROM gpuledger.events ORDER BY seq"):
            yield hash, packing.unpacked([stored])[0].decode()


def _check_rebuild(url: str) -> Iterator[Violation]:
    def digests() -> dict[str, str]:
        return {table: query(url, DIGEST.format(table)) for table in query(url, PROJECTION_TABLES)}

    async def rebuild_all() -> None:
        async with Database(url) as database:
            await rebuild(database, "default", PROJECTIONS)

    before = digests()
    try:
        asyncio.run(rebuild_all())
    except Exception as error:
        yield Violation("rebuild_failed", repr(error))
    for table, digest in digests().items():
        if digest != before[table]:
            yield Violation("projection_differs", f"{table} was {before[table]}, and rebuilt is {digest}")
