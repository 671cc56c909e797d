"""Servers and the command line on an archived log, in a folder and in a real S3."""

import asyncio
import json
import os
import shutil
import signal
from pathlib import Path

import pytest

from ledger import Archived, Client, Invalid, NoLeader
from ledger.log import heads, places
from ledger.log.archive import summing
from ledger.log.database import Database
from ledger.log.errors import StoreError
from projections.read_models.catalogue import PROJECTIONS
from projections.upkeep import stalls
from projections.upkeep.rebuild import rebuild
from tests.formats import dumps
from tests.support.archives import archived, copy_of, hour, in_postgres, minio, verified, without_guards
from tests.support.command_line import CommandLine
from tests.support.gpus import allocate, read
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.replicas import Replica
from tests.support.servers import query
from tests.support.tokens import WITH_TOKENS, as_admin, bearer, make_token
from tests.support.waiting import eventually

PREFIX = "/v1/clusters/default"


@pytest.fixture(scope="module")
def served(postgres, thirty_jobs, tmp_path_factory):
    """A replica without the archive of events 1 to 57, one with it, its place, and the export from before."""
    place = tmp_path_factory.mktemp("archive")
    with copy_of(postgres, thirty_jobs) as url, Replica(url) as without, Replica(url, "--archive", place) as reaching:
        export = without.http.get(f"{PREFIX}/export").content
        said = CommandLine("", "default")(
            "archive", "--before", hour(20), "--to", place, "--database-url", url, "--segment-events", 20
        )
        assert "Archived 57 events in 3 segments" in said.stdout
        yield without, reaching, place, export


@pytest.mark.parametrize(
    "question",
    [
        "events",
        "events/stream",
        "export",
        "export?after=56",
        "state?seq=5",
        "allocations/job-0003/history",
        "diff?from_seq=3",
        "verify",
    ],
)
def test_without_the_archive_a_replica_says_what_is_archived_and_where(served, question):
    without, _, place, _ = served

    response = without.http.get(f"{PREFIX}/{question}")

    assert (response.status_code, response.json()["code"]) == (410, "archived")
    assert "up to 57" in response.text and str(place) in response.text


def test_without_the_archive_all_that_came_after_it_is_answered(served):
    without, _, place, export = served

    assert without.http.get(f"{PREFIX}/export?after=57").content.splitlines() == export.splitlines()[57:]
    assert read(without, "state?seq=57")["hash"] == without.status()["archived"]["hash"]
    assert len(read(without, "allocations/job-0025/history")["items"]) == 3
    assert read(without, "allocations/never/history")["code"] == "not_found"
    assert (
        f"events up to 57, of {hour(19)[:19]}Z, in {place}"
        in InProcessCommandLine(without.url, "default")("status").stdout
    )


def test_an_export_and_a_stream_run_from_the_archive_into_postgres(served):
    _, reaching, _, export = served
    streamed = []

    with reaching.http.stream("GET", f"{PREFIX}/events/stream") as response:
        for line in response.iter_lines():
            streamed += [line.removeprefix("data: ").encode()] * line.startswith("data: ")
            if len(streamed) == 91:
                break

    assert reaching.http.get(f"{PREFIX}/export").content == export and streamed == export.splitlines()


def test_a_follower_that_fell_behind_the_archive_is_told_to_load_the_state_again(served):
    without, reaching, _, _ = served
    with Client(reaching.url) as client:
        fifth = next(iter(client.events(4)))

    with Client(without.url) as client:
        with pytest.raises(Invalid, match="load `/state` again"):
            next(iter(client.follow(fifth)))
        with pytest.raises(Archived):
            next(iter(client.follow(0)))


@pytest.mark.parametrize("page", ["log", "log?q=train-3", "devices/g1", "allocations/job-0003"])
def test_a_console_page_says_what_it_lacks(served, page):
    without, reaching = (one.http.get(f"/console/clusters/default/{page}") for one in served[:2])

    assert (without.status_code, reaching.status_code) == (200, 200)
    assert "events that are archived" in without.text and "events that are archived" not in reaching.text


def test_verify_says_from_where_it_checked(served):
    without, reaching, place, _ = served
    gpuledger, database = InProcessCommandLine(without.url, "default"), ("--database-url", without.database_url)

    said = gpuledger("verify")

    assert "OK from event 58 on: 34 events" in said.stdout and "Not checked: the 57 archived events" in said.stderr
    for words in (("--archive", place), ("--archive", place, *database), ("--url", reaching.url)):
        assert gpuledger("verify", *words).stdout.startswith("OK: 91 events are sound")
    assert "Not checked: the history in the projections" in gpuledger("verify", "--archive", place).stderr
    assert "Not checked" not in gpuledger("verify", "--archive", place, "--url", reaching.url).stderr
    assert "is missing" in gpuledger("verify", "--archive", place.parent, exits=1).stdout


def test_a_checkpoint_is_signed_only_for_a_chain_that_was_checked_or_vouched_for(served, tmp_path, monkeypatch):
    without, _, place, _ = served
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    gpuledger, database = InProcessCommandLine(without.url, "default"), ("--database-url", without.database_url)

    assert "nothing was signed" in gpuledger("checkpoint", *database, exits=1).stderr
    (tmp_path / "first.json").write_text(gpuledger("checkpoint", "--archive", place).stdout)

    assert json.loads(gpuledger("checkpoint", *database, "--checkpoint", tmp_path / "first.json").stdout)["seq"] == 91


@pytest.mark.parametrize("after", [0, 40, 57])
def test_an_archive_and_an_export_that_goes_on_from_it_restore_the_whole_log(served, database_url, tmp_path, after):
    _, _, place, export = served
    (rest := tmp_path / "rest.jsonl").write_bytes(b"".join(export.splitlines(keepends=True)[after:]))
    gpuledger, source = InProcessCommandLine("", "default"), ("--archive", place, "--file", rest)

    assert gpuledger.json("verify", *source)["seq"] == 91
    assert gpuledger.json("restore", *source, "--database-url", database_url)["seq"] == 91
    assert verified(database_url).hash == json.loads(export.splitlines()[-1])["hash"]


def test_restoring_and_signing_need_only_the_manifests_and_the_chain(served, database_url, tmp_path, monkeypatch):
    without, _, place, _ = served
    copy = shutil.copytree(place, tmp_path / "copy", ignore=shutil.ignore_patterns("*.json.zst"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.delattr(summing, "summed")
    gpuledger = InProcessCommandLine(without.url, "default")
    (statement := tmp_path / "statement.json").write_text(gpuledger("statement", "2025-01", "--json").stdout)

    assert gpuledger.json("restore", "--archive", copy, "--database-url", database_url)["seq"] == 57
    assert gpuledger.json("checkpoint", "--archive", copy)["seq"] == 91
    assert gpuledger.json("checkpoint", "--archive", copy, "--database-url", without.database_url)["seq"] == 91
    assert gpuledger.json("verify", "--archive", copy, "--statement", statement)["ok"]


def test_an_export_that_leaves_a_gap_after_the_archive_restores_nothing(served, database_url, tmp_path):
    _, _, place, export = served
    (rest := tmp_path / "rest.jsonl").write_bytes(b"".join(export.splitlines(keepends=True)[60:]))
    restore = "restore", "--archive", place, "--file", rest, "--database-url", database_url

    assert "broken at event 58" in InProcessCommandLine("", "default")(*restore, exits=1).stderr


def test_restoring_an_archive_that_lost_its_last_manifest_says_what_it_left_out(served, database_url, tmp_path):
    copy, gpuledger = shutil.copytree(served[2], tmp_path / "copy"), InProcessCommandLine("", "default")
    (folder,) = copy.iterdir()
    restore = "restore", "--archive", folder, "--database-url", database_url
    assert "left out" not in gpuledger(*restore, "--cluster", "whole").stderr
    max(folder.glob("*.json")).unlink()

    gpuledger(*restore, "--head", f"57:{served[0].status()['archived']['hash']}", exits=1)
    said = gpuledger(*restore).stderr

    assert f"ends with event 42, of {hour(14)[:19]}" in said and "segments up to event 57" in said


def test_a_slip_in_the_arguments_is_named_and_archives_nothing(served):
    without, _, place, _ = served
    gpuledger, database = CommandLine(without.url, "default"), ("--database-url", without.database_url)
    (folder,) = place.iterdir()

    def archive(before, to, *more, exits):
        return gpuledger("archive", "--before", before, "--to", to, *database, *more, exits=exits).stderr

    assert "in the future" in archive("2999-01-01", place, exits=2)
    assert "This database has: default" in archive("now", place, "--cluster", "defualt", exits=1)
    assert f"Give the place that holds it: {place}" in archive("now", folder, exits=2)
    for words in ((), database):
        said = InProcessCommandLine(without.url, "default")("verify", "--archive", folder, *words, exits=2)
        assert "Give the place that holds it" in said.stderr
    assert without.status()["archived"]["seq"] == 57


def test_a_dump_of_an_archived_database_is_whole_with_its_archive(served, database_url):
    without, _, place, _ = served

    dumps.load(database_url, dumps.dump(without.database_url))

    assert verified(database_url, place).ok and verified(database_url).from_seq == 58


def test_a_token_that_is_limited_to_a_queue_cannot_read_an_archived_id_of_another(url, place, start_replica):
    archived(url, place)
    replica = as_admin(start_replica("--archive", place, url=url, **WITH_TOKENS))
    limited = bearer(make_token(replica, "ml", "scheduler", cluster="default", queue="root.ml")["token"])

    for path in ("allocations/job-0003", "allocations/job-0003/history"):
        assert [replica.http.get(f"{PREFIX}/{path}", headers=one).status_code for one in ({}, limited)] == [200, 403]
    assert replica.http.get(f"{PREFIX}/events", headers=limited).json()["items"] == []


def test_a_rebuild_and_a_new_projection_wait_for_the_archive_and_status_says_why(url, place, start_replica):
    archived(url, place, hour(20))
    query(url, "DELETE FROM gpuledger.generations WHERE projection = 'waits'")
    replica = start_replica(url=url)
    grants = read(replica, "grants")["items"]

    assert "cannot build waits" in (why := eventually(lambda: replica.status()["stalled"])) and str(place) in why
    assert replica.http.post(f"{PREFIX}/rebuild").json()["code"] == "archived"
    assert read(replica, "grants")["items"] == grants and allocate(replica, "new", "g0")["changed"]

    InProcessCommandLine("", "default")("rebuild", "--database-url", url, "--archive", place)

    assert (replica.status()["stalled"], replica.status()["building"]) == (None, [])
    assert read(replica, "grants")["items"][:30] == grants and verified(url, place).ok
    assert query(url, "SELECT count(*) FROM gpuledger.allocations") == 13


def test_word_of_a_failed_build_that_comes_after_a_rebuild_leaves_no_stall(url):
    async def stalls_around_a_rebuild():
        async with Database(url) as database, database.writer() as connection:
            head = await heads.find_head(connection, "default")
            await stalls.note(connection, head, "in time")
            before = await stalls.reason(connection, head.id)
            await rebuild(database, "default", PROJECTIONS)
            await stalls.note(connection, head, "too late")
            return before, await stalls.reason(connection, head.id)

    assert asyncio.run(stalls_around_a_rebuild()) == ("in time", None)


def test_a_leader_that_must_repair_its_rows_grants_nothing_until_it_has_the_archive(url, place, start_replica):
    archived(url, place, hour(20))
    query(url, "DELETE FROM gpuledger.devices")
    replica = start_replica(url=url)

    with Client(replica.url, retry_seconds=0) as client, pytest.raises(NoLeader, match=r"must be rebuilt.*archived"):
        client.allocate("new", ask={"gpus": 1})
    assert "archived" in replica.status()["stalled"]
    replica.stop()

    replica = start_replica("--archive", place, url=url)
    assert allocate(replica, "new", "g0")["changed"] and replica.status()["stalled"] is None


def test_an_export_is_cut_off_where_a_segment_is_damaged(url, place, start_replica):
    archived(url, place, hour(20))
    second = sorted(place.glob("*/*.json"))[1]
    (second.parent / json.loads(second.read_text())["events"]).write_bytes(b"")
    replica = start_replica("--archive", place, url=url)

    InProcessCommandLine(replica.url, "default")("export", "--output", place / "log.jsonl", exits=3)

    assert not (place / "log.jsonl").exists() and read(replica, "events")["code"] == "internal"


@pytest.fixture
def s3(monkeypatch):
    with minio("audit") as (settings, process):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        yield process


def test_an_archive_in_s3_is_written_read_and_verified_and_a_replica_leads_without_it(url, s3, start_replica):
    place, gpuledger = "s3://audit/ledger/main", CommandLine("", "default")
    gpuledger("archive", "--before", hour(20), "--to", place, "--database-url", url, "--segment-events", 20)
    assert archived(url, place, hour(25)).events == 15
    replica = start_replica("--archive", place, url=url)

    assert len(read(replica, "events")["items"]) == 91 and read(replica, "state?seq=5")["seq"] == 5
    assert verified(url, place).ok and gpuledger.json("verify", "--archive", place, "--file", "/dev/null")["seq"] == 72
    assert "is missing" in verified(url, "s3://audit/other").finding.detail

    replica.stop()
    s3.send_signal(signal.SIGKILL)
    replica.start()

    assert allocate(replica, "new", "g0")["changed"] and len(read(replica, "grants")["items"]) == 31
    assert "archive, which cannot be read" in replica.http.get(f"{PREFIX}/events").json()["detail"]


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("no bucket", "S3 answered 404 NoSuchBucket."),
        ("another key", "S3 answered 403 SignatureDoesNotMatch."),
        ("down", "S3 gave no answer. Check the network and the AWS_* variables."),
    ],
)
def test_an_s3_that_fails_loses_nothing_and_is_not_quoted(url, s3, monkeypatch, fault, said):
    monkeypatch.setattr(places, "RETRIES", 0)
    monkeypatch.setenv("AWS_ENDPOINT_URL", os.environ["AWS_ENDPOINT_URL"].replace("//", "//user:password@"))
    if fault == "another key":
        monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "not-the-secret")
    if fault == "down":
        s3.kill()
        s3.wait()

    with pytest.raises(StoreError) as error:
        archived(url, "s3://absent/ledger" if fault == "no bucket" else "s3://audit/ledger")

    assert len(in_postgres(url)) == 91 and (error.value.__cause__, error.value.__suppress_context__) == (None, True)
    assert str(error.value).partition(": ")[2] == said


def test_a_database_of_the_first_format_is_audited_or_said_to_need_its_migration(database_url):
    dumps.load(database_url, (Path(dumps.__file__).parent / "format1" / "dump.sql").read_bytes())
    gpuledger, database = InProcessCommandLine("", "default"), ("--database-url", database_url)

    for command in ("verify", "rebuild"):
        assert "Run `gpuledger migrate`" in gpuledger(command, *database, exits=1).stderr
    assert gpuledger.json("verify", "--no-projections", *database)["ok"]
    without_guards(database_url, "events", "DELETE FROM gpuledger.events WHERE seq = 5")
    assert "broken at seq 5" in gpuledger("verify", "--no-projections", *database, exits=1).stdout
