import msgspec
import pytest

from tests.support.ledgers import parse, refused

GPU = {"gpus": {}}
OLD, NEW = {"scheduler": "s", "term": 1}, {"scheduler": "s", "term": 2}


@pytest.fixture
def led(cluster):
    cluster.lead("s", holder="first", after=0)
    return cluster


def depose(cluster):
    return cluster.lead("s", holder="second", after=1)


def half_bound(cluster, id="a", **place):
    cluster.allocate(id, ask=GPU, **place or {"devices": ["g0"]}, **OLD)
    cluster.prebind(id, attempt=1, **OLD)


def test_a_term_follows_only_the_latest_and_a_resend_changes_nothing(led):
    assert led.send({"type": "lead", "name": "s", "holder": "first", "after": 0}).events == []
    for after, holder in ((0, "second"), (2, "second"), (2, "first")):
        with refused("stale_term") as caught:
            led.lead("s", holder=holder, after=after)
        assert "is 1, held by first" in caught.value.detail
    assert depose(led).term == 2
    with refused("stale_term"):
        led.lead("s", holder="first", after=0)
    assert led.lead("other", holder="first", after=0).term == 1


def test_a_new_term_is_told_what_earlier_ones_of_its_scheduler_left_unbound(led):
    led.lead("other", holder="x", after=0)
    share = {"gpus": {"milli": 100}}
    for id in ("allocated", "binding", "bound", "evicted", "evicted-before-its-bind"):
        led.allocate(id, ask=share, **OLD)
    led.allocate("no-term", ask=share)
    led.allocate("others", ask=share, scheduler="other", term=1)
    led.allocate("only-bound-by-it", ask=share)
    for id in ("binding", "evicted", "only-bound-by-it"):
        led.prebind(id, attempt=1, **OLD)
    led.bind("bound", attempt=1, **OLD)
    for id in ("evicted", "evicted-before-its-bind"):
        led.evict(id, attempt=1, reason="preempted")
    depose(led)
    led.allocate("own", ask=share, **NEW)

    left = depose(led)

    assert [one.id for one in left.grants] == ["allocated", "binding", "only-bound-by-it"]
    assert [one.id for one in left.releasing] == ["evicted"]
    assert (left.grants[0].scheduler, left.grants[0].term) == ("s", 1)


@pytest.mark.parametrize(
    "command",
    [
        {"type": "allocate", "id": "b", "ask": GPU},
        {"type": "allocate", "id": "a"},
        {"type": "allocate_gang", "id": "job", "members": [{"id": "b", "ask": GPU}]},
        {"type": "prebind", "id": "a", "attempt": 1},
        {"type": "rollback", "id": "a", "attempt": 1},
        {"type": "evict", "id": "a", "attempt": 1, "reason": "preempted"},
        {"type": "end_application", "id": "job", "outcome": "failed"},
        {"type": "preempt", "id": "b", "plan": {"evict": [], "placements": [{"allocation": "b", "node": "n1"}]}},
    ],
)
def test_an_old_term_decides_nothing_and_is_told_so_even_on_a_resend(led, command):
    led.declare_application("job")
    half_bound(led)
    depose(led)

    with refused("stale_term"):
        led.send(command | OLD)


@pytest.mark.parametrize("stamp", [{"scheduler": "s", "term": 2}, {"scheduler": "never", "term": 1}])
def test_a_term_that_has_not_begun_is_refused_even_for_a_fact(led, stamp):
    with refused("stale_term"):
        led.adopt("a", ask=GPU, node="n1", **stamp)


def test_an_old_terms_facts_are_still_taken(led):
    half_bound(led)
    led.allocate("b", ask=GPU, **OLD)
    led.prebind("b", attempt=1, steps=["volume"], **OLD)
    led.ask("never-granted", ask=GPU, **OLD)
    depose(led)

    assert led.bind("a", attempt=1, **OLD).state == "bound"
    assert led.adopt("c", ask=GPU, node="n2", **OLD).term == 1
    assert led.release("b", attempt=1, **OLD).undo == ("volume",)
    assert led.undo("b", attempt=1, step="volume", **OLD).undo == ()
    assert led.release("a", attempt=1, requeue=True, **OLD).state == "pending"
    assert led.release("never-granted", attempt=0, **OLD).state == "released"


@pytest.mark.parametrize(
    "fact",
    [
        {"type": "bind", "attempt": 1},
        {"type": "release", "attempt": 1},
        {"type": "release", "attempt": 1, "requeue": True, "verified": True},
        {"type": "adopt", "node": "n1", "devices": ["g0"]},
        {"type": "adopt", "node": "n2", "replaces": 1},
        {"type": "remove_node", "id": "n1", "force": True},
    ],
)
@pytest.mark.parametrize("made_by", ["allocate", "adopt"])
def test_an_old_terms_fact_never_touches_a_later_terms_attempt(led, fact, made_by):
    depose(led)
    getattr(led, made_by)("a", ask=GPU, node="n1", devices=["g0"], **NEW)
    led.set_node_status("n1", missing=True)

    with refused("stale_term"):
        led.send({"id": "a"} | fact | OLD)


def test_an_old_term_does_not_record_the_undo_that_a_later_one_owes(led):
    depose(led)
    led.allocate("a", ask=GPU, **NEW)
    led.prebind("a", attempt=1, steps=["volume"], **NEW)
    led.rollback("a", attempt=1, **NEW)

    with refused("stale_term"):
        led.undo("a", attempt=1, step="volume", **OLD)


def test_an_old_term_does_not_end_an_ask_that_has_been_put_back_in_line(led):
    half_bound(led)
    depose(led)
    led.rollback("a", attempt=1, verified=True, **NEW)

    with refused("stale_term"):
        led.release("a", attempt=1, reason="completed", **OLD)
    assert led.release("a", attempt=1, requeue=True, **OLD).state == "pending"


FREEING = [
    {"type": "rollback", "id": "a", "attempt": 1},
    {"type": "release", "id": "a", "attempt": 1},
    {"type": "release", "id": "a", "attempt": 1, "requeue": True},
    {"type": "adopt", "id": "a", "node": "n2", "replaces": 1},
    {"type": "adopt", "id": "a", "node": "n1", "devices": ["g1"], "replaces": 1},
    {"type": "remove_node", "id": "n1", "force": True},
]


@pytest.mark.parametrize("command", FREEING)
@pytest.mark.parametrize("terms_later", [1, 2])
def test_no_command_frees_an_earlier_terms_open_bind_unless_it_is_verified(led, command, terms_later):
    half_bound(led)
    led.set_node_status("n1", missing=True)
    for after in range(1, 1 + terms_later):
        stamp = {"scheduler": "s", "term": led.lead("s", holder=f"h{after}", after=after).term}

    with refused("wrong_state"):
        led.send(command | stamp)
    led.send(command | stamp | {"verified": True})

    assert led.wrote[0] == "verified"
    assert "g0" not in led.state.devices or led.device("g0").holders == ()


def test_an_eviction_or_the_end_of_its_gang_is_no_way_round_the_fence(led):
    led.declare_application("job", min_members=2)
    led.allocate_gang("job", members=[{"id": id, "ask": GPU} for id in "ab"], **OLD)
    led.prebind("a", attempt=1, **OLD)
    depose(led)
    led.rollback("b", attempt=1, gang=True, **NEW)
    led.end_application("job", outcome="failed", **NEW)

    assert led.view("a").state == "releasing"
    with refused("wrong_state"):
        led.release("a", attempt=1, **NEW)


def test_what_never_began_or_was_recorded_needs_no_verifying(led):
    led.allocate("granted", ask=GPU, devices=["g1"], **OLD)
    half_bound(led, "bound")
    half_bound(led, "seen", devices=["g2"])
    depose(led)
    led.bind("bound", attempt=1, **NEW)

    led.rollback("granted", attempt=1, **NEW)
    led.release("bound", attempt=1, **NEW)
    assert led.adopt("seen", node="n2", devices=["g2"], **NEW).state == "bound"
    assert "allocation.verified" not in {event.data.type for event in led.events}


def test_a_bind_that_names_no_term_is_taken_for_the_grants_own(led):
    led.allocate("a", ask=GPU, **OLD)
    led.prebind("a", attempt=1)
    depose(led)

    with refused("wrong_state"):
        led.rollback("a", attempt=1, **NEW)


def test_a_term_that_goes_on_with_a_bind_shields_it_from_the_one_before_and_the_one_after(led):
    half_bound(led)
    depose(led)
    led.prebind("a", attempt=1, **NEW)

    with refused("stale_term"):
        led.release("a", attempt=1, **OLD)
    with refused("wrong_state"):
        led.rollback("a", attempt=1, **NEW)


def test_a_guess_that_an_old_term_moves_aside_stays_the_later_terms(led):
    depose(led)
    led.adopt("guess", ask=GPU, node="n1", devices=["g0"], assumed=True, **NEW)

    led.adopt("seen", ask=GPU, node="n1", devices=["g0"], **OLD)

    assert (led.view("guess").devices, led.view("guess").term) == (("g1",), 2)


def test_commands_without_a_term_are_not_fenced_and_write_the_events_that_they_always_did(led):
    half_bound(led)
    depose(led)
    led.rollback("a", attempt=1)
    led.allocate("a", attempt=2)
    led.prebind("a", attempt=2)

    assert {event.data.format for event in led.events[-3:]} == {1}


@pytest.mark.parametrize(
    "command",
    [
        {"type": "bind", "id": "a", "attempt": 1, "term": 1},
        {"type": "bind", "id": "a", "attempt": 1, "scheduler": "s"},
        {"type": "release", "id": "a", **OLD},
        {"type": "lead", "name": "s", "holder": "h", "after": 1, **OLD},
        {"type": "lead", "name": "s", "holder": "", "after": 1},
    ],
)
def test_half_a_term_is_invalid(command):
    with pytest.raises(msgspec.ValidationError):
        parse(command)


def test_an_old_term_does_not_free_its_grant_once_a_later_one_has_bound_it(led):
    led.allocate("a", ask=GPU, **OLD)
    depose(led)
    led.prebind("a", attempt=1, **NEW)
    led.bind("a", attempt=1, **NEW)

    with refused("stale_term"):
        led.release("a", attempt=1, **OLD)


def test_an_adoption_that_names_no_devices_does_not_shrink_an_open_bind_unverified(led):
    led.allocate("a", ask={"gpus": {"count": 2}}, **OLD)
    led.prebind("a", attempt=1, **OLD)
    depose(led)

    with refused("wrong_state"):
        led.adopt("a", ask=GPU, node="n1", replaces=1, **NEW)


@pytest.mark.parametrize("run", [{}, {"started_at": "2025-01-01T00:00:00Z", "ended_at": "2025-01-02T00:00:00Z"}])
def test_an_old_terms_adoption_wipes_neither_the_undos_of_a_later_term_nor_its_ask(led, run):
    depose(led)
    led.allocate("a", ask=GPU, **NEW)
    led.prebind("a", attempt=1, steps=[] if run else ["volume"], **NEW)
    led.rollback("a", attempt=1, **NEW)

    with refused("stale_term"):
        led.adopt("a", node="n1", **run, **OLD)
