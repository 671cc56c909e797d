"""What befalls machines and the database. The network's own faults are in `network.py`."""

import asyncio
from collections import Counter

from tests.simulation.clients import insist

YEAR = 365 * 24 * 3600


class Faults:
    """Each fault mends itself after a while, and several can be under way at once."""

    def __init__(self, world):
        self.world, self.chance = world, world.chance
        self._busy = set()
        self.quiet_until = 0.0

    async def inflict(self, kinds, until):
        world, running = self.world, []
        while world.scheduler.now < until:
            await asyncio.sleep(self.chance.expovariate(world.faults_a_second))
            kind = self.chance.choice(kinds)
            target = self._leader_mostly() if kind in OF_A_MACHINE else world.store
            part = (target, "clock") if kind.endswith("_clock") else target
            if part not in self._busy and world.scheduler.now >= self.quiet_until:
                world.network.faults[kind] += 1
                running.append(asyncio.create_task(self._alone(part, getattr(self, kind)(target))))
        await asyncio.gather(*running)

    async def _alone(self, part, fault):
        self._busy.add(part)
        await fault
        self._busy.remove(part)

    def _leader_mostly(self):
        leaders = [machine for machine in self.world.machines if machine.url == self.world.store.row.leader]
        return self.chance.choice(leaders if leaders and self.chance.random() < 0.6 else self.world.machines)

    async def _a_while(self):
        await asyncio.sleep(self.chance.random() ** 2 * 3 * self.world.lease)

    def _a_step(self):
        return self.chance.choice([-1, 1]) * 2 * (YEAR / 2) ** self.chance.random()

    async def crash(self, machine, silently=False):
        machine.kill(silently)
        await self._a_while()
        machine.start()

    async def lose_power(self, machine):
        await self.crash(machine, silently=True)

    async def terminate(self, machine):
        if machine.routes is not None:
            machine.process.create_task(machine.replica.retire())
        await asyncio.sleep(self.chance.random() * self.world.lease / 2)
        await self.crash(machine)

    async def freeze(self, machine):
        machine.process.freeze()
        await self._a_while()
        machine.process.thaw()

    async def partition(self, machine):
        cut = machine.process, self.chance.choice(["database", "forward"])
        self.world.network.cut.add(cut)
        await self._a_while()
        self.world.network.cut.discard(cut)

    async def skew_clock(self, machine):
        machine.skew = self._a_step()
        await self._a_while()
        machine.skew = 0.0

    async def step_clock(self, store):
        self.world.database_skew = self._a_step()
        await self._a_while()
        self.world.database_skew = 0.0

    async def fill_disk(self, store):
        store.full = True
        await self._a_while()
        store.full = False

    async def restart_database(self, store):
        store.crash()
        await self._a_while()
        self.world.checker.come_back(losing=0, objectors=[])

    async def rewind(self, store):
        """The replicas that can object are late to, each by its own part of the lease, but then nothing hinders them.

        One that is frozen, cut off or kept waiting by a lost message for the whole lease cannot, and is excused.
        """
        world, network = self.world, self.world.network
        seq, end = store.row.seq, world.scheduler.now + world.lease
        # Wait for an event that few have seen yet.
        while store.row.seq == seq and world.scheduler.now < end:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await asyncio.sleep(self.chance.random() * 0.03)
        store.crash()
        trouble, network.trouble = network.trouble, Counter()
        self.quiet_until = float("inf")
        await self._a_while()
        able = [one for one in world.machines if one not in self._busy and not network.waiting[one.process]]
        world.checker.come_back(losing=self.chance.choice([1, 2, 3, 5, 12]), objectors=able)
        for machine in able:
            machine.process.freeze()
            network.wire.call_later(self.chance.random() * world.lease / 3, machine.process.thaw)
        await asyncio.gather(asyncio.sleep(world.lease), *(insist(world, one, world.lease) for one in able))
        self.quiet_until = 0.0
        network.trouble = trouble


OF_A_MACHINE = ("crash", "lose_power", "terminate", "freeze", "partition", "skew_clock")
KINDS = (*OF_A_MACHINE, "step_clock", "fill_disk", "restart_database", "rewind")
