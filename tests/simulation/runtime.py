"""What runs the schedulers' workloads. It knows nothing of the ledger or of terms, and starts whatever it is sent."""

from ledger import BindFailed


class Runtime:
    """An attempt is an id and a number. `running` has the devices of each, and `barred` those that can never start."""

    def __init__(self, world):
        self.world, self.running, self.started, self.barred = world, {}, set(), set()

    async def ask(self, operation, *args):
        """Raises `Silence`, after which the request may still arrive."""
        return await self.world.network.call(
            "runtime", lambda connection: connection.reply(operation(*args)), self.world.lease / 2
        )

    def start(self, attempt, devices):
        world = self.world
        if attempt in self.barred:
            world.covered["late binds barred"] += 1
            return BindFailed("It was fenced.")
        if world.chance.random() < 0.1:
            self.barred.add(attempt)
            return BindFailed("No route.")
        for other, taken in self.running.items():
            if shared := set(taken) & set(devices):
                world.checker.note_unless_rewound("two_workloads", f"{attempt} started on {min(shared)} beside {other}")
        world.covered["workloads"] += 1
        self.running[attempt] = devices
        self.started.add(attempt)
        world.network.wire.call_later(world.chance.uniform(0.3, 5) * world.lease, self.stop, attempt)
        return None

    def look(self):
        return set(self.running)

    def fence(self, attempt):
        """Whether it has started. If not, it never will."""
        self.barred.add(attempt)
        return attempt in self.started

    def stop(self, attempt):
        self.barred.add(attempt)
        self.running.pop(attempt, None)
