SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA gpuledger;

CREATE FUNCTION gpuledger.archived_allocations(cluster text, until timestamp with time zone) RETURNS SETOF text
    LANGUAGE plpgsql STABLE STRICT ROWS 1 PARALLEL SAFE
    AS $$
BEGIN
    RAISE object_not_in_prerequisite_state USING
        MESSAGE = 'the allocations of cluster ' || cluster || ' that had ended by ' || until || ' are archived',
        HINT = 'Ask only for live ones, or use the view unarchived_allocations, the view grants or the API.';
END $$;

CREATE FUNCTION gpuledger.is_archiving(relation oid) RETURNS boolean
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT gpuledger.is_owner(relation) AND coalesce(current_setting('gpuledger.archiving', true) = 'on', false)
$$;

CREATE FUNCTION gpuledger.is_deleting_a_cluster(relation oid) RETURNS boolean
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT gpuledger.is_owner(relation) AND EXISTS (
        SELECT FROM gpuledger.deletions
        WHERE id::text = current_setting('gpuledger.deleting', true) AND id NOT IN (SELECT id FROM gpuledger.clusters)
    )
$$;

CREATE FUNCTION gpuledger.is_owner(relation oid) RETURNS boolean
    LANGUAGE sql STABLE
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
    SELECT pg_has_role(relowner, 'USAGE') FROM pg_class WHERE oid = relation
$$;

CREATE FUNCTION gpuledger.keep_deletions() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    IF TG_OP IN ('INSERT', 'UPDATE') AND gpuledger.is_owner(TG_RELID) THEN
        RETURN NULL;
    END IF;
    RAISE integrity_constraint_violation USING MESSAGE = 'the record of deletions is kept: ' || TG_OP || ' is refused';
END $$;

CREATE FUNCTION gpuledger.keep_for_the_archive() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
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

CREATE FUNCTION gpuledger.lost_share_set(key jsonb, kind anyelement) RETURNS anyelement
    LANGUAGE plpgsql STABLE COST 1 PARALLEL SAFE
    AS $$
BEGIN
    RAISE data_corrupted
        USING MESSAGE = 'the set of shares ' || key::text || ' of an archived grant is missing: run gpuledger rebuild';
END $$;

CREATE FUNCTION gpuledger.refuse_archived_position() RETURNS trigger
    LANGUAGE plpgsql SECURITY DEFINER
    AS $$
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

CREATE FUNCTION gpuledger.refuse_change() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    IF TG_OP = 'DELETE' AND (gpuledger.is_deleting_a_cluster(TG_RELID) OR gpuledger.is_archiving(TG_RELID)) THEN
        RETURN NULL;
    END IF;
    RAISE integrity_constraint_violation USING MESSAGE = 'the log is append-only: ' || TG_OP || ' is refused';
END $$;

CREATE FUNCTION gpuledger.refuse_loss() RETURNS trigger
    LANGUAGE plpgsql
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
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

CREATE FUNCTION gpuledger.refuse_older_swap() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    head record;
BEGIN
    SELECT name, format INTO head FROM gpuledger.clusters WHERE id = NEW.cluster;
    IF head.format > coalesce(nullif(current_setting('gpuledger.format', true), ''), '1')::integer THEN
        RAISE EXCEPTION USING MESSAGE =
            concat('Cluster ', head.name, ' is in format ', head.format, ', which needs a newer gpu-ledger.');
    END IF;
    RETURN NEW;
END $$;

CREATE FUNCTION gpuledger.require_rows(changed bigint, expected integer) RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF changed <> expected THEN
        RAISE integrity_constraint_violation USING MESSAGE = 'a projection lacks rows that it should have';
    END IF;
    RETURN true;
END $$;

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE gpuledger.alembic_version (
    version_num character varying(32) NOT NULL
);

CREATE TABLE gpuledger.allocations_parent (
    generation integer,
    id text COLLATE pg_catalog."C",
    seq bigint,
    live boolean,
    owes_undo boolean,
    revived boolean,
    state text,
    queue text COLLATE pg_catalog."C",
    node text COLLATE pg_catalog."C",
    devices text[],
    application text COLLATE pg_catalog."C",
    short_name text COLLATE pg_catalog."C",
    labels jsonb,
    view json
);

CREATE TABLE gpuledger.allocations (
    generation integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    live boolean NOT NULL,
    owes_undo boolean NOT NULL,
    revived boolean NOT NULL,
    state text NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    node text COLLATE pg_catalog."C",
    devices text[],
    application text COLLATE pg_catalog."C",
    short_name text COLLATE pg_catalog."C",
    labels jsonb,
    view json NOT NULL
)
INHERITS (gpuledger.allocations_parent);

CREATE TABLE gpuledger.application_loads (
    generation integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    held integer NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE gpuledger.applications (
    generation integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    queue text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL,
    min_members integer NOT NULL,
    ended_seq bigint
);

CREATE TABLE gpuledger.base_states (
    cluster integer NOT NULL,
    body bytea NOT NULL,
    tidied bigint[]
);

CREATE TABLE gpuledger.builds (
    cluster integer NOT NULL,
    generations integer[] NOT NULL,
    seq bigint NOT NULL
);

CREATE TABLE gpuledger.clusters (
    id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    epoch bigint NOT NULL,
    seq bigint NOT NULL,
    hash bytea NOT NULL,
    format integer NOT NULL,
    pause_reason text,
    leader text,
    holder bigint,
    hinted boolean,
    lease_until timestamp with time zone
)
WITH (fillfactor='50');

ALTER TABLE gpuledger.clusters ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME gpuledger.clusters_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE gpuledger.conflicts (
    generation integer NOT NULL,
    seq bigint NOT NULL,
    opened_at timestamp with time zone NOT NULL,
    closed_at timestamp with time zone,
    node text NOT NULL COLLATE pg_catalog."C",
    devices text[] NOT NULL,
    view json NOT NULL,
    closed_seq bigint
);

CREATE TABLE gpuledger.day_sums (
    generation integer NOT NULL,
    day integer NOT NULL,
    key uuid NOT NULL,
    assumed boolean,
    queue text NOT NULL COLLATE pg_catalog."C",
    model text COLLATE pg_catalog."C",
    milli numeric,
    memory numeric,
    physical numeric,
    milli_time numeric,
    memory_time numeric,
    physical_time numeric
);

CREATE TABLE gpuledger.deletions (
    id integer NOT NULL,
    name text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    hash bytea NOT NULL,
    tokens integer NOT NULL,
    role text NOT NULL,
    system_user_name text NOT NULL,
    archive text,
    deleted_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone
);

CREATE TABLE gpuledger.device_homes (
    generation integer NOT NULL,
    device text NOT NULL COLLATE pg_catalog."C",
    node text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE gpuledger.devices_parent (
    generation integer,
    id text COLLATE pg_catalog."C",
    node text COLLATE pg_catalog."C",
    model text,
    free boolean,
    milli integer,
    memory_mib bigint,
    slots integer,
    used_milli integer,
    used_memory_mib bigint,
    used_slots integer,
    largest_milli integer,
    view json
);

CREATE TABLE gpuledger.devices (
    generation integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    node text NOT NULL COLLATE pg_catalog."C",
    model text,
    free boolean NOT NULL,
    milli integer NOT NULL,
    memory_mib bigint NOT NULL,
    slots integer NOT NULL,
    used_milli integer NOT NULL,
    used_memory_mib bigint NOT NULL,
    used_slots integer NOT NULL,
    largest_milli integer NOT NULL,
    view json NOT NULL,
    CONSTRAINT device_not_over_granted CHECK ((((used_milli >= 0) AND (used_milli <= milli)) AND ((used_memory_mib >= 0) AND (used_memory_mib <= memory_mib)) AND ((used_slots >= 0) AND (used_slots <= slots)) AND ((largest_milli < milli) OR (used_slots = 1))))
)
INHERITS (gpuledger.devices_parent)
WITH (fillfactor='50');

CREATE TABLE gpuledger.events (
    cluster integer NOT NULL,
    seq bigint NOT NULL,
    "time" timestamp with time zone NOT NULL,
    type text NOT NULL COLLATE pg_catalog."C",
    subject text NOT NULL COLLATE pg_catalog."C",
    node text COLLATE pg_catalog."C",
    devices text[],
    queue text COLLATE pg_catalog."C",
    application text COLLATE pg_catalog."C",
    hash bytea NOT NULL,
    body json NOT NULL
);

CREATE TABLE gpuledger.failures (
    generation integer NOT NULL,
    allocation text NOT NULL COLLATE pg_catalog."C",
    attempt integer NOT NULL,
    failed_at timestamp with time zone NOT NULL,
    kind text NOT NULL,
    reason text NOT NULL,
    actor text NOT NULL,
    seq bigint NOT NULL,
    wasted bigint[] NOT NULL
);

CREATE TABLE gpuledger.generations (
    id integer NOT NULL,
    cluster integer NOT NULL,
    projection text NOT NULL COLLATE pg_catalog."C",
    version integer NOT NULL,
    serving boolean NOT NULL
);

ALTER TABLE gpuledger.generations ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME gpuledger.generations_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE gpuledger.grants_parent (
    generation integer,
    seq bigint,
    granted_at timestamp with time zone,
    bound_at timestamp with time zone,
    ended_at timestamp with time zone,
    span integer,
    attempt integer,
    assumed boolean,
    conflicted boolean,
    allocation text COLLATE pg_catalog."C",
    name text,
    queue text COLLATE pg_catalog."C",
    application text COLLATE pg_catalog."C",
    labels jsonb,
    node text COLLATE pg_catalog."C",
    devices text[],
    shares jsonb,
    reason text,
    bound_seq bigint,
    ended_seq bigint,
    corrected_seq bigint,
    former jsonb,
    late_until timestamp with time zone
);

CREATE TABLE gpuledger.grants (
    generation integer NOT NULL,
    seq bigint NOT NULL,
    granted_at timestamp with time zone NOT NULL,
    bound_at timestamp with time zone,
    ended_at timestamp with time zone,
    span integer NOT NULL,
    attempt integer NOT NULL,
    assumed boolean NOT NULL,
    conflicted boolean NOT NULL,
    allocation text NOT NULL COLLATE pg_catalog."C",
    name text,
    queue text NOT NULL COLLATE pg_catalog."C",
    application text COLLATE pg_catalog."C",
    labels jsonb,
    node text NOT NULL COLLATE pg_catalog."C",
    devices text[] NOT NULL,
    shares jsonb NOT NULL,
    reason text,
    bound_seq bigint,
    ended_seq bigint,
    corrected_seq bigint,
    former jsonb,
    late_until timestamp with time zone,
    actor text,
    asked_milli integer,
    asked_at timestamp with time zone,
    asked_by text
)
INHERITS (gpuledger.grants_parent);

CREATE TABLE gpuledger.id_records (
    cluster integer NOT NULL,
    segment bigint NOT NULL,
    number integer NOT NULL,
    first_id text NOT NULL COLLATE pg_catalog."C",
    last_id text NOT NULL COLLATE pg_catalog."C",
    ids integer[] NOT NULL,
    names integer[] NOT NULL,
    body bytea NOT NULL
)
WITH (toast_tuple_target='4080');

CREATE TABLE gpuledger.incarnations (
    settled text NOT NULL COLLATE pg_catalog."C"
);

CREATE TABLE gpuledger.inventories (
    generation integer NOT NULL,
    node text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    device text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    since timestamp with time zone NOT NULL,
    until timestamp with time zone,
    items json NOT NULL
);

CREATE TABLE gpuledger.issuer_keys (
    issuer text NOT NULL COLLATE pg_catalog."C",
    keys bytea NOT NULL,
    fetched_at timestamp with time zone NOT NULL
);

CREATE TABLE gpuledger.node_amounts (
    generation integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    name_key text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    used numeric NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE gpuledger.node_loads (
    generation integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    used json NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE gpuledger.nodes (
    generation integer NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    view json NOT NULL
);

CREATE TABLE gpuledger.passes (
    hash bytea NOT NULL,
    token text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    rules text[]
);

CREATE TABLE gpuledger.queue_amounts (
    generation integer NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    name_key text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    used numeric NOT NULL,
    pending numeric NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE gpuledger.queue_limits (
    generation integer NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    limits json NOT NULL
);

CREATE TABLE gpuledger.queues (
    generation integer NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    view json NOT NULL
)
WITH (fillfactor='50');

CREATE TABLE gpuledger.rates (
    generation integer NOT NULL,
    seq bigint NOT NULL,
    effective_from timestamp with time zone NOT NULL,
    currency text NOT NULL,
    per_gpu_hour json NOT NULL
);

CREATE TABLE gpuledger.segments (
    cluster integer NOT NULL,
    last_seq bigint NOT NULL,
    first_seq bigint NOT NULL,
    last_time timestamp with time zone NOT NULL,
    has_state boolean NOT NULL,
    place text NOT NULL,
    folder text NOT NULL,
    manifest bytea NOT NULL,
    steps bytea NOT NULL,
    marks bytea NOT NULL,
    keys integer[] NOT NULL
);
ALTER TABLE ONLY gpuledger.segments ALTER COLUMN steps SET STORAGE EXTERNAL;
ALTER TABLE ONLY gpuledger.segments ALTER COLUMN marks SET STORAGE EXTERNAL;

CREATE TABLE gpuledger.share_sets (
    key bigint NOT NULL,
    cluster integer NOT NULL,
    shares jsonb NOT NULL,
    devices text[] NOT NULL
);

CREATE TABLE gpuledger.snapshots (
    cluster integer NOT NULL,
    version integer NOT NULL,
    seq bigint NOT NULL,
    hash bytea NOT NULL,
    checksum bytea NOT NULL,
    body bytea NOT NULL
);

CREATE TABLE gpuledger.stalls (
    cluster integer NOT NULL,
    reason text NOT NULL
);

CREATE TABLE gpuledger.statements (
    generation integer NOT NULL,
    month text NOT NULL COLLATE pg_catalog."C",
    tz text NOT NULL,
    view json NOT NULL
);

CREATE TABLE gpuledger.terms (
    cluster integer NOT NULL,
    epoch bigint NOT NULL,
    leader text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    seq bigint NOT NULL
);

CREATE TABLE gpuledger.tokens (
    id text NOT NULL COLLATE pg_catalog."C",
    hash bytea,
    name text NOT NULL COLLATE pg_catalog."C",
    role text NOT NULL,
    cluster text COLLATE pg_catalog."C",
    queue text COLLATE pg_catalog."C",
    created_at timestamp with time zone NOT NULL,
    created_by text NOT NULL,
    expires_at timestamp with time zone,
    revoked_at timestamp with time zone,
    revoked_by text,
    oidc_issuer text,
    oidc_claims jsonb
);

CREATE TABLE gpuledger.waits (
    generation integer NOT NULL,
    allocation text NOT NULL COLLATE pg_catalog."C",
    gave_up boolean NOT NULL,
    asked_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone NOT NULL,
    asked_milli integer NOT NULL,
    queue text NOT NULL COLLATE pg_catalog."C",
    application text COLLATE pg_catalog."C",
    labels jsonb
);

INSERT INTO gpuledger.alembic_version VALUES ('0016');

INSERT INTO gpuledger.allocations VALUES (5, 'second', 0, true, false, false, 'bound', 'root.ml', 'n1', '{n1-3}', NULL, NULL, NULL, '{"asked_at":"2025-03-02T01:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-02T01:00:00Z","bound_at":"2025-03-02T01:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'train', 0, true, false, false, 'bound', 'root.ml', 'n1', '{n1-0}', NULL, '訓練 «é» 🚀 ''a'' "b" \ %s	
 ', '{"équipe": "訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}', '{"asked_at":"2025-03-01T07:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-01T07:00:00Z","bound_at":"2025-03-01T09:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'share-b', 0, true, false, false, 'allocated', 'root.ml.vision', 'n1', '{n1-1}', NULL, NULL, NULL, '{"asked_at":"2025-03-01T11:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":500},"shares":[["A100",500,40960,null]],"granted_at":"2025-03-01T11:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'slice', 0, true, false, false, 'bound', 'root.ml', 'n2', '{n2-mig0,n2-0}', NULL, NULL, NULL, '{"asked_at":"2025-03-01T13:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"models":["A100-3g.40gb"]},"devices":["n2-mig0"],"shares":[["A100-3g.40gb",1000,40960,"n2-0"]],"granted_at":"2025-03-01T13:00:00Z","bound_at":"2025-03-01T14:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'share-a', 0, true, false, false, 'releasing', 'root.ml.vision', 'n1', '{n1-1}', NULL, NULL, NULL, '{"asked_at":"2025-03-01T10:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":250,"memory_mib":10000},"shares":[["A100",250,10000,null]],"granted_at":"2025-03-01T10:00:00Z","bound_at":"2025-03-01T12:00:00Z","reason":"preempted","by":"waits"}');
INSERT INTO gpuledger.allocations VALUES (5, 'owes', 0, true, true, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-01T15:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"undo":["volumes"],"reason":"bind_failed","errors":["訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "]}');
INSERT INTO gpuledger.allocations VALUES (5, 'gang-0', 0, true, false, false, 'bound', 'root.ml', 'n2', '{n2-mig1,n2-0}', 'gang', NULL, NULL, '{"asked_at":"2025-03-01T20:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"devices":["n2-mig1"],"shares":[["A100-3g.40gb",1000,40960,"n2-0"]],"granted_at":"2025-03-01T20:00:00Z","bound_at":"2025-03-01T21:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'gang-1', 0, true, false, false, 'binding', 'root.ml', 'n2', '{n2-1}', 'gang', NULL, NULL, '{"asked_at":"2025-03-01T20:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-01T20:00:00Z","steps":["network"]}');
INSERT INTO gpuledger.allocations VALUES (5, 'intruder', 0, true, false, false, 'bound', 'root.ml', 'n1', '{n1-0}', NULL, NULL, NULL, '{"asked_at":"2025-03-01T23:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-01T23:00:00Z","bound_at":"2025-03-01T23:00:00Z","conflicted":true}');
INSERT INTO gpuledger.allocations VALUES (5, 'revived', 56, true, false, true, 'bound', 'root.ml', 'n1', '{n1-4}', NULL, NULL, NULL, '{"asked_at":"2025-03-02T02:00:00Z","asked_by":"admin","attempt":2,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-02T11:00:00Z","bound_at":"2025-03-02T11:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'waits', 0, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-02T04:00:00Z","asked_by":"admin","attempt":0,"node_selector":{"zone":"Zürich"},"resources":{"cpu_milli":2000},"gpus":{"count":8,"milli":1000}}');
INSERT INTO gpuledger.allocations VALUES (5, 'guessed', 0, true, false, false, 'bound', 'root.ml', 'n1', '{n1-5}', NULL, NULL, NULL, '{"asked_at":"2025-03-02T12:00:00Z","asked_by":"admin","attempt":2,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100},"shares":[["A100",100,8192,null]],"granted_at":"2025-03-02T13:00:00Z","bound_at":"2025-03-02T13:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'retried', 0, true, false, false, 'allocated', 'root.ml', 'n1', '{n1-2}', NULL, NULL, NULL, '{"asked_at":"2025-03-02T14:00:00Z","asked_by":"admin","attempt":2,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-02T16:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'frozen', 0, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-03T11:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"reason":"bind_failed"}');
INSERT INTO gpuledger.allocations VALUES (5, 'seen', 0, true, false, false, 'bound', 'root.ml', 'n4', '{n4-0}', NULL, NULL, NULL, '{"asked_at":"2025-03-03T06:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T06:00:00Z","bound_at":"2025-03-03T06:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'moved', 0, true, false, false, 'allocated', 'root.ml', 'n4', '{n4-1}', NULL, NULL, NULL, '{"asked_at":"2025-03-01T06:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T04:00:00Z","assumed":true}');
INSERT INTO gpuledger.allocations VALUES (5, 'victim', 120, false, false, false, 'released', 'root.ml', 'n6', '{n6-0}', NULL, NULL, NULL, '{"asked_at":"2026-12-31T11:25:41.546980Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2026-12-31T11:25:41.546980Z","bound_at":"2026-12-31T11:25:41.546980Z","reason":"node_removed","by":"urgent"}');
INSERT INTO gpuledger.allocations VALUES (5, 'requeued', 0, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-03T13:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"reason":"requeued","ran_until":"2025-03-03T18:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'stray', 0, true, false, false, 'bound', 'root.ml', 'n5', '{n5-1}', NULL, NULL, NULL, '{"asked_at":"2025-03-03T17:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T17:00:00Z","bound_at":"2025-03-03T17:00:00Z","scheduler":"batch","term":1}');
INSERT INTO gpuledger.allocations VALUES (5, 'half-bound', 0, true, false, false, 'binding', 'root.ml', 'n5', '{n5-2}', NULL, NULL, NULL, '{"asked_at":"2025-03-03T19:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T19:00:00Z","scheduler":"batch","term":2}');
INSERT INTO gpuledger.allocations VALUES (5, 'urgent', 0, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-03T16:00:00Z","asked_by":"admin","attempt":0,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"priority":5}');
INSERT INTO gpuledger.allocations VALUES (17, 'train', 0, true, false, false, 'bound', 'root', 'n1', '{n1-1}', NULL, NULL, NULL, '{"asked_at":"2026-12-31T11:25:41.781916Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2026-12-31T11:25:41.781916Z","bound_at":"2026-12-31T11:25:41.805712Z"}');

INSERT INTO gpuledger.application_loads VALUES (4, 'gang', 2);

INSERT INTO gpuledger.applications VALUES (4, 'gang', 'root.ml', 'running', 2, NULL);
INSERT INTO gpuledger.applications VALUES (4, 'job', 'root.ml', 'failed', 1, 73);

INSERT INTO gpuledger.base_states VALUES (1, '\x28b52ffd64a6483547007a5b2c1039504b92e650b83233032f6c221017c3805435a3d9b28fd0f792fdbda97dded69adc8d6ca19d7a9b3f3180b2adb5ded48472bc95e39231336366e800ec00fd00ee0f1acee8def4631f59a2e50bd15a6b0ac1186ba85e77d893c24a9ba7e58a1fd141acb5d65a295ade58b21442cda73342cd339ea2439a582bb82081bbf7a40a74e349a579c4dd767dba9a778711d2f9b43033736756040cc0cc8b9915e51ea58c0e033d8f4be70d35c470f76e2a44ed1373b7dd448786cc83e73ca5a8ad7c0e77d896ca0676dff9ea831e4f51c4fdc1739eee0eb9ef7984e16e1b6aa8e1295a3871526931dc278d363a2448473a9c387162863becf8d026e1525a9f1625b1b45029b118ee97d2fa88bb95efd2fbf404981db3e3a590302261445bbceede4ebc4fac947b43db47024cc3e75c3a97881394bb7c4db40f90c78cf7d52786e63518d852d2fa74d8323e0703676c34389be9477d90e66989ba3e886d8b88fb9daf3e1ea7ef7d4f70f6a358a9fb18d80cf63d4556b9df0951e85995dea6655ba69d371f7167b0efe9b315a0d541a57c4f4bf4c78c7342f5ee7ddfb54f9fd181efee0f0d06767db269f8b4dc6ded86d30e33e31ff33d268df735513ecf7b5ad66aad31c6986a09ac2c98351ecc121e09629140801181bb4f6a5fd707c895af216bcd77ed6a8db124594ba91471828aea7b9ea484a6fb9d5ddf632f95f689999f782d94c2bd111de6a152a79da7332b02ee2e1b52e78903085f687c0121801700c2020d38b001020516407041041620483041060c3ca001adb5170a27f414292b71ebc4279ba7db7620491dd84aaca66c3ba08982e16e1b9a151423142338b15077bf36450bcb7827f408c3bdb653a903b60359c60a096389a2150a3b504749a2d90f7d5a3ee3abd7d6869242faf17a46f9b4b8df264ac7a48da224c95250b52154ef8c6b2dd68215ab05c2211f4431dc61374f3e8ac670af1d657dad9286504a59ac2ca5b0605bdbd072864a1ddc7efa5ab592c854d4cd8c96817de37300676c30d7d6e86809ac16277042b49124bc14d41991a26861b8cfc83c668433369e22e5eed4be4f8734f735ee5e5b42b0218d7dc47dc6d16b7c8e4a99485d21aced86d6e7eed112f1227a6b2b41dd5d8047dc2b44210cf43c98dacf5208e6d0ea60da21dea61d8ebe01071470f7876676ad9042b54435952cd512a634962c9590246b31232dca73785a962b18028c083c7d21d83c833121e63a5a32c614cdfde1c64a637d12e5ce7e5428c16cc14b82177b22d400c1054f3456898757af4dd45a4c258ad55a2b5918dd44691bb7a650aa355ee291263af4d3ed8dcfc1dd1f1a8fd35d1fb5506d2dd596b2af65d7a630b7f5100a27da32e3882d954992306b4db1c2a24ddbd4146b8b155674e8aa2885a52ca630a5b062bdcc8ce054140a85550235d4d0f50f2c80c15cb80b1600848585820ca822131b3133333222229a24857442220204e23016473a313d124020c010c5c00c87400cc6300c430842444004841962983102312233530ffd830515a4e050c0114e38458769e403b49b8df50386d4936d83e81272c9e75e108abf79b716ac9a985dd9431b5193a184c2e0783d914180ac68cfa89360994817b356f3e6afbb67100e322c2f1b910a1952d845bbac0667a0d8f76d4a432c94049cc332977e0d010afd3f3ef466a8d43f39e2fc3008ab509bbae8159319fccd24961fb4204e90e15a1651b8bbbb936b193a51d5d9cceecb1a694a3ef53a65e77b480e94775affe2759115ee817a371aaf890e4abfe659a509117bf5fc8a2e40e4b4df0ac734a6f35c860a0053d9120c5e32f15c0d60c72cb4120b4a6beb4c1e9437d7a62d6bb166e8c4b91cc9bd4598e47187ba25488122af09b0023d460c50210afa0a028e90bf9860664f25091a1eca105ea72572e6a4ae27b76d04df602aab348b8dceabed5c02c18225625ee4f46e5665a54c442dfc4f59378d6349aed5018869506017119683148e402e9ae8721cd6e3565d34abb3ad348a0cda8ba4f46136421e756b30df745c58e9bbc55bb5502142c82586043ca954412edc2ed523bd2aadbf7811ff4f0ce2342b2f11b58958af1f9d6043e03b5a25f6cde2fd7850e5c523d3a1e1386bbf321606a60957a83dbf78a688515687f65a3bafa1a8b0c127121643998dedf95616370fcc29cf697db77a6008b2e4913d3e536dfcb1cddb6ce1f6ab4b1102060cb278cbfea1a285612571a2b8eb1f6f2727188cd60549249e2b73063a2f44baa0e072acf6cc4ae416568d0c06940858622ca159aeee42ad24af70f3610c340182e8e8d2746397b8152f31b630522de879303728991af5240f87b493fea40adeae9997f64cd239a212d935d9801f818d11049657b353af3eef3861e6e41aa9481e45a2f798f0de80534ec88ed8a5f682638ecb2f12e8393e01466ba3fc216d23bf89e98176937d3e4fa9f6d78563592cc900cfd6b2e05ce98c6024652461af7d2d18792ba300184b5adfa725afc576167e96b0473809e852b6617a49e36a3664ab9ee4a2165f5b2841aceb3320e126b028fd94cc1d748c2b2ee47c12788f48679dff3dfbfa8f2743af69b00ec7a2f7538fa7273ab7495c51ed1baadea71f40be16a604c343d8cab9fe08199827ddce72462f1baf2d5bce4a195f84a8357c4247559aae34456c32a218380e9b9fc2853e69e5658706efb1ea2b451dc605216ecaf8d3eb2cb0e6fa4b1296f255df7cdd95e352afe009d5a05f7a68f015ad0fea5ea132696cb3fd9faf3576ac6ca7b4f364b4a1b46062c8e30b7809cc6531be4d0242ce8939e951b9cfeb618f54db724aa76a27642ab97c684f3ce493c02b5a902332c44cb154825a6e89b3328c4353c059052c378d587332c063ab886de79c8d6fe9903e5e9f0008939b4376bd02309311d04e17489ea782f189fd9138f4c47b7d5c23b132f3d16cceda0d5309078412890a1d37a6e0678372e7765f2b36993ff4cf2cf5db07971ce9f991def5c063e5a53293f471ac996f4045f8ba2ab7ab653f22de6f35fb11797f15322df20cc68f89acd992f74b5b80b63e9bb945cd608022c250f795b183f2d13e10067fd1e068056a14478e0cd1c0f2f91a2c48e0a4928ee8572e960d9e0aee8b6463a18bb328aac9ff9226f4e70c727d0b0fad9f9db58ca94160f1827db355dea6a703343d12f2c42da5d40a7ba7b2ec', '{110,1,2,3,4,5,6,7,8,9,10,11,12}');

INSERT INTO gpuledger.clusters VALUES (1, 'default', 2, 122, '\xdb3ba6dffec946f7e90717de60587ba0847a6dcd83bcb9b04622bf80e705c994', 2, NULL, NULL, NULL, true, '2026-12-31 11:25:48.244662+00');
INSERT INTO gpuledger.clusters VALUES (2, 'second', 1, 5, '\x4c8425c600bdf583ed733f69d5bd892c06029dddf09a3ca6bed9852c3d1738e4', 2, 'Paused by admin.', NULL, NULL, true, '2026-12-31 11:25:48.485103+00');

INSERT INTO gpuledger.conflicts VALUES (7, 36, '2025-03-01 23:00:00+00', NULL, 'n1', '{n1-0}', '{"allocation":"intruder","attempt":1,"node":"n1","devices":["n1-0"],"holders":["train"],"assumed":false,"opened_at":"2025-03-01T23:00:00Z","closed_at":null,"seq":36,"backdated":false,"assumed_holders":[],"began_at":null}', NULL);
INSERT INTO gpuledger.conflicts VALUES (7, 40, '2025-03-02 01:00:00+00', '2025-03-02 10:00:00+00', 'n1', '{n1-3}', '{"allocation":"second","attempt":1,"node":"n1","devices":["n1-3"],"holders":["first"],"assumed":false,"opened_at":"2025-03-02T01:00:00Z","closed_at":"2025-03-02T10:00:00Z","seq":40,"backdated":false,"assumed_holders":[],"began_at":null}', 55);
INSERT INTO gpuledger.conflicts VALUES (7, 105, '2025-03-03 17:00:00+00', '2025-03-03 18:00:00+00', 'n5', '{n5-1}', '{"allocation":"stray","attempt":1,"node":"n5","devices":["n5-1"],"holders":["requeued"],"assumed":false,"opened_at":"2025-03-03T17:00:00Z","closed_at":"2025-03-03T18:00:00Z","seq":105,"backdated":false,"assumed_holders":[],"began_at":null}', 107);

INSERT INTO gpuledger.day_sums VALUES (12, 20149, '95c901fc-e558-7cc6-13bc-5b304757970a', false, 'root.ml', 'A100-3g.40gb', 0, 0, 0, 3600000000000, 0, 1542857142.85714278000000000);
INSERT INTO gpuledger.day_sums VALUES (12, 20148, 'a5fd4731-058a-422d-13e8-f7598e8f4c2d', true, 'root.ml', 'A100', 100, 8192, 0.1, -174083040000000000, -14260882636800000000, -174083040000000.0);
INSERT INTO gpuledger.day_sums VALUES (12, 20149, 'a5fd4731-058a-422d-13e8-f7598e8f4c2d', true, 'root.ml', 'A100', -100, -8192, -0.1, 174092040000000000, 14261619916800000000, 174092040000000.0);
INSERT INTO gpuledger.day_sums VALUES (12, 20150, 'a5fd4731-058a-422d-13e8-f7598e8f4c2d', true, 'root.ml', 'A100', 0, 0, 0, 0, 0, 0);
INSERT INTO gpuledger.day_sums VALUES (12, 20149, '82d1c2ce-abde-87fe-c1c2-8fcc142f50b7', false, 'root.ml', 'A100', 1000, 81920, 1, -1740864599876544000, -142611628021886484480, -1740864599876544);
INSERT INTO gpuledger.day_sums VALUES (12, 20147, '82d1c2ce-abde-87fe-c1c2-8fcc142f50b7', false, 'root.ml', 'A100', 1000, 81920, 1, -1740700800000000000, -142598209536000000000, -1740700800000000);
INSERT INTO gpuledger.day_sums VALUES (12, 20148, '82d1c2ce-abde-87fe-c1c2-8fcc142f50b7', false, 'root.ml', 'A100', -1000, -81920, -1, 1740819600000000000, 142607941632000000000, 1740819600000000);
INSERT INTO gpuledger.day_sums VALUES (12, 20088, '44b8c64d-946c-dbc4-0f48-89a0993988e9', false, 'root.ml', NULL, 1000, 10240, 0.25, -1735646400000000000, -17773019136000000000, -433911600000000.00);
INSERT INTO gpuledger.day_sums VALUES (12, 20089, '44b8c64d-946c-dbc4-0f48-89a0993988e9', false, 'root.ml', NULL, -1000, -10240, -0.25, 1735732800000000000, 17773903872000000000, 433933200000000.00);
INSERT INTO gpuledger.day_sums VALUES (12, 20150, '82d1c2ce-abde-87fe-c1c2-8fcc142f50b7', false, 'root.ml', 'A100', -1000, -81920, -1, 1741010400000000000, 142623571968000000000, 1741010400000000);
INSERT INTO gpuledger.day_sums VALUES (12, -1, 'bc8bcba6-2923-0c0d-9b92-b779b593d915', NULL, 'root.ml', NULL, NULL, NULL, NULL, NULL, NULL, 296743011069.85714278000000000);
INSERT INTO gpuledger.day_sums VALUES (12, 20818, '82d1c2ce-abde-87fe-c1c2-8fcc142f50b7', false, 'root.ml', 'A100', 0, 0, 0, 30471000, 2496184320, 30471);

INSERT INTO gpuledger.device_homes VALUES (6, 'n2-1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-0', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-2', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-4', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-3', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-5', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n3-0', 'n3');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-2', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-3', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-1', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-0', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-2', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-1', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-mig', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-mig', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-0', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-2', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-0', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-1', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n6-0', 'n6');
INSERT INTO gpuledger.device_homes VALUES (18, 'n1-1', 'n1');
INSERT INTO gpuledger.device_homes VALUES (18, 'n1-0', 'n1');

INSERT INTO gpuledger.devices VALUES (2, 'n1-3', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["second"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-5', 'n1', 'A100', false, 1000, 81920, 1000, 100, 8192, 1, 100, '{"id":"n1-5","index":5,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":100,"memory_mib":8192},"holders":["guessed"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-2', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["retried"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig1', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig1","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["gang-0"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig0', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig0","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["slice"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-3', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":false,"reason":"Xid 79","present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-1', 'n2', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n2-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["gang-1"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-2', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-0', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-4', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-4","index":4,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["revived"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 750, 50960, 2, 500, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":750,"memory_mib":50960},"holders":["share-a","share-b"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-0', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":["intruder"],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-0', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["seen"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-1', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["moved"],"contenders":[],"quarantined":false,"part":null,"assumed":["moved"],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-1', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["stray"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-2', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["half-bound"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (14, 'n1-0', 'n1', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-0', 'n5', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n5-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (14, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');

INSERT INTO gpuledger.events VALUES (1, 111, '2026-12-31 11:25:41.328085+00', 'cluster.paused', 'default', NULL, NULL, NULL, NULL, '\x4340091b7957e69f596d28e37f41121bb228f464c990daf056e98428cd578019', '{"seq":111,"epoch":2,"time":"2026-12-31T11:25:41.328085Z","recorded_at":"2026-12-31T11:25:41.328085Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 113, '2026-12-31 11:25:41.521838+00', 'statement.closed', '2025-03', NULL, NULL, NULL, NULL, '\x357ba5c9bc8de07898f7c94d773f1d35b77f14e50a998405177ffeb7a643a64f', '{"seq":113,"epoch":2,"time":"2026-12-31T11:25:41.521838Z","recorded_at":"2026-12-31T11:25:41.521838Z","actor":"admin","type":"statement.closed","version":1,"last":true,"data":{"id":"2025-03","tz":"Europe/Zurich","start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","as_of_seq":112,"as_of_hash":"f5f01fb7fd3d0f0b337335afa8f82a0f19997e904dd11bb29ca8f833300abd89","currency":"CHF","total":"10579.56","lines":[{"month":"2025-03","queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0},{"month":"2025-03","queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0},{"month":"2025-03","queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0}],"adjustments":[]}}');
INSERT INTO gpuledger.events VALUES (1, 117, '2026-12-31 11:25:41.553277+00', 'allocation.evicted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\x8bfcd01479be801ed055d3ada7fd4914a5d6489b3e5020af2c99cdcfdeee6f9e', '{"seq":117,"epoch":2,"time":"2026-12-31T11:25:41.553277Z","recorded_at":"2026-12-31T11:25:41.553277Z","actor":"admin","type":"allocation.evicted","version":2,"last":false,"data":{"id":"victim","attempt":1,"reason":"preempted","by":"urgent","reserved":true}}');
INSERT INTO gpuledger.events VALUES (1, 118, '2026-12-31 11:25:41.553277+00', 'allocation.reserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\xd334eae29b87764989e10abc3e8414145bfe9862f344338deb6d44f08cba118b', '{"seq":118,"epoch":2,"time":"2026-12-31T11:25:41.553277Z","recorded_at":"2026-12-31T11:25:41.553277Z","actor":"admin","type":"allocation.reserved","version":1,"last":true,"data":{"id":"urgent","gang":null,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"resources":{"cpu_milli":2000},"since":"2026-12-31T11:25:41.553277Z","expires_at":"2026-12-31T11:35:41.553277Z"}}');
INSERT INTO gpuledger.events VALUES (1, 112, '2026-12-31 11:25:41.353889+00', 'cluster.resumed', 'default', NULL, NULL, NULL, NULL, '\xf5f01fb7fd3d0f0b337335afa8f82a0f19997e904dd11bb29ca8f833300abd89', '{"seq":112,"epoch":2,"time":"2026-12-31T11:25:41.353889Z","recorded_at":"2026-12-31T11:25:41.353889Z","actor":"admin","type":"cluster.resumed","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","paused_for":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 114, '2026-12-31 11:25:41.53132+00', 'node.declared', 'n6', 'n6', '{n6-0}', NULL, NULL, '\x4180e30b9d97e29332aa987512a00a3adea82c000119e87fdb26d322c93421bb', '{"seq":114,"epoch":2,"time":"2026-12-31T11:25:41.531320Z","recorded_at":"2026-12-31T11:25:41.531320Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n6","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n6-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 115, '2026-12-31 11:25:41.54698+00', 'allocation.asked', 'victim', NULL, NULL, 'root.ml', NULL, '\x25a3c32072e903e5070bddafc8b6e7edba83fedcaaea2a7c736ab261a6675b84', '{"seq":115,"epoch":2,"time":"2026-12-31T11:25:41.546980Z","recorded_at":"2026-12-31T11:25:41.546980Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"victim","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 116, '2026-12-31 11:25:41.54698+00', 'allocation.adopted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\xe1dc43598c5d0588cf648dce980f164096daa64dc4f9cd5383da424d71d59d2b', '{"seq":116,"epoch":2,"time":"2026-12-31T11:25:41.546980Z","recorded_at":"2026-12-31T11:25:41.546980Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"victim","attempt":1,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2026-12-31T11:25:41.546980Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 119, '2026-12-31 11:25:41.569112+00', 'node.status_changed', 'n6', 'n6', NULL, NULL, NULL, '\x3948e09e62b6726e8edcb86c953e6c134b1d265331540a1ab69facc78b0641fc', '{"seq":119,"epoch":2,"time":"2026-12-31T11:25:41.569112Z","recorded_at":"2026-12-31T11:25:41.569112Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n6","cordoned":false,"missing":true,"reason":null}}');
INSERT INTO gpuledger.events VALUES (2, 1, '2026-12-31 11:25:41.765242+00', 'node.declared', 'n1', 'n1', '{n1-0,n1-1}', NULL, NULL, '\x4e44abf6ee290d2a529e71804c47757dc5ec301c908aac57a36e91ea943b93df', '{"seq":1,"epoch":1,"time":"2026-12-31T11:25:41.765242Z","recorded_at":"2026-12-31T11:25:41.765242Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n1","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (2, 2, '2026-12-31 11:25:41.781916+00', 'allocation.asked', 'train', NULL, NULL, 'root', NULL, '\x4fadf7c0df622f4b545c1bf5619e267fd47ed633059855ccdfaf2cf201b02bd4', '{"seq":2,"epoch":1,"time":"2026-12-31T11:25:41.781916Z","recorded_at":"2026-12-31T11:25:41.781916Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"train","ask":{"name":null,"queue":"root","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (2, 3, '2026-12-31 11:25:41.781916+00', 'allocation.allocated', 'train', 'n1', '{n1-1}', 'root', NULL, '\xe7a9c23cf464e57ba7a97e22b9c0b126bef8e97ef92fb24600cf9bc3945a015a', '{"seq":3,"epoch":1,"time":"2026-12-31T11:25:41.781916Z","recorded_at":"2026-12-31T11:25:41.781916Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"train","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":"2026-12-31T11:35:41.781916Z"}}');
INSERT INTO gpuledger.events VALUES (2, 4, '2026-12-31 11:25:41.805712+00', 'allocation.bound', 'train', 'n1', '{n1-1}', 'root', NULL, '\xcd88ed81baf9321a08440987630c5aafa9b8222ac53cb1844321274826ec76f8', '{"seq":4,"epoch":1,"time":"2026-12-31T11:25:41.805712Z","recorded_at":"2026-12-31T11:25:41.805712Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"train","attempt":1}}');
INSERT INTO gpuledger.events VALUES (2, 5, '2026-12-31 11:25:41.81749+00', 'cluster.paused', 'second', NULL, NULL, NULL, NULL, '\x4c8425c600bdf583ed733f69d5bd892c06029dddf09a3ca6bed9852c3d1738e4', '{"seq":5,"epoch":1,"time":"2026-12-31T11:25:41.817490Z","recorded_at":"2026-12-31T11:25:41.817490Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"second","reason":"Paused by admin."}}');
INSERT INTO gpuledger.events VALUES (1, 120, '2026-12-31 11:25:41.577451+00', 'allocation.released', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\x3c560db145a85a91c45ee0a851860fad603d555d52ffb2fc8495e2ff24346658', '{"seq":120,"epoch":2,"time":"2026-12-31T11:25:41.577451Z","recorded_at":"2026-12-31T11:25:41.577451Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"victim","attempt":1,"reason":"node_removed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 121, '2026-12-31 11:25:41.577451+00', 'allocation.unreserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\x293da399609b2e9841dae25347ac44437a3c3209ff7a5c168b135bb8ccdce569', '{"seq":121,"epoch":2,"time":"2026-12-31T11:25:41.577451Z","recorded_at":"2026-12-31T11:25:41.577451Z","actor":"admin","type":"allocation.unreserved","version":1,"last":false,"data":{"id":"urgent","node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"reason":"node_removed"}}');
INSERT INTO gpuledger.events VALUES (1, 122, '2026-12-31 11:25:41.577451+00', 'node.removed', 'n6', 'n6', NULL, NULL, NULL, '\xdb3ba6dffec946f7e90717de60587ba0847a6dcd83bcb9b04622bf80e705c994', '{"seq":122,"epoch":2,"time":"2026-12-31T11:25:41.577451Z","recorded_at":"2026-12-31T11:25:41.577451Z","actor":"admin","type":"node.removed","version":1,"last":true,"data":{"id":"n6"}}');

INSERT INTO gpuledger.failures VALUES (10, 'owes', 1, '2025-03-01 17:00:00+00', 'rollback', 'bind_failed', 'admin', 24, '{24}');
INSERT INTO gpuledger.failures VALUES (10, 'retried', 1, '2025-03-02 15:00:00+00', 'rollback', 'bind_failed', 'admin', 62, '{62}');
INSERT INTO gpuledger.failures VALUES (10, 'share-a', 0, '2025-03-02 17:00:00+00', 'eviction', 'preempted', 'admin', 16, '{16}');
INSERT INTO gpuledger.failures VALUES (10, 'frozen', 1, '2025-03-03 15:00:00+00', 'rollback', 'bind_failed', 'admin', 95, '{95}');
INSERT INTO gpuledger.failures VALUES (10, 'requeued', 1, '2025-03-03 18:00:00+00', 'eviction', 'requeued', 'admin', 98, '{98}');
INSERT INTO gpuledger.failures VALUES (10, 'victim', 0, '2026-12-31 11:25:41.553277+00', 'eviction', 'preempted', 'admin', 116, '{116}');

INSERT INTO gpuledger.generations VALUES (1, 1, 'nodes', 2, true);
INSERT INTO gpuledger.generations VALUES (2, 1, 'devices', 2, true);
INSERT INTO gpuledger.generations VALUES (3, 1, 'queues', 2, true);
INSERT INTO gpuledger.generations VALUES (4, 1, 'applications', 1, true);
INSERT INTO gpuledger.generations VALUES (5, 1, 'allocations', 2, true);
INSERT INTO gpuledger.generations VALUES (6, 1, 'grants', 2, true);
INSERT INTO gpuledger.generations VALUES (7, 1, 'conflicts', 2, true);
INSERT INTO gpuledger.generations VALUES (8, 1, 'billing', 1, true);
INSERT INTO gpuledger.generations VALUES (9, 1, 'waits', 1, true);
INSERT INTO gpuledger.generations VALUES (10, 1, 'failures', 1, true);
INSERT INTO gpuledger.generations VALUES (11, 1, 'inventories', 1, true);
INSERT INTO gpuledger.generations VALUES (12, 1, 'usage', 1, true);
INSERT INTO gpuledger.generations VALUES (13, 2, 'nodes', 2, true);
INSERT INTO gpuledger.generations VALUES (14, 2, 'devices', 2, true);
INSERT INTO gpuledger.generations VALUES (15, 2, 'queues', 2, true);
INSERT INTO gpuledger.generations VALUES (16, 2, 'applications', 1, true);
INSERT INTO gpuledger.generations VALUES (17, 2, 'allocations', 2, true);
INSERT INTO gpuledger.generations VALUES (18, 2, 'grants', 2, true);
INSERT INTO gpuledger.generations VALUES (19, 2, 'conflicts', 2, true);
INSERT INTO gpuledger.generations VALUES (20, 2, 'billing', 1, true);
INSERT INTO gpuledger.generations VALUES (21, 2, 'waits', 1, true);
INSERT INTO gpuledger.generations VALUES (22, 2, 'failures', 1, true);
INSERT INTO gpuledger.generations VALUES (23, 2, 'inventories', 1, true);
INSERT INTO gpuledger.generations VALUES (24, 2, 'usage', 1, true);

INSERT INTO gpuledger.grants VALUES (6, 12, '2025-03-01 07:00:00+00', '2025-03-01 09:00:00+00', NULL, -1, 1, false, false, 'train', '訓練 «é» 🚀 ''a'' "b" \ %s	
 ', 'root.ml', NULL, '{"équipe": "訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}', 'n1', '{n1-0}', '[{"milli": 1000, "model": "A100", "device": "n1-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 14, NULL, NULL, NULL, NULL, NULL, 1000, '2025-03-01 07:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 18, '2025-03-01 11:00:00+00', NULL, NULL, -1, 1, false, false, 'share-b', NULL, 'root.ml.vision', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 500, "model": "A100", "device": "n1-1", "rating": [0.5, 1000, 81920, 1000], "memory_mib": 40960}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 16, '2025-03-01 10:00:00+00', '2025-03-01 12:00:00+00', NULL, -1, 1, false, false, 'share-a', NULL, 'root.ml.vision', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 250, "model": "A100", "device": "n1-1", "rating": [0.25, 1000, 81920, 1000], "memory_mib": 10000}]', NULL, 19, NULL, NULL, NULL, NULL, NULL, 250, '2025-03-01 10:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 21, '2025-03-01 13:00:00+00', '2025-03-01 14:00:00+00', NULL, -1, 1, false, false, 'slice', NULL, 'root.ml', NULL, NULL, 'n2', '{n2-mig0,n2-0}', '[{"milli": 1000, "model": "A100-3g.40gb", "device": "n2-mig0", "parent": "n2-0", "rating": [0.5, 1000, 40960, 1000], "memory_mib": 40960}]', NULL, 22, NULL, NULL, NULL, NULL, NULL, 1000, '2025-03-01 13:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 30, '2025-03-01 20:00:00+00', '2025-03-01 21:00:00+00', NULL, -1, 1, false, false, 'gang-0', NULL, 'root.ml', 'gang', NULL, 'n2', '{n2-mig1,n2-0}', '[{"milli": 1000, "model": "A100-3g.40gb", "device": "n2-mig1", "parent": "n2-0", "rating": [0.5, 1000, 40960, 1000], "memory_mib": 40960}]', NULL, 33, NULL, NULL, NULL, NULL, NULL, 1000, '2025-03-01 20:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 32, '2025-03-01 20:00:00+00', NULL, NULL, -1, 1, false, false, 'gang-1', NULL, 'root.ml', 'gang', NULL, 'n2', '{n2-1}', '[{"milli": 1000, "model": "A100", "device": "n2-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 36, '2025-03-01 23:00:00+00', '2025-03-01 23:00:00+00', NULL, -1, 1, false, true, 'intruder', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-0}', '[{"milli": 1000, "model": "A100", "device": "n1-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 36, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 40, '2025-03-02 01:00:00+00', '2025-03-02 01:00:00+00', NULL, -1, 1, false, true, 'second', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-3}', '[{"milli": 1000, "model": "A100", "device": "n1-3", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 40, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 56, '2025-03-02 11:00:00+00', '2025-03-02 11:00:00+00', NULL, -1, 2, false, false, 'revived', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-4}', '[{"milli": 1000, "model": "A100", "device": "n1-4", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 56, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 60, '2025-03-02 13:00:00+00', '2025-03-02 13:00:00+00', NULL, -1, 2, false, false, 'guessed', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-5}', '[{"milli": 100, "model": "A100", "device": "n1-5", "rating": [0.1, 1000, 81920, 1000], "memory_mib": 8192}]', NULL, 60, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 64, '2025-03-02 16:00:00+00', NULL, NULL, -1, 2, false, false, 'retried', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-2}', '[{"milli": 1000, "model": "A100", "device": "n1-2", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 83, '2025-03-03 04:00:00+00', NULL, NULL, -1, 1, true, false, 'moved', NULL, 'root.ml', NULL, NULL, 'n4', '{n4-1}', '[{"milli": 1000, "model": "A100", "device": "n4-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, '[{"until": 86, "shares": [{"milli": 1000, "model": "A100", "device": "n4-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}], "devices": ["n4-0"]}]', NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 8, '2025-03-01 04:00:00+00', '2025-03-01 05:00:00+00', '2025-03-01 06:00:00+00', 7, 1, false, false, 'done', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '-6771995769032109416', 'completed', 9, 10, NULL, NULL, NULL, NULL, 1000, '2025-03-01 04:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 87, '2025-03-03 06:00:00+00', '2025-03-03 06:00:00+00', NULL, -1, 1, false, false, 'seen', NULL, 'root.ml', NULL, NULL, 'n4', '{n4-0}', '[{"milli": 1000, "model": "A100", "device": "n4-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 87, NULL, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 109, '2025-03-03 19:00:00+00', NULL, NULL, -1, 1, false, false, 'half-bound', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-2}', '[{"milli": 1000, "model": "A100", "device": "n5-2", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 88, '2025-02-28 00:00:00+00', '2025-02-28 00:00:00+00', '2025-03-01 05:00:00+00', 29, 1, false, false, 'overlapped', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '-6771995769032109416', 'stopped', 88, 88, NULL, NULL, '2025-03-01 05:00:00+00', 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 89, '2024-12-31 12:00:00+00', '2024-12-31 12:00:00+00', '2025-01-01 12:00:00+00', 29, 1, false, false, 'long-gone', NULL, 'root.ml', NULL, NULL, 'n9', '{}', '-2364346934635586604', 'completed', 89, 89, NULL, NULL, '2025-01-01 12:00:00+00', 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 95, '2025-03-03 11:00:00+00', NULL, '2025-03-03 15:00:00+00', 7, 1, false, false, 'frozen', NULL, 'root.ml', NULL, NULL, 'n5', '{}', '-2549690800203636164', 'bind_failed', NULL, 101, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 105, '2025-03-03 17:00:00+00', '2025-03-03 17:00:00+00', NULL, -1, 1, false, true, 'stray', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-1}', '[{"milli": 1000, "model": "A100", "device": "n5-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 105, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 116, '2026-12-31 11:25:41.54698+00', '2026-12-31 11:25:41.54698+00', '2026-12-31 11:25:41.577451+00', 0, 1, false, false, 'victim', NULL, 'root.ml', NULL, NULL, 'n6', '{n6-0}', '[{"milli": 1000, "model": "A100", "device": "n6-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'node_removed', 116, 120, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (18, 3, '2026-12-31 11:25:41.781916+00', '2026-12-31 11:25:41.805712+00', NULL, -1, 1, false, false, 'train', NULL, 'root', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 1000, "model": "A100", "device": "n1-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 4, NULL, NULL, NULL, NULL, NULL, 1000, '2026-12-31 11:25:41.781916+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 24, '2025-03-01 15:00:00+00', NULL, '2025-03-01 17:00:00+00', 7, 1, false, false, 'owes', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '-3919841287451317540', 'bind_failed', NULL, 26, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 38, '2025-03-02 00:00:00+00', '2025-03-02 00:00:00+00', '2025-03-02 04:30:00.123456+00', 8, 1, false, false, 'first', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '-3940893050728202723', 'stopped', 38, 54, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 42, '2025-03-02 02:00:00+00', '2025-03-02 02:00:00+00', '2025-03-02 03:00:00+00', 6, 1, false, false, 'revived', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '6452790076898439457', 'stopped', 42, 43, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 48, '2025-03-02 07:00:00+00', '2025-03-02 07:00:00+00', '2025-03-03 02:00:00+00', 9, 1, true, false, 'corrected', NULL, 'root.ml', NULL, NULL, 'n4', '{}', '-3068815067787754631', 'replaced', 48, 78, 79, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 50, '2025-03-02 08:00:00+00', '2025-03-02 08:00:00+00', '2025-03-02 09:00:00+00', 6, 1, false, false, 'sick', NULL, 'root.ml', NULL, NULL, 'n4', '{}', '-5118367713704308237', 'stopped', 50, 52, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 58, '2025-03-01 12:00:00+00', '2025-03-01 12:00:00+00', '2025-03-02 13:00:00+00', 9, 1, true, false, 'guessed', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '3257520282953226465', 'replaced', 58, 59, NULL, NULL, NULL, NULL, 100, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 62, '2025-03-02 14:00:00+00', NULL, '2025-03-02 15:00:00+00', 6, 1, false, false, 'retried', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '-3919841287451317540', 'bind_failed', NULL, 63, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 68, '2025-03-02 19:00:00+00', '2025-03-02 19:00:00+00', '2025-03-02 22:00:00+00', 7, 1, false, false, 'job-0', NULL, 'root.ml', 'job', NULL, 'n3', '{}', '9143887710820830993', 'node_removed', 68, 72, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 80, '2025-03-02 07:00:00+00', '2025-03-02 07:00:00+00', '2025-03-03 05:00:00+00', 9, 2, false, false, 'corrected', NULL, 'root.ml', NULL, NULL, 'n4', '{}', '2195835558083018511', 'stopped', 80, 84, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 98, '2025-03-03 13:00:00+00', '2025-03-03 13:00:00+00', '2025-03-03 18:00:00+00', 8, 1, false, false, 'requeued', NULL, 'root.ml', NULL, NULL, 'n5', '{}', '4274550247572377763', 'requeued', 98, 106, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');

INSERT INTO gpuledger.id_records VALUES (1, 40, 0, 'done', 'train', '{-1876041557,309456471,1711801187,284424042,1744095228,1460671385,1803113708,-227539626,-2055785024,1111095800,-964548649,-1128247581,61365234,908005737,363638015,-1935278779,-1112639323,-597236573}', '{-1233438268,1711801187}', '\x28b52ffd64da2c552e0046bfb630704bdbe45f00200c9811840f4032a8c0764379edd56aaf74a875d3dc44daab8100f096b466dd24253b6c0f9f52ff2eb0a200a700a500b5615332b0738d77aaa8cf39366bf9383efddbb03fc78c9b3587bdf0b859d749c9d8b01f2e6dd01a6c0d3aadc05bf35af3b8e61a768e16f90a3836bb2e4c5f5aea3229cbc3b5d453cd5a6bdecc61e76a59ab9a9a5dad35077b523a298b55499d818d5fba96c57fafcdd2d3c79697b636bb32b031fd4ba49356556cd69492646b6fc37eebad8566945a15f653b17606b602865dedcc51b294c666fdd5ca862d6767022f25b0bf7ac8b1591b3cca73a027a13cf838e85ee0af71de40d74a5f716ae6660e1b23d9ea9b515caecff0cd7aaa71ba28ef3dca6badc0015cd7f5529dd8223fcfd8d0ecad9b61cb3a2f968cef4cc8b656a20b674b71b32671d8344a133f60aaa9ce1c6fb3969f9f5694951a76b538fe8564fda75af6d2acbdb94f2df9180937ecfbb5c1b6e60403fed38d18a959743557714ab7e6040dbb5b234d86979d39808dff460c6ed61eefd5f77c9a54e39c73ceb91a3d8fe3bce79c3b6bb01d5ed6c9aec648f36e741834ecaf16a21d08d398f0d256e7ee4c5c6bee157a57fdca368bbace7833be2fa9c5fc14bf4eda2c829da54913aa9520e83d775f5a37d719b5c2b50df96b1fc0c6d567ec6eaa53d6e9b837ef9134ef96ebdf58356b50a53997a93992e9353e4daa71aebdd75c6ba2eb72b0f1fd0bf594a54e0a76cc51661c6933875dedc4f7199ab5fc1ba91493e678a54513e74caa692d5874f473e71c7fdedc39f7a2839726c5feb4e7a13cc5fdb95cbce28f73fe3887bce2ad3d2e367f230637e73d6f4e735c562b3dae38e73c4852eb4c5c6b15f7543bf16490c8c7964af23fd778a30565603b44ea3dd0a3b8137545844745c808382082801069844b234404a2402462822224a2c161d171c111c1c8f890a800b1f77e6465b59a5d0a52bc58e4536ae98c0916c84d3c6a4ccd48a5668d9fb2a86578dc39eeab897b1c7f830d8139a871c5242223220529482ae921891021e59c36e701124020a00c87710cc920184280b01022348420420822c41143083432737a00744333e76cbb34bcaa7c764965bc6aa32dfac5ed14f3aaf4188d5dcc0a89b9fea08e53b8c1db62803b319fb4e5b0d8ed15a8e6bebac8f98f864b1e1483419eca1e4fec01ccb1fe475e36a94e6e7f34413dbdf9225a7deee211379f78ae6ca25aa2494e732cf3a0b656b1c8b47be454b52a027dc4e272436a3dc7e23312150dcd04f5d3bff5c88f02860d322951fd348865b871060934c04d803c3274662654964184de1692800ab9466c29531713aef36f15fd4dc9ae67fa550514fb035150842c60e606070135022808218c2cdad62ca240aa40b5f842bc94dc149c190aaf051bbff13119c8c6d129064ece8380753f24a4bda9f1228bc5f9e1ac3487d8f37a951c37c8481402e4225d7f6df035336d0fe88a956290b3f58a9d51d7d10bfe1127a3eed1378419d8bd36f09b7b1beac0d9df2647675e14e07e1f148219a3bd097fe10e10ad73de8d27a4d8338f0faace0561986383b338bc9ff42abd11fa4a741115e2c1c65088c62460cc028d49c098056a9411e115de2089d3c66b551e55c0382bd98c957cccc070b713f3e28b378147b070cd04656b4a8bbd848b369eaecd002fecdb207bd431a966b7a00b2233a0e7d7b450381746844e4253ea6c6c065c4d697a2a2cb123563072f8e56c3da88483d1913a12481134351cdd038152df0fb251af69c13a0cf0ca495b16bfb911c7bc29b6af20117d3ae61dd4344550e71ddcb8e8a2b03a1cc1a028485f38f4a5e0e57a67c06912e34d762db945db6478eb2374bc03592873ffff70579faef1ca829f8c5c12cc94692e687c9175a92c9cb2faa2740427644bc303296c1796736dd02d1193bbe40ed36486b1ddbce4adb64c8a3ec2ee3a41f87b609cbf06d28c47229e283a13919c3853cea13bca60db5da6e4788c2be2616c8907e328a67053985c9eac837914b80e3b90bf8e4af83fd6562c8d8ae03b796efe389d6a56cde2826e70069ccaae725439973828');
INSERT INTO gpuledger.id_records VALUES (1, 80, 0, 'corrected', 'waits', '{1323117807,309456471,606612098,2077810936,-1153103191,-2055785024,454271075,-426417023,204931890,-1308008187,61365234,908005737,363638015,192454773,1259550591}', '{2077810936}', '\x28b52ffd64a225852c00967ca8297037d501c4aaaaaaea19bcaaea37520b23b4d6a0472ac48e886902d0d946a0b5b446121f4bd5c7154496009c00a000b761fa5e7774381dfa787b5f77ed112fda13da1e7d4606bab7333c4ec0dc989b8207142314462c8ad5dbaf73c046b0eee879ac6c489947641c0c9532cd1c31733a4aed773ad46920470f33abf62865641c4ef33e69b7fdaa436dd74aef6bd9d6d190cea367d26e653f9c8cb269dcd12593b894d6b7b7d34ec29194ce6c6fc6cd4fda116cfba4f1ba47a57447877d5fd74adfdb61fc2447aa3df268d347ecce96f4d11ff4606129c14a5a983195ac6d07f2b4536f3b9cf1e18033d1b95060370dbdf6ed935ad7952d4b5129a1b40567332b8894164a6aeb5a765d0b5f5ba301c0f33452413bece764d3f5e8692c56417bed28abebc6632f95f68813a95dba172d43a481cc785d654e0201a921d545de51e361c5488b332781b73f215e9434fca4a0dd7675117bf435df3e69bfd355c8916a0f09fe03c22b01511090c82895127aaa6beeecea9a236e5f6838e3d119819e475eac0e0f046fef491bbe98529862bc120b65e1b4ac35130de95c0a653e0e7e51d24a310965ba2ac5488c5014a6148cc488c6f31cb68cce80a1ef3ad44a6700673398c1cc504a51a0e749edb6f68369c63123d3eeae8347d73a7994da278db6b6e4e8b0ab93af61a2bd1b86ab2cca5a2478b545b5940692825009c12a7dbd6826de00cf73c88c7076b3d65a309819a92d0b841715c9dee814decef06898eedaf49bd13a60dfe8148e1869516a518925c88c0b4bbca849a38d928443f0e26776438f1ab6369434d210d733caa3c6a4fdbe280d267dbcd292267d6d595294b228246da71d84b71f2dc78263605b2a1fecbed355e740161cc30c851363b063431f624b4a8b2d6c512c8992ae4cad5e6cc57abb369ec418b362284be359926259a8158136a0512d453223222222490a9274e1908020a59cb2901e6ceeac46537045ab25c824574cee505c249dd3b6e4d36d8152735e247c2312132141c964323e0d32eb561140deeb45c991682129554dd953d8b420b1199c0d137835148c1b29ec7b28e74e8e682177ea7ae8365b5591c44a1c9dc9d95eea263513c7195c1b72d98da084cd5bae5d320edfb928ad6686244e9e3b09cefb984dba231935c11ecae478d86eddfb9e2040c39807ad2f8c1836f1612bb94bb3f65ff046b54855e010d61618828481ef4d6b2b40a3e19a86ef3f06981b6b598840f5588855dab8d03a8a266d4203e5174239a40b01f2273441ff28423448b8122fdc02cb87224bb89249f2612312a390131217db83b1c538ca521ce87b79c6616ce2d0b832f707714bdb509b6236cde40fa898f4d276274ee1992a41091c599f19cdfc54d06d8464276aee512f80891c9e4b816e4c8f53e38b919f1e4221b5a4d4c853de62d3e1ecb68c332c812405a8e0b6705b242c851c5f8c89a12919ceb8e968a5b10da63d0636ff10d3cdeee108504ab29d3c764366b6bdb3b6fd66612346b61ef228120818c6f928ee7f4c0419765e8d9b1f6681a07c422e2cb383ca00c0e36bc0798c1ec06750a19d46e513871c7fa74dbae4029d06aa5090822f27f4b53b0030dedae689adffa4c9c067ba58f375bdcb8a2a4dbaf93fb9f0f163d97485cc4292b88c1971475003443c8844074afd41f8b4a811397abc3d02890d1cd8aca573aff8b6f550a9363b21f6de25ac1383080e41fa8136541e75e959c66508077f877165d0b5dfc9328c0e43ca7c231d19a5160ba4549f25577805fd922ef3262e3cb33e5893e0f83a517a3c0ae8667f7cc2ecb7428a44c71f64eb30b5e270e344e9ef5514c99990593198b684d50774c2354ed2a8001cd64892ad536fc0e9b456a82e61b52191f845d9a08614ed40c5642f92707c28c1c7075e98456effc58c507c0497e75ecb700929edfb8595c4929eba0026e070d838f10f4323938a85c98f183a79083a64ded536fe6c47888911240775411f54cb04c6f6');
INSERT INTO gpuledger.id_records VALUES (1, 110, 0, 'corrected', 'urgent', '{1323117807,-455203035,1570695549,23111615,1189907957,1813287157,-1780710982,788663348,609356312,507999625,-1379615997}', '{}', '\x28b52ffd640721d5270036baa125706b73e4aaaaaa7a7d20aabd5c34da0e6daccaecfc1e38cd03c9d5985ad3f4bd2ffddcc501910097009a00af65d7bbf77dd79e0d207748dbb3cf48c177f709e388d65c6baed00e4d639cc63c4d6bee7edf02f6c3beb3ebb2b221a518915a4c2aa59a3a6badf119bbdf6951ab9aceaed65ae31ea58cd4c2aaa457dc6d4bd5a2b66ba5576ad976d190ceb3abe26e65339e8cb2aaded92515b894d6bbb7d516e44c4a6bba37f5e62bee0feb3e69bc4fa252beb3c3be52d74aa5bbc3f84ad282ed90ec2bee332e1a3eaaad7add1fd2632c604b49657c8d059c91c18d799e27e2694638bbe2c6cc07673685d606e0ba149c70872d3d59f5a5800609f7da51d677e9545cf65269cf5a80dde593a29d38aa69c6fb6a55d16bef3ea97d5d9f76701ace9e1665b4c60601f7549f433a535cad89187a6b6cb8fb999162a4e12b0977dbf539ecd907f3eeade27ee7abd359e37e2baaefb5018e09954a5d1b53f19e35ee0e89567dc67776a41d28e16e5b6b8588ef7e6d4b335a6bdb9ace2ec5f54ac2bd365569033665d9413b380e81d00e1ca1d40567642caeadb101c978a7b5e8fbe4d304da6d5951548a1ac36f77767dd5591b348da748315114410d1fd8611a66063de9c44c93ca4bd1444dd438321a73c407675a94c134e47324dc675c4c33c219196717bb53b5efd91dd27d8cbbd70e80eb7adc2737561a6be510eeeca95a4fe3c265a99c5dd13385ad0d2575f4f47a4679a6a8b85f29cac6a452e1294c5ebd850f0a85b66de7c511e4304468ecf0c1b1da82742d400f3304410dd354d593b52354715d8aa66166acb94b1ace0823bbee9062b55c1077ef49291f10dcdf7df0acad7c0df76b9f3c63f749a3ad1d393becfaa4d430d090cebb7735b9efec88860785c6011eb8a7098103a8a12d4268466444419294241de18c80206618d4ee06124030a81c87010d448020480121c4200122060915316466020946829a1e2c7a289e33b38ef75acc53971bdda8b747e44ddcf6956dbe876a608a198afdc1df115ef9e7104006066ad160ec71d9ca4a6d49302c9bea8a4e4bcdb8584b360bb2a2af1e2cd2a3eed909cc512d04a591975241b2ec8305a2d4ee82722f91527ff0b96f2ae47e135e37cc459d0b6586f0ba9a07260ee15401d07492b2f58a8a771a8967a44b952ea3d131bfa461e2f71257a225f09e97a9c741cdaefc86b05bbc9538e9f68e57bb310933f964e593e0895155cf7c4e70ca09572026e780524f6bfbaa6695fb385555acbc4eeab81da4b3d83a92e277f86712ac25b88403cfa69943df16bfab25a099858ee9139a7b406a108d3b94db21b1f5ca049935e58281ba137854087e31763c0e73076f09dcee3893030eda0081c1b64e043f29829e663bb9af3aa917bded611cf344f42ca1e6cbf9c4e42527171e810aede0141bc37229bef9d31fddf70c15a6d897f2e4c7b33247179ecfd4da0fb1646eb26d21568ebce144b888fe829638ddd080049cb5c050a2c891ddc21c7cab94670d900e3d298b3f01ce67c852aca62682aeb539aec11d1e98e06e084d343618695a55d8ab47201ca28599eeda1cd468b7cb17a690f5e116c1a020fdf42f36d5c121c7f693500ea8b4e3cf1b96ca98f82754d3db95f12d0cb8d58b5dcbb6c22fe9e0ee75aa0dd0273d3305b0fe80e460054dde7cbc98f067a6c2212444b24b1ab0b2a6aed7d2d8f4129926631ee9a6373b4a9d139576a34cd649c1e8d56fa7d20dbc4e39e8a5029f0b939f45e287399d8c33873c525bfe6c59e8180481555d0c652abbeca08f');

INSERT INTO gpuledger.incarnations VALUES ('1798716336.745552 5 16391');

INSERT INTO gpuledger.inventories VALUES (11, 'n1', 'cards', '', 1, '2025-03-01 00:00:00+00', NULL, '[["n1-0",["n1-0"],[["A100",1.0,null]]],["n1-1",["n1-1"],[["A100",1.0,null]]],["n1-2",["n1-2"],[["A100",1.0,null]]],["n1-3",["n1-3"],[["A100",1.0,null]]],["n1-4",["n1-4"],[["A100",1.0,null]]],["n1-5",["n1-5"],[["A100",1.0,null]]]]');
INSERT INTO gpuledger.inventories VALUES (11, 'n2', 'cards', '', 2, '2025-03-01 00:00:00+00', NULL, '[["n2-0",["n2-mig0","n2-mig1"],[["A100-3g.40gb",0.5,null],["A100-3g.40gb",0.5,null]]],["n2-1",["n2-1"],[["A100",1.0,null]]],["n2-2",["n2-2"],[["A100",1.0,null]]],["n2-3",["n2-3"],[["A100",1.0,null]]]]');
INSERT INTO gpuledger.inventories VALUES (11, 'n4', 'unhealthy', 'n4-2', 51, '2025-03-02 09:00:00+00', '2025-03-02 09:00:00+00', '["n4-2"]');
INSERT INTO gpuledger.inventories VALUES (11, 'n4', 'cards', '', 53, '2025-03-02 09:00:00+00', NULL, '[["n4-0",["n4-0"],[["A100",1.0,null]]],["n4-1",["n4-1"],[["A100",1.0,null]]]]');
INSERT INTO gpuledger.inventories VALUES (11, 'n4', 'cards', '', 45, '2025-03-02 05:00:00+00', '2025-03-02 09:00:00+00', '[["n4-0",["n4-0"],[["A100",1.0,null]]],["n4-1",["n4-1"],[["A100",1.0,null]]],["n4-2",["n4-mig"],[["A100-3g.40gb",0.42857142857142855,null],["A100",0.5714285714285714,"unsplit"]]]]');
INSERT INTO gpuledger.inventories VALUES (11, 'n3', 'missing', '', 71, '2025-03-02 21:00:00+00', '2025-03-02 22:00:00+00', '[]');
INSERT INTO gpuledger.inventories VALUES (11, 'n3', 'cards', '', 3, '2025-03-01 00:00:00+00', '2025-03-02 22:00:00+00', '[["n3-0",["n3-0"],[["A100",1.0,null]]]]');
INSERT INTO gpuledger.inventories VALUES (11, 'n2', 'unhealthy', 'n2-3', 76, '2025-03-03 00:00:00+00', NULL, '["n2-3"]');
INSERT INTO gpuledger.inventories VALUES (11, 'n2', 'cordoned', '', 77, '2025-03-03 01:00:00+00', NULL, '[]');
INSERT INTO gpuledger.inventories VALUES (11, 'n5', 'cards', '', 91, '2025-03-03 10:00:00+00', NULL, '[["n5-0",["n5-0"],[["A100",1.0,null]]],["n5-1",["n5-1"],[["A100",1.0,null]]],["n5-2",["n5-2"],[["A100",1.0,null]]]]');
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'missing', '', 119, '2026-12-31 11:25:41.569112+00', '2026-12-31 11:25:41.577451+00', '[]');
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'cards', '', 114, '2026-12-31 11:25:41.53132+00', '2026-12-31 11:25:41.577451+00', '[["n6-0",["n6-0"],[["A100",1.0,null]]]]');
INSERT INTO gpuledger.inventories VALUES (23, 'n1', 'cards', '', 1, '2026-12-31 11:25:41.765242+00', NULL, '[["n1-0",["n1-0"],[["A100",1.0,null]]],["n1-1",["n1-1"],[["A100",1.0,null]]]]');

INSERT INTO gpuledger.node_loads VALUES (1, 'n5', '{"cpu_milli":4000,"gpu_memory_mib":163840,"gpu_milli":2000,"gpu_milli/A100":2000}');
INSERT INTO gpuledger.node_loads VALUES (13, 'n1', '{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000}');
INSERT INTO gpuledger.node_loads VALUES (1, 'n1', '{"cpu_milli":16000,"gpu_memory_mib":468752,"gpu_milli":5850,"gpu_milli/A100":5850}');
INSERT INTO gpuledger.node_loads VALUES (1, 'n2', '{"cpu_milli":6000,"gpu_memory_mib":163840,"gpu_milli":3000,"gpu_milli/A100":1000,"gpu_milli/A100-3g.40gb":2000}');
INSERT INTO gpuledger.node_loads VALUES (1, 'n4', '{"cpu_milli":4000,"gpu_memory_mib":163840,"gpu_milli":2000,"gpu_milli/A100":2000}');

INSERT INTO gpuledger.nodes VALUES (1, 'n1', '{"id":"n1","cordoned":false,"missing":false,"reason":null,"labels":{"zone":"Zürich"},"resources":{"cpu_milli":64000},"used":{},"devices":["n1-0","n1-1","n1-2","n1-3","n1-4","n1-5"]}');
INSERT INTO gpuledger.nodes VALUES (1, 'n4', '{"id":"n4","cordoned":false,"missing":false,"reason":null,"labels":{"zone":"Zürich"},"resources":{"cpu_milli":64000},"used":{},"devices":["n4-0","n4-1"]}');
INSERT INTO gpuledger.nodes VALUES (1, 'n2', '{"id":"n2","cordoned":true,"missing":false,"reason":null,"labels":{"zone":"Zürich"},"resources":{"cpu_milli":64000},"used":{},"devices":["n2-0","n2-1","n2-2","n2-3","n2-mig0","n2-mig1"]}');
INSERT INTO gpuledger.nodes VALUES (1, 'n5', '{"id":"n5","cordoned":false,"missing":false,"reason":null,"labels":{"zone":"Zürich"},"resources":{"cpu_milli":64000},"used":{},"devices":["n5-0","n5-1","n5-2"]}');
INSERT INTO gpuledger.nodes VALUES (13, 'n1', '{"id":"n1","cordoned":false,"missing":false,"reason":null,"labels":{"zone":"Zürich"},"resources":{"cpu_milli":64000},"used":{},"devices":["n1-0","n1-1"]}');

INSERT INTO gpuledger.queues VALUES (3, 'root.ml.vision', 'root.ml.vision', '{"path":"root.ml.vision","max":{"gpu_milli/A100":4000},"guaranteed":{},"closed":false,"used":{"cpu_milli":4000,"gpu_memory_mib":50960,"gpu_milli":750,"gpu_milli/A100":750},"pending":{},"borrowed":{},"totals":{"allocated":2,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":2,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.ml', 'root.ml', '{"path":"root.ml","max":{"gpu_milli":16000},"guaranteed":{"gpu_milli":2000},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.copied', 'root.copied', '{"path":"root.copied","max":{},"guaranteed":{},"closed":false,"used":{},"pending":{},"borrowed":{},"totals":{"allocated":0,"bound":0,"rolled_back":0,"released":0},"max_devices":4,"used_devices":0,"source":"kueue"}');
INSERT INTO gpuledger.queues VALUES (15, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000},"pending":{},"borrowed":{},"totals":{"allocated":1,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":1,"source":null}');

INSERT INTO gpuledger.rates VALUES (8, 90, '2024-12-01 00:00:00+00', 'CHF', '{"*":"1.255"}');

INSERT INTO gpuledger.segments VALUES (1, 40, 1, '2025-03-02 01:00:00+00', false, '/srv/archive', 'default-53a8d38a2f61', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a206e756c6c2c0a20202266697273745f736571223a20312c0a2020226c6173745f736571223a2034302c0a20202266697273745f74696d65223a2022323032352d30332d30315430303a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30325430313a30303a30305a222c0a20202270726576696f75735f68617368223a202230303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030222c0a2020226c6173745f68617368223a202262333261363332306466393662373037336262366237363164303032303761623434396366363139333738333230363166363733613839316438643938613234222c0a2020226576656e7473223a2022646130353861396433613734663838316139363361303764643064313966353834366538383831323262666565363063363330313631366633656134643366342e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022643037646365613863343032373561353037656463353637353439663636643039653234636235653337353762373133376533343434346265656462306630662e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202263623932646534353465393763653763653639313264316432616534633461316138333663396364333361316233303337663965393539646561303630326165222c0a20202020227265636f726473223a202232633763333732303730326462303830386632626265646339623832323635633365366335633465663365643938643731346439626564393032656630376662222c0a20202020226f75746c696e65223a202235376566643136343034383262373563643830623364303135313738303531373462616432623463643132326432626233346461343238323738633963653236222c0a2020202022746f70696373223a202261333238363038643263306231623131333133386665633162383161393734396231343365633636303230346565356532376439383832346333613738346232220a20207d0a7d0a', '\x28b52ffd6441007d0100a85b3137343037383732302c302c302c333630302c5d0900303278f822cc3986764a806900183501170200e6194002e40a0f1a', '\x53a8d38a941e7194106c1867e4ebc0fdc9a9769825fa05f04aeb494a1b31030f7a2fe58b7029d2bb14c26f13383a3197ba432566cfc56e7b39aedc2584cc240124d383b43f3b9c14b4b08f4aa7edfcadc20bc46a680b9a5c57fb34dd7243cca0a4cb65d462446e0713b86db96fc04bc4a8426a8409bfe8590b84902b8451219994c5ce4b2639305e62ccddf6d76db15d9d0c7234597f87e81d0e65f1b32a6320', '{-1961786316,-1614472634,-1462186878,-1457871179,-1451844500,-1443734957,-1420027668,-1406018315,-1398975686,-1125589665,-882419613,-873468471,-840924410,-692517604,-687973898,-617157533,-598005638,-568486365,-362406667,-315504442,193283968,509188906,602858026,748330808,806614799,844450134,966530261,1117045395,1163033024,1187058829,1192544153,1210500787,1366310869,1424609980,1582261655,1665441061,1702061112,1706011409}');
INSERT INTO gpuledger.segments VALUES (1, 80, 41, '2025-03-03 02:00:00+00', false, '/srv/archive', 'default-53a8d38a2f61', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a20223030303030303030303030312d3030303030303030303034302e653334653566346530313734366137623331303963616532396337313862313135613161656632616339373432323335633662303864363331376636303236662e6a736f6e222c0a20202266697273745f736571223a2034312c0a2020226c6173745f736571223a2038302c0a20202266697273745f74696d65223a2022323032352d30332d30325430323a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30335430323a30303a30305a222c0a20202270726576696f75735f68617368223a202262333261363332306466393662373037336262366237363164303032303761623434396366363139333738333230363166363733613839316438643938613234222c0a2020226c6173745f68617368223a202232303234373530343034636361336430613431666132343231373032356439343033376232353634333536313136323136376664353436323233626562346165222c0a2020226576656e7473223a2022323861366664396531316434656165376666353166633631663834386530376662306237323066393761663830336632623936386331636266393262623234342e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022356663346462366635316338626134353665616464646161383962303334646365303166666264316635663962623463306430393235656437613363356331612e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202231623834633238343034306662356234333332613465346563316135633531343262383766663732386633373666616365386635386237623762393339303536222c0a20202020227265636f726473223a202233313132623366353938663830336237323162663261633961393639366130316666646666386466346132326464383465376461326335663462396364303139222c0a20202020226f75746c696e65223a202231356331356361383661363236623962316466656262383133656138636138366232383838346136303631396131666136666265656339323538316435323962222c0a2020202022746f70696373223a202235323038376135666463656334333430346265383534306138646130393830653936343763306438343837363930373730386162396466373530633332646163220a20207d0a7d0a', '\x28b52ffd643800650100905b3137343038383038302c302c333630305d0900612102a407e4c5262082033f158069c32e06005c328004f10fe1a8', '\x0b1383536697d880ad5aba617f42e76e1534fddb291c71c5f33b122292d91221676a36ba01aa9d3ed9fdf07b0b334587b81aaa9905b0e872864a0ef75fa2519fc7272b018c4ee14e751ba0479215f4dc7f77d97f76822d51c0ba85d698503da401afdf7958a7fdf18321d060eeae959dff1b1184e3820daf6c24e4d0360418de26b4c932f3f6c05c3ca63c2249643b5fc1efade058037afdae9cb41120247504', '{-1839399202,-1614472634,-1462186878,-1451844500,-1443734957,-1406018315,-1398975686,-1382557177,-1327989388,-1114998903,-960789082,-840924410,-692517604,-687973898,-628036975,-617157533,-598005638,-578845624,-497467979,-351073389,-335841368,-315504442,167234550,193283968,315551338,509188906,602858026,748330808,806614799,839864125,844450134,966530261,1117045395,1121246878,1134148395,1163033024,1187058829,1210500787,1366310869,1424609980,1611345377,1665441061,1702061112,1879195851,1900987370}');
INSERT INTO gpuledger.segments VALUES (1, 110, 81, '2025-03-03 20:00:00+00', false, '/srv/archive', 'default-53a8d38a2f61', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a20223030303030303030303034312d3030303030303030303038302e376163346265363730303661316632333932633835386230616130616636346362636263303837373062366433613638626362393639653534323937623639302e6a736f6e222c0a20202266697273745f736571223a2038312c0a2020226c6173745f736571223a203131302c0a20202266697273745f74696d65223a2022323032352d30332d30335430333a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30335432303a30303a30305a222c0a20202270726576696f75735f68617368223a202232303234373530343034636361336430613431666132343231373032356439343033376232353634333536313136323136376664353436323233626562346165222c0a2020226c6173745f68617368223a202231356136306663333837393232326138366334633639393463643963323735643837663062333365353865386432666437366137313037393935343839386563222c0a2020226576656e7473223a2022653863316337613638303862636565346130346630653162666230626164363365646664376661343932623530386265643030376163303864636664623131332e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022356664666632613662643238386165303766313364623836663464336635316536343830333634616461373836333465356330643430636131353961363861312e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202263393838653964626337336331633362643134626666313439383835383434373861396233623838393333363863363461343735303730653931386134326366222c0a20202020227265636f726473223a202263616131333830626139326636613139303561353337386631303963613336393832336563346330333566373738353230343631306162623535323836303066222c0a20202020226f75746c696e65223a202264343639656439636566326231306331363962376261323862383536386439666266626135393830366434663534633431643837653366336664333432643534222c0a2020202022746f70696373223a202234303363393933326136323861383631623031336233303365326563633230363739316561333961386338376466383663343664393961663033393836316463220a20207d0a7d0a', '\x28b52ffd24e5350100705b3137343039373038302c33365d09000027bc3302980798ea819e208003300d70292303486c4aa49f', '\x8886fed8da3a783605c2025eef22a56974eb9089bce573f38cd74903aee76a61af875d3b2b76116eeeeb9b18fafe47e26db55d178727cb76f6d26c435dce0b6b892b05b21187e7f804ba599fa179cb714e44d81ecabce95bd65c4154c128e5a2d24c678cab97abd7976ff71ea9d66276d4012c2d15a60fc3', '{-2032826431,-1614472634,-1539704185,-1521530540,-1467635680,-1451844500,-1443734957,-1442785755,-1420027668,-1403670480,-1398975686,-1382557177,-1337125680,-1114998903,-1019540684,-896710881,-840924410,-687973898,-660995785,-628036975,-615350106,-415337314,-40302880,327405346,748330808,816616415,1113313564,1117045395,1210500787,1366310869,1582261655,1611345377,1665441061,1702061112,1706011409,1735113998,1975022365}');

INSERT INTO gpuledger.share_sets VALUES (-6771995769032109416, 1, '[{"milli": 1000, "model": "A100", "device": "n1-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n1-0}');
INSERT INTO gpuledger.share_sets VALUES (-3919841287451317540, 1, '[{"milli": 1000, "model": "A100", "device": "n1-2", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n1-2}');
INSERT INTO gpuledger.share_sets VALUES (-3940893050728202723, 1, '[{"milli": 1000, "model": "A100", "device": "n1-3", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n1-3}');
INSERT INTO gpuledger.share_sets VALUES (6452790076898439457, 1, '[{"milli": 1000, "model": "A100", "device": "n1-4", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n1-4}');
INSERT INTO gpuledger.share_sets VALUES (-3068815067787754631, 1, '[{"milli": 1000, "model": "A100", "device": "n4-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n4-0}');
INSERT INTO gpuledger.share_sets VALUES (-5118367713704308237, 1, '[{"milli": 1000, "model": "A100-3g.40gb", "device": "n4-mig", "parent": "n4-2", "rating": [0.42857142857142855, 1000, 0, 1000], "memory_mib": 0}]', '{n4-mig,n4-2}');
INSERT INTO gpuledger.share_sets VALUES (3257520282953226465, 1, '[{"milli": 100, "model": "A100", "device": "n1-1", "rating": [0.1, 1000, 81920, 1000], "memory_mib": 8192}]', '{n1-1}');
INSERT INTO gpuledger.share_sets VALUES (9143887710820830993, 1, '[{"milli": 1000, "model": "A100", "device": "n3-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n3-0}');
INSERT INTO gpuledger.share_sets VALUES (2195835558083018511, 1, '[{"milli": 1000, "model": "A100", "device": "n4-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n4-1}');
INSERT INTO gpuledger.share_sets VALUES (-2364346934635586604, 1, '[{"milli": 1000, "model": null, "device": "n9-mig", "parent": "n9-0", "rating": [0.25, 1000, 10240, 1000], "memory_mib": 10240}]', '{n9-mig,n9-0}');
INSERT INTO gpuledger.share_sets VALUES (-2549690800203636164, 1, '[{"milli": 1000, "model": "A100", "device": "n5-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n5-0}');
INSERT INTO gpuledger.share_sets VALUES (4274550247572377763, 1, '[{"milli": 1000, "model": "A100", "device": "n5-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n5-1}');

INSERT INTO gpuledger.statements VALUES (8, '2025-03', 'Europe/Zurich', '{"month":"2025-03","tz":"Europe/Zurich","closed":true,"seq":112,"hash":"f5f01fb7fd3d0f0b337335afa8f82a0f19997e904dd11bb29ca8f833300abd89","currency":"CHF","total":"10579.56","lines":[{"queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0,"label":null},{"queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null},{"queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null}],"adjustments":[],"unpriced":[],"start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","until":"2025-03-31T22:00:00Z","billable":true,"queue":null,"by":null}');

INSERT INTO gpuledger.terms VALUES (1, 1, 'http://127.0.0.1:16301', '2026-12-31 11:25:38.199195+00', 0);
INSERT INTO gpuledger.terms VALUES (1, 2, 'http://127.0.0.1:16301', '2026-12-31 11:25:40.640556+00', 53);
INSERT INTO gpuledger.terms VALUES (2, 1, 'http://127.0.0.1:16301', '2026-12-31 11:25:41.72773+00', 0);

INSERT INTO gpuledger.tokens VALUES ('83a02f76be7ad5c0', '\x3e643ba8746a3cff9b864a7d85e07efa1882752a7643ce5cdfbc1450c79d09d0', 'admin', 'admin', NULL, NULL, '2026-12-31 11:25:38.185338+00', 'gpuledger', NULL, NULL, NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('76746308adc0ac0c', '\xe863d1da1507111acb40bc5a9520a7b73405aaab18dc80f497b0dff15ffdf2c9', 'operator', 'admin', NULL, NULL, '2026-12-31 11:25:41.835985+00', 'admin', NULL, NULL, NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('39cab687e978495a', '\xa5296aba8abcb755f56ffc606b3855f7feef1c9f8f6ee99998b7943f896e1a3f', 'ml', 'user', 'default', 'root.ml', '2026-12-31 11:25:41.851408+00', 'admin', '2999-01-01 00:00:00+00', NULL, NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('bf5b573d07dedefc', '\x3906b816205f7739f2c8e8651f28d094c31144fd24eba0f10ca89915fcbb1b19', 'former', 'scheduler', NULL, NULL, '2026-12-31 11:25:41.86466+00', 'admin', NULL, '2026-12-31 11:25:41.880705+00', 'admin', NULL, NULL);

SELECT pg_catalog.setval('gpuledger.clusters_id_seq', 2, true);

SELECT pg_catalog.setval('gpuledger.generations_id_seq', 24, true);

ALTER TABLE ONLY gpuledger.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);

ALTER TABLE ONLY gpuledger.allocations
    ADD CONSTRAINT allocations_pkey PRIMARY KEY (generation, id);

ALTER TABLE ONLY gpuledger.application_loads
    ADD CONSTRAINT application_loads_pkey PRIMARY KEY (generation, id);

ALTER TABLE ONLY gpuledger.applications
    ADD CONSTRAINT applications_pkey PRIMARY KEY (generation, id);

ALTER TABLE ONLY gpuledger.base_states
    ADD CONSTRAINT base_states_pkey PRIMARY KEY (cluster);

ALTER TABLE ONLY gpuledger.builds
    ADD CONSTRAINT builds_pkey PRIMARY KEY (cluster);

ALTER TABLE ONLY gpuledger.clusters
    ADD CONSTRAINT clusters_name UNIQUE (name);

ALTER TABLE ONLY gpuledger.clusters
    ADD CONSTRAINT clusters_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gpuledger.conflicts
    ADD CONSTRAINT conflicts_pkey PRIMARY KEY (generation, seq);

ALTER TABLE ONLY gpuledger.day_sums
    ADD CONSTRAINT day_sums_pkey PRIMARY KEY (generation, day, key);

ALTER TABLE ONLY gpuledger.deletions
    ADD CONSTRAINT deletions_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gpuledger.device_homes
    ADD CONSTRAINT device_homes_pkey PRIMARY KEY (device, generation, node);

ALTER TABLE ONLY gpuledger.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (generation, id);

ALTER TABLE ONLY gpuledger.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (cluster, seq);

ALTER TABLE ONLY gpuledger.failures
    ADD CONSTRAINT failures_pkey PRIMARY KEY (allocation, attempt, generation);

ALTER TABLE ONLY gpuledger.generations
    ADD CONSTRAINT generations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gpuledger.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (seq, generation);

ALTER TABLE ONLY gpuledger.id_records
    ADD CONSTRAINT id_records_pkey PRIMARY KEY (cluster, segment, number);

ALTER TABLE ONLY gpuledger.incarnations
    ADD CONSTRAINT incarnations_pkey PRIMARY KEY (settled);

ALTER TABLE ONLY gpuledger.inventories
    ADD CONSTRAINT inventories_pkey PRIMARY KEY (node, kind, device, generation, seq);

ALTER TABLE ONLY gpuledger.issuer_keys
    ADD CONSTRAINT issuer_keys_pkey PRIMARY KEY (issuer);

ALTER TABLE ONLY gpuledger.node_amounts
    ADD CONSTRAINT node_amounts_pkey PRIMARY KEY (generation, id, name_key);

ALTER TABLE ONLY gpuledger.node_loads
    ADD CONSTRAINT node_loads_pkey PRIMARY KEY (generation, id);

ALTER TABLE ONLY gpuledger.nodes
    ADD CONSTRAINT nodes_pkey PRIMARY KEY (generation, id);

ALTER TABLE ONLY gpuledger.passes
    ADD CONSTRAINT passes_pkey PRIMARY KEY (hash);

ALTER TABLE ONLY gpuledger.queue_amounts
    ADD CONSTRAINT queue_amounts_pkey PRIMARY KEY (generation, key, name_key);

ALTER TABLE ONLY gpuledger.queue_limits
    ADD CONSTRAINT queue_limits_pkey PRIMARY KEY (generation, key);

ALTER TABLE ONLY gpuledger.queues
    ADD CONSTRAINT queues_pkey PRIMARY KEY (generation, key);

ALTER TABLE ONLY gpuledger.rates
    ADD CONSTRAINT rates_pkey PRIMARY KEY (generation, seq);

ALTER TABLE ONLY gpuledger.segments
    ADD CONSTRAINT segments_pkey PRIMARY KEY (cluster, last_seq);

ALTER TABLE ONLY gpuledger.share_sets
    ADD CONSTRAINT share_sets_pkey PRIMARY KEY (key);

ALTER TABLE ONLY gpuledger.snapshots
    ADD CONSTRAINT snapshots_pkey PRIMARY KEY (cluster, version, seq);

ALTER TABLE ONLY gpuledger.stalls
    ADD CONSTRAINT stalls_pkey PRIMARY KEY (cluster);

ALTER TABLE ONLY gpuledger.statements
    ADD CONSTRAINT statements_pkey PRIMARY KEY (generation, month);

ALTER TABLE ONLY gpuledger.terms
    ADD CONSTRAINT terms_pkey PRIMARY KEY (cluster, epoch);

ALTER TABLE ONLY gpuledger.tokens
    ADD CONSTRAINT tokens_hash UNIQUE (hash);

ALTER TABLE ONLY gpuledger.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);

ALTER TABLE ONLY gpuledger.waits
    ADD CONSTRAINT waits_pkey PRIMARY KEY (allocation, gave_up, generation);

CREATE INDEX allocations_application ON gpuledger.allocations USING btree (generation, application) WHERE (application IS NOT NULL);

CREATE INDEX allocations_ended ON gpuledger.allocations USING btree (generation, seq) WHERE (NOT live);

CREATE INDEX allocations_live ON gpuledger.allocations USING btree (generation, id) WHERE live;

CREATE INDEX allocations_name ON gpuledger.allocations USING btree (generation, short_name) WHERE (short_name IS NOT NULL);

CREATE INDEX allocations_node ON gpuledger.allocations USING btree (generation, node) WHERE (node IS NOT NULL);

CREATE INDEX allocations_revived ON gpuledger.allocations USING btree (generation, id) WHERE revived;

CREATE INDEX applications_ended ON gpuledger.applications USING btree (generation, ended_seq) WHERE (ended_seq IS NOT NULL);

CREATE INDEX applications_live ON gpuledger.applications USING btree (generation, id) WHERE (ended_seq IS NULL);

CREATE INDEX conflicts_node ON gpuledger.conflicts USING btree (generation, node, seq);

CREATE INDEX conflicts_open ON gpuledger.conflicts USING btree (generation, seq) WHERE (closed_at IS NULL);

CREATE INDEX device_homes_generation ON gpuledger.device_homes USING btree (generation);

CREATE INDEX devices_node ON gpuledger.devices USING btree (node);

CREATE INDEX events_application ON gpuledger.events USING btree (cluster, application, seq) WHERE (application IS NOT NULL);

CREATE INDEX events_by_node ON gpuledger.events USING btree (cluster, node, ((seq >> 14))) WHERE (node IS NOT NULL);

CREATE INDEX events_by_type ON gpuledger.events USING btree (cluster, type, ((seq >> 14)));

CREATE INDEX events_inventory ON gpuledger.events USING gin (devices) WITH (fastupdate=off) WHERE (type = 'node.declared'::text);

CREATE INDEX events_subject ON gpuledger.events USING btree (subject, ((cluster + 0)));

CREATE INDEX failures_time ON gpuledger.failures USING btree (generation, failed_at);

CREATE UNIQUE INDEX generations_serving ON gpuledger.generations USING btree (cluster, projection) WHERE serving;

CREATE INDEX grants_application ON gpuledger.grants USING btree (generation, application, span) WHERE (application IS NOT NULL);

CREATE INDEX grants_node ON gpuledger.grants USING btree (node, generation, span, granted_at);

CREATE INDEX grants_time ON gpuledger.grants USING btree (generation, span, granted_at, seq);

CREATE INDEX id_records_ids ON gpuledger.id_records USING gin (ids) WITH (fastupdate=off);

CREATE INDEX inventories_time ON gpuledger.inventories USING btree (generation, until, since);

CREATE INDEX waits_time ON gpuledger.waits USING btree (generation, ended_at, asked_at);

CREATE TRIGGER base_states_are_kept BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON gpuledger.base_states FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.keep_for_the_archive();

ALTER TABLE gpuledger.base_states ENABLE ALWAYS TRIGGER base_states_are_kept;

CREATE TRIGGER deletions_are_kept BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON gpuledger.deletions FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.keep_deletions();

ALTER TABLE gpuledger.deletions ENABLE ALWAYS TRIGGER deletions_are_kept;

CREATE TRIGGER events_are_append_only BEFORE DELETE OR UPDATE OR TRUNCATE ON gpuledger.events FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.refuse_change();

ALTER TABLE gpuledger.events ENABLE ALWAYS TRIGGER events_are_append_only;

CREATE TRIGGER events_are_never_lost AFTER DELETE ON gpuledger.events REFERENCING OLD TABLE AS gone FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.refuse_loss();

ALTER TABLE gpuledger.events ENABLE ALWAYS TRIGGER events_are_never_lost;

CREATE TRIGGER events_stay_archived AFTER INSERT ON gpuledger.events REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.refuse_archived_position();

ALTER TABLE gpuledger.events ENABLE ALWAYS TRIGGER events_stay_archived;

CREATE TRIGGER generations_keep_their_format BEFORE UPDATE OF serving ON gpuledger.generations FOR EACH ROW WHEN (new.serving) EXECUTE FUNCTION gpuledger.refuse_older_swap();

CREATE TRIGGER id_records_are_kept BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON gpuledger.id_records FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.keep_for_the_archive();

ALTER TABLE gpuledger.id_records ENABLE ALWAYS TRIGGER id_records_are_kept;

CREATE TRIGGER segments_are_kept BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON gpuledger.segments FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.keep_for_the_archive();

ALTER TABLE gpuledger.segments ENABLE ALWAYS TRIGGER segments_are_kept;

CREATE TRIGGER share_sets_are_kept BEFORE DELETE OR UPDATE OR TRUNCATE ON gpuledger.share_sets FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.keep_for_the_archive();

ALTER TABLE gpuledger.share_sets ENABLE ALWAYS TRIGGER share_sets_are_kept;
