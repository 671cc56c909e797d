"""List, then watch, then list again when the watch expires, so that no deletion is ever missed."""

import asyncio
import logging
import random
from contextlib import aclosing
from typing import Protocol

import msgspec
from msgspec import Raw, Struct, field

from gpuledger.sources.kubernetes import metrics
from gpuledger.sources.kubernetes.apiserver import ApiError, ApiServer, api_error

log = logging.getLogger(__name__)

PAGE = 1000
WATCH_SECONDS = 120
SHORTEST_PAUSE = 0.1
LONGEST_PAUSE = 5.0
# How often to look for a resource that the cluster does not have, in case it has been installed since.
ABSENT_SECONDS = 30.0


class Sink(Protocol):
    """Takes objects as JSON. A listing takes effect as a whole, when it ends."""

    def begin_list(self) -> None: ...
    def listed(self, item: Raw) -> None: ...
    def end_list(self) -> None: ...
    def changed(self, item: Raw, deleted: bool) -> None: ...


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
    def __init__(self, api: ApiServer, path: str, sink: Sink, optional: bool = False) -> None:
        self._api, self._path, self._sink, self._optional = api, path, sink, optional
        self.resource = path.rpartition("/")[2]
        self.synced = asyncio.Event()
        self.current = False
        self._version: str | None = None
        self._pause = SHORTEST_PAUSE

    async def run(self) -> None:
        while True:
            try:
                if self._version is None:
                    await self.list()
                if self._version is None:
                    await asyncio.sleep(ABSENT_SECONDS)
                else:
                    await self._watch(self._version)
            except (ApiError, msgspec.DecodeError) as error:
                self.current = False
                log.warning("Watching %s: %s", self.resource, error)
                # 410 is an expired position, 504 one from the future of a restored etcd, 404 a resource now removed.
                if not isinstance(error, ApiError) or error.status in (404, 410, 504):
                    self._version = None
                self._pause = min(self._pause * 2, LONGEST_PAUSE)
            await asyncio.sleep(self._pause * random.uniform(0.5, 1))

    async def list(self) -> None:
        """Read everything, as of one moment. An optional resource that the cluster lacks is an empty list."""
        self._sink.begin_list()
        version: str | None = None
        cursor = ""
        try:
            while version is None or cursor:
                page = _page(await self._api.get(self._path, limit=str(PAGE), **{"continue": cursor}))
                for item in page.items or ():
                    self._sink.listed(item)
                version, cursor = page.metadata.resource_version, page.metadata.next
        except ApiError as error:
            if not (self._optional and error.status == 404 and version is None):
                raise
        self._sink.end_list()
        metrics.LISTS.labels(self.resource).inc()
        self.current = True
        self._version = version
        self.synced.set()

    async def _watch(self, version: str) -> None:
        query = {"watch": "1", "allowWatchBookmarks": "true", "timeoutSeconds": str(WATCH_SECONDS)}
        stream = self._api.lines(self._path, WATCH_SECONDS + 15, resourceVersion=version, **query)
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
