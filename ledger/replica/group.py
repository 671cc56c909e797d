"""The requests that go into one commit, and what was decided for them."""

from collections.abc import Awaitable, Callable, Generator
from contextlib import closing

from ledger.core.model.commands import Command
from ledger.core.model.events import ClusterPaused, ClusterResumed, Event
from ledger.core.model.refusals import Forbidden, Internal, Refusal
from ledger.core.model.values import Actor
from ledger.core.rules.choosing import choosing
from ledger.core.rules.decide import Decision, deciding, expiring, noting
from ledger.core.state.state import Change, State
from ledger.core.state.topics import Topics
from ledger.log.chain import PendingAppend
from ledger.replica.calls import Calls
from ledger.replica.submissions import Answer, Pause, Submission, Waiting, fail

TURN_SECONDS = 0.004
"""How long a writer decides before it lets the replica's other work have a turn."""

CHAINED_AT_ONCE = 200

Steps = Generator[None, None, None]
"""Work that yields wherever it can pause."""


class Group:
    """It changes the state at once, and keeps the journal that can take that back."""

    def __init__(self, state: State, waiting: list[Waiting], new: PendingAppend, pause_reason: str | None) -> None:
        self.state, self.waiting, self.new, self.pause_reason = state, waiting, new, pause_reason
        self.journal: list[Change] = []
        state.journal = self.journal
        self._start = state.mark()
        self._answers: list[Answer] = []

    async def decide(
        self, expired: list[str], calls: Calls, monotonic: Callable[[], float], give_way: Callable[[], Awaitable[None]]
    ) -> None:
        """Roll back the grants that have expired, and decide each request. Even one command can pause many times."""
        turn_ends = monotonic() + TURN_SECONDS
        with closing(self._steps(expired, calls)) as steps:
            for _ in steps:
                if monotonic() > turn_ends:
                    await give_way()
                    turn_ends = monotonic() + TURN_SECONDS

    def _steps(self, expired: list[str], calls: Calls) -> Steps:
        for id in expired:
            yield from self._chain((yield from expiring(self.state, id, self.new.recorded_at)).events)
        for request, future in self.waiting:
            if request.copy is not None and (objection := calls.objection(request.copy)):
                self._answers.append(Answer(self.new.head, [], calls.term, objection))
                continue
            if request.pause is not None:
                yield from self._pause(request.pause, request.actor)
            try:
                results = yield from self._results(request)
            except Exception:
                # Its neighbours are decided again, on a state that is loaded afresh.
                fail([(request, future)], Internal("The ledger failed on this request, and wrote none of it."))
                raise
            if request.copy is not None:
                calls.decided(request.copy, any(isinstance(result, Refusal) for result in results))
            self._answers.append(Answer(self.new.head, results, calls.term))

    def _pause(self, pause: Pause, actor: Actor) -> Steps:
        before, self.pause_reason = self.pause_reason, pause.reason if pause.stop else None
        self.state.paused = pause.stop
        if self.pause_reason != before:
            cluster, reason = pause.cluster, pause.reason
            fact = ClusterPaused(cluster, reason) if pause.stop else ClusterResumed(cluster, reason, before or "")
            yield from self._chain((yield from noting(self.state, fact, actor, self.new.recorded_at)).events)

    def _results(self, request: Submission) -> Generator[None, None, list[Decision | Refusal]]:
        """One for each command. Of an atomic request that is refused, only the refusal."""
        actor, commands = request.actor, request.commands
        if actor.others:
            readable = [one for one in commands if not isinstance(one, Refusal)]
            try:
                actor = yield from choosing(self.state, readable, actor, self.new.recorded_at)
            except Forbidden as refusal:
                commands = [one if isinstance(one, Refusal) else Forbidden(refusal.detail) for one in commands]
        mark, results = self.state.mark(), []
        for index, command in enumerate(commands):
            yield
            results.append(result := (yield from self._result(command, actor)))
            if isinstance(result, Decision):
                if not request.atomic:
                    yield from self._chain(result.events)
            elif request.atomic:
                self.state.take_back(mark)
                result.index = index
                return [result]
        if request.atomic:
            yield from self._chain([event for one in results if isinstance(one, Decision) for event in one.events])
        return results

    def _result(self, command: Command | Refusal, actor: Actor) -> Generator[None, None, Decision | Refusal]:
        if isinstance(command, Refusal):
            return command
        try:
            return (yield from deciding(self.state, command, actor, self.new.recorded_at))
        except Refusal as refusal:
            return refusal.with_traceback(None)

    def _chain(self, events: list[tuple[Event, Topics]]) -> Steps:
        while len(events) > CHAINED_AT_ONCE:
            self.new.add(events[:CHAINED_AT_ONCE], last=False)
            events = events[CHAINED_AT_ONCE:]
            yield
        self.new.add(events)

    def answer(self) -> None:
        """Call it once the commit is confirmed."""
        for (_, future), answer in zip(self.waiting, self._answers, strict=True):
            if not future.done():
                future.set_result(answer)

    def take_back(self) -> None:
        """Any later group must have been taken back first."""
        self.state.journal = self.journal
        self.state.take_back(self._start)
