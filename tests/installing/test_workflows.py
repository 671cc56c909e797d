"""The workflows, as far as they can be checked away from GitHub."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import yaml

from tests.sources.kubernetes.live.control_plane import render
from tests.support.needs import CHECKOUT, program

WORKFLOWS = CHECKOUT / ".github" / "workflows"
VERSION = version("gpu-ledger")


def run(*command, cwd=CHECKOUT, **options):
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)


def test_actionlint_finds_no_fault():
    done = run(program("actionlint"), *WORKFLOWS.iterdir())

    assert done.returncode == 0, done.stdout + done.stderr


def test_a_tag_must_be_the_version_of_the_wheel_the_chart_and_its_image():
    right, wrong = (run(sys.executable, ".ci/check_tag.py", tag) for tag in (f"v{VERSION}", "v0.0.1"))

    assert (right.returncode, right.stderr) == (0, "")
    assert (wrong.returncode, wrong.stderr.count(f"is {VERSION}.")) == (1, 3)


def test_the_published_chart_names_the_published_image_and_has_the_alert_rules(tmp_path):
    steps = yaml.safe_load((WORKFLOWS / "release.yml").read_text())["jobs"]["chart"]["steps"]
    (script,) = [step["run"] for step in steps if "helm package" in step.get("run", "")]
    shutil.copytree(CHECKOUT / "deploy", tmp_path / "deploy", symlinks=True)
    env = {"PATH": f"{Path(program('helm')).parent}:{os.defpath}", "GITHUB_REPOSITORY": "Example/GPU-Ledger"}

    assert run("bash", "-ec", script, cwd=tmp_path, env=env).returncode == 0
    shutil.rmtree(tmp_path / "deploy")
    settings = "server.enabled=true,server.postgres.secret=db,server.alerts.enabled=true"
    objects = {one["kind"]: one for one in render("x", settings, chart=tmp_path / f"dist/gpu-ledger-{VERSION}.tgz")}

    (container,) = objects["Job"]["spec"]["template"]["spec"]["containers"]
    assert container["image"] == f"ghcr.io/example/gpu-ledger:{VERSION}"
    assert objects["PrometheusRule"]["spec"] == yaml.safe_load((CHECKOUT / "deploy/prometheus/alerts.yml").read_text())
