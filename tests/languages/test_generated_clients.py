"""Third parties' generators make clients from a running replica's document, as the manual says to."""

import json
import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.manual.pages import blocks
from tests.support.databases import fresh_database
from tests.support.needs import CHECKOUT, missing, program
from tests.support.releases import FORMAT_1, Release
from tests.support.replicas import Replica
from tests.support.tokens import ADMIN, WITH_TOKENS, as_admin

pytestmark = pytest.mark.slow

HERE, MODULES = Path(__file__).parent, CHECKOUT / "tests" / "node_modules"
ENVIRONMENT = {
    "GPULEDGER_TOKEN": ADMIN,
    "NO_PROXY": "127.0.0.1",
    "GOPROXY": "off",
    "GOTOOLCHAIN": "local",
    "CGO_ENABLED": "0",
    "JAVA_OPTS": "-XX:TieredStopAtLevel=1",
}
LIFE = {
    "disk_bytes": 2**53 - 1,
    "devices": ["gpu0"],
    "states": ["allocated", "bound", "released"],
    "refusal": "no_capacity",
    "gpu_seconds": 20_000_001.001,
    "removed": True,
}


@pytest.fixture(scope="module")
def replica(postgres):
    with fresh_database(postgres) as url, Replica(url, **WITH_TOKENS) as replica:
        yield as_admin(replica)


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, env=os.environ | ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
    assert "invalid schema" not in done.stdout + done.stderr
    return done.stdout


def arguments_in_the_manual(generator):
    lines = "\n".join(block.text for block in blocks("docs/how-to/languages.md")).replace("\\\n", "").splitlines()
    (line,) = (line for line in lines if f"{generator} " in line and "openapi.json" in line)
    return shlex.split(line.partition(generator)[2])


def without_nulls(value):
    """A generated client may leave out a field that is null."""
    if isinstance(value, dict):
        return {key: without_nulls(one) for key, one in value.items() if one is not None}
    return [without_nulls(one) for one in value] if isinstance(value, list) else value


def assert_it_lives(replica, folder, *command):
    cluster = replica.new_cluster()
    seen = json.loads(run(folder, *command, replica.url, cluster))
    events = replica.http.get(f"/v1/clusters/{cluster}/events").json()["items"]
    assert without_nulls(seen.pop("events")) == without_nulls(events)
    assert seen == LIFE


def test_a_go_client_needs_only_the_standard_library_and_takes_an_allocation_through_its_life(replica, tmp_path):
    (tmp_path / "openapi.json").write_bytes(replica.http.get("/openapi.json").content)
    program("java")
    run(tmp_path, program("openapi-generator-cli"), *arguments_in_the_manual("openapi-generator-cli"))
    (tmp_path / "go.mod").write_text("module example.com/scheduler\n\ngo 1.19\n")
    shutil.copy(HERE / "life.go", tmp_path)
    run(tmp_path, program("go"), "build", "-gcflags=example.com/...=-N -l", "-o", "life", ".")

    assert_it_lives(replica, tmp_path, "./life")


def document_of_the_first_release(postgres, folder):
    with fresh_database(postgres) as url, Release.checked_out(FORMAT_1, folder).replica(url) as old:
        return old.http.get("/openapi.json").content


@pytest.mark.parametrize("of_the_first_release", [False, True])
def test_so_does_a_typescript_client(replica, postgres, tmp_path, tmp_path_factory, of_the_first_release):
    if not (MODULES / "openapi-typescript").exists():
        missing("run `npm ci` in tests/")
    (tmp_path / "openapi.json").write_bytes(
        document_of_the_first_release(postgres, tmp_path_factory.mktemp("release"))
        if of_the_first_release
        else replica.http.get("/openapi.json").content
    )
    (tmp_path / "node_modules").symlink_to(MODULES)
    run(tmp_path, MODULES / ".bin" / "openapi-typescript", *arguments_in_the_manual("openapi-typescript"))
    shutil.copy(HERE / "life.mts", tmp_path)
    run(tmp_path, MODULES / ".bin" / "tsc", "--strict", "--skipLibCheck", "--module", "nodenext", "life.mts")

    assert_it_lives(replica, tmp_path, program("node"), "life.mjs")
