"""Makes a database ready for replicas: its tables, their role's privileges, and the first tokens."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

import migrations
from api.access import store
from api.access.tokens import NewToken, TokenView, digest
from gpuledger.bootstrap.privileges import grant_new_tables
from gpuledger.errors import BadInput
from ledger.log import heads
from ledger.log.database import Connection, Database, Row
from ledger.log.errors import DatabaseUnreachable, ReadOnly
from migrations import log_indexes
from projections.upkeep.leading import create_cluster

log = logging.getLogger(__name__)

CREATED_BY = "bootstrap"
RETRY_SECONDS = 1
STATEMENT_SECONDS = 60


@dataclass(frozen=True)
class FirstToken:
    """One with no secret is a rule, or a certificate's name."""

    wanted: NewToken
    secret: str | None = field(default=None, repr=False)


async def prepare(replica_url: str, owner_url: str, tokens: Sequence[FirstToken]) -> None:
    """Waits for as long as Postgres is away or a standby, and says why each time that the reason changes."""
    reason = None
    while True:
        try:
            return await _prepare(replica_url, owner_url, tokens)
        except (DatabaseUnreachable, ReadOnly) as error:
            if reason != (reason := str(error)):
                log.warning("Waiting for the database. %s", reason)
        await asyncio.sleep(RETRY_SECONDS)


async def _prepare(replica_url: str, owner_url: str, tokens: Sequence[FirstToken]) -> None:
    role, database = await _who_and_where(replica_url)
    if owner_url != replica_url and (await _who_and_where(owner_url))[1] != database:
        raise BadInput("The owner's URL leads to another database than the replicas' URL. Nothing was changed.")
    migrations.upgrade(owner_url)
    async with await Database(owner_url).connect() as owner:
        with owner.deadline(STATEMENT_SECONDS):
            async with owner.transaction():
                # Replicas start together, and two grants on one table would collide.
                await owner.execute("SELECT pg_advisory_xact_lock(%s)", [migrations.LOCK_KEY])
                await grant_new_tables(owner, role)
                for token in tokens:
                    await _let_in(owner, token)
    log_indexes.try_to_build(owner_url)


async def _who_and_where(url: str) -> Row:
    """Two URLs may spell one database differently, so it is told by its name and its server's start."""
    async with await Database(url).connect() as connection:
        with connection.deadline(STATEMENT_SECONDS):
            (row,) = await connection.rows(
                "SELECT current_user::text, current_database() || ' ' || extract(epoch FROM pg_postmaster_start_time())"
            )
    return row


async def _let_in(connection: Connection, token: FirstToken) -> None:
    """Only the first time. What an admin has revoked stays revoked, and a cluster that was deleted stays deleted."""
    wanted = token.wanted
    if known := await _earlier(connection, token):
        if all(one.revoked_at for one in known):
            log.warning("The token %s (%s) has been revoked, and stays so.", known[0].name, known[0].id)
        return
    made = await store.create(connection, wanted, CREATED_BY)
    if token.secret:
        # The secret that `create` made up is never shown, and gives way to the one that was brought.
        replace = "UPDATE gpuledger.tokens SET hash = %s WHERE id = %s"
        await connection.execute(replace, [digest(token.secret.encode()), made.id])
    if wanted.cluster:
        await create_cluster(connection, wanted.cluster, await heads.format_in_use(connection))
    log.info("Let in %s as %s (token %s).", made.name, made.role, made.id)


async def _earlier(connection: Connection, token: FirstToken) -> list[TokenView]:
    every = await store.listed(connection)
    if token.secret:
        id = await connection.value("SELECT id FROM gpuledger.tokens WHERE hash = %s", [digest(token.secret.encode())])
        return [one for one in every if one.id == id]
    fields = NewToken.__struct_fields__
    return [one for one in every if all(getattr(one, name) == getattr(token.wanted, name) for name in fields)]
