"""The demo's replicas: real `gpuledger serve` processes, which end with the demo however it ends."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx2
import psutil

from gpuledger.errors import BadInput, CheckFailed

HOST = "127.0.0.1"
START_SECONDS = 120
STOP_SECONDS = 15


def free_port(wanted: int) -> int:
    """That port, or any for 0."""
    try:
        with socket.create_server((HOST, wanted)) as probe:
            return int(probe.getsockname()[1])
    except OSError as error:
        raise BadInput(
            f"Cannot listen on port {wanted}: {os.strerror(error.errno or 0)}. Try another --port."
        ) from None


class Replica:
    def __init__(self, name: str, port: int, database_url: str, token: str, folder: Path) -> None:
        self.name, self.port, self.url = name, port, f"http://{HOST}:{port}"
        self._log = folder / f"replica-{name}.log"
        # The user's own settings may name a real database.
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("GPULEDGER_", "PG"))}
        self._environment = inherited | {"GPULEDGER_DATABASE_URL": database_url, "GPULEDGER_ADMIN_TOKEN": token}
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        with self._log.open("ab") as log:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "gpuledger.cli.tethered", "serve", "--port", str(self.port)],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                env=self._environment,
                start_new_session=True,
            )

    @property
    def running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    def wait_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        with httpx2.Client(trust_env=False) as http:
            while self.running and time.monotonic() < deadline:
                try:
                    if self._listens() and http.get(f"{self.url}/readyz").is_success:
                        return
                except httpx2.TransportError:
                    pass
                time.sleep(0.05)
        raise self.failure("did not start")

    def _listens(self) -> bool:
        """Another server may have taken the port since it was seen free, and must not be mistaken for this one."""
        try:
            sockets = psutil.Process(self._process.pid).net_connections("tcp") if self._process else []
        except psutil.NoSuchProcess:
            return False
        return any(one.status == psutil.CONN_LISTEN and one.laddr[1:] == (self.port,) for one in sockets)

    def failure(self, what: str) -> CheckFailed:
        last = self._log.read_text(errors="replace").strip().rpartition("\n")[2]
        return CheckFailed(f"Replica {self.name} {what}. Its log ends: {last}")

    def kill(self) -> int:
        """Returns its process id."""
        if self._process is None:
            raise CheckFailed(f"Replica {self.name} was never started.")
        self._process.kill()
        self._process.communicate()
        return self._process.pid

    def stop(self) -> None:
        if self._process is not None and self.running:
            try:
                self._process.communicate(timeout=STOP_SECONDS)
            except subprocess.TimeoutExpired:
                self.kill()
