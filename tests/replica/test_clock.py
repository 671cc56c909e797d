"""Which of the database's times a replica believes."""

from datetime import UTC, datetime

import pytest

from ledger.replica.clock import LASTING_SECONDS, Clock

START = datetime(2030, 1, 1, tzinfo=UTC).timestamp()
YEAR = 365 * 24 * 3600


class Bench:
    def __init__(self, wall_off=0):
        self.elapsed = 0.0
        self.clock = Clock(lambda: self.elapsed, lambda: START + self.elapsed + wall_off)

    def read(self, off=0, seconds=1, answered_after=0.0):
        """Reads a database whose clock is that far off, once a second. Returns how far off the replica then is."""
        for _ in range(seconds):
            self.elapsed = asked = self.elapsed + 1
            self.elapsed += answered_after
            self.clock.correct(asked, datetime.fromtimestamp(START + asked + off, UTC))
        now = self.clock.now_if_known()
        return now and round(now.timestamp() - START - self.elapsed, 3)


@pytest.mark.parametrize("step", [YEAR, -YEAR, 5, -5])
def test_a_step_is_followed_only_once_it_has_lasted(step):
    bench = Bench()
    assert bench.read() == 0

    assert (bench.read(step, LASTING_SECONDS - 1), bench.clock.doubts) == (0, True)
    assert (bench.read(), bench.clock.doubts) == (0, False)
    assert bench.read(step, LASTING_SECONDS - 1) == 0
    assert (bench.read(step, 2), bench.clock.doubts) == (step, False)


def test_a_clock_that_keeps_jumping_is_never_followed():
    bench = Bench()
    bench.read()

    assert {bench.read(day * 86400, LASTING_SECONDS // 2) for day in range(1, 6)} == {0}


def test_drift_is_followed_at_once():
    bench = Bench()

    assert [bench.read(off) for off in (0, 0.5, 1.2, 0.4)] == [0, 0.5, 1.2, 0.4]


def test_a_slow_first_answer_is_not_taken_for_the_time():
    bench = Bench()

    assert [bench.read(answered_after=8), bench.read(), bench.read(answered_after=8)] == [-8, 0, 0]


def test_a_replica_that_starts_during_a_step_does_not_know_the_time_until_it_is_over():
    bench = Bench()

    assert bench.read(YEAR, 10) is None
    bench.clock.confirm(START)
    assert (bench.read(YEAR), bench.read()) == (None, 0)


def test_a_replica_whose_own_clock_is_wrong_believes_the_database_with_a_recent_event_or_in_the_end():
    busy, idle = Bench(wall_off=-YEAR), Bench(wall_off=-YEAR)
    assert (busy.read(), idle.read()) == (None, None)

    busy.clock.confirm(START - 30)

    assert (busy.read(), idle.read(), idle.read(0, LASTING_SECONDS)) == (0, None, 0)
