"""When each device was idle and when busy, by dcgm-exporter's samples. Times are in microseconds."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from gpuledger.sources.prometheus import labels, promql
from gpuledger.sources.prometheus.paging import in_pages
from gpuledger.sources.prometheus.queries import Prometheus, Series
from gpuledger.sources.prometheus.to_commands import card_id, device_id

SECOND = 1_000_000

ENGINE_ACTIVE = "DCGM_FI_PROF_GR_ENGINE_ACTIVE"
FULL = {"DCGM_FI_DEV_GPU_UTIL": 100, "dcgm_gpu_utilization": 100, ENGINE_ACTIVE: 1}
"""What each metric reads when fully used. Only the last means anything under MIG, where the others may be always 0."""


class Run(NamedTuple):
    """A time through which a device's samples said the same."""

    start: int
    end: int
    busy: bool


class Meter:
    """A moment is what the nearest sample says, unless it lies between two that are more than `max_gap` seconds apart.

    A device may have series from several metrics, pods and scrape jobs. They are taken together, so no time counts
    twice, and of samples at the same moment the busiest counts.
    """

    def __init__(
        self, prometheus: Prometheus, matchers: Sequence[promql.Matcher], idle_below: float, max_gap: int
    ) -> None:
        self._prometheus, self._selector = prometheus, promql.selector(list(FULL), matchers)
        self._idle_below, self.max_gap = idle_below, max_gap
        self._latest: dict[str, tuple[int, bool]] = {}

    def read(
        self, start: int, end: int, take: Callable[[str, list[Run]], None], advance: Callable[[int], None]
    ) -> None:
        """Gives `take` each device's runs in order, a page at a time. The bounds and `advance` are in seconds."""

        def read_page(since: int, until: int) -> int:
            page = self._prometheus.query(f"{self._selector}[{until - since}s]", until)
            for device, samples in self._by_device(page, since).items():
                take(device, self._runs(device, samples))
            advance(until - since)
            return sum(len(series.values) for series in page)

        in_pages(start, end, read_page)

    def _by_device(self, page: Iterable[Series], since: int) -> dict[str, dict[int, bool]]:
        """Whether it was busy, by time."""
        found: dict[str, dict[int, bool]] = defaultdict(dict)
        for series in page:
            gpu, metric = labels.gpu_of(series.metric), series.metric.get("__name__", "")
            if gpu is None or metric not in FULL or (gpu.instance and metric != ENGINE_ACTIVE):
                continue
            samples = self._judged(series, FULL[metric], since)
            busy = {time: True for time, is_busy in samples.items() if is_busy}
            own = device_id(gpu)
            found[own] = samples | found[own] | busy
            if gpu.instance:
                found[card_id(gpu)] |= busy  # Whatever a series of the card's own says.
        return found

    def _judged(self, series: Series, full: int, since: int) -> dict[int, bool]:
        least = self._idle_below * full / 100
        samples = {}
        for sample in series.values:
            try:
                value = float(sample.value)
            except ValueError:
                continue
            # DCGM says "no value" with a huge number. Before Prometheus 3 a range includes the last page's end.
            if 0 <= value <= 2 * full and sample.time > since:
                samples[round(sample.time * 1000) * 1000] = value >= least
        return samples

    def _runs(self, device: str, samples: dict[int, bool]) -> list[Run]:
        ordered = sorted(samples.items())
        if device in self._latest:
            ordered.insert(0, self._latest[device])
        if not ordered:
            return []
        runs, start, longest = [], ordered[0][0], self.max_gap * SECOND
        for (before, was), (time, busy) in pairwise(ordered):
            if time - before > longest:
                runs.append(Run(start, before, was))
                start = time
            elif busy != was:
                runs.append(Run(start, (before + time) // 2, was))
                start = runs[-1].end
        self._latest[device] = ordered[-1]
        return [*runs, Run(start, *ordered[-1])]
