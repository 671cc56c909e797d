"""Each issuer's public keys as last fetched, for a replica that starts while the issuer is down."""

from datetime import datetime

from ledger.log.database import Database

SECONDS = 3


async def keep(database: Database, issuer: str, keys: bytes, fetched_at: datetime) -> None:
    async with database.reader(SECONDS) as connection:
        await connection.execute(
            "INSERT INTO gpuledger.issuer_keys VALUES (%s, %s, %s) ON CONFLICT (issuer) DO UPDATE "
            "SET keys = excluded.keys, fetched_at = excluded.fetched_at "
            "WHERE issuer_keys.fetched_at < excluded.fetched_at",
            [issuer, keys, fetched_at],
        )


async def newer(database: Database, issuer: str, than: datetime) -> tuple[bytes, datetime] | None:
    async with database.reader(SECONDS) as connection:
        query = "SELECT keys, fetched_at FROM gpuledger.issuer_keys WHERE issuer = %s AND fetched_at > %s"
        row = await connection.row(query, [issuer, than])
    return None if row is None else (row[0], row[1])
