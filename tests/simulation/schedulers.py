"""Copies of one scheduler on the real client, which stall, die and are deposed, and the jobs that they are given."""

import asyncio
from contextlib import suppress
from functools import partial
from itertools import count

from ledger import Invalid, LedgerError, NoCapacity, NotFound, QuotaExceeded, StaleTerm, WrongState
from tests.simulation.clients import SimulatedClient
from tests.simulation.loop import Process
from tests.simulation.network import Silence
from tests.simulation.runtime import Runtime
from tests.support.recount import HELD

NAME, URGENT, SPARE = "main", "root.urgent", "root.spare"
UNDOS = {"volumes": lambda allocation: None}
GPUS, MOST_JOBS, AT_ONCE = 6, 10, 3


def opening(chance):
    """In some runs it is a quota that runs out first."""
    node = {"type": "declare_node", "resources": {"cpu_milli": 4000}}
    return [
        *(node | {"id": id, "devices": [{"id": id + gpu} for gpu in "01"]} for id in "abc"),
        {"type": "declare_queue", "path": "root", "max": chance.choice([{}, {}, {"gpu_milli": 5000}])},
        {"type": "declare_queue", "path": URGENT, "guaranteed": {"gpu_milli": 4000}},
        {"type": "declare_queue", "path": SPARE},
    ]


def _connect(world):
    """One for each task, since a simulated client makes one call at a time."""
    timeout, retry_seconds = world.chance.choice([0.05, 0.2]), world.chance.choice([0, 1, 3])
    return SimulatedClient(world, timeout=timeout * world.lease, retry_seconds=retry_seconds * world.lease)


async def submit(world):
    """More than fits. Spare jobs fill the GPUs, and urgent ones and gangs come to need them."""
    chance, client = world.chance, _connect(world)
    for number in count():
        world.aim.catch_up(world.store)
        commands, live = [], sum(one["state"] != "released" for one in world.aim.allocations.values())
        for id in (f"job-{number}-{place}" for place in range(MOST_JOBS - live)):
            ask = {"queue": URGENT if number and chance.random() < 0.4 else SPARE, "gpus": chance.choice([1, 1, 2])}
            ask["resources"] = {"cpu_milli": chance.choice([1000, 1000, 2000, 3000])}
            if chance.random() < 0.15:
                commands.append({"type": "declare_application", "id": id, "queue": ask["queue"], "min_members": 2})
                commands += [{"type": "ask", "id": id + m, "ask": ask | {"gpus": 1, "application": id}} for m in "ab"]
            else:
                commands.append({"type": "ask", "id": id, "ask": ask})
        if commands:
            with suppress(LedgerError):
                await client.batch(commands)
        await asyncio.sleep(chance.random() * world.lease)


async def elect(world):
    """Starts a copy whenever the last one seems gone, and often when it is not. Sometimes two believe that they won."""
    chance, runtime, copies = world.chance, Runtime(world), []
    try:
        while True:
            copies += [SchedulerCopy(world, runtime) for _ in range(chance.choice([1, 1, 2]))]
            end = world.scheduler.now + chance.uniform(1, 4) * world.lease
            while world.scheduler.now < end and any(copy.is_working for copy in copies):  # noqa: ASYNC110
                await asyncio.sleep(0.05 * world.lease)
            for copy in copies:
                if copy.is_working and chance.random() < 0.5:
                    copy.fail()
    finally:
        for copy in copies:
            copy.process.kill()


class SchedulerCopy:
    """One process. It learns that it was deposed only from `stale_term`, and finishes what it is doing even then."""

    def __init__(self, world, runtime):
        self.world, self.chance, self.runtime = world, world.chance, runtime
        self.process, self.term, self.over = Process(world.scheduler), None, False
        self._busy, self._sent = set(), set()
        self._spawn(self._lead())

    @property
    def is_working(self):
        return not (self.over or self.process.frozen)

    def fail(self):
        """It is killed, or frozen for long enough to be replaced."""
        if self.chance.random() < 0.25:
            self.world.network.faults["kill_scheduler"] += 1
            self.process.kill()
        else:
            self.world.network.faults["freeze_scheduler"] += 1
            self.process.freeze()
            self.world.network.wire.call_later(self.chance.uniform(0.2, 3) * self.world.lease, self.process.thaw)

    def _spawn(self, work, ids=()):
        async def guarded():
            try:
                await work
            except StaleTerm:
                self.over = True
            except Exception as error:
                if isinstance(error, Invalid) or not isinstance(error, LedgerError | Silence):
                    self.world.checker.note("error_logged", f"a scheduler raised {error!r}")
            self._busy.difference_update(ids)

        self._busy.update(ids)
        self.process.create_task(guarded()).add_done_callback(lambda _: work.close())

    def _client(self):
        return _connect(self.world).as_term(NAME, self.term)

    async def _lead(self):
        try:
            client = _connect(self.world)
            self.term = await (self._take_over if self.chance.random() < 0.5 else self._only_lead)(client)
            while not self.over:
                with suppress(LedgerError, Silence):
                    self._see((await client.state()).allocations, await self.runtime.ask(self.runtime.look))
                await asyncio.sleep(self.chance.random() * 0.3 * self.world.lease)
        finally:
            self.over = True

    async def _take_over(self, client):
        return (await client.take_over(NAME, fence=self._fence, undos=UNDOS)).term.term

    async def _only_lead(self, client):
        """It settles nothing, and so depends on the ledger to refuse what is not safe."""
        after, holder = 0, f"copy-{self.chance.getrandbits(64)}"
        with suppress(NotFound):
            after = (await client.scheduler(NAME)).term
        return (await client.lead(NAME, holder, after)).result.term

    async def _fence(self, one):
        return await self.runtime.ask(self.runtime.fence, (one.id, one.attempt))

    def _see(self, allocations, running):
        eagerness = 0.7 if sum(len(one.devices) for one in allocations if one.state in HELD) < GPUS else 0.15
        for one in self.chance.sample(allocations, len(allocations)):
            if one.id in self._busy:
                continue
            runs = (one.id, one.attempt) in running
            if one.state == "pending":
                gang = [other for other in allocations if one.application and other.application == one.application]
                ids = [other.id for other in gang or [one] if other.state == "pending"]
                if self._busy.isdisjoint(ids) and len(self._busy) < AT_ONCE and self.chance.random() < eagerness:
                    self._spawn(self._place(one, ids, allocations), ids)
            elif one.state in ("allocated", "binding"):
                self._spawn(self._clear_up(one, runs), [one.id])
            elif one.state == "released":
                self._spawn(self._client().settle(one, UNDOS), [one.id])
            elif one.state == "releasing" or not runs:
                self._spawn(self._stop(one), [one.id])

    async def _place(self, one, ids, allocations):
        client, options = self._client(), {"ttl_seconds": self.world.lease, "undos": UNDOS}
        try:
            if self.chance.random() < 0.03:  # Its owner has given up.
                await client.release(one.id, one.attempt)
            elif one.application:
                async with client.gang_binding(one.application, [{"id": id} for id in ids], **options) as grants:
                    for grant in grants:
                        await self._bind(grant)
            else:
                async with client.binding(one.id, **options) as grant:
                    await self._bind(grant)
        except (NoCapacity, QuotaExceeded):
            if one.queue == URGENT and (not one.reservation or self.chance.random() < 0.3):
                await self._preempt(client, one, allocations)

    async def _bind(self, grant):
        async def start():
            self._sent.add(attempt := (grant.id, grant.attempt))
            if self.chance.random() < 0.1:
                self.fail()
                await asyncio.sleep(0)
            await self.runtime.ask(self.runtime.start, attempt, grant.devices)

        if self.chance.random() < 0.2:
            await grant.step("volumes", lambda: None, undo=lambda: None)
        await grant.bind_with(start)

    async def _preempt(self, client, one, allocations):
        by, seconds = one.application or one.id, self.chance.choice([0.3, 2, 5]) * self.world.lease
        victims = [other for other in allocations if other.queue == SPARE and other.state in ("binding", "bound")]
        if victims and self.chance.random() < 0.5:
            victim = self.chance.choice(victims)
            await client.evict(victim.id, victim.attempt, "preempted", by=by, reserve_seconds=seconds)
        elif plan := (await (client.explain_gang if one.application else client.explain)(by)).plan:
            await (client.preempt_gang if one.application else client.preempt)(by, plan, reserve_seconds=seconds)

    async def _clear_up(self, one, runs):
        """For a grant that it is not binding. Unless it sent a start itself, it first tries to just roll that back."""
        client = self._client()
        if not runs and (one.id, one.attempt) not in self._sent:
            with suppress(WrongState):
                return await client.rollback(one.id, one.attempt)
        if await self._fence(one):
            return await client.bind(one.id, one.attempt)
        return await client.rollback(one.id, one.attempt, verified=True)

    async def _stop(self, one):
        await self.runtime.ask(self.runtime.stop, (one.id, one.attempt))
        requeue = one.state == "releasing"
        release = partial(self._client().release, one.id, one.attempt, requeue=requeue)
        try:
            await release()
        except WrongState:
            await release(verified=True)
        if requeue:
            self._spawn(self._again(release))

    async def _again(self, release):
        """As from a work queue that delivers at least once."""
        await asyncio.sleep(self.chance.uniform(0.5, 4) * self.world.lease)
        await release()
