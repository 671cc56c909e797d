"""The tool that breaks rules tells a break that a test notices from one that none does."""

import subprocess
import sys
from pathlib import Path

ONE_TEST = "tests/core/rules/test_declarations.py::test_the_health_of_an_unknown_device_is_not_found"


def test_only_the_unnoticed_breaks_are_listed():
    command = [sys.executable, "-m", "benchmarks.mutations", "ledger/core/rules/nodes.py", "--tests", ONE_TEST]
    output = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True).stdout

    assert "never: device is None" not in output
    assert "always: device is None" in output
