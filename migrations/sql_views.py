"""The SQL views for Grafana and BI tools. Their columns are public: add new ones at the end, and raise `VERSION`.

No revision makes them. They have a schema of their own, which a dump of the ledger's lacks and which the migrating role
may not be allowed to create, so every `upgrade` makes what is missing.
"""

import logging
from typing import NamedTuple

import psycopg
from psycopg.errors import InsufficientPrivilege, LockNotAvailable

log = logging.getLogger(__name__)

SCHEMA = "gpuledger_views"
VERSION = 4


class Column(NamedTuple):
    name: str
    type: str
    sql: str


class View(NamedTuple):
    source: str
    columns: list[Column]
    more: str = ""
    """A query for further rows."""


def _own(**types: str) -> list[Column]:
    return [Column(name, type, f"t.{name}") for name, type in types.items()]


def _stored(**types: str) -> list[Column]:
    """Fields of the API's view, which the row has as JSON."""
    return [Column(name, type, f"t.view ->> '{name}'") for name, type in types.items()]


def _ids(name: str) -> Column:
    return Column(name, "text[]", f"ARRAY(SELECT json_array_elements_text(t.view -> '{name}'))")


def _serving(projection: str) -> str:
    """The rows that serve, and not those that a rebuild is filling or has replaced."""
    return f"""gpuledger.clusters AS c
        JOIN gpuledger.generations AS g ON g.cluster = c.id AND g.projection = '{projection}' AND g.serving
        JOIN gpuledger.{projection}_parent AS t ON t.generation = g.id"""


_CLUSTER = Column("cluster", "text", "c.name")
_READY = """(
    SELECT count(*) = 3 FROM gpuledger.generations AS g
    JOIN (VALUES ('grants', 2), ('allocations', 1), ('devices', 2)) AS needed(name, version)
        ON g.projection = needed.name AND g.version >= needed.version
    WHERE g.cluster = c.id AND g.serving AND EXISTS (
        SELECT FROM pg_inherits JOIN pg_class ON oid = inhparent
        WHERE relnamespace = to_regnamespace('gpuledger') AND relname = needed.name || '_parent'
    )
)"""

_ARCHIVED_UNTIL = "SELECT max(last_time) FROM gpuledger.segments WHERE cluster = c.id"
_HELD_UNTIL = "greatest(t.granted_at, least(t.ended_at, now()))"
_SECONDS = f"extract(epoch FROM {_HELD_UNTIL} - t.granted_at)"
_NOT_CORRECTED = "WHERE t.corrected_seq IS NULL"
_SHARES = """jsonb_array_elements(CASE WHEN jsonb_typeof(t.shares) = 'array' THEN t.shares ELSE coalesce((
    SELECT one.shares FROM gpuledger.grant_shares_parent AS one
    WHERE one.generation = t.generation AND one.key = t.shares ->> 0
), gpuledger.lost_share_set(t.shares, t.shares)) END) AS share"""
_GPUS = "(share -> 'milli')::numeric * 0.001"
_MEMORY = "(share -> 'memory_mib')::numeric"
_PHYSICAL = "(share -> 'rating' -> 0)::numeric"

_GRANT = [
    _CLUSTER,
    *_own(seq="bigint", allocation="text", attempt="integer", name="text", queue="text", application="text"),
    Column("labels", "jsonb", "coalesce(t.labels, '{}')"),
    *_own(node="text", assumed="boolean"),
    # Whether a late grant had room is worked out when the API is asked, and is in no row.
    Column("conflicted", "boolean", "CASE WHEN t.conflicted OR t.late_until IS NULL THEN t.conflicted END"),
    *_own(granted_at="timestamptz", bound_at="timestamptz", ended_at="timestamptz"),
    Column("held_until", "timestamptz", _HELD_UNTIL),
    *_own(reason="text"),
]


def _amounts(gpus: str, memory: str, physical: str) -> list[Column]:
    physical = f"CASE WHEN g.version >= 2 THEN {physical} END"
    return [
        Column("gpus", "numeric", gpus),
        Column("memory_mib", "numeric", memory),
        Column("physical_share", "numeric", physical),
        Column("gpu_seconds", "numeric", f"{gpus} * {_SECONDS}"),
        Column("physical_gpu_seconds", "numeric", f"{physical} * {_SECONDS}"),
    ]


def _summed(amount: str) -> str:
    return f"(SELECT coalesce(sum({amount}), 0) FROM {_SHARES})"


# From version 2 on, an allocation's `view` lacks its defaults, and what its other columns say.
_DEVICES = f"CASE WHEN t.view -> 'devices' IS NULL THEN coalesce(t.devices, '{{}}') ELSE {_ids('devices').sql} END"
_ALLOCATIONS = View(
    _serving("allocations"),
    [
        _CLUSTER,
        *_own(id="text"),
        Column("name", "text", "coalesce(t.view ->> 'name', t.short_name)"),
        *_own(queue="text", application="text"),
        Column("labels", "jsonb", "coalesce(t.labels, '{}')"),
        *_own(state="text", live="boolean"),
        *_stored(asked_at="timestamptz", asked_by="text"),
        Column("asked_count", "integer", "t.view -> 'gpus' ->> 'count'"),
        Column("asked_milli", "integer", "t.view -> 'gpus' ->> 'milli'"),
        *_stored(attempt="integer"),
        *_own(node="text"),
        Column("devices", "text[]", _DEVICES),
        *_stored(granted_at="timestamptz", bound_at="timestamptz"),
        *(Column(name, "boolean", f"coalesce(t.view ->> '{name}', 'false')") for name in ("assumed", "conflicted")),
        *_stored(reason="text"),
    ],
)
# It stands for the archived allocations, and raises. The planner drops it from a query that rules out what it knows.
_KNOWN = {"cluster": "c.name", "state": "'released'", "live": "false"}
_ARCHIVED = f"""UNION ALL
    SELECT {", ".join(f"{_KNOWN.get(column.name, 'lacking')}::{column.type}" for column in _ALLOCATIONS.columns)}
    FROM gpuledger.clusters AS c, gpuledger.archived_allocations(c.name, ({_ARCHIVED_UNTIL})) AS lacking"""

VIEWS = {
    "clusters": View(
        "gpuledger.clusters AS c",
        [
            _CLUSTER,
            Column("seq", "bigint", "c.seq"),
            Column("ready", "boolean", _READY),
            Column("archived_until", "timestamptz", _ARCHIVED_UNTIL),
        ],
    ),
    "grants": View(
        f"{_serving('grants')} {_NOT_CORRECTED}",
        [
            *_GRANT,
            Column("devices", "text[]", f"ARRAY(SELECT share ->> 'device' FROM {_SHARES})"),
            *_amounts(_summed(_GPUS), _summed(_MEMORY), _summed(_PHYSICAL)),
        ],
    ),
    "grant_devices": View(
        f"{_serving('grants')}, {_SHARES} {_NOT_CORRECTED}",
        [
            *_GRANT,
            *(Column(name, "text", f"share ->> '{name}'") for name in ("device", "parent", "model")),
            *_amounts(_GPUS, _MEMORY, _PHYSICAL),
        ],
    ),
    "allocations": _ALLOCATIONS._replace(more=_ARCHIVED),
    "unarchived_allocations": _ALLOCATIONS,
    "devices": View(
        _serving("devices"),
        [
            _CLUSTER,
            *_own(id="text", node="text"),
            *_stored(index="integer"),
            *_own(model="text"),
            *_stored(parent="text", part="numeric", memory_mib="bigint"),
            *_own(milli="integer", slots="integer", used_milli="integer", used_memory_mib="bigint", free="boolean"),
            *_stored(healthy="boolean", reason="text", present="boolean", quarantined="boolean"),
            _ids("holders"),
            _ids("contenders"),
        ],
    ),
}

# Views that a later release made are left as they are.
_OUTDATED = """
SELECT name FROM unnest(%s::text[]) AS name
LEFT JOIN pg_class AS view ON relnamespace = to_regnamespace(%s) AND relname = name
WHERE coalesce(substring(obj_description(view.oid, 'pg_class') FROM 'version ([0-9]{1,9})')::integer, 0) < %s
"""
_IS_OWNER = "SELECT FROM pg_class WHERE oid = 'gpuledger.clusters'::regclass AND pg_has_role(relowner, 'USAGE')"


def install(connection: psycopg.Connection) -> None:
    """Make the views that are missing or older, inside a transaction. The ledger works without them, so it may warn."""
    outdated = [name for (name,) in connection.execute(_OUTDATED, [list(VIEWS), SCHEMA, VERSION])]
    if not outdated:
        return
    if not connection.execute(_IS_OWNER).rowcount:
        log.warning("The SQL views are missing or old. Run `gpuledger migrate` as the owner of the ledger's tables.")
        return
    try:
        with connection.transaction():
            connection.execute("SET LOCAL lock_timeout = '5s'")
            if not connection.execute("SELECT FROM pg_namespace WHERE nspname = %s", [SCHEMA]).rowcount:
                connection.execute(f"CREATE SCHEMA {SCHEMA}")
            for name in outdated:
                _create(connection, name)
    except InsufficientPrivilege as error:
        log.warning(
            "The SQL views were not made: %s. Have an administrator give this role the schema %s, as the manual's page "
            "on them shows, and run `gpuledger migrate`.",
            error.diag.message_primary,
            SCHEMA,
        )
    except LockNotAvailable:
        log.warning("The SQL views were not updated, since a query is holding them. Run `gpuledger migrate` later.")


def _create(connection: psycopg.Connection, name: str) -> None:
    view = VIEWS[name]
    columns = ", ".join(f"({column.sql})::{column.type} AS {column.name}" for column in view.columns)
    connection.execute(f"CREATE OR REPLACE VIEW {SCHEMA}.{name} AS SELECT {columns} FROM {view.source} {view.more}")
    connection.execute(f"COMMENT ON VIEW {SCHEMA}.{name} IS 'Made by gpu-ledger, version {VERSION} of its views.'")
