"""Which reads are history, whose cost can grow with the log. They must leave room for what a scheduler needs."""

from urllib.parse import parse_qsl

from starlette.types import Scope

from api.http.commands import target_of
from ledger.core.model.values import HELD
from ledger.replica.replica import Replica

RECENT_EVENTS = 10_000
"""A filtered read of events follows the log if it starts within so many of the head. From further back, it searches."""

_CONSOLE = "/console/clusters/"
_VIEWS = frozenset({"nodes", "devices", "queues", "applications", "allocations", "schedulers"})
_LIVE_STATES = frozenset({"pending", "held", *HELD})
_NO_FILTERS = frozenset({"after", "head", "wait", "limit", "cursor"})


def is_history(scope: Scope, replica: Replica) -> bool:
    """Every read of a cluster is, unless it is named here as one of the present."""
    if scope["method"] not in ("GET", "HEAD"):
        return False
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    if "at" in query or "seq" in query:
        return True
    if scope["path"].startswith(_CONSOLE):
        return scope["path"].removeprefix(_CONSOLE).partition("/")[2] not in ("", "map", "overview")
    if (target := target_of(scope)) is None:
        return False
    match target.segments:
        case ["events"] | ["events", "stream"]:
            return not (query.keys() <= _NO_FILTERS or _starts_near_head(scope, query, replica, target.cluster))
        case ["allocations"]:
            return not (query.get("state") in _LIVE_STATES or query.get("owes_undo") == "true")
        case ["status" | "state" | "line"]:
            return False
        case [kind] | [kind, _] | [kind, _, "explain" | "turn"]:
            return kind not in _VIEWS
    return True


def _starts_near_head(scope: Scope, query: dict[str, str], replica: Replica, cluster: str) -> bool:
    try:
        after = int(dict(scope["headers"]).get(b"last-event-id") or query.get("after", 0))
    except ValueError:
        return False
    return cluster in replica.clusters and replica.clusters[cluster].seq - after <= RECENT_EVENTS
