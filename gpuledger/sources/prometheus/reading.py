"""Reading a window of dcgm-exporter's series into holds. Memory follows the number of holds, and not of samples."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from gpuledger.errors import BadInput
from gpuledger.sources.prometheus import labels, promql
from gpuledger.sources.prometheus.exporters import Exporters
from gpuledger.sources.prometheus.holds import Hold, Interval, joined, united
from gpuledger.sources.prometheus.labels import Gpu, Labels, Place, Pod, Target
from gpuledger.sources.prometheus.paging import in_pages
from gpuledger.sources.prometheus.queries import Prometheus
from gpuledger.sources.prometheus.timeline import Sighting, Timeline

# How far the exporter's view of a pod may be from the API server's: some releases serve what they collected 30 s ago,
# the kubelet takes its time, and so do clocks.
LAG_SECONDS = 60

# A pod is taken to run now if the latest scrape of its card showed it, and is at most this old.
PRESENT_SECONDS = 300

T = TypeVar("T", Gpu, Place)


@dataclass(frozen=True)
class Request:
    """Times are in seconds."""

    start: int
    end: int
    now: int
    max_gap: int
    metrics: Sequence[str] = promql.METRICS
    matchers: Sequence[promql.Matcher] = ()
    node_label: str | None = None

    @property
    def selector(self) -> str:
        return promql.selector(self.metrics, self.matchers)

    @property
    def window(self) -> Interval:
        """In milliseconds, as holds are."""
        return self.start * 1000, self.end * 1000

    @property
    def with_margins(self) -> Interval:
        """What is read. With this much around it, a moment is judged the same whichever window it is in."""
        margin = 2 * (self.max_gap + LAG_SECONDS)
        return max(0, self.start - margin), min(self.now, self.end + margin)


@dataclass(frozen=True)
class History:
    """`holds` reach into the margins. `covered` are the times with any scrape, and `running` has pods' UIDs."""

    holds: dict[Gpu, list[Hold]]
    covered: list[Interval]
    running: dict[tuple[Gpu, Pod], str]
    fewest_replicas: int
    """What some card had at least, by the highest number of a replica in the window."""

    samples: int
    cards: int
    without_uuid: int
    unchecked_targets: int


def read_history(prometheus: Prometheus, request: Request, advance: Callable[[int], None]) -> History:
    """`advance` is told of each further number of seconds that has been read."""
    selected = {matcher.label for matcher in request.matchers}
    reader = _Reader(prometheus, request, [name for name in labels.CLUSTER_LABELS if name not in selected])

    def read(start: int, end: int) -> int:
        samples = reader.read_page(start, end)
        advance(end - start)
        return samples

    in_pages(*request.with_margins, read)
    present = _Reader(prometheus, request)
    in_pages(request.now - PRESENT_SECONDS, request.now, present.read_page)
    return reader.finish(present.current())


class _Reader:
    """Each of `cluster_labels` must have one value only."""

    def __init__(self, prometheus: Prometheus, request: Request, cluster_labels: Sequence[str] = ()) -> None:
        self._prometheus, self._request = prometheus, request
        self._exporters = Exporters(prometheus)
        self._timelines: dict[tuple[str, Target], Timeline] = defaultdict(lambda: Timeline(request.max_gap * 1000))
        self._kept: dict[Gpu | Place, Gpu | Place] = {}
        self._clusters = {name: set[str]() for name in cluster_labels}
        self._has_node_label = False
        self._samples = self._without_uuid = self._fewest_replicas = 0

    def read_page(self, start: int, end: int) -> int:
        """Changes nothing until Prometheus has answered all that the page takes, so a shorter one may follow."""
        page = self._prometheus.query(f"{self._request.selector}[{end - start}s]", end)
        self._exporters.learn((series.metric for series in page), start, end)
        scrapes: dict[tuple[str, Target], list[tuple[Sighting | None, list[float]]]] = defaultdict(list)
        for series in page:
            times = [sample.time for sample in series.values]
            # Before Prometheus 3 a range includes its start, which was the last page's end.
            del times[: bisect_right(times, start)]
            self._check_cluster(series.metric)
            inside = bisect_right(times, self._request.end) - bisect_right(times, self._request.start)
            self._samples += inside
            if inside and (replica := series.metric.get("vgpu", "")).isdecimal():
                self._fewest_replicas = max(self._fewest_replicas, int(replica) + 1)
            if (gpu := labels.gpu_of(series.metric)) is None:
                self._without_uuid += inside
            elif times:
                target = labels.target_of(series.metric)
                scrapes[gpu.card, target].append((self._sighting(gpu, target, series.metric), times))
        for key, of_card in scrapes.items():
            self._timelines[key].extend(of_card)
        return sum(len(series.values) for series in page)

    def current(self) -> dict[tuple[Gpu, Pod], str]:
        return {(hold.gpu, hold.pod): hold.uid for timeline in self._timelines.values() for hold in timeline.current}

    def finish(self, running: dict[tuple[Gpu, Pod], str]) -> History:
        request = self._request
        if not (self._timelines or self._without_uuid):
            raise BadInput(
                f"{self._prometheus.name} has no samples of {request.selector} in that window. "
                "Check --from and --to against its retention, and --select and --metric"
            )
        if request.node_label and not self._has_node_label:
            raise BadInput(f"--node-label is {request.node_label!r}, and no series has that label")
        of_gpu: dict[Gpu, list[Hold]] = defaultdict(list)
        for (_, target), timeline in self._timelines.items():
            # A later page may have shown that a pod is the exporter's.
            for hold in timeline.holds:
                if not self._exporters.is_own(target, hold.pod.name):
                    of_gpu[hold.gpu].append(hold)
        max_gap = request.max_gap * 1000
        return History(
            holds={gpu: joined(holds, max_gap) for gpu, holds in of_gpu.items()},
            covered=united((one for timeline in self._timelines.values() for one in timeline.covered), max_gap),
            running=running,
            fewest_replicas=self._fewest_replicas,
            samples=self._samples,
            cards=len({card for card, _ in self._timelines}),
            without_uuid=self._without_uuid,
            unchecked_targets=len(self._exporters.unchecked),
        )

    def _sighting(self, gpu: Gpu, target: Target, of: Labels) -> Sighting | None:
        self._has_node_label |= self._request.node_label in of
        pod = labels.pod_of(of)
        if pod is None or self._exporters.is_own(target, pod.name):
            return None
        place = labels.place_of(of, self._request.node_label, lambda name: self._exporters.is_own(target, name))
        uid, replica = of.get("pod_uid", ""), of.get("vgpu", "")
        return Sighting(self._keep(gpu), pod, uid, labels.claim_of(of), replica, self._keep(place))

    def _keep(self, value: T) -> T:
        """One copy serves all its holds."""
        return self._kept.setdefault(value, value)  # type: ignore[return-value]

    def _check_cluster(self, of: Labels) -> None:
        for name, values in self._clusters.items():
            if name in of:
                values.add(of[name])
            if len(values) > 1:
                raise BadInput(
                    f"these series are of several clusters, such as {' and '.join(sorted(values))}. Import each into a "
                    f"--cluster of its own with --select {name}={min(values)}, or all as one with --select '{name}=~.*'"
                )
