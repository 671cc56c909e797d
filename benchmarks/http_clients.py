"""The CPU time that a command's round trip takes its sender, by HTTP library. The libraries take turns."""

import argparse
import asyncio
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from timeit import timeit

import aiohttp
import httpx2
import uvloop

from ledger.client.transport import Transport
from ledger.client.wire import HttpRequest
from tests.support.databases import fresh_database
from tests.support.replicas import Replica
from tests.support.servers import OnePostgres

HEADERS = {"Content-Type": "application/json"}


async def microseconds(send: Callable[[], Awaitable[None]], callers: int, requests: int) -> float:
    async def call() -> None:
        for _ in range(requests // callers):
            await send()

    start = time.process_time()
    await asyncio.gather(*(call() for _ in range(callers)))
    return (time.process_time() - start) / requests * 1e6


async def compare(url: str, rounds: int, requests: int) -> None:
    limits = httpx2.Limits(max_connections=None, max_keepalive_connections=None)
    async with aiohttp.ClientSession() as session, httpx2.AsyncClient(limits=limits, trust_env=False) as client:

        async def by_aiohttp() -> None:
            async with session.put(url, data=b"{}", headers=HEADERS, raise_for_status=True) as response:
                await response.read()

        async def by_httpx2() -> None:
            (await client.put(url, content=b"{}", headers=HEADERS)).raise_for_status()

        for callers in (1, 64):
            taken = [
                [await microseconds(send, callers, requests) for send in (by_aiohttp, by_httpx2)]
                for _ in range(rounds + 1)
            ][1:]  # The first round opens the connections.
            first, second = map(statistics.median, zip(*taken, strict=True))
            print(f"{callers:2} at once: aiohttp {first:4.0f} us, httpx2 {second:4.0f} us, {second / first:.1f}x")


def compare_blocking(url: str, rounds: int, requests: int) -> None:
    """The blocking client's own transport against httpx2's: for a request, and to import on top of the client."""
    ours, request = Transport([url], None), HttpRequest("PUT", url, HEADERS, b"{}", 3, 30, False)
    with closing(ours), httpx2.Client(trust_env=False) as client:
        sends = (lambda: ours.send(request), lambda: client.put(url, content=b"{}", headers=HEADERS))
        taken = [[timeit(send, timer=time.process_time, number=requests) for send in sends] for _ in range(rounds)]
    first, second = (statistics.median(one) / requests * 1e6 for one in zip(*taken, strict=True))
    print(f"  blocking: http.client {first:4.0f} us, httpx2 {second:4.0f} us, {second / first:.1f}x")

    def start(code: str) -> float:
        return timeit(lambda: subprocess.run([sys.executable, "-c", code], check=True), number=1)

    codes = ("import ledger.client; ledger.Client()", "import ledger.client, httpx2; httpx2.Client()")
    taken = [[*map(start, codes)] for _ in range(3 * rounds)]
    first, second = (statistics.median(one) * 1e3 for one in zip(*taken, strict=True))
    print(f"  start-up: http.client {first:4.0f} ms, httpx2 {second:4.0f} ms, {second / first:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiny", action="store_true")
    rounds, requests = (1, 64) if parser.parse_args().tiny else (5, 320)
    with OnePostgres() as postgres, fresh_database(postgres.url) as url, Replica(url) as replica:
        uvloop.run(compare(f"{replica.url}/v1/clusters/default/nodes/n1", rounds, requests))
        compare_blocking(f"{replica.url}/v1/clusters/default/nodes/n1", rounds, requests)


if __name__ == "__main__":
    main()
