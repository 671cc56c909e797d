"""A mirror of a real replica that seems to be of a later release."""

import asyncio
import time
from contextlib import asynccontextmanager

import pytest

from gpuledger.sources.mirror import BATCH_SECONDS, Mirror
from ledger import AsyncClient, Client
from ledger.core.model import limits
from ledger.core.state.to_views import state_view
from tests.sources.rewriting_proxy import RewritingProxy, endless_events
from tests.support.waiting import eventually


@pytest.fixture
def client(server, cluster):
    with Client(server.url, cluster=cluster) as client:
        client.declare_node("n1", devices=[{"id": f"g{index}"} for index in range(4)])
        client.allocate("old", {"gpus": 1})
        yield client


@pytest.fixture
def proxy(server):
    with RewritingProxy(server.url) as proxy:
        yield proxy


class Witness:
    """Notes the mirror's position and allocations whenever a listener or another task could see them."""

    def __init__(self, mirror):
        self.mirror, self.seen, self.was_behind = mirror, {}, False
        mirror.listeners.append(lambda _: self.note())

    def note(self):
        self.seen.setdefault(self.mirror.state.seq, set()).add(frozenset(self.mirror.state.allocations))

    async def watch(self):
        while True:
            self.was_behind |= not self.mirror.current
            await self.mirror.intact()
            self.note()
            await asyncio.sleep(0.001)

    async def agrees_with(self, client):
        ledger = client.state()
        await self.mirror.reach(ledger.seq)
        await self.mirror.intact()
        own = state_view(self.mirror.state, b"")
        assert (own.seq, own.nodes, own.devices) == (ledger.seq, ledger.nodes, ledger.devices)
        assert (own.applications, own.allocations) == (ledger.applications, ledger.allocations)
        assert [(one.path, one.max, one.used) for one in own.queues] == [(q.path, q.max, q.used) for q in ledger.queues]
        assert self.mirror.current

    def saw_only_whole_commands(self, client):
        ends = {event.seq for event in client.events() if event.last}
        return all(
            seq in ends and seen == {frozenset(one.id for one in client.state(seq=seq).allocations)}
            for seq, seen in self.seen.items()
        )


@asynccontextmanager
async def following(proxy, client):
    async with AsyncClient(proxy.url, cluster=client.cluster) as through, asyncio.TaskGroup() as group:
        witness = Witness(Mirror(through))
        await witness.mirror.load()
        tasks = [group.create_task(witness.mirror.run()), group.create_task(witness.watch())]
        yield witness
        for task in tasks:
            task.cancel()


def only(type, change):
    return lambda event: event | change(event) if event["type"] == type else event


def test_fields_that_views_gain_are_ignored(proxy, client):
    async def scenario():
        async with following(proxy, client) as witness:
            client.allocate("new", {"gpus": 1})
            await witness.agrees_with(client)

    asyncio.run(scenario())
    assert proxy.loads == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda _: {"type": "allocation.teleported"},
        lambda _: {"version": 99},
        lambda event: {"data": event["data"] | {"attempt": "first"}},
    ],
    ids=["type", "version", "data"],
)
def test_an_unknown_event_amid_a_command_makes_it_load_the_state_and_is_logged_once(proxy, client, caplog, change):
    proxy.rewrite = only("allocation.allocated", change)

    async def scenario():
        async with following(proxy, client) as witness:
            for id in "ab":
                client.allocate(id, {"gpus": 1})
                await witness.agrees_with(client)
            client.release("a")
            await witness.agrees_with(client)
        return witness

    witness = asyncio.run(scenario())
    assert witness.saw_only_whole_commands(client) and not witness.was_behind
    assert proxy.loads == 3
    assert ["cannot read allocation." in record.message for record in caplog.records] == [True]


def test_a_command_that_spans_pages_is_not_applied_before_its_unknown_end(proxy, client, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_ROWS", 1)
    proxy.rewrite = only("allocation.allocated", lambda _: {"version": 99})

    async def scenario():
        async with following(proxy, client) as witness:
            client.allocate("a", {"gpus": 1})
            await witness.agrees_with(client)
        return witness

    assert asyncio.run(scenario()).saw_only_whole_commands(client)


def test_a_state_in_which_an_event_failed_is_not_used_until_it_is_loaded_again(proxy, client):
    proxy.rewrite = only("allocation.allocated", lambda event: {"data": event["data"] | {"node": "nowhere"}})

    async def scenario():
        async with following(proxy, client) as witness:
            client.allocate("a", {"gpus": 1})
            await witness.agrees_with(client)
        return witness

    witness = asyncio.run(scenario())
    assert witness.was_behind and witness.saw_only_whole_commands(client)


def test_a_mirror_that_a_listener_brought_down_is_not_current(proxy, client):
    async def scenario():
        async with AsyncClient(proxy.url, cluster=client.cluster) as through:
            mirror = Mirror(through)
            await mirror.load()
            mirror.listeners.append(lambda _: 1 / 0)
            client.release("old")
            with pytest.raises(ZeroDivisionError):
                await mirror.run()
            assert not mirror.current

    asyncio.run(scenario())


def test_it_keeps_up_with_a_stream_of_unknown_events_and_rests_between_loads(proxy, client, caplog):
    proxy.rewrite = only("queue.declared", lambda _: {"type": "queue.reimagined"})

    async def scenario():
        async with following(proxy, client) as witness:
            with endless_events(client):
                await asyncio.to_thread(eventually, lambda: proxy.loads >= 10)
                seq = client.allocate("a", {"gpus": 1}).seq
                await witness.mirror.reach(seq)
                assert "a" in witness.mirror.state.allocations
            await witness.agrees_with(client)
            loads = proxy.loads
            client.release("a")
            await witness.agrees_with(client)
            assert proxy.loads == loads and not witness.was_behind

    started = time.monotonic()
    asyncio.run(scenario())
    # A slower machine only loads less often.
    assert proxy.loads <= 1 + (time.monotonic() - started) / BATCH_SECONDS
    assert len(caplog.records) == 1
