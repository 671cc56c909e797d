"""What `gpuledger cluster delete` refuses, removes and leaves."""

import getpass
import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

import migrations
from gpuledger.deletion import rows
from projections.read_models.catalogue import PROJECTIONS
from projections.read_models.parents import PARENTS
from projections.read_models.superseded import SUPERSEDED
from tests.support.command_line import CommandLine
from tests.support.deleting import (
    delete,
    deleting,
    filled,
    gpuledger,
    head_of,
    holding,
    keys_of,
    records,
    replicas_role,
    rows_under,
)
from tests.support.ledgers import InProcess
from tests.support.locks import waiting
from tests.support.servers import query
from tests.support.waiting import eventually

SHARED = {"alembic_version", "clusters", "deletions", "incarnations", "issuer_keys", "passes", "tokens"}
"""The tables whose rows are not filed under a cluster's key or a generation."""


@pytest.fixture
def url(ledger):
    return ledger.database_url


@pytest.fixture
def name(ledger):
    return filled(ledger)


def record_of(url, name):
    return [one for one in records(url) if one["cluster"] == name]


def test_all_of_a_cluster_goes_and_nothing_of_another(ledger, url, name, monkeypatch):
    monkeypatch.setattr(rows, "BATCH_ROWS", 2)
    other = filled(ledger)
    keys, others = keys_of(url, name), keys_of(url, other)
    before = rows_under(url, others)
    assert {"events", "terms", "snapshots", "generations", "grants", "devices"} <= rows_under(url, keys).keys()

    done = delete(url, name)

    assert done.stdout == f"Deleted cluster {name}: 7 events deleted, 0 tokens revoked.\n"
    assert "backups are not deleted" in done.stderr
    assert (head_of(url, name), rows_under(url, keys), rows_under(url, others)) == (None, {}, before)
    assert gpuledger.json("verify", "--database-url", url, "--cluster", other)["ok"]


def test_every_table_is_emptied_of_a_cluster_or_is_known_to_be_shared(ledger, url):
    async def keyed_by(column):
        async with ledger.database.reader() as connection:
            return {table.removeprefix("gpuledger.") for table in await rows.tables_keyed_by(connection, column)}

    tables = set(query(url, "SELECT array_agg(tablename::text) FROM pg_tables WHERE schemaname = 'gpuledger'"))
    of_projections = {table.name for projection in (*PROJECTIONS, *SUPERSEDED) for table in projection.tables}
    empty = {parent.name for parent in PARENTS.values()}

    assert ledger.run(keyed_by("generation")) == of_projections
    forgotten = tables - ledger.run(keyed_by("cluster")) - of_projections - empty - SHARED
    assert not forgotten, "Give it an integer column `cluster`, or see to it in gpuledger/deletion and add it to SHARED"


def test_a_table_that_this_version_does_not_know_loses_the_clusters_rows_too(url, name):
    (id,) = keys_of(url, name)["cluster"]
    query(url, f'CREATE TABLE gpuledger."Later" AS SELECT unnest(ARRAY[{id}, -1]) AS cluster')
    try:
        delete(url, name)

        assert query(url, 'SELECT array_agg(cluster) FROM gpuledger."Later"') == [-1]
    finally:
        query(url, 'DROP TABLE gpuledger."Later"')


def test_a_record_says_who_deleted_what_and_a_second_run_adds_none(url, name):
    head, began = head_of(url, name), datetime.now(UTC)
    delete(url, name)
    (record,) = record_of(url, name)

    again = delete(url, name, head)

    assert (record["head"], record["events"], record["role"]) == (head, 7, query(url, "SELECT session_user::text"))
    assert record["system_user"].startswith(f"{getpass.getuser()}@")
    assert began <= datetime.fromisoformat(record["deleted_at"]) <= datetime.fromisoformat(record["finished_at"])
    assert again.stdout.startswith(f"Already done: cluster {name} was deleted at that head at {began.year}")
    assert gpuledger.json(*deleting(url, name, head)) == {"outcome": "already_done", "deletion": record}
    assert head in gpuledger("cluster", "deletions", "--database-url", replicas_role(url)).stdout
    assert f"was deleted at head {head}" in delete(url, name, f"6:{'0' * 64}", exits=1).stderr


def test_a_cluster_that_is_not_paused_stays(ledger, url):
    name = filled(ledger, pause=False)

    assert "is not paused" in delete(url, name, exits=1).stderr
    assert head_of(url, name) and not record_of(url, name)


def test_a_cluster_at_another_head_stays(url, name):
    head = head_of(url, name)
    seq, hash = head.split(":")

    for wrong in (f"{seq}:{'0' * 64}", f"6:{hash}"):
        assert f"is at head {head}" in delete(url, name, wrong, exits=1).stderr
    assert head_of(url, name) == head and not record_of(url, name)


@pytest.mark.parametrize(
    ("write", "cause"), [("pause_reason = NULL", "is not paused"), ("seq = seq + 1", "not at the one given")]
)
def test_a_write_that_holds_the_head_first_wins(url, name, write, cause):
    head = head_of(url, name)

    with ThreadPoolExecutor() as pool, holding(url, f"UPDATE gpuledger.clusters SET {write} WHERE name = %s", name):
        refused = pool.submit(delete, url, name, head, exits=1)
        eventually(lambda: waiting(url))

    assert cause in refused.result().stderr
    assert head_of(url, name) and not record_of(url, name)


@pytest.mark.parametrize(
    ("name", "head", "status", "cause"),
    [
        ("absent", f"1:{'0' * 64}", 1, "There is no cluster absent."),
        ("it's", f"1:{'0' * 64}", 2, "is no id"),
        ("default", "1", 2, "a head is a position, a colon and 64 hex digits"),
    ],
)
def test_bad_input_gets_its_cause(url, name, head, status, cause):
    assert cause in delete(url, name, head, exits=status).stderr


def test_a_database_that_is_no_ledger_or_an_older_one_is_left_as_it_is(database_url):
    head = f"0:{'0' * 64}"
    assert "Is this the database of a ledger?" in delete(database_url, "default", head, exits=1).stderr
    assert query(database_url, "SELECT to_regnamespace('gpuledger')") is None

    migrations.upgrade(database_url)
    query(database_url, "DROP TABLE gpuledger.deletions")
    assert "Run `gpuledger migrate`" in delete(database_url, "default", head, exits=1).stderr


def test_only_the_owner_deletes_and_need_be_no_superuser(database_url):
    owner = f"owner_{uuid.uuid4().hex[:8]}"
    database = query(database_url, "SELECT current_database()::text")
    query(database_url, f"CREATE ROLE {owner} LOGIN; ALTER DATABASE {database} OWNER TO {owner}")
    migrations.upgrade(owners_url := make_conninfo(database_url, user=owner))
    ledger = InProcess(replicas_url := replicas_role(database_url))
    name = filled(ledger)
    ledger.close()

    assert f"Connect as {owner}, not as replica_" in delete(replicas_url, name, exits=1).stderr
    delete(owners_url, name)

    assert [one["role"] for one in records(owners_url)] == [owner]


@pytest.mark.parametrize("revoking", [True, False])
def test_the_replicas_role_removes_no_event_and_changes_no_record(url, name, revoking):
    (id,) = keys_of(url, name)["cluster"]
    delete(url, name)

    with psycopg.connect(replicas_role(url, revoking), autocommit=True) as connection:
        connection.execute(f"SET gpuledger.deleting = {id}")
        for statement in (
            "DELETE FROM gpuledger.events",
            "DELETE FROM gpuledger.deletions",
            "TRUNCATE gpuledger.deletions",
            "UPDATE gpuledger.deletions SET role = 'another'",
            "INSERT INTO gpuledger.deletions VALUES (-1, 'default', 0, '', 0, 'a', 'b', now())",
        ):
            with pytest.raises((psycopg.errors.InsufficientPrivilege, psycopg.errors.IntegrityConstraintViolation)):
                connection.execute(statement)


def test_the_owner_too_is_refused_a_record_and_the_events_of_a_living_cluster(url, name):
    (id,) = keys_of(url, name)["cluster"]

    for statement in (
        "DELETE FROM gpuledger.deletions",
        f"SET gpuledger.deleting = {id}; DELETE FROM gpuledger.events",
    ):
        with pytest.raises(psycopg.errors.IntegrityConstraintViolation):
            query(url, statement)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "mode", "is_whole"),
    [
        ("tokens", "SHARE", True),
        ("deletions", "SHARE", True),
        ("events", "SHARE", False),
        ("terms", "SHARE", False),
        ("grants", "SHARE", False),
        ("events", "SHARE UPDATE EXCLUSIVE", False),  # Only the vacuum waits for this.
    ],
)
def test_killed_it_leaves_the_whole_cluster_or_a_deletion_that_the_next_run_finishes(url, name, table, mode, is_whole):
    head, keys = head_of(url, name), keys_of(url, name)
    before = rows_under(url, keys)

    with (
        holding(url, f"LOCK gpuledger.{table} IN {mode} MODE"),
        CommandLine("", "").start(*deleting(url, name, head)) as run,
    ):
        eventually(lambda: waiting(url))
        run.kill()

    if is_whole:
        assert (head_of(url, name), rows_under(url, keys), record_of(url, name)) == (head, before, [])
    else:
        assert (head_of(url, name), [one["finished_at"] for one in record_of(url, name)]) == (None, [None])
        assert (table in rows_under(url, keys)) == (mode == "SHARE")
    assert gpuledger.json(*deleting(url, name, head))["outcome"] == ("deleted" if is_whole else "finished")
    assert rows_under(url, keys) == {}
    assert [bool(one["finished_at"]) for one in record_of(url, name)] == [True]


@pytest.mark.slow
def test_two_at_once_make_one_deletion(url, name):
    keys, words = keys_of(url, name), deleting(url, name, head_of(url, name))

    with ThreadPoolExecutor() as pool, holding(url, "SELECT FROM gpuledger.clusters WHERE name = %s FOR UPDATE", name):
        runs = [pool.submit(CommandLine("", "").json, *words) for _ in range(2)]
        eventually(lambda: len(waiting(url)) == 2)

    assert [run.result()["outcome"] for run in runs].count("deleted") == 1
    assert (len(record_of(url, name)), rows_under(url, keys)) == (1, {})
