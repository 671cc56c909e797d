"""Corners of leading, following and forwarding that real processes reach only by bad luck."""

import asyncio
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest
from aiohttp import web
from msgspec.structs import replace

from api.http import clusters
from ledger.core.model.refusals import NoLeader, OutcomeUnknown
from ledger.core.model.values import ANONYMOUS
from ledger.log import heads
from ledger.log.chain import Position
from ledger.log.database import READERS
from ledger.log.errors import NoConnection
from ledger.log.lease import Candidate
from ledger.log.replay import Replay
from ledger.replica.cluster_replica import ClusterReplica
from ledger.replica.submissions import Pause, Submission
from tests.support.replicas import free_port
from tests.support.servers import query

NODE = {"type": "declare_node", "id": "n1", "devices": [{"id": "g0"}]}
ALLOCATE = {"type": "allocate", "id": "a", "ask": {"gpus": {}}}


@pytest.fixture
def cluster(ledger):
    ledger.submit(name := ledger.new_cluster(), [NODE])
    return name


def sql(ledger, statement, *values):
    return query(ledger.database.conninfo, statement, *values)


async def head_of(ledger, cluster):
    async with ledger.database.writer() as connection:
        return await heads.find_head(connection, cluster)


async def another_replica(ledger, cluster):
    replica, head = ledger.context.replica, await head_of(ledger, cluster)
    return ClusterReplica(replica.log, Candidate("http://127.0.0.1:2", 600), replica.clock, replica.projections, head)


def test_a_winner_that_was_overtaken_does_not_take_its_successors_rows_for_damage(ledger, cluster):
    overtaken = ledger.run(another_replica(ledger, cluster))
    sql(ledger, "UPDATE gpuledger.clusters SET epoch = epoch + 1 WHERE name = %s", cluster)
    ledger.submit(cluster, [ALLOCATE])
    generations = sql(ledger, "SELECT max(id) FROM gpuledger.generations")

    ledger.run(overtaken._lead(overtaken.head))

    assert sql(ledger, "SELECT max(id) FROM gpuledger.generations") == generations


def test_a_rewind_that_cuts_a_reload_short_still_pauses_the_cluster(ledger, cluster):
    cluster_replica = ledger.run(another_replica(ledger, cluster))
    cluster_replica.follower.witnessed, cluster_replica.follower.replay = (
        Position(cluster_replica.head.seq + 1, bytes(32)),
        Replay(),
    )

    ledger.run(cluster_replica.follower.follow(cluster_replica.head))

    assert "rewound" in (ledger.run(head_of(ledger, cluster)).pause_reason or "")


@pytest.mark.parametrize("resumed", [False, True])
def test_a_pause_that_a_second_rewind_takes_is_made_again_unless_it_was_seen_resumed(ledger, cluster, resumed):
    follower = ledger.run(another_replica(ledger, cluster)).follower
    follower.witnessed = Position(2, bytes(32))
    ledger.run(follower.follow(ledger.run(head_of(ledger, cluster))))
    ledger.run(asyncio.wait_for(resume(ledger, cluster), 60))
    head = ledger.run(head_of(ledger, cluster))
    if resumed:
        follower.see(head)

    ledger.run(follower.follow(replace(head, incarnation="another")))

    assert (ledger.run(head_of(ledger, cluster)).pause_reason is None) == resumed


async def resume(ledger, cluster):
    scope = {"method": "POST", "headers": []}
    await ledger.context.dispatcher.send(
        cluster, Submission(ANONYMOUS, pause=Pause(cluster, False, "Resumed.")), scope, b""
    )


def test_slow_queries_cannot_keep_a_replica_from_taking_the_lead(ledger):
    async def take_every_reader():
        for _ in range(READERS):
            await queries.enter_async_context(ledger.database.reader(None))

    async def see_its_head():
        ledger.context.replica._see(await head_of(ledger, cluster))

    queries, cluster = AsyncExitStack(), ledger.new_cluster()
    ledger.run(take_every_reader())
    try:
        ledger.run(see_its_head())
        assert ledger.submit(cluster, [NODE]).position.seq == 1
    finally:
        ledger.run(queries.aclose())


@pytest.mark.parametrize(
    ("content_type", "told"), [("application/problem+json", NoLeader), ("text/plain", OutcomeUnknown)]
)
def test_only_the_leaders_own_503_means_that_nothing_was_written(ledger, cluster, content_type, told):
    async def unavailable(_):
        return web.Response(status=503, content_type=content_type)

    async def forward():
        cluster_replica = await ledger.context.replica.cluster(cluster)
        while cluster_replica.writer is not None or cluster_replica.head.holder != 1:
            await cluster_replica.changed(0.05)
        scope = {"method": "POST", "raw_path": b"/", "query_string": b"", "headers": []}
        await (runner := web.ServerRunner(web.Server(unavailable))).setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", port).start()
            await ledger.context.dispatcher.send(cluster, Submission(ANONYMOUS), scope, b"")
        finally:
            await runner.cleanup()

    port = free_port()
    usurp = "UPDATE gpuledger.clusters SET epoch = epoch + 1, holder = 1, hinted = false, leader = %s WHERE name = %s"
    sql(ledger, usurp, f"http://127.0.0.1:{port}", cluster)

    with pytest.raises(told):
        ledger.run(forward())


def test_a_pause_that_was_written_is_never_answered_no_leader(ledger, cluster, monkeypatch):
    async def lost(*_):
        raise NoConnection

    async def no_body():
        return {"type": "http.request", "body": b""}

    monkeypatch.setattr(clusters, "status_of", lost)
    request = SimpleNamespace(scope={"actor": ANONYMOUS}, receive=no_body)

    with pytest.raises(OutcomeUnknown):
        ledger.run(clusters.pause(ledger.context, cluster, None, request))

    assert ledger.run(head_of(ledger, cluster)).pause_reason is not None
