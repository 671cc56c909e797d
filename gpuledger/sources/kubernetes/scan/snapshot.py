"""One look at a cluster, from its API server or from files, and what that look could not take in."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Raw, Struct, field

from gpuledger.errors import BadInput
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.facts import as_id
from gpuledger.sources.kubernetes.informer import Informer, Resource
from gpuledger.sources.kubernetes.scan.dumps import SAVE_IT, Dumped, Names, objects_in


class Unread(Struct, frozen=True, order=True):
    """An object, or with no `name` a whole kind, that may have to do with GPUs and is not fully in the report."""

    kind: str
    name: str
    detail: str


class Snapshot(Struct):
    """`absent` has the kinds that the cluster does not serve, or the files do not have, as kubectl names them.

    `skipped` counts the objects in the files whose kind is not one that the watcher reads.
    """

    cluster_cache: ClusterCache = field(default_factory=ClusterCache)
    unread: list[Unread] = []
    absent: list[str] = []
    skipped: dict[str, int] = {}


async def of_cluster(api: ApiServer) -> Snapshot:
    snapshot = Snapshot()
    async with api:
        for resource in snapshot.cluster_cache.resources():
            informer = Informer(api, resource.path, resource.sink, resource.optional, older=resource.older)
            try:
                await informer.list()
            except ApiError as error:
                # Such as a custom resource whose conversion webhook is down.
                if not (resource.optional and error.status >= 500):
                    raise
                snapshot.unread.append(Unread(resource.kind.lower(), "", f"listing {resource.name} failed: {error}"))
            if informer.unavailable == "forbidden":
                snapshot.unread.append(Unread(resource.kind.lower(), "", f"listing {resource.name} is forbidden"))
            elif informer.unavailable:
                _note_absent(snapshot, resource, f"the cluster does not serve {resource.api_versions[0]}")
    return snapshot


def of_files(paths: Iterable[Path]) -> Snapshot:
    snapshot = Snapshot()
    listing = _Listing(snapshot.cluster_cache.resources())
    for path in paths:
        for dumped in objects_in(path):
            listing.take(dumped)
    snapshot.unread, snapshot.skipped = listing.end(), dict(listing.skipped)
    for resource in listing.lacking():
        if resource.kind == "Node":
            raise BadInput(f"the files have no Node, so there is nothing to check pods against. {SAVE_IT}")
        if resource.optional:
            _note_absent(snapshot, resource, f"the files have no {resource.name}")
        else:
            snapshot.unread.append(Unread(resource.kind.lower(), "", f"the files have no {resource.name}"))
    return snapshot


def _note_absent(snapshot: Snapshot, resource: Resource, why: str) -> None:
    """Most clusters have few of the optional kinds, so a lack is worth a warning only where pods point to it."""
    snapshot.absent.append(resource.name)
    if resource.kind != "ResourceClaim":
        return
    for pod in snapshot.cluster_cache.pods.items.values():
        if pod.node and pod.claims and not pod.ended:
            snapshot.unread.append(Unread("pod", pod.path, f"its GPUs may be in a ResourceClaim, and {why}"))


def _group(api_version: str) -> str:
    return api_version.rpartition("/")[0]


class _Listing:
    """Hands each object in the files to its store, as one listing by the API server would."""

    def __init__(self, resources: list[Resource]) -> None:
        self._resources = {(_group(one.api_versions[0]), one.kind): one for one in resources}
        self._seen: dict[str, dict[str, Names]] = {one.path: {} for one in resources}
        self._uids: set[str] = set()
        self._other_versions = Counter[tuple[Resource, str]]()
        self._unread: list[Unread] = []
        self.skipped = Counter[str]()
        for resource in resources:
            resource.sink.begin_list()

    def take(self, dumped: Dumped) -> None:
        resource = self._resources.get((_group(dumped.api_version), dumped.kind))
        if resource is None and not dumped.api_version:
            resource = next((one for one in self._resources.values() if one.kind == dumped.kind), None)
        if resource is None:
            self.skipped[dumped.kind] += 1
            return
        names, seen = dumped.names, self._seen[resource.path]
        name = f"{names.namespace}/{names.name}" if names.namespace else names.name
        if dumped.api_version not in ("", *resource.api_versions):
            self._other_versions[resource, dumped.api_version] += 1
        elif not names.name:
            self._unread.append(Unread(dumped.kind.lower(), names.uid or "?", "it has no name"))
        elif name not in seen:
            seen[name] = names
            resource.sink.listed(self._identified(dumped, name))
        elif seen[name] != names:
            self._unread.append(Unread(dumped.kind.lower(), name, "the files have two versions, and the first is used"))

    def _identified(self, dumped: Dumped, name: str) -> Raw:
        """Workloads are told apart by UID, which a file that was written, copied or redacted by hand may not allow."""
        uid, lacks_namespace = dumped.names.uid, dumped.kind in ("Pod", "ResourceClaim") and not dumped.names.namespace
        is_distinct = uid and uid not in self._uids
        self._uids.add(uid)
        if is_distinct and not lacks_namespace:
            return dumped.json
        whole = msgspec.json.decode(dumped.json, type=dict[str, Raw])
        metadata = msgspec.json.decode(whole["metadata"])
        metadata["uid"] = uid if is_distinct else as_id(f"{dumped.kind}/{name}")
        if lacks_namespace:
            metadata["namespace"] = "default"
        return Raw(msgspec.json.encode({**whole, "metadata": metadata}))

    def end(self) -> list[Unread]:
        for resource in self._resources.values():
            resource.sink.end_list()
        return self._unread + [
            Unread(resource.kind.lower(), "", f"{count} of version {version}: {resource.api_versions[0]} is needed")
            for (resource, version), count in self._other_versions.items()
        ]

    def lacking(self) -> list[Resource]:
        return [one for one in self._resources.values() if not self._seen[one.path]]
