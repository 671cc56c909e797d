"""The record of deleted clusters, which only the tables' owner writes and nobody removes."""

from alembic import op

revision = "0012"
down_revision = "0011"

TABLE = """
CREATE TABLE gpuledger.deletions (
    id INTEGER NOT NULL,
    name TEXT COLLATE "C" NOT NULL,
    seq BIGINT NOT NULL,
    hash BYTEA NOT NULL,
    tokens INTEGER NOT NULL,
    role TEXT NOT NULL,
    system_user_name TEXT NOT NULL,
    archive TEXT,
    deleted_at TIMESTAMPTZ NOT NULL,
    finished_at TIMESTAMPTZ,
    PRIMARY KEY (id)
);
"""

# Turning the log's trigger off for a deletion would lock every cluster's events. The search path is fixed, or a
# temporary table could stand in for the catalogue.
GUARDS = """
CREATE FUNCTION gpuledger.is_owner(relation oid) RETURNS boolean LANGUAGE sql STABLE
SET search_path = pg_catalog, pg_temp AS $$
    SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = relation
$$;

CREATE FUNCTION gpuledger.is_deleting_a_cluster(relation oid) RETURNS boolean LANGUAGE sql STABLE
SET search_path = pg_catalog, pg_temp AS $$
    SELECT gpuledger.is_owner(relation) AND EXISTS (
        SELECT FROM gpuledger.deletions
        WHERE id::text = current_setting('gpuledger.deleting', true) AND id NOT IN (SELECT id FROM gpuledger.clusters)
    )
$$;

CREATE OR REPLACE FUNCTION gpuledger.refuse_change() RETURNS trigger LANGUAGE plpgsql
SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_OP = 'DELETE' AND gpuledger.is_deleting_a_cluster(TG_RELID) THEN
        RETURN NULL;
    END IF;
    RAISE integrity_constraint_violation USING MESSAGE = 'the log is append-only: ' || TG_OP || ' is refused';
END $$;

CREATE FUNCTION gpuledger.keep_deletions() RETURNS trigger LANGUAGE plpgsql
SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_OP IN ('INSERT', 'UPDATE') AND gpuledger.is_owner(TG_RELID) THEN
        RETURN NULL;
    END IF;
    RAISE integrity_constraint_violation USING MESSAGE = 'the record of deletions is kept: ' || TG_OP || ' is refused';
END $$;

CREATE TRIGGER deletions_are_kept BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON gpuledger.deletions
    FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.keep_deletions();
ALTER TABLE gpuledger.deletions ENABLE ALWAYS TRIGGER deletions_are_kept;
"""


def upgrade() -> None:
    op.execute(TABLE)
    op.execute(GUARDS)
