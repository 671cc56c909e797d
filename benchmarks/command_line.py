"""How long a client command takes from start to exit, and how long a trace takes to import.

uv run python -m benchmarks.command_line [--tiny] [--nodes F --pods F]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gpuledger.postgres import embedded
from gpuledger.sources.files.sample import write_sample
from tests.support.replicas import GPULEDGER, Replica


def seconds(command: list[str], env: dict[str, str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, env=env, check=True, capture_output=True)
    return time.perf_counter() - start


def start_up(env: dict[str, str], runs: int) -> None:
    commands = {
        "python -c 'import typer'": [sys.executable, "-c", "import typer"],
        "gpuledger --help": [*GPULEDGER, "--help"],
        "gpuledger status": [*GPULEDGER, "status"],
        "gpuledger get nodes": [*GPULEDGER, "get", "nodes"],
        "gpuledger ask a --gpus 1": [*GPULEDGER, "ask", "a", "--gpus", "1"],
    }
    # The first round fills the bytecode cache, as an installer does.
    rounds = [[seconds(command, env) for command in commands.values()] for _ in range(runs + 1)][1:]
    medians = [statistics.median(column) for column in zip(*rounds, strict=True)]
    for name, median in zip(commands, medians, strict=True):
        print(f"{name:28} {median * 1000:5.0f} ms   {median / medians[0]:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--tiny", action="store_true")
    parser.add_argument("--nodes", type=Path, help="with --pods, in place of a generated trace")
    parser.add_argument("--pods", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        nodes, pods = options.nodes, options.pods
        if not (nodes and pods):
            size = {"nodes": 4, "pods": 20} if options.tiny else {"nodes": 1200, "pods": 8000}
            nodes, pods = write_sample(folder / "trace", **size)
        with embedded(folder / "data") as url, Replica(url) as replica:
            env = {name: value for name, value in os.environ.items() if not name.startswith(("GPULEDGER", "PYTHON"))}
            env |= {"GPULEDGER_URL": replica.url, "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
            start_up(env, 1 if options.tiny else 15)
            load = [*GPULEDGER, "import", "trace", "--nodes", str(nodes), "--pods", str(pods), "--cluster", "trace"]
            first, again = seconds(load, env), seconds(load, env)
            events = replica.status("trace")["seq"]
            print(f"import trace: {events:,} events in {first:.1f} s; checked by a second run in {again:.1f} s")


if __name__ == "__main__":
    main()
