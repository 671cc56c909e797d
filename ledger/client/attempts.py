"""From grant to bind, or all the way back, with no I/O. One allocation is handled as a gang of one."""

import secrets
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Literal

import msgspec

from ledger.client import strays
from ledger.client.errors import BindFailed, BindUnknown
from ledger.client.exchange import Invoke, Plan, Raised
from ledger.client.reads import Reads
from ledger.client.writes import Writes
from ledger.core.model import limits
from ledger.core.model.commands import Command, Evict, Member, Rollback
from ledger.core.model.refusals import (
    AlreadyReleased,
    Invalid,
    LedgerError,
    NotFound,
    StaleAttempt,
    StaleTerm,
    UndoPending,
    WrongState,
    from_problem,
)
from ledger.core.model.views import AllocationView

Action = Callable[[], Any]
# For each step's name, how to undo it for an attempt that another process began.
Undos = Mapping[str, Callable[[AllocationView], Any]]
Certain = type[Exception] | tuple[type[Exception], ...] | Callable[[Exception], bool]

_TURN_SECONDS = 0.01


class Attempt(msgspec.Struct):
    view: AllocationView
    started: Literal["no", "maybe", "yes"] = "no"
    undos: dict[str, Action | None] = {}
    # Its steps and binds that are running now. What they do cannot be undone before they end.
    running: int = 0
    seen_to: bool = False
    # What stands for its workload, if that started after the ledger had given the grant back.
    stray: AllocationView | None = None


class _Failure(msgspec.Struct):
    """The first thing to go wrong, and how far the ledger has been told."""

    culprit: Attempt
    reason: str
    texts: tuple[str, ...]
    recorded: Literal["not yet", "yes", "failed"] = "not yet"


class Attempts:
    """The attempts that stand or fall together. `errors` are the failure and whatever then went wrong in undoing it.

    Members may be worked on side by side, by tasks or threads, and any of those may be cancelled at any `yield`.
    """

    def __init__(
        self, client: Any, application: str | None, members: Sequence[Member], undos: Undos, same: str | None = None
    ) -> None:
        self._client, self._application, self._members, self._undos = client, application, members, undos
        self._same = same
        self.held: list[Attempt] = []
        self.errors: list[BaseException] = []
        self._over = False
        self._failure: _Failure | None = None
        # Never held across a `yield`. It puts each start either before the failure or not at all.
        self._deciding = threading.RLock()
        self._going_back = threading.Lock()

    def begin(self) -> Plan[None]:
        owner = secrets.token_hex(16)
        members = [msgspec.structs.replace(member, owner=member.owner or owner) for member in self._members]
        try:
            views = yield from self._allocate(members)
        except (StaleAttempt, UndoPending):
            for place, member in enumerate(members):
                members[place] = yield from self._next_attempt(member)
            views = yield from self._allocate(members)
        self.held = [Attempt(view) for view in views]

    def step(self, attempt: Attempt, name: str, do: Action, undo: Action | None) -> Plan[Any]:
        self._require_open()
        if name in attempt.undos or attempt.started != "no":
            raise Invalid(f"the step {name} of {attempt.view.id} must come once, and before the bind")
        attempt.undos[name] = undo
        yield from self._prebind(attempt, [name])
        outcome = yield from self._perform(attempt, do, binds=False)
        if isinstance(outcome, Raised):
            yield from self._fail(attempt, "callback_failed", outcome.error, f"{name}: ")
            raise outcome.error
        if self._failure:
            error = WrongState(f"This binding failed during the step {name} of {attempt.view.id}.")
            yield from self._go_back(error)
            raise error
        return outcome

    def bind(self, attempt: Attempt, do: Action, certain: Certain) -> Plan[Any]:
        self._require_open()
        before, granted = attempt.started, attempt.view
        if before == "no":
            yield from self._prebind(attempt, [])
        else:
            # It may have been evicted or ended since the last try, whose outcome no refusal here can settle.
            yield from Writes.prebind.plan(self._client, attempt.view.id, attempt.view.attempt)
        outcome = yield from self._perform(attempt, do, binds=True)
        if not isinstance(outcome, Raised):
            attempt.started = "yes"
            yield from self._record_bind(attempt, granted)
            return outcome
        # That a second try was refused says nothing of the first.
        if before == "no" and _is_certain(outcome.error, certain):
            attempt.started, attempt.seen_to = "no", False
            yield from self._fail(attempt, "bind_failed", outcome.error)
            raise outcome.error
        raise BindUnknown(
            f"{attempt.view.id} may have been bound, so its grant stays held. Find out, then send `bind` or `rollback`"
            f" for attempt {attempt.view.attempt}. The bind raised {outcome.error!r}"
        ) from outcome.error

    def end(self, error: BaseException | None) -> Plan[None]:
        """Leaving the block. While a bind's outcome is unknown, nothing can be decided for any member."""
        with self._deciding:
            unbound = [attempt for attempt in self.held if attempt.started == "no"]
            if not self._over and unbound and all(attempt.started != "maybe" for attempt in self.held):
                self._note(unbound[0], "callback_failed" if error else "abandoned", error)
            self._over = True
        yield from self._go_back(error)

    def _record_bind(self, attempt: Attempt, granted: AllocationView) -> Plan[None]:
        try:
            attempt.view = (yield from Writes.bind.plan(self._client, granted.id, granted.attempt)).result
        except (AlreadyReleased, StaleAttempt, StaleTerm) as refusal:
            attempt.seen_to = True
            try:
                attempt.stray = yield from strays.record(self._client, granted)
            except LedgerError as trouble:
                refusal.add_note(f"The workload has started on {granted.node}, and could not be recorded: {trouble!r}")
            else:
                refusal.add_note(f"The workload has started on {granted.node}, and is recorded as {attempt.stray.id}.")
            raise

    def _perform(self, attempt: Attempt, do: Action, binds: bool) -> Plan[Any]:
        with self._deciding:
            # Another member may have failed, and rolled this one back, since the ledger answered its prebind.
            self._require_open()
            attempt.running += 1
            if binds and attempt.started == "no":
                attempt.started = "maybe"
        try:
            return (yield Invoke(do))
        finally:
            with self._deciding:
                attempt.running -= 1

    def _require_open(self) -> None:
        if self._over:
            raise WrongState("This binding is over. Start another for the next attempt.")

    def _allocate(self, members: list[Member]) -> Plan[Sequence[AllocationView]]:
        if self._application:
            return (
                yield from Writes.allocate_gang.plan(self._client, self._application, members, same=self._same)
            ).result.members
        return [(yield from Writes.allocate.plan(self._client, **msgspec.structs.asdict(members[0]))).result]

    def _next_attempt(self, member: Member) -> Plan[Member]:
        try:
            view = yield from Reads.allocation.plan(self._client, member.id)
        except NotFound:
            return member
        if view.state != "pending":
            # Naming the held attempt gets the refusal that says who has it.
            return msgspec.structs.replace(member, attempt=max(view.attempt, 1))
        yield from settle(self._client, view, self._undos)
        return msgspec.structs.replace(member, attempt=view.attempt + 1)

    def _prebind(self, attempt: Attempt, steps: list[str]) -> Plan[None]:
        try:
            receipt = yield from Writes.prebind.plan(self._client, attempt.view.id, attempt.view.attempt, steps)
        except LedgerError as error:
            yield from self._fail(attempt, "bind_failed", error)
            raise
        if not self._failure:
            attempt.view = receipt.result

    def _fail(self, culprit: Attempt, reason: str, error: BaseException | None, prefix: str = "") -> Plan[None]:
        self._note(culprit, reason, error, prefix)
        yield from self._go_back(error)

    def _note(self, culprit: Attempt, reason: str, error: BaseException | None, prefix: str = "") -> None:
        texts = tuple(_storable(prefix + text) for text in _described(error, set()))[: limits.ERRORS]
        with self._deciding:
            if error is not None and not any(error is known for known in self.errors):
                self.errors.append(error)
            if not self._over:
                self._over, self._failure = True, _Failure(culprit, reason, texts)

    def _go_back(self, error: BaseException | None) -> Plan[None]:
        """Do what is left of the way back. Trouble there never hides the failure: it is added to that as a note."""
        if self._failure is None:
            return
        while not self._going_back.acquire(blocking=False):
            yield _TURN_SECONDS
        try:
            troubles = yield from self._retreat(self._failure)
        finally:
            self._going_back.release()
        self.errors += troubles
        if error is not None:
            for found in troubles:
                error.add_note(f"The way back is not finished, and the ledger still lists what is left: {found!r}")
        elif troubles:
            raise troubles[0]

    def _retreat(self, failure: _Failure) -> Plan[list[Exception]]:
        """Returns the troubles. What was interrupted is taken up again by the next call; what failed is not."""
        if failure.recorded == "not yet":
            try:
                yield from self._give_back(failure)
            except LedgerError as trouble:
                failure.recorded = "failed"
                return [trouble]
            failure.recorded = "yes"
        troubles: list[Exception] = []
        for attempt in reversed(self.held) if failure.recorded == "yes" else ():
            if not (attempt.running or attempt.seen_to):
                try:
                    yield from self._undo(attempt)
                except Exception as trouble:
                    troubles.append(trouble)
                attempt.seen_to = True
        return troubles

    def _give_back(self, failure: _Failure) -> Plan[None]:
        # The ledger would evict a member that is `binding`. We know which of them never started, and can wait again.
        commands: list[Command] = [
            (Rollback if attempt.started == "no" else Evict)(
                id=attempt.view.id, attempt=attempt.view.attempt, reason="gang_failed"
            )
            for attempt in reversed(self.held)
            if attempt is not failure.culprit
        ]
        view, gang = failure.culprit.view, self._application is not None
        commands.append(
            Rollback(id=view.id, attempt=view.attempt, reason=failure.reason, errors=failure.texts, gang=gang)
            if failure.culprit.started == "no"
            else Evict(id=view.id, attempt=view.attempt, reason=failure.reason)
        )
        for result in (yield from Writes.batch.plan(self._client, commands)).results:
            # An attempt that expired, or was evicted, released or seen running meanwhile, is looked at next.
            # But what an old term has begun is the next one's to undo, which may be doing those steps again by now.
            if result.problem and (result.problem.status != WrongState.status or result.problem.code == StaleTerm.code):
                raise from_problem(result.problem)

    def _undo(self, attempt: Attempt) -> Plan[None]:
        id, number = attempt.view.id, attempt.view.attempt
        view = yield from Reads.allocation.plan(self._client, id)
        if view.attempt != number:
            return
        if attempt.started == "no" and view.state == "releasing" and view.bound_at is None:
            # Evicted on its way, and nothing was started that anyone would have to stop.
            view = (yield from Writes.release.plan(self._client, id, number)).result
        attempt.view = view
        for step in view.undo:
            if step not in attempt.undos:
                return
            attempt.view = yield from _undo_step(self._client, view, step, attempt.undos[step])


def settle(client: Any, view: AllocationView, undos: Undos) -> Plan[AllocationView]:
    for step in view.undo:
        if step not in undos:
            raise UndoPending(f"{view.id} owes the undo of its step {step}, and `undos` has no function for that.")
        view = yield from _undo_step(client, view, step, partial(undos[step], view))
    return view


def _undo_step(client: Any, view: AllocationView, step: str, undo: Action | None) -> Plan[AllocationView]:
    if undo and isinstance(outcome := (yield Invoke(undo)), Raised):
        raise outcome.error
    return (yield from Writes.undo.plan(client, view.id, view.attempt, step)).result


def _is_certain(error: Exception, certain: Certain) -> bool:
    if isinstance(error, BindFailed):
        return True
    return isinstance(error, certain) if isinstance(certain, type | tuple) else certain(error)


def _described(error: BaseException | None, seen: set[int]) -> Iterator[str]:
    """An error, the members of a group, and what each was raised from."""
    while error and id(error) not in seen:
        seen.add(id(error))
        yield f"{type(error).__name__}: {error}".removesuffix(": ")
        for member in error.exceptions if isinstance(error, BaseExceptionGroup) else ():
            yield from _described(member, seen)
        error = error.__cause__ if error.__suppress_context__ else error.__context__


def _storable(text: str) -> str:
    """A rollback must not be refused for what an exception happens to say."""
    return text.encode(errors="backslashreplace").decode().replace("\0", "\\x00")[: limits.TEXT_LENGTH]
