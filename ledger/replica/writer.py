"""One term of a leader: it decides commands one at a time, and commits whatever arrived during the last commit."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from time import monotonic

from ledger.core import recall, snapshot
from ledger.core.changes import Changes
from ledger.core.commands import Command
from ledger.core.decide import Decision, decide, expire
from ledger.core.refusals import Internal, OutcomeUnknown, Refusal
from ledger.log import append, read, snapshots
from ledger.log.chain import Extension, Position
from ledger.log.database import Database
from ledger.log.errors import DatabaseError, Fenced
from ledger.log.heads import Head
from ledger.log.projection import Serving
from ledger.log.replay import Replay
from ledger.replica.clock import Clock
from ledger.replica.requests import Answer, Backlog, NotLeading, Request, Waiting, fail

log = logging.getLogger(__name__)

EXPIRY_CHECK_SECONDS = 0.1
TURN_SECONDS = 0.02
"""How long a writer decides before it lets the replica's other clusters and requests have a turn."""

LARGE_APPEND_EVENTS = 1_000
LEAST_EVENTS_A_SECOND = 2_000


class Writer:
    """Nothing is answered, not even a refusal, until a fenced write has committed after it was decided."""

    def __init__(
        self,
        database: Database,
        head: Head,
        replay: Replay,
        projections: Serving,
        lease_seconds: float,
        on_commit: Callable[[Position], None],
    ) -> None:
        self.database, self.replay, self.state = database, replay, replay.state
        self.cluster, self.name, self.epoch = head.id, head.name, head.epoch
        self.projections, self.lease_seconds, self.on_commit = projections, lease_seconds, on_commit
        self.pause_reason = head.pause_reason
        self.state.paused = head.pause_reason is not None
        self.backlog = Backlog()
        self.clock = Clock()
        self._wake = asyncio.Event()
        self._stopping = False
        self._renew_at = self._expire_at = self._turn_ends = 0.0
        self._snapshot_seq = 0
        self._snapshot: asyncio.Task[None] | None = None

    def submit(self, request: Request) -> "asyncio.Future[Answer]":
        if self._stopping:
            raise NotLeading
        future = self.backlog.add(request)
        self._wake.set()
        return future

    def stop(self) -> None:
        """End the term after the commit that is under way."""
        self._stopping = True
        self._wake.set()

    async def run(self) -> None:
        """Returns with the state equal to the log. If it raises, the state is poisoned and must be loaded again."""
        try:
            async with self.database.writer() as connection:
                self._snapshot_seq = await snapshots.latest_seq(connection, self.cluster, self.state.seq)
                asked = self.clock.now()
                self.clock.correct(asked, await connection.value("SELECT clock_timestamp()"))
            with suppress(Fenced):
                while await self._wait_for_work():
                    await self._commit(self.backlog.take())
        finally:
            self._stopping = True
            self.state.journal = None
            while waiting := self.backlog.take():
                fail(waiting, NotLeading())

    async def _wait_for_work(self) -> bool:
        """False once the term is to end. The writer's own loop renews the lease, so a wedged writer loses it."""
        loop = asyncio.get_running_loop()
        while not (self._stopping or self.backlog):
            now, expiring = loop.time(), self.state.expiring
            if now >= self._renew_at or (expiring and min(expiring.values()) <= max(self.clock.now(), self.state.time)):
                self._expire_at = 0
                break
            pause = min(self._renew_at - now, EXPIRY_CHECK_SECONDS) if expiring else self._renew_at - now
            self._wake.clear()
            timer = loop.call_later(pause, self._wake.set)
            await self._wake.wait()
            timer.cancel()
        return not self._stopping

    async def _commit(self, waiting: list[Waiting]) -> None:
        state, sent = self.state, False
        start = state.mark()
        try:
            await self._recall(waiting)
            new = Extension(self.replay.position, self.epoch, self.clock.now())
            self._expire(new)
            self._turn_ends = monotonic() + TURN_SECONDS
            answers = [await self._answer(request, future, new) for request, future in waiting]
            parts = append.projection_parts(self.projections, state, Changes(state.journal)) if state.journal else []
            if len(new.rows) >= LARGE_APPEND_EVENTS:
                # Others see the append's own renewal only once it has committed.
                await self._renew(self.lease_seconds + len(new.rows) / LEAST_EVENTS_A_SECOND)
            async with self.database.writer(max(self.lease_seconds, 2) + len(new.rows) / 1000) as connection:
                asked, sent = self.clock.now(), True
                self._renew_at = asyncio.get_running_loop().time() + self.lease_seconds / 3
                time = await append.append(connection, self.cluster, new, parts, self.pause_reason, self.lease_seconds)
        except Fenced:
            state.take_back(start)
            state.forget()
            fail(waiting, NotLeading())
            raise
        except BaseException:
            unknown = OutcomeUnknown("The commit was not confirmed, and may have happened. Send it again.")
            fail(waiting, unknown if sent else NotLeading())
            raise
        self.clock.correct(asked, time)
        self.replay.hash, state.journal = new.head.hash, None
        state.forget()
        for (_, future), answer in zip(waiting, answers, strict=True):
            if not future.done():
                future.set_result(answer)
        if new.rows:
            self.on_commit(new.head)
            self._snapshot_if_due()

    async def _recall(self, waiting: list[Waiting]) -> None:
        commands = [command for request, _ in waiting for command in request.commands if isinstance(command, Command)]
        asked: set[str] = set()
        while ids := recall.unknown_ids(self.state, commands) - asked:
            async with self.database.writer(max(self.lease_seconds, 2) + len(ids) / 1000) as connection:
                events = await read.about(connection, self.cluster, ids, self.state.seq)
            if not events:
                return
            recall.recall(self.state, events)
            asked |= ids

    def _expire(self, new: Extension) -> None:
        if self.state.expiring and (now := asyncio.get_running_loop().time()) >= self._expire_at:
            self._expire_at = now + EXPIRY_CHECK_SECONDS
            for decision in expire(self.state, new.recorded_at):
                new.add(decision.events)

    async def _answer(self, request: Request, future: "asyncio.Future[Answer]", new: Extension) -> Answer:
        if request.pause is not None:
            self.pause_reason = request.pause.reason
            self.state.paused = request.pause.reason is not None
        try:
            results = await (self._all_or_none if request.atomic else self._each)(request, new)
        except (Fenced, DatabaseError):
            raise
        except Exception:
            # Its neighbours are decided again, on a state that is loaded afresh.
            fail([(request, future)], Internal("The ledger failed on this request, and wrote none of it."))
            raise
        return Answer(new.head, results)

    def _decide(self, command: Command | Refusal, request: Request, now: datetime) -> Decision | Refusal:
        if isinstance(command, Refusal):
            return command
        try:
            return decide(self.state, command, request.actor, now)
        except Refusal as refusal:
            return refusal.with_traceback(None)

    async def _each(self, request: Request, new: Extension) -> list[Decision | Refusal]:
        results = []
        for command in request.commands:
            if monotonic() > self._turn_ends:
                await self._give_way()
            results.append(result := self._decide(command, request, new.recorded_at))
            if isinstance(result, Decision):
                new.add(result.events)
        return results

    async def _all_or_none(self, request: Request, new: Extension) -> list[Decision | Refusal]:
        """Every decision, or only the refusal."""
        mark = self.state.mark()
        decisions: list[Decision] = []
        for index, command in enumerate(request.commands):
            if monotonic() > self._turn_ends:
                await self._give_way()
            result = self._decide(command, request, new.recorded_at)
            if isinstance(result, Refusal):
                self.state.take_back(mark)
                result.index = index
                return [result]
            decisions.append(result)
        new.add([event for decision in decisions for event in decision.events])
        return list(decisions)

    async def _give_way(self) -> None:
        """A writer that is getting on with a long batch keeps its lease, and holds up no other cluster."""
        if asyncio.get_running_loop().time() >= self._renew_at:
            await self._renew(self.lease_seconds)
        await asyncio.sleep(0)
        self._turn_ends = monotonic() + TURN_SECONDS

    async def _renew(self, seconds: float) -> None:
        self._renew_at = asyncio.get_running_loop().time() + self.lease_seconds / 3
        async with self.database.writer(max(self.lease_seconds, 2)) as connection:
            await append.extend_lease(connection, self.cluster, self.epoch, seconds)

    def _snapshot_if_due(self) -> None:
        if snapshots.is_due(self.state, self._snapshot_seq) and (self._snapshot is None or self._snapshot.done()):
            self._snapshot_seq = self.state.seq
            self._snapshot = asyncio.create_task(self._save(snapshot.capture(self.state), self.replay.position))

    async def _save(self, image: snapshot.Image, position: Position) -> None:
        try:
            body = await snapshots.compress(image)
            async with self.database.reader() as connection:
                await snapshots.save(connection, self.cluster, position, body)
        except DatabaseError as error:
            log.warning("Cluster %s: no snapshot was saved at event %d. %s", self.name, position.seq, error)
