"""Sends the pods' commands, one at a time or in batches, and times them."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import chain, islice

from benchmarks.speed.pods import GPUS_PER_NODE, QUEUES, Pods, device_id, node_name
from benchmarks.speed.wire import Wire

PAST = datetime(2024, 1, 1, tzinfo=UTC)
MODEL = "NVIDIA-H100-80GB-HBM3"

Going = Callable[[], bool]
Send = Callable[[dict], Awaitable[object]]


@dataclass
class Run:
    """`cpu_seconds` are those of the load itself."""

    commands: int
    seconds: float
    latencies: list[float]
    cpu_seconds: float = 0

    @property
    def rate(self) -> float:
        return self.commands / self.seconds

    @property
    def median(self) -> float:
        return statistics.median(self.latencies)

    @property
    def p99(self) -> float:
        return sorted(self.latencies)[int(len(self.latencies) * 0.99)]

    @property
    def load_microseconds(self) -> float:
        return 1e6 * self.cpu_seconds / self.commands


def lasting(seconds: float) -> Going:
    end = time.perf_counter() + seconds
    return lambda: time.perf_counter() < end


async def drive(pods: Pods, clients: Sequence[Send], going: Going, rate: float | None = None) -> Run:
    """Each client waits for an answer before its next command, and sends one pod's at least.

    At a `rate`, latency counts from when a command was due, so a stall is charged to all that it holds up.
    """
    latencies, start, cpu = [], time.perf_counter(), time.process_time()

    async def client(send: Send, own: Pods) -> None:
        due, more = start + own.random.random() * len(clients) / rate if rate else 0, True
        while more:
            for command in own.life():
                sent = time.perf_counter()
                if rate:
                    if due > sent:
                        await asyncio.sleep(due - sent)
                        sent = time.perf_counter()
                    else:
                        sent = due
                    due += len(clients) / rate
                await send(command)
                latencies.append(time.perf_counter() - sent)
            more = going()

    with pods.split(len(clients)) as parts:
        await asyncio.gather(*map(client, clients, parts))
    return Run(len(latencies), time.perf_counter() - start, latencies, time.process_time() - cpu)


class Cluster:
    """One of a ledger's. The ledger places."""

    def __init__(self, url: str, token: str, name: str, nodes: int) -> None:
        self.url, self.name, self.nodes, self.pods = url, name, nodes, Pods(name)
        self.headers, self.prefix = {"Authorization": f"Bearer {token}"}, f"/v1/clusters/{name}"

    async def wire(self) -> Wire:
        return await Wire.open(self.url, self.headers)

    async def call(self, method: str, path: str, body: object = None) -> bytes:
        wire = await self.wire()
        try:
            return await wire.call(method, self.prefix + path, body)
        finally:
            wire.close()

    def _declaration(self, node: int) -> dict:
        devices = [{"id": device_id(node, gpu), "model": MODEL, "memory_mib": 81559} for gpu in range(GPUS_PER_NODE)]
        return {"type": "declare_node", "id": node_name(node), "resources": {"cpu_milli": 128000}, "devices": devices}

    async def set_up(self, at: datetime | None = PAST) -> None:
        await self.call("PUT", "")
        queues = ({"type": "declare_queue", "path": path} for path in QUEUES)
        commands = chain(queues, map(self._declaration, range(self.nodes)), self.pods.filling(self.nodes))
        while batch := list(islice(commands, 1000)):
            await self.call("POST", "/commands", _dated(batch, at))

    def _send(self, wire: Wire, command: dict) -> Awaitable[bytes]:
        body = {name: value for name, value in command.items() if name not in ("type", "id")}
        return wire.call("POST", f"{self.prefix}/allocations/{command['id']}/{command['type']}", body)

    async def singles(self, clients: int, going: Going, rate: float | None = None) -> Run:
        async with Wire.several(clients, self.url, self.headers) as wires:
            return await drive(self.pods, [partial(self._send, wire) for wire in wires], going, rate)

    async def batches(self, size: int, going: Going, at: datetime | None = None) -> Run:
        """Two senders, so that the next batch is there when one is done."""
        commands, start = 0, time.perf_counter()

        async def sender(wire: Wire, own: Pods) -> None:
            nonlocal commands
            while going():
                batch = own.batch(size)
                await wire.call("POST", f"{self.prefix}/commands", _dated(batch, at))
                commands += len(batch)

        async with Wire.several(2, self.url, self.headers) as wires:
            with self.pods.split(2) as halves:
                await asyncio.gather(*map(sender, wires, halves))
        return Run(commands, time.perf_counter() - start, [])


def _dated(batch: list[dict], at: datetime | None) -> dict:
    return {"commands": [command | {"time": at} for command in batch] if at else batch}
