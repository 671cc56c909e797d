"""The log's tables. Everything of the ledger's lives in one Postgres schema, so it can share a database."""

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql as pg

SCHEMA = "gpuledger"
metadata = sa.MetaData(schema=SCHEMA)

Name = sa.Text(collation="C")
"""Compared and sorted by byte, whatever the database's locale."""

Time = sa.DateTime(timezone=True)

BLOCK_BITS = 14
"""Two indexes have an event's block of 2^14 positions in place of its `seq`, so that Postgres stores each key once."""

_BLOCK = sa.text(f"(seq >> {BLOCK_BITS})")


clusters = sa.Table(
    "clusters",
    metadata,
    sa.Column("id", sa.Integer, sa.Identity(), primary_key=True),
    sa.Column("name", Name, nullable=False),
    # The head of the log, and the fence: an append must match all three.
    sa.Column("epoch", sa.BigInteger, nullable=False),
    sa.Column("seq", sa.BigInteger, nullable=False),
    sa.Column("hash", sa.LargeBinary, nullable=False),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("pause_reason", sa.Text),
    # The lease. `holder` is a replica's random key, on which it keeps an advisory lock if `hinted`.
    sa.Column("leader", sa.Text),
    sa.Column("holder", sa.BigInteger),
    sa.Column("hinted", sa.Boolean),
    sa.Column("lease_until", Time),
    sa.UniqueConstraint("name", name="clusters_name"),
)

terms = sa.Table(
    "terms",
    metadata,
    sa.Column("cluster", sa.Integer, primary_key=True),
    sa.Column("epoch", sa.BigInteger, primary_key=True),
    sa.Column("leader", sa.Text, nullable=False),
    sa.Column("started_at", Time, nullable=False),
    sa.Column("seq", sa.BigInteger, nullable=False),
)

events = sa.Table(
    "events",
    metadata,
    sa.Column("cluster", sa.Integer, primary_key=True),
    sa.Column("seq", sa.BigInteger, primary_key=True),
    # These repeat what `body` says or implies, to find events by.
    sa.Column("time", Time, nullable=False),
    sa.Column("type", Name, nullable=False),
    sa.Column("subject", Name, nullable=False),
    sa.Column("node", Name),
    sa.Column("devices", pg.ARRAY(sa.Text)),
    sa.Column("queue", Name),
    sa.Column("application", Name),
    sa.Column("hash", sa.LargeBinary, nullable=False),
    # The very bytes that were hashed: `json` keeps them, where `jsonb` would reorder keys.
    sa.Column("body", pg.JSON),
    # In place of `body` and `devices`: see `ledger.log.packing`.
    sa.Column("packed", sa.LargeBinary),
    sa.Column("actor", sa.Text),
    sa.Column("device_keys", sa.LargeBinary),
    # Ids come in no order, so this index must stay in memory: without `seq`, it stores each only once. A query that
    # says `cluster + 0` can use no other index, whatever the planner believed when the log was small.
    sa.Index("events_subject", "subject", sa.text("(cluster + 0)")),
    sa.Index("events_by_node", "cluster", "node", _BLOCK, postgresql_where=sa.text("node IS NOT NULL")),
    sa.Index("events_by_type", "cluster", "type", _BLOCK),
    sa.Index(
        "events_application", "cluster", "application", "seq", postgresql_where=sa.text("application IS NOT NULL")
    ),
    sa.Index("events_inventory", "devices", postgresql_using="gin", postgresql_where=sa.text("type = 'node.declared'")),
)

snapshots = sa.Table(
    "snapshots",
    metadata,
    sa.Column("cluster", sa.Integer, primary_key=True),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("seq", sa.BigInteger, primary_key=True),
    sa.Column("hash", sa.LargeBinary, nullable=False),
    sa.Column("checksum", sa.LargeBinary, nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),
)

# A projection's rows are keyed by a generation, not by the cluster. A rebuild fills a new generation beside the
# one that is serving, and swaps them by changing only this table.
generations = sa.Table(
    "generations",
    metadata,
    sa.Column("id", sa.Integer, sa.Identity(), primary_key=True),
    sa.Column("cluster", sa.Integer, nullable=False),
    sa.Column("projection", Name, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("serving", sa.Boolean, nullable=False),
    sa.Index("generations_serving", "cluster", "projection", unique=True, postgresql_where=sa.text("serving")),
)

# The generations that a cluster's leader fills in the background, and the event up to which they are written.
builds = sa.Table(
    "builds",
    metadata,
    sa.Column("cluster", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("generations", pg.ARRAY(sa.Integer), nullable=False),
    sa.Column("seq", sa.BigInteger, nullable=False),
)

# Clusters that were deleted, under the keys that they had, which are never used again.
deletions = sa.Table(
    "deletions",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("name", Name, nullable=False),
    sa.Column("seq", sa.BigInteger, nullable=False),
    sa.Column("hash", sa.LargeBinary, nullable=False),
    sa.Column("tokens", sa.Integer, nullable=False),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("system_user_name", sa.Text, nullable=False),
    sa.Column("archive", sa.Text),
    sa.Column("deleted_at", Time, nullable=False),
    sa.Column("finished_at", Time),
)

incarnations = sa.Table("incarnations", metadata, sa.Column("settled", Name, primary_key=True))

# The log's archived start: see `ledger.log.archive`. Only the tables' owner writes these three.
segments = sa.Table(
    "segments",
    metadata,
    sa.Column("cluster", sa.Integer, primary_key=True),
    sa.Column("last_seq", sa.BigInteger, primary_key=True),
    # These repeat what the manifest says, to find segments by.
    sa.Column("first_seq", sa.BigInteger, nullable=False),
    sa.Column("last_time", Time, nullable=False),
    sa.Column("has_state", sa.Boolean, nullable=False),
    sa.Column("place", sa.Text, nullable=False),
    sa.Column("folder", sa.Text, nullable=False),
    sa.Column("manifest", sa.LargeBinary, nullable=False),
    # Its outline, with `steps` compressed.
    sa.Column("steps", sa.LargeBinary, nullable=False),
    sa.Column("marks", sa.LargeBinary, nullable=False),
    sa.Column("keys", pg.ARRAY(sa.Integer), nullable=False),
)

base_states = sa.Table(
    "base_states",
    metadata,
    sa.Column("cluster", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("body", sa.LargeBinary, nullable=False),
    # The base and the serving generations as of which a run made all rows small and gave back all disk.
    sa.Column("tidied", pg.ARRAY(sa.BigInteger)),
)

id_records = sa.Table(
    "id_records",
    metadata,
    sa.Column("cluster", sa.Integer, primary_key=True),
    sa.Column("segment", sa.BigInteger, primary_key=True),
    # The block's place in its segment. A queue's path can be too long for a key.
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("first_id", Name, nullable=False),
    sa.Column("last_id", Name, nullable=False),
    sa.Column("ids", pg.ARRAY(sa.Integer), nullable=False),
    sa.Column("names", pg.ARRAY(sa.Integer), nullable=False),
    sa.Column("body", sa.LargeBinary, nullable=False),
    sa.Index("id_records_ids", "ids", postgresql_using="gin"),
)

# Why a cluster's leader cannot build or repair its projections, so that every replica can say.
stalls = sa.Table(
    "stalls",
    metadata,
    sa.Column("cluster", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("reason", sa.Text, nullable=False),
)
