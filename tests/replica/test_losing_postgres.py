"""Whatever befalls Postgres, no answer is wrong, and service returns by itself."""

import subprocess

import httpx
import psutil
import psycopg
import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

import migrations
from gpuledger.postgres.account import as_owner
from tests.support.databases import fresh_database
from tests.support.gpus import UNSETTLED, allocate, allocate_once, command, declare, granted, read, settled
from tests.support.needs import program
from tests.support.proxy import Link
from tests.support.replicas import Replica, leader_of
from tests.support.servers import OnePostgres, pgbouncer, query
from tests.support.tokens import WITH_TOKENS, as_admin
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def database_url(postgres):
    with fresh_database(postgres) as url:
        yield url


@pytest.fixture(scope="module")
def link(database_url):
    with Link(database_url) as link:
        yield link


@pytest.fixture(scope="module")
def shared_replica(link):
    with Replica(link.url, lease_seconds=1) as replica:
        yield replica


@pytest.fixture
def replica(shared_replica, link):
    """It has granted g0 of a fresh cluster to `a`, and reaches Postgres through `link`."""
    shared_replica.cluster = eventually(shared_replica.new_cluster, ignoring=(httpx.HTTPError,))
    declare(shared_replica)
    allocate(shared_replica, "a", "g0")
    yield shared_replica
    link.mend()


@pytest.fixture(scope="module")
def own_postgres():
    with OnePostgres() as postgres:
        yield postgres


@pytest.mark.parametrize("cut", [Link.sever, Link.stall])
def test_a_replica_cut_off_says_so_and_gives_no_verdict(replica, link, cut):
    cut(link)

    assert allocate_once(replica, "b", "g0")["code"] in UNSETTLED
    eventually(lambda: replica.http.get("/readyz").status_code == 503)
    assert replica.http.get("/healthz").status_code == 200
    turned_away = replica.http.post(f"/v1/clusters/{replica.cluster}/allocations/c/release", json={})
    assert (turned_away.json()["code"], "Retry-After" in turned_away.headers) == ("no_leader", True)

    link.mend()
    replica.wait_ready()
    assert allocate(replica, "b", "g0")["code"] == "device_busy"
    assert granted(replica) == ["a"]


def test_a_commit_whose_reply_is_lost_is_unknown_and_counts_once(replica, link):
    link.losing = True

    assert allocate_once(replica, "b", "g1")["code"] == "outcome_unknown"

    assert allocate(replica, "c", "g1")["code"] == "device_busy"
    assert allocate(replica, "b", "g1")["changed"] is False
    assert granted(replica) == ["a", "b"]


def test_a_grant_that_found_no_room_on_disk_is_forgotten(replica, database_url):
    query(
        database_url,
        """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
        CREATE TRIGGER no_room BEFORE INSERT ON gpuledger.events FOR EACH ROW EXECUTE FUNCTION no_room()""",
    )
    try:
        refused = allocate_once(replica, "b", "g1")
        # The caller is answered first, and the term ends a moment later.
        unready = eventually(lambda: (answer := replica.http.get("/readyz")).status_code == 503 and answer)
    finally:
        query(database_url, "DROP TRIGGER no_room ON gpuledger.events")
    assert refused["code"] == "no_leader"
    assert "no disk space" in refused["detail"] and "no disk space" in unready.json()["detail"]

    assert allocate(replica, "c", "g1")["changed"]
    assert granted(replica) == ["a", "c"]
    assert replica.is_ready()


def test_a_replica_does_not_settle_on_a_postgres_that_takes_no_writes(replica, postgres, database_url):
    name = conninfo_to_dict(database_url)["dbname"]
    query(postgres, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    try:
        query(postgres, "SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity WHERE datname = %s", name)
        assert read(replica, "devices/g0")["holders"] == ["a"]
        assert allocate_once(replica, "b", "g1")["code"] in UNSETTLED
        eventually(lambda: replica.http.get("/readyz").status_code == 503)
    finally:
        # Sessions that are open stay read-only, as they do on an old primary once its address has moved on.
        query(postgres, f"ALTER DATABASE {name} RESET default_transaction_read_only")

    assert allocate(replica, "b", "g1")["changed"]
    replica.wait_ready()


def test_a_rewound_log_pauses_the_cluster_until_someone_resumes_it(replica, link, postgres, database_url):
    name = conninfo_to_dict(database_url)["dbname"]

    def behind_its_back(*statements):
        link.sever()
        for statement in statements:
            eventually(lambda sql=statement: query(postgres, sql) is None, ignoring=(psycopg.errors.ObjectInUse,))
        link.mend()

    behind_its_back(f"CREATE DATABASE {name}_backup TEMPLATE {name}")
    lost = allocate(replica, "b", "g1")
    behind_its_back(f"DROP DATABASE {name} WITH (FORCE)", f"ALTER DATABASE {name}_backup RENAME TO {name}")

    assert allocate(replica, "c", "g1")["code"] == "paused"
    assert str(lost["seq"]) in read(replica, "status")["pause_reason"]
    found = {"ask": {"gpus": {}}, "node": "n1", "devices": ["g1"]}
    assert settled(lambda: command(replica, "POST", "allocations/b/adopt", found))["changed"]
    settled(lambda: command(replica, "POST", "resume", {}))
    assert allocate(replica, "c", "g1")["code"] == "device_busy"
    assert allocate(replica, "c", "g2")["changed"]


def test_no_grant_is_made_after_a_rewind_until_the_replica_that_saw_the_lost_one_could_object(postgres, start_replica):
    with fresh_database(postgres) as url, Link(url) as leaders_link, Link(url) as standbys_link:
        name = conninfo_to_dict(url)["dbname"]
        leader = start_replica(url=leaders_link.url, lease_seconds=600)
        standby = start_replica(url=standbys_link.url, lease_seconds=600)
        declare(leader)

        def unseen(*statements):
            leaders_link.sever()
            for statement in statements:
                eventually(lambda sql=statement: query(postgres, sql) is None, ignoring=(psycopg.errors.ObjectInUse,))

        standbys_link.sever()
        unseen(f"CREATE DATABASE {name}_backup TEMPLATE {name}")
        leaders_link.mend()
        allocate(leader, "lost", "g0")
        unseen(f"DROP DATABASE {name} WITH (FORCE)", f"ALTER DATABASE {name}_backup RENAME TO {name}")
        standbys_link.mend()

        eventually(lambda: "has just come back" in allocate_once(standby, "second", "g0")["detail"])
        leaders_link.mend()
        eventually(lambda: read(standby, "status")["paused"])
        assert granted(standby) == []


def under_a_replica(url, statement):
    """A drop locks the tables one by one, in another order than the replica's statements, and may be the victim."""
    eventually(lambda: query(url, statement) is None, ignoring=(psycopg.errors.DeadlockDetected,))


@pytest.mark.parametrize(
    ("restore", "code", "says"),
    [
        ("DELETE FROM gpuledger.clusters WHERE name = 'default'", "not_found", "restored to before it was created"),
        ("DROP SCHEMA gpuledger CASCADE", "no_leader", "run `gpuledger migrate`"),
    ],
    ids=["before the cluster", "an empty database"],
)
def test_a_command_is_told_what_the_database_was_restored_to(postgres, start_replica, restore, code, says):
    with fresh_database(postgres) as url:
        replica = start_replica(url=url, lease_seconds=1)
        declare(replica)

        under_a_replica(url, restore)

        eventually(lambda: says in (found := allocate_once(replica, "a", "g0"))["detail"] and found["code"] == code)
        assert "Traceback" not in replica.log


def test_so_is_one_whose_token_cannot_be_checked_for_that_reason(postgres, start_replica):
    with fresh_database(postgres) as url:
        replica = as_admin(start_replica(url=url, **WITH_TOKENS))

        under_a_replica(url, "DROP SCHEMA gpuledger CASCADE")

        eventually(lambda: "token cannot be checked. A table" in allocate_once(replica, "a", "g0")["detail"])


def test_a_role_that_loses_a_privilege_makes_the_replica_unready_and_stops_the_next_from_starting(
    postgres, start_replica
):
    with fresh_database(postgres) as url:
        migrations.upgrade(url)
        role = conninfo_to_dict(url)["dbname"]
        query(url, f"CREATE ROLE {role} LOGIN; GRANT USAGE ON SCHEMA gpuledger TO {role}")
        query(url, f"GRANT ALL ON ALL TABLES IN SCHEMA gpuledger TO {role}")
        replica = start_replica(url=(restricted := make_conninfo(url, user=role)))
        declare(replica)

        query(url, f"REVOKE INSERT ON gpuledger.events FROM {role}")

        assert "lacks a privilege" in allocate_once(replica, "a", "g0")["detail"]
        eventually(lambda: "lacks a privilege" in replica.http.get("/readyz").json().get("detail", ""))
        late = start_replica(url=restricted, wait=False)
        assert late.process.wait(60) != 0 and "lacks privileges on: events." in late.log


def refuse_all_writes(postgres):
    """The kernel fails every write to a file, as on a full disk. Postgres panics, and its successor has room."""
    postmaster = psutil.Process(postgres.pid)
    for process in [postmaster, *postmaster.children()]:
        subprocess.run([program("prlimit"), f"--pid={process.pid}", "--fsize=0"], **as_owner())


def test_grants_outlive_a_crash_of_postgres_and_a_disk_that_takes_no_write(own_postgres):
    postgres = own_postgres
    with Replica(postgres.url, lease_seconds=2) as replica:
        declare(replica)
        allocate(replica, "a", "g0")

        postgres.crash()
        assert allocate(replica, "b", "g0")["code"] == "device_busy"

        refuse_all_writes(postgres)
        assert allocate_once(replica, "b", "g1")["code"] in UNSETTLED
        assert allocate(replica, "b", "g1")["result"]["devices"] == ["g1"]
        assert granted(replica) == ["a", "b"]
        assert "fsync" not in replica.log


def test_start_up_warns_where_commits_are_not_durable(own_postgres):
    own_postgres.configure(fsync="off", synchronous_commit="off")
    try:
        with Replica(own_postgres.url) as replica:
            assert "fsync" in replica.log
            assert "synchronous_commit" in replica.log
    finally:
        own_postgres.configure(fsync="on", synchronous_commit="on")


def test_leaders_change_safely_behind_pgbouncer_in_transaction_mode(postgres, start_replica):
    with fresh_database(postgres) as database_url, pgbouncer(database_url) as url:
        replicas = [start_replica(url=url, lease_seconds=1, wait=False) for _ in range(3)]
        declare(leader_of([replica.wait_ready() for replica in replicas]), gpus=30)
        holders = []
        for fault in (Replica.kill, Replica.freeze):
            for number in range(len(holders), len(holders) + 15):  # enough for a driver to start preparing statements
                holders.append(f"a{number}")
                assert "result" in allocate(replicas[number % len(replicas)], holders[-1], f"g{number}")
            leader = leader_of(replicas)
            fault(leader)
            replicas.remove(leader)
            assert allocate(replicas[0], "b", f"g{len(holders) - 1}")["code"] == "device_busy"
        assert granted(replicas[0]) == holders
        assert len(read(replicas[0], "terms")["items"]) < 10  # no leader was lost to the pooling itself
