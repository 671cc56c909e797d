"""Under which of a caller's rules a request is let in. A token is the case of one rule."""

from collections.abc import Sequence
from urllib.parse import parse_qsl

from starlette.types import Scope

from api.access import policy
from api.http.commands import target_of
from ledger.core.model.refusals import Forbidden
from ledger.core.model.values import ROOT, Actor, is_within
from projections.history.queries import Queries


async def for_reading(actors: Sequence[Actor], scope: Scope, queries: Queries) -> Actor:
    """The widest rule that allows all of it. Only `whoami` is told of the others."""
    if scope["path"] == "/v1/whoami":
        return Actor.any_of(actors)
    query, refusals = scope["query_string"], []
    for actor in _most_fitting_first(actors, scope):
        try:
            await policy.check_read(actor, scope, queries)
        except Forbidden as refusal:
            scope["query_string"] = query
            refusals.append(refusal)
        else:
            return actor
    raise refusals[0]


def for_writing(actors: Sequence[Actor], scope: Scope) -> Actor:
    """Every rule that may use the route. Which one allows its commands depends on the state, so the writer chooses."""
    allowed, refusals = [], []
    for actor in _most_fitting_first(actors, scope):
        try:
            policy.check_write(actor, scope)
        except Forbidden as refusal:
            refusals.append(refusal)
        else:
            allowed.append(actor)
    if not allowed:
        raise refusals[0]
    return Actor.any_of(allowed)


def _most_fitting_first(actors: Sequence[Actor], scope: Scope) -> Sequence[Actor]:
    """Those for the cluster and the queue that the request names, since some routes judge a `queue` themselves."""
    if len(actors) == 1:
        return actors
    if (target := target_of(scope)) is not None:
        cluster = target.cluster
    else:
        cluster = scope["path"].removeprefix(policy.CONSOLE).partition("/")[0]
    queues = [value for name, value in parse_qsl(scope["query_string"].decode("latin-1")) if name == "queue"]

    def misfit(actor: Actor) -> tuple[bool, bool]:
        return actor.cluster not in (None, cluster), not all(is_within(one, actor.queue or ROOT) for one in queues)

    return sorted(actors, key=misfit)
