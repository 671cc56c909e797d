"""Trying events out in the middle of a rule, before it decides which to record."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager

from ledger.core.model.events import Event
from ledger.core.model.refusals import Reason, Refusal
from ledger.core.rules.checks import Facts
from ledger.core.state.apply import apply
from ledger.core.state.state import State


@contextmanager
def rehearsal(state: State) -> Iterator[None]:
    """What is `played` in here is taken back. If the command fails meanwhile, `deciding` takes back all of it."""
    mark = state.mark()
    yield
    state.take_back(mark)


def played(state: State, facts: Facts) -> Generator[None, None, tuple[Reason, ...]]:
    """Apply a rule's events. The result is the reasons of its refusal, if it came to one."""
    try:
        for fact in facts:
            if fact is not None:
                apply(state, Event(state.seq + 1, state.time, "", fact))
            yield None
    except Refusal as refusal:
        return refusal.reasons
    return ()
