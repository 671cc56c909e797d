"""A shared machine of two GPUs, with real processes and a script in place of nvidia-smi."""

import os
import signal
import subprocess
from contextlib import suppress

from gpuledger.sources.hosts import marks
from ledger import Client
from tests.support.replicas import CHECKOUT, GPULEDGER
from tests.support.waiting import eventually

STAND_IN = """#!/bin/sh
cd "$(dirname "$0")"
case "$1" in
  -L) cat list ;;
  --query-gpu=*) printf 'index, uuid, memory.total [MiB]\\n0, GPU-a, 23034 MiB\\n1, GPU-b, 23034 MiB\\n' ;;
  --query-compute-apps=*) echo 'gpu_uuid, pid'; cat processes ;;
esac
"""
LIST = "GPU 0: L4 (UUID: GPU-a)\nGPU 1: L4 (UUID: GPU-b)\n"


class Machine:
    def __init__(self, folder, url, cluster, token=None):
        self.folder, self.client, self.started = folder, Client(url, cluster=cluster, token=token), []
        (folder / "nvidia-smi").write_text(STAND_IN)
        (folder / "nvidia-smi").chmod(0o755)
        (folder / "list").write_text(LIST)
        self.on_gpus()
        self.env = os.environ | {"GPULEDGER_URL": url, "GPULEDGER_CLUSTER": cluster, "GPULEDGER_NODE": "lab"}
        self.env |= {"PATH": f"{folder}:{os.environ['PATH']}", "HERE": str(folder)}
        self.client.declare_node("lab", devices=[{"id": "GPU-a", "index": 0}, {"id": "GPU-b", "index": 1}])

    def on_gpus(self, *uses):
        (self.folder / "processes").write_text("".join(f"{gpu}, {pid}\n" for gpu, pid in uses))

    def spawn(self, *command, **options):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        process = subprocess.Popen(
            command, env=self.env, cwd=CHECKOUT, text=True, start_new_session=True, **pipes | options
        )
        self.started.append(process)
        return process

    def cli(self, *arguments):
        return subprocess.run([*GPULEDGER, *arguments], env=self.env, cwd=CHECKOUT, text=True, capture_output=True)

    def run(self, name, *options, script="read line", state="bound"):
        """A run that has reached a state. By default its command ends when it is sent a line."""
        process = self.spawn(*GPULEDGER, "run", "--name", name, *options, "--", "sh", "-c", script)
        self.reaches(name, state)
        return process

    def find(self, name):
        return next(iter(self.client.allocations(name=name)), None)

    def reaches(self, name, state):
        return eventually(lambda: (found := self.find(name)) and found.state == state and found)

    def held(self):
        return list(self.client.allocations(state="held"))

    def close(self):
        for process in self.started:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            with process:
                pass
        self.client.close()


def finish(process):
    process.communicate("\n", timeout=60)
    return process.returncode


def end(pid):
    os.kill(pid, signal.SIGKILL)
    eventually(lambda: marks.inspect(pid) is None)
