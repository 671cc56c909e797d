"""Why a leader cannot build or repair projections. It is kept in Postgres, since any replica answers for `status`."""

from ledger.log.database import Connection


async def note(connection: Connection, cluster: int, reason: str) -> None:
    await connection.execute(
        """INSERT INTO gpuledger.stalls SELECT id, %s FROM gpuledger.clusters WHERE id = %s
           ON CONFLICT (cluster) DO UPDATE SET reason = excluded.reason""",
        [reason, cluster],
    )


async def end(connection: Connection, cluster: int) -> None:
    await connection.execute("DELETE FROM gpuledger.stalls WHERE cluster = %s", [cluster])


async def reason(connection: Connection, cluster: int) -> str | None:
    found: str | None = await connection.value("SELECT reason FROM gpuledger.stalls WHERE cluster = %s", [cluster])
    return found
