"""Who asked for each grant, which the line sums recent use by."""

from alembic import op

revision = "0011"
down_revision = "0010"

# Commits queue behind a request for the lock, so it is withdrawn while a long query holds the table.
COLUMN = """
DO $$ BEGIN
    SET LOCAL lock_timeout = '100ms';
    LOOP
        BEGIN
            ALTER TABLE IF EXISTS gpuledger.grants ADD asked_by TEXT;
            EXIT;
        EXCEPTION WHEN lock_not_available THEN
            PERFORM pg_sleep(0.5);
        END;
    END LOOP;
    SET LOCAL lock_timeout TO DEFAULT;
END $$;
"""


def upgrade() -> None:
    op.execute(COLUMN)
