"""Which pod the kubelet means by a name.

It gives no UID, and may still be speaking of a deleted pod when the API server has another of the same name.
"""

from collections.abc import Awaitable, Callable, Collection, Iterable

from gpuledger.sources.kubernetes.agent.pod_resources import Ids, Reading
from gpuledger.sources.kubernetes.facts import Workload

Check = Callable[[Workload], Awaitable[bool]]

# In place of a pod: an entry was seen to appear and no pod has had its name since, or it was there already.
UNCLAIMED, UNWITNESSED = "unclaimed", "unwitnessed"


class Sightings:
    """`seen` has the ids of each pod, by UID, from when the kubelet named them until they are forgotten.

    `is_first` says that no earlier pod of that name is on record, and `is_last` that no later one exists this instant.
    Both are false where that cannot be found out.
    """

    def __init__(self, is_first: Check, is_last: Check) -> None:
        self._is_first, self._is_last = is_first, is_last
        self.seen: dict[str, Ids] = {}
        # By name: the kubelet's entry, and the first pod to have had that name since the entry appeared.
        self._entries: dict[str, tuple[Ids, str]] = {}
        self._witnessing = False

    async def take(self, reading: Reading, pods: Iterable[Workload], acknowledged: Collection[str]) -> None:
        """`pods` and `acknowledged` must be from before the reading was taken.

        A pod is `acknowledged` once the kubelet has written its status, and so has let go of any predecessor.
        """
        named = {pod.path: pod for pod in pods}
        fresh, self._witnessing = UNCLAIMED if self._witnessing else UNWITNESSED, True
        kept = {path: entry for path, entry in self._entries.items() if reading.pods.get(path) == entry[0]}
        self._entries = {path: kept.get(path, (ids, fresh)) for path, ids in reading.pods.items()}
        for path, (ids, owner) in self._entries.items():
            pod = named.get(path)
            if pod is None:
                continue
            # One that was seen with other devices has no claim, as the cache may be the one that is behind.
            if owner == UNCLAIMED and pod.id not in self.seen:
                self._entries[path] = (ids, owner := pod.id)
            if pod.ended or not pod.counts or self.seen.get(pod.id) == ids:
                continue
            its_own = pod.id in acknowledged or owner in (pod.id, UNCLAIMED)
            if (its_own or (owner == UNWITNESSED and await self._is_first(pod))) and await self._is_last(pod):
                self.seen[pod.id] = ids
                self._entries[path] = (ids, pod.id)

    def miss(self) -> None:
        """The kubelet did not answer, so whatever it lists next may have appeared at any time."""
        self._witnessing = False

    def keep_only(self, ids: Collection[str]) -> None:
        self.seen = {id: found for id, found in self.seen.items() if id in ids}
