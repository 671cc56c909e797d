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
        USING MESSAGE = 'the set of shares ' || key::text || ' of an ended grant is missing: run gpuledger rebuild';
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
            WHERE kept.cluster = gone.cluster AND kept.seq = gone.seq AND kept.hash = gone.hash
              AND (kept.body::text, kept.packed) IS NOT DISTINCT FROM (gone.body::text, gone.packed) OFFSET 0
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
    body json,
    packed bytea,
    actor text,
    device_keys bytea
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

CREATE TABLE gpuledger.grant_shares_parent (
    generation integer,
    key text COLLATE pg_catalog."C",
    shares jsonb,
    devices text[]
);

CREATE TABLE gpuledger.grant_shares (
    generation integer NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    shares jsonb NOT NULL,
    devices text[] NOT NULL
)
INHERITS (gpuledger.grant_shares_parent);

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

INSERT INTO gpuledger.alembic_version VALUES ('0017');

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
INSERT INTO gpuledger.allocations VALUES (5, 'victim', 120, false, false, false, 'released', 'root.ml', 'n6', '{n6-0}', NULL, NULL, NULL, '{"asked_at":"2026-12-31T11:52:30.170840Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2026-12-31T11:52:30.170840Z","bound_at":"2026-12-31T11:52:30.170840Z","reason":"node_removed","by":"urgent"}');
INSERT INTO gpuledger.allocations VALUES (5, 'requeued', 0, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-03T13:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"reason":"requeued","ran_until":"2025-03-03T18:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'stray', 0, true, false, false, 'bound', 'root.ml', 'n5', '{n5-1}', NULL, NULL, NULL, '{"asked_at":"2025-03-03T17:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T17:00:00Z","bound_at":"2025-03-03T17:00:00Z","scheduler":"batch","term":1}');
INSERT INTO gpuledger.allocations VALUES (5, 'half-bound', 0, true, false, false, 'binding', 'root.ml', 'n5', '{n5-2}', NULL, NULL, NULL, '{"asked_at":"2025-03-03T19:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T19:00:00Z","scheduler":"batch","term":2}');
INSERT INTO gpuledger.allocations VALUES (5, 'urgent', 0, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-03T16:00:00Z","asked_by":"admin","attempt":0,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"priority":5}');
INSERT INTO gpuledger.allocations VALUES (17, 'train', 0, true, false, false, 'bound', 'root', 'n1', '{n1-1}', NULL, NULL, NULL, '{"asked_at":"2026-12-31T11:52:30.216737Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2026-12-31T11:52:30.216737Z","bound_at":"2026-12-31T11:52:30.222004Z"}');

INSERT INTO gpuledger.application_loads VALUES (4, 'gang', 2);

INSERT INTO gpuledger.applications VALUES (4, 'gang', 'root.ml', 'running', 2, NULL);
INSERT INTO gpuledger.applications VALUES (4, 'job', 'root.ml', 'failed', 1, 73);

INSERT INTO gpuledger.base_states VALUES (1, '\x28b52ffd64a6483547007a5b2c1039504b92e650b83233032f6c221017c3805435a3d9b28fd0f792fdbda97dded69adc8d6ca19d7a9b3f3180b2adb5ded48472bc95e39231336366e800ec00fd00ee0f1acee8def4631f59a2e50bd15a6b0ac1186ba85e77d893c24a9ba7e58a1fd141acb5d65a295ade58b21442cda73342cd339ea2439a582bb82081bbf7a40a74e349a579c4dd767dba9a778711d2f9b43033736756040cc0cc8b9915e51ea58c0e033d8f4be70d35c470f76e2a44ed1373b7dd448786cc83e73ca5a8ad7c0e77d896ca0676dff9ea831e4f51c4fdc1739eee0eb9ef7984e16e1b6aa8e1295a3871526931dc278d363a2448473a9c387162863becf8d026e1525a9f1625b1b45029b118ee97d2fa88bb95efd2fbf404981db3e3a590302261445bbceede4ebc4fac947b43db47024cc3e75c3a97881394bb7c4db40f90c78cf7d52786e63518d852d2fa74d8323e0703676c34389be9477d90e66989ba3e886d8b88fb9daf3e1ea7ef7d4f70f6a358a9fb18d80cf63d4556b9df0951e85995dea6655ba69d371f7167b0efe9b315a0d541a57c4f4bf4c78c7342f5ee7ddfb54f9fd181efee0f0d06767db269f8b4dc6ded86d30e33e31ff33d268df735513ecf7b5ad66aad31c6986a09ac2c98351ecc121e09629140801181bb4f6a5fd707c895af216bcd77ed6a8db124594ba91471828aea7b9ea484a6fb9d5ddf632f95f689999f782d94c2bd111de6a152a79da7332b02ee2e1b52e78903085f687c0121801700c2020d38b001020516407041041620483041060c3ca001adb5170a27f414292b71ebc4279ba7db7620491dd84aaca66c3ba08982e16e1b9a151423142338b15077bf36450bcb7827f408c3bdb653a903b60359c60a096389a2150a3b504749a2d90f7d5a3ee3abd7d6869242faf17a46f9b4b8df264ac7a48da224c95250b52154ef8c6b2dd68215ab05c2211f4431dc61374f3e8ac670af1d657dad9286504a59ac2ca5b0605bdbd072864a1ddc7efa5ab592c854d4cd8c96817de37300676c30d7d6e86809ac16277042b49124bc14d41991a26861b8cfc83c668433369e22e5eed4be4f8734f735ee5e5b42b0218d7dc47dc6d16b7c8e4a99485d21aced86d6e7eed112f1227a6b2b41dd5d8047dc2b44210cf43c98dacf5208e6d0ea60da21dea61d8ebe01071470f7876676ad9042b54435952cd512a634962c9590246b31232dca73785a962b18028c083c7d21d83c833121e63a5a32c614cdfde1c64a637d12e5ce7e5428c16cc14b82177b22d400c1054f3456898757af4dd45a4c258ad55a2b5918dd44691bb7a650aa355ee291263af4d3ed8dcfc1dd1f1a8fd35d1fb5506d2dd596b2af65d7a630b7f5100a27da32e3882d954992306b4db1c2a24ddbd4146b8b155674e8aa2885a52ca630a5b062bdcc8ce054140a85550235d4d0f50f2c80c15cb80b1600848585820ca822131b3133333222229a24857442220204e23016473a313d124020c010c5c00c87400cc6300c430842444004841962983102312233530ffd830515a4e050c0114e38458769e403b49b8df50386d4936d83e81272c9e75e108abf79b716ac9a985dd9431b5193a184c2e0783d914180ac68cfa89360994817b356f3e6afbb67100e322c2f1b910a1952d845bbac0667a0d8f76d4a432c94049cc332977e0d010afd3f3ef466a8d43f39e2fc3008ab509bbae8159319fccd24961fb4204e90e15a1651b8bbbb936b193a51d5d9cceecb1a694a3ef53a65e77b480e94775affe2759115ee817a371aaf890e4abfe659a509117bf5fc8a2e40e4b4df0ac734a6f35c860a0053d9120c5e32f15c0d60c72cb4120b4a6beb4c1e9437d7a62d6bb166e8c4b91cc9bd4598e47187ba25488122af09b0023d460c50210afa0a028e90bf9860664f25091a1eca105ea72572e6a4ae27b76d04df602aab348b8dceabed5c02c18225625ee4f46e5665a54c442dfc4f59378d6349aed5018869506017119683148e402e9ae8721cd6e3565d34abb3ad348a0cda8ba4f46136421e756b30df745c58e9bbc55bb5502142c82586043ca954412edc2ed523bd2aadbf7811ff4f0ce2342b2f11b58958af1f9d6043e03b5a25f6cde2fd7850e5c523d3a1e1386bbf321606a60957a83dbf78a688515687f65a3bafa1a8b0c127121643998dedf95616370fcc29cf697db77a6008b2e4913d3e536dfcb1cddb6ce1f6ab4b1102060cb278cbfea1a285612571a2b8eb1f6f2727188cd60549249e2b73063a2f44baa0e072acf6cc4ae416568d0c06940858622ca159aeee42ad24af70f3610c340182e8e8d2746397b8152f31b630522de879303728991af5240f87b493fea40adeae9997f64cd239a212d935d9801f818d11049657b353af3eef3861e6e41aa9481e45a2f798f0de80534ec88ed8a5f682638ecb2f12e8393e01466ba3fc216d23bf89e98176937d3e4fa9f6d78563592cc900cfd6b2e05ce98c6024652461af7d2d18792ba300184b5adfa725afc576167e96b0473809e852b6617a49e36a3664ab9ee4a2165f5b2841aceb3320e126b028fd94cc1d748c2b2ee47c12788f48679dff3dfbfa8f2743af69b00ec7a2f7538fa7273ab7495c51ed1baadea71f40be16a604c343d8cab9fe08199827ddce72462f1baf2d5bce4a195f84a8357c4247559aae34456c32a218380e9b9fc2853e69e5658706efb1ea2b451dc605216ecaf8d3eb2cb0e6fa4b1296f255df7cdd95e352afe009d5a05f7a68f015ad0fea5ea132696cb3fd9faf3576ac6ca7b4f364b4a1b46062c8e30b7809cc6531be4d0242ce8939e951b9cfeb618f54db724aa76a27642ab97c684f3ce493c02b5a902332c44cb154825a6e89b3328c4353c059052c378d587332c063ab886de79c8d6fe9903e5e9f0008939b4376bd02309311d04e17489ea782f189fd9138f4c47b7d5c23b132f3d16cceda0d5309078412890a1d37a6e0678372e7765f2b36993ff4cf2cf5db07971ce9f991def5c063e5a53293f471ac996f4045f8ba2ab7ab653f22de6f35fb11797f15322df20cc68f89acd992f74b5b80b63e9bb945cd608022c250f795b183f2d13e10067fd1e068056a14478e0cd1c0f2f91a2c48e0a4928ee8572e960d9e0aee8b6463a18bb328aac9ff9226f4e70c727d0b0fad9f9db58ca94160f1827db355dea6a703343d12f2c42da5d40a7ba7b2ec', '{110,1,2,3,4,5,6,7,8,9,10,11,12}');

INSERT INTO gpuledger.clusters VALUES (1, 'default', 2, 122, '\xcb59e2332c46c4929eca6e765e874fd4ea95e352006b34178741d0b01b95122e', 2, NULL, NULL, NULL, true, '2026-12-31 11:52:35.182325+00');
INSERT INTO gpuledger.clusters VALUES (2, 'second', 1, 5, '\x764d571fccaf30df58e01da34c14338c773871c71167227c5719570945f5a85a', 2, 'Paused by admin.', NULL, NULL, true, '2026-12-31 11:52:35.226261+00');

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
INSERT INTO gpuledger.day_sums VALUES (12, 20818, '82d1c2ce-abde-87fe-c1c2-8fcc142f50b7', false, 'root.ml', 'A100', 0, 0, 0, 9476000, 776273920, 9476);
INSERT INTO gpuledger.day_sums VALUES (12, -1, 'bc8bcba6-2923-0c0d-9b92-b779b593d915', NULL, 'root.ml', NULL, NULL, NULL, NULL, NULL, NULL, 296742990074.85714278000000000);

INSERT INTO gpuledger.device_homes VALUES (6, 'n2-0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-2', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n3-0', 'n3');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-3', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-1', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-0', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-2', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-3', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-4', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-5', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-mig', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-0', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-2', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-1', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-mig', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-0', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-1', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-2', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-0', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n6-0', 'n6');
INSERT INTO gpuledger.device_homes VALUES (18, 'n1-0', 'n1');
INSERT INTO gpuledger.device_homes VALUES (18, 'n1-1', 'n1');

INSERT INTO gpuledger.devices VALUES (2, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 750, 50960, 2, 500, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":750,"memory_mib":50960},"holders":["share-a","share-b"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig1', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig1","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["gang-0"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-3', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["second"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-4', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-4","index":4,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["revived"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-2', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["retried"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-5', 'n1', 'A100', false, 1000, 81920, 1000, 100, 8192, 1, 100, '{"id":"n1-5","index":5,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":100,"memory_mib":8192},"holders":["guessed"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-0', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-1', 'n2', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n2-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["gang-1"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig0', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig0","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["slice"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-0', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":["intruder"],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-0', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["seen"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-3', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":false,"reason":"Xid 79","present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-2', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-1', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["stray"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-2', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["half-bound"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-1', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["moved"],"contenders":[],"quarantined":false,"part":null,"assumed":["moved"],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (14, 'n1-0', 'n1', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-0', 'n5', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n5-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (14, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');

INSERT INTO gpuledger.events VALUES (1, 111, '2026-12-31 11:52:30.104247+00', 'cluster.paused', 'default', NULL, NULL, NULL, NULL, '\x65eb672186d0a694b695c520562d3c2bc60b58e79c250a8b3b010c280fc65e9b', '{"seq":111,"epoch":2,"time":"2026-12-31T11:52:30.104247Z","recorded_at":"2026-12-31T11:52:30.104247Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 113, '2026-12-31 11:52:30.158645+00', 'statement.closed', '2025-03', NULL, NULL, NULL, NULL, '\x62a2bbebd31648a3a47f2dd89698d01e0845d84051345c881350a8ed28b087bb', '{"seq":113,"epoch":2,"time":"2026-12-31T11:52:30.158645Z","recorded_at":"2026-12-31T11:52:30.158645Z","actor":"admin","type":"statement.closed","version":1,"last":true,"data":{"id":"2025-03","tz":"Europe/Zurich","start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","as_of_seq":112,"as_of_hash":"14cc0055bb148c7a791e8b21ac063675052cce21b5f44f36154f17586baf4f9a","currency":"CHF","total":"10579.56","lines":[{"month":"2025-03","queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0},{"month":"2025-03","queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0},{"month":"2025-03","queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0}],"adjustments":[]}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 112, '2026-12-31 11:52:30.110489+00', 'cluster.resumed', 'default', NULL, NULL, NULL, NULL, '\x14cc0055bb148c7a791e8b21ac063675052cce21b5f44f36154f17586baf4f9a', '{"seq":112,"epoch":2,"time":"2026-12-31T11:52:30.110489Z","recorded_at":"2026-12-31T11:52:30.110489Z","actor":"admin","type":"cluster.resumed","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","paused_for":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 114, '2026-12-31 11:52:30.162113+00', 'node.declared', 'n6', 'n6', '{n6-0}', NULL, NULL, '\xda397e898a2a968b749bfb4571bc3c3366bc4a45402d10db008a4c279aa88143', '{"seq":114,"epoch":2,"time":"2026-12-31T11:52:30.162113Z","recorded_at":"2026-12-31T11:52:30.162113Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n6","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n6-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 115, '2026-12-31 11:52:30.17084+00', 'allocation.asked', 'victim', NULL, NULL, 'root.ml', NULL, '\x6644ba81161a9cfdf3408996059a95bccd0e19e3dd6b0c3f7c3522c6638d7477', NULL, '\x28b52ffd6077008d020013c20589ba122222f281a23e524416723c69c14c1cb9a779463315fc2774f5323c649ba0d5aa55831cdc46b11ee2eae4747ad69750e93535ae612d1283aa14e6bf613a6a5da805bde44cd6b3b035f1a90e', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 116, '2026-12-31 11:52:30.17084+00', 'allocation.adopted', 'victim', 'n6', NULL, 'root.ml', NULL, '\x55014e18bbca716ac956d81d177a709605d69c6130e1e309519e350c04584655', NULL, '\x28b52ffd607a00d502007302072b2ba89f3238336246443e50d4474a8a2ce478d2829938724ff38c0616fcca2a59a1382ef88eccf4a6ce04ea7f5194a30794ccc39db18e8e7fa9e11d9672e15ab2065513e57ac6f4d522110c4a399c66381ad01e53462d', 'admin', '\x5302ba8bdddf4723');
INSERT INTO gpuledger.events VALUES (1, 119, '2026-12-31 11:52:30.178033+00', 'node.status_changed', 'n6', 'n6', NULL, NULL, NULL, '\x35c6bf4c8da1e9255553c6de605bfdaf98294a3c1ea42abaf496167aa7563a97', '{"seq":119,"epoch":2,"time":"2026-12-31T11:52:30.178033Z","recorded_at":"2026-12-31T11:52:30.178033Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n6","cordoned":false,"missing":true,"reason":null}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (2, 1, '2026-12-31 11:52:30.210766+00', 'node.declared', 'n1', 'n1', '{n1-0,n1-1}', NULL, NULL, '\x357e994c1f4ab35359582949939a312971bccfe2ab1cee51853af7806db215a6', '{"seq":1,"epoch":1,"time":"2026-12-31T11:52:30.210766Z","recorded_at":"2026-12-31T11:52:30.210766Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n1","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (2, 4, '2026-12-31 11:52:30.222004+00', 'allocation.bound', 'train', 'n1', NULL, 'root', NULL, '\x36ebd836e2dcbb12c9bb2f7919ad762416cc410bb8d21f338208385474e46589', NULL, '\x28b52ffd20c88d0100534103220b21aaaa053371e49ee6190d0cfc46cdcadad4b29eb8613c9daa9cf83bf04cde25bf4acd1318cbfaed851f1002', 'admin', '\x8e1e3a37287f35ed');
INSERT INTO gpuledger.events VALUES (1, 117, '2026-12-31 11:52:30.173922+00', 'allocation.evicted', 'victim', 'n6', NULL, 'root.ml', NULL, '\x8ca213b9463c286261c6e19933cea28d0d1912aceffc20ccc957167f6c7f32f2', NULL, '\x28b52ffd6001008d0200b342082b2b2926ec0465847598e46843e403457da4a8c842bf272d988923f734cfa8660611fc962a995c01853a8f1f1b369852616982536db7612d0a86aa0a94378fc3e0ce80411ffe06cc32dd1e332923', 'admin', '\x5302ba8bdddf4723');
INSERT INTO gpuledger.events VALUES (1, 118, '2026-12-31 11:52:30.173922+00', 'allocation.reserved', 'urgent', 'n6', NULL, 'root.ml', NULL, '\xcd880c384d36053de9cd76a9a398d418b513e56c335ea0f3c9ffffa523eacf52', NULL, '\x28b52ffd609600a5030053c3092b2b78d1918f1344fd94c1991133d23182465887498e14137622b2d0ef490b66e2c83dcd339a191bfc0091e1ea2b2edbdf80339db1c5acba8544491c3eeb289a407d308ab2f001254771675c473b8f0a0ca81ac3946ece03b5d212aa169d3df30283833182361d0e7d180a3676b40f3101', 'admin', '\x5302ba8bdddf4723');
INSERT INTO gpuledger.events VALUES (1, 120, '2026-12-31 11:52:30.180316+00', 'allocation.released', 'victim', 'n6', NULL, 'root.ml', NULL, '\x34424601f3562ebbd543d432b7a7669af912349b12aa4277459d500cd2d8a807', NULL, '\x28b52ffd20f71d0200130206292422cc44e403457da4882c948b9e16ccc4917b9a6734030efc14a40208e513ab15c8744d5313b6564678f803aac4803c220e1c4f2780b2450c160c3b9acd9d', 'admin', '\x5302ba8bdddf4723');
INSERT INTO gpuledger.events VALUES (1, 121, '2026-12-31 11:52:30.180316+00', 'allocation.unreserved', 'urgent', 'n6', NULL, 'root.ml', NULL, '\xf1f43c3a1c14515d711587b53724641713b4fe447f86782457ce82d3fe67edf2', NULL, '\x28b52ffd60350005030073830a2b2b6d2c964222c24c503f657066c48ca08cb00e931c2926ec84998ce4105928173d2d988923f734553312fcff0c278839be148940fd1345e9d5809251b63378964d76b8957cad19862a5f106fcb81639b04e8120e0425796d6b9ab418', 'admin', '\x5302ba8bdddf4723');
INSERT INTO gpuledger.events VALUES (1, 122, '2026-12-31 11:52:30.180316+00', 'node.removed', 'n6', 'n6', NULL, NULL, NULL, '\xcb59e2332c46c4929eca6e765e874fd4ea95e352006b34178741d0b01b95122e', '{"seq":122,"epoch":2,"time":"2026-12-31T11:52:30.180316Z","recorded_at":"2026-12-31T11:52:30.180316Z","actor":"admin","type":"node.removed","version":1,"last":true,"data":{"id":"n6"}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (2, 2, '2026-12-31 11:52:30.216737+00', 'allocation.asked', 'train', NULL, NULL, 'root', NULL, '\xf2913735088945ad991a8971d945febd9acd3149500c34ce82456423df0fe4bd', NULL, '\x28b52ffd6071003d020053410389220b9d3d26d5829938724f3315fc217495323c649716451a5a9eeb665a72020450c859a4fe6559d328bdc08c6b388b949d2a81f95b9ef5b800e239ec4176cca620cc37', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (2, 3, '2026-12-31 11:52:30.216737+00', 'allocation.allocated', 'train', 'n1', NULL, 'root', NULL, '\x47c8d97e42b0f4305cbc95532b613e5220e4ee0e32fff66747f782c16fb218dd', NULL, '\x28b52ffd605c00b5020033c2052b2b7851d44f195c8ee488c842678f49b560268edcd3cc17fc80e8bf120a97a028c4af235d02f284239689e036ab634fa92fb3929432ecb4300492a959fd72aa10a1afc8a907fa9c672e5cdec080b669be5d01', 'admin', '\x8e1e3a37287f35ed');
INSERT INTO gpuledger.events VALUES (2, 5, '2026-12-31 11:52:30.225668+00', 'cluster.paused', 'second', NULL, NULL, NULL, NULL, '\x764d571fccaf30df58e01da34c14338c773871c71167227c5719570945f5a85a', '{"seq":5,"epoch":1,"time":"2026-12-31T11:52:30.225668Z","recorded_at":"2026-12-31T11:52:30.225668Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"second","reason":"Paused by admin."}}', NULL, NULL, NULL);

INSERT INTO gpuledger.failures VALUES (10, 'owes', 1, '2025-03-01 17:00:00+00', 'rollback', 'bind_failed', 'admin', 24, '{24}');
INSERT INTO gpuledger.failures VALUES (10, 'retried', 1, '2025-03-02 15:00:00+00', 'rollback', 'bind_failed', 'admin', 62, '{62}');
INSERT INTO gpuledger.failures VALUES (10, 'share-a', 0, '2025-03-02 17:00:00+00', 'eviction', 'preempted', 'admin', 16, '{16}');
INSERT INTO gpuledger.failures VALUES (10, 'frozen', 1, '2025-03-03 15:00:00+00', 'rollback', 'bind_failed', 'admin', 95, '{95}');
INSERT INTO gpuledger.failures VALUES (10, 'requeued', 1, '2025-03-03 18:00:00+00', 'eviction', 'requeued', 'admin', 98, '{98}');
INSERT INTO gpuledger.failures VALUES (10, 'victim', 0, '2026-12-31 11:52:30.173922+00', 'eviction', 'preempted', 'admin', 116, '{116}');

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

INSERT INTO gpuledger.grant_shares VALUES (6, 'mwRbYyf0toLwGow7Gyd+', '[{"milli": 1000, "model": "A100", "device": "n1-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n1-0}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'EYCSLbw89LBj4vQvaKtD', '[{"milli": 1000, "model": "A100", "device": "n1-2", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n1-2}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'KomD6yft2zRzse4Uem+h', '[{"milli": 1000, "model": "A100", "device": "n1-4", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n1-4}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'RLvaZVnAg3xV1cnjRHAi', '[{"milli": 1000, "model": "A100-3g.40gb", "device": "n4-mig", "parent": "n4-2", "rating": [0.42857142857142855, 1000, 0, 1000], "memory_mib": 0}]', '{n4-mig,n4-2}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'eTR3Rcol4feSznL9arFd', '[{"milli": 1000, "model": "A100", "device": "n1-3", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n1-3}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'L14SsOh8j877Iaf76mmi', '[{"milli": 100, "model": "A100", "device": "n1-1", "rating": [0.1, 1000, 81920, 1000], "memory_mib": 8192}]', '{n1-1}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'SBP1R6qS94wQpSgawvY2', '[{"milli": 1000, "model": "A100", "device": "n3-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n3-0}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'tcQrKxkseV4NzjiEbLLs', '[{"milli": 1000, "model": "A100", "device": "n4-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n4-0}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'frMeY3X3y5JyRMqZiqi+', '[{"milli": 1000, "model": "A100", "device": "n4-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n4-1}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'B1KXepXs1uXVdYTbojfe', '[{"milli": 1000, "model": null, "device": "n9-mig", "parent": "n9-0", "rating": [0.25, 1000, 10240, 1000], "memory_mib": 10240}]', '{n9-mig,n9-0}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'QXKc/8RHDpiBL0YZVVJs', '[{"milli": 1000, "model": "A100", "device": "n5-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n5-0}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'oAFKESpwm2+ytdxoS6j8', '[{"milli": 1000, "model": "A100", "device": "n5-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n5-1}');
INSERT INTO gpuledger.grant_shares VALUES (6, 'xy59numI67ZaZ/WjHyfT', '[{"milli": 1000, "model": "A100", "device": "n6-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', '{n6-0}');

INSERT INTO gpuledger.grants VALUES (6, 50, '2025-03-02 08:00:00+00', '2025-03-02 08:00:00+00', '2025-03-02 09:00:00+00', 6, 1, false, false, 'sick', NULL, 'root.ml', NULL, NULL, 'n4', '{}', '"RLvaZVnAg3xV1cnjRHAi"', 'stopped', 50, 52, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 8, '2025-03-01 04:00:00+00', '2025-03-01 05:00:00+00', '2025-03-01 06:00:00+00', 7, 1, false, false, 'done', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '"mwRbYyf0toLwGow7Gyd+"', 'completed', 9, 10, NULL, NULL, NULL, NULL, 1000, '2025-03-01 04:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 38, '2025-03-02 00:00:00+00', '2025-03-02 00:00:00+00', '2025-03-02 04:30:00.123456+00', 8, 1, false, false, 'first', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '"eTR3Rcol4feSznL9arFd"', 'stopped', 38, 54, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 12, '2025-03-01 07:00:00+00', '2025-03-01 09:00:00+00', NULL, -1, 1, false, false, 'train', '訓練 «é» 🚀 ''a'' "b" \ %s	
 ', 'root.ml', NULL, '{"équipe": "訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}', 'n1', '{n1-0}', '[{"milli": 1000, "model": "A100", "device": "n1-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 14, NULL, NULL, NULL, NULL, NULL, 1000, '2025-03-01 07:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 18, '2025-03-01 11:00:00+00', NULL, NULL, -1, 1, false, false, 'share-b', NULL, 'root.ml.vision', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 500, "model": "A100", "device": "n1-1", "rating": [0.5, 1000, 81920, 1000], "memory_mib": 40960}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 16, '2025-03-01 10:00:00+00', '2025-03-01 12:00:00+00', NULL, -1, 1, false, false, 'share-a', NULL, 'root.ml.vision', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 250, "model": "A100", "device": "n1-1", "rating": [0.25, 1000, 81920, 1000], "memory_mib": 10000}]', NULL, 19, NULL, NULL, NULL, NULL, NULL, 250, '2025-03-01 10:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 21, '2025-03-01 13:00:00+00', '2025-03-01 14:00:00+00', NULL, -1, 1, false, false, 'slice', NULL, 'root.ml', NULL, NULL, 'n2', '{n2-mig0,n2-0}', '[{"milli": 1000, "model": "A100-3g.40gb", "device": "n2-mig0", "parent": "n2-0", "rating": [0.5, 1000, 40960, 1000], "memory_mib": 40960}]', NULL, 22, NULL, NULL, NULL, NULL, NULL, 1000, '2025-03-01 13:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 40, '2025-03-02 01:00:00+00', '2025-03-02 01:00:00+00', NULL, -1, 1, false, true, 'second', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-3}', '[{"milli": 1000, "model": "A100", "device": "n1-3", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 40, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 24, '2025-03-01 15:00:00+00', NULL, '2025-03-01 17:00:00+00', 7, 1, false, false, 'owes', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '"EYCSLbw89LBj4vQvaKtD"', 'bind_failed', NULL, 26, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 30, '2025-03-01 20:00:00+00', '2025-03-01 21:00:00+00', NULL, -1, 1, false, false, 'gang-0', NULL, 'root.ml', 'gang', NULL, 'n2', '{n2-mig1,n2-0}', '[{"milli": 1000, "model": "A100-3g.40gb", "device": "n2-mig1", "parent": "n2-0", "rating": [0.5, 1000, 40960, 1000], "memory_mib": 40960}]', NULL, 33, NULL, NULL, NULL, NULL, NULL, 1000, '2025-03-01 20:00:00+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 32, '2025-03-01 20:00:00+00', NULL, NULL, -1, 1, false, false, 'gang-1', NULL, 'root.ml', 'gang', NULL, 'n2', '{n2-1}', '[{"milli": 1000, "model": "A100", "device": "n2-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 36, '2025-03-01 23:00:00+00', '2025-03-01 23:00:00+00', NULL, -1, 1, false, true, 'intruder', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-0}', '[{"milli": 1000, "model": "A100", "device": "n1-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 36, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 42, '2025-03-02 02:00:00+00', '2025-03-02 02:00:00+00', '2025-03-02 03:00:00+00', 6, 1, false, false, 'revived', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '"KomD6yft2zRzse4Uem+h"', 'stopped', 42, 43, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 56, '2025-03-02 11:00:00+00', '2025-03-02 11:00:00+00', NULL, -1, 2, false, false, 'revived', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-4}', '[{"milli": 1000, "model": "A100", "device": "n1-4", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 56, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 58, '2025-03-01 12:00:00+00', '2025-03-01 12:00:00+00', '2025-03-02 13:00:00+00', 9, 1, true, false, 'guessed', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '"L14SsOh8j877Iaf76mmi"', 'replaced', 58, 59, NULL, NULL, NULL, NULL, 100, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 60, '2025-03-02 13:00:00+00', '2025-03-02 13:00:00+00', NULL, -1, 2, false, false, 'guessed', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-5}', '[{"milli": 100, "model": "A100", "device": "n1-5", "rating": [0.1, 1000, 81920, 1000], "memory_mib": 8192}]', NULL, 60, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 62, '2025-03-02 14:00:00+00', NULL, '2025-03-02 15:00:00+00', 6, 1, false, false, 'retried', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '"EYCSLbw89LBj4vQvaKtD"', 'bind_failed', NULL, 63, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 64, '2025-03-02 16:00:00+00', NULL, NULL, -1, 2, false, false, 'retried', NULL, 'root.ml', NULL, NULL, 'n1', '{n1-2}', '[{"milli": 1000, "model": "A100", "device": "n1-2", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 68, '2025-03-02 19:00:00+00', '2025-03-02 19:00:00+00', '2025-03-02 22:00:00+00', 7, 1, false, false, 'job-0', NULL, 'root.ml', 'job', NULL, 'n3', '{}', '"SBP1R6qS94wQpSgawvY2"', 'node_removed', 68, 72, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 48, '2025-03-02 07:00:00+00', '2025-03-02 07:00:00+00', '2025-03-03 02:00:00+00', 9, 1, true, false, 'corrected', NULL, 'root.ml', NULL, NULL, 'n4', '{}', '"tcQrKxkseV4NzjiEbLLs"', 'replaced', 48, 78, 79, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 80, '2025-03-02 07:00:00+00', '2025-03-02 07:00:00+00', '2025-03-03 05:00:00+00', 9, 2, false, false, 'corrected', NULL, 'root.ml', NULL, NULL, 'n4', '{}', '"frMeY3X3y5JyRMqZiqi+"', 'stopped', 80, 84, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 83, '2025-03-03 04:00:00+00', NULL, NULL, -1, 1, true, false, 'moved', NULL, 'root.ml', NULL, NULL, 'n4', '{n4-1}', '[{"milli": 1000, "model": "A100", "device": "n4-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, '[{"until": 86, "shares": [{"milli": 1000, "model": "A100", "device": "n4-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}], "devices": ["n4-0"]}]', NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 87, '2025-03-03 06:00:00+00', '2025-03-03 06:00:00+00', NULL, -1, 1, false, false, 'seen', NULL, 'root.ml', NULL, NULL, 'n4', '{n4-0}', '[{"milli": 1000, "model": "A100", "device": "n4-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 87, NULL, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 88, '2025-02-28 00:00:00+00', '2025-02-28 00:00:00+00', '2025-03-01 05:00:00+00', 29, 1, false, false, 'overlapped', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '"mwRbYyf0toLwGow7Gyd+"', 'stopped', 88, 88, NULL, NULL, '2025-03-01 05:00:00+00', 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 89, '2024-12-31 12:00:00+00', '2024-12-31 12:00:00+00', '2025-01-01 12:00:00+00', 29, 1, false, false, 'long-gone', NULL, 'root.ml', NULL, NULL, 'n9', '{}', '"B1KXepXs1uXVdYTbojfe"', 'completed', 89, 89, NULL, NULL, '2025-01-01 12:00:00+00', 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 95, '2025-03-03 11:00:00+00', NULL, '2025-03-03 15:00:00+00', 7, 1, false, false, 'frozen', NULL, 'root.ml', NULL, NULL, 'n5', '{}', '"QXKc/8RHDpiBL0YZVVJs"', 'bind_failed', NULL, 101, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 109, '2025-03-03 19:00:00+00', NULL, NULL, -1, 1, false, false, 'half-bound', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-2}', '[{"milli": 1000, "model": "A100", "device": "n5-2", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (18, 3, '2026-12-31 11:52:30.216737+00', '2026-12-31 11:52:30.222004+00', NULL, -1, 1, false, false, 'train', NULL, 'root', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 1000, "model": "A100", "device": "n1-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 4, NULL, NULL, NULL, NULL, NULL, 1000, '2026-12-31 11:52:30.216737+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 98, '2025-03-03 13:00:00+00', '2025-03-03 13:00:00+00', '2025-03-03 18:00:00+00', 8, 1, false, false, 'requeued', NULL, 'root.ml', NULL, NULL, 'n5', '{}', '"oAFKESpwm2+ytdxoS6j8"', 'requeued', 98, 106, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 105, '2025-03-03 17:00:00+00', '2025-03-03 17:00:00+00', NULL, -1, 1, false, true, 'stray', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-1}', '[{"milli": 1000, "model": "A100", "device": "n5-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 105, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 116, '2026-12-31 11:52:30.17084+00', '2026-12-31 11:52:30.17084+00', '2026-12-31 11:52:30.180316+00', 0, 1, false, false, 'victim', NULL, 'root.ml', NULL, NULL, 'n6', '{}', '"xy59numI67ZaZ/WjHyfT"', 'node_removed', 116, 120, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');

INSERT INTO gpuledger.id_records VALUES (1, 40, 0, 'done', 'train', '{-1876041557,309456471,1711801187,284424042,1744095228,1460671385,1803113708,-227539626,-2055785024,1111095800,-964548649,-1128247581,61365234,908005737,363638015,-1935278779,-1112639323,-597236573}', '{-1233438268,1711801187}', '\x28b52ffd64da2c4d2e00267fb630704bdbe45f00200c9811840f4032a8c0764379edd56aaf74a875d3dc44daab8100f096b466dd24253b6c0f9f52ff2eb0a200a700a600b5615332b0738d77aaa8cf39366bf9383efddbb03fc78c9b3587bdf0b859d749c9d8b01f2e6dd01a6c0d3aadc05bf35af3b8e61a768e16f90a3836bb2e4c5f5aea3229cbc3b5d453cd5a6bdecc61e76a59ab9a9a5dad35077b523a298b55499d818d5fba96c57fafcdd2d3c79697b636bb32b031fd4ba49356556cd69492646b6fc37eebad8566945a15f653b17606b602865dedcc51b294c666fdd5ca862d6767022f25b0bf7ac8b1591bb8bbe771128a83ee81ee05fe1ae70d74adf415a7666ee6b03192adbe19c5e5fa0cdfaca71aa78bf2dea3bcd60a1cc0755d2fd5892df2f38c0dcddeba19b6acf362c9f8ce846c6b25ba70b614376b12874da334f103a69aeaccf1366bf9f9694559a961578be35f48d67faa652fcdda9bfbd4928f9170c3be5f1b6c6b4e30e03fdd88919a45577315a7746b4ed0b0bb35d26478d99903d8f86fc4e066ed010df6bdfa9e4f936a9c73ce3957a3e7719cf79c73670db6c3cb3ad9d51869de8d0e8386fdd542b403611a135edaea20e781bc35f70abdab7e659b455d67bc19df97d4627e8a5f276d16c1ced2a409d54a10f49ebb2fad9beb8c5ae1da86fcb50f60e3ea337637d529eb74dc9bf7489a77cbf56fac9a35a8d29ccbd41cc9f41a9f26d538d79e6b4d745d0e36be7fa19eb2d449c18e39ca8c236de6b0ab9df83e43b3967f23950293e678a54513e74caa692d5874f473e71c7fdedc39f7a2839726c5feb4e7a13cc5fdb95cbce28f73fe3887bce2ad3d2e367f230637e73d6f4e735c562b3d7613e87990a4d6a93c8e53dc53edc49341221f5b2ac9ff5ce38d169481ed10a9e6ef99b8137545844745c808382082801069844b234404a2402462822224a2c161d171c111c1c8f890a800b1f77e6465b59a5d0a52bc58e4536ae98c0916c84d3c6a4ccd48a5668d9fb2a86578dc39eeab897b1c7f8139a871c5242223220529482ae921891021e59c36e701124020a80c87710cc920184280b010111a4210210411c28821041a99393d00744333e76cbb34a2aa2cbb4e65bceaa12d92c4ed14f3aaf4188d5dcc0a89b9fea0ce51b8c3db02d0ba352fb4e8b070ec15a8e6beba88fb8f864b1ed483419ee29e48ec81e558bf282f9bfa27b73f2aa09ede7c11ad3e77f1889b41745736512dd124271d4b7e4a5bab2464da2a12a85a758b3e92e2d2416a3dc7e233129509cd04f5d37f07901f0586e532895bfd348865b871860a14c04d803c3274e622240b2f426f9b4840d15d23b694a98b09def9b78afec664d73bfdca023efde12858843c30675386831af115842b8c24daee2cd2416a4015bc445f4aee0b4e1a0ac3051b8bf1b10de4ffe8ac0327f383a0743f24a4bda9519192f5fcf0af344dec799d4a8efb64a40b018a025daf36f8ad99b60174c5916290da7add36a8fee805ff888551f7e81b8219d85839b89b7b1bea88d9dfb646675e14e07e1f148212a3bd097f790d10ad63de351f48b131cf1aaa8e04319863861338b59ff42abd11fa4a741115e2c1c65088c5f4c0cc0f99e981991fca9401e1c5bc4115a799d7761e85817122d9ec2bef988179b703f3e28e37844753b866d5b235f1225c5a441b67d7e68947f66d9030eaf85eb3a7d1059119d0d76b5a289c0b234227a12975363603bca6343d1596d8112b18b9e572b61e54c2c1e8481d09a408ca9b47b741a0e0f7e36c946a5a4abd03bca2d7c2e22f6cc4983783ed2e08415f837907354d0ad4798d1b775f94cafd3afc7514a44f1dc256f072bd0570fac47839bb56dda26032bcf8119adc4116ca1cfd3f9cdaa76bbcb2e0271597043365960b9ab8c85d2a4b42b9be881d2112f2a0e181147616d6736ba0968849bab70e93651263bb26c9f36d99147d84c37582f0f7c0387d0db419ff443c013a133b39d1a05ca03bb051b6bb4cc9d51857c443da9238f6283e7353989c9cac837914a80ebb90ff8e0af93f96552c8d8a903b796efe389d6a5ecde2830e3803caca767254e454fb83');
INSERT INTO gpuledger.id_records VALUES (1, 80, 0, 'corrected', 'waits', '{1323117807,309456471,606612098,2077810936,-1153103191,-2055785024,454271075,-426417023,204931890,-1308008187,61365234,908005737,363638015,192454773,1259550591}', '{2077810936}', '\x28b52ffd64a2258d2c0086fca82970a7d501c4aaaaaaea2da08656fc128511ad3512da10c21621a6094067db1a7ef9a51d58beeae30a2297009c00a0008fd339c3a7cb0a59c6df3bc38c9fd4f29ed0f8e9753a12fe9d817102a59e522fa1069842128538a6d8df335cc846c0f0298a306d691dc674160cd73aed3c29a5d6d37acf15b2d0d33c454a29f63e299dce027ae21fefb8e3852cee7b6d8e4d1b2f5adafa143dde316d06a4933e0f7c3a7510d9dafbf7861a4a78a214aaefedc0fac73b027eaf7666182da5f0e9b273ec7b6dfcbb9c7f04ecbd11edd34f4aaeede8a733ec8153164225cb2945610be3869aa8a19bdf659d8c85accbd62591fd3c36e3bf578b615fc5b5842d44f25acbda2a41d65a92d51836eddb9ccaf84e03802852ac8277d911d2a7ef53a4585ac1fbed492f6c4584b3a5f84921d63b85716286c6d3d499e1556a0904ac6e2e6cc42745a418b3962bb504fefe85c4e968f947c13bee0b1bf8e9adfefdf19e2bbccd137bcf018c4635449320cd74185b2b45173eb9f685cf937a5f6859e7d31592a237e2bc0e0f047fef6a1bde1496a8a61886589c5aaeb58a68696b4b24355aa8381dcd98e2b04e5fc698a59024515882590a5144d165d3090d1c1b3364318506b2f692ac64612c49a4285aeff836c3696751a7f30e33944f1943fab4deab9df8b6e3e9b22fa4b125e2bd1f860c9995501406c1b0c7dc5b6b6025085b88726deca59d999f020051f4a64e59fb69ad2d8c52cc7a6e418833b1709e50e1ef0c8cc7e9be4fc73af142769e50e189598e31c796b29a3a9db29463d54e3c1d0888a8a6a2da8f7d52e0db92da4637b0eba44f8ac77b8e931a541b555b6e551b1b37d798c425a86da82184bf3fb5c5027464634ba3ecce155e08350bd061c992288aecf9d89814b756539ce298724c475f85b56e4a9b37f75544cbb9a51226718ac8ad845b5843a8078136a0612d453222222222490a9274e1908020a59cb2901e6cefac46537045aa25c82457ccee605ca4ce69b3e4d3b5405d735e2c7c238a897041c924199f4632eba6c820efb5a2e448b69088aaa6f6146e5a906c06e7c3045e0d05e0460afb1ecab9932352c89dba1eaacdb62a12b012a7d3881dbb6e5233e338836b430ebb1194b079ccb54bc7e13b1725d5cc80c4897327c97917b3457724a2e6d843981c4fdbad7bdf1304681bf3f0f5c18881263e422577696bdf01e6a816740562c3da8221480c38bda9b6023c1aaea639fd4720e6c602162d50fd101294362eb40ea2499b6840f985500a69e180ec094d501fc58e06c92bf1855bb07c285ad564324d3e6c4a623439617bb13d185b8ca32c25077d2ffa388c4d1c1857fefe20b4b45d6b674c4f83f007544c7a68bb1ba7b04c95500247a82f8c667e0a741b47b21355f7b417c05ccee7d24037a3c7e9f862fca78750492d2935f294b7d87438b32de30c4b2041010adcb66e8b84a590e38b313d34f5c5799b8c569ab0c1b49dc0f60f61ba993d1c004a49b693c38ec40cb177d6b6df2c6cc4c8de431e450281611c1fc5f98f0920c3ceab71f2c31c109427e49265765019803cbe0b88c768161c0701e534299f70c8f13b11d32517e8445c8582747c39ddd7ee0180a1adcd4d10fb4f4ab27da68035dfae7758d1d2d09bff930b1f3e964d57c8142231971348ec084a00890b51e9a4d41f149f961a91b3c7db2390dcc081cdb574ee95bc6ded54decd4d2cbd7709eba4208243907ea01a2a1775c1b30c5281bf433c30bcdaea64338ace43cc7ca38e8c251605bc54cb925778057d892e73132d04b33e5b73e0f83a537a3c3ae8167e7c6af6db2b45a2e30fb175990a7c4d71a2f3f72e8ae44cc8ac144c5bb29c492a83804612d400011e64ce865337ec745a2b149730da901efca26c50438976a462a21749333e94e0e3135e98452effc58e507804b7e79ece708784f6fd0580c4929eba0026e070d838f18f4223938a85c91f3174f21074c8bcab6dfcd98e109322480eea823ea8dc3ea948');
INSERT INTO gpuledger.id_records VALUES (1, 110, 0, 'corrected', 'urgent', '{1323117807,-455203035,1570695549,23111615,1189907957,1813287157,-1780710982,788663348,609356312,507999625,-1379615997}', '{}', '\x28b52ffd640721dd270036faa125706b73e4aaaaaa7a7d20aabd5c34da0e6daccaecfc1e38cd038aadb237dbfebd2ffddcc501900097009b00af65d7f3fbbe6bcf06101fd2f6ec3352f09d3f611cd11ab7c68576681ae334e6695a73fe7d0bd80ffbceaecbca869462446a31a9946aeaacb5e6ce1cff4e8b5ad57476b5d61a7e9432520bab925ee1db96aa456dd74aafd4b2eda2219d6757856f65339e8cb2aaded92515b894d6f3db6a0b7226a535f94dbdf90aff61f993c6fb242ae53b3bec2b75ad543a1fc65702d282ed90ec2bfc19170d1fd556bdfc87f4180bd85252195f63016764b8c63ccf13b9694638bb72cd3977706653686d00ae4be1127cd8d293555f0a6890e0d78eb2be4ba7e2b2974a7bd6028e2f9f14edc4514d33de57ab8a5e7bfea4f6757ddac169387b5a94d19a33085c4ff539a433c5d59ac8416fcd19cebf63a41869f84a826fbb3e873dfb609edf2afc3b5f9dce1afeada8bed706ec08954a5d9ba3e23d6bf80e89567de6eeec483b50826f5b6b85c89d7f6d4b335a6bdb9ace2ec5f54a825f9baab4019bb2eca01d1c8740680717a1d40567642caeadb101c978a7b5e8fbe4d304da6d5951548a1ae3deeeecfaaab336689a9b22c544510435eee01ca671cca0279d98695279299aa8899a8b8ce65ce40eceb4288369c8e748f0675c4c33c219196797e353b5efd91dd27d8cf36b0780eb7af8931b2b8db5720877f654ada7b9c265a99c5dd13385ad0d2575f4f47a4679a6a8f0af14656352a9f01426afdec2078542dbb6f37211e43888d09ce30e8ed516a46b017a9c8320a8619aaa7ab276842aae4bd134ce31d6f8928633c2c8ae3ba4582d17c4f93d29e50302ffdd07cfdacad7e05ffbe499e34f1a6dedc8d961d727a5868186749edfd5e4beb3231ca83018b44073b879028103a8a12d4268466444419294241de18c80206618d4ee06124030a81c87010d448020480121c4200122060915316466020946829a1e2c7a289e33b38ef75acc53971bdda8b747e44ddcf6956dbe876a608a198afdc1df115ef9e7104006066ad160ec71d9ca4a6d49302c9bea8a4e4bcdb8584b360bb2a2af1e2cd2a3eed909cc512d04a591975241b2ec8305a2d4ee82722f91527ff0b96f2ae47e135e37cc459d0b6586f0ba9a07260ee15401d07492b2f58a8a771a8967a44b952ea3d131bfa461e2f71257a225f09e97a9c741cdaefc86b05bbc9538e9f68e57bb310933f964e593e0895155cf7c4e70ca09572026e780524f6bfbaa6695fb385555acbc4eeab81da4b3d83a92e277f86712ac25b88403cfa69943df16bfab25a099858ee9139a7b406a108d3b94db21b1f5ca049935e58281ba137854087e31763c0e73076f09dcee3893030eda0081c1b64e043f29829e663bb9af3aa917bded611cf344f42ca1e6cbf9c4e42527171e810aede0141bc37229bef9d31fddf70c15a6d897f2e4c7b33247179ecfd4da0fb1646eb26d21568ebce144b888fe829638ddd080049cb5c050a2c891ddc21c7cab94670d900e3d298b3f01ce67c852aca62682aeb539aec11d1e98e06e084d343618695a55d8ab47201ca28599eeda1cd468b7cb17a690f5e116c1a020fdf42f36d5c121c7f693500ea8b4e3cf1b96ca98f82754d3db95f12d0cb8d58b5dcbb6c22fe9e0ee75aa0dd0273d3305b0fe80e460054dde7cbc98f067a6c2212444b24b1ab0b2a6aed7d2d8f4129926631ee9a6373b4a9d139576a34cd649c1e8d56fa7d20dbc4e39e8a5029f0b939f45e287399d8c33873c525bfe6c59e8180481555d0c652a3d349fbf');

INSERT INTO gpuledger.incarnations VALUES ('1798717946.599572 5 16391');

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
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'missing', '', 119, '2026-12-31 11:52:30.178033+00', '2026-12-31 11:52:30.180316+00', '[]');
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'cards', '', 114, '2026-12-31 11:52:30.162113+00', '2026-12-31 11:52:30.180316+00', '[["n6-0",["n6-0"],[["A100",1.0,null]]]]');
INSERT INTO gpuledger.inventories VALUES (23, 'n1', 'cards', '', 1, '2026-12-31 11:52:30.210766+00', NULL, '[["n1-0",["n1-0"],[["A100",1.0,null]]],["n1-1",["n1-1"],[["A100",1.0,null]]]]');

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

INSERT INTO gpuledger.queues VALUES (3, 'root.ml', 'root.ml', '{"path":"root.ml","max":{"gpu_milli":16000},"guaranteed":{"gpu_milli":2000},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.ml.vision', 'root.ml.vision', '{"path":"root.ml.vision","max":{"gpu_milli/A100":4000},"guaranteed":{},"closed":false,"used":{"cpu_milli":4000,"gpu_memory_mib":50960,"gpu_milli":750,"gpu_milli/A100":750},"pending":{},"borrowed":{},"totals":{"allocated":2,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":2,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.copied', 'root.copied', '{"path":"root.copied","max":{},"guaranteed":{},"closed":false,"used":{},"pending":{},"borrowed":{},"totals":{"allocated":0,"bound":0,"rolled_back":0,"released":0},"max_devices":4,"used_devices":0,"source":"kueue"}');
INSERT INTO gpuledger.queues VALUES (15, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000},"pending":{},"borrowed":{},"totals":{"allocated":1,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":1,"source":null}');

INSERT INTO gpuledger.rates VALUES (8, 90, '2024-12-01 00:00:00+00', 'CHF', '{"*":"1.255"}');

INSERT INTO gpuledger.segments VALUES (1, 40, 1, '2025-03-02 01:00:00+00', false, '/srv/archive', 'default-f2884eac8ad0', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a206e756c6c2c0a20202266697273745f736571223a20312c0a2020226c6173745f736571223a2034302c0a20202266697273745f74696d65223a2022323032352d30332d30315430303a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30325430313a30303a30305a222c0a20202270726576696f75735f68617368223a202230303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030222c0a2020226c6173745f68617368223a202265303465326261383161373637356431393931623833323932373536346463316564323830626262363036303262303032343262363137653266643066376665222c0a2020226576656e7473223a2022333036316534623863336166383839643635373532636433616136366334616538653533623264613333643138636561363939393730383566663964393639372e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022643037646365613863343032373561353037656463353637353439663636643039653234636235653337353762373133376533343434346265656462306630662e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202263623932646534353465393763653763653639313264316432616534633461316138333663396364333361316233303337663965393539646561303630326165222c0a20202020227265636f726473223a202266326133633438383934326361343233303236306338316165643836376664306462656662333461653262623034353335363263393366396633356265613830222c0a20202020226f75746c696e65223a202235333134346230653136636639306366653234656535353539396239363636653364353031373931613864306162613933386233343565393462386130613937222c0a2020202022746f70696373223a202261333238363038643263306231623131333133386665633162383161393734396231343365633636303230346565356532376439383832346333613738346232220a20207d0a7d0a', '\x28b52ffd6441007d0100a85b3137343037383732302c302c302c333630302c5d0900303278f822cc3986764a806900183501170200e6194002e40a0f1a', '\xf2884eac65cbaac03601739c59fc22fbe744d2ac36f4bbb32ea43a9e66373b5b2d7a47e58672259fcdd202ea5e28ffdc007324bb54971eb7d4ed085b86807d447a566025ee5d7406240e40bd87325cc863eff47eda5c1f6ccc3e155c1c77579e498d6fb06bc551035fe2318f7d4d07a8f65396a9a0502ce729dc9122085d33b7346ac13563d70bd07dec725b9ef07ccd98e48e0374f3d5e27dbdf680e04e2ba8', '{-1961786316,-1614472634,-1462186878,-1457871179,-1451844500,-1443734957,-1420027668,-1406018315,-1398975686,-1125589665,-882419613,-873468471,-840924410,-692517604,-687973898,-617157533,-598005638,-568486365,-362406667,-315504442,193283968,509188906,602858026,748330808,806614799,844450134,966530261,1117045395,1163033024,1187058829,1192544153,1210500787,1366310869,1424609980,1582261655,1665441061,1702061112,1706011409}');
INSERT INTO gpuledger.segments VALUES (1, 80, 41, '2025-03-03 02:00:00+00', false, '/srv/archive', 'default-f2884eac8ad0', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a20223030303030303030303030312d3030303030303030303034302e383134616165343038303362633764383539366165313531616539343238326664323264306431353933646539626164353939393161656430353038313362312e6a736f6e222c0a20202266697273745f736571223a2034312c0a2020226c6173745f736571223a2038302c0a20202266697273745f74696d65223a2022323032352d30332d30325430323a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30335430323a30303a30305a222c0a20202270726576696f75735f68617368223a202265303465326261383161373637356431393931623833323932373536346463316564323830626262363036303262303032343262363137653266643066376665222c0a2020226c6173745f68617368223a202235323739326337393239363765303839363038653265303063333064383730653138623735306631343262393236663238306230366661636132393862306363222c0a2020226576656e7473223a2022353839313137616165353264336332633463626333363332313232396365323363613830666663336337366639373337626635646431313932616230313334382e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022356663346462366635316338626134353665616464646161383962303334646365303166666264316635663962623463306430393235656437613363356331612e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202231623834633238343034306662356234333332613465346563316135633531343262383766663732386633373666616365386635386237623762393339303536222c0a20202020227265636f726473223a202235326566626662313930353431383931393730623339346336643538386230636439323361396439303561343630313234623934386137313633306236303131222c0a20202020226f75746c696e65223a202238643766653464356365366633323932663539623531636461393033363331313133646438663062663138373934363134393437616435633465376564333131222c0a2020202022746f70696373223a202235323038376135666463656334333430346265383534306138646130393830653936343763306438343837363930373730386162396466373530633332646163220a20207d0a7d0a', '\x28b52ffd643800650100905b3137343038383038302c302c333630305d0900612102a407e4c5262082033f158069c32e06005c328004f10fe1a8', '\x9c5e0c8c4d88cfc389443ecc4ffc9fa1a12abe0deca7c6a6d0ab316100678160f22781a57024058b20312fa88de315615a0af45be4647c3882dc3aa523ec92fbb6ff270b8befd889726890b50fd92e2e9698897244208642f587f35b649dc0e526c80b295f8ecef2720d7c49aa9cd7faf8c7bf79457c8654a64f86a6e8582bd0e524c5f511f97e00b19ed2f00e4082ad638edec7b06f253dabdf0b3b52792c79', '{-1839399202,-1614472634,-1462186878,-1451844500,-1443734957,-1406018315,-1398975686,-1382557177,-1327989388,-1114998903,-960789082,-840924410,-692517604,-687973898,-628036975,-617157533,-598005638,-578845624,-497467979,-351073389,-335841368,-315504442,167234550,193283968,315551338,509188906,602858026,748330808,806614799,839864125,844450134,966530261,1117045395,1121246878,1134148395,1163033024,1187058829,1210500787,1366310869,1424609980,1611345377,1665441061,1702061112,1879195851,1900987370}');
INSERT INTO gpuledger.segments VALUES (1, 110, 81, '2025-03-03 20:00:00+00', false, '/srv/archive', 'default-f2884eac8ad0', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a20223030303030303030303034312d3030303030303030303038302e623736626130316630623930396134313263386563663735643037336564386336366232303632396637663162383233633733353266386666666534366434622e6a736f6e222c0a20202266697273745f736571223a2038312c0a2020226c6173745f736571223a203131302c0a20202266697273745f74696d65223a2022323032352d30332d30335430333a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30335432303a30303a30305a222c0a20202270726576696f75735f68617368223a202235323739326337393239363765303839363038653265303063333064383730653138623735306631343262393236663238306230366661636132393862306363222c0a2020226c6173745f68617368223a202264333965313965373337613733316361373463386666303631313462613762313239616437343139313835383439643132346638383666306235653338633066222c0a2020226576656e7473223a2022383936356362303935316162623330323832343938333665386662393364313234303435653332663966343330326536353137666162306263383061316662652e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022356664666632613662643238386165303766313364623836663464336635316536343830333634616461373836333465356330643430636131353961363861312e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202263393838653964626337336331633362643134626666313439383835383434373861396233623838393333363863363461343735303730653931386134326366222c0a20202020227265636f726473223a202262643037386230383632663332613932613937383566333064333035306562363434663862336535643237363837313038313832656263643966653138626237222c0a20202020226f75746c696e65223a202261633531306564356133386532363839643333306339343165383835616539353238306437643033376636653264633533386137383566613265663965656433222c0a2020202022746f70696373223a202234303363393933326136323861383631623031336233303365326563633230363739316561333961386338376466383663343664393961663033393836316463220a20207d0a7d0a', '\x28b52ffd24e5350100705b3137343039373038302c33365d09000027bc3302980798ea819e208003300d70292303486c4aa49f', '\x791027d7f6dbd69677a1121eddc6042fa4ed684317a536803f0d150b69e390d1f93e11048faadd6db03479dd24a1a7474f4bcc22993649a8f29459a99e8f4684084735381dc552af69d37bb6d3dac2457e2f5dba48c9431a7b4b71a51be36481d8fc1c78af9ff83aec7abca0d7b722274fe25ea2d39e19e7', '{-2032826431,-1614472634,-1539704185,-1521530540,-1467635680,-1451844500,-1443734957,-1442785755,-1420027668,-1403670480,-1398975686,-1382557177,-1337125680,-1114998903,-1019540684,-896710881,-840924410,-687973898,-660995785,-628036975,-615350106,-415337314,-40302880,327405346,748330808,816616415,1113313564,1117045395,1210500787,1366310869,1582261655,1611345377,1665441061,1702061112,1706011409,1735113998,1975022365}');

INSERT INTO gpuledger.statements VALUES (8, '2025-03', 'Europe/Zurich', '{"month":"2025-03","tz":"Europe/Zurich","closed":true,"seq":112,"hash":"14cc0055bb148c7a791e8b21ac063675052cce21b5f44f36154f17586baf4f9a","currency":"CHF","total":"10579.56","lines":[{"queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0,"label":null},{"queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null},{"queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null}],"adjustments":[],"unpriced":[],"start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","until":"2025-03-31T22:00:00Z","billable":true,"queue":null,"by":null}');

INSERT INTO gpuledger.terms VALUES (1, 1, 'http://127.0.0.1:23032', '2026-12-31 11:52:28.088192+00', 0);
INSERT INTO gpuledger.terms VALUES (1, 2, 'http://127.0.0.1:23032', '2026-12-31 11:52:29.828888+00', 53);
INSERT INTO gpuledger.terms VALUES (2, 1, 'http://127.0.0.1:23032', '2026-12-31 11:52:30.19808+00', 0);

INSERT INTO gpuledger.tokens VALUES ('d4c1fb875ce58817', '\x3e643ba8746a3cff9b864a7d85e07efa1882752a7643ce5cdfbc1450c79d09d0', 'admin', 'admin', NULL, NULL, '2026-12-31 11:52:28.075123+00', 'gpuledger', NULL, NULL, NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('0cc56cc8589be667', '\xd91a5d98f599fa96c32afaba303ab1b85fa8f2ca248183c69fb463cac0bb7631', 'operator', 'admin', NULL, NULL, '2026-12-31 11:52:30.23006+00', 'admin', NULL, NULL, NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('19799cd237b7c2ab', '\x90904d6c7c8291701d4c3feb12b9e6dbff587df97f9d244ebd41db30538b8e4e', 'ml', 'user', 'default', 'root.ml', '2026-12-31 11:52:30.232576+00', 'admin', '2999-01-01 00:00:00+00', NULL, NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('55fb06d0415f03be', '\xcd262d0884193876488a9e1923729ba86da82bc012f4c7a72fe5e936e78b72d0', 'former', 'scheduler', NULL, NULL, '2026-12-31 11:52:30.234695+00', 'admin', NULL, '2026-12-31 11:52:30.236706+00', 'admin', NULL, NULL);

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

ALTER TABLE ONLY gpuledger.grant_shares
    ADD CONSTRAINT grant_shares_pkey PRIMARY KEY (generation, key);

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

CREATE TRIGGER generations_begin_in_their_format BEFORE INSERT ON gpuledger.generations FOR EACH ROW EXECUTE FUNCTION gpuledger.refuse_older_swap();

CREATE TRIGGER generations_keep_their_format BEFORE UPDATE OF serving ON gpuledger.generations FOR EACH ROW WHEN (new.serving) EXECUTE FUNCTION gpuledger.refuse_older_swap();

CREATE TRIGGER id_records_are_kept BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON gpuledger.id_records FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.keep_for_the_archive();

ALTER TABLE gpuledger.id_records ENABLE ALWAYS TRIGGER id_records_are_kept;

CREATE TRIGGER segments_are_kept BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON gpuledger.segments FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.keep_for_the_archive();

ALTER TABLE gpuledger.segments ENABLE ALWAYS TRIGGER segments_are_kept;
