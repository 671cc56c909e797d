"""`node register`, `run` and `agent` with real processes, and a script in place of nvidia-smi."""

import csv
import os
import pty
import shlex
import signal
import sys

import psutil
import pytest

from gpuledger.sources.hosts import line, marks, no_shows, sweeping
from gpuledger.sources.hosts.agent import Agent
from tests.support.machines import end, finish
from tests.support.replicas import CHECKOUT, GPULEDGER
from tests.support.tokens import ADMIN, WITH_TOKENS, make_token
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")]


def test_registering_keeps_what_an_operator_set_and_a_failed_gpu_removes_nothing(lab):
    lab.client.declare_node("lab", labels={"room": "4"}, devices=[{"id": "GPU-a", "slots": 4}])
    assert lab.cli("node", "register").returncode == 0
    assert [(one.id, one.memory_mib, one.slots) for one in lab.client.devices()] == [
        ("GPU-a", 23034, 4),
        ("GPU-b", 23034, 1000),
    ]
    node = lab.client.node("lab")
    assert node.labels == {"room": "4"} and node.resources["cpu_milli"] == os.cpu_count() * 1000

    (lab.folder / "list").write_text("GPU 0: L4 (UUID: GPU-a)\nUnable to determine the device handle for GPU1\n")
    failed = lab.cli("node", "register", "--file", lab.folder / "list")
    assert failed.returncode == 2 and "line 2" in failed.stderr
    assert lab.client.node("lab") == node


def test_a_command_sees_its_gpus_and_its_exit_status_is_passed_on(lab):
    done = lab.cli("run", "--gpus", "2", "--", "sh", "-c", "echo $CUDA_VISIBLE_DEVICES; exit 7")
    assert (done.returncode, done.stdout, done.stderr) == (7, "GPU-a,GPU-b\n", "")
    (grant,) = lab.client.grants()
    assert (grant.name, grant.reason, grant.bound_at is None) == ("sh", "failed", False)


@pytest.mark.parametrize(
    "options", [("--gpus", "3", "--wait"), ("--node", "elsewhere"), ("--gpus", "many"), ("--queue", "root.no")]
)
def test_its_own_failure_is_125_and_starts_nothing(lab, options):
    done = lab.cli("run", *options, "--", "echo", "started")
    assert (done.returncode, done.stdout) == (125, "")
    assert "Traceback" not in done.stderr and not list(lab.client.allocations())


def test_runs_that_ask_for_memory_share_a_gpu(lab):
    lab.client.declare_node("lab", devices=[{"id": "GPU-a", "memory_mib": 24000}])
    lab.run("half", "--gpu-memory-mib", "12000")

    assert lab.cli("run", "--gpu-memory-mib", "6000", "--", "true").returncode == 0
    assert lab.cli("run", "--gpu-memory-mib", "6000", "--milli", "100", "--", "true").returncode == 0

    taken = [(one.grants[0].milli, one.physical_share) for one in lab.client.grants()]
    assert taken == [(500, 0.5), (250, 0.25), (100, 0.25)]


def test_a_run_that_asks_for_memory_takes_that_fraction_of_the_gpu_that_it_gets(lab):
    lab.client.declare_node("lab", devices=[{"id": "GPU-a", "memory_mib": 80000}, {"id": "GPU-b", "memory_mib": 24000}])

    assert lab.cli("run", "--gpu-memory-mib", "6000", "--", "true").returncode == 0
    lab.client.allocate("most", {"gpus": {"milli": 800, "memory_mib": 1000}}, devices=["GPU-b"])
    assert lab.cli("run", "--gpu-memory-mib", "6000", "--", "true").returncode == 0
    assert "takes whole GPUs" in lab.cli("run", "--gpu-memory-mib", "0", "--", "true").stderr
    lab.client.allocate("all", {"gpus": 1}, devices=["GPU-a"])
    assert "--wait" in lab.cli("run", "--gpu-memory-mib", "6000", "--", "true").stderr

    taken = [(*one.devices, one.grants[0].milli) for one in lab.client.grants() if one.name == "true"]
    assert taken == [("GPU-b", 250), ("GPU-a", 75), ("GPU-a", 1000)]


def test_the_manuals_docker_line_gives_two_gpus_as_one_field(lab):
    (lab.folder / "docker").write_text('#!/bin/sh\nwhile [ "$1" != --gpus ]; do shift; done; printf %s "$2"\n')
    (lab.folder / "docker").chmod(0o755)
    page = (CHECKOUT / "docs/how-to/shared-machines.md").read_text()
    (typed,) = (one for one in page.splitlines() if one.startswith("gpuledger run") and "docker" in one)

    # Docker reads the value as a line of CSV.
    assert list(csv.reader([lab.cli(*shlex.split(typed)[1:]).stdout])) == [["device=GPU-a,GPU-b"]]


def test_a_command_that_cannot_start_is_rolled_back(lab):
    assert lab.cli("run", "--", "no-such-program").returncode == 127
    assert lab.client.queue("root").totals.rolled_back == 1
    assert lab.find("no-such-program").state == "released"


def test_gpus_are_held_until_the_last_descendant_is_gone(lab):
    run = lab.run("daemon", script="setsid sleep 600 </dev/null >/dev/null 2>&1 & echo $!")
    daemon = int(run.stdout.readline())
    try:
        assert str(daemon) in run.stderr.readline()
        assert lab.find("daemon").state == "bound"
    finally:
        os.kill(daemon, signal.SIGKILL)
    assert run.wait(60) == 0
    assert lab.find("daemon").reason == "completed"


def test_a_child_that_the_shell_handed_down_is_not_waited_for(lab):
    logged = 'exec "$@" > >(cat)'
    run = lab.spawn("bash", "-c", logged, "bash", *GPULEDGER, "run", "sh", "-c", "(sleep 0.5; echo last) & exit 7")
    assert (run.wait(60), run.stdout.read()) == (7, "last\n")
    assert not lab.held()


def test_sigterm_reaches_what_a_shell_leaves_behind(lab):
    run = lab.run("job", script="sleep 600 & echo ready; wait")
    run.stdout.readline()
    run.terminate()
    assert run.wait(60) == 128 + signal.SIGTERM
    assert not lab.held()


def test_ctrl_c_arrives_once(lab):
    counter = (
        "import signal; signal.pthread_sigmask(signal.SIG_BLOCK, [2]); print(flush=True); signal.sigwait([2]);"
        "print('again' if signal.sigtimedwait([2], 1) else 'once')"
    )
    ours, theirs = pty.openpty()
    attach = "import fcntl, os, sys, termios; fcntl.ioctl(0, termios.TIOCSCTTY); os.execv(sys.argv[1], sys.argv[1:])"
    run = lab.spawn(sys.executable, "-c", attach, *GPULEDGER, "run", sys.executable, "-c", counter, stdin=theirs)
    run.stdout.readline()
    os.write(ours, b"\x03")
    assert (run.communicate(timeout=60)[0], run.returncode) == ("once\n", 0)
    os.close(ours), os.close(theirs)


def test_waiters_are_served_in_order_and_nobody_jumps_the_line(lab):
    first = lab.run("first")
    large = lab.run("large", "--gpus", "2", "--wait", state="pending")
    small = lab.run("small", "--wait", state="pending")
    assert "1 ahead in line" in small.stderr.readline()
    jumper = lab.cli("run", "--", "true")
    assert jumper.returncode == 125 and "2 ahead in line" in jumper.stderr

    finish(first)
    lab.reaches("large", "bound")
    assert (finish(large), finish(small)) == (0, 0)
    assert [grant.name for grant in lab.client.grants()] == ["first", "large", "small"]


def test_runs_that_start_together_on_free_gpus_all_get_them_without_waiting(lab, monkeypatch):
    for id in "ab":
        lab.client.ask(id, {"gpus": {}, "labels": {sweeping.KIND: sweeping.RUN, sweeping.NODE: "lab"}})
    monkeypatch.setattr(line, "sleep", lambda _: line.take_turn(lab.client, "a", "lab", False, print))

    line.take_turn(lab.client, "b", "lab", False, print)

    assert [grant.allocation for grant in lab.client.grants()] == ["a", "b"]


def waits_elsewhere(lab, id, **ask):
    elsewhere = {sweeping.KIND: sweeping.RUN, sweeping.NODE: "lab", marks.BOOT: "another"}
    lab.client.ask(id, {"gpus": 1, "labels": elsewhere, **ask})


def test_a_waiter_that_died_out_of_view_is_ended_once_it_has_let_its_turn_go_by(lab, monkeypatch):
    waits_elsewhere(lab, "dead", gpus=2)
    waits_elsewhere(lab, "next")
    looks = []
    monkeypatch.setattr(line, "sleep", looks.append)

    assert line.take_turn(lab.client, "next", "lab", False, print).state == "allocated"
    assert (lab.client.allocation("dead").reason, len(looks)) == ("expired", no_shows.TURN_LOOKS)


@pytest.mark.parametrize("obstacle", ["holder", "pause", "cordon", "resources", "selector"])
def test_a_waiter_out_of_view_keeps_its_place_while_it_could_not_start(lab, monkeypatch, obstacle):
    roomy = {"labels": {"room": "4"}, "resources": {"cpu_milli": 1}, "devices": [{"id": "x"}, {"id": "y"}]}
    lab.client.declare_node("other", **roomy)
    needs = {"resources": {"resources": {"cpu_milli": 1}}, "selector": {"node_selector": {"room": "4"}}}
    waits_elsewhere(lab, "first", gpus=2, **needs.get(obstacle, {}))
    waits_elsewhere(lab, "next")
    if obstacle == "holder":
        lab.client.allocate("holder", {"gpus": 1}, node="lab")
    elif obstacle == "pause":
        lab.client.pause()
    elif obstacle == "cordon":
        lab.client.set_node_status("lab", cordoned=True)
    monkeypatch.setattr(line, "LOOK_SECONDS", 0)
    monkeypatch.setattr(no_shows, "TURN_LOOKS", 1)

    with pytest.raises(line.NotYourTurn):
        line.take_turn(lab.client, "next", "lab", False, print)
    assert lab.client.allocation("first").state == "pending"


@pytest.mark.parametrize("needs", [{"resources": {"cpu_milli": 1}}, {"node_selector": {"room": "4"}}])
def test_in_the_fair_order_a_waiter_that_its_node_could_never_serve_is_passed_and_keeps_its_place(lab, needs):
    lab.client.set_line("fair")
    waits_elsewhere(lab, "first", gpus=2, **needs)
    waits_elsewhere(lab, "next")

    assert line.take_turn(lab.client, "next", "lab", False, print).state == "allocated"
    assert lab.client.allocation("first").state == "pending"


def test_a_waiter_that_takes_its_turn_at_the_last_moment_keeps_its_grant(lab, monkeypatch):
    waits_elsewhere(lab, "slow")
    seen = lab.client.allocation("slow")
    lab.client.allocate("slow")
    monkeypatch.setattr(no_shows, "TURN_LOOKS", 1)

    no_shows.NoShows(lab.client, print).look(["slow"], {"slow": seen})

    assert lab.client.allocation("slow").state == "allocated"


def test_a_waiter_that_needs_a_broken_gpu_keeps_no_other_idle(lab, monkeypatch):
    lab.client.allocate("holder", {"gpus": 1}, devices=["GPU-a"])
    for id, count in (("large", 2), ("small", 1)):
        lab.client.ask(id, {"gpus": {"count": count}, "labels": {sweeping.KIND: sweeping.RUN, sweeping.NODE: "lab"}})
    monkeypatch.setattr(line, "LOOK_SECONDS", 0)
    with pytest.raises(line.NotYourTurn):
        line.take_turn(lab.client, "small", "lab", False, print)

    lab.client.set_device_health("GPU-a", False)

    assert line.take_turn(lab.client, "small", "lab", False, print).devices == ("GPU-b",)


def test_a_waiter_that_is_over_quota_suspended_or_gone_holds_nobody_up(lab):
    lab.client.declare_queue("root.none", max={"gpu_milli": 0})
    lab.run("holder")
    over_quota = lab.run("over-quota", "--queue", "root.none", "--wait", state="pending")
    suspended = lab.run("suspended", "--gpus", "2", "--wait", state="pending")
    killed = lab.run("killed", "--gpus", "2", "--wait", state="pending")
    end(killed.pid)
    suspended.send_signal(signal.SIGSTOP)
    eventually(lambda: psutil.Process(suspended.pid).status() == psutil.STATUS_STOPPED)

    assert lab.cli("run", "--", "true").returncode == 0
    over_quota.terminate()
    assert over_quota.wait(60) == 128 + signal.SIGTERM
    assert [lab.find(name).reason for name in ("killed", "over-quota", "suspended")] == ["orphaned", "withdrawn", None]


@pytest.mark.parametrize("sweeper", [("run", "--gpus", "0", "true"), ("agent", "--once")])
def test_what_a_killed_run_left_is_freed_but_never_while_a_process_lives(lab, sweeper):
    run = lab.run("job", script="env -i setsid sleep 600 </dev/null >/dev/null 2>&1 & echo $$ $!")
    shell, survivor = map(int, run.stdout.readline().split())
    try:
        eventually(lambda: marks.inspect(shell) is None and psutil.Process(survivor).name() == "sleep")
        end(run.pid)
        assert lab.cli(*sweeper).returncode == 0
        assert lab.find("job").state == "bound"
    finally:
        end(survivor)
    assert lab.cli(*sweeper).returncode == 0
    assert lab.find("job").reason == "orphaned"


def test_a_run_is_freed_after_a_reboot_but_not_from_where_its_processes_cannot_be_seen(lab):
    here = sweeping.labels_of(sweeping.RUN, "lab", "someone-else", 1)
    cases = {"here": {}, "rebooted": {marks.BOOT: "0"}, "elsewhere": {marks.BOOT: "0", marks.MACHINE: "0"}}
    views = {id: lab.client.ask(id, {"labels": here | labels}).result for id, labels in cases.items()}

    def orphans(census):
        return [id for id, view in views.items() if sweeping.is_orphaned(view, census)]

    assert orphans(marks.Census()) == ["here", "rebooted"]
    assert orphans(marks.Census(hidden=True)) == orphans(marks.Census(complete=False)) == ["rebooted"]


@pytest.mark.skipif(os.getuid() != 0, reason="only root can be a second user")
def test_another_user_sees_the_mark(lab):
    lab.run("job")
    look = "import os; from gpuledger.sources.hosts.marks import census; os.setuid(65534); print(*census().runs)"
    assert lab.find("job").id in lab.spawn(sys.executable, "-c", look).communicate()[0].split()


def test_a_mistaken_release_is_put_right_and_an_eviction_stops_the_command(lab):
    run = lab.run("job", "--grace-seconds", "0.2", script="trap '' TERM; echo ready; sleep 600")
    run.stdout.readline()
    lab.client.release(lab.find("job").id)
    revived = lab.reaches("job", "bound")
    lab.client.evict(revived.id, revived.attempt, "preempted")
    assert run.wait(60) == 128 + signal.SIGKILL
    assert (lab.find("job").state, lab.find("job").reason) == ("released", "preempted")


def test_users_with_their_own_tokens_share_a_machine_and_a_command_outlives_an_outage(machine_at, start_replica):
    replica = start_replica(**WITH_TOKENS)
    lab = machine_at(replica.url, "default", ADMIN)
    lab.client.declare_queue("root.b")
    lab.env["GPULEDGER_TOKEN"] = make_token(replica, "a", "user")["token"]
    killed = lab.run("killed")
    os.killpg(killed.pid, signal.SIGKILL)
    eventually(lambda: lab.find("killed").id not in marks.census().runs)

    lab.env["GPULEDGER_TOKEN"] = make_token(replica, "b", "user")["token"]
    assert "may not release it" in lab.cli("run", "--gpus", "2", "true").stderr
    lab.env["GPULEDGER_TOKEN"] = make_token(replica, "c", "user", cluster="default", queue="root.b")["token"]
    run = lab.run("job", "--queue", "root.b")
    replica.kill()
    replica.start()
    assert finish(run) == 0
    assert lab.find("job").reason == "completed"


def test_the_agent_adopts_what_bypassed_the_ledger_until_it_is_gone(lab):
    run = lab.run("job", script="echo $$; read line")
    granted, (mine,) = int(run.stdout.readline()), lab.find("job").devices
    (other,) = {"GPU-a", "GPU-b"} - {mine}
    strays = [lab.spawn("sleep", "600").pid for _ in range(2)]
    lab.on_gpus((mine, granted), (other, strays[0]), (other, strays[1]))
    agent = lab.spawn(*GPULEDGER, "agent", "--interval-seconds", "0.1", "--queue", "root.unaccounted")
    adopted = lab.reaches("sleep", "bound")
    assert (adopted.devices, adopted.queue, adopted.conflicted) == ((other,), "root.unaccounted", False)
    agent.terminate()
    assert agent.wait(60) == 0 and len(lab.held()) == 2

    lab.on_gpus((mine, granted), (mine, strays[0]))
    assert lab.cli("agent", "--once").returncode == 0
    assert lab.client.allocation(adopted.id).state == "released"
    (conflict,) = lab.client.conflicts(open=True)
    assert (conflict.devices, conflict.holders) == ((mine,), (lab.find("job").id,))

    (lab.folder / "processes").unlink()
    assert lab.cli("agent", "--once").returncode == 2
    assert len(lab.held()) == 2, "a failing nvidia-smi is no sign that anything has ended"


SPLIT = """GPU 0: NVIDIA A30 (UUID: GPU-a)
  MIG 2g.12gb Device 0: (UUID: MIG-half)
  MIG 1g.6gb Device 1: (UUID: MIG-quarter)
GPU 1: L4 (UUID: GPU-b)
"""


def test_an_instance_is_registered_with_its_part_unless_an_operator_set_one(lab):
    (lab.folder / "list").write_text(SPLIT)
    lab.client.declare_node("lab", devices=[{"id": "GPU-a"}, {"id": "MIG-half", "parent": "GPU-a", "part": 0.6}])

    assert lab.cli("node", "register").returncode == 0

    assert {one.id: one.part for one in lab.client.devices() if one.parent} == {"MIG-half": 0.6, "MIG-quarter": 0.25}


@pytest.mark.parametrize(
    ("gpu", "visible", "expected"),
    [
        ("GPU-a", "MIG-quarter", ("MIG-quarter", False, 0.25)),
        ("GPU-a", "0", ("GPU-a", True, 1)),
        ("GPU-b", "1", ("GPU-b", False, 1)),
    ],
)
def test_a_bypasser_whose_instance_was_not_seen_is_assumed(lab, monkeypatch, gpu, visible, expected):
    (lab.folder / "list").write_text(SPLIT)
    monkeypatch.setenv("PATH", lab.env["PATH"])
    lab.env["CUDA_VISIBLE_DEVICES"] = visible
    stray = lab.spawn("sh", "-c", "echo; read line")
    stray.stdout.readline()
    lab.on_gpus((gpu, stray.pid))
    agent = Agent(lab.client, "lab", "root", (), print)

    agent.keep_registered()
    agent.adopt_bypassers()
    agent.adopt_bypassers()

    assert [(*one.devices, one.assumed, one.physical_share) for one in lab.client.grants()] == [expected]


def test_the_agent_declares_its_node_at_first_and_then_only_when_it_differs(lab, monkeypatch):
    monkeypatch.setenv("PATH", lab.env["PATH"])
    sent, declare = [], lab.client.declare_node
    monkeypatch.setattr(lab.client, "declare_node", lambda id, **fields: sent.append(id) or declare(id, **fields))
    assert lab.cli("node", "register").returncode == 0
    agent = Agent(lab.client, "lab", "root", (), print)

    agent.keep_registered()
    agent.keep_registered()
    assert sent == ["lab"]

    declare("lab")
    agent.keep_registered()
    assert lab.client.node("lab").devices == ("GPU-a", "GPU-b")
