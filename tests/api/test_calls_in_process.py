"""What `POST /calls` does between the writer and the wire, where a test has to reach into the replica."""

import asyncio
import json

import pytest

from api.access.choice import for_writing
from api.http.coalesced import CallsRoute
from api.http.commands import CHUNK_BYTES
from api.http.open_commands import OpenCommands
from api.http.pacing import Pacing
from api.metrics.counts import Counts
from api.metrics.observing import Observed
from ledger.core.model.values import ANONYMOUS, Actor
from ledger.replica.submissions import NotLeading
from tests.support.deleting import delete, filled

DECLARE = [{"method": "PUT", "path": f"/nodes/{id}", "body": {}} for id in "ab"]


async def post(ledger, cluster, calls, actor=ANONYMOUS, counts=None):
    """The answer's status, and its body in the parts in which it was sent."""
    dispatcher, sent = ledger.context.dispatcher, []
    route = CallsRoute(None, dispatcher, Pacing(), OpenCommands(dispatcher.replica), for_writing)
    scope = {"type": "http", "method": "POST", "path": f"/v1/clusters/{cluster}/calls", "query_string": b""}
    scope |= {"headers": [], "actor": actor, "actors": [actor]}
    arriving = asyncio.Queue()
    arriving.put_nowait({"type": "http.request", "body": json.dumps({"calls": calls}).encode()})

    async def send(message):
        sent.append(message)

    await Observed(route, counts or Counts())(scope, arriving.get, send)
    return sent[0]["status"], [message["body"] for message in sent[1:]]


@pytest.fixture
def overtaken(ledger, monkeypatch):
    """Calls of a cluster's own admin that wait in its writer while it is deleted and made anew."""
    name, replica, counts = filled(ledger), ledger.context.replica, Counts()
    old, held = ledger.run(ledger.leading(name)), ledger.loop.create_future()
    monkeypatch.setattr(old.writer, "submit", lambda _: held)

    async def overtake():
        posting = asyncio.create_task(post(ledger, name, DECLARE, Actor("own", "admin", name), counts))
        await asyncio.to_thread(delete, ledger.database_url, name)
        while not old.deleted:
            await old.changed(0.05)
        await replica.projections.create_cluster(name)
        new = await ledger.leading(name)
        held.set_exception(NotLeading())
        status, _ = await posting
        return status, new.writer.state, counts

    return ledger.run(asyncio.wait_for(overtake(), 60))


def test_calls_do_not_follow_their_clusters_name_to_another_and_each_refusal_counts(overtaken):
    status, state, counts = overtaken

    assert (status, list(state.nodes)) == (503, [])
    assert {key: count for key, count in counts._requests.items() if count} == {
        ("coalesced", 503): 1,
        ("command", 503): len(DECLARE),
    }


def test_a_long_answer_is_never_in_memory_whole(ledger):
    cluster, labels = ledger.new_cluster(), {f"l{number}": "x" * 1000 for number in range(200)}
    ledger.submit(cluster, [{"type": "declare_node", "id": "large", "labels": labels}])
    cordon = {"method": "POST", "path": "/nodes/large/status", "body": {"cordoned": True}}

    status, parts = ledger.run(post(ledger, cluster, [cordon] * 20))

    answers = json.loads(b"".join(parts))["answers"]
    assert (status, [one["body"]["result"]["labels"] for one in answers]) == (200, [labels] * 20)
    assert max(map(len, parts)) < 2 * CHUNK_BYTES
