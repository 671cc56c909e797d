"""What a run of the archiver leaves, in the archive and in Postgres, also when it cannot finish."""

import hashlib
import json
import random
import shutil
import string
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psycopg
import pytest

from gpuledger.archiving import disk
from ledger.core.model.refusals import Invalid, WrongState
from ledger.log.errors import BrokenLog, NotPermitted, StoreError
from ledger.log.places import Place
from tests.support.archiver_steps import before_each_step, killed_before
from tests.support.archives import archived, copy_of, hour, in_postgres, jobs, verified, without_guards
from tests.support.deleting import delete, holding, keys_of, records, replicas_role, rows_under
from tests.support.needs import program
from tests.support.servers import pgbouncer, query
from tests.support.tampering import export_of

EVENTS = 91


@pytest.fixture
def tidying(monkeypatch):
    """Even of tables as small as these."""
    monkeypatch.setattr(disk, "LEAST_BYTES", 0)


def manifests(place):
    return [json.loads(path.read_text()) for path in sorted(place.glob("*/*.json"))]


def test_the_segments_are_an_export_that_standard_tools_read_and_check(replica, url, place):
    export = export_of(replica.stored("default"))

    done = archived(url, place)

    (folder,) = place.iterdir()
    segments = [folder / manifest["events"] for manifest in manifests(place)]
    assert subprocess.run([program("zstd"), "-dc", *segments], capture_output=True, check=True).stdout == export
    assert all(hashlib.sha256(path.read_bytes()).hexdigest() in path.name.split(".") for path in folder.iterdir())
    assert (done.events, done.segments, in_postgres(url)) == (EVENTS, len(segments), [])
    assert done.archive_bytes == sum(path.stat().st_size for path in folder.iterdir())


def test_only_whole_commands_from_before_the_time_are_archived(replica, url, place):
    replica.submit("default", jobs(2, first=40), atomic=True)

    assert archived(url, place, hour(0)).archived is None and not place.exists()
    assert archived(url, place, hour(2), segment_events=1).archived.seq == 3
    assert [(one["first_seq"], one["last_seq"]) for one in manifests(place)] == [(1, 1), (2, 3)]
    assert archived(url, place, hour(42.5)).archived.seq == EVENTS
    assert archived(url, place, hour(2)).events == 0
    assert in_postgres(url) == [*range(EVENTS + 1, EVENTS + 7)]


def test_another_cluster_loses_nothing(replica, url, place):
    other = replica.new_cluster()
    replica.submit(other, jobs(30))

    archived(url, place)

    assert len(in_postgres(url, other)) == EVENTS and verified(url, cluster=other).from_seq == 1
    assert verified(url, cluster=other).ok


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_killed_at_any_step_it_loses_nothing_and_the_next_run_goes_on(postgres, url, tmp_path, tidying):
    steps = []
    with copy_of(postgres, url) as copy, before_each_step(steps.append):
        end = archived(copy, tmp_path / "whole", hour(25), segment_events=40).archived
    # Of steps that are alike, the first and the last: those of two segments, or before and after a file is there.
    last = dict(steps)
    chosen = [
        (kind, count) for kind, count in steps if count == last[kind] or (count == 1 and "gpuledger." not in kind)
    ]
    chosen += [(kind, 1) for kind in last if kind.startswith(("INSERT", "DELETE")) and last[kind] > 1]
    assert {"put jsonl", "get jsonl", "put manifest", "COMMIT"} <= last.keys() and len(chosen) > 30

    stopped_at = set()
    for number, step in enumerate(chosen):
        with copy_of(postgres, url) as copy:
            place = tmp_path / str(number)
            assert killed_before(step, copy, place, hour(25), "default", 40), step
            report = verified(copy, place)
            assert (report.finding, report.seq) == (None, EVENTS), step
            stopped_at.add(in_postgres(copy)[0])

            done = archived(copy, place, hour(25), segment_events=40)

            assert (done.archived.manifest, done.not_shrunk) == (end.manifest, {}), step
            assert query(copy, "SELECT count(*) FROM gpuledger.allocations") == 7, step
    assert stopped_at == {1, 41, end.seq + 1}


def test_an_index_that_a_killed_run_left_half_built_is_dropped(url, place, tidying):
    with holding(url, "LOCK gpuledger.events IN ROW EXCLUSIVE MODE"), psycopg.connect(url, autocommit=True) as killed:
        killed.execute("SET lock_timeout = 50")
        with pytest.raises(psycopg.errors.LockNotAvailable):
            killed.execute("REINDEX INDEX CONCURRENTLY gpuledger.events_pkey")
    invalid = "SELECT count(*) FROM pg_index WHERE NOT indisvalid"
    assert query(url, invalid) == 1

    archived(url, place)

    assert query(url, invalid) == 0


@pytest.mark.parametrize("fault", ["full", "forgetful", "garbling"])
def test_with_a_failing_store_nothing_more_leaves_postgres_and_the_next_run_goes_on(url, place, monkeypatch, fault):
    put = Place.put

    def failing(self, name, data):
        if not any(place.glob("*/*.json")):
            put(self, name, data)
        elif fault == "full":
            with self._translated("written"), open("/dev/full", "wb", buffering=0) as full:  # noqa: PTH123
                full.write(data)
        elif fault == "garbling":
            put(self, name, data[:-1])

    with monkeypatch.context() as patch, pytest.raises(StoreError, match=r"No space left|other bytes"):
        patch.setattr(Place, "put", failing)
        archived(url, place)

    assert in_postgres(url) == [*range(22, EVENTS + 1)]
    assert archived(url, place).events == EVENTS - 21 and verified(url, place).ok


def test_a_place_that_is_no_folder_is_an_error_and_loses_nothing(url, place):
    place.write_text("")

    with pytest.raises(StoreError, match="cannot be written"):
        archived(url, place)

    assert len(in_postgres(url)) == EVENTS


def test_a_place_whose_parent_is_missing_is_not_made(url, place):
    with pytest.raises(StoreError, match=f"there is no folder {place}"):
        archived(url, place / "ledger")

    assert len(in_postgres(url)) == EVENTS and not place.exists()


@pytest.mark.parametrize(
    "given",
    [
        *("", "gs://bucket", "s3://", "s3://key:secret@bucket/x", "s3://bucket?key=secret"),
        *("s3:/audit/ledger", "s3:audit", "s3//audit", "s3:///audit", " s3://audit", "file:/srv", "host:/srv"),
    ],
)
def test_a_place_is_a_folder_or_a_bucket_and_holds_no_key(given):
    with pytest.raises(Invalid) as refusal:
        Place(given)

    assert "secret" not in str(refusal.value)


def test_the_chain_goes_on_only_where_its_start_is(url, place, tmp_path):
    archived(url, place, hour(10))

    with pytest.raises(WrongState, match=f"earlier segments were written to {place}"):
        archived(url, tmp_path / "elsewhere")
    place.rename(tmp_path / "moved")

    assert archived(url, tmp_path / "moved").archived.place == str(tmp_path / "moved")
    assert verified(url, tmp_path / "moved").ok


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_an_archive_moves_only_with_every_file_whole(url, place, tmp_path, damage):
    archived(url, place, hour(15))
    damage(next(shutil.copytree(place, tmp_path / "copy").glob("*/*.jsonl.zst")))
    left = in_postgres(url)

    with pytest.raises(WrongState, match="copy all of it"):
        archived(url, tmp_path / "copy")

    assert in_postgres(url) == left


def test_no_run_goes_on_from_an_archive_that_lacks_a_file(url, place):
    archived(url, place, hour(15))
    next(place.glob("*/*.jsonl.zst")).unlink()

    with pytest.raises(BrokenLog, match="is missing"):
        archived(url, place)


def test_an_id_that_is_too_long_for_an_index_can_begin_a_block(replica, url, place):
    path, chance = "root", random.Random(1)
    for _ in range(15):
        path += "." + "".join(chance.choices(string.ascii_letters + string.digits, k=250))
        replica.submit("default", [{"type": "declare_queue", "path": path}])
    archived(url, place, segment_events=200)
    replica.submit("default", [{"type": "remove_queue", "path": path}])

    assert archived(url, place).events == 1 and verified(url, place).ok


def test_a_run_with_nothing_left_to_do_writes_nothing(url, place, tidying):
    archived(url, place)
    steps = []

    with before_each_step(steps.append):
        archived(url, place)

    assert {kind for kind, _ in steps} == {"read", "get manifest"}


def test_two_at_once_archive_each_event_once(url, place):
    with ThreadPoolExecutor(2) as pool:
        done = list(pool.map(lambda size: archived(url, place, segment_events=size), (10, 25)))

    assert sorted(one.events for one in done) == [0, EVENTS] and verified(url, place).ok


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM gpuledger.events WHERE seq = 30",
        "UPDATE gpuledger.events SET packed = overlay(packed PLACING 'other' FROM 30) WHERE seq = 29",
        "DELETE FROM gpuledger.events WHERE seq = 22",
    ],
)
def test_a_log_that_was_tampered_with_is_not_archived_beyond_that(url, place, statement):
    without_guards(url, "events", statement)

    with pytest.raises(BrokenLog):
        archived(url, place)

    assert in_postgres(url)[0] <= 23 and not verified(url).ok


def test_only_the_owner_archives_and_not_through_a_pooler(url, place):
    with pytest.raises(NotPermitted, match="Only the owner"):
        archived(replicas_role(url), place)
    with pgbouncer(url) as pooled, pytest.raises(Invalid, match="pooler"):
        archived(pooled, place)


@pytest.mark.parametrize("revoking", [True, False])
def test_the_replicas_role_can_neither_remove_an_event_nor_account_for_a_gap(url, place, revoking):
    archived(url, place, hour(10))
    statements = ["DELETE FROM gpuledger.events WHERE seq = 40", "UPDATE gpuledger.base_states SET body = ''"]
    statements += [
        "INSERT INTO gpuledger.segments SELECT * FROM gpuledger.segments",
        "DELETE FROM gpuledger.id_records",
        """INSERT INTO gpuledger.events (cluster, seq, time, type, subject, hash, body)
           SELECT cluster, 4, time, type, subject, hash, body FROM gpuledger.events WHERE seq = 60""",
    ]

    with psycopg.connect(replicas_role(url, revoking), autocommit=True) as connection:
        connection.execute("SET gpuledger.archiving = on")
        for statement in statements:
            with pytest.raises(psycopg.Error, match=r"is refused|permission denied"):
                connection.execute(statement)


def test_even_the_archiver_can_delete_no_event_that_no_segment_accounts_for(url, place):
    archived(url, place, hour(10))

    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("SET gpuledger.archiving = on")
        with pytest.raises(psycopg.errors.IntegrityConstraintViolation, match="not archived"):
            connection.execute("DELETE FROM gpuledger.events WHERE seq = 40")


def test_a_cluster_that_is_building_a_projection_is_not_archived(url, place):
    query(url, "DELETE FROM gpuledger.generations WHERE projection = 'waits'")

    with pytest.raises(WrongState, match="still building waits"):
        archived(url, place)


def test_deleting_an_archived_cluster_leaves_no_row_and_its_successor_gets_another_folder(replica, url, place):
    first, keys = archived(url, place, hour(20)).archived, keys_of(url, "default")
    assert {"segments", "base_states", "id_records", "grant_shares"} <= rows_under(url, keys).keys()
    files = set(place.rglob("*"))
    query(url, "UPDATE gpuledger.clusters SET pause_reason = 'To be deleted.', epoch = epoch + 1")

    said = delete(url, "default")

    assert records(url)[0]["archive"] == str(place / first.folder) and str(place / first.folder) in said.stderr
    assert rows_under(url, keys) == {} and set(place.rglob("*")) == files
    replica.submit("default", jobs(3))
    assert archived(url, place).archived.folder != first.folder and verified(url, place).ok


def test_a_cluster_that_is_deleted_meanwhile_gains_no_row(url, place, monkeypatch):
    keys, put = keys_of(url, "default"), Place.put
    query(url, "UPDATE gpuledger.clusters SET pause_reason = 'To be deleted.', epoch = epoch + 1")

    def deleting_first(self, name, data):
        if name.endswith(".json"):
            delete(url, "default")
        put(self, name, data)

    monkeypatch.setattr(Place, "put", deleting_first)
    with pytest.raises(WrongState, match="deleted"):
        archived(url, place)

    assert rows_under(url, keys) == {}


def test_an_older_transaction_is_named_as_the_reason_for_disk_that_is_not_given_back(url, place, monkeypatch, tidying):
    monkeypatch.setattr(disk, "PATIENCE_SECONDS", 0.2)

    with holding(url, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT FROM gpuledger.terms"):
        done = archived(url, place)

    assert done.events == EVENTS and "older transaction" in done.not_shrunk["events"]
