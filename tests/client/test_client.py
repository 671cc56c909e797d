"""The Python client against real replicas, with a proxy in between that loses answers."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import msgspec
import psycopg
import pytest

import ledger
from ledger import AsyncClient, Client, commands
from ledger.core.model import limits
from ledger.core.model.refusals import REFUSALS
from tests.support.replicas import free_port, leader_of
from tests.support.servers import query
from tests.support.waiting import eventually

ONE_GPU = ledger.Ask(gpus=ledger.Gpus())


@pytest.fixture
def client(server, cluster):
    with Client(server.url, cluster=cluster) as client:
        client.declare_node("n1", devices=[ledger.Device("g0"), {"id": "g1"}])
        yield client


@pytest.fixture
def proxy(server):
    """Passes commands on. Each item of its `faults` spoils one: "lose" its answer, or answer a status instead."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["Content-Length"]))
            fault = listener.faults.pop(0) if listener.faults else None
            if isinstance(fault, int):
                return self.answer(fault, b"<html>a load balancer's page</html>")
            if isinstance(fault, ledger.Refusal):
                return self.answer(fault.status, msgspec.json.encode(fault.problem()))
            real = server.http.post(self.path, content=body, headers={"Content-Type": "application/json"})
            return None if fault == "lose" else self.answer(real.status_code, real.content)

        def answer(self, status, body):
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        listener.url, listener.faults = f"http://127.0.0.1:{listener.server_port}", []
        threading.Thread(target=listener.serve_forever, args=(0.01,), daemon=True).start()
        yield listener
        listener.shutdown()


def test_every_refusal_is_a_public_exception_under_one_root():
    errors = {*REFUSALS.values(), ledger.Unreachable, ledger.BindFailed, ledger.BindUnknown}

    assert all(getattr(ledger, error.__name__) is error and issubclass(error, ledger.LedgerError) for error in errors)
    assert all(error.__name__ in ledger.__all__ for error in errors)


def test_both_clients_have_a_method_for_every_command():
    tags = {command.__struct_config__.tag for command in commands.AnyCommand.__args__}

    assert tags <= set(dir(Client))
    public = [{name for name in dir(kind) if not name.startswith("_")} for kind in (Client, AsyncClient)]
    assert public[0] ^ public[1] == {"close", "aclose"}


def test_a_refusal_carries_its_holders(client):
    client.allocate("a", ONE_GPU, devices=["g0"])

    with pytest.raises(ledger.DeviceBusy) as refused:
        client.allocate("b", ONE_GPU, devices=["g0"])
    assert refused.value.reasons[0].holders == ("a",)


@pytest.mark.parametrize("id", ["a/release", "..", "a?seq=1", "", "a\n"])
def test_an_id_cannot_address_something_else(client, id):
    with pytest.raises(ledger.Invalid, match="not an id"):
        client.allocation(id)


def test_lists_are_fetched_page_by_page_and_filters_reach_the_server(client, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_ROWS", 2)
    for index in range(7):
        client.ask(f"a{index}", {"labels": {"team": "ü&=", "odd": str(index % 2)}})

    assert [view.id for view in client.allocations(labels={"team": "ü&=", "odd": "1"})] == ["a1", "a3", "a5"]
    assert [view.id for view in client.allocations(limit=3)] == ["a0", "a1", "a2"]
    assert [view.id for view in client.allocations(seq=2)] == ["a0"]
    assert [event.seq for event in client.events(after=3)] == [4, 5, 6, 7, 8]


def test_history_is_typed(client):
    client.allocate("a", ONE_GPU, devices=["g0"])
    client.adopt("b", ONE_GPU, node="n1", devices=["g0"])

    assert [grant.allocation for grant in client.grants(device="g0")] == ["a", "b"]
    assert [conflict.holders for conflict in client.conflicts(open=True)] == [("a",)]
    assert list(client.grants(until=client.allocation("a").granted_at)) == []
    assert [term.epoch for term in client.terms()] == [client.status().epoch]


@pytest.mark.parametrize("faults", [["lose"], [502, "lose", ledger.NoLeader("wait"), ledger.Overloaded("wait")]])
def test_a_command_whose_answer_was_lost_is_resent_and_acts_once(client, proxy, faults):
    proxy.faults += faults

    with Client(proxy.url, cluster=client.cluster) as through:
        receipt = through.allocate("a", ONE_GPU)

    assert (receipt.changed, receipt.result.attempt, receipt.seq) == (False, 1, 3)


@pytest.mark.parametrize("later", [ledger.NoLeader("wait"), ledger.Unauthenticated("revoked")])
def test_a_command_that_may_have_been_written_is_never_reported_as_refused(client, proxy, later):
    proxy.faults += ["lose", later]

    through = Client([proxy.url, proxy.url], cluster=client.cluster, retry_seconds=0)
    with through, pytest.raises(ledger.OutcomeUnknown):
        through.allocate("a", ONE_GPU)


def test_an_atomic_batch_refused_by_its_own_first_send_is_an_unknown_outcome(client, proxy):
    proxy.faults += ["lose"]

    with Client(proxy.url, cluster=client.cluster) as through, pytest.raises(ledger.OutcomeUnknown):
        through.batch([commands.Allocate(id="a", ask=ONE_GPU), commands.Release(id="a")], atomic=True)
    assert client.allocation("a").state == "released"


def test_a_number_of_gpus_is_short_for_that_many_whole_ones_wherever_an_ask_goes(client):
    client.ask("a", {"gpus": 2, "labels": {"gpus": "2"}})
    client.batch([{"type": "ask", "id": "b", "ask": {"gpus": 0}}], atomic=True)
    client.declare_application("job")
    client.allocate_gang("job", [{"id": "c", "ask": {"gpus": 1, "application": "job"}}])

    asked = [one.gpus and (one.gpus.count, one.gpus.milli) for one in client.allocations()]
    assert asked == [
        (2, 1000),
        None,
        (1, 1000),
    ]


def test_a_dead_url_is_passed_over_and_alone_is_unreachable(server, cluster):
    dead = f"http://127.0.0.1:{free_port()}"

    with Client(f"{dead}, {server.url}", cluster=cluster, retry_seconds=0) as client:
        assert client.declare_queue("root.a").changed
    with Client(dead, token="secret", retry_seconds=0) as client, pytest.raises(ledger.Unreachable) as raised:
        client.declare_queue("root.a")
    assert dead in str(raised.value) and "secret" not in f"{raised.value} {client!r}"


def test_the_async_client_follows_what_is_written_later(server, client):
    async def follow():
        async with AsyncClient(server.url, cluster=client.cluster) as own:
            events = own.follow(1)
            waiting = asyncio.ensure_future(anext(events))
            await own.allocate("a", ONE_GPU)
            return [(await waiting).type, (await anext(events)).type]

    assert asyncio.run(follow()) == ["allocation.asked", "allocation.allocated"]


def test_writing_and_following_go_on_through_a_failover(start_replica):
    replicas = [start_replica(lease_seconds=2), start_replica(lease_seconds=2)]
    leader = leader_of(replicas)
    urls = [leader.url, *(replica.url for replica in replicas if replica is not leader)]

    with Client(urls, retry_seconds=120) as client, ThreadPoolExecutor() as threads:
        followed = threads.submit(lambda: [event.data["id"] for event in client.follow(limit=20)])
        for index in range(20):
            if index == 10:
                threads.submit(leader.kill)
            client.ask(f"a{index}", {})

        assert followed.result(120) == [f"a{index}" for index in range(20)]


def test_a_long_query_is_waited_for_beyond_the_timeout(server):
    waited = """SELECT true FROM pg_locks WHERE relation = 'gpuledger.grants'::regclass
                AND waitstart < clock_timestamp() - interval '1.5 seconds'"""
    with (
        Client(server.url, timeout=0.5, retry_seconds=0) as client,
        ThreadPoolExecutor(1) as pool,
        psycopg.connect(server.database_url) as holder,
    ):
        holder.execute("LOCK gpuledger.grants")
        rows = pool.submit(lambda: list(client.usage(node="none")))
        eventually(lambda: query(server.database_url, waited))

    assert rows.result() == []
