"""Clusters to delete, and what the database has of them."""

import re
import uuid
from contextlib import contextmanager

import psycopg
from psycopg.conninfo import make_conninfo

from ledger.core.state import snapshot
from ledger.replica.submissions import Pause, Submission
from tests.support.gpus import settled
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.ledgers import ACTOR
from tests.support.replicas import CHECKOUT
from tests.support.servers import query

gpuledger = InProcessCommandLine("", "default")

STORY = [
    {"type": "declare_node", "id": "n1", "devices": [{"id": "g0"}, {"id": "g1"}]},
    {"type": "allocate", "id": "a", "ask": {"gpus": {}}},
    {"type": "allocate", "id": "b", "ask": {"gpus": {}}},
    {"type": "release", "id": "a"},
]
_KEYED = """SELECT table_name, column_name FROM information_schema.columns
            WHERE table_schema = 'gpuledger' AND column_name IN ('cluster', 'generation') AND data_type = 'integer'"""


def filled(ledger, pause=True, commands=STORY):
    """The name of a new cluster with grants, a snapshot and a term."""
    name = ledger.new_cluster()
    ledger.submit(name, commands)

    async def finish():
        replica = await ledger.leading(name)
        if pause:
            await replica.writer.submit(Submission(ACTOR, pause=Pause(name, True, "To be deleted.")))
        replay = replica.writer.replay
        await replica.log.save_snapshot(replica.head.id, replay.position, snapshot.capture(replay.state))

    ledger.run(finish())
    return name


def head_of(url, name):
    return query(url, "SELECT seq || ':' || encode(hash, 'hex') FROM gpuledger.clusters WHERE name = %s", name)


def paused(replica, name):
    """Pauses a cluster, and returns its head."""
    status = settled(lambda: replica.http.post(f"/v1/clusters/{name}/pause").json())
    return f"{status['seq']}:{status['hash']}"


def deleting(url, name, head):
    return "cluster", "delete", name, "--head", head, "--database-url", url


def delete(url, name, head=None, exits=0):
    return gpuledger(*deleting(url, name, head or head_of(url, name)), exits=exits)


def records(url):
    return gpuledger.json("cluster", "deletions", "--database-url", url)


def keys_of(url, name):
    id = query(url, "SELECT id FROM gpuledger.clusters WHERE name = %s", name)
    generations = query(url, "SELECT array_agg(id) FROM gpuledger.generations WHERE cluster = %s", id)
    return {"cluster": [id], "generation": generations}


def rows_under(url, keys):
    """How many each table has, if any."""
    with psycopg.connect(url) as connection:
        counts = {
            table: connection.execute(
                f"SELECT count(*) FROM ONLY gpuledger.{table} WHERE {column} = ANY(%s)", [keys[column]]
            ).fetchone()[0]
            for table, column in connection.execute(_KEYED).fetchall()
        }
    return {table: count for table, count in counts.items() if count}


def replicas_role(url, revoking=True):
    """The URL for a new role with the manual's privileges, or with only what it grants."""
    role = f"replica_{uuid.uuid4().hex[:8]}"
    sql = re.search(r"```sql\n(.*?)```", (CHECKOUT / "docs/how-to/security.md").read_text(), re.DOTALL)[1]
    sql = sql if revoking else sql.partition("REVOKE")[0]
    query(url, f"CREATE ROLE {role} LOGIN; {sql.replace('ledger_replica', role)}")
    return make_conninfo(url, user=role)


@contextmanager
def holding(url, statement, *values):
    """A transaction that keeps the locks of this statement, and commits at the end."""
    with psycopg.connect(url) as connection:
        connection.execute(statement, values or None)
        yield
