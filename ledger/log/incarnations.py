"""Telling that the database has come back, after which it may have lost events.

An incarnation lasts from a start of Postgres, a failover or a restore until the next. It is settled once a replica has
waited a whole lease in it, in which any replica that saw lost events could pause their cluster.
"""

from ledger.log.database import Connection

CURRENT = """concat_ws(' ', extract(epoch FROM pg_postmaster_start_time()),
    (SELECT oid FROM pg_database WHERE datname = current_database()), 'gpuledger.clusters'::regclass::oid)"""
"""SQL for the incarnation. A dump that is loaded into a running Postgres changes one of the two oids."""


async def is_settled(connection: Connection, incarnation: str) -> bool:
    return bool(await connection.value("SELECT true FROM gpuledger.incarnations WHERE settled = %s", [incarnation]))


async def settle(connection: Connection, incarnation: str) -> None:
    await connection.execute(
        f"""WITH earlier AS (DELETE FROM gpuledger.incarnations WHERE settled <> {CURRENT})
            INSERT INTO gpuledger.incarnations SELECT %(it)s WHERE %(it)s = {CURRENT} ON CONFLICT DO NOTHING""",
        {"it": incarnation},
    )
