"""Export, verify, restore, rebuild and replay on a trace: that they agree, and what they cost. Exits 1 if not.

uv run python -m benchmarks.audit [--tiny] [--nodes F --pods F] [--memory]
"""

import argparse
import asyncio
import json
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import psutil

from gpuledger.postgres import embedded
from gpuledger.sources.files.sample import write_sample
from ledger.core.model.commands import Allocate, DeclareNode, Release
from ledger.core.model.values import Actor, Ask, Device, Gpus
from ledger.core.rules.decide import decide
from ledger.core.state import to_views
from ledger.core.state.state import State
from ledger.log.chain import PendingAppend, Position
from ledger.log.database import Database
from ledger.log.replay import Replay
from projections.audit import exports
from projections.audit.database import verify
from projections.audit.log import verify_events
from projections.history.offline import play
from tests.support.replicas import CHECKOUT, GPULEDGER, Replica
from tests.support.tampering import ROW_TAMPERINGS, export_of, tamperings, unguarded
from tests.support.write_load import writing

OPENB = CHECKOUT.parent / "shared" / "data" / "openb"
STALL_SECONDS = 1.0
CLIENTS = 8


class Trial:
    """On a replica whose cluster `source` is to be filled from a trace. `failed` lists what did not hold."""

    def __init__(self, replica: Replica, folder: Path, source: str = "trace") -> None:
        self.replica, self.source, self.copy, self.file = replica, source, f"{source}-copy", folder / "log.jsonl"
        self.database = ("--database-url", replica.database_url)
        self.failed: list[str] = []

    def check(self, claim: str, holds: bool) -> None:
        print(f"{'ok    ' if holds else 'FAILED'} {claim}", flush=True)
        self.failed += [] if holds else [claim]

    def run(self, cluster: str, *args: object) -> str:
        command = [*GPULEDGER, *map(str, args), "--url", self.replica.url, "--cluster", cluster]
        began = time.monotonic()
        done = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True)
        if done.returncode:
            raise RuntimeError(f"{args[0]} exited {done.returncode}: {done.stdout}{done.stderr}")
        where = [arg for arg in args if arg in ("--file", "--database-url")]
        print(f"       {time.monotonic() - began:5.1f} s  {args[0]} {' '.join(map(str, where))}", flush=True)
        return done.stdout

    def get(self, cluster: str, path: str) -> dict:
        return self.replica.http.get(f"/v1/clusters/{cluster}{path}").raise_for_status().json()

    def answers(self, cluster: str) -> tuple[str, list]:
        """The window is closed, since an open grant runs to now."""
        path = f"/usage?by=queue,model&step=month&limit=1000&to={self.end}"
        return self.get(cluster, "/state")["digest"], self.get(cluster, path)["items"]

    def round_trip(self, nodes: Path, pods: Path, queue_from: str) -> None:
        self.run(self.source, "import", "trace", "--nodes", nodes, "--pods", pods, "--queue-from", queue_from)
        self.run(self.source, "export", "--output", self.file)
        self.stored = list(exports.read_file(self.file))
        self.end = json.loads(self.stored[-1][1])["time"]
        before = self.answers(self.source)
        print(f"       {len(self.stored):,} events, {self.file.stat().st_size >> 20} MiB, {len(before[1])} usage rows")
        self.run(self.source, "verify", "--file", self.file)
        replayed = json.loads(self.run(self.source, "replay", "--file", self.file, "--json"))
        self.check("the export replays to the same digest", replayed["digest"] == before[0])
        self.run(self.copy, "restore", "--file", self.file, *self.database)
        self.check("a restore has the same digest and usage", bool(before[1]) and self.answers(self.copy) == before)
        self.run(self.source, "rebuild", *self.database)
        self.check("a rebuild has the same digest and usage", self.answers(self.source) == before)

    def positions(self, count: int) -> None:
        chosen, replay, wrong = set(random.Random(1).sample(range(1, len(self.stored) + 1), count)), Replay(), []
        for event, _ in play(replay, self.stored):
            if event.seq in chosen:
                digest = to_views.state_view(replay.state, replay.hash).digest
                if self.get(self.source, f"/state?seq={event.seq}")["digest"] != digest:
                    wrong.append(event.seq)
        self.check(f"?seq= agrees with an offline replay at {count} random positions {wrong or ''}", not wrong)

    def tampering(self) -> None:
        chance, head = random.Random(2), Position(len(self.stored), self.stored[-1][0])
        seq = chance.randrange(2, head.seq // 2)
        for kind, (stored, expected) in tamperings(self.stored, seq).items():
            self.file.write_bytes(export_of(stored))
            found = verify_events(exports.read_file(self.file), [head]).finding
            self.check(f"file, {kind}: caught at {expected}", found is not None and found.seq == expected)

        async def audit() -> int | None:
            async with Database(self.replica.database_url) as database:
                found = (await verify(database, self.copy, [head], projections=False)).finding
                return found and found.seq

        # Each is made before the last, so that it is the first fault in the log.
        places = sorted(chance.sample(range(2, head.seq // 2, 3), len(ROW_TAMPERINGS)), reverse=True)
        for (kind, statement), seq in zip(ROW_TAMPERINGS.items(), places, strict=True):
            with unguarded(self.replica.database_url) as connection:
                connection.execute(statement, {"cluster": self.copy, "seq": seq})
            self.check(f"database, {kind}: caught at {seq}", asyncio.run(audit()) == seq)

    def rebuild_under_load(self) -> float:
        """Returns the longest wait of a command during the rebuild."""
        with writing(self.replica.url, self.source, CLIENTS) as load:
            time.sleep(2)
            began = time.monotonic()
            swap = json.loads(self.run(self.source, "rebuild", "--json"))["swap_seconds"]
            time.sleep(1)
        before = [wait for at, wait in load.waits if at < began]
        during = [wait for at, wait in load.waits if at >= began]
        print(f"       {CLIENTS} clients, {len(during):,} commands during it; the swap took {swap:.3f} s")
        print(f"       longest wait: {max(before, default=0):.3f} s before, {max(during):.3f} s during")
        self.check("a rebuild under load loses nothing", bool(load.acknowledged) and not load.lost)
        self.check("verify passes afterwards", json.loads(self.run(self.source, "verify", "--json"))["ok"])
        return max(during)


def write_history(path: Path, jobs: int) -> None:
    """One GPU, granted and released again and again: a long log with next to nothing live."""
    state, now, head = State(), datetime.now(UTC), Position()
    with path.open("wb") as file:
        for number in range(-1, jobs):
            new, id = PendingAppend(head, 1, now), f"job-{number}"
            job = [Allocate(id=id, ask=Ask(gpus=Gpus())), Release(id=id)]
            for command in job if number >= 0 else [DeclareNode(id="n1", devices=(Device("g0"),))]:
                new.add(decide(state, command, Actor("benchmark"), now).events)
            state.journal, head = None, new.head
            state.forget()
            file.write(export_of((bytes.fromhex(row.hash), bytes(row.body)) for row in new.rows))


def peak_mib(*args: object) -> float:
    peak, quiet = 0, subprocess.DEVNULL
    with psutil.Popen([*GPULEDGER, *map(str, args)], cwd=CHECKOUT, stdout=quiet, stderr=quiet) as process:
        while process.poll() is None:
            time.sleep(0.02)
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, process.memory_info().rss)
    if process.returncode:
        raise RuntimeError(f"{args[0]} exited {process.returncode}")
    return peak / 2**20


def memory(replica: Replica, folder: Path, jobs: int) -> None:
    peaks: dict[str, list[float]] = {}
    file, database = ("--file", folder / "log.jsonl"), ("--database-url", replica.database_url)
    commands = [("verify", *file), ("replay", *file), ("restore", *file, *database), ("verify", *database)]
    for size in (jobs, 4 * jobs):
        write_history(file[1], size)
        for command in [*commands, ("rebuild", *database), ("export", "--url", replica.url)]:
            peaks.setdefault(f"{command[0]} {command[1]}", []).append(peak_mib(*command, "--cluster", f"c{size}"))
    print(f"Peak MiB at {3 * jobs + 1:,} and {12 * jobs + 1:,} events")
    for name, (short, long) in peaks.items():
        print(f"{name:24} {short:4.0f} {long:4.0f}   {long / short:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tiny", action="store_true", help="a small generated trace")
    parser.add_argument("--nodes", type=Path, default=OPENB / "openb_node_list_gpu_node.csv")
    parser.add_argument("--pods", type=Path, default=OPENB / "openb_pod_list_default.csv")
    parser.add_argument("--memory", action="store_true", help="instead, each command's memory as a log grows")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        trace = (options.nodes, options.pods, "qos")
        if options.tiny:
            trace = (*write_sample(folder / "trace", nodes=4, pods=100), "team")
        with embedded(folder / "data") as url, Replica(url) as replica:
            if options.memory:
                return memory(replica, folder, 100 if options.tiny else 10_000)
            trial = Trial(replica, folder)
            trial.round_trip(*trace)
            trial.positions(200)
            stall = trial.rebuild_under_load()
            trial.check(f"it holds up writes for under {STALL_SECONDS:g} s", stall < STALL_SECONDS)
            trial.tampering()
    sys.exit(bool(trial.failed))


if __name__ == "__main__":
    main()
