"""Copies of the example scheduler, as processes that share one runtime."""

import json
import os
import runpy
import subprocess
import sys

from tests.examples import launcher

Runtime = runpy.run_path(str(launcher.EXAMPLES / "runtime.py"))["Runtime"]


def ours(gpus=1, same=None, **ask):
    return {"gpus": gpus, "labels": {"scheduler": "example"} | ({"same": same} if same else {}), **ask}


def declare_nodes(client, gpus, **racks):
    for node, rack in racks.items():
        client.declare_node(node, labels={"rack": rack}, devices=[{"id": f"{node}-{index}"} for index in range(gpus)])


class Copies:
    def __init__(self, url, cluster, tmp_path):
        self.folder, self._traps, self._log = tmp_path / "machines", tmp_path / "traps", tmp_path / "log"
        self._traps.mkdir()
        self._arguments = [self.folder, "--url", url, "--cluster", cluster]
        self.runtime = Runtime(self.folder)
        self.live = []

    def start(self, lease_seconds=600, without=()):
        command = [sys.executable, launcher.__file__, self._traps, ",".join(without), *self._arguments]
        with self._log.open("a") as log:
            self.live.append(subprocess.Popen([*command, f"--lease-seconds={lease_seconds}"], stdout=log, stderr=log))
        return self.live[-1]

    def kill(self, process):
        process.kill()
        process.wait()
        self.live.remove(process)

    def close(self):
        for process in [*self.live]:
            self.kill(process)
        self.runtime.close()

    def set_trap(self, point):
        (self._traps / point).touch()

    def trapped(self):
        """A process that the kernel says has just stopped, with the id and the attempt that it was binding."""
        for process in self.live:
            if process.poll() is not None:
                raise RuntimeError(f"A scheduler exited with {process.returncode}:\n{self.log[-4000:]}")
            if os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WNOHANG):
                return process, *json.loads((self._traps / str(process.pid)).read_text())
        return None

    def has_ended_a_round(self):
        """Since this was last true."""
        if ended := (mark := self._traps / "round_over").exists():
            mark.unlink()
        return ended

    def record(self, what=None):
        return [line for line in launcher.read_record(self.folder) if what in (None, line["what"])]

    @property
    def log(self):
        return self._log.read_text() if self._log.exists() else ""
