"""A read that nobody waits for stops, and history keeps no scheduler waiting."""

import socket
from contextlib import ExitStack
from http.client import HTTPResponse

import psutil
import pytest

from api.http import admission, priority
from ledger.log.database import HISTORY_READERS, READERS
from tests.support.databases import fresh_database
from tests.support.locks import locked, waiting
from tests.support.replicas import Replica
from tests.support.servers import query
from tests.support.waiting import eventually

API, CONSOLE = "/v1/clusters/default", "/console/clusters/default"
WHOLE_STATE = [f"{API}/state", f"{API}/allocations/waits/explain", f"{CONSOLE}/map"]


@pytest.fixture(scope="module")
def server(postgres):
    with fresh_database(postgres) as url, Replica(url, lease_seconds=120) as replica:
        replica.http.put(f"{API}/nodes/n", json={"devices": [{"id": "g"}]}).raise_for_status()
        replica.http.post(f"{API}/allocations/a/allocate", json={"ask": {"gpus": {}}}).raise_for_status()
        replica.http.put(f"{API}/allocations/waits", json={"ask": {"gpus": {}}}).raise_for_status()
        yield replica


@pytest.fixture
def url(server):
    return server.database_url


@pytest.fixture
def call(server):
    with ExitStack() as stack:

        def call(path, method="GET"):
            caller = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))
            caller.sendall(f"{method} {path} HTTP/1.1\r\nhost: localhost\r\n\r\n".encode())
            return caller

        yield call


def status(caller):
    with HTTPResponse(caller) as response:
        response.begin()
        return response.status


@pytest.mark.parametrize(
    ("table", "method", "path"),
    [
        ("grants", "GET", f"{API}/usage"),
        ("grants", "HEAD", f"{API}/grants"),
        ("grants", "GET", f"{CONSOLE}/usage"),
        ("allocations", "GET", f"{API}/allocations/a"),
        ("events", "GET", f"{API}/events?wait=200"),
    ],
)
def test_a_read_ends_in_postgres_when_its_caller_hangs_up_and_its_connection_is_kept(
    server, url, call, table, method, path
):
    with locked(url, table):
        caller = call(path, method)
        (backend,) = eventually(lambda: waiting(url))
        caller.close()

        eventually(lambda: query(url, "SELECT state = 'idle' FROM pg_stat_activity WHERE pid = %s", backend), 30)
    assert server.http.request(method, path).status_code == 200
    assert "Traceback" not in server.log


@pytest.mark.parametrize(("table", "path"), [("events", "events/stream"), ("grants", "verify")])
def test_so_do_a_stream_and_a_verify(server, url, call, table, path):
    with locked(url, table):
        caller = call(f"{API}/{path}")
        eventually(lambda: waiting(url))
        caller.close()

        eventually(lambda: not waiting(url), 30)
    assert "Traceback" not in server.log


def test_a_write_goes_on_when_its_caller_hangs_up(server, url, call):
    with locked(url, "generations"):
        caller = call("/v1/clusters/unawaited", "PUT")
        eventually(lambda: waiting(url))
        caller.shutdown(socket.SHUT_WR)
        assert caller.recv(1) == b""
        assert server.http.get("/healthz").status_code == 200

    eventually(lambda: server.http.get("/v1/clusters/unawaited/status").status_code == 200, 30)
    # Its first leader reads every projection before this answer, and must not be found behind a later test's lock.
    server.http.put("/v1/clusters/unawaited/nodes/n", json={}).raise_for_status()


def test_a_flood_of_history_leaves_room_for_what_a_scheduler_reads(server, url, call):
    present = ["status", "allocations/a", "allocations?state=held", "nodes/n", "devices/g", "queues/root", "nodes"]
    present += ["events?after=1", "events?after=1&wait=1&type=allocation"]
    paths = [*(f"{API}/{path}" for path in present), *WHOLE_STATE]
    history = [f"{API}/usage", f"{API}/grants", f"{CONSOLE}/usage"]

    with locked(url, "grants"):
        flood = [call(history[n % len(history)]) for n in range(HISTORY_READERS)]
        eventually(lambda: len(waiting(url)) == HISTORY_READERS)
        flood += [call(f"{API}/usage") for _ in range(admission.QUERIES + READERS)]
        assert status(flood[-1]) == 429

        assert {path: server.http.get(path).status_code for path in paths} == dict.fromkeys(paths, 200)
        assert status(call(f"{API}/events/stream")) == 200
        assert len(waiting(url)) == HISTORY_READERS
    assert [status(caller) for caller in flood[:HISTORY_READERS]] == [200] * HISTORY_READERS


def test_the_present_does_not_wait_for_a_question_about_the_past(server, call):
    replica = psutil.Process(server.process.pid)
    server.http.get(f"{API}/state").raise_for_status()
    others = replica.children()
    server.http.get(f"{API}/state?seq=1").raise_for_status()
    (past,) = set(replica.children()) - set(others)

    past.suspend()
    try:
        held_up = call(f"{API}/state?seq=2")
        assert [server.http.get(path).status_code for path in WHOLE_STATE] == [200] * len(WHOLE_STATE)
    finally:
        past.resume()
    assert status(held_up) == 200


def is_history(ledger, path):
    path, _, parameters = path.partition("?")
    scope = {"method": "GET", "path": path, "query_string": parameters.encode(), "headers": []}
    return priority.is_history(scope, ledger.context.replica)


@pytest.mark.parametrize(
    "path",
    [
        *(f"{API}/{path}" for path in ("usage", "grants", "conflicts", "diff", "export", "verify", "terms")),
        *(f"{API}/reports/{name}" for name in ("waits", "failures")),
        *(f"{API}/{path}" for path in ("allocations", "allocations?state=released", "nodes/n/history")),
        *(f"{API}/{path}" for path in ("state?seq=1", "nodes/n?at=2026-01-01T00:00:00Z", "events?after=x&node=n")),
        *(f"{CONSOLE}/{path}" for path in ("map?seq=1", "log", "nodes/n")),
    ],
)
def test_a_read_that_can_grow_with_the_log_is_history(ledger, path):
    assert is_history(ledger, path)


def test_a_filtered_read_of_events_is_history_only_from_far_behind_the_head(ledger, monkeypatch):
    monkeypatch.setattr(priority, "RECENT_EVENTS", 1)
    head = ledger.submit("default", [{"type": "declare_node", "id": id} for id in "abc"]).position.seq

    assert is_history(ledger, f"{API}/events?type=node&after={head - 2}")
    assert not is_history(ledger, f"{API}/events?type=node&after={head - 1}")
    assert not is_history(ledger, f"{API}/events?after=0")
