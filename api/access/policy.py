"""Who may call which route, by method and path. A write that is not named here needs an admin."""

from typing import Literal
from urllib.parse import parse_qsl, urlencode

from starlette.types import Scope

from api.access.oidc.protocol import LOGIN
from api.console import teams
from api.http.coalesced import is_calls
from api.http.commands import Target, target_of
from ledger.core.model.filters import AllocationFilter
from ledger.core.model.refusals import Forbidden
from ledger.core.model.values import Actor, is_within
from ledger.core.rules.access import require_role
from ledger.fairness.shares import current_caller
from projections.history.queries import Moment, Queries
from projections.read_models.reading import Paging

Subjects = Literal["allocations", "applications"]

READS = ("GET", "HEAD")
CONSOLE = "/console/clusters/"
SIGN_IN, SIGN_OUT = "/sign-in", "/sign-out"
SINGLE_SIGN_ON, CALLBACK = "/sign-in/oidc", "/sign-in/callback"

_PUBLIC = frozenset({"/healthz", "/readyz", SIGN_IN, SIGN_OUT, SINGLE_SIGN_ON, CALLBACK, LOGIN})
_FOR_ANY_TOKEN = frozenset({"/", "/console", "/console/", "/openapi.json", "/v1/clusters", "/v1/whoami"})
_SHARED_BY_QUEUES = frozenset({"status", "nodes", "devices", "declared-devices", "position", "rates", "line"})
_FILTERED_BY_QUEUE = frozenset({("allocations",), ("grants",), ("usage",), ("events",), ("events", "stream")})
_FILTERED_BY_QUEUE |= {("reports", "waits"), ("reports", "failures")}


def is_public(method: str, path: str) -> bool:
    return path in _PUBLIC or (method in READS and path.startswith("/console/static/") and ".." not in path)


def is_silently_filtered(scope: Scope) -> bool:
    """Whether a rule's queue narrows the answer, with nothing in it to say so. A page of the console does say so."""
    if (target := target_of(scope)) is not None:
        return _is_filtered_by_queue(target)
    return bool(scope["path"].startswith(CONSOLE) and scope["path"].split("/")[4:] == ["usage.csv"])


def _is_filtered_by_queue(target: Target) -> bool:
    return tuple(target.segments) in _FILTERED_BY_QUEUE or target.segments[:1] == ["statements"]


def check_write(actor: Actor, scope: Scope) -> None:
    if (target := target_of(scope)) is None:
        return _require_admin_of_all(actor)
    _require_cluster(actor, target.cluster)
    if target.form is not None:
        require_role(actor, target.form.command)
    elif target.is_batch or is_calls(scope):
        if actor.role == "reader":
            raise Forbidden(f"{actor.name} has the role reader, which may not send commands.")
    elif actor.role != "admin" or actor.queue is not None:
        raise Forbidden(f"This needs an admin of the whole cluster, and {_described(actor)}.")
    return None


async def check_read(actor: Actor, scope: Scope, queries: Queries) -> None:
    """For a token that is limited to a queue, it fills in a `queue` filter that was left out."""
    path = scope["path"]
    current_caller.set(actor.name)  # It may have to ask Postgres.
    if path.startswith("/v1/tokens"):
        _require_admin_of_all(actor)
    elif (actor.cluster is None and actor.queue is None) or path in _FOR_ANY_TOKEN:
        return
    elif (target := target_of(scope)) is not None:
        _require_cluster(actor, target.cluster)
        if actor.queue is not None and not await _is_in_queue(actor.queue, target, scope, queries):
            raise Forbidden(f"This shows more than queue {actor.queue}, to which {actor.name} is limited.")
    elif path.startswith(CONSOLE):
        cluster, *page = path[len(CONSOLE) :].split("/")
        _require_cluster(actor, cluster)
        if actor.queue is not None and not await _is_teams_page(actor.queue, cluster, page, scope, queries):
            raise Forbidden(f"This page shows more than queue {actor.queue}, to which {actor.name} is limited.")
    else:
        raise Forbidden(f"This needs a token with no limit to a cluster or a queue, and {_described(actor)}.")


async def _is_teams_page(queue: str, cluster: str, page: list[str], scope: Scope, queries: Queries) -> bool:
    if len(page) == 2 and page[0] in teams.SUBJECTS:
        return await _is_in_queue(queue, Target(cluster, page, None, False), scope, queries)
    named = [value.strip() for name, value in parse_qsl(scope["query_string"].decode("latin-1")) if name == "queue"]
    return teams.is_listed(page) and all(is_within(value or queue, queue) for value in named)


async def _is_in_queue(queue: str, target: Target, scope: Scope, queries: Queries) -> bool:
    if _is_filtered_by_queue(target):
        given = parse_qsl(scope["query_string"].decode("latin-1"), keep_blank_values=True)
        named = [value for name, value in given if name == "queue"]
        if not named:
            scope["query_string"] = urlencode([*given, ("queue", queue)]).encode()
        return all(is_within(value, queue) for value in named)
    match target.segments:
        case [collection] | [collection, _] if collection in _SHARED_BY_QUEUES:
            return True
        case ["queues", path] | ["queues", path, _]:
            return is_within(path, queue)
        case ["allocations" | "applications" as kind, id] | ["allocations" | "applications" as kind, id, _]:
            return all(is_within(found, queue) for found in await queue_of(kind, target.cluster, id, queries))
    return False


async def queue_of(kind: Subjects, cluster: str, id: str, queries: Queries) -> list[str]:
    """Empty where there is no such thing, which the route then says itself."""
    if not (cluster + id).isprintable():
        return []
    if kind == "allocations":
        return [
            one.queue for one in (await queries.allocations(cluster, AllocationFilter(id), Paging(), Moment())).items
        ]
    return [one.queue for one in (await queries.applications(cluster, id, Paging(), Moment())).items]


def _require_cluster(actor: Actor, cluster: str) -> None:
    if actor.cluster not in (None, cluster):
        raise Forbidden(f"{actor.name} is limited to cluster {actor.cluster}.")


def _require_admin_of_all(actor: Actor) -> None:
    if actor.role != "admin" or actor.cluster is not None or actor.queue is not None:
        raise Forbidden(f"This needs an admin with no limit to a cluster or a queue, and {_described(actor)}.")


def _described(actor: Actor) -> str:
    limits = [f" in {what} {value}" for what, value in (("cluster", actor.cluster), ("queue", actor.queue)) if value]
    return f"{actor.name} has the role {actor.role}{''.join(limits)}"
