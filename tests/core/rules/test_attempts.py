"""Every command on an allocation in every state: what is written, what is a resend, and what is refused."""

import pytest

from ledger.core.model.refusals import Refusal
from ledger.core.rules import recall
from tests.support.ledgers import refused

GPU = {"gpus": {}}
HERE = {"node": "n1", "devices": ["g0"]}
COMMANDS = {
    "ask": {"ask": GPU},
    "allocate": {"attempt": 2, "owner": "me", **HERE},
    "prebind": {"attempt": 2, "steps": ["mount"]},
    "bind": {"attempt": 2},
    "rollback": {"attempt": 2},
    "evict": {"attempt": 2, "reason": "preempted"},
    "release": {"attempt": 2},
    "adopt": HERE,
}
WAYS = {
    "pending": [],
    "allocated": ["allocate"],
    "binding": ["allocate", "prebind"],
    "bound": ["allocate", "prebind", "bind"],
    "releasing": ["allocate", "prebind", "evict"],
    "released": ["allocate", "prebind", "bind", "release"],
}
GONE, STALE, WRONG, SAME = "already_released", "stale_attempt", "wrong_state", "unchanged"
OUTCOMES = {
    "ask":      [SAME,        SAME,        SAME,        SAME,        SAME,        GONE],
    "allocate": ["allocated", SAME,        SAME,        SAME,        SAME,        GONE],
    "prebind":  [STALE,       "binding",   SAME,        SAME,        WRONG,       GONE],
    "bind":     [STALE,       "bound",     "bound",     SAME,        "releasing", GONE],
    "rollback": [STALE,       "pending",   "pending",   WRONG,       WRONG,       GONE],
    "evict":    [STALE,       "releasing", "releasing", "releasing", SAME,        SAME],
    "release":  ["released",  "released",  "released",  "released",  "released",  SAME],
    "adopt":    ["bound",     "bound",     "bound",     SAME,        SAME,        GONE],
}  # fmt: skip


def reach(cluster, state):
    """In attempt 2 of `a`, the first having been rolled back."""
    cluster.allocate("a", ask=GPU, node="n2")
    cluster.rollback("a", attempt=1)
    for type in WAYS[state]:
        outcome(cluster, type)


def outcome(cluster, type, **fields):
    try:
        decision = cluster.send({"type": type, "id": "a", **COMMANDS[type], **fields})
    except Refusal as refusal:
        return refusal.code
    return decision.result.state if decision.events else SAME


@pytest.mark.parametrize("state", WAYS)
@pytest.mark.parametrize("type", COMMANDS)
def test_a_command_leaves_only_the_states_that_it_may(cluster, type, state):
    reach(cluster, state)

    assert outcome(cluster, type) == OUTCOMES[type][list(WAYS).index(state)]


@pytest.mark.parametrize("type", ["allocate", "prebind", "bind", "rollback", "evict", "release"])
def test_no_other_attempt_touches_the_held_one(cluster, type):
    reach(cluster, "allocated")

    assert outcome(cluster, type, attempt=1) == (SAME if type == "rollback" else STALE)
    assert outcome(cluster, type, attempt=3) == STALE


@pytest.mark.parametrize("state", ["pending", "bound", "released"])
@pytest.mark.parametrize("type", ["ask", "allocate", "adopt"])
def test_an_id_never_names_a_second_ask(cluster, type, state):
    reach(cluster, state)

    assert outcome(cluster, type, ask=GPU | {"name": "another"}) == "ask_mismatch"


@pytest.mark.parametrize("type", [type for type in COMMANDS if type != "ask"])
def test_an_unknown_id_without_its_ask_is_not_found(cluster, type):
    assert outcome(cluster, type) == "not_found"


@pytest.mark.parametrize("other", [{"owner": "you"}, {"owner": None}, {"devices": ["g1"]}, {"node": "n2"}])
def test_a_held_attempt_is_not_granted_to_another_owner_or_place(cluster, other):
    reach(cluster, "allocated")

    assert outcome(cluster, "allocate", **other) == "already_allocated"
    assert outcome(cluster, "allocate", node=None, devices=None) == SAME
    assert outcome(cluster, "allocate", ask=GPU, devices=["g0", "g1"]) == "invalid"


def test_a_bound_attempt_takes_no_new_step_and_owes_none(cluster):
    reach(cluster, "bound")

    assert outcome(cluster, "prebind", steps=["network"]) == WRONG
    assert cluster.view("a").steps == ()
    assert cluster.release("a").undo == ()


def test_steps_are_undone_last_first_and_before_the_next_attempt(cluster):
    reach(cluster, "binding")
    cluster.prebind("a", attempt=2, steps=["mount", "network"])
    view = cluster.rollback("a", attempt=2)
    assert (view.undo, view.node, view.devices) == (("network", "mount"), None, ())

    with refused("undo_out_of_order"):
        cluster.undo("a", attempt=2, step="mount")
    assert cluster.undo("a", attempt=1, step="network").undo == ("network", "mount")
    assert cluster.undo("a", attempt=2, step="network").undo == ("mount",)
    assert outcome(cluster, "allocate", attempt=3) == "undo_pending"
    assert outcome(cluster, "rollback") == SAME
    assert (cluster.release("a").node, cluster.view("a").undo) == (None, ("mount",))


def test_a_replaced_attempt_was_not_rolled_back(cluster):
    reach(cluster, "bound")
    cluster.adopt("a", node="n2", replaces=2)

    assert [outcome(cluster, "rollback", attempt=attempt) for attempt in (0, 1, 2)] == [STALE, SAME, STALE]


def test_a_release_gives_the_evictions_reason_and_no_rollbacks(cluster):
    reach(cluster, "releasing")
    cluster.allocate("b", ask={})
    cluster.rollback("b", attempt=1)

    assert (cluster.release("a").reason, cluster.release("b").reason) == ("preempted", "stopped")


def test_only_an_allocated_grant_expires(cluster):
    for id in "ab":
        assert cluster.allocate(id, ask=GPU, ttl_seconds=10).expires_at
    assert cluster.prebind("b", attempt=1).expires_at is None

    cluster.wait(7)
    assert cluster.view("a").state == "allocated"
    cluster.wait(1)
    assert (cluster.view("a").state, cluster.view("a").reason) == ("pending", "expired")
    cluster.wait(1000)
    assert cluster.view("b").state == "binding"


def test_a_conflict_stops_a_prebind_only_before_the_first_side_effect_and_only_on_its_device(cluster):
    half = {"gpus": {"milli": 500}}
    for id, device in (("early", "g0"), ("late", "g0"), ("beside", "g1")):
        cluster.allocate(id, ask=half, devices=[device])
    cluster.prebind("early", attempt=1)
    cluster.adopt("intruder", ask=half, **HERE)

    with refused("device_unavailable"):
        cluster.prebind("late", attempt=1)
    assert cluster.prebind("early", attempt=1, steps=["mount"]).steps == ("mount",)
    assert cluster.prebind("beside", attempt=1).state == "binding"


@pytest.mark.parametrize(("mine", "theirs"), [("g2", "m0"), ("m0", "g2")])
def test_a_conflict_through_mig_stops_a_prebind(cluster, mine, theirs):
    split = [{"id": "g2", "memory_mib": 24000}, {"id": "m0", "parent": "g2"}]
    cluster.declare_node("n2", devices=split if mine == "m0" else split[:1])
    cluster.allocate("a", ask=GPU, devices=[mine])
    cluster.declare_node("n2", devices=split)

    assert cluster.adopt("b", ask=GPU, node="n2", devices=[theirs]).conflicted
    with refused("device_unavailable"):
        cluster.prebind("a", attempt=1)


def test_a_view_shows_the_ask_the_owner_and_the_times_of_its_attempt(cluster):
    granted = cluster.allocate("a", ask={"gpus": {"milli": 5}}, owner="me")
    bound_at = cluster.bind("a", attempt=1).bound_at
    assert (granted.gpus.milli, granted.owner, bound_at) == (5, "me", cluster.now)

    cluster.release("a", ended_at=bound_at)
    assert recall.allocations_from(cluster.events)["a"].grant.ended_at == bound_at


def test_steps_that_are_owed_are_no_longer_shown_as_to_come(cluster):
    reach(cluster, "binding")

    assert (cluster.release("a").undo, cluster.view("a").steps) == (("mount",), ())


def test_a_resend_is_answered_whatever_its_time(cluster):
    reach(cluster, "bound")

    assert outcome(cluster, "bind", time="2999-01-01T00:00:00Z") == SAME
