"""The express lane answers as the usual way does. Here the usual way marks its answers, to tell them apart."""

import json
import socket
import sys
import time
from http.client import parse_headers

import pytest

from tests.support.databases import fresh_database
from tests.support.locks import locked, waiting
from tests.support.replicas import Replica
from tests.support.tokens import WITH_TOKENS, as_admin, make_token
from tests.support.waiting import eventually

API = "/v1/clusters/default"
MARKING = """
import gpuledger
from api.express.lane import Express
from api.http import connections
from gpuledger.replica import server

async def marking(self, scope, receive, send):
    def marked(message):
        return send(message | {"headers": [*message.get("headers", ()), (b"usual", b"1")]})
    await self._observed(scope, receive, marked)

Express.__call__, connections.CHECK_SECONDS, server.IDLE_CONNECTION_SECONDS = marking, 0.5, 2
gpuledger.main()
"""


@pytest.fixture(scope="module")
def server(postgres):
    launcher = (sys.executable, "-c", MARKING)
    with fresh_database(postgres) as url, Replica(url, lease_seconds=60, launcher=launcher, **WITH_TOKENS) as replica:
        as_admin(replica).http.put(f"{API}/nodes/n", json={"devices": [{"id": "g"}]}).raise_for_status()
        yield replica


class Connection:
    def __init__(self, server, name, role="scheduler"):
        self.token = make_token(server, name, role)
        self.socket = socket.create_connection(("127.0.0.1", server.port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.file = self.socket.makefile("rb")
        assert self.ask(self.request("GET", "status"))[0] == 200

    def request(self, method, path, body=None, more=""):
        text = b"" if body is None else json.dumps(body).encode()
        head = f"{method} {API}/{path} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {self.token['token']}\r\n"
        return f"{head}{more}content-length: {len(text)}\r\n\r\n".encode() + text

    def ask(self, *parts):
        for part in parts:
            self.socket.sendall(part)
            time.sleep(0.03 * (len(parts) > 1))
        return self.answer()

    def answer(self):
        status = int(self.file.readline().split()[1])
        headers = {name.lower(): value for name, value in parse_headers(self.file).items() if name != "date"}
        return status, headers, json.loads(self.file.read(int(headers["content-length"])))


@pytest.fixture
def connection(server):
    made = Connection(server, f"c{time.monotonic_ns()}")
    with made.socket, made.file:
        yield made


def record(connection, id, more=""):
    return connection.request("PUT", f"allocations/{id}", {"ask": {}}, more)


@pytest.mark.parametrize(
    ("path", "body", "status"), [("same/release", {"ask": {}}, 200), ("unknown/bind", {"attempt": 1}, 404)]
)
def test_both_ways_give_the_same_answer(connection, path, body, status):
    def request(call):
        more = f"x-request-id: mine\r\nledger-copy: {call * 16} 1\r\n"
        return connection.request("POST", f"allocations/{path}", body, more)

    connection.ask(request("a"))
    express, usual = connection.ask(request("b")), connection.ask(request("c")[:-1], request("c")[-1:])

    assert usual[1].pop("usual") and express == usual
    assert (express[0], express[1]["x-request-id"]) == (status, "mine") and "ledger-term" in express[1]


def test_it_waits_for_a_body_that_is_sent_by_itself_and_then_checks_the_token(server, connection):
    head, gap, body = record(connection, "apart").partition(b"\r\n\r\n")
    status, headers, _ = connection.ask(head + gap, body)
    assert status == 200 and "usual" not in headers

    connection.socket.sendall(head.replace(b"apart", b"late") + gap)
    server.http.delete(f"/v1/tokens/{connection.token['id']}").raise_for_status()

    assert connection.ask(body)[0] == 401 and server.http.get(f"{API}/allocations/late").status_code == 404


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("PUT", "rates", {}, 403),
        ("PUT", "allocations/a", {"asc": {}}, 422),
        ("PUT", "allocations/a?force=true", {"ask": {}}, 422),
        ("POST", "allocations/a%2Frelease", {"ask": {}}, 422),
    ],
)
def test_what_is_refused_at_the_door_is_refused_the_usual_way(connection, method, path, body, status):
    found, headers, _ = connection.ask(connection.request(method, path, body))

    assert found == status and "usual" in headers


def test_requests_that_are_sent_together_are_answered_in_order(connection):
    sent = record(connection, "p1"), connection.request("GET", "allocations/p1"), record(connection, "p2")
    first, second, third = connection.ask(b"".join(sent)), connection.answer(), connection.answer()

    assert "usual" not in first[1]
    assert [first[2]["result"]["id"], second[2]["id"], third[2]["result"]["id"]] == ["p1", "p1", "p2"]


@pytest.mark.parametrize("more", ["connection: close\r\n", ""])
def test_a_connection_is_closed_as_asked_or_when_it_is_idle(connection, more):
    _, headers, _ = connection.ask(record(connection, "last", more))

    assert "usual" not in headers and ("connection" in headers) == bool(more) and connection.file.read() == b""


def test_a_command_outlives_its_caller_and_is_counted(server, connection):
    def changed():
        lines = server.http.get("/metrics").text.splitlines()
        return sum(float(line.split()[-1]) for line in lines if 'outcome="changed"' in line)

    before = changed()
    with locked(server.database_url, "events"):
        connection.socket.sendall(record(connection, "left"))
        eventually(lambda: waiting(server.database_url))
        connection.socket.shutdown(socket.SHUT_RDWR)

    eventually(lambda: changed() == before + 1)
    assert server.http.get(f"{API}/allocations/left").status_code == 200
