"""What a caller that has been recognised may do: the rights of its token, or of each rule that it meets."""

import math
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import get_args

from msgspec import Struct

from api.access.tokens import TokenView
from ledger.core.model.values import Actor, Role, is_within

_RANKS = {role: rank for rank, role in enumerate(get_args(Role))}


class Credential(Struct, frozen=True):
    token: str
    """A token's id, or a person's name."""

    actors: tuple[Actor, ...]
    """One for each rule that may matter, widest first. A person who meets no rule has none."""

    ends: float
    rules: tuple[str, ...] | None = None
    """The ids of all the rules that a person meets."""

    def grants(self, actor: Actor) -> bool:
        """Whether all that a request was let in with is still the caller's."""
        return actor in self.actors or all(any(_covers(own, one) for own in self.actors) for one in actor.choices())


def of_person(name: str, rules: Iterable[TokenView], ends: float) -> Credential:
    """It ends with the first of its rules, and is then worked out again from the others."""
    now = datetime.now(UTC)
    rules = [rule for rule in rules if rule.expires_at is None or rule.expires_at > now]
    actors: list[Actor] = []
    for actor in sorted((Actor(name, rule.role, rule.cluster, rule.queue) for rule in rules), key=_narrowness):
        if not any(_covers(wider, actor) for wider in actors):
            actors.append(actor)
    first_end = min((rule.expires_at.timestamp() for rule in rules if rule.expires_at), default=math.inf)
    return Credential(name, tuple(actors), min(ends, first_end), tuple(rule.id for rule in rules))


def _narrowness(actor: Actor) -> tuple[int, bool, int]:
    return -1 if actor.queue is None else actor.queue.count("."), actor.cluster is not None, -_RANKS[actor.role]


def _covers(wide: Actor, narrow: Actor) -> bool:
    return (
        _RANKS[wide.role] >= _RANKS[narrow.role]
        and wide.cluster in (None, narrow.cluster)
        and (wide.queue is None or (narrow.queue is not None and is_within(narrow.queue, wide.queue)))
    )
