"""What stays in Postgres of archived events, and the guards under which only those can leave the log."""

from alembic import op

revision = "0013"
down_revision = "0012"

TABLES = """
CREATE TABLE gpuledger.segments (
    cluster INTEGER NOT NULL,
    last_seq BIGINT NOT NULL,
    first_seq BIGINT NOT NULL,
    last_time TIMESTAMPTZ NOT NULL,
    has_state BOOLEAN NOT NULL,
    place TEXT NOT NULL,
    folder TEXT NOT NULL,
    manifest BYTEA NOT NULL,
    steps BYTEA NOT NULL,
    marks BYTEA NOT NULL,
    keys INTEGER[] NOT NULL,
    PRIMARY KEY (cluster, last_seq)
);
ALTER TABLE gpuledger.segments ALTER steps SET STORAGE EXTERNAL, ALTER marks SET STORAGE EXTERNAL;

CREATE TABLE gpuledger.base_states (
    cluster INTEGER NOT NULL,
    body BYTEA NOT NULL,
    tidied BIGINT[],
    PRIMARY KEY (cluster)
);

CREATE TABLE gpuledger.id_records (
    cluster INTEGER NOT NULL,
    segment BIGINT NOT NULL,
    number INTEGER NOT NULL,
    first_id TEXT COLLATE "C" NOT NULL,
    last_id TEXT COLLATE "C" NOT NULL,
    ids INTEGER[] NOT NULL,
    names INTEGER[] NOT NULL,
    body BYTEA NOT NULL,
    PRIMARY KEY (cluster, segment, number)
) WITH (toast_tuple_target = 4080);
CREATE INDEX id_records_ids ON gpuledger.id_records USING gin (ids) WITH (fastupdate = off);

CREATE TABLE gpuledger.stalls (
    cluster INTEGER NOT NULL,
    reason TEXT NOT NULL,
    PRIMARY KEY (cluster)
);
"""

# An event may be deleted once a segment accounts for it, or to be put back unchanged on another page.
# The check of inserts runs as the owner, since a replica that serves through the migration may not read `segments`.
# It names the schema even of its operators, in place of setting `search_path`, which would cost every commit.
GUARDS = """
CREATE FUNCTION gpuledger.is_archiving(relation oid) RETURNS boolean LANGUAGE sql STABLE
SET search_path = pg_catalog, pg_temp AS $$
    SELECT gpuledger.is_owner(relation) AND coalesce(current_setting('gpuledger.archiving', true) = 'on', false)
$$;

CREATE OR REPLACE FUNCTION gpuledger.refuse_change() RETURNS trigger LANGUAGE plpgsql
SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_OP = 'DELETE' AND (gpuledger.is_deleting_a_cluster(TG_RELID) OR gpuledger.is_archiving(TG_RELID)) THEN
        RETURN NULL;
    END IF;
    RAISE integrity_constraint_violation USING MESSAGE = 'the log is append-only: ' || TG_OP || ' is refused';
END $$;

CREATE FUNCTION gpuledger.refuse_loss() RETURNS trigger LANGUAGE plpgsql
SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF gpuledger.is_archiving(TG_RELID) AND EXISTS (
        SELECT FROM gone
        LEFT JOIN (SELECT cluster, max(last_seq) AS upto FROM gpuledger.segments GROUP BY cluster) AS archived
            USING (cluster)
        WHERE CASE WHEN gone.seq <= archived.upto THEN false ELSE NOT EXISTS (
            SELECT FROM gpuledger.events AS kept
            WHERE kept.cluster = gone.cluster AND kept.seq = gone.seq
              AND kept.hash = gone.hash AND kept.body::text = gone.body::text OFFSET 0
        ) END
    ) THEN
        RAISE integrity_constraint_violation
            USING MESSAGE = 'the log is append-only: DELETE of events that are not archived is refused';
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION gpuledger.refuse_archived_position() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    PERFORM FROM added, LATERAL (
        SELECT FROM gpuledger.segments
        WHERE cluster OPERATOR(pg_catalog.=) added.cluster AND last_seq OPERATOR(pg_catalog.>=) added.seq OFFSET 0
    ) AS archived;
    IF FOUND THEN
        RAISE integrity_constraint_violation
            USING MESSAGE = 'the log is append-only: INSERT at an archived position is refused';
    END IF;
    RETURN NULL;
END $$;
REVOKE EXECUTE ON FUNCTION gpuledger.refuse_archived_position FROM PUBLIC;

CREATE FUNCTION gpuledger.keep_for_the_archive() RETURNS trigger LANGUAGE plpgsql
SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF TG_OP = 'DELETE' AND gpuledger.is_deleting_a_cluster(TG_RELID)
        OR TG_OP = 'INSERT' AND gpuledger.is_archiving(TG_RELID)
        OR TG_OP = 'UPDATE' AND TG_TABLE_NAME = 'base_states' AND gpuledger.is_archiving(TG_RELID)
    THEN
        RETURN NULL;
    END IF;
    RAISE integrity_constraint_violation
        USING MESSAGE = 'only gpuledger archive writes ' || TG_TABLE_NAME || ': ' || TG_OP || ' is refused';
END $$;
"""

KEPT = """
CREATE TRIGGER {table}_are_kept BEFORE INSERT OR UPDATE OR DELETE OR TRUNCATE ON gpuledger.{table}
    FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.keep_for_the_archive();
ALTER TABLE gpuledger.{table} ENABLE ALWAYS TRIGGER {table}_are_kept;
"""

# Queries call these where they would otherwise give a part as the whole.
REFUSALS = """
CREATE FUNCTION gpuledger.lost_share_set(key jsonb, kind anyelement) RETURNS anyelement
LANGUAGE plpgsql STABLE PARALLEL SAFE COST 1 AS $$
BEGIN
    RAISE data_corrupted
        USING MESSAGE = 'the set of shares ' || key::text || ' of an ended grant is missing: run gpuledger rebuild';
END $$;

CREATE FUNCTION gpuledger.archived_allocations(cluster text, until timestamptz) RETURNS SETOF text
LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE ROWS 1 AS $$
BEGIN
    RAISE object_not_in_prerequisite_state USING
        MESSAGE = 'the allocations of cluster ' || cluster || ' that had ended by ' || until || ' are archived',
        HINT = 'Ask only for live ones, or use the view unarchived_allocations, the view grants or the API.';
END $$;
"""

# Commits queue behind a request for the lock, so it is withdrawn while a long transaction holds the table.
TRIGGER = """
DO $$ BEGIN
    SET LOCAL lock_timeout = '100ms';
    LOOP
        BEGIN
            CREATE TRIGGER events_are_never_lost AFTER DELETE ON gpuledger.events REFERENCING OLD TABLE AS gone
                FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.refuse_loss();
            ALTER TABLE gpuledger.events ENABLE ALWAYS TRIGGER events_are_never_lost;
            CREATE TRIGGER events_stay_archived AFTER INSERT ON gpuledger.events REFERENCING NEW TABLE AS added
                FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.refuse_archived_position();
            ALTER TABLE gpuledger.events ENABLE ALWAYS TRIGGER events_stay_archived;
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
    op.execute(GUARDS)
    for table in ("segments", "base_states", "id_records"):
        op.execute(KEPT.format(table=table))
    op.execute(REFUSALS)
    op.execute(TRIGGER)
