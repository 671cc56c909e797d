"""One run: three replicas, their clients and a database, troubled for a while and then left in peace."""

import asyncio
import logging
import random
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from types import SimpleNamespace
from unittest import mock

from api.http import dispatch
from ledger import LedgerError
from ledger.client import attempts, takeover
from ledger.core.model.values import Actor
from ledger.log import snapshots
from ledger.log.chain import envelope_of
from ledger.replica import calls, group, submissions, writer
from tests.simulation import faults, schedulers
from tests.simulation.checker import Checker
from tests.simulation.clients import CONTENDED, Aim, SimulatedClient, schedule, send_anything
from tests.simulation.log_model import Store
from tests.simulation.loop import Process, Scheduler
from tests.simulation.machines import Machine
from tests.simulation.network import Network
from tests.simulation.reads import Reads
from tests.support.command_generator import opening

START = datetime(2030, 1, 1, tzinfo=UTC).timestamp()
TROUBLED_LEASES = 20
TROUBLE = {"client": [0.1, 0.3, 0.3], "forward": [0.05, 0.2], "database": [0.01, 0.04, 0.1]}
# A scheduler needs many answers in a row to get as far as a preemption.
SCHEDULERS_TROUBLE = {"client": [0.03, 0.1], "forward": [0.02, 0.05], "database": [0.002, 0.01], "runtime": [0.1, 0.3]}
RECOVERY_SECONDS = 150
"""A replica that started during a step of a clock can leave a lease that is a minute off."""

# A small world would never reach these, so each run lowers some of them.
THRESHOLDS = [
    (submissions, "GROUP_COMMANDS", 2),
    (submissions, "SHARED_GROUP_COMMANDS", 2),
    (snapshots, "LEAST_EVENTS_APART", 10),
    (calls, "REMEMBERED", 3),
    (group, "CHAINED_AT_ONCE", 1),
    (writer, "LARGE_APPEND_EVENTS", 4),
    (writer, "EXPIRIES_A_COMMIT", 1),
    (dispatch, "LEADERLESS_SECONDS", 0.1),
]


@dataclass(frozen=True)
class Report:
    """`head` is the log's last hash, and `seconds` the virtual time at the end. They tell runs apart.

    `covered` counts what happened of terms and reservations.
    """

    seed: int
    violations: dict[str, str]
    faults: Counter
    outcomes: Counter
    covered: Counter
    types: frozenset[str]
    head: str
    seconds: float


def has_schedulers(seed):
    """In such a run, the clients are the copies of a scheduler. Random commands would free what their runtime runs."""
    return seed % 3 == 1


class World:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.lease, self.pooled = chance.choice([0.4, 0.7, 1.0]), chance.random() < 0.25
        self._has_schedulers = has_schedulers(seed)
        self.faults_a_second = chance.choice([0.2, 0.5] if self._has_schedulers else [0.2, 0.5, 1.5]) / self.lease
        self.scheduler, self.database_skew = Scheduler(), 0.0
        self.network = Network(self.scheduler, chance, self.lease)
        self.store = Store(lambda: datetime.fromtimestamp(self.true_time() + self.database_skew, UTC))
        self.machines = [Machine(self, f"http://r{number}") for number in range(3)]
        self.checker, self.aim, self.records = Checker(self), Aim(), []
        self.reads, self.covered = Reads(self.store), Counter()

    def true_time(self):
        return START + self.scheduler.now

    def machine_at(self, url):
        return self.machines[int(url.removeprefix("http://r")[0])]

    async def live(self):
        chance, patient = self.chance, SimulatedClient(self, timeout=3, retry_seconds=RECOVERY_SECONDS)
        for machine in self.machines:
            machine.start()
        await patient.batch(schedulers.opening(chance) if self._has_schedulers else [*opening(chance), CONTENDED])
        work = [asyncio.create_task(one) for one in (*self._clients(), self._operate())]
        trouble = SCHEDULERS_TROUBLE if self._has_schedulers else TROUBLE
        self.network.trouble = Counter({link: chance.choice(levels) for link, levels in trouble.items()})
        kinds = [kind for kind in faults.KINDS if chance.random() < 0.7] or faults.KINDS
        if self._has_schedulers and chance.random() < 0.75:  # A rewind would excuse the runtime's check.
            kinds = [kind for kind in kinds if kind != "rewind"] or ["crash"]
        await faults.Faults(self).inflict(kinds, until=self.scheduler.now + TROUBLED_LEASES * self.lease)
        self.network.trouble = Counter()
        for task in work[:-1]:
            task.cancel()
        try:
            await asyncio.wait_for(self._serves_again(patient), RECOVERY_SECONDS)
        except (LedgerError, TimeoutError) as error:
            self.checker.note("no_service", repr(error))
        await asyncio.sleep(4 * self.lease)  # for the last late message
        for task in work:
            if task.done() and not task.cancelled():
                task.result()

    def _clients(self):
        if self._has_schedulers:
            return [schedulers.submit(self), schedulers.elect(self)]
        kinds = send_anything, send_anything, send_anything, schedule, schedule, schedule
        return [kind(self, SimulatedClient(self, **self._patience())) for kind in kinds]

    def _patience(self):
        return {
            "timeout": self.lease * self.chance.choice([0.1, 0.3, 2]),
            "retry_seconds": self.lease * self.chance.choice([0, 1, 5]),
        }

    async def _operate(self):
        """Resumes the cluster some time after a pause, as someone would who has reconciled it. Rarely, pauses it."""
        while True:
            await asyncio.sleep(2 * self.lease)
            for machine in self.machines:
                paused = self.store.row.pause_reason is not None
                if machine.cluster and machine.cluster.writer and (paused or self.chance.random() < 0.03):
                    machine.process.create_task(_set_pause(machine.cluster.writer, stop=not paused))

    async def _serves_again(self, client):
        """A grant is made, and expires."""
        while True:
            id = f"last-{len(self.records)}"
            with suppress(LedgerError):
                await client.declare_node(id, devices=[{"id": id}])
                await client.declare_queue("root")
                await client.allocate(id, {"gpus": {}}, node=id, ttl_seconds=0.1)
                break
            await asyncio.sleep(self.lease)
        while id in self.aim.held() or id not in self.aim.allocations:
            await asyncio.sleep(self.lease)
            self.aim.catch_up(self.store)


async def _set_pause(leader, stop):
    with suppress(LedgerError):
        await leader.submit(submissions.Submission(Actor("operator"), pause=submissions.Pause("default", stop, "Why")))


def simulate(seed):
    world = World(seed)
    with ExitStack() as stack:
        for module, name, low in THRESHOLDS:
            if world.chance.random() < 0.5:
                stack.enter_context(mock.patch.object(module, name, low))
        # What the client makes up to tell processes apart goes into the log, so it too must come from the seed.
        names = SimpleNamespace(token_hex=lambda size: world.chance.randbytes(size).hex(), gethostname=str, getpid=int)
        stack.enter_context(mock.patch.multiple(takeover, secrets=names, socket=names, os=names))
        stack.enter_context(mock.patch.object(attempts, "secrets", names))
        for logger in map(logging.getLogger, ("ledger", "api")):
            stack.enter_context(mock.patch.multiple(logger, handlers=[world.checker], propagate=False))
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.ERROR)
        stack.callback(world.scheduler.close)
        life = Process(world.scheduler).create_task(world.live())
        world.scheduler.run(until=life)
        life.result()
        world.checker.finish()
        return _report(seed, world)


def _report(seed, world):
    told = Counter(type(one.error).__name__ if one.error else "acknowledged" for one in world.records if one.commits)
    types = frozenset(envelope_of(body).type for _, body in world.store.stored)
    violations, head = dict(world.checker.violations), world.store.row.hash.hex()
    return Report(
        seed, violations, Counter(world.network.faults), told, +world.covered, types, head, world.scheduler.now
    )
