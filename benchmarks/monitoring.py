"""What counting costs a request, and what a scrape of a large cluster costs the commands beside it."""

import argparse
import asyncio
import statistics
import threading
import time

from api.http.commands import DECIDED
from api.metrics.counts import Counts
from api.metrics.observing import Observed
from ledger import Client
from ledger.core.model.commands import Bind
from ledger.core.rules.decide import Decision
from ledger.log.chain import Position
from ledger.replica.submissions import Answer
from tests.support.databases import fresh_database
from tests.support.replicas import Replica
from tests.support.servers import OnePostgres

HEADERS = [(name, b"x") for name in (b"host", b"authorization", b"content-type", b"content-length")]


async def microseconds(observed: bool, commands: int, requests: int) -> float:
    """CPU time of a request to an application that does nothing."""
    decided = "default", [Bind(id="a", attempt=1)] * commands, Answer(Position(), [Decision([], None)] * commands)

    async def app(scope, receive, send):
        scope[DECIDED] = decided
        await send({"type": "http.response.start", "status": 200, "headers": []})
        await send({"type": "http.response.body", "body": b""})

    async def discard(message):
        pass

    outer = Observed(app, Counts()) if observed else app
    start = time.process_time()
    for _ in range(requests):
        await outer({"method": "POST", "path": "/v1/clusters/default/commands", "headers": HEADERS}, None, discard)
    return (time.process_time() - start) / requests * 1e6


def fill(client: Client, gpus: int) -> None:
    """Nodes of eight GPUs, half of which are held."""
    for first in range(0, gpus // 8, 250):
        nodes = [f"n{number}" for number in range(first, min(first + 250, gpus // 8))]
        devices = {node: [{"id": f"{node}-{at}", "model": "H100"} for at in range(8)] for node in nodes}
        client.batch([{"type": "declare_node", "id": node, "devices": devices[node]} for node in nodes], atomic=True)
        adopt = {"type": "adopt", "ask": {"gpus": {}}}
        client.batch([adopt | {"id": f"{node}-{at}", "node": node} for node in nodes for at in range(4)], atomic=True)


def latencies(client: Client, seconds: float) -> str:
    taken, deadline = [], time.perf_counter() + seconds
    while (start := time.perf_counter()) < deadline:
        client.set_device_health("n0-0", len(taken) % 2 == 0)
        taken.append((time.perf_counter() - start) * 1000)
    return f"median {statistics.median(taken):.1f} ms, p99 {statistics.quantiles(taken, n=100)[-1]:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiny", action="store_true")
    gpus, seconds, requests = (400, 0.5, 2_000) if parser.parse_args().tiny else (40_000, 3, 100_000)
    single = asyncio.run(microseconds(True, 1, requests)) - asyncio.run(microseconds(False, 1, requests))
    further = asyncio.run(microseconds(True, 1000, requests // 100)) / 1000
    print(f"id, histogram and counters: {single:.1f} us a request, {further:.2f} us a command in a batch")
    with OnePostgres() as postgres, fresh_database(postgres.url) as url, Replica(url) as replica:
        client, scrapes, done = Client(replica.url, timeout=120), [], threading.Event()
        fill(client, gpus)
        print(f"commands alone: {latencies(client, seconds)}")

        def scrape() -> None:
            while not done.is_set():
                response = replica.http.get("/metrics")
                if 'gpuledger_figures_complete{cluster="default"} 1.0' not in response.text:
                    raise SystemExit("A scrape was incomplete.")
                scrapes.append(response.elapsed.total_seconds())

        (scraping := threading.Thread(target=scrape)).start()
        print(f"commands beside scrapes with no pause: {latencies(client, seconds)}")
        done.set()
        scraping.join()
        print(f"a scrape of {gpus:,} GPUs: median {statistics.median(scrapes) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
