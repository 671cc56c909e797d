"""List, then watch, then list again whenever the watch may have missed something.

A position in a watch means nothing once etcd has been restored, and the API server does not say so: it takes a
position from the future, stays silent until the cluster reaches it, and skips whatever happened on the way.
"""

import asyncio
import logging
import random
from contextlib import aclosing
from typing import Literal, NamedTuple, Protocol

import msgspec
from msgspec import Raw, Struct, field

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer, api_error

log = logging.getLogger(__name__)

PAGE = 1000
WATCH_SECONDS = 120
SHORTEST_PAUSE = 0.1
LONGEST_PAUSE = 5.0
# How often to look for an optional resource that is unavailable, in case it has been installed or allowed since.
ABSENT_SECONDS = 30.0
# How often a page is asked for again while the API server sheds load.
THROTTLED_TRIES = 6


class Sink(Protocol):
    """Takes objects as JSON. A listing takes effect as a whole, when it ends."""

    def begin_list(self) -> None: ...
    def listed(self, item: Raw) -> None: ...
    def end_list(self) -> None: ...
    def changed(self, item: Raw, deleted: bool) -> None: ...


class Resource(NamedTuple):
    """A kind of object, where the API server lists it, and what takes it. A cluster may lack an `optional` one.

    `older` are the paths of earlier versions that the sink also takes, for a cluster that does not serve `path`.
    """

    kind: str
    path: str
    sink: Sink
    optional: bool = False
    older: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return _kubectl_name(self.path)

    @property
    def api_versions(self) -> list[str]:
        return [path.rpartition("/")[0].split("/", 2)[2] for path in (self.path, *self.older)]


def _kubectl_name(path: str) -> str:
    """Two groups may have a resource of one name."""
    parts = path.split("/")
    return f"{parts[-1]}.{parts[2]}" if parts[1] == "apis" else parts[-1]


class _Position(Struct, rename="camel"):
    resource_version: str = ""
    next: str = field(default="", name="continue")


class _Page(Struct):
    metadata: _Position
    items: list[Raw] | None = None


class _Change(Struct):
    type: str
    object: Raw


_page = msgspec.json.Decoder(_Page).decode
_change = msgspec.json.Decoder(_Change).decode


class Informer:
    """`unavailable` says why an optional resource cannot be read. The informer counts as synced and current then.

    `selector` is a field selector, such as `spec.nodeName=n1`. For `older`, see `Resource`.
    """

    def __init__(
        self,
        api: ApiServer,
        path: str,
        sink: Sink,
        optional: bool = False,
        selector: str = "",
        older: tuple[str, ...] = (),
    ) -> None:
        self._api, self._path, self._sink, self._optional = api, path, sink, optional
        self._paths = (path, *older)
        self._selecting = {"fieldSelector": selector} if selector else {}
        self.resource, self._name = path.rpartition("/")[2], _kubectl_name(path)
        self.synced = asyncio.Event()
        self.current = False
        self.unavailable: Literal["missing", "forbidden"] | None = None
        self._version: str | None = None
        self._pause = SHORTEST_PAUSE
        self._complaint: str | None = None

    async def run(self) -> None:
        while True:
            try:
                if self._version is None or await self._has_gone_back(self._version):
                    await self.list()
                if self._version is None:
                    await asyncio.sleep(ABSENT_SECONDS)
                else:
                    await self._watch(self._version)
            except (ApiError, msgspec.DecodeError) as error:
                await self._failed(error)
            await asyncio.sleep(self._pause * random.uniform(0.5, 1))

    async def _failed(self, error: ApiError | msgspec.DecodeError) -> None:
        status = error.status if isinstance(error, ApiError) else 0
        # An expired token or a busy server leaves the position good. Anything else may hide a restore.
        if status not in (401, 429):
            self._version = None
        if self._optional and status == 403 and self.synced.is_set():
            # Listed a moment ago, so it is the watch that is refused. Listing now and then must do.
            self._complain(f"Cannot watch {self._name}, so it is listed every {ABSENT_SECONDS:g} s: {error}")
            await asyncio.sleep(ABSENT_SECONDS)
            return
        self.current = False
        log.warning("Watching %s: %s", self.resource, error)
        self._pause = min(self._pause * 2, LONGEST_PAUSE)

    def _complain(self, message: str) -> None:
        if message != self._complaint:
            log.warning("%s", message)
        self._complaint = message

    async def _has_gone_back(self, version: str) -> bool:
        """Behind a proxy, a restore need not break any connection. But the cluster is then behind the watch."""
        now = (await self._next_page("", 1)).metadata.resource_version
        if not (now.isdecimal() and version.isdecimal() and int(now) < int(version)):
            return False
        log.warning("Watching %s: the cluster went back from version %s to %s", self.resource, version, now)
        self.current, self._version = False, None
        return True

    async def list(self) -> None:
        """Read everything, as of one moment.

        An optional resource that the cluster lacks is an empty list. One that is forbidden stays as it was last seen,
        since its objects may well exist.
        """
        self._sink.begin_list()
        version: str | None = None
        cursor = ""
        try:
            while version is None or cursor:
                page = await (self._next_page(cursor, PAGE) if cursor else self._first_page())
                for item in page.items or ():
                    self._sink.listed(item)
                version, cursor = page.metadata.resource_version, page.metadata.next
            self.unavailable = None
        except ApiError as error:
            if not (self._optional and error.status in (403, 404) and version is None):
                raise
            self.unavailable = "forbidden" if error.status == 403 else "missing"
            if self.unavailable == "forbidden":
                self._complain(f"Going on without {self._name}: {error}")
        if self.unavailable != "forbidden":
            self._sink.end_list()
            metrics.LISTS.labels(self.resource).inc()
        self.current = True
        self._version = version
        self.synced.set()

    async def _first_page(self) -> _Page:
        """Of the newest version that the cluster serves, which later pages and the watch then use too."""
        for path in self._paths[:-1]:
            self._path = path
            try:
                return await self._next_page("", PAGE)
            except ApiError as error:
                if error.status != 404:
                    raise
        self._path = self._paths[-1]
        return await self._next_page("", PAGE)

    async def _next_page(self, cursor: str, limit: int) -> _Page:
        tries, query = 0, self._selecting | {"limit": str(limit), "continue": cursor}
        while True:
            try:
                return _page(await self._api.get(self._path, **query))
            except msgspec.DecodeError:
                # Such as a proxy's login page.
                raise ApiError(0, f"what {self._api.url} answered is not a list of {self._name}") from None
            except ApiError as error:
                if error.status != 429 or (tries := tries + 1) == THROTTLED_TRIES:
                    raise
            await asyncio.sleep(SHORTEST_PAUSE * 2**tries)

    async def _watch(self, version: str) -> None:
        query = {"watch": "1", "allowWatchBookmarks": "true", "timeoutSeconds": str(WATCH_SECONDS)}
        stream = self._api.lines(self._path, WATCH_SECONDS + 15, resourceVersion=version, **query, **self._selecting)
        async with aclosing(stream):
            async for lines in stream:
                self.current = True
                for line in lines:
                    self._take(_change(line))

    def _take(self, change: _Change) -> None:
        if change.type == "ERROR":
            raise api_error(None, bytes(change.object))
        if change.type != "BOOKMARK":
            self._sink.changed(change.object, deleted=change.type == "DELETED")
        self._version = _page(change.object).metadata.resource_version
        self._pause = SHORTEST_PAUSE
