"""A scheduler's leader is deposed at each point of a bind."""

import asyncio

import pytest

from ledger import (
    AlreadyReleased,
    AsyncClient,
    BindFailed,
    Client,
    NoCapacity,
    StaleAttempt,
    StalePlan,
    StaleTerm,
    WrongState,
    commands,
)
from tests.support.waiting import eventually

GPU = {"gpus": 1}


@pytest.fixture
def client(server, cluster):
    with Client(server.url, cluster=cluster) as client:
        client.declare_node("n1", devices=[{"id": "g0"}])
        yield client


def never_started(_):
    return False


@pytest.fixture
def old(client):
    return client.take_over("s", fence=never_started)


def half_bound(old, id, steps=()):
    old.allocate(id, {"gpus": {"milli": 100}})
    old.prebind(id, 1, steps)


def states(client):
    return {one.id: one.state for one in client.allocations()}


def test_a_takeover_records_what_started_and_gives_back_what_never_will(client, old):
    for id in ("started", "failed", "preempted", "cancelled", "started-then-evicted"):
        half_bound(old, id, ["volume"])
    old.allocate("granted", {})
    client.allocate("of-no-term", {})
    old.evict("preempted", 1, "preempted", by="another")
    for id in ("cancelled", "started-then-evicted"):
        old.evict(id, 1, "cancelled")
    undone = []

    new = client.take_over(
        "s", fence=lambda one: "started" in one.id, undos={"volume": lambda one: undone.append(one.id)}
    )

    assert (new.term.term, client.term, client.scheduler("s").term) == (2, None, 2)
    assert states(client) == {
        **dict.fromkeys(["failed", "preempted", "granted"], "pending"),
        "started": "bound",
        "started-then-evicted": "releasing",
        "cancelled": "released",
        "of-no-term": "allocated",
    }
    assert sorted(undone) == ["cancelled", "failed", "preempted"]
    assert sorted(event.data["id"] for event in client.events(type="allocation.verified")) == sorted(undone)
    assert [one.term for one in client.schedulers(seq=2)] == [1]


@pytest.mark.parametrize(("fence", "raised"), [(lambda _: None, TypeError), (lambda _: 1 / 0, ZeroDivisionError)])
def test_a_fence_that_gives_no_answer_frees_nothing(client, old, fence, raised):
    half_bound(old, "a")

    with pytest.raises(raised):
        client.take_over("s", fence=fence)

    assert states(client) == {"a": "binding"}
    client.take_over("s", fence=never_started)
    assert states(client) == {"a": "pending"}


def test_a_takeover_that_is_itself_overtaken_stops(client, old):
    half_bound(old, "a")

    with pytest.raises(StaleTerm):
        client.take_over("s", fence=lambda _: not client.lead("s", "third", 2))
    with pytest.raises(StaleTerm):
        client.take_over("s", fence=never_started, after=2)

    assert states(client) == {"a": "binding"}


@pytest.mark.parametrize(
    "meanwhile", [lambda client: client.release("a"), lambda client: client.evict("a", 1, "cancelled")]
)
def test_a_takeover_goes_on_when_another_ends_an_attempt_under_it(client, old, meanwhile):
    half_bound(old, "a")

    client.take_over("s", fence=lambda _: not meanwhile(client))

    assert states(client) == {"a": "released"}


def test_an_async_client_takes_over(server, client, old):
    async def fence(_):
        return True

    async def main():
        async with AsyncClient(server.url, cluster=client.cluster) as other:
            return (await (await other.take_over("s", fence=fence)).allocate("b", {})).result.term

    half_bound(old, "a")

    assert asyncio.run(main()) == 2
    assert client.allocation("a").state == "bound"


def test_a_terms_client_puts_its_term_on_batches_and_on_a_nodes_removal(client, old):
    half_bound(old, "a")
    new = client.as_term("s", client.lead("s", "second", 1).result.term)
    client.set_node_status("n1", missing=True)

    results = old.batch([commands.Rollback(id="a", attempt=1), {"type": "allocate", "id": "b", "ask": {}}]).results

    assert [result.problem.code for result in results] == ["stale_term"] * 2
    with pytest.raises(WrongState):
        new.remove_node("n1", force=True)
    assert new.remove_node("n1", force=True, verified=True).changed


def test_a_deposed_leader_starts_nothing_and_undoes_nothing_of_the_next_ones(client, old):
    done = []

    with pytest.raises(StaleTerm), old.binding("a", gpus=1) as grant:
        grant.step("volume", lambda: None, undo=lambda: done.append("undone"))
        client.take_over("s", fence=never_started)
        grant.bind_with(lambda: done.append("started"))

    assert (done, client.allocation("a").undo) == ([], ("volume",))


def test_a_bind_that_the_runtime_refuses_to_a_deposed_leader_leaves_the_next_attempt_alone(client, old):
    def frozen():
        client.take_over("s", fence=never_started).allocate("a", attempt=2)
        raise BindFailed("refused for good")

    with pytest.raises(BindFailed), old.binding("a", gpus=1) as grant:
        grant.bind_with(frozen)

    assert states(client) == {"a": "allocated"}


def given_to_another(client):
    client.rollback("a", 1)
    client.allocate("b", GPU)


def released(client):
    client.release("a")
    client.allocate("b", GPU)


def granted_again(client):
    client.take_over("s", fence=never_started).allocate("a", attempt=2)


@pytest.mark.parametrize(
    ("meanwhile", "raised", "stands_for_it", "beside"),
    [
        (given_to_another, StaleAttempt, "a", "b"),
        (released, AlreadyReleased, "a", "b"),
        (granted_again, StaleAttempt, "a.attempt-1", "a"),
    ],
)
def test_a_workload_that_starts_after_its_grant_was_given_away_shows_as_a_double_use(
    client, old, meanwhile, raised, stands_for_it, beside
):
    with pytest.raises(raised) as caught, old.binding("a", gpus=1, labels={"team": "x"}) as grant:
        grant.bind_with(lambda: meanwhile(client))

    (conflict,) = client.conflicts()
    assert (conflict.allocation, conflict.holders, conflict.devices) == (stands_for_it, (beside,), ("g0",))
    assert (grant.view.id, grant.view.labels) == (stands_for_it, {"team": "x"})
    assert f"recorded as {stands_for_it}" in caught.value.__notes__[0]
    old.release("a", grant.attempt)
    assert [one.id for one in client.allocations(state="held")] == [beside]


def test_a_caller_that_knows_nothing_of_the_adoption_still_frees_the_gpu_by_its_usual_release(client):
    with pytest.raises(AlreadyReleased), client.binding("a", gpus=1) as grant:
        grant.bind_with(lambda: client.release("a"))
    assert not client.device("g0").free

    client.release("a")

    assert client.device("g0").free


def seen_and_ended(client):
    client.bind("a", 1)
    client.release("a")


def seen_after_its_rollback(client):
    client.rollback("a", 1)
    client.adopt("a", node="n1", devices=["g0"])


@pytest.mark.parametrize("meanwhile", [seen_and_ended, seen_after_its_rollback])
def test_a_workload_that_another_has_recorded_is_not_recorded_twice(client, meanwhile):
    def bind():
        meanwhile(client)
        heads.append(client.status().seq)

    heads = []
    with pytest.raises((AlreadyReleased, StaleAttempt)), client.binding("a", gpus=1) as grant:
        grant.bind_with(bind)

    assert heads == [client.status().seq]


def test_a_plan_goes_from_explain_to_preempt_as_it_came(client):
    client.declare_queue("root.ml")
    client.adopt("victim", GPU, node="n1", devices=["g0"])
    client.ask("big", GPU | {"queue": "root.ml", "priority": 2})
    plan = client.explain("big").plan

    assert client.preempt("big", plan, reserve_seconds=600).result.reservation.devices == ("g0",)
    client.release("victim", 1, requeue=True)
    assert (client.device("g0").reserved_for, list(client.devices(free=True))) == (("big",), [])
    with pytest.raises(NoCapacity, match="reserved for big"):
        client.allocate("victim", attempt=2)

    client.ask("big", GPU | {"queue": "root.ml", "name": "restated"}, restates=True)
    client.preempt("big", {"evict": [], "placements": plan.placements}, reserve_seconds=0.1)
    eventually(lambda: client.device("g0").free)
    with pytest.raises(StalePlan):
        client.preempt("big", plan)
    client.release("big")
    assert client.release("big").result.priority == 2
    assert [entry.type for entry in client.history("device", "g0")][-3:] == [
        "allocation.rolled_back",
        "allocation.reserved",
        "allocation.unreserved",
    ]


def test_a_takeover_lets_a_member_wait_again_that_was_evicted_only_because_its_gang_failed(client, old):
    client.declare_application("llm", min_members=2)
    members = [{"id": id, "ask": {}} for id in "ab"]
    old.allocate_gang("llm", members)
    old.prebind("a", 1)
    old.rollback("b", 1, gang=True)  # The same happens when b expires while its leader is frozen.

    new = client.take_over("s", fence=never_started)

    assert states(client) == {"a": "pending", "b": "pending"}
    assert new.allocate_gang("llm", [member | {"attempt": 2} for member in members]).result.held == 2
