import asyncio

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
