"""The SQL views, read by the manual's read-only role."""

import re
import uuid
from collections import Counter
from datetime import UTC, timedelta

import psycopg
import pytest
from msgspec import to_builtins
from psycopg.conninfo import make_conninfo
from psycopg.rows import dict_row, tuple_row

import migrations
from ledger.core.model.filters import AllocationFilter, DeviceFilter, GrantFilter
from migrations.sql_views import SCHEMA, VIEWS
from projections.read_models import allocations, devices, generations, grants, usage
from projections.read_models.catalogue import PROJECTIONS
from projections.upkeep.rebuild import rebuild
from projections.upkeep.restore import restore
from tests.formats import dumps
from tests.manual.pages import blocks, text_of
from tests.projections.test_books import every, history
from tests.support.databases import on
from tests.support.needs import CHECKOUT

PAGE = "docs/reference/sql-views.md"
ROLE, BY_MODEL, WAITING, SCHEMA_FOR_OWNER = (block.text for block in blocks(PAGE) if block.language == "sql")
FORMAT_1 = CHECKOUT / "tests" / "formats" / "format1"


def reader_of(url):
    role = f"reader_{uuid.uuid4().hex[:12]}"
    dumps.load(url, ROLE.replace("grafana", role))
    return make_conninfo(url, options=f"-c role={role} -c search_path={SCHEMA} -c timezone=UTC")


def query(url, sql, values=None, row_factory=tuple_row):
    with psycopg.connect(url, row_factory=row_factory) as connection:
        cursor = connection.execute(sql, values)
        return cursor.fetchall() if cursor.description else None


def counts(reader):
    return {name: query(reader, f"SELECT count(*) FROM {name}")[0][0] for name in VIEWS}


def ready(reader):
    return dict(query(reader, "SELECT cluster, ready FROM clusters"))


@pytest.fixture(scope="module")
def reader(ledger):
    return reader_of(ledger.database_url)


@pytest.fixture(scope="module")
def histories(ledger):
    """Clusters that use the same ids, with shares, MIG, late facts and corrected guesses."""
    made = {ledger.new_cluster(): history(seed) for seed in (0, 1)}
    for cluster, (commands, _) in made.items():
        ledger.submit(cluster, commands, atomic=True)
    assert query(ledger.database_url, "SELECT seq FROM gpuledger.grants WHERE corrected_seq IS NOT NULL")
    return list(made)


@pytest.fixture
def loaded(database_url):
    migrations.upgrade(database_url)
    on(database_url, restore, "default", FORMAT_1 / "export.jsonl")
    return database_url


def test_the_columns_are_those_that_are_pinned_and_documented(reader):
    found = query(
        reader,
        """SELECT relname, attname, replace(format_type(atttypid, NULL), 'timestamp with time zone', 'timestamptz')
           FROM pg_class JOIN pg_attribute ON attrelid = oid WHERE relnamespace = to_regnamespace(%s)
           ORDER BY relname::text COLLATE "C", attnum""",
        [SCHEMA],
    )
    sections = dict(re.findall(r"^### `(\w+)`\n(.*?)(?=^#)", text_of(PAGE), re.MULTILINE | re.DOTALL))
    sections["grant_devices"] += sections["grants"]
    sections["unarchived_allocations"] += sections["allocations"]

    assert found == [(name, column.name, column.type) for name in sorted(VIEWS) for column in VIEWS[name].columns]
    assert [(view, name) for view, name, _ in found if name != "cluster" and f"`{name}`" not in sections[view]] == []


def test_the_role_reads_the_views_and_can_touch_nothing_else(ledger, reader):
    tables = query(ledger.database_url, "SELECT tablename FROM pg_tables WHERE schemaname = 'gpuledger'")
    forbidden = [f"SELECT FROM gpuledger.{table}" for (table,) in tables]
    forbidden += ["UPDATE clusters SET seq = 0", "DELETE FROM clusters", "CREATE TABLE mine ()", "DROP VIEW grants"]

    assert counts(reader).keys() == VIEWS.keys() and ("tokens",) in tables
    assert query(reader, "SELECT DISTINCT table_schema FROM information_schema.tables WHERE table_schema ~ 'gpu'") == [
        (SCHEMA,)
    ]
    for statement in forbidden:
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            query(reader, statement)


@pytest.mark.parametrize(
    ("view", "find", "wanted", "order"),
    [
        ("grants", grants.find, GrantFilter(), "granted_at, seq"),
        ("allocations", allocations.find, AllocationFilter(), "id"),
        ("devices", devices.find, DeviceFilter(), "id"),
    ],
)
def test_each_row_says_what_the_api_does(ledger, reader, histories, view, find, wanted, order):
    for cluster in histories:
        found = query(reader, f"SELECT * FROM {view} WHERE cluster = %s ORDER BY {order}", [cluster], dict_row)
        assert found
        for row, expected in zip(to_builtins(found), to_builtins(every(ledger, cluster, find, wanted)), strict=True):
            if view == "grants" and row["conflicted"] is None:
                del row["conflicted"]
            if view == "allocations":
                asked = expected["gpus"] or {}
                expected |= {"asked_count": asked.get("count"), "asked_milli": asked.get("milli")}
            if view == "devices":
                expected |= {f"used_{name}": amount for name, amount in expected["used"].items()}
            for name in row.keys() & expected.keys():
                if isinstance(expected[name], float):
                    assert float(row[name]) == pytest.approx(expected[name]), name
                else:
                    assert row[name] == (list(expected[name]) if isinstance(row[name], list) else expected[name]), name


def test_the_manuals_query_sums_to_what_usage_does(ledger, reader, histories):
    for cluster in histories:
        ((first,),) = query(reader, "SELECT min(bound_at) FROM grants WHERE cluster = %s", [cluster])
        start, end = first + timedelta(seconds=40), first + timedelta(seconds=150)
        sql = BY_MODEL.replace("2026-03-01T00:00Z", str(start)).replace("2026-04-01T00:00Z", str(end))

        found = query(reader, sql.replace("default", cluster))

        used = every(ledger, cluster, usage.find, GrantFilter(start=start, end=end), ["queue", "model"], None, UTC)
        expected = {tuple(row.key.values()): row.physical_gpu_seconds for row in used}
        assert len(expected) > 1
        assert {(queue, model): round(hours * 3600, 3) for queue, model, hours in found if hours} == expected


@pytest.mark.parametrize("view", ["grants", "grant_devices"])
def test_the_seconds_of_all_time_are_usages_with_open_grants_running_to_now(ledger, reader, histories, view):
    sql = f"""SELECT now(), round(sum(gpu_seconds), 3), round(sum(physical_gpu_seconds), 3), bool_or(ended_at IS NULL)
              FROM {view} WHERE cluster = %s"""
    for cluster in histories:
        ((now, *found),) = query(reader, sql, [cluster])

        (total,) = every(ledger, cluster, usage.find, GrantFilter(end=now), [], None, UTC)

        assert found == [total.gpu_seconds, total.physical_gpu_seconds, True]


def test_the_manuals_query_counts_who_waits(ledger, reader, histories):
    ledger.submit(histories[0], [{"type": "ask", "id": f"waits-{n}", "ask": {"gpus": {}}} for n in range(2)])
    pending = every(ledger, histories[0], allocations.find, AllocationFilter(state="pending"))

    found = query(reader, WAITING.replace("default", histories[0]))

    assert found and {queue: count for queue, count, _ in found} == Counter(one.queue for one in pending)


def test_a_rebuild_shows_no_row_twice_and_loses_none(loaded, monkeypatch):
    reader = reader_of(loaded)
    before, during, serve = counts(reader), [], generations.serve

    async def watched(*args):
        during.append(counts(reader))
        await serve(*args)
        during.append(counts(reader))

    monkeypatch.setattr(generations, "serve", watched)
    monkeypatch.setattr(generations, "BUFFERED_BYTES", 1)
    on(loaded, rebuild, "default", PROJECTIONS)

    assert all(before.values()) and during and all(seen == before for seen in (*during, counts(reader)))


def test_the_views_their_readers_and_what_is_built_on_them_outlive_dropped_tables(loaded):
    reader = reader_of(loaded)
    before = counts(reader)
    query(loaded, f"CREATE VIEW public.ours AS SELECT * FROM {SCHEMA}.grants")

    query(loaded, "DROP TABLE gpuledger.grants, gpuledger.allocations, gpuledger.devices")
    assert ready(reader) == {"default": False}
    on(loaded, rebuild, "default", PROJECTIONS)

    assert (counts(reader), ready(reader)) == (before, {"default": True})
    assert query(loaded, "SELECT count(*) FROM public.ours") == [(before["grants"],)]


def test_a_dump_of_the_ledger_gets_its_views_back(loaded):
    before = counts(reader_of(loaded))

    dumps.load(loaded, f"DROP SCHEMA gpuledger, {SCHEMA} CASCADE;\n{dumps.dump(loaded)}")
    migrations.upgrade(loaded)

    assert counts(reader_of(loaded)) == before


def test_a_cluster_of_format_1_has_its_rows_and_says_what_it_lacks(database_url):
    dumps.load(database_url, (FORMAT_1 / "dump.sql").read_bytes())
    migrations.upgrade(database_url)
    reader = reader_of(database_url)
    sql = """SELECT count(*), sum(gpu_seconds) FILTER (WHERE ended_at IS NOT NULL), count(physical_gpu_seconds)
             FROM grants WHERE cluster = 'default'"""
    ((count, seconds, rated),) = query(reader, sql)
    assert count and seconds and (rated, ready(reader)) == (0, {"default": False, "second": False})

    query(database_url, "UPDATE gpuledger.clusters SET format = 2")
    on(database_url, rebuild, "default", PROJECTIONS)

    assert (query(reader, sql), ready(reader)) == ([(count, seconds, count)], {"default": True, "second": False})


def test_an_owner_that_may_create_no_schema_migrates_and_is_told_how_to_get_the_views(database_url, caplog):
    owner = f"owner_{uuid.uuid4().hex[:12]}"
    dumps.load(database_url, f"CREATE ROLE {owner}; CREATE SCHEMA gpuledger AUTHORIZATION {owner}")
    as_owner = make_conninfo(database_url, options=f"-c role={owner}")

    migrations.upgrade(as_owner)
    assert "The SQL views were not made: permission denied" in caplog.text
    query(database_url, SCHEMA_FOR_OWNER.replace("ledger_owner", owner))
    caplog.clear()
    migrations.upgrade(as_owner)

    assert "SQL views" not in caplog.text
    assert counts(reader_of(database_url)) == dict.fromkeys(VIEWS, 0)


def test_views_of_an_earlier_release_are_replaced_and_those_of_a_later_one_are_kept(loaded):
    reader = reader_of(loaded)
    for name, version in (("grants", 0), ("devices", 99)):
        query(loaded, f"COMMENT ON VIEW {SCHEMA}.{name} IS 'version {version}'")

    migrations.upgrade(loaded)

    said = query(reader, "SELECT obj_description('grants'::regclass), obj_description('devices'::regclass)")[0]
    assert said[0].startswith("Made by") and said[1] == "version 99" and all(counts(reader).values())
