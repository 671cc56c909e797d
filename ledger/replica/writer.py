"""One term of a leader: it decides commands one at a time, and commits them in groups."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from datetime import timedelta

from ledger.core.model.commands import Command
from ledger.core.model.events import Event
from ledger.core.model.refusals import NoLeader, OutcomeUnknown
from ledger.core.rules import recall
from ledger.core.rules.decide import overdue
from ledger.core.state import snapshot
from ledger.core.state.changes import Changes
from ledger.core.state.records import Allocation, ImpossibleEvent
from ledger.core.state.state import BULK_BYTES
from ledger.log import append, snapshots
from ledger.log.chain import PendingAppend, Position
from ledger.log.errors import DatabaseError, Fenced, NoConnection, OutOfSpace
from ledger.log.heads import Head
from ledger.log.lease import patience
from ledger.log.operations import Log
from ledger.log.projection import Serving
from ledger.log.replay import Replay
from ledger.replica.calls import Calls
from ledger.replica.clock import Clock
from ledger.replica.group import Group
from ledger.replica.submissions import Answer, Backlog, NotLeading, Submission, Waiting, fail

log = logging.getLogger(__name__)

EXPIRY_CHECK_SECONDS = 0.1
EXPIRIES_A_COMMIT = 200
LARGE_APPEND_EVENTS = 1_000
LEAST_EVENTS_A_SECOND = 2_000


class Writer:
    """Nothing is answered, not even a refusal, until a fenced write has committed after it was decided.

    One commit at most is under way. A group that is decided meanwhile is sent only once that one is confirmed.
    """

    def __init__(
        self,
        log: Log,
        clock: Clock,
        fenced: Head,
        replay: Replay,
        projections: Serving,
        lease_seconds: float,
        on_commit: Callable[[Position], None],
    ) -> None:
        self.log, self.clock, self.replay, self.state = log, clock, replay, replay.state
        self.fenced, self.cluster, self.epoch = fenced, fenced.id, fenced.epoch
        self.projections, self.lease_seconds, self.on_commit = projections, lease_seconds, on_commit
        self.state.paused = fenced.pause_reason is not None
        self.backlog = Backlog()
        self.poisoned = True
        """Whether, once the term is over, the state may differ from the log."""

        self._calls = Calls(fenced)
        self._overdue: deque[str] = deque()
        self._decided, self._pause_reason = replay.position, fenced.pause_reason
        self._unconfirmed: list[Group] = []
        self._committing: asyncio.Task[None] | None = None
        self._loop = asyncio.get_running_loop()
        self._wake = asyncio.Event()
        self._stopping = False
        self._renew_at = self._expire_at = 0.0
        self._snapshot_seq = 0
        self._snapshot: asyncio.Task[None] | None = None

    def submit(self, request: Submission) -> "asyncio.Future[Answer]":
        if self._stopping:
            raise NotLeading
        future = self.backlog.add(request)
        if self._committing is None or self.backlog.is_a_group:
            self._wake.set()
        return future

    def stop(self) -> None:
        """End the term after what has been decided is committed."""
        self._stopping = True
        self._wake.set()

    async def run(self) -> None:
        """Returns with the state equal to the log. If it raises, the state is likely `poisoned`."""
        try:
            self._snapshot_seq = await self.log.latest_snapshot(self.cluster, self.state.seq)
            await self._write_until_stopped()
        except (Fenced, OutOfSpace) as error:
            if isinstance(error, Fenced) or error.rolled_back:
                for group in reversed(self._unconfirmed):
                    group.take_back()
                self.poisoned = False
            if not isinstance(error, Fenced):
                raise
        finally:
            self._stopping = True
            self.state.journal = None
            self.state.forget()
            for group in self._unconfirmed:
                fail(group.waiting, NotLeading())
            while waiting := self.backlog.take():
                fail(waiting, NotLeading())

    async def _write_until_stopped(self) -> None:
        try:
            while await self._wait_for_work():
                await self._write(self.backlog.take())
            await self._confirm()
        except BaseException as error:
            if self._committing is not None:
                if isinstance(error, asyncio.CancelledError):
                    self._committing.cancel()
                # Whatever ended the term, only the commit itself can tell its callers what became of it.
                (outcome,) = await asyncio.gather(self._committing, return_exceptions=True)
                if isinstance(outcome, DatabaseError) and isinstance(error, Fenced | OutOfSpace):
                    raise outcome from None  # That commit may be in the log, so it must not just be taken back.
            raise

    async def _confirm(self) -> None:
        """Wait for the commit that is under way, and raise what it raised."""
        if self._committing is not None:
            await self._committing
            self._committing = None

    async def _wait_for_work(self) -> bool:
        """False once the term is to end. The writer's own loop renews the lease, so a wedged writer loses it."""
        while self._committing is not None and not self.backlog.is_a_group:
            if self._committing.done():
                await self._confirm()
            else:
                self._wake.clear()
                await self._wake.wait()
        while not (self._stopping or self.backlog or self._overdue):
            now, expiring = self._loop.time(), self.state.expiring
            if now >= self._renew_at or (expiring and min(expiring.values()) <= max(self.clock.now(), self.state.time)):
                self._expire_at = 0
                break
            pause = min(self._renew_at - now, EXPIRY_CHECK_SECONDS) if expiring else self._renew_at - now
            self._wake.clear()
            timer = self._loop.call_later(pause, self._wake.set)
            await self._wake.wait()
            timer.cancel()
        return not self._stopping

    async def _write(self, waiting: list[Waiting]) -> None:
        """Decide a group and start its commit."""
        state = self.state
        # What ended in a commit that is still under way could not be recalled from the log.
        state.forget(sparing=self._unconfirmed[0].journal if self._unconfirmed else ())
        group = Group(state, waiting, PendingAppend(self._decided, self.epoch, self.clock.now()), self._pause_reason)
        if self._unconfirmed:
            self.backlog.count_as_waiting(True)
        self._unconfirmed.append(group)
        await self._recall(waiting)
        group.new.recorded_at = self.clock.now()
        await group.decide(self._next_overdue(), self._calls, self.clock.monotonic, self._give_way)
        self._decided, self._pause_reason = group.new.head, group.pause_reason
        if len(group.new.rows) < LARGE_APPEND_EVENTS:
            parts = self._parts(group)
        else:
            # This takes a while. The thread lets other work go on.
            await self._confirm()
            await self._renew(self.lease_seconds + len(group.new.rows) / LEAST_EVENTS_A_SECOND)
            parts = await asyncio.to_thread(self._parts, group)
        before = self._committing
        self._committing = asyncio.create_task(self._commit(before, group, parts, self._image_if_due()))
        self._committing.add_done_callback(lambda _: self._wake.set())
        if before is not None:
            await before

    def _parts(self, group: Group) -> list[append.Part]:
        parts = append.event_parts(self.cluster, group.new.rows)
        if group.journal:
            parts += append.projection_parts(self.projections, self.state, Changes(group.journal))
        return parts

    async def _commit(
        self, before: asyncio.Task[None] | None, group: Group, parts: list[append.Part], image: snapshot.Image | None
    ) -> None:
        if before is not None:
            await before
        # A small event can rewrite a large row, so its bytes count too.
        new, bulk = group.new, sum([len(rows) for _, _, rows in parts]) // BULK_BYTES
        weight = len(new.rows) + bulk
        lease = self.lease_seconds + weight / LEAST_EVENTS_A_SECOND
        if weight >= LARGE_APPEND_EVENTS:
            await self._renew(lease)  # Others see the append's own renewal only once it has committed.
        until, self._renew_at = self.clock.now() + timedelta(seconds=lease), self._loop.time() + self.lease_seconds / 3
        try:
            await self.log.append(self.fenced, new, parts, group.pause_reason, until, self._patience(weight))
        except (Fenced, NoConnection):
            raise
        except BaseException as error:
            if isinstance(error, DatabaseError) and error.rolled_back:
                fail(group.waiting, NoLeader(f"Nothing was written. {error.cause}"))
            else:
                fail(
                    group.waiting, OutcomeUnknown("The commit was not confirmed, and may have happened. Send it again.")
                )
            raise
        self.replay.hash = new.head.hash
        self._unconfirmed.remove(group)
        self.backlog.count_as_waiting(False)
        if self._unconfirmed:
            self._loop.call_soon(group.answer)  # The next commit leaves first, and runs while the answers are written.
        else:
            group.answer()  # They leave before the next group is decided.
        if new.rows:
            self.on_commit(new.head)
        if image is not None:
            self._snapshot = asyncio.create_task(self._save(image, new.head))

    def _patience(self, rows: int = 0) -> float:
        return patience(self.lease_seconds) + rows / 1000

    async def _recall(self, waiting: list[Waiting]) -> None:
        commands = [command for request, _ in waiting for command in request.commands if isinstance(command, Command)]
        asked: set[str] = set()
        # Beyond what is confirmed, the log may be another leader's.
        upto = self._unconfirmed[0].new.base.seq
        while ids := recall.unknown_ids(self.state, commands) - asked:
            events = await self._events_about(ids, upto)
            if not events:
                return
            recall.recall(self.state, events)
            # After a rewind, the log that was read is not the one that made this state.
            if any(one.live for one in map(self.state.past_allocations.get, ids) if one):
                raise ImpossibleEvent("The log leaves an allocation live that the state has as ended.")
            asked |= ids

    async def _events_about(self, ids: set[str], upto: int) -> list[Event | Allocation]:
        events: list[Event | Allocation] = []
        while True:
            more = await self.log.about(
                self.cluster, ids, events[-1].seq if events else 0, upto, self._patience(len(ids))
            )
            events += more
            if not more.cut:
                return events
            await self._give_way()

    def _next_overdue(self) -> list[str]:
        """Few at a time, so that commands get in between the grants that expire together after an outage."""
        if self.state.expiring and not self._overdue and (now := self._loop.time()) >= self._expire_at:
            self._expire_at = now + EXPIRY_CHECK_SECONDS
            self._overdue.extend(overdue(self.state, self.clock.now()))
        ids, weight = [], 0
        while self._overdue and weight < EXPIRIES_A_COMMIT:
            ids.append(id := self._overdue.popleft())
            weight += 1 + self.state.bulk_of("allocation", id)
        return ids

    async def _give_way(self) -> None:
        """A writer that is getting on with a long batch keeps its lease, and holds up no other cluster."""
        if self._loop.time() >= self._renew_at:
            await self._confirm()  # It may have been given a longer lease than this would leave it.
            await self._renew(self.lease_seconds)
        await asyncio.sleep(0)

    async def _renew(self, seconds: float) -> None:
        self._renew_at = self._loop.time() + self.lease_seconds / 3
        await self.log.extend(self.fenced, self.clock.now() + timedelta(seconds=seconds), self._patience())

    def _image_if_due(self) -> snapshot.Image | None:
        if not snapshots.is_due(self.state, self._snapshot_seq) or (self._snapshot and not self._snapshot.done()):
            return None
        self._snapshot_seq = self.state.seq
        return snapshot.capture(self.state)

    async def _save(self, image: snapshot.Image, position: Position) -> None:
        try:
            await self.log.save_snapshot(self.cluster, position, image)
        except DatabaseError as error:
            log.warning("Cluster %s: no snapshot was saved at event %d. %s", self.fenced.name, position.seq, error)
