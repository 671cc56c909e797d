"""Running `gpuledger` as a user does."""

import json
import os
import subprocess

from tests.support.replicas import CHECKOUT, GPULEDGER


class CommandLine:
    """Points every command at one cluster of one server, through the environment."""

    def __init__(self, url, cluster):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("GPULEDGER_")}
        self.env = inherited | {"GPULEDGER_URL": url, "GPULEDGER_CLUSTER": cluster}

    def start(self, *args, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([*GPULEDGER, *map(str, args)], env=self.env, cwd=CHECKOUT, **pipes | options)

    def __call__(self, *args, exits=0, input=""):
        with self.start(*args) as process:
            stdout, stderr = process.communicate(input)
        assert process.returncode == exits and "Traceback" not in stderr, stderr
        return subprocess.CompletedProcess(args, exits, stdout, stderr)

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options).stdout)
