"""Indexes of events by type and by node. A log too long to index in a moment is left to `migrations/log_indexes.py`."""

from alembic import op

revision = "0015"
down_revision = "0014"

# Commits queue behind a request for the lock, so it is withdrawn while a long query holds the table.
INDEXES = """
DO $$ BEGIN
    SET LOCAL lock_timeout = '100ms';
    WHILE pg_relation_size('gpuledger.events') <= 8 * 1024 * 1024 LOOP
        BEGIN
            DROP INDEX IF EXISTS gpuledger.events_node;
            CREATE INDEX events_by_node ON gpuledger.events (cluster, node, (seq >> 14)) WHERE node IS NOT NULL;
            CREATE INDEX events_by_type ON gpuledger.events (cluster, type, (seq >> 14));
            EXIT;
        EXCEPTION WHEN lock_not_available THEN
            PERFORM pg_sleep(0.5);
        END;
    END LOOP;
    SET LOCAL lock_timeout TO DEFAULT;
END $$;
"""


def upgrade() -> None:
    op.execute(INDEXES)
