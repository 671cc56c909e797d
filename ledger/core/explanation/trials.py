"""Trying commands out on a state, and taking them back."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from ledger.core.model import commands as cmd
from ledger.core.model.answers import Placement
from ledger.core.model.refusals import Reason, Refusal
from ledger.core.rules.decide import LEDGER, decide
from ledger.core.state.records import Allocation
from ledger.core.state.state import State


@contextmanager
def trial(state: State, paused: bool = False) -> Iterator[None]:
    """Whatever happens to the state in here is undone afterwards."""
    journal, was_paused = state.journal, state.paused
    mark, state.paused = state.mark(), paused
    try:
        yield
    finally:
        state.take_back(mark)
        state.journal, state.paused = journal, was_paused


def release(state: State, ids: Iterable[str]) -> None:
    """By the real rule, so that a contender takes the room that it would really take."""
    for id in ids:
        decide(state, cmd.Release(id, attempt=state.allocations[id].attempt), LEDGER, state.time)


def try_grant(
    state: State, waiting: Sequence[Allocation], places: Iterable[Placement] = (), paused: bool = False
) -> tuple[tuple[Placement, ...], tuple[Reason, ...]]:
    """Where one ask, or several of one gang, would go, or the reasons of the refusal."""
    named = {place.allocation: (place.node, place.devices or None) for place in places}
    members = [cmd.Member(one.id, None, one.attempt + 1, None, *named.get(one.id, (None, None))) for one in waiting]
    first, application = members[0], waiting[0].ask.application
    command: cmd.Command = cmd.Allocate(first.id, attempt=first.attempt, node=first.node, devices=first.devices)
    if application is not None and len(members) > 1:
        command = cmd.AllocateGang(application, tuple(members))
    with trial(state, paused):
        try:
            decide(state, command, LEDGER, state.time)
        except Refusal as refusal:
            return (), refusal.reasons
        return tuple(Placement(one.id, state.grant(one.id).node, state.grant(one.id).devices) for one in waiting), ()
