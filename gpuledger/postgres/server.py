"""Creates, starts, shares and stops the Postgres of one data folder."""

import fcntl
import hashlib
import logging
import os
import shutil
import stat
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import psutil
import psycopg

from gpuledger.postgres import keeper
from gpuledger.postgres.account import EmbeddedPostgresError, as_owner, is_root, owner, owner_can_reach
from gpuledger.postgres.binaries import find_binaries
from gpuledger.postgres.locks import locked

logger = logging.getLogger(__name__)

SOCKET = ".s.PGSQL.5432"
SOCKET_PATH_BYTES = 103  # macOS's limit; Linux allows 107
START_SECONDS = 600  # recovery after a crash comes first
SETTINGS = """
# gpu-ledger's defaults. ALTER SYSTEM overrides them.
fsync = on
synchronous_commit = on
max_connections = 200
shared_buffers = 256MB
work_mem = 16MB
max_wal_size = 2GB
random_page_cost = 1.1
jit = off
autovacuum_naptime = 10s
log_checkpoints = off
"""


@contextmanager
def embedded(data_dir: Path) -> Iterator[str]:
    """Yields the URL of the Postgres in `data_dir`, which runs for as long as any process is inside this block."""
    with ExitStack() as stack:
        try:
            server = _Server(data_dir.expanduser().resolve())
            stack.callback(server.stop_if_unused)
            stack.enter_context(locked(server.users_lock, fcntl.LOCK_SH))
            server.start()
            server.leave_keeper()
        except OSError as error:
            raise EmbeddedPostgresError(f"Cannot run Postgres in {data_dir}: {error}.") from error
        stack.enter_context(server.restarting())
        yield server.url


class _Server:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.data = folder / "postgres"
        self.log = folder / "postgres.log"
        self.pid_file = self.data / "postmaster.pid"
        self.users_lock = folder / "users.lock"
        self.child: subprocess.Popen[bytes] | None = None
        self.user = owner()
        if is_root() and self.data.exists() and (made := self.data.stat()).st_uid != 0:
            self.user = made.st_uid, made.st_gid
        self.sockets = self._socket_folder()
        self.url = f"postgresql://gpuledger@/postgres?host={quote(os.fsencode(self.sockets))}&port=5432"

    def _socket_folder(self) -> Path:
        beside = self.folder / "socket"
        plain = str(beside).isascii() and not set(str(beside)) & set(',"')  # Postgres and libpq read it as a list
        if plain and len(str(beside / SOCKET)) <= SOCKET_PATH_BYTES and owner_can_reach(beside):
            return beside
        return Path("/tmp") / f"gpu-ledger-{self.user[0]}-{hashlib.sha256(os.fsencode(self.folder)).hexdigest()[:16]}"

    def _make_private(self, folder: Path) -> None:
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
        found = folder.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid not in (os.geteuid(), self.user[0]):
            raise EmbeddedPostgresError(f"{folder} is another user's, or not a folder. Choose another --data-dir.")
        folder.chmod(0o700)
        if is_root():
            os.chown(folder, *self.user)

    def start(self) -> None:
        """Returns once Postgres answers. One that already runs in this folder is taken over as it is."""
        with locked(self.folder / "start.lock"):
            if not self.data.exists():
                self._create()
            deadline = time.monotonic() + START_SECONDS
            launched = False
            while not self._answers():
                if not self._is_running():
                    if launched:
                        raise self._failure("Postgres did not start")
                    self._launch()
                    launched = True
                if time.monotonic() > deadline:
                    raise self._failure(f"Postgres does not answer at {self.sockets}")
                time.sleep(0.03)

    def _create(self) -> None:
        # Made aside and renamed, so that an interrupted initdb leaves nothing that looks like a database.
        draft = self.folder / "postgres.draft"
        shutil.rmtree(draft, ignore_errors=True)
        self._make_private(draft)
        options = ["--username=gpuledger", "--auth=trust", "--encoding=UTF8", "--locale=C", "--data-checksums"]
        if self._run(find_binaries() / "initdb", draft, options).wait() != 0:
            raise self._failure("initdb failed")
        with (draft / "postgresql.conf").open("a") as settings:
            settings.write(SETTINGS)
        draft.rename(self.data)

    def _launch(self) -> None:
        version = (self.data / "PG_VERSION").read_text(errors="replace").strip()
        if not version.isdecimal():
            raise EmbeddedPostgresError(f"{self.data} is not the data of a Postgres that gpu-ledger can run.")
        binaries = find_binaries(int(version))
        self._make_private(self.data)
        self._make_private(self.sockets)
        # No Postgres runs here, but it would take any process under the old number, even a zombie, for a live server.
        self.pid_file.unlink(missing_ok=True)
        (self.sockets / f"{SOCKET}.lock").unlink(missing_ok=True)
        options = ["-k", str(self.sockets), "-p", "5432", "-c", "listen_addresses="]
        self.child = self._run(binaries / "postgres", self.data, options)

    def _run(self, program: Path, data: Path, options: list[str]) -> subprocess.Popen[bytes]:
        # Root's stand-in cannot walk through a closed folder such as /root, but it can be handed an open one.
        descriptor = os.open(data, os.O_RDONLY)
        try:
            with self.log.open("ab") as log:
                return subprocess.Popen(
                    [program, "-D", data if owner_can_reach(data) else f"/proc/self/fd/{descriptor}", *options],
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    pass_fds=[descriptor],
                    start_new_session=True,  # Ctrl-C is for the replica, which still needs Postgres to hand over
                    **as_owner(self.user),
                )
        finally:
            os.close(descriptor)

    def _answers(self) -> bool:
        try:
            psycopg.connect(self.url, connect_timeout=5).close()
        except psycopg.OperationalError:
            return False
        return True

    def _is_running(self) -> bool:
        """Backends that a killed server left behind count too: they must end before another starts."""
        if self.child and self.child.poll() is None:
            return True
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                if process.name().startswith("postgres") and self._works_here(process):
                    return True
        return False

    def _works_here(self, process: psutil.Process) -> bool:
        try:
            return Path(process.cwd()) == self.data
        except psutil.AccessDenied:
            # Root in a container may not look into another user's process.
            with suppress(OSError):
                return self.pid_file.read_bytes().startswith(b"%d\n" % process.pid)
            return False

    def _failure(self, what: str) -> EmbeddedPostgresError:
        lines = self.log.read_bytes()[-2000:].decode(errors="replace").splitlines()
        causes = [line for line in lines if any(word in line for word in ("FATAL", "PANIC", "error:"))] or lines
        return EmbeddedPostgresError(f"{what}: {' '.join(causes[-1:])} (see {self.log})")

    def leave_keeper(self) -> None:
        command: list[str | Path] = [sys.executable, "-I", "-S", keeper.__file__, self.users_lock, self.pid_file]
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, cwd="/", start_new_session=True)
        threading.Thread(target=process.wait, name="postgres-keeper", daemon=True).start()

    @contextmanager
    def restarting(self) -> Iterator[None]:
        """Starts Postgres again whenever it dies."""
        done = threading.Event()

        def watch() -> None:
            while not done.wait(1):
                if not self._is_running():
                    logger.warning("The embedded Postgres has stopped. Starting it again.")
                    try:
                        self.start()
                    except (EmbeddedPostgresError, OSError) as error:
                        logger.error("%s", error)

        watcher = threading.Thread(target=watch, name="postgres-watcher", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()

    def stop_if_unused(self) -> None:
        with suppress(OSError):
            with suppress(BlockingIOError), locked(self.users_lock, fcntl.LOCK_EX | fcntl.LOCK_NB):
                if self._is_running():
                    keeper.stop(self.pid_file)
            # If a keeper came first, wait until it is done.
            with locked(self.users_lock, fcntl.LOCK_SH):
                if not self.pid_file.exists():
                    if self.child:
                        self.child.wait()
                    self.sockets.rmdir()
