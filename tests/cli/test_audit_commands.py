"""Export, verify, checkpoint, replay, restore and rebuild as a user runs them."""

import gzip
import json
import uuid

import pytest

from tests.support.command_line import CommandLine
from tests.support.tampering import ROW_TAMPERINGS, export_of, random_log, tamperings, unguarded
from tests.support.waiting import eventually


@pytest.fixture(scope="module")
def log():
    return random_log(1)


@pytest.fixture
def file(log, tmp_path):
    (tmp_path / "log.jsonl").write_bytes(export_of(log.stored))
    return tmp_path / "log.jsonl"


@pytest.fixture
def run(server, cluster, tmp_path):
    run = CommandLine(server.url, cluster)
    run.env["XDG_CONFIG_HOME"] = str(tmp_path / "config")
    return run


@pytest.fixture
def api(server, cluster):
    return lambda method, path, **options: server.http.request(method, f"/v1/clusters/{cluster}{path}", **options)


def test_a_restored_cluster_is_the_same_log_paused_and_takes_commands(run, api, server, log, file, tmp_path):
    run("restore", "--file", "-", "--database-url", server.database_url, input=file.read_text())
    run("export", "--output", tmp_path / "again.gz")

    assert gzip.decompress((tmp_path / "again.gz").read_bytes()) == file.read_bytes()
    assert run.json("replay", "--file", tmp_path / "again.gz") == api("GET", "/state").json()
    assert run.json("replay", "--seq", 40) == api("GET", "/state?seq=40").json()
    api("PUT", "/nodes/fresh", json={}).raise_for_status()
    assert api("POST", "/allocations/new/allocate", json={"ask": {}}).json()["code"] == "paused"
    assert run.json("verify", "--head", f"{log.position.seq}:{log.position.hash.hex()}")["rows"] > 0
    assert "has events" in run("restore", "--file", file, exits=1).stderr


def test_a_server_restores_and_rebuilds_an_absent_cluster(run, server, log, file):
    name = f"c-{uuid.uuid4().hex}"
    assert run.json("restore", "--file", file, "--cluster", name)["hash"] == log.position.hash.hex()
    assert run.json("rebuild", "--cluster", name, "--projection", "grants")["projections"] == ["grants"]
    assert run.json("verify", "--cluster", name, "--database-url", server.database_url)["ok"]


def test_a_tampered_export_is_named_and_not_restored(run, api, log, file):
    file.write_bytes(export_of(tamperings(log.stored, 30)["edited"][0]))

    assert "seq 30" in run("verify", "--file", file, exits=1).stdout
    refusal = api("POST", "/restore", content=file.read_bytes()).json()
    assert refusal["code"] == "invalid" and "event 30" in refusal["detail"]
    assert api("GET", "/status").json()["seq"] == 0


def test_a_checkpoint_shows_a_rewritten_log_and_cannot_be_rewritten_with_it(run, log, file, tmp_path):
    signed, kept = json.loads(run("checkpoint", "--file", file).stdout), tmp_path / "kept.json"
    kept.write_text(json.dumps(signed))
    verify = ("verify", "--file", file, "--checkpoint", kept)
    run(*verify, "--public-key", signed["public_key"])

    rewritten, _ = tamperings(log.stored, 30)["rewritten"]
    file.write_bytes(export_of(rewritten))
    assert "rewritten" in run(*verify, exits=1).stdout
    kept.write_text(json.dumps(signed | {"hash": rewritten[-1][0].hex()}))
    assert "not signed" in run(*verify, exits=1).stderr


def test_replay_steps_and_supposes(run, api):
    api("PUT", "/nodes/n1", json={"devices": [{"id": "g0"}]})
    api("POST", "/allocations/a/allocate", json={"ask": {"name": "x\x1b[2J", "gpus": {"count": 1}}})

    steps = run("replay", "--step", "--after", 1).stdout
    assert "state pending -> allocated" in steps and "\x1b" not in steps and "node.declared" not in steps
    assert run.json("replay", "--quota", "root:gpu_milli=500")["code"] == "quota_exceeded"


def test_an_export_can_be_continued(api, file):
    api("POST", "/restore", content=gzip.compress(file.read_bytes())).raise_for_status()
    first, rest = api("GET", "/export?seq=25"), api("GET", "/export?after=25")

    assert first.content + rest.content == file.read_bytes()
    assert first.headers["Ledger-Head"] == f"25:{json.loads(first.content.splitlines()[-1])['hash']}"


def test_a_failed_export_leaves_the_last_one(run, file):
    before = file.read_bytes()
    run("export", "--output", file, "--cluster", "absent", exits=1)
    assert file.read_bytes() == before


def test_a_log_with_a_gap_does_not_replace_the_last_export(run, api, server, cluster, file):
    before = file.read_bytes()
    api("POST", "/restore", content=before).raise_for_status()
    with unguarded(server.database_url) as connection:
        connection.execute(ROW_TAMPERINGS["removed"], {"cluster": cluster, "seq": 30})

    assert "has only" in run("export", "--output", file, exits=1).stderr
    assert file.read_bytes() == before


def test_a_job_reports_progress_and_frees_its_place_when_its_caller_leaves(api, server, cluster, file):
    api("POST", "/restore", content=file.read_bytes())
    for _ in range(3):
        with server.http.stream("GET", f"/v1/clusters/{cluster}/verify?progress=true") as response:
            assert "done" in json.loads(next(response.iter_lines()))
    assert eventually(lambda: api("GET", "/verify").json().get("ok"))
    assert api("POST", "/rebuild?projection=nothing").json()["code"] == "invalid"
