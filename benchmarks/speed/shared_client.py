"""64 threads, and then 64 tasks, that share one Python client of whichever ledger is on the path."""

import asyncio
import json
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import ledger
from benchmarks.speed.pods import Pods
from benchmarks.speed.work import Going, drive, lasting

CALLERS, WARM_UP = 64, 0.2


def call(client: "ledger.Client | ledger.AsyncClient", command: dict):
    return getattr(client, command["type"])(**{name: value for name, value in command.items() if name != "type"})


def in_threads(client: "ledger.Client", pods: Pods, going: Going) -> float:
    def lives(own: Pods) -> Iterator[dict]:
        yield from own.life()
        while going():
            yield from own.life()

    def caller(own: Pods) -> int:
        return sum(call(client, command) is not None for command in lives(own))

    start = time.perf_counter()
    with pods.split(CALLERS) as parts, ThreadPoolExecutor(CALLERS) as pool:
        return sum(pool.map(caller, parts)) / (time.perf_counter() - start)


async def in_tasks(pods: Pods, seconds: float, options: dict) -> float:
    async with ledger.AsyncClient(**options) as client:
        callers = [lambda command: call(client, command)] * CALLERS
        await drive(pods, callers, lasting(WARM_UP * seconds))
        return (await drive(pods, callers, lasting(seconds))).rate


def main(seed: float, held: list[str], seconds: float, options: dict) -> dict:
    pods = Pods(seed, held)
    with ledger.Client(**options) as client:
        in_threads(client, pods, lasting(WARM_UP * seconds))
        threads = in_threads(client, pods, lasting(seconds))
    tasks = asyncio.run(in_tasks(pods, seconds, options))
    return {"code": ledger.__file__, "threads": threads, "tasks": tasks, "held": pods.held}


if __name__ == "__main__":
    print(json.dumps(main(**json.load(sys.stdin))))
