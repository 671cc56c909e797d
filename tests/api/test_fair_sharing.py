"""One token has all that it can get of something, and another is still served. Locks hold the work still."""

import json
import select
import socket
import sys
from contextlib import ExitStack
from http.client import HTTPResponse

import psutil
import psycopg
import pytest

from ledger.log.database import CALLERS_WRITERS, HISTORY_READERS, READERS
from tests.support.databases import fresh_database
from tests.support.locks import locked, waiting
from tests.support.replicas import Replica
from tests.support.servers import query
from tests.support.tokens import WITH_TOKENS, as_admin, make_token
from tests.support.waiting import eventually

API = "/v1/clusters/default"
FEW, CONNECTIONS, BODY_BYTES = 12, 40, 100_000
WITH_LOW_LIMITS = f"""
import gpuledger
from api.http import admission, bodies, connections, dispatch, open_commands
from ledger.fairness import turns
from ledger.log import database
from projections.history import past
admission.QUERIES = admission.STREAMS_PER_NAME = open_commands.OPEN_COMMANDS = {FEW}
past.MOST_WAITING = dispatch.FORWARDED_AT_ONCE = 3
bodies.BUDGET_BYTES = {BODY_BYTES}
database.CONNECT_SECONDS = turns.GIVE_WAY_SECONDS = 60
connections.GuardedProtocol._claimed = connections.Shares({CONNECTIONS}, {2 * CONNECTIONS})
gpuledger.main()
"""


def start(url):
    return Replica(url, lease_seconds=120, launcher=(sys.executable, "-c", WITH_LOW_LIMITS), **WITH_TOKENS)


@pytest.fixture(scope="module")
def server(postgres):
    with fresh_database(postgres) as url, start(url) as replica:
        as_admin(replica).http.put(f"{API}/nodes/n", json={"devices": [{"id": "g"}]}).raise_for_status()
        yield replica


@pytest.fixture
def url(server):
    return server.database_url


class Caller:
    """A token of its own, and a new connection for each request."""

    def __init__(self, server, name, stack):
        self.port, self.stack = server.port, stack
        self.token = make_token(server, name, "admin")["token"]

    def request(self, path, method="GET", body=b"", length=None, base=API):
        head = f"{method} {base}/{path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {self.token}\r\n"
        return f"{head}content-length: {length or len(body)}\r\n\r\n".encode() + body

    def connect(self):
        return self.stack.enter_context(socket.create_connection(("127.0.0.1", self.port), timeout=60))

    def send(self, *args, **options):
        (connection := self.connect()).sendall(self.request(*args, **options))
        return connection

    def ask(self, id):
        return self.send(f"allocations/{id}", "PUT", b'{"ask":{}}')


@pytest.fixture
def callers(server, request):
    with ExitStack() as stack:
        yield [Caller(server, f"{name}-{abs(hash(request.node.name))}", stack) for name in ("greedy", "modest")]
    assert "Traceback" not in server.log


def answer(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response


def status(connection):
    return answer(connection).status


def answered(connections):
    return select.select(connections, [], [], 0)[0]


def fill(send, count):
    """The requests that are let in, of one more than that many."""
    sent = [send(number) for number in range(count + 1)]
    (refused,) = eventually(lambda: answered(sent))
    assert status(refused) == 429
    return [one for one in sent if one is not refused]


def test_commands(url, callers):
    greedy, modest = callers
    with locked(url, "allocations"):
        held = fill(lambda number: greedy.ask(f"a{number}"), FEW)
        late = modest.ask("late")
        assert status(modest.send("nodes/n")) == 200

    assert {status(one) for one in [*held, late]} == {200}


def test_forwarded_commands(server, url, callers):
    greedy, modest = callers
    with start(url) as standby:
        greedy.port = modest.port = standby.port
        with locked(url, "allocations"):
            held = fill(lambda number: greedy.ask(f"forwarded{number}"), FEW)
            late = modest.ask("forwarded-late")
            sockets = psutil.Process(standby.process.pid).net_connections
            eventually(lambda: sum(one.raddr[1:] == (server.port,) for one in sockets()) == 3 + 1)

        assert {status(one) for one in [*held, late]} == {200}

        other = f"/v1/clusters/{server.new_cluster()}"
        eventually(lambda: status(greedy.send("nodes/n", "PUT", b"{}", base=other)) == 200)
        with psycopg.connect(url) as connection:
            connection.execute("SELECT FROM gpuledger.clusters WHERE name = 'default' FOR UPDATE")
            held = [greedy.ask(f"stuck{number}") for number in range(3)]
            assert status(greedy.send("nodes/n", "PUT", b"{}", base=other)) == 200
        assert {status(one) for one in held} == {200}


def test_commands_for_a_cluster_that_does_not_exist_leave_the_leader_its_connections(url, callers):
    greedy, modest = callers
    looking = "SELECT count(*) FROM pg_stat_activity WHERE pid = ANY(%s) AND query ~ 'WHERE.* name = '"
    with locked(url, "clusters"):
        held = fill(lambda _: greedy.send("nodes/n", "PUT", b"{}", base="/v1/clusters/none"), FEW)
        eventually(lambda: query(url, looking, waiting(url)) == CALLERS_WRITERS)
        late = modest.send("nodes/n", "PUT", b"{}", base="/v1/clusters/none")
        eventually(lambda: query(url, looking, waiting(url)) == CALLERS_WRITERS + 1)

    assert {status(one) for one in [*held, late]} == {404}


@pytest.mark.parametrize(
    ("table", "path", "other", "connections"),
    [("grants", "usage", "allocations", HISTORY_READERS), ("nodes", "nodes", "queues", READERS)],
)
def test_queries_and_connections_to_postgres(url, callers, table, path, other, connections):
    greedy, modest = callers
    with locked(url, table):
        held = fill(lambda _: greedy.send(path), FEW)
        eventually(lambda: len(waiting(url)) == connections)

        assert status(modest.send(other)) == 200
    assert {status(one) for one in held} == {200}


def test_reports_give_way_while_a_command_is_under_way(url, callers):
    reader, scheduler = callers
    command = scheduler.send("nodes/slow", "PUT", b"{", length=2)
    assert status(scheduler.send("status")) == 200
    with locked(url, "grants"):
        fill(lambda _: reader.send("usage"), FEW)
        assert status(scheduler.send("allocations")) == 200
        assert len(eventually(lambda: waiting(url))) == 1

        command.sendall(b"}")
        assert status(command) == 200
        eventually(lambda: len(waiting(url)) == HISTORY_READERS)


def test_but_not_to_their_own_callers_which_without_tokens_are_everybodys(url, callers):
    lone, _ = callers
    lone.send("nodes/slow", "PUT", b"{", length=2)
    assert status(lone.send("status")) == 200
    with locked(url, "grants"):
        fill(lambda _: lone.send("usage"), FEW)
        eventually(lambda: len(waiting(url)) == HISTORY_READERS)


def test_questions_to_a_whole_state(server, callers):
    greedy, modest = callers
    replica = psutil.Process(server.process.pid)
    others = replica.children()
    assert status(modest.send("state?seq=1")) == 200
    (past,) = set(replica.children()) - set(others)

    past.suspend()
    try:
        held = fill(lambda _: greedy.send("state?seq=1"), 3)
        late = modest.send("state?seq=1")
        assert status(greedy.send("state?seq=1")) == 429
    finally:
        past.resume()
    assert {status(one) for one in [*held, late]} == {200}


def test_streams(callers):
    greedy, modest = callers
    assert [status(greedy.send("events/stream")) for _ in range(FEW + 1)] == [200] * FEW + [429]
    assert status(modest.send("events/stream")) == 200


def test_large_bodies(callers):
    greedy, modest = callers
    batch = json.dumps({"commands": []}).encode().ljust(BODY_BYTES // 4)
    greedy.send("commands", "POST", b" " * BODY_BYTES, length=2 * BODY_BYTES)

    eventually(lambda: status(greedy.send("commands", "POST", batch)) == 429)
    assert status(modest.send("commands", "POST", batch)) == 200


def test_connections(callers):
    greedy, modest = callers
    kept = []
    while (last := answer(connection := greedy.send("position"))).status == 200:
        kept.append(connection)
        last.read()
    assert last.headers["connection"] == "close" and CONNECTIONS // 2 < len(kept) <= CONNECTIONS
    silent = [greedy.connect() for _ in range(2 * CONNECTIONS)]

    assert status(silent[0]) == 429
    assert status(modest.ask("connected")) == 200
    kept[0].sendall(greedy.request("position"))
    assert status(kept[0]) == 200


def test_requests_sent_ahead_of_their_answers_are_read_only_as_they_are_answered(server, callers):
    greedy, _ = callers
    connection, request = greedy.connect(), greedy.request("allocations/ahead", "PUT", b'{"ask":{}}')
    connection.sendall(request * 3)
    received = b""
    while received.count(b"HTTP/1.1 200") < 3:
        received += connection.recv(2**16)
    memory = psutil.Process(server.process.pid).memory_info
    before = memory().rss
    connection.setblocking(False)

    unsent = memoryview(request * 100_000)
    for _ in range(200):
        if select.select([], [connection], [], 0)[1]:
            unsent = unsent[connection.send(unsent) :]
        select.select([connection], [], [], 60)
        connection.recv(2**16)

    assert memory().rss - before < 30 * 2**20
