"""Empty parents of the tables that the SQL views show. See `projections/read_models/parents.py`."""

from alembic import op

revision = "0008"
down_revision = "0007"

TABLES = """
CREATE TABLE gpuledger.grants_parent (
    generation INTEGER,
    seq BIGINT,
    granted_at TIMESTAMPTZ,
    bound_at TIMESTAMPTZ,
    ended_at TIMESTAMPTZ,
    span INTEGER,
    attempt INTEGER,
    assumed BOOLEAN,
    conflicted BOOLEAN,
    allocation TEXT COLLATE "C",
    name TEXT,
    queue TEXT COLLATE "C",
    application TEXT COLLATE "C",
    labels JSONB,
    node TEXT COLLATE "C",
    devices TEXT[],
    shares JSONB,
    reason TEXT,
    bound_seq BIGINT,
    ended_seq BIGINT,
    corrected_seq BIGINT,
    former JSONB,
    late_until TIMESTAMPTZ
);

CREATE TABLE gpuledger.allocations_parent (
    generation INTEGER,
    id TEXT COLLATE "C",
    seq BIGINT,
    live BOOLEAN,
    owes_undo BOOLEAN,
    revived BOOLEAN,
    state TEXT,
    queue TEXT COLLATE "C",
    node TEXT COLLATE "C",
    devices TEXT[],
    application TEXT COLLATE "C",
    short_name TEXT COLLATE "C",
    labels JSONB,
    view JSON
);

CREATE TABLE gpuledger.devices_parent (
    generation INTEGER,
    id TEXT COLLATE "C",
    node TEXT COLLATE "C",
    model TEXT,
    free BOOLEAN,
    milli INTEGER,
    memory_mib BIGINT,
    slots INTEGER,
    used_milli INTEGER,
    used_memory_mib BIGINT,
    used_slots INTEGER,
    largest_milli INTEGER,
    view JSON
);
"""

# Commits queue behind a request for a lock, so all three are given up while a long query holds any of the tables.
CHILDREN = """
DO $$ BEGIN
    SET LOCAL lock_timeout = '100ms';
    LOOP
        BEGIN
            ALTER TABLE IF EXISTS gpuledger.devices INHERIT gpuledger.devices_parent;
            ALTER TABLE IF EXISTS gpuledger.allocations INHERIT gpuledger.allocations_parent;
            ALTER TABLE IF EXISTS gpuledger.grants INHERIT gpuledger.grants_parent;
            EXIT;
        EXCEPTION WHEN lock_not_available THEN
            PERFORM pg_sleep(0.5);
        END;
    END LOOP;
    SET LOCAL lock_timeout TO DEFAULT;
END $$;
"""


def upgrade() -> None:
    op.execute(TABLES)
    op.execute(CHILDREN)
