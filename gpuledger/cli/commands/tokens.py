"""`gpuledger token`"""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, TypeVar

import msgspec
from typer import Argument, Context, Option, Typer

from api.access.tokens import PREFIX, CreatedToken, NewToken, TokenView
from gpuledger.cli.connection import Connection, connected
from gpuledger.cli.options import Json, pairs
from gpuledger.cli.times import moment
from gpuledger.errors import BadInput
from gpuledger.output import note, print_fields, print_json, print_table, say
from ledger.core.model import limits
from ledger.core.model.refusals import LedgerError, NotFound
from ledger.core.model.values import Actor, Role, rights
from ledger.core.model.views import Page

T = TypeVar("T")

token = Typer(help="Make, list and revoke tokens: through the API as an admin, or straight in the database.")

DatabaseUrl = Annotated[
    str | None,
    Option(envvar="GPULEDGER_DATABASE_URL", metavar="URL", help="Work in the database, with no server and no token."),
]
BY_DATABASE = "database"
_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def expiry(text: str, now: datetime) -> datetime:
    if length := re.fullmatch(r"([0-9]{1,5})([smhdw])", text):
        return now + timedelta(**{_UNITS[length[2]]: int(length[1])})
    try:
        return moment("--expires", text)
    except BadInput:
        raise BadInput(f"--expires is {text!r}, not a length such as 12h or 90d, a date, or a time.") from None


def _in_database(url: str, work: Callable[[Any, Any], Awaitable[T]]) -> T:
    """`work` gets `api.access.store` and a connection. Only then are the server's libraries loaded."""
    import asyncio

    import migrations
    from api.access import store
    from ledger.log.database import Database

    async def run() -> T:
        async with await Database(url).connect() as connection:
            with connection.deadline(30):
                return await work(store, connection)

    migrations.upgrade(url)
    return asyncio.run(run())


def _request(connection: Connection, shape: type[T], method: str, path: str, **parts: Any) -> T:
    with connection.client() as client:
        return msgspec.convert(client.request(method, path, **parts), shape)


def _all(connection: Connection, database_url: str | None) -> list[TokenView]:
    if database_url:
        return list(_in_database(database_url, lambda store, database: store.listed(database)))
    found: list[TokenView] = []
    query: dict[str, Any] = {"limit": limits.PAGE_ROWS}
    while True:
        page = _request(connection, Page[TokenView], "GET", "/v1/tokens", query=query)
        found += page.items
        if page.next is None:
            return found
        query["cursor"] = page.next


def _clusters(connection: Connection, database_url: str | None) -> list[str]:
    if database_url:
        from ledger.log.heads import all_heads

        return [head.name for head in _in_database(database_url, lambda _, database: all_heads(database))]
    with connection.client() as client:
        return [cluster.id for cluster in client.clusters()]


def _state(one: TokenView) -> str:
    if one.revoked_at:
        return "revoked"
    return "expired" if one.expires_at and one.expires_at <= datetime.now(UTC) else "live"


def _kind(one: TokenView) -> str:
    return "rule" if one.oidc_issuer else "certificate" if one.certificate else "secret"


def _condition(rule: TokenView) -> str | None:
    claims = " and ".join(f"{key}={value}" for key, value in (rule.oidc_claims or {}).items())
    return rule.oidc_issuer and f"{rule.oidc_issuer} with {claims}"


def _has_queue(connection: Connection, cluster: str, queue: str) -> bool:
    with connection.client(cluster=cluster) as client:
        try:
            client.queue(queue)
        except NotFound:
            return False
    return True


def _note_likely_slips(connection: Connection, database_url: str | None, wanted: NewToken) -> None:
    """None is refused: a cluster or a queue may come later, and a group's name may have a comma."""
    cluster, queue = wanted.cluster, wanted.queue
    clusters = _clusters(connection, database_url) if cluster or queue else []
    if cluster and cluster not in clusters:
        note(f"There is no cluster {cluster} yet. Is that name right? `gpuledger cluster create` makes one.")
    elif queue and not database_url:
        with suppress(LedgerError):  # A token can be made while a cluster cannot be read.
            if not any(_has_queue(connection, one, queue) for one in ([cluster] if cluster else clusters)):
                note(f"There is no queue {queue} yet. Is that name right?")
    for claim, value in (wanted.oidc_claims or {}).items():
        if "," in value:
            note(f"{claim} must be {value!r}, commas and all. For any of several values, make a rule for each.")


@token.command()
@connected
def create(
    connection: Connection,
    context: Context,
    name: Annotated[str, Argument(help="The `actor` of its events. A rule's name is only a label.")],
    role: Annotated[Role, Option(help="What it may do.")] = "reader",
    queue: Annotated[str | None, Option(metavar="PATH", help="Limit it to this queue and those below.")] = None,
    expires: Annotated[str | None, Option(metavar="WHEN", help="12h, 90d, a date or a time.  [default: never]")] = None,
    certificate: Annotated[
        bool, Option("--certificate", help="No secret: let in client certificates whose common name is NAME.")
    ] = False,
    oidc_issuer: Annotated[
        str | None,
        Option(metavar="URL", help="No secret: a rule for this issuer's tokens that have every --oidc-claim."),
    ] = None,
    oidc_claim: Annotated[
        list[str] | None, Option(metavar="K=V", help="A claim that is V, or is a list with V in it. May repeat.")
    ] = None,
    database_url: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Make a token and print it, this once. With --cluster (or GPULEDGER_CLUSTER) it is good for that cluster only.

    \b
    Examples:
      gpuledger token create grafana --role reader --expires 90d
      gpuledger token create vision-team --role user --cluster prod --queue root.ml.vision
      gpuledger token create ml --role user --oidc-issuer https://login.example.org --oidc-claim groups=ml-team
      gpuledger token create first-admin --role admin --database-url postgresql://ledger@db/ledger
    """
    source = context.get_parameter_source("cluster")
    cluster = connection.cluster if source is not None and source.name != "DEFAULT" else None
    if (oidc_issuer is None) != (not oidc_claim):
        raise BadInput("A rule needs --oidc-issuer and at least one --oidc-claim.")
    fields: dict[str, Any] = {"name": name, "role": role, "cluster": cluster, "queue": queue}
    if oidc_issuer is not None:  # A replica of 0.1 refuses these fields, even if they are null.
        fields |= {"oidc_issuer": oidc_issuer, "oidc_claims": pairs("--oidc-claim", oidc_claim)}
    ends = expiry(expires, datetime.now(UTC)) if expires is not None else None
    fields |= {"expires_at": ends, "certificate": certificate}
    try:
        wanted = msgspec.convert(fields, NewToken)
    except (msgspec.ValidationError, UnicodeError) as error:
        from api.http.parsing import explain

        raise BadInput(explain(error)) from None
    _note_likely_slips(connection, database_url, wanted)
    made: CreatedToken = (
        _in_database(database_url, lambda store, database: store.create(database, wanted, BY_DATABASE))
        if database_url
        else _request(connection, CreatedToken, "POST", "/v1/tokens", body=fields)
    )
    if isinstance(made.warning, str):
        note(made.warning)
    if as_json:
        return print_json(made)
    if made.oidc_issuer:
        return note(f"Rule {made.id}: whoever has a token of {_condition(made)} is {rights(made.actor)}.")
    note(f"Token {made.id}: {made.name} is {rights(made.actor)}.")
    return say(made.token) if made.token else None


@token.command("list")
@connected
def list_tokens(
    connection: Connection,
    every: Annotated[bool, Option("--all", help="Revoked and expired ones too.")] = False,
    database_url: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """List tokens and rules. Their secrets are not kept, so they cannot be shown."""
    found = [one for one in _all(connection, database_url) if every or _state(one) == "live"]
    found.sort(key=lambda one: (one.name, one.created_at))
    if as_json:
        return print_json(found)
    has_rules = any(one.oidc_issuer for one in found)
    return print_table(
        ("id", "name", "role", "cluster", "queue", "kind", "state", "expires", *["for"] * has_rules),
        [
            (
                *(one.id, one.name, one.role, one.cluster, one.queue),
                *(_kind(one), _state(one), one.expires_at, *[_condition(one)] * has_rules),
            )
            for one in found
        ],
    )


@token.command()
@connected
def revoke(
    connection: Connection,
    which: Annotated[str, Argument(metavar="ID_OR_NAME", help="One token's id, or a name for all that have it.")],
    database_url: DatabaseUrl = None,
    as_json: Json = False,
) -> None:
    """Revoke a token on every replica within seconds, open streams and browser sessions included."""
    known = _all(connection, database_url)
    chosen = [one for one in known if one.id == which] or [one for one in known if one.name == which]
    if not chosen:
        what = (
            "Give a token's id or name, not its secret" if which.startswith(PREFIX) else "No token has that id or name"
        )
        raise NotFound(f"{what}. `gpuledger token list` shows them.")

    def end(id: str) -> TokenView:
        if database_url:
            ended: TokenView = _in_database(database_url, lambda store, to: store.revoke(to, id, BY_DATABASE))
            return ended
        return _request(connection, TokenView, "DELETE", f"/v1/tokens/{id}")

    revoked = [end(one.id) for one in chosen]
    if as_json:
        return print_json(revoked)
    ids = ", ".join(one.id for one in chosen if one.revoked_at is None)
    return say(f"Revoked {ids} of {chosen[0].name}." if ids else f"{which} was already revoked.")


@token.command()
@connected
def whoami(connection: Connection, as_json: Json = False) -> None:
    """Show who the ledger takes you for."""
    actor = _request(connection, Actor, "GET", "/v1/whoami")
    if as_json:
        return print_json(actor)
    fields = {name: getattr(actor, name) for name in ("name", "role", "cluster", "queue")}
    others = "; ".join(map(rights, actor.choices()[1:]))
    return print_fields(fields | {"or": others} if others else fields)
