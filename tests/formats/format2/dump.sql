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

INSERT INTO gpuledger.allocations VALUES (5, 'done', 10, false, false, false, 'released', 'root.ml', 'n1', '{n1-0}', NULL, NULL, NULL, '{"id":"done","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2025-03-01T04:00:00Z","asked_by":"admin","attempt":1,"owner":"scheduler-1","node":"n1","devices":["n1-0"],"grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-01T04:00:00Z","bound_at":"2025-03-01T05:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"completed","errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'train', 14, true, false, false, 'bound', 'root.ml', 'n1', '{n1-0}', NULL, '訓練 «é» 🚀 ''a'' "b" \ %s	
 ', '{"équipe": "訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}', '{"id":"train","name":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","queue":"root.ml","application":null,"labels":{"équipe":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-01T07:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-0"],"grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-01T07:00:00Z","bound_at":"2025-03-01T09:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'share-b', 18, true, false, false, 'allocated', 'root.ml.vision', 'n1', '{n1-1}', NULL, NULL, NULL, '{"id":"share-b","name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":500,"memory_mib":null,"models":null},"state":"allocated","asked_at":"2025-03-01T11:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-1"],"grants":[{"device":"n1-1","model":"A100","milli":500,"memory_mib":40960}],"granted_at":"2025-03-01T11:00:00Z","bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'slice', 22, true, false, false, 'bound', 'root.ml', 'n2', '{n2-mig0,n2-0}', NULL, NULL, NULL, '{"id":"slice","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":["A100-3g.40gb"]},"state":"bound","asked_at":"2025-03-01T13:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n2","devices":["n2-mig0"],"grants":[{"device":"n2-mig0","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"granted_at":"2025-03-01T13:00:00Z","bound_at":"2025-03-01T14:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'owes', 27, true, true, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"owes","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-01T15:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":["volumes"],"reason":"bind_failed","errors":["訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'gang-0', 33, true, false, false, 'bound', 'root.ml', 'n2', '{n2-mig1,n2-0}', 'gang', NULL, NULL, '{"id":"gang-0","name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-01T20:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n2","devices":["n2-mig1"],"grants":[{"device":"n2-mig1","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"granted_at":"2025-03-01T20:00:00Z","bound_at":"2025-03-01T21:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'waits', 44, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"waits","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{"zone":"Zürich"},"resources":{"cpu_milli":2000},"gpus":{"count":8,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-02T04:00:00Z","asked_by":"admin","attempt":0,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'sick', 52, false, false, false, 'released', 'root.ml', 'n4', '{n4-mig,n4-2}', NULL, NULL, NULL, '{"id":"sick","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2025-03-02T08:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n4","devices":["n4-mig"],"grants":[{"device":"n4-mig","model":"A100-3g.40gb","milli":1000,"memory_mib":0,"parent":"n4-2"}],"granted_at":"2025-03-02T08:00:00Z","bound_at":"2025-03-02T08:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"stopped","errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'share-a', 65, true, false, false, 'releasing', 'root.ml.vision', 'n1', '{n1-1}', NULL, NULL, NULL, '{"id":"share-a","name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":250,"memory_mib":10000,"models":null},"state":"releasing","asked_at":"2025-03-01T10:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-1"],"grants":[{"device":"n1-1","model":"A100","milli":250,"memory_mib":10000}],"granted_at":"2025-03-01T10:00:00Z","bound_at":"2025-03-01T12:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"preempted","errors":[],"by":"waits","expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'corrected', 84, false, false, false, 'released', 'root.ml', 'n4', '{n4-1}', NULL, NULL, NULL, '{"id":"corrected","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2025-03-02T07:00:00Z","asked_by":"admin","attempt":2,"owner":null,"node":"n4","devices":["n4-1"],"grants":[{"device":"n4-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-02T07:00:00Z","bound_at":"2025-03-02T07:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"stopped","errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'gang-1', 34, true, false, false, 'binding', 'root.ml', 'n2', '{n2-1}', 'gang', NULL, NULL, '{"id":"gang-1","name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"binding","asked_at":"2025-03-01T20:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n2","devices":["n2-1"],"grants":[{"device":"n2-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-01T20:00:00Z","bound_at":null,"assumed":false,"conflicted":false,"steps":["network"],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'intruder', 36, true, false, false, 'bound', 'root.ml', 'n1', '{n1-0}', NULL, NULL, NULL, '{"id":"intruder","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-01T23:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-0"],"grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-01T23:00:00Z","bound_at":"2025-03-01T23:00:00Z","assumed":false,"conflicted":true,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'first', 54, false, false, false, 'released', 'root.ml', 'n1', '{n1-3}', NULL, NULL, NULL, '{"id":"first","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2025-03-02T00:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-3"],"grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-02T00:00:00Z","bound_at":"2025-03-02T00:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"stopped","errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'second', 55, true, false, false, 'bound', 'root.ml', 'n1', '{n1-3}', NULL, NULL, NULL, '{"id":"second","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-02T01:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-3"],"grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-02T01:00:00Z","bound_at":"2025-03-02T01:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'revived', 56, true, false, true, 'bound', 'root.ml', 'n1', '{n1-4}', NULL, NULL, NULL, '{"id":"revived","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-02T02:00:00Z","asked_by":"admin","attempt":2,"owner":null,"node":"n1","devices":["n1-4"],"grants":[{"device":"n1-4","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-02T11:00:00Z","bound_at":"2025-03-02T11:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'guessed', 60, true, false, false, 'bound', 'root.ml', 'n1', '{n1-5}', NULL, NULL, NULL, '{"id":"guessed","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-02T12:00:00Z","asked_by":"admin","attempt":2,"owner":null,"node":"n1","devices":["n1-5"],"grants":[{"device":"n1-5","model":"A100","milli":100,"memory_mib":8192}],"granted_at":"2025-03-02T13:00:00Z","bound_at":"2025-03-02T13:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'retried', 64, true, false, false, 'allocated', 'root.ml', 'n1', '{n1-2}', NULL, NULL, NULL, '{"id":"retried","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"allocated","asked_at":"2025-03-02T14:00:00Z","asked_by":"admin","attempt":2,"owner":null,"node":"n1","devices":["n1-2"],"grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-02T16:00:00Z","bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'job-0', 72, false, false, false, 'released', 'root.ml', 'n3', '{n3-0}', 'job', NULL, NULL, '{"id":"job-0","name":null,"queue":"root.ml","application":"job","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2025-03-02T19:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n3","devices":["n3-0"],"grants":[{"device":"n3-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-02T19:00:00Z","bound_at":"2025-03-02T19:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"node_removed","errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'seen', 87, true, false, false, 'bound', 'root.ml', 'n4', '{n4-0}', NULL, NULL, NULL, '{"id":"seen","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-03T06:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n4","devices":["n4-0"],"grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-03T06:00:00Z","bound_at":"2025-03-03T06:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'moved', 86, true, false, false, 'allocated', 'root.ml', 'n4', '{n4-1}', NULL, NULL, NULL, '{"id":"moved","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"allocated","asked_at":"2025-03-01T06:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n4","devices":["n4-1"],"grants":[{"device":"n4-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-03T04:00:00Z","bound_at":null,"assumed":true,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'overlapped', 88, false, false, false, 'released', 'root.ml', 'n1', '{n1-0}', NULL, NULL, NULL, '{"id":"overlapped","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2025-02-28T00:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-0"],"grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-02-28T00:00:00Z","bound_at":"2025-02-28T00:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"stopped","errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'long-gone', 89, false, false, false, 'released', 'root.ml', 'n9', '{n9-mig,n9-0}', NULL, NULL, NULL, '{"id":"long-gone","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2024-12-31T12:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n9","devices":["n9-mig"],"grants":[{"device":"n9-mig","model":null,"milli":1000,"memory_mib":10240,"parent":"n9-0"}],"granted_at":"2024-12-31T12:00:00Z","bound_at":"2024-12-31T12:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"completed","errors":[],"by":null,"expires_at":null}');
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

INSERT INTO gpuledger.events VALUES (1, 1, '2025-03-01 00:00:00+00', 'node.declared', 'n1', 'n1', '{n1-0,n1-1,n1-2,n1-3,n1-4,n1-5}', NULL, NULL, '\xb6a9bc20c364922577b3cdad8cf6eb79ef1996526f45ba589d759175b8931a01', '{"seq":1,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T05:48:03.330858Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n1","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-4","index":4,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-5","index":5,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 2, '2025-03-01 00:00:00+00', 'node.declared', 'n2', 'n2', '{n2-0,n2-1,n2-2,n2-3,n2-mig0,n2-mig1}', NULL, NULL, '\x0ad8d7c81488167f429c49687a222dfdfd3feed7e5946211bf996ea02b8ff1ba', '{"seq":2,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T05:48:03.330858Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n2","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n2-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-mig0","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0"},{"id":"n2-mig1","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0"}]}}');
INSERT INTO gpuledger.events VALUES (1, 3, '2025-03-01 00:00:00+00', 'node.declared', 'n3', 'n3', '{n3-0}', NULL, NULL, '\x6dc6703c9d6c406a55c1b5aa35c32603b4e2e44b19aacdbe46923c96f77a03ba', '{"seq":3,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T05:48:03.330858Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n3","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n3-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 4, '2025-03-01 01:00:00+00', 'queue.declared', 'root.ml', NULL, NULL, 'root.ml', NULL, '\x896c4d5b93eb0b7c7ce6ded0bf61b52dfa7955d12175880334ccee1837e2bec8', '{"seq":4,"epoch":1,"time":"2025-03-01T01:00:00Z","recorded_at":"2026-12-31T05:48:03.340792Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.ml","max":{"gpu_milli":16000},"guaranteed":{"gpu_milli":2000},"closed":false}}');
INSERT INTO gpuledger.events VALUES (1, 5, '2025-03-01 02:00:00+00', 'queue.declared', 'root.ml.vision', NULL, NULL, 'root.ml.vision', NULL, '\x61313787427a40a5005e9f08eedbd76be71e72c1f9a9de098d2416a73473eb40', '{"seq":5,"epoch":1,"time":"2025-03-01T02:00:00Z","recorded_at":"2026-12-31T05:48:03.347134Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.ml.vision","max":{"gpu_milli/A100":4000},"guaranteed":{},"closed":false}}');
INSERT INTO gpuledger.events VALUES (1, 6, '2025-03-01 03:00:00+00', 'queue.declared', 'root.old', NULL, NULL, 'root.old', NULL, '\x09b5709e363905fd08c05795b9f3e60ab5d9d34be75ad8fc26d27ff73cd5174e', '{"seq":6,"epoch":1,"time":"2025-03-01T03:00:00Z","recorded_at":"2026-12-31T05:48:03.351354Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.old","max":{},"guaranteed":{},"closed":true}}');
INSERT INTO gpuledger.events VALUES (1, 7, '2025-03-01 04:00:00+00', 'allocation.asked', 'done', NULL, NULL, 'root.ml', NULL, '\xbeb025d97c0574e754c4c81f677d58dada3aeaa62748ffc6489bf2ad6418a22b', '{"seq":7,"epoch":1,"time":"2025-03-01T04:00:00Z","recorded_at":"2026-12-31T05:48:03.357325Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"done","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 8, '2025-03-01 04:00:00+00', 'allocation.allocated', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\x7c8f2fc92c6869a47ecc184ba80ec5ff107335b3db43e78fdf97d89921b7164e', '{"seq":8,"epoch":1,"time":"2025-03-01T04:00:00Z","recorded_at":"2026-12-31T05:48:03.357325Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"done","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":"scheduler-1","expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 9, '2025-03-01 05:00:00+00', 'allocation.bound', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\xe432b4c55c3e7c7aae0fb41a7c93eb75bac9ae164b5b73fe26de29e0519f5e53', '{"seq":9,"epoch":1,"time":"2025-03-01T05:00:00Z","recorded_at":"2026-12-31T05:48:03.362974Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"done","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 10, '2025-03-01 06:00:00+00', 'allocation.released', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\xf88a75843272675642df25b5a12d8868f6e013d76455879ce97b84d2f6cda2a0', '{"seq":10,"epoch":1,"time":"2025-03-01T06:00:00Z","recorded_at":"2026-12-31T05:48:03.366937Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"done","attempt":1,"reason":"completed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 11, '2025-03-01 07:00:00+00', 'allocation.asked', 'train', NULL, NULL, 'root.ml', NULL, '\x5a29f8a1a750539225a6d6b7a4cde6c9a08d057d71a19d15dab3c65fc509543c', '{"seq":11,"epoch":1,"time":"2025-03-01T07:00:00Z","recorded_at":"2026-12-31T05:48:03.372312Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"train","ask":{"name":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","queue":"root.ml","application":null,"labels":{"équipe":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 12, '2025-03-01 07:00:00+00', 'allocation.allocated', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\x9c5cdc00fac4e94fda0c867ff507dfd5c4adc839ec2ae51f37bd5b463146ab3a', '{"seq":12,"epoch":1,"time":"2025-03-01T07:00:00Z","recorded_at":"2026-12-31T05:48:03.372312Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"train","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 13, '2025-03-01 08:00:00+00', 'allocation.prebound', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\xf7af0b76bec840af7468764f37452849a2e5412906edee09d2cd453207e0bd41', '{"seq":13,"epoch":1,"time":"2025-03-01T08:00:00Z","recorded_at":"2026-12-31T05:48:03.375656Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"train","attempt":1,"steps":["volumes"]}}');
INSERT INTO gpuledger.events VALUES (1, 14, '2025-03-01 09:00:00+00', 'allocation.bound', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\x813e34c9c1ea6bf2ea53f4f6205ba4ff61f15aafe0deceb83327c3b974bfd4c5', '{"seq":14,"epoch":1,"time":"2025-03-01T09:00:00Z","recorded_at":"2026-12-31T05:48:03.378359Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"train","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 15, '2025-03-01 10:00:00+00', 'allocation.asked', 'share-a', NULL, NULL, 'root.ml.vision', NULL, '\x4f443574585aba7faa7f4511a24594d0f7e9a0496d21badd62ce8504133db958', '{"seq":15,"epoch":1,"time":"2025-03-01T10:00:00Z","recorded_at":"2026-12-31T05:48:03.382606Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"share-a","ask":{"name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":250,"memory_mib":10000,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 16, '2025-03-01 10:00:00+00', 'allocation.allocated', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\xad706981c850cbd6359013a43185bc8f166858bcf9b3b02a9e95b0edc4211a25', '{"seq":16,"epoch":1,"time":"2025-03-01T10:00:00Z","recorded_at":"2026-12-31T05:48:03.382606Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"share-a","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":250,"memory_mib":10000}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 17, '2025-03-01 11:00:00+00', 'allocation.asked', 'share-b', NULL, NULL, 'root.ml.vision', NULL, '\x67a3435d9e9f8337925258120e8162969d975ddcf4cbe42967f090c83177291f', '{"seq":17,"epoch":1,"time":"2025-03-01T11:00:00Z","recorded_at":"2026-12-31T05:48:03.386740Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"share-b","ask":{"name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":500,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 18, '2025-03-01 11:00:00+00', 'allocation.allocated', 'share-b', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\xdaf3b3512d7c352726083e5362d5d9aa127e4a50e6f7afbdb54c5e4139917258', '{"seq":18,"epoch":1,"time":"2025-03-01T11:00:00Z","recorded_at":"2026-12-31T05:48:03.386740Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"share-b","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":500,"memory_mib":40960}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 22, '2025-03-01 14:00:00+00', 'allocation.bound', 'slice', 'n2', '{n2-mig0,n2-0}', 'root.ml', NULL, '\x1ad5a0e5814dad3cc408bb3f07fa858a48abf9241c6376df0ddbfd553863758e', '{"seq":22,"epoch":1,"time":"2025-03-01T14:00:00Z","recorded_at":"2026-12-31T05:48:03.400591Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"slice","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 23, '2025-03-01 15:00:00+00', 'allocation.asked', 'owes', NULL, NULL, 'root.ml', NULL, '\x4d4687c21fc608930107d747bf4c433228c067a3746e52f68f0892535235fd55', '{"seq":23,"epoch":1,"time":"2025-03-01T15:00:00Z","recorded_at":"2026-12-31T05:48:03.403713Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"owes","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 24, '2025-03-01 15:00:00+00', 'allocation.allocated', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\x2df3e16640edcca3240596ce5c7c33a3cf722e734c4d5b5b6b46008f828fa90b', '{"seq":24,"epoch":1,"time":"2025-03-01T15:00:00Z","recorded_at":"2026-12-31T05:48:03.403713Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"owes","attempt":1,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 26, '2025-03-01 17:00:00+00', 'allocation.rolled_back', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\x51bcf4bc52740b10e759426f75d8b688626c4f7abdcc42735a0ada633fafb1cf', '{"seq":26,"epoch":1,"time":"2025-03-01T17:00:00Z","recorded_at":"2026-12-31T05:48:03.409473Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"owes","attempt":1,"reason":"bind_failed","errors":["訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "]}}');
INSERT INTO gpuledger.events VALUES (1, 33, '2025-03-01 21:00:00+00', 'allocation.bound', 'gang-0', 'n2', '{n2-mig1,n2-0}', 'root.ml', 'gang', '\xaaafbcb809742a73bbb4b912376ec73388e265ca740372c18ecf0e71c02659e8', '{"seq":33,"epoch":1,"time":"2025-03-01T21:00:00Z","recorded_at":"2026-12-31T05:48:03.427967Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"gang-0","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 43, '2025-03-02 03:00:00+00', 'allocation.released', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\x7ac334609f2f4e5c8c3893c2e6bf6841b1802d701c82f61265f2674d1398e3de', '{"seq":43,"epoch":1,"time":"2025-03-02T03:00:00Z","recorded_at":"2026-12-31T05:48:03.452250Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"revived","attempt":1,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 44, '2025-03-02 04:00:00+00', 'allocation.asked', 'waits', NULL, NULL, 'root.ml', NULL, '\x379e5c44aba5ee6a97cbc8d1e83ecc612e41281c29f2d3fac3dbef8e2c19b9b6', '{"seq":44,"epoch":1,"time":"2025-03-02T04:00:00Z","recorded_at":"2026-12-31T05:48:03.455590Z","actor":"admin","type":"allocation.asked","version":1,"last":true,"data":{"id":"waits","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{"zone":"Zürich"},"resources":{"cpu_milli":2000},"gpus":{"count":8,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 46, '2025-03-02 06:00:00+00', 'queue.declared', 'root.copied', NULL, NULL, 'root.copied', NULL, '\x528cc594cd5b85615f665d1111ece497c1ebeeb8524ae09d6bad680f49914562', '{"seq":46,"epoch":1,"time":"2025-03-02T06:00:00Z","recorded_at":"2026-12-31T05:48:03.461548Z","actor":"admin","type":"queue.declared","version":2,"last":true,"data":{"id":"root.copied","max":{},"guaranteed":{},"closed":false,"max_devices":4,"source":"kueue"}}');
INSERT INTO gpuledger.events VALUES (1, 47, '2025-03-02 07:00:00+00', 'allocation.asked', 'corrected', NULL, NULL, 'root.ml', NULL, '\x8bee5fafcf1c65a366e0a157fdca767f5e696a0e359a9221eff266baa2c6e12a', '{"seq":47,"epoch":1,"time":"2025-03-02T07:00:00Z","recorded_at":"2026-12-31T05:48:03.464625Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"corrected","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 48, '2025-03-02 07:00:00+00', 'allocation.adopted', 'corrected', 'n4', '{n4-0}', 'root.ml', NULL, '\x6f959dac6ad44fbd0ef9e70e6b49e3c52c933808640dd83d15dafd1de1c1934b', '{"seq":48,"epoch":1,"time":"2025-03-02T07:00:00Z","recorded_at":"2026-12-31T05:48:03.464625Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"corrected","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":true,"started_at":"2025-03-02T07:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 49, '2025-03-02 08:00:00+00', 'allocation.asked', 'sick', NULL, NULL, 'root.ml', NULL, '\x7f40b00fa94b5fdda5310e72363961c85debef1d952ff78e2407e6d3c4bb5db5', '{"seq":49,"epoch":1,"time":"2025-03-02T08:00:00Z","recorded_at":"2026-12-31T05:48:03.468045Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"sick","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 50, '2025-03-02 08:00:00+00', 'allocation.adopted', 'sick', 'n4', '{n4-mig,n4-2}', 'root.ml', NULL, '\x2e1ec872a896bacb80800d2bd2d07ad9c54595c579e1f69b9d345c35e277c6da', '{"seq":50,"epoch":1,"time":"2025-03-02T08:00:00Z","recorded_at":"2026-12-31T05:48:03.468045Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"sick","attempt":1,"node":"n4","grants":[{"device":"n4-mig","model":"A100-3g.40gb","milli":1000,"memory_mib":0,"parent":"n4-2"}],"assumed":false,"started_at":"2025-03-02T08:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 19, '2025-03-01 12:00:00+00', 'allocation.bound', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\x1746f236304467702c16a03f1424c573b1bece95e45746848e6a2f83979123a5', '{"seq":19,"epoch":1,"time":"2025-03-01T12:00:00Z","recorded_at":"2026-12-31T05:48:03.389804Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"share-a","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 20, '2025-03-01 13:00:00+00', 'allocation.asked', 'slice', NULL, NULL, 'root.ml', NULL, '\x7186379a74f4a466945c98e247555115009fc5915659e55a346c8f29fa73b475', '{"seq":20,"epoch":1,"time":"2025-03-01T13:00:00Z","recorded_at":"2026-12-31T05:48:03.395501Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"slice","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":["A100-3g.40gb"]}}}}');
INSERT INTO gpuledger.events VALUES (1, 21, '2025-03-01 13:00:00+00', 'allocation.allocated', 'slice', 'n2', '{n2-mig0,n2-0}', 'root.ml', NULL, '\x2c5a66c7925e67c60221edb200b2e692c29ad40332bbeb06d831d0cc14a26888', '{"seq":21,"epoch":1,"time":"2025-03-01T13:00:00Z","recorded_at":"2026-12-31T05:48:03.395501Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"slice","attempt":1,"node":"n2","grants":[{"device":"n2-mig0","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 25, '2025-03-01 16:00:00+00', 'allocation.prebound', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\xabf350963da33ace9ac6f27e914ee15e70c266d930346de6876d71ef0d700b51', '{"seq":25,"epoch":1,"time":"2025-03-01T16:00:00Z","recorded_at":"2026-12-31T05:48:03.406751Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"owes","attempt":1,"steps":["volumes","claims"]}}');
INSERT INTO gpuledger.events VALUES (1, 27, '2025-03-01 18:00:00+00', 'allocation.undone', 'owes', NULL, NULL, 'root.ml', NULL, '\xba61b978032115f1703cf8edfae1843f8609061639a9eb3e09f92c6a2749d1f7', '{"seq":27,"epoch":1,"time":"2025-03-01T18:00:00Z","recorded_at":"2026-12-31T05:48:03.414430Z","actor":"admin","type":"allocation.undone","version":1,"last":true,"data":{"id":"owes","attempt":1,"step":"claims"}}');
INSERT INTO gpuledger.events VALUES (1, 28, '2025-03-01 19:00:00+00', 'application.declared', 'gang', NULL, NULL, 'root.ml', 'gang', '\xd5b550611329ba158a24ec869a9aa3371955a11cdc619103d8b7469e08f7b6b4', '{"seq":28,"epoch":1,"time":"2025-03-01T19:00:00Z","recorded_at":"2026-12-31T05:48:03.418464Z","actor":"admin","type":"application.declared","version":1,"last":true,"data":{"id":"gang","queue":"root.ml","min_members":2}}');
INSERT INTO gpuledger.events VALUES (1, 29, '2025-03-01 20:00:00+00', 'allocation.asked', 'gang-0', NULL, NULL, 'root.ml', 'gang', '\xb28c09bffda14e19098ee200ad8f46e5d2e79e61c7228ccc4a6c234001095432', '{"seq":29,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T05:48:03.422329Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"gang-0","ask":{"name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 30, '2025-03-01 20:00:00+00', 'allocation.allocated', 'gang-0', 'n2', '{n2-mig1,n2-0}', 'root.ml', 'gang', '\x04007a7e0cff3b2b09c40408fdf2895090ea719043142a831bc77bc9e5b2a2ba', '{"seq":30,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T05:48:03.422329Z","actor":"admin","type":"allocation.allocated","version":1,"last":false,"data":{"id":"gang-0","attempt":1,"node":"n2","grants":[{"device":"n2-mig1","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 31, '2025-03-01 20:00:00+00', 'allocation.asked', 'gang-1', NULL, NULL, 'root.ml', 'gang', '\x4a8329dff96480c563452b9a6d41b65a3d1ac773da78e197b01ed6f3e9613058', '{"seq":31,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T05:48:03.422329Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"gang-1","ask":{"name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 32, '2025-03-01 20:00:00+00', 'allocation.allocated', 'gang-1', 'n2', '{n2-1}', 'root.ml', 'gang', '\x472eed217794d2df0f2220ccfabe2deaafd8811f62e19b5af2cb74fdef9078b6', '{"seq":32,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T05:48:03.422329Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"gang-1","attempt":1,"node":"n2","grants":[{"device":"n2-1","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 34, '2025-03-01 22:00:00+00', 'allocation.prebound', 'gang-1', 'n2', '{n2-1}', 'root.ml', 'gang', '\x81444952862014be242b2bc6464e52e5158684a12f42ceb48cd688538f848820', '{"seq":34,"epoch":1,"time":"2025-03-01T22:00:00Z","recorded_at":"2026-12-31T05:48:03.431788Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"gang-1","attempt":1,"steps":["network"]}}');
INSERT INTO gpuledger.events VALUES (1, 35, '2025-03-01 23:00:00+00', 'allocation.asked', 'intruder', NULL, NULL, 'root.ml', NULL, '\x1bf6e906d3f43f5d71ed64f32e2fd278c6ff7b75ebf90a1e9af26c6708acbd68', '{"seq":35,"epoch":1,"time":"2025-03-01T23:00:00Z","recorded_at":"2026-12-31T05:48:03.434941Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"intruder","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 36, '2025-03-01 23:00:00+00', 'allocation.conflicted', 'intruder', 'n1', '{n1-0}', 'root.ml', NULL, '\x115cc92b00a4afb1421a8537f662d697fa26087d59ca14a4520774c1775d06ca', '{"seq":36,"epoch":1,"time":"2025-03-01T23:00:00Z","recorded_at":"2026-12-31T05:48:03.434941Z","actor":"admin","type":"allocation.conflicted","version":1,"last":true,"data":{"id":"intruder","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-01T23:00:00Z","ask":null,"revival":null,"holders":["train"]}}');
INSERT INTO gpuledger.events VALUES (1, 37, '2025-03-02 00:00:00+00', 'allocation.asked', 'first', NULL, NULL, 'root.ml', NULL, '\x170d4d1d41dd5e088a124db58cd77b4c4361e3e894c8e1986722ad925f7ff7ae', '{"seq":37,"epoch":1,"time":"2025-03-02T00:00:00Z","recorded_at":"2026-12-31T05:48:03.441549Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"first","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 38, '2025-03-02 00:00:00+00', 'allocation.adopted', 'first', 'n1', '{n1-3}', 'root.ml', NULL, '\x3f233d60a13d365bedf83bab0a267a51936b04810ad0884978ff08dab2d014a9', '{"seq":38,"epoch":1,"time":"2025-03-02T00:00:00Z","recorded_at":"2026-12-31T05:48:03.441549Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"first","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T00:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 39, '2025-03-02 01:00:00+00', 'allocation.asked', 'second', NULL, NULL, 'root.ml', NULL, '\x7d9348f8afaa1eb021e1785abbfbf1179083016669083687f1b189e3fe2bc675', '{"seq":39,"epoch":1,"time":"2025-03-02T01:00:00Z","recorded_at":"2026-12-31T05:48:03.445370Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"second","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 40, '2025-03-02 01:00:00+00', 'allocation.conflicted', 'second', 'n1', '{n1-3}', 'root.ml', NULL, '\x43b7e2f7c129f865b5f5bcc197e85b0d8bdd4ccbdd5b75c9f2a0c187ee09da16', '{"seq":40,"epoch":1,"time":"2025-03-02T01:00:00Z","recorded_at":"2026-12-31T05:48:03.445370Z","actor":"admin","type":"allocation.conflicted","version":1,"last":true,"data":{"id":"second","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T01:00:00Z","ask":null,"revival":null,"holders":["first"]}}');
INSERT INTO gpuledger.events VALUES (1, 41, '2025-03-02 02:00:00+00', 'allocation.asked', 'revived', NULL, NULL, 'root.ml', NULL, '\x9b38193c1027d721f10c6b617a7a19cef0203014cad3e5e0d38b25cbf3724770', '{"seq":41,"epoch":1,"time":"2025-03-02T02:00:00Z","recorded_at":"2026-12-31T05:48:03.449093Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"revived","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 42, '2025-03-02 02:00:00+00', 'allocation.adopted', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\x74e5a6b14bd8e520ef567271b3e88ac4431e12fa05afdc19b0ee64a6845f243b', '{"seq":42,"epoch":1,"time":"2025-03-02T02:00:00Z","recorded_at":"2026-12-31T05:48:03.449093Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"revived","attempt":1,"node":"n1","grants":[{"device":"n1-4","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T02:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 45, '2025-03-02 05:00:00+00', 'node.declared', 'n4', 'n4', '{n4-0,n4-1,n4-2,n4-mig}', NULL, NULL, '\xf40165a335cce81e677cc373fe71764875cb87c8dca8aefd9996e1289670b362', '{"seq":45,"epoch":1,"time":"2025-03-02T05:00:00Z","recorded_at":"2026-12-31T05:48:03.458873Z","actor":"admin","type":"node.declared","version":2,"last":true,"data":{"id":"n4","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-mig","index":null,"model":"A100-3g.40gb","memory_mib":null,"milli":1000,"slots":1000,"parent":"n4-2","part":0.42857142857142855}]}}');
INSERT INTO gpuledger.events VALUES (1, 51, '2025-03-02 09:00:00+00', 'device.health_changed', 'n4-2', 'n4', '{n4-2}', NULL, NULL, '\x222bc714c0cbcf00dca367ee05586a1899c02a74798022172342060aba8ed53d', '{"seq":51,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T05:48:03.470997Z","actor":"admin","type":"device.health_changed","version":1,"last":false,"data":{"id":"n4-2","healthy":false,"reason":"Xid 48"}}');
INSERT INTO gpuledger.events VALUES (1, 52, '2025-03-02 09:00:00+00', 'allocation.released', 'sick', 'n4', '{n4-mig,n4-2}', 'root.ml', NULL, '\x68587ea5864c61b83fa785a4c9320ac0fca4e76929cf186b9b7499c1170342a2', '{"seq":52,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T05:48:03.470997Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"sick","attempt":1,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 53, '2025-03-02 09:00:00+00', 'node.declared', 'n4', 'n4', '{n4-0,n4-1}', NULL, NULL, '\x8b1884c941b46438bb3151f4ef12e9278ecc4639213fc5ce5ca3dc9b9d5a3af3', '{"seq":53,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T05:48:03.470997Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n4","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 54, '2025-03-02 10:00:00+00', 'allocation.released', 'first', 'n1', '{n1-3}', 'root.ml', NULL, '\x8ba7cc69dec8a9d27c24ce80670f8940051902f655e5c1ceed0dfdd813dee873', '{"seq":54,"epoch":2,"time":"2025-03-02T10:00:00Z","recorded_at":"2026-12-31T05:48:07.943079Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"first","attempt":1,"reason":"stopped","ended_at":"2025-03-02T04:30:00.123456Z"}}');
INSERT INTO gpuledger.events VALUES (1, 55, '2025-03-02 10:00:00+00', 'allocation.resolved', 'second', 'n1', '{n1-3}', 'root.ml', NULL, '\xc3b19d06919cebcbee9ef0d44a2241bae9311be4c02d2298b187b1aa5332bd00', '{"seq":55,"epoch":2,"time":"2025-03-02T10:00:00Z","recorded_at":"2026-12-31T05:48:07.943079Z","actor":"admin","type":"allocation.resolved","version":1,"last":true,"data":{"id":"second","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 56, '2025-03-02 11:00:00+00', 'allocation.adopted', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\xfe292c5aa90a01464764ce76ccbd327197b7374fef1f467b642ff00b8fde637f', '{"seq":56,"epoch":2,"time":"2025-03-02T11:00:00Z","recorded_at":"2026-12-31T05:48:07.968539Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"revived","attempt":2,"node":"n1","grants":[{"device":"n1-4","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T11:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"revival":{"asked_at":"2025-03-02T02:00:00Z","asked_by":"admin","replaced":[1],"completed_in":null}}}');
INSERT INTO gpuledger.events VALUES (1, 57, '2025-03-02 12:00:00+00', 'allocation.asked', 'guessed', NULL, NULL, 'root.ml', NULL, '\xd06e631d0deb0715b39071b85475e31bd54bdca5b0df13a30e474c064ecad5a2', '{"seq":57,"epoch":2,"time":"2025-03-02T12:00:00Z","recorded_at":"2026-12-31T05:48:07.980606Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"guessed","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 58, '2025-03-02 12:00:00+00', 'allocation.adopted', 'guessed', 'n1', '{n1-1}', 'root.ml', NULL, '\x5f304204c8ae346030edfbc6ab4a914c51d32a570bceaeeb6dfe5f8923705976', '{"seq":58,"epoch":2,"time":"2025-03-02T12:00:00Z","recorded_at":"2026-12-31T05:48:07.980606Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"guessed","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":100,"memory_mib":8192}],"assumed":true,"started_at":"2025-03-01T12:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 59, '2025-03-02 13:00:00+00', 'allocation.superseded', 'guessed', 'n1', '{n1-1}', 'root.ml', NULL, '\x0e421eb62e0860f6abdb9043343ed74440ba088f9b86a3c09fccb8aa1a60c92e', '{"seq":59,"epoch":2,"time":"2025-03-02T13:00:00Z","recorded_at":"2026-12-31T05:48:07.996111Z","actor":"admin","type":"allocation.superseded","version":1,"last":false,"data":{"id":"guessed","attempt":1,"ended_at":"2025-03-02T13:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 60, '2025-03-02 13:00:00+00', 'allocation.adopted', 'guessed', 'n1', '{n1-5}', 'root.ml', NULL, '\xc1da66a8eedb382574bdb42a144fde16ca5821d7a9e96cf82258279a68237c6f', '{"seq":60,"epoch":2,"time":"2025-03-02T13:00:00Z","recorded_at":"2026-12-31T05:48:07.996111Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"guessed","attempt":2,"node":"n1","grants":[{"device":"n1-5","model":"A100","milli":100,"memory_mib":8192}],"assumed":false,"started_at":"2025-03-02T13:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100,"memory_mib":null,"models":null}},"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 61, '2025-03-02 14:00:00+00', 'allocation.asked', 'retried', NULL, NULL, 'root.ml', NULL, '\x79324d6b976b6c32474772d1890458090d8c22eae6bd38f0ec78b92bda52a271', '{"seq":61,"epoch":2,"time":"2025-03-02T14:00:00Z","recorded_at":"2026-12-31T05:48:08.015315Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"retried","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 62, '2025-03-02 14:00:00+00', 'allocation.allocated', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\xf232fabf150e46668b590719563b27c598d6c8de8d082e15d51e924d5cba1716', '{"seq":62,"epoch":2,"time":"2025-03-02T14:00:00Z","recorded_at":"2026-12-31T05:48:08.015315Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"retried","attempt":1,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 63, '2025-03-02 15:00:00+00', 'allocation.rolled_back', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\xaf32b1f96e3a50fd727d03b14d0a777e3f4eabe5f9edd8be8a077fc28266689c', '{"seq":63,"epoch":2,"time":"2025-03-02T15:00:00Z","recorded_at":"2026-12-31T05:48:08.031813Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"retried","attempt":1,"reason":"bind_failed","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 65, '2025-03-02 17:00:00+00', 'allocation.evicted', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\xc730ef32d633c25f638f164b6fa71d2cf51085cd9c837c7f92ca39e895bbc171', '{"seq":65,"epoch":2,"time":"2025-03-02T17:00:00Z","recorded_at":"2026-12-31T05:48:08.056846Z","actor":"admin","type":"allocation.evicted","version":1,"last":true,"data":{"id":"share-a","attempt":1,"reason":"preempted","by":"waits"}}');
INSERT INTO gpuledger.events VALUES (1, 66, '2025-03-02 18:00:00+00', 'application.declared', 'job', NULL, NULL, 'root.ml', 'job', '\xbdbae383a96c14e867b010bde526a55fafc15790a6c092310270a9a70c5fe415', '{"seq":66,"epoch":2,"time":"2025-03-02T18:00:00Z","recorded_at":"2026-12-31T05:48:08.064159Z","actor":"admin","type":"application.declared","version":1,"last":true,"data":{"id":"job","queue":"root.ml","min_members":1}}');
INSERT INTO gpuledger.events VALUES (1, 67, '2025-03-02 19:00:00+00', 'allocation.asked', 'job-0', NULL, NULL, 'root.ml', 'job', '\x82870baca6205627d5351b4d6eae317b9b3e7c15c304f041842312bbaf5b93c4', '{"seq":67,"epoch":2,"time":"2025-03-02T19:00:00Z","recorded_at":"2026-12-31T05:48:08.077490Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"job-0","ask":{"name":null,"queue":"root.ml","application":"job","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 68, '2025-03-02 19:00:00+00', 'allocation.adopted', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\xe5776431927676e55de5cf989e605a131e1d2fa112f3c07f23ee5d8bf8a1510e', '{"seq":68,"epoch":2,"time":"2025-03-02T19:00:00Z","recorded_at":"2026-12-31T05:48:08.077490Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"job-0","attempt":1,"node":"n3","grants":[{"device":"n3-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T19:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 71, '2025-03-02 21:00:00+00', 'node.status_changed', 'n3', 'n3', NULL, NULL, NULL, '\x813a030bb31462b8acb65b1d4c1628a03e1e098f8782c8783b099875d6262529', '{"seq":71,"epoch":2,"time":"2025-03-02T21:00:00Z","recorded_at":"2026-12-31T05:48:08.096731Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n3","cordoned":false,"missing":true,"reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 75, '2025-03-02 23:00:00+00', 'queue.removed', 'root.old', NULL, NULL, 'root.old', NULL, '\x5a7cef61499e704bd9a35cb0ab4d5a74d4f63b39ae63b5d3729ff571f6217f86', '{"seq":75,"epoch":2,"time":"2025-03-02T23:00:00Z","recorded_at":"2026-12-31T05:48:08.123559Z","actor":"admin","type":"queue.removed","version":1,"last":true,"data":{"id":"root.old"}}');
INSERT INTO gpuledger.events VALUES (1, 77, '2025-03-03 01:00:00+00', 'node.status_changed', 'n2', 'n2', NULL, NULL, NULL, '\x83617c700d242cae1664dc4e88cd0dc927af7c25615168b1417d488ae81f939b', '{"seq":77,"epoch":2,"time":"2025-03-03T01:00:00Z","recorded_at":"2026-12-31T05:48:08.139204Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n2","cordoned":true,"missing":false,"reason":null}}');
INSERT INTO gpuledger.events VALUES (1, 82, '2025-03-03 04:00:00+00', 'allocation.restated', 'moved', NULL, NULL, 'root.ml', NULL, '\x6aa612327e8749369d7c9cc2d5080e4dd01899d4f17b8b534aa8dc588c68f60f', '{"seq":82,"epoch":2,"time":"2025-03-03T04:00:00Z","recorded_at":"2026-12-31T05:48:08.164405Z","actor":"admin","type":"allocation.restated","version":1,"last":false,"data":{"id":"moved","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 83, '2025-03-03 04:00:00+00', 'allocation.allocated', 'moved', 'n4', '{n4-0}', 'root.ml', NULL, '\xf590e08bf42e04636e559c57391c5b3da6403ff7984531de8ce0d739a7c11a06', '{"seq":83,"epoch":2,"time":"2025-03-03T04:00:00Z","recorded_at":"2026-12-31T05:48:08.164405Z","actor":"admin","type":"allocation.allocated","version":2,"last":true,"data":{"id":"moved","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":true}}');
INSERT INTO gpuledger.events VALUES (1, 90, '2025-03-03 09:00:00+00', 'rates.set', 'CHF', NULL, NULL, NULL, NULL, '\x37d1cf30f447e09d237014ae4cf0e486e3081f3ad75ae8cac50bc98743f93d8c', '{"seq":90,"epoch":2,"time":"2025-03-03T09:00:00Z","recorded_at":"2026-12-31T05:48:08.212153Z","actor":"admin","type":"rates.set","version":1,"last":true,"data":{"id":"CHF","effective_from":"2024-12-01T00:00:00Z","per_gpu_hour":{"*":"1.255"}}}');
INSERT INTO gpuledger.events VALUES (1, 96, '2025-03-03 12:00:00+00', 'allocation.prebound', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\xfe8296a369280ccdfae1419c8ff18adb2c1e151a986a7361d7ce1a585044ee72', '{"seq":96,"epoch":2,"time":"2025-03-03T12:00:00Z","recorded_at":"2026-12-31T05:48:08.236050Z","actor":"admin","type":"allocation.prebound","version":2,"last":true,"data":{"id":"frozen","attempt":1,"steps":[],"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 97, '2025-03-03 13:00:00+00', 'allocation.asked', 'requeued', NULL, NULL, 'root.ml', NULL, '\xe86b446919405b3a9812b6db628625dbe457b67265dc9dec6c09af9b62ccfeb5', '{"seq":97,"epoch":2,"time":"2025-03-03T13:00:00Z","recorded_at":"2026-12-31T05:48:08.240567Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"requeued","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 98, '2025-03-03 13:00:00+00', 'allocation.adopted', 'requeued', 'n5', '{n5-1}', 'root.ml', NULL, '\xd195733077a7d8c35edd9c48c98964498b1bc9a358c7c87c8ecfeee58ab6dda7', '{"seq":98,"epoch":2,"time":"2025-03-03T13:00:00Z","recorded_at":"2026-12-31T05:48:08.240567Z","actor":"admin","type":"allocation.adopted","version":2,"last":true,"data":{"id":"requeued","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T13:00:00Z","ask":null,"revival":null,"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 100, '2025-03-03 15:00:00+00', 'allocation.verified', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\x40020f4383415da15777cb7e3d247f3ec5fa11e59a7c3c9920d4c194d87ee436', '{"seq":100,"epoch":2,"time":"2025-03-03T15:00:00Z","recorded_at":"2026-12-31T05:48:08.248778Z","actor":"admin","type":"allocation.verified","version":1,"last":false,"data":{"id":"frozen","attempt":1,"scheduler":"batch","term":2}}');
INSERT INTO gpuledger.events VALUES (1, 101, '2025-03-03 15:00:00+00', 'allocation.rolled_back', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\x1101745c50ff0b3ce0573ba2503861a640b50e92e509c20cc59ef9b721ace8b5', '{"seq":101,"epoch":2,"time":"2025-03-03T15:00:00Z","recorded_at":"2026-12-31T05:48:08.248778Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"frozen","attempt":1,"reason":"bind_failed","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 102, '2025-03-03 16:00:00+00', 'allocation.asked', 'urgent', NULL, NULL, 'root.ml', NULL, '\x6ff297e4d462ba1c2ed1cad8ee2ed0c88ef934e7ae301f8abc68e64796bad7d6', '{"seq":102,"epoch":2,"time":"2025-03-03T16:00:00Z","recorded_at":"2026-12-31T05:48:08.252172Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"urgent","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 103, '2025-03-03 16:00:00+00', 'allocation.prioritised', 'urgent', NULL, NULL, 'root.ml', NULL, '\x1ff6c810efead4b701a84e490aed1870013e71f7435543430d5cfbbf9d284ead', '{"seq":103,"epoch":2,"time":"2025-03-03T16:00:00Z","recorded_at":"2026-12-31T05:48:08.252172Z","actor":"admin","type":"allocation.prioritised","version":1,"last":true,"data":{"id":"urgent","priority":5}}');
INSERT INTO gpuledger.events VALUES (1, 64, '2025-03-02 16:00:00+00', 'allocation.allocated', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\xb8e808eb636510c1db3d1d4f65ebc10730cb8f3c8bb322c4b069addc33339bfc', '{"seq":64,"epoch":2,"time":"2025-03-02T16:00:00Z","recorded_at":"2026-12-31T05:48:08.047268Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"retried","attempt":2,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 69, '2025-03-02 20:00:00+00', 'application.ending', 'job', NULL, NULL, 'root.ml', 'job', '\x29598354a04eaf1088b5af52af79a98c07b979f7e69829afd804bee99c7060cb', '{"seq":69,"epoch":2,"time":"2025-03-02T20:00:00Z","recorded_at":"2026-12-31T05:48:08.086766Z","actor":"admin","type":"application.ending","version":1,"last":false,"data":{"id":"job","outcome":"failed"}}');
INSERT INTO gpuledger.events VALUES (1, 70, '2025-03-02 20:00:00+00', 'allocation.evicted', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\x870dafaf812c93129fa0f32be2b43a5442f32e5279529936e5cd06a79f8dffce', '{"seq":70,"epoch":2,"time":"2025-03-02T20:00:00Z","recorded_at":"2026-12-31T05:48:08.086766Z","actor":"admin","type":"allocation.evicted","version":1,"last":true,"data":{"id":"job-0","attempt":1,"reason":"application_ended","by":null}}');
INSERT INTO gpuledger.events VALUES (1, 72, '2025-03-02 22:00:00+00', 'allocation.released', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\x798b27918e32c053eb601acf4c701f74833e2bae7943233257783dbc2ba1df4e', '{"seq":72,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T05:48:08.107623Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"job-0","attempt":1,"reason":"node_removed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 73, '2025-03-02 22:00:00+00', 'application.ended', 'job', NULL, NULL, 'root.ml', 'job', '\xf6554b4ee0a8eea58962c14320a2a980828d2d3a0197611df640ee2d902709d0', '{"seq":73,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T05:48:08.107623Z","actor":"admin","type":"application.ended","version":1,"last":false,"data":{"id":"job","outcome":"failed"}}');
INSERT INTO gpuledger.events VALUES (1, 74, '2025-03-02 22:00:00+00', 'node.removed', 'n3', 'n3', NULL, NULL, NULL, '\xa320bcdc059bfff81ef74c487926ddb8e013fbcac85f9a2ee34ac0fe3c40c854', '{"seq":74,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T05:48:08.107623Z","actor":"admin","type":"node.removed","version":1,"last":true,"data":{"id":"n3"}}');
INSERT INTO gpuledger.events VALUES (1, 76, '2025-03-03 00:00:00+00', 'device.health_changed', 'n2-3', 'n2', '{n2-3}', NULL, NULL, '\x27a5c5d7311f3a98ee2182d6b127f5d4e3a68c60f913f5cd85199d4bf566d5fd', '{"seq":76,"epoch":2,"time":"2025-03-03T00:00:00Z","recorded_at":"2026-12-31T05:48:08.128865Z","actor":"admin","type":"device.health_changed","version":1,"last":true,"data":{"id":"n2-3","healthy":false,"reason":"Xid 79"}}');
INSERT INTO gpuledger.events VALUES (1, 78, '2025-03-03 02:00:00+00', 'allocation.superseded', 'corrected', 'n4', '{n4-0}', 'root.ml', NULL, '\x5f90c905787f16c57930e1aad7e913152410b4a797d663ae8a5aa1754405d93f', '{"seq":78,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T05:48:08.149977Z","actor":"admin","type":"allocation.superseded","version":1,"last":false,"data":{"id":"corrected","attempt":1,"ended_at":"2025-03-03T02:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 79, '2025-03-03 02:00:00+00', 'allocation.corrected', 'corrected', NULL, NULL, 'root.ml', NULL, '\x8c14f19a5c6f91818a451102cac26221a996bfbe946caab7da1b625e88af5d02', '{"seq":79,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T05:48:08.149977Z","actor":"admin","type":"allocation.corrected","version":1,"last":false,"data":{"id":"corrected","attempt":1,"first":1}}');
INSERT INTO gpuledger.events VALUES (1, 80, '2025-03-03 02:00:00+00', 'allocation.adopted', 'corrected', 'n4', '{n4-1}', 'root.ml', NULL, '\xc6e6b549e9896066330388be04c540531330581043c7ad7eca6e699ec3ec5e6e', '{"seq":80,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T05:48:08.149977Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"corrected","attempt":2,"node":"n4","grants":[{"device":"n4-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T07:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 81, '2025-03-03 03:00:00+00', 'allocation.asked', 'moved', NULL, NULL, 'root.ml', NULL, '\x8b8b2408e3d9009b816d490cf04431f47ebcc5c6a5578a945e31a5f2bd74d9ed', '{"seq":81,"epoch":2,"time":"2025-03-03T03:00:00Z","recorded_at":"2026-12-31T05:48:08.158990Z","actor":"admin","type":"allocation.asked","version":2,"last":true,"data":{"id":"moved","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":500,"memory_mib":null,"models":null}},"asked_at":"2025-03-01T06:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 84, '2025-03-03 05:00:00+00', 'allocation.released', 'corrected', 'n4', '{n4-1}', 'root.ml', NULL, '\x6493b02fdae3c6771a60fc0721361a8bac2089132e26f2fd83facff624fc319c', '{"seq":84,"epoch":2,"time":"2025-03-03T05:00:00Z","recorded_at":"2026-12-31T05:48:08.171725Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"corrected","attempt":2,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 85, '2025-03-03 06:00:00+00', 'allocation.asked', 'seen', NULL, NULL, 'root.ml', NULL, '\xb9efb2f66ecb122fff5bbaadb266a488d596981de69936e9eac8be82773d3e2b', '{"seq":85,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T05:48:08.183043Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"seen","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 86, '2025-03-03 06:00:00+00', 'allocation.moved', 'moved', 'n4', '{n4-1}', 'root.ml', NULL, '\xea47ccd7e444277418af2a9fac0c45a61bf5fe88973f022527967c4da3e72510', '{"seq":86,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T05:48:08.183043Z","actor":"admin","type":"allocation.moved","version":1,"last":false,"data":{"id":"moved","attempt":1,"grants":[{"device":"n4-1","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 87, '2025-03-03 06:00:00+00', 'allocation.adopted', 'seen', 'n4', '{n4-0}', 'root.ml', NULL, '\x5554e25d477657348e8c2d2d8e1c93b40131fbe14081077307dd6b630bdc7ee4', '{"seq":87,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T05:48:08.183043Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"seen","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T06:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 88, '2025-03-03 07:00:00+00', 'allocation.ran', 'overlapped', 'n1', '{n1-0}', 'root.ml', NULL, '\xa3645e7562f5d05d311fd5d6b5dde419a58ecc215cd00d376df9acef41f6f44b', '{"seq":88,"epoch":2,"time":"2025-03-03T07:00:00Z","recorded_at":"2026-12-31T05:48:08.195126Z","actor":"admin","type":"allocation.ran","version":1,"last":true,"data":{"id":"overlapped","attempt":1,"ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"asked_at":null,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":1.0}],"assumed":false,"started_at":"2025-02-28T00:00:00Z","ended_at":"2025-03-01T05:00:00Z","reason":"stopped"}}');
INSERT INTO gpuledger.events VALUES (1, 104, '2025-03-03 17:00:00+00', 'allocation.asked', 'stray', NULL, NULL, 'root.ml', NULL, '\x1063af414965d20d0c66ab41877087766c056a107a50f70922eb8e14f578e06b', '{"seq":104,"epoch":2,"time":"2025-03-03T17:00:00Z","recorded_at":"2026-12-31T05:48:08.256229Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"stray","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 89, '2025-03-03 08:00:00+00', 'allocation.ran', 'long-gone', 'n9', '{n9-mig,n9-0}', 'root.ml', NULL, '\x9c0fda33f9c688cf02b916337f4cf69d172a25dc6b20e8f8c0d05ff8666efa11', '{"seq":89,"epoch":2,"time":"2025-03-03T08:00:00Z","recorded_at":"2026-12-31T05:48:08.208250Z","actor":"admin","type":"allocation.ran","version":1,"last":true,"data":{"id":"long-gone","attempt":1,"ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"asked_at":null,"node":"n9","grants":[{"device":"n9-mig","model":null,"milli":1000,"memory_mib":10240,"parent":"n9-0"}],"devices":[{"id":"n9-mig","index":null,"model":null,"memory_mib":10240,"milli":1000,"slots":1000,"parent":"n9-0","part":0.25}],"assumed":false,"started_at":"2024-12-31T12:00:00Z","ended_at":"2025-01-01T12:00:00Z","reason":"completed"}}');
INSERT INTO gpuledger.events VALUES (1, 91, '2025-03-03 10:00:00+00', 'node.declared', 'n5', 'n5', '{n5-0,n5-1,n5-2}', NULL, NULL, '\x3c64f596b8742899bfdf542114ea34295fb3333d63372c8f9169b30d750dbc93', '{"seq":91,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T05:48:08.219780Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n5","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n5-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n5-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n5-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 92, '2025-03-03 10:00:00+00', 'line.set', 'line', NULL, NULL, NULL, NULL, '\xee25c959d0038ffc0f4048e7a8401c4d528d23f787d22823e4aa63f9657561b4', '{"seq":92,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T05:48:08.219780Z","actor":"admin","type":"line.set","version":1,"last":false,"data":{"id":"line","order":"fair"}}');
INSERT INTO gpuledger.events VALUES (1, 93, '2025-03-03 10:00:00+00', 'scheduler.led', 'batch', NULL, NULL, NULL, NULL, '\x0adbf50cd57c888132ce07e81fb97ca36c1cd30d53080ef6ee3c0291b0d32f7d', '{"seq":93,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T05:48:08.219780Z","actor":"admin","type":"scheduler.led","version":1,"last":true,"data":{"id":"batch","term":1,"holder":"process-0"}}');
INSERT INTO gpuledger.events VALUES (1, 94, '2025-03-03 11:00:00+00', 'allocation.asked', 'frozen', NULL, NULL, 'root.ml', NULL, '\xce85adcd1222a8535beaeb739a0206c71f823e6241fa2031cc62be521ad8d636', '{"seq":94,"epoch":2,"time":"2025-03-03T11:00:00Z","recorded_at":"2026-12-31T05:48:08.227025Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"frozen","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 95, '2025-03-03 11:00:00+00', 'allocation.allocated', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\x64228dcb21aee5a4b1a9b96591518c55c9c2fafcc2b2b9cd3ec62b88674fc9fa', '{"seq":95,"epoch":2,"time":"2025-03-03T11:00:00Z","recorded_at":"2026-12-31T05:48:08.227025Z","actor":"admin","type":"allocation.allocated","version":3,"last":true,"data":{"id":"frozen","attempt":1,"node":"n5","grants":[{"device":"n5-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":false,"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 99, '2025-03-03 14:00:00+00', 'scheduler.led', 'batch', NULL, NULL, NULL, NULL, '\xa70fd2f04152c94fc390d73e504be795dc716d4cf400fe452ee284c71d7d93ff', '{"seq":99,"epoch":2,"time":"2025-03-03T14:00:00Z","recorded_at":"2026-12-31T05:48:08.245377Z","actor":"admin","type":"scheduler.led","version":1,"last":true,"data":{"id":"batch","term":2,"holder":"process-1"}}');
INSERT INTO gpuledger.events VALUES (1, 106, '2025-03-03 18:00:00+00', 'allocation.rolled_back', 'requeued', 'n5', '{n5-1}', 'root.ml', NULL, '\xb7096f34d215ed78da11f9b03aaa81814b01473cce193c5cd54b1253d5203dac', '{"seq":106,"epoch":2,"time":"2025-03-03T18:00:00Z","recorded_at":"2026-12-31T05:48:08.273160Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":false,"data":{"id":"requeued","attempt":1,"reason":"requeued","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 107, '2025-03-03 18:00:00+00', 'allocation.resolved', 'stray', 'n5', '{n5-1}', 'root.ml', NULL, '\xe9cfbae3a68a26fe9fca190f9d1211408df546aca7d8658244ac51cd8999999c', '{"seq":107,"epoch":2,"time":"2025-03-03T18:00:00Z","recorded_at":"2026-12-31T05:48:08.273160Z","actor":"admin","type":"allocation.resolved","version":1,"last":true,"data":{"id":"stray","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 108, '2025-03-03 19:00:00+00', 'allocation.asked', 'half-bound', NULL, NULL, 'root.ml', NULL, '\xf405bf19e4d6efc85b0b2cd55ba563e9a5584c1132cde9c71c097f39f85c9d08', '{"seq":108,"epoch":2,"time":"2025-03-03T19:00:00Z","recorded_at":"2026-12-31T05:48:08.287958Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"half-bound","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 109, '2025-03-03 19:00:00+00', 'allocation.allocated', 'half-bound', 'n5', '{n5-2}', 'root.ml', NULL, '\xb8144422fab7dd5addc56bde88071ec44dc3458c0be77644c64bb5f7f0592e30', '{"seq":109,"epoch":2,"time":"2025-03-03T19:00:00Z","recorded_at":"2026-12-31T05:48:08.287958Z","actor":"admin","type":"allocation.allocated","version":3,"last":true,"data":{"id":"half-bound","attempt":1,"node":"n5","grants":[{"device":"n5-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":false,"scheduler":"batch","term":2}}');
INSERT INTO gpuledger.events VALUES (1, 111, '2026-12-31 05:48:08.316061+00', 'cluster.paused', 'default', NULL, NULL, NULL, NULL, '\x5af72940d08cd069f8a7fab33381001bd20c6ea648caac40980e187ea23d3c67', '{"seq":111,"epoch":2,"time":"2026-12-31T05:48:08.316061Z","recorded_at":"2026-12-31T05:48:08.316061Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 113, '2026-12-31 05:48:08.403369+00', 'statement.closed', '2025-03', NULL, NULL, NULL, NULL, '\x83c44eae353a099a36690efba3620d440d17406758311aac5486c004831e4c2a', '{"seq":113,"epoch":2,"time":"2026-12-31T05:48:08.403369Z","recorded_at":"2026-12-31T05:48:08.403369Z","actor":"admin","type":"statement.closed","version":1,"last":true,"data":{"id":"2025-03","tz":"Europe/Zurich","start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","as_of_seq":112,"as_of_hash":"acfa909a408639415a1d7721c0d76d3f2a86d146a435323d12d8d31b572ce97d","currency":"CHF","total":"10579.56","lines":[{"month":"2025-03","queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0},{"month":"2025-03","queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0},{"month":"2025-03","queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0}],"adjustments":[]}}');
INSERT INTO gpuledger.events VALUES (1, 117, '2026-12-31 05:48:08.428917+00', 'allocation.evicted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\xd3952af839d88eb8c1c6d70d86cf0f93c7d83f8015b89901f8d5e7317d5756eb', '{"seq":117,"epoch":2,"time":"2026-12-31T05:48:08.428917Z","recorded_at":"2026-12-31T05:48:08.428917Z","actor":"admin","type":"allocation.evicted","version":2,"last":false,"data":{"id":"victim","attempt":1,"reason":"preempted","by":"urgent","reserved":true}}');
INSERT INTO gpuledger.events VALUES (1, 118, '2026-12-31 05:48:08.428917+00', 'allocation.reserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\x6db521d428b8781fb3bed40221105ae471c131f4aead8f8f50f358c566d3ff44', '{"seq":118,"epoch":2,"time":"2026-12-31T05:48:08.428917Z","recorded_at":"2026-12-31T05:48:08.428917Z","actor":"admin","type":"allocation.reserved","version":1,"last":true,"data":{"id":"urgent","gang":null,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"resources":{"cpu_milli":2000},"since":"2026-12-31T05:48:08.428917Z","expires_at":"2026-12-31T05:58:08.428917Z"}}');
INSERT INTO gpuledger.events VALUES (1, 105, '2025-03-03 17:00:00+00', 'allocation.conflicted', 'stray', 'n5', '{n5-1}', 'root.ml', NULL, '\xa23a04a54c883f9dedc14a7cd61b4df61d165412e758f1dddb6714e1e06d9f33', '{"seq":105,"epoch":2,"time":"2025-03-03T17:00:00Z","recorded_at":"2026-12-31T05:48:08.256229Z","actor":"admin","type":"allocation.conflicted","version":2,"last":true,"data":{"id":"stray","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T17:00:00Z","ask":null,"revival":null,"holders":["requeued"],"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 110, '2025-03-03 20:00:00+00', 'allocation.prebound', 'half-bound', 'n5', '{n5-2}', 'root.ml', NULL, '\x4d6d623586793f9468fcfaa11bed6ea6a6de9b51450cb5054f269997f23cbaf4', '{"seq":110,"epoch":2,"time":"2025-03-03T20:00:00Z","recorded_at":"2026-12-31T05:48:08.296942Z","actor":"admin","type":"allocation.prebound","version":2,"last":true,"data":{"id":"half-bound","attempt":1,"steps":[],"scheduler":"batch","term":2}}');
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
INSERT INTO gpuledger.grants VALUES (6, 116, '2026-12-31 05:48:08.420166+00', '2026-12-31 05:48:08.420166+00', '2026-12-31 05:48:08.444912+00', 0, 1, false, false, 'victim', NULL, 'root.ml', NULL, NULL, 'n6', '{n6-0}', '[{"milli": 1000, "model": "A100", "device": "n6-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'node_removed', 116, 120, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (17, 3, '2026-12-31 05:48:08.510792+00', '2026-12-31 05:48:08.519866+00', NULL, -1, 1, false, false, 'train', NULL, 'root', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 1000, "model": "A100", "device": "n1-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 4, NULL, NULL, NULL, NULL, NULL, 1000, '2026-12-31 05:48:08.510792+00', 'admin');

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

INSERT INTO gpuledger.snapshots VALUES (1, 2, 53, '\x8b1884c941b46438bb3151f4ef12e9278ecc4639213fc5ce5ca3dc9b9d5a3af3', '\xdadf2179f193d61ab9b36f3c5b17135ed57966d7b87ab4a1a7fba864c0d2cf00', '\x7801e55bcb6edb4614ddf72b8c018a6c2897a424c7d6aeff9045115a306889968950a443494e534340fea1bb6eba4dd16d812eda55f227ddb4cb7e42cfbdf3a444d21222396c0b1822390fce9d3b67ce7d70fc2016c96b311af63db14ce7891889d00f873dbfdff3c317fec5c8f7f1f752a0b658c6d9428c1e4459144b318a828117045ee0f5c71e179dceb3fad2d3fb749116392a4334f73d5f7728b2290a51e0164e8abb3471cbd79e78bd4a5609c68ed0332fa6fa769adca713fd10dfdd65e9245e6224d532ceb2a252902537cbab557e9bc4d9f2f6ad7cdd7d8c263c1e49855b9ee2645596493e419b7c9565a6221a439849562cd27c8676b26e31b94da6ab2c29d5b0599a275745394d4a28332ecbf43ecec4fa8b87bd15ed4e3c925af71ed6f4778395483c1e9e7ec69eaca615f01ec4ec6e75354fb32c15a3e0ccf77d7471cb422e6a7e855e2eb7d7575f07be2f4603f9b666016845958ccb725527a25adeca44069e78452b2cc6ffb6f525ed7fead23a738e441ed00a4eec0a9e299d8bef8a9c76e7cb8fbf97e9e456acb1e679d0f3b13371412fba84f2d2979781bc0cc55801c6ae39212647ebdd870ae550a11c2a9443853d1e2aeccdd3194bc27741d38068bcfb8020a0a6f76062bbbf6720051f40f01a3d40f9dd679103a3ac32e7e841a4605b8da5349f26df8a91ef89397816842e78e7e3319917e55bf0cab5189d071721b5501c0352f0c4222b962040d0041eee62b0276c0433143da9fb35a15478961af84ec212dc1e9cc234380211aa9540412704a2fda5040a3b21106d3f25100c7807968c3847090456ef8040432bd0b00302491a551a3ae22e0352eb7719687f9badab1b4f72bc92f1881baf51c64d2690d6460974c48db787404fb3f1f610485960a52449bceef6ebf567a7037f768dede052f9c0bf38db89ca093764e2ab64de22a07f3a74c85c3906861c3a2720b91b46ba236e4c00a77e636e825efa2dc7670a30f6ae023d8d3d7e4420782f9d0cf58ee9a46dcf3912b3389f01b1148c73dc075e8ca7f334a7b2559e2342153242f4f942a1550702e2a7d5d2d69c23b12c63d2d183c863ce76fcf5fefb3f7ffde5e4c3cf1f7ffaf0dbc9df3ffef0eee459fcece4525c5f8a93cbcb932f1797cbcbfc8f77efa1574e43c025363a7791a8bddd2cbe4e649ee4e34faf57e91d056dbb0fb296098eab4592259365811402c27d51268b625572aaa312f8c8509e827b99b52856e47593c9765d7397ef1dde55090cbcfeae4c8b325daa6c070a4c0a2878e13fb72920852f247ec4358642a81f785100e091530fbf5d4652369870ed0fd4d72814c713eb7135a8a3b9796ede42861626b9a152124ee96684d238115602ffd8881801f17d91ade6c8ff8cab0ab03930dbcfe91c45f09e3c1643c645748bddc64da02abe22b8b19d996e1b74ac1baa2b2ca8eae95c1da1ed4be52e773343dc8c02fdc52dc2b11e2cbf063df7da44b349fbb4821a3aa504dc81f039a425fe247806c1363ccf0dd321afc71045490d44c99cd543744b2e76931e452877db04a82d74f029df57c1993313bbaace526b00d84abe932da208ee5613086d8fca3b6adeadea0f88bab883a80b871ba8a31dab5dbedd5831a0acb84a8c6b56bca8b0e2d99e90ab17ea51c871b74dc8d94207723cc92a253ab3b018a9c2c2a5a9203493b6cd37401836a230b8d8850a1d9134580f0a4a7c22481e812458c17130b7ccfa611990ed460b05469c7f33c11b7d7f68b3d641df2c91f60643d8676bad43380794f8ad586b931170d9d08cd962b855f4a8d37d32467c14b372ce55d09ad15406916b1df4d611a69dab85630b7a074635b6f9067a1578e5b4484c6dc7a1446eaa31c90f5b76dcd1be6e7848f0166fe09cb41bf14e619794f4185e8766510c5e9f03e2493ee50006fe65086fb3c67803c30dc67b7b4b3d897f19d8a9303af8c785a3f12fe913629ccec9d1e446158eb5ee760813728df8ffea264e33f264186fadee66dbeb3422b59e5dd1aa3e26f98c8e2f5c9121da2396b16f75c6b2ba69f15829b6a57c4cabc3ba89751d119b00ec69999a26f608dac36dafa18fb4bd65e73ebc907a76def4550d5f76959d9db9da2577700038bab80fad1f6f9bf39dece338b8dbec0c2572530d717ed862674722dd505d0fe2ef3266b14cff03cc52fc0f62d20cdda70cc0b64fb1095922eca6b4c49330b403008b311792224f966f8af2952666db8aef34125be27ddb4343cce9c9b7bafc90d04b73809dce9bec073e964774982ead83a78d569f6ca2493dd1538d6b40897cd793fdfcc0b313b100d168c20c60eac8e69a1b99a3dc20c8ba7744f04f01a40a91d6b57340d8ea3f40a11aa45ae3fccc5caa6bdceb4198f3262d17cbff14767172aec6d4230be560b73e2745df153b84ddca4478e1f9c7254d177e0dcd9d3eedf03bff1cf05b24938272d97b196e9e5267b913eb60fd29bd9307702e2dfee8a9863bbb873f3b914dfc454c997dcd9df24692c90628ebdeb1c59d15a5d9b176052f14ca4d898f554a909f8fcb9d6fe214c7ae0e8dddedc3867b7e8202b935fa7aac154972bb245bb12c3673a3353b800b6a920456f17a01f4d5e1292ee29f96b87352e0d8ef848e031f5aa3ebcff8110f1ab45905a3c18a351a9035c287f74a5a509e40e89635b213b10b5ad961d617aa4cdbb6e63bed7cb5b8f25009373dc47e8e907535df542b7289e0e2b9dff3e102e253abf519a2c1f91887e24900954561599aa00bca79fab3ed24d101cf3e630e9f7c12170661c02793bf49a72783733e4f7edc03fe1d54021469e7aca20a077ec0d9994ebaaaa8832275034f1787aa9e72ad4e7d6036a1aa27a7c1a9b73856f520165b0ff89b1045d5d319cde6fef2dc595b7dbbfcf2f4605bff76f9cdd791b657e0f85dbb14f27c59f32b24d99a7a68c9e493594b747eddd152a51e2b7ef0ff5c91c0fe07273e3479');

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
