"""The scrapes of one card by one target, followed from page to page. No I/O."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from operator import sub
from typing import NamedTuple

from gpuledger.sources.prometheus.holds import Hold, Interval
from gpuledger.sources.prometheus.labels import Gpu, Place, Pod

# Scrapes that are this many of the usual intervals apart have one missing between them.
MISSED = 1.5
# Unless it is told that GPUs are shared, the exporter names just one pod of each, which may be another at any scrape.
# A pod that comes back once may be a new one of the same name. One that keeps coming back never left.
RETURNS_OF_A_SHARER = 2


class Sighting(NamedTuple):
    """A pod on a GPU, as one series has it. `replica` numbers a share of one that is time-sliced."""

    gpu: Gpu
    pod: Pod
    uid: str
    claim: str
    replica: str
    place: Place


Scrapes = Sequence[tuple[Sighting | None, list[float]]]
"""For each series of a page, its pod if it has one, and the times of its samples in seconds."""


class Timeline:
    """`covered` are the times in which scrapes are at most `max_gap` apart."""

    def __init__(self, max_gap: int) -> None:
        self._max_gap = max_gap
        self._open: dict[tuple[Gpu, Pod], Hold] = {}
        self._displaced: dict[tuple[Gpu, Pod], list[Hold]] = {}
        self._usual = float(max_gap)
        self.holds: list[Hold] = []
        self.covered: list[Interval] = []

    @property
    def current(self) -> list[Hold]:
        """Those that the latest scrape showed."""
        return list(self._open.values())

    def extend(self, scrapes: Scrapes) -> None:
        longest = max((times for _, times in scrapes), key=len)
        if len(longest) > 3:
            self._usual = 1000 * sorted(map(sub, longest[1:], longest))[len(longest) // 2 - 1]
        for first, last, sightings in _stretches(scrapes, min(self._max_gap, MISSED * self._usual) / 1000):
            self._take(round(first * 1000), round(last * 1000), sightings)

    def _take(self, first: int, last: int, sightings: list[Sighting]) -> None:
        previous = self.covered[-1][1] if self.covered and first - self.covered[-1][1] <= self._max_gap else None
        if previous is None:
            self._open.clear()
            self.covered.append((first, last))
        self.covered[-1] = (self.covered[-1][0], last)
        present: dict[tuple[Gpu, Pod], list[Sighting]] = defaultdict(list)
        for one in sightings:
            present[one.gpu, one.pod].append(one)
        taken = [gpu for gpu, _ in present]
        self._close(first, present)
        for key, same in present.items():
            hold = self._open.get(key)
            if hold is None:
                hold = self._open[key] = self._begin(same[0], first, previous)
            elif first - hold.last > MISSED * self._usual:
                hold.miss(hold.last, first)
            hold.last = last
            hold.uid = hold.uid or max(one.uid for one in same)
            replicas = len({one.replica for one in same if one.replica})
            hold.replicas = max(hold.replicas, replicas, int(taken.count(hold.gpu) > 1))

    def _close(self, now: int, present: dict[tuple[Gpu, Pod], list[Sighting]]) -> None:
        """Ends the holds that are gone, and remembers those whose GPU has had another pod since, for a while."""
        taken = {gpu for gpu, _ in present}
        for key, earlier in list(self._displaced.items()):
            if key[0] not in taken or now - earlier[-1].last > self._max_gap:
                del self._displaced[key]
        for key, hold in list(self._open.items()):
            if not any(hold.may_be(one.uid) for one in present.get(key, ())):
                del self._open[key]
                hold.after = now
                if key not in present and hold.gpu in taken:
                    self._displaced.setdefault(key, []).append(hold)

    def _begin(self, seen: Sighting, first: int, previous: int | None) -> Hold:
        key = (seen.gpu, seen.pod)
        earlier = self._displaced.get(key, [])
        if not all(hold.may_be(seen.uid) for hold in earlier):
            del self._displaced[key]
        elif earlier and (len(earlier) >= RETURNS_OF_A_SHARER or earlier[0].replicas):
            hold, *rest = self._displaced.pop(key)
            for one in rest:
                del self.holds[next(at for at in reversed(range(len(self.holds))) if self.holds[at] is one)]
            hold.after, hold.replicas = None, hold.replicas or 1
            hold.last = first
            return hold
        self.holds.append(Hold(seen.gpu, seen.pod, seen.uid, seen.claim, seen.place, first, first, previous))
        return self.holds[-1]


def _stretches(scrapes: Scrapes, gap: float) -> Iterator[tuple[float, float, list[Sighting]]]:
    """The first and last scrape of each stretch in which the same pods were seen and no scrape is missing.

    There are very many samples and few changes, so no step here is taken in Python for each sample of a steady series.
    """
    times = scrapes[0][1]
    if any(own != times for _, own in scrapes):
        times = sorted(set(chain.from_iterable(own for _, own in scrapes)))
    cuts = {0, len(times)}
    if max(map(sub, times[1:], times), default=0) > gap:
        cuts.update(at for at, (one, next) in enumerate(pairwise(times), 1) if next - one > gap)
    of_sighting: dict[Sighting, list[list[float]]] = defaultdict(list)
    for sighting, own in scrapes:
        if sighting:
            of_sighting[sighting].append(own)
    ranges = [(start, end, one) for one, owns in of_sighting.items() for start, end in _ranges(owns, times)]
    bounds = sorted(cuts.union(*(each[:2] for each in ranges)))
    seen: list[list[Sighting]] = [[] for _ in bounds]
    for start, end, sighting in ranges:
        for at in range(bisect_left(bounds, start), bisect_left(bounds, end)):
            seen[at].append(sighting)
    for (start, end), sightings in zip(pairwise(bounds), seen, strict=False):
        yield times[start], times[end - 1], sightings


def _ranges(series: list[list[float]], times: list[float]) -> list[Interval]:
    """The slices of `times` that these series have between them."""
    own = series[0] if all(one == series[0] for one in series) else sorted(set(chain.from_iterable(series)))
    start, end = bisect_left(times, own[0]), bisect_right(times, own[-1])
    if end - start == len(own):
        return [(start, end)]
    found: list[Interval] = []
    for at in (bisect_left(times, time) for time in own):
        found.append((found.pop()[0] if found and found[-1][1] == at else at, at + 1))
    return found
