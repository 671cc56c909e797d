import msgspec
import pytest

from ledger.core.model import events as ev
from tests.support.ledgers import parse, refused

GPU = {"gpus": {}}


def running(cluster, id="a", **fields):
    cluster.allocate(id, ask=GPU | fields)
    cluster.prebind(id, attempt=1, steps=["volume"])
    return cluster.bind(id, attempt=1)


def test_a_requeued_victim_waits_again_with_its_age_and_priority_and_owes_nothing(cluster):
    before = running(cluster, priority=3)
    cluster.evict("a", attempt=1, reason="preempted", by="b")

    after = cluster.release("a", attempt=1, requeue=True)

    assert (after.state, after.asked_at, after.priority) == ("pending", before.asked_at, 3)
    assert (after.reason, after.undo, after.by, after.ran_until) == ("preempted", (), None, cluster.now)
    assert cluster.queue("root").used == {}
    assert cluster.allocate("a", attempt=2).state == "allocated"


def test_a_requeue_is_the_event_by_which_format_1_frees_a_grant(cluster):
    running(cluster)
    cluster.release("a", attempt=1, requeue=True)

    assert cluster.events[-1].data == ev.RolledBack("a", 1, "requeued", ())


def test_a_requeue_that_is_resent_never_stops_the_next_attempt(cluster):
    running(cluster)
    cluster.release("a", attempt=1, requeue=True)
    cluster.allocate("a", attempt=2)

    assert cluster.send({"type": "release", "id": "a", "attempt": 1, "requeue": True}).events == []
    with refused("stale_attempt"):
        cluster.release("a", attempt=3, requeue=True)


def test_one_that_is_requeued_before_its_bind_owes_its_steps(cluster):
    cluster.allocate("a", ask=GPU)
    cluster.prebind("a", attempt=1, steps=["volume"])
    cluster.evict("a", attempt=1, reason="preempted")

    after = cluster.release("a", attempt=1, requeue=True)

    assert (after.undo, after.ran_until) == (("volume",), None)


def test_a_member_of_an_ended_application_is_released_for_good(cluster):
    cluster.declare_application("job")
    running(cluster, application="job")
    cluster.end_application("job", outcome="failed")

    assert cluster.release("a", attempt=1, requeue=True).state == "released"
    assert cluster.wrote == ["released", "application.ended"]


def test_a_requeue_lets_a_contender_in(cluster):
    running(cluster)
    cluster.adopt("b", ask=GPU, node=cluster.view("a").node, devices=cluster.view("a").devices)

    cluster.release("a", attempt=1, requeue=True)

    assert not cluster.view("b").conflicted


def test_the_next_run_cannot_reach_back_over_the_one_that_was_requeued(cluster):
    running(cluster)
    ended = cluster.release("a", attempt=1, requeue=True).ran_until
    cluster.allocate("a", attempt=2)
    cluster.rollback("a", attempt=2)

    with refused("time_out_of_order"):
        cluster.adopt("a", node="n1", started_at="2001-01-01T00:00:00Z", ended_at="2002-01-01T00:00:00Z")
    assert cluster.adopt("a", node="n1", started_at="2001-01-01T00:00:00Z").granted_at == ended


def test_a_requeue_records_no_ask(cluster):
    with refused("not_found"):
        cluster.release("a", ask=GPU, attempt=1, requeue=True)


@pytest.mark.parametrize("fields", [{}, {"attempt": 1, "ended_at": "2026-01-01T00:00:00Z"}])
def test_a_requeue_needs_its_attempt_and_ends_it_now(fields):
    with pytest.raises(msgspec.ValidationError, match="requeue"):
        parse({"type": "release", "id": "a", "requeue": True, **fields})


def test_a_requeued_ask_takes_a_new_priority_and_keeps_its_reservation(cluster):
    running(cluster)
    cluster.release("a", attempt=1, requeue=True)
    running(cluster, "victim")
    cluster.evict("victim", attempt=1, reason="preempted", by="a", reserve_seconds=60)

    raised = cluster.ask("a", ask=GPU | {"priority": 9}, restates=True)

    assert (cluster.wrote, raised.priority, bool(raised.reservation)) == (["prioritised"], 9, True)


def test_a_priority_is_part_of_the_ask_only_where_it_is_given(cluster):
    cluster.ask("a", ask=GPU | {"priority": 2})

    assert cluster.ask("a", ask=GPU).priority == 2
    with refused("ask_mismatch"):
        cluster.allocate("a", ask=GPU | {"priority": 0})
    assert cluster.ask("a", ask=GPU | {"priority": -1}, restates=True).priority == -1
    assert cluster.allocate("a", ask=GPU).priority == -1
    assert cluster.release("a").priority == -1
