"""The agent on a machine with a failed GPU, with MIG, or with a desktop. A script stands in for nvidia-smi."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest

from gpuledger.sources.hosts import smi
from gpuledger.sources.hosts.agent import Agent
from ledger import Client, NoCapacity
from tests.sources.hosts.reports import report
from tests.support.in_process_command_line import InProcessCommandLine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")

STAND_IN = """#!/bin/sh
cd "${0%/*}"
case "$1" in -L) kind=list ;; -q) kind=report ;; --query-gpu=*) kind=query ;; *) kind=processes ;; esac
case "$*" in *mig.mode*) [ -e before-mig ] && exit 2 ;; esac
case "$*" in *"-i 1") [ -e $kind-b ] && exec cat $kind-b ;; esac
cat $kind
exit "$(cat status)"
"""
A, B = "GPU 0: L4 (UUID: GPU-a)\n", "GPU 1: L4 (UUID: GPU-b)\n"
QUERY = "uuid, memory.total [MiB], pstate, mig.mode.current\n"
ROW_A, ROW_B = "GPU-a, 23034 MiB, P0, Disabled\n", "GPU-b, 23034 MiB, P0, Disabled\n"
LOST = "Unable to determine the device handle for gpu 0000:3B:00.0: Unknown Error"
PROCESSES = "gpu_uuid, pid\n"
SOUND = {"list": A + B, "query": QUERY + ROW_A + ROW_B, "processes": PROCESSES, "report": "", "status": 0}


class Machine:
    def __init__(self, folder, client, stack):
        self.folder, self.client, self._stack = folder, client, stack
        self.agent = Agent(client, "lab", "root", (), print)
        (folder / "nvidia-smi").write_text(STAND_IN)
        (folder / "nvidia-smi").chmod(0o755)

    def shows(self, **outputs):
        for name, text in (SOUND | outputs).items():
            (self.folder / name.replace("_", "-")).write_text(str(text))

    def registers(self, **outputs):
        self.shows(**outputs)
        self.agent.keep_registered()

    def loses_a(self, line, status, on_b=""):
        line += "\n"
        alone = {"query_b": QUERY + ROW_B, "processes_b": PROCESSES + on_b}
        self.shows(list=line + B, query=line, processes=line, report=line, status=status, **alone)

    def start(self, name="python"):
        """A process of that name, which is running on return."""
        if not (program := self.folder / name).exists():
            program.symlink_to(shutil.which("sh"))
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = self._stack.enter_context(subprocess.Popen([program, "-c", "echo; read line"], **pipes))
        process.stdout.readline()
        return process

    def unhealthy(self):
        return {device.id: device.reason for device in self.client.devices() if not device.healthy}

    def held(self):
        return sorted(device for one in self.client.allocations(state="held") for device in one.devices)


@pytest.fixture
def lab(server, cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    with Client(server.url, cluster=cluster) as client, ExitStack() as stack:
        yield Machine(tmp_path, client, stack)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        (LOST, 15),
        ("Unable to determine the device handle for GPU0: 0000:3B:00.0: GPU is lost. Reboot the system", 0),
    ],
)
def test_a_lost_gpu_takes_no_grant_until_it_is_back(lab, line, status):
    lab.registers()
    lab.loses_a(line, status)

    lab.agent.adopt_bypassers()

    assert lab.unhealthy() == {"GPU-a": f"nvidia-smi: {line}"}
    assert lab.client.allocate("first", {"gpus": 1}).result.devices == ("GPU-b",)
    seq = lab.client.status().seq
    lab.agent.keep_registered()
    assert lab.client.status().seq == seq
    lab.registers()
    assert lab.client.allocate("second", {"gpus": 1}).result.devices == ("GPU-a",)


@pytest.mark.parametrize(
    ("outputs", "marked"),
    [
        ({"list": "No devices were found\n", "status": 6}, ["GPU-a", "GPU-b"]),
        ({"list": f"{LOST}\n{B}", "query": LOST, "status": 15}, ["GPU-a"]),
        ({"list": "NVIDIA-SMI has failed\n", "status": 9}, ["GPU-a", "GPU-b"]),
        ({"query": QUERY + ROW_A.replace("P0", "[GPU requires reset]") + ROW_B}, ["GPU-a"]),
        ({"query": QUERY + "[GPU is lost], " * 3 + "[GPU is lost]\n" + ROW_B, "query_b": QUERY + ROW_B}, ["GPU-a"]),
        ({"list": A + B + "WARNING: infoROM is corrupted at gpu 0000:3B:00.0\n", "status": 14}, []),
        ({"before_mig": ""}, []),
    ],
)
def test_only_the_gpus_that_can_run_nothing_are_marked_and_none_leaves(lab, outputs, marked):
    lab.registers()
    lab.registers(**outputs)

    assert (list(lab.unhealthy()), lab.client.node("lab").devices) == (marked, ("GPU-a", "GPU-b"))


def test_an_operators_mark_is_neither_changed_nor_cleared(lab):
    lab.registers()
    lab.client.set_device_health("GPU-a", False, reason="the fan rattles")
    lab.registers(list="No devices were found\n", status=6)
    lab.registers()

    assert lab.unhealthy() == {"GPU-a": "the fan rattles"}


def test_beside_a_lost_gpu_the_others_are_watched_and_its_own_user_stays_until_the_process_ends(lab):
    on_a, on_b = lab.start(), lab.start()
    lab.registers(processes=f"{PROCESSES}GPU-a, {on_a.pid}\n")
    lab.agent.adopt_bypassers()
    lab.loses_a(LOST, 15, f"GPU-b, {on_b.pid}\n")

    lab.agent.adopt_bypassers()
    assert lab.held() == ["GPU-a", "GPU-b"]

    on_a.communicate()
    lab.agent.adopt_bypassers()
    assert lab.held() == ["GPU-b"]


def test_a_card_in_mig_mode_takes_no_grant_until_it_has_an_instance(lab, server, cluster):
    lab.shows(list=A, query=QUERY + ROW_A.replace("Disabled", "Enabled"))
    cli, listing, query = InProcessCommandLine(server.url, cluster), lab.folder / "list", lab.folder / "query"

    assert smi.NO_INSTANCE in cli("node", "register", "lab", "-f", listing, "-f", query).stderr
    cli("node", "register", "lab", "-f", listing)  # This does not show the mode, and so clears nothing.
    with pytest.raises(NoCapacity):
        lab.client.allocate("a", {"gpus": 1})

    listing.write_text(A + "  MIG 1g.18gb Device 0: (UUID: MIG-1)\n")
    cli("node", "register", "lab", "-f", listing)
    assert lab.client.allocate("a", {"gpus": 1}).result.devices == ("MIG-1",)


@pytest.mark.parametrize(("logged", "memory_mib"), [(report("GPU-a", (9, 16384)), 16384), ("", None)])
def test_memory_that_was_taken_from_a_profiles_name_is_put_right_once_it_is_free(lab, logged, memory_mib):
    instance = {"id": "MIG-1", "parent": "GPU-a", "model": "L4 MIG 1g.18gb", "memory_mib": 18432}
    lab.client.declare_node("lab", devices=[{"id": "GPU-a"}, instance])
    lab.client.allocate("a", {"gpus": 1})

    lab.registers(list=A + "  MIG 1g.18gb Device 0: (UUID: MIG-1)\n" + B, report=logged)
    assert lab.client.device("MIG-1").memory_mib == 18432

    lab.client.release("a")
    lab.agent.keep_registered()
    assert lab.client.device("MIG-1").memory_mib == memory_mib


@pytest.mark.parametrize(
    ("name", "kind", "memory_mib", "held"),
    [
        ("kwin_wayland", "C+G", 900, []),
        ("gnome-remote-desktop-daemon", "C", 300, []),
        ("nautilus", "C+G", 30, []),
        ("blender", "C+G", 4000, ["GPU-a"]),
        ("python", "C", 30, ["GPU-a"]),
    ],
)
def test_a_desktop_holds_no_gpu_and_a_job_does_even_if_it_draws(lab, name, kind, memory_mib, held):
    pid = lab.start(name).pid
    lab.registers(processes=f"{PROCESSES}GPU-a, {pid}\n", report=report("GPU-a", processes=[(pid, kind, memory_mib)]))

    lab.agent.adopt_bypassers()

    assert lab.held() == held
