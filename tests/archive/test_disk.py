"""The room that archived events took goes back to the system, while commands and questions go on."""

import asyncio
import itertools
import math
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

import migrations
from benchmarks.year import write_year
from gpuledger.archiving import disk
from tests.support.archives import archived, verified
from tests.support.servers import query
from tests.support.write_load import writing

YEAR = "from=2024-01-01T00:00:00Z&to=2025-01-01T00:00:00Z"
TABLES = ("events", "allocations", "grants")
USAGE = "SELECT sum(physical_gpu_seconds) FROM gpuledger_views.grant_devices WHERE ended_at < '2025-01-01Z'"


def sizes(url):
    return {table: query(url, "SELECT pg_total_relation_size(%s)", f"gpuledger.{table}") for table in TABLES}


def test_files_shrink_behind_later_rows_and_no_command_or_answer_is_lost(database_url, start_replica, place):
    migrations.upgrade(database_url)
    asyncio.run(write_year(database_url, "year", 12_000))
    before, replica = sizes(database_url), start_replica(lease_seconds=60)

    def answers():
        questions = f"usage?by=queue,model&{YEAR}", "allocations?queue=root.team-03&limit=1000"
        return [replica.http.get(f"/v1/clusters/year/{one}").json()["items"] for one in questions], query(
            database_url, USAGE
        )

    expected, epoch = answers(), replica.status("year")["epoch"]
    with writing(replica.url, "default", 1, pause=0.05) as load, ThreadPoolExecutor(1) as pool:
        archiving = pool.submit(archived, database_url, place, "2024-12-01T00:00:00Z", "year", 4_000)
        while not wait([archiving], timeout=0.5).done:
            assert answers() == expected
    after = sizes(database_url)

    assert (archiving.result().not_shrunk, load.lost, replica.status("year")["epoch"]) == ({}, set(), epoch)
    assert after["events"] < before["events"] / 3 and after["allocations"] < before["allocations"] / 3
    assert after["grants"] <= before["grants"] and answers() == expected
    assert not query(database_url, "SELECT count(*) FROM gpuledger.grants WHERE ended_seq > 0 AND devices <> '{}'")
    assert verified(database_url, place, "year").ok and verified(database_url).ok


def test_the_room_of_archived_snapshots_goes_back_too(url, place):
    noise = "(SELECT string_agg(sha256((seq * 9999 + n)::text::bytea), '') FROM generate_series(1, 3000) AS n)"
    query(
        url, f"INSERT INTO gpuledger.snapshots SELECT 1, 0, seq, '', '', {noise} FROM generate_series(1, 91, 3) AS seq"
    )
    size = "SELECT pg_total_relation_size('gpuledger.snapshots')"
    before = query(url, size)

    archived(url, place, "2025-01-02T06:00:00Z")

    assert query(url, "SELECT count(*) FROM gpuledger.snapshots") == 2 and query(url, size) < before / 5


@pytest.mark.parametrize(("tries", "patience", "why"), [(12, 60, None), (math.inf, 0.1, "never idle")])
def test_a_table_whose_end_stays_in_use_is_tried_until_patience_ends(url, place, monkeypatch, tries, patience, why):
    move, tried = disk._move_the_end, itertools.count()

    async def in_vain_at_first(connection, table):
        return 0 if table == "gpuledger.events" and next(tried) < tries else await move(connection, table)

    for name, value in (
        ("_move_the_end", in_vain_at_first),
        ("LEAST_BYTES", 0),
        ("RETRY_SECONDS", 0),
        ("MOVED_PAGES", 1),
    ):
        monkeypatch.setattr(disk, name, value)
    monkeypatch.setattr(disk, "PATIENCE_SECONDS", patience)

    left = archived(url, place, "2025-01-02T01:00:00Z").not_shrunk

    assert why in left["events"] if why else (left == {} and next(tried) > tries)
