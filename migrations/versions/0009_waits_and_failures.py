"""What the reports of waits and failures read."""

from alembic import op

revision = "0009"
down_revision = "0008"

TABLES = """
CREATE TABLE gpuledger.waits (
    generation INTEGER NOT NULL,
    allocation TEXT COLLATE "C" NOT NULL,
    gave_up BOOLEAN NOT NULL,
    asked_at TIMESTAMP WITH TIME ZONE NOT NULL,
    ended_at TIMESTAMP WITH TIME ZONE NOT NULL,
    asked_milli INTEGER NOT NULL,
    queue TEXT COLLATE "C" NOT NULL,
    application TEXT COLLATE "C",
    labels JSONB,
    PRIMARY KEY (allocation, gave_up, generation)
);
CREATE INDEX waits_time ON gpuledger.waits (generation, ended_at, asked_at);

CREATE TABLE gpuledger.failures (
    generation INTEGER NOT NULL,
    allocation TEXT COLLATE "C" NOT NULL,
    attempt INTEGER NOT NULL,
    failed_at TIMESTAMP WITH TIME ZONE NOT NULL,
    kind TEXT NOT NULL,
    reason TEXT NOT NULL,
    actor TEXT NOT NULL,
    seq BIGINT NOT NULL,
    wasted BIGINT[] NOT NULL,
    PRIMARY KEY (allocation, attempt, generation)
);
CREATE INDEX failures_time ON gpuledger.failures (generation, failed_at);
"""

# Commits queue behind a request for the lock, so it is withdrawn while a long query holds the table.
COLUMNS = """
DO $$ BEGIN
    SET LOCAL lock_timeout = '100ms';
    LOOP
        BEGIN
            ALTER TABLE IF EXISTS gpuledger.grants
                ADD actor TEXT, ADD asked_milli INTEGER, ADD asked_at TIMESTAMP WITH TIME ZONE;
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
