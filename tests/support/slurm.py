"""A real Slurm on loopback, with accounting and three nodes of made-up GPUs. All of it runs as the caller."""

import ipaddress
import os
import pwd
import re
import shlex
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil

from tests.support.needs import CHECKOUT, missing, program
from tests.support.replicas import free_port
from tests.support.servers import running
from tests.support.waiting import eventually

USER = pwd.getpwuid(os.getuid()).pw_name
NODES = {"n1": "gpu:a100:4", "n2": "gpu:a100:2,gpu:h100:2", "n3": "gpu:t4:2,shard:8"}

# On n2 the files do not begin at 0.
GRES_CONF = """
AutoDetect=off
NodeName=n1 Name=gpu Type=a100 File={folder}/dev/nvidia[0-3]
NodeName=n2 Name=gpu Type=a100 File={folder}/dev/nvidia[4-5]
NodeName=n2 Name=gpu Type=h100 File={folder}/dev/nvidia[6-7]
NodeName=n3 Name=gpu Type=t4 File={folder}/dev/nvidia[0-1]
NodeName=n3 Name=shard Count=8
"""
SLURM_CONF = """
ClusterName=lab
SlurmctldHost={host}({address})
SlurmctldPort={controller}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser={user}
SlurmdUser={user}
AuthInfo=socket={folder}/munge/socket
StateSaveLocation={folder}/state
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/%n.pid
SlurmdSpoolDir={folder}/%n
SlurmdParameters=config_overrides
ProctrackType=proctrack/linuxproc
MailProg=/bin/true
MessageTimeout=30
ReturnToService=2
KillWait=1
SelectType=select/cons_tres
SelectTypeParameters=CR_Core
SchedulerParameters=batch_sched_delay=0,sched_interval=1,bf_interval=1
PreemptType=preempt/partition_prio
PreemptMode=REQUEUE
GresTypes=gpu,shard
AccountingStorageType=accounting_storage/slurmdbd
AccountingStorageHost={address}
AccountingStoragePort={accounting}
AccountingStoragePass={folder}/munge/socket
AccountingStorageTRES=gres/gpu,gres/gpu:a100,gres/gpu:h100,gres/gpu:t4,gres/shard
PrologSlurmctld={folder}/prolog
{nodes}
PartitionName=gpu Nodes=ALL Default=YES PriorityTier=1
PartitionName=urgent Nodes=ALL PriorityTier=10 PreemptMode=OFF
"""
SLURMDBD_CONF = """
AuthInfo=socket={folder}/munge/socket
CommunicationParameters=NoInAddrAny
DbdHost={host}
DbdAddr={address}
DbdPort={accounting}
SlurmUser={user}
PidFile={folder}/slurmdbd.pid
StorageType=accounting_storage/mysql
StorageHost=localhost
StorageUser={user}
"""
# Each task writes down its devices, and runs until it is told to stop.
TASK = """#!/bin/sh
echo "$SLURM_JOB_ID ${SLURM_RESTART_COUNT:-0} $SLURMD_NODENAME $CUDA_VISIBLE_DEVICES" >>given
until [ -e "stop-$1" ] || [ ! -e given ]; do sleep 0.2; done
"""
NAMED_LOCALHOST = ("unshare", "--uts", "sh", "-c", 'hostname localhost && exec "$@"', "-")


def prolog():
    """The script of the manual."""
    page = (CHECKOUT / "docs" / "how-to" / "slurm.md").read_text()
    return re.search(r"<!-- file: keep-gpu-indexes -->\n```text\n(.*?)```", page, re.DOTALL)[1]


class Slurm(ExitStack):
    """`env` leads Slurm's commands here."""

    def __enter__(self):
        with ExitStack() as undo:
            undo.push(self)
            # Not in TMPDIR, as a socket's path must be short.
            self.folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="slurm-", dir="/tmp")))
            self.env = {"SLURM_CONF": str(self.folder / "slurm.conf")}
            self._began, self._daemons = datetime.now(UTC), {}
            self.callback(self._clear_up)
            self._configure()
            self._start_accounting()
            self.start("slurmctld")
            for node in NODES:
                self._start(node, "slurmd", "-D", "-N", node)
            eventually(lambda: self("sinfo", "-h", "-p", "gpu", "-t", "idle", "-o", "%D") == "3\n", 120, 0.3)
            undo.pop_all()
        return self

    def __call__(self, name, *arguments):
        command = [*self._wrapper, program(name), *map(str, arguments)]
        env = os.environ | self.env | {"TZ": "UTC", "SLURM_TIME_FORMAT": "%s"}
        done = subprocess.run(command, env=env, cwd=self.folder, capture_output=True, text=True, errors="replace")
        assert done.returncode == 0, f"{name}: {done.stderr}{done.stdout}"
        return done.stdout

    def submit(self, word, *options, account="vision"):
        """A job that runs until `stop(word)`, with a task on each of its nodes."""
        script = f"exec srun --ntasks-per-node=1 ./task {shlex.quote(word)}"
        return self("sbatch", "--parsable", "-A", account, "-J", word, *options, "--wrap", script).strip()

    def stop(self, *words):
        for word in words:
            (self.folder / f"stop-{word}").touch()

    def states(self, job):
        return self("squeue", "-h", "-r", "-t", "all", "-j", job, "-o", "%T").split()

    def until(self, state, *jobs):
        for job in jobs:
            eventually(lambda job=job: set(self.states(job)) == {state}, 120, 0.2)

    def given(self):
        """The `CUDA_VISIBLE_DEVICES` of each task, by its job's plain id, its restarts and its node."""
        lines = map(str.split, (self.folder / "given").read_text().splitlines())
        return {(job, int(restarts), node): devices.split(",") for job, restarts, node, devices in lines}

    def started(self, job, restarts=0, nodes=1):
        eventually(lambda: sum(key[:2] == (job, restarts) for key in self.given()) == nodes, 120, 0.2)

    def runs(self):
        """Each row of accounting that ran: its `JobID`, plain id, submit time, its start, its end and its nodes."""
        fields = "JobID,JobIDRaw,Submit,Start,End,NodeList"
        rows = (line.split("|") for line in self("sacct", "-aXDPn", "-S", "now-1hours", "-o", fields).splitlines())
        return [row for row in rows if row[-1] != "None assigned"]

    def drain(self):
        """Waits until accounting has the end of everything."""
        eventually(lambda: not self("squeue", "-h"), 120, 0.3)
        ran = {key[:2] for key in self.given()}
        eventually(lambda: len(rows := self.runs()) >= len(ran) and all(row[4].isdigit() for row in rows), 120, 0.5)

    def report(self):
        """The seconds that `sreport` has for each account and TRES."""
        start, end = (f"{time:%Y-%m-%dT%H:00:00}" for time in (self._began, datetime.now(UTC) + timedelta(hours=1)))
        self("sacctmgr", "-i", "rollup", start, end)
        tres = "gres/gpu,gres/gpu:a100,gres/gpu:h100,gres/gpu:t4,gres/shard"
        report = (
            "cluster",
            "AccountUtilizationByUser",
            f"start={start}",
            f"end={end}",
            "format=Account,Login,TresName,Used",
        )
        rows = (line.split("|") for line in self("sreport", "-Pn", "-t", "seconds", "-T", tres, *report).splitlines())
        return {(account, tres): int(used) for account, user, tres, used in rows if not user}

    def start(self, name):
        self._start(name, name, "-D")
        probe = ("squeue",) if name == "slurmctld" else ("sacctmgr", "-n", "list", "cluster")
        eventually(lambda: self(*probe) is not None, 120, 0.3)

    def signal(self, name, number):
        self._daemons[name].send_signal(number)

    def shut_down(self, name):
        self._daemons[name].terminate()
        self._daemons[name].wait()

    def _configure(self):
        folder, (host, address, self._wrapper) = self.folder, _loopback()
        for name in ("munge", "state", "dev", *NODES):
            (folder / name).mkdir(mode=0o700)
        for number in range(8):  # With plain files, a job gets no CUDA_VISIBLE_DEVICES.
            (folder / "dev" / f"nvidia{number}").symlink_to("/dev/null")
        nodes = "\n".join(
            f"NodeName={name} NodeHostname={host} NodeAddr={address} Port={free_port()} CPUs=16 Gres={gres}"
            for name, gres in NODES.items()
        )
        values = {"folder": folder, "host": host, "address": address, "user": USER, "nodes": nodes}
        values |= {"controller": free_port(), "accounting": free_port()}
        files = {"slurm.conf": SLURM_CONF, "gres.conf": GRES_CONF, "slurmdbd.conf": SLURMDBD_CONF}
        for name, text in files.items():
            (folder / name).write_text(text.format(**values))
            (folder / name).chmod(0o600)
        (folder / "given").touch()
        hook = f"#!/bin/sh\nSLURM_CONF={folder}/slurm.conf exec {folder}/keep-gpu-indexes\n"
        for name, text in {"task": TASK, "prolog": hook, "keep-gpu-indexes": prolog()}.items():
            (folder / name).write_text(text)
            (folder / name).chmod(0o755)

    def _start_accounting(self):
        munge, database = self.folder / "munge", self.folder / "db"
        self("mungekey", "--create", f"--keyfile={munge}/key")
        files = (f"--{name}-file={munge}/{name}" for name in ("key", "pid", "seed"))
        self._start("munged", "munged", "--foreground", "--force", f"--socket={munge}/socket", *files)
        self("mariadb-install-db", "--no-defaults", f"--datadir={database}", f"--user={USER}", "--skip-test-db")
        options = ("--skip-networking", "--skip-grant-tables", "--innodb-flush-log-at-trx-commit=0")
        where = (f"--datadir={database}", f"--socket={database}/socket", f"--user={USER}")
        self._start("mariadbd", "mariadbd", "--no-defaults", *where, *options)
        eventually(lambda: (database / "socket").exists() and (munge / "socket").exists(), 120)
        self.start("slurmdbd")
        self("sacctmgr", "-i", "add", "cluster", "lab")
        self("sacctmgr", "-i", "add", "account", "vision,speech")
        self("sacctmgr", "-i", "add", "user", USER, "account=vision,speech")

    def _start(self, name, executable, *arguments):
        env = os.environ | self.env | {"MYSQL_UNIX_PORT": str(self.folder / "db" / "socket")}
        command = [*self._wrapper, program(executable), *arguments]
        self._daemons[name] = self.enter_context(
            running(command, self.folder / f"{name}.log", env=env, cwd=self.folder)
        )

    def _clear_up(self):
        """A job's step daemon is no child of slurmd, and outlives it. pytest shows the logs if a test has failed."""
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if Path(process.cwd()).is_relative_to(self.folder):
                    process.kill()
        for log in self.folder.glob("*.log"):
            print(f"--- {log.name} ---\n{log.read_text(errors='replace')[-4_000:]}", file=sys.stderr)


def _loopback():
    """Slurm listens on what the host's name resolves to. Returns that name and address, and what to run it under."""
    with suppress(OSError):
        if ipaddress.ip_address(address := socket.gethostbyname(socket.gethostname())).is_loopback:
            return socket.gethostname().partition(".")[0], address, ()
    if os.geteuid():
        missing("Slurm needs a host name that resolves to loopback, or root")
    return "localhost", "127.0.0.1", NAMED_LOCALHOST
