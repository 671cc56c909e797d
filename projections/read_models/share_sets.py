"""The shares and devices of archived grants. They are half of a row and mostly repeat, so each set is kept once.

The row's `shares` is then the set's key, and its `devices` are empty. So queries read `GRANT_ROWS`, and not the table.
"""

from ledger.log.database import Connection
from projections.read_models.grant_rows import grants


def whole(column: str) -> str:
    """SQL for a column of the table, as it was written. It raises if the row's set is missing."""
    if column not in ("shares", "devices"):
        return column
    return f"""CASE WHEN jsonb_typeof(shares) = 'array' THEN {column} ELSE coalesce((
        SELECT its_{column} FROM gpuledger.share_sets AS one(key, owner, its_shares, its_devices)
        WHERE one.key = shares::bigint
    ), gpuledger.lost_share_set(shares, {column})) END AS {column}"""


GRANT_ROWS = f"(SELECT {', '.join(whole(column.name) for column in grants.columns)} FROM gpuledger.grants) AS grants"
"""SQL in place of the table. It is planned with the same indexes, and looks up a set only where a query uses it."""

_KEY = "hashtextextended(g.shares::text, %(cluster)s)"
_ENDED = """g.seq > %(after)s AND g.seq <= %(upto)s AND g.generation + 0 = %(generation)s
    AND g.ended_seq <= %(base)s AND jsonb_typeof(g.shares) = 'array' AND g.shares <> '[]'"""

LIST = f"""
INSERT INTO gpuledger.share_sets SELECT {_KEY}, %(cluster)s, g.shares, g.devices FROM gpuledger.grants AS g
WHERE {_ENDED} ON CONFLICT DO NOTHING
"""
# Of two sets with one key, the second stays in its rows.
REFER = f"""
UPDATE gpuledger.grants AS g SET shares = to_jsonb({_KEY}), devices = '{{}}' WHERE {_ENDED} AND (
    SELECT (one.cluster, one.shares::text, one.devices) = (%(cluster)s, g.shares::text, g.devices)
    FROM gpuledger.share_sets AS one WHERE one.key = {_KEY}
)
"""

_FIRST_LOST = """
SELECT min(g.seq + 0) FROM gpuledger.grants AS g
WHERE generation IN (SELECT id FROM gpuledger.generations WHERE cluster = %(cluster)s AND serving)
  AND jsonb_typeof(g.shares) <> 'array' AND NOT EXISTS (
      SELECT FROM gpuledger.share_sets AS one
      WHERE to_jsonb(one.key) = g.shares AND one.key = hashtextextended(one.shares::text, %(cluster)s)
  )
"""


async def first_lost(connection: Connection, cluster: int) -> int | None:
    """The first grant whose set is missing, or has other shares than its key says. Call it inside a transaction."""
    await connection.execute("SET LOCAL enable_seqscan = on; SET LOCAL statement_timeout = 0")
    seq: int | None = await connection.value(_FIRST_LOST, {"cluster": cluster})
    return seq
