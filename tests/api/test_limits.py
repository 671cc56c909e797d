"""Too much, too deep, too slow and too many: each gets a clear refusal, and the replica goes on."""

import json
import select
import socket
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse

import psutil
import psycopg
import pytest

from api.http import admission, bodies
from ledger.core.model import limits
from ledger.replica import submissions
from tests.support.databases import fresh_database
from tests.support.replicas import Replica
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def server(postgres):
    """Its own, with a lease that outlasts a commit which a test holds up."""
    with fresh_database(postgres) as url, Replica(url, lease_seconds=120) as replica:
        yield replica


@pytest.fixture
def base(server):
    return f"/v1/clusters/{server.new_cluster()}"


@pytest.fixture
def connect(server):
    with ExitStack() as stack:

        def connect(data):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))
            connection.sendall(data)
            return connection

        yield connect


def request(method, path, body=b"", length=None):
    head = f"{method} {path} HTTP/1.1\r\nhost: localhost\r\ncontent-length: {length or len(body)}\r\n\r\n"
    return head.encode() + body


def answer(connection):
    response = HTTPResponse(connection)
    response.begin()
    return response.status, json.loads(response.read()).get("code")


def answered(connections):
    poll = select.poll()
    for connection in connections:
        poll.register(connection, select.POLLIN)
    ready = {descriptor for descriptor, _ in poll.poll(0)}
    return [connection for connection in connections if connection.fileno() in ready]


@contextmanager
def locked(server, table):
    with psycopg.connect(server.database_url) as connection:
        connection.execute(f"LOCK gpuledger.{table}")
        yield connection


AT_THE_LIMIT = {
    "devices": (limits.DEVICES_PER_NODE, "/nodes/n", lambda n: {"devices": [{"id": f"g{i}"} for i in range(n)]}),
    "labels": (limits.LABELS, "/nodes/n", lambda n: {"labels": {f"k{i}": "" for i in range(n)}}),
    "name": (limits.TEXT_LENGTH, "/allocations/a", lambda n: {"ask": {"name": "🙂" * n}}),
    "cpu": (limits.AMOUNT, "/nodes/n", lambda n: {"resources": {"cpu": n}}),
}


@pytest.mark.parametrize("field", AT_THE_LIMIT)
def test_a_limit_is_taken_and_one_more_is_refused(server, base, field):
    most, path, body = AT_THE_LIMIT[field]

    problem = server.http.put(base + path, json=body(most + 1)).json()

    assert problem["code"] == "invalid"
    assert field.replace("cpu", "resources") in problem["detail"]
    assert server.http.put(base + path, json=body(most)).status_code == 200


def test_steps_queue_levels_ids_pages_and_gangs_have_their_limits(server, base):
    def post(path, **body):
        return server.http.post(base + path, json=body).status_code

    server.http.put(f"{base}/nodes/n", json={})
    for more, status in ((1, 422), (0, 200)):
        queue = ".".join(["root"] + ["q"] * (limits.QUEUE_LEVELS - 1 + more))
        assert post("/allocations/deep/adopt", node="n", ask={"queue": queue}) == status
        assert post(f"/allocations/{'a' * (limits.ID_LENGTH + more)}/allocate", ask={}) == status
        steps = [f"s{number}" for number in range(limits.STEPS + more)]
        assert post(f"/allocations/{'a' * limits.ID_LENGTH}/prebind", attempt=1, steps=steps) == status
        assert server.http.get(f"{base}/events?limit={limits.PAGE_ROWS + more}").status_code == status
    members = [{"id": f"m{number}"} for number in range(limits.GANG_MEMBERS + 1)]
    assert post("/applications/job/allocate", members=members) == 413


def test_a_body_that_is_too_large_is_refused_announced_or_not(server, base, connect):
    assert answer(connect(request("POST", f"{base}/commands", length=limits.BODY_BYTES + 1))) == (413, "too_large")
    for _ in range(bodies.BUDGET_BYTES // limits.BODY_BYTES + 1):
        assert server.http.post(f"{base}/commands", content=iter([b" " * 2**20] * 17)).status_code == 413
        full = b'{"commands":[]}'.ljust(limits.BODY_BYTES)
        assert server.http.post(f"{base}/commands", content=full).status_code == 200


def test_millions_of_tiny_commands_take_little_memory(server, base):
    process = psutil.Process(server.process.pid)
    before = peak(process)

    response = server.http.post(f"{base}/commands", content=b'{"commands":[' + b"1," * 8_000_000 + b"1]}")

    assert response.status_code == 413
    assert peak(process) - before < 6 * limits.BODY_BYTES


def test_a_small_batch_with_a_huge_receipt_takes_little_memory(server, base):
    labels = {f"k{number}": "v" * limits.TEXT_LENGTH for number in range(limits.LABELS)}
    server.http.put(f"{base}/nodes/n", json={"labels": labels}).raise_for_status()
    process, command = psutil.Process(server.process.pid), {"type": "set_node_status", "id": "n"}
    before = peak(process)

    with server.http.stream("POST", f"{base}/commands", json={"commands": [command] * 400}) as response:
        size = sum(map(len, response.iter_raw()))

    assert size > 400 * 2**20 > 10 * (peak(process) - before)
    results = server.http.post(f"{base}/commands", json={"commands": [command] * 3}).json()["results"]
    assert [one["result"]["labels"] for one in results] == [labels] * 3


def test_an_escaped_slash_in_an_id_addresses_no_other_route(server, base):
    server.http.put(f"{base}/allocations/b", json={"ask": {}}).raise_for_status()

    assert server.http.post(f"{base}/allocations/b%2Frelease").status_code == 422
    assert server.http.get(f"{base}/allocations/b%2fexplain").status_code == 422
    assert server.http.get(f"{base}/allocations/b").json()["state"] == "pending"


def peak(process):
    try:
        with open(f"/proc/{process.pid}/status") as status:  # noqa: PTH123
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) * 1024
    except FileNotFoundError:
        pytest.skip("only Linux keeps a process's peak memory")


@pytest.mark.parametrize("nest", [b"[", b'{"a":'])
@pytest.mark.parametrize("depth", [5_000, 2_000_000])
def test_deep_nesting_is_refused(server, base, nest, depth):
    for path, start in (("/commands", b'{"commands":['), ("/allocations/a/allocate", b'{"ask":{"labels":')):
        assert server.http.post(base + path, content=start + nest * depth).status_code == 422


def test_what_postgres_would_reject_fails_no_other_command(server, base):
    bad = [{"name": "\0"}, {"name": "\ud800"}, {"labels": {"\0": ""}}, {"resources": {"cpu": 2**64}}, {"gpus": 1}]
    commands = [{"type": "ask", "id": f"a{n}", "ask": ask} for n, ask in enumerate([{}, *bad, {}])]

    results = server.http.post(f"{base}/commands", content=json.dumps({"commands": commands})).json()["results"]

    assert [one.get("changed") or one["problem"]["code"] for one in results] == [True, *["invalid"] * len(bad), True]


def test_endless_headers_and_what_is_not_http_are_refused(connect):
    assert answer(connect(b"\x16\x03\x01 hello\r\n\r\n")) == (400, "invalid")
    assert answer(connect(request("GET", "/?" + "a" * 70_000))) == (413, "too_large")
    chunked = b"PUT /v1/clusters/default/nodes/n HTTP/1.1\r\ntransfer-encoding: chunked\r\n\r\n0\r\n"
    for start in (b"GET /", b"GET / HTTP/1.1\r\nx: ", chunked + b"x: "):
        connection = connect(start)
        with pytest.raises(ConnectionError):
            for _ in range(1000):
                connection.sendall(b"a" * 65536)


def test_a_caller_that_stalls_is_sent_away_and_one_that_waits_for_events_is_not(server, base, connect):
    waiting = connect(request("GET", f"{base}/events?wait=100"))
    silent, in_head = connect(b""), connect(b"GET /healthz HTTP/1.1\r\nhost")
    in_body = connect(request("PUT", f"{base}/nodes/stalled", b"{}", length=3))

    assert answer(in_head) == answer(in_body) == (408, "invalid")
    assert silent.recv(1) == b""
    assert server.http.put(f"{base}/nodes/n", json={}).json()["seq"] == 1
    assert answer(waiting) == (200, None)


def test_large_bodies_share_a_budget_that_small_ones_are_outside(server, base, connect):
    almost = request("POST", f"{base}/commands", b" " * (limits.BODY_BYTES - 1), length=limits.BODY_BYTES)
    holders = [connect(almost) for _ in range(bodies.BUDGET_BYTES // limits.BODY_BYTES)]

    def large():
        return server.http.post(f"{base}/commands", content=b'{"commands":[]}'.ljust(2**20)).status_code

    eventually(lambda: large() == 429 or answered(holders))
    assert server.http.put(f"{base}/nodes/n", json={}).status_code == 200
    for holder in holders:
        holder.close()
    eventually(lambda: large() == 200)


def test_overload_sheds_releases_last_writes_nothing_of_what_it_shed_and_recovers(server, base, connect):
    with locked(server, "allocations"):
        first = connect(request("PUT", f"{base}/allocations/first", b'{"ask":{}}'))
        with psycopg.connect(server.database_url, autocommit=True) as database:
            eventually(lambda: database.execute("SELECT 1 FROM pg_locks WHERE NOT granted").fetchone())
        count = submissions.BACKLOG_REQUESTS + 20
        asks = [connect(request("PUT", f"{base}/allocations/a{n}", b'{"ask":{}}')) for n in range(count)]
        eventually(lambda: len(answered(asks)) == 20)
        release = connect(request("POST", f"{base}/allocations/first/release"))
        batch = connect(request("POST", f"{base}/commands", b'{"commands":[{"type":"release","id":"first"}]}'))
        shed = server.http.put(f"{base}/allocations/shed", json={"ask": {}})

    assert (shed.status_code, shed.json()["code"], shed.headers["Retry-After"]) == (429, "overloaded", "1")
    assert answer(first) == answer(release) == answer(batch) == (200, None)
    assert sorted(answer(one)[0] for one in asks) == [200] * submissions.BACKLOG_REQUESTS + [429] * 20
    again = server.http.put(f"{base}/allocations/shed", json={"ask": {}}).json()
    assert again["seq"] == submissions.BACKLOG_REQUESTS + 3


def test_slow_queries_get_429_and_stop_neither_commands_nor_health_checks(server, base, connect):
    with locked(server, "conflicts"):
        queries = [connect(request("GET", f"{base}/conflicts")) for _ in range(admission.QUERIES + 10)]
        eventually(lambda: len(answered(queries)) > 10)

        assert server.http.get("/readyz").status_code == 200
        assert server.http.put(f"{base}/nodes/n", json={}).status_code == 200

    assert {answer(one) for one in queries} == {(200, None), (429, "overloaded")}
    assert server.http.get(f"{base}/conflicts").status_code == 200


def test_open_streams_are_counted_until_their_callers_leave(server, base, connect):
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * admission.STREAMS_PER_NAME), hard))

    def one_more():
        return server.http.get(f"{base}/events?wait=0.001").status_code

    polls = []
    while len(polls) < admission.STREAMS_PER_NAME:
        polls += [connect(request("GET", f"{base}/events?wait=200")) for _ in range(64)]
        # On a connection that is accepted after theirs, so that it cannot overtake them.
        behind = connect(request("GET", f"{base}/status"))
        eventually(lambda behind=behind: answered([behind]))

    assert one_more() == 429
    assert not answered(polls)
    for poll in polls:
        poll.close()
    eventually(lambda: one_more() == 200)
