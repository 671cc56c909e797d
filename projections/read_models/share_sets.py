"""The shares and devices of archived grants. They are half of a row and mostly repeat, so each set is kept once.

The row's `shares` is then the set's key, and its `devices` are empty. So queries read `GRANT_ROWS`, and not the table.
"""

from projections.read_models.grant_rows import grants


def whole(column: str) -> str:
    """SQL for a column of the table, as it was written."""
    if column not in ("shares", "devices"):
        return column
    return f"""CASE WHEN jsonb_typeof(shares) = 'array' THEN {column} ELSE (
        SELECT its_{column} FROM gpuledger.share_sets AS one(key, owner, its_shares, its_devices)
        WHERE one.key = shares::bigint
    ) END AS {column}"""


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
