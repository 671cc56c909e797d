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
    SET search_path TO 'pg_catalog', 'pg_temp'
    AS $$
BEGIN
    IF EXISTS (
        SELECT FROM added WHERE seq <= (SELECT max(last_seq) FROM gpuledger.segments WHERE cluster = added.cluster)
    ) THEN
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
    expires_at timestamp with time zone NOT NULL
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

CREATE TABLE gpuledger.queue_usage (
    generation integer NOT NULL,
    key text NOT NULL COLLATE pg_catalog."C",
    queue text NOT NULL COLLATE pg_catalog."C",
    microseconds numeric NOT NULL
)
WITH (fillfactor='50');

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
    revoked_by text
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

INSERT INTO gpuledger.alembic_version VALUES ('0013');

INSERT INTO gpuledger.allocations VALUES (5, 'train', 14, true, false, false, 'bound', 'root.ml', 'n1', '{n1-0}', NULL, '訓練 «é» 🚀 ''a'' "b" \ %s	
 ', '{"équipe": "訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}', '{"id":"train","name":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","queue":"root.ml","application":null,"labels":{"équipe":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-01T07:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-0"],"grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-01T07:00:00Z","bound_at":"2025-03-01T09:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'share-b', 18, true, false, false, 'allocated', 'root.ml.vision', 'n1', '{n1-1}', NULL, NULL, NULL, '{"id":"share-b","name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":500,"memory_mib":null,"models":null},"state":"allocated","asked_at":"2025-03-01T11:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-1"],"grants":[{"device":"n1-1","model":"A100","milli":500,"memory_mib":40960}],"granted_at":"2025-03-01T11:00:00Z","bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'slice', 22, true, false, false, 'bound', 'root.ml', 'n2', '{n2-mig0,n2-0}', NULL, NULL, NULL, '{"id":"slice","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":["A100-3g.40gb"]},"state":"bound","asked_at":"2025-03-01T13:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n2","devices":["n2-mig0"],"grants":[{"device":"n2-mig0","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"granted_at":"2025-03-01T13:00:00Z","bound_at":"2025-03-01T14:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'owes', 27, true, true, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"owes","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-01T15:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":["volumes"],"reason":"bind_failed","errors":["訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'gang-0', 33, true, false, false, 'bound', 'root.ml', 'n2', '{n2-mig1,n2-0}', 'gang', NULL, NULL, '{"id":"gang-0","name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-01T20:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n2","devices":["n2-mig1"],"grants":[{"device":"n2-mig1","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"granted_at":"2025-03-01T20:00:00Z","bound_at":"2025-03-01T21:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'waits', 44, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"waits","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{"zone":"Zürich"},"resources":{"cpu_milli":2000},"gpus":{"count":8,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-02T04:00:00Z","asked_by":"admin","attempt":0,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'share-a', 65, true, false, false, 'releasing', 'root.ml.vision', 'n1', '{n1-1}', NULL, NULL, NULL, '{"id":"share-a","name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":250,"memory_mib":10000,"models":null},"state":"releasing","asked_at":"2025-03-01T10:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-1"],"grants":[{"device":"n1-1","model":"A100","milli":250,"memory_mib":10000}],"granted_at":"2025-03-01T10:00:00Z","bound_at":"2025-03-01T12:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"preempted","errors":[],"by":"waits","expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'gang-1', 34, true, false, false, 'binding', 'root.ml', 'n2', '{n2-1}', 'gang', NULL, NULL, '{"id":"gang-1","name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"binding","asked_at":"2025-03-01T20:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n2","devices":["n2-1"],"grants":[{"device":"n2-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-01T20:00:00Z","bound_at":null,"assumed":false,"conflicted":false,"steps":["network"],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'intruder', 36, true, false, false, 'bound', 'root.ml', 'n1', '{n1-0}', NULL, NULL, NULL, '{"id":"intruder","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-01T23:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-0"],"grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-01T23:00:00Z","bound_at":"2025-03-01T23:00:00Z","assumed":false,"conflicted":true,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'second', 55, true, false, false, 'bound', 'root.ml', 'n1', '{n1-3}', NULL, NULL, NULL, '{"id":"second","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-02T01:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-3"],"grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-02T01:00:00Z","bound_at":"2025-03-02T01:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'revived', 56, true, false, true, 'bound', 'root.ml', 'n1', '{n1-4}', NULL, NULL, NULL, '{"id":"revived","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-02T02:00:00Z","asked_by":"admin","attempt":2,"owner":null,"node":"n1","devices":["n1-4"],"grants":[{"device":"n1-4","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-02T11:00:00Z","bound_at":"2025-03-02T11:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'guessed', 60, true, false, false, 'bound', 'root.ml', 'n1', '{n1-5}', NULL, NULL, NULL, '{"id":"guessed","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-02T12:00:00Z","asked_by":"admin","attempt":2,"owner":null,"node":"n1","devices":["n1-5"],"grants":[{"device":"n1-5","model":"A100","milli":100,"memory_mib":8192}],"granted_at":"2025-03-02T13:00:00Z","bound_at":"2025-03-02T13:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'retried', 64, true, false, false, 'allocated', 'root.ml', 'n1', '{n1-2}', NULL, NULL, NULL, '{"id":"retried","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"allocated","asked_at":"2025-03-02T14:00:00Z","asked_by":"admin","attempt":2,"owner":null,"node":"n1","devices":["n1-2"],"grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-02T16:00:00Z","bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'seen', 87, true, false, false, 'bound', 'root.ml', 'n4', '{n4-0}', NULL, NULL, NULL, '{"id":"seen","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-03T06:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n4","devices":["n4-0"],"grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-03T06:00:00Z","bound_at":"2025-03-03T06:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'moved', 86, true, false, false, 'allocated', 'root.ml', 'n4', '{n4-1}', NULL, NULL, NULL, '{"id":"moved","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"allocated","asked_at":"2025-03-01T06:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n4","devices":["n4-1"],"grants":[{"device":"n4-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-03T04:00:00Z","bound_at":null,"assumed":true,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'frozen', 101, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"frozen","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-03T11:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"bind_failed","errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'half-bound', 110, true, false, false, 'binding', 'root.ml', 'n5', '{n5-2}', NULL, NULL, NULL, '{"id":"half-bound","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"binding","asked_at":"2025-03-03T19:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n5","devices":["n5-2"],"grants":[{"device":"n5-2","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-03T19:00:00Z","bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null,"scheduler":"batch","term":2}');
INSERT INTO gpuledger.allocations VALUES (5, 'requeued', 106, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"requeued","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-03T13:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"requeued","errors":[],"by":null,"expires_at":null,"ran_until":"2025-03-03T18:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'stray', 107, true, false, false, 'bound', 'root.ml', 'n5', '{n5-1}', NULL, NULL, NULL, '{"id":"stray","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-03T17:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n5","devices":["n5-1"],"grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-03T17:00:00Z","bound_at":"2025-03-03T17:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null,"scheduler":"batch","term":1}');
INSERT INTO gpuledger.allocations VALUES (5, 'victim', 120, false, false, false, 'released', 'root.ml', 'n6', '{n6-0}', NULL, NULL, NULL, '{"id":"victim","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2026-12-31T05:48:08.420166Z","asked_by":"admin","attempt":1,"owner":null,"node":"n6","devices":["n6-0"],"grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2026-12-31T05:48:08.420166Z","bound_at":"2026-12-31T05:48:08.420166Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"node_removed","errors":[],"by":"urgent","expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'urgent', 121, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"urgent","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-03T16:00:00Z","asked_by":"admin","attempt":0,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null,"priority":5}');
INSERT INTO gpuledger.allocations VALUES (16, 'train', 4, true, false, false, 'bound', 'root', 'n1', '{n1-1}', NULL, NULL, NULL, '{"id":"train","name":null,"queue":"root","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2026-12-31T05:48:08.510792Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-1"],"grants":[{"device":"n1-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2026-12-31T05:48:08.510792Z","bound_at":"2026-12-31T05:48:08.519866Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');

INSERT INTO gpuledger.application_loads VALUES (4, 'gang', 2);

INSERT INTO gpuledger.applications VALUES (4, 'gang', 'root.ml', 'running', 2, NULL);
INSERT INTO gpuledger.applications VALUES (4, 'job', 'root.ml', 'failed', 1, 73);

INSERT INTO gpuledger.base_states VALUES (1, '\x28b52ffd64a6483547007a5b2c1039504b92e650b83233032f6c221017c3805435a3d9b28fd0f792fdbda97dded69adc8d6ca19d7a9b3f3180b2adb5ded48472bc95e39231336366e800ec00fd00ee0f1acee8def4631f59a2e50bd15a6b0ac1186ba85e77d893c24a9ba7e58a1fd141acb5d65a295ade58b21442cda73342cd339ea2439a582bb82081bbf7a40a74e349a579c4dd767dba9a778711d2f9b43033736756040cc0cc8b9915e51ea58c0e033d8f4be70d35c470f76e2a44ed1373b7dd448786cc83e73ca5a8ad7c0e77d896ca0676dff9ea831e4f51c4fdc1739eee0eb9ef7984e16e1b6aa8e1295a3871526931dc278d363a2448473a9c387162863becf8d026e1525a9f1625b1b45029b118ee97d2fa88bb95efd2fbf404981db3e3a590302261445bbceede4ebc4fac947b43db47024cc3e75c3a97881394bb7c4db40f90c78cf7d52786e63518d852d2fa74d8323e0703676c34389be9477d90e66989ba3e886d8b88fb9daf3e1ea7ef7d4f70f6a358a9fb18d80cf63d4556b9df0951e85995dea6655ba69d371f7167b0efe9b315a0d541a57c4f4bf4c78c7342f5ee7ddfb54f9fd181efee0f0d06767db269f8b4dc6ded86d30e33e31ff33d268df735513ecf7b5ad66aad31c6986a09ac2c98351ecc121e09629140801181bb4f6a5fd707c895af216bcd77ed6a8db124594ba91471828aea7b9ea484a6fb9d5ddf632f95f689999f782d94c2bd111de6a152a79da7332b02ee2e1b52e78903085f687c0121801700c2020d38b001020516407041041620483041060c3ca001adb5170a27f414292b71ebc4279ba7db7620491dd84aaca66c3ba08982e16e1b9a151423142338b15077bf36450bcb7827f408c3bdb653a903b60359c60a096389a2150a3b504749a2d90f7d5a3ee3abd7d6869242faf17a46f9b4b8df264ac7a48da224c95250b52154ef8c6b2dd68215ab05c2211f4431dc61374f3e8ac670af1d657dad9286504a59ac2ca5b0605bdbd072864a1ddc7efa5ab592c854d4cd8c96817de37300676c30d7d6e86809ac16277042b49124bc14d41991a26861b8cfc83c668433369e22e5eed4be4f8734f735ee5e5b42b0218d7dc47dc6d16b7c8e4a99485d21aced86d6e7eed112f1227a6b2b41dd5d8047dc2b44210cf43c98dacf5208e6d0ea60da21dea61d8ebe01071470f7876676ad9042b54435952cd512a634962c9590246b31232dca73785a962b18028c083c7d21d83c833121e63a5a32c614cdfde1c64a637d12e5ce7e5428c16cc14b82177b22d400c1054f3456898757af4dd45a4c258ad55a2b5918dd44691bb7a650aa355ee291263af4d3ed8dcfc1dd1f1a8fd35d1fb5506d2dd596b2af65d7a630b7f5100a27da32e3882d954992306b4db1c2a24ddbd4146b8b155674e8aa2885a52ca630a5b062bdcc8ce054140a85550235d4d0f50f2c80c15cb80b1600848585820ca822131b3133333222229a24857442220204e23016473a313d124020c010c5c00c87400cc6300c430842444004841962983102312233530ffd830515a4e050c0114e38458769e403b49b8df50386d4936d83e81272c9e75e108abf79b716ac9a985dd9431b5193a184c2e0783d914180ac68cfa89360994817b356f3e6afbb67100e322c2f1b910a1952d845bbac0667a0d8f76d4a432c94049cc332977e0d010afd3f3ef466a8d43f39e2fc3008ab509bbae8159319fccd24961fb4204e90e15a1651b8bbbb936b193a51d5d9cceecb1a694a3ef53a65e77b480e94775affe2759115ee817a371aaf890e4abfe659a509117bf5fc8a2e40e4b4df0ac734a6f35c860a0053d9120c5e32f15c0d60c72cb4120b4a6beb4c1e9437d7a62d6bb166e8c4b91cc9bd4598e47187ba25488122af09b0023d460c50210afa0a028e90bf9860664f25091a1eca105ea72572e6a4ae27b76d04df602aab348b8dceabed5c02c18225625ee4f46e5665a54c442dfc4f59378d6349aed5018869506017119683148e402e9ae8721cd6e3565d34abb3ad348a0cda8ba4f46136421e756b30df745c58e9bbc55bb5502142c82586043ca954412edc2ed523bd2aadbf7811ff4f0ce2342b2f11b58958af1f9d6043e03b5a25f6cde2fd7850e5c523d3a1e1386bbf321606a60957a83dbf78a688515687f65a3bafa1a8b0c127121643998dedf95616370fcc29cf697db77a6008b2e4913d3e536dfcb1cddb6ce1f6ab4b1102060cb278cbfea1a285612571a2b8eb1f6f2727188cd60549249e2b73063a2f44baa0e072acf6cc4ae416568d0c06940858622ca159aeee42ad24af70f3610c340182e8e8d2746397b8152f31b630522de879303728991af5240f87b493fea40adeae9997f64cd239a212d935d9801f818d11049657b353af3eef3861e6e41aa9481e45a2f798f0de80534ec88ed8a5f682638ecb2f12e8393e01466ba3fc216d23bf89e98176937d3e4fa9f6d78563592cc900cfd6b2e05ce98c6024652461af7d2d18792ba300184b5adfa725afc576167e96b0473809e852b6617a49e36a3664ab9ee4a2165f5b2841aceb3320e126b028fd94cc1d748c2b2ee47c12788f48679dff3dfbfa8f2743af69b00ec7a2f7538fa7273ab7495c51ed1baadea71f40be16a604c343d8cab9fe08199827ddce72462f1baf2d5bce4a195f84a8357c4247559aae34456c32a218380e9b9fc2853e69e5658706efb1ea2b451dc605216ecaf8d3eb2cb0e6fa4b1296f255df7cdd95e352afe009d5a05f7a68f015ad0fea5ea132696cb3fd9faf3576ac6ca7b4f364b4a1b46062c8e30b7809cc6531be4d0242ce8939e951b9cfeb618f54db724aa76a27642ab97c684f3ce493c02b5a902332c44cb154825a6e89b3328c4353c059052c378d587332c063ab886de79c8d6fe9903e5e9f0008939b4376bd02309311d04e17489ea782f189fd9138f4c47b7d5c23b132f3d16cceda0d5309078412890a1d37a6e0678372e7765f2b36993ff4cf2cf5db07971ce9f991def5c063e5a53293f471ac996f4045f8ba2ab7ab653f22de6f35fb11797f15322df20cc68f89acd992f74b5b80b63e9bb945cd608022c250f795b183f2d13e10067fd1e068056a14478e0cd1c0f2f91a2c48e0a4928ee8572e960d9e0aee8b6463a18bb328aac9ff9226f4e70c727d0b0fad9f9db58ca94160f1827db355dea6a703343d12f2c42da5d40a7ba7b2ec', '{110,1,2,3,4,5,6,7,8,9,10,11}');

INSERT INTO gpuledger.clusters VALUES (1, 'default', 2, 122, '\x44e94a14031661806c2bd5d5f258aa05f8c24a739c8f1974c29ebe320bcce72e', 2, NULL, NULL, NULL, true, '2026-12-31 05:48:18.455434+00');
INSERT INTO gpuledger.clusters VALUES (2, 'second', 1, 5, '\x3998d8bc46863e7bbee80d5b7df2c6e5aa92ac6689361778eecc9e435a68e107', 2, 'Paused by admin.', NULL, NULL, true, '2026-12-31 05:48:18.53536+00');

INSERT INTO gpuledger.conflicts VALUES (7, 36, '2025-03-01 23:00:00+00', NULL, 'n1', '{n1-0}', '{"allocation":"intruder","attempt":1,"node":"n1","devices":["n1-0"],"holders":["train"],"assumed":false,"opened_at":"2025-03-01T23:00:00Z","closed_at":null,"seq":36,"backdated":false,"assumed_holders":[],"began_at":null}', NULL);
INSERT INTO gpuledger.conflicts VALUES (7, 40, '2025-03-02 01:00:00+00', '2025-03-02 10:00:00+00', 'n1', '{n1-3}', '{"allocation":"second","attempt":1,"node":"n1","devices":["n1-3"],"holders":["first"],"assumed":false,"opened_at":"2025-03-02T01:00:00Z","closed_at":"2025-03-02T10:00:00Z","seq":40,"backdated":false,"assumed_holders":[],"began_at":null}', 55);
INSERT INTO gpuledger.conflicts VALUES (7, 105, '2025-03-03 17:00:00+00', '2025-03-03 18:00:00+00', 'n5', '{n5-1}', '{"allocation":"stray","attempt":1,"node":"n5","devices":["n5-1"],"holders":["requeued"],"assumed":false,"opened_at":"2025-03-03T17:00:00Z","closed_at":"2025-03-03T18:00:00Z","seq":105,"backdated":false,"assumed_holders":[],"began_at":null}', 107);

INSERT INTO gpuledger.device_homes VALUES (6, 'n1-0', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-2', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-3', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-4', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-1', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-3', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-2', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-5', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n3-0', 'n3');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-mig', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-0', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-2', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-1', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-0', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-mig', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-1', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-0', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-2', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n6-0', 'n6');
INSERT INTO gpuledger.device_homes VALUES (17, 'n1-0', 'n1');
INSERT INTO gpuledger.device_homes VALUES (17, 'n1-1', 'n1');

INSERT INTO gpuledger.devices VALUES (2, 'n1-3', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["second"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 750, 50960, 2, 500, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":750,"memory_mib":50960},"holders":["share-a","share-b"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-0', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":["intruder"],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-4', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-4","index":4,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["revived"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-5', 'n1', 'A100', false, 1000, 81920, 1000, 100, 8192, 1, 100, '{"id":"n1-5","index":5,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":100,"memory_mib":8192},"holders":["guessed"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig1', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig1","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["gang-0"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-0', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-3', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":false,"reason":"Xid 79","present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig0', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig0","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["slice"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-2', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["retried"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-2', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-1', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["moved"],"contenders":[],"quarantined":false,"part":null,"assumed":["moved"],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-0', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["seen"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-1', 'n2', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n2-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["gang-1"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-2', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["half-bound"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (13, 'n1-0', 'n1', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-0', 'n5', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n5-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (13, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-1', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["stray"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');

INSERT INTO gpuledger.events VALUES (1, 111, '2026-12-31 05:48:08.316061+00', 'cluster.paused', 'default', NULL, NULL, NULL, NULL, '\x5af72940d08cd069f8a7fab33381001bd20c6ea648caac40980e187ea23d3c67', '{"seq":111,"epoch":2,"time":"2026-12-31T05:48:08.316061Z","recorded_at":"2026-12-31T05:48:08.316061Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 113, '2026-12-31 05:48:08.403369+00', 'statement.closed', '2025-03', NULL, NULL, NULL, NULL, '\x83c44eae353a099a36690efba3620d440d17406758311aac5486c004831e4c2a', '{"seq":113,"epoch":2,"time":"2026-12-31T05:48:08.403369Z","recorded_at":"2026-12-31T05:48:08.403369Z","actor":"admin","type":"statement.closed","version":1,"last":true,"data":{"id":"2025-03","tz":"Europe/Zurich","start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","as_of_seq":112,"as_of_hash":"acfa909a408639415a1d7721c0d76d3f2a86d146a435323d12d8d31b572ce97d","currency":"CHF","total":"10579.56","lines":[{"month":"2025-03","queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0},{"month":"2025-03","queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0},{"month":"2025-03","queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0}],"adjustments":[]}}');
INSERT INTO gpuledger.events VALUES (1, 117, '2026-12-31 05:48:08.428917+00', 'allocation.evicted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\xd3952af839d88eb8c1c6d70d86cf0f93c7d83f8015b89901f8d5e7317d5756eb', '{"seq":117,"epoch":2,"time":"2026-12-31T05:48:08.428917Z","recorded_at":"2026-12-31T05:48:08.428917Z","actor":"admin","type":"allocation.evicted","version":2,"last":false,"data":{"id":"victim","attempt":1,"reason":"preempted","by":"urgent","reserved":true}}');
INSERT INTO gpuledger.events VALUES (1, 118, '2026-12-31 05:48:08.428917+00', 'allocation.reserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\x6db521d428b8781fb3bed40221105ae471c131f4aead8f8f50f358c566d3ff44', '{"seq":118,"epoch":2,"time":"2026-12-31T05:48:08.428917Z","recorded_at":"2026-12-31T05:48:08.428917Z","actor":"admin","type":"allocation.reserved","version":1,"last":true,"data":{"id":"urgent","gang":null,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"resources":{"cpu_milli":2000},"since":"2026-12-31T05:48:08.428917Z","expires_at":"2026-12-31T05:58:08.428917Z"}}');
INSERT INTO gpuledger.events VALUES (1, 112, '2026-12-31 05:48:08.326349+00', 'cluster.resumed', 'default', NULL, NULL, NULL, NULL, '\xacfa909a408639415a1d7721c0d76d3f2a86d146a435323d12d8d31b572ce97d', '{"seq":112,"epoch":2,"time":"2026-12-31T05:48:08.326349Z","recorded_at":"2026-12-31T05:48:08.326349Z","actor":"admin","type":"cluster.resumed","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","paused_for":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 114, '2026-12-31 05:48:08.412766+00', 'node.declared', 'n6', 'n6', '{n6-0}', NULL, NULL, '\x03473590c5ff8ab600bb386d5394483145183951c4f89ae9a77d3c5218845cb3', '{"seq":114,"epoch":2,"time":"2026-12-31T05:48:08.412766Z","recorded_at":"2026-12-31T05:48:08.412766Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n6","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n6-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 115, '2026-12-31 05:48:08.420166+00', 'allocation.asked', 'victim', NULL, NULL, 'root.ml', NULL, '\x9b82047a0c5225f2e0ab10fc3042e6604b6e3f84208e941ae59386a47e22d8e7', '{"seq":115,"epoch":2,"time":"2026-12-31T05:48:08.420166Z","recorded_at":"2026-12-31T05:48:08.420166Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"victim","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 116, '2026-12-31 05:48:08.420166+00', 'allocation.adopted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\xd39ce881485ff6a7b24cff3b424ca3eb0d4480acc1ca42d258504c26fdb3b33d', '{"seq":116,"epoch":2,"time":"2026-12-31T05:48:08.420166Z","recorded_at":"2026-12-31T05:48:08.420166Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"victim","attempt":1,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2026-12-31T05:48:08.420166Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 119, '2026-12-31 05:48:08.439024+00', 'node.status_changed', 'n6', 'n6', NULL, NULL, NULL, '\x9c91cb464933474ae6ef9603853936eb974edc8d220a12ea576bde6126ee0cce', '{"seq":119,"epoch":2,"time":"2026-12-31T05:48:08.439024Z","recorded_at":"2026-12-31T05:48:08.439024Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n6","cordoned":false,"missing":true,"reason":null}}');
INSERT INTO gpuledger.events VALUES (2, 1, '2026-12-31 05:48:08.500003+00', 'node.declared', 'n1', 'n1', '{n1-0,n1-1}', NULL, NULL, '\x09c8763b65ec889ba89741af2f59fc9744495873bffc4eddaefa9d028bcda3a4', '{"seq":1,"epoch":1,"time":"2026-12-31T05:48:08.500003Z","recorded_at":"2026-12-31T05:48:08.500003Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n1","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (2, 2, '2026-12-31 05:48:08.510792+00', 'allocation.asked', 'train', NULL, NULL, 'root', NULL, '\x964fc0e649fbcd241fe3d288958edeea68b09a957f02204dfcf4e40ca41486b3', '{"seq":2,"epoch":1,"time":"2026-12-31T05:48:08.510792Z","recorded_at":"2026-12-31T05:48:08.510792Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"train","ask":{"name":null,"queue":"root","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (2, 3, '2026-12-31 05:48:08.510792+00', 'allocation.allocated', 'train', 'n1', '{n1-1}', 'root', NULL, '\xf6c230297a28427f13af53122b29d7e4483d82b40ebe4ab5cf7543936891b2b5', '{"seq":3,"epoch":1,"time":"2026-12-31T05:48:08.510792Z","recorded_at":"2026-12-31T05:48:08.510792Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"train","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":"2026-12-31T05:58:08.510792Z"}}');
INSERT INTO gpuledger.events VALUES (2, 5, '2026-12-31 05:48:08.529297+00', 'cluster.paused', 'second', NULL, NULL, NULL, NULL, '\x3998d8bc46863e7bbee80d5b7df2c6e5aa92ac6689361778eecc9e435a68e107', '{"seq":5,"epoch":1,"time":"2026-12-31T05:48:08.529297Z","recorded_at":"2026-12-31T05:48:08.529297Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"second","reason":"Paused by admin."}}');
INSERT INTO gpuledger.events VALUES (1, 120, '2026-12-31 05:48:08.444912+00', 'allocation.released', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\xf9879cf0cacbe47ccf81fc421e49498490bc72c7d1748a26bd22f312ea7cc3a4', '{"seq":120,"epoch":2,"time":"2026-12-31T05:48:08.444912Z","recorded_at":"2026-12-31T05:48:08.444912Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"victim","attempt":1,"reason":"node_removed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 121, '2026-12-31 05:48:08.444912+00', 'allocation.unreserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\x3d618cd33cea87cf85795d3446c6e7e672572d8d0d2af86d61b903d58ae15d84', '{"seq":121,"epoch":2,"time":"2026-12-31T05:48:08.444912Z","recorded_at":"2026-12-31T05:48:08.444912Z","actor":"admin","type":"allocation.unreserved","version":1,"last":false,"data":{"id":"urgent","node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"reason":"node_removed"}}');
INSERT INTO gpuledger.events VALUES (1, 122, '2026-12-31 05:48:08.444912+00', 'node.removed', 'n6', 'n6', NULL, NULL, NULL, '\x44e94a14031661806c2bd5d5f258aa05f8c24a739c8f1974c29ebe320bcce72e', '{"seq":122,"epoch":2,"time":"2026-12-31T05:48:08.444912Z","recorded_at":"2026-12-31T05:48:08.444912Z","actor":"admin","type":"node.removed","version":1,"last":true,"data":{"id":"n6"}}');
INSERT INTO gpuledger.events VALUES (2, 4, '2026-12-31 05:48:08.519866+00', 'allocation.bound', 'train', 'n1', '{n1-1}', 'root', NULL, '\x157625b91852fad0a869c629f2dd3f87405b096927891225b4a555e55d797967', '{"seq":4,"epoch":1,"time":"2026-12-31T05:48:08.519866Z","recorded_at":"2026-12-31T05:48:08.519866Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"train","attempt":1}}');

INSERT INTO gpuledger.failures VALUES (10, 'owes', 1, '2025-03-01 17:00:00+00', 'rollback', 'bind_failed', 'admin', 24, '{24}');
INSERT INTO gpuledger.failures VALUES (10, 'retried', 1, '2025-03-02 15:00:00+00', 'rollback', 'bind_failed', 'admin', 62, '{62}');
INSERT INTO gpuledger.failures VALUES (10, 'share-a', 0, '2025-03-02 17:00:00+00', 'eviction', 'preempted', 'admin', 16, '{16}');
INSERT INTO gpuledger.failures VALUES (10, 'frozen', 1, '2025-03-03 15:00:00+00', 'rollback', 'bind_failed', 'admin', 95, '{95}');
INSERT INTO gpuledger.failures VALUES (10, 'requeued', 1, '2025-03-03 18:00:00+00', 'eviction', 'requeued', 'admin', 98, '{98}');
INSERT INTO gpuledger.failures VALUES (10, 'victim', 0, '2026-12-31 05:48:08.428917+00', 'eviction', 'preempted', 'admin', 116, '{116}');

INSERT INTO gpuledger.generations VALUES (1, 1, 'nodes', 2, true);
INSERT INTO gpuledger.generations VALUES (2, 1, 'devices', 2, true);
INSERT INTO gpuledger.generations VALUES (3, 1, 'queues', 2, true);
INSERT INTO gpuledger.generations VALUES (4, 1, 'applications', 1, true);
INSERT INTO gpuledger.generations VALUES (5, 1, 'allocations', 1, true);
INSERT INTO gpuledger.generations VALUES (6, 1, 'grants', 2, true);
INSERT INTO gpuledger.generations VALUES (7, 1, 'conflicts', 2, true);
INSERT INTO gpuledger.generations VALUES (8, 1, 'billing', 1, true);
INSERT INTO gpuledger.generations VALUES (9, 1, 'waits', 1, true);
INSERT INTO gpuledger.generations VALUES (10, 1, 'failures', 1, true);
INSERT INTO gpuledger.generations VALUES (11, 1, 'inventories', 1, true);
INSERT INTO gpuledger.generations VALUES (12, 2, 'nodes', 2, true);
INSERT INTO gpuledger.generations VALUES (13, 2, 'devices', 2, true);
INSERT INTO gpuledger.generations VALUES (14, 2, 'queues', 2, true);
INSERT INTO gpuledger.generations VALUES (15, 2, 'applications', 1, true);
INSERT INTO gpuledger.generations VALUES (16, 2, 'allocations', 1, true);
INSERT INTO gpuledger.generations VALUES (17, 2, 'grants', 2, true);
INSERT INTO gpuledger.generations VALUES (18, 2, 'conflicts', 2, true);
INSERT INTO gpuledger.generations VALUES (19, 2, 'billing', 1, true);
INSERT INTO gpuledger.generations VALUES (20, 2, 'waits', 1, true);
INSERT INTO gpuledger.generations VALUES (21, 2, 'failures', 1, true);
INSERT INTO gpuledger.generations VALUES (22, 2, 'inventories', 1, true);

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
INSERT INTO gpuledger.grants VALUES (6, 116, '2026-12-31 05:48:08.420166+00', '2026-12-31 05:48:08.420166+00', '2026-12-31 05:48:08.444912+00', 0, 1, false, false, 'victim', NULL, 'root.ml', NULL, NULL, 'n6', '{n6-0}', '[{"milli": 1000, "model": "A100", "device": "n6-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'node_removed', 116, 120, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (17, 3, '2026-12-31 05:48:08.510792+00', '2026-12-31 05:48:08.519866+00', NULL, -1, 1, false, false, 'train', NULL, 'root', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 1000, "model": "A100", "device": "n1-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 4, NULL, NULL, NULL, NULL, NULL, 1000, '2026-12-31 05:48:08.510792+00', 'admin');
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

INSERT INTO gpuledger.id_records VALUES (1, 40, 0, 'done', 'train', '{-1876041557,309456471,1711801187,284424042,1744095228,1460671385,1803113708,-227539626,-2055785024,1111095800,-964548649,-1128247581,61365234,908005737,363638015,-1935278779,-1112639323,-597236573}', '{-1233438268,1711801187}', '\x28b52ffd64da2c552e0036bfb636504bd31c50b83233032f6c221017c3805435a3191131844d24d3841a267d8b921ab570f09a5906deffffbb0991c4ff074ac04c2206069c00a500a500f1ec8f0af61adba43c4ed7da9eee9ab6863dcfdeb555fab4cc8ea0e9d3e3735c3b3bc5e40676d92e5bb600ef62ed8251abce5e9bc475046d4f5144613be94c9e23a198d269e76977f989d96b8424f4509ea2dd55ec0fc2e748a0a779053bed664292f69cb2360d9b4adac9f81455b053d893061f7c9ef674e830aa94f3ec0d3584e0094228b2b7d3e22bd823287b94afb64642d89ede51bab3bbf78aed18ecfd50d4f674034b6379f0c258cb1e0b63b600af85e24563caa621ecbcfac4ec95463efdf45035b6443f9d121b257aacb51e6bb7800210455137f15189ebfadac45343b3b2bbf826924ae783a832422211ad12d2a765303b6ccda3149587125f6df3e9ae6bc3c791cdd9a3a4ad67c3c5662224274fe7c56c08b9ae34f4ecb3e384dc650203b829b3559aa748b40ac28fef3281b37f17cd9368f78a03ecb467abd0a7736bc5b598f29c85524a29a562846196652da598d3b22768175f8a5e69deac70c1c0d93b4a055f1a14368876323e98c7aeb5cb1c1b2b8afdc8a7c8e36bb3d2d90eca4a535ac7079f22ecb5791022caa6d1584bcd76d0acf1451e31e544edf803ecf4e94a5951e273f12dcc8bc53096bf35f66ccfd33620bb4c28bb30286bc194e72c94dab556ed2212458a9dce9e38ed48e273d85b6daed2069f983dca47674b3cddf56cb0098e5d18b211875a1ccf831040b8f0c54a2dbc785929b52207ba799032b30cf3e807333399308419a59851dc6008ef32aa2d7ab60add652dde65177651364d99c5cc6a38289765b14331513efa2418aea9848debaeb1cd06352ad8133447411cbbf012f9830518e2437da0011c1e1e1cfe30f983838026c0614103071b1c28588070218205070913323078a041ced911e922f41445346d22710da184af41481acac19153e735d83c9db6034129c1b05a543f0ec530ed09198139a861c5242323220529482ae921891021e59c36e701124020a00c87710cc920184280b01022348420420822c41143083432737a00744333e76cbb349caa7c724965bc6aaf2dfacded15f3aad41a8d5dcc0a88b9de418eab70e3db628237219fa4c5b0d8e115a8c6bebac0e18f864f1e140b833c151ebfed01ccb1fe075e36a94e6e7f33413dbcf9225a79eec211579f78aa6ca259a2454e7b2cc3a0b656b1c8b47be454b52a02fa88e5728b547a8ee333522a2a1a08eea76feb951f25860d3429b1fa69d0cb70e10c1268829b0079c8d0cdccd02c8391bd2d344115728dd856a62b061ccebf55f49bee5dcff4ab0828f207a2a00b5981e60403f9340218841846266dab2ca220555d6dbf107f2537056784c2abc5c66f7c4c08b271748a8093f32060b91f126a6faabdc87a717e3828cd31f6bc5e95e306198940805c84eb4f1b7c4da6ed695db1520c72b65e8133e89a7bc13fe27cd49dfa860003bbd3025e736f433a70f8dbe4e84c8a02dcef83423067b436f92f5c012275eebbe1b4147be7f141d5b9206c736c707687f3535e9537435f8932a2c23dd8080ad198048c59a0310918b3408d3222bce2374870daf85af5a34a1b67259b51251f3030dcedd4bcf8e24de41134ae99a0b4a654db4bb868e3d9da0cf0a2be0db2431d9368760bba2032037a3e4d0b96736144a82434a5cec666c0d594a6a7842570c40a460ecf9cad079570343a5207022582a686a17b2e50eafbc136ea372d3887025e396d4bf13619719b376dfb1224d2a76fde4163530475dec18d8b2e06a3c3110c8a82f40587be0a5eaeef04384d4dbcc9ae25b9689b0c6f7d848e77200c65eeff0f77e9e9caaf2cf8c94826c14c99c682c617592d95852f6b5f94477043b6353c90852d61f9d6817689988c4b7e98666601dbcd4fdeaac8a4e823ecb213c4bf07e2bc35907b3c12f144d19988c88933e59ca3a30e56dc65941ccfb8223d8c20f1603cc5946e0c93cb9375308f027f6007f2c75009ffc7da8aa551117c27cfcd1fa753cdaa595ca01b9001a7b2ab1c15fdd77170');
INSERT INTO gpuledger.id_records VALUES (1, 80, 0, 'corrected', 'waits', '{1323117807,309456471,606612098,2077810936,-1153103191,-2055785024,454271075,-426417023,204931890,-1308008187,61365234,908005737,363638015,192454773,1259550591}', '{2077810936}', '\x28b52ffd64a225952c00a63ca92b6047531d9441100441203a34311ab644668dd63a48b421c48e503e029cceeded1ba13592f9011100432e0796009c00a0009659dadaf6f3279bb9387bdb66eb0f27ec08bafe5cc2e5b5b3272c4e809931b3030f485c38b8b012a7b3dba6787da0b69f7b6bec3797055c1409742ebdfc3033fa41ec5636b361949fcbcc891dc6081745c3b837d86b3bdaccda944eeb3a7655f49bf2e736d86bec458b30324cfb795c0c764e7af66eba41f0136323d97b69f20df603955d4e689b9b31b69fbfb6ae299deeec0fbe113f891dc14da67f102b9bd13f5f4c030b41063ed0620449a8d66e94db0db5ec4fc285e249346572bc669869ebd9e5acad29b2d49190e160eac9663e0a082507eada3a36558b6da5f000c0bd095480fdb56b9169fa7313892ac04e1b46da3a71ab9db1feb001b1c7e6604d406014096da3cc484000d40a6d08ee2771392150726624e0ec47050719fdde28c05e9b3684fa7325cfde60b7b251e527b10706fe426165508e82029794103a9736c6caa68df9617605fd24fc3917ce3d828394410302676f39175c21e990244b198ec56829250dfda65487435e053bc8e89410c65c9aa684405c380e241d10880b897bff3ac276b04c679b59633b78b28f841c18a5741ccebd88bdd25e2cbd28245cd89b6defc7d6167f10bb9cb0d266fcfc356dd1f533b03793601b622185b021619628b678003a0a0915103a5d27bd401b00eebd22e193cd28a512043302b1951c70f080aa852dc1d91316ccd24d99761256c56b0b5b821f045a29ad8410a448b810c42bc9092b64185a81155fd9ccfc4954da2f4e84565a4b187f120d76eb603c90d3b1420bc9e9ba22d63ad2b10e7176d3cd81b3ff288582b6bcae33bad76d65a3ad5114b425510b2108f21a32d31d6421a49085acc40cc8688a24d50a5190daa6898b0e08041f10c74adc850e2b492a8136a04131453223222222490a9274e1908020a59cb2901e6ceea446517045aa25482457ccdd415c249cd376c9a77381bae6bc48f8461413618292c9647c1a64d6a52241deeb8b9223d14242aa9ab2a7b869416a33381f26d06a28003752f8f7500e9d1c5184ecd4f550dbecaa22012b713b8dd9b1eb263513c7195c1b72da8da084cd5bae5d320edfa928a16686244e983bc99c77988d7447126ac61e9649f0a8ddbaf73d418096310f5f5f8c186ce223547297b6f61d60ce6a41ab403cac2d32048903df9bd2560046c3659aabff08c6dc98c0a205aa1f4382d2c685d6613469131a29bf10ca215c38903fa109ea8368d180ee4a5ce1162d1f8a989a4866c9870d498c2227842fb607638b7194a538d0f7f28cc3d8c421e3caee0fe296b6b636c5649ac81f5031e9a9ed6e9cc2345562091cb9be309af909d06d0cc94e14ddc35e0053399e4b01ddb01e27c617c39f1e424f6a49a9c973de62dbe1ecb68c232c813405e8e036715b242c851c5f8ca9a1a91f4eba8968a5a90da63d0636ff90d3cdeee158504ab29d5c766366b6bd93b6fc26611f23fb1e7223120818c6fd28ee7f4c2c19765e8d931f7681a07c422e2db383ca00c4e37b40798c26187b10a09826e513871c67a70dbae4069d06aa5090822f27f4b51b0030b4b5391344ff4994accf7cb1e6ebf58e15751a7ef37f72e1c3c7b2ed0ad98524411903228fa006803810890e94fa83f269532372f6787d04121b38b0594be75ef16deba1526d7642ecbd4b582716111c82f4036da87cd4856719af027f87b830e4daea6433acce436676a30ec7121605b454cf125758057f092ef3262e34b33e5853e0f83a537a3c1ae8767f7cc2ec37438a44c71f66eb606ae5b0e344e9ef5514c9999059b198b684d50774c23446d2a8001ad60892ad536fc0e1b456e82e71b52191f845d9a08616ed48c5842f92707c28c1c7075e9845aeffc58e50700477cf3d91e11812edfb0b1789253d75014cc0e1b071e21f964626150b931f3174f21074c8bcab6dfcd98e10132b480eea823ea8bea75c89');
INSERT INTO gpuledger.id_records VALUES (1, 110, 0, 'corrected', 'urgent', '{1323117807,-455203035,1570695549,23111615,1189907957,1813287157,-1780710982,788663348,609356312,507999625,-1379615997}', '{}', '\x28b52ffd640721cd2700c679a025706b73e4aaaaaa7a7d20aabd5c34da0e6daccaecfc1e38cd038aadb237dbfebd2ffddcc5018f0095009900b2ebf97ddfb56703880f697bf61929f8ce9f308e688d5be3423b348d711af334ad39ffbe05ec877d67d76565434a3122b598544a3575d65a73678e7fa745ad6a3abb5a6b0d3f4a19a9855549aff06d4bd5a2b66ba5576ad976d190ceb3abc2b7b2194f465955efec920a5c4aebf96db5053993d29afca6de7c85ffb0fc49e37d1295f29d1df695ba562a9d0fe32b010ec9bec29f71d1f0516dd5cb7f488fb1802d2595f135167046866bccf33c919b6684b32bd79c7307673685d606e0ba142ec1872d3d59f5a58006097eed28ebbb742a2e7ba9b4672de0f8f249d14e1cd534e37db5aae8b5e74f6a5fd7a71d9c86b3a74519ad3983c0f5549f433a535cad891cf4d69ce1fc3b468a9186af24f8b6eb73d8b30fe6f9adc2bff3d5e9ace1df8aea7bedeb5d9ba3e23d6bf80e89567de6eeec483b50826f5b6b85c89d7f6d4b335a6bdb9ace2ec5f54a825f9baab4019bb2eca01d1c8740680717a1d40567642caeadb101c978a7b5e8fbe4d304da6d5951548a1ae3deeeecfaaab336689a9b22c544510435eee01ca671cca0279d98695279299aa8899a8b8ce65ce40eceb4288369c8e748f0675c4c33c219196797e353b5efd91dd27d8cf36b4b0b7680eb7af8931b2b8db5720877f654ada7b9c265a99c5dd13385ad0d2575f4f47a4679a6a8f0af14656352a9f01426afdec2078542dbb6f3721104119a73dcc1b1da82742d408f731004354c53554fd68e50c575299ac639c61a5fd2704618d9758714abe58238bf27a57c40e0bffbe0595bf91afc6b9f3c73fc49a3ad1d393becfaa4d430d090cef3bb9a5ca810b92600358606fc3442a5528105a8a12d4268466444419294241de18c80206698d4ce03124030b01c86110d448020440121c4200122060915316466020946829a1e2c7a289e33b38e175acc54973bdca8b047d44ddcf6956d860bb5ccb4188a9dc7df115ef9e710400606ea9fc1d871fcca4a9bc9142c9bea8a4e4bcfb8514b460bb2a2af222c92a72e7208cc512d08a391b25241b2ecb3a358eaef827caf24a593e073dfaae37eabafa7cde5cd4533c3fdba8687c50be19402a07992b0f5ea9d771a8967a44b9e2ed586877dc924fe99f02b71e5b4453c7999a04edceccacc701c8ba91117963df3ca297600266f5999263c315528bdcf25e212c49590496541a98f337576b38aa11e569da0bc2e7afcb9d25d6c1d49f13bf53309d8125c028267f3cc806fcdafd6127466a10fbd89e63e560dba7147713b30b65e35c172ca3d18272b5048814799e0256387717875794bb877c72a3938900b10dcb69532f80123486cd6a6fbaa867a51d21e96314f45cf136afe9e4fcc137272e111a8a11d6cb101fc92d2377f3ad1019ea1c6141b529efc7876e5d885e719ae36412c0437afb41096236f7e421c42da6c162eddac80a09cb5c228a0c8956f61e6fc55f267ad49b79e2989a500073d0c2956d311f5d7da1cd7000e0f90704784261a1b8c34ad2aecd523104edfda4c77cf0e72b45be68b50007fb8593028a737e5974f75eb9063c924840784edb07e87a53626e0846e6a3b067c0b036ee561d7b2edf0db39b87c9d6a03f449cf0c01ba3fe8390846938a0f2926e5cca870b4834872496354d6d4d55a1b935e026a62cca3dff4b0a3dcf93a926994c93a0918bdea768abe818d945fbdf4f1b930fc59247e18a8936173c8446ae3cf5686ce822050a88ba14c05e63760f3');

INSERT INTO gpuledger.incarnations VALUES ('1798696079.919697 5 16391');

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
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'missing', '', 119, '2026-12-31 05:48:08.439024+00', '2026-12-31 05:48:08.444912+00', '[]');
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'cards', '', 114, '2026-12-31 05:48:08.412766+00', '2026-12-31 05:48:08.444912+00', '[["n6-0",["n6-0"],[["A100",1.0,null]]]]');
INSERT INTO gpuledger.inventories VALUES (22, 'n1', 'cards', '', 1, '2026-12-31 05:48:08.500003+00', NULL, '[["n1-0",["n1-0"],[["A100",1.0,null]]],["n1-1",["n1-1"],[["A100",1.0,null]]]]');

INSERT INTO gpuledger.node_loads VALUES (1, 'n5', '{"cpu_milli":4000,"gpu_memory_mib":163840,"gpu_milli":2000,"gpu_milli/A100":2000}');
INSERT INTO gpuledger.node_loads VALUES (12, 'n1', '{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000}');
INSERT INTO gpuledger.node_loads VALUES (1, 'n1', '{"cpu_milli":16000,"gpu_memory_mib":468752,"gpu_milli":5850,"gpu_milli/A100":5850}');
INSERT INTO gpuledger.node_loads VALUES (1, 'n2', '{"cpu_milli":6000,"gpu_memory_mib":163840,"gpu_milli":3000,"gpu_milli/A100":1000,"gpu_milli/A100-3g.40gb":2000}');
INSERT INTO gpuledger.node_loads VALUES (1, 'n4', '{"cpu_milli":4000,"gpu_memory_mib":163840,"gpu_milli":2000,"gpu_milli/A100":2000}');

INSERT INTO gpuledger.nodes VALUES (1, 'n1', '{"id":"n1","cordoned":false,"missing":false,"reason":null,"labels":{"zone":"Zürich"},"resources":{"cpu_milli":64000},"used":{},"devices":["n1-0","n1-1","n1-2","n1-3","n1-4","n1-5"]}');
INSERT INTO gpuledger.nodes VALUES (1, 'n4', '{"id":"n4","cordoned":false,"missing":false,"reason":null,"labels":{"zone":"Zürich"},"resources":{"cpu_milli":64000},"used":{},"devices":["n4-0","n4-1"]}');
INSERT INTO gpuledger.nodes VALUES (1, 'n2', '{"id":"n2","cordoned":true,"missing":false,"reason":null,"labels":{"zone":"Zürich"},"resources":{"cpu_milli":64000},"used":{},"devices":["n2-0","n2-1","n2-2","n2-3","n2-mig0","n2-mig1"]}');
INSERT INTO gpuledger.nodes VALUES (1, 'n5', '{"id":"n5","cordoned":false,"missing":false,"reason":null,"labels":{"zone":"Zürich"},"resources":{"cpu_milli":64000},"used":{},"devices":["n5-0","n5-1","n5-2"]}');
INSERT INTO gpuledger.nodes VALUES (12, 'n1', '{"id":"n1","cordoned":false,"missing":false,"reason":null,"labels":{"zone":"Zürich"},"resources":{"cpu_milli":64000},"used":{},"devices":["n1-0","n1-1"]}');

INSERT INTO gpuledger.queue_usage VALUES (6, 'root.ml', 'root.ml', 296743005345);

INSERT INTO gpuledger.queues VALUES (3, 'root.ml.vision', 'root.ml.vision', '{"path":"root.ml.vision","max":{"gpu_milli/A100":4000},"guaranteed":{},"closed":false,"used":{"cpu_milli":4000,"gpu_memory_mib":50960,"gpu_milli":750,"gpu_milli/A100":750},"pending":{},"borrowed":{"cpu_milli":4000,"gpu_memory_mib":50960,"gpu_milli":750,"gpu_milli/A100":750},"totals":{"allocated":2,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":2,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.ml', 'root.ml', '{"path":"root.ml","max":{"gpu_milli":16000},"guaranteed":{"gpu_milli":2000},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":10850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.copied', 'root.copied', '{"path":"root.copied","max":{},"guaranteed":{},"closed":false,"used":{},"pending":{},"borrowed":{},"totals":{"allocated":0,"bound":0,"rolled_back":0,"released":0},"max_devices":4,"used_devices":0,"source":"kueue"}');
INSERT INTO gpuledger.queues VALUES (14, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000},"pending":{},"borrowed":{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000},"totals":{"allocated":1,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":1,"source":null}');

INSERT INTO gpuledger.rates VALUES (8, 90, '2024-12-01 00:00:00+00', 'CHF', '{"*":"1.255"}');

INSERT INTO gpuledger.segments VALUES (1, 40, 1, '2025-03-02 01:00:00+00', false, '/srv/archive', 'default-b6a9bc20c364', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a206e756c6c2c0a20202266697273745f736571223a20312c0a2020226c6173745f736571223a2034302c0a20202266697273745f74696d65223a2022323032352d30332d30315430303a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30325430313a30303a30305a222c0a20202270726576696f75735f68617368223a202230303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030222c0a2020226c6173745f68617368223a202234336237653266376331323966383635623566356263633139376538356230643862646434636362646435623735633966326130633138376565303964613136222c0a2020226576656e7473223a2022663566383864343561386430383365333235663630623566353938306237386661666538363633303462346361336630653865643563376433306235623032642e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022643037646365613863343032373561353037656463353637353439663636643039653234636235653337353762373133376533343434346265656462306630662e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202263623932646534353465393763653763653639313264316432616534633461316138333663396364333361316233303337663965393539646561303630326165222c0a20202020227265636f726473223a202263356230373234383862316431636233303633316431643065313062353365323734616239383630326438626635623735336666313535303530383535303132222c0a20202020226f75746c696e65223a202239343066633832343362333432653336356634366561626639323439323962636637373533643630326634316430646430366664653337633534643764346335222c0a2020202022746f70696373223a202261333238363038643263306231623131333133386665633162383161393734396231343365633636303230346565356532376439383832346333613738346232220a20207d0a7d0a', '\x28b52ffd6441007d0100a85b3137343037383732302c302c302c333630302c5d0900303278f822cc3986764a806900183501170200e6194002e40a0f1a', '\xb6a9bc200ad8d7c86dc6703c896c4d5b6131378709b5709ebeb025d97c8f2fc9e432b4c5f88a75845a29f8a19c5cdc00f7af0b76813e34c94f443574ad70698167a3435ddaf3b3511746f2367186379a2c5a66c71ad5a0e54d4687c22df3e166abf3509651bcf4bcba61b978d5b55061b28c09bf04007a7e4a8329df472eed21aaafbcb8814449521bf6e906115cc92b170d4d1d3f233d607d9348f843b7e2f7', '{-1961786316,-1614472634,-1462186878,-1457871179,-1451844500,-1443734957,-1420027668,-1406018315,-1398975686,-1125589665,-882419613,-873468471,-840924410,-692517604,-687973898,-617157533,-598005638,-568486365,-362406667,-315504442,193283968,509188906,602858026,748330808,806614799,844450134,966530261,1117045395,1163033024,1187058829,1192544153,1210500787,1366310869,1424609980,1582261655,1665441061,1702061112,1706011409}');
INSERT INTO gpuledger.segments VALUES (1, 80, 41, '2025-03-03 02:00:00+00', false, '/srv/archive', 'default-b6a9bc20c364', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a20223030303030303030303030312d3030303030303030303034302e303865336466623339613536616232623136626663313434613963393436356234633032333932333566643535623634363263633062613733666130663463322e6a736f6e222c0a20202266697273745f736571223a2034312c0a2020226c6173745f736571223a2038302c0a20202266697273745f74696d65223a2022323032352d30332d30325430323a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30335430323a30303a30305a222c0a20202270726576696f75735f68617368223a202234336237653266376331323966383635623566356263633139376538356230643862646434636362646435623735633966326130633138376565303964613136222c0a2020226c6173745f68617368223a202263366536623534396539383936303636333330333838626530346335343035333133333035383130343363376164376563613665363939656333656335653665222c0a2020226576656e7473223a2022653132363532373163633061633361326332623737323566393931376564376637356136303130316335653930623263343462626439653034316330643330392e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022356663346462366635316338626134353665616464646161383962303334646365303166666264316635663962623463306430393235656437613363356331612e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202231623834633238343034306662356234333332613465346563316135633531343262383766663732386633373666616365386635386237623762393339303536222c0a20202020227265636f726473223a202239363735613237396332373030633465636232343334393761356537643531393963343037373866633134363836313734346263393135386465343530373263222c0a20202020226f75746c696e65223a202231626333386634346232616564396130626563363638613535633662626636313338353966633266363265623932633536326666303662656366386439656337222c0a2020202022746f70696373223a202235323038376135666463656334333430346265383534306138646130393830653936343763306438343837363930373730386162396466373530633332646163220a20207d0a7d0a', '\x28b52ffd643800650100905b3137343038383038302c302c333630305d0900612102a407e4c5262082033f158069c32e06005c328004f10fe1a8', '\x9b38193c74e5a6b17ac33460379e5c44f40165a3528cc5948bee5faf6f959dac7f40b00f2e1ec872222bc71468587ea58b1884c98ba7cc69c3b19d06fe292c5ad06e631d5f3042040e421eb6c1da66a879324d6bf232fabfaf32b1f9b8e808ebc730ef32bdbae38382870bace577643129598354870dafaf813a030b798b2791f6554b4ea320bcdc5a7cef6127a5c5d783617c705f90c9058c14f19ac6e6b549', '{-1839399202,-1614472634,-1462186878,-1451844500,-1443734957,-1406018315,-1398975686,-1382557177,-1327989388,-1114998903,-960789082,-840924410,-692517604,-687973898,-628036975,-617157533,-598005638,-578845624,-497467979,-351073389,-335841368,-315504442,167234550,193283968,315551338,509188906,602858026,748330808,806614799,839864125,844450134,966530261,1117045395,1121246878,1134148395,1163033024,1187058829,1210500787,1366310869,1424609980,1611345377,1665441061,1702061112,1879195851,1900987370}');
INSERT INTO gpuledger.segments VALUES (1, 110, 81, '2025-03-03 20:00:00+00', false, '/srv/archive', 'default-b6a9bc20c364', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a20223030303030303030303034312d3030303030303030303038302e656131333236373630303861333031383763356139643132633466613930303061356562306231333036613335343136333734616336393062613561346465632e6a736f6e222c0a20202266697273745f736571223a2038312c0a2020226c6173745f736571223a203131302c0a20202266697273745f74696d65223a2022323032352d30332d30335430333a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30335432303a30303a30305a222c0a20202270726576696f75735f68617368223a202263366536623534396539383936303636333330333838626530346335343035333133333035383130343363376164376563613665363939656333656335653665222c0a2020226c6173745f68617368223a202234643664363233353836373933663934363866636661613131626564366561366136646539623531343530636235303534663236393939376632336362616634222c0a2020226576656e7473223a2022376138656235376462636439633265356639393138383935656231323635373465633863643131303139306535316363393333656631636165626266393331352e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022356664666632613662643238386165303766313364623836663464336635316536343830333634616461373836333465356330643430636131353961363861312e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202263393838653964626337336331633362643134626666313439383835383434373861396233623838393333363863363461343735303730653931386134326366222c0a20202020227265636f726473223a202237383538316137633137326335653333636233306666343730333730393335353337663966306537343233376538376232336138313139303536376533643931222c0a20202020226f75746c696e65223a202233623438633936383731613934366565346637616165643666336566383734333830636531393933613965383033333732366136333035386634333862663364222c0a2020202022746f70696373223a202234303363393933326136323861383631623031336233303365326563633230363739316561333961386338376466383663343664393961663033393836316463220a20207d0a7d0a', '\x28b52ffd24e5350100705b3137343039373038302c33365d09000027bc3302980798ea819e208003300d70292303486c4aa49f', '\x8b8b24086aa61232f590e08b6493b02fb9efb2f6ea47ccd75554e25da3645e759c0fda3337d1cf303c64f596ee25c9590adbf50cce85adcd64228dcbfe8296a3e86b4469d1957330a70fd2f040020f431101745c6ff297e41ff6c8101063af41a23a04a5b7096f34e9cfbae3f405bf19b81444224d6d6235', '{-2032826431,-1614472634,-1539704185,-1521530540,-1467635680,-1451844500,-1443734957,-1442785755,-1420027668,-1403670480,-1398975686,-1382557177,-1337125680,-1114998903,-1019540684,-896710881,-840924410,-687973898,-660995785,-628036975,-615350106,-415337314,-40302880,327405346,748330808,816616415,1113313564,1117045395,1210500787,1366310869,1582261655,1611345377,1665441061,1702061112,1706011409,1735113998,1975022365}');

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

INSERT INTO gpuledger.statements VALUES (8, '2025-03', 'Europe/Zurich', '{"month":"2025-03","tz":"Europe/Zurich","closed":true,"seq":112,"hash":"acfa909a408639415a1d7721c0d76d3f2a86d146a435323d12d8d31b572ce97d","currency":"CHF","total":"10579.56","lines":[{"queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0,"label":null},{"queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null},{"queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null}],"adjustments":[],"unpriced":[],"start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","until":"2025-03-31T22:00:00Z","billable":true,"queue":null,"by":null}');

INSERT INTO gpuledger.terms VALUES (1, 1, 'http://127.0.0.1:21990', '2026-12-31 05:48:03.252841+00', 0);
INSERT INTO gpuledger.terms VALUES (1, 2, 'http://127.0.0.1:21990', '2026-12-31 05:48:07.863623+00', 53);
INSERT INTO gpuledger.terms VALUES (2, 1, 'http://127.0.0.1:21990', '2026-12-31 05:48:08.476096+00', 0);

INSERT INTO gpuledger.tokens VALUES ('85dd80a79ac3ed9c', '\x3e643ba8746a3cff9b864a7d85e07efa1882752a7643ce5cdfbc1450c79d09d0', 'admin', 'admin', NULL, NULL, '2026-12-31 05:48:03.24179+00', 'gpuledger', NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('8df3ede181e9df58', '\x3042bb726cd562a8f0ffe5a24a1ec7fe920f9888b021de5732ac311153c2fbbd', 'operator', 'admin', NULL, NULL, '2026-12-31 05:48:08.542712+00', 'admin', NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('4ffb793bbd9fb764', '\x13a9e4d857ed55a779a94043fed67275d584e6c108cb6c116a2bb931b546650e', 'ml', 'user', 'default', 'root.ml', '2026-12-31 05:48:08.553077+00', 'admin', '2999-01-01 00:00:00+00', NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('a0b767855665e6f3', '\x791e4e90c3661f606afc2c78e6a54ccac414ce0162ec6963f532414e7b411ec8', 'former', 'scheduler', NULL, NULL, '2026-12-31 05:48:08.560577+00', 'admin', NULL, '2026-12-31 05:48:08.566236+00', 'admin');

SELECT pg_catalog.setval('gpuledger.clusters_id_seq', 2, true);

SELECT pg_catalog.setval('gpuledger.generations_id_seq', 22, true);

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

ALTER TABLE ONLY gpuledger.queue_usage
    ADD CONSTRAINT queue_usage_pkey PRIMARY KEY (generation, key);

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

CREATE INDEX events_inventory ON gpuledger.events USING gin (devices) WITH (fastupdate=off) WHERE (type = 'node.declared'::text);

CREATE INDEX events_node ON gpuledger.events USING btree (cluster, node, seq) WHERE (node IS NOT NULL);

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
