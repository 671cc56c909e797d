"""Who may send which command."""

from datetime import UTC, datetime

import pytest

from ledger.core.model.commands import DeclareNode
from ledger.core.model.values import Actor
from ledger.core.rules import recall
from ledger.core.rules.access import require_role
from ledger.core.rules.decide import decide
from ledger.core.state.state import State
from tests.support.ledgers import parse, refused

ADMIN, SCHEDULER = Actor("root", "admin"), Actor("kube", "scheduler")
ADA, BOB = Actor("ada", "user"), Actor("bob", "user")
ML = Actor("ml", "scheduler", queue="root.ml")
NOW = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
def send():
    state, log = State(), []

    def send(actor, type, id, **fields):
        command, asked = parse({"type": type, "path" if type.endswith("queue") else "id": id, **fields}), set()
        while ids := recall.unknown_ids(state, [command]) - asked:
            recall.recall(state, [event for event in log if event.data.id in ids])
            asked |= ids
        try:
            decision = decide(state, command, actor, NOW)
        finally:
            state.forget()
        log.extend(event for event, _ in decision.events)
        return decision.result

    send(ADMIN, "declare_node", "n1", devices=[{"id": "g0"}])
    for path in ("root.ml", "root.ml.vision", "root.mlops"):
        send(ADMIN, "declare_queue", path)
    return send


ON_AN_ALLOCATION = {
    "ask": {"ask": {}},
    "allocate": {},
    "prebind": {"attempt": 1},
    "bind": {"attempt": 1},
    "rollback": {"attempt": 1},
    "undo": {"attempt": 1, "step": "s"},
    "evict": {"attempt": 1, "reason": "preempted"},
    "release": {},
}


@pytest.mark.parametrize("kind", ON_AN_ALLOCATION)
@pytest.mark.parametrize("other", [BOB, ML, Actor("ada", "reader")])
def test_an_allocation_is_its_askers_and_its_queues(send, kind, other):
    send(ADA, "allocate", "a", ask={})

    with refused("forbidden"):
        send(other, kind, "a", **ON_AN_ALLOCATION[kind])
    assert send(ADA, kind, "a", **ON_AN_ALLOCATION[kind]).id == "a"


def test_an_ask_stays_the_users_when_a_scheduler_grants_it_and_after_it_has_left_memory(send):
    send(ADA, "ask", "a", ask={})
    send(SCHEDULER, "allocate", "a")

    assert send(ADA, "release", "a").state == "released"
    assert send(ADA, "release", "a").state == "released"
    with refused("forbidden"):
        send(BOB, "release", "a")


@pytest.mark.parametrize(
    ("kind", "id", "fields"),
    [
        ("declare_application", "job", {"min_members": 9}),
        ("end_application", "job", {"outcome": "failed"}),
        ("allocate_gang", "job", {"members": [{"id": "b", "ask": {}}]}),
        ("ask", "b", {"ask": {"application": "job"}}),
        ("release", "b", {"ask": {"application": "job"}}),
    ],
)
def test_an_application_is_its_declarers(send, kind, id, fields):
    send(ADA, "declare_application", "job")

    with refused("forbidden"):
        send(BOB, kind, id, **fields)
    assert send(ADA, kind, id, **fields).id == id


def test_a_user_cannot_reach_anothers_allocation_through_its_own_gang(send):
    send(ADA, "declare_application", "job")
    send(ADA, "allocate", "own", ask={"application": "job"})
    send(SCHEDULER, "allocate", "added", ask={"application": "job"})

    with refused("forbidden"):
        send(ADA, "rollback", "own", attempt=1, gang=True)
    with refused("forbidden"):
        send(ADA, "end_application", "job", outcome="failed")
    with refused("forbidden"):
        send(ADA, "allocate_gang", "job", members=[{"id": "added"}])
    assert send(ADA, "rollback", "own", attempt=1).state == "pending"


def test_a_user_can_neither_pass_a_quota_nor_shorten_its_bill(send):
    send(ADA, "allocate", "a", ask={})

    with refused("forbidden"):
        send(ADA, "adopt", "a", node="n1")
    with refused("forbidden"):
        send(ADA, "release", "a", ended_at=NOW)


def test_only_an_admin_gives_a_time(send):
    with refused("forbidden"):
        send(SCHEDULER, "ask", "a", ask={}, time=NOW)
    assert send(ADMIN, "ask", "a", ask={}, time=NOW).asked_at == NOW


def test_the_queue_that_counts_is_the_applications(send):
    send(ADMIN, "declare_application", "outside", queue="root.mlops")
    send(ML, "declare_application", "inside", queue="root.ml.vision")

    with refused("forbidden"):
        send(ML, "ask", "a", ask={"queue": "root.ml", "application": "outside"})
    assert send(ML, "ask", "a", ask={"application": "inside"}).queue == "root.ml.vision"


@pytest.mark.parametrize(
    ("kind", "id", "fields"),
    [
        ("ask", "new", {"ask": {"queue": "root.mlops"}}),
        ("adopt", "new", {"node": "n1", "ask": {"application": "undeclared"}}),
        ("adopt", "mine", {"node": "n1", "replaces": 1, "ask": {"queue": "root"}}),
        ("adopt", "theirs", {"node": "n1", "replaces": 1, "ask": {"queue": "root.ml"}}),
        ("declare_application", "outside", {"queue": "root.ml"}),
        ("declare_application", "new", {}),
        ("declare_queue", "root.ml", {}),
        ("remove_queue", "root.mlops", {}),
        ("set_device_health", "g0", {"healthy": False}),
        ("remove_node", "n1", {}),
    ],
)
def test_nothing_crosses_the_edge_of_a_subtree(send, kind, id, fields):
    send(ADMIN, "declare_application", "outside")
    send(ADMIN, "allocate", "theirs", ask={})
    send(ML, "allocate", "mine", ask={"queue": "root.ml"})

    with refused("forbidden"):
        send(ML, kind, id, **fields)


def test_a_subtrees_scheduler_shares_out_what_is_below_it(send):
    assert send(ML, "declare_queue", "root.ml.speech", max={"gpu_milli": 1000}).max == {"gpu_milli": 1000}


def test_a_subtrees_scheduler_acts_on_whatever_its_users_have_there(send):
    send(ADA, "declare_application", "job", queue="root.ml")
    send(ADA, "allocate", "a", ask={"application": "job"})

    assert send(ML, "end_application", "job", outcome="failed").state == "ending"
    assert send(ML, "release", "a", ended_at=NOW).state == "released"


def test_an_application_is_its_first_declarers_even_after_it_has_left_memory(send):
    send(ADA, "declare_application", "job")
    send(ADMIN, "declare_application", "job", min_members=2)

    for _ in range(2):
        assert send(ADA, "end_application", "job", outcome="failed").state == "failed"


def test_a_subtrees_scheduler_is_kept_from_the_inventory_before_a_body_is_read():
    with refused("forbidden"):
        require_role(ML, DeclareNode)


@pytest.mark.parametrize(
    "command",
    [
        {"type": "lead", "name": "s", "holder": "h", "after": 0},
        {"type": "ask", "id": "new", "ask": {"queue": "root.ml", "priority": 1}},
        {"type": "allocate", "id": "new", "ask": {"queue": "root.ml", "priority": 1}},
        {"type": "allocate_gang", "id": "job", "members": [{"id": "new", "ask": {"priority": 1}}]},
        {"type": "evict", "id": "held", "attempt": 1, "reason": "preempted", "by": "waits", "reserve_seconds": 1},
        {
            "type": "preempt",
            "id": "waits",
            "plan": {"evict": [], "placements": [{"allocation": "waits", "node": "n1"}]},
        },
    ],
)
def test_only_a_scheduler_of_the_whole_cluster_puts_one_ask_before_others(command):
    state = State()
    for actor, earlier in (
        (ADMIN, {"type": "declare_node", "id": "n1"}),
        (ADMIN, {"type": "declare_queue", "path": "root.ml"}),
        (ADA, {"type": "declare_application", "id": "job", "queue": "root.ml"}),
        (ADA, {"type": "allocate", "id": "held", "ask": {"queue": "root.ml"}}),
        (ADA, {"type": "ask", "id": "waits", "ask": {"queue": "root.ml", "priority": -5}}),
    ):
        decide(state, parse(earlier), actor, NOW)

    for actor in (ADA, ML, Actor("ml-admin", "admin", queue="root.ml")):
        with refused("forbidden"):
            decide(state, parse(command), actor, NOW)
    assert decide(state, parse(command), Actor("kube", "scheduler", cluster="lab"), NOW).events


@pytest.mark.parametrize("actor", [SCHEDULER, Actor("ml-admin", "admin", queue="root.ml")])
def test_the_lines_order_is_for_an_admin_of_the_whole_cluster_to_set(actor):
    with refused("forbidden"):
        decide(State(), parse({"type": "set_line", "order": "fair"}), actor, NOW)


def test_a_user_does_not_carry_a_schedulers_priority_over_to_other_terms(send):
    send(ADA, "ask", "a", ask={"gpus": {}})
    send(SCHEDULER, "ask", "a", ask={"gpus": {}, "priority": 9}, restates=True)

    assert send(ADA, "ask", "a", ask={"gpus": {}}, restates=True).priority == 9
    with refused("forbidden"):
        send(ADA, "ask", "a", ask={"gpus": {"count": 8}}, restates=True)
    assert send(ADA, "ask", "a", ask={"gpus": {"count": 8}, "priority": 0}, restates=True).priority == 0
