"""The task that has a leader's new and changed projections built beside its grants."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from ledger.core.model.refusals import LedgerError

log = logging.getLogger(__name__)

LONGEST_PAUSE_SECONDS = 60


class Builder:
    """It outlasts a term, since the same replica often leads the next: after a failed commit, or a swap."""

    def __init__(self, cluster: str, build: Callable[[str], Awaitable[None]]) -> None:
        self._cluster, self._build = cluster, build
        self._wanted = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    def start(self) -> None:
        """Build whatever is lacking, after any build that is under way."""
        self._wanted.set()
        self._task = self._task or asyncio.create_task(self._run())

    async def stop(self) -> None:
        task, self._task = self._task, None
        if task is not None:
            task.cancel()
            await asyncio.wait([task])

    async def _run(self) -> None:
        pause = 1
        while await self._wanted.wait():
            self._wanted.clear()
            try:
                await self._build(self._cluster)
                pause = 1
            except Exception as error:
                message = "Cluster %s: building projections failed, and goes on in %d s. %s"
                log.warning(message, self._cluster, pause, error, exc_info=not isinstance(error, LedgerError))
                await asyncio.sleep(pause)
                pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
                self._wanted.set()
