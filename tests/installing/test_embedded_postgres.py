"""The Postgres that `gpuledger serve` runs for itself."""

import json
import os
import pwd
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from gpuledger.postgres import EmbeddedPostgresError, binaries, embedded, find_binaries
from tests.support.needs import CHECKOUT
from tests.support.servers import query
from tests.support.waiting import eventually

# Python itself may live in root's home, so the holder gives root up only after its imports.
HOLDER = """
import os, sys, pathlib, psycopg
from gpuledger.postgres import embedded, server
if len(sys.argv) > 2:
    os.setgroups([]), os.setgid(int(sys.argv[2])), os.setuid(int(sys.argv[2]))
    server._Server.leave_keeper = lambda self: None
with embedded(pathlib.Path(sys.argv[1])) as url:
    print(url, flush=True)
    sys.stdin.read()
"""


@contextmanager
def holder(folder, *uid):
    command = [sys.executable, "-c", HOLDER, folder, *uid]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=CHECKOUT) as process:
        yield process


def server_pid(folder):
    return int((folder / "postgres" / "postmaster.pid").read_text().split()[0])


def is_stopped(folder):
    return not (folder / "postgres" / "postmaster.pid").exists()


@pytest.fixture(scope="module")
def folder():
    """One database for the module, at an awkward path under a folder that only its owner may enter."""
    with tempfile.TemporaryDirectory() as closed:
        yield Path(closed) / ("naïve, 'long' & " * 8)


def test_it_is_durable_unicode_and_private(folder):
    with embedded(folder) as url:
        settings = ("fsync", "synchronous_commit", "server_encoding", "listen_addresses")
        assert [query(url, f"SHOW {name}") for name in settings] == ["on", "on", "UTF8", ""]
        assert Path(query(url, "SHOW unix_socket_directories")).stat().st_mode & 0o777 == 0o700
        query(url, "CREATE TABLE kept AS SELECT '显卡' AS text")
    assert is_stopped(folder)
    with embedded(folder) as url:
        assert query(url, "SELECT text FROM kept") == "显卡"


def test_it_stops_when_its_parent_is_killed(folder):
    with holder(folder) as parent:
        assert query(parent.stdout.readline().strip(), "SELECT 1") == 1
        parent.kill()
    eventually(lambda: is_stopped(folder))


def test_one_left_running_is_taken_over(folder):
    with holder(folder) as parent:
        parent.stdout.readline()
        pid = server_pid(folder)
        (keeper,) = [child for child in psutil.Process(parent.pid).children() if child.pid != pid]
        keeper.kill()
        parent.kill()
    with embedded(folder):
        assert server_pid(folder) == pid
    assert is_stopped(folder)


def test_it_is_started_again_after_a_crash(folder):
    with embedded(folder) as url:
        pid = server_pid(folder)
        os.kill(pid, signal.SIGKILL)
        eventually(lambda: server_pid(folder) != pid and query(url, "SELECT 1"), ignoring=(Exception,))


def test_two_processes_share_one_server_until_the_last_leaves(tmp_path):
    with holder(tmp_path) as first, holder(tmp_path) as second:
        (url,) = {first.stdout.readline().strip(), second.stdout.readline().strip()}
        pid = server_pid(tmp_path)
        first.communicate()
        assert query(url, "SELECT 1") == 1
        assert server_pid(tmp_path) == pid
    assert (first.returncode, second.returncode) == (0, 0)
    assert is_stopped(tmp_path)


def test_an_ordinary_user_runs_it_as_themselves():
    uid = os.geteuid() or pwd.getpwnam("nobody").pw_uid
    find_binaries()
    with tempfile.TemporaryDirectory() as name:
        os.chown(name, uid, -1)
        with holder(name, *([] if os.geteuid() else [str(uid)])) as parent:
            assert query(parent.stdout.readline().strip(), "SELECT 1") == 1
            assert psutil.Process(server_pid(Path(name))).uids().real == uid


def test_a_data_folder_that_is_a_file_gets_a_clear_error(tmp_path):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(EmbeddedPostgresError, match=r"Cannot run Postgres in .*file"), embedded(tmp_path / "file"):
        pass
    assert (tmp_path / "file").read_text() == "mine"


def test_data_is_never_opened_by_another_major_version(monkeypatch):
    monkeypatch.setenv("GPULEDGER_POSTGRES", str(find_binaries()))
    with pytest.raises(EmbeddedPostgresError, match="version 99"):
        find_binaries(99)


@pytest.fixture
def bare_machine(monkeypatch):
    """No Postgres on PATH or in the usual places, and an empty cache."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        monkeypatch.setenv("PATH", name)
        monkeypatch.setenv("GPULEDGER_CACHE_DIR", name)
        monkeypatch.delenv("GPULEDGER_POSTGRES", raising=False)
        monkeypatch.setattr(binaries, "USUAL_PLACES", ())
        yield Path(name)


@pytest.mark.slow
def test_with_none_installed_it_installs_one_and_says_so(bare_machine, capfd):
    with embedded(bare_machine / "data") as url:
        assert query(url, "SHOW server_version").startswith(f"{binaries.DOWNLOADED}.")
        assert query(url, "SELECT extract(hour FROM timestamptz '2024-01-01Z' AT TIME ZONE 'Asia/Tokyo')") == 9
    assert "Installing conda-forge's build" in capfd.readouterr().err


@pytest.mark.slow
def test_a_download_with_another_hash_is_refused(bare_machine, monkeypatch):
    pins = {key: {min(files): "0" * 64} for key, files in json.loads(binaries.PINS.read_text()).items()}
    (bare_machine / "pins.json").write_text(json.dumps(pins))
    monkeypatch.setattr(binaries, "PINS", bare_machine / "pins.json")
    with pytest.raises(EmbeddedPostgresError, match="Could not install"):
        find_binaries()
