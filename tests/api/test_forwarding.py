"""A command reaches the leader at most once, and its caller learns whether it may have."""

import asyncio
import socket
import struct

import pytest

from ledger.core.model.refusals import NoLeader, OutcomeUnknown
from ledger.core.model.values import ANONYMOUS
from ledger.replica.submissions import Submission
from tests.support.replicas import free_port
from tests.support.servers import query


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def forward(ledger, port):
    """Sends a request to a cluster whose leader is whatever listens on `port`."""
    cluster = ledger.new_cluster()
    ledger.submit(cluster, [{"type": "declare_node", "id": "n1"}])
    usurp = "UPDATE gpuledger.clusters SET epoch = epoch + 1, holder = 1, hinted = false, leader = %s WHERE name = %s"
    query(ledger.database.conninfo, usurp, f"http://127.0.0.1:{port}", cluster)

    async def send(method):
        cluster_replica = await ledger.context.replica.cluster(cluster)
        while cluster_replica.writer is not None or cluster_replica.head.holder != 1:
            await cluster_replica.changed(0.05)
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
