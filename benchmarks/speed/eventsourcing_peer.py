"""The same lives as aggregates of the `eventsourcing` library, with no projection and no check of capacity.

It runs in the peers' environment, is configured by its variables, and prints two rates as JSON.
"""

import json
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Allocation(Aggregate):
    @event("Allocated")
    def __init__(self, queue: str, node: str, device: str) -> None:
        self.queue, self.node, self.device, self.state = queue, node, device, "allocated"

    @event("Bound")
    def bind(self, attempt: int) -> None:
        self.state = "bound"

    @event("Released")
    def release(self, reason: str) -> None:
        self.state = "released"


def commands_a_second(application: Application, threads: int, seconds: float) -> float:
    def work(_: int) -> int:
        done = 0
        while time.perf_counter() < start + seconds:
            application.save(allocation := Allocation("root.ml.vision", "n1", "n1-g0"))
            allocation.bind(1)
            application.save(allocation)
            allocation.release("stopped")
            application.save(allocation)
            done += 3
        return done

    start = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(work, range(threads))) / (time.perf_counter() - start)


def decoded_a_second(application: Application) -> float:
    for _ in range(20):
        allocations = [Allocation("root.ml.vision", "n1", "n1-g0") for _ in range(500)]
        for allocation in allocations:
            allocation.bind(1)
            allocation.release("stopped")
        application.save(*allocations)
    start, position, decoded = time.perf_counter(), 1, 0
    while notifications := application.recorder.select_notifications(position, 2000):
        decoded += len([application.mapper.to_domain_event(one) for one in notifications])
        position = notifications[-1].id + 1
    return decoded / (time.perf_counter() - start)


if __name__ == "__main__":
    application, seconds = Application(), float(sys.argv[1])
    commands = max(commands_a_second(application, threads, seconds) for threads in (1, 8))
    print(json.dumps({"commands": commands, "decoded": decoded_a_second(application)}))
    application.close()
