"""A cluster to send commands to, as the JSON of `POST /commands`: the bare core, or a replica in this process."""

import asyncio
import uuid
from contextlib import AsyncExitStack, contextmanager
from datetime import UTC, datetime, timedelta

import msgspec
import pytest

from gpuledger.replica.server import running
from ledger.core.model.commands import AnyCommand
from ledger.core.model.refusals import Refusal
from ledger.core.model.values import Actor
from ledger.core.rules import recall
from ledger.core.rules.decide import at_once, decide, expiring, overdue
from ledger.core.state import to_views
from ledger.core.state.state import State
from ledger.log import chain, read
from ledger.log.chain import PendingAppend, Position
from ledger.replica.submissions import NotLeading, Submission

ACTOR = Actor("test")


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def parse(command):
    return msgspec.json.decode(msgspec.json.encode(command), type=AnyCommand)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code, caught.value.reasons


class Core:
    """The rules alone. As a leader does, it forgets what has ended after each command, and recalls it from its log."""

    def __init__(self):
        self.state, self.now = State(), datetime(2026, 1, 1, tzinfo=UTC)
        self.position, self.stored, self.events = Position(), [], []

    def _decide(self, command):
        command, asked = parse(command), set()
        while ids := recall.unknown_ids(self.state, [command]) - asked:
            recall.recall(self.state, [event for event in self.events if event.data.id in ids])
            asked |= ids
        return decide(self.state, command, ACTOR, self.now)

    def format_for(self, command):
        """The format that a command's events would need. Nothing is changed."""
        mark = self.state.mark()
        try:
            return max((event.data.format for event, _ in self._decide(command).events), default=1)
        finally:
            self.state.take_back(mark)
            self.state.forget()

    def send(self, command):
        self.now += timedelta(seconds=1)
        try:
            decision = self._decide(command)
        finally:
            self.state.forget()
        self._append(decision)
        return decision

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)
        for id in overdue(self.state, self.now):
            if (decision := at_once(expiring(self.state, id, self.now))).events:
                self._append(decision)

    def _append(self, decision):
        new = PendingAppend(self.position, 1, self.now)
        new.add(decision.events)
        self.position = new.head
        self.stored += [(bytes.fromhex(row.hash), bytes(row.body)) for row in new.rows]
        self.events += [event for event, _ in decision.events]
        self.wrote = [event.data.type.removeprefix("allocation.") for event, _ in decision.events]

    def __getattr__(self, type):
        """`cluster.bind("a", attempt=1)` sends that command, and gives the view in its receipt."""
        subject = "path" if "queue" in type else {"lead": "name", "set_line": "order"}.get(type, "id")
        return lambda id, **fields: self.send({"type": type, subject: id, **fields}).result

    def view(self, id):
        return to_views.allocation_view(recall.allocations_from(self.events)[id])

    def device(self, id):
        return to_views.device_view(self.state, id)

    def queue(self, path):
        return to_views.queue_view(self.state, path)


class InProcess:
    """A real replica on a real database, driven from a test's own thread."""

    def __init__(self, database_url):
        self.database_url = database_url
        self.loop, self.stack = asyncio.new_event_loop(), AsyncExitStack()
        self.context = self.run(self.stack.enter_async_context(running(database_url, "http://127.0.0.1:1", 600)))
        self.database, self.queries = self.context.database, self.context.queries

    def run(self, awaitable):
        return self.loop.run_until_complete(awaitable)

    def close(self):
        self.run(self.stack.aclose())
        self.loop.close()

    def new_cluster(self):
        name = f"c-{uuid.uuid4().hex[:12]}"
        self.run(self.context.replica.projections.create_cluster(name))
        return name

    async def leading(self, cluster):
        cluster_replica = await self.context.replica.cluster(cluster)
        async with asyncio.timeout(60):
            while cluster_replica.writer is None:
                await cluster_replica.changed(0.05)
        return cluster_replica

    def submit(self, cluster, commands, atomic=False, actor=ACTOR):
        async def submit():
            for _ in range(5):
                try:
                    return await (await self.leading(cluster)).writer.submit(
                        Submission(actor, [*map(parse, commands)], atomic)
                    )
                except NotLeading:
                    await asyncio.sleep(0.05)
            raise NotLeading

        return self.run(submit())

    def stored(self, cluster):
        async def stored():
            cluster_replica = await self.leading(cluster)
            return [
                one
                async for chunk in read.chunks(self.database, cluster_replica.head.id, 0, cluster_replica.seq)
                for one in chunk
            ]

        return self.run(stored())


def lines(stored):
    return [msgspec.json.decode(chain.export_line(*one)) for one in stored]
