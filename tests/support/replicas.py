"""Real `gpuledger serve` processes."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import httpx

from tests.support.waiting import eventually

CHECKOUT = Path(__file__).resolve().parents[2]
GPULEDGER = (sys.executable, "-m", "gpuledger")

_handed_out = set()


def free_port():
    """A port below the range that outgoing connections draw from, so that it is still free after a restart."""
    while True:
        port = 10_000 + uuid.uuid4().int % 22_000
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
        if port not in _handed_out:
            _handed_out.add(port)
            return port


class Replica:
    """One replica, which keeps its port across restarts. As a context manager it starts, and is gone afterwards."""

    running = set()

    def __init__(self, database_url, *args, lease_seconds=None, auth=False, env=None, launcher=GPULEDGER, cwd=CHECKOUT):
        self.database_url = database_url
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [*launcher, "serve", "--port", str(self.port), *map(str, args)]
        self.command += ["--database-url", database_url] if database_url else []
        self.command += ["--lease-seconds", str(lease_seconds)] if lease_seconds else []
        self.command += [] if auth else ["--no-auth"]
        self.env = env or {}
        self.cwd = cwd
        self.cluster = "default"  # the one that tests.support.gpus speaks to
        self.process = None
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115 (closed by `close`)

    def start(self, wait=True):
        inherited = {name: value for name, value in os.environ.items() if name != "GPULEDGER_DATABASE_URL"}
        self.process = subprocess.Popen(
            self.command,
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=self._log,
            env=inherited | self.env,
            cwd=self.cwd,
        )
        Replica.running.add(self)
        return self.wait_ready() if wait else self

    def is_ready(self):
        try:
            return self.http.get("/readyz", timeout=5).status_code == 200
        except httpx.TransportError:
            return False

    def wait_ready(self, timeout=120):
        def ready():
            if self.process.poll() is not None:
                raise RuntimeError(f"The replica exited with {self.process.returncode}:\n{self.log}")
            return self.is_ready()

        eventually(ready, timeout)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        """SIGTERM. Returns the exit status."""
        self.process.terminate()
        self.thaw()
        return self.process.wait(60)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    @property
    def log(self):
        descriptor = self._log.fileno()
        return os.pread(descriptor, os.fstat(descriptor).st_size, 0).decode(errors="replace")

    def new_cluster(self):
        name = f"c-{uuid.uuid4().hex[:12]}"
        self.http.put(f"/v1/clusters/{name}").raise_for_status()
        return name

    def status(self, cluster="default"):
        return self.http.get(f"/v1/clusters/{cluster}/status").raise_for_status().json()

    def close(self):
        if self.process:
            self.kill()
        Replica.running.discard(self)
        self.http.close()
        self._log.close()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, kind, error, traceback):
        if error:
            print(f"--- log of {self.url} ---\n{self.log[-8000:]}", file=sys.stderr)
        self.close()


def leader_of(replicas, cluster="default"):
    """Waits until exactly one of these replicas says that it leads, and returns it."""

    def sole_leader():
        leaders = [replica for replica in replicas if replica.status(cluster)["role"] == "leader"]
        return len(leaders) == 1 and leaders[0]

    return eventually(sole_leader, ignoring=(httpx.HTTPError,))
