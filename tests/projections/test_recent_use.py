"""Recent use, from random histories with late facts and corrections, against brute force."""

import random
from collections import Counter
from datetime import timedelta
from math import log

import pytest

from ledger.log.replay import Replay
from projections.read_models.reading import reading
from projections.read_models.recent_use import UseTally
from tests.projections.test_books import SEEDS, history
from tests.support.books import Books, physical

WEEK = timedelta(weeks=1)


def brute_force(events, now):
    sums = Counter()
    for one in Books(events).attempts:
        weight = 0.5 ** ((now - min(one["end"], now)) / WEEK) - 0.5 ** ((now - one["start"]) / WEEK)
        sums[one["queue"]] += float(sum(map(physical, one["shares"]))) * weight * WEEK.total_seconds() / log(2)
    return {queue: seconds for queue, seconds in sums.items() if seconds}


@pytest.mark.parametrize("seed", range(max(2, SEEDS // 3)))
def test_use_that_is_carried_forward_is_what_a_fresh_count_and_brute_force_make_of_the_log(ledger, seed):
    (commands, events), cluster, chance = history(seed), ledger.new_cluster(), random.Random(seed)
    ledger.submit(cluster, commands, atomic=True)
    stored, replay, carried = ledger.stored(cluster), Replay(), UseTally()

    async def use(tally, now):
        async with reading(ledger.database, cluster) as look:
            found = await tally.at(look, replay.state, now)
        return [{key: amount for key, amount in part.items() if amount} for part in (found.spent, found.adopted)], found

    def compare(now):
        (exact, found), (fresh, _) = ledger.run(use(carried, now)), ledger.run(use(UseTally(), now))
        assert exact == fresh
        seconds = {queue: amount * found.unit for queue, amount in found.in_queue.items() if amount}
        assert seconds == pytest.approx(brute_force(events[: replay.state.seq], now), rel=1e-4)

    while rest := stored[replay.state.seq :]:
        replay.feed(rest[: chance.choice([1, 5, 25])])
        compare(replay.state.time)
    for weeks in (0.5, 1, 3):
        compare(replay.state.time + weeks * WEEK)
