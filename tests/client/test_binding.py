"""`client.binding` leaves no grant behind that it could give back, and gives none back that may be in use."""

import asyncio
from functools import partial

import pytest

from ledger import (
    AlreadyAllocated,
    AsyncClient,
    BindFailed,
    BindUnknown,
    Client,
    StaleAttempt,
    UndoPending,
    WrongState,
)
from tests.support.waiting import eventually


@pytest.fixture
def client(server, cluster):
    with Client(server.url, cluster=cluster) as client:
        client.declare_node("n1", devices=[{"id": f"g{index}"} for index in range(4)])
        yield client


def nothing():
    pass


def raising(error):
    def action():
        raise error

    return action


def story(client, id):
    return [event.type.removeprefix("allocation.") for event in client.events(allocation=id)]


def test_a_step_is_in_the_ledger_before_it_is_done(client):
    with client.binding("a", gpus=2) as grant:
        seen = grant.step("volumes", lambda: client.allocation("a"), undo=raising(AssertionError()))
        assert grant.bind_with(lambda: "pod") == "pod"

    assert (seen.state, seen.steps) == ("binding", ("volumes",))
    assert (grant.node, len(grant.devices), client.allocation("a").state) == ("n1", 2, "bound")


def test_a_failed_step_rolls_back_at_once_with_every_error_and_undoes_last_first(client):
    undone = []
    failure = ExceptionGroup("two mounts", [OSError("no\0 disk \udc80"), ValueError("x" * 5000)])

    with client.binding("a", gpus=4) as grant:
        grant.step("volumes", nothing, undo=lambda: undone.append("volumes"))
        with pytest.raises(ExceptionGroup):
            grant.step("network", raising(failure), undo=lambda: undone.append(client.allocation("a").state))
        with pytest.raises(WrongState):
            grant.bind_with(raising(AssertionError()))

    view = client.allocation("a")
    assert undone == ["pending", "volumes"]
    assert (view.reason, view.undo) == ("callback_failed", ())
    assert [error.split(": ")[1] for error in view.errors] == ["ExceptionGroup", "OSError", "ValueError"]
    assert story(client, "a")[-3:] == ["rolled_back", "undone", "undone"]


def test_a_failed_undo_stays_owed_and_never_hides_the_failure(client):
    with pytest.raises(KeyError) as raised, client.binding("a", gpus=1) as grant:
        grant.step("volumes", nothing, undo=raising(AssertionError()))
        grant.step("network", nothing, undo=raising(OSError("stuck")))
        raise KeyError("pod")

    assert [type(error) for error in grant.errors] == [KeyError, OSError]
    assert "stuck" in raised.value.__notes__[0]
    assert client.allocation("a").undo == ("network", "volumes")
    with pytest.raises(UndoPending), client.binding("a"):
        pass

    undone = []
    with client.binding(
        "a", undos=dict.fromkeys(("volumes", "network"), lambda view: undone.append(view.undo))
    ) as grant:
        assert grant.attempt == 2
    assert undone == [("network", "volumes"), ("volumes",)]


@pytest.mark.parametrize(
    ("error", "certain"), [(BindFailed("no"), ()), (KeyError(), LookupError), (OSError(9, ""), lambda e: e.errno == 9)]
)
def test_a_bind_that_certainly_failed_is_rolled_back(client, error, certain):
    with pytest.raises(type(error)), client.binding("a", gpus=1) as grant:
        grant.bind_with(raising(error), certain=certain)

    assert (grant.view.state, grant.view.reason) == ("pending", "bind_failed")


@pytest.mark.parametrize(("error", "raised"), [(TimeoutError(), BindUnknown), (KeyboardInterrupt(), KeyboardInterrupt)])
def test_a_bind_whose_outcome_is_unknown_keeps_the_grant_for_good(client, error, raised):
    with pytest.raises(raised), client.binding("a", gpus=1) as grant:
        grant.bind_with(raising(error))

    view = client.allocation("a")
    assert (view.state, view.expires_at) == ("binding", None)


def test_a_refused_second_try_says_nothing_of_the_first(client):
    with client.binding("a", gpus=1) as grant:
        for error in (TimeoutError(), BindFailed("it exists")):
            with pytest.raises(BindUnknown):
                grant.bind_with(raising(error))

    assert client.allocation("a").state == "binding"


def test_an_error_after_the_bind_gives_nothing_back(client):
    with pytest.raises(KeyError), client.binding("a", gpus=1) as grant:
        grant.bind_with(nothing)
        raise KeyError

    assert client.allocation("a").state == "bound"


def test_a_block_that_never_binds_gives_the_grant_back_and_a_rival_never_shares_it(client):
    with client.binding("a", gpus=1), pytest.raises(AlreadyAllocated), client.binding("a", gpus=1):
        pass

    assert story(client, "a") == ["asked", "allocated", "rolled_back"]
    assert client.allocation("a").reason == "abandoned"


def test_a_grant_evicted_on_its_way_is_undone_and_released_without_starting(client):
    undone = []
    with pytest.raises(WrongState), client.binding("a", gpus=1) as grant:
        grant.step("volumes", lambda: client.evict("a", 1, "preempted"), undo=lambda: undone.append("volumes"))
        grant.bind_with(raising(AssertionError()))

    assert (grant.view.state, grant.view.undo, undone) == ("released", (), ["volumes"])


def test_an_expired_grant_starts_nothing_and_leaves_the_next_attempt_alone(client):
    with pytest.raises(StaleAttempt), client.binding("a", gpus=1, ttl_seconds=0.05) as grant:
        eventually(lambda: client.allocation("a").state == "pending")
        client.allocate("a", attempt=2)
        grant.bind_with(raising(AssertionError()))

    assert client.allocation("a").state == "allocated"


def test_an_async_function_is_not_mistaken_for_done(client):
    async def attach():
        pass

    with pytest.raises(TypeError, match="AsyncClient"), client.binding("a", gpus=1) as grant:
        grant.step("volumes", attach)


def gang(client, ids="abc"):
    client.declare_application("job", min_members=len(ids))
    return "job", [{"id": id, "ask": {"application": "job", "gpus": {}}} for id in ids]


def states(client):
    return [(allocation.state, allocation.reason) for allocation in client.allocations()]


def test_when_a_member_fails_those_started_are_evicted_and_the_rest_wait_again(client):
    undone = []
    with pytest.raises(BindFailed), client.gang_binding(*gang(client)) as grants:
        for grant in grants:
            grant.step("volumes", nothing, undo=lambda id=grant.id: undone.append(id))
        grants[0].bind_with(nothing)
        grants[1].bind_with(raising(BindFailed("no image")))

    assert states(client) == [("releasing", "gang_failed"), ("pending", "bind_failed"), ("pending", "gang_failed")]
    assert undone == ["c", "b"]


def test_a_gang_rolled_back_can_be_bound_at_its_next_attempt(client):
    with client.gang_binding(*gang(client)):
        pass
    with client.gang_binding(*gang(client)) as grants:
        for grant in grants:
            grant.bind_with(nothing)

    assert [(view.state, view.attempt) for view in client.allocations()] == [("bound", 2)] * 3


def test_one_unknown_bind_keeps_the_whole_gang(client):
    with pytest.raises(BindUnknown), client.gang_binding(*gang(client)) as grants:
        grants[0].bind_with(raising(TimeoutError()))

    assert [state for state, _ in states(client)] == ["binding", "allocated", "allocated"]


@pytest.mark.parametrize(("during", "state", "undos"), [("step", "pending", 1), ("bind", "binding", 0)])
def test_a_cancelled_task_gives_back_only_what_certainly_did_not_start(server, client, during, state, undos):
    undone = []

    async def detach():
        undone.append("volumes")

    async def at(point):
        if point == during:
            asyncio.current_task().cancel()
        await asyncio.sleep(0)

    async def schedule():
        async with AsyncClient(server.url, cluster=client.cluster) as own, own.binding("a", gpus=1) as grant:
            await grant.step("volumes", lambda: at("step"), undo=detach)
            await grant.bind_with(lambda: at("bind"))

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(schedule())
    assert (client.allocation("a").state, len(undone)) == (state, undos)


def test_an_async_gang_binds(server, client):
    async def schedule():
        async with AsyncClient(server.url, cluster=client.cluster) as own, own.gang_binding(*gang(client)) as grants:
            await asyncio.gather(*(grant.bind_with(lambda: asyncio.sleep(0)) for grant in grants))
            return [view.state async for view in own.allocations()]

    assert asyncio.run(schedule()) == ["bound"] * 3


def test_a_second_try_starts_nothing_once_the_grant_is_evicted(client):
    with client.binding("a", gpus=1) as grant:
        with pytest.raises(BindUnknown):
            grant.bind_with(raising(TimeoutError()))
        client.evict("a", 1, "preempted")
        with pytest.raises(WrongState):
            grant.bind_with(raising(AssertionError()))

    assert client.allocation("a").state == "releasing"


def side_by_side(server, client, work):
    """Runs `await work(own, grants)` in the block of a gang of two."""

    async def schedule():
        own = AsyncClient(server.url, cluster=client.cluster)
        async with own, own.gang_binding(*gang(client, "ab")) as grants:
            await work(own, grants)

    asyncio.run(asyncio.wait_for(schedule(), 60))


@pytest.mark.parametrize("doing", ["step", "bind"])
def test_a_member_rolled_back_while_its_prebind_was_answered_starts_nothing(server, client, doing):
    done = []

    async def work(own, grants):
        async def overtake(response):
            if response.url.path.endswith("/b/prebind"):
                with pytest.raises(BindFailed):
                    await grants[0].bind_with(raising(BindFailed()))

        own._transport._http.event_hooks["response"].append(overtake)
        start = partial(done.append, "b")
        await (grants[1].step("volumes", start) if doing == "step" else grants[1].bind_with(start))

    with pytest.raises(WrongState):
        side_by_side(server, client, work)
    assert (done, states(client)) == ([], [("pending", "bind_failed"), ("pending", "gang_failed")])


def test_members_that_fail_together_are_all_rolled_back_and_undone_once(server, client):
    undone, kept = [], []

    async def work(own, grants):
        together = asyncio.Barrier(2)
        kept.append(grants[0].errors)

        async def attach(id):
            await together.wait()
            raise OSError(id)

        async with asyncio.TaskGroup() as tasks:
            for one in grants:
                tasks.create_task(one.step("volumes", partial(attach, one.id), undo=partial(undone.append, one.id)))

    with pytest.raises(ExceptionGroup):
        side_by_side(server, client, work)
    assert [(view.state, view.undo) for view in client.allocations()] == [("pending", ())] * 2
    assert sorted(undone) == sorted(map(str, kept[0])) == ["a", "b"]


def test_a_step_is_not_undone_while_it_is_still_being_done(server, client):
    happened = []

    async def work(own, grants):
        async def attach():
            with pytest.raises(BindFailed):
                await grants[0].bind_with(raising(BindFailed()))
            happened.append(f"attached while {client.allocation('b').state}")

        await grants[1].step("volumes", attach, undo=partial(happened.append, "detached"))

    with pytest.raises(WrongState):
        side_by_side(server, client, work)
    assert (happened, client.allocation("b").undo) == (["attached while pending", "detached"], ())


def test_a_member_evicted_during_a_bind_that_then_certainly_fails_is_released(server, client):
    async def work(own, grants):
        await grants[1].bind_with(lambda: grants[0].bind_with(raising(BindFailed())))

    with pytest.raises(BindFailed):
        side_by_side(server, client, work)
    assert states(client) == [("pending", "bind_failed"), ("released", "gang_failed")]


def test_a_way_back_that_is_interrupted_is_finished_on_leaving_the_block(client):
    outcomes = [nothing, raising(KeyboardInterrupt())]

    with pytest.raises(KeyboardInterrupt), client.binding("a", gpus=1) as grant:
        grant.step("volumes", raising(OSError()), undo=lambda: outcomes.pop()())

    assert (outcomes, client.allocation("a").undo) == ([], ())
