"""`gpuledger bootstrap database`, which every replica of the chart runs before it starts."""

import json
import os
import subprocess
import uuid

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from tests.support.databases import fresh_database
from tests.support.deleting import replicas_role
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.replicas import CHECKOUT, GPULEDGER

SECRET = "s" * 24
WATCHER = "--secret=WATCHER=" + json.dumps({"name": "watcher", "role": "scheduler", "cluster": "prod"})
RULE = {"name": "agent", "role": "scheduler", "oidc_issuer": "https://issuer", "oidc_claims": {"sub": "agent"}}
PRIVILEGES = """
SELECT relname::text, privilege_type FROM pg_class, aclexplode(relacl)
WHERE relnamespace = 'gpuledger'::regnamespace AND grantee = current_user::regrole
"""


def query(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return sorted(cursor.fetchall()) if cursor.description else None


def bootstrap(url, *arguments, exits=0, **variables):
    gpuledger = InProcessCommandLine("", "default")
    gpuledger.env |= {"GPULEDGER_DATABASE_URL": url, "WATCHER": SECRET} | variables
    return gpuledger("bootstrap", "database", *arguments, exits=exits)


@pytest.fixture(scope="module")
def prepared(postgres):
    """The URLs of the owner and of the replicas, after two that began before the replicas' role existed."""
    role = f"replica_{uuid.uuid4().hex[:8]}"
    with fresh_database(postgres) as owner:
        replica = make_conninfo(owner, user=role)
        env = {"GPULEDGER_DATABASE_URL": replica, "GPULEDGER_OWNER_DATABASE_URL": owner, "WATCHER": SECRET}
        command = [*GPULEDGER, "bootstrap", "database", WATCHER, f"--rule={json.dumps(RULE)}"]
        options = {"env": os.environ | env, "cwd": CHECKOUT, "stderr": subprocess.PIPE, "text": True}
        both = [subprocess.Popen(command, **options) for _ in range(2)]
        try:
            assert all("Waiting for the database" in one.stderr.readline() for one in both)
        finally:
            query(owner, f"CREATE ROLE {role} LOGIN")
        logs = [one.communicate()[1] for one in both]
        assert [one.returncode for one in both] == [0, 0], logs
        assert SECRET not in "".join(logs)
        yield owner, replica


def test_replicas_that_start_together_make_each_token_and_its_cluster_once(prepared):
    assert query(prepared[1], "SELECT name FROM gpuledger.tokens") == [("agent",), ("watcher",)]
    assert query(prepared[1], "SELECT name FROM gpuledger.clusters") == [("prod",)]


def test_the_replicas_role_gets_the_manuals_privileges(prepared):
    owner, replica = prepared

    assert query(replica, PRIVILEGES) == query(replicas_role(owner), PRIVILEGES)
    assert query(replica, "SELECT has_table_privilege('gpuledger.events', 'DELETE')") == [(False,)]


def test_a_new_table_is_granted_and_one_that_a_later_release_restricted_is_not_opened(prepared):
    owner, replica = prepared
    ((role,),) = query(replica, "SELECT current_user::text")
    query(owner, "CREATE TABLE gpuledger.new (); CREATE TABLE gpuledger.later ()")
    query(owner, f"GRANT SELECT ON gpuledger.later TO {role}")

    bootstrap(replica, GPULEDGER_OWNER_DATABASE_URL=owner)

    granted = [table for table, _ in query(replica, PRIVILEGES)]
    assert (granted.count("new"), granted.count("later")) == (4, 1)


def test_what_was_revoked_or_deleted_stays_so_until_there_is_a_new_secret(database_url):
    arguments = (WATCHER, f"--rule={json.dumps(RULE)}")
    live = "SELECT name FROM gpuledger.tokens WHERE revoked_at IS NULL UNION ALL SELECT name FROM gpuledger.clusters"
    bootstrap(database_url, *arguments)
    query(database_url, "UPDATE gpuledger.tokens SET revoked_at = now()")
    query(database_url, "DELETE FROM gpuledger.clusters")

    bootstrap(database_url, *arguments)
    assert query(database_url, live) == []
    bootstrap(database_url, *arguments, WATCHER=None)
    assert query(database_url, live) == []
    bootstrap(database_url, *arguments, WATCHER="t" * 24)
    assert query(database_url, live) == [("prod",), ("watcher",)]


def test_an_owners_url_of_another_database_starts_no_second_ledger_there(prepared, postgres):
    with fresh_database(postgres) as other:
        refusal = bootstrap(prepared[1], GPULEDGER_OWNER_DATABASE_URL=other, exits=2).stderr

        assert "another database" in refusal
        assert query(other, "SELECT to_regnamespace('gpuledger')::text") == [(None,)]


@pytest.mark.parametrize(
    ("argument", "value", "words"),
    [
        (WATCHER, "short", "WATCHER must hold one token"),
        ('--secret=WATCHER={"name": "w", "role": "king"}', SECRET, "king"),
        ('--rule={"name": "w", "role": "admin"}', SECRET, "for a token with no secret"),
        (f"--secret=WATCHER={json.dumps(RULE)}", SECRET, "for a token with no secret"),
    ],
)
def test_bad_input_is_refused_before_the_database_is_touched(argument, value, words):
    refusal = bootstrap("not a URL", argument, WATCHER=value, exits=2).stderr

    assert words in refusal and value not in refusal
