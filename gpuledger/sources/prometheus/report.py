"""What an import says of itself: its counts, how exact its edges are, and what Prometheus could not tell."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gpuledger.plurals import counted
from gpuledger.sources import mig
from gpuledger.sources.import_summary import ImportSummary
from gpuledger.sources.prometheus.holds import Hold, Interval
from gpuledger.sources.prometheus.labels import Pod
from gpuledger.sources.prometheus.reading import History, Request
from gpuledger.sources.prometheus.recorded import Piece
from gpuledger.sources.prometheus.to_commands import instant

SHARED = "runs on shared GPUs"
NO_LENGTH = "runs seen in a single scrape with no other near it"
NODES = "runs' nodes"
# A window that starts or ends within a usual scrape interval of the samples has missed nothing worth a remark.
SHORTEST_GAP_MILLISECONDS = 60_000


class Report:
    def __init__(self, request: Request, history: History) -> None:
        self._request, self._history = request, history
        self._errors = Counter[int]()
        self._unknown = self._cut = self._bridged = 0
        self.summary = ImportSummary()
        self.summary.skipped["samples with no UUID"] = history.without_uuid
        self.runs = 0
        self.new_gpu_seconds = 0.0

    def count(self, pieces: Sequence[tuple[Hold, Piece]]) -> None:
        """One run that is not skipped, whether or not it was imported before."""
        for edge in {edge for _, piece in pieces for edge in piece}:
            if edge.cut:
                self._cut += 1
            elif edge.error is None:
                self._unknown += 1
            else:
                self._errors[round(edge.error, -2)] += 1
        bridged = sum(_within(gap, (a.time, b.time)) for hold, (a, b) in pieces for gap in hold.missed or ())
        self._bridged += bridged
        holds = [hold for hold, _ in pieces]
        instances = [hold for hold in holds if hold.gpu.instance]
        guesses = {
            "runs across missed scrapes": bridged,
            NODES: not holds[0].place.named,
            "runs' parts of an unknown MIG card": any(not mig.compute_slices(one.place.model) for one in instances),
            "runs' shares, by --replicas": any(hold.replicas for hold in holds),
        }
        self.summary.guessed.update(phrase for phrase, guessed in guesses.items() if guessed)

    def finish(self) -> ImportSummary:
        history = self._history
        self.summary.read = {"samples": history.samples, "cards": history.cards, "runs": self.runs}
        return self.summary

    def fields(self) -> dict[str, object]:
        """For the JSON."""
        typical, worst = self._typical_and_worst()
        edges = {"seen": self._errors.total(), "typical_error_seconds": typical, "worst_error_seconds": worst}
        return {
            "from": instant(self._request.window[0]),
            "to": instant(self._request.window[1]),
            "new_gpu_seconds": round(self.new_gpu_seconds, 3),
            "edges": edges | {"unknown": self._unknown, "cut": self._cut},
            "bridged_device_seconds": self._bridged / 1000,
            "unbridged_device_seconds": sum(self._unbridged()) / 1000,
            "without_samples": [{"from": instant(start), "to": instant(end)} for start, end in self._blind()],
        }

    def remarks(self) -> Iterator[str]:
        skipped = self.summary.skipped
        if self._history.samples and not self.runs:
            yield "No series names a pod in this window. dcgm-exporter does so only with DCGM_EXPORTER_KUBERNETES=true."
        yield from self._on_edges()
        if blind := [(start, end) for start, end in self._blind() if end - start >= SHORTEST_GAP_MILLISECONDS]:
            start, end = max(blind, key=lambda one: one[1] - one[0])
            yield (
                f"Prometheus has no samples for {_hours(sum(b - a for a, b in blind))} hours of the window, so nothing "
                f"is recorded for them. The longest gap is from {_shown(start)} to {_shown(end)}."
            )
        if gaps := self._unbridged():
            yield (
                f"{counted(len(gaps), 'gaps between scrapes of the same pod')} on the same GPU exceeded --max-gap, so "
                f"{_hours(sum(gaps))} device-hours are left out. An import with a longer --max-gap adds them."
            )
        elif skipped[NO_LENGTH]:
            yield "A run has a length only if there is another scrape within --max-gap of it."
        if skipped[SHARED]:
            yield "The series do not say how large a share of a GPU is. An import with --replicas adds those runs."
        if self.summary.guessed[NODES]:
            yield (
                "Some series do not name their node. Their runs go to the node that has the card now, or else to one "
                "named unknown-EXPORTER. Give --node-label if a label has it."
            )
        if unchecked := self._history.unchecked_targets:
            yield (
                f"""{counted(unchecked, "targets have no `up` series to tell their exporter's own pod by")}. """
                "Unless its name has dcgm-exporter in it, it may be charged for idle GPUs."
            )

    def _on_edges(self) -> Iterator[str]:
        typical, worst = self._typical_and_worst()
        kinds = {
            f"are within {typical:g} s as a rule and {worst:g} s at worst": self._errors.total(),
            "are not known, as scraping began or stopped there": self._unknown,
            "are cut by the window or by another record": self._cut,
        }
        if said := "; ".join(counted(count, phrase) for phrase, count in kinds.items() if count):
            yield f"Of the starts and ends, {said}. A pod that came and went between two scrapes is missed."

    def _typical_and_worst(self) -> tuple[float, float]:
        """The median and the largest error of an edge, in seconds."""
        left = self._errors.total() / 2
        for error in sorted(self._errors):
            left -= self._errors[error]
            if left <= 0:
                return error / 1000, max(self._errors) / 1000
        return 0, 0

    def _blind(self) -> list[Interval]:
        """The parts of the window in which no GPU at all was scraped."""
        since, until = self._request.window
        first, last = (seconds * 1000 for seconds in self._request.with_margins)
        covered = [(first, first), *self._history.covered, (last, last)]
        gaps = [(one[1], next[0]) for one, next in pairwise(covered) if next[0] - one[1] > self._request.max_gap * 1000]
        return [(max(start, since), min(end, until)) for start, end in gaps if _within((start, end), (since, until))]

    def _unbridged(self) -> list[int]:
        """The lengths of the gaps in which a pod may well have kept its GPU."""
        gaps = []
        for holds in self._history.holds.values():
            latest: dict[Pod, Hold] = {}
            for hold in holds:
                earlier, latest[hold.pod] = latest.get(hold.pod), hold
                if earlier and earlier.after is None and hold.before is None and earlier.may_be(hold.uid):
                    gaps.append(_within((earlier.last, hold.first), self._request.window))
        return list(filter(None, gaps))


def _within(interval: Interval, bounds: Interval) -> int:
    return max(0, min(interval[1], bounds[1]) - max(interval[0], bounds[0]))


def _hours(milliseconds: int) -> str:
    return f"{milliseconds / 3_600_000:,.{2 if milliseconds >= SHORTEST_GAP_MILLISECONDS else 4}f}"


def _shown(milliseconds: int) -> str:
    return f"{instant(milliseconds):%Y-%m-%d %H:%M} UTC"
