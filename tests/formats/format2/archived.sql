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
INSERT INTO gpuledger.allocations VALUES (17, 'train', 4, true, false, false, 'bound', 'root', 'n1', '{n1-1}', NULL, NULL, NULL, '{"id":"train","name":null,"queue":"root","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2026-12-31T11:20:37.716459Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-1"],"grants":[{"device":"n1-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2026-12-31T11:20:37.716459Z","bound_at":"2026-12-31T11:20:37.722847Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'requeued', 106, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"requeued","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-03T13:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"requeued","errors":[],"by":null,"expires_at":null,"ran_until":"2025-03-03T18:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'stray', 107, true, false, false, 'bound', 'root.ml', 'n5', '{n5-1}', NULL, NULL, NULL, '{"id":"stray","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-03T17:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n5","devices":["n5-1"],"grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-03T17:00:00Z","bound_at":"2025-03-03T17:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null,"scheduler":"batch","term":1}');
INSERT INTO gpuledger.allocations VALUES (5, 'victim', 120, false, false, false, 'released', 'root.ml', 'n6', '{n6-0}', NULL, NULL, NULL, '{"id":"victim","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2026-12-31T11:20:37.666450Z","asked_by":"admin","attempt":1,"owner":null,"node":"n6","devices":["n6-0"],"grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2026-12-31T11:20:37.666450Z","bound_at":"2026-12-31T11:20:37.666450Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"node_removed","errors":[],"by":"urgent","expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'urgent', 121, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"urgent","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-03T16:00:00Z","asked_by":"admin","attempt":0,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null,"priority":5}');

INSERT INTO gpuledger.application_loads VALUES (4, 'gang', 2);

INSERT INTO gpuledger.applications VALUES (4, 'gang', 'root.ml', 'running', 2, NULL);
INSERT INTO gpuledger.applications VALUES (4, 'job', 'root.ml', 'failed', 1, 73);

INSERT INTO gpuledger.base_states VALUES (1, '\x28b52ffd64a6483547007a5b2c1039504b92e650b83233032f6c221017c3805435a3d9b28fd0f792fdbda97dded69adc8d6ca19d7a9b3f3180b2adb5ded48472bc95e39231336366e800ec00fd00ee0f1acee8def4631f59a2e50bd15a6b0ac1186ba85e77d893c24a9ba7e58a1fd141acb5d65a295ade58b21442cda73342cd339ea2439a582bb82081bbf7a40a74e349a579c4dd767dba9a778711d2f9b43033736756040cc0cc8b9915e51ea58c0e033d8f4be70d35c470f76e2a44ed1373b7dd448786cc83e73ca5a8ad7c0e77d896ca0676dff9ea831e4f51c4fdc1739eee0eb9ef7984e16e1b6aa8e1295a3871526931dc278d363a2448473a9c387162863becf8d026e1525a9f1625b1b45029b118ee97d2fa88bb95efd2fbf404981db3e3a590302261445bbceede4ebc4fac947b43db47024cc3e75c3a97881394bb7c4db40f90c78cf7d52786e63518d852d2fa74d8323e0703676c34389be9477d90e66989ba3e886d8b88fb9daf3e1ea7ef7d4f70f6a358a9fb18d80cf63d4556b9df0951e85995dea6655ba69d371f7167b0efe9b315a0d541a57c4f4bf4c78c7342f5ee7ddfb54f9fd181efee0f0d06767db269f8b4dc6ded86d30e33e31ff33d268df735513ecf7b5ad66aad31c6986a09ac2c98351ecc121e09629140801181bb4f6a5fd707c895af216bcd77ed6a8db124594ba91471828aea7b9ea484a6fb9d5ddf632f95f689999f782d94c2bd111de6a152a79da7332b02ee2e1b52e78903085f687c0121801700c2020d38b001020516407041041620483041060c3ca001adb5170a27f414292b71ebc4279ba7db7620491dd84aaca66c3ba08982e16e1b9a151423142338b15077bf36450bcb7827f408c3bdb653a903b60359c60a096389a2150a3b504749a2d90f7d5a3ee3abd7d6869242faf17a46f9b4b8df264ac7a48da224c95250b52154ef8c6b2dd68215ab05c2211f4431dc61374f3e8ac670af1d657dad9286504a59ac2ca5b0605bdbd072864a1ddc7efa5ab592c854d4cd8c96817de37300676c30d7d6e86809ac16277042b49124bc14d41991a26861b8cfc83c668433369e22e5eed4be4f8734f735ee5e5b42b0218d7dc47dc6d16b7c8e4a99485d21aced86d6e7eed112f1227a6b2b41dd5d8047dc2b44210cf43c98dacf5208e6d0ea60da21dea61d8ebe01071470f7876676ad9042b54435952cd512a634962c9590246b31232dca73785a962b18028c083c7d21d83c833121e63a5a32c614cdfde1c64a637d12e5ce7e5428c16cc14b82177b22d400c1054f3456898757af4dd45a4c258ad55a2b5918dd44691bb7a650aa355ee291263af4d3ed8dcfc1dd1f1a8fd35d1fb5506d2dd596b2af65d7a630b7f5100a27da32e3882d954992306b4db1c2a24ddbd4146b8b155674e8aa2885a52ca630a5b062bdcc8ce054140a85550235d4d0f50f2c80c15cb80b1600848585820ca822131b3133333222229a24857442220204e23016473a313d124020c010c5c00c87400cc6300c430842444004841962983102312233530ffd830515a4e050c0114e38458769e403b49b8df50386d4936d83e81272c9e75e108abf79b716ac9a985dd9431b5193a184c2e0783d914180ac68cfa89360994817b356f3e6afbb67100e322c2f1b910a1952d845bbac0667a0d8f76d4a432c94049cc332977e0d010afd3f3ef466a8d43f39e2fc3008ab509bbae8159319fccd24961fb4204e90e15a1651b8bbbb936b193a51d5d9cceecb1a694a3ef53a65e77b480e94775affe2759115ee817a371aaf890e4abfe659a509117bf5fc8a2e40e4b4df0ac734a6f35c860a0053d9120c5e32f15c0d60c72cb4120b4a6beb4c1e9437d7a62d6bb166e8c4b91cc9bd4598e47187ba25488122af09b0023d460c50210afa0a028e90bf9860664f25091a1eca105ea72572e6a4ae27b76d04df602aab348b8dceabed5c02c18225625ee4f46e5665a54c442dfc4f59378d6349aed5018869506017119683148e402e9ae8721cd6e3565d34abb3ad348a0cda8ba4f46136421e756b30df745c58e9bbc55bb5502142c82586043ca954412edc2ed523bd2aadbf7811ff4f0ce2342b2f11b58958af1f9d6043e03b5a25f6cde2fd7850e5c523d3a1e1386bbf321606a60957a83dbf78a688515687f65a3bafa1a8b0c127121643998dedf95616370fcc29cf697db77a6008b2e4913d3e536dfcb1cddb6ce1f6ab4b1102060cb278cbfea1a285612571a2b8eb1f6f2727188cd60549249e2b73063a2f44baa0e072acf6cc4ae416568d0c06940858622ca159aeee42ad24af70f3610c340182e8e8d2746397b8152f31b630522de879303728991af5240f87b493fea40adeae9997f64cd239a212d935d9801f818d11049657b353af3eef3861e6e41aa9481e45a2f798f0de80534ec88ed8a5f682638ecb2f12e8393e01466ba3fc216d23bf89e98176937d3e4fa9f6d78563592cc900cfd6b2e05ce98c6024652461af7d2d18792ba300184b5adfa725afc576167e96b0473809e852b6617a49e36a3664ab9ee4a2165f5b2841aceb3320e126b028fd94cc1d748c2b2ee47c12788f48679dff3dfbfa8f2743af69b00ec7a2f7538fa7273ab7495c51ed1baadea71f40be16a604c343d8cab9fe08199827ddce72462f1baf2d5bce4a195f84a8357c4247559aae34456c32a218380e9b9fc2853e69e5658706efb1ea2b451dc605216ecaf8d3eb2cb0e6fa4b1296f255df7cdd95e352afe009d5a05f7a68f015ad0fea5ea132696cb3fd9faf3576ac6ca7b4f364b4a1b46062c8e30b7809cc6531be4d0242ce8939e951b9cfeb618f54db724aa76a27642ab97c684f3ce493c02b5a902332c44cb154825a6e89b3328c4353c059052c378d587332c063ab886de79c8d6fe9903e5e9f0008939b4376bd02309311d04e17489ea782f189fd9138f4c47b7d5c23b132f3d16cceda0d5309078412890a1d37a6e0678372e7765f2b36993ff4cf2cf5db07971ce9f991def5c063e5a53293f471ac996f4045f8ba2ab7ab653f22de6f35fb11797f15322df20cc68f89acd992f74b5b80b63e9bb945cd608022c250f795b183f2d13e10067fd1e068056a14478e0cd1c0f2f91a2c48e0a4928ee8572e960d9e0aee8b6463a18bb328aac9ff9226f4e70c727d0b0fad9f9db58ca94160f1827db355dea6a703343d12f2c42da5d40a7ba7b2ec', '{110,1,2,3,4,5,6,7,8,9,10,11,12}');

INSERT INTO gpuledger.clusters VALUES (1, 'default', 2, 122, '\x47c39d21414cd29d0e72aae3d591054728a8acdc47681d3465f4e83322bf96a4', 2, NULL, NULL, NULL, true, '2026-12-31 11:20:42.679785+00');
INSERT INTO gpuledger.clusters VALUES (2, 'second', 1, 5, '\xda84375da1308097484e8493d2616d945592ecf1499a986d6bcf5999eb72320b', 2, 'Paused by admin.', NULL, NULL, true, '2026-12-31 11:20:42.728565+00');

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
INSERT INTO gpuledger.day_sums VALUES (12, -1, 'bc8bcba6-2923-0c0d-9b92-b779b593d915', NULL, 'root.ml', NULL, NULL, NULL, NULL, NULL, NULL, 296742991428.85714278000000000);
INSERT INTO gpuledger.day_sums VALUES (12, 20818, '82d1c2ce-abde-87fe-c1c2-8fcc142f50b7', false, 'root.ml', 'A100', 0, 0, 0, 10830000, 887193600, 10830);

INSERT INTO gpuledger.device_homes VALUES (6, 'n2-1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-5', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-4', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-2', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-3', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-2', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig1', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-0', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-mig0', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n1-1', 'n1');
INSERT INTO gpuledger.device_homes VALUES (6, 'n2-3', 'n2');
INSERT INTO gpuledger.device_homes VALUES (6, 'n3-0', 'n3');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-1', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-0', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-2', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n4-mig', 'n4');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-0', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n9-mig', 'n9');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-1', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-0', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n5-2', 'n5');
INSERT INTO gpuledger.device_homes VALUES (6, 'n6-0', 'n6');
INSERT INTO gpuledger.device_homes VALUES (18, 'n1-0', 'n1');
INSERT INTO gpuledger.device_homes VALUES (18, 'n1-1', 'n1');

INSERT INTO gpuledger.devices VALUES (2, 'n1-4', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-4","index":4,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["revived"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 750, 50960, 2, 500, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":750,"memory_mib":50960},"holders":["share-a","share-b"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-0', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":["intruder"],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-2', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["retried"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-5', 'n1', 'A100', false, 1000, 81920, 1000, 100, 8192, 1, 100, '{"id":"n1-5","index":5,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":100,"memory_mib":8192},"holders":["guessed"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-3', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":false,"reason":"Xid 79","present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig0', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig0","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["slice"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-0', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-2', 'n2', 'A100', false, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n2-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-0', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["seen"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n4-1', 'n4', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n4","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["moved"],"contenders":[],"quarantined":false,"part":null,"assumed":["moved"],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-1', 'n2', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n2-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["gang-1"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n2-mig1', 'n2', 'A100-3g.40gb', false, 1000, 40960, 1000, 1000, 40960, 1, 1000, '{"id":"n2-mig1","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0","node":"n2","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":40960},"holders":["gang-0"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n1-3', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["second"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-0', 'n5', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n5-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-1', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["stray"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (2, 'n5-2', 'n5', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n5-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n5","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["half-bound"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (14, 'n1-0', 'n1', 'A100', true, 1000, 81920, 1000, 0, 0, 0, 0, '{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":true,"used":{"milli":0,"memory_mib":0},"holders":[],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');
INSERT INTO gpuledger.devices VALUES (14, 'n1-1', 'n1', 'A100', false, 1000, 81920, 1000, 1000, 81920, 1, 1000, '{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"node":"n1","healthy":true,"reason":null,"present":true,"free":false,"used":{"milli":1000,"memory_mib":81920},"holders":["train"],"contenders":[],"quarantined":false,"part":null,"assumed":[],"reserved_for":[]}');

INSERT INTO gpuledger.events VALUES (1, 111, '2026-12-31 11:20:37.595717+00', 'cluster.paused', 'default', NULL, NULL, NULL, NULL, '\x0918bd7a368a2c406f5b2a284a2b38ad1663c79b95ad8df20b3a2ff912cb1ca2', '{"seq":111,"epoch":2,"time":"2026-12-31T11:20:37.595717Z","recorded_at":"2026-12-31T11:20:37.595717Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 113, '2026-12-31 11:20:37.658226+00', 'statement.closed', '2025-03', NULL, NULL, NULL, NULL, '\x09453c9cfeb8e163ef6ac71b3251d09fcb68d5477f1f247da7642e603845f625', '{"seq":113,"epoch":2,"time":"2026-12-31T11:20:37.658226Z","recorded_at":"2026-12-31T11:20:37.658226Z","actor":"admin","type":"statement.closed","version":1,"last":true,"data":{"id":"2025-03","tz":"Europe/Zurich","start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","as_of_seq":112,"as_of_hash":"39ddd39242bed753065eafd4df9de0f765777b6480cdded2bf98fdcbea004aa7","currency":"CHF","total":"10579.56","lines":[{"month":"2025-03","queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0},{"month":"2025-03","queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0},{"month":"2025-03","queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0}],"adjustments":[]}}');
INSERT INTO gpuledger.events VALUES (1, 117, '2026-12-31 11:20:37.669604+00', 'allocation.evicted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\x5ff481153a000283ba8877d164c7ed90f64997a4b8cc4fa7d22307d9dafb07de', '{"seq":117,"epoch":2,"time":"2026-12-31T11:20:37.669604Z","recorded_at":"2026-12-31T11:20:37.669604Z","actor":"admin","type":"allocation.evicted","version":2,"last":false,"data":{"id":"victim","attempt":1,"reason":"preempted","by":"urgent","reserved":true}}');
INSERT INTO gpuledger.events VALUES (1, 118, '2026-12-31 11:20:37.669604+00', 'allocation.reserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\x94b3c8afc2407ca8ef963f352b3f7ef630293f864aebabc2571671f8b915de6c', '{"seq":118,"epoch":2,"time":"2026-12-31T11:20:37.669604Z","recorded_at":"2026-12-31T11:20:37.669604Z","actor":"admin","type":"allocation.reserved","version":1,"last":true,"data":{"id":"urgent","gang":null,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"resources":{"cpu_milli":2000},"since":"2026-12-31T11:20:37.669604Z","expires_at":"2026-12-31T11:30:37.669604Z"}}');
INSERT INTO gpuledger.events VALUES (1, 112, '2026-12-31 11:20:37.602945+00', 'cluster.resumed', 'default', NULL, NULL, NULL, NULL, '\x39ddd39242bed753065eafd4df9de0f765777b6480cdded2bf98fdcbea004aa7', '{"seq":112,"epoch":2,"time":"2026-12-31T11:20:37.602945Z","recorded_at":"2026-12-31T11:20:37.602945Z","actor":"admin","type":"cluster.resumed","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","paused_for":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 114, '2026-12-31 11:20:37.662021+00', 'node.declared', 'n6', 'n6', '{n6-0}', NULL, NULL, '\xca5f2f7746852ade34f0149d9628fe5fbccfdbffa2a66d76a806263321605f85', '{"seq":114,"epoch":2,"time":"2026-12-31T11:20:37.662021Z","recorded_at":"2026-12-31T11:20:37.662021Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n6","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n6-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 115, '2026-12-31 11:20:37.66645+00', 'allocation.asked', 'victim', NULL, NULL, 'root.ml', NULL, '\xac5ed419103e1d2442591b3d59efde42afcb57778edd74b7106237775da9753e', '{"seq":115,"epoch":2,"time":"2026-12-31T11:20:37.666450Z","recorded_at":"2026-12-31T11:20:37.666450Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"victim","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 116, '2026-12-31 11:20:37.66645+00', 'allocation.adopted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\x7c9de9d62b581517f5263a1c6ef91f876d083245d62972da3cbb8d59cf2a0631', '{"seq":116,"epoch":2,"time":"2026-12-31T11:20:37.666450Z","recorded_at":"2026-12-31T11:20:37.666450Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"victim","attempt":1,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2026-12-31T11:20:37.666450Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 119, '2026-12-31 11:20:37.674046+00', 'node.status_changed', 'n6', 'n6', NULL, NULL, NULL, '\x657b08f7c05b3e45d76b5d0c3739a6477aa96d76096b0930c7da95999fc04b8a', '{"seq":119,"epoch":2,"time":"2026-12-31T11:20:37.674046Z","recorded_at":"2026-12-31T11:20:37.674046Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n6","cordoned":false,"missing":true,"reason":null}}');
INSERT INTO gpuledger.events VALUES (2, 1, '2026-12-31 11:20:37.704673+00', 'node.declared', 'n1', 'n1', '{n1-0,n1-1}', NULL, NULL, '\x7a7ec8cb64d6b5db4108033f6df00230b919e3274cadcf413eaad72f8dc6b682', '{"seq":1,"epoch":1,"time":"2026-12-31T11:20:37.704673Z","recorded_at":"2026-12-31T11:20:37.704673Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n1","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (2, 5, '2026-12-31 11:20:37.727969+00', 'cluster.paused', 'second', NULL, NULL, NULL, NULL, '\xda84375da1308097484e8493d2616d945592ecf1499a986d6bcf5999eb72320b', '{"seq":5,"epoch":1,"time":"2026-12-31T11:20:37.727969Z","recorded_at":"2026-12-31T11:20:37.727969Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"second","reason":"Paused by admin."}}');
INSERT INTO gpuledger.events VALUES (1, 120, '2026-12-31 11:20:37.67728+00', 'allocation.released', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\x4bfb07a96b4e85a46140e59e1854bd3148b0efd2293220e0c7c99938906d2518', '{"seq":120,"epoch":2,"time":"2026-12-31T11:20:37.677280Z","recorded_at":"2026-12-31T11:20:37.677280Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"victim","attempt":1,"reason":"node_removed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 121, '2026-12-31 11:20:37.67728+00', 'allocation.unreserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\x891d4e6f84a28842f8dd7706e20ca97bfb02b326a6f8b0e2771fc6c6051a244e', '{"seq":121,"epoch":2,"time":"2026-12-31T11:20:37.677280Z","recorded_at":"2026-12-31T11:20:37.677280Z","actor":"admin","type":"allocation.unreserved","version":1,"last":false,"data":{"id":"urgent","node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"reason":"node_removed"}}');
INSERT INTO gpuledger.events VALUES (1, 122, '2026-12-31 11:20:37.67728+00', 'node.removed', 'n6', 'n6', NULL, NULL, NULL, '\x47c39d21414cd29d0e72aae3d591054728a8acdc47681d3465f4e83322bf96a4', '{"seq":122,"epoch":2,"time":"2026-12-31T11:20:37.677280Z","recorded_at":"2026-12-31T11:20:37.677280Z","actor":"admin","type":"node.removed","version":1,"last":true,"data":{"id":"n6"}}');
INSERT INTO gpuledger.events VALUES (2, 2, '2026-12-31 11:20:37.716459+00', 'allocation.asked', 'train', NULL, NULL, 'root', NULL, '\x265478516ab1c5f3cefa3e9aaf5400afbcef4c9d600576df55eecfb332c0c28f', '{"seq":2,"epoch":1,"time":"2026-12-31T11:20:37.716459Z","recorded_at":"2026-12-31T11:20:37.716459Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"train","ask":{"name":null,"queue":"root","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (2, 3, '2026-12-31 11:20:37.716459+00', 'allocation.allocated', 'train', 'n1', '{n1-1}', 'root', NULL, '\x77a9bafc568ba7afa2fa85c2f15f7384de53cea9b8f675de09693d1ae3e26982', '{"seq":3,"epoch":1,"time":"2026-12-31T11:20:37.716459Z","recorded_at":"2026-12-31T11:20:37.716459Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"train","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":"2026-12-31T11:30:37.716459Z"}}');
INSERT INTO gpuledger.events VALUES (2, 4, '2026-12-31 11:20:37.722847+00', 'allocation.bound', 'train', 'n1', '{n1-1}', 'root', NULL, '\xbb79564cce8964315cebef8b3bf1f598f841b1500b8b68906f3aa78f0c7ed72a', '{"seq":4,"epoch":1,"time":"2026-12-31T11:20:37.722847Z","recorded_at":"2026-12-31T11:20:37.722847Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"train","attempt":1}}');

INSERT INTO gpuledger.failures VALUES (10, 'owes', 1, '2025-03-01 17:00:00+00', 'rollback', 'bind_failed', 'admin', 24, '{24}');
INSERT INTO gpuledger.failures VALUES (10, 'retried', 1, '2025-03-02 15:00:00+00', 'rollback', 'bind_failed', 'admin', 62, '{62}');
INSERT INTO gpuledger.failures VALUES (10, 'share-a', 0, '2025-03-02 17:00:00+00', 'eviction', 'preempted', 'admin', 16, '{16}');
INSERT INTO gpuledger.failures VALUES (10, 'frozen', 1, '2025-03-03 15:00:00+00', 'rollback', 'bind_failed', 'admin', 95, '{95}');
INSERT INTO gpuledger.failures VALUES (10, 'requeued', 1, '2025-03-03 18:00:00+00', 'eviction', 'requeued', 'admin', 98, '{98}');
INSERT INTO gpuledger.failures VALUES (10, 'victim', 0, '2026-12-31 11:20:37.669604+00', 'eviction', 'preempted', 'admin', 116, '{116}');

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
INSERT INTO gpuledger.generations VALUES (12, 1, 'usage', 1, true);
INSERT INTO gpuledger.generations VALUES (13, 2, 'nodes', 2, true);
INSERT INTO gpuledger.generations VALUES (14, 2, 'devices', 2, true);
INSERT INTO gpuledger.generations VALUES (15, 2, 'queues', 2, true);
INSERT INTO gpuledger.generations VALUES (16, 2, 'applications', 1, true);
INSERT INTO gpuledger.generations VALUES (17, 2, 'allocations', 1, true);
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
INSERT INTO gpuledger.grants VALUES (18, 3, '2026-12-31 11:20:37.716459+00', '2026-12-31 11:20:37.722847+00', NULL, -1, 1, false, false, 'train', NULL, 'root', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 1000, "model": "A100", "device": "n1-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 4, NULL, NULL, NULL, NULL, NULL, 1000, '2026-12-31 11:20:37.716459+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 88, '2025-02-28 00:00:00+00', '2025-02-28 00:00:00+00', '2025-03-01 05:00:00+00', 29, 1, false, false, 'overlapped', NULL, 'root.ml', NULL, NULL, 'n1', '{}', '-6771995769032109416', 'stopped', 88, 88, NULL, NULL, '2025-03-01 05:00:00+00', 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 89, '2024-12-31 12:00:00+00', '2024-12-31 12:00:00+00', '2025-01-01 12:00:00+00', 29, 1, false, false, 'long-gone', NULL, 'root.ml', NULL, NULL, 'n9', '{}', '-2364346934635586604', 'completed', 89, 89, NULL, NULL, '2025-01-01 12:00:00+00', 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 95, '2025-03-03 11:00:00+00', NULL, '2025-03-03 15:00:00+00', 7, 1, false, false, 'frozen', NULL, 'root.ml', NULL, NULL, 'n5', '{}', '-2549690800203636164', 'bind_failed', NULL, 101, NULL, NULL, NULL, NULL, NULL, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 105, '2025-03-03 17:00:00+00', '2025-03-03 17:00:00+00', NULL, -1, 1, false, true, 'stray', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-1}', '[{"milli": 1000, "model": "A100", "device": "n5-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 105, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 116, '2026-12-31 11:20:37.66645+00', '2026-12-31 11:20:37.66645+00', '2026-12-31 11:20:37.67728+00', 0, 1, false, false, 'victim', NULL, 'root.ml', NULL, NULL, 'n6', '{n6-0}', '[{"milli": 1000, "model": "A100", "device": "n6-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'node_removed', 116, 120, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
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

INSERT INTO gpuledger.id_records VALUES (1, 40, 0, 'done', 'train', '{-1876041557,309456471,1711801187,284424042,1744095228,1460671385,1803113708,-227539626,-2055785024,1111095800,-964548649,-1128247581,61365234,908005737,363638015,-1935278779,-1112639323,-597236573}', '{-1233438268,1711801187}', '\x28b52ffd64da2c8d2e0096ffb736504bd31c50b83233032f6c221017c3805435a36d8918c2269269420d93be45b21bb570f09a5906deffbf75132289ff0f94a4aa72a6069e00a700a700e7f87647a5bd46372711d4b5baab3f4d5dc39e6fefea2abd5a6e47d0f4eaf1418f7bfb84e40676db6e5bb600ef82ed8259bbde5e5de46908eaaea689c27e2424795064624aa8a1abdde52b6eaf51925234b99a7677b53f081f149122e79576dace9424ed3965751a368df423e3d55469a7b0250e3e1845eeea10625429e7db5b6a09c11584526c6fc8c557da21687b94af3a4742e8aede513e6f7fde2b01d341a71f467b4713d55dddc08319b60dc6c2daaec65c80d962f1a299d2e90743af5e713bc591515f39568d1dd1579f4437991c8c3107db2db0004cd3d44e7c34f2747d4ee2aaa559db9ff824914ae77ba8323e2013ad12d2ab65703b74cea3139468125f75f3ea4fd78611249db747495dcfe689cd44494aaece8bd9507a9ae2d0b7cf8e127297090ce09e4c4771ae20d3ae073bbecb04defe5d382fa29f570eb4d39e8e42af024c5b42321619e3c983166badb5d68a10865916c6d66256db9ea09ff8d4748af366850b06dede512af8d250e81efa9171713037186c9739366c8a1dc92bc8e373b3d2d90f94949eb88e0f5e41daabf3e043944ed330b6663fd2acf1410e31a544edf803ed34ea4a794de27be25b98178c612c7f6bece9a2ab6d1ebb4826bb30266cc193072dd65ac676ed02324dab9dce96400d45e283da5d754fa50e5e717b948fce8eb8fad3018d5df8b190c65a1ad1931040b870c66b2dcc7879adc52007da799032b30ce36807332391f08399b59859dcf0837799e5163d1d85eec218efb20b3f513a4d9966b1c59a07caa561dcd85d4c948fbe08c6d35442e7e9aed14d273595f6040e5a56a359bc40fe600186e8501d6800858383e20e923b280438018a050d1c6c5050b000e142040b0a0913323078a041ced910f944e96a6a3084e32491a72194f0b98748b31a0c39859e83ced569431294110caf6575d4584c8138a86145252223220529482ae921891021c59c36e701124020a80c86710cc920184280901023348420430822c41143083432737a0074c332e76cb7147caa12ca4065bceaae2df2ceed15f3aad41a8d5dcc0a88b9de014751e1f66d3769be5b4e58d5f0dde915a8d6beaaf4f1cfdc230f95c3204f05cf35f6fce758e981979daa93dbde32500b6f4686a8ce913872e0f9f5954dbb960fc96d1eeb2bf2d68a974cabbf4f54ab22d0470c2e37a4d673199fe04db5adc1a1fdf4935ef9b9622ca7896cab9f0d5da6304e1cc1a0dd44cb102e6dfa4cb39963f4362ad521c41aa1a3441bd61fe7df2ada9b36bbc6e8d70990f3afa06016a6c12068793fd1888920436034d1ee61911bf99d5096edd4c244be926b83d384c291c5c6627cec04593a3a6bc0a976b0fedc0f63b533d512f25f921f3694421b7b5e53c971e41915208063ae6383399c691346578c1483afaddf712614a217fc37ce47ddaf6f0737b0bbade09b7b1bda118dbf4d8ecea428c0fd3a2c048c0c4e26ff9d2b38a4ce7d57dd97627b1e3e541d0a329b2300c73b29bff2923c18fa4a21232ade8341a3a3d9a9249d4ba553493a972a2d53e165bd4136a7c1575e1f25837109d90c559a01035bdd66e545145e183c69e01aac96ad312dc31332d266a9dad4b6877d1b698fba88266c1634203206d4759a0a2ce7d1c85149684e9d8dc5b8b329cd43876573c40a460dcf9cad814a6c343ad207062582a78ea1732e90eafde2b6ea362d985f16ff9db45511ef335a355fdaf63548ac4fd7bcbf9e060575dec18d876e43d2e1338a938274b0c3c80a5eee77049c80277e6bd7fd5cc430195e7c8446ee3c0c653bfe1ff8ea134bbcb2f0531499e499b2190b02bf48522a4b7239be881f3916eaa0e18116ae082b5d73744bc464aec561824c6c6c37920c452dd3ab4794cb4e1ffe8914a3afd53ae39f88278aceb4404e9c29e71c1d6c70ed6ea6e44446a8eb79049987c593b1e9c6303973b242c7a35e3a1c430667e8cdff41a76239a860b39393f247eb54c7d5cc1ea8073264aeec174705029adf05');
INSERT INTO gpuledger.id_records VALUES (1, 80, 0, 'corrected', 'waits', '{1323117807,309456471,606612098,2077810936,-1153103191,-2055785024,454271075,-426417023,204931890,-1308008187,61365234,908005737,363638015,192454773,1259550591}', '{2077810936}', '\x28b52ffd64a225752c00c63ca92b6047531d944110044160767f62346c89cc1aad75906843881da17c04389dfbc396d01ac9fc80088021970397009c00a0007751fa5ef7733819ba787b5f77ed0f1fda11b4fdf98c0a746f4f589c0073636e080f485c38b8b012a7b75fa7807dc0ba9fa6b1b221551651512454aab4f2c3cce807b5dfc95066497e1a664eed51caa82898e5bdd16efb5586daae95ded7b2ada2219d3f4da3ddca5e3819e5b2b89f4bc57029ad6f6fa619043f5232b3bd1537df683f60db278dd73d2aa5fb39ecfbba56fade0ee31b013fa91de1d1a57fd89dcde89f2fa881c590810fb498b184ac6d26699aa9b71dceb850c089e83c1cb097855efbf649adebca963a12321c4d359ccd4701a1c381daba965dd5e26b6b3c00d0340954a01df67372e9fad3240eaa407bed28abeb44632f95f6870da85dba176d02c292cc785d65460202a04eaa43783f898613021dce8c04bcfda8f022a3e11b05da6d5787607faee6db1bed77ba9afca4f606fe226165488e42129594103a4d75cb9d5dddf2c3ed0a1acef8732e9ce6082f56060d08bcbd275d70c5524220892106b5182da5a6a1219d0a3966a3e017199d126350a56b4a08c485e3600941202e249ae6b06574070a7d97a156ba03389b195388940ee4340d6ab7b5174a2b8a199576771dfcb9d6c91fd43e69b4b5193f875d9d7c0d0dedbd245c873824045106e4689c1a4203d05148a8c02a7d7d6825de009ae6c98c70f6a2943a2098176a8ad7e1c08b08b237ba046f4f582c4a775dfacd6815b06f74097e1068a5b4126228997131c42b4d1a6d64185c811537b317fa93b0b5a1a4089db89e51fe241aedf7457930e96385169af4b5552c215ec742246da699036fff510a054e816da97cb0fb4e571d9328700a3a12630c765ce83b6c21a4d8622b312332bab2a45a3115ebed9a6810ab0382208e95681642d621a98138a8512d453223222222490a9274118d8020a51cb29007126020681c8a910c88200c842038440871026208318a104646844666a803b8b02bde145cd06a299ae43672a2b8a6ce7559f2555b7da939a2089fa7886109cae333bed46ae0ffa07539d2a5b8bfe595eae8f64136ed266d46c66125abf1166e447636e94e0e281473ea2a6707567508d657eb8aeadb75a36ee238c4b56166b7f2246cf472edc938fc5c96d58c4cc29eab328ecab8a58bf3801eec55ecf0b2dd72fb9e36a5188b4fc385c1be4dc4b595dcbdb55a8225aa5d54e1212c033184c865776a6dc968f4a619b8ff3230836a5947a00a59d49446156ab1a2491331a2fc42a9dd6b0dc53fa191fb43219a3cd752853b63f9d0b038c73ac937ba488e20291317db606c198eb26907fad1334963733e8dfa727f30ba25a600d15384d3f9038f09276dcd717a33f5e71218f5df6634ab4a416703c90eede4522fc045c9330200999e9c1a3f88fcf4d083d412e979abbc1dd071bb9c950d4b66291402c4705b0c4be9e58bb1197690d18e2947c3c73698788c317fd634ecfd2340b9b94d1d1b9199bd6f7bd95bb542ecb1de3d8a248461c347e57f5c0932705c51cf2f5820d89e109765e22a7300cfa3ec3c1a1d986364e25029b11cc26637015d26962e0a552836f8e2455f61007cbdf5f354f5dfccadfc878bd59b6b42162137e9e67fb9f0fab19174b1613bdb5eaad71d159615c4000a09a57e09e36d428d6cd37f3d226c035fc80480ce9dd2b7750662b46fa9d88b11f66a107308d2176da823eae55972d7e3ef90eac774ad165962742a06fb1bcf64cc2dc290527ff3377ed3fbebad7fe8faccb6f04b90f167517a5c02ccec8f69cc160b6946c72f64ac98fa986e1c9cfe4f4591f4824cc060e28569b61479f04d9a20d89f507436b8662c3bad41e8b9d5b646e2d7a7416515e9a312dafb0c478b25d8e6c0f76381fb87d508e9c718f09eb62c11f6d2d9bc5e490ee8a92b3005c6e13f31b0a151a26299f1e3a493b3a203b3ab79ff2c3034348250a12e483315325c0242');
INSERT INTO gpuledger.id_records VALUES (1, 110, 0, 'corrected', 'urgent', '{1323117807,-455203035,1570695549,23111615,1189907957,1813287157,-1780710982,788663348,609356312,507999625,-1379615997}', '{}', '\x28b52ffd640721dd270036faa125706b73e4aaaaaa7a7d20aabd5c34da0e6daccaecfc1e38cd038aadb237dbfebd2ffddcc501900097009b00af65d7f3fbbe6bcf06101fd2f6ec3352f09d3f611cd11ab7c68576681ae334e6695a73fe7d0bd80ffbceaecbca869462446a31a9946aeaacb5e6ce1cff4e8b5ad57476b5d61a7e9432520bab925ee1db96aa456dd74aafd4b2eda2219d6757856f65339e8cb2aaded92515b894d6f3db6a0b7226a535f94dbdf90aff61f993c6fb242ae53b3bec2b75ad543a1fc65702d282ed90ec2bfc19170d1fd556bdfc87f4180bd85252195f63016764b8c63ccf13b9694638bb72cd3977706653686d00ae4be1127cd8d293555f0a6890e0d78eb2be4ba7e2b2974a7bd6028e2f9f14edc4514d33de57ab8a5e7bfea4f6757ddac169387b5a94d19a33085c4ff539a433c5d59ac8416fcd19cebf63a41869f84a826fbb3e873dfb609edf2afc3b5f9dce1afeada8bed706ec08954a5d9ba3e23d6bf80e89567de6eeec483b50826f5b6b85c89d7f6d4b335a6bdb9ace2ec5f54a825f9baab4019bb2eca01d1c8740680717a1d40567642caeadb101c978a7b5e8fbe4d304da6d5951548a1ae3deeeecfaaab336689a9b22c544510435eee01ca671cca0279d98695279299aa8899a8b8ce65ce40eceb4288369c8e748f0675c4c33c219196797e353b5efd91dd27d8cf36b0780eb7af8931b2b8db5720877f654ada7b9c265a99c5dd13385ad0d2575f4f47a4679a6a8f0af14656352a9f01426afdec2078542dbb6f37211e43888d09ce30e8ed516a46b017a9c8320a8619aaa7ab276842aae4bd134ce31d6f8928633c2c8ae3ba4582d17c4f93d29e50302ffdd07cfdacad7e05ffbe499e34f1a6dedc8d961d727a5868186749edfd5e4beb3230a50e40c9e40c1e1d6048103a8a12d4268466444419294241de18c80206618d4ee06124030a81c87010d448020480121c4200122060915316466020946829a1e2c7a289e33b38ef75acc53971bdda8b747e44ddcf6956dbe876a608a198afdc1df115ef9e7104006066ad160ec71d9ca4a6d49302c9bea8a4e4bcdb8584b360bb2a2af1e2cd2a3eed909cc512d04a591975241b2ec8305a2d4ee82722f91527ff0b96f2ae47e135e37cc459d0b6586f0ba9a07260ee15401d07492b2f58a8a771a8967a44b952ea3d131bfa461e2f71257a225f09e97a9c741cdaefc86b05bbc9538e9f68e57bb310933f964e593e0895155cf7c4e70ca09572026e780524f6bfbaa6695fb385555acbc4eeab81da4b3d83a92e277f86712ac25b88403cfa69943df16bfab25a099858ee9139a7b406a108d3b94db21b1f5ca049935e58281ba137854087e31763c0e73076f09dcee3893030eda0081c1b64e043f29829e663bb9af3aa917bded611cf344f42ca1e6cbf9c4e42527171e810aede0141bc37229bef9d31fddf70c15a6d897f2e4c7b33247179ecfd4da0fb1646eb26d21568ebce144b888fe829638ddd080049cb5c050a2c891ddc21c7cab94670d900e3d298b3f01ce67c852aca62682aeb539aec11d1e98e06e084d343618695a55d8ab47201ca28599eeda1cd468b7cb17a690f5e116c1a020fdf42f36d5c121c7f693500ea8b4e3cf1b96ca98f82754d3db95f12d0cb8d58b5dcbb6c22fe9e0ee75aa0dd0273d3305b0fe80e460054dde7cbc98f067a6c2212444b24b1ab0b2a6aed7d2d8f4129926631ee9a6373b4a9d139576a34cd649c1e8d56fa7d20dbc4e39e8a5029f0b939f45e287399d8c33873c525bfe6c59e8180481555d0c652aa82c1788');

INSERT INTO gpuledger.incarnations VALUES ('1798716028.013579 5 16391');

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
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'missing', '', 119, '2026-12-31 11:20:37.674046+00', '2026-12-31 11:20:37.67728+00', '[]');
INSERT INTO gpuledger.inventories VALUES (11, 'n6', 'cards', '', 114, '2026-12-31 11:20:37.662021+00', '2026-12-31 11:20:37.67728+00', '[["n6-0",["n6-0"],[["A100",1.0,null]]]]');
INSERT INTO gpuledger.inventories VALUES (23, 'n1', 'cards', '', 1, '2026-12-31 11:20:37.704673+00', NULL, '[["n1-0",["n1-0"],[["A100",1.0,null]]],["n1-1",["n1-1"],[["A100",1.0,null]]]]');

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

INSERT INTO gpuledger.queues VALUES (3, 'root.ml.vision', 'root.ml.vision', '{"path":"root.ml.vision","max":{"gpu_milli/A100":4000},"guaranteed":{},"closed":false,"used":{"cpu_milli":4000,"gpu_memory_mib":50960,"gpu_milli":750,"gpu_milli/A100":750},"pending":{},"borrowed":{"cpu_milli":4000,"gpu_memory_mib":50960,"gpu_milli":750,"gpu_milli/A100":750},"totals":{"allocated":2,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":2,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.copied', 'root.copied', '{"path":"root.copied","max":{},"guaranteed":{},"closed":false,"used":{},"pending":{},"borrowed":{},"totals":{"allocated":0,"bound":0,"rolled_back":0,"released":0},"max_devices":4,"used_devices":0,"source":"kueue"}');
INSERT INTO gpuledger.queues VALUES (15, 'root', 'root', '{"path":"root","max":{},"guaranteed":{},"closed":false,"used":{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000},"pending":{},"borrowed":{"cpu_milli":2000,"gpu_memory_mib":81920,"gpu_milli":1000,"gpu_milli/A100":1000},"totals":{"allocated":1,"bound":1,"rolled_back":0,"released":0},"max_devices":null,"used_devices":1,"source":null}');
INSERT INTO gpuledger.queues VALUES (3, 'root.ml', 'root.ml', '{"path":"root.ml","max":{"gpu_milli":16000},"guaranteed":{"gpu_milli":2000},"closed":false,"used":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":12850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"pending":{"cpu_milli":10000,"gpu_milli":12000},"borrowed":{"cpu_milli":30000,"gpu_memory_mib":960272,"gpu_milli":10850,"gpu_milli/A100":10850,"gpu_milli/A100-3g.40gb":2000},"totals":{"allocated":28,"bound":20,"rolled_back":4,"released":7},"max_devices":null,"used_devices":15,"source":null}');

INSERT INTO gpuledger.rates VALUES (8, 90, '2024-12-01 00:00:00+00', 'CHF', '{"*":"1.255"}');

INSERT INTO gpuledger.segments VALUES (1, 40, 1, '2025-03-02 01:00:00+00', false, '/srv/archive', 'default-f88313278a3c', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a206e756c6c2c0a20202266697273745f736571223a20312c0a2020226c6173745f736571223a2034302c0a20202266697273745f74696d65223a2022323032352d30332d30315430303a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30325430313a30303a30305a222c0a20202270726576696f75735f68617368223a202230303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030303030222c0a2020226c6173745f68617368223a202236303066643338643362383661313964613231343763646363313132316562643961373765376335343264323030353063303962663739623231653732633238222c0a2020226576656e7473223a2022393464346663353330323166376332316638303931326362373065376562646434636662383038633166366235373532333734366639376563616631343135382e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022643037646365613863343032373561353037656463353637353439663636643039653234636235653337353762373133376533343434346265656462306630662e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202263623932646534353465393763653763653639313264316432616534633461316138333663396364333361316233303337663965393539646561303630326165222c0a20202020227265636f726473223a202234303132633438316133636237343431626335333639353330336334616139356561626431363665363135613830313665333530393137353433346238343530222c0a20202020226f75746c696e65223a202264346463313534313835306465643966636264663332313037343765323831643237376631636461626261396363343833313666363930393231656462306536222c0a2020202022746f70696373223a202261333238363038643263306231623131333133386665633162383161393734396231343365633636303230346565356532376439383832346333613738346232220a20207d0a7d0a', '\x28b52ffd6441007d0100a85b3137343037383732302c302c302c333630302c5d0900303278f822cc3986764a806900183501170200e6194002e40a0f1a', '\xf8831327cba965a782cd120a0526c42e879d5ce46524a29655116c13bf236690a5850d4d9e75f22db4ea9419aa3d73eef136b1e373fac48fa926291907c33823b21fc836d2708e66d19c92127b8803399c7c11107d72d23dd438c85c1d6ae53b3cb4adc0212c94ef663e2c4e8f0dcf676b3c64e754cac9da9ee4698b3fc736b80f5c7903b75a9e2fe4965d20524da48b7d8f76ea9b918bf6249bf074600fd38d', '{-1961786316,-1614472634,-1462186878,-1457871179,-1451844500,-1443734957,-1420027668,-1406018315,-1398975686,-1125589665,-882419613,-873468471,-840924410,-692517604,-687973898,-617157533,-598005638,-568486365,-362406667,-315504442,193283968,509188906,602858026,748330808,806614799,844450134,966530261,1117045395,1163033024,1187058829,1192544153,1210500787,1366310869,1424609980,1582261655,1665441061,1702061112,1706011409}');
INSERT INTO gpuledger.segments VALUES (1, 80, 41, '2025-03-03 02:00:00+00', false, '/srv/archive', 'default-f88313278a3c', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a20223030303030303030303030312d3030303030303030303034302e653431376337356136623738613733376263636662393464636166626235386164313961316334326237663266303164623331323531623931366665336533662e6a736f6e222c0a20202266697273745f736571223a2034312c0a2020226c6173745f736571223a2038302c0a20202266697273745f74696d65223a2022323032352d30332d30325430323a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30335430323a30303a30305a222c0a20202270726576696f75735f68617368223a202236303066643338643362383661313964613231343763646363313132316562643961373765376335343264323030353063303962663739623231653732633238222c0a2020226c6173745f68617368223a202231383665373439323435316138643836623634356630333561396434643537356466623062353965396135376365376362393030306261633230383732383737222c0a2020226576656e7473223a2022616535326562303832306638303462663233336161613164353634353134346562376632373462633963346662333866316537633862353531626136636433632e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022356663346462366635316338626134353665616464646161383962303334646365303166666264316635663962623463306430393235656437613363356331612e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202231623834633238343034306662356234333332613465346563316135633531343262383766663732386633373666616365386635386237623762393339303536222c0a20202020227265636f726473223a202261373238663831643732663839643563313833373433656231313335633239636338303039303834393635313439333961613539353461376263306331643665222c0a20202020226f75746c696e65223a202264383765383838383765663330363763653332643836393864323561666465383239666331663465303866343563663332306337346162353236623236656130222c0a2020202022746f70696373223a202235323038376135666463656334333430346265383534306138646130393830653936343763306438343837363930373730386162396466373530633332646163220a20207d0a7d0a', '\x28b52ffd643800650100905b3137343038383038302c302c333630305d0900612102a407e4c5262082033f158069c32e06005c328004f10fe1a8', '\xca9b716ce230d7257fcb99000987fb2ce7f98cd44e51b13768088e0dd0f8935008e972477abd3167296e5955beb902f46ed8c63281fd2a476364199d3fa502d0a381adab03af38da01a433108dd5c66f2699f242eeb62ebb57af2ca978b83b6bf7aa0d047521267368b5fa8ebafafe5a068ba3f0a45f54f18b9702a373f6d1c5544e730ca9cc5be46e0b539787498de2a2cd393de546fd6d99d05b87186e7492', '{-1839399202,-1614472634,-1462186878,-1451844500,-1443734957,-1406018315,-1398975686,-1382557177,-1327989388,-1114998903,-960789082,-840924410,-692517604,-687973898,-628036975,-617157533,-598005638,-578845624,-497467979,-351073389,-335841368,-315504442,167234550,193283968,315551338,509188906,602858026,748330808,806614799,839864125,844450134,966530261,1117045395,1121246878,1134148395,1163033024,1187058829,1210500787,1366310869,1424609980,1611345377,1665441061,1702061112,1879195851,1900987370}');
INSERT INTO gpuledger.segments VALUES (1, 110, 81, '2025-03-03 20:00:00+00', false, '/srv/archive', 'default-f88313278a3c', '\x7b0a20202276657273696f6e223a20312c0a20202270726576696f7573223a20223030303030303030303034312d3030303030303030303038302e393039306263363939653561633862383035316438383337346630646136653661316638643963396338333561383665343464623339316239663430393964632e6a736f6e222c0a20202266697273745f736571223a2038312c0a2020226c6173745f736571223a203131302c0a20202266697273745f74696d65223a2022323032352d30332d30335430333a30303a30305a222c0a2020226c6173745f74696d65223a2022323032352d30332d30335432303a30303a30305a222c0a20202270726576696f75735f68617368223a202231383665373439323435316138643836623634356630333561396434643537356466623062353965396135376365376362393030306261633230383732383737222c0a2020226c6173745f68617368223a202235383963643635346434616439353563313039653236303831316238393339613331363036633761656364663433306366636363363363343564316331646531222c0a2020226576656e7473223a2022653835643136333533383938303435326435393331663661356131666161323262386461613864383466313438336134323934653565656435633033323562662e6a736f6e6c2e7a7374222c0a202022746f70696373223a2022356664666632613662643238386165303766313364623836663464336635316536343830333634616461373836333465356330643430636131353961363861312e746f706963732e6a736f6e2e7a7374222c0a2020227374617465223a206e756c6c2c0a20202264696765737473223a207b0a202020202262617365223a202263393838653964626337336331633362643134626666313439383835383434373861396233623838393333363863363461343735303730653931386134326366222c0a20202020227265636f726473223a202264386139623639646432643433663338373039646630386139363933346463636239376139333761383434353266633061383963333837663830393166366636222c0a20202020226f75746c696e65223a202264356539353736333433613433353964616366633231636432623339326134353431666338626263373164613466366232323037636537383863333634386165222c0a2020202022746f70696373223a202234303363393933326136323861383631623031336233303365326563633230363739316561333961386338376466383663343664393961663033393836316463220a20207d0a7d0a', '\x28b52ffd24e5350100705b3137343039373038302c33365d09000027bc3302980798ea819e208003300d70292303486c4aa49f', '\x313f043772ff3f69c9c94b01851a91e555f2fd3d05cd5f5e17cd6f60cdbced4e5789093997ff4134c4d9e9f7ebd400f4ed34e1faa641f8022d51a296f01db3e8dac2621ef2ef66e39aec0cb4a7312b6f04b6dbd8f0872bf23bcaabccaab6adb2dab686c65ee3adc7e5c67a6f43077304bf9f672e589cd654', '{-2032826431,-1614472634,-1539704185,-1521530540,-1467635680,-1451844500,-1443734957,-1442785755,-1420027668,-1403670480,-1398975686,-1382557177,-1337125680,-1114998903,-1019540684,-896710881,-840924410,-687973898,-660995785,-628036975,-615350106,-415337314,-40302880,327405346,748330808,816616415,1113313564,1117045395,1210500787,1366310869,1582261655,1611345377,1665441061,1702061112,1706011409,1735113998,1975022365}');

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

INSERT INTO gpuledger.statements VALUES (8, '2025-03', 'Europe/Zurich', '{"month":"2025-03","tz":"Europe/Zurich","closed":true,"seq":112,"hash":"39ddd39242bed753065eafd4df9de0f765777b6480cdded2bf98fdcbea004aa7","currency":"CHF","total":"10579.56","lines":[{"queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0,"label":null},{"queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null},{"queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0,"label":null}],"adjustments":[],"unpriced":[],"start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","until":"2025-03-31T22:00:00Z","billable":true,"queue":null,"by":null}');

INSERT INTO gpuledger.terms VALUES (1, 1, 'http://127.0.0.1:12189', '2026-12-31 11:20:33.651831+00', 0);
INSERT INTO gpuledger.terms VALUES (1, 2, 'http://127.0.0.1:12189', '2026-12-31 11:20:37.362398+00', 53);
INSERT INTO gpuledger.terms VALUES (2, 1, 'http://127.0.0.1:12189', '2026-12-31 11:20:37.692738+00', 0);

INSERT INTO gpuledger.tokens VALUES ('33d05da6df2af7be', '\x3e643ba8746a3cff9b864a7d85e07efa1882752a7643ce5cdfbc1450c79d09d0', 'admin', 'admin', NULL, NULL, '2026-12-31 11:20:33.617577+00', 'gpuledger', NULL, NULL, NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('e3bdcdc2d5c25384', '\xe00d05eb7eb3c9e7130f9de227ae0812e7d8d9e4b25ddc855c899d76360180c5', 'operator', 'admin', NULL, NULL, '2026-12-31 11:20:37.734647+00', 'admin', NULL, NULL, NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('884e5d8207eaca9f', '\x00fddffa28e91b9959dffdf34fc58775175a785d63cfd49ccc0c7a0fa3c72af0', 'ml', 'user', 'default', 'root.ml', '2026-12-31 11:20:37.737943+00', 'admin', '2999-01-01 00:00:00+00', NULL, NULL, NULL, NULL);
INSERT INTO gpuledger.tokens VALUES ('bdff6210c9ede746', '\xff162a620c828eda7fdcb498d47ef040a540210805ea6f41e95e3a32405b256e', 'former', 'scheduler', NULL, NULL, '2026-12-31 11:20:37.741835+00', 'admin', NULL, '2026-12-31 11:20:37.745031+00', 'admin', NULL, NULL);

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
