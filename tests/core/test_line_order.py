"""The order of the line, for a state and given amounts of recent use."""

import pytest

from ledger.core.explanation.line_entries import Entries
from ledger.core.explanation.line_order import Line, RecentUse
from ledger.core.model import runs
from tests.support.ledgers import Core


@pytest.fixture
def cluster():
    cluster = Core()
    for path in ("root.a", "root.b", "root.a.x", "root.a.y"):
        cluster.declare_queue(path)
    return cluster


def ask(cluster, id, queue="root", user=None, **fields):
    cluster.ask(id, ask={"queue": queue, "gpus": {}, "labels": {"user": user} if user else {}, **fields})


def line(cluster, hours=None):
    """`hours` are by queue, or by queue and user."""
    spenders = {(key, None) if isinstance(key, str) else key: amount for key, amount in (hours or {}).items()}
    use = RecentUse({(queue, "test", user): amount for (queue, user), amount in spenders.items()}, 3600)
    return Line(cluster.state, use, cluster.now)


def order(cluster, hours=None):
    return [one.id for one in line(cluster, hours)]


def entries(cluster, hours=None, scope=None):
    found = line(cluster, hours)
    return [Entries(found, scope).at(index) for index in range(len(found))]


def test_of_queues_with_no_guarantee_the_one_that_used_less_goes_first(cluster):
    ask(cluster, "a", "root.a")
    ask(cluster, "b", "root.b")

    first, second = entries(cluster, {"root.a": 3, "root.b": 2})

    assert (first.id, second.id, second.decided_by) == ("b", "a", "queue")
    assert second.why == (
        "Behind b: queue root.a recently used more for its weight than root.b: 3.00 GPU-hours for a weight of 1"
        " (no guarantee), against 2.00 GPU-hours for a weight of 1 (no guarantee)."
    )


def test_a_why_has_one_unit_and_names_the_weights_that_decided(cluster):
    cluster.declare_queue("root.a", guaranteed={"gpu_milli": 250})
    cluster.declare_queue("root.c", guaranteed={"gpu_milli": 1000})
    ask(cluster, "direct")
    ask(cluster, "c", "root.c")

    first, second = entries(cluster, {"root": 0.9, "root.c": 3})

    assert first.why.endswith(
        "Queue root.c (1 GPU guaranteed) recently used 3.00 GPU-hours, of which 3.00 GPU-hours are counted for test."
    )
    assert second.why == (
        "Behind c: queue root (without its children) recently used more for its weight than root.c: 0.90 GPU-hours"
        " for a weight of 0.25 (no guarantee), against 3.00 GPU-hours for a weight of 1 (1 GPU guaranteed)."
    )


@pytest.mark.parametrize(("chosen", "warned"), [("arrival", ["run", "old"]), ("fair", ["old"])])
def test_the_entry_of_a_run_that_waits_by_arrival_says_so(cluster, chosen, warned):
    cluster.set_line(chosen)
    labels = {runs.KIND: runs.RUN, runs.NODE: "n"}
    ask(cluster, "run", labels=labels | {runs.SCOPE: "root"})
    ask(cluster, "old", labels=labels)
    ask(cluster, "other")

    assert [one.id for one in entries(cluster) if one.why.startswith("This order is not in force")] == warned


@pytest.mark.parametrize("key", ["gpu_milli", "gpu_milli/H100"])
def test_use_counts_against_the_guarantee(cluster, key):
    cluster.declare_queue("root.a", guaranteed={key: 8000})
    cluster.declare_queue("root.b", guaranteed={"gpu_milli": 2000})
    ask(cluster, "b", "root.b")
    ask(cluster, "a", "root.a")

    assert order(cluster, {"root.a": 39, "root.b": 10}) == ["a", "b"]
    assert order(cluster, {"root.a": 41, "root.b": 10}) == ["b", "a"]


def test_a_small_guarantee_is_never_worse_than_none(cluster):
    cluster.declare_queue("root.a", guaranteed={"gpu_milli": 100})
    ask(cluster, "b", "root.b")
    ask(cluster, "a", "root.a")

    assert order(cluster, {"root.a": 9, "root.b": 10}) == ["a", "b"]


def test_a_new_child_queue_does_not_escape_the_use_of_its_parent(cluster):
    for id, queue in (("x", "root.a.x"), ("y", "root.a.y"), ("itself", "root.a"), ("b", "root.b")):
        ask(cluster, id, queue)

    assert order(cluster, {"root.a.x": 5, "root.a": 1, "root.b": 4}) == ["b", "y", "itself", "x"]


def test_queues_that_tie_take_turns(cluster):
    for id in ("a1", "a2", "a3", "b1", "b2"):
        ask(cluster, id, f"root.{id[0]}")

    assert order(cluster) == ["a1", "b1", "a2", "b2", "a3"]
    assert entries(cluster)[1].decided_by == "turns"


def test_within_a_queue_it_is_priority_then_the_askers_use_then_age(cluster):
    ask(cluster, "modest", user="light", priority=-1)
    ask(cluster, "heavy", user="heavy")
    ask(cluster, "old", user="light")
    ask(cluster, "new", user="light")
    ask(cluster, "urgent", user="heavy", priority=5)

    found = entries(cluster, {("root", "heavy"): 9, ("root", "light"): 1})

    assert [(one.id, one.decided_by) for one in found] == [
        ("urgent", None),
        ("old", "priority"),
        ("new", "age"),
        ("heavy", "asker"),
        ("modest", "priority"),
    ]
    assert found[3].why == (
        "Behind new: in this queue more recent use is counted for test as heavy than for test as light:"
        " 9.00 GPU-hours, against 1.00 GPU-hours."
    )


def test_priority_does_not_reach_beyond_its_queue(cluster):
    ask(cluster, "a", "root.a", priority=100)
    ask(cluster, "b", "root.b")

    assert order(cluster, {"root.a": 1}) == ["b", "a"]


def test_a_gang_stands_together_where_its_oldest_member_would_with_its_highest_priority(cluster):
    cluster.declare_application("gang", queue="root.a", min_members=2)
    ask(cluster, "before", "root.a")
    ask(cluster, "m1", application="gang")
    ask(cluster, "between", "root.a")
    ask(cluster, "b", "root.b")
    ask(cluster, "m2", application="gang")
    assert order(cluster) == ["before", "b", "m1", "m2", "between"]

    ask(cluster, "m3", application="gang", priority=1)

    assert order(cluster) == ["m1", "m2", "m3", "b", "before", "between"]
    assert entries(cluster)[1].decided_by == "gang"


def test_an_ask_that_lost_its_grant_keeps_its_age(cluster):
    cluster.declare_node("n", devices=[{"id": "g"}])
    ask(cluster, "first")
    ask(cluster, "second")
    cluster.allocate("first")
    assert order(cluster) == ["second"]

    cluster.rollback("first", attempt=1)

    assert order(cluster) == ["first", "second"]


def test_nothing_that_a_limited_caller_sees_depends_on_more_of_other_queues_than_their_places():
    def seen(other, guarantee, hours, **secrets):
        cluster = Core()
        cluster.declare_queue("root.org", guaranteed={"gpu_milli": 10 * guarantee})
        cluster.declare_queue("root.org.own")
        cluster.declare_queue(other, guaranteed={"gpu_milli": guarantee})
        ask(cluster, "theirs", other, **secrets)
        ask(cluster, "ours", "root.org.own")
        return entries(cluster, {other: hours, "root.org.own": 100}, scope="root.org.own")

    one = seen("root.org.x", 100, 1, user="u", name="n", priority=3)

    assert one == seen("root.org.y", 4000, 2, user="v", name="m", gpus={"count": 2})
    assert [(entry.id, entry.queue) for entry in one] == [("theirs", None), ("ours", "root.org.own")]
