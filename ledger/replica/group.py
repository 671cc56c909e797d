"""The requests that go into one commit, and what was decided for them."""

from collections.abc import Awaitable, Callable
from time import monotonic

from ledger.core.model.commands import Command
from ledger.core.model.refusals import Internal, Refusal
from ledger.core.rules.decide import Decision, decide
from ledger.core.state.state import Change, State
from ledger.log.chain import PendingAppend
from ledger.log.errors import DatabaseError, Fenced
from ledger.replica.submissions import Answer, Submission, Waiting, fail

TURN_SECONDS = 0.004
"""How long a writer decides before it lets the replica's other work have a turn."""


class Group:
    """It changes the state at once, and keeps the journal that can take that back."""

    def __init__(self, state: State, waiting: list[Waiting], new: PendingAppend, pause_reason: str | None) -> None:
        self.state, self.waiting, self.new, self.pause_reason = state, waiting, new, pause_reason
        self.journal: list[Change] = []
        state.journal = self.journal
        self._start = state.mark()
        self._answers: list[Answer] = []
        self._turn_ends = 0.0

    async def decide(self, give_way: Callable[[], Awaitable[None]]) -> None:
        self._turn_ends = monotonic() + TURN_SECONDS
        for request, future in self.waiting:
            if request.pause is not None:
                self.pause_reason = request.pause.reason
                self.state.paused = request.pause.reason is not None
            try:
                results = await self._results(request, give_way)
            except (Fenced, DatabaseError):
                raise
            except Exception:
                # Its neighbours are decided again, on a state that is loaded afresh.
                fail([(request, future)], Internal("The ledger failed on this request, and wrote none of it."))
                raise
            self._answers.append(Answer(self.new.head, results))

    async def _results(self, request: Submission, give_way: Callable[[], Awaitable[None]]) -> list[Decision | Refusal]:
        """One for each command. Of an atomic request that is refused, only the refusal."""
        mark, results = self.state.mark(), []
        for index, command in enumerate(request.commands):
            if monotonic() > self._turn_ends:
                await give_way()
                self._turn_ends = monotonic() + TURN_SECONDS
            results.append(result := self._result(command, request))
            if isinstance(result, Decision):
                if not request.atomic:
                    self.new.add(result.events)
            elif request.atomic:
                self.state.take_back(mark)
                result.index = index
                return [result]
        if request.atomic:
            self.new.add([event for result in results if isinstance(result, Decision) for event in result.events])
        return results

    def _result(self, command: Command | Refusal, request: Submission) -> Decision | Refusal:
        if isinstance(command, Refusal):
            return command
        try:
            return decide(self.state, command, request.actor, self.new.recorded_at)
        except Refusal as refusal:
            return refusal.with_traceback(None)

    def answer(self) -> None:
        """Call it once the commit is confirmed."""
        for (_, future), answer in zip(self.waiting, self._answers, strict=True):
            if not future.done():
                future.set_result(answer)

    def take_back(self) -> None:
        """Any later group must have been taken back first."""
        self.state.journal = self.journal
        self.state.take_back(self._start)
