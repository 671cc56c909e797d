"""A busy cluster's year, written straight into Postgres: the ledger's own rules decide, with no server in between."""

import asyncio
import heapq
import random
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from itertools import count, islice

from ledger.core.model import commands as cmd
from ledger.core.model.refusals import NoCapacity
from ledger.core.model.values import Actor, Ask, Device, Gpus
from ledger.core.rules.decide import decide
from ledger.core.state import snapshot
from ledger.core.state.state import State
from ledger.log import append, chain, snapshots
from ledger.log.chain import PendingAppend, Position
from ledger.log.database import Database
from projections.read_models import generations
from projections.read_models.catalogue import PROJECTIONS

START, YEAR, HOUR = datetime(2024, 1, 1, tzinfo=UTC), 366 * 86_400, 3600
EVENTS_A_NODE, EVENTS_A_JOB, CHUNK_COMMANDS = 8_000, 4.2, 5_000
MODELS = {"NVIDIA-H100-80GB-HBM3": "2.49", "NVIDIA-A100-SXM4-80GB": "1.29", "NVIDIA-L40S": "0.86"}
QUEUES = [f"root.team-{number:02}" for number in range(24)]
SIZES = {Gpus(1, 250): 10, Gpus(1, 500): 10, Gpus(1): 58, Gpus(2): 12, Gpus(4): 7, Gpus(8): 3}
ENDINGS = {"completed": 80, "stopped": 8, "failed": 9, "out_of_memory": 2, "node_failed": 1}
ACTORS = [Actor(name) for name in ("scheduler-a", "scheduler-b", "watcher")]

Story = Iterator[cmd.Command | float]
"""Commands, and between them the seconds that pass."""


class Year:
    """It has a node of eight GPUs for every 8,000 events, so a smaller year is that of a smaller cluster."""

    def __init__(self, events: int, start: datetime = START) -> None:
        self.state, self.now, self.random = State(), start, random.Random(1)
        self.end = start + timedelta(seconds=YEAR)
        self.jobs = int(events / EVENTS_A_JOB)
        self.nodes = [f"gpu-node-{number:04}.us-east.internal" for number in range(max(4, events // EVENTS_A_NODE))]
        self._due: list[tuple[datetime, int, Story]] = []
        self._order = count()

    def events(self) -> Iterator[list]:
        """Those of each command. One that finds no room is refused inside its story."""
        self._begin(self._arrivals())
        while self._due and self._due[0][0] < self.end:
            self.now, _, story = heapq.heappop(self._due)
            step = next(story, None)
            while isinstance(step, cmd.Command):
                try:
                    yield decide(self.state, step, self.random.choice(ACTORS), self.now).events
                except NoCapacity as refusal:
                    step = story.throw(refusal)
                else:
                    step = next(story, None)
            if step is not None:
                self._begin(story, step)

    def _begin(self, story: Story, after: float = 0) -> None:
        heapq.heappush(self._due, (self.now + timedelta(seconds=after), next(self._order), story))

    def _id(self) -> str:
        return str(uuid.UUID(int=self.random.getrandbits(128), version=4))

    def _pick(self, weights: dict):
        return self.random.choices([*weights], [*weights.values()])[0]

    def _arrivals(self) -> Story:
        yield from map(cmd.DeclareQueue, QUEUES)
        for number, node in enumerate(self.nodes):
            model = [*MODELS][number % len(MODELS)]
            yield cmd.DeclareNode(node, devices=tuple(Device(f"GPU-{self._id()}", n, model, 81_559) for n in range(8)))
            self._begin(self._upkeep(node))
        self._begin(self._rates())
        while True:
            self._begin(self._pick({self._job: 94, self._guess: 4, self._finished_run: 2})(self._id(), self._ask()))
            yield self.random.expovariate(self.jobs / YEAR)

    def _rates(self) -> Story:
        for rest in count(100):
            yield cmd.SetRates("USD", self.now, dict(list(MODELS.items())[:-1]) | {"*": f"0.{rest}"})
            yield 20 * 24 * HOUR

    def _upkeep(self, node: str) -> Story:
        while True:
            yield self.random.expovariate(1 / (20 * 24 * HOUR))
            device, drain = self.random.choice(self.state.nodes[node].devices), self.random.random() < 0.6
            yield (
                cmd.SetNodeStatus(node, cordoned=True, reason="drain") if drain else cmd.SetDeviceHealth(device, False)
            )
            yield self.random.uniform(1, 24) * HOUR
            yield cmd.SetNodeStatus(node, cordoned=False) if drain else cmd.SetDeviceHealth(device, True)

    def _ask(self) -> Ask:
        queue, number = self.random.choice(QUEUES), self.random.randrange(400)
        labels = {"app.kubernetes.io/name": f"trainer-{number}", "user": f"u{number % 150:03}", "team": queue[5:]}
        labels |= {"gpuledger.io/kind": "pod", "gpuledger.io/namespace": queue[5:]}
        name = f"{queue[5:]}/trainer-{number}-{self.random.getrandbits(40):010x}"
        return Ask(name, queue, labels=labels, gpus=self._pick(SIZES))

    def _length(self) -> float:
        return self.random.lognormvariate(1.8, 1.5) * HOUR

    def _job(self, id: str, ask: Ask) -> Story:
        yield cmd.RecordAsk(id, ask)
        yield self.random.lognormvariate(4, 3)
        for attempt in count(1):
            if not (yield from self._granted(id, attempt)):
                yield cmd.Release(id, reason="cancelled")
                return
            yield self.random.uniform(0.1, 5)
            if self.random.random() > 0.1:
                break
            yield cmd.Rollback(id, attempt)
        yield cmd.Bind(id, attempt)
        yield self._length()
        if self.random.random() < 0.05:
            # One that makes way for a guess's real devices goes on under another number.
            yield cmd.Evict(id, self.state.allocations[id].attempt, "preempted")
            yield 30
        late = self.now - timedelta(minutes=10) if self.random.random() < 0.05 else None
        yield cmd.Release(id, reason=self._pick(ENDINGS), ended_at=late)

    def _granted(self, id: str, attempt: int) -> Story:
        """Returns whether it was, before its owner gave up."""
        for patience in range(0 if self.random.random() < 0.03 else 4):
            try:
                yield cmd.Allocate(id, attempt=attempt)
                return True
            except NoCapacity:
                yield 3**patience * HOUR
        return False

    def _guess(self, id: str, ask: Ask) -> Story:
        """It is seen a minute late, and its devices a minute after that."""
        node, since = self.random.choice(self.nodes), self.now - timedelta(minutes=1)
        yield cmd.Adopt(id, node, ask, started_at=since)
        yield 60
        yield cmd.Adopt(id, node, devices=self.state.grant(id).devices, corrects=True)
        yield self._length()
        yield cmd.Release(id, reason=self._pick(ENDINGS))

    def _finished_run(self, id: str, ask: Ask) -> Story:
        node, asked_at = self.random.choice(self.nodes), self.now
        devices = tuple(self.random.sample(self.state.nodes[node].devices, ask.gpus.count))
        yield self.random.expovariate(1 / 600)
        started_at = self.now
        yield self._length()
        times = {"asked_at": asked_at, "started_at": started_at, "ended_at": self.now}
        yield self.random.expovariate(1 / (48 * HOUR))
        inventory = tuple(self.state.devices[device].spec for device in devices)
        yield cmd.Adopt(id, node, ask, devices=devices, inventory=inventory, reason=self._pick(ENDINGS), **times)


async def write_year(url: str, cluster: str, events: int, start: datetime = START) -> int:
    """Returns how many events it came to. Postgres writes some while the next are decided."""
    year, head = Year(events, start), Position()
    async with Database(url) as database, await database.connect() as connection:
        id = await connection.value(
            "INSERT INTO gpuledger.clusters (name, epoch, seq, hash, format) VALUES (%s, 1, 0, %s, %s) RETURNING id",
            [cluster, head.hash, chain.FORMAT],
        )
        serving = await generations.begin(connection, id, PROJECTIONS)
        buffer, commands = generations.ProjectionBuffer(year.state, serving), year.events()

        def next_chunk() -> list[append.Part]:
            nonlocal head
            new = PendingAppend(head, 1, year.now)
            for decided in islice(commands, CHUNK_COMMANDS):
                new.add(decided)
            head = new.head
            year.state.forget()
            return append.event_parts(id, new.rows) + buffer.end()

        with connection.deadline(None):
            await connection.execute("SET enable_seqscan = off; SET jit = off; SET synchronous_commit = off")
            parts = next_chunk()
            while parts:
                _, parts = await asyncio.gather(append.write_unfenced(connection, parts), asyncio.to_thread(next_chunk))
            await snapshots.save(connection, id, head, await snapshots.compress(snapshot.capture(year.state)))
            async with connection.transaction():
                await generations.serve(connection, id, serving)
                moved = "UPDATE gpuledger.clusters SET seq = %s, hash = %s WHERE id = %s"
                await connection.execute(moved, [head.seq, head.hash, id])
    return head.seq
