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
INSERT INTO gpuledger.allocations VALUES (5, 'victim', 120, false, false, false, 'released', 'root.ml', 'n6', '{n6-0}', NULL, NULL, NULL, '{"asked_at":"2026-12-31T11:52:30.170840Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2026-12-31T11:52:30.170840Z","bound_at":"2026-12-31T11:52:30.170840Z","reason":"node_removed","by":"urgent"}');
INSERT INTO gpuledger.allocations VALUES (5, 'requeued', 0, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-03T13:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"reason":"requeued","ran_until":"2025-03-03T18:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'stray', 0, true, false, false, 'bound', 'root.ml', 'n5', '{n5-1}', NULL, NULL, NULL, '{"asked_at":"2025-03-03T17:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T17:00:00Z","bound_at":"2025-03-03T17:00:00Z","scheduler":"batch","term":1}');
INSERT INTO gpuledger.allocations VALUES (5, 'half-bound', 0, true, false, false, 'binding', 'root.ml', 'n5', '{n5-2}', NULL, NULL, NULL, '{"asked_at":"2025-03-03T19:00:00Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2025-03-03T19:00:00Z","scheduler":"batch","term":2}');
INSERT INTO gpuledger.allocations VALUES (5, 'urgent', 0, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"asked_at":"2025-03-03T16:00:00Z","asked_by":"admin","attempt":0,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"priority":5}');
INSERT INTO gpuledger.allocations VALUES (17, 'train', 0, true, false, false, 'bound', 'root', 'n1', '{n1-1}', NULL, NULL, NULL, '{"asked_at":"2026-12-31T11:52:30.216737Z","asked_by":"admin","attempt":1,"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000},"shares":[["A100",1000,81920,null]],"granted_at":"2026-12-31T11:52:30.216737Z","bound_at":"2026-12-31T11:52:30.222004Z"}');

INSERT INTO gpuledger.application_loads VALUES (4, 'gang', 2);

INSERT INTO gpuledger.applications VALUES (4, 'gang', 'root.ml', 'running', 2, NULL);
INSERT INTO gpuledger.applications VALUES (4, 'job', 'root.ml', 'failed', 1, 73);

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

INSERT INTO gpuledger.events VALUES (1, 1, '2025-03-01 00:00:00+00', 'node.declared', 'n1', 'n1', '{n1-0,n1-1,n1-2,n1-3,n1-4,n1-5}', NULL, NULL, '\xf2884eac8ad03266ef17c9c824775939b72747843e2e5b4441097936e0747713', '{"seq":1,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T11:52:28.165462Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n1","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-4","index":4,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-5","index":5,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 2, '2025-03-01 00:00:00+00', 'node.declared', 'n2', 'n2', '{n2-0,n2-1,n2-2,n2-3,n2-mig0,n2-mig1}', NULL, NULL, '\x65cbaac044fb7e587c8cc3d989fceb92bae00792e93264d4fed99257eca1b2ef', '{"seq":2,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T11:52:28.165462Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n2","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n2-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-mig0","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0"},{"id":"n2-mig1","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0"}]}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 3, '2025-03-01 00:00:00+00', 'node.declared', 'n3', 'n3', '{n3-0}', NULL, NULL, '\x3601739c02d8e9d4fa8a44208c025d9dcd1f4168e908e5b295471c115e248a10', '{"seq":3,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T11:52:28.165462Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n3","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n3-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 4, '2025-03-01 01:00:00+00', 'queue.declared', 'root.ml', NULL, NULL, 'root.ml', NULL, '\x59fc22fbee4e8e14ff43a059d808856a127f53d8ddf3180e13f9530829957144', '{"seq":4,"epoch":1,"time":"2025-03-01T01:00:00Z","recorded_at":"2026-12-31T11:52:28.175310Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.ml","max":{"gpu_milli":16000},"guaranteed":{"gpu_milli":2000},"closed":false}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 5, '2025-03-01 02:00:00+00', 'queue.declared', 'root.ml.vision', NULL, NULL, 'root.ml.vision', NULL, '\xe744d2ac016b087dad88637eea70ebf1540155b2511a351ee9395789866cc52b', '{"seq":5,"epoch":1,"time":"2025-03-01T02:00:00Z","recorded_at":"2026-12-31T11:52:28.181459Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.ml.vision","max":{"gpu_milli/A100":4000},"guaranteed":{},"closed":false}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 6, '2025-03-01 03:00:00+00', 'queue.declared', 'root.old', NULL, NULL, 'root.old', NULL, '\x36f4bbb31d3d0605118f6ba22b2c4a6732c82bb2f9dc8c59e8b42145c00125ad', '{"seq":6,"epoch":1,"time":"2025-03-01T03:00:00Z","recorded_at":"2026-12-31T11:52:28.185672Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.old","max":{},"guaranteed":{},"closed":true}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 7, '2025-03-01 04:00:00+00', 'allocation.asked', 'done', NULL, NULL, 'root.ml', NULL, '\x2ea43a9e8f3b9b30a98aa17e8cea3a89ffeb715361192243affc5704836b1b53', NULL, '\x28b52ffd606c00c5020073420689212223244b6421dcfcb478268edcd33ca317c40b2f5e6b0616fc1c74f5323c648316c5175a1ee9666a23a7714039a74228e671804a427a4d16b7c08a941c552510967737590f70659d22c8e5372f2b733b9a8daa', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 8, '2025-03-01 04:00:00+00', 'allocation.allocated', 'done', 'n1', NULL, 'root.ml', NULL, '\x66373b5b7088f0d591142ac430f88ee491a80c821505ab2b60792e37796d363a', NULL, '\x28b52ffd6044000d0300e382076de4a17ecae0722447464896c842b8f969f14c1cb9a779462f88175ebc0e16fcfe43b11104d126c030e210a86fa2283d1a1019d52b0db4780c031a7ec9b15b61a887a458f1eca882d6b0d4a3c9d2c79545b8204b9805e753076d0ac25c02', 'admin', '\xeded36caaa8ad4b0');
INSERT INTO gpuledger.events VALUES (1, 9, '2025-03-01 05:00:00+00', 'allocation.bound', 'done', 'n1', NULL, 'root.ml', NULL, '\x2d7a47e5f2014638341340e5a82dc98918216524f1f8ee5920ea2c38ed4d2523', NULL, '\x28b52ffd20c0e5010033c2052b2b23244b6421ecf369f14c1cb9a779462f88975ebc0e0bfc02a442af56bea1148e2a8bc8ca4d93e5ea2b1b2f820c3213920c126c901fab02', 'admin', '\xeded36caaa8ad4b0');
INSERT INTO gpuledger.events VALUES (1, 10, '2025-03-01 06:00:00+00', 'allocation.released', 'done', 'n1', NULL, 'root.ml', NULL, '\x8672259f3f9e3eeb449f73ed8d585066103bcbc5694c72c6fac176e8c2130a10', NULL, '\x28b52ffd20e9f5010043c20523244b64a1e327512d9e8923f734cfe805f16216af33030cfc32209d2567db2a131cca8854123a3684e964616e2c6b08213fc877c13cb4afdadc0c', 'admin', '\xeded36caaa8ad4b0');
INSERT INTO gpuledger.events VALUES (1, 11, '2025-03-01 07:00:00+00', 'allocation.asked', 'train', NULL, NULL, 'root.ml', NULL, '\xcdd202eaeb106f9a6d0a2d9438ec98e29aa2106145fbc29696cc0ee7e70cdd61', NULL, '\x28b52ffd60ca006d0400d40431352d3033373a30303a32362d31322d3331543131382e32303737343761646d20c2abc3a9c2bb20f09f9a8020276127205c22625c22205c5c2025735c745c6ee280a86d6c22c3a9717569303116fc40caa0a87fe536f2a530ece328e1ad187420b9486d61ac68ade6a3af4056af48e31a1ce401a93431365cc8c98a0796597742be44c2ba166c907c3f03', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 12, '2025-03-01 07:00:00+00', 'allocation.allocated', 'train', 'n1', NULL, 'root.ml', NULL, '\x5e28ffdce45386e7910451b993f034369bfd5657107fb464765d865de4fe1183', NULL, '\x28b52ffd603d00bd0200a3c206a89f32b81cc91191850e9f836af14c1cb9a779462f8897b3789d0114fc762f81e0e91781f6f3c7b3db8092bfb6b3cfd1216a3e59b198d4595701ec21b4154341aa0c8a8dc272b2551acbca4240091953dbb44d8a', 'admin', '\xeded36caaa8ad4b0');
INSERT INTO gpuledger.events VALUES (1, 13, '2025-03-01 08:00:00+00', 'allocation.prebound', 'train', 'n1', NULL, 'root.ml', NULL, '\x007324bb8782e0d4f61a9405bae4e1e841de229476d46ffecc5bb63c0431a7ab', NULL, '\x28b52ffd20d98d020063830a2b2b4d68e38489e4082149296128276dac8099948c7c882cd4e660aac53371e49ee619bd205e7cf13a030cfc13aa196a942c6d4eb16689adf80836fcb9936d0058661442eef08483e2b4c7d85009', 'admin', '\xeded36caaa8ad4b0');
INSERT INTO gpuledger.events VALUES (1, 14, '2025-03-01 09:00:00+00', 'allocation.bound', 'train', 'n1', NULL, 'root.ml', NULL, '\x54971eb72ad8197dff4885b311ed13a56dab5791c40a1d03065d96c91cec4090', NULL, '\x28b52ffd20c2e50100130205220b9dcf4db578268edcd33ca317c4cb2f5e6b060cfc40cdc7dad4af36c1219e4895ec61e3379dece2c6b2bd1052e59601af6f5f6353e05315', 'admin', '\xeded36caaa8ad4b0');
INSERT INTO gpuledger.events VALUES (1, 15, '2025-03-01 10:00:00+00', 'allocation.asked', 'share-a', NULL, NULL, 'root.ml.vision', NULL, '\xd4ed085b59a1e1c3fc72e0e8e8e7e72ca2da37a25ea23b9e6f51419da030dad1', NULL, '\x28b52ffd607700e50200f3c2079889fa9162091141c74c90c789c8428f27d5e29938724ff38c5e106ff13a0315fcaa2575f04ffe0eb3522c4eae5662ade9220f9919e7af95fe8d48bfd4e2a35aad33a4c206c48af6931d032c7bcfc2dbd14169abd9203f6404', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 16, '2025-03-01 10:00:00+00', 'allocation.allocated', 'share-a', 'n1', NULL, 'root.ml.vision', NULL, '\x86807d44385f85b5b54ad786cf7610ec0d75aa3cb28f74baeb8590652c314116', NULL, '\x28b52ffd603e00e50200f3820788982983cb911c41c74c90c789c8428f27d5e29938724ff38c5e106ff13a14fc23920025722ba380ee084815450c00b82d8c8ef56ed4642633c7550c7bc8d88a84912af213cbdd4f9603b02c130b6faa687fc7056383cc6e19', 'admin', '\x8e1e3a37287f35ed');
INSERT INTO gpuledger.events VALUES (1, 17, '2025-03-01 11:00:00+00', 'allocation.asked', 'share-b', NULL, NULL, 'root.ml.vision', NULL, '\x7a5660254dffd761121a15c435b9b816d7ff54abd4d6be191ab67360253961b7', NULL, '\x28b52ffd607600ed020043830889fa916209113966823c4e441632a8aa16d78bf69ee619bd205e327124dee2b5660615fc2674b53358de810ea0c55cada340d3041ea0308e0e15ea08b13d22edbfc5e3d4ea07487544170b7540f61d9621c4c997c5d61e23ac3a', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 18, '2025-03-01 11:00:00+00', 'allocation.allocated', 'share-b', 'n1', NULL, 'root.ml.vision', NULL, '\xee5d7406ce8c564d0142470281ce8b1d03047a39b6a7f2ff0b5477f3d45802f9', NULL, '\x28b52ffd603e00b50200434308683e6570399223c74c90c789c8420655d5e27ad1ded33ca317c44b268ec45bbcce11fcd8a8d6e47304165911fb206e0b8013ab94c9507705c01e49b56a28a4caf888a544d1b88965bda3f931d0eed863ca0007', 'admin', '\x8e1e3a37287f35ed');
INSERT INTO gpuledger.events VALUES (1, 19, '2025-03-01 12:00:00+00', 'allocation.bound', 'share-a', 'n1', NULL, 'root.ml.vision', NULL, '\x240e40bd06dc34ea4d5816920e27d354b440da91b6a138d0eadbc03f1c44f65f', NULL, '\x28b52ffd20c4050200b3c206e89809f2381159a80dab5a3c1347ee699ed10be2451347e22d5e670bfc42adf32b957028015245e990fc9ab4064f7649c3b27d680d2723903685ec1401', 'admin', '\x8e1e3a37287f35ed');
INSERT INTO gpuledger.events VALUES (1, 20, '2025-03-01 13:00:00+00', 'allocation.asked', 'slice', NULL, NULL, 'root.ml', NULL, '\x87325cc806bf2e170dee609961ab4ba83d7f4f01d19b3fa6c2fefce7997b629d', NULL, '\x28b52ffd607a00650300c3c30a2b2b2b2b4d682375205b3ab68d25248688a88f90139185f871d5e29938724ff38c5e102f9b38126ff13a3517fc3feb3c28b317ed82806801c530225183b42289ae83aae2e4a4b0c605e423d2fd5bbc4eadfa8454023a067b4d228a930dd3b0ac4ea7177c31dbb4cdbc', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 21, '2025-03-01 13:00:00+00', 'allocation.allocated', 'slice', 'n2', NULL, 'root.ml', NULL, '\x63eff47e286ed85b59317617a3622e06cdd722aa004ad61e566671ecbc5d5abb', NULL, '\x28b52ffd6058006d030003c40a6de0e9481be6915307b2a5633b3e444e47d447c889c842fcb86af14c1cb9a779462f88974d1c89b7789d1a16fc22df1db7582214607dd69c57140d9003ea683b9193479ec3d110683826d5ee2ac33d24d58a174815a443f0d0a4429cec188865f730f0240fdba6cbd407', 'admin', '\x6dc2db789350b6f5cfe0fec461d54fec');
INSERT INTO gpuledger.events VALUES (1, 22, '2025-03-01 14:00:00+00', 'allocation.bound', 'slice', 'n2', NULL, 'root.ml', NULL, '\xda5c1f6ce8668b34a3d2ee42c6b87d801fc133def4044f2c65badc919bbedab0', NULL, '\x28b52ffd20c2f501006342062b2bea23e44464a1ed5eb578268edcd33ca317c40be7e2b5060cfc046471c348a2c0b15e4895a1438b06ddae38d935c5b26fd0592111d0a6500620', 'admin', '\x6dc2db789350b6f5cfe0fec461d54fec');
INSERT INTO gpuledger.events VALUES (1, 23, '2025-03-01 15:00:00+00', 'allocation.asked', 'owes', NULL, NULL, 'root.ml', NULL, '\xcc3e155c548b1bce9c4bbb02653b742f655d3594ec9859133ebca9a5ddbadf07', NULL, '\x28b52ffd606d00c50200938206892122274c854464a163d4572d9e8923f734cfe805116ff13a3515fc1d74f5323c64871645185a9ee966ea23a773009738e125fa57223d458b8f6ab55e910a0bc0c6c99dec348065cbf8ccc0ecc34152d9e93e4804', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 24, '2025-03-01 15:00:00+00', 'allocation.allocated', 'owes', 'n1', NULL, 'root.ml', NULL, '\x1c77579e98369a4a999b7a386deec88f063619e6733b95802bb8203eba798b03', NULL, '\x28b52ffd603c00dd020003c307a89f32d0cb911c39612a24220b1da3be6af14c1cb9a779462f88788bd7aa0113fc219220f0f48940fdab75d7976d9373f88ba1bc33596aae0aec6154abc641aa8e181b46f664ad289629ef67166859cdf42db2f6d5320001', 'admin', '\x3613b9bf18b487db');
INSERT INTO gpuledger.events VALUES (1, 25, '2025-03-01 16:00:00+00', 'allocation.prebound', 'owes', 'n1', NULL, 'root.ml', NULL, '\x498d6fb04b185cfe11f5d68d6e1335eb7bb0003af907fac4136c94fd98f438f0', NULL, '\x28b52ffd20e1e5020003840c2b2b4d68e344e4038528911c212429250ce5a48d159c301512665222b2901b64b578268edcd33ca317c48b491c89b778ad010dfcc259122af4849aca28962638c218a99074180f426b8993350062d9ec694c716d873d465859', 'admin', '\x3613b9bf18b487db');
INSERT INTO gpuledger.events VALUES (1, 27, '2025-03-01 18:00:00+00', 'allocation.undone', 'owes', NULL, NULL, 'root.ml', NULL, '\x5fe2318fb8d601b84c9fc0f0ae44e93bdba6903bfa625a33d3808f136f812431', NULL, '\x28b52ffd20d2c5020033c40c2b2b6d9c887ca010d5c6a58d128672d2c60a4e980a49b211923592436421d3d96af14c1cb9a779462f88174f1c89b778ada9010cfc404d04de93ac008729442a898ecd711b96ff640b032cab9ce12fbb279b820d91', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 28, '2025-03-01 19:00:00+00', 'application.declared', 'gang', NULL, NULL, 'root.ml', 'gang', '\x7d4d07a8bed3425e59e2a60680ad536bcffa23ed892a26312389a74dbcd3dda4', '{"seq":28,"epoch":1,"time":"2025-03-01T19:00:00Z","recorded_at":"2026-12-31T11:52:28.255211Z","actor":"admin","type":"application.declared","version":1,"last":true,"data":{"id":"gang","queue":"root.ml","min_members":2}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 29, '2025-03-01 20:00:00+00', 'allocation.asked', 'gang-0', NULL, NULL, 'root.ml', 'gang', '\xf65396a930475c5c3bfb221d4ea6ed2c341e983146e45030b0f20a9683adc773', NULL, '\x28b52ffd6071001d030033c308896d748ca08e364244ae630475882ca4c65b2d9e8923f734cfe805f1828a23f116af3316fc217435333c649716451a5a9eeb58f76f2f4012333b7c5e1cfe141b984981221dd2e27a6ec547a40a124bb5fa4ff63ec0b2c5c802fb8876ba322a01', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 30, '2025-03-01 20:00:00+00', 'allocation.allocated', 'gang-0', 'n2', NULL, 'root.ml', 'gang', '\xa0502ce7d790ee69b5e027fe0fe6d3ffe0149bd00290a99f82a85e685476ae17', NULL, '\x28b52ffd605a0025030033440b6de0e9481be6915307b2a563b3e343e47424af630475882ca4c65b2d9e8923f734cfe805f1828a23f116af730312fc26df1db9582224608dd69c7cd7056edbd500056549b8ea6c8fa75a3d06527d70a582f0272ba661d99d4c2fd860b669be7901', 'admin', '\xfd1fbce8360bf456cfe0fec461d54fec');
INSERT INTO gpuledger.events VALUES (1, 31, '2025-03-01 20:00:00+00', 'allocation.asked', 'gang-1', NULL, NULL, 'root.ml', 'gang', '\x29dc91225991cf18b01bc5880c2da9ee8dfcab18268a457f653de2b214feead9', NULL, '\x28b52ffd60710015030033c308896d748ca08e364244ae630475882ca4c65b2d9e8923f734cfe805f1828a23f116af3515fc217435333c649716451a5a9eeb58f76f2f4012333b7c5e1cfe141bf86081221dd2e27a6ec547a40a124bb5fa4ff63ec0b289b7ac8cf698b25c01', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 32, '2025-03-01 20:00:00+00', 'allocation.allocated', 'gang-1', 'n2', NULL, 'root.ml', 'gang', '\x085d33b72b388f2f6de2e62654ed7a289fa047ccacc4000adb19709cacc3ccfd', NULL, '\x28b52ffd603e00d50200e3c207a89f3268e3d2868e5cc708ea1059488db75a3c1347ee699ed10be20575f13a14fc772f81e0e91b817aae8bd8d66edb093c69840ec929855732a91b5702ee2174ab8640aa075daa13fe64c514cbaa997621896c83fcf816', 'admin', '\x0f177c7f0b10ef4c');
INSERT INTO gpuledger.events VALUES (1, 34, '2025-03-01 22:00:00+00', 'allocation.prebound', 'gang-1', 'n2', NULL, 'root.ml', 'gang', '\x63d70bd03a4492d683454bc78da08a66df5d3e1151a997980b88f3d37bc3431f', NULL, '\x28b52ffd20dacd0200d3430c2b2b4d6803c4844405858db4b1844b1b27250ce5a48d155cc708ea602625220bed316af14c1cb9a779462f98788bd7ba010cfc09af588aa5120ee541aa081d9289d4b8f1649700cbeeb190555bfeaabeb5a8cd429842', 'admin', '\x0f177c7f0b10ef4c');
INSERT INTO gpuledger.events VALUES (1, 35, '2025-03-01 23:00:00+00', 'allocation.asked', 'intruder', NULL, NULL, 'root.ml', NULL, '\x7dec725bc4d16e680a10d127bb08ee93a871709ef5f49d338770d468b4c56d4f', NULL, '\x28b52ffd607100dd0200738206892122394c50463e44167a3c6af14c1cb9a779462f88788bd71b16fc2174f5323c649716451a5a9eeb66ea25a77b00d738c355688ef82c8af4c51627b255052295ca80c9d778b22100cb5462da6ed19380cb8836c8328701', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 36, '2025-03-01 23:00:00+00', 'allocation.conflicted', 'intruder', 'n1', NULL, 'root.ml', NULL, '\x9ef07ccdcc5133fb758e33f57f0f160bd988b82efa5cdedd42791b08b71190cc', NULL, '\x28b52ffd6084004d03001383082b2b4d40fd94c1e5488ee4304119f91059e8f1a8c53371e49ee619bd20e22d5ee70617fc5ce60cac9d21041742e04a4dd0e431ac3709d4cfa228a50e28f97a3b3b1d1da49647f8b93c66b7b74a564835113079194f361ac0b2654c3bb0fa4ab554763a3e1201', 'admin', '\xeded36caaa8ad4b0');
INSERT INTO gpuledger.events VALUES (1, 37, '2025-03-02 00:00:00+00', 'allocation.asked', 'first', NULL, NULL, 'root.ml', NULL, '\x98e48e03dba78da176e13bd8e15bb559bec2850cd2208b20f4c6ebf3290bfa33', NULL, '\x28b52ffd606e00dd0200530206892122261f4d64a16673d4e29938724ff38c5e50f116af0317fc1e74f5323c648b16c5185a1eea666a24a77500a738e1d15f46495f8974c51657b2159520552cb569b6f4dbe6c9a23596e10f2179a135c8ca80f698b26d01', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 38, '2025-03-02 00:00:00+00', 'allocation.adopted', 'first', 'n1', NULL, 'root.ml', NULL, '\x74f3d5e23be29d383b611041735d33c663928cfac2256d7fbf546a92a48245c7', NULL, '\x28b52ffd606a00250300f3c2072b2ba89f32b81cc911938f96220b359ba316cfc4917b9a67f4828ab778bd0117fcba2ad9a00cf2806b0542f18c6dea43a0bed1baccc0b6a939fc85f28949ebe9889274b44a73a46a7b2bf82ffd2678b25f8a65e559c82de90f12140836c80fa801', 'admin', '\x563af4edf4c106c9');
INSERT INTO gpuledger.events VALUES (1, 39, '2025-03-02 01:00:00+00', 'allocation.asked', 'second', NULL, NULL, 'root.ml', NULL, '\x7dbdf68093c18c29ad0b9c3a1c711294ceac6bf1cc326ce7028a942f276e2dd2', NULL, '\x28b52ffd606f00dd0200a3c206892122248a9d882cc47fd4e29938724ff38c5e102f8938146ff13a16fc1f74f5323c648f1645195a9eea66ea24a77700b73861d25f46c75e8974458b2bb9157521552cdbb42339a7cbc9020658867bfa89219ab0594c6e0d', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 40, '2025-03-02 01:00:00+00', 'allocation.conflicted', 'second', 'n1', NULL, 'root.ml', NULL, '\xe04e2ba81a7675d1991b832927564dc1ed280bbb60602b00242b617e2fd0f7fe', NULL, '\x28b52ffd6082003d0300a3430a2b2b4d6803e5c4e4a3a17ecae072244748143b115988ffa8c53371e49ee619bd205e127128dee2b50614fcbeaafaa00c02816b4542f18c6dea47a0bee1bacce0b6293afc8df209c9da3b661b69a5c648550d2d5a929cd378b200202c636f59799b5a99cf', 'admin', '\x563af4edf4c106c9');
INSERT INTO gpuledger.events VALUES (1, 41, '2025-03-02 02:00:00+00', 'allocation.asked', 'revived', NULL, NULL, 'root.ml', NULL, '\x9c5e0c8ceb5f1b3839146b9614a4ac8349263eebe8fd97e931c2ecf0b98527d5', NULL, '\x28b52ffd607000cd0200834206892122220b9d55578b67e2c83dcd337a41bc28e250bcc5eb0c17fc2074f5323c649316c5195a1eeb666a25a77900c738e1d29facade5a006227d548b4fd8ea14900a424726093a6b3f590310cb2e613c89015b1f9fb3', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 42, '2025-03-02 02:00:00+00', 'allocation.adopted', 'revived', 'n1', NULL, 'root.ml', NULL, '\x4d88cfc34686636b5c97c0d1e9594532ea35a0a9df34b616a20be0018c792844', NULL, '\x28b52ffd606c001d0300e34207a89f32b81cc9911459e8acba5a3c1347ee699ed10be2451187e22d5e0718fce775091bdac1caf101ba2cf2127fc27a8bc07e149df2ec4dbedace3e478628e7b6ad1ff43bce958c702b0a21552a1da926e8a0e264656858b6989081ed1e7c9503', 'admin', '\xe419b1b0590fddef');
INSERT INTO gpuledger.events VALUES (1, 45, '2025-03-02 05:00:00+00', 'node.declared', 'n4', 'n4', '{n4-0,n4-1,n4-2,n4-mig}', NULL, NULL, '\xa12abe0df511ecdaf1b6648d9661c1b3bf53de986112b4ed5a495470dff0f5fa', '{"seq":45,"epoch":1,"time":"2025-03-02T05:00:00Z","recorded_at":"2026-12-31T11:52:28.290403Z","actor":"admin","type":"node.declared","version":2,"last":true,"data":{"id":"n4","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-mig","index":null,"model":"A100-3g.40gb","memory_mib":null,"milli":1000,"slots":1000,"parent":"n4-2","part":0.42857142857142855}]}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 51, '2025-03-02 09:00:00+00', 'device.health_changed', 'n4-2', 'n4', '{n4-2}', NULL, NULL, '\x20312fa8acf34e729d01ad578a2e735f2a3e7b65fd99bc298121c2d32dfa7b7f', '{"seq":51,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T11:52:28.301553Z","actor":"admin","type":"device.health_changed","version":1,"last":false,"data":{"id":"n4-2","healthy":false,"reason":"Xid 48"}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 52, '2025-03-02 09:00:00+00', 'allocation.released', 'sick', 'n4', NULL, 'root.ml', NULL, '\x8de31561ddd73dd34f6bcbf285f692e31ebf2f27ccedfb0e7b9371ce6f289cec', NULL, '\x28b52ffd20e815020063020620eae34464a14e5c8b67e2c83dcd337a41bc3ce250bcc5eb0dfc05adda58cd1c6ae1b692160eed23958e8e21fd6d10ed64f3772c2b2b6dc947fcda636c1404', 'admin', '\xc85d91894ad31ac468f5da9339174ff4');
INSERT INTO gpuledger.events VALUES (1, 53, '2025-03-02 09:00:00+00', 'node.declared', 'n4', 'n4', '{n4-0,n4-1}', NULL, NULL, '\x5a0af45b3e550171345326ffd17c3394a28c882fb9ff4e4ef0db3158ad286b99', '{"seq":53,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T11:52:28.301553Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n4","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 26, '2025-03-01 17:00:00+00', 'allocation.rolled_back', 'owes', 'n1', NULL, 'root.ml', NULL, '\x6bc55103126aca6141567f012189488ccd549299c6661d4e4552f206cf89b2b2', NULL, '\x28b52ffd601500d503000305132b2b4d6843105ae0c5081350987042021030810920688309a90d2680c004c80420d0021df2a00c1054821383e8442138018213a64222b210beb25a3c1347ee699ed10be2e5248ec45bbc4e0d0ffcd0256504b13856a48b9aec64b96780f756d842aa686cd3dbd26f89934503b18c4f064a95673bdaa4fa', 'admin', '\x3613b9bf18b487db');
INSERT INTO gpuledger.events VALUES (1, 33, '2025-03-01 21:00:00+00', 'allocation.bound', 'gang-0', 'n2', NULL, 'root.ml', 'gang', '\x346ac135c3ee42cc0169d2acaa85c0845f1200b8ae217bb1383357ecb14410e9', NULL, '\x28b52ffd20c30d0200d342072b2b791d23a84364a1d36bd4e29938724ff38c5e102fa938126ff13a370bfc4b8ef42b157028195245e990fc41b7064f7649c3b28f58e1e0a9ec7465f302', 'admin', '\xfd1fbce8360bf456cfe0fec461d54fec');
INSERT INTO gpuledger.events VALUES (1, 43, '2025-03-02 03:00:00+00', 'allocation.released', 'revived', 'n1', NULL, 'root.ml', NULL, '\x89443ecc1bc9080117ff8fc3608c8cc720e929bc78b97435a8fd1c7715672724', NULL, '\x28b52ffd20ea1d0200438205220be1b3abc53371e49ee619bd205e167128dee275060ffc07ade2586d51cb715343e8ee25f76ca5031cb6472a19ba541efcc9a26958d6530b0777da5c6c5004', 'admin', '\xe419b1b0590fddef');
INSERT INTO gpuledger.events VALUES (1, 44, '2025-03-02 04:00:00+00', 'allocation.asked', 'waits', NULL, NULL, 'root.ml', NULL, '\x4ffc9fa1c1797a0713549c7d0cd353877a441c1d921a252ccc350bb31d6d8e06', NULL, '\x28b52ffd607d005d030083030b8e6d78a80f134b7442096d5cda60232455682344e404e503a9882cb4e6b85a3c1347ee699ed10b22dee2b50615fc2d74f5343c64c716853e205ac374cfd291c71c9025ce0214fd775b7ca756608654493a14ffa0bbc1931d502cbbdf5fb6ade53a7dfb689fe7db16', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 46, '2025-03-02 06:00:00+00', 'queue.declared', 'root.copied', NULL, NULL, 'root.copied', NULL, '\xeca7c6a62ccc259041e658906848ac9f21b0be17003788a95ebe5fa25789ec26', '{"seq":46,"epoch":1,"time":"2025-03-02T06:00:00Z","recorded_at":"2026-12-31T11:52:28.293832Z","actor":"admin","type":"queue.declared","version":2,"last":true,"data":{"id":"root.copied","max":{},"guaranteed":{},"closed":false,"max_devices":4,"source":"kueue"}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 47, '2025-03-02 07:00:00+00', 'allocation.asked', 'corrected', NULL, NULL, 'root.ml', NULL, '\xd0ab3161279dfa98b24b7a17ea737f4947aff6c9c81bcec116a466613e440c0b', NULL, '\x28b52ffd607200e50200938206892122ccc48444892c94685e2d9e8923f734cfe805116ff15a3317fc2274f5323c649b16c51a5a1eec666a26a77d00e738e1d33f8f95372bd253b6b8aa566810a932746459d0e9cd93556b2cdb7386bba0f065c0edb736aa02', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 48, '2025-03-02 07:00:00+00', 'allocation.adopted', 'corrected', 'n4', NULL, 'root.ml', NULL, '\x00678160b673dcc0cf427e13fca363084d380e3e849f9e4f974816f1a30341f0', NULL, '\x28b52ffd606d005d0300f3c2072b2ba89f32381e61666242a25264a144f36af14c1cb9a779462f88788bd7011bfcbd2af1a00cfe806b3542911255ad1d66463e7004e457d19a1d0788e4f67717502a1b055096b789fe94f4a3d59a21d5970e2c1ef4fb7eb26a00cbf6d170a7a0bf010aaadde0a346', 'admin', '\xd5cfc8100f75e42c');
INSERT INTO gpuledger.events VALUES (1, 49, '2025-03-02 08:00:00+00', 'allocation.asked', 'sick', NULL, NULL, 'root.ml', NULL, '\xf22781a5187bdff1ce0702b42a0bb9cd29535abf15d59204eeda28004f6836f5', NULL, '\x28b52ffd606d00c5020053020689212220eae3446421e3af16cfc4917b9a67f48288b7781d16fc1d74f5323c64871645185a9ee966ea23a773009738e125fa57223d458b8f6ab55e910a43472cf672e693450e2cf3f5a4392b1a9d0c2f7603be9601', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 50, '2025-03-02 08:00:00+00', 'allocation.adopted', 'sick', 'n4', NULL, 'root.ml', NULL, '\x7024058b7d1d45e58172d4553e9511a35ae784afb5e9e4788036dfc1731edc27', NULL, '\x28b52ffd607f00a50300b3430a2b2b6de8f1481ba903d9d2b11d1f22c7233c02a23e4e526421e3af16cfc4917b9a67f48288b7789d1d1afccf2a81a10c46816b5543d114adc1bd9b01b8f3153bacfebbcbfa58b5fefb5edbcc1cff2f28b66f55b2b6ad3289547d3a0e69de453b59fc8d65ae489a8579bfe03bb0a3d99008', 'admin', '\xc85d91894ad31ac468f5da9339174ff4');
INSERT INTO gpuledger.events VALUES (1, 54, '2025-03-02 10:00:00+00', 'allocation.released', 'first', 'n1', NULL, 'root.ml', NULL, '\xe4647c38ce9087b336785e57084caeb1d0afb22f8893313d180dae637c0f48fd', NULL, '\x28b52ffd6002008d02001303082b2b6d28c134afa6652f8c261f4d64216cc6b77c268edcd33ca31754bcc5eb0e10fc009647064d746386895ac74a650d5ae509a9e674ec9adb3814275ba758a6c81c4778c11fd4b796b2597c400d', 'admin', '\x563af4edf4c106c9');
INSERT INTO gpuledger.events VALUES (1, 55, '2025-03-02 10:00:00+00', 'allocation.resolved', 'second', 'n1', NULL, 'root.ml', NULL, '\x82dc3aa58303f102ea31188a5d6e920ab49ac28a41a74791adabc357ff43ce4a', NULL, '\x28b52ffd601e00e502005343092b2b4d5841fd94c1e5488e9028769212427222b21036e35b3e1347ee699ed10b2adee2b50612fc45601f6cbdccd7b6f939f444e54ac8d02f892dcdd0ea9290ea840e30becda776b26e8d65c303c77786db89ab3aec317cb802', 'admin', '\x563af4edf4c106c9');
INSERT INTO gpuledger.events VALUES (1, 56, '2025-03-02 11:00:00+00', 'allocation.adopted', 'revived', 'n1', NULL, 'root.ml', NULL, '\x23ec92fbdd4d3092009386bde5f5704b2697faec75191d1790d7da66faddbe3d', NULL, '\x28b52ffd606d01ed0400b3c40d2b2b2b231f4f58411372099736165328a4849950213d6131452b248688a07ecae07224475264a1d6cfb77c268edcd33ca31744c55bbcd626fc3626768178a41b6ab13f4fec5b2168ebae5c0ee5c59c08f7185666e6ec8d54e4b8d26acc9590857c809e1719213f6d7245601f8ace7bf626176d679f2394288fdb960ffa59864a06bc151c912a74102beb3fd9e3c0b2ddb3f3522a61b6c74cfa09', 'admin', '\xe419b1b0590fddef');
INSERT INTO gpuledger.events VALUES (1, 57, '2025-03-02 12:00:00+00', 'allocation.asked', 'guessed', NULL, NULL, 'root.ml', NULL, '\xb6ff270bfc20942900a40c5c858df34deecf26fd5e9390aab615c3c4aa342b02', NULL, '\x28b52ffd606f00cd0200f38207892122272c4787c842c7bff52d9f8923f734cfe805f1a28943f116af553b14fccb596095b470cfd0d95a43022949e4c18c7116a5dfaaeef08248a7d1e2155a9556a49200b0e1e14e96018465612d7ed995dae96c5e05', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 58, '2025-03-02 12:00:00+00', 'allocation.adopted', 'guessed', 'n1', NULL, 'root.ml', NULL, '\x8befd88952dd991d302aadb69a0d22e2d1470a94b8922637463afd0bc2f4fe85', NULL, '\x28b52ffd6069005503009343092b2ba99f9e32b81cc9911396a32345163afead6ff94c1cb9a779462f88174d1c8ab778ad1d17fcb92ad1a00cee809786d60782d57a952da816b145606011b1816adbe13904880a531e1e7961251dde6a164875dac306329dacee0ecb360d776a8082c7a6f0a13e', 'admin', '\x8e1e3a37287f35ed');
INSERT INTO gpuledger.events VALUES (1, 59, '2025-03-02 13:00:00+00', 'allocation.superseded', 'guessed', 'n1', NULL, 'root.ml', NULL, '\x726890b5d2f168e1530fb98ccbcf1bf56f44eee198ee77d540fcef88b43cdf0f', NULL, '\x28b52ffd20ec3502007342062b2b272c4787c8429f8ffb96cfc4917b9a67f48288b778ad1d0efcbcd3c49091b2d240cc84d8240847f5918aa5848d673ad9df8d65d328b0d7862b7a32866e8ff9f01a', 'admin', '\x8e1e3a37287f35ed');
INSERT INTO gpuledger.events VALUES (1, 60, '2025-03-02 13:00:00+00', 'allocation.adopted', 'guessed', 'n1', NULL, 'root.ml', NULL, '\x0fd92e2eb5a6a49deb15ad883695c9dccd425e239e7007275d2e3a9589a5039a', NULL, '\x28b52ffd60150115040053c3082b2b892122fae92983cb911c3961393a5264a17cdcb77c268edcd33ca31744bcc56b1321fc656b674b59b4382ddf773ddcb15ccaf4b6cd267638c7d33c8fb02a78805e05b91889ab59fbebd72b9f4187852b02b7a2192681b6919f634fd4bde4616d05a9649c56681da9b2d15245c4c986012cab478165b30ba68c1dadac71', 'admin', '\x35807984e8d730b5');
INSERT INTO gpuledger.events VALUES (1, 61, '2025-03-02 14:00:00+00', 'allocation.asked', 'retried', NULL, NULL, 'root.ml', NULL, '\x969889724f60432ea5f364879d59680ff55999311413dd04f5ccaa8375966330', NULL, '\x28b52ffd607000ed0200b3020789ba1222f26182c24c44163a9ffc96cfc4917b9a67f4828ab778ad2617fc2074f5323c649b20d2aa95811cdc2ab1e6e12ae3744b5fbdd586922a975b7c95566984546b6f07b7a56f8893fd022c9b9ca5930cf224afb5c794010e', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 62, '2025-03-02 14:00:00+00', 'allocation.allocated', 'retried', 'n1', NULL, 'root.ml', NULL, '\x442086423c4c8f27e6c039a6372ef6ab3b89f42229cb3900a42ada780026088f', NULL, '\x28b52ffd603f00ed020003c307a89f32d0cb911cf930416126220b9d4f7ecb67e2c83dcd337a41c55bbc561315fc249220f0f48f40fdc375d7c76d5374f819e53725f498a4ddd5863d2addaa2748d5d0adf45ffa65f064af2896b5ccf450ed0bd9d4763a042901', 'admin', '\x3613b9bf18b487db');
INSERT INTO gpuledger.events VALUES (1, 63, '2025-03-02 15:00:00+00', 'allocation.rolled_back', 'retried', 'n1', NULL, 'root.ml', NULL, '\xf587f35b04bb08a088a04a390a1c9610bc51301248161d41f7313dda5b644ab7', NULL, '\x28b52ffd20ed2d020093c2061f2628cc44642137fc96cfc4917b9a67f48278e9c4a1788bd76a020dfc492095246afed6e4a4b99f01f9e0980d524d5b2bfe059fac9e86652d2e8503e0b229d8cc0b', 'admin', '\x3613b9bf18b487db');
INSERT INTO gpuledger.events VALUES (1, 64, '2025-03-02 16:00:00+00', 'allocation.allocated', 'retried', 'n1', NULL, 'root.ml', NULL, '\x649dc0e52bf5e1ad7c091f48a5d263d0ea5277216ec8d7b47010810f41fb7d5b', NULL, '\x28b52ffd603f00e50200438308a89f32d0cb911cf930416126220bbd6ebfe53371e49ee619bd205e4ce250bcc56b1313fc249220f0f48f40fdc375d7c76d5374f819e53d259498a4ddd5863d2addaa2748d5d0d0aafe935d1f60d9e20b6e9fbe15ca06699325', 'admin', '\x3613b9bf18b487db');
INSERT INTO gpuledger.events VALUES (1, 65, '2025-03-02 17:00:00+00', 'allocation.evicted', 'share-a', 'n1', NULL, 'root.ml.vision', NULL, '\x26c80b29c8a9c6361c07e8ee58cd0b330c2547cdd228b6c5b1dbba41a5fc1b1d', NULL, '\x28b52ffd20e88502004343092b2b6d9ca07c209536d03113e47122b2d09f7ecb67e2c83dcd337a41bc9cc4a1788bd76a020dfc4867dd58fd4cd430ca2e1a38348e54783a8cecdb249d93d5ebb04cabe15a8e4bb96c0a083e03', 'admin', '\x8e1e3a37287f35ed');
INSERT INTO gpuledger.events VALUES (1, 66, '2025-03-02 18:00:00+00', 'application.declared', 'job', NULL, NULL, 'root.ml', 'job', '\x5f8ecef2fc5876837e2b9cff2b53b9665e14123a3c94ac99d117abab0550c382', '{"seq":66,"epoch":2,"time":"2025-03-02T18:00:00Z","recorded_at":"2026-12-31T11:52:29.966719Z","actor":"admin","type":"application.declared","version":1,"last":true,"data":{"id":"job","queue":"root.ml","min_members":1}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 67, '2025-03-02 19:00:00+00', 'allocation.asked', 'job-0', NULL, NULL, 'root.ml', 'job', '\x720d7c49206920763e45037c89445cebe21f8cdbea317a6d0e8ea507464fd7bf', NULL, '\x28b52ffd606f002d030023c308896d249228b411227289240a220b319eb77c268edcd33ca317c4cb270ec55bbc56350117fc1f7415333c648f1645195a9eea58e76f2f3212333a7c2a0e9f141bb0a440910ed1e27a6ac56ba40ad21168df86ed9cac4f8765d323fc65c660b3e02312', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 68, '2025-03-02 19:00:00+00', 'allocation.adopted', 'job-0', 'n3', NULL, 'root.ml', 'job', '\xaa9cd7faec33e4c1ce083c9f420e4dcb7f68247c05ea5cf7ac200738ec031df9', NULL, '\x28b52ffd606a003503006343092b2ba89f3268e3d2c68e6c5e2289428a2cc478def29938724ff38c5e102f9f38146ff15a0317fcba2ad9a00cf2806b0542f18c6dea8740fdea228cb5c776915fbb0f9379c15f493b5ba5115275e9f8dab7c1754e36a9c3b25cc351266847da14cab804', 'admin', '\x160dc32466f3bdee');
INSERT INTO gpuledger.events VALUES (1, 69, '2025-03-02 20:00:00+00', 'application.ending', 'job', NULL, NULL, 'root.ml', 'job', '\xf8c7bf79992fe7c6afc92e6ad8e3d7ec1b2361dab1d4d5b2a082f55e8c1ab96b', '{"seq":69,"epoch":2,"time":"2025-03-02T20:00:00Z","recorded_at":"2026-12-31T11:52:29.975561Z","actor":"admin","type":"application.ending","version":1,"last":false,"data":{"id":"job","outcome":"failed"}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 70, '2025-03-02 20:00:00+00', 'allocation.evicted', 'job-0', 'n3', NULL, 'root.ml', 'job', '\x457c865400fb153ec81be09bd2aedc041288fe405487468c8403edd75387337f', NULL, '\x28b52ffd20eb3d0200a302074fb84412059185d2749fb77c268edcd33ca317c40b2a0ec55bbc3e010dfc4e27c1801acf91d4d862c5e42a65170a0e81452ae4101bbdecc92a6858f68717ac52db34df9e', 'admin', '\x160dc32466f3bdee');
INSERT INTO gpuledger.events VALUES (1, 71, '2025-03-02 21:00:00+00', 'node.status_changed', 'n3', 'n3', NULL, NULL, NULL, '\xa64f86a697d7f40b5e81ab22382e54ea9121c8ee9be4dc5575918d1f81fe2936', '{"seq":71,"epoch":2,"time":"2025-03-02T21:00:00Z","recorded_at":"2026-12-31T11:52:29.979122Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n3","cordoned":false,"missing":true,"reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 72, '2025-03-02 22:00:00+00', 'allocation.released', 'job-0', 'n3', NULL, 'root.ml', 'job', '\xe8582bd09a3f90cd8264305a11139135edfa4771918cdaacc630e72cd275a000', NULL, '\x28b52ffd20ee650200d3c207292422cce4096c918c5c228982c8429beb6ff94c1cb9a779462f88b778ad270efc0ba402fcd3bdb1f2e5e4546dd5c51a3044aad35baced7eb28c00cb66d9453659262475d914b21106', 'admin', '\x160dc32466f3bdee');
INSERT INTO gpuledger.events VALUES (1, 73, '2025-03-02 22:00:00+00', 'application.ended', 'job', NULL, NULL, 'root.ml', 'job', '\xe524c5f579f5b180a7905614777cb00707c2c6f5919bc3cd194f57ed9defcf9e', '{"seq":73,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T11:52:29.983138Z","actor":"admin","type":"application.ended","version":1,"last":false,"data":{"id":"job","outcome":"failed"}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 74, '2025-03-02 22:00:00+00', 'node.removed', 'n3', 'n3', NULL, NULL, NULL, '\x11f97e0041f29cba969b21c36a8fb8daed0a75b35b6faea386e3fbe24d89155c', '{"seq":74,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T11:52:29.983138Z","actor":"admin","type":"node.removed","version":1,"last":true,"data":{"id":"n3"}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 76, '2025-03-03 00:00:00+00', 'device.health_changed', 'n2-3', 'n2', '{n2-3}', NULL, NULL, '\x0e4082adf5017b0cce70e405a76ec22f8a2f29af88e2369914a0119482d13e3f', '{"seq":76,"epoch":2,"time":"2025-03-03T00:00:00Z","recorded_at":"2026-12-31T11:52:29.992964Z","actor":"admin","type":"device.health_changed","version":1,"last":true,"data":{"id":"n2-3","healthy":false,"reason":"Xid 79"}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 78, '2025-03-03 02:00:00+00', 'allocation.superseded', 'corrected', 'n4', NULL, 'root.ml', NULL, '\xb06f253d984a80c8ccd3f6235060fa1efd7d132568a59135d7c9c65cdef45650', NULL, '\x28b52ffd20ee4d0200e3c2072b2bccc484448d7c882cb48b8816ccc4917b9a67f4827851c4b1788bd77a020dfcbe13c59095b2d29ac780d8046c5a9de8b84742f3d04f7c1f60d944c30d79d0e1b15908fb0c', 'admin', '\xd5cfc8100f75e42c');
INSERT INTO gpuledger.events VALUES (1, 79, '2025-03-03 02:00:00+00', 'allocation.corrected', 'corrected', NULL, NULL, 'root.ml', NULL, '\xabdf0b3b727eeb3fe01fb93ae5fb93a4f590aec4295711e6cedf15a6812916fa', NULL, '\x28b52ffd20d585020083430a2b2b796903e5c4e4a3b5b102666242a2463e4416da45440b66e2c83dcd337a41bc28e258bcc56b3d010cfc496dd66393365a9f1d6daa55281db626b40c9bc4751d965934dcf9c95c8fcd22db67', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 80, '2025-03-03 02:00:00+00', 'allocation.adopted', 'corrected', 'n4', NULL, 'root.ml', NULL, '\x52792c792967e089608e2e00c30d870e18b750f142b926f280b06faca298b0cc', NULL, '\x28b52ffd601a01ed0300a383092b2b892122a89f32381ee111666242a25264a15d44b460268edcd33ca317c48b228ec55bbcf61ffc6a6bb74b59bcd88a1f7e0cc89921c511692d57fd1aab27641d10d0373c25959264978e58fb11906f8a586670db141dfb46dd09cb8b320a25bf6d35a6900aa1a37810dab77ee2c100cbd6db054fa04d01e155', 'admin', '\x7e03383ba284dab6');
INSERT INTO gpuledger.events VALUES (1, 81, '2025-03-03 03:00:00+00', 'allocation.asked', 'moved', NULL, NULL, 'root.ml', NULL, '\x791027d7f944a6cafa0886273ad9828bdb0dcf76dbb14c6ea8a7971585d68564', NULL, '\x28b52ffd608e005503003383082b2b0671646288480a89888a2ce469102d988923f734cfe805f1b28863f116afd5031bfc80f122394819720c73d0232d59e86e50d6a13514863d390d527d247a0e2a89d315fdf2f11a925b5a9cb8560280540e3a10518258ab200ed0b0cccea64f2230dbf4e4bc', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 84, '2025-03-03 05:00:00+00', 'allocation.released', 'corrected', 'n4', NULL, 'root.ml', NULL, '\xddc6042f90546e47820954ff583e507b887d494dccfd5af06e67a711dbd2e6a8', NULL, '\x28b52ffd20ec2d0200a30207ca4c4c48d4c887c842a88916ccc4917b9a67f4827869c4b1788bd7010dfc09ad42361213bd3cd2c45a5e6fb5c1add1959c238fc4c2402cb37fc1b5be15b1cdc24641', 'admin', '\x7e03383ba284dab6');
INSERT INTO gpuledger.events VALUES (1, 85, '2025-03-03 06:00:00+00', 'allocation.asked', 'seen', NULL, NULL, 'root.ml', NULL, '\xa4ed684354a98832dead004f5300704ea9f00692d7f668c1720b80645f427162', NULL, '\x28b52ffd606d00cd0200d34207892122238c9d882cf4e7245a301347ee699ed10be2c5208ec55bbc560f14fc1d74f5323c64871645185a9ee966ea23a773009738e125fa57223d458b8f6ab55e910a1b28d5493b311808cbd40de7095c1bdba685d507', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 86, '2025-03-03 06:00:00+00', 'allocation.moved', 'moved', 'n4', NULL, 'root.ml', NULL, '\x17a53680df4b4c46068f6989c176add50adc0abe9e40bfe822b92d463502a846', NULL, '\x28b52ffd600f008502005303092b2b4d5841fd94411e8fa49088882cf4e7245a301347ee699ed10be2c5208ec55bbc560f0efc36601f4efd4557b7a07c44e81faaba6cb554487521968a673f31778065f2b553aa0bdbdd6d6e06', 'admin', '\x7e03383ba284dab6');
INSERT INTO gpuledger.events VALUES (1, 87, '2025-03-03 06:00:00+00', 'allocation.adopted', 'seen', 'n4', NULL, 'root.ml', NULL, '\x3f0d150b16361092b61d1972972dd403eb78d2acd6921e56192653aae95d77f4', NULL, '\x28b52ffd6069002d030053c3082b2ba89f32381ee19111c64e5264a13f27d1829938724ff38c5e102f06712cdee2b50616fcb92ad1a00cee806bf541f18c6dea42a0fe1245396640c9fcda19e6e8f8410dfb90920b6f2547a49a72a5fa2c9e58918665d2a26989e69854db9a3e7407', 'admin', '\xd5cfc8100f75e42c');
INSERT INTO gpuledger.events VALUES (1, 88, '2025-03-03 07:00:00+00', 'allocation.ran', 'overlapped', 'n1', NULL, 'root.ml', NULL, '\x69e390d1c9cd1b3dfb5b754b2ee2b613180e765380d72f0b8219e712ea091530', NULL, '\x28b52ffd60c601a5050033040b2b2b4a703dc56b44fd94c1e5488e248688a01013964292234864a17354d1829938724ff38c5e10176ff15a3d35fcf32eb3c720166c41df4170fa56d6af92f49674125f34d5af149f9869a5d2620f323b938639bd8dc04c6a4f52ab610e2c04f9ddb566e707227fd06fac141c23fdcf0e43475716fae2525e85610beb0f8933f1a9482ba5489cc35c6160440f459bcdf9b1bbc7488fad861e529d500bc54bef658df84a63d9e1ca1acefd82f6ad1dad8c42', 'admin', '\xeded36caaa8ad4b0');
INSERT INTO gpuledger.events VALUES (1, 89, '2025-03-03 08:00:00+00', 'allocation.ran', 'long-gone', 'n9', NULL, 'root.ml', NULL, '\xf93e1104eb6dd079b6003582fdf330a6f196bb893f4e13e63312aa4a6bf32e80', NULL, '\x28b52ffd60dd010d060083840c2b2bcaad166c03ef47da60c5ecf810b91ff991c4109111928eeb182109c91124b210e259b460268edcd33ca31744bcc56b0d37fc0a661e49e3129085303191d3d594766a1ac5fe3c570a3cc60d3a334f29b11be479529eb7b94abf727420b86acd5cd55328773519140071f9aebcf836437edf6b649f27a114350f5291ed3bddc90a45e485a5ae78adf23efcf37030ce2ab98ef0773917d8ef160de8004264649badd616a964bf45ff4bbfda20319a6299fc7dab62388dc9b4a2ada96c5b', 'admin', '\x67c4f9f895ecf1294676d0414ffe6c36');
INSERT INTO gpuledger.events VALUES (1, 91, '2025-03-03 10:00:00+00', 'node.declared', 'n5', 'n5', '{n5-0,n5-1,n5-2}', NULL, NULL, '\xb03479dd5e2da7202b6b69adf97860fbff5a4f9cf331b4f1b43e8fe635ae594c', '{"seq":91,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T11:52:30.044783Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n5","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n5-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n5-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n5-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 92, '2025-03-03 10:00:00+00', 'line.set', 'line', NULL, NULL, NULL, NULL, '\x24a1a747d0cd8d5cca5ae1f1ec33fc3763b3dea273902477c6fcf38a47bca065', '{"seq":92,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T11:52:30.044783Z","actor":"admin","type":"line.set","version":1,"last":false,"data":{"id":"line","order":"fair"}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 93, '2025-03-03 10:00:00+00', 'scheduler.led', 'batch', NULL, NULL, NULL, NULL, '\x4f4bcc222c5b73d5f05faab042e005c0b0088ae90073d21163eb7ac7c4c962a9', '{"seq":93,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T11:52:30.044783Z","actor":"admin","type":"scheduler.led","version":1,"last":true,"data":{"id":"batch","term":1,"holder":"process-0"}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 94, '2025-03-03 11:00:00+00', 'allocation.asked', 'frozen', NULL, NULL, 'root.ml', NULL, '\x993649a8860696e97ff4e57491606aea9b3f03e000af34a5ec8b4265264d7cfe', NULL, '\x28b52ffd606f00dd0200e3820789212223ac0a24264d64217e67b460268edcd33ca317c44b268ec55bbcfe14fc1f74f5323c648f1645195a9eea66ea24a77700b738e195f4af223d658b8fd26a0d900a9b162b203cf1988665eb5df08dfad6cc76b48f1401', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 95, '2025-03-03 11:00:00+00', 'allocation.allocated', 'frozen', 'n5', NULL, 'root.ml', NULL, '\xf29459a9ed16ef434c58bdd03655d3f391f64c1a28c93b0ad24b92eb1de8de34', NULL, '\x28b52ffd606b00a5030043040c2b2b796943c4c443a1a0d4c605f55306d7233d32c2aa4062d25664217e67b460268edcd33ca317c44b268ec55bbcd60f17fc34aed96aa8abce46e4f2d5593702fb5334cb710326f36d6fa0c3e32fca3093f94f7765c71e9f6ef53ba43aa2c5c2144f7ca761d904c34d1a17f4da2c6c3405', 'admin', '\x4cb926cbc5f45f8c');
INSERT INTO gpuledger.events VALUES (1, 99, '2025-03-03 14:00:00+00', 'scheduler.led', 'batch', NULL, NULL, NULL, NULL, '\x69d37bb663b5a2728b9765e9d5dcb06719d60141e3bfcf9d42b7d0e54af5f277', '{"seq":99,"epoch":2,"time":"2025-03-03T14:00:00Z","recorded_at":"2026-12-31T11:52:30.057989Z","actor":"admin","type":"scheduler.led","version":1,"last":true,"data":{"id":"batch","term":2,"holder":"process-1"}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 106, '2025-03-03 18:00:00+00', 'allocation.rolled_back', 'requeued', 'n5', NULL, 'root.ml', NULL, '\xaf9ff83abbf531919163546dbbc95c8009c9919536899542042ae3d1c8f523f4', NULL, '\x28b52ffd20ed2d02004382058b99882c7412cd410b66e2c83dcd337a41c45bbcd60c0ffc84721ebf3e26ada5461005f1a041cc38d239a9bebd6cfc391543df59a68ce0101e2ecd88b3489b828dd7', 'admin', '\x05f04578ea3e7ab2');
INSERT INTO gpuledger.events VALUES (1, 107, '2025-03-03 18:00:00+00', 'allocation.resolved', 'stray', 'n5', NULL, 'root.ml', NULL, '\xec7abca0f6e1ae94fcb2a22126d2aeab7b56e2edd0460b11fdc572a3d2a7d70c', NULL, '\x28b52ffd601e00dd0200a3430a2b2b4d5841fd94c1f5488f500199a09ca484909c882c7412cd410b66e2c83dcd337a41c45bbc56c50c10fc45601f10b1ccd7b6f939f43b51d998445d1970850e49157167e33c5c3103c832610487ae0b0366e9b4297c480f', 'admin', '\x05f04578ea3e7ab2');
INSERT INTO gpuledger.events VALUES (1, 108, '2025-03-03 19:00:00+00', 'allocation.asked', 'half-bound', NULL, NULL, 'root.ml', NULL, '\xd7b72227db38300ed2e0c3530f62601dc6fc1f5b8e346f4c1405d4f6f297b8f0', NULL, '\x28b52ffd607400cd0200a38206892122d7429087c8426ed4d1829938724ff38c5e10f116af153315fc2474f5323c64a316c51b5a1eed666a27a781000739e1d45fe264df473acee2684052bdbaa6fabda21849b3ccbbc762f57091da50f0b0297cc40c', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 109, '2025-03-03 19:00:00+00', 'allocation.allocated', 'half-bound', 'n5', NULL, 'root.ml', NULL, '\x4fe25ea2a224eea312cc04622486bef79bf35cb2e54661f90f42b19dd8595b4f', NULL, '\x28b52ffd60700095030003040b2b2b7a6943c4c443a1a0d4c605f553067a3dd223d74290c78a2ce4461d2d988923f734cfe805116ff15a310318fc39ae016be8accef8be65c4595f02f28dd7bb36709baa634fa99d5a964493f825f1eaa5389ec5215c49a5709bcad1bd980e6499228ec5e2e1724319a9b3a34dfe0a', 'admin', '\x572bcb57d1b9eadd');
INSERT INTO gpuledger.events VALUES (1, 111, '2026-12-31 11:52:30.104247+00', 'cluster.paused', 'default', NULL, NULL, NULL, NULL, '\x65eb672186d0a694b695c520562d3c2bc60b58e79c250a8b3b010c280fc65e9b', '{"seq":111,"epoch":2,"time":"2026-12-31T11:52:30.104247Z","recorded_at":"2026-12-31T11:52:30.104247Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 113, '2026-12-31 11:52:30.158645+00', 'statement.closed', '2025-03', NULL, NULL, NULL, NULL, '\x62a2bbebd31648a3a47f2dd89698d01e0845d84051345c881350a8ed28b087bb', '{"seq":113,"epoch":2,"time":"2026-12-31T11:52:30.158645Z","recorded_at":"2026-12-31T11:52:30.158645Z","actor":"admin","type":"statement.closed","version":1,"last":true,"data":{"id":"2025-03","tz":"Europe/Zurich","start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","as_of_seq":112,"as_of_hash":"14cc0055bb148c7a791e8b21ac063675052cce21b5f44f36154f17586baf4f9a","currency":"CHF","total":"10579.56","lines":[{"month":"2025-03","queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0},{"month":"2025-03","queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0},{"month":"2025-03","queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0}],"adjustments":[]}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 75, '2025-03-02 23:00:00+00', 'queue.removed', 'root.old', NULL, NULL, 'root.old', NULL, '\xb19ed2f0124a7e5c95b18a78dc0224ed16c47f0c3b711b521ad5f9122b0b8bcb', '{"seq":75,"epoch":2,"time":"2025-03-02T23:00:00Z","recorded_at":"2026-12-31T11:52:29.989454Z","actor":"admin","type":"queue.removed","version":1,"last":true,"data":{"id":"root.old"}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 77, '2025-03-03 01:00:00+00', 'node.status_changed', 'n2', 'n2', NULL, NULL, NULL, '\x638edec79b415b268ac45ba5a70354cd4a4ea04ed428f5ff517a29d8e5e853cb', '{"seq":77,"epoch":2,"time":"2025-03-03T01:00:00Z","recorded_at":"2026-12-31T11:52:29.996672Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n2","cordoned":true,"missing":false,"reason":null}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 82, '2025-03-03 04:00:00+00', 'allocation.restated', 'moved', NULL, NULL, 'root.ml', NULL, '\xf6dbd6963bd202dc85623bc00eda7688b177b01068be78cf6909a6d1d187acfd', NULL, '\x28b52ffd607100c50200e382078921222924222827220ba93ea2053371e49ee619bd205e18712cdee2b57a14fc2174f5323c649716451a5a9eeb66ea25a77b00d73861d39f8cb1abb31affb59a5fa492be6c91132446d3b0cc67ac42c6991dcd665e', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 83, '2025-03-03 04:00:00+00', 'allocation.allocated', 'moved', 'n4', NULL, 'root.ml', NULL, '\x77a1121ee39e180bfbaeeac24b25362412a946e4ef9fbfbf16154e4e8931a7bc', NULL, '\x28b52ffd604c002d03009383092b2b2c87090aeaa70c8e4778248544444516527d440b66e2c83dcd337a41bc30e258bcc56bf516fcad2e4404e686ea5804f651344bcf064c46dade3c878728e73804cd2473315c51b04733add40ca9ea5edb898ec4e30196dde70c0e0e6e9bcebe19', 'admin', '\xd5cfc8100f75e42c');
INSERT INTO gpuledger.events VALUES (1, 90, '2025-03-03 09:00:00+00', 'rates.set', 'CHF', NULL, NULL, NULL, NULL, '\x8faadd6d46c1f70a8c4d81ddc838032202f0b324f1c49c52b5e7e6a1da1a607f', '{"seq":90,"epoch":2,"time":"2025-03-03T09:00:00Z","recorded_at":"2026-12-31T11:52:30.041586Z","actor":"admin","type":"rates.set","version":1,"last":true,"data":{"id":"CHF","effective_from":"2024-12-01T00:00:00Z","per_gpu_hour":{"*":"1.255"}}}', NULL, NULL, NULL);
INSERT INTO gpuledger.events VALUES (1, 96, '2025-03-03 12:00:00+00', 'allocation.prebound', 'frozen', 'n5', NULL, 'root.ml', NULL, '\x9e8f4684d7ddd5643ccee7e29a0e1ceeb75689b3e2a7dc8c85bd127c51b9f6e8', NULL, '\x28b52ffd20ee05030043840c2b2b796943c4c443a1a0d4c6a584a19cb4b1821156051293a6cca4446421fdce460b66e2c83dcd337a41bc68e258bcc56bfd0ffcb7ed6053200ff22625aaf692f5875c92a00dc76323d5e3c6c6171cb12a2096993141a952658ff9501f', 'admin', '\x4cb926cbc5f45f8c');
INSERT INTO gpuledger.events VALUES (1, 97, '2025-03-03 13:00:00+00', 'allocation.asked', 'requeued', NULL, NULL, 'root.ml', NULL, '\x08473538ccc3ab96056644639d5dd54224117c3a3954be4e6596e799d68eba2e', NULL, '\x28b52ffd607100f50200d302078921228b99882c64b81b2d988923f734cfe805f1b28963f116af553f17fc2174f5323c649716451a5a9eeb66ea25b369c18d27bd71a998be310b614da449d1e253ada429a4aa5b0b88977e9d1a31578765f22bfd65d76553b02112', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 98, '2025-03-03 13:00:00+00', 'allocation.adopted', 'requeued', 'n5', NULL, 'root.ml', NULL, '\x1dc552afa4b3501c380c60e1dcb81bd29f45b10b54b112fc15dd53d6c5cc32fc', NULL, '\x28b52ffd608a0095030003040b2b2b796943c4c443a1a0d4c605f55306d7233db29889c84286bbd1829938724ff38c5e102f9b38166ff15a3f17fc53eed05560af9af2608bfe007d8ccc1f3e6d024660ff12b14cd9b6193af45754568880334a82b695a690ca3f5a46b2f4dedf89df40583634dcf0013a565b93b0fa', 'admin', '\x05f04578ea3e7ab2');
INSERT INTO gpuledger.events VALUES (1, 100, '2025-03-03 15:00:00+00', 'allocation.verified', 'frozen', 'n5', NULL, 'root.ml', NULL, '\xd3dac245881b656e8fdbe73ed425e4ed1ec0d53e99b0a9857b29b3ac95a4f8f5', NULL, '\x28b52ffd20e5a50200b3030b2b2b7a6943c4c443a1a0d4c6650523ac0a2426eda37d98b014918516d7a0053371e49ee619bd20e22d5e63060cfcaeedf0997ac5a8cb595c7519c7bf92aa21ce15145fac4eb34c711b1a189c926dfac373', 'admin', '\x4cb926cbc5f45f8c');
INSERT INTO gpuledger.events VALUES (1, 101, '2025-03-03 15:00:00+00', 'allocation.rolled_back', 'frozen', 'n5', NULL, 'root.ml', NULL, '\x7e2f5dbace391e77b6f0dfd17efa7b0247b1fe21dd78ae1b0dc77e3a4eb67e6f', NULL, '\x28b52ffd20ed35020073420623ac0a24264d64a1c53568c14c1cb9a779462f88788bd78a190efc49a0ee58cd8cd4e04fea251ac48f23b693ead3e8f2b6595cd459a671183c0b3aa124ff6d0a93a302', 'admin', '\x4cb926cbc5f45f8c');
INSERT INTO gpuledger.events VALUES (1, 102, '2025-03-03 16:00:00+00', 'allocation.asked', 'urgent', NULL, NULL, 'root.ml', NULL, '\x48c9431a32f2755bf7232c6ffaa9fb5cec9e8952bfec9d8c5e519dd633665ae9', NULL, '\x28b52ffd607000dd02000303088921222823acc32487c842a7d70d5a301347ee699ed10be2c5248ec55bbcd60c14fc2074f5323c649316c5195a1eeb666a25a77900c738e1b5f4af233da58b8fe26a0d920a4bcfc6995331f43dcbcc948023afb041daa80f', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 103, '2025-03-03 16:00:00+00', 'allocation.prioritised', 'urgent', NULL, NULL, 'root.ml', NULL, '\x7b4b71a5eafd2b333950bd70b920e7dd794e46c0878d4e875813c590863cfe9c', NULL, '\x28b52ffd20cb8d0200e3c30b2b2b7d69830a6daca00d9411d66192e303e5c384e4c3a44464a1d3eb062d988923f734cfe805f16212c7e22d5e2b660afc5f4a8404abc4b11c932a826623024b318c2ecb8c853b0e2edd1e63f328', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 104, '2025-03-03 17:00:00+00', 'allocation.asked', 'stray', NULL, NULL, 'root.ml', NULL, '\x1be364813c114a83e487ad714fc737eda38fbb4bd96bac76df6ae860de96d341', NULL, '\x28b52ffd606f00dd020083c2068921225440262827220b9d3c68c14c1cb9a779462f88788bd7980115fc1f74f5323c648f1645195a9eea66ea24a77700b738e145fad7233da58b8fea6a8d920a9b7b72205af1f49d65cbd8280330b80af7ad5c6c4d367702', 'admin', NULL);
INSERT INTO gpuledger.events VALUES (1, 105, '2025-03-03 17:00:00+00', 'allocation.conflicted', 'stray', 'n5', NULL, 'root.ml', NULL, '\xd8fc1c78f45e17e323be1b172ac2210cafe9780e9b60da5286a5d9eeb929f1db', NULL, '\x28b52ffd60a200dd030043840c2b2b796943c4c443a1a0d4c665054d68633113d44f195c8ff408159009ca898a2c74f2a0053371e49ee619bd20e22d5e2b6618fc6bee90e1e9d33a937d95c107071f10b8b611f8756c533902f54d116506b74dd1e11f1be53616991de48a0427552574b217d9c51a3acb44ae51720e07237331dc363dd921', 'admin', '\x05f04578ea3e7ab2');
INSERT INTO gpuledger.events VALUES (1, 110, '2025-03-03 20:00:00+00', 'allocation.prebound', 'half-bound', 'n5', NULL, 'root.ml', NULL, '\xd39e19e737a731ca74c8ff06114ba7b129ad7419185849d124f886f0b5e38c0f', NULL, '\x28b52ffd20f3fd020023040c2b2b7a6943c4c443a1a0d4c6a584a19cb4b1826b21c843994989c8429cc7d1829938724ff38c5e102fa838166ff13a330ffcbced74532037f266529d57996e018d459338789c54c43a86c7266d218a858159662f607003da143e4605', 'admin', '\x572bcb57d1b9eadd');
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

INSERT INTO gpuledger.snapshots VALUES (1, 2, 53, '\x5a0af45b3e550171345326ffd17c3394a28c882fb9ff4e4ef0db3158ad286b99', '\xfe33f468a5cc2958cba20b87959b57e1585af5e1b909ba65f2c74247841b13a0', '\x7801e55bcb6edb4614ddf72b8c018a6c2897a428c7d6aeff904511da306889b68950a443494e534340fea1bb6eba4dd16d812eda55f227ddb4cb7e42cfbdf3a444d21222396c0b1822390fce9d3b67ce7d70fc20e6e96b311e0d3db1c866a9188bd00f47037f38f0c317fed9d8f7f1f752a0b65c24f95c8c1f4455960b318e83c80b022ff086171e171dcff2e6d2e3fb6c9e95052a4334f73d5f7728f3290a51e0164ecabb2c75cb579e78bd4c9729c68ed1b328a7fa769ade6713fd90dcdde5d924596024d532c9f3b25690a7d78bcb65719b26f9e2f6ad7cdd7d82263c1e49855b9ee26459556931419b6299e7a622be803093bc9c67c50ddac9baf9e4369d2ef3b452c3e659915e96d534ada0cca4aab2fb2417ab2f1e7656b43bf1586add7b58d1df355622f57878fab9f06435ad80f7206eee9697b32ccf33310e4e7cdf4717b72ce4a2f657e8e5727b7df575e0fb621cc9b7b50b402baa645c54cb2611d5f2d6261279e215adb0b8f8b7ad2f69ff5397d699732c8a8056706257f044e95c7c5716b43b5f7efcbdca26b76285352f82818f9d890b7ad1259497a1bc44f23212170a3076cd0931055a6f3f5428870ae550a11c2a1cf050e16096ddb0247c17b40d88c6db0f08026a7b0f26b6fd7b22297804c11bf400e5f79f45f68cb2da9ce30791816d3596b2629a7e2bc6be2766e05910bae09d8fc77456566fc12b57627c1a9c85d442710c48c113f3bc5c8000411378b84bc09eb011cc50f4a4ee578452e1596ae03b094b707b700cd3e00844a8560205bd1088f6971228ec8540b4fd944030e03d5832e21c251058bd07028dac40a31e0824695469e880bb0c486dde65a0fd4db6ae6f3cc9f14ac6036ebc5619d799405a1b25d00137de0e023dcdc6db41206581959224f1badb6f30bc398efc9b2b6c0797ca23ffec642b2a27dc9089af93798780fef1c82173e5181872e89d80e46e18e90eb831019ce68db90e7ae9b71c9e29c0d8db0af434f6f81181e0bdf432d43ba493b639e758dc24c50d104bc138c77de0c5643acb0a2a5b160522542123449f2f145af520207e5a2d6dcc39168b2a211d3d8822e16cc75fefbffff3d75f8e3efcfcf1a70fbf1dfdfde30fef8e9e25cf8ecec5d5b9383a3f3ffa727ebe382ffe78f71e7ae534045c62a3731789dadbcd93ab54e6493efef47a99dd51d0b6fd202b99e0b89ca7793a5994482120dc17553a2f9715a73a6a818f0ce529b897598b72495e37996cd73577f9dee15d95c0c0ebefaaacacb285ca76a0c0a4808217fe739b0252f842e2475c612884fa811707001e39f5f0db6524658309d7fe407dad42713cb1baa807753437cfcd5bc8d0c22437544ac2295d8f505a27c24ae01f1b112320be2ff3e50cf99f8bba026c0eccf6733ac731bc278fc5907111dd62b77113a88aaf086e6c67a6db161deb86ea0a0baa7a3a574768fb52b9cbddcc1037a3407f7e8b706c00cbaf41cfbdd6d16cd23e9da0864e2901b7277c8e68893f099e41b009cf53c374c8eb314451d200513267cd10dd908bdda44711caddd6016a0b1d7ccaf7d570e6ccc4aeaab3d41a00b692ef648b3886bbd50642dba3f68e8677abfa3da22ee921eac2d11aea68c76a976f3b560c282bae12e39a15cf6aac78b223e49a857a1472dc6d1d72b6d0811c4fb24e89ce2c2c46eab070692a08cda46df3351086ad280cceb6a14247240dd6bd82129f08d247200956701ccc0db3be5f0664bbd1418131e7df4cf046df1fbaac7530344ba4bdc110f6d95aeb10ce01257e6bd6da64045c36346376186e153dea749f8c111fc5ac9c731db466349541e45a07bd4d8469e76ae1d881dec8a8c6365f43af02af9c1689a9ed3894c84d3526f961c38e3bdad70df709def20d9c936e23de2bec92921ec3ebc82c8ac1eb73403c2da61cc0c0bf0ce16d36186f60b8c5786f6ea927f12f033b154607ffb87034fe257d424cb219399adca8c6b1d6dd0e6142ae10ff5f5e27594e9e0ce3add3ddec7a9d46a4d6b32b5addc7249fd1f1856b32c43bc432f6adce5856371d1e2bc5b6948fe97458d7b1ae236213803d2d53d3c41e417bb8e9350c91b6b7ec3c8417d2ccceebbeaae1cbbeb2b33357bbe40e0e004717f7a1f5e36d73be937d1c0777939da1446eaa21ce0f1becec48a41baaeb5efc5dc62c96e97f80598aff414c9aa1879401d8f429d6214b84dd969678128676006031e6425214e9e24d59bdd2c46c5bf19d466247bc6f7b6888393df95697ef137a5901b0d37993ddc0c7f2881ed3a575f0b4d11a924d34a9277a6a700d2891ef7ab29f1f78762216201a4d98014c1dd95c732373946b04d9f48e18fe29805423d2a6760e083bfd07285483546b9c9f994b758d7bdd0b735e67d57cf19fc22e4ece35987a64a11cec36e7a4e8bb628fb05b9b082f3cffb8a4e9c2afa5b9d3a71b7ea79f037ef37452522e7b27c3cd53ea2d77621dac3fa5777204e7d2e28f9e1ab8b37ff8b31359c75fcc9439d4dc296f2499ac81b2e91d1bdc59539a1d6b5bf042a1dc94f858a504f9f9b0dcf926c970ec6adfd8dd3c6cb8e32728905babafc75a9124b74db215cb6233375ab3115c509324b08ad70ba0af0e4f7111ff74c49d9312c77e27741c78df1a5d7dc68f78d0a0cd2a180dd6ac5144d6081fde6b69417902a15fd6c84ec42e686d87595fa8366ddb9aefb4f3d5e1ca4325dc741ffb3946d6d57c53adc92582b3e7fec0870b884fadd66788a353e35aa9340a0bd3865d70ced31f6e2789f678f81973f8e4a3b8b008111f4dfe269b1e45a77ca0fcb027fc7ba80428d2ce5985150efe00b4139d7555610785ea069f2e10553d255b9dfac0ec42554f5e83536f81aceac12cb61ef837318aaaa7439aedfde5c1b3aefa6ef9e5f1c1aefeddf29bcf235dafc0f9bb6e29e401b3f65748b635f5d0924928b396e800bba3a55a3d567cefffba2281fd0f7a693501');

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
