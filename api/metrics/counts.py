"""What this replica has answered."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric

from ledger.core.model.commands import Command
from ledger.core.model.refusals import Refusal
from ledger.replica.submissions import Answer

BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0)
TIMED = ("command", "batch", "query")
ALERTED = (429, 500, 503, 504)


class Counts:
    def __init__(self) -> None:
        self._commands: defaultdict[tuple[str, type, str], int] = defaultdict(int)
        # A rate cannot see the first step of a series that was not there before.
        self._requests = defaultdict(int, {(kind, status): 0 for kind in TIMED for status in ALERTED})
        self._buckets = {kind: [0] * (len(BUCKETS) + 1) for kind in TIMED}
        self._seconds = dict.fromkeys(TIMED, 0.0)

    def answered(self, kind: str, status: int, seconds: float) -> None:
        self._requests[kind, status] += 1
        if kind in self._seconds:
            self._buckets[kind][bisect_left(BUCKETS, seconds)] += 1
            self._seconds[kind] += seconds

    def decided(self, cluster: str, commands: Sequence[Command | Refusal], answer: Answer) -> None:
        counts = self._commands
        for index, result in enumerate(answer.results):
            if isinstance(result, Refusal):
                # An atomic batch that is refused answers for the one command at fault.
                counts[cluster, type(commands[result.index or index]), result.code] += 1
            else:
                counts[cluster, type(commands[index]), "changed" if result.events else "unchanged"] += 1

    def forget(self, cluster: str) -> None:
        for key in [key for key in self._commands if key[0] == cluster]:
            del self._commands[key]

    def families(self) -> Iterator[Metric]:
        totals: defaultdict[tuple[str, str, str], int] = defaultdict(int)
        for (cluster, kind, outcome), count in self._commands.items():
            totals[cluster, str(kind.__struct_config__.tag) if issubclass(kind, Command) else "unread", outcome] += (
                count
            )
        commands = CounterMetricFamily(
            "gpuledger_commands",
            "Commands decided here as leader: changed, unchanged (a resend) or a refusal's code.",
            labels=("cluster", "type", "outcome"),
        )
        for labels, count in totals.items():
            commands.add_metric(labels, count)
        yield commands

        requests = CounterMetricFamily("gpuledger_requests", "HTTP requests answered.", labels=("kind", "status"))
        for (name, status), count in self._requests.items():
            requests.add_metric((name, str(status)), count)
        yield requests

        latency = HistogramMetricFamily(
            "gpuledger_request_duration_seconds", "From a request's headers to its answer.", labels=("kind",)
        )
        for name, counts in self._buckets.items():
            bounds = [*map(str, BUCKETS), "+Inf"]
            latency.add_metric((name,), list(zip(bounds, accumulate(counts), strict=True)), self._seconds[name])
        yield latency
