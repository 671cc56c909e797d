"""Applications: granted together, failed together, and ended for good."""

import pytest

from ledger.core.model import limits
from tests.support.ledgers import refused

MEMBER = {"application": "job"}


def members(ids, **fields):
    return [{"id": id, "ask": {}, **fields} for id in ids]


def states(cluster, ids):
    return [cluster.view(id).state for id in ids]


def test_a_gang_is_granted_whole_or_not_at_all(cluster):
    cluster.declare_application("job", min_members=3)

    with refused("gang_incomplete"):
        cluster.allocate_gang("job", members=members("ab"))
    with refused("no_capacity"):
        cluster.allocate_gang("job", members=members("abcd", ask={"gpus": {}}))
    assert cluster.state.allocations == {}
    assert cluster.allocate_gang("job", members=members("abc", ask={"gpus": {}})).held == 3


def test_a_pending_member_is_not_granted_alone_but_may_be_with_its_gang(cluster):
    cluster.declare_application("job", min_members=2)
    for id in "ab":
        cluster.ask(id, ask=MEMBER)

    with refused("gang_incomplete"):
        cluster.allocate("a")
    with refused("unknown_reference") as caught:
        cluster.allocate("a", node="n9")
    assert caught.value.reasons[-1].code == "gang_incomplete"
    assert cluster.allocate_gang("job", members=[{"id": "a"}, {"id": "b"}]).held == 2


def test_an_evicted_member_no_longer_counts_though_a_resend_is_still_answered(cluster):
    cluster.declare_application("job", min_members=3)
    cluster.allocate_gang("job", members=members("abc"))
    for id in "bc":
        cluster.evict(id, attempt=1, reason="preempted")

    with refused("gang_incomplete"):
        cluster.allocate("d", ask=MEMBER)
    cluster.allocate("a")
    cluster.allocate_gang("job", members=members("abc"))
    assert cluster.wrote == []


def test_a_gang_cannot_bring_back_a_released_id_or_belong_to_no_application(cluster):
    with refused("not_found"):
        cluster.allocate_gang("job", members=members("a"))
    cluster.declare_application("job")
    cluster.release("a", ask=MEMBER)

    with refused("already_released"):
        cluster.allocate_gang("job", members=members("a"))


@pytest.mark.parametrize("count", [2, limits.REASONS + 1])
def test_a_refused_gang_names_each_member_up_to_a_limit(cluster, count):
    cluster.declare_application("job")

    with refused("unknown_reference") as caught:
        cluster.allocate_gang("job", members=members([f"m{number}" for number in range(count)], node="n9"))
    assert len(caught.value.reasons) == min(count, limits.REASONS)


@pytest.mark.parametrize("asked", [False, True], ids=["new", "pending"])
@pytest.mark.parametrize(
    "choosy", [{"gpus": {"models": ["T4"]}}, {"gpus": {}, "node_selector": {"zone": "a"}}], ids=["model", "selector"]
)
def test_a_choosy_member_is_placed_before_one_that_would_take_its_place(cluster, choosy, asked):
    cluster.declare_node("n2", labels={"zone": "a"}, devices=[{"id": "g2", "model": "T4"}])
    cluster.declare_application("job")
    gang = [{"id": "easy", "ask": {"gpus": {}}}, {"id": "choosy", "ask": choosy}]
    for member in gang if asked else ():
        cluster.ask(member["id"], ask=member.pop("ask") | MEMBER)

    assert [one.node for one in cluster.allocate_gang("job", members=gang).members] == ["n1", "n2"]


@pytest.mark.parametrize(
    ("gang", "others"),
    [
        (False, ["allocated", "binding", "bound", "releasing"]),
        (True, ["pending", "releasing", "releasing", "releasing"]),
    ],
)
def test_a_rollback_takes_the_gang_along_only_if_told_to_and_frees_nothing_that_may_be_bound(cluster, gang, others):
    cluster.declare_application("job")
    cluster.allocate_gang("job", members=members("abcde"))
    cluster.prebind("c", attempt=1)
    cluster.bind("d", attempt=1)
    cluster.evict("e", attempt=1, reason="preempted")

    cluster.rollback("a", attempt=1, gang=gang)

    assert (states(cluster, "bcde"), cluster.view("e").reason) == (others, "preempted")


def test_a_rollback_with_a_gang_that_is_not_there_is_a_plain_one(cluster):
    cluster.allocate("a", ask={})

    assert cluster.rollback("a", attempt=1, gang=True).state == "pending"


def test_a_gang_that_expires_together_is_rolled_back_once(cluster):
    cluster.declare_application("job", min_members=2)
    cluster.allocate_gang("job", members=members("ab", ttl_seconds=1))

    cluster.wait(1)

    assert [cluster.view(id).reason for id in "ab"] == ["expired", "gang_failed"]


def test_an_ending_application_takes_no_work_and_ends_with_its_last_member(cluster):
    cluster.declare_application("job")
    cluster.allocate_gang("job", members=members("ab"))
    cluster.evict("b", attempt=1, reason="preempted")
    cluster.ask("c", ask=MEMBER)

    assert cluster.end_application("job", outcome="failed").state == "ending"
    assert (states(cluster, "abc"), cluster.view("b").reason) == (["releasing", "releasing", "released"], "preempted")
    with refused("application_ended"):
        cluster.ask("d", ask=MEMBER)
    with refused("application_ended"):
        cluster.allocate("d", ask=MEMBER)
    with refused("application_ended"):
        cluster.rollback("a", attempt=1)
    cluster.release("a")
    cluster.release("b")
    assert cluster.wrote == ["released", "application.ended"]
    assert (cluster.end_application("job", outcome="failed").state, cluster.wrote) == ("failed", [])


def test_a_revived_member_of_an_ended_application_does_not_declare_it_anew(cluster):
    cluster.declare_application("job")
    cluster.allocate("a", ask=MEMBER)
    cluster.release("a")
    cluster.end_application("job", outcome="completed")

    cluster.adopt("a", node="n1", replaces=1, revive=True)

    assert cluster.wrote == ["adopted"]


def test_a_declaration_changes_what_differs_and_keeps_the_rest(cluster):
    with refused("unknown_reference"):
        cluster.declare_application("job", queue="root.ml")
    cluster.declare_queue("root.ml")
    cluster.declare_application("job")
    assert cluster.declare_application("job", queue="root.ml").queue == "root.ml"
    assert cluster.adopt("a", ask=MEMBER, node="n1").state == "bound"

    for wrote in (["application.declared"], []):
        view = cluster.declare_application("job", queue="root.ml", min_members=2)
        assert (view.state, view.min_members, cluster.wrote) == ("running", 2, wrote)


def test_a_members_ask_is_the_same_whichever_queue_it_names_and_anothers_is_not(cluster):
    cluster.declare_queue("root.ml")
    cluster.declare_application("job", queue="root.ml")
    cluster.ask("a", ask=MEMBER | {"gpus": {"models": ["L4"]}})
    cluster.ask("b", ask={})

    assert cluster.ask("a", ask=MEMBER | {"gpus": {"models": ["L4"]}}).queue == "root.ml"
    with refused("ask_mismatch"):
        cluster.ask("a", ask=MEMBER | {"gpus": {"models": ["T4"]}})
    with refused("ask_mismatch"):
        cluster.ask("b", ask={"queue": "root.ml"})


@pytest.mark.parametrize("reason", ["completed", "failed"])
def test_a_revived_member_is_not_counted_both_as_completed_and_as_held(cluster, reason):
    cluster.declare_application("job")
    cluster.allocate_gang("job", members=members("ab"))
    cluster.release("a", reason="completed")
    cluster.release("b", reason=reason)
    cluster.adopt("b", node="n1", replaces=1, revive=True)
    cluster.declare_application("job", min_members=4)

    with refused("gang_incomplete"):
        cluster.allocate("c", ask=MEMBER)
    cluster.declare_application("job", min_members=3)
    assert cluster.allocate("c", ask=MEMBER).state == "allocated"


def test_a_large_member_is_placed_before_a_small_one_that_would_be_in_its_way(core):
    core.declare_node("n", devices=[{"id": "d0"}, {"id": "d1"}])
    core.declare_application("job")
    gang = [{"id": f"m{n}", "ask": {"gpus": {"milli": milli}}} for n, milli in enumerate([400, 400, 600, 600])]

    assert core.allocate_gang("job", members=gang).held == 4
