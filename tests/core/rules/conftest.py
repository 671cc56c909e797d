import contextlib

import pytest

from ledger.core.model.refusals import Refusal
from ledger.core.rules.decide import decide
from ledger.core.state import snapshot, to_views
from projections.audit.log import verify_events
from tests.support.ledgers import ACTOR, Core, lines, parse, plain
from tests.support.recount import Recount, live, require_same


class Rehearsed(Core):
    """Each command is first tried and taken back, as in an atomic batch that fails, which must leave no trace."""

    def send(self, command):
        before, mark = to_views.state_view(self.state, b""), self.state.mark()
        with contextlib.suppress(Refusal):
            decide(self.state, parse(command), ACTOR, self.now)
        self.state.take_back(mark)
        assert to_views.state_view(self.state, b"") == before
        return super().send(command)


@pytest.fixture
def core():
    """An empty cluster. Whatever a test does to it, the audit, a naive recount and a snapshot must agree with it."""
    core = Rehearsed()
    yield core
    assert verify_events(core.stored).finding is None
    recount, view = Recount(), to_views.state_view(core.state, b"")
    recount.read(lines(core.stored))
    recount.require_settled()
    require_same(live(recount.views()), plain(view))
    assert to_views.state_view(snapshot.decode(b"".join(snapshot.encode(snapshot.capture(core.state)))), b"") == view


@pytest.fixture
def cluster(core):
    """Node n1 with g0 and g1, and node n2 with g2: all L4s of 24,000 MiB."""
    for node, ids in (("n1", ["g0", "g1"]), ("n2", ["g2"])):
        devices = [{"id": id, "model": "L4", "memory_mib": 24000} for id in ids]
        core.declare_node(node, resources={"cpu_milli": 8000}, devices=devices)
    return core
