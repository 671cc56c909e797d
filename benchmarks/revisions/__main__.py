"""What commands that use no term and no reservation cost today, as ratios to a revision in the git history.

uv run python -m benchmarks.revisions REVISION [--tiny]

Four sides do the same work in turns: the revision, the revision again (whose ratios are the noise), this checkout, and
this checkout on a cluster where others hold a term and reservations.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import uvloop

from benchmarks.revisions.work import Commands, Work, request
from benchmarks.speed.wire import Wire
from gpuledger.postgres import embedded
from tests.support.databases import fresh_database
from tests.support.needs import CHECKOUT
from tests.support.releases import Release
from tests.support.servers import query

PREFIX = "/v1/clusters/default"
PROCESSES = 4
"""Of the rules, for each side: two processes of the same code differ by their layout in memory."""


@dataclass
class Side:
    """`figures` has each measure's value in every round."""

    name: str
    folder: Path
    crowded: bool = False
    figures: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))


def turns(sides: list[Side], rounds: int) -> Iterator[int]:
    """The sides' places, round after round. No side always follows the same other."""
    for _ in range(rounds):
        yield from random.sample(range(len(sides)), len(sides))


def start_rules(side: Side) -> subprocess.Popen[bytes]:
    command = [sys.executable, str(Path(__file__).with_name("rules.py"))]
    env = os.environ | {"PYTHONPATH": str(side.folder)}
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env)
    if not Path(found := process.stdout.readline().decode().strip()).is_relative_to(side.folder):
        sys.exit(f"{side.name} should run the code in {side.folder}, and found {found or 'none'}")
    return process


def cpu_seconds(rules: subprocess.Popen[bytes], commands: Commands) -> float:
    rules.stdin.write(msgspec.json.encode(commands) + b"\n")
    rules.stdin.flush()
    return float(rules.stdout.readline() or sys.exit("The rules failed."))


def measure_rules(sides: list[Side], nodes: int, rounds: int) -> None:
    with ExitStack() as stack:
        processes, works = [stack.enter_context(start_rules(side)) for side in sides], [Work(nodes) for _ in sides]
        for side, rules, work in zip(sides, processes, works, strict=True):
            cpu_seconds(rules, work.opening(side.crowded))
        for place in turns(sides, rounds):
            phases = works[place].round(100)
            took = {kind: cpu_seconds(processes[place], commands) for kind, commands in phases.items()}
            for kind, seconds in took.items():
                sides[place].figures[f"rules, µs of CPU: {kind}"].append(1e6 * seconds / len(phases[kind]))
            mean = 1e6 * sum(took.values()) / sum(map(len, phases.values()))
            sides[place].figures["rules, µs of CPU: all of these"].append(mean)


def stored(database: str) -> dict[str, int]:
    """The bytes of live rows. When a snapshot is taken depends on time, so snapshots are left out."""
    tables = query(database, "SELECT array_agg(schemaname || '.' || relname) FROM pg_stat_user_tables")
    sizes: dict[str, int] = defaultdict(int)
    for table in (table for table in tables if "snapshot" not in table):
        size = query(database, f"SELECT coalesce(sum(pg_column_size(t.*)), 0) FROM {table} t")
        sizes["events" if table.endswith(".events") else "projections"] += size
    return sizes


async def measure_replicas(sides: list[Side], urls: list[str], databases: list[str], nodes: int, rounds: int) -> None:
    wires, works, sent = [await Wire.open(url, {}) for url in urls], [Work(nodes) for _ in sides], [0] * len(sides)
    for side, wire, work in zip(sides, wires, works, strict=True):
        opening = work.opening(side.crowded)
        for start in range(0, len(opening), 1000):
            await wire.call("POST", f"{PREFIX}/commands", {"commands": opening[start : start + 1000]})
    before = [stored(database) for database in databases]
    for place in turns(sides, rounds):
        alone, batch = ([one for kind in works[place].round(jobs).values() for one in kind] for jobs in (10, 100))
        ways = {
            "one at a time": (alone, [request(command) for command in alone]),
            "in a batch": (batch, [("POST", "/commands", {"commands": batch})]),
        }
        for way, (commands, requests) in ways.items():
            began = time.perf_counter()
            for method, path, body in requests:
                await wires[place].call(method, PREFIX + path, body)
            sides[place].figures[f"replica, µs: {way}"].append(1e6 * (time.perf_counter() - began) / len(commands))
            sent[place] += len(commands)
    for side, wire, database, first, count in zip(sides, wires, databases, before, sent, strict=True):
        wire.close()
        for name, size in sorted(stored(database).items()):
            side.figures[f"bytes stored: {name}"].append((size - first[name]) / count)


def ratio(values: list[float], against: list[float]) -> str:
    """The median of the rounds' ratios, and their quartiles."""
    ratios = [value / other for value, other in zip(values, against, strict=True)]
    if len(ratios) == 1:
        return f"{ratios[0]:.3f}"
    low, median, high = statistics.quantiles(ratios)
    return f"{median:.2f} ({low:.2f} to {high:.2f})"


def print_table(base: Side, *others: Side) -> None:
    print(f"| a command | {' | '.join(side.name for side in (base, *others))} |\n| --- |{' --: |' * (1 + len(others))}")
    for measure, values in base.figures.items():
        ratios = " | ".join(ratio(side.figures[measure], values) for side in others)
        print(f"| {measure} | {statistics.median(values):,.0f} | {ratios} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("revision")
    parser.add_argument("--tiny", action="store_true", help="only to see that it runs")
    options = parser.parse_args()
    if subprocess.run(["git", "cat-file", "-e", f"{options.revision}^{{commit}}"], cwd=CHECKOUT).returncode:
        parser.error(f"the git history does not have {options.revision}")
    nodes, rounds, processes = (100, 2, 1) if options.tiny else (250, 30, PROCESSES)
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        (folder := Path(name).resolve()).chmod(0o755)
        (earlier := folder / "code").mkdir()
        Release.checked_out(options.revision, earlier)
        sides = [Side(options.revision, earlier), Side("the same again", earlier), Side("today", CHECKOUT)]
        sides.append(Side("today, beside reservations", CHECKOUT, crowded=True))
        for _ in range(processes):
            measure_rules(sides, nodes, rounds * 2 // 3)
        postgres = stack.enter_context(embedded(folder / "data"))
        databases = [stack.enter_context(fresh_database(postgres)) for _ in sides]
        replicas = [Release(side.folder).replica(url) for side, url in zip(sides, databases, strict=True)]
        urls = [stack.enter_context(replica).url for replica in replicas]
        uvloop.run(measure_replicas(sides, urls, databases, nodes, rounds))
    print_table(*sides)


if __name__ == "__main__":
    main()
