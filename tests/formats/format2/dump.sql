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
INSERT INTO gpuledger.allocations VALUES (5, 'victim', 120, false, false, false, 'released', 'root.ml', 'n6', '{n6-0}', NULL, NULL, NULL, '{"id":"victim","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2026-12-31T06:11:10.599833Z","asked_by":"admin","attempt":1,"owner":null,"node":"n6","devices":["n6-0"],"grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2026-12-31T06:11:10.599833Z","bound_at":"2026-12-31T06:11:10.599833Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"node_removed","errors":[],"by":"urgent","expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'urgent', 121, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"urgent","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-03T16:00:00Z","asked_by":"admin","attempt":0,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null,"priority":5}');
INSERT INTO gpuledger.allocations VALUES (16, 'train', 4, true, false, false, 'bound', 'root', 'n1', '{n1-1}', NULL, NULL, NULL, '{"id":"train","name":null,"queue":"root","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2026-12-31T06:11:10.895590Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-1"],"grants":[{"device":"n1-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2026-12-31T06:11:10.895590Z","bound_at":"2026-12-31T06:11:10.947917Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');

INSERT INTO gpuledger.application_loads VALUES (4, 'gang', 2);

INSERT INTO gpuledger.applications VALUES (4, 'gang', 'root.ml', 'running', 2, NULL);
INSERT INTO gpuledger.applications VALUES (4, 'job', 'root.ml', 'failed', 1, 73);

INSERT INTO gpuledger.clusters VALUES (1, 'default', 2, 122, '\xba431b36c62ba48dba7871ae2050d020f46c6b7cb93e7332437f5a30eab393c8', 2, NULL, NULL, NULL, true, '2026-12-31 06:11:29.064074+00');
INSERT INTO gpuledger.clusters VALUES (2, 'second', 1, 5, '\x8114f9de7a33f54de0c25ebf1096302c92ded3e2b4fe26f65b4639bd6fa78301', 2, 'Paused by admin.', NULL, NULL, true, '2026-12-31 06:11:29.379351+00');

INSERT INTO gpuledger.conflicts VALUES (7, 36, '2025-03-01 23:00:00+00', NULL, 'n1', '{n1-0}', '{"allocation":"intruder","attempt":1,"node":"n1","devices":["n1-0"],"holders":["train"],"assumed":false,"opened_at":"2025-03-01T23:00:00Z","closed_at":null,"seq":36,"backdated":false,"assumed_holders":[],"began_at":null}', NULL);
INSERT INTO gpuledger.conflicts VALUES (7, 40, '2025-03-02 01:00:00+00', '2025-03-02 10:00:00+00', 'n1', '{n1-3}', '{"allocation":"second","attempt":1,"node":"n1","devices":["n1-3"],"holders":["first"],"assumed":false,"opened_at":"2025-03-02T01:00:00Z","closed_at":"2025-03-02T10:00:00Z","seq":40,"backdated":false,"assumed_holders":[],"began_at":null}', 55);
INSERT INTO gpuledger.conflicts VALUES (7, 105, '2025-03-03 17:00:00+00', '2025-03-03 18:00:00+00', 'n5', '{n5-1}', '{"allocation":"stray","attempt":1,"node":"n5","devices":["n5-1"],"holders":["requeued"],"assumed":false,"opened_at":"2025-03-03T17:00:00Z","closed_at":"2025-03-03T18:00:00Z","seq":105,"backdated":false,"assumed_holders":[],"began_at":null}', 107);

INSERT INTO gpuledger.device_homes VALUES (6, 'n1-5', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-3', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-1', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-3', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-0', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-2', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-2', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n3-0', 'n3');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-4', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-mig', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-1', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-0', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-2', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-0', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-mig', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-0', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-1', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-2', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n6-0', 'n6');
INSERT INTO gpuledger.device_homes VALUES (17, 'n1-1', 'n1');
INSERT INTO gpuledger.device_homes VALUES (17, 'n1-0', 'n1');

INSERT INTO gpuledger.devices VALUES (2, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 750, 50960, 2, 500, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":750,"memory_mib":50960},"holders":["share-a","share-b"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-3', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["second"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-4', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-4","index":4,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["revived"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-5', 'n1', 'A100', false, 1000, 81920, 1000, 100, 8192, 1, 100, '{"id":"n1-5","index":5,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":100,"memory_mib":8192},"holders":["guessed"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig1', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig1","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["gang-0"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig0', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig0","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["slice"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-0', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-3', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":false,"reason":"Xid 79","present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-1', 'n2', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n2-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["gang-1"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-0', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["seen"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-2', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["retried"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-0', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":["intruder"],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-2', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-0', 'n5', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n5-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-2', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["half-bound"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-1', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["moved"],"contenders":[],"quarantined":false,"part":null,"assumed":["moved"],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-1', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["stray"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (13, 'n1-0', 'n1', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (13, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');

INSERT INTO gpuledger.events VALUES (1, 1, '2025-03-01 00:00:00+00', 'node.declared', 'n1', 'n1', '{n1-0,n1-1,n1-2,n1-3,n1-4,n1-5}', NULL, NULL, '\x859e381b5db6a22b5dfd8ed18caa413885458fc2550f3afe2c7b883e5ab498a1', '{"seq":1,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T06:10:44.889430Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n1","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-4","index":4,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-5","index":5,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 2, '2025-03-01 00:00:00+00', 'node.declared', 'n2', 'n2', '{n2-0,n2-1,n2-2,n2-3,n2-mig0,n2-mig1}', NULL, NULL, '\x36fab859c30845d7c85cedc99f08bad2fa71b05987d895b5da747364458d308d', '{"seq":2,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T06:10:44.889430Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n2","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n2-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-mig0","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0"},{"id":"n2-mig1","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0"}]}}');
INSERT INTO gpuledger.events VALUES (1, 3, '2025-03-01 00:00:00+00', 'node.declared', 'n3', 'n3', '{n3-0}', NULL, NULL, '\xf755dc4c55885ee9e1c641e8b6a726e1612657a74e7d9822e00326573e4aed99', '{"seq":3,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T06:10:44.889430Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n3","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n3-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 4, '2025-03-01 01:00:00+00', 'queue.declared', 'root.ml', NULL, NULL, 'root.ml', NULL, '\x8df61e201e403960fd50d85fb3a332c4c87c8bcbfa7ff53226546f4b199d5ba6', '{"seq":4,"epoch":1,"time":"2025-03-01T01:00:00Z","recorded_at":"2026-12-31T06:10:44.913698Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.ml","max":{"gpu_milli":16000},"guaranteed":{"gpu_milli":2000},"closed":false}}');
INSERT INTO gpuledger.events VALUES (1, 5, '2025-03-01 02:00:00+00', 'queue.declared', 'root.ml.vision', NULL, NULL, 'root.ml.vision', NULL, '\xc1dffce64f9fd1665c20c6be4fe3f20b7c48cf0e834d2aaa30d88759fe345481', '{"seq":5,"epoch":1,"time":"2025-03-01T02:00:00Z","recorded_at":"2026-12-31T06:10:44.948465Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.ml.vision","max":{"gpu_milli/A100":4000},"guaranteed":{},"closed":false}}');
INSERT INTO gpuledger.events VALUES (1, 6, '2025-03-01 03:00:00+00', 'queue.declared', 'root.old', NULL, NULL, 'root.old', NULL, '\x253cfdfb5f2ff61862a5cead53b4c949bc716b3210eea5a6d6faaa697b21849c', '{"seq":6,"epoch":1,"time":"2025-03-01T03:00:00Z","recorded_at":"2026-12-31T06:10:44.953326Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.old","max":{},"guaranteed":{},"closed":true}}');
INSERT INTO gpuledger.events VALUES (1, 7, '2025-03-01 04:00:00+00', 'allocation.asked', 'done', NULL, NULL, 'root.ml', NULL, '\x00f086b5b9f51c3fa4d72eaffdfb7ecbae814dff6dcb51d21587e6bee609f709', '{"seq":7,"epoch":1,"time":"2025-03-01T04:00:00Z","recorded_at":"2026-12-31T06:10:44.976973Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"done","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 8, '2025-03-01 04:00:00+00', 'allocation.allocated', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\x6f854ecc2185995b9e00bd4599d5b0fd12d684cf62ce7a7b70483161ea6bce1b', '{"seq":8,"epoch":1,"time":"2025-03-01T04:00:00Z","recorded_at":"2026-12-31T06:10:44.976973Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"done","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":"scheduler-1","expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 9, '2025-03-01 05:00:00+00', 'allocation.bound', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\x4101f3eecd4836d3beace0bfae0a956ce0605871c6ebc9f4b6e2faa3766abf04', '{"seq":9,"epoch":1,"time":"2025-03-01T05:00:00Z","recorded_at":"2026-12-31T06:10:45.005442Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"done","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 10, '2025-03-01 06:00:00+00', 'allocation.released', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\x158deeb95deb66d39d7b529f871dcb1dd3a1343a7f413cf464094054fb17abed', '{"seq":10,"epoch":1,"time":"2025-03-01T06:00:00Z","recorded_at":"2026-12-31T06:10:45.020076Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"done","attempt":1,"reason":"completed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 11, '2025-03-01 07:00:00+00', 'allocation.asked', 'train', NULL, NULL, 'root.ml', NULL, '\x47a5a208b8e52646ee3dbb7e14de573fd6766624f523070c4dac941eb48ad343', '{"seq":11,"epoch":1,"time":"2025-03-01T07:00:00Z","recorded_at":"2026-12-31T06:10:45.032020Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"train","ask":{"name":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","queue":"root.ml","application":null,"labels":{"équipe":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 12, '2025-03-01 07:00:00+00', 'allocation.allocated', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\x073bf856726b24f2e4442e9ca1205eaac41403a40301a2b1078c811b2e1a1f6b', '{"seq":12,"epoch":1,"time":"2025-03-01T07:00:00Z","recorded_at":"2026-12-31T06:10:45.032020Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"train","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 13, '2025-03-01 08:00:00+00', 'allocation.prebound', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\xebc1eb3d974b6efaa9ebe17aac9d5591394531c9a9df741d8eff3b6f9970ce7c', '{"seq":13,"epoch":1,"time":"2025-03-01T08:00:00Z","recorded_at":"2026-12-31T06:10:45.039572Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"train","attempt":1,"steps":["volumes"]}}');
INSERT INTO gpuledger.events VALUES (1, 14, '2025-03-01 09:00:00+00', 'allocation.bound', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\xfea0195c029e8158538f94d7f34f8f8f6242840d19ff09f47c453af6a3f3ec27', '{"seq":14,"epoch":1,"time":"2025-03-01T09:00:00Z","recorded_at":"2026-12-31T06:10:45.053802Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"train","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 15, '2025-03-01 10:00:00+00', 'allocation.asked', 'share-a', NULL, NULL, 'root.ml.vision', NULL, '\xdd87598fd88d65ed985a63dd54c3bd10965fd1736d7cf1b105d1c7236af35c7c', '{"seq":15,"epoch":1,"time":"2025-03-01T10:00:00Z","recorded_at":"2026-12-31T06:10:45.083666Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"share-a","ask":{"name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":250,"memory_mib":10000,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 16, '2025-03-01 10:00:00+00', 'allocation.allocated', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\x7a03d26be0915018a3d8110b1ecf719882d2463035b19e3b18218040c4abf528', '{"seq":16,"epoch":1,"time":"2025-03-01T10:00:00Z","recorded_at":"2026-12-31T06:10:45.083666Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"share-a","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":250,"memory_mib":10000}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 17, '2025-03-01 11:00:00+00', 'allocation.asked', 'share-b', NULL, NULL, 'root.ml.vision', NULL, '\x8526f8d2d7dcc4acf1afc00c7221352153f771391eed15e11625e460d90715f3', '{"seq":17,"epoch":1,"time":"2025-03-01T11:00:00Z","recorded_at":"2026-12-31T06:10:45.103888Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"share-b","ask":{"name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":500,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 18, '2025-03-01 11:00:00+00', 'allocation.allocated', 'share-b', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\xdacc7116d84861a2829917ddf5651ac903616d9429218e99717be1d929febc4b', '{"seq":18,"epoch":1,"time":"2025-03-01T11:00:00Z","recorded_at":"2026-12-31T06:10:45.103888Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"share-b","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":500,"memory_mib":40960}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 22, '2025-03-01 14:00:00+00', 'allocation.bound', 'slice', 'n2', '{n2-mig0,n2-0}', 'root.ml', NULL, '\x4ce2871a56b57f4d238acb42c756a7e1406d7902860aeea4110e90d54414509d', '{"seq":22,"epoch":1,"time":"2025-03-01T14:00:00Z","recorded_at":"2026-12-31T06:10:45.154243Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"slice","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 23, '2025-03-01 15:00:00+00', 'allocation.asked', 'owes', NULL, NULL, 'root.ml', NULL, '\x51ff4b505764bc16196f397f6615db17d70d848fa7913699569bc29bef87ee7e', '{"seq":23,"epoch":1,"time":"2025-03-01T15:00:00Z","recorded_at":"2026-12-31T06:10:45.189324Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"owes","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 24, '2025-03-01 15:00:00+00', 'allocation.allocated', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\x31bfb14d02e1bfa841e3ff35dc1310f691148fb6d86fae88ffe450862c64d8d3', '{"seq":24,"epoch":1,"time":"2025-03-01T15:00:00Z","recorded_at":"2026-12-31T06:10:45.189324Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"owes","attempt":1,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 26, '2025-03-01 17:00:00+00', 'allocation.rolled_back', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\xd11015e9c7801d2597824d3332f7fff7179b8c05c9375ed654802ba45d805fdb', '{"seq":26,"epoch":1,"time":"2025-03-01T17:00:00Z","recorded_at":"2026-12-31T06:10:45.220182Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"owes","attempt":1,"reason":"bind_failed","errors":["訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "]}}');
INSERT INTO gpuledger.events VALUES (1, 33, '2025-03-01 21:00:00+00', 'allocation.bound', 'gang-0', 'n2', '{n2-mig1,n2-0}', 'root.ml', 'gang', '\x045b2be9f90713e1dc51852c547bb0353b4237d3a7f24260ffe2b192bb567727', '{"seq":33,"epoch":1,"time":"2025-03-01T21:00:00Z","recorded_at":"2026-12-31T06:10:45.307505Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"gang-0","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 43, '2025-03-02 03:00:00+00', 'allocation.released', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\x1e88cd7f8e396b1d963365bbda530f77d7635cc9ca99d7d2cc4b6a99e850df2c', '{"seq":43,"epoch":1,"time":"2025-03-02T03:00:00Z","recorded_at":"2026-12-31T06:10:45.435616Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"revived","attempt":1,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 44, '2025-03-02 04:00:00+00', 'allocation.asked', 'waits', NULL, NULL, 'root.ml', NULL, '\x93350505fab3441c5a61fb9892a5ce5706dfd304807b99b2ac42f72dae4f2711', '{"seq":44,"epoch":1,"time":"2025-03-02T04:00:00Z","recorded_at":"2026-12-31T06:10:45.447453Z","actor":"admin","type":"allocation.asked","version":1,"last":true,"data":{"id":"waits","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{"zone":"Zürich"},"resources":{"cpu_milli":2000},"gpus":{"count":8,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 46, '2025-03-02 06:00:00+00', 'queue.declared', 'root.copied', NULL, NULL, 'root.copied', NULL, '\xbf2726177d53a7f58af4f53ee723d7a57e149a7a48520492273b9714ef9ec38d', '{"seq":46,"epoch":1,"time":"2025-03-02T06:00:00Z","recorded_at":"2026-12-31T06:10:45.500642Z","actor":"admin","type":"queue.declared","version":2,"last":true,"data":{"id":"root.copied","max":{},"guaranteed":{},"closed":false,"max_devices":4,"source":"kueue"}}');
INSERT INTO gpuledger.events VALUES (1, 47, '2025-03-02 07:00:00+00', 'allocation.asked', 'corrected', NULL, NULL, 'root.ml', NULL, '\x527b0df59f3b4805ec82131472330380421ee9f6d85661b01d62284a208024c9', '{"seq":47,"epoch":1,"time":"2025-03-02T07:00:00Z","recorded_at":"2026-12-31T06:10:45.506516Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"corrected","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 48, '2025-03-02 07:00:00+00', 'allocation.adopted', 'corrected', 'n4', '{n4-0}', 'root.ml', NULL, '\x4ac99909a94188fb99bcaa7b4f2385a3ae0418d2c6ba2469e1b4da7db275a4eb', '{"seq":48,"epoch":1,"time":"2025-03-02T07:00:00Z","recorded_at":"2026-12-31T06:10:45.506516Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"corrected","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":true,"started_at":"2025-03-02T07:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 49, '2025-03-02 08:00:00+00', 'allocation.asked', 'sick', NULL, NULL, 'root.ml', NULL, '\xe775ec71c7427b55dd1eabcd86fc3c4224edb06a6e49965971ba41a03d9523af', '{"seq":49,"epoch":1,"time":"2025-03-02T08:00:00Z","recorded_at":"2026-12-31T06:10:45.515489Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"sick","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 50, '2025-03-02 08:00:00+00', 'allocation.adopted', 'sick', 'n4', '{n4-mig,n4-2}', 'root.ml', NULL, '\x50bd5fe8fd55da5679e739a1884aa2b6cbb10f1bf14b4a8d429bde8b766d9bd1', '{"seq":50,"epoch":1,"time":"2025-03-02T08:00:00Z","recorded_at":"2026-12-31T06:10:45.515489Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"sick","attempt":1,"node":"n4","grants":[{"device":"n4-mig","model":"A100-3g.40gb","milli":1000,"memory_mib":0,"parent":"n4-2"}],"assumed":false,"started_at":"2025-03-02T08:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 19, '2025-03-01 12:00:00+00', 'allocation.bound', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\x2cd30d3339b857471d00a96e17d9bb1cc321a4d015b3ea79ad9ff161e4b4907a', '{"seq":19,"epoch":1,"time":"2025-03-01T12:00:00Z","recorded_at":"2026-12-31T06:10:45.117649Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"share-a","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 20, '2025-03-01 13:00:00+00', 'allocation.asked', 'slice', NULL, NULL, 'root.ml', NULL, '\x3de51f1efd1fa092681c20b008abaea5976024c45033cb4cd4c783def281480e', '{"seq":20,"epoch":1,"time":"2025-03-01T13:00:00Z","recorded_at":"2026-12-31T06:10:45.142529Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"slice","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":["A100-3g.40gb"]}}}}');
INSERT INTO gpuledger.events VALUES (1, 21, '2025-03-01 13:00:00+00', 'allocation.allocated', 'slice', 'n2', '{n2-mig0,n2-0}', 'root.ml', NULL, '\xc679a4654648cd0d20998e7b16fdf5d0d0aa8c89a34cad960bf62b77fa73e796', '{"seq":21,"epoch":1,"time":"2025-03-01T13:00:00Z","recorded_at":"2026-12-31T06:10:45.142529Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"slice","attempt":1,"node":"n2","grants":[{"device":"n2-mig0","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 25, '2025-03-01 16:00:00+00', 'allocation.prebound', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\xef73d8f38386a422a60065c9d89d8261f56a27eaea7c26541172b04983eddeb1', '{"seq":25,"epoch":1,"time":"2025-03-01T16:00:00Z","recorded_at":"2026-12-31T06:10:45.210381Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"owes","attempt":1,"steps":["volumes","claims"]}}');
INSERT INTO gpuledger.events VALUES (1, 27, '2025-03-01 18:00:00+00', 'allocation.undone', 'owes', NULL, NULL, 'root.ml', NULL, '\x4e703ea499586370fad67671281bf0ee6c40bdf882343876c5486fc354a2c444', '{"seq":27,"epoch":1,"time":"2025-03-01T18:00:00Z","recorded_at":"2026-12-31T06:10:45.255677Z","actor":"admin","type":"allocation.undone","version":1,"last":true,"data":{"id":"owes","attempt":1,"step":"claims"}}');
INSERT INTO gpuledger.events VALUES (1, 28, '2025-03-01 19:00:00+00', 'application.declared', 'gang', NULL, NULL, 'root.ml', 'gang', '\x6435900a978231c8d0ca75dd9d58b5d14ce6236ebc0bd32cd4642a8e7e2e68f9', '{"seq":28,"epoch":1,"time":"2025-03-01T19:00:00Z","recorded_at":"2026-12-31T06:10:45.271758Z","actor":"admin","type":"application.declared","version":1,"last":true,"data":{"id":"gang","queue":"root.ml","min_members":2}}');
INSERT INTO gpuledger.events VALUES (1, 29, '2025-03-01 20:00:00+00', 'allocation.asked', 'gang-0', NULL, NULL, 'root.ml', 'gang', '\x807f0375f393439440eaca55ae7e4c127efb7781d18d09df7e83334001310b29', '{"seq":29,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T06:10:45.288209Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"gang-0","ask":{"name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 30, '2025-03-01 20:00:00+00', 'allocation.allocated', 'gang-0', 'n2', '{n2-mig1,n2-0}', 'root.ml', 'gang', '\x96e0903ce92b652a6efe700e1b49e2c22651ed1f0abc4c3d836f6a813d47dec8', '{"seq":30,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T06:10:45.288209Z","actor":"admin","type":"allocation.allocated","version":1,"last":false,"data":{"id":"gang-0","attempt":1,"node":"n2","grants":[{"device":"n2-mig1","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 31, '2025-03-01 20:00:00+00', 'allocation.asked', 'gang-1', NULL, NULL, 'root.ml', 'gang', '\x515ab02c262d45216d63c408852a7864d91d9c9a21fe4f480ba29601483c3358', '{"seq":31,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T06:10:45.288209Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"gang-1","ask":{"name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 32, '2025-03-01 20:00:00+00', 'allocation.allocated', 'gang-1', 'n2', '{n2-1}', 'root.ml', 'gang', '\xe85782bade7d3e1a409377b1008ef9cb1e8110dc25393936c6575ed64763d671', '{"seq":32,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T06:10:45.288209Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"gang-1","attempt":1,"node":"n2","grants":[{"device":"n2-1","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 34, '2025-03-01 22:00:00+00', 'allocation.prebound', 'gang-1', 'n2', '{n2-1}', 'root.ml', 'gang', '\x41e7a0abcb921575e66c2d8b4493cd48b771291027fb1b75ba361334e19cfb74', '{"seq":34,"epoch":1,"time":"2025-03-01T22:00:00Z","recorded_at":"2026-12-31T06:10:45.339610Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"gang-1","attempt":1,"steps":["network"]}}');
INSERT INTO gpuledger.events VALUES (1, 35, '2025-03-01 23:00:00+00', 'allocation.asked', 'intruder', NULL, NULL, 'root.ml', NULL, '\x70d98df75e4ee19aebf16d8b0c20a4b982b8f080449745f68c16facd03951a7d', '{"seq":35,"epoch":1,"time":"2025-03-01T23:00:00Z","recorded_at":"2026-12-31T06:10:45.356207Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"intruder","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 36, '2025-03-01 23:00:00+00', 'allocation.conflicted', 'intruder', 'n1', '{n1-0}', 'root.ml', NULL, '\x147861b67e74a659989a9f9097af285bf626598d1cca9f824b19249d31e6d886', '{"seq":36,"epoch":1,"time":"2025-03-01T23:00:00Z","recorded_at":"2026-12-31T06:10:45.356207Z","actor":"admin","type":"allocation.conflicted","version":1,"last":true,"data":{"id":"intruder","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-01T23:00:00Z","ask":null,"revival":null,"holders":["train"]}}');
INSERT INTO gpuledger.events VALUES (1, 37, '2025-03-02 00:00:00+00', 'allocation.asked', 'first', NULL, NULL, 'root.ml', NULL, '\x43afe8fb1d302405d5ed1e198ec0613e7af76570f488b9b82f053ea57b0ae46e', '{"seq":37,"epoch":1,"time":"2025-03-02T00:00:00Z","recorded_at":"2026-12-31T06:10:45.372306Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"first","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 38, '2025-03-02 00:00:00+00', 'allocation.adopted', 'first', 'n1', '{n1-3}', 'root.ml', NULL, '\x5abba8d261258dec82baaf1b36cd21bf16cead7481fa5ae8f35b194d7b3706d4', '{"seq":38,"epoch":1,"time":"2025-03-02T00:00:00Z","recorded_at":"2026-12-31T06:10:45.372306Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"first","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T00:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 39, '2025-03-02 01:00:00+00', 'allocation.asked', 'second', NULL, NULL, 'root.ml', NULL, '\x969e35eb8cb09a5ab6b5a851b5ea962cc0d52b0293a506e4347b08dedbb38db1', '{"seq":39,"epoch":1,"time":"2025-03-02T01:00:00Z","recorded_at":"2026-12-31T06:10:45.394049Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"second","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 40, '2025-03-02 01:00:00+00', 'allocation.conflicted', 'second', 'n1', '{n1-3}', 'root.ml', NULL, '\x3887ae967da1e0c656871070732dfd7321cb4efd54e8d309afd8c1034994311d', '{"seq":40,"epoch":1,"time":"2025-03-02T01:00:00Z","recorded_at":"2026-12-31T06:10:45.394049Z","actor":"admin","type":"allocation.conflicted","version":1,"last":true,"data":{"id":"second","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T01:00:00Z","ask":null,"revival":null,"holders":["first"]}}');
INSERT INTO gpuledger.events VALUES (1, 41, '2025-03-02 02:00:00+00', 'allocation.asked', 'revived', NULL, NULL, 'root.ml', NULL, '\xd22b43bc85c2b742653acef75577e46ede1b3ad3ab37e8ac11419cca1896232b', '{"seq":41,"epoch":1,"time":"2025-03-02T02:00:00Z","recorded_at":"2026-12-31T06:10:45.410608Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"revived","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 42, '2025-03-02 02:00:00+00', 'allocation.adopted', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\xd68163f0c7aae9a8c695f8a715ad658bbdd63b792171ad99a5d209f80bf513d2', '{"seq":42,"epoch":1,"time":"2025-03-02T02:00:00Z","recorded_at":"2026-12-31T06:10:45.410608Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"revived","attempt":1,"node":"n1","grants":[{"device":"n1-4","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T02:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 45, '2025-03-02 05:00:00+00', 'node.declared', 'n4', 'n4', '{n4-0,n4-1,n4-2,n4-mig}', NULL, NULL, '\xb1b45ebba30da66f1ca2d9efe12b67a7208fd773c80dbf67b385d6532d0d7b76', '{"seq":45,"epoch":1,"time":"2025-03-02T05:00:00Z","recorded_at":"2026-12-31T06:10:45.468556Z","actor":"admin","type":"node.declared","version":2,"last":true,"data":{"id":"n4","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-mig","index":null,"model":"A100-3g.40gb","memory_mib":null,"milli":1000,"slots":1000,"parent":"n4-2","part":0.42857142857142855}]}}');
INSERT INTO gpuledger.events VALUES (1, 51, '2025-03-02 09:00:00+00', 'device.health_changed', 'n4-2', 'n4', '{n4-2}', NULL, NULL, '\x9c8efe844ba5d3b0503a520d2d7fbfc6dc605e8d61d2f1bb08ffaeb9e58d67b7', '{"seq":51,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T06:10:45.540579Z","actor":"admin","type":"device.health_changed","version":1,"last":false,"data":{"id":"n4-2","healthy":false,"reason":"Xid 48"}}');
INSERT INTO gpuledger.events VALUES (1, 52, '2025-03-02 09:00:00+00', 'allocation.released', 'sick', 'n4', '{n4-mig,n4-2}', 'root.ml', NULL, '\x2d45f8ea23478b4d1bdbabc2a8a17e21ab7f641c73bb20e6cea854d5a0cc1dc2', '{"seq":52,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T06:10:45.540579Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"sick","attempt":1,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 53, '2025-03-02 09:00:00+00', 'node.declared', 'n4', 'n4', '{n4-0,n4-1}', NULL, NULL, '\xa4976cd2ed100577e2b21dbc9d3901e9521ff9f0f304d9d3beb2250b8c3c3e17', '{"seq":53,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T06:10:45.540579Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n4","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 54, '2025-03-02 10:00:00+00', 'allocation.released', 'first', 'n1', '{n1-3}', 'root.ml', NULL, '\x63f95f373cf1b627ca1bd4ed136fee602b4df2714b7daf00f1d869e4a04e3d57', '{"seq":54,"epoch":2,"time":"2025-03-02T10:00:00Z","recorded_at":"2026-12-31T06:11:08.938981Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"first","attempt":1,"reason":"stopped","ended_at":"2025-03-02T04:30:00.123456Z"}}');
INSERT INTO gpuledger.events VALUES (1, 55, '2025-03-02 10:00:00+00', 'allocation.resolved', 'second', 'n1', '{n1-3}', 'root.ml', NULL, '\x01f5e4449e5018ef35e7fe2734bab546b1620bdd346c25f1793a01f16e939eb7', '{"seq":55,"epoch":2,"time":"2025-03-02T10:00:00Z","recorded_at":"2026-12-31T06:11:08.938981Z","actor":"admin","type":"allocation.resolved","version":1,"last":true,"data":{"id":"second","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 56, '2025-03-02 11:00:00+00', 'allocation.adopted', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\xba5496d35cbed0b0b5ad0953fb7abe279d6f82ea2a96d7cbf69eafc1aa5150b6', '{"seq":56,"epoch":2,"time":"2025-03-02T11:00:00Z","recorded_at":"2026-12-31T06:11:08.991851Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"revived","attempt":2,"node":"n1","grants":[{"device":"n1-4","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T11:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"revival":{"asked_at":"2025-03-02T02:00:00Z","asked_by":"admin","replaced":[1],"completed_in":null}}}');
INSERT INTO gpuledger.events VALUES (1, 57, '2025-03-02 12:00:00+00', 'allocation.asked', 'guessed', NULL, NULL, 'root.ml', NULL, '\x839fc67689b57f9a27aa7576336285c9cf9700e59702ff32ec05b851c8fc7839', '{"seq":57,"epoch":2,"time":"2025-03-02T12:00:00Z","recorded_at":"2026-12-31T06:11:09.025100Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"guessed","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 58, '2025-03-02 12:00:00+00', 'allocation.adopted', 'guessed', 'n1', '{n1-1}', 'root.ml', NULL, '\x91fbdbc13d87c8c71c11ff995fdf8d943e5dd6d3a104c43d0cd2cc0b128b600a', '{"seq":58,"epoch":2,"time":"2025-03-02T12:00:00Z","recorded_at":"2026-12-31T06:11:09.025100Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"guessed","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":100,"memory_mib":8192}],"assumed":true,"started_at":"2025-03-01T12:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 59, '2025-03-02 13:00:00+00', 'allocation.superseded', 'guessed', 'n1', '{n1-1}', 'root.ml', NULL, '\xcf16b9f8daee6795e690d06004f89247f0f020ee1a2c9309806ea84e92e608af', '{"seq":59,"epoch":2,"time":"2025-03-02T13:00:00Z","recorded_at":"2026-12-31T06:11:09.043622Z","actor":"admin","type":"allocation.superseded","version":1,"last":false,"data":{"id":"guessed","attempt":1,"ended_at":"2025-03-02T13:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 60, '2025-03-02 13:00:00+00', 'allocation.adopted', 'guessed', 'n1', '{n1-5}', 'root.ml', NULL, '\x466dfa6d7721f91c8921f3996614cbeb7ba3f3da4d51ba7c029e8c16e1838bb8', '{"seq":60,"epoch":2,"time":"2025-03-02T13:00:00Z","recorded_at":"2026-12-31T06:11:09.043622Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"guessed","attempt":2,"node":"n1","grants":[{"device":"n1-5","model":"A100","milli":100,"memory_mib":8192}],"assumed":false,"started_at":"2025-03-02T13:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100,"memory_mib":null,"models":null}},"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 61, '2025-03-02 14:00:00+00', 'allocation.asked', 'retried', NULL, NULL, 'root.ml', NULL, '\x0627e01c86346630c6e93e4e0699a93df15f44e3260941fa023d949813b06241', '{"seq":61,"epoch":2,"time":"2025-03-02T14:00:00Z","recorded_at":"2026-12-31T06:11:09.107448Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"retried","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 62, '2025-03-02 14:00:00+00', 'allocation.allocated', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\xf6efa16f83342b43ad6b6ef19b98b74071ade7731b5a5a1ff32bf9686a4dc409', '{"seq":62,"epoch":2,"time":"2025-03-02T14:00:00Z","recorded_at":"2026-12-31T06:11:09.107448Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"retried","attempt":1,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 63, '2025-03-02 15:00:00+00', 'allocation.rolled_back', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\x4e1204532626db8671e777c41eb239394f8c29ef28a17a3edc08a4ba832e08a2', '{"seq":63,"epoch":2,"time":"2025-03-02T15:00:00Z","recorded_at":"2026-12-31T06:11:09.143008Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"retried","attempt":1,"reason":"bind_failed","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 65, '2025-03-02 17:00:00+00', 'allocation.evicted', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\x5bfe9411c9b141bb84760d377dc48e15fce6fc8e324144bae809d743e95a5b1b', '{"seq":65,"epoch":2,"time":"2025-03-02T17:00:00Z","recorded_at":"2026-12-31T06:11:09.182818Z","actor":"admin","type":"allocation.evicted","version":1,"last":true,"data":{"id":"share-a","attempt":1,"reason":"preempted","by":"waits"}}');
INSERT INTO gpuledger.events VALUES (1, 66, '2025-03-02 18:00:00+00', 'application.declared', 'job', NULL, NULL, 'root.ml', 'job', '\xb642f75fe68a2366d72c66fe4d68b12ff7498694020e6b34c69996ff8f52deb9', '{"seq":66,"epoch":2,"time":"2025-03-02T18:00:00Z","recorded_at":"2026-12-31T06:11:09.214071Z","actor":"admin","type":"application.declared","version":1,"last":true,"data":{"id":"job","queue":"root.ml","min_members":1}}');
INSERT INTO gpuledger.events VALUES (1, 67, '2025-03-02 19:00:00+00', 'allocation.asked', 'job-0', NULL, NULL, 'root.ml', 'job', '\x2ed1ad60b2715af467e1fb07e2da3e0f534970cc963c489539efe774479fbf35', '{"seq":67,"epoch":2,"time":"2025-03-02T19:00:00Z","recorded_at":"2026-12-31T06:11:09.239070Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"job-0","ask":{"name":null,"queue":"root.ml","application":"job","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 68, '2025-03-02 19:00:00+00', 'allocation.adopted', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\x6be5bc1682a010f4768171f0b2d3dc7cdcb9d10c7ae4cf9b9573a73f8c10653e', '{"seq":68,"epoch":2,"time":"2025-03-02T19:00:00Z","recorded_at":"2026-12-31T06:11:09.239070Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"job-0","attempt":1,"node":"n3","grants":[{"device":"n3-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T19:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 71, '2025-03-02 21:00:00+00', 'node.status_changed', 'n3', 'n3', NULL, NULL, NULL, '\x490ad8ce1a8cfa14027357340f7fec0c06b639de340587169c8d366aafa1834f', '{"seq":71,"epoch":2,"time":"2025-03-02T21:00:00Z","recorded_at":"2026-12-31T06:11:09.279970Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n3","cordoned":false,"missing":true,"reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 75, '2025-03-02 23:00:00+00', 'queue.removed', 'root.old', NULL, NULL, 'root.old', NULL, '\x2c566b13371b615f013b5b7071a201b8c064ced6b3544644540fb073af67618a', '{"seq":75,"epoch":2,"time":"2025-03-02T23:00:00Z","recorded_at":"2026-12-31T06:11:09.333204Z","actor":"admin","type":"queue.removed","version":1,"last":true,"data":{"id":"root.old"}}');
INSERT INTO gpuledger.events VALUES (1, 77, '2025-03-03 01:00:00+00', 'node.status_changed', 'n2', 'n2', NULL, NULL, NULL, '\x31a16f2395c7bd0b44a8e7d53f7e9c1cc0fc7092bdb30fcf8229651894114bb6', '{"seq":77,"epoch":2,"time":"2025-03-03T01:00:00Z","recorded_at":"2026-12-31T06:11:09.387571Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n2","cordoned":true,"missing":false,"reason":null}}');
INSERT INTO gpuledger.events VALUES (1, 82, '2025-03-03 04:00:00+00', 'allocation.restated', 'moved', NULL, NULL, 'root.ml', NULL, '\xbe1c7cdf7a3fef1f920d69db715c5a1b8a328e69db850bd4f4dfec0af0a1b147', '{"seq":82,"epoch":2,"time":"2025-03-03T04:00:00Z","recorded_at":"2026-12-31T06:11:09.514632Z","actor":"admin","type":"allocation.restated","version":1,"last":false,"data":{"id":"moved","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 83, '2025-03-03 04:00:00+00', 'allocation.allocated', 'moved', 'n4', '{n4-0}', 'root.ml', NULL, '\x4aacc2bc994889c2f4556a0f292c2991fdce3689a13c8aae71b7a9f06428a141', '{"seq":83,"epoch":2,"time":"2025-03-03T04:00:00Z","recorded_at":"2026-12-31T06:11:09.514632Z","actor":"admin","type":"allocation.allocated","version":2,"last":true,"data":{"id":"moved","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":true}}');
INSERT INTO gpuledger.events VALUES (1, 90, '2025-03-03 09:00:00+00', 'rates.set', 'CHF', NULL, NULL, NULL, NULL, '\x807ade5acff9c1c6d3b32f3ac727279a1913de8e50fff6b75508f8577dadd986', '{"seq":90,"epoch":2,"time":"2025-03-03T09:00:00Z","recorded_at":"2026-12-31T06:11:09.675455Z","actor":"admin","type":"rates.set","version":1,"last":true,"data":{"id":"CHF","effective_from":"2024-12-01T00:00:00Z","per_gpu_hour":{"*":"1.255"}}}');
INSERT INTO gpuledger.events VALUES (1, 96, '2025-03-03 12:00:00+00', 'allocation.prebound', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\xc5c0e6a3cbd671ef1ea83a3a0d4b7f65365cef956e0b6aa7eaad9d40f1d28e42', '{"seq":96,"epoch":2,"time":"2025-03-03T12:00:00Z","recorded_at":"2026-12-31T06:11:09.763576Z","actor":"admin","type":"allocation.prebound","version":2,"last":true,"data":{"id":"frozen","attempt":1,"steps":[],"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 97, '2025-03-03 13:00:00+00', 'allocation.asked', 'requeued', NULL, NULL, 'root.ml', NULL, '\x15f77901dd47560799c806fb44a332a65edfd61bcf09f614c21bc6b488674402', '{"seq":97,"epoch":2,"time":"2025-03-03T13:00:00Z","recorded_at":"2026-12-31T06:11:09.788375Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"requeued","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 98, '2025-03-03 13:00:00+00', 'allocation.adopted', 'requeued', 'n5', '{n5-1}', 'root.ml', NULL, '\x4f6d252466460d87809a7de78cdc79d5b05fe287a3aec14c0af315c9d9a29823', '{"seq":98,"epoch":2,"time":"2025-03-03T13:00:00Z","recorded_at":"2026-12-31T06:11:09.788375Z","actor":"admin","type":"allocation.adopted","version":2,"last":true,"data":{"id":"requeued","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T13:00:00Z","ask":null,"revival":null,"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 100, '2025-03-03 15:00:00+00', 'allocation.verified', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\xe0659abd9dd8857a06d225fe780f3a7518c562b2cb5a120dcecef768625d9f3f', '{"seq":100,"epoch":2,"time":"2025-03-03T15:00:00Z","recorded_at":"2026-12-31T06:11:09.828525Z","actor":"admin","type":"allocation.verified","version":1,"last":false,"data":{"id":"frozen","attempt":1,"scheduler":"batch","term":2}}');
INSERT INTO gpuledger.events VALUES (1, 101, '2025-03-03 15:00:00+00', 'allocation.rolled_back', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\x8e31664d5be918eb1aa9fdf6e431d19d7d7c9795c71bc9016e53d1cccf5d740a', '{"seq":101,"epoch":2,"time":"2025-03-03T15:00:00Z","recorded_at":"2026-12-31T06:11:09.828525Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"frozen","attempt":1,"reason":"bind_failed","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 102, '2025-03-03 16:00:00+00', 'allocation.asked', 'urgent', NULL, NULL, 'root.ml', NULL, '\x3bdfd2142286957fc200e2f831871020206762c240c74ffe4feec33012175dcc', '{"seq":102,"epoch":2,"time":"2025-03-03T16:00:00Z","recorded_at":"2026-12-31T06:11:09.863338Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"urgent","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 103, '2025-03-03 16:00:00+00', 'allocation.prioritised', 'urgent', NULL, NULL, 'root.ml', NULL, '\xd58e6df5c4b214d4cbe558a34d9c63258efb6cf6abeb44478efc432eb470568e', '{"seq":103,"epoch":2,"time":"2025-03-03T16:00:00Z","recorded_at":"2026-12-31T06:11:09.863338Z","actor":"admin","type":"allocation.prioritised","version":1,"last":true,"data":{"id":"urgent","priority":5}}');
INSERT INTO gpuledger.events VALUES (1, 64, '2025-03-02 16:00:00+00', 'allocation.allocated', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\xe75dc97b114536123ab9c5a54e42e4f10f77f0c7c47843749860b2a995089bf8', '{"seq":64,"epoch":2,"time":"2025-03-02T16:00:00Z","recorded_at":"2026-12-31T06:11:09.166890Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"retried","attempt":2,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 69, '2025-03-02 20:00:00+00', 'application.ending', 'job', NULL, NULL, 'root.ml', 'job', '\xa2346311c4c2e0a96ff2a14242354dad167008084c3bef150b322852424c10a9', '{"seq":69,"epoch":2,"time":"2025-03-02T20:00:00Z","recorded_at":"2026-12-31T06:11:09.258167Z","actor":"admin","type":"application.ending","version":1,"last":false,"data":{"id":"job","outcome":"failed"}}');
INSERT INTO gpuledger.events VALUES (1, 70, '2025-03-02 20:00:00+00', 'allocation.evicted', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\xba3f8cf334183094a30fd277977c3cf8683e78ec2bc03aab5201ef8b0a32b6c8', '{"seq":70,"epoch":2,"time":"2025-03-02T20:00:00Z","recorded_at":"2026-12-31T06:11:09.258167Z","actor":"admin","type":"allocation.evicted","version":1,"last":true,"data":{"id":"job-0","attempt":1,"reason":"application_ended","by":null}}');
INSERT INTO gpuledger.events VALUES (1, 72, '2025-03-02 22:00:00+00', 'allocation.released', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\xdedbc37b239b79c37063f913d6b3bdfb923014c8635414c2e4a474566358a6c9', '{"seq":72,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T06:11:09.304373Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"job-0","attempt":1,"reason":"node_removed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 73, '2025-03-02 22:00:00+00', 'application.ended', 'job', NULL, NULL, 'root.ml', 'job', '\x20643cbf9a6ea1e080954fe30face3d6eda6e036bb2e0df9607d975fc3fee3cc', '{"seq":73,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T06:11:09.304373Z","actor":"admin","type":"application.ended","version":1,"last":false,"data":{"id":"job","outcome":"failed"}}');
INSERT INTO gpuledger.events VALUES (1, 74, '2025-03-02 22:00:00+00', 'node.removed', 'n3', 'n3', NULL, NULL, NULL, '\xd5b475f4cf05dee37efe39c4eba8eba1d0ae733e4744f164d6815061ba28e430', '{"seq":74,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T06:11:09.304373Z","actor":"admin","type":"node.removed","version":1,"last":true,"data":{"id":"n3"}}');
INSERT INTO gpuledger.events VALUES (1, 76, '2025-03-03 00:00:00+00', 'device.health_changed', 'n2-3', 'n2', '{n2-3}', NULL, NULL, '\x95ac4335ec8050a8f44b052e14a2b809f4291be2a5da20a00816402119560543', '{"seq":76,"epoch":2,"time":"2025-03-03T00:00:00Z","recorded_at":"2026-12-31T06:11:09.381935Z","actor":"admin","type":"device.health_changed","version":1,"last":true,"data":{"id":"n2-3","healthy":false,"reason":"Xid 79"}}');
INSERT INTO gpuledger.events VALUES (1, 78, '2025-03-03 02:00:00+00', 'allocation.superseded', 'corrected', 'n4', '{n4-0}', 'root.ml', NULL, '\xa400c88f8025d82ed79a0adc21267f559dc52e81b8006d8d8c310273e8fc3290', '{"seq":78,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T06:11:09.408599Z","actor":"admin","type":"allocation.superseded","version":1,"last":false,"data":{"id":"corrected","attempt":1,"ended_at":"2025-03-03T02:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 79, '2025-03-03 02:00:00+00', 'allocation.corrected', 'corrected', NULL, NULL, 'root.ml', NULL, '\x1e1ffeea6ff1b6e605e631c52409254604039a4addc5409e0a92a5f4e18097bf', '{"seq":79,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T06:11:09.408599Z","actor":"admin","type":"allocation.corrected","version":1,"last":false,"data":{"id":"corrected","attempt":1,"first":1}}');
INSERT INTO gpuledger.events VALUES (1, 80, '2025-03-03 02:00:00+00', 'allocation.adopted', 'corrected', 'n4', '{n4-1}', 'root.ml', NULL, '\xdf909d25be91e2e5fa10756ae057c2a7c1dfbd25375cf7e1d2c5f4699c5e099c', '{"seq":80,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T06:11:09.408599Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"corrected","attempt":2,"node":"n4","grants":[{"device":"n4-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T07:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 81, '2025-03-03 03:00:00+00', 'allocation.asked', 'moved', NULL, NULL, 'root.ml', NULL, '\x496ab65d7ca42212d274ea66d56bc7da1a3f016436407c35859f7b54c6bc81bc', '{"seq":81,"epoch":2,"time":"2025-03-03T03:00:00Z","recorded_at":"2026-12-31T06:11:09.460251Z","actor":"admin","type":"allocation.asked","version":2,"last":true,"data":{"id":"moved","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":500,"memory_mib":null,"models":null}},"asked_at":"2025-03-01T06:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 84, '2025-03-03 05:00:00+00', 'allocation.released', 'corrected', 'n4', '{n4-1}', 'root.ml', NULL, '\xf0fc8c9c42b416c6f828c5e32069f65a13519af1e86a1002b4d77038687ff903', '{"seq":84,"epoch":2,"time":"2025-03-03T05:00:00Z","recorded_at":"2026-12-31T06:11:09.534413Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"corrected","attempt":2,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 85, '2025-03-03 06:00:00+00', 'allocation.asked', 'seen', NULL, NULL, 'root.ml', NULL, '\xc2d7ab8f0b4c7e20246468d87a44a87abd5a87910f49d48fe68f9631b7b89d48', '{"seq":85,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T06:11:09.566844Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"seen","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 86, '2025-03-03 06:00:00+00', 'allocation.moved', 'moved', 'n4', '{n4-1}', 'root.ml', NULL, '\x8ab54ff3f4eaff1ee9fa7b7cd348c88537186696e40cda4a899033065b64375d', '{"seq":86,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T06:11:09.566844Z","actor":"admin","type":"allocation.moved","version":1,"last":false,"data":{"id":"moved","attempt":1,"grants":[{"device":"n4-1","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 87, '2025-03-03 06:00:00+00', 'allocation.adopted', 'seen', 'n4', '{n4-0}', 'root.ml', NULL, '\x872263149a1a0ad45d880fde2cb9221a2b1380e003a02bd5274d3886019ac26e', '{"seq":87,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T06:11:09.566844Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"seen","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T06:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 88, '2025-03-03 07:00:00+00', 'allocation.ran', 'overlapped', 'n1', '{n1-0}', 'root.ml', NULL, '\xf5d976025385f3a53be49fdb806fd044366760b0ce5a936b9de5e8ce35f4ba96', '{"seq":88,"epoch":2,"time":"2025-03-03T07:00:00Z","recorded_at":"2026-12-31T06:11:09.590899Z","actor":"admin","type":"allocation.ran","version":1,"last":true,"data":{"id":"overlapped","attempt":1,"ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"asked_at":null,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":1.0}],"assumed":false,"started_at":"2025-02-28T00:00:00Z","ended_at":"2025-03-01T05:00:00Z","reason":"stopped"}}');
INSERT INTO gpuledger.events VALUES (1, 104, '2025-03-03 17:00:00+00', 'allocation.asked', 'stray', NULL, NULL, 'root.ml', NULL, '\x9a13e55a3c6f2c55689e9f6f1d30299bc0645f2861e035d7cb15a34c208136cb', '{"seq":104,"epoch":2,"time":"2025-03-03T17:00:00Z","recorded_at":"2026-12-31T06:11:09.884725Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"stray","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 89, '2025-03-03 08:00:00+00', 'allocation.ran', 'long-gone', 'n9', '{n9-mig,n9-0}', 'root.ml', NULL, '\x24126e6f49b0953a024dbb16d4b7db0cf54b96948c2ee5a915ddec00b628ba8d', '{"seq":89,"epoch":2,"time":"2025-03-03T08:00:00Z","recorded_at":"2026-12-31T06:11:09.642884Z","actor":"admin","type":"allocation.ran","version":1,"last":true,"data":{"id":"long-gone","attempt":1,"ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"asked_at":null,"node":"n9","grants":[{"device":"n9-mig","model":null,"milli":1000,"memory_mib":10240,"parent":"n9-0"}],"devices":[{"id":"n9-mig","index":null,"model":null,"memory_mib":10240,"milli":1000,"slots":1000,"parent":"n9-0","part":0.25}],"assumed":false,"started_at":"2024-12-31T12:00:00Z","ended_at":"2025-01-01T12:00:00Z","reason":"completed"}}');
INSERT INTO gpuledger.events VALUES (1, 91, '2025-03-03 10:00:00+00', 'node.declared', 'n5', 'n5', '{n5-0,n5-1,n5-2}', NULL, NULL, '\x813d957d6c5a39daacdf2afac8268f923c2950c68870e9e27a1cdb6861b79331', '{"seq":91,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T06:11:09.705718Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n5","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n5-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n5-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n5-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 92, '2025-03-03 10:00:00+00', 'line.set', 'line', NULL, NULL, NULL, NULL, '\xe09b3c649390ba75181680a8b4dd24909478319bb4c22a7e83853f9847410ff3', '{"seq":92,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T06:11:09.705718Z","actor":"admin","type":"line.set","version":1,"last":false,"data":{"id":"line","order":"fair"}}');
INSERT INTO gpuledger.events VALUES (1, 93, '2025-03-03 10:00:00+00', 'scheduler.led', 'batch', NULL, NULL, NULL, NULL, '\xda605299c93bf9ad49d935e8d414c5e6d0165d8c143e60349428af5a8e0040af', '{"seq":93,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T06:11:09.705718Z","actor":"admin","type":"scheduler.led","version":1,"last":true,"data":{"id":"batch","term":1,"holder":"process-0"}}');
INSERT INTO gpuledger.events VALUES (1, 94, '2025-03-03 11:00:00+00', 'allocation.asked', 'frozen', NULL, NULL, 'root.ml', NULL, '\xba7001898d6003778ef0b8c675a4122df71db037c0342ca6422517cb63722c35', '{"seq":94,"epoch":2,"time":"2025-03-03T11:00:00Z","recorded_at":"2026-12-31T06:11:09.735091Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"frozen","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 95, '2025-03-03 11:00:00+00', 'allocation.allocated', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\xfa3cc902a057fca2e3a385c365af982046db61d9ce0919c4ed3bb0f6ed0dc9ce', '{"seq":95,"epoch":2,"time":"2025-03-03T11:00:00Z","recorded_at":"2026-12-31T06:11:09.735091Z","actor":"admin","type":"allocation.allocated","version":3,"last":true,"data":{"id":"frozen","attempt":1,"node":"n5","grants":[{"device":"n5-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":false,"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 99, '2025-03-03 14:00:00+00', 'scheduler.led', 'batch', NULL, NULL, NULL, NULL, '\x91296364feedc4af8ebfdcd67e3b031f1baffb6f04eaa015a00ad1c0019dc397', '{"seq":99,"epoch":2,"time":"2025-03-03T14:00:00Z","recorded_at":"2026-12-31T06:11:09.812404Z","actor":"admin","type":"scheduler.led","version":1,"last":true,"data":{"id":"batch","term":2,"holder":"process-1"}}');
INSERT INTO gpuledger.events VALUES (1, 106, '2025-03-03 18:00:00+00', 'allocation.rolled_back', 'requeued', 'n5', '{n5-1}', 'root.ml', NULL, '\x46e64520c9e14b345e5becaa24baf25a315fdc0a894c85ca397412bdcb7dda35', '{"seq":106,"epoch":2,"time":"2025-03-03T18:00:00Z","recorded_at":"2026-12-31T06:11:09.911921Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":false,"data":{"id":"requeued","attempt":1,"reason":"requeued","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 107, '2025-03-03 18:00:00+00', 'allocation.resolved', 'stray', 'n5', '{n5-1}', 'root.ml', NULL, '\x2a959f77fb7bc4e70abe219afe325fb976289c5ea63525a8c69deef5ef41dc7c', '{"seq":107,"epoch":2,"time":"2025-03-03T18:00:00Z","recorded_at":"2026-12-31T06:11:09.911921Z","actor":"admin","type":"allocation.resolved","version":1,"last":true,"data":{"id":"stray","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 108, '2025-03-03 19:00:00+00', 'allocation.asked', 'half-bound', NULL, NULL, 'root.ml', NULL, '\xc9fb98af270086c78cdacd7453c6a242514b3ed53e28239cd0799c6e9f77f951', '{"seq":108,"epoch":2,"time":"2025-03-03T19:00:00Z","recorded_at":"2026-12-31T06:11:09.956922Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"half-bound","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 109, '2025-03-03 19:00:00+00', 'allocation.allocated', 'half-bound', 'n5', '{n5-2}', 'root.ml', NULL, '\xe97a9c44d835e877661355ab11e03f7a10789f10f4345984cd3211ae7f9fb6b0', '{"seq":109,"epoch":2,"time":"2025-03-03T19:00:00Z","recorded_at":"2026-12-31T06:11:09.956922Z","actor":"admin","type":"allocation.allocated","version":3,"last":true,"data":{"id":"half-bound","attempt":1,"node":"n5","grants":[{"device":"n5-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":false,"scheduler":"batch","term":2}}');
INSERT INTO gpuledger.events VALUES (1, 111, '2026-12-31 06:11:10.065694+00', 'cluster.paused', 'default', NULL, NULL, NULL, NULL, '\x5c064b3fe36ecf6926c14a239751585c73f81b508e74406ab026617aa8efde10', '{"seq":111,"epoch":2,"time":"2026-12-31T06:11:10.065694Z","recorded_at":"2026-12-31T06:11:10.065694Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 113, '2026-12-31 06:11:10.523978+00', 'statement.closed', '2025-03', NULL, NULL, NULL, NULL, '\x9921e2dd9260be99d38f2133ec35c1028638f198d0ef1159dd87ec6e39e78c02', '{"seq":113,"epoch":2,"time":"2026-12-31T06:11:10.523978Z","recorded_at":"2026-12-31T06:11:10.523978Z","actor":"admin","type":"statement.closed","version":1,"last":true,"data":{"id":"2025-03","tz":"Europe/Zurich","start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","as_of_seq":112,"as_of_hash":"a2928a58febb9f371085ca7747762d301ae8ea56e1e5dce52b3c962ba4967c56","currency":"CHF","total":"10579.56","lines":[{"month":"2025-03","queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0},{"month":"2025-03","queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0},{"month":"2025-03","queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0}],"adjustments":[]}}');
INSERT INTO gpuledger.events VALUES (1, 117, '2026-12-31 06:11:10.623673+00', 'allocation.evicted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\xaabaa2a706a09ae5d708efe094dc41ab9b25800ee3f134235e22f9593ba9b842', '{"seq":117,"epoch":2,"time":"2026-12-31T06:11:10.623673Z","recorded_at":"2026-12-31T06:11:10.623673Z","actor":"admin","type":"allocation.evicted","version":2,"last":false,"data":{"id":"victim","attempt":1,"reason":"preempted","by":"urgent","reserved":true}}');
INSERT INTO gpuledger.events VALUES (1, 118, '2026-12-31 06:11:10.623673+00', 'allocation.reserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\x0572cd14b27726ddda36fff2fc9e0e013567af607c7df7c22391034bf03c183e', '{"seq":118,"epoch":2,"time":"2026-12-31T06:11:10.623673Z","recorded_at":"2026-12-31T06:11:10.623673Z","actor":"admin","type":"allocation.reserved","version":1,"last":true,"data":{"id":"urgent","gang":null,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"resources":{"cpu_milli":2000},"since":"2026-12-31T06:11:10.623673Z","expires_at":"2026-12-31T06:21:10.623673Z"}}');
INSERT INTO gpuledger.events VALUES (1, 105, '2025-03-03 17:00:00+00', 'allocation.conflicted', 'stray', 'n5', '{n5-1}', 'root.ml', NULL, '\x9abc2659e5ef4bb0121381819f48857a60f087f28151a5af0f8382a92c7ad204', '{"seq":105,"epoch":2,"time":"2025-03-03T17:00:00Z","recorded_at":"2026-12-31T06:11:09.884725Z","actor":"admin","type":"allocation.conflicted","version":2,"last":true,"data":{"id":"stray","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T17:00:00Z","ask":null,"revival":null,"holders":["requeued"],"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 110, '2025-03-03 20:00:00+00', 'allocation.prebound', 'half-bound', 'n5', '{n5-2}', 'root.ml', NULL, '\x35b6cdc78d493b17847b1a4eec54a61b0ba604b7183ee40f57e4bdaeb002c0b7', '{"seq":110,"epoch":2,"time":"2025-03-03T20:00:00Z","recorded_at":"2026-12-31T06:11:09.972400Z","actor":"admin","type":"allocation.prebound","version":2,"last":true,"data":{"id":"half-bound","attempt":1,"steps":[],"scheduler":"batch","term":2}}');
INSERT INTO gpuledger.events VALUES (1, 112, '2026-12-31 06:11:10.125518+00', 'cluster.resumed', 'default', NULL, NULL, NULL, NULL, '\xa2928a58febb9f371085ca7747762d301ae8ea56e1e5dce52b3c962ba4967c56', '{"seq":112,"epoch":2,"time":"2026-12-31T06:11:10.125518Z","recorded_at":"2026-12-31T06:11:10.125518Z","actor":"admin","type":"cluster.resumed","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","paused_for":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 114, '2026-12-31 06:11:10.542301+00', 'node.declared', 'n6', 'n6', '{n6-0}', NULL, NULL, '\x8002b4e558ffc9c84b7794320f5ac3fb695112d0bf3790dd5205f344b4199ecc', '{"seq":114,"epoch":2,"time":"2026-12-31T06:11:10.542301Z","recorded_at":"2026-12-31T06:11:10.542301Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n6","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n6-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 115, '2026-12-31 06:11:10.599833+00', 'allocation.asked', 'victim', NULL, NULL, 'root.ml', NULL, '\x821519e36ea1792bc4150f5bf7cd4da12b7fecdd5b46bbc6379e0be055ee1f86', '{"seq":115,"epoch":2,"time":"2026-12-31T06:11:10.599833Z","recorded_at":"2026-12-31T06:11:10.599833Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"victim","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 116, '2026-12-31 06:11:10.599833+00', 'allocation.adopted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\x6ea8bb0a787339f4c1731bf803df920403336790b7b36d9d759b0b4877ea7fcb', '{"seq":116,"epoch":2,"time":"2026-12-31T06:11:10.599833Z","recorded_at":"2026-12-31T06:11:10.599833Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"victim","attempt":1,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2026-12-31T06:11:10.599833Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 119, '2026-12-31 06:11:10.668767+00', 'node.status_changed', 'n6', 'n6', NULL, NULL, NULL, '\xe2ffa3d44179e44325318ef7cb6eba9c6e50ae762f961983d100042f27b295ed', '{"seq":119,"epoch":2,"time":"2026-12-31T06:11:10.668767Z","recorded_at":"2026-12-31T06:11:10.668767Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n6","cordoned":false,"missing":true,"reason":null}}');
INSERT INTO gpuledger.events VALUES (2, 1, '2026-12-31 06:11:10.823814+00', 'node.declared', 'n1', 'n1', '{n1-0,n1-1}', NULL, NULL, '\xd5f0d15866bff09650c9f606907cf326f2557dcec3a0351e7b7f28c77194e604', '{"seq":1,"epoch":1,"time":"2026-12-31T06:11:10.823814Z","recorded_at":"2026-12-31T06:11:10.823814Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n1","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (2, 2, '2026-12-31 06:11:10.89559+00', 'allocation.asked', 'train', NULL, NULL, 'root', NULL, '\xc0f606ca9848283388c318a766c00db436852b6a58a9d8b6c16fa9017424a01a', '{"seq":2,"epoch":1,"time":"2026-12-31T06:11:10.895590Z","recorded_at":"2026-12-31T06:11:10.895590Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"train","ask":{"name":null,"queue":"root","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (2, 3, '2026-12-31 06:11:10.89559+00', 'allocation.allocated', 'train', 'n1', '{n1-1}', 'root', NULL, '\x27e4dbbc18a14d3d84bdc7b2e8ec7af1853b3be5e1fe0df35c7f6347bb3a25b9', '{"seq":3,"epoch":1,"time":"2026-12-31T06:11:10.895590Z","recorded_at":"2026-12-31T06:11:10.895590Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"train","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":"2026-12-31T06:21:10.895590Z"}}');
INSERT INTO gpuledger.events VALUES (2, 4, '2026-12-31 06:11:10.947917+00', 'allocation.bound', 'train', 'n1', '{n1-1}', 'root', NULL, '\xef698acc7b880742bdff9726fd7b5e8ff6d8186c2d7337a2827bd67308ab9d34', '{"seq":4,"epoch":1,"time":"2026-12-31T06:11:10.947917Z","recorded_at":"2026-12-31T06:11:10.947917Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"train","attempt":1}}');
INSERT INTO gpuledger.events VALUES (2, 5, '2026-12-31 06:11:11.019922+00', 'cluster.paused', 'second', NULL, NULL, NULL, NULL, '\x8114f9de7a33f54de0c25ebf1096302c92ded3e2b4fe26f65b4639bd6fa78301', '{"seq":5,"epoch":1,"time":"2026-12-31T06:11:11.019922Z","recorded_at":"2026-12-31T06:11:11.019922Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"second","reason":"Paused by admin."}}');
INSERT INTO gpuledger.events VALUES (1, 120, '2026-12-31 06:11:10.687604+00', 'allocation.released', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\x63e95b72e154a8060ccb1d5c12bc18875de08919f76d0d59c13e73d4373612e9', '{"seq":120,"epoch":2,"time":"2026-12-31T06:11:10.687604Z","recorded_at":"2026-12-31T06:11:10.687604Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"victim","attempt":1,"reason":"node_removed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 121, '2026-12-31 06:11:10.687604+00', 'allocation.unreserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\x7aa0cf769f3f561f0a6c846a015c43a07ee0681cb04ba0215e3b321d7becee94', '{"seq":121,"epoch":2,"time":"2026-12-31T06:11:10.687604Z","recorded_at":"2026-12-31T06:11:10.687604Z","actor":"admin","type":"allocation.unreserved","version":1,"last":false,"data":{"id":"urgent","node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"reason":"node_removed"}}');
INSERT INTO gpuledger.events VALUES (1, 122, '2026-12-31 06:11:10.687604+00', 'node.removed', 'n6', 'n6', NULL, NULL, NULL, '\xba431b36c62ba48dba7871ae2050d020f46c6b7cb93e7332437f5a30eab393c8', '{"seq":122,"epoch":2,"time":"2026-12-31T06:11:10.687604Z","recorded_at":"2026-12-31T06:11:10.687604Z","actor":"admin","type":"node.removed","version":1,"last":true,"data":{"id":"n6"}}');

INSERT INTO gpuledger.failures VALUES (10, 'owes', 1, '2025-03-01 17:00:00+00', 'rollback', 'bind_failed', 'admin', 24, '{24}');
INSERT INTO gpuledger.failures VALUES (10, 'retried', 1, '2025-03-02 15:00:00+00', 'rollback', 'bind_failed', 'admin', 62, '{62}');
INSERT INTO gpuledger.failures VALUES (10, 'share-a', 0, '2025-03-02 17:00:00+00', 'eviction', 'preempted', 'admin', 16, '{16}');
INSERT INTO gpuledger.failures VALUES (10, 'frozen', 1, '2025-03-03 15:00:00+00', 'rollback', 'bind_failed', 'admin', 95, '{95}');
INSERT INTO gpuledger.failures VALUES (10, 'requeued', 1, '2025-03-03 18:00:00+00', 'eviction', 'requeued', 'admin', 98, '{98}');
INSERT INTO gpuledger.failures VALUES (10, 'victim', 0, '2026-12-31 06:11:10.623673+00', 'eviction', 'preempted', 'admin', 116, '{116}');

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
INSERT INTO gpuledger.grants VALUES (6, 116, '2026-12-31 06:11:10.599833+00', '2026-12-31 06:11:10.599833+00', '2026-12-31 06:11:10.687604+00', 0, 1, false, false, 'victim', NULL, 'root.ml', NULL, NULL, 'n6', '{n6-0}', '[{"milli": 1000, "model": "A100", "device": "n6-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'node_removed', 116, 120, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (17, 3, '2026-12-31 06:11:10.89559+00', '2026-12-31 06:11:10.947917+00', NULL, -1, 1, false, false, 'train', NULL, 'root', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 1000, "model": "A100", "device": "n1-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 4, NULL, NULL, NULL, NULL, NULL, 1000, '2026-12-31 06:11:10.89559+00', 'admin');

INSERT INTO gpuledger.incarnations VALUES ('1798697435.612343 5 16391');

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
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'missing', '', 119, '2026-12-31 06:11:10.668767+00', '2026-12-31 06:11:10.687604+00', '[]');
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'cards', '', 114, '2026-12-31 06:11:10.542301+00', '2026-12-31 06:11:10.687604+00', '[["n6-0",["n6-0"],[["A100",1.0,null]]]]');
INSERT INTO gpuledger.inventories VALUES (22, 'n1', 'cards', '', 1, '2026-12-31 06:11:10.823814+00', NULL, '[["n1-0",["n1-0"],[["A100",1.0,null]]],["n1-1",["n1-1"],[["A100",1.0,null]]]]');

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

INSERT INTO gpuledger.queue_usage VALUES (6, 'root.ml', 'root.ml', 296743068370);

INSERT INTO gpuledger.queues VALUES (3, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.copied', 'root.copied', '{"path":"root.copied","max":{},"guaranteed":{},"closed":false,"used":{},"pending":{},"borrowed":{},"totals":{"allocated":0,"bound":0,"rolled_back":0,"released":0},"max_devices":4,"used_devices":0,"source":"kueue"}');
INSERT INTO gpuledger.queues VALUES (3, 'root.ml.vision', 'root.ml.vision', '{"path":"root.ml.vision","max":{"gpu_milli/A100":4000},"guaranteed":{},"closed":false,"used":{"cpu_milli":4000,"gpu_memory_mib":50960,"gpu_milli":750,"gpu_milli/A100":750},"pending":{},"borrowed":{"cpu_milli":4000,"gpu_memory_mib":50960,"gpu_milli":750,"gpu_milli/A100":750},"totals":{"allocated":2,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":2,"source":null}');
INSERT INTO gpuledger.queues VALUES (14, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000},"pending":{},"borrowed":{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000},"totals":{"allocated":1,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":1,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.ml', 'root.ml', '{"path":"root.ml","max":{"gpu_milli":16000},"guaranteed":{"gpu_milli":2000},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":10850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');

INSERT INTO gpuledger.rates VALUES (8, 90, '2024-12-01 00:00:00+00', 'CHF', '{"*":"1.255"}');

INSERT INTO gpuledger.snapshots VALUES (1, 2, 53, '\xa4976cd2ed100577e2b21dbc9d3901e9521ff9f0f304d9d3beb2250b8c3c3e17', '\x260fb0f89de2af076525af392e510f8c3cb25a14793317b77460809def370ac6', '\x7801e55bcb6edb4614ddf72b8c018a6c2897a424c7d6aeff9045115a306889968950a443494e534340fea1bb6eba4dd16d812eda55f227ddb4cb7e42cfbdf3a444d21222396c0b1822390fce9d3b67ce7d70fc2016c96b311af63db14ce7891889d00f873dbfdff3c317fec5c8f7f1f752a0b658c6d9428c1e4459144b318a828117045ee0f5c71e179dceb3fad2d3fb749116392a4334f73d5f7728b2290a51e0164e8abb3471cbd79e78bd4a5609c68ed0332fa6fa769adca713fd10dfdd65e9245e6224d532ceb2a252902537cbab557e9bc4d9f2f6ad7cdd7d8c263c1e49855b9ee2645596493e419b7c9565a6221a439849562cd27c8676b26e31b94da6ab2c29d5b0599a275745394d4a28332ecbf43ecec4fa8b87bd15ed4e3c925af71ed6f4778395483c1e9e7ec69eaca615f01ec4ec6e75354fb32c15a3e0ccf77d7471cb422e6a7e855e2eb7d7575f07be2f4603f9b666016845958ccb725527a25adeca44069e78452b2cc6ffb6f525ed7fead23a738e441ed00a4eec0a9e299d8bef8a9c76e7cb8fbf97e9e456acb1e679d0f3b13371412fba84f2d2979781bc0cc55801c6ae39212647ebdd870ae550a11c2a9443853d1e2aeccdd3194bc27741d38068bcfb8020a0a6f76062bbbf6720051f40f01a3d40f9dd679103a3ac32e7e841a4605b8da5349f26df8a91ef89397816842e78e7e3319917e55bf0cab5189d071721b5501c0352f0c4222b962040d0041eee62b0276c0433143da9fb35a15478961af84ec212dc1e9cc234380211aa9540412704a2fda5040a3b21106d3f25100c7807968c3847090456ef8040432bd0b00302491a551a3ae22e0352eb7719687f9badab1b4f72bc92f1881baf51c64d2690d6460974c48db787404fb3f1f610485960a52449bceef6ebf567a7037f768dede052f9c0bf38db89ca093764e2ab64de22a07f3a74c85c3906861c3a2720b91b46ba236e4c00a77e636e825efa2dc7670a30f6ae023d8d3d7e4420782f9d0cf58ee9a46dcf3912b3389f01b1148c73dc075e8ca7f334a7b2559e2342153242f4f942a1550702e2a7d5d2d69c23b12c63d2d183c863ce76fcf5fefb3f7ffde5e4c3cf1f7ffaf0dbc9df3ffef0eee459fcece4525c5f8a93cbcb932f1797cbcbfc8f77efa1574e43c025363a7791a8bddd2cbe4e649ee4e34faf57e91d056dbb0fb296098eab4592259365811402c27d51268b625572aaa312f8c8509e827b99b52856e47593c9765d7397ef1dde55090cbcfeae4c8b325daa6c070a4c0a2878e13fb72920852f247ec4358642a81f785100e091530fbf5d4652369870ed0fd4d72814c713eb7135a8a3b9796ede42861626b9a152124ee96684d238115602ffd8881801f17d91ade6c8ff8cab0ab03930dbcfe91c45f09e3c1643c645748bddc64da02abe22b8b19d996e1b74ac1baa2b2ca8eae95c1da1ed4be52e773343dc8c02fdc52dc2b11e2cbf063df7da44b349fbb4821a3aa504dc81f039a425fe247806c1363ccf0dd321afc71045490d44c99cd543744b2e76931e452877db04a82d74f029df57c1993313bbaace526b00d84abe932da208ee5613086d8fca3b6adeadea0f88bab883a80b871ba8a31dab5dbedd5831a0acb84a8c6b56bca8b0e2d99e90ab17ea51c871b74dc8d94207723cc92a253ab3b018a9c2c2a5a9203493b6cd37401836a230b8d8850a1d9134580f0a4a7c22481e812458c17130b7ccfa611990ed460b05469c7f33c11b7d7f68b3d641df2c91f60643d8676bad43380794f8ad586b931170d9d08cd962b855f4a8d37d32467c14b372ce55d09ad15406916b1df4d611a69dab85630b7a074635b6f9067a1578e5b4484c6dc7a1446eaa31c90f5b76dcd1be6e7848f0166fe09cb41bf14e619794f4185e8766510c5e9f03e2493ee50006fe65086fb3c67803c30dc67b7b4b3d897f19d8a9303af8c785a3f12fe913629ccec9d1e446158eb5ee760813728df8ffea264e33f264186fadee66dbeb3422b59e5dd1aa3e26f98c8e2f5c9121da2396b16f75c6b2ba69f15829b6a57c4cabc3ba89751d119b00ec69999a26f608dac36dafa18fb4bd65e73ebc907a76def4550d5f76959d9db9da2577700038bab80fad1f6f9bf39dece338b8dbec0c2572530d717ed862674722dd505d0fe2ef3266b14cff03cc52fc0f62d20cdda70cc0b64fb1095922eca6b4c49330b403008b311792224f966f8af2952666db8aef34125be27ddb4343cce9c9b7bafc90d04b73809dce9bec073e964774982ead83a78d569f6ca2493dd1538d6b40897cd793fdfcc0b313b100d168c20c60eac8e69a1b99a3dc20c8ba7744f04f01a40a91d6b57340d8ea3f40a11aa45ae3fccc5caa6bdceb4198f3262d17cbff14767172aec6d4230be560b73e2745df153b84ddca4478e1f9c7254d177e0dcd9d3eedf03bff1cf05b24938272d97b196e9e5267b913eb60fd29bd9307702e2dfee8a9863bbb873f3b914dfc454c997dcd9df24692c90628ebdeb1c59d15a5d9b176052f14ca4d898f554a909f8fcb9d6fe214c7ae0e8dddedc3867b7e8202b935fa7aac154972bb245bb12c3673a3353b800b6a920456f17a01f4d5e1292ee29f96b87352e0d8ef848e031f5aa3ebcff8110f1ab45905a3c18a351a9035c287f74a5a509e40e89635b213b10b5ad961d617aa4cdbb6e63bed7cb5b8f25009373dc47e8e907535df542b7289e0e2b9dff3e102e253abf519a2c1f91887e24900954561599aa00bca79fab3ed24d101cf3e630e9f7c12170661c02793bf49a72783733e4f7edc03fe1d54021469e7aca20a077ec0d9994ebaaaa8832275034f1787aa9e72ad4e7d6036a1aa27a7c1a9b73856f520165b0ff89b1045d5d319cde6fef2dc595b7dbbfcf2f4605bff76f9cdd791b657e0f85dbb14f27c59f32b24d99a7a68c9e493594b747eddd152a51e2b7ef0ff5c91c0fe07273e3479');

INSERT INTO gpuledger.statements VALUES (8, '2025-03', 'Europe/Zurich', '{"month":"2025-03","tz":"Europe/Zurich","closed":true,"seq":112,"hash":"a2928a58febb9f371085ca7747762d301ae8ea56e1e5dce52b3c962ba4967c56","currency":"CHF","total":"10579.56","lines":[{"queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0,"label":null},{"queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null},{"queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null}],"adjustments":[],"unpriced":[],"start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","until":"2025-03-31T22:00:00Z","billable":true,"queue":null,"by":null}');

INSERT INTO gpuledger.terms VALUES (1, 1, 'http://127.0.0.1:28085', '2026-12-31 06:10:44.753751+00', 0);
INSERT INTO gpuledger.terms VALUES (1, 2, 'http://127.0.0.1:28085', '2026-12-31 06:11:08.84574+00', 53);
INSERT INTO gpuledger.terms VALUES (2, 1, 'http://127.0.0.1:28085', '2026-12-31 06:11:10.777998+00', 0);

INSERT INTO gpuledger.tokens VALUES ('b8d3ab81d9efee79', '\x3e643ba8746a3cff9b864a7d85e07efa1882752a7643ce5cdfbc1450c79d09d0', 'admin', 'admin', NULL, NULL, '2026-12-31 06:10:44.726653+00', 'gpuledger', NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('3c92f087f9847f24', '\x689d30a96e0bf77c03c8fa85e6c75bdd7676b9f6e0b4e5abdf050a7e774ea445', 'operator', 'admin', NULL, NULL, '2026-12-31 06:11:11.107475+00', 'admin', NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('6b31613eb5b88b25', '\x1cdf3a32133e537527a3746d8af753c466fe3fd25ead9364ff390a51debdf0bd', 'ml', 'user', 'default', 'root.ml', '2026-12-31 06:11:11.171447+00', 'admin', '2999-01-01 00:00:00+00', NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('f264821cbf850fe6', '\x608620362f52ed0879a80791abfc1afddcec5675064f2cb69a6747b004493626', 'former', 'scheduler', NULL, NULL, '2026-12-31 06:11:11.192814+00', 'admin', NULL, '2026-12-31 06:11:11.232898+00', 'admin');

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
