"""Schedulers that contend for few GPUs through every replica, and write down all that they are told."""

import asyncio
import itertools
import random
import time
from collections.abc import Generator
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event
from pathlib import Path
from typing import Any

import aiohttp
import msgspec
import uvloop

from benchmarks.campaign.records import Call

Json = dict[str, Any]
Workload = Generator[tuple[Call, Json], None, None]

NODES = {f"n{node}": [f"n{node}-gpu{index}" for index in range(8)] for node in range(8)}
DEVICES = [device for devices in NODES.values() for device in devices]
WIDTHS = [1] * 6 + [128] * 4  # how many workloads each client runs: one goes by the routes, more go in batches
PATIENT, HASTY = aiohttp.ClientTimeout(total=4), aiohttp.ClientTimeout(total=0.5)
NOTHING_WRITTEN = ("no_leader", "overloaded")


def workload(id: str, rng: random.Random) -> Workload:
    """One pod's life, through failing binds. It yields a command, and finds the answer in its `Call` on resuming."""
    ask = {"gpus": {"count": rng.choice([1, 1, 1, 1, 2]), "milli": rng.choice([100, 100, 100, 100, 250, 500, 1000])}}

    def send(type: str, number: int, expiring: bool = False, **fields: Any) -> Generator[tuple[Call, Json], None, Call]:
        command = {"type": type, "id": id, **({} if type == "release" else {"attempt": number}), **fields}
        call = Call(type, id, number, time.monotonic(), 0, expiring=expiring)
        yield call, command
        if call.acknowledged and rng.random() < 0.02:
            yield Call(type, id, number, time.monotonic(), 0, expiring=expiring, repeat=True), command
        return call

    for attempt in itertools.count(1):
        options: Json = {"ask": ask, "owner": id}
        if ask["gpus"]["count"] == 1 and rng.random() < 0.2:
            options["devices"] = [rng.choice(DEVICES)]
        if expiring := rng.random() < 0.2:
            options["ttl_seconds"] = rng.choice([0.05, 1])
        granted = yield from send("allocate", attempt, expiring, **options)
        if not granted.acknowledged:
            if attempt == 1 and not granted.in_doubt:
                return
            break  # a sending that is still on its way must find the id released
        if not (yield from send("prebind", attempt, steps=["volumes"])).acknowledged:
            break
        if rng.random() < 0.75:
            yield from send("bind", attempt)
            break
        yield from send("rollback", attempt, errors=["the bind was refused"])
        yield from send("undo", attempt, step="volumes")
    yield from send("release", 0, ask=ask)


class Clients:
    def __init__(self, urls: list[str], seed: int, done: Event, answered: "Synchronized[int]", patience: float) -> None:
        self.patience = patience
        self.urls, self.seed, self.done, self.answered = urls, seed, done, answered
        self.calls: list[Call] = []
        self.floor = 0

    async def run(self) -> None:
        async with aiohttp.ClientSession(timeout=HASTY, headers={"Content-Type": "application/json"}) as self.http:
            await asyncio.gather(self._read(), *itertools.starmap(self._schedule, enumerate(WIDTHS)))

    async def _schedule(self, number: int, width: int) -> None:
        rng = random.Random(f"{self.seed}/{number}")
        ids = (f"c{number}-{count}" for count in itertools.count())
        running: list[Workload] = []
        while running or not self.done.is_set():
            if not self.done.is_set():
                running += [workload(next(ids), rng) for _ in range(width - len(running))]
            steps = {each: step for each in running if (step := next(each, None))}
            running = list(steps)
            if steps and not await self._settle(list(steps.values()), rng, batched=width > 1):
                return

    async def _settle(self, steps: list[tuple[Call, Json]], rng: random.Random, batched: bool) -> bool:
        """Sends to one replica after another until each command has a definite answer. False if none comes."""
        deadline = time.monotonic() + self.patience
        while steps and time.monotonic() < deadline:
            floor = self.floor
            receipt, results = await self._send([command for _, command in steps], rng, batched)
            discarded = rng.random() < 0.005  # the reply is lost on its way to the client
            for (call, _), result in zip(steps, results, strict=True):
                call.sendings += 1
                code = result["problem"]["code"] if result.get("problem") else None
                if discarded or code == "outcome_unknown":
                    call.in_doubt = True
                elif code in NOTHING_WRITTEN:
                    call.turned_away = True
                else:
                    call.outcome = code or ("changed" if result["changed"] else "unchanged")
                    self._record(call, floor, receipt, result.get("result") or {})
            steps = [step for step in steps if not step[0].outcome]
            if steps and not discarded:
                await asyncio.sleep(rng.uniform(0.01, 0.1))
        for call, _ in steps:
            call.outcome = "unanswered"
            self.calls.append(call)
        return not steps

    def _record(self, call: Call, floor: int, receipt: Json, view: Json) -> None:
        call.answered, call.floor = time.monotonic(), floor
        if call.acknowledged:
            call.seq, call.hash = receipt["seq"], receipt["hash"]
            self.floor = max(self.floor, call.seq)
        if call.type in ("allocate", "prebind", "bind"):
            call.grants = tuple(sorted((grant["device"], grant["milli"]) for grant in view.get("grants", ())))
        self.calls.append(call)
        self.answered.value += call.type != "read"

    async def _send(self, commands: list[Json], rng: random.Random, batched: bool) -> tuple[Json, list[Json]]:
        # The patient hear what a frozen leader says on waking; the hasty keep its successor busy meanwhile.
        url, timeout = rng.choice(self.urls), rng.choice([PATIENT, HASTY])
        body = {"commands": commands} if batched else dict(commands[0])
        path = "commands" if batched else f"allocations/{body.pop('id')}/{body.pop('type')}"
        try:
            async with self.http.post(f"{url}/{path}", data=msgspec.json.encode(body), timeout=timeout) as response:
                content = await response.read()
        except aiohttp.ClientConnectorError:
            answer = {"code": "no_leader"}
        except (aiohttp.ClientError, TimeoutError):
            answer = {"code": "outcome_unknown"}
        else:
            answer = msgspec.json.decode(content) if "json" in response.content_type else {}
            if response.status == 200:
                return answer, answer["results"] if batched else [answer]
            answer.setdefault("code", f"http_{response.status}")
        return {}, [{"problem": answer}] * len(commands)

    async def _read(self) -> None:
        """Any replica's read must see all that was acknowledged before it began."""
        for url in itertools.cycle(self.urls):
            if self.done.is_set():
                return
            await asyncio.sleep(0.05)
            call = Call("read", url, 0, time.monotonic(), self.floor, "unchanged")
            try:
                async with self.http.get(f"{url}/status") as response:
                    if response.status == 200:
                        self._record(call, call.floor, await response.json(), {})
                    elif response.status not in (429, 503):
                        call.outcome = f"http_{response.status}"
                        self._record(call, call.floor, {}, {})
            except (aiohttp.ClientError, TimeoutError):
                continue


def run_clients(
    urls: list[str], seed: int, done: Event, answered: "Synchronized[int]", patience: float, output: Path
) -> None:
    """The clients' process. Once `done` is set they finish their workloads, and leave their records in `output`."""
    clients = Clients(urls, seed, done, answered, patience)
    uvloop.run(clients.run())
    output.write_bytes(msgspec.msgpack.encode(clients.calls))
