"""What the state counts in bytes: pending asks, and large records."""

from ledger.core.model.limits import PendingLimit
from ledger.core.state import snapshot
from ledger.log import snapshots
from tests.support.ledgers import Core, refused

LARGE = {"labels": {f"k{number}": "x" * 4096 for number in range(256)}}


def test_the_limit_on_pending_asks_refuses_only_an_ask_that_would_wait():
    cluster = Core()
    cluster.state.pending_limit = PendingLimit(asks=1)
    cluster.declare_node("n")
    cluster.ask("waits", ask={})
    with refused("too_large"):
        cluster.ask("next", ask={})

    cluster.ask("waits", ask={})
    cluster.allocate("granted", ask={})
    cluster.rollback("granted", attempt=1)
    cluster.adopt("seen", node="n", ask={})
    cluster.release("overtaken", ask={})
    assert cluster.state.pending_size()[0] == 2

    cluster.allocate("waits")
    cluster.release("granted")
    assert cluster.state.pending_size() == (0, 0)
    cluster.ask("next", ask={})


def test_pending_asks_are_limited_in_bytes_too():
    cluster = Core()
    cluster.state.pending_limit = PendingLimit(bytes=2_000_000)
    cluster.ask("a", ask=LARGE)
    with refused("too_large"):
        cluster.ask("b", ask=LARGE)
    cluster.ask("small", ask={})


def test_a_snapshot_is_due_after_few_large_events_unless_it_would_be_as_large():
    cluster = Core()
    for number in range(20):
        cluster.ask(f"a{number}", ask=LARGE)
    body = list(snapshot.encode(snapshot.capture(cluster.state)))
    assert max(map(len, body)) < 2 * snapshot.PART_BYTES
    assert snapshot.decode(body).bulk == cluster.state.bulk
    assert not snapshots.is_due(cluster.state, -snapshots.LEAST_EVENTS_APART)

    for number in range(20):
        cluster.release(f"a{number}")
    assert snapshots.is_due(cluster.state, 20) and cluster.state.bulk == 0
    snapshot.capture(cluster.state)
    assert not snapshots.is_due(cluster.state, 39)
