"""`gpuledger demo`, checked against the ledger that it leaves running."""

import os
import re
import signal
import socket
import subprocess
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from gpuledger.demo import replicas, week
from gpuledger.errors import CheckFailed
from ledger import Client
from tests.support.replicas import CHECKOUT, GPULEDGER
from tests.support.waiting import eventually

pytestmark = pytest.mark.slow


def test_the_week_is_the_same_each_time_and_has_every_kind_of_trouble():
    end = datetime(2026, 1, 8, tzinfo=UTC)
    commands = week.generate(end)
    assert commands == week.generate(end)
    assert (commands[0].time, commands[-1].time) == (end - timedelta(days=7), end)
    assert {"Rollback", "Evict", "Adopt", "AllocateGang", "SetDeviceHealth"} <= {type(one).__name__ for one in commands}


def test_a_port_that_is_taken_is_said_before_anything_starts():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = subprocess.run([*GPULEDGER, "demo", "--port", port], cwd=CHECKOUT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "") and port in done.stderr


def test_another_server_that_took_the_port_is_not_mistaken_for_a_replica(server, database_url, tmp_path):
    replica = replicas.Replica("B", int(server.url.rpartition(":")[2]), database_url, "t" * 32, tmp_path)
    replica.start()
    try:
        with pytest.raises(CheckFailed, match="did not start"):
            replica.wait_ready()
    finally:
        replica.kill()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", [signal.SIGTERM, pytest.param(signal.SIGKILL, marks=pytest.mark.slow)])
def test_the_demo_does_what_it_tells_and_leaves_no_process_behind(tmp_path, ending):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    env = os.environ | {"TMPDIR": str(scratch), "XDG_STATE_HOME": str(tmp_path), "GPULEDGER_DATA_DIR": "/not/this"}
    with subprocess.Popen(
        [*GPULEDGER, "demo", "--port", "0"], cwd=CHECKOUT, env=env, stdout=subprocess.PIPE, text=True
    ) as demo:
        try:
            told = ""
            while "Ctrl-C" not in told:
                told += (line := demo.stdout.readline())
                assert line, told
            url, token = re.search(r"(http://\S+)/sign-in#(\S+)", told).groups()
            with Client(url, token=token) as client:
                first, second = client.terms()
                assert first.leader != second.leader == url
                assert [event.type for event in client.events(allocation="evaluate")][-2:] == [
                    "allocation.rolled_back",
                    "allocation.undone",
                ]
                assert not list(client.events(allocation="rival")) and "device_busy" in told
                assert f"All {next(iter(client.events(type='allocation.ran'))).seq - 1:,} events" in told
                [closing] = client.events(type="statement.closed")
                assert f"{client.statement(closing.data['id']).total} USD in all" in told
                assert not [one for one in client.state().allocations if one.state in ("allocated", "binding")]
            assert not psutil.pid_exists(int(re.search(r"kill -9 (\d+)", told)[1]))
            hinted = [*GPULEDGER, "allocate", "mine", "--gpus", "2", "--url", url]
            assert subprocess.run(hinted, cwd=CHECKOUT, env=env, capture_output=True).returncode == 0
            started = psutil.Process(demo.pid).children(recursive=True)
        finally:
            demo.send_signal(ending)
    eventually(lambda: all(map(has_ended, started)))
    if ending == signal.SIGTERM:
        assert demo.returncode == 0 and not list(scratch.iterdir())
