"""The work: allocate, bind and release, with a tenth rolled back, on a cluster kept 80% full. The ledger places."""

import asyncio
import random
import statistics
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import islice

from benchmarks.speed.wire import Wire

GPUS_PER_NODE = 8
FULL = 0.8
QUEUES = ["root.ml", "root.ml.vision", "root.ml.nlp", "root.batch"]
PAST = datetime(2024, 1, 1, tzinfo=UTC)


@dataclass
class Run:
    commands: int
    seconds: float
    latencies: list[float]

    @property
    def rate(self) -> float:
        return self.commands / self.seconds

    @property
    def median(self) -> float:
        return statistics.median(self.latencies)

    @property
    def p99(self) -> float:
        return sorted(self.latencies)[int(len(self.latencies) * 0.99)]


class Cluster:
    def __init__(self, url: str, token: str, name: str, nodes: int) -> None:
        self.url, self.name, self.nodes = url, name, nodes
        self.headers, self.prefix = {"Authorization": f"Bearer {token}"}, f"/v1/clusters/{name}"
        self.random, self.held = random.Random(name), []

    async def wire(self) -> Wire:
        return await Wire.open(self.url, self.headers)

    async def call(self, method: str, path: str, body: object = None) -> bytes:
        wire = await self.wire()
        try:
            return await wire.call(method, self.prefix + path, body)
        finally:
            wire.close()

    def _allocate(self) -> dict:
        ask = {"queue": self.random.choice(QUEUES[1:]), "resources": {"cpu_milli": 4000}, "gpus": {}}
        return {"type": "allocate", "id": str(uuid.UUID(int=self.random.getrandbits(128))), "ask": ask}

    def life(self) -> Iterator[dict]:
        """Three commands, to be sent in order. An allocation joins the held once its bind has been taken."""
        yield (allocate := self._allocate())
        if self.random.random() < 0.1:
            yield {"type": "rollback", "id": allocate["id"], "attempt": 1}
            yield {"type": "release", "id": allocate["id"]}
            return
        yield {"type": "bind", "id": allocate["id"], "attempt": 1}
        place = self.random.randrange(len(self.held))
        ended, self.held[place] = self.held[place], allocate["id"]
        yield {"type": "release", "id": ended}

    def batch(self, size: int) -> list[dict]:
        return [command for _ in range(-(-size // 3)) for command in self.life()]

    async def set_up(self) -> None:
        await self.call("PUT", "")
        commands = [{"type": "declare_queue", "path": path} for path in QUEUES]
        for node in range(self.nodes):
            devices = [{"id": f"n{node}-g{gpu}", "model": "H100", "memory_mib": 81559} for gpu in range(GPUS_PER_NODE)]
            commands.append(
                {"type": "declare_node", "id": f"n{node}", "resources": {"cpu_milli": 128000}, "devices": devices}
            )
        for _ in range(int(self.nodes * GPUS_PER_NODE * FULL)):
            commands.append(allocate := self._allocate())
            commands.append({"type": "bind", "id": allocate["id"], "attempt": 1})
            self.held.append(allocate["id"])
        dated = (command | {"time": PAST} for command in commands)
        while batch := list(islice(dated, 1000)):
            await self.call("POST", "/commands", {"commands": batch})

    async def singles(self, clients: int, going: Callable[[], bool], rate: float | None = None) -> Run:
        """At a `rate`, latency counts from when a command was due, so a stall is charged to all that it holds up."""
        latencies, start = [], time.perf_counter()

        async def client(wire: Wire) -> None:
            due = start + self.random.random() * clients / rate if rate else 0
            while going():
                for command in self.life():
                    sent = time.perf_counter()
                    if rate:
                        if due > sent:
                            await asyncio.sleep(due - sent)
                            sent = time.perf_counter()
                        else:
                            sent = due
                        due += clients / rate
                    body = {name: value for name, value in command.items() if name not in ("type", "id")}
                    await wire.call("POST", f"{self.prefix}/allocations/{command['id']}/{command['type']}", body)
                    latencies.append(time.perf_counter() - sent)
            wire.close()

        await asyncio.gather(*[client(await self.wire()) for _ in range(clients)])
        return Run(len(latencies), time.perf_counter() - start, latencies)

    async def batches(self, size: int, going: Callable[[], bool], at: datetime | None = None) -> Run:
        """Two senders, each with its own half of the held, so that the next batch is there when one is done."""
        halves = [Cluster(self.url, "", f"{self.random.random()}", 0) for _ in range(2)]
        commands, start = 0, time.perf_counter()

        async def sender(half: Cluster, number: int) -> None:
            nonlocal commands
            half.held, wire = self.held[number::2], await self.wire()
            while going():
                batch = [command | {"time": at} for command in half.batch(size)] if at else half.batch(size)
                await wire.call("POST", f"{self.prefix}/commands", {"commands": batch})
                commands += len(batch)
            wire.close()

        await asyncio.gather(*(sender(half, number) for number, half in enumerate(halves)))
        self.held = halves[0].held + halves[1].held
        return Run(commands, time.perf_counter() - start, [])


def lasting(seconds: float) -> Callable[[], bool]:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() < end
