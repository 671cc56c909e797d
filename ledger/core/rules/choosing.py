"""Which one of a caller's several rules a request runs under. Rules never combine."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from ledger.core.model.commands import Command
from ledger.core.model.refusals import Forbidden, Refusal
from ledger.core.model.values import Actor, rights
from ledger.core.rules.access import authorize
from ledger.core.rules.decide import Stepwise, deciding
from ledger.core.state.state import State


def choosing(state: State, commands: Sequence[Command], actor: Actor, now: datetime) -> Stepwise[Actor]:
    """The rule that allows every command that any of them allows. Raises `Forbidden` if there is none."""
    choices, forbidden = actor.choices(), []
    for choice in choices:
        forbidden.append((yield from _forbidden(state, commands, choice, now)))
        if not forbidden[-1]:
            return choice
    if len(commands) == 1:
        try:
            authorize(state, commands[0], choices[0])
        except Forbidden as refusal:
            raise under_every_rule(refusal, choices) from None
    for choice, own in zip(choices, forbidden, strict=True):
        if all(own <= other for other in forbidden):
            return choice
    raise Forbidden(f"No one rule of {actor.name} allows all of this batch, and rules never combine. Split it.")


def under_every_rule(refusal: Forbidden, choices: Sequence[Actor]) -> Forbidden:
    """One rule's refusal would pass for all that the caller has."""
    if len(choices) == 1:
        return refusal
    return Forbidden(f"{refusal.detail} That is under one rule, and none allows it: {'; '.join(map(rights, choices))}.")


def _forbidden(state: State, commands: Sequence[Command], actor: Actor, now: datetime) -> Stepwise[set[int]]:
    """Whose an id is may depend on the commands before it, so those are tried, and taken back."""
    mark, places = state.mark(), set()
    try:
        for place, command in enumerate(commands):
            yield
            try:
                authorize(state, command, actor)
            except Forbidden:
                places.add(place)
                continue
            if place < len(commands) - 1:
                with suppress(Refusal):
                    yield from deciding(state, command, actor, now)
    finally:
        state.take_back(mark)
    return places
