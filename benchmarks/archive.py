"""Archiving eleven months of a busy year while commands go on. Exits 1 if a target is missed or an answer changes.

uv run python -m benchmarks.archive [--events N] [--rate N] [--quiet-seconds N]
"""

import argparse
import asyncio
import hashlib
import json
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import psycopg

import migrations
from benchmarks.year import QUEUES, write_year
from gpuledger.postgres import embedded
from ledger import Client
from tests.support.replicas import CHECKOUT, GPULEDGER, Replica
from tests.support.servers import query

CLUSTER, BEFORE, CLIENTS = "year", "2024-12-01T00:00:00Z", 4
MOST_IN_POSTGRES, MOST_IN_THE_ARCHIVE, MOST_P99_RATIO = 300, 80, 3
JULY, YEAR = "from=2024-07-01T00:00:00Z&to=2024-08-01T00:00:00Z", "from=2024-01-01T00:00:00Z&to=2025-01-01T00:00:00Z"
NOON, DAY = "2024-07-15T12:00:00Z", "from=2024-07-15T00:00:00Z&to=2024-07-16T00:00:00Z"
ACROSS = "from=2024-11-30T00:00:00Z&to=2024-12-02T00:00:00Z"
PAGES = 3
OF_THE_PRESENT = ("seq", "hash", "next")

LATER_ROWS = {"events": "seq > {0}", "allocations": "live OR seq > {0}", "grants": "coalesce(ended_seq > {0}, true)"}
SIZES = """SELECT relname, pg_total_relation_size(oid) FROM pg_class
           WHERE relnamespace = 'gpuledger'::regnamespace AND relkind = 'r'"""


def questions(replica: Replica, events: int) -> tuple[list[str], list[str]]:
    """Those that Postgres alone must answer, and those that need the archive."""
    grant = replica.http.get(f"/v1/clusters/{CLUSTER}/grants?at={NOON}&limit=1").json()["items"][0]
    id, node, device, later = grant["allocation"], grant["node"], grant["devices"][0], events * 2 // 3
    alone = [
        f"grants?device={device}&at={NOON}",
        f"grants?node={node}&{JULY}",
        f"grants?seq={later}&{DAY}",
        f"usage?by=queue,model&step=month&{YEAR}",
        f"usage?by=label:user&seq={later}",
        f"conflicts?{YEAR}",
        "statements/2024-07",
        "statements/2024-07?by=label:user",
        f"reports/capacity?by=model&{JULY}",
        f"reports/waits?by=queue,size&{JULY}",
        f"reports/failures?by=kind,device&{JULY}",
        f"allocations/{id}",
        f"allocations?name={grant['name']}",
        f"allocations?prefix={id[:6]}&queue={grant['queue']}",
        f"allocations?queue={QUEUES[3]}",
        f"allocations?device={device}&label=user={grant['labels']['user']}",
        f"state?seq={events}",
    ]
    reaching = [
        f"state?at={NOON}",
        f"allocations?seq={later}&node={node}",
        f"devices/{device}?at={NOON}",
        f"diff?from={NOON}&to=2024-12-15T00:00:00Z",
        f"allocations/{id}/explain?at={NOON}",
        f"allocations/{id}/history",
        f"devices/{device}/history?{JULY}",
        f"nodes/{node}/history?order=desc&{ACROSS}",
        f"queues/{QUEUES[3]}/history?{DAY}",
        f"events?{ACROSS}",
        f"events?type=allocation.evicted&actor=watcher&{JULY}",
        f"export?seq={events}",
    ]
    return alone, reaching


def answer(replica: Replica, question: str) -> tuple[str, float]:
    """A digest of its first pages, less what they say of the present, and how long the first took."""
    digest, url, took = hashlib.sha256(), f"/v1/clusters/{CLUSTER}/{question}", []
    for _ in range(PAGES):
        began = time.perf_counter()
        with replica.http.stream("GET", url, timeout=None) as response:
            if question.startswith("export"):
                for chunk in response.raise_for_status().iter_bytes():
                    digest.update(chunk)
                return digest.hexdigest(), time.perf_counter() - began
            body = json.loads(response.read())
        took.append(time.perf_counter() - began)
        if not response.is_success or body.get("items") == []:
            sys.exit(f"{question} has no answer to compare: {body}")
        digest.update(json.dumps({key: one for key, one in body.items() if key not in OF_THE_PRESENT}).encode())
        if not body.get("next"):
            break
        url = f"/v1/clusters/{CLUSTER}/{question}{'&' if '?' in question else '?'}cursor={body['next']}"
    return digest.hexdigest(), took[0]


@contextmanager
def steady_load(replica: Replica, rate: int) -> Iterator[list[float]]:
    """Yields the commands' waits. Each counts from when it was due, so a stall shows in all that it held up."""
    waits, stop, gap = list[float](), threading.Event(), CLIENTS / rate

    def run(number: int) -> None:
        due = time.monotonic() + number / rate
        with Client(replica.url, cluster=CLUSTER, timeout=60) as client:
            while not stop.is_set():
                id, ask = str(uuid.uuid4()), {"ask": {"gpus": {}}, "devices": [f"load-{number}"]}
                for verb, body in (("allocate", ask), ("bind", {"attempt": 1}), ("release", {})):
                    time.sleep(max(0, (due := due + gap) - time.monotonic()))
                    client.request("POST", f"/allocations/{id}/{verb}", body=body)
                    waits.append(time.monotonic() - due)

    with ThreadPoolExecutor(CLIENTS) as pool:
        running = [pool.submit(run, number) for number in range(CLIENTS)]
        try:
            yield waits
        finally:
            stop.set()
        for one in running:
            one.result()


def stays(url: str, archived: int) -> dict[str, int]:
    """Each table's bytes on disk, less a tight copy of its later rows. So all slack counts as staying."""
    with psycopg.connect(url, autocommit=True) as connection:
        sizes = dict(connection.execute(SIZES).fetchall())
        for table, later in LATER_ROWS.items():
            connection.execute(f"CREATE TEMP TABLE {table} (LIKE gpuledger.{table} INCLUDING INDEXES)")
            connection.execute(f"INSERT INTO {table} SELECT * FROM gpuledger.{table} WHERE {later.format(archived)}")
            connection.execute(f"REINDEX TABLE pg_temp.{table}")
            sizes[table] -= connection.execute(f"SELECT pg_total_relation_size('pg_temp.{table}')").fetchone()[0]
    return sizes


def gpuledger(url: str, *words: object) -> dict:
    command = [*GPULEDGER, *map(str, words), "--cluster", CLUSTER, "--database-url", url, "--json"]
    return json.loads(subprocess.run(command, cwd=CHECKOUT, stdout=subprocess.PIPE, check=False).stdout)


def show_waits(waits: dict[str, list[float]]) -> float:
    print(f"{'':16}{'commands':>10}{'median ms':>11}{'p99 ms':>9}{'longest ms':>12}")
    p99 = {name: statistics.quantiles(found, n=100)[98] for name, found in waits.items()}
    for name, found in waits.items():
        median, longest = statistics.median(found), max(found)
        print(f"{name:16}{len(found):10,}{1000 * median:11.1f}{1000 * p99[name]:9.1f}{1000 * longest:12.1f}")
    # The quieter of the two, since a replica that has just started has work of its own.
    return p99["while archiving"] / min(p99["before"], p99["after"])


def measure(url: str, place: Path, events: int, rate: int, quiet_seconds: float) -> bool:
    with Replica(url, "--archive", place) as replica:
        devices = [{"id": f"load-{number}"} for number in range(CLIENTS)]
        replica.http.put(f"/v1/clusters/{CLUSTER}/nodes/load", json={"devices": devices}).raise_for_status()
        alone, reaching = questions(replica, events)
        before = {question: answer(replica, question) for question in alone + reaching}
        with steady_load(replica, rate) as earlier:
            time.sleep(quiet_seconds)
        with steady_load(replica, rate) as during:
            began = time.monotonic()
            done = gpuledger(url, "archive", "--before", BEFORE, "--to", place)
            took = time.monotonic() - began
        with steady_load(replica, rate) as later:
            time.sleep(quiet_seconds)
        print(f"Archived {done['events']:,} events in {done['segments']} segments, in {took:.0f} s.")
        ratio = show_waits({"before": earlier, "while archiving": during, "after": later})
        sys.stdout.flush()
        sizes = stays(url, done["events"])
    with Replica(url) as replica:
        after = {question: answer(replica, question) for question in alone}
    with Replica(url, "--archive", place) as replica:
        after |= {question: answer(replica, question) for question in reaching}

    print(f"{'':60}{'before ms':>10}{'after ms':>10}")
    for question, (digest, seconds) in before.items():
        verdict = "" if after[question][0] == digest else "  ANOTHER ANSWER"
        print(f"{question[:58]:60}{1000 * seconds:10.0f}{1000 * after[question][1]:10.0f}{verdict}")
    stored = sum(file.stat().st_size for file in place.rglob("*") if file.is_file()) / done["events"]
    left = {table: size / done["events"] for table, size in sorted(sizes.items(), key=lambda one: -one[1])}
    print(f"Bytes an event: {done['bytes_before'] / events:.0f} before, {stored:.1f} in the archive,", end=" ")
    print(f"{sum(left.values()):.1f} left in Postgres:", ", ".join(f"{t} {n:.0f}" for t, n in left.items() if n >= 1))
    print(f"The p99 while archiving is {ratio:.2f} times that without.", flush=True)
    report = gpuledger(url, "verify", "--archive", place)
    print(f"Verify: {report.get('finding') or 'ok'}. Disk not given back: {done['not_shrunk'] or 'none'}.")
    same = all(after[question][0] == digest for question, (digest, _) in before.items())
    small = sum(left.values()) <= MOST_IN_POSTGRES and stored <= MOST_IN_THE_ARCHIVE
    return same and small and report["ok"] and ratio <= MOST_P99_RATIO


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--rate", type=int, default=100, help="commands a second")
    parser.add_argument("--quiet-seconds", type=float, default=60, help="how long commands are timed without archiving")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name)).chmod(0o755)
        with embedded(folder / "data") as url:
            migrations.upgrade(url)
            began = time.monotonic()
            events = asyncio.run(write_year(url, CLUSTER, options.events))
            for statement in ("VACUUM ANALYZE", "CHECKPOINT"):  # Or Postgres would do both during the measurement.
                query(url, statement)
            print(f"Wrote a year of {events:,} events in {time.monotonic() - began:.0f} s.", flush=True)
            held = measure(url, folder / "archive", events, options.rate, options.quiet_seconds)
    sys.exit(not held)


if __name__ == "__main__":
    main()
