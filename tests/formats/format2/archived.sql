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
    body bytea NOT NULL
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
INSERT INTO gpuledger.allocations VALUES (16, 'train', 4, true, false, false, 'bound', 'root', 'n1', '{n1-1}', NULL, NULL, NULL, '{"id":"train","name":null,"queue":"root","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2026-12-31T05:36:11.928684Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-1"],"grants":[{"device":"n1-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2026-12-31T05:36:11.928684Z","bound_at":"2026-12-31T05:36:11.932572Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'requeued', 106, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"requeued","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-03T13:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"requeued","errors":[],"by":null,"expires_at":null,"ran_until":"2025-03-03T18:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'stray', 107, true, false, false, 'bound', 'root.ml', 'n5', '{n5-1}', NULL, NULL, NULL, '{"id":"stray","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-03T17:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n5","devices":["n5-1"],"grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-03T17:00:00Z","bound_at":"2025-03-03T17:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null,"scheduler":"batch","term":1}');
INSERT INTO gpuledger.allocations VALUES (5, 'victim', 120, false, false, false, 'released', 'root.ml', 'n6', '{n6-0}', NULL, NULL, NULL, '{"id":"victim","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2026-12-31T05:36:11.884382Z","asked_by":"admin","attempt":1,"owner":null,"node":"n6","devices":["n6-0"],"grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2026-12-31T05:36:11.884382Z","bound_at":"2026-12-31T05:36:11.884382Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"node_removed","errors":[],"by":"urgent","expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'urgent', 121, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"urgent","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-03T16:00:00Z","asked_by":"admin","attempt":0,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null,"priority":5}');

INSERT INTO gpuledger.application_loads VALUES (4, 'gang', 2);

INSERT INTO gpuledger.applications VALUES (4, 'gang', 'root.ml', 'running', 2, NULL);
INSERT INTO gpuledger.applications VALUES (4, 'job', 'root.ml', 'failed', 1, 73);

INSERT INTO gpuledger.base_states VALUES (1, '\x28b52ffd64a6483547007a5b2c1039504b92e650b83233032f6c221017c3805435a3d9b28fd0f792fdbda97dded69adc8d6ca19d7a9b3f3180b2adb5ded48472bc95e39231336366e800ec00fd00ee0f1acee8def4631f59a2e50bd15a6b0ac1186ba85e77d893c24a9ba7e58a1fd141acb5d65a295ade58b21442cda73342cd339ea2439a582bb82081bbf7a40a74e349a579c4dd767dba9a778711d2f9b43033736756040cc0cc8b9915e51ea58c0e033d8f4be70d35c470f76e2a44ed1373b7dd448786cc83e73ca5a8ad7c0e77d896ca0676dff9ea831e4f51c4fdc1739eee0eb9ef7984e16e1b6aa8e1295a3871526931dc278d363a2448473a9c387162863becf8d026e1525a9f1625b1b45029b118ee97d2fa88bb95efd2fbf404981db3e3a590302261445bbceede4ebc4fac947b43db47024cc3e75c3a97881394bb7c4db40f90c78cf7d52786e63518d852d2fa74d8323e0703676c34389be9477d90e66989ba3e886d8b88fb9daf3e1ea7ef7d4f70f6a358a9fb18d80cf63d4556b9df0951e85995dea6655ba69d371f7167b0efe9b315a0d541a57c4f4bf4c78c7342f5ee7ddfb54f9fd181efee0f0d06767db269f8b4dc6ded86d30e33e31ff33d268df735513ecf7b5ad66aad31c6986a09ac2c98351ecc121e09629140801181bb4f6a5fd707c895af216bcd77ed6a8db124594ba91471828aea7b9ea484a6fb9d5ddf632f95f689999f782d94c2bd111de6a152a79da7332b02ee2e1b52e78903085f687c0121801700c2020d38b001020516407041041620483041060c3ca001adb5170a27f414292b71ebc4279ba7db7620491dd84aaca66c3ba08982e16e1b9a151423142338b15077bf36450bcb7827f408c3bdb653a903b60359c60a096389a2150a3b504749a2d90f7d5a3ee3abd7d6869242faf17a46f9b4b8df264ac7a48da224c95250b52154ef8c6b2dd68215ab05c2211f4431dc61374f3e8ac670af1d657dad9286504a59ac2ca5b0605bdbd072864a1ddc7efa5ab592c854d4cd8c96817de37300676c30d7d6e86809ac16277042b49124bc14d41991a26861b8cfc83c668433369e22e5eed4be4f8734f735ee5e5b42b0218d7dc47dc6d16b7c8e4a99485d21aced86d6e7eed112f1227a6b2b41dd5d8047dc2b44210cf43c98dacf5208e6d0ea60da21dea61d8ebe01071470f7876676ad9042b54435952cd512a634962c9590246b31232dca73785a962b18028c083c7d21d83c833121e63a5a32c614cdfde1c64a637d12e5ce7e5428c16cc14b82177b22d400c1054f3456898757af4dd45a4c258ad55a2b5918dd44691bb7a650aa355ee291263af4d3ed8dcfc1dd1f1a8fd35d1fb5506d2dd596b2af65d7a630b7f5100a27da32e3882d954992306b4db1c2a24ddbd4146b8b155674e8aa2885a52ca630a5b062bdcc8ce054140a85550235d4d0f50f2c80c15cb80b1600848585820ca822131b3133333222229a24857442220204e23016473a313d124020c010c5c00c87400cc6300c430842444004841962983102312233530ffd830515a4e050c0114e38458769e403b49b8df50386d4936d83e81272c9e75e108abf79b716ac9a985dd9431b5193a184c2e0783d914180ac68cfa89360994817b356f3e6afbb67100e322c2f1b910a1952d845bbac0667a0d8f76d4a432c94049cc332977e0d010afd3f3ef466a8d43f39e2fc3008ab509bbae8159319fccd24961fb4204e90e15a1651b8bbbb936b193a51d5d9cceecb1a694a3ef53a65e77b480e94775affe2759115ee817a371aaf890e4abfe659a509117bf5fc8a2e40e4b4df0ac734a6f35c860a0053d9120c5e32f15c0d60c72cb4120b4a6beb4c1e9437d7a62d6bb166e8c4b91cc9bd4598e47187ba25488122af09b0023d460c50210afa0a028e90bf9860664f25091a1eca105ea72572e6a4ae27b76d04df602aab348b8dceabed5c02c18225625ee4f46e5665a54c442dfc4f59378d6349aed5018869506017119683148e402e9ae8721cd6e3565d34abb3ad348a0cda8ba4f46136421e756b30df745c58e9bbc55bb5502142c82586043ca954412edc2ed523bd2aadbf7811ff4f0ce2342b2f11b58958af1f9d6043e03b5a25f6cde2fd7850e5c523d3a1e1386bbf321606a60957a83dbf78a688515687f65a3bafa1a8b0c127121643998dedf95616370fcc29cf697db77a6008b2e4913d3e536dfcb1cddb6ce1f6ab4b1102060cb278cbfea1a285612571a2b8eb1f6f2727188cd60549249e2b73063a2f44baa0e072acf6cc4ae416568d0c06940858622ca159aeee42ad24af70f3610c340182e8e8d2746397b8152f31b630522de879303728991af5240f87b493fea40adeae9997f64cd239a212d935d9801f818d11049657b353af3eef3861e6e41aa9481e45a2f798f0de80534ec88ed8a5f682638ecb2f12e8393e01466ba3fc216d23bf89e98176937d3e4fa9f6d78563592cc900cfd6b2e05ce98c6024652461af7d2d18792ba300184b5adfa725afc576167e96b0473809e852b6617a49e36a3664ab9ee4a2165f5b2841aceb3320e126b028fd94cc1d748c2b2ee47c12788f48679dff3dfbfa8f2743af69b00ec7a2f7538fa7273ab7495c51ed1baadea71f40be16a604c343d8cab9fe08199827ddce72462f1baf2d5bce4a195f84a8357c4247559aae34456c32a218380e9b9fc2853e69e5658706efb1ea2b451dc605216ecaf8d3eb2cb0e6fa4b1296f255df7cdd95e352afe009d5a05f7a68f015ad0fea5ea132696cb3fd9faf3576ac6ca7b4f364b4a1b46062c8e30b7809cc6531be4d0242ce8939e951b9cfeb618f54db724aa76a27642ab97c684f3ce493c02b5a902332c44cb154825a6e89b3328c4353c059052c378d587332c063ab886de79c8d6fe9903e5e9f0008939b4376bd02309311d04e17489ea782f189fd9138f4c47b7d5c23b132f3d16cceda0d5309078412890a1d37a6e0678372e7765f2b36993ff4cf2cf5db07971ce9f991def5c063e5a53293f471ac996f4045f8ba2ab7ab653f22de6f35fb11797f15322df20cc68f89acd992f74b5b80b63e9bb945cd608022c250f795b183f2d13e10067fd1e068056a14478e0cd1c0f2f91a2c48e0a4928ee8572e960d9e0aee8b6463a18bb328aac9ff9226f4e70c727d0b0fad9f9db58ca94160f1827db355dea6a703343d12f2c42da5d40a7ba7b2ec');

INSERT INTO gpuledger.clusters VALUES (1, 'default', 2, 122, '\xeba4e170be083b153892ebe8e44aa4a1de5ed7495afd6acc24a642dcf768edce', 2, NULL, NULL, NULL, true, '2026-12-31 05:36:18.562802+00');
INSERT INTO gpuledger.clusters VALUES (2, 'second', 1, 5, '\xb17325a1a3fa06c19c58e8a4900691ae6201f2cb0fb0e7a4c04528edf6d7c44b', 2, 'Paused by admin.', NULL, NULL, true, '2026-12-31 05:36:18.603788+00');

INSERT INTO gpuledger.conflicts VALUES (7, 36, '2025-03-01 23:00:00+00', NULL, 'n1', '{n1-0}', '{"allocation":"intruder","attempt":1,"node":"n1","devices":["n1-0"],"holders":["train"],"assumed":false,"opened_at":"2025-03-01T23:00:00Z","closed_at":null,"seq":36,"backdated":false,"assumed_holders":[],"began_at":null}', NULL);
INSERT INTO gpuledger.conflicts VALUES (7, 40, '2025-03-02 01:00:00+00', '2025-03-02 10:00:00+00', 'n1', '{n1-3}', '{"allocation":"second","attempt":1,"node":"n1","devices":["n1-3"],"holders":["first"],"assumed":false,"opened_at":"2025-03-02T01:00:00Z","closed_at":"2025-03-02T10:00:00Z","seq":40,"backdated":false,"assumed_holders":[],"began_at":null}', 55);
INSERT INTO gpuledger.conflicts VALUES (7, 105, '2025-03-03 17:00:00+00', '2025-03-03 18:00:00+00', 'n5', '{n5-1}', '{"allocation":"stray","attempt":1,"node":"n5","devices":["n5-1"],"holders":["requeued"],"assumed":false,"opened_at":"2025-03-03T17:00:00Z","closed_at":"2025-03-03T18:00:00Z","seq":105,"backdated":false,"assumed_holders":[],"began_at":null}', 107);

INSERT INTO gpuledger.device_homes VALUES (6, 'n1-4', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-5', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-3', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-2', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n3-0', 'n3');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-0', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-3', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-1', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-2', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-1', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-0', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-mig', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-2', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-mig', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-0', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-1', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-2', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-0', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n6-0', 'n6');
INSERT INTO gpuledger.device_homes VALUES (17, 'n1-0', 'n1');
INSERT INTO gpuledger.device_homes VALUES (17, 'n1-1', 'n1');

INSERT INTO gpuledger.devices VALUES (2, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 750, 50960, 2, 500, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":750,"memory_mib":50960},"holders":["share-a","share-b"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-3', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["second"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-4', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-4","index":4,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["revived"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-5', 'n1', 'A100', false, 1000, 81920, 1000, 100, 8192, 1, 100, '{"id":"n1-5","index":5,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":100,"memory_mib":8192},"holders":["guessed"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-3', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":false,"reason":"Xid 79","present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig0', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig0","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["slice"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-2', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig1', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig1","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["gang-0"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-0', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-2', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["retried"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-1', 'n2', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n2-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["gang-1"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-0', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":["intruder"],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-0', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["seen"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-1', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["moved"],"contenders":[],"quarantined":false,"part":null,"assumed":["moved"],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-1', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["stray"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-2', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["half-bound"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (13, 'n1-0', 'n1', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-0', 'n5', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n5-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (13, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');

INSERT INTO gpuledger.events VALUES (1, 111, '2026-12-31 05:36:11.819568+00', 'cluster.paused', 'default', NULL, NULL, NULL, NULL, '\xe7a28373c2ae32ac47f945f1d8a15e061325208e4ef8fbe47bceb84b0444141c', '{"seq":111,"epoch":2,"time":"2026-12-31T05:36:11.819568Z","recorded_at":"2026-12-31T05:36:11.819568Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 113, '2026-12-31 05:36:11.876683+00', 'statement.closed', '2025-03', NULL, NULL, NULL, NULL, '\x750284fef5a2c7d2c6f1f5eb66862eedf85d0c0ec69e409477e5f47f659b6582', '{"seq":113,"epoch":2,"time":"2026-12-31T05:36:11.876683Z","recorded_at":"2026-12-31T05:36:11.876683Z","actor":"admin","type":"statement.closed","version":1,"last":true,"data":{"id":"2025-03","tz":"Europe/Zurich","start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","as_of_seq":112,"as_of_hash":"014a565b1fb3f756ed6431b2281f17d81216768c8d66c562d5538c2a02a82da7","currency":"CHF","total":"10579.56","lines":[{"month":"2025-03","queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0},{"month":"2025-03","queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0},{"month":"2025-03","queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0}],"adjustments":[]}}');
INSERT INTO gpuledger.events VALUES (1, 117, '2026-12-31 05:36:11.887373+00', 'allocation.evicted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\xb26d00e3a68d3f26e0e902683b6db235509e6a9f1d526355740dfd5f6a23fdbf', '{"seq":117,"epoch":2,"time":"2026-12-31T05:36:11.887373Z","recorded_at":"2026-12-31T05:36:11.887373Z","actor":"admin","type":"allocation.evicted","version":2,"last":false,"data":{"id":"victim","attempt":1,"reason":"preempted","by":"urgent","reserved":true}}');
INSERT INTO gpuledger.events VALUES (1, 118, '2026-12-31 05:36:11.887373+00', 'allocation.reserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\xf5ed55dc6b56bbe6dcf3bf158210276bb0539c9c8aa15b249a48df1ad43f8a1f', '{"seq":118,"epoch":2,"time":"2026-12-31T05:36:11.887373Z","recorded_at":"2026-12-31T05:36:11.887373Z","actor":"admin","type":"allocation.reserved","version":1,"last":true,"data":{"id":"urgent","gang":null,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"resources":{"cpu_milli":2000},"since":"2026-12-31T05:36:11.887373Z","expires_at":"2026-12-31T05:46:11.887373Z"}}');
INSERT INTO gpuledger.events VALUES (1, 112, '2026-12-31 05:36:11.827227+00', 'cluster.resumed', 'default', NULL, NULL, NULL, NULL, '\x014a565b1fb3f756ed6431b2281f17d81216768c8d66c562d5538c2a02a82da7', '{"seq":112,"epoch":2,"time":"2026-12-31T05:36:11.827227Z","recorded_at":"2026-12-31T05:36:11.827227Z","actor":"admin","type":"cluster.resumed","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","paused_for":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 114, '2026-12-31 05:36:11.880167+00', 'node.declared', 'n6', 'n6', '{n6-0}', NULL, NULL, '\xe1cc1485ac3ef49a1dde084157bbc70b393da3be7ce752a7c9fef1214c25e8af', '{"seq":114,"epoch":2,"time":"2026-12-31T05:36:11.880167Z","recorded_at":"2026-12-31T05:36:11.880167Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n6","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n6-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 115, '2026-12-31 05:36:11.884382+00', 'allocation.asked', 'victim', NULL, NULL, 'root.ml', NULL, '\xc078b994ed6da584ad90fdc6c95460acbc12fa10323fbddaeadf01a9ac117b33', '{"seq":115,"epoch":2,"time":"2026-12-31T05:36:11.884382Z","recorded_at":"2026-12-31T05:36:11.884382Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"victim","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 116, '2026-12-31 05:36:11.884382+00', 'allocation.adopted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\x7f850e1479bc86e498c8e3bbb15b5a4184ef855a29765308805c0768adc8eb95', '{"seq":116,"epoch":2,"time":"2026-12-31T05:36:11.884382Z","recorded_at":"2026-12-31T05:36:11.884382Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"victim","attempt":1,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2026-12-31T05:36:11.884382Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 119, '2026-12-31 05:36:11.891821+00', 'node.status_changed', 'n6', 'n6', NULL, NULL, NULL, '\x5a1413599eab6a5c4d56aa5e1de99b73cf20816af7369cf8780b70f458afb1f0', '{"seq":119,"epoch":2,"time":"2026-12-31T05:36:11.891821Z","recorded_at":"2026-12-31T05:36:11.891821Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n6","cordoned":false,"missing":true,"reason":null}}');
INSERT INTO gpuledger.events VALUES (2, 1, '2026-12-31 05:36:11.922372+00', 'node.declared', 'n1', 'n1', '{n1-0,n1-1}', NULL, NULL, '\x0f4273666b733028c7aeba993f26b8e03803c8419f203ac564d8dd47c349f209', '{"seq":1,"epoch":1,"time":"2026-12-31T05:36:11.922372Z","recorded_at":"2026-12-31T05:36:11.922372Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n1","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (2, 5, '2026-12-31 05:36:11.936764+00', 'cluster.paused', 'second', NULL, NULL, NULL, NULL, '\xb17325a1a3fa06c19c58e8a4900691ae6201f2cb0fb0e7a4c04528edf6d7c44b', '{"seq":5,"epoch":1,"time":"2026-12-31T05:36:11.936764Z","recorded_at":"2026-12-31T05:36:11.936764Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"second","reason":"Paused by admin."}}');
INSERT INTO gpuledger.events VALUES (1, 120, '2026-12-31 05:36:11.89479+00', 'allocation.released', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\x2c5e21b21e10a08cb0e19b7f351b6c0086bc6faa25ddf91a051b01e26bfcd44e', '{"seq":120,"epoch":2,"time":"2026-12-31T05:36:11.894790Z","recorded_at":"2026-12-31T05:36:11.894790Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"victim","attempt":1,"reason":"node_removed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 121, '2026-12-31 05:36:11.89479+00', 'allocation.unreserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\x524548b89aaeed65ca7951658f99501713e55a85c561d0cc6a001752149ee380', '{"seq":121,"epoch":2,"time":"2026-12-31T05:36:11.894790Z","recorded_at":"2026-12-31T05:36:11.894790Z","actor":"admin","type":"allocation.unreserved","version":1,"last":false,"data":{"id":"urgent","node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"reason":"node_removed"}}');
INSERT INTO gpuledger.events VALUES (1, 122, '2026-12-31 05:36:11.89479+00', 'node.removed', 'n6', 'n6', NULL, NULL, NULL, '\xeba4e170be083b153892ebe8e44aa4a1de5ed7495afd6acc24a642dcf768edce', '{"seq":122,"epoch":2,"time":"2026-12-31T05:36:11.894790Z","recorded_at":"2026-12-31T05:36:11.894790Z","actor":"admin","type":"node.removed","version":1,"last":true,"data":{"id":"n6"}}');
INSERT INTO gpuledger.events VALUES (2, 2, '2026-12-31 05:36:11.928684+00', 'allocation.asked', 'train', NULL, NULL, 'root', NULL, '\x7117ea3c5b8872dbd9909143bf354ae6481184aeb68bebd44fa9e6165b4622af', '{"seq":2,"epoch":1,"time":"2026-12-31T05:36:11.928684Z","recorded_at":"2026-12-31T05:36:11.928684Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"train","ask":{"name":null,"queue":"root","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (2, 3, '2026-12-31 05:36:11.928684+00', 'allocation.allocated', 'train', 'n1', '{n1-1}', 'root', NULL, '\xcd60d10391c27e0f4535d92307e5b4fed1e6bbd5b874c674abff6c1ba90e9657', '{"seq":3,"epoch":1,"time":"2026-12-31T05:36:11.928684Z","recorded_at":"2026-12-31T05:36:11.928684Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"train","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":"2026-12-31T05:46:11.928684Z"}}');
INSERT INTO gpuledger.events VALUES (2, 4, '2026-12-31 05:36:11.932572+00', 'allocation.bound', 'train', 'n1', '{n1-1}', 'root', NULL, '\x36a471f6e92b01875e2b88e1be17ae5bbc261a42801701cc75a78f7c19bd6a2e', '{"seq":4,"epoch":1,"time":"2026-12-31T05:36:11.932572Z","recorded_at":"2026-12-31T05:36:11.932572Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"train","attempt":1}}');

INSERT INTO gpuledger.failures VALUES (10, 'owes', 1, '2025-03-01 17:00:00+00', 'rollback', 'bind_failed', 'admin', 24, '{24}');
INSERT INTO gpuledger.failures VALUES (10, 'retried', 1, '2025-03-02 15:00:00+00', 'rollback', 'bind_failed', 'admin', 62, '{62}');
INSERT INTO gpuledger.failures VALUES (10, 'share-a', 0, '2025-03-02 17:00:00+00', 'eviction', 'preempted', 'admin', 16, '{16}');
INSERT INTO gpuledger.failures VALUES (10, 'frozen', 1, '2025-03-03 15:00:00+00', 'rollback', 'bind_failed', 'admin', 95, '{95}');
INSERT INTO gpuledger.failures VALUES (10, 'requeued', 1, '2025-03-03 18:00:00+00', 'eviction', 'requeued', 'admin', 98, '{98}');
INSERT INTO gpuledger.failures VALUES (10, 'victim', 0, '2026-12-31 05:36:11.887373+00', 'eviction', 'preempted', 'admin', 116, '{116}');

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
INSERT INTO gpuledger.grants VALUES (17, 3, '2026-12-31 05:36:11.928684+00', '2026-12-31 05:36:11.932572+00', NULL, -1, 1, false, false, 'train', NULL, 'root', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 1000, "model": "A100", "device": "n1-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 4, NULL, NULL, NULL, NULL, NULL, 1000, '2026-12-31 05:36:11.928684+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 88, '2025-02-28 00:00:00+00', '2025-02-28 00:00:00+00', '2025-03-01 05:00:00+00', 29, 1, false, false, 'overlapped', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '-6771995769032109416', 'stopped', 88, 88, NULL, NULL, '2025-03-01 05:00:00+00', 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 89, '2024-12-31 12:00:00+00', '2024-12-31 12:00:00+00', '2025-01-01 12:00:00+00', 29, 1, false, false, 'long-gone', NULL, 'root.ml', NULL, NULL, 'n9', '{}', '-2364346934635586604', 'completed', 89, 89, NULL, NULL, '2025-01-01 12:00:00+00', 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 95, '2025-03-03 11:00:00+00', NULL, '2025-03-03 15:00:00+00', 7, 1, false, false, 'frozen', NULL, 'root.ml', NULL, NULL, 'n5', '{}', '-2549690800203636164', 'bind_failed', NULL, 101, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 105, '2025-03-03 17:00:00+00', '2025-03-03 17:00:00+00', NULL, -1, 1, false, true, 'stray', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-1}', '[{"milli": 1000, "model": "A100", "device": "n5-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 105, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 116, '2026-12-31 05:36:11.884382+00', '2026-12-31 05:36:11.884382+00', '2026-12-31 05:36:11.89479+00', 0, 1, false, false, 'victim', NULL, 'root.ml', NULL, NULL, 'n6', '{n6-0}', '[{"milli": 1000, "model": "A100", "device": "n6-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'node_removed', 116, 120, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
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

INSERT INTO gpuledger.id_records VALUES (1, 40, 'done', 'train', '{-1876041557,309456471,1711801187,284424042,1744095228,1460671385,1803113708,-227539626,-2055785024,1111095800,-964548649,-1128247581,61365234,908005737,363638015,-1935278779,-1112639323,-597236573}', '{-1233438268,1711801187}', '\x28b52ffd64da2c4d2e00167fb630704dda744b55858af20646e28b0470008f1383563b680b5fed364c92cae6e2857ac3c9d61a21923209758e39022c9c17a100a800a600931d57241cdff9aa6692fedec78be1dbf7f22b3bfefbaee5d5ee98e12d2f9e51828f1d4364f8a0db753ba70dbc25ad250f6bc68eefc3c05fb08f575559f9904a992861202a955ee2d5ddcecb1ddf49516ad2f0aaba9b398e524609434d114b38b61f558adaaf95dee8e55bcc433a7955128eadfccc93514ed3e3c5529a5c4a2b3b7eea29065e5252d3f14b6fb284e305eb78d2785f44a57cbcf82785ec184696080f278e7f82b88f171f38dd2a166752690735f7b481370973095469f41697e2e5e58e37119d9e5785ddf90dcf8b35f369aa4a6badd2ba0d184055551fcd6831f06f7c0ebc9eaad7319c3183b9b646854ba7e552d94ba5e5d513772c5f142dc466d2cc785fe5c5f0efcb49a2113b9ed4beaf109cff4c8a6678b14bea4b0afe26b2ecb8fe74a0dd5e40e0afa96f13f1ba54cd2c5ee16e2f60c7dc9228363c640904c7f6ebdb585eec01b4b5d99a6ba224618c31c6d8bc3c8fe3b4c698fb6ac70f0f675c156fa2583b3e0ed8f14f1ac10e64e553784827855269ef769f50abe64f94d785677cf5dafa50d2cd6bdecf28795d1cdf284a854923086a8dd58754bd335e78a15287fb93111cdbe9af75a69911cee8b84bda3369e7bef3eb9b7835646927a36967a26912d74449c258b7d6ac2597aa628e6dfd8cf4126646c9f1bb0f5efb242f773c69b4f51b7831fcfa64149476dcd2170a732853a418303eb839638e376f678cb50bc247515a7ffa792a5f717f3219b7f8c3983fcc21b778f7c39ee4ebdbd8765af376da713869f4b62b940641491d87a0c6d83369b4b16102df5219c1ff3b5f7d1424e1f8e1490cf28a3b17be9800990937c10a04242404704286130206de40c04485c548008707c647864780c64608c58508adf52f144e8a57b510bd0c06be9454c6a7808118c52f6ca5f864c48bed4b94a40d8f3387fd44618fdb77088139a871c5242223220529482ae921891021e59c36e701124020a00c87710cc920184280b01022348420420822c41143083432737a00744333e76cbb34bcaa7c764965bc6aa32dfac5ed14f3aaf4188d5dcc0a89b9fea08e53b8c1db62803b319fb4e5b0d8ed15a8e6bebac8f98f864b1e1483419eca1e4fec01ccb1fe475e36a94e6e7f34413dbdf9225a7deee211379f78ae6ca25aa2494e732cf3a0b656b1c8b47be454b52a027dc4e272436a3dc7e23312150dcd04f5d3bff5c88f02860d322951fd348865b871060934c04d803c3274662654964184de1692800ab9466c29531713aef36f15fd4dc9ae67fa550514fb035150842c8066070ba935022808218c2cdad62ca240aa40b5f842bc94dc149c190aaf051bbff13119c8c6d129064ece8380753f24a4bda9f136abc5f0c3a13427dbf37a951c37c8481402e4225d7f6df035336d0fe88a956290b3f58a9d51d7d10bfe1127a3eed1378419d8bd36f09b7b1beac0d9df2647675e14e07e1f148219a3bd097fe10e10ad73de8d27a4d8338f0faace0561986383b338bc9ff42abd11fa4a741115e2c1c65088c62460cc028d49c098056a9411e115de2089d3c66b551e55c0382bd98c957cccc070b713f3e28b378147b070cd04656b4a4b1b0a376d3c579b015fdcb74176a96392c26e4117446640cfaf69a1702e8c089d84a6d4d9d80cb89ad2f454586247ac60e4f0cbd97a500907a32375249022686a38ba0702a5be1f64a35ed3827518e09593b62c7e73238e79536c5f4122fa74cc3ba8698aa0ce3bb871d14561753882415190be70e84bc1cbf5ce80d324c69bec5a728bb6c9f0d647e87807b250e6feffe1ae3e5de395053f19b9249829d35cd0f822eb52593865f545e9084ec896860752d82e2ce7daa05b222677c91da6c90c63bb79c95b6d99147d84dd7582f0f7c0387f0da4198f443c517426223971a69c437794c1b6bb4cc9f11857c4c3d8120fc6514ce1a630b93c5907f328701d76207f1d95f07facad581a15c177f2dcfc713ad5ac9ac505dde00c38955de5a8a1afd200');
INSERT INTO gpuledger.id_records VALUES (1, 80, 'corrected', 'waits', '{1323117807,309456471,606612098,2077810936,-1153103191,-2055785024,454271075,-426417023,204931890,-1308008187,61365234,908005737,363638015,192454773,1259550591}', '{2077810936}', '\x28b52ffd64a225952c00b6fca82970a7d501c4aaaaaaea2da08656fc128511ad3512da10c21621a6094067359a3dd14a3bb07cd5c7154497009c00a000f9713a67f8745921cbf87b6798f19362de131a3fbd4e47c2bf33304ea0d453ea2d6a8029245188638afd3dc3856c040c9fa208d396d6614c67c170add3ce93526a3dadf75c210b3dcd53a49462ef93d2e92ca027fef18e3b5ec8e2bed7e6d8b4f1a2a5ad4fd1e31dd366403ae9f3c0a7530791adbd7f6fa8a184274aa1fade0eac7fbc23e0f76a6786d1520a9f2e3bc7bed7c6bfcbf9474fecbd11edd34f4aaeede8a733ec8153164225cb2945610be3869aa8a19bdf659d8c85accb562691fd3c36e3bf578b615fc5b5842d44f25acbda2a41d66292d51836eddb9ccaf84e03802852ac8277d911d2a7ef53a4605ac1fbed492f6c4584b3a5f84921d63b85716286c6d3d499e1556a0904ac6e2e6cc42745a4586231576a09fcfd0b89d3d1f28f8277dc1736f0d35bfdfbe33d57789b27f61eea8c4635449320cd74185b2b45173eb9f685cf937a5f6859e7d31592a237e2bc0e0f047fef6a1bde14a612092671084639b55c6b15d1d2d6b624355aa8381dcd98e2b04e5fc6124b2149a2b025b114a288a2cba6131a383666c8620a0d64edc45a96c558b2a4285aeff836c3696751a7f30e33944f1943fab4deab9df8b6e3e9b22fa4b125e2bd1f860c5b634c2d88b59e923ca7065682b08528d7c666da99390051f4a64e59fb69ad3109a5dc7a8e41887359384fa8f07706c6e374dfa7639d78213b4fa8f094588e31c796b29a3a9db29463d54e3c1d0888a8a6a2da8f7d52e0db92da4637b0eba44f8ac77b8e931a541b555b6e551b1bb3a53996b885da861a42f8fb535b2c404736b634caee5ce18550b3001d6661565314d9f3b131296eada638c531e5988ebe0a6bdd94366feeab88165b1c7389c42922b716c7b086088137a0612d453222222222490a9274018d8020a51cb2901e6ce7ac42537045aa25c82457ccee605ca4ce69b3e4eb5a465d73492c7c238ab97041d164c6e7c4a613ff911997cbe45232135a9e487592f6146f5a906c0667c3055e0d05e2460af71ecab99323d2c99dba1aaacdb62a12b012a7dbc81dbb6e5233e338836b430ebb1594b079ccb54bc7e13b1725d58c0109897335c9d12eba45172702ccb1879c5c4fdbad7bdf13026b1bb3e1d78311069a70844aaed2d6920394a35ae90a8a0d0b0a8680d870fa536d19f028bb9a73facf40cc8405ecb440d52158509ab9d01f44936ac280f20b4d09a4c209d9139aa03e8a1d0d92d7e20bb760f950b4d05067867cd38ce46892c2f6627b30b61847594a0efa5ef471189b3830aefcfd416869bbb42966d8ccfc2915131fdaeec6292c532594c011e20ba3999f02ddc691ec44159ff6023687f31934f066f4603a3e18ffe92154524b4a0d3ce52d6a3ac8648b38c31224284c81ded66d3b6129e0f8624d0fa17e3c3793d14a133698b693dd7e13a696d993034009c9b67318929823f6cfdaf6cdc6469cecfdf228d2090ce7f828ce7f4c0019765e91931fe680a03c21972cb383ca00e4f5ee201e49b3e013d468a355f9e421c7db894097dca21741150a52f0e584be76070086b736778ae03f4990f19b2cd67cbbde61474b436ffe4c2e74f858365d371388ce5c4a28b1232801242e44859352ff51fcb4d4089c3dde1e81e406be6c064be74ec95b6ac7f2620e62e9b54bd8490aa21c827406aa217151163ccb2011f83bc463c3abad4e46a3e83c64cc37e6c85862b1c1cbb52279095f404ba28b79890cc16ccf6e8e393e9c293d021d600b3f2a35dbed9522d1f18718bb4c05a6a6f8d3f97e1745d22764510ad6962c07930a20a69114b540820f99b375fa063a9dd604c5258c36a407bf4836285122305231d19ba4191f4af0f10937cc2297ff6247427854b7979e4eb85342f11d0a0009939e0a014cea709838b18d42a3908a45923f6ce8e424e8b8bcab79fc598c909022080dea8296a9bfa91be5');
INSERT INTO gpuledger.id_records VALUES (1, 110, 'corrected', 'urgent', '{1323117807,-455203035,1570695549,23111615,1189907957,1813287157,-1780710982,788663348,609356312,507999625,-1379615997}', '{}', '\x28b52ffd640721ed270046faa125706b73e4aaaaaa7a7d20aabd5c34da0e6daccaecfc1e38cd038aadb237dbfebd2ffddcc501900097009b00af65d7f3fbbe6bcf06101fd2f6ec3352f09d3f611cd11ab7c68576681ae334e6695a73fe7d0bd80ffbceaecbca869462446a31a9946aeaacb5e6ce1cff4e8b5ad57476b5d61a7e9432520bab925ee1db96aa456dd74aafd4b2eda2219d6757856f65339e8cb2aaded92515b894d6f3db6a0b7226a535f94dbdf90aff61f993c6fb242ae53b3bec2b75ad543a1fc65702d282ed90ec2bfc19170d1fd556bdfc87f4180bd85252195f63016764b8c63ccf13b9694638bb72cd3977706653686d00ae4be1127cd8d293555f0a6890e0d78eb2be4ba7e2b2974a7bd6028e2f9f14edc4514d33de57ab8a5e7bfea4f6757ddac169387b5a94d19a33085c4ff539a433c5d59ac8416fcd19cebf63a41869f84a826fbb3e873dfb609edf2afc3b5f9dce1afeada8bed7064f23542a756d8e8af7ace13b245af599bbb323ed4009be6dad152277feb52dcd68ad6d6b3abb14d72b097e6daad2066ccab28376701c02a11d5c8452179c91b1b8b6c60624e39dd6a2ef934f1368b7654551296a8c7bbbb3ebabcedaa0696e8a14134511d4b8837398c631839e7462a649e5a568a2266a2e329a73913b38d3a20ca6219f23c19f7131cd0867649c5d8e4fd5be677748f731ceaf1d80eb7af8931b2b8db5720877f654ada7b9c265a99c5dd13385ad0d2575f4f47a4679a6a8f0af14656352a9f01426afdec2078542dbb6f37211e43888d09ce30e8ed516a46b017a9c8320a8619aaa7ab276842aae4bd134ce31d6f8928633c2c8ae3ba4582d17c4f93d29e50302ffdd07cfdacad7e05ffbe499e34f1a6dedc8d961d727a5868186749edfd5e4beb3230a918b088580734c70388103a8912d426846644482244941d201e18c80206618d4ee06124030a81c87010d448020480121c4200122060915316466020946829a1e2c7a208e33b3cef762ccd3cb8d6fd4db48e42d6efb4a6dbe4335688a118afd11df91bcf21f20280d1c6a7165ec41d99595da4a302c9b8a0a4e4bcd74314a366b64455e3d58a447ddb30bcc5151084a232fad8266d9070b04a9dd05655c22a5fee473df54c8fd2674dd908b6a2e140ce171351e9818c2a91240d349cbd62b2aef34129c912e55ba8cc7779e924689df95b8128dc003bc4c7d076f76e52784ede26de2a4db3b59adc609cce43b2b9f9c27465578f239c5514e5c81989c1f947ada8dab3aabdce75a5511e57552e33693ce02742481ffe1cd443097e0120e9e4d610e7d5bfcae9780b6173aa64f70ee01d52032ee506c8770d62b13645a940b06eaeaef5121f8c5d8717098053896c0858eb31cf0d65a080cb775a2f94920e869b693f5aa73bde8fd1ec6114fac67b9355ff827266f3eb9f00854e806a7dc18904bf19b3ffde1be6da8f08a7d9527679e9533baf07c52d17e8425bfc9f60ab1d2e10d6783c5f577b4c4e9861e24e8ac2586d2891c1923ccb16f9562ad01d2812765f047c0f90cd9c56aea4590b0369b6b70c143a6dc0da189c6004d9a960a7b89c184430821a6bbb6838aed76f38529643ddcf21a14a49feec5a63ab8e4d81e11ca032aedf893c6a532133f0cd57a7531be9a296ef5b6fbb2add04b5ab8fb876a83fe49bf9902583d2075b032266f7d3c4cf83653f610b224d90f0d985ea3eb65c93747890c93b147bac99b9da44e1245bb5926f8a4e0feea07a9f40daf530e2ea960e2c2e46791f8614e27e3a021dfd5963f5b163a0a4160551743990a8031eefb');

INSERT INTO gpuledger.incarnations VALUES ('1798695365.836549 5 16391');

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
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'missing', '', 119, '2026-12-31 05:36:11.891821+00', '2026-12-31 05:36:11.89479+00', '[]');
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'cards', '', 114, '2026-12-31 05:36:11.880167+00', '2026-12-31 05:36:11.89479+00', '[["n6-0",["n6-0"],[["A100",1.0,null]]]]');
INSERT INTO gpuledger.inventories VALUES (22, 'n1', 'cards', '', 1, '2026-12-31 05:36:11.922372+00', NULL, '[["n1-0",["n1-0"],[["A100",1.0,null]]],["n1-1",["n1-1"],[["A100",1.0,null]]]]');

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

INSERT INTO gpuledger.queue_usage VALUES (6, 'root.ml', 'root.ml', 296742991007);

INSERT INTO gpuledger.queues VALUES (3, 'root.ml.vision', 'root.ml.vision', '{"path":"root.ml.vision","max":{"gpu_milli/A100":4000},"guaranteed":{},"closed":false,"used":{"cpu_milli":4000,"gpu_memory_mib":50960,"gpu_milli":750,"gpu_milli/A100":750},"pending":{},"borrowed":{"cpu_milli":4000,"gpu_memory_mib":50960,"gpu_milli":750,"gpu_milli/A100":750},"totals":{"allocated":2,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":2,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.ml', 'root.ml', '{"path":"root.ml","max":{"gpu_milli":16000},"guaranteed":{"gpu_milli":2000},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":10850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.copied', 'root.copied', '{"path":"root.copied","max":{},"guaranteed":{},"closed":false,"used":{},"pending":{},"borrowed":{},"totals":{"allocated":0,"bound":0,"rolled_back":0,"released":0},"max_devices":4,"used_devices":0,"source":"kueue"}');
INSERT INTO gpuledger.queues VALUES (14, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000},"pending":{},"borrowed":{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000},"totals":{"allocated":1,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":1,"source":null}');

INSERT INTO gpuledger.rates VALUES (8, 90, '2024-12-01 00:00:00+00', 'CHF', '{"*":"1.255"}');

INSERT INTO gpuledger.segments VALUES (1, 40, 1, '2025-03-02 01:00:00+00', false, '/srv/archive', 'default-45189a2fd0d7', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a206e756c6c2c0a20202266697273745f736571223a20312c0a2020226c6173745f736571223a2034302c0a20202266697273745f74696d65223a2022323032352d30332d30315430303a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30325430313a30303a30305a222c0a20202270726576696f75735f68617368223a202230303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030222c0a2020226c6173745f68617368223a202264646532643838646237383939643636633536356561363861346561613565666561323130383161313030626639326662316531373432326265326132363664222c0a2020226576656e7473223a2022663938633738646665313934613731643761393564376138396337306466363935313339396439323461373566323161316665346561393761373834353661352e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022643037646365613863343032373561353037656463353637353439663636643039653234636235653337353762373133376533343434346265656462306630662e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202263623932646534353465393763653763653639313264316432616534633461316138333663396364333361316233303337663965393539646561303630326165222c0a20202020227265636f726473223a202236383963666230323234393738656334383865303730643438643336343866643537323839306338386331626562313933376434366133343034333230653236222c0a20202020226f75746c696e65223a202235663230653636633732366265363637656439393139636665313131336535353966393634656263653166323532623735353538363163633233666438613163222c0a2020202022746f70696373223a202261333238363038643263306231623131333133386665633162383161393734396231343365633636303230346565356532376439383832346333613738346232220a20207d0a7d0a', '\x28b52ffd6441007d0100a85b3137343037383732302c302c302c333630302c5d0900303278f822cc3986764a806900183501170200e6194002e40a0f1a', '\x45189a2f5249d914c29da261fa7e6801ad9cf92e8a5ca32dfa316302d23559ff2d981a565b93cd86e18798fb3fd719599e2ee95f571c723d6050234fa29b76d2fa03bc8189b46e724a9c58422dd1703e459b1909a5566c2e48ff57e608f67d7f8f364afa38106b8858b335ba2f101f40cb7b5ef187bb52ce69ff1c56da1a8e5e9f91cb9f329c65abb3f7f22c02af2ce11694e6ef067c4536c89cff98dde2d88d', '{-1961786316,-1614472634,-1462186878,-1457871179,-1451844500,-1443734957,-1420027668,-1406018315,-1398975686,-1125589665,-882419613,-873468471,-840924410,-692517604,-687973898,-617157533,-598005638,-568486365,-362406667,-315504442,193283968,509188906,602858026,748330808,806614799,844450134,966530261,1117045395,1163033024,1187058829,1192544153,1210500787,1366310869,1424609980,1582261655,1665441061,1702061112,1706011409}');
INSERT INTO gpuledger.segments VALUES (1, 80, 41, '2025-03-03 02:00:00+00', false, '/srv/archive', 'default-45189a2fd0d7', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a20223030303030303030303030312d3030303030303030303034302e666531363639633237386363323938313665383233303466346534303736663334646161386562366130353731666131636662323338616232303566393830622e6a736f6e222c0a20202266697273745f736571223a2034312c0a2020226c6173745f736571223a2038302c0a20202266697273745f74696d65223a2022323032352d30332d30325430323a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30335430323a30303a30305a222c0a20202270726576696f75735f68617368223a202264646532643838646237383939643636633536356561363861346561613565666561323130383161313030626639326662316531373432326265326132363664222c0a2020226c6173745f68617368223a202231623036333730366434323562623337653762316363356561616634623136623936316662616430383762313333303866613364373231356562393536663435222c0a2020226576656e7473223a2022643162626231373933656530653138613037633335663637626661343135653737386563376130646262663235653438326339363164356135376466666338622e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022356663346462366635316338626134353665616464646161383962303334646365303166666264316635663962623463306430393235656437613363356331612e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202231623834633238343034306662356234333332613465346563316135633531343262383766663732386633373666616365386635386237623762393339303536222c0a20202020227265636f726473223a202231323536306166353432663065356164633362363937656434653730623833636534363236653139313133636465626632333161363637326230666134363663222c0a20202020226f75746c696e65223a202236326264646435376161663962356437323163373964306262323161653364383934616564626165613165623632306562316437636634623666623634623837222c0a2020202022746f70696373223a202235323038376135666463656334333430346265383534306138646130393830653936343763306438343837363930373730386162396466373530633332646163220a20207d0a7d0a', '\x28b52ffd643800650100905b3137343038383038302c302c333630305d0900612102a407e4c5262082033f158069c32e06005c328004f10fe1a8', '\x7f6a224c352c4c5db5903272169958ee3290947535510e4b844b744ac8229bec7c1c28630802101e07bbed6dec5811b7c446ed283a93719d792e24ac6579bd66082ee7122aeb6f89e7c139fb85d075a37ec068450114b1f19b27196213de7bcd77fb595755f2291dc8355b59d24febf1417ca2938e46d09a03f2a76675d153d27df401ad55a6652a24283ee69b65bf3508f24d0ab466e56bf73cd8d01b063706', '{-1839399202,-1614472634,-1462186878,-1451844500,-1443734957,-1406018315,-1398975686,-1382557177,-1327989388,-1114998903,-960789082,-840924410,-692517604,-687973898,-628036975,-617157533,-598005638,-578845624,-497467979,-351073389,-335841368,-315504442,167234550,193283968,315551338,509188906,602858026,748330808,806614799,839864125,844450134,966530261,1117045395,1121246878,1134148395,1163033024,1187058829,1210500787,1366310869,1424609980,1611345377,1665441061,1702061112,1879195851,1900987370}');
INSERT INTO gpuledger.segments VALUES (1, 110, 81, '2025-03-03 20:00:00+00', false, '/srv/archive', 'default-45189a2fd0d7', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a20223030303030303030303034312d3030303030303030303038302e653436376466376264663063653266323765366662653466386266373636333061663834666337343963333465323462626438356635393933623962323236612e6a736f6e222c0a20202266697273745f736571223a2038312c0a2020226c6173745f736571223a203131302c0a20202266697273745f74696d65223a2022323032352d30332d30335430333a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30335432303a30303a30305a222c0a20202270726576696f75735f68617368223a202231623036333730366434323562623337653762316363356561616634623136623936316662616430383762313333303866613364373231356562393536663435222c0a2020226c6173745f68617368223a202261386566396465656631623037373337623436626336646636643564336666333834663038363661373761376561363365363765643237396461373663313663222c0a2020226576656e7473223a2022373234323862333263623437616534326132313330633462333835636236643237353437616134373762323532383662653066313834336637306138356336392e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022356664666632613662643238386165303766313364623836663464336635316536343830333634616461373836333465356330643430636131353961363861312e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202263393838653964626337336331633362643134626666313439383835383434373861396233623838393333363863363461343735303730653931386134326366222c0a20202020227265636f726473223a202265373338383338643961326161366438646539313132636137333263653235656136393134643035393066333263396237616531643066613636393566363231222c0a20202020226f75746c696e65223a202236656632633832646166616133616430613364646134396137626130363361353065396533663166353963633061636534353362336262393565643763366636222c0a2020202022746f70696373223a202234303363393933326136323861383631623031336233303365326563633230363739316561333961386338376466383663343664393961663033393836316463220a20207d0a7d0a', '\x28b52ffd24e5350100705b3137343039373038302c33365d09000027bc3302980798ea819e208003300d70292303486c4aa49f', '\xbc52bde7bcb624cee3679cc3859b92ab408dadf8d70829967589e3faf0bf1de467354ab4abd2a1b6f5ab69e12eebeb3cfd198708ef9b48eafcd372709b95250c283e58b6d25026e1a204225c1603ac29c789f7da320ff1a5cb819ed6f56c02acc4a44e116f283590488efdb3edb3f23c62a03610a8ef9dee', '{-2032826431,-1614472634,-1539704185,-1521530540,-1467635680,-1451844500,-1443734957,-1442785755,-1420027668,-1403670480,-1398975686,-1382557177,-1337125680,-1114998903,-1019540684,-896710881,-840924410,-687973898,-660995785,-628036975,-615350106,-415337314,-40302880,327405346,748330808,816616415,1113313564,1117045395,1210500787,1366310869,1582261655,1611345377,1665441061,1702061112,1706011409,1735113998,1975022365}');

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

INSERT INTO gpuledger.statements VALUES (8, '2025-03', 'Europe/Zurich', '{"month":"2025-03","tz":"Europe/Zurich","closed":true,"seq":112,"hash":"014a565b1fb3f756ed6431b2281f17d81216768c8d66c562d5538c2a02a82da7","currency":"CHF","total":"10579.56","lines":[{"queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0,"label":null},{"queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null},{"queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null}],"adjustments":[],"unpriced":[],"start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","until":"2025-03-31T22:00:00Z","billable":true,"queue":null,"by":null}');

INSERT INTO gpuledger.terms VALUES (1, 1, 'http://127.0.0.1:26765', '2026-12-31 05:36:08.332862+00', 0);
INSERT INTO gpuledger.terms VALUES (1, 2, 'http://127.0.0.1:26765', '2026-12-31 05:36:11.58867+00', 53);
INSERT INTO gpuledger.terms VALUES (2, 1, 'http://127.0.0.1:26765', '2026-12-31 05:36:11.910982+00', 0);

INSERT INTO gpuledger.tokens VALUES ('0d793a2f1b7e9ca6', '\x3e643ba8746a3cff9b864a7d85e07efa1882752a7643ce5cdfbc1450c79d09d0', 'admin', 'admin', NULL, NULL, '2026-12-31 05:36:08.325645+00', 'gpuledger', NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('2a174d61383d8291', '\x4887ee0e9da2cca3b30b6807941bb8fc105906f7c749a10936b15b85dcbde5a0', 'operator', 'admin', NULL, NULL, '2026-12-31 05:36:11.941482+00', 'admin', NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('3366b2371b51ef43', '\x8f19313bde76bc564fc6b8abe263e741ab3c58841adf3c1e286d9762fd7417dd', 'ml', 'user', 'default', 'root.ml', '2026-12-31 05:36:11.944062+00', 'admin', '2999-01-01 00:00:00+00', NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('7e8536b0eebc5953', '\xabf413daa915f60aaecfdf249b664dfb045a43f027edfc19ae10667c751ef3a4', 'former', 'scheduler', NULL, NULL, '2026-12-31 05:36:11.946507+00', 'admin', NULL, '2026-12-31 05:36:11.948934+00', 'admin');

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
    ADD CONSTRAINT id_records_pkey PRIMARY KEY (cluster, segment, first_id);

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

CREATE TRIGGER generations_keep_their_format BEFORE UPDATE OF serving ON gpuledger.generations FOR EACH ROW WHEN (new.serving) EXECUTE FUNCTION gpuledger.refuse_older_swap();

CREATE TRIGGER id_records_are_kept BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON gpuledger.id_records FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.keep_for_the_archive();

ALTER TABLE gpuledger.id_records ENABLE ALWAYS TRIGGER id_records_are_kept;

CREATE TRIGGER segments_are_kept BEFORE INSERT OR DELETE OR UPDATE OR TRUNCATE ON gpuledger.segments FOR EACH STATEMENT EXECUTE FUNCTION gpuledger.keep_for_the_archive();

ALTER TABLE gpuledger.segments ENABLE ALWAYS TRIGGER segments_are_kept;
