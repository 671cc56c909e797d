"""A replica of one cluster: it follows the log all the time, and leads when the lease is vacant."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Protocol

from ledger.core.model.limits import PendingLimit
from ledger.core.model.refusals import Archived, LedgerError, NotFound
from ledger.core.state.records import ImpossibleEvent
from ledger.core.state.state import State
from ledger.log.chain import Position
from ledger.log.errors import BrokenLog, DatabaseError, Fenced, NewerLog, NotPermitted, OutOfSpace
from ledger.log.heads import Head
from ledger.log.lease import Candidate, patience
from ledger.log.operations import Log
from ledger.log.projection import Projection, Serving
from ledger.replica.builder import Builder
from ledger.replica.clock import LASTING_SECONDS, Clock
from ledger.replica.follower import Follower
from ledger.replica.writer import Writer

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.2
HALTED_RETRY_SECONDS = 5.0
TROUBLE_SECONDS = 5.0
"""For this long, an error of the database is given as the reason for having no leader. Only a write can tell more."""

_NEEDS_AN_OPERATOR = (OutOfSpace, NotPermitted)
OPERATOR_RETRY_SECONDS = 1.0
"""Each try costs a term."""

CAME_BACK = "Postgres has just come back. Commands wait one lease, in case it lost events. Send it again shortly."
NO_TIME = (
    "Postgres's clock disagrees with this replica's, so the time is not known. Put the wrong one right, or "
    f"Postgres's is believed after {LASTING_SECONDS // 60} minutes."
)


class Unrepaired(LedgerError):
    """Projections must be rebuilt before any grant, and the archive that this needs cannot be read."""


class Projections(Protocol):
    """The read models, as a leader needs them."""

    async def create_cluster(self, name: str) -> None:
        """Create a cluster with its first rows, unless it exists."""

    async def inspect(self, head: Head, state: State) -> tuple[Serving, Sequence[Projection]]:
        """Those to write to, and those that must be repaired before any grant."""
        ...

    async def repair(self, head: Head, unfit: Sequence[Projection]) -> None:
        """Rebuild them from the log, which raises the epoch. It may raise `Unrepaired`."""

    async def build(self, name: str) -> None:
        """Build a cluster's new and changed projections while commands go on. The swap raises the epoch."""


class ClusterReplica:
    def __init__(
        self,
        log: Log,
        candidate: Candidate,
        clock: Clock,
        projections: Projections,
        head: Head,
        pending_limit: PendingLimit | None = None,
    ) -> None:
        self.log, self.candidate, self.clock, self.projections = log, candidate, clock, projections
        self.pending_limit = pending_limit
        self.head = head
        """As last seen, which may be a moment ago."""

        self.follower = Follower(log, candidate.url, head)
        self.writer: Writer | None = None
        self.halted: str | None = None
        self.vanished = self.deleted = False
        self.settled = False
        """Whether the state has been loaded and a leader known, or found to be impossible, at least once."""

        self.terms_led = 0
        self._builder = Builder(head.name, projections.build)
        self._incarnation_seen_at, self._saw_it_begin = clock.monotonic(), False
        self._waiting_for: str | None = None
        self._trouble: tuple[DatabaseError, float] | None = None
        self._retiring = False
        self._news = asyncio.Event()
        self._change: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def see(self, head: Head) -> None:
        before, self.head, self.vanished = self.head, head, False
        self.follower.see(head)
        if head.incarnation != before.incarnation:
            self._incarnation_seen_at, self._saw_it_begin = self.clock.monotonic(), True
        self._news.set()
        if self.writer is not None and head.ends_term_of(self.writer.fenced):
            self.writer.stop()
        if head != before:
            self._announce()

    def vanish(self) -> None:
        """The database has no such cluster. If one of its name comes back, it is checked for what this one saw."""
        if not self.vanished:
            log.error("Cluster %s is gone from the database.", self.head.name)
        self.vanished = True
        if self.writer is not None:
            self.writer.stop()

    def let_go(self) -> None:
        """The cluster was deleted. One that takes its name has another history, and gets a replica of its own."""
        log.info("Cluster %s was deleted.", self.head.name)
        self.deleted = True
        self.retire()
        self._announce()

    def _announce(self) -> None:
        self._change.set_result(None)
        self._change = asyncio.get_running_loop().create_future()

    async def changed(self, seconds: float) -> None:
        """Wait, at most that long, for new events or another leader."""
        await asyncio.wait([self._change], timeout=seconds)

    @property
    def seq(self) -> int:
        return max(self.head.seq, self.follower.witnessed.seq)

    @property
    def why_no_leader(self) -> str | None:
        error = self._recent_error()
        return self.halted or self._waiting_for or (error.cause if error else None)

    @property
    def why_unwritable(self) -> str | None:
        """A reason that holds for the whole database."""
        return error.cause if isinstance(error := self._recent_error(), _NEEDS_AN_OPERATOR) else None

    def _recent_error(self) -> DatabaseError | None:
        recent = self._trouble is not None and self.clock.monotonic() - self._trouble[1] < TROUBLE_SECONDS
        return self._trouble[0] if self._trouble and recent else None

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
            pause, name = RETRY_SECONDS, self.head.name
            try:
                await self._turn()
                continue
            except DatabaseError as error:
                log.warning("Cluster %s: %s", name, error)
                self._trouble = error, self.clock.monotonic()
                pause = OPERATOR_RETRY_SECONDS if isinstance(error, _NEEDS_AN_OPERATOR) else pause
            except NotFound:
                pass  # The next poll finds that the cluster has vanished, or was deleted or replaced.
            except Archived:
                self.follower.replay = None  # The archiver has overtaken this load. The next starts from its base.
            except Unrepaired as error:
                log.error("Cluster %s takes no commands here. %s", name, error)
                self.halted, self.settled, pause = str(error), True, HALTED_RETRY_SECONDS
            except (BrokenLog, ImpossibleEvent) as error:
                log.error("Cluster %s takes no commands here. %s Run `gpuledger verify`.", name, error)
                self.halted, self.settled, pause = str(error), True, HALTED_RETRY_SECONDS
            except NewerLog:
                raise
            except Exception:
                log.exception("Cluster %s: the state will be loaded again.", name)
                self.follower.replay = None
            await self._pause(pause)
            self._news.clear()
            if not self._retiring:
                await self._news.wait()

    async def _pause(self, seconds: float) -> None:
        """It ends early when the database comes back, since an objection must be made within a lease."""
        incarnation, end = self.head.incarnation, self.clock.monotonic() + seconds
        while (left := end - self.clock.monotonic()) > 0 and self.head.incarnation == incarnation:
            await self.changed(left)

    async def _turn(self) -> None:
        self._news.clear()
        head = self.head
        try:
            await self._follow_or_lead(head)
        except (BrokenLog, ImpossibleEvent):
            self.follower.replay = None
            now = await self._look_again(head, self.clock.now_if_known())
            if now.incarnation == head.incarnation:  # Otherwise it is only that head that was lost.
                raise
        await self._news.wait()

    async def _follow_or_lead(self, head: Head) -> None:
        replay = await self.follower.follow(head)
        self.clock.confirm(replay.state.time.timestamp())
        self.halted = self._waiting_for = None
        if not (head.vacant or head.holder == self.candidate.key):
            self.settled = True
            await self._builder.stop()
        elif (now := self.clock.now_if_known()) is None:
            self._waiting_for = NO_TIME if self.clock.doubts else None
        elif not self._retiring and (fenced := await self.log.take(head, self.candidate, now)) is not None:
            if fenced.format > head.format:
                log.info("Cluster %s: raised from format %d to %d.", head.name, head.format, fenced.format)
            await self._lead(fenced)
            await self._look_again(head, self.clock.now())

    async def _look_again(self, head: Head, now: datetime | None) -> Head:
        """A head under another key is left to the poll, which alone tells a deletion from a rewind."""
        found = await self.log.head(head.name, now)
        if found.id != head.id:
            raise NotFound(f"Cluster {head.name} was replaced.")
        self.see(found)
        return found

    async def _lead(self, fenced: Head) -> None:
        self.see(fenced)
        renewing = asyncio.create_task(self._keep_lease(fenced))
        try:
            # Read to the head that was fenced before the first decision, or a GPU could be granted twice.
            replay = await self.follower.follow(fenced)
            if replay.position != fenced.position and await self._was_deposed(fenced):
                return
            replay.require_at(fenced.position)
            if not await self._wait_for_objections(fenced):
                return
            serving, unfit = await self.projections.inspect(fenced, replay.state)
            if unfit and await self._was_deposed(fenced):
                return  # The projections are not wrong, but further along: another leader has written since.
            if unfit:
                names = ", ".join(projection.name for projection in unfit)
                log.warning("Cluster %s: rebuilding projections before any grant: %s.", fenced.name, names)
                self.settled, self.follower.replay = True, None  # It may have been the snapshot that was wrong.
                await self.projections.repair(fenced, unfit)
                return
        finally:
            renewing.cancel()
        if not self._retiring:
            self._builder.start()
            replay.state.pending_limit = self.pending_limit
            lease = self.candidate.lease_seconds
            await self._write(Writer(self.log, self.clock, fenced, replay, serving, lease, self._committed))

    async def _wait_for_objections(self, fenced: Head) -> bool:
        """A database that has come back may lack grants that only another replica saw. False if the term is over."""
        if not self._saw_it_begin and await self.log.is_settled(fenced.incarnation):
            return True
        self._waiting_for = CAME_BACK
        until = self._incarnation_seen_at + self.candidate.lease_seconds
        if until > self.clock.monotonic():
            log.info("Cluster %s: Postgres has just come back, so commands wait one lease.", fenced.name)
        while not (self._retiring or self.head.ends_term_of(fenced)):
            if (left := until - self.clock.monotonic()) <= 0:
                await self.log.settle(fenced.incarnation)
                self._waiting_for = None
                return True
            await self.changed(left)
        return False

    async def _was_deposed(self, fenced: Head) -> bool:
        return (await self.log.head(fenced.name, None)).ends_term_of(fenced)

    async def _write(self, writer: Writer) -> None:
        log.info("Cluster %s: leading in epoch %d from event %d.", self.head.name, writer.epoch, writer.state.seq)
        self.writer, self.settled = writer, True
        self.terms_led += 1
        self._announce()
        try:
            await writer.run()
        except BaseException:
            # A failed commit poisons memory. Taking the lease again raises the epoch, which stops the statement
            # if it is still on its way.
            if writer.poisoned:
                self.follower.replay = None
            raise
        finally:
            self.writer = None
            self._announce()

    def _committed(self, position: Position) -> None:
        self.follower.witnessed, self._trouble = position, None
        self._announce()

    async def _keep_lease(self, fenced: Head) -> None:
        seconds = self.candidate.lease_seconds
        while True:
            await asyncio.sleep(seconds / 3)
            with suppress(DatabaseError, Fenced):
                await self.log.extend(fenced, self.clock.now() + timedelta(seconds=seconds), patience(seconds))
