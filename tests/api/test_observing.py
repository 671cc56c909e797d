import asyncio

import pytest

from api.http.commands import DECIDED
from api.metrics.counts import Counts
from api.metrics.observing import Observed
from ledger.core.model.commands import Release
from ledger.core.rules.decide import Decision
from ledger.log.chain import Position
from ledger.replica.submissions import Answer


def test_a_batch_is_counted_and_not_left_with_its_connection():
    async def app(scope, receive, send):
        scope[DECIDED] = "default", [Release("a")], Answer(Position(), [Decision([], None)])
        await send({"type": "http.response.start", "status": 200})

    counts, scope = Counts(), {"method": "POST", "path": "/v1/clusters/default/commands", "headers": []}
    asyncio.run(Observed(app, counts)(scope, None, lambda message: asyncio.sleep(0)))

    assert [sample.value for sample in next(counts.families()).samples] == [1]
    assert DECIDED not in scope


@pytest.mark.parametrize(
    ("method", "path", "kind"),
    [
        ("POST", "/v1/clusters/c/commands", "batch"),
        ("PUT", "/v1/clusters/c/nodes/commands", "command"),
        ("POST", "/v1/tokens", "command"),
        ("GET", "/v1/clusters/c/events/stream", "follow"),
        ("HEAD", "/v1/clusters/c/export", "follow"),
        ("GET", "/v1/clusters/c/nodes/export", "query"),
        ("GET", "/v1/whoami", "query"),
        ("POST", "/v1/clusters/c/rebuild", "other"),
        ("GET", "/console/clusters/c/events", "other"),
    ],
)
def test_a_request_is_counted_by_its_route_whatever_its_subject_is_called(method, path, kind):
    async def app(scope, receive, send):
        await send({"type": "http.response.start", "status": 200})

    counts, scope = Counts(), {"method": method, "path": path, "headers": []}
    asyncio.run(Observed(app, counts)(scope, None, lambda message: asyncio.sleep(0)))

    _, requests, _ = counts.families()
    assert [sample.labels["kind"] for sample in requests.samples if sample.value] == [kind]
