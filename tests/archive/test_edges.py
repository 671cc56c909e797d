"""Rows at and below the base, and rows that are being moved, give no wrong answer."""

import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from ledger.core.model.refusals import Archived
from ledger.core.state import snapshot
from ledger.log import packing, snapshots
from ledger.log import read as log
from ledger.log.archive import catalogue
from tests.support.archives import archived, hour, verified, without_guards
from tests.support.databases import on
from tests.support.deleting import holding
from tests.support.gpus import read
from tests.support.locks import waiting
from tests.support.servers import query
from tests.support.waiting import eventually

PREFIX = "/v1/clusters/default"


def test_a_row_that_was_put_in_below_the_base_is_never_served(url, place, start_replica):
    row = query(url, "SELECT to_json(events)::text FROM gpuledger.events WHERE seq = 4")
    (text,) = packing.unpacked([query(url, "SELECT packed FROM gpuledger.events WHERE seq = 4")])
    forged = json.loads(row) | {"packed": None, "body": json.loads(text.replace(b'"completed"', b'"failed"'))}
    archived(url, place)
    insert = "INSERT INTO gpuledger.events SELECT * FROM json_populate_record(NULL::gpuledger.events, %s)"
    without_guards(url, "events", insert, json.dumps(forged))
    replica = start_replica("--archive", place, url=url)

    async def fourth(database):
        async with database.reader() as connection:
            return await log.between(connection, 1, 3, 4)

    resent = replica.http.post(f"{PREFIX}/allocations/job-0000/release", json={"reason": "completed"})
    assert resent.json()["result"]["reason"] == "completed"
    assert '"completed"' in replica.http.get(f"{PREFIX}/export?after=3&seq=4").text
    with pytest.raises(Archived):
        on(url, fourth)


def test_a_snapshot_at_the_base_is_neither_kept_nor_saved_nor_loaded(url, place):
    query(url, "INSERT INTO gpuledger.snapshots VALUES (1, 0, 57, '', '', '')")
    archived(url, place, hour(20))

    async def forge(database):
        async with database.writer() as connection:
            state, base = await catalogue.load_base(connection, 1, 57)
            state.queues.clear()
            body = await snapshots.compress(snapshot.capture(state))
            await snapshots.save(connection, 1, base, body)
            assert not await connection.value("SELECT count(*) FROM gpuledger.snapshots")
            await connection.execute(
                "INSERT INTO gpuledger.snapshots VALUES (1, %s, 57, %s, sha256(%s), %s)",
                [snapshot.VERSION, base.hash, base.hash + body, body],
            )
        return await snapshots.load(database, 1, 91)

    state, position = on(url, forge)

    assert position.seq == 57 and "root" in state.queues


def test_a_guess_is_corrected_while_its_row_is_being_moved(replica, url):
    adopt = {"type": "adopt", "id": "w", "node": "n1"}
    replica.submit("default", [adopt | {"ask": {"gpus": {}}, "devices": ["g0"], "assumed": True}])
    replica.submit("default", [adopt | {"devices": ["g1"], "assumed": True, "replaces": 1}])
    epoch = query(url, "SELECT epoch FROM gpuledger.clusters")
    move = """WITH gone AS (DELETE FROM gpuledger.grants WHERE ended_at IS NOT NULL RETURNING *)
              INSERT INTO gpuledger.grants SELECT * FROM gone"""

    with ThreadPoolExecutor(1) as pool, holding(url, move):
        sent = pool.submit(replica.submit, "default", [adopt | {"devices": ["g0"], "corrects": True, "replaces": 2}])
        eventually(lambda: waiting(url))
    sent.result()

    assert query(url, "SELECT count(corrected_seq) FROM gpuledger.grants") == 2
    assert query(url, "SELECT epoch FROM gpuledger.clusters") == epoch and verified(url).ok


def test_the_allocations_at_the_base_need_no_archive_after_a_revival(url, place, start_replica):
    replica = start_replica(url=url)
    before = read(replica, "allocations?seq=91")["items"]
    archived(url, place)
    revive = {"type": "adopt", "id": "job-0029", "node": "n1", "devices": ["g0"], "revive": True, "replaces": 1}

    replica.http.post(f"{PREFIX}/commands", json={"commands": [revive]}).raise_for_status()

    assert read(replica, "allocations?seq=91")["items"] == before


def test_a_lost_set_of_shares_fails_the_books_and_the_views(url, place, start_replica):
    archived(url, place)
    without_guards(url, "grant_shares", "DELETE FROM gpuledger.grant_shares")

    usage = start_replica(url=url).http.get(
        f"{PREFIX}/usage?by=device&from=2025-01-01T00:00:00Z&to=2026-01-01T00:00:00Z"
    )

    assert usage.is_server_error
    for view in ("grants", "grant_devices"):
        with pytest.raises(psycopg.errors.DataCorrupted, match="gpuledger rebuild"):
            query(url, f"SELECT sum(gpus) FROM gpuledger_views.{view}")


def test_the_view_of_allocations_fails_wherever_it_would_lack_archived_ones(replica, url, place):
    other = replica.new_cluster()
    replica.submit("default", [{"type": "allocate", "id": "live", "ask": {"gpus": {}}}])
    archived(url, place, hour(20))

    def count(where, view="allocations"):
        return query(url, f"SELECT count(*) FROM gpuledger_views.{view} WHERE {where}")

    assert [count(one) for one in ("live", "state = 'pending'", f"cluster = '{other}'")] == [1, 0, 0]
    assert count("true", "unarchived_allocations") == 13
    for where in ("true", "NOT live", "id = 'job-0003'", "cluster = 'default' AND queue = 'root'"):
        with pytest.raises(psycopg.errors.ObjectNotInPrerequisiteState, match="are archived"):
            count(where)
