"""A replica of one cluster: it follows the log all the time, and leads when the lease is vacant."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from ledger.core.placement import best_fit
from ledger.core.state.lifecycle import ImpossibleEvent
from ledger.core.state.state import State
from ledger.log import heads, lease, read
from ledger.log.chain import Position
from ledger.log.database import Database
from ledger.log.errors import BrokenLog, DatabaseError, Fenced, NewerLog
from ledger.log.heads import Head
from ledger.log.lease import Candidate
from ledger.log.projection import Projection, Serving
from ledger.log.replay import Replay
from ledger.replica.builder import Builder
from ledger.replica.writer import Writer

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.2
HALTED_RETRY_SECONDS = 5.0
STALE_NODES = 1_000
"""A standby lets the placement index go this stale, which bounds the work left for its first grant."""


class Projections(Protocol):
    """The read models, as a leader needs them."""

    async def create_cluster(self, name: str) -> None:
        """Create a cluster with its first rows, unless it exists."""

    async def inspect(self, head: Head, state: State) -> tuple[Serving, Sequence[Projection]]:
        """Those to write to, and those that must be repaired before any grant."""
        ...

    async def repair(self, head: Head, unfit: Sequence[Projection]) -> None:
        """Rebuild them from the log, which raises the epoch."""

    async def build(self, name: str) -> None:
        """Build a cluster's new and changed projections while commands go on. The swap raises the epoch."""


class ClusterReplica:
    def __init__(self, database: Database, candidate: Candidate, projections: Projections, head: Head) -> None:
        self.database, self.candidate, self.projections = database, candidate, projections
        self._following = database.for_following()
        self.head = head
        """As last seen, which may be a moment ago."""

        self.replay: Replay | None = None
        self.writer: Writer | None = None
        self.witnessed = Position()
        """The furthest position that this replica has seen in the log. It must never leave it."""

        self.halted: str | None = None
        self.settled = False
        """Whether the state has been loaded and a leader known, or found to be impossible, at least once."""

        self.terms_led = 0
        self._builder = Builder(head.name, projections.build)
        self._highest_epoch = head.epoch
        self._retiring = False
        self._news = asyncio.Event()
        self._change: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def see(self, head: Head) -> None:
        changed = head != self.head
        self.head, self._highest_epoch = head, max(self._highest_epoch, head.epoch)
        self._news.set()
        if self.writer is not None and head.epoch > self.writer.epoch:
            self.writer.stop()
        if changed:
            self._announce()

    def _announce(self) -> None:
        self._change.set_result(None)
        self._change = asyncio.get_running_loop().create_future()

    async def changed(self, seconds: float) -> None:
        """Wait, at most that long, for new events or another leader."""
        await asyncio.wait([self._change], timeout=seconds)

    @property
    def seq(self) -> int:
        return max(self.head.seq, self.witnessed.seq)

    def retire(self) -> None:
        """Make `run` return, after any commit that is under way."""
        self._retiring = True
        self._news.set()
        if self.writer is not None:
            self.writer.stop()

    async def run(self) -> None:
        """Follow the cluster's log, and lead it when the lease is vacant. Raises only `NewerLog`."""
        try:
            await self._take_turns()
        finally:
            await self._builder.stop()

    async def _take_turns(self) -> None:
        while not self._retiring:
            pause = RETRY_SECONDS
            try:
                await self._turn()
                continue
            except DatabaseError as error:
                log.warning("Cluster %s: %s", self.head.name, error)
            except (BrokenLog, ImpossibleEvent) as error:
                log.error("Cluster %s takes no commands here. %s Run `gpuledger verify`.", self.head.name, error)
                self.replay, self.halted, self.settled, pause = None, str(error), True, HALTED_RETRY_SECONDS
            except NewerLog:
                raise
            except Exception:
                log.exception("Cluster %s: the state will be loaded again.", self.head.name)
                self.replay = None
            await asyncio.sleep(pause)
            self._news.clear()
            if not self._retiring:
                await self._news.wait()

    async def _turn(self) -> None:
        self._news.clear()
        head = self.head
        await self._follow(head)
        self.halted = None
        if not (head.vacant or head.holder == self.candidate.key):
            self.settled = True
            await self._builder.stop()
        elif not self._retiring:
            async with self.database.writer(self.candidate.lease_seconds) as connection:
                fenced = await lease.take(connection, head, self.candidate)
            if fenced is not None:
                if fenced.format > head.format:
                    log.info("Cluster %s: raised from format %d to %d.", head.name, head.format, fenced.format)
                await self._lead(fenced)
                async with self.database.writer() as connection:
                    self.see(await heads.find_head(connection, head.name))
        await self._news.wait()

    async def _follow(self, head: Head) -> Replay:
        """Bring the state to this head, or leave it where it is if that is later and still in the log."""
        head.require_known_format()
        # A state that was loaded only part of the way fits any history that begins as this one did.
        if self.replay is not None and self.replay.state.seq < self.witnessed.seq and await self._was_rewound(head):
            self.replay = None
        if self.replay is not None and head.seq >= self.replay.state.seq:
            # A chain that breaks here may be another history, after a rewind. If it is damage, it breaks again below.
            with suppress(BrokenLog):
                return await self._advance(self.replay, head)
            self.replay = None
        if await self._was_rewound(head):
            self.replay = None
        if self.replay is None:
            self.replay = await Replay.from_snapshot(self._following, head.id, head.seq)
            await self._advance(self.replay, head)
        return self.replay

    async def _advance(self, replay: Replay, head: Head) -> Replay:
        await replay.advance(self._following, head.id, head.position)
        if len(replay.state.free_room.stale) > STALE_NODES:
            best_fit.refresh(replay.state)
        if head.seq > self.witnessed.seq:
            self.witnessed = head.position
        return replay

    async def _was_rewound(self, head: Head) -> bool:
        """If the log has lost events that this replica saw, their grants may be in use: stop granting."""
        async with self.database.writer() as connection:
            if await read.contains(connection, head.id, self.witnessed):
                return False
            reason = (
                f"The log no longer holds event {self.witnessed.seq} as {self.candidate.url} saw it: the database "
                "was rewound, and grants may be missing. Adopt what is running, then resume."
            )
            await heads.pause_and_depose(connection, head.id, reason, self._highest_epoch)
        log.error("Cluster %s is paused. %s", head.name, reason)
        self.witnessed = Position()
        return True

    async def _lead(self, fenced: Head) -> None:
        self.see(fenced)
        renewing = asyncio.create_task(self._keep_lease(fenced))
        try:
            # Read to the head that was fenced before the first decision, or a GPU could be granted twice.
            replay = await self._follow(fenced)
            replay.require_at(fenced.position)
            serving, unfit = await self.projections.inspect(fenced, replay.state)
            if unfit and await self._was_deposed(fenced):
                return  # The projections are not wrong, but further along: another leader has written since.
            if unfit:
                names = ", ".join(projection.name for projection in unfit)
                log.warning("Cluster %s: rebuilding projections before any grant: %s.", fenced.name, names)
                self.settled, self.replay = True, None  # It may have been the snapshot that was wrong.
                await self.projections.repair(fenced, unfit)
                return
        finally:
            renewing.cancel()
        if not self._retiring:
            self._builder.start()
            await self._write(
                Writer(self.database, fenced, replay, serving, self.candidate.lease_seconds, self._committed)
            )

    async def _was_deposed(self, fenced: Head) -> bool:
        async with self.database.writer() as connection:
            return (await heads.find_head(connection, fenced.name)).epoch != fenced.epoch

    async def _write(self, writer: Writer) -> None:
        log.info("Cluster %s: leading in epoch %d from event %d.", writer.name, writer.epoch, writer.state.seq)
        self.writer, self.settled = writer, True
        self.terms_led += 1
        self._announce()
        try:
            await writer.run()
        except BaseException:
            # A failed commit poisons memory. Taking the lease again raises the epoch, which stops the statement
            # if it is still on its way.
            self.replay = None
            raise
        finally:
            self.writer = None
            self._announce()

    def _committed(self, position: Position) -> None:
        self.witnessed = position
        self._announce()

    async def _keep_lease(self, head: Head) -> None:
        while True:
            await asyncio.sleep(self.candidate.lease_seconds / 3)
            with suppress(DatabaseError, Fenced):
                async with self.database.writer() as connection:
                    await lease.extend(connection, head.id, head.epoch, self.candidate.lease_seconds)
