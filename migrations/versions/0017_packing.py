"""Room for packed events, and one copy of each set of shares that ended grants have. No stored row changes."""

from alembic import op

revision = "0017"
down_revision = "0016"

TABLES = """
CREATE TABLE gpuledger.grant_shares_parent (generation INTEGER, key TEXT COLLATE "C", shares JSONB, devices TEXT[]);
CREATE TABLE gpuledger.grant_shares (
    generation INTEGER NOT NULL,
    key TEXT COLLATE "C" NOT NULL,
    shares JSONB NOT NULL,
    devices TEXT[] NOT NULL,
    PRIMARY KEY (generation, key)
);
ALTER TABLE gpuledger.grant_shares INHERIT gpuledger.grant_shares_parent;
"""

# Commits queue behind a request for the lock, so it is withdrawn while a long query holds the table.
# The rebuild of format 1 cannot read a packed event, so it is now refused before it begins.
COLUMNS = """
DO $$ BEGIN
    SET LOCAL lock_timeout = '100ms';
    LOOP
        BEGIN
            ALTER TABLE gpuledger.events
                ALTER body DROP NOT NULL, ADD packed BYTEA, ADD actor TEXT, ADD device_keys BYTEA;
            CREATE TRIGGER generations_begin_in_their_format BEFORE INSERT ON gpuledger.generations
                FOR EACH ROW EXECUTE FUNCTION gpuledger.refuse_older_swap();
            EXIT;
        EXCEPTION WHEN lock_not_available THEN
            PERFORM pg_sleep(0.5);
        END;
    END LOOP;
    SET LOCAL lock_timeout TO DEFAULT;
END $$;
"""

GUARD = """
CREATE OR REPLACE FUNCTION gpuledger.refuse_loss() RETURNS trigger LANGUAGE plpgsql
SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF gpuledger.is_archiving(TG_RELID) AND EXISTS (
        SELECT FROM gone
        LEFT JOIN (SELECT cluster, max(last_seq) AS upto FROM gpuledger.segments GROUP BY cluster) AS archived
            USING (cluster)
        WHERE CASE WHEN gone.seq <= archived.upto THEN false ELSE NOT EXISTS (
            SELECT FROM gpuledger.events AS kept
            WHERE kept.cluster = gone.cluster AND kept.seq = gone.seq AND kept.hash = gone.hash
              AND (kept.body::text, kept.packed) IS NOT DISTINCT FROM (gone.body::text, gone.packed) OFFSET 0
        ) END
    ) THEN
        RAISE integrity_constraint_violation
            USING MESSAGE = 'the log is append-only: DELETE of events that are not archived is refused';
    END IF;
    RETURN NULL;
END $$;
"""


def upgrade() -> None:
    for script in (TABLES, GUARD, COLUMNS):
        op.execute(script)
