"""What a release stored opens, whole, in every later one. If these fail, change the product and not the fixtures."""

import asyncio
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

import migrations
from gpuledger.postgres import embedded, find_binaries
from gpuledger.postgres.account import as_owner, owner
from gpuledger.sources.hosts import marks
from ledger.core.model.events import FACTS
from ledger.core.model.values import EARLIEST, LATEST
from ledger.core.state import snapshot
from ledger.log import snapshots
from ledger.log.chain import FORMAT
from ledger.log.database import Database
from tests.formats import dumps
from tests.support.archives import archived
from tests.support.books import Books
from tests.support.command_line import CommandLine
from tests.support.databases import fresh_database
from tests.support.replicas import Replica
from tests.support.tokens import bearer
from tests.support.waiting import eventually

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/dump.sql"))


def recorded(folder):
    return json.loads((folder / "expected.json").read_bytes())


def as_far_as(expected, found):
    """`found`, less the fields that later versions have added to it. Maps of users' own keys are kept whole."""
    if isinstance(expected, dict) and isinstance(found, dict):
        whole = ("labels", "node_selector", "resources", "used", "pending", "borrowed", "max", "guaranteed", "key")
        return {
            key: value if key in whole else as_far_as(expected[key], value)
            for key, value in found.items()
            if key in expected
        }
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return [as_far_as(*pair) for pair in zip(expected, found, strict=True)]
    return found


def assert_answers(replica, cluster, answers):
    for question, expected in answers.items():
        found = replica.http.get(f"/v1/clusters/{cluster}/{question}").raise_for_status().json()
        assert as_far_as(expected, found) == expected, question


def assert_sound(replica, cluster):
    report = replica.http.get(f"/v1/clusters/{cluster}/verify").raise_for_status().json()
    assert report["ok"], report


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture(scope="module")
def expected(folder):
    return recorded(folder)


@pytest.fixture(scope="module")
def opened(postgres, folder, expected):
    """A replica on the dump, for tests that leave its two clusters as they are."""
    with fresh_database(postgres) as url:
        dumps.load(url, (folder / "dump.sql").read_bytes())
        with Replica(url, auth=True) as replica:
            replica.http.headers.update(bearer(expected["secrets"]["admin"]))
            yield replica


def test_every_type_of_event_is_in_some_export():
    stored = set()
    for folder in FOLDERS:
        events = [json.loads(line) for line in (folder / "export.jsonl").read_bytes().splitlines()]
        assert sorted({event["type"] for event in events}) == recorded(folder)["types"]
        stored |= {(event["type"], event["version"]) for event in events}

    missing = {(fact.type, fact.version) for fact in FACTS} - stored
    assert not missing, "Add these to story.py, and run `uv run python -m tests.formats NEW_FOLDER`."


def test_the_export_verifies_against_its_checkpoint_and_replays_to_the_same_state(folder, expected, opened):
    gpuledger, state = CommandLine(opened.url, "default"), expected["answers"]["default"]["state"]
    export, checkpoint = folder / "export.jsonl", folder / "checkpoint.json"
    key = json.loads(checkpoint.read_bytes())["public_key"]

    report = gpuledger.json("verify", "--file", export, "--checkpoint", checkpoint, "--public-key", key)
    replayed = gpuledger.json("replay", "--file", export)

    assert (report["ok"], report["seq"], report["hash"]) == (True, state["seq"], state["hash"])
    assert as_far_as(state, replayed) == state
    assert replayed["digest"] == opened.http.get("/v1/clusters/default/state").json()["digest"]


def test_the_export_restores_to_the_same_answers(folder, expected, opened):
    export = (folder / "export.jsonl").read_bytes()

    opened.http.post("/v1/clusters/copy/restore", content=export).raise_for_status()

    assert_answers(opened, "copy", expected["answers"]["default"])
    assert opened.http.get("/v1/clusters/copy/export").content == export


def test_the_dump_gives_the_same_answers_and_is_sound(folder, expected, opened):
    for cluster, answers in expected["answers"].items():
        assert_answers(opened, cluster, answers)
        assert_sound(opened, cluster)
    assert opened.http.get("/v1/clusters/default/export").content == (folder / "export.jsonl").read_bytes()


def test_the_dump_is_archived_to_the_same_answers(folder, expected, database_url, start_replica, tmp_path):
    dumps.load(database_url, (folder / "dump.sql").read_bytes())
    replica = start_replica("--archive", tmp_path, auth=True, lease_seconds=1)
    replica.http.headers.update(bearer(expected["secrets"]["admin"]))
    eventually(lambda: (status := replica.status())["format"] == FORMAT and not status["building"])

    assert archived(database_url, tmp_path).events == expected["answers"]["default"]["state"]["seq"]

    assert_answers(replica, "default", expected["answers"]["default"])
    assert_sound(replica, "default")
    assert replica.http.get("/v1/clusters/default/export").content == (folder / "export.jsonl").read_bytes()


@pytest.mark.parametrize("stored", [one for one in FOLDERS if one.name != "format1"], ids=lambda one: one.name)
def test_the_archive_and_what_postgres_kept_of_it_give_the_same_answers(stored, database_url, start_replica):
    dumps.load(database_url, (stored / "archived.sql").read_bytes())
    replica = start_replica("--archive", stored / "archive", auth=True, lease_seconds=1)
    replica.http.headers.update(bearer(recorded(stored)["secrets"]["admin"]))

    assert replica.status()["archived"]["seq"] > 80
    assert_answers(replica, "default", recorded(stored)["answers"]["default"])
    assert_sound(replica, "default")
    assert replica.http.get("/v1/clusters/default/export").content == (stored / "export.jsonl").read_bytes()


def test_the_dump_gains_physical_gpu_time_beside_its_old_answers(folder, opened):
    events = [json.loads(line) for line in (folder / "export.jsonl").read_bytes().splitlines()]
    eventually(lambda: not opened.status("default")["building"])

    answer = opened.http.get(f"/v1/clusters/default/usage?by=device&seq={len(events)}")

    rows = answer.json(parse_float=Fraction)["items"]  # A float has too few digits for years of MiB-seconds.
    sums = ("gpu_seconds", "gpu_memory_mib_seconds", "physical_gpu_seconds")
    found = {(row["key"]["device"],): [row[name] for name in sums] for row in rows}
    expected = Books(events).usage(["device"], EARLIEST, LATEST, Fraction)
    assert found == {key: pytest.approx(amounts, abs=0.001) for key, amounts in expected.items()}
    assert found["n2-mig0",][2] == pytest.approx(found["n2-mig0",][0] / 2, abs=0.001)


def test_the_dump_gains_a_capacity_report_that_agrees_with_its_usage(folder, opened):
    events = [json.loads(line) for line in (folder / "export.jsonl").read_bytes().splitlines()]
    eventually(lambda: not opened.status("default")["building"])
    window = {"by": "node", "to": events[-1]["time"]}

    capacity, usage = (
        opened.http.get(f"/v1/clusters/default/{route}", params=window).json(parse_float=Fraction)["items"]
        for route in ("reports/capacity", "usage")
    )

    held = {row["key"]["node"]: row["held"] for row in capacity if row["held"]}
    assert held == {row["key"]["node"]: used for row in usage if (used := row["physical_gpu_seconds"])}
    assert held and any(row["idle"] for row in capacity)


def test_the_dumps_events_are_found_by_actor(folder, opened):
    events = [json.loads(line) for line in (folder / "export.jsonl").read_bytes().splitlines()]

    assert opened.http.get("/v1/clusters/default/events?actor=admin&limit=1000").json()["items"] == events
    assert opened.http.get("/v1/clusters/default/events?actor=train").json()["items"] == []


def test_the_dump_keeps_its_terms_and_its_pause(expected, opened):
    terms = opened.http.get("/v1/clusters/default/terms").json()["items"][: len(expected["terms"])]

    assert len(terms) > 1 and as_far_as(expected["terms"], terms) == expected["terms"]
    assert (opened.status("default")["paused"], opened.status("second")["paused"]) == (False, True)


def test_stored_tokens_keep_their_rights_and_their_limits(expected, opened):
    def status(token, cluster):
        path = f"/v1/clusters/{cluster}/allocations/train"
        return opened.http.get(path, headers=bearer(expected["secrets"][token])).status_code

    tokens = opened.http.get("/v1/tokens").json()["items"]

    assert as_far_as(expected["tokens"], tokens) == expected["tokens"]
    assert [status("limited", "default"), status("limited", "second"), status("revoked", "default")] == [200, 403, 401]


def test_the_snapshot_is_read_unless_its_version_was_given_up(opened, expected):
    cluster, version, seq = expected["snapshot"]

    async def start():
        async with Database(opened.database_url) as database:
            return (await snapshots.load(database, cluster, seq))[1].seq

    assert asyncio.run(start()) == (seq if version == snapshot.VERSION else 0)


@pytest.fixture
def data_folder(folder, expected):
    """An embedded ledger's folder, laid out as the first release did it."""
    with tempfile.TemporaryDirectory(prefix="gpu-ledger-test-") as name:
        Path(name).chmod(0o755)
        (data := Path(name) / "postgres").mkdir(0o700)
        os.chown(data, *owner())
        options = ["--username=gpuledger", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([find_binaries() / "initdb", data, *options], check=True, **as_owner())
        (data.parent / "admin.token").write_text("gpl_kept-in-the-data-folder-of-a-test\n")
        with embedded(data.parent) as url:
            with psycopg.connect(url) as connection:
                place = "SELECT current_setting('data_directory'), current_database()"
                assert connection.execute(place).fetchone() == (str(data.resolve()), "postgres")
            dumps.load(url, (folder / "dump.sql").read_bytes())
            yield data.parent


def test_work_goes_on_in_an_old_data_folder(data_folder, expected, tmp_path):
    with Replica(None, "--data-dir", data_folder, auth=True, env={"XDG_STATE_HOME": str(tmp_path)}) as replica:
        replica.http.headers.update(bearer("gpl_kept-in-the-data-folder-of-a-test"))
        eventually(lambda: replica.status()["role"] == "leader")

        def send(id, verb, **body):
            return replica.http.post(f"/v1/clusters/default/allocations/{id}/{verb}", json=body).json()

        ask = {"queue": "root.ml", "resources": {"cpu_milli": 2000}, "gpus": {}}
        assert send("done", "allocate", ask=ask, owner="scheduler-1")["code"] == "already_released"
        assert send("new", "allocate", ask=ask, node="n1", devices=["n1-4"])["code"] == "device_busy"
        assert send("owes", "allocate", attempt=2)["code"] == "undo_pending"
        assert (
            send("owes", "undo", attempt=1, step="volumes")["seq"] == expected["answers"]["default"]["state"]["seq"] + 1
        )
        assert send("train", "release")["changed"]
        assert replica.http.get("/v1/clusters/default/devices/n1-0").json()["holders"] == ["intruder"]
        assert_sound(replica, "default")
        replica.stop()


def test_released_migrations_still_make_the_schema_of_the_dump(postgres, folder):
    with fresh_database(postgres) as old, fresh_database(postgres) as new:
        with psycopg.connect(old, autocommit=True) as connection:
            role = connection.info.dbname
            connection.execute(f"CREATE ROLE {role}; GRANT CREATE ON DATABASE {role} TO {role}")
            dumps.load(old, (folder / "dump.sql").read_bytes(), role)
            (revision,) = connection.execute("SELECT version_num FROM gpuledger.alembic_version").fetchone()
        config = Config()
        config.set_main_option("script_location", str(Path(migrations.__file__).parent).replace("%", "%%"))
        with migrations.engine(new).begin() as connection:
            connection.execute(sa.schema.CreateSchema("gpuledger"))
            config.attributes["connection"] = connection
            command.upgrade(config, revision)
        # Postgres respells a constraint when it loads one, so both sides must have been loaded once.
        dumps.load(new, "DROP SCHEMA gpuledger CASCADE;\n" + dumps.dump(new))

        made, released = (dumps.dump(url, "--schema-only").splitlines() for url in (new, old))

    assert made == released, "Databases have already run these migrations. Make the change in a new one."


@pytest.mark.skipif(sys.platform != "linux", reason="runs are followed through /proc")
def test_a_run_that_the_first_release_started_is_still_recognised():
    with subprocess.Popen([shutil.which("cat")], stdin=subprocess.PIPE, env={}) as process:
        file_locks = 10
        resource.prlimit(process.pid, file_locks, (0x8000_0000_002A, resource.RLIM_INFINITY))

        assert marks.inspect(process.pid).runs == {"run-80000000002a"}
