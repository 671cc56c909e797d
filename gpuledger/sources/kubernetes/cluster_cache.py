"""What the cluster looks like, in as little memory as will do, and what has changed since someone last looked."""

import asyncio
import logging
import re
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Raw

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.facts import Card, Flaw, Kind, Malformed, Value, Workload, flaw
from gpuledger.sources.kubernetes.formats import dra, koordinator, volcano
from gpuledger.sources.kubernetes.informer import Informer
from gpuledger.sources.kubernetes.nodes import Machine, read_node
from gpuledger.sources.kubernetes.objects import Custom, Node, Object, Pod
from gpuledger.sources.kubernetes.pods import read_pod

log = logging.getLogger(__name__)

T = TypeVar("T")
O = TypeVar("O", bound=Object)  # noqa: E741

_is_name = re.compile(r"[a-z0-9][a-z0-9.-]*").fullmatch

PATHS: dict[str, str] = {
    "pod": "/api/v1/namespaces/{}/pods/{}",
    "claim": "/apis/resource.k8s.io/v1/namespaces/{}/resourceclaims/{}",
}


class Listing(Value, frozen=True):
    """A Koordinator Device object."""

    cards: tuple[Card, ...] = ()
    flaws: tuple[Flaw, ...] = ()


class Store(Generic[T]):
    """The objects of one resource, as read by a format. `on_change` learns whether a watch saw the change itself."""

    def __init__(
        self,
        shape: type[O],
        key: Callable[[O], str],
        read: Callable[[O], T | None],
        on_change: Callable[[str, T | None, T | None, bool], None],
    ) -> None:
        self._decode = msgspec.json.Decoder(shape).decode
        self._key: Callable[[Any], str] = key
        self._read: Callable[[Any], T | None] = read
        self._on_change = on_change
        self._listed: dict[str, T] = {}
        self._expected: set[str] = set()
        self.items: dict[str, T] = {}
        self.expected: Callable[[], Iterable[str]] = tuple

    def knows(self, key: str) -> bool:
        return key in self.items or key in self._expected

    def begin_list(self) -> None:
        # Whatever was known to exist before the listing began, and is not in it, is gone.
        self._listed, self._expected = {}, set(self.expected())

    def listed(self, item: Raw) -> None:
        key, value = self._take(item)
        if value is not None:
            self._listed[key] = value

    def end_list(self) -> None:
        before, self.items, self._listed = self.items, self._listed, {}
        for key in (before.keys() | self._expected) - self.items.keys():
            self._on_change(key, before.get(key), None, False)
        for key, value in self.items.items():
            if before.get(key) != value:
                self._on_change(key, before.get(key), value, False)
        self._expected = set()

    def changed(self, item: Raw, deleted: bool) -> None:
        key, value = self._take(item)
        if value is not None and value != (before := self.items.get(key)):
            self.items[key] = value
            self._on_change(key, before, value, True)
        if (deleted or value is None) and key in self.items:
            self._on_change(key, self.items.pop(key), None, True)

    def _take(self, item: Raw) -> tuple[str, T | None]:
        """An object that cannot be read at all stays as it was last seen."""
        key = ""
        try:
            decoded = self._decode(item)
            key = self._key(decoded)
            return key, self._read(decoded)
        except (Malformed, msgspec.ValidationError) as error:
            _report(key or "an object", flaw(error) if isinstance(error, Malformed) else Flaw("object", str(error)))
            return key, self.items.get(key)


def _report(subject: str, found: Flaw) -> None:
    log.warning("Cannot read %s: %s", subject, found.detail)
    metrics.MALFORMED.labels(found.key).inc()


def _report_new(subject: str, before: Workload | Machine | Listing | None, after: Workload | Machine | Listing) -> None:
    for found in after.flaws:
        if before is None or found not in before.flaws:
            _report(subject, found)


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
        self.dirty_nodes: set[str] = set()
        self.dirty_workloads: set[str] = set()
        self.changed = asyncio.Event()

    def informers(self, api: ApiServer) -> list[Informer]:
        return [
            Informer(api, "/api/v1/nodes", self.nodes),
            Informer(api, "/api/v1/pods", self.pods),
            Informer(api, "/apis/resource.k8s.io/v1/resourceslices", self.slices, optional=True),
            Informer(api, "/apis/resource.k8s.io/v1/resourceclaims", self.claims, optional=True),
            Informer(api, "/apis/scheduling.koordinator.sh/v1alpha1/devices", self.listings, optional=True),
            Informer(api, "/apis/scheduling.volcano.sh/v1beta1/podgroups", self.groups, optional=True),
        ]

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
