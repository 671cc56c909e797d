"""Telling an exporter's own pod from a workload.

Prometheus often labels a target with its pod, so an idle GPU seems to be the exporter's. Its `up` series has just the
target's labels, and so settles whose a `pod` is.
"""

from collections import defaultdict
from collections.abc import Iterable

from gpuledger.sources.prometheus import labels, promql
from gpuledger.sources.prometheus.labels import Labels, Target
from gpuledger.sources.prometheus.queries import Prometheus

TARGETS_A_QUERY = 50


class Exporters:
    """`unchecked` are the targets that have no `up`, as after federation, and whose own pod nothing else gave away."""

    def __init__(self, prometheus: Prometheus) -> None:
        self._prometheus = prometheus
        self._pods: dict[Target, set[str]] = defaultdict(set)
        self._settled: set[tuple[Target, str]] = set()
        self._without_up: set[Target] = set()

    @property
    def unchecked(self) -> set[Target]:
        return {target for target in self._without_up if not self._pods[target]}

    def is_own(self, target: Target, name: str) -> bool:
        return labels.EXPORTER in name or name in self._pods.get(target, ())

    def learn(self, page: Iterable[Labels], start: int, end: int) -> None:
        """Asks only about targets with a pod that the last page did not have."""
        doubtful = set()
        for one in page:
            target = labels.target_of(one)
            if own := labels.exporter_of(one):
                self._pods[target].add(own)
            elif labels.may_be_exporter(one) and (pod := labels.pod_of(one)):
                doubtful.add((target, pod.name))
        instances = defaultdict(set)
        for target, name in doubtful - self._settled:
            if not self.is_own(target, name):
                instances[target.job].add(target.instance)
        for job, of_job in instances.items():
            ordered = sorted(of_job)
            for first in range(0, len(ordered), TARGETS_A_QUERY):
                self._ask(job, ordered[first : first + TARGETS_A_QUERY], start, end)
        self._settled = doubtful

    def _ask(self, job: str, instances: list[str], start: int, end: int) -> None:
        up = promql.selector(["up"], [promql.Matcher("job", "=", job), promql.one_of("instance", instances)])
        lacking = {Target(job, instance) for instance in instances}
        for series in self._prometheus.query(f"count_over_time({up}[{end - start}s])", end):
            target = labels.target_of(series.metric)
            self._pods[target].update(series.metric[name] for name in labels.POD_LABELS if name in series.metric)
            lacking.discard(target)
        self._without_up |= lacking
