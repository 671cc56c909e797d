"""Who is let into the writer's backlog, and in which order they leave it."""

import asyncio

import pytest

from ledger.core.model.commands import Bind, Release
from ledger.core.model.refusals import Overloaded
from ledger.core.model.values import Actor
from ledger.replica import submissions
from ledger.replica.submissions import Backlog, Submission

LARGE = 2 * submissions.SHARED_GROUP_COMMANDS


@pytest.fixture
def backlog():
    return Backlog()


@pytest.fixture
def add(backlog):
    """A request is named by its caller's letter and a number."""

    async def add(names, commands, size, gives_back):
        for name in names:
            command = Release(name) if gives_back else Bind(name, 1)
            backlog.add(Submission(Actor(name[0]), [command] * commands, size=size))

    with asyncio.Runner() as runner:
        yield lambda *names, commands=1, size=0, gives_back=False: runner.run(add(names, commands, size, gives_back))


def taken(backlog):
    return [request.commands[0].id for request, _ in backlog.take()]


def numbered(letter, count):
    return [f"{letter}{number}" for number in range(count)]


@pytest.mark.parametrize(
    ("count", "each"),
    [
        (submissions.BACKLOG_REQUESTS, {}),
        (2 * submissions.BACKLOG_REQUESTS, {"gives_back": True}),
        (10, {"commands": submissions.BACKLOG_COMMANDS // 10}),
        (4, {"size": submissions.BACKLOG_BYTES // 4}),
    ],
)
def test_a_caller_that_has_filled_its_share_is_refused_and_another_is_not(add, count, each):
    add(*numbered("a", count), **each)

    with pytest.raises(Overloaded):
        add("a", **each)
    add(*numbered("b", 100))


def test_the_calls_of_one_request_share_a_commit(backlog):
    async def add_requests():
        for number in range(90):
            backlog.add(Submission(Actor("a"), [Bind("a", 1)], joins=number % 30 > 0))

    asyncio.run(add_requests())

    assert [len(backlog.take()) for _ in range(2)] == [60, 30]


def test_a_late_caller_is_in_the_next_commit_and_each_keeps_its_order(backlog, add):
    add(*numbered("a", 500))
    add(*numbered("b", 3))

    groups = list(iter(lambda: taken(backlog), []))

    assert groups[0][:6] == ["a0", "b0", "a1", "b1", "a2", "b2"]
    assert [name for group in groups for name in group if name[0] == "a"] == numbered("a", 500)


def test_a_callers_small_request_does_not_overtake_its_own_batch(backlog, add):
    add("a0", commands=LARGE)
    add("a1", "b0")

    assert list(iter(lambda: taken(backlog), [])) == [["b0"], ["a0", "a1"]]


def test_a_lone_callers_batches_share_a_commit(backlog, add):
    add(*numbered("a", 4), commands=LARGE)

    assert taken(backlog) == numbered("a", 4)


def test_small_requests_and_anothers_batches_take_turns(backlog, add):
    add(*numbered("a", 3), commands=LARGE)
    groups = []
    for name in numbered("b", 5):
        add(name)
        groups.append(taken(backlog))

    assert groups == [["b0"], ["a0"], ["b1", "b2"], ["a1"], ["b3", "b4"]]


def test_a_group_that_is_decided_early_counts_until_the_commit_before_it_ends(backlog, add):
    add("a0", size=submissions.BACKLOG_BYTES)
    backlog.take()

    backlog.count_as_waiting(True)
    assert not backlog.admits("a", gives_back=False)
    backlog.count_as_waiting(False)
    assert backlog.admits("a", gives_back=False)
