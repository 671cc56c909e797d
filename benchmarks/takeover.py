"""How long grants stop when a leader is killed, stopped or frozen, behind a short history and behind a long one."""

import argparse
import itertools
import random
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx

from tests.support.databases import fresh_database
from tests.support.gpus import PREFIX
from tests.support.replicas import Replica, leader_of
from tests.support.servers import OnePostgres, query

ASK = {"gpus": {}}
NODES, LIVE = 100, 500
KILLS = 5
BATCH = 400  # workloads, each of which makes four events
ids = (f"pod-{number}" for number in itertools.count())


def send(replica: Replica, commands: list[dict]) -> None:
    replica.http.post(f"{PREFIX}/commands", json={"commands": commands, "atomic": True}).raise_for_status()


def come_and_go(names: list[str]) -> list[dict]:
    steps = [{"type": "allocate", "ask": ASK}, {"type": "bind", "attempt": 1}, {"type": "release"}]
    return [{"id": name, **step} for name in names for step in steps]


def fill(replica: Replica, events: int) -> None:
    """The same live state behind any length of history."""
    devices = {f"n{node}": [{"id": f"n{node}-gpu{index}"} for index in range(8)] for node in range(NODES)}
    send(replica, [{"type": "declare_node", "id": node, "devices": each} for node, each in devices.items()])
    send(replica, [{"type": "allocate", "id": next(ids), "ask": ASK} for _ in range(LIVE)])
    names = list(itertools.islice(ids, max(0, events - replica.status()["seq"] + 3) // 4))
    with ThreadPoolExecutor(2) as pool:
        starts = range(0, len(names), BATCH)
        list(pool.map(lambda start: send(replica, come_and_go(names[start : start + BATCH])), starts))


def seconds_to_a_grant(replica: Replica, since: float) -> float:
    """Resends one `allocate`, as a scheduler would, until this replica acknowledges it."""
    path = f"{PREFIX}/allocations/{next(ids)}"
    while time.monotonic() < since + 120:
        with suppress(httpx.TransportError):
            if replica.http.post(f"{path}/allocate", json={"ask": ASK}, timeout=0.25).is_success:
                seconds = time.monotonic() - since
                replica.http.post(f"{path}/release", json={}).raise_for_status()
                return seconds
        time.sleep(0.005)
    raise RuntimeError(f"No grant came:\n{replica.log}")


def terminate(replica: Replica) -> None:
    replica.process.terminate()


def one_round(pair: list[Replica]) -> Iterator[tuple[str, float]]:
    # A takeover after a crash is mostly the wait for the next poll, so its median takes more samples.
    for name, fault in [("kill -9", Replica.kill)] * KILLS + [("SIGTERM", terminate), ("frozen", Replica.freeze)]:
        leader = leader_of(pair)
        (standby,) = set(pair) - {leader}
        time.sleep(random.uniform(0, 0.7))  # so that the fault falls anywhere between two polls or two renewals
        send(leader, come_and_go(list(itertools.islice(ids, 20))))  # the standby has something to catch up on
        since = time.monotonic()
        fault(leader)
        yield name, seconds_to_a_grant(standby, since)
        if name == "frozen":
            leader.thaw()
        else:
            leader.process.wait()
            leader.start()
    yield "cold start", cold_start(pair)


def cold_start(pair: list[Replica]) -> float:
    for replica in pair:
        replica.kill()
    since = time.monotonic()
    seconds = seconds_to_a_grant(pair[0].start(wait=False), since)
    pair[1].start()
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.takeover", description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000, help="the long history; the short one is 10,000")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--lease-seconds", type=float, default=2)
    parser.add_argument("--tiny", action="store_true")
    options = parser.parse_args()
    sizes, rounds = ((2_000, 4_000), 1) if options.tiny else ((10_000, options.events), options.rounds)
    times: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    with OnePostgres() as postgres, ExitStack() as stack:
        postgres.configure(checkpoint_timeout="5min")
        pairs = []
        for size in sizes:
            print(f"Writing {size:,} events", file=sys.stderr)
            url = stack.enter_context(fresh_database(postgres.url))
            first = stack.enter_context(Replica(url, lease_seconds=60))
            fill(first, size)
            first.stop()
            query(url, "VACUUM ANALYZE")  # or the load's aftermath would be measured too
            pairs.append([stack.enter_context(Replica(url, lease_seconds=options.lease_seconds)) for _ in range(2)])
        for _, (column, pair) in itertools.product(range(rounds), enumerate(pairs)):
            for name, seconds in one_round(pair):
                times[name][column].append(seconds)
    print(f"Seconds to the next grant, median (worst), with a lease of {options.lease_seconds:g} s")
    print(f"{'':<12}{sizes[0]:>13,} events{sizes[1]:>13,} events{'ratio':>8}{'runs':>6}")
    for name, (short, long) in times.items():
        cells = "".join(f"{statistics.median(each):>12.3f} ({max(each):.3f})" for each in (short, long))
        print(f"{name:<12}{cells}{statistics.median(long) / statistics.median(short):>8.2f}{len(long):>6}")


if __name__ == "__main__":
    main()
