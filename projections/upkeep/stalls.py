"""Why a leader cannot build or repair projections. It is kept in Postgres, since any replica answers for `status`."""

from ledger.log.database import Connection
from ledger.log.heads import Head


async def note(connection: Connection, head: Head, reason: str) -> None:
    """Only within the head's epoch. A swap raises that and ends the stall, so no late word of a failure outlives it."""
    await connection.execute(
        """INSERT INTO gpuledger.stalls SELECT id, %s FROM gpuledger.clusters WHERE id = %s AND epoch = %s FOR SHARE
           ON CONFLICT (cluster) DO UPDATE SET reason = excluded.reason""",
        [reason, head.id, head.epoch],
    )


async def end(connection: Connection, cluster: int) -> None:
    await connection.execute("DELETE FROM gpuledger.stalls WHERE cluster = %s", [cluster])


async def reason(connection: Connection, cluster: int) -> str | None:
    found: str | None = await connection.value("SELECT reason FROM gpuledger.stalls WHERE cluster = %s", [cluster])
    return found
