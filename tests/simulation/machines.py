"""A machine that runs the real replica and command routes, and the HTTP that leads to it."""

import asyncio
from urllib.parse import unquote, urlsplit

from starlette.responses import Response

from api.http.commands import CommandRoutes
from api.http.dispatch import Dispatcher
from api.http.pacing import Pacing
from api.http.relay import FORWARD_SECONDS, UNANSWERED
from ledger.core.model.refusals import OutcomeUnknown
from ledger.core.model.values import Actor
from ledger.log.errors import DatabaseError
from ledger.log.lease import Candidate
from ledger.replica.clock import Clock
from ledger.replica.replica import Replica
from tests.simulation.log_model import NAME, ModelLog
from tests.simulation.loop import Process
from tests.simulation.network import Refused, Silence
from tests.simulation.rows import Projections


class Machine:
    """`skew` is how far its wall clock is ahead. `process` is None while the replica does not run."""

    def __init__(self, world, url):
        self.world, self.url, self.skew = world, url, 0.0
        self.process = self.replica = self.routes = None
        self._open = {}

    @property
    def cluster(self):
        return self.replica.clusters.get(NAME) if self.process and self.replica else None

    def start(self):
        self.process, self.replica, self.routes = Process(self.world.scheduler), None, None
        self.process.create_task(self._boot())

    async def _boot(self):
        world = self.world
        candidate = Candidate(self.url, world.lease, world.chance.getrandbits(62))
        clock = Clock(self._monotonic, lambda: world.true_time() + self.skew)
        self.replica = Replica(ModelLog(world.store, world.network, world.pooled), Projections(), candidate, clock)
        while True:
            try:
                await self.replica.start()
                break
            except DatabaseError:  # The real one exits, and is started again.
                await asyncio.sleep(0.2)
        self.routes = CommandRoutes(None, Dispatcher(self.replica, Relay(world)), Pacing())

    def _monotonic(self):
        """Work takes time, or the writer would never pause inside a group."""
        self.world.scheduler.now += 0.005 if self.world.chance.random() < 0.01 else 0.00001
        return self.world.scheduler.now

    def kill(self, silently=False):
        """A machine that loses power closes no connection."""
        self.process.kill()
        if not silently:
            self.world.store.locks.discard(self.replica and self.replica.candidate.key)
            for connection in self._open:
                connection.reset()
        self.process, self._open = None, {}

    async def send(self, link, method, url, headers, body, seconds, repeatable=False):
        """The status, headers and body of the answer."""
        process, routes = self.process, self.routes
        if process is None or routes is None:
            raise Refused
        path = urlsplit(url)
        scope = {
            "type": "http",
            "method": method,
            "path": unquote(path.path),
            "raw_path": path.path.encode(),
            "query_string": path.query.encode(),
            "headers": [(name.lower().encode(), value.encode()) for name, value in headers.items()],
        }
        # Each call has a token of its own, so the log says which call wrote what.
        scope["actor"] = Actor(dict(scope["headers"])[b"authorization"].decode())

        def arrive(connection):
            if process is not self.process:
                return connection.reset()
            self._open[connection] = None
            return process.create_task(self._serve(routes, dict(scope), body or b"", connection))

        return await self.world.network.call(link, arrive, seconds, repeatable)

    async def _serve(self, routes, scope, body, connection):
        if scope["method"] == "GET":
            self._open.pop(connection, None)
            connection.reply(self.world.reads.answer(scope))
            return
        messages = []

        async def receive():
            return {"type": "http.request", "body": body}

        async def send(message):
            messages.append(message)

        await routes(scope, receive, send)
        self._open.pop(connection, None)
        headers = {name.decode(): value.decode() for name, value in messages[0]["headers"]}
        connection.reply((messages[0]["status"], headers, b"".join(message["body"] for message in messages[1:])))


class Relay:
    """`api.http.dispatch.Relay`."""

    def __init__(self, world):
        self._world = world

    async def send(self, method, url, headers, body):
        try:
            answer = await self._world.machine_at(url).send("forward", method, url, headers, body, FORWARD_SECONDS)
        except Refused:
            return None
        except Silence:
            raise OutcomeUnknown(UNANSWERED) from None
        return Response(answer[2], answer[0], answer[1])
