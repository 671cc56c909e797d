"""A pod's time on one GPU, put together from all the scrapes that showed it. No I/O. Times are in milliseconds."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from gpuledger.sources.prometheus.labels import Gpu, Place, Pod

Interval = tuple[int, int]


class Edge(NamedTuple):
    """A start or an end, true to within `error`. That is None where no scrape bounds it."""

    time: int
    error: int | None = None
    cut: bool = False
    """The pod was there on both sides: this is a bound of the window, or of what the cluster has already."""


@dataclass(slots=True)
class Hold:
    """`first` and `last` are scrapes that showed it. `before` and `after` are the nearest that showed its card without.

    `replicas` is 0 unless the GPU was seen to be shared, and then how many of its replicas the pod had.
    """

    gpu: Gpu
    pod: Pod
    uid: str
    claim: str
    place: Place
    first: int
    last: int
    before: int | None = None
    after: int | None = None
    replicas: int = 0
    missed: list[Interval] | None = None
    """Between `first` and `last`, the times with no scrape."""

    @property
    def start(self) -> Edge:
        return _between(self.before, self.first)

    @property
    def end(self) -> Edge:
        return _between(self.after, self.last)

    def may_be(self, uid: str) -> bool:
        return not self.uid or not uid or self.uid == uid

    def miss(self, start: int, end: int) -> None:
        self.missed = self.missed or []
        self.missed.append((start, end))

    def absorb(self, later: "Hold") -> None:
        """`later` starts no earlier. What one of the two missed, the other may have seen."""
        seen = united([*self._seen(), *later._seen()])
        self.missed = [(one[1], next[0]) for one, next in pairwise(seen)] or None
        self.last = max(self.last, later.last)
        self.before = max((t for t in (self.before, later.before) if t is not None and t < self.first), default=None)
        self.after = min((t for t in (self.after, later.after) if t is not None and t > self.last), default=None)
        self.uid, self.claim = self.uid or later.uid, self.claim or later.claim
        self.place = self.place if self.place.named or not later.place.named else later.place
        self.replicas = max(self.replicas, later.replicas)

    def _seen(self) -> list[Interval]:
        bounds = [self.first, *(time for gap in self.missed or () for time in gap), self.last]
        return list(zip(bounds[::2], bounds[1::2], strict=True))


def _between(without: int | None, seen: int) -> Edge:
    """Halfway is wrong by the least, favours neither pod of a handover, and is the same from both sides."""
    return Edge(seen) if without is None else Edge((without + seen) // 2, (abs(seen - without) + 1) // 2)


def united(intervals: Iterable[Interval], gap: int = 0) -> list[Interval]:
    """In order, with those that are at most `gap` apart made one."""
    found: list[Interval] = []
    for start, end in sorted(intervals):
        if found and start - found[-1][1] <= gap:
            found[-1] = (found[-1][0], max(found[-1][1], end))
        else:
            found.append((start, end))
    return found


def joined(holds: Iterable[Hold], max_gap: int) -> list[Hold]:
    """Those of one GPU, from all its exporters and scrape jobs, with each pod's time once. In order of their starts."""
    found: list[Hold] = []
    latest: dict[Pod, Hold] = {}
    for hold in sorted(holds, key=attrgetter("first", "last")):
        earlier = latest.get(hold.pod)
        if earlier and _goes_on(earlier, hold, max_gap):
            earlier.absorb(hold)
        else:
            latest[hold.pod] = hold
            found.append(hold)
    _settle_overlaps(found)
    return found


def _goes_on(earlier: Hold, later: Hold, max_gap: int) -> bool:
    """A name alone is not enough once the GPU was seen without it: a StatefulSet's next pod has the same."""
    if not earlier.may_be(later.uid) or later.first - earlier.last > max_gap:
        return False
    away = any(time is not None and earlier.last < time < later.first for time in (earlier.after, later.before))
    return not away or bool(earlier.uid and later.uid)


def _settle_overlaps(holds: list[Hold]) -> None:
    """Two pods at once share their GPU, unless one exporter only saw a handover later than another did."""
    current: list[Hold] = []
    for hold in holds:
        current = [one for one in current if one.end.time > hold.start.time]
        for one in current:
            if one.last >= hold.first and (one.replicas or hold.replicas or one.last >= hold.last):
                one.replicas, hold.replicas = one.replicas or 1, hold.replicas or 1
            else:
                one.last, hold.first = sorted((one.last, hold.first))
                one.after, hold.before = hold.first, one.last
        current.append(hold)
