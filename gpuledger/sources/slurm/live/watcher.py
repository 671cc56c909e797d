"""`gpuledger slurm watch`: catch up from accounting, then look at the controller again and again."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from typing import TypeVar

from gpuledger.errors import BadInput
from gpuledger.sources.mirror import Mirror
from gpuledger.sources.monitoring import Address, monitoring, serve, until_signalled
from gpuledger.sources.slurm import labels
from gpuledger.sources.slurm.live import accounting, metrics
from gpuledger.sources.slurm.live.accounting import Follower
from gpuledger.sources.slurm.live.controller import Controller
from gpuledger.sources.slurm.live.job_comparison import JobComparison
from gpuledger.sources.slurm.live.preconditions import require_full_view
from gpuledger.sources.slurm.live.programs import SlurmFailed
from gpuledger.sources.slurm.live.recorder import Recorder
from gpuledger.sources.slurm.recorded import Recorded
from gpuledger.sources.slurm.runs import Runs
from gpuledger.sources.slurm.times import DAY, instant
from ledger.client import AsyncClient, Client
from ledger.core.model.refusals import Forbidden, LedgerError, NotFound, Unauthenticated
from ledger.core.model.values import rfc3339

log = logging.getLogger(__name__)

LOOKS_PER_ACCOUNTING = 6
ACCOUNTING_WAIT_SECONDS = 2

T = TypeVar("T")


@dataclass(frozen=True)
class Settings:
    interval_seconds: float
    since: int | None = None
    monitoring: Address | None = None


class Watcher:
    """It keeps nothing on disk. Stopping at any point is as safe as a crash, and that is safe."""

    def __init__(self, client: AsyncClient, loader: Client, settings: Settings) -> None:
        self._client, self._loader, self._settings = client, loader, settings
        self._mirror, self._controller = Mirror(client), Controller()
        self._since, self._looks = settings.since or 0, 0
        self._failing = {"Slurm": "", "accounting": "", "the ledger": ""}

    async def run(self) -> None:
        """Until SIGTERM or SIGINT."""
        await until_signalled(self._work())

    async def _work(self) -> None:
        async with AsyncExitStack() as stack:
            await stack.enter_async_context(self._client)
            if at := self._settings.monitoring:
                await serve(stack, monitoring(metrics.REGISTRY, lambda: list(self._failing)), at)
            await self._persist(require_full_view)
            await self._persist(self._mirror.load)
            following = asyncio.create_task(self._mirror.run())
            stack.callback(following.cancel)
            recorder = Recorder(self._client, self._loader, self._mirror, self._controller.indexes)
            self._since = self._since or await self._persist(self._first_window)
            await self._persist(lambda: self._catch_up(recorder))
            follower = Follower(self._since)
            stack.callback(follower.cancel)
            while not following.done():
                await self._persist(lambda: self._round(recorder, follower))
                await asyncio.sleep(self._settings.interval_seconds)
            await following

    async def _persist(self, step: Callable[[], Awaitable[T]]) -> T:
        """Only what no waiting can mend ends the program."""
        while True:
            try:
                return await step()
            except (BadInput, Unauthenticated, Forbidden, NotFound):
                raise
            except LedgerError as error:
                self._failed("Slurm" if isinstance(error, SlurmFailed) else "the ledger", error)
                await asyncio.sleep(self._settings.interval_seconds)

    def _failed(self, part: str, error: LedgerError) -> None:
        if self._failing.get(part) != str(error):
            log.warning("Waiting for %s: %s", part, error)
        self._failing[part] = str(error)

    def _works(self, *parts: str) -> None:
        for part in parts:
            if self._failing.pop(part, None):
                log.info("Following %s again", part)

    async def _first_window(self) -> int:
        """A day earlier than seems needed, as the catching up before may have been cut short within its day.

        The latest run may be an import's. One that is held and has stopped shows that nobody looked since.
        """
        stopped = JobComparison(await self._controller.look(), self._mirror.state).stopped.values()
        starts = [int(one.held.granted_at.timestamp()) for _, one in stopped if one.held]
        watched = any(labels.GRES in node.labels for node in self._mirror.state.nodes.values())
        now = int(time.time())
        last = await asyncio.to_thread(accounting.last_recorded, self._loader, now, watched=watched)
        return max(min([last - DAY, *starts]), now - (accounting.FURTHEST_DAYS + 1) * DAY)

    async def _catch_up(self, recorder: Recorder) -> None:
        """In the order of time, and before anything of the present, so that the next start finds where this stopped."""
        await recorder.catch_up()
        look = await self._controller.look()
        if not look.listed:
            raise BadInput("Slurm has no node with a GPU in its `Gres`.")
        log.info("Reading accounting from %s on", rfc3339(instant(self._since)))
        for count, (since, until) in enumerate(accounting.days(self._since, int(time.time()))):
            runs = await accounting.accounted(since, until)
            if not count or until is None:
                await asyncio.to_thread(Recorded(runs).read, self._loader)
            await recorder.record_past(look, runs)
            self._since = until or since
        log.info("Watching Slurm: %d nodes, %d running jobs with GPUs", len(look.listed), len(look.running))

    async def _round(self, recorder: Recorder, follower: Follower) -> None:
        # The ledger is read first: what it held before the look began, and the look lacks, is certainly over.
        await recorder.catch_up()
        look = await self._controller.look()
        behind = recorder.needs_accounting or follower.busy or "accounting" in self._failing
        due = behind or not self._looks % LOOKS_PER_ACCOUNTING
        accounted = await self._accounted(recorder, follower) if due else None
        # Where the two differ, as after a resize and a requeue, the controller is right.
        finished = look.finished
        for run in accounted or ():
            if not any(run.is_same(one.submit, one.start, one.end) for one in finished.of_job(run.job)):
                finished.add(run)
        over = {run.id for run in finished}
        look.running = [run for run in look.running if run.id not in over]
        await recorder.record_past(look, finished)
        await recorder.record_present(look, finished, accounted=accounted is not None)
        if accounted is not None:
            follower.recorded()
        self._looks += 1
        self._works("Slurm", "the ledger")

    async def _accounted(self, recorder: Recorder, follower: Follower) -> Runs | None:
        """None while slurmdbd has not answered, and the controller must do."""
        try:
            runs = await follower.finished(recorder.unended, ACCOUNTING_WAIT_SECONDS)
        except SlurmFailed as error:
            self._failed("accounting", error)
            recorder.be_patient()
            return None
        if runs is not None:
            self._works("accounting")
        return runs
