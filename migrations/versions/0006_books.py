"""What grants and conflicts need to be told as they were known at any event."""

from alembic import op

revision = "0006"
down_revision = "0005"

TABLES = """
CREATE TABLE gpuledger.device_homes (
    generation INTEGER NOT NULL,
    device TEXT COLLATE "C" NOT NULL,
    node TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (device, generation, node)
);
CREATE INDEX device_homes_generation ON gpuledger.device_homes (generation);
"""

# Commits queue behind a request for the lock, so it is withdrawn while a long query holds the table. A table that was
# dropped is made again, whole, by the next leader.
COLUMNS = """
DO $$ BEGIN
    SET LOCAL lock_timeout = '100ms';
    LOOP
        BEGIN
            ALTER TABLE IF EXISTS gpuledger.grants
                ADD bound_seq BIGINT, ADD ended_seq BIGINT, ADD corrected_seq BIGINT, ADD former JSONB,
                ADD late_until TIMESTAMP WITH TIME ZONE;
            ALTER TABLE IF EXISTS gpuledger.conflicts ADD closed_seq BIGINT;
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
    op.execute(COLUMNS)
