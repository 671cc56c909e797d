import pytest

from api.http import pacing
from api.http.pacing import Pacing

AT_ONCE = int(pacing.AT_ONCE_SECONDS * pacing.REFUSALS_A_SECOND)


def test_a_flood_of_refusals_is_held_back_for_a_bounded_time_and_only_for_its_caller_and_while_it_lasts():
    paced = Pacing()
    paced.note("modest", now=0)
    paced.note("greedy", now=0)

    delays = [paced.delay("greedy", now=0) for _ in range(10 * AT_ONCE)]

    assert not any(delays[: AT_ONCE - 1])
    assert delays[AT_ONCE + pacing.REFUSALS_A_SECOND - 1] == pytest.approx(1)
    assert max(delays) == pacing.LONGEST_SECONDS
    assert paced.delay("modest", now=0) == paced.delay("greedy", now=pacing.LONGEST_SECONDS + 1) == 0


def test_a_caller_that_has_the_replica_to_itself_is_not_held_back_until_another_comes():
    paced, later = Pacing(), pacing.SHARED_SECONDS + 1
    paced.note("modest", now=0)
    paced.note("greedy", now=0)
    paced.note("greedy", later)

    assert {paced.delay("greedy", later) for _ in range(10 * AT_ONCE)} == {0}
    paced.note("modest", later)
    assert paced.delay("greedy", later) == pacing.LONGEST_SECONDS


def test_callers_that_have_gone_quiet_are_forgotten():
    paced = Pacing()
    for number in range(3 * pacing.REMEMBERED):
        paced.delay(str(number), now=number)

    assert len(paced._paid_at) <= pacing.REMEMBERED
