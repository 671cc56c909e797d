"""A made-up week of a small cluster. It is played against the ledger's rules, so all its commands are accepted."""

import heapq
import random
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import count
from typing import Any

from msgspec.structs import replace

from ledger.core.model import commands as cmd
from ledger.core.model.refusals import NoCapacity, QuotaExceeded
from ledger.core.model.values import Actor, Ask, Device, Gpus
from ledger.core.rules.decide import decide
from ledger.core.state.state import State

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
NEW_NODE = "h100-05"
"""It arrives as the week ends, so it is free for the story."""

# model: nodes, GPUs of each, MiB of each GPU
_MACHINES = {"H100": (4, 8, 81_559), "A100": (6, 8, 40_960), "L4": (6, 4, 23_034)}
# path: GPUs guaranteed, GPUs at most
_QUEUES = {
    "root.research": (48, 80),
    "root.research.language": (32, 56),
    "root.research.vision": (16, 32),
    "root.serving": (16, 24),
    "root.notebooks": (2, 8),
}
# name, queue, jobs in the week, usual hours, the sizes to choose from
_WORK = (
    ("finetune", "root.research.language", 130, 7, (Gpus(2, models=("H100", "A100")), Gpus(4), Gpus(8))),
    ("segment", "root.research.vision", 200, 6, (Gpus(1, models=("A100",)), Gpus(2, models=("A100",)), Gpus(4))),
    ("infer", "root.serving", 90, 26, (Gpus(1, models=("L4",)), Gpus(1, 500, models=("L4",)))),
    ("notebook", "root.notebooks", 260, 5, (Gpus(1, 250), Gpus(1, 500))),
)
_FAILURES = ("the volume is attached to another node", "the image could not be pulled", "the pod was deleted")

Script = Iterator[float]
"""Sends commands, and yields the seconds to wait between them."""


class _Week:
    def __init__(self, end: datetime, seed: int) -> None:
        self.end, self.now, self.chance = end, end - timedelta(days=7), random.Random(seed)
        self.state = State()
        self.commands: list[cmd.Command] = []
        self._due: list[tuple[datetime, int, Script]] = []
        self._order = count()

    def send(self, command: cmd.Command) -> Any:
        command = replace(command, time=self.now)
        result = decide(self.state, command, Actor("demo"), self.now).result
        self.commands.append(command)
        return result

    def later(self, seconds: float, script: Script) -> None:
        heapq.heappush(self._due, (self.now + timedelta(seconds=round(seconds)), next(self._order), script))

    def play(self) -> None:
        while self._due and self._due[0][0] < self.end:
            self.now, _, script = heapq.heappop(self._due)
            if (pause := next(script, None)) is not None:
                self.later(pause, script)
        self.now = self.end

    def declare(self, node: str, model: str) -> None:
        _, gpus, memory_mib = _MACHINES[model]
        devices = tuple(Device(f"{node}-gpu{index}", index, model, memory_mib) for index in range(gpus))
        self.send(cmd.DeclareNode(id=node, labels={"rack": f"r{int(node[-2:]) % 3 + 1}"}, devices=devices))

    def wait_for(self, grant: cmd.Allocate | cmd.AllocateGang) -> Script:
        while True:
            try:
                # A grant made in the last moments would stay unbound for as long as the demo runs.
                if self.end - self.now > timedelta(minutes=5):
                    self.send(grant)
                    return
            except (NoCapacity, QuotaExceeded):
                pass
            yield 20 * MINUTE

    def job(self, id: str, ask: Ask, seconds: float) -> Script:
        self.send(cmd.RecordAsk(id=id, ask=ask))
        for attempt in count(1):
            yield self.chance.uniform(1, 30)
            yield from self.wait_for(cmd.Allocate(id=id, attempt=attempt))
            self.send(cmd.Prebind(id=id, attempt=attempt, steps=("volumes",)))
            yield self.chance.uniform(2, 40)
            if self.chance.random() > 0.06:
                break
            self.send(cmd.Rollback(id=id, attempt=attempt, errors=(self.chance.choice(_FAILURES),)))
            self.send(cmd.Undo(id=id, attempt=attempt, step="volumes"))
        self.send(cmd.Bind(id=id, attempt=attempt))
        yield seconds
        if self.chance.random() < 0.05:
            self.send(cmd.Evict(id=id, attempt=attempt, reason="preempted"))
            yield 30
            self.send(cmd.Release(id=id))
        else:
            self.send(cmd.Release(id=id, reason="completed" if self.chance.random() < 0.9 else "failed"))

    def gang(self, id: str, seconds: float) -> Script:
        queue, members = "root.research.language", [f"{id}-worker-{number}" for number in range(2)]
        self.send(cmd.DeclareApplication(id=id, queue=queue, min_members=len(members)))
        for member in members:
            ask = Ask(member, queue, id, {"team": "language"}, gpus=Gpus(8, models=("H100",)))
            self.send(cmd.RecordAsk(id=member, ask=ask))
        yield from self.wait_for(cmd.AllocateGang(id=id, members=tuple(map(cmd.Member, members))))
        for member in members:
            self.send(cmd.Bind(id=member, attempt=1))
        yield seconds
        for member in members:
            self.send(cmd.Release(id=member, reason="completed"))
        self.send(cmd.EndApplication(id=id, outcome="completed"))

    def intruder(self, id: str, seconds: float) -> Script:
        """Someone starts a process by hand on a GPU that is taken."""
        device = next(id for id, load in sorted(self.state.device_loads.items()) if load.milli == 1000)
        ask = Ask("python (started by hand)", gpus=Gpus())
        self.send(cmd.Adopt(id=id, ask=ask, node=self.state.devices[device].node, devices=(device,)))
        yield seconds
        self.send(cmd.Release(id=id))

    def faults(self) -> Script:
        self.send(cmd.SetNodeStatus(id="a100-03", cordoned=True, reason="driver upgrade"))
        yield 9 * HOUR
        self.send(cmd.SetNodeStatus(id="a100-03", cordoned=False))
        yield 3 * DAY
        self.send(cmd.SetDeviceHealth(id="a100-05-gpu6", healthy=False, reason="Xid 79: fell off the bus"))


def earlier_runs(month: datetime, seed: int = 1) -> list[cmd.Command]:
    """Finished runs in the first twenty days of a month, which no week that ends after that month reaches."""
    chance = random.Random(seed)
    runs: list[cmd.Command] = []
    for card in range(_MACHINES["A100"][1]):
        for model, (name, queue, *_) in zip(("h100", "a100", "l4"), _WORK, strict=False):
            for day in range(0, 20, 2):
                node, start = f"{model}-0{card % 4 + 1}", month + timedelta(days=day, hours=chance.randrange(8))
                run = cmd.Adopt(
                    f"{name}-early-{card}-{day}", node, Ask(name, queue, gpus=Gpus()), (f"{node}-gpu{card // 4}",)
                )
                runs.append(
                    replace(
                        run,
                        started_at=start,
                        ended_at=start + timedelta(hours=chance.randrange(1, 40)),
                        reason="completed",
                    )
                )
    return runs


def generate(end: datetime, seed: int = 1) -> list[cmd.Command]:
    """The commands of the seven days up to `end`, each with its `time`."""
    week = _Week(end, seed)
    for model, (nodes, _, _) in _MACHINES.items():
        for number in range(1, nodes + 1):
            week.declare(f"{model.lower()}-{number:02}", model)
    for path, (least, most) in _QUEUES.items():
        week.send(cmd.DeclareQueue(path=path, guaranteed={"gpu_milli": least * 1000}, max={"gpu_milli": most * 1000}))
    for name, queue, jobs, hours, sizes in _WORK:
        for number, at in enumerate(sorted(week.chance.uniform(0, 7 * DAY) for _ in range(jobs))):
            id = f"{name}-{number:03}"
            ask = Ask(id, queue, labels={"team": queue.rpartition(".")[2]}, gpus=week.chance.choice(sizes))
            week.later(at, week.job(id, ask, hours * HOUR * week.chance.lognormvariate(0, 0.7)))
    for number in range(3):
        week.later(number * 3 * DAY + HOUR, week.gang(f"pretrain-{number}", 30 * HOUR))
    week.later(2 * DAY, week.faults())
    week.later(4.5 * DAY, week.intruder("by-hand-1", 3 * HOUR))
    week.play()
    week.declare(NEW_NODE, "H100")
    return week.commands
