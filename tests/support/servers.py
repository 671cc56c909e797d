"""Postgres set-ups that a test may break: one server, three under Patroni, and PgBouncer in front of any."""

import os
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import yaml
from psycopg.conninfo import conninfo_to_dict

from gpuledger.postgres import embedded, find_binaries
from gpuledger.postgres.account import as_owner, owner
from tests.support.needs import program
from tests.support.replicas import free_port
from tests.support.waiting import eventually


def query(url, sql, *values):
    """The first column of the first row, on a connection of its own."""
    with psycopg.connect(url, autocommit=True, connect_timeout=5) as connection:
        cursor = connection.execute(sql, values or None)
        return (cursor.fetchone() or [None])[0] if cursor.description else None


def wait_for(url, sql="SELECT true"):
    return eventually(lambda: query(url, sql), timeout=120, interval=0.1, ignoring=(psycopg.OperationalError,))


def kill_tree(*pids):
    """`kill -9` of these processes and all their descendants, as when a machine dies."""
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(pid)
            parent.suspend()
            for process in [*parent.children(recursive=True), parent]:
                with suppress(psutil.NoSuchProcess):
                    process.kill()


@contextmanager
def postgres_folder():
    with tempfile.TemporaryDirectory(prefix="gpu-ledger-test-") as name:
        os.chown(name, *owner())
        Path(name).chmod(0o755)
        yield Path(name)


@contextmanager
def running(command, log, **options):
    with log.open("ab") as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options)
    try:
        yield process
    finally:
        if process.poll() is None:
            kill_tree(process.pid)
        process.wait()


def _postmaster(data):
    return int((data / "postmaster.pid").read_text().split()[0])


class OnePostgres(ExitStack):
    """An embedded Postgres, which comes back by itself after `crash`."""

    def __enter__(self):
        self.folder = self.enter_context(postgres_folder())
        self.url = self.enter_context(embedded(self.folder))
        self.configure(checkpoint_timeout="30s")  # keeps recovery short
        return self

    def configure(self, **settings):
        for name, value in settings.items():
            query(self.url, f"ALTER SYSTEM SET {name} = '{value}'")
        query(self.url, "SELECT pg_reload_conf()")

    @property
    def pid(self):
        return _postmaster(self.folder / "postgres")

    def crash(self):
        kill_tree(self.pid)
        wait_for(self.url)


class Patroni(ExitStack):
    """Three nodes in strict synchronous mode. `url` finds whichever is the primary."""

    def __enter__(self):
        with ExitStack() as undo:
            undo.push(self)
            self.folder = self.enter_context(postgres_folder())
            self.ports = [free_port() for _ in range(3)]
            hosts = ",".join(f"127.0.0.1:{port}" for port in self.ports)
            self.url = f"postgresql://postgres@{hosts}/postgres?target_session_attrs=read-write"
            etcd = self._start_etcd()
            self.nodes = {}
            self.callback(lambda: [self._kill(port) for port in self.ports])
            for port in self.ports:
                (self.folder / f"{port}.yaml").write_text(yaml.safe_dump(self._settings(port, etcd)))
                self._start(port)
            self._wait_until_whole()
            undo.pop_all()
        return self

    def _start_etcd(self):
        client, peer = (f"127.0.0.1:{free_port()}" for _ in range(2))
        command = [program("etcd"), f"--data-dir={self.folder}/etcd", f"--initial-cluster=default=http://{peer}"]
        command += [f"--{flag}=http://{client}" for flag in ("listen-client-urls", "advertise-client-urls")]
        command += [f"--{flag}=http://{peer}" for flag in ("listen-peer-urls", "initial-advertise-peer-urls")]
        self.enter_context(running(command, self.folder / "etcd.log"))
        return client

    def _settings(self, port, etcd):
        rest, address = f"127.0.0.1:{free_port()}", f"127.0.0.1:{port}"
        shared = {"ttl": 20, "loop_wait": 1, "retry_timeout": 5, "synchronous_mode": True}
        shared |= {"synchronous_mode_strict": True, "postgresql": {"use_pg_rewind": True}}
        shared["postgresql"]["parameters"] = {"max_connections": 200, "checkpoint_timeout": 30, "wal_keep_size": "1GB"}
        return {
            "scope": "gpu-ledger",
            "name": f"node{port}",
            "restapi": {"listen": rest, "connect_address": rest},
            "etcd3": {"host": etcd},
            "watchdog": {"mode": "off"},
            "bootstrap": {"dcs": shared, "initdb": [{"encoding": "UTF8"}, {"auth": "trust"}, "data-checksums"]},
            "postgresql": {
                "listen": address,
                "connect_address": address,
                "data_dir": str(self.folder / str(port)),
                "bin_dir": str(find_binaries()),
                "pgpass": str(self.folder / f"{port}.pgpass"),
                "authentication": {"superuser": {"username": "postgres"}, "replication": {"username": "replicator"}},
                "parameters": {"unix_socket_directories": ""},
                "basebackup": {"checkpoint": "fast"},
            },
        }

    def _start(self, port):
        command = [program("patroni"), self.folder / f"{port}.yaml"]
        self.nodes[port] = self.enter_context(running(command, self.folder / f"{port}.log", **as_owner()))

    def _kill(self, port):
        if node := self.nodes.pop(port, None):
            kill_tree(node.pid)
            node.wait()
            with suppress(FileNotFoundError):
                kill_tree(_postmaster(self.folder / str(port)))

    def _wait_until_whole(self):
        standbys = "SELECT count(*) = 2 AND bool_or(sync_state = 'sync') FROM pg_stat_replication"
        wait_for(self.url, f"{standbys} WHERE state = 'streaming'")

    def crash(self):
        """Kills the primary with its Patroni. It rejoins as a standby only after another node has been promoted."""
        port = query(self.url, "SELECT inet_server_port()")
        self._kill(port)
        wait_for(self.url)
        self._start(port)
        self._wait_until_whole()


@contextmanager
def pgbouncer(database_url):
    """Yields a URL for the same database, pooled by transaction."""
    parts, port = conninfo_to_dict(database_url), free_port()
    with postgres_folder() as folder:
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\nledger = host={parts['host']} port={parts['port']} dbname={parts['dbname']} "
            f"user={parts['user']}\n[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nserver_round_robin = 1\nserver_login_retry = 1\n"
            "max_client_conn = 500\n"
        )
        with running([program("pgbouncer"), folder / "pgbouncer.ini"], folder / "log", **as_owner()):
            url = f"postgresql://{parts['user']}@127.0.0.1:{port}/ledger"
            wait_for(url)
            yield url
