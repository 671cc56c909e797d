import subprocess
from contextlib import ExitStack

import pytest

from tests.support.command_line import CommandLine
from tests.support.slurm import Slurm


@pytest.fixture
def slurm():
    with Slurm() as slurm:
        yield slurm


@pytest.fixture
def cli(server, cluster, slurm):
    cli = CommandLine(server.url, cluster)
    # What a site's profile may set must change nothing.
    cli.env |= slurm.env | {"TZ": "Asia/Tokyo", "SQUEUE_USERS": "nobody", "SLURM_TIME_FORMAT": "relative"}
    return cli


@pytest.fixture
def watch(cli):
    """Starts a watcher, whose log pytest shows."""
    with ExitStack() as stack:

        def start(*options):
            pipes = {"stdin": subprocess.DEVNULL, "stdout": None, "stderr": None}
            process = stack.enter_context(cli.start("slurm", "watch", "--interval-seconds", 0.5, *options, **pipes))
            stack.callback(process.kill)
            return process

        yield start
