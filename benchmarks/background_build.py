"""Commands while a projection is first built on a long log. Exits 1 if one fails, is lost or waits a second.

uv run python -m benchmarks.background_build [--events N] [--clients N]
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

import psycopg

from gpuledger.postgres import embedded
from ledger.core.model.commands import Allocate, Bind, DeclareNode, Release
from ledger.core.model.values import Actor, Ask, Device, Gpus
from ledger.core.rules.decide import decide
from ledger.core.state.state import State
from ledger.log.chain import PendingAppend, Position
from tests.support.replicas import CHECKOUT, GPULEDGER, Replica
from tests.support.servers import query
from tests.support.tampering import export_of
from tests.support.waiting import eventually
from tests.support.write_load import writing

NODES, GPUS_A_NODE, LIVE = 250, 8, 1_500
QUIET_SECONDS = 10
STALL_SECONDS = 1.0


def write_history(path: Path, events: int) -> None:
    """Jobs of one GPU come and go on a cluster that is three quarters full."""
    state, now, head, chance = State(), datetime.now(UTC), Position(), random.Random(1)

    def commands():
        for node in range(NODES):
            yield DeclareNode(id=f"n{node}", devices=tuple(Device(f"n{node}-{gpu}") for gpu in range(GPUS_A_NODE)))
        live: list[str] = []
        while state.seq < events:
            live.append(id := f"job-{chance.getrandbits(64):016x}")
            yield Allocate(id=id, ask=Ask(gpus=Gpus()))
            yield Bind(id=id, attempt=1)
            if len(live) > LIVE:
                yield Release(id=live.pop(chance.randrange(LIVE)))

    with path.open("wb") as file:
        for command in commands():
            new = PendingAppend(head, 1, now)
            new.add(decide(state, command, Actor("benchmark"), now).events)
            state.journal, head = None, new.head
            state.forget()
            file.write(export_of((bytes.fromhex(row.hash), bytes(row.body)) for row in new.rows))


def summary(waits: list[tuple[float, float]], start: float, end: float) -> tuple[float, float, float, float]:
    """Commands a second, and the median, 99th percentile and longest wait of those under way in that time."""
    found = [wait for answered, wait in waits if answered > start and answered - wait < end]
    return len(found) / (end - start), statistics.median(found), statistics.quantiles(found, n=100)[98], max(found)


def measure(replica: Replica, clients: int) -> bool:
    with writing(replica.url, "default", clients) as load:
        quiet = time.monotonic()
        time.sleep(QUIET_SECONDS)
        with psycopg.connect(replica.database_url) as connection:
            # As the first leader of a release finds a projection that is new in it. This one has the most rows.
            connection.execute("UPDATE gpuledger.clusters SET epoch = epoch + 1")
            connection.execute("DELETE FROM gpuledger.generations WHERE projection = 'grants'")
        began, reached = time.monotonic(), set()
        while building := replica.status()["building"]:
            reached.add(building[0]["seq"])
            time.sleep(0.5)
        ended = time.monotonic() + 1  # The term that follows the swap is part of it.
        time.sleep(2)
    before, during = summary(load.waits, quiet, began), summary(load.waits, began, ended)
    print(f"Built in {ended - began:.0f} s. `status` showed {len(reached)} positions on the way.")
    print(f"{'':14}{'commands/s':>12}{'median ms':>12}{'p99 ms':>12}{'longest ms':>12}")
    for name, (rate, *waits) in {"before": before, "during": during}.items():
        print(f"{name:14}{rate:12.0f}" + "".join(f"{1000 * wait:12.1f}" for wait in waits))
    print(f"{'ratio':14}" + "".join(f"{now / was:12.2f}" for was, now in zip(before, during, strict=True)))
    print(f"The longest wait is {during[3] / (ended - began):.2%} of the build.", flush=True)
    report = replica.http.get("/v1/clusters/default/verify", timeout=None).json()
    print(f"Lost {len(load.lost)} of {len(load.acknowledged):,} jobs. Verify: {report.get('finding') or 'ok'}.")
    return report["ok"] and not load.lost and during[3] < STALL_SECONDS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--clients", type=int, default=4)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        write_history(file := folder / "log.jsonl", options.events)
        with embedded(folder / "data") as url:
            subprocess.run([*GPULEDGER, "restore", "--file", file, "--database-url", url], cwd=CHECKOUT, check=True)
            for statement in ("VACUUM ANALYZE", "CHECKPOINT"):  # Or Postgres would do both during the measurement.
                query(url, statement)
            with Replica(url) as replica:
                eventually(lambda: replica.http.post("/v1/clusters/default/resume").is_success)
                held = measure(replica, options.clients)
    sys.exit(not held)


if __name__ == "__main__":
    main()
