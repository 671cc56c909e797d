"""What the cluster looks like, in as little memory as will do, and what has changed since someone last looked."""

import asyncio
import re
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec
from msgspec.structs import replace

from gpuledger.sources.kubernetes import quotas
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.claim_store import ClaimStore
from gpuledger.sources.kubernetes.facts import Card, Flaw, Kind, Malformed, Value, Workload, flaw
from gpuledger.sources.kubernetes.formats import dra, koordinator, volcano
from gpuledger.sources.kubernetes.informer import Informer, Resource, Sink
from gpuledger.sources.kubernetes.nodes import Machine, read_node
from gpuledger.sources.kubernetes.objects import Custom, Node, Pod
from gpuledger.sources.kubernetes.pod_endings import with_true_ending
from gpuledger.sources.kubernetes.pods import read_pod
from gpuledger.sources.kubernetes.store import Store, by_name, by_path, by_uid, report

_is_name = re.compile(r"[a-z0-9][a-z0-9.-]*").fullmatch

# The chart's name for the scheduler that asks the extender. Other names are learned from the pods that it answers for.
OWN_SCHEDULER = "gpuledger"

PATHS: dict[str, str] = {
    "pod": "/api/v1/namespaces/{}/pods/{}",
    "claim": "/apis/resource.k8s.io/v1/namespaces/{}/resourceclaims/{}",
    "reservation": "/apis/scheduling.koordinator.sh/v1alpha1/reservations/{1}",
}
KUEUE = "/apis/kueue.x-k8s.io/v1beta2"
OLDER_KUEUE = "/apis/kueue.x-k8s.io/v1beta1"
SECOND = timedelta(seconds=1)


class Listing(Value, frozen=True):
    """A Koordinator Device object."""

    cards: tuple[Card, ...] = ()
    flaws: tuple[Flaw, ...] = ()


def _report_new(subject: str, before: Workload | Machine | Listing | None, after: Workload | Machine | Listing) -> None:
    for found in after.flaws:
        if before is None or found not in before.flaws:
            report(subject, found)


def _listing(device: Custom) -> Listing:
    try:
        return Listing(tuple(koordinator.cards(device)))
    except Malformed as error:
        return Listing(flaws=(flaw(error),))


class ClusterCache:
    """`gone` has each workload that ended by deletion, as last seen, or None where only a listing showed it missing.

    `vacated` has, by node, when a workload last left it at a time that is known to less than a second.
    """

    def __init__(self) -> None:
        self.nodes = Store[Machine](Node, by_name, read_node, self._node_changed)
        self.listings = Store[Listing](Custom, by_name, _listing, self._node_changed)
        self.slices = Store[dra.Slice](dra.ResourceSlice, by_name, dra.read_slice, self._slice_changed)
        self.groups = Store[volcano.PodGroup](Custom, by_path, volcano.pod_group, self._group_changed)
        self.pods = Store[Workload](Pod, by_uid, self._read_pod, self._workload_changed)
        self.claims = ClaimStore(self._workload_changed, self._request_changed)
        self.reservations = Store[Workload](Custom, by_uid, koordinator.read_reservation, self._workload_changed)
        self.local_queues = Store[str](Custom, by_path, quotas.local_queue, self._local_queue_changed)
        self.volcano_queues = Store[quotas.Quota](Custom, by_name, quotas.volcano_queue, self._quota_changed)
        self.elastic_quotas = Store[quotas.Quota](Custom, by_path, quotas.elastic_quota, self._quota_changed)
        self.cluster_queues = Store[quotas.Quota](Custom, by_name, quotas.cluster_queue, self._quota_changed)
        self.resource_quotas = Store[quotas.Quota](Custom, by_path, quotas.resource_quota, self._quota_changed)
        self.quota_stores = {
            quotas.VOLCANO: ("Queue", self.volcano_queues),
            quotas.KOORDINATOR: ("ElasticQuota", self.elastic_quotas),
            quotas.KUEUE: ("ClusterQueue", self.cluster_queues),
            quotas.RESOURCE_QUOTA: ("ResourceQuota", self.resource_quotas),
        }
        self.workload_stores = {"pod": self.pods, "claim": self.claims, "reservation": self.reservations}
        self.vacated: dict[str, datetime] = {}
        self.gone: dict[str, Workload | None] = {}
        self.turned_away: set[str] = set()
        self.on_node: dict[str, set[str]] = {}
        self.slices_of: dict[str, set[str]] = {}
        self._in_group: dict[str, set[str]] = {}
        self._claiming: dict[str, set[str]] = {}
        self._in_pool: dict[str, set[str]] = {}
        self._pool_nodes: dict[str, str] = {}
        self._informers: dict[Sink, Informer] = {}
        self.own_schedulers = {OWN_SCHEDULER}
        self.dirty_nodes: set[str] = set()
        self.dirty_workloads: set[str] = set()
        self.dirty_limits = True
        self.dirty_namespaces: set[str] = set()
        self.changed = asyncio.Event()

    def resources(self) -> list[Resource]:
        """The kinds that tell what runs where, and in which queue."""
        return [
            Resource("Node", "/api/v1/nodes", self.nodes),
            Resource("Pod", "/api/v1/pods", self.pods),
            Resource("ResourceSlice", "/apis/resource.k8s.io/v1/resourceslices", self.slices, True),
            Resource("ResourceClaim", "/apis/resource.k8s.io/v1/resourceclaims", self.claims, True),
            Resource("Device", "/apis/scheduling.koordinator.sh/v1alpha1/devices", self.listings, True),
            Resource("PodGroup", "/apis/scheduling.volcano.sh/v1beta1/podgroups", self.groups, True),
            Resource("Reservation", "/apis/scheduling.koordinator.sh/v1alpha1/reservations", self.reservations, True),
            Resource("ElasticQuota", "/apis/scheduling.sigs.k8s.io/v1alpha1/elasticquotas", self.elastic_quotas, True),
            Resource("LocalQueue", f"{KUEUE}/localqueues", self.local_queues, True, (f"{OLDER_KUEUE}/localqueues",)),
        ]

    def limit_resources(self) -> list[Resource]:
        """The kinds that only limit queues."""
        older = (f"{OLDER_KUEUE}/clusterqueues",)
        return [
            Resource("Queue", "/apis/scheduling.volcano.sh/v1beta1/queues", self.volcano_queues, True),
            Resource("ClusterQueue", f"{KUEUE}/clusterqueues", self.cluster_queues, True, older),
            Resource("ResourceQuota", "/api/v1/resourcequotas", self.resource_quotas, True),
        ]

    def informers(self, api: ApiServer) -> list[Informer]:
        self._informers = {
            one.sink: Informer(api, one.path, one.sink, one.optional, older=one.older)
            for one in (*self.resources(), *self.limit_resources())
        }
        return list(self._informers.values())

    def vital_informers(self) -> list[Informer]:
        """Recording goes on while the others fail, as Kueue's do while its webhook is down."""
        spared = {self.local_queues, *(store for _, store in self.quota_stores.values())}
        return [informer for sink, informer in self._informers.items() if sink not in spared]

    def forbidden(self) -> list[Resource]:
        return [one for one in (*self.resources(), *self.limit_resources()) if self.is_forbidden(one.sink)]

    def has_listed(self, store: Store[Any]) -> bool:
        return (store.complete or store not in self._informers) and not self.is_forbidden(store)

    def is_forbidden(self, store: Sink) -> bool:
        return store in self._informers and self._informers[store].unavailable == "forbidden"

    def cannot_tell(self, kind: str | None, id: str) -> bool:
        """Whether a workload that is not in the cache may exist all the same."""
        store = self.workload_stores.get(kind or "pod", self.pods)
        return id in store.unreadable or self.is_forbidden(store)

    def unreadable(self) -> list[tuple[str, str, str]]:
        """The kind, key and reason of each object that cannot be read at all."""
        resources = (*self.resources(), *self.limit_resources())
        stores = [(one.kind, one.sink) for one in resources if isinstance(one.sink, Store)]
        return [(kind, key, why) for kind, store in stores for key, why in sorted(store.unreadable.items())]

    def workload(self, id: str) -> Workload | None:
        return self.pods.items.get(id) or self.claims.items.get(id) or self.reservations.items.get(id)

    def workload_ids(self) -> set[str]:
        return {id for store in self.workload_stores.values() for id in store.items}

    def node_of(self, workload: Workload) -> str | None:
        return self._pool_nodes.get(_pool(workload)) if workload.kind == "claim" else workload.node

    def start_of(self, workload: Workload) -> datetime | None:
        """Kubernetes cuts times to the second, which would put a start before the end that made room for it."""
        start, vacated = workload.started_at, self.vacated.get(self.node_of(workload) or "")
        if start is None or vacated is None or not start < vacated < start + 2 * SECOND:
            return start
        end = workload.ended_at or workload.noticed_at
        if end is None:
            return vacated.replace(microsecond=0) + SECOND
        return vacated if vacated < end else start

    def note_vacated(self, node: str | None, time: datetime | None) -> None:
        if node in self.nodes.items and time and time.microsecond:
            self.vacated[node] = max(time, self.vacated.get(node, time))

    def _read_pod(self, pod: Pod) -> Workload | None:
        """A pod does not give its GPUs back by losing the annotation that named them."""
        seen = read_pod(pod, always=self.pods.knows(pod.metadata.uid))
        return seen and with_true_ending(seen, pod, self.pods.items.get(seen.id))

    def _node_changed(self, name: str, before: Any, after: Machine | Listing | None, live: bool) -> None:
        if after is not None:
            _report_new(f"node {name}", before, after)
        if name not in self.nodes.items:
            self.vacated.pop(name, None)
        self.dirty_limits = True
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

    def _request_changed(self, path: str, before: object, after: object, live: bool) -> None:
        self.dirty_workloads.update(self._claiming.get(path, ()))
        self.changed.set()

    def _quota_changed(self, key: str, before: quotas.Quota | None, after: quotas.Quota | None, live: bool) -> None:
        self.dirty_limits = True
        had, has = (one.scope if one else None for one in (before, after))
        for scope in filter(None, (had, has) if had != has else ()):
            self.dirty_namespaces.update(filter(None, (scope.own_namespace, *scope.listed)))
        self.changed.set()

    def _local_queue_changed(self, path: str, before: object, after: object, live: bool) -> None:
        self.dirty_namespaces.add(path.partition("/")[0])
        self.changed.set()

    def _workload_changed(self, id: str, before: Workload | None, after: Workload | None, live: bool) -> None:
        _move(self.on_node, id, before.node if before else None, after.node if after else None)
        _move(self._in_group, id, *(one.membership.pod_group if one else None for one in (before, after)))
        _move(self._in_pool, id, _pool(before) if before else None, _pool(after) if after else None)
        had, has = (one.claims if one else () for one in (before, after))
        for claim in {*had, *has}:
            _move(self._claiming, id, claim if claim in had else None, claim if claim in has else None)
        if after is None:
            self.gone[id] = before and _as_it_left(before, live)
        else:
            self.gone.pop(id, None)
            _report_new(f"{after.kind} {after.path}", before, after)
        if (last := after or self.gone[id]) and last.noticed_at:
            self.note_vacated(self.node_of(last), last.noticed_at)
        (self.turned_away.add if after and after.turned_away else self.turned_away.discard)(id)
        for seen in (before, after):
            if seen and seen.node and seen.uses:
                self.dirty_nodes.add(seen.node)  # Pods name devices, and tell their health and their slots.
            if seen and seen.node and seen.shapes_others:
                self._touch(seen.node)
        self.dirty_workloads.add(id)
        self.changed.set()


def _as_it_left(last: Workload, live: bool) -> Workload | None:
    """Of one that only a listing shows missing, the reason is known if its end had begun, but never the time."""
    if live:
        return last if last.ended else replace(last, noticed_at=datetime.now(UTC))
    return last if last.ended or last.terminating else None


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
    elif kind == "reservation":
        found = koordinator.read_reservation(msgspec.json.decode(body, type=Custom))
    else:
        found = dra.read_claim(msgspec.json.decode(body, type=dra.ResourceClaim))
    return found if found and found.id == id else None


def address(kind: str, namespace: str, name: str) -> str:
    """Names may come from the ledger or from a request, so none can be allowed to lead elsewhere in the API."""
    if not (_is_name(namespace) and _is_name(name)):
        raise ApiError(404, f"there can be no {kind} {namespace!r}/{name!r}")
    return PATHS[kind].format(namespace, name)
