"""What the state keeps, and what it will not be made to believe."""

import pytest

from ledger.core.model import events as ev
from ledger.core.rules import recall
from ledger.core.rules.decide import decide
from ledger.core.state import to_views
from ledger.core.state.apply import apply
from ledger.core.state.records import ImpossibleEvent
from tests.support.ledgers import ACTOR, parse, refused


def test_what_has_ended_leaves_memory(cluster):
    cluster.declare_queue("root.ml")
    cluster.declare_application("job", queue="root.ml")
    cluster.allocate("a", ask={"application": "job", "gpus": {}}, node="n2", ttl_seconds=60)
    cluster.release("a")
    cluster.end_application("job", outcome="completed")
    cluster.remove_queue("root.ml")
    cluster.remove_node("n2")

    kept = {key for value in vars(cluster.state).values() if isinstance(value, dict | set) for key in value}
    assert kept >= {"root", "n1", "g0"}
    assert not kept & {"root.ml", "job", "a", "n2", "g2"}
    assert not cluster.state.removed


def test_the_log_is_not_searched_for_what_is_live(cluster):
    cluster.declare_application("job")
    cluster.ask("a", ask={"application": "job"})
    commands = [
        {"type": "allocate", "id": "a", "ask": {}},
        {"type": "remove_node", "id": "n1"},
        {"type": "remove_queue", "path": "root"},
    ]

    assert recall.unknown_ids(cluster.state, map(parse, commands)) == set()


@pytest.mark.parametrize("id", ["unknown", "pending", "rolled-back"])
def test_an_event_that_needs_a_grant_is_not_applied_without_one(cluster, id):
    cluster.ask("pending", ask={})
    cluster.allocate("rolled-back", ask={})
    cluster.rollback("rolled-back", attempt=1)

    with pytest.raises(ImpossibleEvent):
        apply(cluster.state, ev.Event(cluster.state.seq + 1, cluster.now, "test", ev.Bound(id, 1)))


def test_a_batch_is_taken_back_whole_with_what_it_ended(cluster):
    cluster.declare_application("job")
    cluster.allocate("a", ask={"application": "job", "gpus": {}}, node="n2")
    state = cluster.state
    before, mark = to_views.state_view(state, b""), state.mark()
    for command in (
        {"type": "release", "id": "a"},
        {"type": "end_application", "id": "job", "outcome": "completed"},
        {"type": "remove_node", "id": "n2"},
    ):
        decide(state, parse(command), ACTOR, cluster.now)

    state.take_back(mark)

    assert to_views.state_view(state, b"") == before
    assert not (state.past_allocations or state.past_applications or state.removed)


def test_recalling_one_kind_of_thing_does_not_bury_a_live_allocation_of_the_same_id(cluster):
    cluster.ask("job", ask={})

    recall.recall(cluster.state, cluster.events)

    assert not cluster.state.past_allocations


def test_a_refusal_leaves_the_journal_that_a_writer_holds_in_place(cluster):
    cluster.state.journal = journal = []

    with refused("not_found"):
        cluster.bind("unknown", attempt=1)
    cluster.ask("a", ask={})

    assert [key for _, key, _, _ in journal] == ["a"]
