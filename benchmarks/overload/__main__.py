"""One token offers ten times what a replica sustains, in each way that it can, beside another that asks for little.

uv run python -m benchmarks.overload [WAY...] [--control REVISION] [--seconds N] [--times N]

The modest caller never retries, and must get 200 for 99% of its commands and of its reads. A revision without fair
sharing gets the same load in the same run, and must starve it.
"""

import argparse
import asyncio
import multiprocessing
import resource
import secrets
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

import uvloop

from benchmarks.overload.flood import closed_loop, flood
from benchmarks.overload.ways import ASK, BASE, WAYS, jobs, request
from gpuledger.postgres import embedded
from tests.support.databases import fresh_database
from tests.support.needs import CHECKOUT
from tests.support.releases import Release
from tests.support.replicas import Replica
from tests.support.tokens import WITH_TOKENS, as_admin, make_token
from tests.support.waiting import eventually

CONTROL = "78472ab"
TIMES, TARGET = 10, 0.99
NODES, HISTORY_BATCHES = 100, 10
COMMANDS_A_SECOND = 50
READS_A_SECOND = 2
WARM_UP_SECONDS, SUSTAINED_SECONDS = 1, 2
HEAD_START_SECONDS = 1
PATIENCE_SECONDS = 5
"""An answer that takes longer counts as none."""


@dataclass
class Side:
    name: str
    leader: Replica
    standby: Replica
    tokens: dict[str, str] = field(default_factory=dict)
    moments: list[str] = field(default_factory=list)

    def port(self, way):
        return (self.standby if way.through_standby else self.leader).port


def start(stack, name, folder, postgres):
    url = stack.enter_context(fresh_database(postgres))
    options = {"auth": True, "env": WITH_TOKENS["env"] | {"PYTHONPATH": str(folder)}, "cwd": folder}
    leader = as_admin(stack.enter_context(Replica(url, **options)))
    devices = [[{"id": f"n{node}-{index}"} for index in range(8)] for node in range(NODES)]
    nodes = [{"type": "declare_node", "id": f"n{node}", "devices": some} for node, some in enumerate(devices)]
    leader.http.post(f"{BASE}/commands", json={"commands": nodes}).raise_for_status()
    side = Side(name, leader, stack.enter_context(Replica(url, **options)))
    side.tokens = {caller: make_token(leader, caller, "scheduler")["token"] for caller in ("greedy", "modest")}
    for number in range(HISTORY_BATCHES):
        leader.http.post(f"{BASE}/commands", json=jobs(f"old{number}", 200)).raise_for_status()
        side.moments.append(datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"))
    for path in ("state", "state?seq=1", "reports/capacity"):  # Each process starts with its first question.
        leader.http.get(f"{BASE}/{path}").raise_for_status()
    return side


class Modest:
    """It sends on schedule, and opens a connection whenever none of its own is idle."""

    def __init__(self, port):
        self.port, self.idle = port, []

    async def exchange(self, data):
        reader, writer = self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
        try:
            writer.write(data)
            head = await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
        except BaseException:
            writer.close()
            raise
        writer.close() if b"connection: close" in head else self.idle.append((reader, writer))
        return int(head[9:12])

    async def call(self, after, data):
        """Its status, and the seconds since it was due."""
        due = time.perf_counter() + after
        await asyncio.sleep(after)
        try:
            status = await asyncio.wait_for(self.exchange(data), PATIENCE_SECONDS)
        except (OSError, asyncio.IncompleteReadError) as error:
            status = type(error).__name__
        return status, time.perf_counter() - due

    async def send(self, requests, seconds):
        return await asyncio.gather(*(self.call(seconds * n / len(requests), one) for n, one in enumerate(requests)))


async def modest_load(side, way, seconds):
    token, modest = side.tokens["modest"], Modest(side.port(way))
    ids = [secrets.token_hex(8) for _ in range(int(COMMANDS_A_SECOND * seconds))]
    # Only `allocate`, since what gives GPUs back is favoured anyway.
    commands = [request(token, f"allocations/{id}/allocate", ASK) for id in ids]
    read = way.read(token, side)
    reads = [read()[0] for _ in range(int(READS_A_SECOND * seconds))]
    answers = await asyncio.gather(modest.send(commands, seconds), modest.send(reads, seconds))
    for _, writer in modest.idle:
        writer.close()
    return answers


def beside_a_flood(side, way, amount, seconds):
    """What the flood offered and got, and the modest caller's answers to its commands and its reads."""
    context = multiprocessing.get_context("fork")
    ours, theirs = context.Pipe()
    requests = way.flood(side.tokens["greedy"], side)
    greedy = context.Process(target=flood, args=(side.port(way), requests, amount, way.holds, theirs))
    greedy.start()
    theirs.close()
    try:
        ours.recv()
        time.sleep(HEAD_START_SECONDS)
        answers = uvloop.run(modest_load(side, way, seconds))
        ours.send("stop")  # Only now, or a request that merely outlasted the flood would count as served.
        return *ours.recv(), answers
    finally:
        greedy.kill()
        greedy.join()


def served(answers):
    return sum(status == 200 for status, _ in answers) / len(answers)


def described(answers):
    times = sorted(1000 * seconds for status, seconds in answers if status == 200)
    others = Counter(status for status, _ in answers if status != 200)
    waits = f", median {times[len(times) // 2]:,.0f} ms, p99 {times[len(times) * 99 // 100]:,.0f} ms" if times else ""
    return f"{served(answers):.1%} of {len(answers)}{waits}{f', else {dict(others)}' if others else ''}"


def settle(side):
    """Wait for what is left of a flood. Only the greedy caller's own requests queue behind that."""
    headers = {"authorization": f"Bearer {side.tokens['greedy']}"}
    eventually(lambda: side.leader.http.post(f"{BASE}/commands", json={"commands": []}, headers=headers).is_success)
    for path in ("state", "state?seq=1"):
        eventually(lambda path=path: side.leader.http.get(f"{BASE}/{path}", headers=headers).is_success)


def measure(way, sides, times, seconds):
    """For each side, whether the load was offered and whether the modest caller was served."""
    amount, unit, today = way.holds, "connections", sides[0]
    if not way.holds:
        load = today.port(way), way.flood(today.tokens["greedy"], today), way.callers
        sustained = max(uvloop.run(closed_loop(*load, length)) for length in (WARM_UP_SECONDS, SUSTAINED_SECONDS))
        amount, unit = times * sustained, f"requests a second, where {sustained:,.0f} are sustained"
    print(f"{way.name}: {amount:,.0f} {unit}")
    for side in sides:
        offered, statuses, (commands, reads) = beside_a_flood(side, way, amount, seconds)
        print(f"  {side.name}: offered {offered:,.0f}, and answered {statuses}")
        print(f"    modest commands with 200: {described(commands)}")
        print(f"    modest reads with 200: {described(reads)}", flush=True)
        yield offered >= 0.95 * amount, min(served(commands), served(reads)) >= TARGET
        settle(side)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    names = [way.name for way in WAYS]
    parser.add_argument("ways", nargs="*", metavar="WAY", help=f"of {', '.join(names)}; by default, all")
    parser.add_argument("--control", default=CONTROL, help="a revision without fair sharing, or `none`")
    parser.add_argument("--seconds", type=float, default=10, help="of the modest caller's load, in each way")
    parser.add_argument("--times", type=float, default=TIMES, help="the multiple of the sustained load to offer")
    options = parser.parse_args()
    if set(options.ways) - set(names) or options.seconds < 1:
        parser.error(f"The ways are {', '.join(names)}, and --seconds is at least 1.")
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 2**15) if hard >= 0 else 2**15, hard))
    with ExitStack() as stack:
        folder, earlier = (Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2))
        folder.chmod(0o755)
        postgres = stack.enter_context(embedded(folder))
        sides = [start(stack, "today", CHECKOUT, postgres)]
        if options.control != "none":
            sides.append(start(stack, options.control, Release.checked_out(options.control, earlier).folder, postgres))
        chosen = [way for way in WAYS if way.name in (options.ways or names)]
        results = {way.name: list(measure(way, sides, options.times, options.seconds)) for way in chosen}
    misses = [f"{name}: the load was not offered" for name, ((offered, _), *_) in results.items() if not offered]
    misses += [f"{name}: the modest caller was starved" for name, ((_, fair), *_) in results.items() if not fair]
    if len(sides) > 1:
        starving = [name for name, (_, (_, fair)) in results.items() if not fair]
        print(f"{options.control} starves the modest caller in: {', '.join(starving) or 'no way'}")
        misses += [] if starving else ["the control starved nobody, so this run shows nothing"]
    sys.exit("\n".join(misses) or 0)


if __name__ == "__main__":
    main()
