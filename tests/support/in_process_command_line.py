"""Running `gpuledger` commands without a process for each."""

import csv
import json
import os

from typer.testing import CliRunner

from gpuledger.cli.root import app


class InProcessCommandLine:
    def __init__(self, url, cluster, token=None):
        inherited = {name: None for name in os.environ if name.startswith("GPULEDGER_")}
        self.env = inherited | {"GPULEDGER_URL": url, "GPULEDGER_CLUSTER": cluster, "GPULEDGER_TOKEN": token}

    def __call__(self, *args, exits=0, input=""):
        result = CliRunner().invoke(app, list(map(str, args)), input=input, env=self.env, catch_exceptions=False)
        assert result.exit_code == exits, result.stderr
        return result

    def json(self, *args, **options):
        return json.loads(self(*args, "--json", **options).stdout)

    def csv(self, *args, **options):
        return list(csv.DictReader(self(*args, "--csv", **options).stdout.splitlines()))
