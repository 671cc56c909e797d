"""The real async client on the simulated network, what it was told, and the work that it sends."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote

import msgspec

from ledger import AsyncClient, LedgerError, OutcomeUnknown
from ledger.client.wire import COPY_HEADER, HttpResponse, NoAnswer
from tests.simulation.network import Refused, Silence
from tests.support.command_generator import KINDS, CommandGenerator
from tests.support.ledgers import lines
from tests.support.recount import Recount

CONTENDED = {"type": "declare_node", "id": "contended", "devices": [{"id": "c0"}, {"id": "c1"}]}


@dataclass
class Record:
    """One call. `receipt` or `error` is what its caller was told, when the log had taken `commits` appends."""

    name: str
    commands: list[dict]
    unanswered: bool = False
    repeated: bool = False
    receipt: dict | None = None
    error: LedgerError | None = None
    commits: int | None = None


def _commands(call):
    """What a call sends, as in a batch."""
    body = msgspec.json.decode(call.body or b"{}")
    match [unquote(part) for part in call.path.split("/")[4:]]:
        case ["commands"]:
            return body["commands"]
        case ["schedulers", name, verb]:
            return [body | {"type": verb, "name": name}]
        case ["allocations", id, verb]:
            return [body | {"type": verb, "id": id}]
        case ["applications", id, "allocate" | "preempt" as verb]:
            return [body | {"type": f"{verb}_gang", "id": id}]
    return [body | {"type": f"{call.method} {call.path}"}]


class _Transport:
    def __init__(self, client):
        self._client = client

    async def send(self, request):
        world, record = self._client.world, self._client.record

        def repeat():
            record.repeated = True

        # Nothing can void the repetition of a copy that names no term: see docs/faults.md.
        pinned = request.headers.get(COPY_HEADER, "").count(" ") == 2
        headers = {**request.headers, "authorization": record.name}
        sent = request.method, request.url, headers, request.body, request.read_seconds
        try:
            status, headers, body = await world.machine_at(request.url).send("client", *sent, pinned and repeat)
        except (Refused, Silence) as error:
            record.unanswered |= isinstance(error, Silence)
            raise NoAnswer(error, sent=isinstance(error, Silence)) from None
        record.unanswered |= status == OutcomeUnknown.status
        return HttpResponse(request, status, "", headers, body)


class SimulatedClient(AsyncClient):
    """For one call at a time."""

    def __init__(self, world, machines=None, **options):
        self.world, self.record = world, None
        urls = [machine.url for machine in machines or world.machines]
        super().__init__(world.chance.sample(urls, len(urls)), **options)
        replicas = self._replicas
        replicas.monotonic, replicas.uniform = lambda: world.scheduler.now, world.chance.uniform
        self._exchange, replicas.exchange = replicas.exchange, self._recorded

    def _open(self, tls):
        self._transport = _Transport(self)

    def _recorded(self, call):
        if call.method == "GET":
            self.record = Record("reader", [])
            return (yield from self._exchange(call))
        self.record = record = Record(f"call-{len(self.world.records)}", _commands(call))
        self.world.records.append(record)
        if self.world.chance.random() < 0.1:
            self._replicas._terms.clear()  # as in a program that has just started
        try:
            response = yield from self._exchange(call)
        except LedgerError as error:
            record.error, record.commits = error, self.world.checker.commits
            raise
        record.receipt, record.commits = msgspec.json.decode(response.content), self.world.checker.commits
        return response


class Aim(Recount):
    """What the log says just now, for the generator to aim with. The checker does the checking."""

    def catch_up(self, store):
        if not store.contains(getattr(self, "position", store.head(None).position)):
            self.__init__()
        for event in lines(store.stored[self.seq :]):
            family, _, verb = event["type"].partition(".")
            self.seq += 1
            with suppress(AssertionError, LookupError):
                getattr(self, "_" + family)(verb, event["data"], event)
        self.position = store.head(None).position

    def _require_allowed(self, one):
        pass


async def send_anything(world, client):
    """Random commands of every kind, alone and in batches."""
    chance = world.chance
    generator = CommandGenerator(chance, world.aim)
    while True:
        await asyncio.sleep(chance.random() ** 2 * world.lease / 2)
        world.aim.catch_up(world.store)
        commands = [generator.command(kind) for kind in chance.choices(KINDS, k=chance.choice([1, 1, 2, 4]))]
        for command in commands:
            if command.get("ttl_seconds"):
                command["ttl_seconds"] = chance.uniform(0.1, 3)
        with suppress(LedgerError):
            await client.batch(commands, atomic=chance.random() < 0.4, resend=chance.random() < 0.9)


async def insist(world, machine, seconds):
    """Asks one replica again and again for a grant that always fits."""
    client, end = SimulatedClient(world, [machine], timeout=seconds, retry_seconds=0), world.scheduler.now + seconds
    while world.scheduler.now < end:
        with suppress(LedgerError):
            return await client.allocate(f"eager-{len(world.records)}", {}, ttl_seconds=seconds)
        await asyncio.sleep(0.03)
    return None


async def schedule(world, client):
    """Jobs that contend for two GPUs, so that an allocate which is refused now would be granted a moment later."""
    chance = world.chance
    while True:
        id, ask = f"job-{len(world.records)}", {"gpus": {}}
        await asyncio.sleep(chance.random() * world.lease / 4)
        with suppress(LedgerError):
            await client.allocate(id, ask, node=CONTENDED["id"], ttl_seconds=2 * world.lease)
            await client.prebind(id, 1, ["volumes"])
            await (client.bind if chance.random() < 0.7 else client.rollback)(id, 1)
            await asyncio.sleep(chance.random() * world.lease / 2)
        held = [other for other, one in world.aim.held().items() if one["node"] == CONTENDED["id"]]
        for other in held:  # Whoever's they are: a caller that gave up must not block the others for good.
            with suppress(LedgerError):
                await client.release(other, ask=ask)
        world.aim.catch_up(world.store)
