"""Wires the parts into the two long-running programs. The extender is a watcher too, as someone must release."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass

from aiohttp import web

from gpuledger.sources.kubernetes.apiserver import ApiServer
from gpuledger.sources.kubernetes.applications import Applications
from gpuledger.sources.kubernetes.batching import Batcher
from gpuledger.sources.kubernetes.binder import Binder
from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.evictor import Evictor
from gpuledger.sources.kubernetes.extender import Extender
from gpuledger.sources.kubernetes.fitting import Fitting
from gpuledger.sources.kubernetes.informer import Informer
from gpuledger.sources.kubernetes.metrics import REGISTRY
from gpuledger.sources.kubernetes.recorder import Recorder
from gpuledger.sources.kubernetes.waker import Waker
from gpuledger.sources.mirror import Mirror
from gpuledger.sources.monitoring import Address, monitoring, serve, until_signalled
from ledger.client import AsyncClient
from ledger.client.errors import Unreachable
from ledger.core.model.refusals import LedgerError, NoLeader, Overloaded

log = logging.getLogger(__name__)

# How long the start waits for the kinds that tell only queues and limits.
QUOTAS_SECONDS = 10

Job = Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Settings:
    evict: bool
    idle_seconds: float
    monitoring: Address | None
    extender: Address | None = None
    settle_seconds: float = 10


class Daemon:
    def __init__(self, api: ApiServer, client: AsyncClient, settings: Settings) -> None:
        self._api, self._client, self._settings = api, client, settings
        self._mirror, self._cluster_cache = Mirror(client), ClusterCache()
        self._informers = self._cluster_cache.informers(api)
        self._vital = self._cluster_cache.vital_informers()
        self._recorder = Recorder(api, client, self._mirror, self._cluster_cache, self._sees_the_cluster)
        applications = Applications(client, self._mirror, self._cluster_cache, settings.idle_seconds)
        self._jobs: list[Job] = [self._recorder.run, self._every(2, applications.tend)]
        if settings.evict:
            self._jobs.append(self._every(0.25, Evictor(api, self._mirror, self._cluster_cache).tend))

    def _every(self, seconds: float, tend: Job) -> Job:
        async def repeat() -> None:
            while True:
                await self._mirror.intact()
                try:
                    await tend()
                except LedgerError as error:
                    log.warning("%s", error)
                    await asyncio.sleep(2)
                await asyncio.sleep(seconds)

        return repeat

    def _sees_the_cluster(self) -> bool:
        return all(informer.current for informer in self._vital)

    def _can_guard(self) -> bool:
        return self._recorder.caught_up and self._mirror.current

    async def run(self) -> None:
        """Until SIGTERM or SIGINT. Stopping at any point is as safe as a crash, and that is safe."""
        await until_signalled(self._work())

    async def _work(self) -> None:
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self._api)
            await stack.enter_async_context(self._client)
            if self._settings.extender:
                await serve(stack, self._extender(), self._settings.extender)
            if self._settings.monitoring:
                await serve(stack, monitoring(REGISTRY, self._behind), self._settings.monitoring)
            # The ledger is read first: what it held before a listing began, and the listing lacks, is certainly gone.
            await self._load_ledger()
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._mirror.run())
                for informer in self._informers:
                    tasks.create_task(informer.run())
                await _synced(self._vital)
                with suppress(TimeoutError):
                    await asyncio.wait_for(_synced(self._informers), QUOTAS_SECONDS)
                nodes, pods = len(self._cluster_cache.nodes.items), len(self._cluster_cache.pods.items)
                log.info("Watching %s: %d nodes, %d pods with GPUs", self._api.url, nodes, pods)
                for job in self._jobs:
                    tasks.create_task(_run(job))

    async def _load_ledger(self) -> None:
        while True:
            try:
                return await self._mirror.load()
            except (Unreachable, NoLeader, Overloaded) as error:
                log.warning("Waiting for the ledger: %s", error)
                await asyncio.sleep(1)

    def _extender(self) -> web.Application:
        fitting, batcher = Fitting(self._mirror, self._cluster_cache), Batcher(self._client)
        binder = Binder(self._api, batcher, self._mirror, self._cluster_cache, fitting, self._settings.settle_seconds)
        waker = Waker(self._api, self._mirror, self._cluster_cache, fitting)
        self._jobs += [batcher.run, self._every(0.5, binder.tend), self._every(0.25, waker.tend)]
        return Extender(self._mirror, fitting, binder, self._can_guard).application()

    def _behind(self) -> list[str]:
        behind = [informer.resource for informer in self._vital if not informer.current]
        return behind if self._can_guard() else [*behind, "the ledger"]


async def _synced(informers: list[Informer]) -> None:
    for informer in informers:
        await informer.synced.wait()


async def _run(job: Job) -> None:
    await job()
