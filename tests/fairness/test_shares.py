import pytest

from ledger.fairness.shares import Shares


def fill(shares, *callers, favoured=False):
    """They take in turn until none is let."""
    while wanting := [caller for caller in callers if shares.admits(caller, favoured)]:
        for caller in wanting:
            if shares.admits(caller, favoured):
                shares.take(caller)


@pytest.mark.parametrize(("favoured", "held"), [(False, 100), (True, 200)])
def test_a_lone_caller_gets_its_whole_limit_and_leaves_room_for_another(favoured, held):
    fill(shares := Shares(100, 400), "greedy", favoured=favoured)

    assert shares.held == {"greedy": held}
    assert shares.admits("modest")


def test_callers_that_never_give_back_leave_room_for_each_next_one():
    shares = Shares(100, 400)
    for caller in "abcdefghij":
        fill(shares, caller)

    assert len(shares.held) == 10 and shares.total < 400 and shares.admits("modest")


def test_the_first_to_come_keeps_no_advantage_once_its_work_turns_over():
    fill(shares := Shares(100, 400), "first")
    for _ in range(100):
        for caller in list(shares.held):
            shares.give_back(caller)
        fill(shares, "first", "second")

    assert shares.held == pytest.approx({"first": 80, "second": 80}, abs=1)


def test_any_number_of_callers_stay_within_the_common_limit_and_are_forgotten_afterwards():
    fill(shares := Shares(100, 400), *map(str, range(1000)))
    assert shares.total == 400

    for caller, held in list(shares.held.items()):
        shares.give_back(caller, held)
    assert (shares.total, shares.held) == (0, {})
