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
INSERT INTO gpuledger.allocations VALUES (17, 'train', 4, true, false, false, 'bound', 'root', 'n1', '{n1-1}', NULL, NULL, NULL, '{"id":"train","name":null,"queue":"root","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2026-12-31T11:20:37.716459Z","asked_by":"admin","attempt":1,"owner":null,"node":"n1","devices":["n1-1"],"grants":[{"device":"n1-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2026-12-31T11:20:37.716459Z","bound_at":"2026-12-31T11:20:37.722847Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'requeued', 106, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"requeued","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-03T13:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"requeued","errors":[],"by":null,"expires_at":null,"ran_until":"2025-03-03T18:00:00Z"}');
INSERT INTO gpuledger.allocations VALUES (5, 'stray', 107, true, false, false, 'bound', 'root.ml', 'n5', '{n5-1}', NULL, NULL, NULL, '{"id":"stray","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"bound","asked_at":"2025-03-03T17:00:00Z","asked_by":"admin","attempt":1,"owner":null,"node":"n5","devices":["n5-1"],"grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2025-03-03T17:00:00Z","bound_at":"2025-03-03T17:00:00Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null,"scheduler":"batch","term":1}');
INSERT INTO gpuledger.allocations VALUES (5, 'victim', 120, false, false, false, 'released', 'root.ml', 'n6', '{n6-0}', NULL, NULL, NULL, '{"id":"victim","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"released","asked_at":"2026-12-31T11:20:37.666450Z","asked_by":"admin","attempt":1,"owner":null,"node":"n6","devices":["n6-0"],"grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"granted_at":"2026-12-31T11:20:37.666450Z","bound_at":"2026-12-31T11:20:37.666450Z","assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":"node_removed","errors":[],"by":"urgent","expires_at":null}');
INSERT INTO gpuledger.allocations VALUES (5, 'urgent', 121, true, false, false, 'pending', 'root.ml', NULL, NULL, NULL, NULL, NULL, '{"id":"urgent","name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null},"state":"pending","asked_at":"2025-03-03T16:00:00Z","asked_by":"admin","attempt":0,"owner":null,"node":null,"devices":[],"grants":[],"granted_at":null,"bound_at":null,"assumed":false,"conflicted":false,"steps":[],"undo":[],"reason":null,"errors":[],"by":null,"expires_at":null,"priority":5}');

INSERT INTO gpuledger.application_loads VALUES (4, 'gang', 2);

INSERT INTO gpuledger.applications VALUES (4, 'gang', 'root.ml', 'running', 2, NULL);
INSERT INTO gpuledger.applications VALUES (4, 'job', 'root.ml', 'failed', 1, 73);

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

INSERT INTO gpuledger.events VALUES (1, 1, '2025-03-01 00:00:00+00', 'node.declared', 'n1', 'n1', '{n1-0,n1-1,n1-2,n1-3,n1-4,n1-5}', NULL, NULL, '\xf88313278a3cf6312f9bf62d57b1f4ad5850b5e78a8d22b9aed331a0bd060eb5', '{"seq":1,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T11:20:33.711849Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n1","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-4","index":4,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n1-5","index":5,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 2, '2025-03-01 00:00:00+00', 'node.declared', 'n2', 'n2', '{n2-0,n2-1,n2-2,n2-3,n2-mig0,n2-mig1}', NULL, NULL, '\xcba965a75186083333b29d7d06010c795a726813657c2afd91cc0c50722f8e17', '{"seq":2,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T11:20:33.711849Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n2","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n2-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-3","index":3,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n2-mig0","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0"},{"id":"n2-mig1","index":null,"model":"A100-3g.40gb","memory_mib":40960,"milli":1000,"slots":1000,"parent":"n2-0"}]}}');
INSERT INTO gpuledger.events VALUES (1, 3, '2025-03-01 00:00:00+00', 'node.declared', 'n3', 'n3', '{n3-0}', NULL, NULL, '\x82cd120a1c9175bc8d8eb466192af10fefacfced09304d3b347e1bbae6ca9576', '{"seq":3,"epoch":1,"time":"2025-03-01T00:00:00Z","recorded_at":"2026-12-31T11:20:33.711849Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n3","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n3-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 4, '2025-03-01 01:00:00+00', 'queue.declared', 'root.ml', NULL, NULL, 'root.ml', NULL, '\x0526c42e0afac5a84176935cdbbd39b8862bfb31bfeb12fd07bd3226d1756682', '{"seq":4,"epoch":1,"time":"2025-03-01T01:00:00Z","recorded_at":"2026-12-31T11:20:33.726724Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.ml","max":{"gpu_milli":16000},"guaranteed":{"gpu_milli":2000},"closed":false}}');
INSERT INTO gpuledger.events VALUES (1, 5, '2025-03-01 02:00:00+00', 'queue.declared', 'root.ml.vision', NULL, NULL, 'root.ml.vision', NULL, '\x879d5ce4ead2f8befef594f573c16f285cf3030e483241e0319a293446e64d33', '{"seq":5,"epoch":1,"time":"2025-03-01T02:00:00Z","recorded_at":"2026-12-31T11:20:34.007136Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.ml.vision","max":{"gpu_milli/A100":4000},"guaranteed":{},"closed":false}}');
INSERT INTO gpuledger.events VALUES (1, 6, '2025-03-01 03:00:00+00', 'queue.declared', 'root.old', NULL, NULL, 'root.old', NULL, '\x6524a296586986f4ab46b4b1063fb4ad0d8510c39317aea17653fdc9bc647555', '{"seq":6,"epoch":1,"time":"2025-03-01T03:00:00Z","recorded_at":"2026-12-31T11:20:34.023265Z","actor":"admin","type":"queue.declared","version":1,"last":true,"data":{"id":"root.old","max":{},"guaranteed":{},"closed":true}}');
INSERT INTO gpuledger.events VALUES (1, 7, '2025-03-01 04:00:00+00', 'allocation.asked', 'done', NULL, NULL, 'root.ml', NULL, '\x55116c1367b3bab6f4526a266e5e28eed2e0819d477a5fc2b9f1d72daf8fe85b', '{"seq":7,"epoch":1,"time":"2025-03-01T04:00:00Z","recorded_at":"2026-12-31T11:20:34.029197Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"done","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 8, '2025-03-01 04:00:00+00', 'allocation.allocated', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\xbf236690962aeeb763163c56ce0b324ccf2f8c562d2da45202e58bfed125ec37', '{"seq":8,"epoch":1,"time":"2025-03-01T04:00:00Z","recorded_at":"2026-12-31T11:20:34.029197Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"done","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":"scheduler-1","expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 9, '2025-03-01 05:00:00+00', 'allocation.bound', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\xa5850d4d576e69b9bfecb16a5f0c060967f0d46e3109bd7345cd8d3ffc054fb4', '{"seq":9,"epoch":1,"time":"2025-03-01T05:00:00Z","recorded_at":"2026-12-31T11:20:34.034612Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"done","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 10, '2025-03-01 06:00:00+00', 'allocation.released', 'done', 'n1', '{n1-0}', 'root.ml', NULL, '\x9e75f22d93aeb77d4a6336af1b3b814fe4dd83ef13133f9bcbce2f14e942fa8c', '{"seq":10,"epoch":1,"time":"2025-03-01T06:00:00Z","recorded_at":"2026-12-31T11:20:34.038684Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"done","attempt":1,"reason":"completed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 11, '2025-03-01 07:00:00+00', 'allocation.asked', 'train', NULL, NULL, 'root.ml', NULL, '\xb4ea941919e80e2730af2cafe00fa04f965843c32184a2eb60a66865ebe0104e', '{"seq":11,"epoch":1,"time":"2025-03-01T07:00:00Z","recorded_at":"2026-12-31T11:20:34.051273Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"train","ask":{"name":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n ","queue":"root.ml","application":null,"labels":{"équipe":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 12, '2025-03-01 07:00:00+00', 'allocation.allocated', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\xaa3d73ee5abf91e68deafbb3769e81831c1a5c5a3e73bff0cb5098e23f6a0be8', '{"seq":12,"epoch":1,"time":"2025-03-01T07:00:00Z","recorded_at":"2026-12-31T11:20:34.051273Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"train","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 13, '2025-03-01 08:00:00+00', 'allocation.prebound', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\xf136b1e3fc77eaf71f94e0c5f651788748439d94fcda2d3b1d23b2eea566f044', '{"seq":13,"epoch":1,"time":"2025-03-01T08:00:00Z","recorded_at":"2026-12-31T11:20:34.066946Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"train","attempt":1,"steps":["volumes"]}}');
INSERT INTO gpuledger.events VALUES (1, 14, '2025-03-01 09:00:00+00', 'allocation.bound', 'train', 'n1', '{n1-0}', 'root.ml', NULL, '\x73fac48f34d5c25bacf7e4968f263e38273258c0b4c4a4f2c22d214a2d7ea6e7', '{"seq":14,"epoch":1,"time":"2025-03-01T09:00:00Z","recorded_at":"2026-12-31T11:20:34.080046Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"train","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 15, '2025-03-01 10:00:00+00', 'allocation.asked', 'share-a', NULL, NULL, 'root.ml.vision', NULL, '\xa926291989bde0f66cf2c607419dead9adf3fa7874476ab41cd3227bd220cf90', '{"seq":15,"epoch":1,"time":"2025-03-01T10:00:00Z","recorded_at":"2026-12-31T11:20:34.135457Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"share-a","ask":{"name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":250,"memory_mib":10000,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 16, '2025-03-01 10:00:00+00', 'allocation.allocated', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\x07c3382337f61e6b52e6ede4c831ab117c977a35986f3c2a0ef17dda9d62d476', '{"seq":16,"epoch":1,"time":"2025-03-01T10:00:00Z","recorded_at":"2026-12-31T11:20:34.135457Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"share-a","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":250,"memory_mib":10000}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 17, '2025-03-01 11:00:00+00', 'allocation.asked', 'share-b', NULL, NULL, 'root.ml.vision', NULL, '\xb21fc836c0ca469924b0fbb3d2f34eebaa7d31c74ca81c426cf63adafd75ccee', '{"seq":17,"epoch":1,"time":"2025-03-01T11:00:00Z","recorded_at":"2026-12-31T11:20:34.279431Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"share-b","ask":{"name":null,"queue":"root.ml.vision","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":500,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 18, '2025-03-01 11:00:00+00', 'allocation.allocated', 'share-b', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\xd2708e66b6323d40a4182163f61c38b6159db6a386709e5878bcfddcfa5c26af', '{"seq":18,"epoch":1,"time":"2025-03-01T11:00:00Z","recorded_at":"2026-12-31T11:20:34.279431Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"share-b","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":500,"memory_mib":40960}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 22, '2025-03-01 14:00:00+00', 'allocation.bound', 'slice', 'n2', '{n2-mig0,n2-0}', 'root.ml', NULL, '\x7d72d23de96d309ef9bfed04617fb235e3fef58ef5b142aae72af31fa5b93625', '{"seq":22,"epoch":1,"time":"2025-03-01T14:00:00Z","recorded_at":"2026-12-31T11:20:34.429402Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"slice","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 23, '2025-03-01 15:00:00+00', 'allocation.asked', 'owes', NULL, NULL, 'root.ml', NULL, '\xd438c85c795d885915d476bdb67841c317ef708b23edcdd5cc003a3b488d640c', '{"seq":23,"epoch":1,"time":"2025-03-01T15:00:00Z","recorded_at":"2026-12-31T11:20:34.446576Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"owes","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 24, '2025-03-01 15:00:00+00', 'allocation.allocated', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\x1d6ae53bb774ca9a4c177fe534baf49b59a34ec725defc05d283db4bf3ecab42', '{"seq":24,"epoch":1,"time":"2025-03-01T15:00:00Z","recorded_at":"2026-12-31T11:20:34.446576Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"owes","attempt":1,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 26, '2025-03-01 17:00:00+00', 'allocation.rolled_back', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\x212c94ef0b121e0f1e06e91c4b18a4d6120b1c3b6c5492edd2f302446364e68a', '{"seq":26,"epoch":1,"time":"2025-03-01T17:00:00Z","recorded_at":"2026-12-31T11:20:34.472157Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"owes","attempt":1,"reason":"bind_failed","errors":["訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "]}}');
INSERT INTO gpuledger.events VALUES (1, 33, '2025-03-01 21:00:00+00', 'allocation.bound', 'gang-0', 'n2', '{n2-mig1,n2-0}', 'root.ml', 'gang', '\x0f5c7903202c17f1ebbe470449720a72afef7d3c837206a33d380f706d4296ae', '{"seq":33,"epoch":1,"time":"2025-03-01T21:00:00Z","recorded_at":"2026-12-31T11:20:34.728251Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"gang-0","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 43, '2025-03-02 03:00:00+00', 'allocation.released', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\x7fcb9900d5ede4392e523a7087e2ae524714c83d932552b7fdc8a417967fd343', '{"seq":43,"epoch":1,"time":"2025-03-02T03:00:00Z","recorded_at":"2026-12-31T11:20:34.754598Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"revived","attempt":1,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 44, '2025-03-02 04:00:00+00', 'allocation.asked', 'waits', NULL, NULL, 'root.ml', NULL, '\x0987fb2c1f8d0ca23e8eafe5e723b1d9e4f877a7013ef37e647601eaffe5f1da', '{"seq":44,"epoch":1,"time":"2025-03-02T04:00:00Z","recorded_at":"2026-12-31T11:20:34.758887Z","actor":"admin","type":"allocation.asked","version":1,"last":true,"data":{"id":"waits","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{"zone":"Zürich"},"resources":{"cpu_milli":2000},"gpus":{"count":8,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 46, '2025-03-02 06:00:00+00', 'queue.declared', 'root.copied', NULL, NULL, 'root.copied', NULL, '\x4e51b137581794ec81e85142db5f41be947ec349a3795a48b35139b169c90272', '{"seq":46,"epoch":1,"time":"2025-03-02T06:00:00Z","recorded_at":"2026-12-31T11:20:34.766231Z","actor":"admin","type":"queue.declared","version":2,"last":true,"data":{"id":"root.copied","max":{},"guaranteed":{},"closed":false,"max_devices":4,"source":"kueue"}}');
INSERT INTO gpuledger.events VALUES (1, 47, '2025-03-02 07:00:00+00', 'allocation.asked', 'corrected', NULL, NULL, 'root.ml', NULL, '\x68088e0d4985ae6d6a1d0f94cbfb1ee7433f9d667a70114d917550ec8eb7c614', '{"seq":47,"epoch":1,"time":"2025-03-02T07:00:00Z","recorded_at":"2026-12-31T11:20:34.769544Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"corrected","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 48, '2025-03-02 07:00:00+00', 'allocation.adopted', 'corrected', 'n4', '{n4-0}', 'root.ml', NULL, '\xd0f8935006882b3eb3f097c39ac705e965ecc3a0f532263c06720d5924cd16c0', '{"seq":48,"epoch":1,"time":"2025-03-02T07:00:00Z","recorded_at":"2026-12-31T11:20:34.769544Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"corrected","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":true,"started_at":"2025-03-02T07:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 49, '2025-03-02 08:00:00+00', 'allocation.asked', 'sick', NULL, NULL, 'root.ml', NULL, '\x08e972478798cfe86c7ea9b799ef1efbcfa65fb002848f36838f3f093aef78a2', '{"seq":49,"epoch":1,"time":"2025-03-02T08:00:00Z","recorded_at":"2026-12-31T11:20:34.774142Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"sick","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 50, '2025-03-02 08:00:00+00', 'allocation.adopted', 'sick', 'n4', '{n4-mig,n4-2}', 'root.ml', NULL, '\x7abd31675ae5cfd74976c56f0acb045bdd77761e161cdbc348f0a0bb9006c112', '{"seq":50,"epoch":1,"time":"2025-03-02T08:00:00Z","recorded_at":"2026-12-31T11:20:34.774142Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"sick","attempt":1,"node":"n4","grants":[{"device":"n4-mig","model":"A100-3g.40gb","milli":1000,"memory_mib":0,"parent":"n4-2"}],"assumed":false,"started_at":"2025-03-02T08:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 19, '2025-03-01 12:00:00+00', 'allocation.bound', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\xd19c921205e7cd1246d4a20eb0e3aa7c48e73e878ca790dedb02148ce5937bff', '{"seq":19,"epoch":1,"time":"2025-03-01T12:00:00Z","recorded_at":"2026-12-31T11:20:34.375989Z","actor":"admin","type":"allocation.bound","version":1,"last":true,"data":{"id":"share-a","attempt":1}}');
INSERT INTO gpuledger.events VALUES (1, 20, '2025-03-01 13:00:00+00', 'allocation.asked', 'slice', NULL, NULL, 'root.ml', NULL, '\x7b8803398d2a3f503bfbcb335c1f93cf4b2cdff5cd649bc067598a5eb1de1e4f', '{"seq":20,"epoch":1,"time":"2025-03-01T13:00:00Z","recorded_at":"2026-12-31T11:20:34.392415Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"slice","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":["A100-3g.40gb"]}}}}');
INSERT INTO gpuledger.events VALUES (1, 21, '2025-03-01 13:00:00+00', 'allocation.allocated', 'slice', 'n2', '{n2-mig0,n2-0}', 'root.ml', NULL, '\x9c7c111042b432b410eb7531d0b46f226b27b9dd784f8b0bd3d5a235803bb243', '{"seq":21,"epoch":1,"time":"2025-03-01T13:00:00Z","recorded_at":"2026-12-31T11:20:34.392415Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"slice","attempt":1,"node":"n2","grants":[{"device":"n2-mig0","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 25, '2025-03-01 16:00:00+00', 'allocation.prebound', 'owes', 'n1', '{n1-2}', 'root.ml', NULL, '\x3cb4adc0835a2391ff76e9d4ef804ef6ca07882f0d55ab432c1d8c4e4ed6424d', '{"seq":25,"epoch":1,"time":"2025-03-01T16:00:00Z","recorded_at":"2026-12-31T11:20:34.458885Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"owes","attempt":1,"steps":["volumes","claims"]}}');
INSERT INTO gpuledger.events VALUES (1, 27, '2025-03-01 18:00:00+00', 'allocation.undone', 'owes', NULL, NULL, 'root.ml', NULL, '\x663e2c4e77613e51a7278fb419eb7363bde18ddd6e064b5d18f1e85cd4b2d85d', '{"seq":27,"epoch":1,"time":"2025-03-01T18:00:00Z","recorded_at":"2026-12-31T11:20:34.555551Z","actor":"admin","type":"allocation.undone","version":1,"last":true,"data":{"id":"owes","attempt":1,"step":"claims"}}');
INSERT INTO gpuledger.events VALUES (1, 28, '2025-03-01 19:00:00+00', 'application.declared', 'gang', NULL, NULL, 'root.ml', 'gang', '\x8f0dcf67ea37c9c57c8f2640a3c85c2b6adc4519d570313b35c1195ec27ebbed', '{"seq":28,"epoch":1,"time":"2025-03-01T19:00:00Z","recorded_at":"2026-12-31T11:20:34.703519Z","actor":"admin","type":"application.declared","version":1,"last":true,"data":{"id":"gang","queue":"root.ml","min_members":2}}');
INSERT INTO gpuledger.events VALUES (1, 29, '2025-03-01 20:00:00+00', 'allocation.asked', 'gang-0', NULL, NULL, 'root.ml', 'gang', '\x6b3c64e77addbb5b5e25efabc76452b54234ed963a7f6031deb5fe5c964d0179', '{"seq":29,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T11:20:34.721973Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"gang-0","ask":{"name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 30, '2025-03-01 20:00:00+00', 'allocation.allocated', 'gang-0', 'n2', '{n2-mig1,n2-0}', 'root.ml', 'gang', '\x54cac9da2644874dd2886721c7e91b24e145fd31c2a28395311118c6f2b6938a', '{"seq":30,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T11:20:34.721973Z","actor":"admin","type":"allocation.allocated","version":1,"last":false,"data":{"id":"gang-0","attempt":1,"node":"n2","grants":[{"device":"n2-mig1","model":"A100-3g.40gb","milli":1000,"memory_mib":40960,"parent":"n2-0"}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 31, '2025-03-01 20:00:00+00', 'allocation.asked', 'gang-1', NULL, NULL, 'root.ml', 'gang', '\x9ee4698b422d39159e5b4fd3d29f419cdb92fda6d7b8480dffc6937782ed8fe2', '{"seq":31,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T11:20:34.721973Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"gang-1","ask":{"name":null,"queue":"root.ml","application":"gang","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 32, '2025-03-01 20:00:00+00', 'allocation.allocated', 'gang-1', 'n2', '{n2-1}', 'root.ml', 'gang', '\x3fc736b8bb0295ea17cabe6f10d1152071c079323ee7da58aa62ae099886ff78', '{"seq":32,"epoch":1,"time":"2025-03-01T20:00:00Z","recorded_at":"2026-12-31T11:20:34.721973Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"gang-1","attempt":1,"node":"n2","grants":[{"device":"n2-1","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 34, '2025-03-01 22:00:00+00', 'allocation.prebound', 'gang-1', 'n2', '{n2-1}', 'root.ml', 'gang', '\xb75a9e2f03e24ce082ffb3b9f1531d1e365daf8359805740586e13cea83fa8a0', '{"seq":34,"epoch":1,"time":"2025-03-01T22:00:00Z","recorded_at":"2026-12-31T11:20:34.732692Z","actor":"admin","type":"allocation.prebound","version":1,"last":true,"data":{"id":"gang-1","attempt":1,"steps":["network"]}}');
INSERT INTO gpuledger.events VALUES (1, 35, '2025-03-01 23:00:00+00', 'allocation.asked', 'intruder', NULL, NULL, 'root.ml', NULL, '\xe4965d203fa5c2acc65e19216f08a1413f3f6cb4f6dfc2d0f00b96c3d39b891c', '{"seq":35,"epoch":1,"time":"2025-03-01T23:00:00Z","recorded_at":"2026-12-31T11:20:34.736302Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"intruder","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 36, '2025-03-01 23:00:00+00', 'allocation.conflicted', 'intruder', 'n1', '{n1-0}', 'root.ml', NULL, '\x524da48b4e5ee76974e4c844897e1b8b1fc63c591f1b403e2e3705ed4ac9487c', '{"seq":36,"epoch":1,"time":"2025-03-01T23:00:00Z","recorded_at":"2026-12-31T11:20:34.736302Z","actor":"admin","type":"allocation.conflicted","version":1,"last":true,"data":{"id":"intruder","attempt":1,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-01T23:00:00Z","ask":null,"revival":null,"holders":["train"]}}');
INSERT INTO gpuledger.events VALUES (1, 37, '2025-03-02 00:00:00+00', 'allocation.asked', 'first', NULL, NULL, 'root.ml', NULL, '\x7d8f76ea20f7ac4c8ed210185c8c88cadf209fe9be89a07f3bc5c38f957bbb79', '{"seq":37,"epoch":1,"time":"2025-03-02T00:00:00Z","recorded_at":"2026-12-31T11:20:34.742545Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"first","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 38, '2025-03-02 00:00:00+00', 'allocation.adopted', 'first', 'n1', '{n1-3}', 'root.ml', NULL, '\x9b918bf66d5aba9dc4f11ad4bb625589089845167dd018673da364a0ab37224e', '{"seq":38,"epoch":1,"time":"2025-03-02T00:00:00Z","recorded_at":"2026-12-31T11:20:34.742545Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"first","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T00:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 39, '2025-03-02 01:00:00+00', 'allocation.asked', 'second', NULL, NULL, 'root.ml', NULL, '\x249bf0741827b98c1a0cc3f0c63e236e6cfacc97d4513973848a9253f93794c4', '{"seq":39,"epoch":1,"time":"2025-03-02T01:00:00Z","recorded_at":"2026-12-31T11:20:34.746623Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"second","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 40, '2025-03-02 01:00:00+00', 'allocation.conflicted', 'second', 'n1', '{n1-3}', 'root.ml', NULL, '\x600fd38d3b86a19da2147cdcc1121ebd9a77e7c542d20050c09bf79b21e72c28', '{"seq":40,"epoch":1,"time":"2025-03-02T01:00:00Z","recorded_at":"2026-12-31T11:20:34.746623Z","actor":"admin","type":"allocation.conflicted","version":1,"last":true,"data":{"id":"second","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T01:00:00Z","ask":null,"revival":null,"holders":["first"]}}');
INSERT INTO gpuledger.events VALUES (1, 41, '2025-03-02 02:00:00+00', 'allocation.asked', 'revived', NULL, NULL, 'root.ml', NULL, '\xca9b716ce3c0dc1ea1cd8ed6f52bfdfe7b4c4d16dc2e5e7a35e4e8b96540b6f1', '{"seq":41,"epoch":1,"time":"2025-03-02T02:00:00Z","recorded_at":"2026-12-31T11:20:34.750886Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"revived","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 42, '2025-03-02 02:00:00+00', 'allocation.adopted', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\xe230d725694267efa63020c20f05a05a5f777bfb95d302fbf26c2bde8d62d325', '{"seq":42,"epoch":1,"time":"2025-03-02T02:00:00Z","recorded_at":"2026-12-31T11:20:34.750886Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"revived","attempt":1,"node":"n1","grants":[{"device":"n1-4","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T02:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 45, '2025-03-02 05:00:00+00', 'node.declared', 'n4', 'n4', '{n4-0,n4-1,n4-2,n4-mig}', NULL, NULL, '\xe7f98cd45d53eba66f4d2a7410c534dc0a7255434243977202d432610c1b3bec', '{"seq":45,"epoch":1,"time":"2025-03-02T05:00:00Z","recorded_at":"2026-12-31T11:20:34.762792Z","actor":"admin","type":"node.declared","version":2,"last":true,"data":{"id":"n4","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":null},{"id":"n4-mig","index":null,"model":"A100-3g.40gb","memory_mib":null,"milli":1000,"slots":1000,"parent":"n4-2","part":0.42857142857142855}]}}');
INSERT INTO gpuledger.events VALUES (1, 51, '2025-03-02 09:00:00+00', 'device.health_changed', 'n4-2', 'n4', '{n4-2}', NULL, NULL, '\x296e595585ca5d738d5888e431719a9c61f14f11b34f12c01306091119e62326', '{"seq":51,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T11:20:34.777840Z","actor":"admin","type":"device.health_changed","version":1,"last":false,"data":{"id":"n4-2","healthy":false,"reason":"Xid 48"}}');
INSERT INTO gpuledger.events VALUES (1, 52, '2025-03-02 09:00:00+00', 'allocation.released', 'sick', 'n4', '{n4-mig,n4-2}', 'root.ml', NULL, '\xbeb902f4d78e463388c17230779abb1a4f8dcbc463167548853a6e9938e74530', '{"seq":52,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T11:20:34.777840Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"sick","attempt":1,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 53, '2025-03-02 09:00:00+00', 'node.declared', 'n4', 'n4', '{n4-0,n4-1}', NULL, NULL, '\x6ed8c6324f15264fe11a17d6189f04f61e3723a917c7913b07f7beca56a25966', '{"seq":53,"epoch":1,"time":"2025-03-02T09:00:00Z","recorded_at":"2026-12-31T11:20:34.777840Z","actor":"admin","type":"node.declared","version":1,"last":true,"data":{"id":"n4","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n4-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n4-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 54, '2025-03-02 10:00:00+00', 'allocation.released', 'first', 'n1', '{n1-3}', 'root.ml', NULL, '\x81fd2a47da94bddc29ea9b3cf69d0152b06aef246f4a33de231877f244be191e', '{"seq":54,"epoch":2,"time":"2025-03-02T10:00:00Z","recorded_at":"2026-12-31T11:20:37.418309Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"first","attempt":1,"reason":"stopped","ended_at":"2025-03-02T04:30:00.123456Z"}}');
INSERT INTO gpuledger.events VALUES (1, 55, '2025-03-02 10:00:00+00', 'allocation.resolved', 'second', 'n1', '{n1-3}', 'root.ml', NULL, '\x6364199d1f46dddf5d60b55a3b92bec5e4d86627f7279d93c363d7020a68195d', '{"seq":55,"epoch":2,"time":"2025-03-02T10:00:00Z","recorded_at":"2026-12-31T11:20:37.418309Z","actor":"admin","type":"allocation.resolved","version":1,"last":true,"data":{"id":"second","attempt":1,"node":"n1","grants":[{"device":"n1-3","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 56, '2025-03-02 11:00:00+00', 'allocation.adopted', 'revived', 'n1', '{n1-4}', 'root.ml', NULL, '\x3fa502d050c979c8361f95d2ee40e20bed4aa4f62ac06fb8355a1fe4bbec0efd', '{"seq":56,"epoch":2,"time":"2025-03-02T11:00:00Z","recorded_at":"2026-12-31T11:20:37.434070Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"revived","attempt":2,"node":"n1","grants":[{"device":"n1-4","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T11:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"revival":{"asked_at":"2025-03-02T02:00:00Z","asked_by":"admin","replaced":[1],"completed_in":null}}}');
INSERT INTO gpuledger.events VALUES (1, 57, '2025-03-02 12:00:00+00', 'allocation.asked', 'guessed', NULL, NULL, 'root.ml', NULL, '\xa381adab372075b2738eaa7bfbf76caaac9aab49eee87260841aa1ef7d5f393a', '{"seq":57,"epoch":2,"time":"2025-03-02T12:00:00Z","recorded_at":"2026-12-31T11:20:37.440867Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"guessed","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 58, '2025-03-02 12:00:00+00', 'allocation.adopted', 'guessed', 'n1', '{n1-1}', 'root.ml', NULL, '\x03af38da27ca66f2d3c167f74d676458c0755ccf1119c70c1e9c1f12ea95af30', '{"seq":58,"epoch":2,"time":"2025-03-02T12:00:00Z","recorded_at":"2026-12-31T11:20:37.440867Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"guessed","attempt":1,"node":"n1","grants":[{"device":"n1-1","model":"A100","milli":100,"memory_mib":8192}],"assumed":true,"started_at":"2025-03-01T12:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 59, '2025-03-02 13:00:00+00', 'allocation.superseded', 'guessed', 'n1', '{n1-1}', 'root.ml', NULL, '\x01a433106c4b71dd652bbdaa27288e40c48be4c27b4df532861d5dbf50befb2f', '{"seq":59,"epoch":2,"time":"2025-03-02T13:00:00Z","recorded_at":"2026-12-31T11:20:37.445859Z","actor":"admin","type":"allocation.superseded","version":1,"last":false,"data":{"id":"guessed","attempt":1,"ended_at":"2025-03-02T13:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 60, '2025-03-02 13:00:00+00', 'allocation.adopted', 'guessed', 'n1', '{n1-5}', 'root.ml', NULL, '\x8dd5c66f70b18ef4eb2557ad2cd800201796e531dd3c5f1f4a6835483582e381', '{"seq":60,"epoch":2,"time":"2025-03-02T13:00:00Z","recorded_at":"2026-12-31T11:20:37.445859Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"guessed","attempt":2,"node":"n1","grants":[{"device":"n1-5","model":"A100","milli":100,"memory_mib":8192}],"assumed":false,"started_at":"2025-03-02T13:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":100,"memory_mib":null,"models":null}},"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 61, '2025-03-02 14:00:00+00', 'allocation.asked', 'retried', NULL, NULL, 'root.ml', NULL, '\x2699f242f2b70bffa5818332b67a0b31a678c10d79530b8dc9ceaef648dc70ec', '{"seq":61,"epoch":2,"time":"2025-03-02T14:00:00Z","recorded_at":"2026-12-31T11:20:37.459352Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"retried","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 62, '2025-03-02 14:00:00+00', 'allocation.allocated', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\xeeb62ebbce4299edf4289c7a1d2a78e7e3174aec79d15f41d920cf263f5f04e7', '{"seq":62,"epoch":2,"time":"2025-03-02T14:00:00Z","recorded_at":"2026-12-31T11:20:37.459352Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"retried","attempt":1,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 63, '2025-03-02 15:00:00+00', 'allocation.rolled_back', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\x57af2ca9fe38fd9e7eecbd25d288c972284367612c4574ed96a50c43cc9c996d', '{"seq":63,"epoch":2,"time":"2025-03-02T15:00:00Z","recorded_at":"2026-12-31T11:20:37.464378Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"retried","attempt":1,"reason":"bind_failed","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 65, '2025-03-02 17:00:00+00', 'allocation.evicted', 'share-a', 'n1', '{n1-1}', 'root.ml.vision', NULL, '\xf7aa0d04366d903379d01f9fbfa5a65a37e240038125bf190d61ec6a55bad5b4', '{"seq":65,"epoch":2,"time":"2025-03-02T17:00:00Z","recorded_at":"2026-12-31T11:20:37.472942Z","actor":"admin","type":"allocation.evicted","version":1,"last":true,"data":{"id":"share-a","attempt":1,"reason":"preempted","by":"waits"}}');
INSERT INTO gpuledger.events VALUES (1, 66, '2025-03-02 18:00:00+00', 'application.declared', 'job', NULL, NULL, 'root.ml', 'job', '\x752126737cae76537ff4257d4edaf72c51b4c73faf0262f5e5efcfc156d72601', '{"seq":66,"epoch":2,"time":"2025-03-02T18:00:00Z","recorded_at":"2026-12-31T11:20:37.477289Z","actor":"admin","type":"application.declared","version":1,"last":true,"data":{"id":"job","queue":"root.ml","min_members":1}}');
INSERT INTO gpuledger.events VALUES (1, 67, '2025-03-02 19:00:00+00', 'allocation.asked', 'job-0', NULL, NULL, 'root.ml', 'job', '\x68b5fa8e01cdf5f26855a35ad7d4b944d77ecbc9e4f3880750f948dfe3723f6a', '{"seq":67,"epoch":2,"time":"2025-03-02T19:00:00Z","recorded_at":"2026-12-31T11:20:37.480831Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"job-0","ask":{"name":null,"queue":"root.ml","application":"job","labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 68, '2025-03-02 19:00:00+00', 'allocation.adopted', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\xbafafe5a3d544abd06052fdabc9b457dde8eb5d1f051f7a7f7a83e1d11cb4a93', '{"seq":68,"epoch":2,"time":"2025-03-02T19:00:00Z","recorded_at":"2026-12-31T11:20:37.480831Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"job-0","attempt":1,"node":"n3","grants":[{"device":"n3-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T19:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 71, '2025-03-02 21:00:00+00', 'node.status_changed', 'n3', 'n3', NULL, NULL, NULL, '\x8b9702a3ca8609b8b5ad66cadfe3e6e014e685b82a742171816f615b9bf67ad4', '{"seq":71,"epoch":2,"time":"2025-03-02T21:00:00Z","recorded_at":"2026-12-31T11:20:37.489668Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n3","cordoned":false,"missing":true,"reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 75, '2025-03-02 23:00:00+00', 'queue.removed', 'root.old', NULL, NULL, 'root.old', NULL, '\x6e0b5397b3fd8884477664d6c700a64482e9e53064411700948970c7a87b8605', '{"seq":75,"epoch":2,"time":"2025-03-02T23:00:00Z","recorded_at":"2026-12-31T11:20:37.501264Z","actor":"admin","type":"queue.removed","version":1,"last":true,"data":{"id":"root.old"}}');
INSERT INTO gpuledger.events VALUES (1, 77, '2025-03-03 01:00:00+00', 'node.status_changed', 'n2', 'n2', NULL, NULL, NULL, '\xa2cd393db16c043e56c94c692fb59a7d83e2604ab34de3285bd441f474156d33', '{"seq":77,"epoch":2,"time":"2025-03-03T01:00:00Z","recorded_at":"2026-12-31T11:20:37.509180Z","actor":"admin","type":"node.status_changed","version":1,"last":true,"data":{"id":"n2","cordoned":true,"missing":false,"reason":null}}');
INSERT INTO gpuledger.events VALUES (1, 82, '2025-03-03 04:00:00+00', 'allocation.restated', 'moved', NULL, NULL, 'root.ml', NULL, '\x72ff3f69a1d2900428a2fbf3945c9fd99e3946640e58ae15d6982c6b36b284bd', '{"seq":82,"epoch":2,"time":"2025-03-03T04:00:00Z","recorded_at":"2026-12-31T11:20:37.520445Z","actor":"admin","type":"allocation.restated","version":1,"last":false,"data":{"id":"moved","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 83, '2025-03-03 04:00:00+00', 'allocation.allocated', 'moved', 'n4', '{n4-0}', 'root.ml', NULL, '\xc9c94b01142b3583a138386218f08caa0513d6a4a95f2181869ce3c1eab813b7', '{"seq":83,"epoch":2,"time":"2025-03-03T04:00:00Z","recorded_at":"2026-12-31T11:20:37.520445Z","actor":"admin","type":"allocation.allocated","version":2,"last":true,"data":{"id":"moved","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":true}}');
INSERT INTO gpuledger.events VALUES (1, 90, '2025-03-03 09:00:00+00', 'rates.set', 'CHF', NULL, NULL, NULL, NULL, '\x97ff4134266ff5ac880d95f062934ddbfdb7d6491bce303fde07e9b976ffc7d1', '{"seq":90,"epoch":2,"time":"2025-03-03T09:00:00Z","recorded_at":"2026-12-31T11:20:37.540660Z","actor":"admin","type":"rates.set","version":1,"last":true,"data":{"id":"CHF","effective_from":"2024-12-01T00:00:00Z","per_gpu_hour":{"*":"1.255"}}}');
INSERT INTO gpuledger.events VALUES (1, 96, '2025-03-03 12:00:00+00', 'allocation.prebound', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\xf01db3e802db6774fe263e630a4ddbf4f770de7a557869d00db621973b975df3', '{"seq":96,"epoch":2,"time":"2025-03-03T12:00:00Z","recorded_at":"2026-12-31T11:20:37.551507Z","actor":"admin","type":"allocation.prebound","version":2,"last":true,"data":{"id":"frozen","attempt":1,"steps":[],"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 97, '2025-03-03 13:00:00+00', 'allocation.asked', 'requeued', NULL, NULL, 'root.ml', NULL, '\xdac2621ed0a9b6611e42288eae63be9508042e3f2eb185fab86de9aef829ce9c', '{"seq":97,"epoch":2,"time":"2025-03-03T13:00:00Z","recorded_at":"2026-12-31T11:20:37.555969Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"requeued","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 98, '2025-03-03 13:00:00+00', 'allocation.adopted', 'requeued', 'n5', '{n5-1}', 'root.ml', NULL, '\xf2ef66e380c1c5e7617e83977b9356e7296cfc4ce2baf67526166295c5d13c3f', '{"seq":98,"epoch":2,"time":"2025-03-03T13:00:00Z","recorded_at":"2026-12-31T11:20:37.555969Z","actor":"admin","type":"allocation.adopted","version":2,"last":true,"data":{"id":"requeued","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T13:00:00Z","ask":null,"revival":null,"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 100, '2025-03-03 15:00:00+00', 'allocation.verified', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\xa7312b6f80c1a5bc2e590be01e69fe1aad6aa00aa8ba8e1631d860a11c154748', '{"seq":100,"epoch":2,"time":"2025-03-03T15:00:00Z","recorded_at":"2026-12-31T11:20:37.562721Z","actor":"admin","type":"allocation.verified","version":1,"last":false,"data":{"id":"frozen","attempt":1,"scheduler":"batch","term":2}}');
INSERT INTO gpuledger.events VALUES (1, 101, '2025-03-03 15:00:00+00', 'allocation.rolled_back', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\x04b6dbd80172b00eaf0ff0061153907d12cbf09ac4abf53a4450e14e49ab2095', '{"seq":101,"epoch":2,"time":"2025-03-03T15:00:00Z","recorded_at":"2026-12-31T11:20:37.562721Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":true,"data":{"id":"frozen","attempt":1,"reason":"bind_failed","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 102, '2025-03-03 16:00:00+00', 'allocation.asked', 'urgent', NULL, NULL, 'root.ml', NULL, '\xf0872bf2f9843a65f810726a937fe624dae13b29054e2fe1fa509008daa254da', '{"seq":102,"epoch":2,"time":"2025-03-03T16:00:00Z","recorded_at":"2026-12-31T11:20:37.566507Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"urgent","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 103, '2025-03-03 16:00:00+00', 'allocation.prioritised', 'urgent', NULL, NULL, 'root.ml', NULL, '\x3bcaabcc66db9daba9f897b03e8dca2ce7d23c6d82eab707012ac1c1a7a27d51', '{"seq":103,"epoch":2,"time":"2025-03-03T16:00:00Z","recorded_at":"2026-12-31T11:20:37.566507Z","actor":"admin","type":"allocation.prioritised","version":1,"last":true,"data":{"id":"urgent","priority":5}}');
INSERT INTO gpuledger.events VALUES (1, 64, '2025-03-02 16:00:00+00', 'allocation.allocated', 'retried', 'n1', '{n1-2}', 'root.ml', NULL, '\x78b83b6bebc699b9d916de50ba2b47feb8d38a022949d5825408d5cce49a7bbb', '{"seq":64,"epoch":2,"time":"2025-03-02T16:00:00Z","recorded_at":"2026-12-31T11:20:37.469508Z","actor":"admin","type":"allocation.allocated","version":1,"last":true,"data":{"id":"retried","attempt":2,"node":"n1","grants":[{"device":"n1-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 69, '2025-03-02 20:00:00+00', 'application.ending', 'job', NULL, NULL, 'root.ml', 'job', '\x068ba3f01f06310569e6c17da04348604dce90a0fabb475a3dc391764ff57ddf', '{"seq":69,"epoch":2,"time":"2025-03-02T20:00:00Z","recorded_at":"2026-12-31T11:20:37.485812Z","actor":"admin","type":"application.ending","version":1,"last":false,"data":{"id":"job","outcome":"failed"}}');
INSERT INTO gpuledger.events VALUES (1, 70, '2025-03-02 20:00:00+00', 'allocation.evicted', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\xa45f54f12932e6c515e9e0a93eaccef3aa09b9c9eb9e615da9206a2006b831ff', '{"seq":70,"epoch":2,"time":"2025-03-02T20:00:00Z","recorded_at":"2026-12-31T11:20:37.485812Z","actor":"admin","type":"allocation.evicted","version":1,"last":true,"data":{"id":"job-0","attempt":1,"reason":"application_ended","by":null}}');
INSERT INTO gpuledger.events VALUES (1, 72, '2025-03-02 22:00:00+00', 'allocation.released', 'job-0', 'n3', '{n3-0}', 'root.ml', 'job', '\x73f6d1c5d4bbbd9ed75353c8dab253b537dcd37e0d62eafb8d0c5adf3ff4722f', '{"seq":72,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T11:20:37.494660Z","actor":"admin","type":"allocation.released","version":1,"last":false,"data":{"id":"job-0","attempt":1,"reason":"node_removed","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 73, '2025-03-02 22:00:00+00', 'application.ended', 'job', NULL, NULL, 'root.ml', 'job', '\x544e730c2d14824b5e24d7001d3bc3e2a6a7ee8407a3ebd845b67896034aa946', '{"seq":73,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T11:20:37.494660Z","actor":"admin","type":"application.ended","version":1,"last":false,"data":{"id":"job","outcome":"failed"}}');
INSERT INTO gpuledger.events VALUES (1, 74, '2025-03-02 22:00:00+00', 'node.removed', 'n3', 'n3', NULL, NULL, NULL, '\xa9cc5be4ee079455ad2f09839f9be2e1f5ef14006a1984f6d53695a0d681dfaa', '{"seq":74,"epoch":2,"time":"2025-03-02T22:00:00Z","recorded_at":"2026-12-31T11:20:37.494660Z","actor":"admin","type":"node.removed","version":1,"last":true,"data":{"id":"n3"}}');
INSERT INTO gpuledger.events VALUES (1, 76, '2025-03-03 00:00:00+00', 'device.health_changed', 'n2-3', 'n2', '{n2-3}', NULL, NULL, '\x87498de2324abbc2a8926a628a0db4af5944725fdaed0d0c72fe9d74d0272077', '{"seq":76,"epoch":2,"time":"2025-03-03T00:00:00Z","recorded_at":"2026-12-31T11:20:37.505226Z","actor":"admin","type":"device.health_changed","version":1,"last":true,"data":{"id":"n2-3","healthy":false,"reason":"Xid 79"}}');
INSERT INTO gpuledger.events VALUES (1, 78, '2025-03-03 02:00:00+00', 'allocation.superseded', 'corrected', 'n4', '{n4-0}', 'root.ml', NULL, '\xe546fd6d20973dc9a248f5ef0f60b6de1782da6c8788ad3859ff5f12c38dbb26', '{"seq":78,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T11:20:37.512215Z","actor":"admin","type":"allocation.superseded","version":1,"last":false,"data":{"id":"corrected","attempt":1,"ended_at":"2025-03-03T02:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 79, '2025-03-03 02:00:00+00', 'allocation.corrected', 'corrected', NULL, NULL, 'root.ml', NULL, '\x99d05b87cbafe862a3485a231b826b2c2e2f83fa519c8132c89946929f0c2dd0', '{"seq":79,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T11:20:37.512215Z","actor":"admin","type":"allocation.corrected","version":1,"last":false,"data":{"id":"corrected","attempt":1,"first":1}}');
INSERT INTO gpuledger.events VALUES (1, 80, '2025-03-03 02:00:00+00', 'allocation.adopted', 'corrected', 'n4', '{n4-1}', 'root.ml', NULL, '\x186e7492451a8d86b645f035a9d4d575dfb0b59e9a57ce7cb9000bac20872877', '{"seq":80,"epoch":2,"time":"2025-03-03T02:00:00Z","recorded_at":"2026-12-31T11:20:37.512215Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"corrected","attempt":2,"node":"n4","grants":[{"device":"n4-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-02T07:00:00Z","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 81, '2025-03-03 03:00:00+00', 'allocation.asked', 'moved', NULL, NULL, 'root.ml', NULL, '\x313f043740eff072e0c6ffdff050f4b0e4c2b080aaed25a8db37e95860bd4619', '{"seq":81,"epoch":2,"time":"2025-03-03T03:00:00Z","recorded_at":"2026-12-31T11:20:37.516241Z","actor":"admin","type":"allocation.asked","version":2,"last":true,"data":{"id":"moved","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":500,"memory_mib":null,"models":null}},"asked_at":"2025-03-01T06:00:00Z"}}');
INSERT INTO gpuledger.events VALUES (1, 84, '2025-03-03 05:00:00+00', 'allocation.released', 'corrected', 'n4', '{n4-1}', 'root.ml', NULL, '\x851a91e5557792cc469a37fed38ee5d25808ce06db52c0af2b11dfe6b3449dd5', '{"seq":84,"epoch":2,"time":"2025-03-03T05:00:00Z","recorded_at":"2026-12-31T11:20:37.523709Z","actor":"admin","type":"allocation.released","version":1,"last":true,"data":{"id":"corrected","attempt":2,"reason":"stopped","ended_at":null}}');
INSERT INTO gpuledger.events VALUES (1, 85, '2025-03-03 06:00:00+00', 'allocation.asked', 'seen', NULL, NULL, 'root.ml', NULL, '\x55f2fd3d6b96d85408cc28d07fdf5c7094938683d25c822cad0d58599aa9817e', '{"seq":85,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T11:20:37.527263Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"seen","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 86, '2025-03-03 06:00:00+00', 'allocation.moved', 'moved', 'n4', '{n4-1}', 'root.ml', NULL, '\x05cd5f5ec3736ccb341688dda97cc075a2bd9fb9b0d1c47272b01b8555502e2f', '{"seq":86,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T11:20:37.527263Z","actor":"admin","type":"allocation.moved","version":1,"last":false,"data":{"id":"moved","attempt":1,"grants":[{"device":"n4-1","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 87, '2025-03-03 06:00:00+00', 'allocation.adopted', 'seen', 'n4', '{n4-0}', 'root.ml', NULL, '\x17cd6f6048a7ac203fe5d41403655e3ac5bb91666dfd51d1dac244820c1e221f', '{"seq":87,"epoch":2,"time":"2025-03-03T06:00:00Z","recorded_at":"2026-12-31T11:20:37.527263Z","actor":"admin","type":"allocation.adopted","version":1,"last":true,"data":{"id":"seen","attempt":1,"node":"n4","grants":[{"device":"n4-0","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T06:00:00Z","ask":null,"revival":null}}');
INSERT INTO gpuledger.events VALUES (1, 88, '2025-03-03 07:00:00+00', 'allocation.ran', 'overlapped', 'n1', '{n1-0}', 'root.ml', NULL, '\xcdbced4e168c3e48e0b5621b8dcb69b0908e38e71ea438dd553f47cffb546743', '{"seq":88,"epoch":2,"time":"2025-03-03T07:00:00Z","recorded_at":"2026-12-31T11:20:37.531567Z","actor":"admin","type":"allocation.ran","version":1,"last":true,"data":{"id":"overlapped","attempt":1,"ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"asked_at":null,"node":"n1","grants":[{"device":"n1-0","model":"A100","milli":1000,"memory_mib":81920}],"devices":[{"id":"n1-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null,"part":1.0}],"assumed":false,"started_at":"2025-02-28T00:00:00Z","ended_at":"2025-03-01T05:00:00Z","reason":"stopped"}}');
INSERT INTO gpuledger.events VALUES (1, 104, '2025-03-03 17:00:00+00', 'allocation.asked', 'stray', NULL, NULL, 'root.ml', NULL, '\xaab6adb290f5da9cf6b08a706884077fce49d424b12112cfa06bbc573b400669', '{"seq":104,"epoch":2,"time":"2025-03-03T17:00:00Z","recorded_at":"2026-12-31T11:20:37.570410Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"stray","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 89, '2025-03-03 08:00:00+00', 'allocation.ran', 'long-gone', 'n9', '{n9-mig,n9-0}', 'root.ml', NULL, '\x578909399565c4922f7e1e99ef8bf5ae9a4f1629b8daa2264dced52b37b58ff2', '{"seq":89,"epoch":2,"time":"2025-03-03T08:00:00Z","recorded_at":"2026-12-31T11:20:37.537449Z","actor":"admin","type":"allocation.ran","version":1,"last":true,"data":{"id":"long-gone","attempt":1,"ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}},"asked_at":null,"node":"n9","grants":[{"device":"n9-mig","model":null,"milli":1000,"memory_mib":10240,"parent":"n9-0"}],"devices":[{"id":"n9-mig","index":null,"model":null,"memory_mib":10240,"milli":1000,"slots":1000,"parent":"n9-0","part":0.25}],"assumed":false,"started_at":"2024-12-31T12:00:00Z","ended_at":"2025-01-01T12:00:00Z","reason":"completed"}}');
INSERT INTO gpuledger.events VALUES (1, 91, '2025-03-03 10:00:00+00', 'node.declared', 'n5', 'n5', '{n5-0,n5-1,n5-2}', NULL, NULL, '\xc4d9e9f73f9ef51789ec8ee514452a2290defb4f306b3c4859d1944aef3b51c6', '{"seq":91,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T11:20:37.543987Z","actor":"admin","type":"node.declared","version":1,"last":false,"data":{"id":"n5","resources":{"cpu_milli":64000},"labels":{"zone":"Zürich"},"devices":[{"id":"n5-0","index":0,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n5-1","index":1,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null},{"id":"n5-2","index":2,"model":"A100","memory_mib":81920,"milli":1000,"slots":1000,"parent":null}]}}');
INSERT INTO gpuledger.events VALUES (1, 92, '2025-03-03 10:00:00+00', 'line.set', 'line', NULL, NULL, NULL, NULL, '\xebd400f4f4b9d2593c9b4fe81e3ee1232048c8d48144873339417c8f1c22ad9c', '{"seq":92,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T11:20:37.543987Z","actor":"admin","type":"line.set","version":1,"last":false,"data":{"id":"line","order":"fair"}}');
INSERT INTO gpuledger.events VALUES (1, 93, '2025-03-03 10:00:00+00', 'scheduler.led', 'batch', NULL, NULL, NULL, NULL, '\xed34e1fa1c1d11ffd42d108172fa863d2528f47524aac1c083f4bf63b538b037', '{"seq":93,"epoch":2,"time":"2025-03-03T10:00:00Z","recorded_at":"2026-12-31T11:20:37.543987Z","actor":"admin","type":"scheduler.led","version":1,"last":true,"data":{"id":"batch","term":1,"holder":"process-0"}}');
INSERT INTO gpuledger.events VALUES (1, 94, '2025-03-03 11:00:00+00', 'allocation.asked', 'frozen', NULL, NULL, 'root.ml', NULL, '\xa641f802b11bb77cfd4875aafe285542aab9edfb8fb4bbb1aa5e11a1ee4f7bb6', '{"seq":94,"epoch":2,"time":"2025-03-03T11:00:00Z","recorded_at":"2026-12-31T11:20:37.548468Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"frozen","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 95, '2025-03-03 11:00:00+00', 'allocation.allocated', 'frozen', 'n5', '{n5-0}', 'root.ml', NULL, '\x2d51a2963e12d9b179197554a0b19da1f01eb76ae4bbdb7a90f62521fe173294', '{"seq":95,"epoch":2,"time":"2025-03-03T11:00:00Z","recorded_at":"2026-12-31T11:20:37.548468Z","actor":"admin","type":"allocation.allocated","version":3,"last":true,"data":{"id":"frozen","attempt":1,"node":"n5","grants":[{"device":"n5-0","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":false,"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 99, '2025-03-03 14:00:00+00', 'scheduler.led', 'batch', NULL, NULL, NULL, NULL, '\x9aec0cb41948f0e28f7c877aa102802bbf5d63c3a2c3e31025a10e96b64c275b', '{"seq":99,"epoch":2,"time":"2025-03-03T14:00:00Z","recorded_at":"2026-12-31T11:20:37.559743Z","actor":"admin","type":"scheduler.led","version":1,"last":true,"data":{"id":"batch","term":2,"holder":"process-1"}}');
INSERT INTO gpuledger.events VALUES (1, 106, '2025-03-03 18:00:00+00', 'allocation.rolled_back', 'requeued', 'n5', '{n5-1}', 'root.ml', NULL, '\x5ee3adc714f918678ed0824b934057aa070bc60276d7a2478012b0eb7ba74530', '{"seq":106,"epoch":2,"time":"2025-03-03T18:00:00Z","recorded_at":"2026-12-31T11:20:37.575435Z","actor":"admin","type":"allocation.rolled_back","version":1,"last":false,"data":{"id":"requeued","attempt":1,"reason":"requeued","errors":[]}}');
INSERT INTO gpuledger.events VALUES (1, 107, '2025-03-03 18:00:00+00', 'allocation.resolved', 'stray', 'n5', '{n5-1}', 'root.ml', NULL, '\xe5c67a6f649f32243fd310aec19efe9905a2b1f8d8122e4445eef723dc1f143f', '{"seq":107,"epoch":2,"time":"2025-03-03T18:00:00Z","recorded_at":"2026-12-31T11:20:37.575435Z","actor":"admin","type":"allocation.resolved","version":1,"last":true,"data":{"id":"stray","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}]}}');
INSERT INTO gpuledger.events VALUES (1, 108, '2025-03-03 19:00:00+00', 'allocation.asked', 'half-bound', NULL, NULL, 'root.ml', NULL, '\x43077304662fe1cf911f90d6ea47b32fbc61ee41c19f65449917d8aeb8c1ce3a', '{"seq":108,"epoch":2,"time":"2025-03-03T19:00:00Z","recorded_at":"2026-12-31T11:20:37.581862Z","actor":"admin","type":"allocation.asked","version":1,"last":false,"data":{"id":"half-bound","ask":{"name":null,"queue":"root.ml","application":null,"labels":{},"node_selector":{},"resources":{"cpu_milli":2000},"gpus":{"count":1,"milli":1000,"memory_mib":null,"models":null}}}}');
INSERT INTO gpuledger.events VALUES (1, 109, '2025-03-03 19:00:00+00', 'allocation.allocated', 'half-bound', 'n5', '{n5-2}', 'root.ml', NULL, '\xbf9f672ea4bb0657caaff376eb76de80d547ef226944c65e718530f25a973283', '{"seq":109,"epoch":2,"time":"2025-03-03T19:00:00Z","recorded_at":"2026-12-31T11:20:37.581862Z","actor":"admin","type":"allocation.allocated","version":3,"last":true,"data":{"id":"half-bound","attempt":1,"node":"n5","grants":[{"device":"n5-2","model":"A100","milli":1000,"memory_mib":81920}],"owner":null,"expires_at":null,"assumed":false,"scheduler":"batch","term":2}}');
INSERT INTO gpuledger.events VALUES (1, 111, '2026-12-31 11:20:37.595717+00', 'cluster.paused', 'default', NULL, NULL, NULL, NULL, '\x0918bd7a368a2c406f5b2a284a2b38ad1663c79b95ad8df20b3a2ff912cb1ca2', '{"seq":111,"epoch":2,"time":"2026-12-31T11:20:37.595717Z","recorded_at":"2026-12-31T11:20:37.595717Z","actor":"admin","type":"cluster.paused","version":1,"last":true,"data":{"id":"default","reason":"訓練 «é» 🚀 ''a'' \"b\" \\ %s\t\n "}}');
INSERT INTO gpuledger.events VALUES (1, 113, '2026-12-31 11:20:37.658226+00', 'statement.closed', '2025-03', NULL, NULL, NULL, NULL, '\x09453c9cfeb8e163ef6ac71b3251d09fcb68d5477f1f247da7642e603845f625', '{"seq":113,"epoch":2,"time":"2026-12-31T11:20:37.658226Z","recorded_at":"2026-12-31T11:20:37.658226Z","actor":"admin","type":"statement.closed","version":1,"last":true,"data":{"id":"2025-03","tz":"Europe/Zurich","start":"2025-02-28T23:00:00Z","end":"2025-03-31T22:00:00Z","as_of_seq":112,"as_of_hash":"39ddd39242bed753065eafd4df9de0f765777b6480cdded2bf98fdcbea004aa7","currency":"CHF","total":"10579.56","lines":[{"month":"2025-03","queue":"root.ml","model":"A100","physical_gpu_seconds":25759800.123,"amount":"8980.15","assumed_seconds":2493000.0,"conflicted_seconds":7628400.0},{"month":"2025-03","queue":"root.ml","model":"A100-3g.40gb","physical_gpu_seconds":2613342.857,"amount":"911.04","assumed_seconds":0.0,"conflicted_seconds":0.0},{"month":"2025-03","queue":"root.ml.vision","model":"A100","physical_gpu_seconds":1974600.0,"amount":"688.37","assumed_seconds":0.0,"conflicted_seconds":0.0}],"adjustments":[]}}');
INSERT INTO gpuledger.events VALUES (1, 117, '2026-12-31 11:20:37.669604+00', 'allocation.evicted', 'victim', 'n6', '{n6-0}', 'root.ml', NULL, '\x5ff481153a000283ba8877d164c7ed90f64997a4b8cc4fa7d22307d9dafb07de', '{"seq":117,"epoch":2,"time":"2026-12-31T11:20:37.669604Z","recorded_at":"2026-12-31T11:20:37.669604Z","actor":"admin","type":"allocation.evicted","version":2,"last":false,"data":{"id":"victim","attempt":1,"reason":"preempted","by":"urgent","reserved":true}}');
INSERT INTO gpuledger.events VALUES (1, 118, '2026-12-31 11:20:37.669604+00', 'allocation.reserved', 'urgent', 'n6', '{n6-0}', 'root.ml', NULL, '\x94b3c8afc2407ca8ef963f352b3f7ef630293f864aebabc2571671f8b915de6c', '{"seq":118,"epoch":2,"time":"2026-12-31T11:20:37.669604Z","recorded_at":"2026-12-31T11:20:37.669604Z","actor":"admin","type":"allocation.reserved","version":1,"last":true,"data":{"id":"urgent","gang":null,"node":"n6","grants":[{"device":"n6-0","model":"A100","milli":1000,"memory_mib":81920}],"resources":{"cpu_milli":2000},"since":"2026-12-31T11:20:37.669604Z","expires_at":"2026-12-31T11:30:37.669604Z"}}');
INSERT INTO gpuledger.events VALUES (1, 105, '2025-03-03 17:00:00+00', 'allocation.conflicted', 'stray', 'n5', '{n5-1}', 'root.ml', NULL, '\xdab686c6d5997d4ff01753e30fc87ab3e42b6b478805416e656a108c3fc4ecc6', '{"seq":105,"epoch":2,"time":"2025-03-03T17:00:00Z","recorded_at":"2026-12-31T11:20:37.570410Z","actor":"admin","type":"allocation.conflicted","version":2,"last":true,"data":{"id":"stray","attempt":1,"node":"n5","grants":[{"device":"n5-1","model":"A100","milli":1000,"memory_mib":81920}],"assumed":false,"started_at":"2025-03-03T17:00:00Z","ask":null,"revival":null,"holders":["requeued"],"scheduler":"batch","term":1}}');
INSERT INTO gpuledger.events VALUES (1, 110, '2025-03-03 20:00:00+00', 'allocation.prebound', 'half-bound', 'n5', '{n5-2}', 'root.ml', NULL, '\x589cd654d4ad955c109e260811b8939a31606c7aecdf430cfccc63c45d1c1de1', '{"seq":110,"epoch":2,"time":"2025-03-03T20:00:00Z","recorded_at":"2026-12-31T11:20:37.584870Z","actor":"admin","type":"allocation.prebound","version":2,"last":true,"data":{"id":"half-bound","attempt":1,"steps":[],"scheduler":"batch","term":2}}');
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
INSERT INTO gpuledger.grants VALUES (18, 3, '2026-12-31 11:20:37.716459+00', '2026-12-31 11:20:37.722847+00', NULL, -1, 1, false, false, 'train', NULL, 'root', NULL, NULL, 'n1', '{n1-1}', '[{"milli": 1000, "model": "A100", "device": "n1-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 4, NULL, NULL, NULL, NULL, NULL, 1000, '2026-12-31 11:20:37.716459+00', 'admin');
INSERT INTO gpuledger.grants VALUES (6, 98, '2025-03-03 13:00:00+00', '2025-03-03 13:00:00+00', '2025-03-03 18:00:00+00', 8, 1, false, false, 'requeued', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-1}', '[{"milli": 1000, "model": "A100", "device": "n5-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'requeued', 98, 106, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 105, '2025-03-03 17:00:00+00', '2025-03-03 17:00:00+00', NULL, -1, 1, false, true, 'stray', NULL, 'root.ml', NULL, NULL, 'n5', '{n5-1}', '[{"milli": 1000, "model": "A100", "device": "n5-1", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', NULL, 105, NULL, NULL, NULL, NULL, 'admin', 1000, NULL, 'admin');
INSERT INTO gpuledger.grants VALUES (6, 116, '2026-12-31 11:20:37.66645+00', '2026-12-31 11:20:37.66645+00', '2026-12-31 11:20:37.67728+00', 0, 1, false, false, 'victim', NULL, 'root.ml', NULL, NULL, 'n6', '{n6-0}', '[{"milli": 1000, "model": "A100", "device": "n6-0", "rating": [1.0, 1000, 81920, 1000], "memory_mib": 81920}]', 'node_removed', 116, 120, NULL, NULL, NULL, NULL, 1000, NULL, 'admin');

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

INSERT INTO gpuledger.snapshots VALUES (1, 2, 53, '\x6ed8c6324f15264fe11a17d6189f04f61e3723a917c7913b07f7beca56a25966', '\xe3ac2ec973964e9a468864a69c93a6a157ab6013e502bd9d6b1aa5fe2ba239c8', '\x7801e55bcb6edb4614ddf72b8c018a6c2897a428c7d6aeff904511da306889b68950a443494e534340fea1bb6eba4dd16d812eda55f227ddb4cb7e42cfbdf3a444d21222396c0b1822390fce9d3b67ce7d70fc20e6e96b311e0d3db1c866a9188bd00f47037f38f0c317fed9d8f7f1f752a0b65c24f95c8c1f4455960b318e83c80b022ff086171e171dcff2e6d2e3fb6c9e95052a4334f73d5f7728f3290a51e0164ecabb2c75cb579e78bd4c9729c68ed1b328a7fa769ade6713fd90dcdde5d924596024d532c9f3b25690a7d78bcb65719b26f9e2f6ad7cdd7d82263c1e49855b9ee26459556931419b6299e7a622be803093bc9c67c50ddac9baf9e4369d2ef3b452c3e659915e96d534ada0cca4aab2fb2417ab2f1e7656b43bf1586add7b58d1df355622f57878fab9f06435ad80f7206eee9697b32ccf33310e4e7cdf4717b72ce4a2f657e8e5727b7df575e0fb621cc9b7b50b402baa645c54cb2611d5f2d6261279e215adb0b8f8b7ad2f69ff5397d699732c8a8056706257f044e95c7c5716b43b5f7efcbdca26b76285352f82818f9d890b7ad1259497a1bc44f23212170a3076cd0931055a6f3f5428870ae550a11c2a1cf050e16096ddb0247c17b40d88c6db0f08026a7b0f26b6fd7b22297804c11bf400e5f79f45f68cb2da9ce30791816d3596b2629a7e2bc6be2766e05910bae09d8fc77456566fc12b57627c1a9c85d442710c48c113f3bc5c8000411378b84bc09eb011cc50f4a4ee578452e1596ae03b094b707b700cd3e00844a8560205bd1088f6971228ec8540b4fd944030e03d5832e21c251058bd07028dac40a31e0824695469e880bb0c486dde65a0fd4db6ae6f3cc9f14ac6036ebc5619d799405a1b25d00137de0e023dcdc6db41206581959224f1badb6f30bc398efc9b2b6c0797ca23ffec642b2a27dc9089af93798780fef1c82173e5181872e89d80e46e18e90eb831019ce68db90e7ae9b71c9e29c0d8db0af434f6f81181e0bdf432d43ba493b639e758dc24c50d104bc138c77de0c5643acb0a2a5b160522542123449f2f145af520207e5a2d6dcc39168b2a211d3d8822e16cc75fefbffff3d75f8e3efcfcf1a70fbf1dfdfde30fef8e9e25cf8ecec5d5b9383a3f3ffa727ebe382ffe78f71e7ae534045c62a3731789dadbcd93ab54e6493efef47a99dd51d0b6fd202b99e0b89ca7793a5994482120dc17553a2f9715a73a6a818f0ce529b897598b72495e37996cd73577f9dee15d95c0c0ebefaaacacb285ca76a0c0a4808217fe739b0252f842e2475c612884fa811707001e39f5f0db6524658309d7fe407dad42713cb1baa807753437cfcd5bc8d0c22437544ac2295d8f505a27c24ae01f1b112320be2ff3e50cf99f8bba026c0eccf6733ac731bc278fc5907111dd62b77113a88aaf086e6c67a6db161deb86ea0a0baa7a3a574768fb52b9cbddcc1037a3407f7e8b706c00cbaf41cfbdd6d16cd23e9da0864e2901b7277c8e68893f099e41b009cf53c374c8eb314451d200513267cd10dd908bdda44711caddd6016a0b1d7ccaf7d570e6ccc4aeaab3d41a00b692ef648b3886bbd50642dba3f68e8677abfa3da22ee921eac2d11aea68c76a976f3b560c282bae12e39a15cf6aac78b223e49a857a1472dc6d1d72b6d0811c4fb24e89ce2c2c46eab070692a08cda46df3351086ad280cceb6a14247240dd6bd82129f08d247200956701ccc0db3be5f0664bbd1418131e7df4cf046df1fbaac7530344ba4bdc110f6d95aeb10ce01257e6bd6da64045c36346376186e153dea749f8c111fc5ac9c731db466349541e45a07bd4d8469e76ae1d881dec8a8c6365f43af02af9c1689a9ed3894c84d3526f961c38e3bdad70df709def20d9c936e23de2bec92921ec3ebc82c8ac1eb73403c2da61cc0c0bf0ce16d36186f60b8c5786f6ea927f12f033b154607ffb87034fe257d424cb219399adca8c6b1d6dd0e6142ae10ff5f5e27594e9e0ce3add3ddec7a9d46a4d6b32b5addc7249fd1f1856b32c43bc432f6adce5856371d1e2bc5b6948fe97458d7b1ae236213803d2d53d3c41e417bb8e9350c91b6b7ec3c8417d2ccceebbeaae1cbbeb2b33357bbe40e0e004717f7a1f5e36d73be937d1c0777939da1446eaa21ce0f1becec48a41baaeb5efc5dc62c96e97f80598aff414c9aa1879401d8f429d6214b84dd969678128676006031e6425214e9e24d59bdd2c46c5bf19d466247bc6f7b6888393df95697ef137a5901b0d37993ddc0c7f2881ed3a575f0b4d11a924d34a9277a6a700d2891ef7ab29f1f78762216201a4d98014c1dd95c732373946b04d9f48e18fe29805423d2a6760e083bfd07285483546b9c9f994b758d7bdd0b735e67d57cf19fc22e4ece35987a64a11cec36e7a4e8bb628fb05b9b082f3cffb8a4e9c2afa5b9d3a71b7ea79f037ef37452522e7b27c3cd53ea2d77621dac3fa5777204e7d2e28f9e1ab8b37ff8b31359c75fcc9439d4dc296f2499ac81b2e91d1bdc59539a1d6b5bf042a1dc94f858a504f9f9b0dcf926c970ec6adfd8dd3c6cb8e32728905babafc75a9124b74db215cb6233375ab3115c509324b08ad70ba0af0e4f7111ff74c49d9312c77e27741c78df1a5d7dc68f78d0a0cd2a180dd6ac5144d6081fde6b69417902a15fd6c84ec42e686d87595fa8366ddb9aefb4f3d5e1ca4325dc741ffb3946d6d57c53adc92582b3e7fec0870b884fadd66788a353e35aa9340a0bd3865d70ced31f6e2789f678f81973f8e4a3b8b008111f4dfe269b1e45a77ca0fcb027fc7ba80428d2ce5985150efe00b4139d7555610785ea069f2e10553d255b9dfac0ec42554f5e83536f81aceac12cb61ef837318aaaa7439aedfde5c1b3aefa6ef9e5f1c1aefeddf29bcf235dafc0f9bb6e29e401b3f65748b635f5d0924928b396e800bba3a55a3d567cefffba2281fd0f7a693501');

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
