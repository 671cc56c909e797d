"""The same lives as aggregates of the `eventsourcing` library, with no projection and no check of capacity.

It runs in the peers' environment, is configured by its variables, and prints a rate: for `commands SECONDS` or
for `decoded EVENTS`.
"""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from benchmarks.speed.pods import Pods, device_id, node_name

PODS, PLACE = Pods(0), (node_name(1), device_id(1, 0))


class Allocation(Aggregate):
    @event("Allocated")
    def __init__(self, ask: dict, node: str, device: str) -> None:
        self.ask, self.node, self.device, self.state = ask, node, device, "allocated"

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
            application.save(allocation := Allocation(PODS.allocate()["ask"], *PLACE))
            allocation.bind(1)
            application.save(allocation)
            allocation.release("stopped")
            application.save(allocation)
            done += 3
        return done

    start = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        return sum(pool.map(work, range(threads))) / (time.perf_counter() - start)


def fill(application: Application, events: int) -> None:
    for _ in range(-(-events // 1500)):
        allocations = [Allocation(PODS.allocate()["ask"], *PLACE) for _ in range(500)]
        for allocation in allocations:
            allocation.bind(1)
            allocation.release("stopped")
        application.save(*allocations)


def decoded_a_second(application: Application) -> float:
    start, position, decoded = time.perf_counter(), 1, 0
    while notifications := application.recorder.select_notifications(position, 2000):
        decoded += len([application.mapper.to_domain_event(one) for one in notifications])
        position = notifications[-1].id + 1
    return decoded / (time.perf_counter() - start)


if __name__ == "__main__":
    application, amount = Application(), float(sys.argv[2])
    if sys.argv[1] == "commands":
        print(max(commands_a_second(application, threads, amount) for threads in (1, 8)))
    else:
        fill(application, int(amount))
        print(statistics.median(decoded_a_second(application) for _ in range(3)))
    application.close()
