"""The shares and devices of ended grants. They are half of a row and mostly repeat, so each set is kept once.

The row's `shares` is then the set's key, and its `devices` are empty. So queries read `GRANT_ROWS`, and not the table.
"""

import msgspec

from ledger.core.state.records import lineage_of
from ledger.log.database import Connection
from projections.read_models.grant_rows import RatedShare, grants, key_of

CHECKED_AT_ONCE = 5_000
_decode = msgspec.json.Decoder(tuple[RatedShare, ...]).decode


def _whole(column: str) -> str:
    """SQL for a column of the table, as an open grant has it. It raises if the row's set is missing."""
    if column not in ("shares", "devices"):
        return column
    return f"""CASE WHEN jsonb_typeof(shares) = 'array' THEN {column} ELSE coalesce((
        SELECT its_{column} FROM gpuledger.grant_shares AS one(owner, key, its_shares, its_devices)
        WHERE one.owner = generation AND one.key = shares ->> 0
    ), gpuledger.lost_share_set(shares, {column})) END AS {column}"""


GRANT_ROWS = f"(SELECT {', '.join(_whole(column.name) for column in grants.columns)} FROM gpuledger.grants) AS grants"
"""SQL in place of the table. It is planned with the same indexes, and looks up a set only where a query uses it."""

_SERVING = "(SELECT id FROM gpuledger.generations WHERE cluster = %(cluster)s AND projection = 'grants' AND serving)"
_NEXT_SETS = f"""
SELECT key, shares::json, devices FROM gpuledger.grant_shares WHERE generation = {_SERVING} AND key > %(after)s
ORDER BY key LIMIT {CHECKED_AT_ONCE}
"""
_FIRST_LOST = f"""
SELECT min(g.seq + 0) FROM gpuledger.grants AS g
WHERE generation = {_SERVING} AND jsonb_typeof(g.shares) <> 'array' AND NOT EXISTS (
    SELECT FROM gpuledger.grant_shares AS one
    WHERE one.generation = g.generation AND one.key = g.shares ->> 0 AND one.key <> ALL(%(changed)s::text[])
)
"""


async def first_lost(connection: Connection, cluster: int) -> int | None:
    """The first grant whose set is missing, or is not what its key says. Call it inside a transaction."""
    await connection.execute("SET LOCAL enable_seqscan = on; SET LOCAL statement_timeout = 0")
    after, changed = "", list[str]()
    while sets := await connection.rows(_NEXT_SETS, {"cluster": cluster, "after": after}):
        changed += [key for key, shares, devices in sets if not _is_sound(key, shares, devices)]
        after = sets[-1][0]
    seq: int | None = await connection.value(_FIRST_LOST, {"cluster": cluster, "changed": changed})
    return seq


def _is_sound(key: str, stored: bytes, devices: list[str]) -> bool:
    try:
        shares = _decode(stored)
    except msgspec.ValidationError:
        return False
    return key == key_of(msgspec.json.encode(shares)) and devices == lineage_of(shares)
