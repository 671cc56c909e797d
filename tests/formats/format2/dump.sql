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

INSERT INTO gpuledger.allocations VALUES (5, 'first', 54, false, false, false, 'released', 'root.ml', 'n1', '{n1-3}', NULL, NULL, NULL, '{"asked_at":"2025-03-02T00:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-02T00:00:00Z","bound_at":"2025-03-02T00:00:00Z","reason":"stopped"}');
INSERT INTO gpuledger.allocations VALUES (5, 'done', 10, false, false, false, 'released', 'root.ml', 'n1', '{n1-0}', NULL, NULL, NULL, '{"asked_at":"2025-03-01T04:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"owner":"scheduler-1","shares":[["A100",1000,81920,null]],"granted_at":"2025-03-01T04:00:00Z","bound_at":"2025-03-01T05:00:00Z","reason":"completed"}');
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
INSERT INTO gpuledger.allocations VALUES (5, 'sick', 52, false, false, false, 'released', 'root.ml', 'n4', '{n4-mig,n4-2}', NULL, NULL, NULL, '{"asked_at":"2025-03-02T08:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"devices":["n4-mig"],"shares":[["A100-3g.40gb",1000,0,"n4-2"]],"granted_at":"2025-03-02T08:00:00Z","bound_at":"2025-03-02T08:00:00Z","reason":"stopped"}');
INSERT INTO gpuledger.allocations VALUES (5, 'guessed', 0, true, false, false, 'bound', 'root.ml', 'n1', '{n1-5}', NULL, NULL, NULL, '{"asked_at":"2025-03-02T12:00:00Z","asked_by":"admin","attempt":2,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100},"shares":[["A100",100,8192,null]],"granted_at":"2025-03-02T13:00:00Z","bound_at":"2025-03-02T13:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'retried', 0, true, false, false, 'allocated', 'root.ml', 'n1', '{n1-2}', NULL, NULL, NULL, '{"asked_at":"2025-03-02T14:00:00Z","asked_by":"admin","attempt":2,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-02T16:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'frozen', 0, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-03T11:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"reason":"bind_failed"}');
INSERT INTO gpuledger.allocations VALUES (5, 'job-0', 72, false, false, false, 'released', 'root.ml', 'n3', '{n3-0}', 'job', NULL, NULL, '{"asked_at":"2025-03-02T19:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-02T19:00:00Z","bound_at":"2025-03-02T19:00:00Z","reason":"node_removed"}');
INSERT INTO gpuledger.allocations VALUES (5, 'corrected', 84, false, false, false, 'released', 'root.ml', 'n4', '{n4-1}', NULL, NULL, NULL, '{"asked_at":"2025-03-02T07:00:00Z","asked_by":"admin","attempt":2,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-02T07:00:00Z","bound_at":"2025-03-02T07:00:00Z","reason":"stopped"}');
INSERT INTO gpuledger.allocations VALUES (5, 'seen', 0, true, false, false, 'bound', 'root.ml', 'n4', '{n4-0}', NULL, NULL, NULL, '{"asked_at":"2025-03-03T06:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T06:00:00Z","bound_at":"2025-03-03T06:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'moved', 0, true, false, false, 'allocated', 'root.ml', 'n4', '{n4-1}', NULL, NULL, NULL, '{"asked_at":"2025-03-01T06:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T04:00:00Z","assumed":true}');
INSERT INTO gpuledger.allocations VALUES (5, 'overlapped', 88, false, false, false, 'released', 'root.ml', 'n1', '{n1-0}', NULL, NULL, NULL, '{"asked_at":"2025-02-28T00:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-02-28T00:00:00Z","bound_at":"2025-02-28T00:00:00Z","reason":"stopped"}');
INSERT INTO gpuledger.allocations VALUES (5, 'long-gone', 89, false, false, false, 'released', 'root.ml', 'n9', '{n9-mig,n9-0}', NULL, NULL, NULL, '{"asked_at":"2024-12-31T12:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"devices":["n9-mig"],"shares":[[null,1000,10240,"n9-0"]],"granted_at":"2024-12-31T12:00:00Z","bound_at":"2024-12-31T12:00:00Z","reason":"completed"}');
INSERT INTO gpuledger.allocations VALUES (5, 'victim', 120, false, false, false, 'released', 'root.ml', 'n6', '{n6-0}', NULL, NULL, NULL, '{"asked_at":"2026-12-31T11:25:41.546980Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2026-12-31T11:25:41.546980Z","bound_at":"2026-12-31T11:25:41.546980Z","reason":"node_removed","by":"urgent"}');
INSERT INTO gpuledger.allocations VALUES (5, 'requeued', 0, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-03T13:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"reason":"requeued","ran_until":"2025-03-03T18:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'stray', 0, true, false, false, 'bound', 'root.ml', 'n5', '{n5-1}', NULL, NULL, NULL, '{"asked_at":"2025-03-03T17:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T17:00:00Z","bound_at":"2025-03-03T17:00:00Z","scheduler":"batch","term":1}');
INSERT INTO gpuledger.allocations VALUES (5, 'half-bound', 0, true, false, false, 'binding', 'root.ml', 'n5', '{n5-2}', NULL, NULL, NULL, '{"asked_at":"2025-03-03T19:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T19:00:00Z","scheduler":"batch","term":2}');
INSERT INTO gpuledger.allocations VALUES (5, 'urgent', 0, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-03T16:00:00Z","asked_by":"admin","attempt":0,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"priority":5}');
INSERT INTO gpuledger.allocations VALUES (17, 'train', 0, true, false, false, 'bound', 'root', 'n1', '{n1-1}', NULL, NULL, NULL, '{"asked_at":"2026-12-31T11:25:41.781916Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2026-12-31T11:25:41.781916Z","bound_at":"2026-12-31T11:25:41.805712Z"}');

INSERT INTO gpuledger.application_loads VALUES (4, 'gang', 2);

INSERT INTO gpuledger.applications VALUES (4, 'gang', 'root.ml', 'running', 2, NULL);
INSERT INTO gpuledger.applications VALUES (4, 'job', 'root.ml', 'failed', 1, 73);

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

INSERT INTO gpuledger.events VALUES (1, 1, '2025-03-01 00:00:00+00', 'node.declared', 'n1', 'n1', '{n1-0,n1-1,n1-2,n1-3,n1-4,n1-5}', NULL, NULL, '\x53a8d38a2f61b3689e58068b1a91f28489e913916986f19beefa1b55bd2f3926', '{"seq":1,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T11:25:38.274112Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n1","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-4","index":4,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-5","index":5,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 2, '2025-03-01 00:00:00+00', 'node.declared', 'n2', 'n2', '{n2-0,n2-1,n2-2,n2-3,n2-mig0,n2-mig1}', NULL, NULL, '\x941e7194fcf3788d2450f63c872c137e5e32b1fbf86d1b224bd9573b36b71a43', '{"seq":2,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T11:25:38.274112Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n2","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n2-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-mig0","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0"},{"id":"n2-mig1","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0"}]}}');
INSERT INTO gpuledger.events VALUES (1, 3, '2025-03-01 00:00:00+00', 'node.declared', 'n3', 'n3', '{n3-0}', NULL, NULL, '\x106c1867a4138916bc6be1e5b564a246ac25f9db805bb820062c0a3ac91d86af', '{"seq":3,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T11:25:38.274112Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n3","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n3-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 4, '2025-03-01 01:00:00+00', 'queue.declared', 'root.ml', NULL, NULL, 'root.ml', NULL, '\xe4ebc0fddd87bb4291ad572ae0e6e7a65ef446be5768af9d94f90e6f07cb99ee', '{"seq":4,"epoch":1,"time":"2025-03-01T01:00:00Z","recorded_at":"2026-12-31T11:25:38.283653Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.ml","max":{"gpu_milli":16000},"guaranteed":{"gpu_milli":2000},"closed":false}}');
INSERT INTO gpuledger.events VALUES (1, 5, '2025-03-01 02:00:00+00', 'queue.declared', 'root.ml.vision', NULL, NULL, 'root.ml.vision', NULL, '\xc9a97698c8b4170ad9d46bb3629205d9bd4ec5b2b810d1dc2fd0c34c4b906940', '{"seq":5,"epoch":1,"time":"2025-03-01T02:00:00Z","recorded_at":"2026-12-31T11:25:38.290027Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.ml.vision","max":{"gpu_milli/A100":4000},"guaranteed":{},"closed":false}}');
INSERT INTO gpuledger.events VALUES (1, 6, '2025-03-01 03:00:00+00', 'queue.declared', 'root.old', NULL, NULL, 'root.old', NULL, '\x25fa05f0e08ff893bc35e263b9cf0e6bc2b65809dec574904dc622df4adc100e', '{"seq":6,"epoch":1,"time":"2025-03-01T03:00:00Z","recorded_at":"2026-12-31T11:25:38.294229Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.old","max":{},"guaranteed":{},"closed":true}}');
INSERT INTO gpuledger.events VALUES (1, 7, '2025-03-01 04:00:00+00', 'allocation.asked', 'done', NULL, NULL, 'root.ml', NULL, '\x4aeb494a0443ffe27d22551793187771f2d50a2d5bd6a1621a21255038ebe62b', '{"seq":7,"epoch":1,"time":"2025-03-01T04:00:00Z","recorded_at":"2026-12-31T11:25:38.300275Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"done","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 8, '2025-03-01 04:00:00+00', 'allocation.allocated', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\x1b31030fe3c1a6f1836134d3676b219e3402481fc92f6ea7f76445ba3571c37f', '{"seq":8,"epoch":1,"time":"2025-03-01T04:00:00Z","recorded_at":"2026-12-31T11:25:38.300275Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"done","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":"scheduler-1","expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 9, '2025-03-01 05:00:00+00', 'allocation.bound', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\x7a2fe58bc6d6707e36742fea46f1f7122f2489968a1f2c03aa642cd4a2894cf7', '{"seq":9,"epoch":1,"time":"2025-03-01T05:00:00Z","recorded_at":"2026-12-31T11:25:38.306321Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"done","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 10, '2025-03-01 06:00:00+00', 'allocation.released', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\x7029d2bbb281e4537583b4f4ff2f5e1dbdf54503582b322f88a3a67690f137da', '{"seq":10,"epoch":1,"time":"2025-03-01T06:00:00Z","recorded_at":"2026-12-31T11:25:38.310691Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"done","attempt":1,"reason":"completed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 11, '2025-03-01 07:00:00+00', 'allocation.asked', 'train', NULL, NULL, 'root.ml', NULL, '\x14c26f133c72d1c4e397d17d35139ed8137d3a796f9cee466b50a308d4bb51f9', '{"seq":11,"epoch":1,"time":"2025-03-01T07:00:00Z","recorded_at":"2026-12-31T11:25:38.317101Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"train","ask":{"name":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","queue":"root.ml","application":null,"labels":{"équipe":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 12, '2025-03-01 07:00:00+00', 'allocation.allocated', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\x383a3197e7f28077f2328e2dd035a960637475d2bebb68ca403cf58872e85dea', '{"seq":12,"epoch":1,"time":"2025-03-01T07:00:00Z","recorded_at":"2026-12-31T11:25:38.317101Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"train","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 13, '2025-03-01 08:00:00+00', 'allocation.prebound', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\xba432566d00040ff3437069c567e706165b1390d24c26a489e0ab106b34f8d53', '{"seq":13,"epoch":1,"time":"2025-03-01T08:00:00Z","recorded_at":"2026-12-31T11:25:38.320322Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"train","attempt":1,"steps":["volumes"]}}');
INSERT INTO gpuledger.events VALUES (1, 14, '2025-03-01 09:00:00+00', 'allocation.bound', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\xcfc56e7b4a6725605f9f0d90fb30b63b11110e74dfcdd8a175a29c62dc44b260', '{"seq":14,"epoch":1,"time":"2025-03-01T09:00:00Z","recorded_at":"2026-12-31T11:25:38.322771Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"train","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 15, '2025-03-01 10:00:00+00', 'allocation.asked', 'share-a', NULL, NULL, 'root.ml.vision', NULL, '\x39aedc25c9777aa47ff00c6f0331f98278ceea7b5278d8a22408d7071ec5449c', '{"seq":15,"epoch":1,"time":"2025-03-01T10:00:00Z","recorded_at":"2026-12-31T11:25:38.326977Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"share-a","ask":{"name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":250,"memory_mib":10000,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 16, '2025-03-01 10:00:00+00', 'allocation.allocated', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\x84cc240197076c7d4247e49353dc733d52ac63e1259ce15e8769e3621ffc6cc9', '{"seq":16,"epoch":1,"time":"2025-03-01T10:00:00Z","recorded_at":"2026-12-31T11:25:38.326977Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"share-a","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":250,"memory_mib":10000}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 17, '2025-03-01 11:00:00+00', 'allocation.asked', 'share-b', NULL, NULL, 'root.ml.vision', NULL, '\x24d383b45a7ba6db141c92f448562348888d3dcf5602a16cf4c4c7a17b11cf3a', '{"seq":17,"epoch":1,"time":"2025-03-01T11:00:00Z","recorded_at":"2026-12-31T11:25:38.332295Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"share-b","ask":{"name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":500,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 18, '2025-03-01 11:00:00+00', 'allocation.allocated', 'share-b', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\x3f3b9c14bb5eb6b71b747b0381fe3843f5113804aac98c464f93e60fd0a3be7a', '{"seq":18,"epoch":1,"time":"2025-03-01T11:00:00Z","recorded_at":"2026-12-31T11:25:38.332295Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"share-b","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":500,"memory_mib":40960}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 22, '2025-03-01 14:00:00+00', 'allocation.bound', 'slice', 'n2', '{n2-mig0,n2-0}', 'root.ml', NULL, '\x680b9a5c47181ff527b4fd36fee6307fa06b0b1b9a9144e41716e5b52e81375d', '{"seq":22,"epoch":1,"time":"2025-03-01T14:00:00Z","recorded_at":"2026-12-31T11:25:38.347240Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"slice","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 23, '2025-03-01 15:00:00+00', 'allocation.asked', 'owes', NULL, NULL, 'root.ml', NULL, '\x57fb34dd46ce0ff993b74ddf4458c8ef4af750b4f651e9dd544a86b7f2fb4a14', '{"seq":23,"epoch":1,"time":"2025-03-01T15:00:00Z","recorded_at":"2026-12-31T11:25:38.350278Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"owes","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 24, '2025-03-01 15:00:00+00', 'allocation.allocated', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\x7243cca0d3f6de268f51cc1cd08815be4536439e3f0c84022aa2e09552b68f8c', '{"seq":24,"epoch":1,"time":"2025-03-01T15:00:00Z","recorded_at":"2026-12-31T11:25:38.350278Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"owes","attempt":1,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 26, '2025-03-01 17:00:00+00', 'allocation.rolled_back', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\x62446e07f6aee6386061707f642926c14ac21447c355c1b511c79c7b1aad2d8d', '{"seq":26,"epoch":1,"time":"2025-03-01T17:00:00Z","recorded_at":"2026-12-31T11:25:38.355687Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"owes","attempt":1,"reason":"bind_failed","errors":["訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "]}}');
INSERT INTO gpuledger.events VALUES (1, 33, '2025-03-01 21:00:00+00', 'allocation.bound', 'gang-0', 'n2', '{n2-mig1,n2-0}', 'root.ml', 'gang', '\x94c5ce4b062ceb13df2358372e6f9d2ef1eb7993c7a13d5370dc353763ace627', '{"seq":33,"epoch":1,"time":"2025-03-01T21:00:00Z","recorded_at":"2026-12-31T11:25:38.376541Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"gang-0","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 43, '2025-03-02 03:00:00+00', 'allocation.released', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\xad5aba6145f0b63cc1bc47631faa63513b926703ddfbb503d1ec4596827f9657', '{"seq":43,"epoch":1,"time":"2025-03-02T03:00:00Z","recorded_at":"2026-12-31T11:25:38.399538Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"revived","attempt":1,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 44, '2025-03-02 04:00:00+00', 'allocation.asked', 'waits', NULL, NULL, 'root.ml', NULL, '\x7f42e76ed5dfcdb358cb32423470894c3e9490061cdd4a0cac3c45d901d671a7', '{"seq":44,"epoch":1,"time":"2025-03-02T04:00:00Z","recorded_at":"2026-12-31T11:25:38.402805Z","actor":"admin","type":"allocation.asked","version":1,"last":true,"data":{"id":"waits","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{"zone":"Zürich"},"resources":{"cpu_milli":2000},"gpus":{"count":8,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 46, '2025-03-02 06:00:00+00', 'queue.declared', 'root.copied', NULL, NULL, 'root.copied', NULL, '\x291c71c57e5aa4006b5e23be89bbb6e235ac72bc8928cba2d94c263d6260e6b8', '{"seq":46,"epoch":1,"time":"2025-03-02T06:00:00Z","recorded_at":"2026-12-31T11:25:38.410390Z","actor":"admin","type":"queue.declared","version":2,"last":true,"data":{"id":"root.copied","max":{},"guaranteed":{},"closed":false,"max_devices":4,"source":"kueue"}}');
INSERT INTO gpuledger.events VALUES (1, 47, '2025-03-02 07:00:00+00', 'allocation.asked', 'corrected', NULL, NULL, 'root.ml', NULL, '\xf33b1222760367a2db6df6f19ddc407ab9222bc8247a94abc6ff0e9f0d3e10ba', '{"seq":47,"epoch":1,"time":"2025-03-02T07:00:00Z","recorded_at":"2026-12-31T11:25:38.413128Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"corrected","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 48, '2025-03-02 07:00:00+00', 'allocation.adopted', 'corrected', 'n4', '{n4-0}', 'root.ml', NULL, '\x92d91221f6dd08168fa8ec38061b8a65c88baf59af9b4a04016ed58e86b26e12', '{"seq":48,"epoch":1,"time":"2025-03-02T07:00:00Z","recorded_at":"2026-12-31T11:25:38.413128Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"corrected","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":true,"started_at":"2025-03-02T07:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 49, '2025-03-02 08:00:00+00', 'allocation.asked', 'sick', NULL, NULL, 'root.ml', NULL, '\x676a36ba6f20c71cae2d6c465d066a3622c450483cd8967a200bd408b1442909', '{"seq":49,"epoch":1,"time":"2025-03-02T08:00:00Z","recorded_at":"2026-12-31T11:25:38.416547Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"sick","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 50, '2025-03-02 08:00:00+00', 'allocation.adopted', 'sick', 'n4', '{n4-mig,n4-2}', 'root.ml', NULL, '\x01aa9d3ef2e9d31c06b18c1e45eb6a27cfd8e9e9420386552fa556c9f1e58474', '{"seq":50,"epoch":1,"time":"2025-03-02T08:00:00Z","recorded_at":"2026-12-31T11:25:38.416547Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"sick","attempt":1,"node":"n4","grants":[{"device":"n4-mig","model":"A100-3g.40gb","milli":1000,"memory_mib":0,"parent":"n4-2"}],"assumed":false,"started_at":"2025-03-02T08:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 19, '2025-03-01 12:00:00+00', 'allocation.bound', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\xb4b08f4a3589d21bb431e02c329041f4797179b134cdf30de8e36c433a330a5d', '{"seq":19,"epoch":1,"time":"2025-03-01T12:00:00Z","recorded_at":"2026-12-31T11:25:38.335085Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"share-a","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 20, '2025-03-01 13:00:00+00', 'allocation.asked', 'slice', NULL, NULL, 'root.ml', NULL, '\xa7edfcad588d778ba6503f9fcc487952e5ec2ed553a3b17de6d08581b2a3872f', '{"seq":20,"epoch":1,"time":"2025-03-01T13:00:00Z","recorded_at":"2026-12-31T11:25:38.342135Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"slice","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":["A100-3g.40gb"]}}}}');
INSERT INTO gpuledger.events VALUES (1, 21, '2025-03-01 13:00:00+00', 'allocation.allocated', 'slice', 'n2', '{n2-mig0,n2-0}', 'root.ml', NULL, '\xc20bc46a4629669919468b895357a12c9664655aa6cb34291b289e232b9f73db', '{"seq":21,"epoch":1,"time":"2025-03-01T13:00:00Z","recorded_at":"2026-12-31T11:25:38.342135Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"slice","attempt":1,"node":"n2","grants":[{"device":"n2-mig0","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 25, '2025-03-01 16:00:00+00', 'allocation.prebound', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\xa4cb65d45682555ff4cb775a8961a4c55236e7efcc2b20538ad201a4ab7b383a', '{"seq":25,"epoch":1,"time":"2025-03-01T16:00:00Z","recorded_at":"2026-12-31T11:25:38.353244Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"owes","attempt":1,"steps":["volumes","claims"]}}');
INSERT INTO gpuledger.events VALUES (1, 27, '2025-03-01 18:00:00+00', 'allocation.undone', 'owes', NULL, NULL, 'root.ml', NULL, '\x13b86db96fd408191063539a3885c02ec9c5c51141ffa32643a91871a848a859', '{"seq":27,"epoch":1,"time":"2025-03-01T18:00:00Z","recorded_at":"2026-12-31T11:25:38.360600Z","actor":"admin","type":"allocation.undone","version":1,"last":true,"data":{"id":"owes","attempt":1,"step":"claims"}}');
INSERT INTO gpuledger.events VALUES (1, 28, '2025-03-01 19:00:00+00', 'application.declared', 'gang', NULL, NULL, 'root.ml', 'gang', '\x6fc04bc442119d5329a2ace7a3850024e8cce4bcdd48b19f43a7ce3f33677e30', '{"seq":28,"epoch":1,"time":"2025-03-01T19:00:00Z","recorded_at":"2026-12-31T11:25:38.364383Z","actor":"admin","type":"application.declared","version":1,"last":true,"data":{"id":"gang","queue":"root.ml","min_members":2}}');
INSERT INTO gpuledger.events VALUES (1, 29, '2025-03-01 20:00:00+00', 'allocation.asked', 'gang-0', NULL, NULL, 'root.ml', 'gang', '\xa8426a847a8ded657cefa057b0578b4b89399451a291a4cc555cc667eb0119fa', '{"seq":29,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T11:25:38.371018Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"gang-0","ask":{"name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 30, '2025-03-01 20:00:00+00', 'allocation.allocated', 'gang-0', 'n2', '{n2-mig1,n2-0}', 'root.ml', 'gang', '\x09bfe859bd3d0e3d0813045ebe177d26310c090ae618c993b5c1727d73ef387c', '{"seq":30,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T11:25:38.371018Z","actor":"admin","type":"allocation.allocated","version":1,"last":false,"data":{"id":"gang-0","attempt":1,"node":"n2","grants":[{"device":"n2-mig1","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 31, '2025-03-01 20:00:00+00', 'allocation.asked', 'gang-1', NULL, NULL, 'root.ml', 'gang', '\x0b84902b24a6deaa9f06913a7dabf2768150a69748c75a07e2cc1462aa62dcb0', '{"seq":31,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T11:25:38.371018Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"gang-1","ask":{"name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 32, '2025-03-01 20:00:00+00', 'allocation.allocated', 'gang-1', 'n2', '{n2-1}', 'root.ml', 'gang', '\x845121992abd365d5547e530c8b5c7f89e559ccecfa49469b26d7b27ec62bf14', '{"seq":32,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T11:25:38.371018Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"gang-1","attempt":1,"node":"n2","grants":[{"device":"n2-1","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 34, '2025-03-01 22:00:00+00', 'allocation.prebound', 'gang-1', 'n2', '{n2-1}', 'root.ml', 'gang', '\x2639305e2c0c19bef43827ae0a3e87a388751aef77c9255a2abd1b1d62ff17b6', '{"seq":34,"epoch":1,"time":"2025-03-01T22:00:00Z","recorded_at":"2026-12-31T11:25:38.380419Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"gang-1","attempt":1,"steps":["network"]}}');
INSERT INTO gpuledger.events VALUES (1, 35, '2025-03-01 23:00:00+00', 'allocation.asked', 'intruder', NULL, NULL, 'root.ml', NULL, '\x62ccddf60a5279e91e8575f694a48e271d36984d60c3a8df6c00ef4a6bec98f5', '{"seq":35,"epoch":1,"time":"2025-03-01T23:00:00Z","recorded_at":"2026-12-31T11:25:38.383684Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"intruder","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 36, '2025-03-01 23:00:00+00', 'allocation.conflicted', 'intruder', 'n1', '{n1-0}', 'root.ml', NULL, '\xd76db15d3824c34cfa9ac6b3fd64cc3f8babdf0b38fe8c6953022d1869f39320', '{"seq":36,"epoch":1,"time":"2025-03-01T23:00:00Z","recorded_at":"2026-12-31T11:25:38.383684Z","actor":"admin","type":"allocation.conflicted","version":1,"last":true,"data":{"id":"intruder","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-01T23:00:00Z","ask":null,"revival":null,"holders":["train"]}}');
INSERT INTO gpuledger.events VALUES (1, 37, '2025-03-02 00:00:00+00', 'allocation.asked', 'first', NULL, NULL, 'root.ml', NULL, '\x9d0c723476f1e94fdf0fc144175da1e62cd5552f7db0c30de6c10a19e932a711', '{"seq":37,"epoch":1,"time":"2025-03-02T00:00:00Z","recorded_at":"2026-12-31T11:25:38.389459Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"first","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 38, '2025-03-02 00:00:00+00', 'allocation.adopted', 'first', 'n1', '{n1-3}', 'root.ml', NULL, '\x597f87e825488acdeacb149e2fa541eb6b3bd00e7179daf3c031bb2c5401b175', '{"seq":38,"epoch":1,"time":"2025-03-02T00:00:00Z","recorded_at":"2026-12-31T11:25:38.389459Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"first","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T00:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 39, '2025-03-02 01:00:00+00', 'allocation.asked', 'second', NULL, NULL, 'root.ml', NULL, '\x1d0e65f156612918388cdfd22d1f21826ad22f0dcfbbb5550a75029d60493056', '{"seq":39,"epoch":1,"time":"2025-03-02T01:00:00Z","recorded_at":"2026-12-31T11:25:38.392945Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"second","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 40, '2025-03-02 01:00:00+00', 'allocation.conflicted', 'second', 'n1', '{n1-3}', 'root.ml', NULL, '\xb32a6320df96b7073bb6b761d00207ab449cf61937832061f673a891d8d98a24', '{"seq":40,"epoch":1,"time":"2025-03-02T01:00:00Z","recorded_at":"2026-12-31T11:25:38.392945Z","actor":"admin","type":"allocation.conflicted","version":1,"last":true,"data":{"id":"second","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T01:00:00Z","ask":null,"revival":null,"holders":["first"]}}');
INSERT INTO gpuledger.events VALUES (1, 41, '2025-03-02 02:00:00+00', 'allocation.asked', 'revived', NULL, NULL, 'root.ml', NULL, '\x0b13835363672ec71b376c8b0c6d29796ceb0baddd103d17990b7efb261cdd8a', '{"seq":41,"epoch":1,"time":"2025-03-02T02:00:00Z","recorded_at":"2026-12-31T11:25:38.396355Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"revived","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 42, '2025-03-02 02:00:00+00', 'allocation.adopted', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\x6697d8807b55bb218563b074b4f9b8f2d76a16a1b55a25e0e16ed89180bd84bf', '{"seq":42,"epoch":1,"time":"2025-03-02T02:00:00Z","recorded_at":"2026-12-31T11:25:38.396355Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"revived","attempt":1,"node":"n1","grants":[{"device":"n1-4","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T02:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 45, '2025-03-02 05:00:00+00', 'node.declared', 'n4', 'n4', '{n4-0,n4-1,n4-2,n4-mig}', NULL, NULL, '\x1534fddba4edc91670a229d8b968dd05961daa01291ba63cf299956bb5adb462', '{"seq":45,"epoch":1,"time":"2025-03-02T05:00:00Z","recorded_at":"2026-12-31T11:25:38.406263Z","actor":"admin","type":"node.declared","version":2,"last":true,"data":{"id":"n4","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-mig","index":null,"model":"A100-3g.40gb","memory_mib":null,"milli":1000,"slots":1000,"parent":"n4-2","part":0.42857142857142855}]}}');
INSERT INTO gpuledger.events VALUES (1, 51, '2025-03-02 09:00:00+00', 'device.health_changed', 'n4-2', 'n4', '{n4-2}', NULL, NULL, '\xd9fdf07b4d8d19b5b3fcfc45b6de62e0cc5d105dc891f09679c88d0c254f9e13', '{"seq":51,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T11:25:38.420066Z","actor":"admin","type":"device.health_changed","version":1,"last":false,"data":{"id":"n4-2","healthy":false,"reason":"Xid 48"}}');
INSERT INTO gpuledger.events VALUES (1, 52, '2025-03-02 09:00:00+00', 'allocation.released', 'sick', 'n4', '{n4-mig,n4-2}', 'root.ml', NULL, '\x0b3345878d04c2a6936cf52787016f7a6c99e1fc201854e107bac35626d74766', '{"seq":52,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T11:25:38.420066Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"sick","attempt":1,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 53, '2025-03-02 09:00:00+00', 'node.declared', 'n4', 'n4', '{n4-0,n4-1}', NULL, NULL, '\xb81aaa9929f22323238c96dedfe1a2e78b219cac49ca4617587288e27ff7c6b4', '{"seq":53,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T11:25:38.420066Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n4","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 54, '2025-03-02 10:00:00+00', 'allocation.released', 'first', 'n1', '{n1-3}', 'root.ml', NULL, '\x05b0e8723d26b157ecf2b6ef8362d454789fec0f1d3b523a3162c6ed472ae7cd', '{"seq":54,"epoch":2,"time":"2025-03-02T10:00:00Z","recorded_at":"2026-12-31T11:25:40.695074Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"first","attempt":1,"reason":"stopped","ended_at":"2025-03-02T04:30:00.123456Z"}}');
INSERT INTO gpuledger.events VALUES (1, 55, '2025-03-02 10:00:00+00', 'allocation.resolved', 'second', 'n1', '{n1-3}', 'root.ml', NULL, '\x864a0ef7731d2eea62b274738c2479a3d69bb32cc2463ccc1b39b816625e6c05', '{"seq":55,"epoch":2,"time":"2025-03-02T10:00:00Z","recorded_at":"2026-12-31T11:25:40.695074Z","actor":"admin","type":"allocation.resolved","version":1,"last":true,"data":{"id":"second","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 56, '2025-03-02 11:00:00+00', 'allocation.adopted', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\x5fa2519f6f4e48a3b03f8096958dc0e0aa3f6f939a35e08f2c149fa70905a011', '{"seq":56,"epoch":2,"time":"2025-03-02T11:00:00Z","recorded_at":"2026-12-31T11:25:40.728172Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"revived","attempt":2,"node":"n1","grants":[{"device":"n1-4","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T11:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"revival":{"asked_at":"2025-03-02T02:00:00Z","asked_by":"admin","replaced":[1],"completed_in":null}}}');
INSERT INTO gpuledger.events VALUES (1, 57, '2025-03-02 12:00:00+00', 'allocation.asked', 'guessed', NULL, NULL, 'root.ml', NULL, '\xc7272b01e891a46172e5935cef8b3161eb3afaa6f28034bbaf915547a36cf530', '{"seq":57,"epoch":2,"time":"2025-03-02T12:00:00Z","recorded_at":"2026-12-31T11:25:40.743236Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"guessed","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 58, '2025-03-02 12:00:00+00', 'allocation.adopted', 'guessed', 'n1', '{n1-1}', 'root.ml', NULL, '\x8c4ee14e2970942522f95fd9f67f599c163f22ea3df070bdee09303a45eb2ba8', '{"seq":58,"epoch":2,"time":"2025-03-02T12:00:00Z","recorded_at":"2026-12-31T11:25:40.743236Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"guessed","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":100,"memory_mib":8192}],"assumed":true,"started_at":"2025-03-01T12:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 59, '2025-03-02 13:00:00+00', 'allocation.superseded', 'guessed', 'n1', '{n1-1}', 'root.ml', NULL, '\x751ba04704c17205c66b8e0deae87268d0fb7130b79c60bb1b3b70574a8e3e4d', '{"seq":59,"epoch":2,"time":"2025-03-02T13:00:00Z","recorded_at":"2026-12-31T11:25:40.754117Z","actor":"admin","type":"allocation.superseded","version":1,"last":false,"data":{"id":"guessed","attempt":1,"ended_at":"2025-03-02T13:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 60, '2025-03-02 13:00:00+00', 'allocation.adopted', 'guessed', 'n1', '{n1-5}', 'root.ml', NULL, '\x9215f4dc0d9b90460eff4c1b993dbe0a4480c24751b316305d3763da6bbab170', '{"seq":60,"epoch":2,"time":"2025-03-02T13:00:00Z","recorded_at":"2026-12-31T11:25:40.754117Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"guessed","attempt":2,"node":"n1","grants":[{"device":"n1-5","model":"A100","milli":100,"memory_mib":8192}],"assumed":false,"started_at":"2025-03-02T13:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100,"memory_mib":null,"models":null}},"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 61, '2025-03-02 14:00:00+00', 'allocation.asked', 'retried', NULL, NULL, 'root.ml', NULL, '\x7f77d97fb495e635d9d7d0bb9c1bd1fb53250513deb83cbaf8e2236422fc7690', '{"seq":61,"epoch":2,"time":"2025-03-02T14:00:00Z","recorded_at":"2026-12-31T11:25:40.779973Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"retried","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 62, '2025-03-02 14:00:00+00', 'allocation.allocated', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\x76822d5147f0404cfdafbcce237117d8dd1299cfd442ec8dab4944a5d89c9b45', '{"seq":62,"epoch":2,"time":"2025-03-02T14:00:00Z","recorded_at":"2026-12-31T11:25:40.779973Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"retried","attempt":1,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 63, '2025-03-02 15:00:00+00', 'allocation.rolled_back', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\xc0ba85d64461ad01643c063781f41e63e8427ec9ce7e6e6139db177ecfc6b577', '{"seq":63,"epoch":2,"time":"2025-03-02T15:00:00Z","recorded_at":"2026-12-31T11:25:40.792954Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"retried","attempt":1,"reason":"bind_failed","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 65, '2025-03-02 17:00:00+00', 'allocation.evicted', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\x01afdf79ac4408594fe4e6518df48c5af265d4ca68e08b3869616b570efcf598', '{"seq":65,"epoch":2,"time":"2025-03-02T17:00:00Z","recorded_at":"2026-12-31T11:25:40.823511Z","actor":"admin","type":"allocation.evicted","version":1,"last":true,"data":{"id":"share-a","attempt":1,"reason":"preempted","by":"waits"}}');
INSERT INTO gpuledger.events VALUES (1, 66, '2025-03-02 18:00:00+00', 'application.declared', 'job', NULL, NULL, 'root.ml', 'job', '\x58a7fdf113474dda3ef6edd7a3c29fad9fe519f81ef8d06e89362f9b62b29ed7', '{"seq":66,"epoch":2,"time":"2025-03-02T18:00:00Z","recorded_at":"2026-12-31T11:25:40.843530Z","actor":"admin","type":"application.declared","version":1,"last":true,"data":{"id":"job","queue":"root.ml","min_members":1}}');
INSERT INTO gpuledger.events VALUES (1, 67, '2025-03-02 19:00:00+00', 'allocation.asked', 'job-0', NULL, NULL, 'root.ml', 'job', '\x8321d060a0d4852afb4b16cb4e5b430c9b1bc82796c4bcfe64c4cb5fa4e38705', '{"seq":67,"epoch":2,"time":"2025-03-02T19:00:00Z","recorded_at":"2026-12-31T11:25:40.860730Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"job-0","ask":{"name":null,"queue":"root.ml","application":"job","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 68, '2025-03-02 19:00:00+00', 'allocation.adopted', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\xeeae959d1f54648139269af24c6255eb23067be75ae312faf6a648a47999783f', '{"seq":68,"epoch":2,"time":"2025-03-02T19:00:00Z","recorded_at":"2026-12-31T11:25:40.860730Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"job-0","attempt":1,"node":"n3","grants":[{"device":"n3-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T19:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 71, '2025-03-02 21:00:00+00', 'node.status_changed', 'n3', 'n3', NULL, NULL, NULL, '\x6c24e4d0b99f9410757157da58b31d2686912294d926697ffeeb4658aa3d40bb', '{"seq":71,"epoch":2,"time":"2025-03-02T21:00:00Z","recorded_at":"2026-12-31T11:25:40.892362Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n3","cordoned":false,"missing":true,"reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 75, '2025-03-02 23:00:00+00', 'queue.removed', 'root.old', NULL, NULL, 'root.old', NULL, '\x3ca63c2273fd72be2a91cbcb20681a4442f0665e34335a48e11330fa1407b79f', '{"seq":75,"epoch":2,"time":"2025-03-02T23:00:00Z","recorded_at":"2026-12-31T11:25:40.923160Z","actor":"admin","type":"queue.removed","version":1,"last":true,"data":{"id":"root.old"}}');
INSERT INTO gpuledger.events VALUES (1, 77, '2025-03-03 01:00:00+00', 'node.status_changed', 'n2', 'n2', NULL, NULL, NULL, '\xc1efade0ffa430f7907c542b81ef96b68223f66425cb2f73b2d633a16313eb08', '{"seq":77,"epoch":2,"time":"2025-03-03T01:00:00Z","recorded_at":"2026-12-31T11:25:40.965785Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n2","cordoned":true,"missing":false,"reason":null}}');
INSERT INTO gpuledger.events VALUES (1, 82, '2025-03-03 04:00:00+00', 'allocation.restated', 'moved', NULL, NULL, 'root.ml', NULL, '\xda3a7836af00b3482174eb09333bf62b2ea213d33a1b0fd5a442fc7b472de6fd', '{"seq":82,"epoch":2,"time":"2025-03-03T04:00:00Z","recorded_at":"2026-12-31T11:25:41.011532Z","actor":"admin","type":"allocation.restated","version":1,"last":false,"data":{"id":"moved","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 83, '2025-03-03 04:00:00+00', 'allocation.allocated', 'moved', 'n4', '{n4-0}', 'root.ml', NULL, '\x05c2025edabdb07b69a27b7f5f4069f53d3aeb905c6aa331f8dc2543b662b692', '{"seq":83,"epoch":2,"time":"2025-03-03T04:00:00Z","recorded_at":"2026-12-31T11:25:41.011532Z","actor":"admin","type":"allocation.allocated","version":2,"last":true,"data":{"id":"moved","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":true}}');
INSERT INTO gpuledger.events VALUES (1, 90, '2025-03-03 09:00:00+00', 'rates.set', 'CHF', NULL, NULL, NULL, NULL, '\x2b76116ed02f2d7aba658414f11a8f6252bff02f7bd6c249496d48c2ab953304', '{"seq":90,"epoch":2,"time":"2025-03-03T09:00:00Z","recorded_at":"2026-12-31T11:25:41.095579Z","actor":"admin","type":"rates.set","version":1,"last":true,"data":{"id":"CHF","effective_from":"2024-12-01T00:00:00Z","per_gpu_hour":{"*":"1.255"}}}');
INSERT INTO gpuledger.events VALUES (1, 96, '2025-03-03 12:00:00+00', 'allocation.prebound', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\x5dce0b6bfeca1b2f4a243cc0121ce680b23c25c107139933b292646cf90a79b2', '{"seq":96,"epoch":2,"time":"2025-03-03T12:00:00Z","recorded_at":"2026-12-31T11:25:41.143080Z","actor":"admin","type":"allocation.prebound","version":2,"last":true,"data":{"id":"frozen","attempt":1,"steps":[],"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 97, '2025-03-03 13:00:00+00', 'allocation.asked', 'requeued', NULL, NULL, 'root.ml', NULL, '\x892b05b2e7d59d305edb9ccde9d17418d941e5d1384cf398d1d60c2e985268c5', '{"seq":97,"epoch":2,"time":"2025-03-03T13:00:00Z","recorded_at":"2026-12-31T11:25:41.162649Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"requeued","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 98, '2025-03-03 13:00:00+00', 'allocation.adopted', 'requeued', 'n5', '{n5-1}', 'root.ml', NULL, '\x1187e7f879c6db5b1ac3b2d893c284047e6155e929ab5c5864f2958a56341c11', '{"seq":98,"epoch":2,"time":"2025-03-03T13:00:00Z","recorded_at":"2026-12-31T11:25:41.162649Z","actor":"admin","type":"allocation.adopted","version":2,"last":true,"data":{"id":"requeued","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T13:00:00Z","ask":null,"revival":null,"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 100, '2025-03-03 15:00:00+00', 'allocation.verified', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\xa179cb71a26c7cd0ce303585f4e18a51b6713609c4ea1c103a3bb70d93d72f86', '{"seq":100,"epoch":2,"time":"2025-03-03T15:00:00Z","recorded_at":"2026-12-31T11:25:41.188979Z","actor":"admin","type":"allocation.verified","version":1,"last":false,"data":{"id":"frozen","attempt":1,"scheduler":"batch","term":2}}');
INSERT INTO gpuledger.events VALUES (1, 101, '2025-03-03 15:00:00+00', 'allocation.rolled_back', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\x4e44d81e18506f4e8e16a06a34f5e804484a630c9a11752f29bf0cf518dd616e', '{"seq":101,"epoch":2,"time":"2025-03-03T15:00:00Z","recorded_at":"2026-12-31T11:25:41.188979Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"frozen","attempt":1,"reason":"bind_failed","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 102, '2025-03-03 16:00:00+00', 'allocation.asked', 'urgent', NULL, NULL, 'root.ml', NULL, '\xcabce95b4c53b2d635a44c3962d3d1b8a240903e260bb0c2b52865144d9f61ae', '{"seq":102,"epoch":2,"time":"2025-03-03T16:00:00Z","recorded_at":"2026-12-31T11:25:41.212321Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"urgent","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 103, '2025-03-03 16:00:00+00', 'allocation.prioritised', 'urgent', NULL, NULL, 'root.ml', NULL, '\xd65c4154911cd815bb369c763d8839262e843996a10eb2961f64e79d520e4c6f', '{"seq":103,"epoch":2,"time":"2025-03-03T16:00:00Z","recorded_at":"2026-12-31T11:25:41.212321Z","actor":"admin","type":"allocation.prioritised","version":1,"last":true,"data":{"id":"urgent","priority":5}}');
INSERT INTO gpuledger.events VALUES (1, 64, '2025-03-02 16:00:00+00', 'allocation.allocated', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\x98503da48351cde67312212e302cffd79f0175a641744365c41190c7f81e64f6', '{"seq":64,"epoch":2,"time":"2025-03-02T16:00:00Z","recorded_at":"2026-12-31T11:25:40.806941Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"retried","attempt":2,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 69, '2025-03-02 20:00:00+00', 'application.ending', 'job', NULL, NULL, 'root.ml', 'job', '\xff1b1184e73bd916a8fc18c9d07eb955abcfbd79f7e33fc596058c595d019d96', '{"seq":69,"epoch":2,"time":"2025-03-02T20:00:00Z","recorded_at":"2026-12-31T11:25:40.880482Z","actor":"admin","type":"application.ending","version":1,"last":false,"data":{"id":"job","outcome":"failed"}}');
INSERT INTO gpuledger.events VALUES (1, 70, '2025-03-02 20:00:00+00', 'allocation.evicted', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\xe3820daf49964ead7ea0d026f665f2c0e5595dd9b72bd3d72338e9d619a60469', '{"seq":70,"epoch":2,"time":"2025-03-02T20:00:00Z","recorded_at":"2026-12-31T11:25:40.880482Z","actor":"admin","type":"allocation.evicted","version":1,"last":true,"data":{"id":"job-0","attempt":1,"reason":"application_ended","by":null}}');
INSERT INTO gpuledger.events VALUES (1, 72, '2025-03-02 22:00:00+00', 'allocation.released', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\x360418de28f58f0e382db75e338af7278463f3d6e2d2f614ed6feeeb759ce608', '{"seq":72,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T11:25:40.900909Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"job-0","attempt":1,"reason":"node_removed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 73, '2025-03-02 22:00:00+00', 'application.ended', 'job', NULL, NULL, 'root.ml', 'job', '\x26b4c9320605ce50178d45e2ef50df9daf90cf56881c57431ae47863a6cf612d', '{"seq":73,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T11:25:40.900909Z","actor":"admin","type":"application.ended","version":1,"last":false,"data":{"id":"job","outcome":"failed"}}');
INSERT INTO gpuledger.events VALUES (1, 74, '2025-03-02 22:00:00+00', 'node.removed', 'n3', 'n3', NULL, NULL, NULL, '\xf3f6c05c71c48632197d2a1f2f90a3842c7d3622c4b84b4fceca435082cefe3e', '{"seq":74,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T11:25:40.900909Z","actor":"admin","type":"node.removed","version":1,"last":true,"data":{"id":"n3"}}');
INSERT INTO gpuledger.events VALUES (1, 76, '2025-03-03 00:00:00+00', 'device.health_changed', 'n2-3', 'n2', '{n2-3}', NULL, NULL, '\x49643b5fbb02c27c69572172ece6ea9415c9b543cb0bbbf407ee20e0c872f5f3', '{"seq":76,"epoch":2,"time":"2025-03-03T00:00:00Z","recorded_at":"2026-12-31T11:25:40.958399Z","actor":"admin","type":"device.health_changed","version":1,"last":true,"data":{"id":"n2-3","healthy":false,"reason":"Xid 79"}}');
INSERT INTO gpuledger.events VALUES (1, 78, '2025-03-03 02:00:00+00', 'allocation.superseded', 'corrected', 'n4', '{n4-0}', 'root.ml', NULL, '\x58037afd585dc9385b0f5613f534286d9d8fd8f19a189cd7c5b902d040abbbde', '{"seq":78,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T11:25:40.975703Z","actor":"admin","type":"allocation.superseded","version":1,"last":false,"data":{"id":"corrected","attempt":1,"ended_at":"2025-03-03T02:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 79, '2025-03-03 02:00:00+00', 'allocation.corrected', 'corrected', NULL, NULL, 'root.ml', NULL, '\xae9cb411a5a525a3629beb4876a22f1f233d8c0ac535d969478ed3911cca2120', '{"seq":79,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T11:25:40.975703Z","actor":"admin","type":"allocation.corrected","version":1,"last":false,"data":{"id":"corrected","attempt":1,"first":1}}');
INSERT INTO gpuledger.events VALUES (1, 80, '2025-03-03 02:00:00+00', 'allocation.adopted', 'corrected', 'n4', '{n4-1}', 'root.ml', NULL, '\x2024750404cca3d0a41fa24217025d94037b25643561162167fd546223beb4ae', '{"seq":80,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T11:25:40.975703Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"corrected","attempt":2,"node":"n4","grants":[{"device":"n4-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T07:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 81, '2025-03-03 03:00:00+00', 'allocation.asked', 'moved', NULL, NULL, 'root.ml', NULL, '\x8886fed83d600569fcd6aa48285fbd0fa19825f6e0f420a260fa3e65791d5f14', '{"seq":81,"epoch":2,"time":"2025-03-03T03:00:00Z","recorded_at":"2026-12-31T11:25:40.993200Z","actor":"admin","type":"allocation.asked","version":2,"last":true,"data":{"id":"moved","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":500,"memory_mib":null,"models":null}},"asked_at":"2025-03-01T06:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 84, '2025-03-03 05:00:00+00', 'allocation.released', 'corrected', 'n4', '{n4-1}', 'root.ml', NULL, '\xef22a5691d5b77705a4a92c1fcf56f4d81593b0e5d6e319f40ee782feea4e944', '{"seq":84,"epoch":2,"time":"2025-03-03T05:00:00Z","recorded_at":"2026-12-31T11:25:41.026397Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"corrected","attempt":2,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 85, '2025-03-03 06:00:00+00', 'allocation.asked', 'seen', NULL, NULL, 'root.ml', NULL, '\x74eb90897248c682ae34e74f552031471f696ab445d1bcb01ec66fb3514a69aa', '{"seq":85,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T11:25:41.042507Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"seen","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 86, '2025-03-03 06:00:00+00', 'allocation.moved', 'moved', 'n4', '{n4-1}', 'root.ml', NULL, '\xbce573f37a5c40b7086d543b7a50e1f7a306165425fa8b3e627ca0877a313796', '{"seq":86,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T11:25:41.042507Z","actor":"admin","type":"allocation.moved","version":1,"last":false,"data":{"id":"moved","attempt":1,"grants":[{"device":"n4-1","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 87, '2025-03-03 06:00:00+00', 'allocation.adopted', 'seen', 'n4', '{n4-0}', 'root.ml', NULL, '\x8cd74903ff2c9933afc26a7c03d1ebce6beaf9e6db87b32613df5d18aacb9f38', '{"seq":87,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T11:25:41.042507Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"seen","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T06:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 88, '2025-03-03 07:00:00+00', 'allocation.ran', 'overlapped', 'n1', '{n1-0}', 'root.ml', NULL, '\xaee76a61c80555f923afea197739b5fa1354baf179738a2c77a189f377c16d8e', '{"seq":88,"epoch":2,"time":"2025-03-03T07:00:00Z","recorded_at":"2026-12-31T11:25:41.063818Z","actor":"admin","type":"allocation.ran","version":1,"last":true,"data":{"id":"overlapped","attempt":1,"ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"asked_at":null,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":1.0}],"assumed":false,"started_at":"2025-02-28T00:00:00Z","ended_at":"2025-03-01T05:00:00Z","reason":"stopped"}}');
INSERT INTO gpuledger.events VALUES (1, 104, '2025-03-03 17:00:00+00', 'allocation.asked', 'stray', NULL, NULL, 'root.ml', NULL, '\xc128e5a2c3e015cae3cba4bc91bf9d779ffb97811b20763cde44f9fb375b7b55', '{"seq":104,"epoch":2,"time":"2025-03-03T17:00:00Z","recorded_at":"2026-12-31T11:25:41.224254Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"stray","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 89, '2025-03-03 08:00:00+00', 'allocation.ran', 'long-gone', 'n9', '{n9-mig,n9-0}', 'root.ml', NULL, '\xaf875d3b5ad649b42d38e4aa3ac935836a9cc77bfda99122c6554ff1a3180cc9', '{"seq":89,"epoch":2,"time":"2025-03-03T08:00:00Z","recorded_at":"2026-12-31T11:25:41.084278Z","actor":"admin","type":"allocation.ran","version":1,"last":true,"data":{"id":"long-gone","attempt":1,"ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"asked_at":null,"node":"n9","grants":[{"device":"n9-mig","model":null,"milli":1000,"memory_mib":10240,"parent":"n9-0"}],"devices":[{"id":"n9-mig","index":null,"model":null,"memory_mib":10240,"milli":1000,"slots":1000,"parent":"n9-0","part":0.25}],"assumed":false,"started_at":"2024-12-31T12:00:00Z","ended_at":"2025-01-01T12:00:00Z","reason":"completed"}}');
INSERT INTO gpuledger.events VALUES (1, 91, '2025-03-03 10:00:00+00', 'node.declared', 'n5', 'n5', '{n5-0,n5-1,n5-2}', NULL, NULL, '\xeeeb9b184a73559f24dc104bb4a677fac67d8c52c12b0f3cf25df4fde79b6e43', '{"seq":91,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T11:25:41.107412Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n5","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n5-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n5-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n5-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 92, '2025-03-03 10:00:00+00', 'line.set', 'line', NULL, NULL, NULL, NULL, '\xfafe47e262a73a51cc36715a46df8c47610cfc20170c7120f6288d310b13652f', '{"seq":92,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T11:25:41.107412Z","actor":"admin","type":"line.set","version":1,"last":false,"data":{"id":"line","order":"fair"}}');
INSERT INTO gpuledger.events VALUES (1, 93, '2025-03-03 10:00:00+00', 'scheduler.led', 'batch', NULL, NULL, NULL, NULL, '\x6db55d17186cc09f1c1b1a633685a5eb0f168115747af1ecbd0a0bbfa05d8c7d', '{"seq":93,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T11:25:41.107412Z","actor":"admin","type":"scheduler.led","version":1,"last":true,"data":{"id":"batch","term":1,"holder":"process-0"}}');
INSERT INTO gpuledger.events VALUES (1, 94, '2025-03-03 11:00:00+00', 'allocation.asked', 'frozen', NULL, NULL, 'root.ml', NULL, '\x8727cb76762430b45f74c3d3609be34b94a6436d114c6575522b4305c5fe3f4a', '{"seq":94,"epoch":2,"time":"2025-03-03T11:00:00Z","recorded_at":"2026-12-31T11:25:41.128523Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"frozen","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 95, '2025-03-03 11:00:00+00', 'allocation.allocated', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\xf6d26c43e89e541b004dc29bf0586106896dea6cc6a1218c659916fc535e5841', '{"seq":95,"epoch":2,"time":"2025-03-03T11:00:00Z","recorded_at":"2026-12-31T11:25:41.128523Z","actor":"admin","type":"allocation.allocated","version":3,"last":true,"data":{"id":"frozen","attempt":1,"node":"n5","grants":[{"device":"n5-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":false,"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 99, '2025-03-03 14:00:00+00', 'scheduler.led', 'batch', NULL, NULL, NULL, NULL, '\x04ba599f89567ece1ca40d085bd38b5bf100f96f6660d88e24b3ef621e9efdd8', '{"seq":99,"epoch":2,"time":"2025-03-03T14:00:00Z","recorded_at":"2026-12-31T11:25:41.176347Z","actor":"admin","type":"scheduler.led","version":1,"last":true,"data":{"id":"batch","term":2,"holder":"process-1"}}');
INSERT INTO gpuledger.events VALUES (1, 106, '2025-03-03 18:00:00+00', 'allocation.rolled_back', 'requeued', 'n5', '{n5-1}', 'root.ml', NULL, '\xab97abd761d0a90456851db62fe183ea2f3a524c0201b6b79677de6963bd94f1', '{"seq":106,"epoch":2,"time":"2025-03-03T18:00:00Z","recorded_at":"2026-12-31T11:25:41.242767Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":false,"data":{"id":"requeued","attempt":1,"reason":"requeued","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 107, '2025-03-03 18:00:00+00', 'allocation.resolved', 'stray', 'n5', '{n5-1}', 'root.ml', NULL, '\x976ff71eccc17cbe74c905f76a0bf51b0638fa17cf69d3bacbeaceb733a0271b', '{"seq":107,"epoch":2,"time":"2025-03-03T18:00:00Z","recorded_at":"2026-12-31T11:25:41.242767Z","actor":"admin","type":"allocation.resolved","version":1,"last":true,"data":{"id":"stray","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 108, '2025-03-03 19:00:00+00', 'allocation.asked', 'half-bound', NULL, NULL, 'root.ml', NULL, '\xa9d66276b4f6ad9c433b7080b3d91b7c7f02c18def3d4eda4c1f61fd566186b1', '{"seq":108,"epoch":2,"time":"2025-03-03T19:00:00Z","recorded_at":"2026-12-31T11:25:41.272968Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"half-bound","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 109, '2025-03-03 19:00:00+00', 'allocation.allocated', 'half-bound', 'n5', '{n5-2}', 'root.ml', NULL, '\xd4012c2dcbffb67e2198188dcda50ad321c4c690a77056e56d5ce959173125d6', '{"seq":109,"epoch":2,"time":"2025-03-03T19:00:00Z","recorded_at":"2026-12-31T11:25:41.272968Z","actor":"admin","type":"allocation.allocated","version":3,"last":true,"data":{"id":"half-bound","attempt":1,"node":"n5","grants":[{"device":"n5-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":false,"scheduler":"batch","term":2}}');
INSERT INTO gpuledger.events VALUES (1, 111, '2026-12-31 11:25:41.328085+00', 'cluster.paused', 'default', NULL, NULL, NULL, NULL, '\x4340091b7957e69f596d28e37f41121bb228f464c990daf056e98428cd578019', '{"seq":111,"epoch":2,"time":"2026-12-31T11:25:41.328085Z","recorded_at":"2026-12-31T11:25:41.328085Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 113, '2026-12-31 11:25:41.521838+00', 'statement.closed', '2025-03', NULL, NULL, NULL, NULL, '\x357ba5c9bc8de07898f7c94d773f1d35b77f14e50a998405177ffeb7a643a64f', '{"seq":113,"epoch":2,"time":"2026-12-31T11:25:41.521838Z","recorded_at":"2026-12-31T11:25:41.521838Z","actor":"admin","type":"statement.closed","version":1,"last":true,"data":{"id":"2025-03","tz":"Europe/Zurich","start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","as_of_seq":112,"as_of_hash":"f5f01fb7fd3d0f0b337335afa8f82a0f19997e904dd11bb29ca8f833300abd89","currency":"CHF","total":"10579.56","lines":[{"month":"2025-03","queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0},{"month":"2025-03","queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0},{"month":"2025-03","queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0}],"adjustments":[]}}');
INSERT INTO gpuledger.events VALUES (1, 117, '2026-12-31 11:25:41.553277+00', 'allocation.evicted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\x8bfcd01479be801ed055d3ada7fd4914a5d6489b3e5020af2c99cdcfdeee6f9e', '{"seq":117,"epoch":2,"time":"2026-12-31T11:25:41.553277Z","recorded_at":"2026-12-31T11:25:41.553277Z","actor":"admin","type":"allocation.evicted","version":2,"last":false,"data":{"id":"victim","attempt":1,"reason":"preempted","by":"urgent","reserved":true}}');
INSERT INTO gpuledger.events VALUES (1, 118, '2026-12-31 11:25:41.553277+00', 'allocation.reserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\xd334eae29b87764989e10abc3e8414145bfe9862f344338deb6d44f08cba118b', '{"seq":118,"epoch":2,"time":"2026-12-31T11:25:41.553277Z","recorded_at":"2026-12-31T11:25:41.553277Z","actor":"admin","type":"allocation.reserved","version":1,"last":true,"data":{"id":"urgent","gang":null,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"resources":{"cpu_milli":2000},"since":"2026-12-31T11:25:41.553277Z","expires_at":"2026-12-31T11:35:41.553277Z"}}');
INSERT INTO gpuledger.events VALUES (1, 105, '2025-03-03 17:00:00+00', 'allocation.conflicted', 'stray', 'n5', '{n5-1}', 'root.ml', NULL, '\xd24c678c685370e8d68afe4706f8a4945f7eb12888050411f4807f9ba73b4cea', '{"seq":105,"epoch":2,"time":"2025-03-03T17:00:00Z","recorded_at":"2026-12-31T11:25:41.224254Z","actor":"admin","type":"allocation.conflicted","version":2,"last":true,"data":{"id":"stray","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T17:00:00Z","ask":null,"revival":null,"holders":["requeued"],"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 110, '2025-03-03 20:00:00+00', 'allocation.prebound', 'half-bound', 'n5', '{n5-2}', 'root.ml', NULL, '\x15a60fc3879222a86c4c6994cd9c275d87f0b33e58e8d2fd76a71079954898ec', '{"seq":110,"epoch":2,"time":"2025-03-03T20:00:00Z","recorded_at":"2026-12-31T11:25:41.288134Z","actor":"admin","type":"allocation.prebound","version":2,"last":true,"data":{"id":"half-bound","attempt":1,"steps":[],"scheduler":"batch","term":2}}');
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

INSERT INTO gpuledger.grants VALUES (6, 42, '2025-03-02 02:00:00+00', '2025-03-02 02:00:00+00', '2025-03-02 03:00:00+00', 6, 1, false, false, 'revived', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-4}', '[{"milli": 1000, "model": "A100", "device": "n1-4", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'stopped', 42, 43, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 8, '2025-03-01 04:00:00+00', '2025-03-01 05:00:00+00', '2025-03-01 06:00:00+00', 7, 1, false, false, 'done', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-0}', '[{"milli": 1000, "model": "A100", "device": "n1-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'completed', 9, 10, NULL, NULL, NULL, NULL, 1000, '2025-03-01 04:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 12, '2025-03-01 07:00:00+00', '2025-03-01 09:00:00+00', NULL, -1, 1, false, false, 'train', '訓練 «é» 🚀 ''a'' "b" \ %s	
 ', 'root.ml', NULL, '{"équipe": "訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}', 'n1', '{n1-0}', '[{"milli": 1000, "model": "A100", "device": "n1-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 14, NULL, NULL, NULL, NULL, NULL, 1000, '2025-03-01 07:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 18, '2025-03-01 11:00:00+00', NULL, NULL, -1, 1, false, false, 'share-b', NULL, 'root.ml.vision', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 500, "model": "A100", "device": "n1-1", "rating": [0.5, 1000, 81920, 1000], "memory_mib": 40960}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 16, '2025-03-01 10:00:00+00', '2025-03-01 12:00:00+00', NULL, -1, 1, false, false, 'share-a', NULL, 'root.ml.vision', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 250, "model": "A100", "device": "n1-1", "rating": [0.25, 1000, 81920, 1000], "memory_mib": 10000}]', NULL, 19, NULL, NULL, NULL, NULL, NULL, 250, '2025-03-01 10:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 21, '2025-03-01 13:00:00+00', '2025-03-01 14:00:00+00', NULL, -1, 1, false, false, 'slice', NULL, 'root.ml', NULL, NULL, 'n2', '{n2-mig0,n2-0}', '[{"milli": 1000, "model": "A100-3g.40gb", "device": "n2-mig0", "parent": "n2-0", "rating": [0.5, 1000, 40960, 1000], "memory_mib": 40960}]', NULL, 22, NULL, NULL, NULL, NULL, NULL, 1000, '2025-03-01 13:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 24, '2025-03-01 15:00:00+00', NULL, '2025-03-01 17:00:00+00', 7, 1, false, false, 'owes', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-2}', '[{"milli": 1000, "model": "A100", "device": "n1-2", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'bind_failed', NULL, 26, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 30, '2025-03-01 20:00:00+00', '2025-03-01 21:00:00+00', NULL, -1, 1, false, false, 'gang-0', NULL, 'root.ml', 'gang', NULL, 'n2', '{n2-mig1,n2-0}', '[{"milli": 1000, "model": "A100-3g.40gb", "device": "n2-mig1", "parent": "n2-0", "rating": [0.5, 1000, 40960, 1000], "memory_mib": 40960}]', NULL, 33, NULL, NULL, NULL, NULL, NULL, 1000, '2025-03-01 20:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 32, '2025-03-01 20:00:00+00', NULL, NULL, -1, 1, false, false, 'gang-1', NULL, 'root.ml', 'gang', NULL, 'n2', '{n2-1}', '[{"milli": 1000, "model": "A100", "device": "n2-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 36, '2025-03-01 23:00:00+00', '2025-03-01 23:00:00+00', NULL, -1, 1, false, true, 'intruder', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-0}', '[{"milli": 1000, "model": "A100", "device": "n1-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 36, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 50, '2025-03-02 08:00:00+00', '2025-03-02 08:00:00+00', '2025-03-02 09:00:00+00', 6, 1, false, false, 'sick', NULL, 'root.ml', NULL, NULL, 'n4', '{n4-mig,n4-2}', '[{"milli": 1000, "model": "A100-3g.40gb", "device": "n4-mig", "parent": "n4-2", "rating": [0.42857142857142855, 1000, 0, 1000], "memory_mib": 0}]', 'stopped', 50, 52, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 38, '2025-03-02 00:00:00+00', '2025-03-02 00:00:00+00', '2025-03-02 04:30:00.123456+00', 8, 1, false, false, 'first', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-3}', '[{"milli": 1000, "model": "A100", "device": "n1-3", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'stopped', 38, 54, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 40, '2025-03-02 01:00:00+00', '2025-03-02 01:00:00+00', NULL, -1, 1, false, true, 'second', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-3}', '[{"milli": 1000, "model": "A100", "device": "n1-3", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 40, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 56, '2025-03-02 11:00:00+00', '2025-03-02 11:00:00+00', NULL, -1, 2, false, false, 'revived', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-4}', '[{"milli": 1000, "model": "A100", "device": "n1-4", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 56, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 58, '2025-03-01 12:00:00+00', '2025-03-01 12:00:00+00', '2025-03-02 13:00:00+00', 9, 1, true, false, 'guessed', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 100, "model": "A100", "device": "n1-1", "rating": [0.1, 1000, 81920, 1000], "memory_mib": 8192}]', 'replaced', 58, 59, NULL, NULL, NULL, NULL, 100, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 60, '2025-03-02 13:00:00+00', '2025-03-02 13:00:00+00', NULL, -1, 2, false, false, 'guessed', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-5}', '[{"milli": 100, "model": "A100", "device": "n1-5", "rating": [0.1, 1000, 81920, 1000], "memory_mib": 8192}]', NULL, 60, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 62, '2025-03-02 14:00:00+00', NULL, '2025-03-02 15:00:00+00', 6, 1, false, false, 'retried', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-2}', '[{"milli": 1000, "model": "A100", "device": "n1-2", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'bind_failed', NULL, 63, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 64, '2025-03-02 16:00:00+00', NULL, NULL, -1, 2, false, false, 'retried', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-2}', '[{"milli": 1000, "model": "A100", "device": "n1-2", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 68, '2025-03-02 19:00:00+00', '2025-03-02 19:00:00+00', '2025-03-02 22:00:00+00', 7, 1, false, false, 'job-0', NULL, 'root.ml', 'job', NULL, 'n3', '{n3-0}', '[{"milli": 1000, "model": "A100", "device": "n3-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'node_removed', 68, 72, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 48, '2025-03-02 07:00:00+00', '2025-03-02 07:00:00+00', '2025-03-03 02:00:00+00', 9, 1, true, false, 'corrected', NULL, 'root.ml', NULL, NULL, 'n4', '{n4-0}', '[{"milli": 1000, "model": "A100", "device": "n4-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'replaced', 48, 78, 79, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 80, '2025-03-02 07:00:00+00', '2025-03-02 07:00:00+00', '2025-03-03 05:00:00+00', 9, 2, false, false, 'corrected', NULL, 'root.ml', NULL, NULL, 'n4', '{n4-1}', '[{"milli": 1000, "model": "A100", "device": "n4-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'stopped', 80, 84, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 83, '2025-03-03 04:00:00+00', NULL, NULL, -1, 1, true, false, 'moved', NULL, 'root.ml', NULL, NULL, 'n4', '{n4-1}', '[{"milli": 1000, "model": "A100", "device": "n4-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, '[{"until": 86, "shares": [{"milli": 1000, "model": "A100", "device": "n4-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}], "devices": ["n4-0"]}]', NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 87, '2025-03-03 06:00:00+00', '2025-03-03 06:00:00+00', NULL, -1, 1, false, false, 'seen', NULL, 'root.ml', NULL, NULL, 'n4', '{n4-0}', '[{"milli": 1000, "model": "A100", "device": "n4-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 87, NULL, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 88, '2025-02-28 00:00:00+00', '2025-02-28 00:00:00+00', '2025-03-01 05:00:00+00', 29, 1, false, false, 'overlapped', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-0}', '[{"milli": 1000, "model": "A100", "device": "n1-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'stopped', 88, 88, NULL, NULL, '2025-03-01 05:00:00+00', 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 89, '2024-12-31 12:00:00+00', '2024-12-31 12:00:00+00', '2025-01-01 12:00:00+00', 29, 1, false, false, 'long-gone', NULL, 'root.ml', NULL, NULL, 'n9', '{n9-mig,n9-0}', '[{"milli": 1000, "model": null, "device": "n9-mig", "parent": "n9-0", "rating": [0.25, 1000, 10240, 1000], "memory_mib": 10240}]', 'completed', 89, 89, NULL, NULL, '2025-01-01 12:00:00+00', 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 95, '2025-03-03 11:00:00+00', NULL, '2025-03-03 15:00:00+00', 7, 1, false, false, 'frozen', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-0}', '[{"milli": 1000, "model": "A100", "device": "n5-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'bind_failed', NULL, 101, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 109, '2025-03-03 19:00:00+00', NULL, NULL, -1, 1, false, false, 'half-bound', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-2}', '[{"milli": 1000, "model": "A100", "device": "n5-2", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 98, '2025-03-03 13:00:00+00', '2025-03-03 13:00:00+00', '2025-03-03 18:00:00+00', 8, 1, false, false, 'requeued', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-1}', '[{"milli": 1000, "model": "A100", "device": "n5-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'requeued', 98, 106, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 105, '2025-03-03 17:00:00+00', '2025-03-03 17:00:00+00', NULL, -1, 1, false, true, 'stray', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-1}', '[{"milli": 1000, "model": "A100", "device": "n5-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 105, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 116, '2026-12-31 11:25:41.54698+00', '2026-12-31 11:25:41.54698+00', '2026-12-31 11:25:41.577451+00', 0, 1, false, false, 'victim', NULL, 'root.ml', NULL, NULL, 'n6', '{n6-0}', '[{"milli": 1000, "model": "A100", "device": "n6-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'node_removed', 116, 120, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (18, 3, '2026-12-31 11:25:41.781916+00', '2026-12-31 11:25:41.805712+00', NULL, -1, 1, false, false, 'train', NULL, 'root', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 1000, "model": "A100", "device": "n1-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 4, NULL, NULL, NULL, NULL, NULL, 1000, '2026-12-31 11:25:41.781916+00', 'admin');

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

INSERT INTO gpuledger.snapshots VALUES (1, 2, 53, '\xb81aaa9929f22323238c96dedfe1a2e78b219cac49ca4617587288e27ff7c6b4', '\xeec013ebc536c01b74b58eff03605ce7bf89363e752944ce4c4e89852f77e4eb', '\x7801e55bcb6edb4614ddf72b8c018a6c2897a428c7d6aeff904511da306889b68950a443494e534340fea1bb6eba4dd16d812eda55f227ddb4cb7e42cfbdf3a444d21222396c0b1822390fce9d3b67ce7d70fc20e6e96b311e0d3db1c866a9188bd00f47037f38f0c317fed9d8f7f1f752a0b65c24f95c8c1f4455960b318e83c80b022ff086171e171dcff2e6d2e3fb6c9e95052a4334f73d5f7728f3290a51e0164ecabb2c75cb579e78bd4c9729c68ed1b328a7fa769ade6713fd90dcdde5d924596024d532c9f3b25690a7d78bcb65719b26f9e2f6ad7cdd7d82263c1e49855b9ee26459556931419b6299e7a622be803093bc9c67c50ddac9baf9e4369d2ef3b452c3e659915e96d534ada0cca4aab2fb2417ab2f1e7656b43bf1586add7b58d1df355622f57878fab9f06435ad80f7206eee9697b32ccf33310e4e7cdf4717b72ce4a2f657e8e5727b7df575e0fb621cc9b7b50b402baa645c54cb2611d5f2d6261279e215adb0b8f8b7ad2f69ff5397d699732c8a8056706257f044e95c7c5716b43b5f7efcbdca26b76285352f82818f9d890b7ad1259497a1bc44f23212170a3076cd0931055a6f3f5428870ae550a11c2a1cf050e16096ddb0247c17b40d88c6db0f08026a7b0f26b6fd7b22297804c11bf400e5f79f45f68cb2da9ce30791816d3596b2629a7e2bc6be2766e05910bae09d8fc77456566fc12b57627c1a9c85d442710c48c113f3bc5c8000411378b84bc09eb011cc50f4a4ee578452e1596ae03b094b707b700cd3e00844a8560205bd1088f6971228ec8540b4fd944030e03d5832e21c251058bd07028dac40a31e0824695469e880bb0c486dde65a0fd4db6ae6f3cc9f14ac6036ebc5619d799405a1b25d00137de0e023dcdc6db41206581959224f1badb6f30bc398efc9b2b6c0797ca23ffec642b2a27dc9089af93798780fef1c82173e5181872e89d80e46e18e90eb831019ce68db90e7ae9b71c9e29c0d8db0af434f6f81181e0bdf432d43ba493b639e758dc24c50d104bc138c77de0c5643acb0a2a5b160522542123449f2f145af520207e5a2d6dcc39168b2a211d3d8822e16cc75fefbffff3d75f8e3efcfcf1a70fbf1dfdfde30fef8e9e25cf8ecec5d5b9383a3f3ffa727ebe382ffe78f71e7ae534045c62a3731789dadbcd93ab54e6493efef47a99dd51d0b6fd202b99e0b89ca7793a5994482120dc17553a2f9715a73a6a818f0ce529b897598b72495e37996cd73577f9dee15d95c0c0ebefaaacacb285ca76a0c0a4808217fe739b0252f842e2475c612884fa811707001e39f5f0db6524658309d7fe407dad42713cb1baa807753437cfcd5bc8d0c22437544ac2295d8f505a27c24ae01f1b112320be2ff3e50cf99f8bba026c0eccf6733ac731bc278fc5907111dd62b77113a88aaf086e6c67a6db161deb86ea0a0baa7a3a574768fb52b9cbddcc1037a3407f7e8b706c00cbaf41cfbdd6d16cd23e9da0864e2901b7277c8e68893f099e41b009cf53c374c8eb314451d200513267cd10dd908bdda44711caddd6016a0b1d7ccaf7d570e6ccc4aeaab3d41a00b692ef648b3886bbd50642dba3f68e8677abfa3da22ee921eac2d11aea68c76a976f3b560c282bae12e39a15cf6aac78b223e49a857a1472dc6d1d72b6d0811c4fb24e89ce2c2c46eab070692a08cda46df3351086ad280cceb6a14247240dd6bd82129f08d247200956701ccc0db3be5f0664bbd1418131e7df4cf046df1fbaac7530344ba4bdc110f6d95aeb10ce01257e6bd6da64045c36346376186e153dea749f8c111fc5ac9c731db466349541e45a07bd4d8469e76ae1d881dec8a8c6365f43af02af9c1689a9ed3894c84d3526f961c38e3bdad70df709def20d9c936e23de2bec92921ec3ebc82c8ac1eb73403c2da61cc0c0bf0ce16d36186f60b8c5786f6ea927f12f033b154607ffb87034fe257d424cb219399adca8c6b1d6dd0e6142ae10ff5f5e27594e9e0ce3add3ddec7a9d46a4d6b32b5addc7249fd1f1856b32c43bc432f6adce5856371d1e2bc5b6948fe97458d7b1ae236213803d2d53d3c41e417bb8e9350c91b6b7ec3c8417d2ccceebbeaae1cbbeb2b33357bbe40e0e004717f7a1f5e36d73be937d1c0777939da1446eaa21ce0f1becec48a41baaeb5efc5dc62c96e97f80598aff414c9aa1879401d8f429d6214b84dd969678128676006031e6425214e9e24d59bdd2c46c5bf19d466247bc6f7b6888393df95697ef137a5901b0d37993ddc0c7f2881ed3a575f0b4d11a924d34a9277a6a700d2891ef7ab29f1f78762216201a4d98014c1dd95c732373946b04d9f48e18fe29805423d2a6760e083bfd07285483546b9c9f994b758d7bdd0b735e67d57cf19fc22e4ece35987a64a11cec36e7a4e8bb628fb05b9b082f3cffb8a4e9c2afa5b9d3a71b7ea79f037ef37452522e7b27c3cd53ea2d77621dac3fa5777204e7d2e28f9e1ab8b37ff8b31359c75fcc9439d4dc296f2499ac81b2e91d1bdc59539a1d6b5bf042a1dc94f858a504f9f9b0dcf926c970ec6adfd8dd3c6cb8e32728905babafc75a9124b74db215cb6233375ab3115c509324b08ad70ba0af0e4f7111ff74c49d9312c77e27741c78df1a5d7dc68f78d0a0cd2a180dd6ac5144d6081fde6b69417902a15fd6c84ec42e686d87595fa8366ddb9aefb4f3d5e1ca4325dc741ffb3946d6d57c53adc92582b3e7fec0870b884fadd66788a353e35aa9340a0bd3865d70ced31f6e2789f678f81973f8e4a3b8b008111f4dfe269b1e45a77ca0fcb027fc7ba80428d2ce5985150efe00b4139d7555610785ea069f2e10553d255b9dfac0ec42554f5e83536f81aceac12cb61ef837318aaaa7439aedfde5c1b3aefa6ef9e5f1c1aefeddf29bcf235dafc0f9bb6e29e401b3f65748b635f5d0924928b396e800bba3a55a3d567cefffba2281fd0f7a693501');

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
