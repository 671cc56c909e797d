"""What the watcher does not understand just now. Each is logged once, and counted for as long as it lasts."""

import logging
from collections import Counter
from collections.abc import Iterable

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.difference import Difference

log = logging.getLogger(__name__)

Subject = tuple[str, str]
"""What is compared as one: a node, a workload, or all limits."""


class Unread:
    def __init__(self, cluster_cache: ClusterCache) -> None:
        self._cluster_cache = cluster_cache
        self._lasting: dict[Subject, set[Difference]] = {}
        self._kinds = {"node", "pod"}

    def update(self, subjects: Iterable[Subject], found: Iterable[tuple[Subject, Difference]]) -> None:
        """`found` is all that a look at these subjects did not understand."""
        before = {subject: self._lasting.pop(subject) for subject in self._lasting.keys() & subjects}
        for subject, one in found:
            if one not in before.get(subject, ()) and one not in self._lasting.get(subject, ()):
                log.warning("Not understood in %s %s: %s", one.kind, one.name, one.detail)
            self._lasting.setdefault(subject, set()).add(one)
        self._publish()

    def subjects(self) -> set[Subject]:
        return set(self._lasting)

    def _publish(self) -> None:
        cluster_cache = self._cluster_cache
        objects = {(one.kind, one.id) for found in self._lasting.values() for one in found}
        objects.update((kind.lower(), key) for kind, key, _ in cluster_cache.unreadable())
        counts = Counter(kind for kind, _ in objects)
        self._kinds |= counts.keys()
        for kind in self._kinds:
            metrics.UNREADABLE.labels(kind).set(counts[kind])
        for resource in (*cluster_cache.resources(), *cluster_cache.limit_resources()):
            metrics.FORBIDDEN.labels(resource.name).set(cluster_cache.is_forbidden(resource.sink))
