"""What the cluster looks like, in as little memory as will do, and what has changed since someone last looked."""

import asyncio
import re
from typing import Any

import msgspec

from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.facts import Card, Flaw, Kind, Malformed, Value, Workload, flaw
from gpuledger.sources.kubernetes.formats import dra, koordinator, volcano
from gpuledger.sources.kubernetes.informer import Informer, Resource, Sink
from gpuledger.sources.kubernetes.nodes import Machine, read_node
from gpuledger.sources.kubernetes.objects import Custom, Node, Object, Pod
from gpuledger.sources.kubernetes.pods import read_pod
from gpuledger.sources.kubernetes.store import Store, report

_is_name = re.compile(r"[a-z0-9][a-z0-9.-]*").fullmatch

# The chart's name for the scheduler that asks the extender. Other names are learned from the pods that it answers for.
OWN_SCHEDULER = "gpuledger"

PATHS: dict[str, str] = {
    "pod": "/api/v1/namespaces/{}/pods/{}",
    "claim": "/apis/resource.k8s.io/v1/namespaces/{}/resourceclaims/{}",
}


class Listing(Value, frozen=True):
    """A Koordinator Device object."""

    cards: tuple[Card, ...] = ()
    flaws: tuple[Flaw, ...] = ()


def _report_new(subject: str, before: Workload | Machine | Listing | None, after: Workload | Machine | Listing) -> None:
    for found in after.flaws:
        if before is None or found not in before.flaws:
            report(subject, found)


def _uid(item: Object) -> str:
    return item.metadata.uid


def _name(item: Object) -> str:
    return item.metadata.name


def _path(item: Object) -> str:
    return f"{item.metadata.namespace}/{item.metadata.name}"


def _listing(device: Custom) -> Listing:
    try:
        return Listing(tuple(koordinator.cards(device)))
    except Malformed as error:
        return Listing(flaws=(flaw(error),))


class ClusterCache:
    """`gone` has each workload that ended by deletion, as last seen, or None where only a listing showed it missing."""

    def __init__(self) -> None:
        self.nodes = Store[Machine](Node, _name, read_node, self._node_changed)
        self.listings = Store[Listing](Custom, _name, _listing, self._node_changed)
        self.slices = Store[dra.Slice](dra.ResourceSlice, _name, dra.read_slice, self._slice_changed)
        self.groups = Store[volcano.PodGroup](Custom, _path, volcano.pod_group, self._group_changed)
        self.pods = Store[Workload](Pod, _uid, self._read_pod, self._workload_changed)
        self.claims = Store[Workload](dra.ResourceClaim, _uid, dra.read_claim, self._workload_changed)
        self.gone: dict[str, Workload | None] = {}
        self.turned_away: set[str] = set()
        self.on_node: dict[str, set[str]] = {}
        self.slices_of: dict[str, set[str]] = {}
        self._in_group: dict[str, set[str]] = {}
        self._in_pool: dict[str, set[str]] = {}
        self._pool_nodes: dict[str, str] = {}
        self._informers: dict[Sink, Informer] = {}
        self.own_schedulers = {OWN_SCHEDULER}
        self.dirty_nodes: set[str] = set()
        self.dirty_workloads: set[str] = set()
        self.changed = asyncio.Event()

    def resources(self) -> list[Resource]:
        return [
            Resource("Node", "/api/v1/nodes", self.nodes),
            Resource("Pod", "/api/v1/pods", self.pods),
            Resource("ResourceSlice", "/apis/resource.k8s.io/v1/resourceslices", self.slices, True),
            Resource("ResourceClaim", "/apis/resource.k8s.io/v1/resourceclaims", self.claims, True),
            Resource("Device", "/apis/scheduling.koordinator.sh/v1alpha1/devices", self.listings, True),
            Resource("PodGroup", "/apis/scheduling.volcano.sh/v1beta1/podgroups", self.groups, True),
        ]

    def informers(self, api: ApiServer) -> list[Informer]:
        self._informers = {one.sink: Informer(api, one.path, one.sink, one.optional) for one in self.resources()}
        return list(self._informers.values())

    def is_forbidden(self, store: Sink) -> bool:
        return store in self._informers and self._informers[store].unavailable == "forbidden"

    def cannot_tell(self, kind: str | None, id: str) -> bool:
        """Whether a workload that is not in the cache may exist all the same."""
        store = self.claims if kind == "claim" else self.pods
        return id in store.unreadable or self.is_forbidden(store)

    def unreadable(self) -> list[tuple[str, str, str]]:
        """The kind, key and reason of each object that cannot be read at all."""
        stores = [(one.kind, one.sink) for one in self.resources() if isinstance(one.sink, Store)]
        return [(kind, key, why) for kind, store in stores for key, why in sorted(store.unreadable.items())]

    def workload(self, id: str) -> Workload | None:
        return self.pods.items.get(id) or self.claims.items.get(id)

    def node_of(self, workload: Workload) -> str | None:
        return workload.node if workload.kind == "pod" else self._pool_nodes.get(_pool(workload))

    def _read_pod(self, pod: Pod) -> Workload | None:
        """A pod does not give its GPUs back by losing the annotation that named them."""
        return read_pod(pod, always=self.pods.knows(pod.metadata.uid))

    def _node_changed(self, name: str, before: Any, after: Machine | Listing | None, live: bool) -> None:
        if after is not None:
            _report_new(f"node {name}", before, after)
        self._touch(name)

    def _touch(self, node: str) -> None:
        self.dirty_nodes.add(node)
        self.dirty_workloads.update(self.on_node.get(node, ()))
        self.changed.set()

    def _slice_changed(self, name: str, before: dra.Slice | None, after: dra.Slice | None, live: bool) -> None:
        _move(self.slices_of, name, before.node if before else None, after.node if after else None)
        for part in filter(None, (before, after)):
            self._pool_nodes[part.pool] = part.node
            self.dirty_workloads.update(self._in_pool.get(part.pool, ()))
            self._touch(part.node)

    def _group_changed(self, path: str, before: object, after: object, live: bool) -> None:
        self.dirty_workloads.update(self._in_group.get(path, ()))
        self.changed.set()

    def _workload_changed(self, id: str, before: Workload | None, after: Workload | None, live: bool) -> None:
        _move(self.on_node, id, before.node if before else None, after.node if after else None)
        _move(self._in_group, id, *(one.membership.pod_group if one else None for one in (before, after)))
        _move(self._in_pool, id, _pool(before) if before else None, _pool(after) if after else None)
        if after is None:
            self.gone[id] = before if live else None
        else:
            self.gone.pop(id, None)
            _report_new(f"{after.kind} {after.path}", before, after)
        (self.turned_away.add if after and after.turned_away else self.turned_away.discard)(id)
        for seen in (before, after):
            if seen and seen.node and seen.uses and seen.uses[0].replicas:
                self.dirty_nodes.add(seen.node)  # The kubelet's report names devices, and tells their health.
        self.dirty_workloads.add(id)
        self.changed.set()


def _pool(workload: Workload) -> str:
    return (workload.uses[0].id or "").rpartition("/")[0] if workload.kind == "claim" else ""


def _move(index: dict[str, set[str]], member: str, before: str | None, after: str | None) -> None:
    if before and before != after:
        index[before].discard(member)
        if not index[before]:
            del index[before]
    if after:
        index.setdefault(after, set()).add(member)


async def read_afresh(api: ApiServer, kind: Kind | str, path: str, id: str) -> Workload | None:
    """A workload as it is this instant. None if it is gone, also where another has taken its name."""
    namespace, _, name = path.partition("/")
    try:
        body = await api.get(address(kind, namespace, name))
    except ApiError as error:
        if error.status == 404:
            return None
        raise
    if kind == "pod":
        found = read_pod(msgspec.json.decode(body, type=Pod), always=True)
    else:
        found = dra.read_claim(msgspec.json.decode(body, type=dra.ResourceClaim))
    return found if found and found.id == id else None


def address(kind: str, namespace: str, name: str) -> str:
    """Names may come from the ledger or from a request, so none can be allowed to lead elsewhere in the API."""
    if not (_is_name(namespace) and _is_name(name)):
        raise ApiError(404, f"there can be no {kind} {namespace!r}/{name!r}")
    return PATHS[kind].format(namespace, name)
