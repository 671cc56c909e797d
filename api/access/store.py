"""The SQL of tokens, and of passes: secrets that stand for a token for a while, in a browser or between replicas."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

import sqlalchemy as sa
from msgspec.structs import asdict
from psycopg.types.json import Jsonb
from sqlalchemy.dialects.postgresql import JSONB

from api.access.tokens import CreatedToken, NewToken, TokenView, digest, new_secret
from ledger.core.model.refusals import Invalid, NotFound
from ledger.log.database import Connection, Row
from ledger.log.tables import Name, Time, metadata

PassKind = Literal["session", "relay"]

PASSES_PER_TOKEN = 200

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("id", Name, primary_key=True),
    sa.Column("hash", sa.LargeBinary),  # null for a client certificate, and see `_RULE`
    sa.Column("name", Name, nullable=False),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("cluster", Name),
    sa.Column("queue", Name),
    sa.Column("created_at", Time, nullable=False),
    sa.Column("created_by", sa.Text, nullable=False),
    sa.Column("expires_at", Time),
    sa.Column("revoked_at", Time),
    sa.Column("revoked_by", sa.Text),
    sa.Column("oidc_issuer", sa.Text),
    sa.Column("oidc_claims", JSONB),
    sa.UniqueConstraint("hash", name="tokens_hash"),
)

passes = sa.Table(
    "passes",
    metadata,
    sa.Column("hash", sa.LargeBinary, primary_key=True),
    sa.Column("token", Name, nullable=False),  # a token's id, or with `rules` a person's name
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("expires_at", Time, nullable=False),
    sa.Column("rules", sa.ARRAY(sa.Text)),
)

# Of `api.access.oidc.stored_keys`, which only a replica that trusts an issuer loads.
issuer_keys = sa.Table(
    "issuer_keys",
    metadata,
    sa.Column("issuer", Name, primary_key=True),
    sa.Column("keys", sa.LargeBinary, nullable=False),
    sa.Column("fetched_at", Time, nullable=False),
)

# Replicas of 0.1 know no rules. They would take a null hash for a certificate's, and this is no secret's digest.
_RULE = b"rule "
_VIEW = (
    "id, name, role, cluster, queue, hash IS NULL, created_at, created_by, expires_at, revoked_at, revoked_by, "
    "oidc_issuer, oidc_claims"
)


def _view(row: Row) -> TokenView:
    values: list[Any] = [value.astimezone(UTC) if isinstance(value, datetime) else value for value in row]
    return TokenView(*values)


async def _insert(connection: Connection, wanted: NewToken, by: str, secret: str | None) -> list[Row]:
    id = secrets.token_hex(8)
    return await connection.rows(
        "INSERT INTO gpuledger.tokens "
        "(id, hash, name, role, cluster, queue, expires_at, created_at, created_by, oidc_issuer, oidc_claims) "
        "VALUES (%(id)s, %(hash)s, %(name)s, %(role)s, %(cluster)s, %(queue)s, %(expires_at)s, now(), %(by)s, "
        "%(oidc_issuer)s, %(oidc_claims)s) "
        f"ON CONFLICT (hash) DO NOTHING RETURNING {_VIEW}",
        asdict(wanted)
        | {
            "id": id,
            "hash": _RULE + id.encode() if wanted.oidc_issuer else secret and digest(secret.encode()),
            "oidc_claims": Jsonb(wanted.oidc_claims) if wanted.oidc_claims else None,
            "expires_at": wanted.expires_at and wanted.expires_at.astimezone(UTC),
            "by": by,
        },
    )


async def create(connection: Connection, wanted: NewToken, by: str) -> CreatedToken:
    if wanted.expires_at is not None and wanted.expires_at <= datetime.now(UTC):
        raise Invalid("`expires_at` has already passed.")
    secret = None if wanted.certificate or wanted.oidc_issuer else new_secret()
    (row,) = await _insert(connection, wanted, by, secret)
    return CreatedToken(**asdict(_view(row)), token=secret)


async def register_admin(connection: Connection, secret: str) -> None:
    """Let in a secret that was made elsewhere. One that has been revoked stays revoked."""
    await _insert(connection, NewToken("admin", "admin"), "gpuledger", secret)


async def listed(connection: Connection, after: str = "", limit: int | None = None) -> list[TokenView]:
    query = f"SELECT {_VIEW} FROM gpuledger.tokens WHERE id > %s ORDER BY id LIMIT %s"
    return [_view(row) for row in await connection.rows(query, [after, limit])]


async def revoke(connection: Connection, id: str, by: str) -> TokenView:
    row = await connection.row(
        "UPDATE gpuledger.tokens SET revoked_at = coalesce(revoked_at, now()), revoked_by = coalesce(revoked_by, %s) "
        f"WHERE id = %s RETURNING {_VIEW}",
        [by, id],
    )
    if row is None:
        raise NotFound("There is no token with that id. `gpuledger token list` shows them.")
    return _view(row)


async def revoke_of_cluster(connection: Connection, cluster: str, by: str) -> int:
    """Those that are limited to it, and with them their passes. Returns how many were not revoked before."""
    query = "UPDATE gpuledger.tokens SET revoked_at = now(), revoked_by = %s WHERE cluster = %s AND revoked_at IS NULL"
    return (await connection.execute(query, [by, cluster])).rowcount


async def issue_pass(
    connection: Connection, token: str, kind: PassKind, lasts: timedelta, rules: Sequence[str] | None = None
) -> str:
    """Signing in again and again ends the oldest sessions, so the table stays small."""
    secret = new_secret()
    await connection.execute(
        "WITH old AS (DELETE FROM gpuledger.passes WHERE expires_at < now() OR hash IN ("
        " SELECT hash FROM gpuledger.passes WHERE token = %(token)s AND kind = %(kind)s"
        f" ORDER BY expires_at DESC OFFSET {PASSES_PER_TOKEN - 1})) "
        "INSERT INTO gpuledger.passes VALUES (%(hash)s, %(token)s, %(kind)s, now() + %(lasts)s, %(rules)s)",
        {"hash": digest(secret.encode()), "token": token, "kind": kind, "lasts": lasts, "rules": rules and list(rules)},
    )
    return secret


async def end_session(connection: Connection, secret: bytes) -> None:
    await connection.execute("DELETE FROM gpuledger.passes WHERE hash = %s AND kind = 'session'", [digest(secret)])


async def version(connection: Connection) -> object:
    """A value that changes with any row, even one that was changed by hand."""
    return await connection.row(
        "SELECT count(*), sum(hashtextextended(changed::text, 0)) FROM "
        "(SELECT xmin AS changed FROM gpuledger.tokens UNION ALL SELECT xmin FROM gpuledger.passes) AS rows"
    )


async def live(connection: Connection) -> list[tuple[TokenView, str, bytes | None, datetime | None]]:
    """Every way in, oldest token first: the token, `token` or the kind of pass, its hash and its end."""
    rows = await connection.rows(
        f"SELECT {_VIEW}, kind, secret, ends FROM gpuledger.tokens, LATERAL ("
        " SELECT 'token' AS kind, hash AS secret, expires_at AS ends UNION ALL"
        " SELECT kind, hash, least(expires_at, tokens.expires_at) FROM gpuledger.passes WHERE token = id) AS ways "
        "WHERE revoked_at IS NULL AND (ends IS NULL OR ends > now()) ORDER BY created_at"
    )
    return [(_view(row[:-3]), row[-3], row[-2], row[-1]) for row in rows]


async def sessions_of_people(connection: Connection) -> list[Row]:
    """Each one's hash, the person's name, the ids of the rules that they met at sign-in, and its end."""
    query = "SELECT hash, token, rules, expires_at FROM gpuledger.passes WHERE rules IS NOT NULL AND expires_at > now()"
    return await connection.rows(query)
