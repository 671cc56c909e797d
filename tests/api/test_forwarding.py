"""A command reaches the leader at most once, and its caller learns whether it may have."""

import asyncio
import json
import socket
import struct

import httpx
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from api.access.choice import for_writing
from api.http.answers import JSON, PROBLEM
from api.http.coalesced import CallsRoute
from api.http.open_commands import OpenCommands
from api.http.pacing import Pacing
from ledger.core.model.refusals import NoLeader, OutcomeUnknown
from ledger.core.model.values import ANONYMOUS
from ledger.replica.submissions import Submission
from tests.support.replicas import free_port
from tests.support.servers import query


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def cluster(ledger, port):
    """One whose leader is whatever listens on `port`."""
    cluster = ledger.new_cluster()
    ledger.submit(cluster, [{"type": "declare_node", "id": "n1"}])
    usurp = "UPDATE gpuledger.clusters SET epoch = epoch + 1, holder = 1, hinted = false, leader = %s WHERE name = %s"
    query(ledger.database.conninfo, usurp, f"http://127.0.0.1:{port}", cluster)

    async def wait_until_deposed():
        cluster_replica = await ledger.context.replica.cluster(cluster)
        while cluster_replica.writer is not None or cluster_replica.head.holder != 1:
            await cluster_replica.changed(0.05)

    ledger.run(wait_until_deposed())
    return cluster


@pytest.fixture
def forward(ledger, cluster):
    async def send(method):
        scope = {"method": method, "raw_path": b"/", "query_string": b"", "headers": []}
        await ledger.context.dispatcher.send(cluster, Submission(ANONYMOUS), scope, b"{}")

    return send


@pytest.mark.parametrize("resets", [False, True])
@pytest.mark.parametrize("method", ["PUT", "DELETE", "POST"])
def test_a_command_whose_leader_hangs_up_is_not_sent_again(ledger, forward, port, method, resets):
    received = []

    async def hang_up(reader, writer):
        received.append(await reader.readuntil(b"{}"))
        if resets:
            writer.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        writer.close()

    async def lead():
        async with await asyncio.start_server(hang_up, "127.0.0.1", port):
            await forward(method)

    with pytest.raises(OutcomeUnknown):
        ledger.run(lead())
    assert len(received) == 1


def test_a_command_whose_leader_takes_no_connection_was_not_written(ledger, forward):
    with pytest.raises(NoLeader):
        ledger.run(forward("PUT"))


def each(*statuses):
    return 200, {"answers": [{"status": status, "body": {}} for status in statuses]}


MOVED = 503, {"title": "", "status": 503, "code": "no_leader", "detail": "The lead has moved.", "reasons": []}


@pytest.mark.parametrize(
    ("answers", "forwarded", "statuses"),
    [
        ([each(200, 409)], ["ab"], [200, 422, 409]),
        ([each(200, 503), MOVED, each(200)], ["ab", "b", "b"], [200, 422, 200]),
        ([each(503, 504), each(503)], ["ab", "a"], [503, 422, 504]),
        ([each(200)], ["ab"], [504, 422, 504]),
        ([(502, "Bad gateway.")], ["ab"], [504, 422, 504]),
        ([each(200, 503), (404, "No such route.")], ["ab", "b"], [200, 422, 503]),
        ([(404, "No such route.")], ["ab"], 404),
    ],
)
def test_of_many_calls_only_those_that_were_certainly_not_written_are_forwarded_again(
    ledger, cluster, port, answers, forwarded, statuses
):
    received, dispatcher = [], ledger.context.dispatcher
    route = CallsRoute(None, dispatcher, Pacing(), OpenCommands(dispatcher.replica), for_writing)

    async def standby(scope, receive, send):
        await route(scope | {"actor": ANONYMOUS, "actors": [ANONYMOUS]}, receive, send)

    async def leader(request):
        received.append("".join(call["path"][-1] for call in json.loads(await request.read())["calls"]))
        status, body = answers[len(received) - 1]
        return web.json_response(body, status=status, content_type=PROBLEM if status == 503 else JSON)

    async def send():
        calls = [{"method": "PUT", "path": f"/nodes/{id}", "body": {}} for id in "a-b"]
        async with RawTestServer(leader, port=port), httpx.AsyncClient(transport=httpx.ASGITransport(standby)) as http:
            return await http.post(f"http://127.0.0.1/v1/clusters/{cluster}/calls", json={"calls": calls})

    response = ledger.run(send())

    found = [answer["status"] for answer in response.json()["answers"]] if response.is_success else response.status_code
    assert found == statuses
    assert received == forwarded
