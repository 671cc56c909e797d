"""What Postgres itself refuses, whatever the ledger's code does."""

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from psycopg.conninfo import make_conninfo

import migrations
from ledger.core.model.filters import DeviceFilter
from ledger.core.model.refusals import NoLeader, Refusal
from ledger.log import tables
from projections.history.queries import Moment
from projections.read_models.reading import Paging
from tests.support.ledgers import InProcess, lines

NODE = {"type": "declare_node", "id": "n1", "devices": [{"id": "g0", "memory_mib": 1000, "slots": 3}]}


def allocate(id, **gpus):
    return {"type": "allocate", "id": id, "ask": {"gpus": gpus}, "devices": ["g0"]}


@pytest.fixture
def replica(database_url):
    migrations.upgrade(database_url)
    replica = InProcess(database_url)
    replica.submit("default", [NODE, allocate("a")])
    yield replica
    replica.close()


@pytest.fixture
def sql(database_url):
    with psycopg.connect(database_url, autocommit=True) as connection:
        yield connection


@pytest.mark.parametrize(
    "change",
    ["used_milli = used_milli + 1", "used_memory_mib = 1001", "used_slots = used_slots + 1", "used_milli = -1"],
)
def test_a_direct_over_grant_is_refused(replica, sql, change):
    with pytest.raises(psycopg.errors.CheckViolation, match="device_not_over_granted"):
        sql.execute(f"UPDATE gpuledger.devices SET {change}")


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE gpuledger.events SET body = '{}' WHERE seq = 2",
        "DELETE FROM gpuledger.events",
        "TRUNCATE gpuledger.events",
    ],
)
def test_an_event_cannot_be_changed(replica, sql, statement):
    sql.execute("SET session_replication_role = replica")

    with pytest.raises(psycopg.errors.IntegrityConstraintViolation, match="append-only"):
        sql.execute(statement)


def test_a_leader_whose_memory_has_lost_a_grant_cannot_commit_another_and_recovers(replica):
    replica.run(replica.leading("default")).follower.replay.state.device_loads["g0"].remove("a")

    with pytest.raises(NoLeader, match="Nothing was written"):
        replica.submit("default", [allocate("b")])

    assert [event["data"]["id"] for event in lines(replica.stored("default"))] == ["n1", "a", "a"]
    assert replica.submit("default", [allocate("b")]).results[0].code == "device_busy"


def test_a_device_row_that_has_gone_stops_the_commit_and_is_rebuilt(replica, sql):
    sql.execute("DELETE FROM gpuledger.devices")

    with pytest.raises(NoLeader, match="Nothing was written"):
        replica.submit("default", [{"type": "release", "id": "a"}])

    assert replica.submit("default", [allocate("b")]).results[0].code == "device_busy"
    page = replica.run(replica.queries.devices("default", DeviceFilter(), Paging(), Moment()))
    assert [device.holders for device in page.items] == [("a",)]


def test_clusters_in_one_database_never_see_each_other(replica):
    other = replica.new_cluster()
    replica.submit("default", [{"type": "release", "id": "a"}])

    answer = replica.submit(other, [NODE, allocate("a", milli=1)])

    assert not any(isinstance(result, Refusal) for result in answer.results)
    assert answer.position.seq == 3
    used = [
        replica.run(replica.queries.devices(name, DeviceFilter(), Paging(), Moment())).items
        for name in ("default", other)
    ]
    assert [[device.used.milli for device in devices] for devices in used] == [[0], [1]]


def test_the_largest_values_that_the_door_lets_in_can_be_stored(replica):
    noise = "".join(chr(0x4E00 + number * 7919 % 20000) for number in range(4096))
    path = "root" + "".join("." + "".join(f"{n * n * 7919 + level:x}" for n in range(99))[:253] for level in range(15))
    device = {
        "id": "big",
        "model": noise,
        "memory_mib": 2**53 - 1,
        "milli": 10**6,
        "slots": 2**31 - 1,
        "index": 2**31 - 1,
    }
    ask = {"name": noise, "queue": path, "labels": {noise: noise}, "resources": {noise: 2**53 - 1}, "gpus": {}}
    commands = [{"type": "declare_node", "id": "n2", "devices": [device]}]
    commands += [
        {"type": "adopt", "id": f"w{n}", "node": "n2", "ask": ask, "started_at": "1970-01-02T00:00:00+23:00"}
        for n in range(3)
    ]

    answer = replica.submit(
        "default", [*commands, {"type": "release", "id": "w0", "ended_at": "9999-12-31T23:59:59-23:00"}]
    )

    assert answer.results[-1].result.name == noise
    assert replica.run(replica.queries.queues("default", path, Paging(), Moment())).items[0].used[noise] == 2 * (
        2**53 - 1
    )


def test_the_tables_are_what_the_migrations_make(database_url):
    import gpuledger.replica.server  # noqa: F401 (which brings in every table)

    migrations.upgrade(database_url)
    migrations.upgrade(database_url)

    with migrations.engine(make_conninfo(database_url, options="-c search_path=public")).connect() as connection:
        options = {"include_schemas": True, "version_table_schema": tables.SCHEMA, "compare_type": True}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), tables.metadata) == []
