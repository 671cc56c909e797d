"""The shares of archived grants. They are two fifths of a row and mostly repeat, so each different list is kept once.

The row's `shares` is then a number, the list's key. SQL that takes it for a list fails, and gives no wrong sum.
"""

SHARES = """CASE WHEN jsonb_typeof(shares) = 'array' THEN shares ELSE (
    SELECT listed FROM gpuledger.share_sets AS one(key, owner, listed) WHERE one.key = shares::bigint
) END"""
"""SQL for the shares of a row of `gpuledger.grants`."""

_KEY = "hashtextextended(g.shares::text, %(cluster)s)"
_ENDED = """g.seq > %(after)s AND g.seq <= %(upto)s AND g.generation + 0 = %(generation)s
    AND g.ended_seq <= %(base)s AND jsonb_typeof(g.shares) = 'array' AND g.shares <> '[]'"""

LIST = f"""
INSERT INTO gpuledger.share_sets SELECT {_KEY}, %(cluster)s, g.shares FROM gpuledger.grants AS g WHERE {_ENDED}
ON CONFLICT DO NOTHING
"""
# Of two lists with one key, the second stays in its rows.
REFER = f"""
UPDATE gpuledger.grants AS g SET shares = to_jsonb({_KEY}) WHERE {_ENDED}
  AND g.shares::text = (SELECT one.shares::text FROM gpuledger.share_sets AS one
                        WHERE one.key = {_KEY} AND one.cluster = %(cluster)s)
"""
