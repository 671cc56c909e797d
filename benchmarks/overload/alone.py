"""One replica at ten times the load that it sustains: its answers, its memory, its recovery and its log.

A job is a request that allocates `--batch` GPU shares and, if that is granted, one that releases them. In overload,
jobs start on a schedule whatever the answers, as they do with many independent callers.
"""

import argparse
import asyncio
import itertools
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil
import uvloop

from gpuledger.postgres import embedded
from tests.support.replicas import GPULEDGER, Replica
from tests.support.tokens import WITH_TOKENS, as_admin, make_token

BASE = "/v1/clusters/default"
NODES = 200
CONNECTIONS = 4000
EVENTS_A_SHARE = 3  # asked, allocated, released
FLAT = 1.10
ASK = '"ask":{"gpus":{"milli":10}}'


class Load:
    """Plain sockets, so that offering a request costs far less than serving it."""

    def __init__(self, port, token, batch):
        self.port, self.token, self.batch = port, token, batch
        self.idle, self.numbers = [], itertools.count()
        self.jobs = self.refused = 0
        self.reset()

    def reset(self):
        self.statuses = {"allocate": Counter(), "release": Counter()}
        self.seconds = {200: [], 429: []}

    async def post(self, kind, ids):
        fields = [ASK] if kind == "allocate" else []
        if self.batch == 1:
            path, body = f"allocations/{ids[0]}/{kind}", f"{{{','.join(fields)}}}"
        else:
            one = ",".join([f'"type":"{kind}"', '"id":"%s"', *fields])
            path, body = "commands", f'{{"commands":[{",".join(f"{{{one % id}}}" for id in ids)}]}}'
        head = f"POST {BASE}/{path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {self.token}\r\n"
        began = time.perf_counter()
        try:
            reader, writer = self.idle.pop() if self.idle else await asyncio.open_connection("127.0.0.1", self.port)
            writer.write(f"{head}content-type: application/json\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode())
            answer = await reader.readuntil(b"\r\n\r\n")
            content = await reader.readexactly(int(answer.partition(b"content-length: ")[2].partition(b"\r")[0]))
        except (OSError, asyncio.IncompleteReadError) as error:
            status = type(error).__name__
        else:
            status = int(answer[9:12])
            self.idle.append((reader, writer))
            self.refused += content.count(b'"problem":')
            self.seconds.setdefault(status, []).append(time.perf_counter() - began)
        self.statuses[kind][status] += 1
        return status

    async def job(self):
        number = next(self.numbers)
        ids = [f"w{number}-{index}" for index in range(self.batch)]
        if await self.post("allocate", ids) == 200:
            while await self.post("release", ids) == 429:  # noqa: ASYNC110 (the server's answer is the condition)
                await asyncio.sleep(0.05)
            self.jobs += 1

    async def closed_loop(self, seconds):
        """Jobs a second, from callers who each wait for their answer."""
        began, before = time.perf_counter(), self.jobs

        async def caller():
            while time.perf_counter() < began + seconds:
                await self.job()

        await asyncio.gather(*(caller() for _ in range(max(2, min(64, 2000 // self.batch)))))
        return (self.jobs - before) / (time.perf_counter() - began)

    async def open_loop(self, rate, seconds):
        """Jobs started and jobs' worth of requests served, each a second. None starts beyond `CONNECTIONS`."""
        began, due, started, running = time.perf_counter(), 0, 0, set()
        while (elapsed := time.perf_counter() - began) < seconds:
            owed = int(rate * elapsed) - due
            due += owed
            for _ in range(min(owed, CONNECTIONS - len(running))):
                running.add(task := asyncio.create_task(self.job()))
                task.add_done_callback(running.discard)
                started += 1
            await asyncio.sleep(0.005)
        done = len(self.seconds[200]) / 2
        await asyncio.gather(*running)
        return started / elapsed, done / elapsed

    def close(self):
        while self.idle:
            self.idle.pop()[1].close()


async def watch_memory(pid, samples):
    process = psutil.Process(pid)
    while True:
        samples.append(process.memory_info().rss / 2**20)
        await asyncio.sleep(0.1)


def milliseconds(seconds):
    ordered = sorted(seconds)
    return ordered and {f"p{at}": round(1000 * ordered[len(ordered) * at // 100], 1) for at in (50, 99)}


async def measure(load, pid, options):
    await load.closed_loop(options.seconds / 30)
    sustained = await load.closed_loop(options.seconds / 6)
    load.reset()
    samples = []
    watching = asyncio.create_task(watch_memory(pid, samples))
    offered, served = await load.open_loop(options.times * sustained, options.seconds)
    watching.cancel()
    quarters = [samples[len(samples) * part // 4 : len(samples) * (part + 1) // 4] for part in range(4)]
    result = {
        "commands_a_request": load.batch,
        "sustained_commands_a_second": round(2 * load.batch * sustained),
        "offered_to_sustained": round(offered / sustained, 2),
        "served_to_sustained": round(served / sustained, 2),
        "statuses": load.statuses,
        "milliseconds": {status: milliseconds(seconds) for status, seconds in load.seconds.items()},
        "memory_mib_by_quarter": [round(statistics.median(quarter), 1) for quarter in quarters],
        "memory_mib_peak": round(max(samples), 1),
    }
    load.reset()
    result["afterwards_to_sustained"] = round(await load.closed_loop(options.seconds / 12) / sustained, 2)
    result["statuses_afterwards"] = sum(load.statuses.values(), Counter())
    load.close()
    return result


def run(replica, options):
    nodes = [
        {"type": "declare_node", "id": f"n{node}", "devices": [{"id": f"n{node}-{index}"} for index in range(8)]}
        for node in range(NODES)
    ]
    replica.http.post(f"{BASE}/commands", json={"commands": nodes}).raise_for_status()
    load = Load(replica.port, make_token(replica, "load", "scheduler")["token"], options.batch)
    result = uvloop.run(measure(load, replica.process.pid, options))
    result["events"] = replica.status()["seq"]
    audit = subprocess.run([*GPULEDGER, "verify", "--database-url", replica.database_url], capture_output=True)
    statuses, memory = sum(result["statuses"].values(), Counter()), result["memory_mib_by_quarter"]
    result["checks"] = {
        "the load was offered": result["offered_to_sustained"] >= 0.95 * options.times,
        "only 200 and 429, and both": set(statuses) == {200, 429} and not load.refused,
        "memory is flat": memory[3] <= FLAT * memory[1],
        "it recovers": set(result["statuses_afterwards"]) == {200},
        "the log has just what was acknowledged": result["events"] == NODES + EVENTS_A_SHARE * load.batch * load.jobs,
        "the log verifies": audit.returncode == 0,
    }
    return result


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="of overload")
    parser.add_argument("--times", type=float, default=10, help="the multiple of the sustained load to offer")
    parser.add_argument("--batch", type=int, default=50, help="commands a request; 1 uses the commands' own routes")
    parser.add_argument("--tiny", dest="seconds", action="store_const", const=6, help="the same as --seconds 6")
    options = parser.parse_args()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (2 * CONNECTIONS if hard < 0 else min(hard, 2 * CONNECTIONS), hard))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        with embedded(Path(folder)) as url, Replica(url, **WITH_TOKENS) as replica:
            result = run(as_admin(replica), options)
    print(json.dumps(result, indent=2))
    sys.exit(not all(result["checks"].values()))


if __name__ == "__main__":
    main()
