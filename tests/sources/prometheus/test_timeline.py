"""Random scrapes of one card, cut into pages anywhere, against a count that is made scrape by scrape."""

from collections import Counter, defaultdict
from itertools import accumulate, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from gpuledger.sources.prometheus.holds import joined
from gpuledger.sources.prometheus.labels import Gpu, Place, Pod
from gpuledger.sources.prometheus.timeline import Sighting, Timeline

MAX_GAP = 300

# For each scrape, the seconds since the last one, and the pod that it shows.
steps = st.lists(st.tuples(st.sampled_from([30, 30, 30, 60, 300, 302]), st.sampled_from([None, *"aabc"])), min_size=1)


def read(steps, page_length):
    scrapes = list(zip(accumulate(gap for gap, _ in steps), (name for _, name in steps), strict=True))
    timeline = Timeline(MAX_GAP * 1000)
    for first in range(0, len(scrapes), page_length):
        page = defaultdict(list)
        for time, name in scrapes[first : first + page_length]:
            page[name and Sighting(Gpu("GPU-a"), Pod("ml", name), "", "", "", Place("n1", True, ""))].append(time)
        timeline.extend(list(page.items()))
    holds = joined(timeline.holds, MAX_GAP * 1000)
    return [(hold.pod.name, hold.start, hold.end, hold.replicas) for hold in holds]


@settings(deadline=None, max_examples=200)
@given(steps, st.integers(1, 8))
def test_where_pages_end_changes_nothing(steps, page_length):
    assert read(steps, page_length) == read(steps, len(steps))


@settings(deadline=None, max_examples=200)
@given(steps)
def test_a_pod_that_never_shared_has_half_of_the_time_on_each_side_of_its_scrapes(steps):
    expected, found = Counter(), Counter()
    for (_, one), (gap, next) in pairwise(steps):
        for name in (one, next) if gap <= MAX_GAP else ():
            expected[name] += gap * 500
    holds = read(steps, 5)
    for name, start, end, _ in holds:
        found[name] += end.time - start.time

    alone = set("abc") - {name for name, *_, replicas in holds if replicas}
    assert {name: found[name] for name in alone} == {name: expected[name] for name in alone}
    whole = [(start.time, end.time) for _, start, end, replicas in holds if not replicas]
    assert all(one[1] <= next[0] for one, next in pairwise(whole))
