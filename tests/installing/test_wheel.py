"""An installed gpu-ledger needs nothing from the checkout, and is not misled by the folder that it runs in."""

import subprocess
import sys

import pytest

from tests.support.needs import CHECKOUT, program
from tests.support.replicas import Replica
from tests.support.scenarios import SCENARIOS, Player

pytestmark = pytest.mark.slow
PACKAGES = ("api", "ledger", "migrations", "projections")


def run(*command, cwd=CHECKOUT):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def wheel(folder):
    run(program("uv"), "build", "--wheel", "--out-dir", folder)
    return next(folder.glob("*.whl"))


def git_url(folder):
    return f"git+{CHECKOUT.as_uri()}@{run(program('git'), 'rev-parse', 'HEAD').strip()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_serves_from_a_folder_with_packages_of_the_same_names(source, tmp_path):
    venv, project = tmp_path / "venv", tmp_path / "project"
    run(program("uv"), "venv", "--python", sys.executable, venv)
    run(program("uv"), "pip", "install", "--compile-bytecode", "--python", venv, source(tmp_path), cwd=tmp_path)
    (installed,) = venv.glob("lib/*/site-packages")
    tracked = run(program("git"), "ls-tree", "-r", "--name-only", "HEAD", *PACKAGES).splitlines()
    assert [file for file in tracked if not (installed / file).exists()] == []
    for name in PACKAGES:
        (project / name).mkdir(parents=True)
        (project / name / "__init__.py").write_text("raise SystemExit('the wrong package was imported')")
    (project / "alembic.ini").write_text("[alembic]\nscript_location = migrations\n")

    clusters = []
    for launcher, path in [
        ([venv / "bin/gpuledger"], ""),
        ([venv / "bin/gpuledger"], "."),
        ([venv / "bin/python", "-m", "gpuledger"], ""),
    ]:
        with Replica(None, "--data-dir", "data", launcher=launcher, cwd=project, env={"PYTHONPATH": path}) as replica:
            player = Player(replica)
            player.play(SCENARIOS["new-leader"])
            clusters.append(player.cluster)
            assert {each["id"] for each in replica.http.get("/v1/clusters").json()["items"]} == {"default", *clusters}
            replica.stop()
        assert not (project / "data/postgres/postmaster.pid").exists()
