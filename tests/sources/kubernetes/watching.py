"""The watcher's rounds on a cache and a state, with no server, and the grants that they leave."""

from datetime import UTC, datetime, timedelta

import msgspec

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.comparison import Comparison, precedence
from gpuledger.sources.kubernetes.diff import differences, intentions
from ledger.core.model.commands import AnyCommand
from ledger.core.model.values import Actor
from ledger.core.rules.decide import decide
from ledger.core.rules.recall import allocations_from, recall, unknown_ids
from ledger.core.state.state import State
from tests.sources.kubernetes import manifests as make

NOON = datetime.now(UTC).replace(microsecond=0) - timedelta(hours=1)


def at(seconds):
    """A time of the last hour, which begins at NOON."""
    return NOON + timedelta(seconds=seconds)


def dated(pod, created=0, scheduled=None, **status):
    conditions = status.pop("conditions", [])
    if scheduled is not None:
        conditions = [{"type": "PodScheduled", "status": "True", "lastTransitionTime": at(scheduled)}, *conditions]
    metadata = pod["metadata"] | {"creationTimestamp": at(created)}
    return pod | {"metadata": metadata, "status": pod.get("status", {}) | status | {"conditions": conditions}}


def exited(phase, finished=100, pod=None, scheduled=10, **status):
    pod = pod or make.pod("p", gpus=1, node="n1")
    container = make.container_status(state={"terminated": {"startedAt": at(scheduled), "finishedAt": at(finished)}})
    container |= pod.get("status", {}).get("containerStatuses", [{}])[0]
    return dated(pod, 0, scheduled, phase=phase, containerStatuses=[container], **status)


def with_metadata(manifest, **fields):
    return manifest | {"metadata": manifest["metadata"] | fields}


class Watching:
    def __init__(self, *manifests):
        self.cluster_cache, self.state, self.events = ClusterCache(), State(), []
        self.show(*manifests)

    def show(self, *manifests, deleted=False):
        self.see(*manifests, deleted=deleted)
        self.record()

    def see(self, *manifests, deleted=False):
        """Between two rounds. An object's name serves as its UID, unless it has one."""
        for manifest in manifests:
            self._stores()[manifest["kind"]].changed(_raw(manifest), deleted)

    def restart(self, *manifests):
        """A new watcher, which lists these."""
        self.cluster_cache = ClusterCache()
        self.cluster_cache.pods.expected = lambda: list(self.state.allocations)
        for kind, store in self._stores().items():
            store.begin_list()
            for manifest in manifests:
                if manifest["kind"] == kind:
                    store.listed(_raw(manifest))
            store.end_list()
        self.record()

    def _stores(self):
        return {one.kind: one.sink for one in self.cluster_cache.resources() + self.cluster_cache.limit_resources()}

    def run(self, command):
        command = msgspec.json.decode(msgspec.json.encode(command), type=AnyCommand)
        ids = unknown_ids(self.state, [command])
        recall(self.state, [event for event in self.events if getattr(event.data, "id", None) in ids])
        self.events += [event for event, _ in decide(self.state, command, Actor("test"), datetime.now(UTC)).events]

    def record(self):
        cache = self.cluster_cache
        for _ in range(10):
            before, recorded = self.state.seq, allocations_from(self.events)
            ids = cache.workload_ids() | cache.gone.keys() | self.state.allocations.keys()
            ids = sorted(sorted(ids), key=lambda id: precedence(cache.workload(id) or cache.gone.get(id)))
            self._send(ids, lambda look, id: [look.ending(id)])
            self._send(list(cache.nodes.items), lambda look, name: look.node(name))
            self._send([""], lambda look, _: look.limits())
            self._send([id for id in ids if id not in recorded], lambda look, id: [look.missed(id)])
            self._send(ids, lambda look, id: [look.running(id)])
            self._send(ids, lambda look, id: [look.waiting(id)])
            cache.gone.clear()
            if self.state.seq == before:
                return
        raise AssertionError(f"recording does not come to rest: {self.events[-1]}")

    def look(self):
        return Comparison(self.cluster_cache, self.state)

    def _send(self, ids, compare):
        look = self.look()
        for command in [command for id in ids for one in compare(look, id) if one for command in one.commands]:
            self.run(command)

    def allocation(self, id):
        """Released or not."""
        return allocations_from(self.events)[id]

    def history(self, id):
        own = (event.data for event in self.events if getattr(event.data, "id", None) == id)
        return [fact.type.removeprefix("allocation.") for fact in own]

    def diff(self):
        found = differences(self.cluster_cache, self.state) + intentions(self.cluster_cache, self.state)
        return [(one.name, one.code, one.detail) for one in found]


def _raw(manifest):
    metadata = {"uid": manifest["metadata"]["name"]} | manifest["metadata"]
    return msgspec.Raw(msgspec.json.encode(manifest | {"metadata": metadata}))
