"""Requests and their answers between simulated processes, which may be lost, late or repeated."""

import asyncio
from collections import Counter

from tests.simulation.loop import Process

# A lost message to the database stops a replica for seconds, and a run in which nothing is committed finds nothing.
FAULTS = {
    "client": ["late", "lost", "reset"],
    "forward": ["late", "lost", "reset"],
    "runtime": ["late", "late", "lost", "reset"],
    "database": ["late"] * 12 + ["reset"] * 4 + ["lost"],
}


class Refused(Exception):
    """No connection could be made, so nothing was sent."""


class Silence(Exception):
    """The request was sent, and the connection broke or the caller's time ran out."""


class Connection:
    """One request's. Each side may learn late, or never, what became of it."""

    def __init__(self, network, answer, faulty):
        self._network, self._answer, self._faulty = network, answer, faulty

    def reply(self, value):
        self._network.carry(self._faulty, "answer", self.reset, self._settle, value)

    def reset(self):
        self._network.wire.call_later(self._network.latency(), self._settle, Silence())

    def _settle(self, value):
        if not self._answer.done():
            self._answer.set_result(value)


class Network:
    """`trouble` has the chance that a message meets a fault, by link. `faults` counts these and all others."""

    def __init__(self, scheduler, chance, lease):
        self.wire, self.chance, self.lease = Process(scheduler), chance, lease
        self.trouble, self.faults = Counter(), Counter()
        self.waiting = Counter()
        """How many answers of the database each process waits for."""

        self.cut = set()
        """Pairs of a process and a kind of link, on which every message is lost."""

    def latency(self):
        return 0.0002 + self.chance.random() ** 4 * 0.004

    def _long_delay(self):
        """From 10 ms to four leases, and as often in each order of magnitude."""
        return 0.01 * (400 * self.lease) ** self.chance.random()

    def carry(self, link, what, reset, deliver, *args):
        delay = self.latency()
        if link and self.chance.random() < self.trouble[link]:
            fault = self.chance.choice(FAULTS[link])
            self.faults[f"{link} {what} {fault}"] += 1
            if fault == "reset":
                reset()
            if fault != "late":
                return
            delay = self._long_delay()
        self.wire.call_later(delay, deliver, *args)

    async def call(self, link, arrive, seconds, repeatable=False):
        """`arrive` gets a `Connection` when the request arrives. An exception that it replies with is raised here."""
        loop = asyncio.get_running_loop()
        answer = loop.create_future()
        connection = Connection(self, answer, link)
        if (loop, link) not in self.cut:
            self.carry(link, "request", connection.reset, arrive, connection)
        if repeatable and self.chance.random() < self.trouble[link]:
            self.faults[f"{link} request repeated"] += 1
            repeatable()
            unheard = Connection(self, loop.create_future(), None)
            self.wire.call_later(self._long_delay(), arrive, unheard)
        timer = loop.call_later(seconds, connection._settle, Silence())
        self.waiting[loop] += link == "database"
        try:
            value = await answer
        finally:
            self.waiting[loop] -= link == "database"
            timer.cancel()
        if isinstance(value, Exception):
            raise value
        return value
