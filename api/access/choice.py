"""Under which of a caller's rules a request is let in. A token is the case of one rule."""

from collections.abc import Sequence
from urllib.parse import parse_qsl, urlencode

from starlette.types import Scope

from api.access import policy
from api.http.commands import target_of
from ledger.core.model.refusals import Forbidden, Invalid
from ledger.core.model.values import ROOT, Actor, is_within, widest_queues
from ledger.core.rules.choosing import under_every_rule
from ledger.fairness.shares import current_caller
from projections.history.queries import Queries

_SUBJECTS: dict[str, policy.Subjects] = {"allocation": "allocations", "application": "applications"}
"""Filters that keep an answer within one queue."""


async def for_reading(actors: Sequence[Actor], scope: Scope, queries: Queries) -> Actor:
    """The widest rule that allows all of it."""
    if len(actors) > 1 and policy.is_silently_filtered(scope):
        await _require_one_queue(actors, scope, queries)
    query, refusals = scope["query_string"], []
    for actor in _most_fitting_first(actors, scope):
        try:
            await policy.check_read(actor, scope, queries)
        except Forbidden as refusal:
            scope["query_string"] = query
            refusals.append(refusal)
        else:
            return actor
    raise under_every_rule(refusals[0], actors)


def for_writing(actors: Sequence[Actor], scope: Scope) -> Actor:
    """Every rule that may use the route. Which one allows its commands depends on the state, so the writer chooses."""
    if len(actors) == 1:
        policy.check_write(actors[0], scope)
        return actors[0]
    allowed, refusals = [], []
    for actor in _most_fitting_first(actors, scope):
        try:
            policy.check_write(actor, scope)
        except Forbidden as refusal:
            refusals.append(refusal)
        else:
            allowed.append(actor)
    if not allowed:
        raise under_every_rule(refusals[0], actors)
    return Actor.any_of(allowed)


async def _require_one_queue(actors: Sequence[Actor], scope: Scope, queries: Queries) -> None:
    """An answer under one of several queues would pass for all that the caller has."""
    cluster, given = _cluster(scope), _parameters(scope)
    queues = widest_queues(actors, cluster)
    if len(queues) < 2 or any(name == "queue" for name, _ in given):
        return
    current_caller.set(actors[0].name)
    for name, id in given:
        if kind := _SUBJECTS.get(name):
            for found in await policy.queue_of(kind, cluster, id, queries):
                if own := next((queue for queue in queues if is_within(found, queue)), None):
                    scope["query_string"] += b"&" + urlencode({"queue": own}).encode()
                    return
    raise Invalid(f"You have rules for several queues, and an answer covers one. Give `queue`: {' or '.join(queues)}.")


def _cluster(scope: Scope) -> str:
    target = target_of(scope)
    return scope["path"].removeprefix(policy.CONSOLE).partition("/")[0] if target is None else target.cluster


def _parameters(scope: Scope) -> list[tuple[str, str]]:
    """Without those that a form has left empty."""
    return [(name, value) for name, value in parse_qsl(scope["query_string"].decode("latin-1")) if value.strip()]


def _most_fitting_first(actors: Sequence[Actor], scope: Scope) -> Sequence[Actor]:
    """Those for the cluster and the queue that the request names, since some routes judge a `queue` themselves."""
    if len(actors) == 1:
        return actors
    cluster, queues = _cluster(scope), [value for name, value in _parameters(scope) if name == "queue"]

    def misfit(actor: Actor) -> tuple[bool, bool]:
        return actor.cluster not in (None, cluster), not all(is_within(one, actor.queue or ROOT) for one in queues)

    return sorted(actors, key=misfit)
