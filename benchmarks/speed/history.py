"""A busy year's log: its bytes, its usage beside DuckDB's, a rare type of event, and writes beside long reads."""

import asyncio
import json
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from select import select
from subprocess import PIPE, Popen
from urllib.parse import urlencode

import psycopg
import uvloop

import migrations
from benchmarks.speed.bench import TODAY, TOKEN, Bench, bytes_on_disk, medians, output, report, state, verify_chain
from benchmarks.speed.work import Cluster, Going, Run, lasting
from benchmarks.year import write_year
from ledger.core.model.limits import PAGE_ROWS
from tests.support.databases import fresh_database
from tests.support.replicas import GPULEDGER, leader_of
from tests.support.servers import query

YEAR = {"by": "queue,model", "step": "month", "from": "2024-01-01T00:00:00Z", "to": "2025-01-01T00:00:00Z"}
ANOTHER_QUESTION = {"by": "node", "from": "2025-06-01T00:00:00Z", "to": "2025-06-02T00:00:00Z"}
RARE_TYPE = "rates.set"
SUMS = {"gpu_seconds": -9, "gpu_memory_mib_seconds": -6, "physical_gpu_seconds": -9}
"""With the power of ten of DuckDB's unit for each."""

GRANTS = """COPY (
    SELECT queue, model, granted_at, held_until, sum(gpus), sum(memory_mib), sum(physical_share)
    FROM gpuledger_views.grant_devices GROUP BY seq, queue, model, granted_at, held_until
) TO STDOUT (FORMAT csv)"""


async def _timed(cluster: Cluster, path: str, **question: object) -> tuple[float, list[dict]]:
    """The milliseconds that all pages took, each decoded, and their items."""
    wire, items, question = await cluster.wire(), [], question | {"limit": PAGE_ROWS}
    start = time.perf_counter()
    while True:
        page = json.loads(await wire.call("GET", f"{cluster.prefix}{path}?{urlencode(question)}"), parse_float=Decimal)
        items += page["items"]
        if not page["next"]:
            wire.close()
            return 1000 * (time.perf_counter() - start), items
        question["cursor"] = page["next"]


def require_same(ours: list[dict], theirs: list[list]) -> None:
    """To the last digit that the ledger gives."""
    found = [(row["start"][:7], row["key"]["queue"], row["key"]["model"], *map(row.get, SUMS)) for row in ours]
    due = [(*row[:3], *map(_thousandths, row[3:], SUMS.values())) for row in theirs]
    if not found or sorted(found) != sorted(due):
        raise RuntimeError(f"The ledger and DuckDB differ, in {sorted({*found} ^ {*due})[:4]}.")


def _thousandths(amount: int, power: int) -> Decimal:
    return Decimal(amount).scaleb(power).quantize(Decimal("0.001"), ROUND_HALF_UP)


@contextmanager
def _new_leader(bench: Bench, url: str) -> Iterator[Cluster]:
    with TODAY.replica(url) as replica:
        leader_of([replica])
        yield Cluster(replica.url, TOKEN, "default", bench.scale.nodes // 10)


def _duckdb(peers: Path, *words: object) -> str:
    return output(peers / "python", "-P", Path(__file__).with_name("duckdb_peer.py"), *words)


def _usage(bench: Bench, peers: Path, url: str) -> None:
    csv, parquet = bench.folder / "grants.csv", bench.folder / "grants.parquet"
    with psycopg.connect(url) as connection, connection.cursor().copy(GRANTS) as rows, csv.open("wb") as file:
        file.writelines(rows)
    _duckdb(peers, "load", csv, parquet)

    def turn() -> dict[str, float]:
        """A replica is asked only once, so it cannot have kept the answer."""
        with _new_leader(bench, url) as cluster:
            uvloop.run(_timed(cluster, "/usage", **ANOTHER_QUESTION))
            theirs = json.loads(_duckdb(peers, "ask", parquet))
            milliseconds, ours = uvloop.run(_timed(cluster, "/usage", **YEAR))
        require_same(ours, theirs["rows"])
        return {"ours": milliseconds, "theirs": 1000 * theirs["seconds"]}

    found = medians(turn() for _ in range(bench.scale.rounds))
    report("ms for a year's usage by queue, model and month; DuckDB's", found["ours"], found["theirs"], at_most=5)


async def _rare_events(cluster: Cluster, rounds: int) -> None:
    grants = json.loads(await cluster.call("GET", "/grants?from=2024-07-01T00:00:00Z&limit=1"))["items"]
    questions, taken = {"type": RARE_TYPE, "allocation": grants[0]["allocation"]}, []
    for _ in range(rounds):
        answers = {name: await _timed(cluster, "/events", **{name: value}) for name, value in questions.items()}
        if not all(events for _, events in answers.values()):
            raise RuntimeError("A search found no event.")
        taken.append({name: milliseconds for name, (milliseconds, _) in answers.items()})
    found = medians(taken)
    report("ms for `/events?type=` of a rare type; `?allocation=`", found["type"], found["allocation"], at_most=3)


def _beside_long_reads(cluster: Cluster, rate: float, seconds: float) -> dict[str, float]:
    """From the export's first event, for so long or until its last. Usage is asked for at the start."""
    alone = uvloop.run(cluster.singles(16, lasting(seconds), rate))
    env = os.environ | {"GPULEDGER_URL": cluster.url, "GPULEDGER_TOKEN": TOKEN}

    async def write(going: Going) -> Run:
        usage = asyncio.create_task(cluster.call("GET", f"/usage?{urlencode(YEAR)}&limit={PAGE_ROWS}"))
        writes = cluster.singles(16, lambda: not usage.done() or (going() and export.poll() is None), rate)
        return (await asyncio.gather(writes, usage))[0]

    with Popen([*GPULEDGER, "export"], env=env, stdout=PIPE, stderr=PIPE) as export:
        select([export.stdout], [], [])
        with Popen(["wc", "-l"], stdin=export.stdout, stdout=PIPE) as lines:
            try:
                beside = uvloop.run(write(lasting(seconds)))
            finally:
                export.kill()
            events = int(lines.stdout.read())
        if export.wait() not in (0, -signal.SIGKILL):
            raise RuntimeError(f"An export failed: {export.stderr.read().decode()}")
    return {"alone": alone.p99 * 1000, "beside": beside.p99 * 1000, "exported": events / beside.seconds}


def _writes(bench: Bench, cluster: Cluster) -> None:
    seconds = bench.scale.seconds
    uvloop.run(cluster.set_up(at=None))
    rate = uvloop.run(cluster.singles(64, lasting(seconds))).rate / 4
    found = medians(_beside_long_reads(cluster, rate, 5 * seconds) for _ in range(bench.scale.few_rounds))
    report("p99 ms of writes beside an export and a year's usage; without", found["beside"], found["alone"], at_most=3)
    state("commands/s of those writes, and events/s exported", rate, found["exported"])


def measure(bench: Bench) -> None:
    with fresh_database(bench.postgres) as url:
        migrations.upgrade(url)
        events = asyncio.run(write_year(url, "default", bench.scale.year_events))
        for statement in ("VACUUM ANALYZE", "CHECKPOINT"):  # Or Postgres would do both during the measurement.
            query(url, statement)
        report(f"bytes in Postgres an event, in a year of {events:,}; 900", bytes_on_disk(url) / events, 900, at_most=1)
        if bench.peers:
            _usage(bench, bench.peers, url)
        with _new_leader(bench, url) as cluster:
            uvloop.run(_rare_events(cluster, 3 * bench.scale.rounds))
            _writes(bench, cluster)
        verify_chain(url)
