"""`run` in a cluster's line, with its limits of time and devices. The processes are real."""

import signal
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import psutil
import pytest

from gpuledger.sources.hosts import family, line, marks, no_shows, rivals
from ledger import Client
from ledger.core.model import runs
from tests.support.databases import fresh_database
from tests.support.machines import end, finish
from tests.support.replicas import Replica
from tests.support.tokens import ADMIN, WITH_TOKENS, as_admin, make_token
from tests.support.waiting import eventually

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")]


@pytest.fixture(scope="module")
def guarded(postgres):
    with fresh_database(postgres) as url, Replica(url, **WITH_TOKENS) as replica:
        yield as_admin(replica)


@pytest.fixture
def teams(machine_at, guarded):
    """A lab where each of two people has a token that is limited to a queue."""
    lab = machine_at(guarded.url, guarded.new_cluster(), ADMIN)
    lab.tokens = {}
    for name in "ab":
        lab.client.declare_queue(f"root.{name}")
        lab.tokens[name] = make_token(guarded, name, "user", cluster=lab.client.cluster, queue=f"root.{name}")["token"]
    return lab


def act_as(lab, name):
    lab.env["GPULEDGER_TOKEN"] = lab.tokens[name]
    return lab


@contextmanager
def frozen(process):
    process.send_signal(signal.SIGSTOP)
    eventually(lambda: psutil.Process(process.pid).status() == psutil.STATUS_STOPPED)
    yield
    time.sleep(family._LOOK_SECONDS)  # Its wait for a signal then runs out while it is suspended.
    process.send_signal(signal.SIGCONT)


def queues(client, id, user=None, **ask):
    labels = {runs.KIND: runs.RUN, runs.NODE: "lab", runs.SCOPE: "root"} | ({runs.USER: user} if user else {})
    client.ask(id, {"gpus": 2, "labels": labels, **ask})


@pytest.mark.parametrize("order", ["arrival", "fair"])
def test_one_persons_twenty_jobs_hold_up_the_lab_only_until_it_opts_in(lab, order):
    lab.client.set_line(order)
    for number in range(21):
        queues(lab.client, f"job-{number:02}", user="busy")
    line.take_turn(lab.client, "job-00", "lab", False, print)
    other = lab.run("other", "--wait", state="pending")
    said = other.stderr.readline()

    lab.client.release("job-00")

    if order == "arrival":
        assert "number 21, with 20 ahead in line for lab: job-01 (busy), job-02 (busy), job-03 (busy) and 17" in said
        assert line.take_turn(lab.client, "job-01", "lab", False, print).state == "allocated"
    else:
        assert "first in line" in said
        lab.reaches("other", "bound")
        with pytest.raises(line.NoCapacity):
            line.take_turn(lab.client, "job-01", "lab", False, print)


def test_until_the_lab_opts_in_a_limited_token_waits_only_for_its_own_queue(teams):
    teams.client.allocate("holder", {"gpus": 1})
    act_as(teams, "a").run("large", "--gpus", "2", "--wait", state="pending")

    assert "1 ahead in line" in teams.cli("run", "true").stderr
    assert act_as(teams, "b").cli("run", "--queue", "root.b", "true").returncode == 0


def test_a_token_limited_to_a_queue_runs_there_and_does_not_jump_the_line(teams):
    teams.client.set_line("fair")
    holder = act_as(teams, "b").run("holder")
    large = act_as(teams, "a").run("large", "--gpus", "2", "--wait", state="pending")
    small = act_as(teams, "b").run("small", "--wait", state="pending")
    ahead = teams.find("large").id

    assert small.stderr.readline().endswith(f"This is number 2, with 1 ahead in line for lab: {ahead}.\n")
    told = teams.cli("explain", "small").stdout
    assert f"waits for its turn, though there is room. It is number 2 in line for lab, behind {ahead}." in told
    assert (finish(holder), finish(large), finish(small)) == (0, 0, 0)
    granted = [(grant.name, grant.queue) for grant in teams.client.grants()]
    assert granted == [("holder", "root.b"), ("large", "root.a"), ("small", "root.b")]


def test_dead_and_suspended_waiters_that_a_token_may_not_read_do_not_hold_it_up(teams):
    teams.client.set_line("fair")
    teams.client.allocate("holder", {"gpus": 1, "queue": "root.b"})
    killed, suspended = (act_as(teams, "a").run(name, "--gpus", "2", "--wait", state="pending") for name in "ks")
    suspended.send_signal(signal.SIGSTOP)
    eventually(lambda: psutil.Process(suspended.pid).status() == psutil.STATUS_STOPPED)
    assert "1 ahead in line" in act_as(teams, "b").cli("run", "true").stderr

    end(killed.pid)

    assert teams.cli("run", "true").returncode == 0


def test_a_waiter_that_can_be_neither_read_nor_seen_is_passed_once_it_lets_its_turn_go_by(teams, guarded, monkeypatch):
    teams.client.set_line("fair")
    queues(teams.client, "dead", queue="root.a")
    looks = []
    monkeypatch.setattr(line, "sleep", looks.append)
    with Client(guarded.url, cluster=teams.client.cluster, token=teams.tokens["b"]) as limited:
        queues(limited, "next", queue="root.b")

        assert line.take_turn(limited, "next", "lab", False, print).state == "allocated"

    assert (teams.client.allocation("dead").state, len(looks)) == ("pending", no_shows.TURN_LOOKS)


def test_orphans_that_were_released_do_not_crowd_out_the_waiters_to_pass(lab, monkeypatch):
    monkeypatch.setattr(rivals, "MOST_PASSED", 1)
    queues(lab.client, "a-orphan", labels=marks.this_host().labels | {runs.KIND: runs.RUN, runs.NODE: "lab"})
    for id in ("passed", "unseen", "waiting"):
        queues(lab.client, id)
    looking = rivals.Rivals(lab.client, "waiting", print)
    looking.no_shows.passed.add("passed")
    looking.look([lab.client.allocation("a-orphan")])

    assert looking.look([]).due == ("unseen",)


def test_a_waiter_for_which_an_eviction_keeps_room_does_not_wait_for_those_ahead(lab):
    lab.client.allocate("victim", {"gpus": 2})
    for id in ("first", "favoured"):
        queues(lab.client, id)
    lab.client.evict("victim", 1, "preempted", by="favoured", reserve_seconds=600)
    lab.client.release("victim")

    assert [one.reserved for one in lab.client.line()] == [False, True]
    assert line.take_turn(lab.client, "favoured", "lab", False, print).state == "allocated"


def test_at_its_time_limit_the_command_and_all_that_it_started_are_ended(lab):
    script = "trap '' TERM; setsid sleep 600 </dev/null >/dev/null 2>&1 & echo $!; sleep 600"

    done = lab.cli("run", "--name", "job", "--time", "1s", "--grace-seconds", "0.2", "sh", "-c", script)

    assert done.returncode == 124 and "time of 0:00:01 is up" in done.stderr
    assert marks.inspect(int(done.stdout)) is None
    assert (lab.find("job").state, lab.find("job").reason) == ("released", "timeout")
    assert lab.cli("run", "--time", "1h", "sh", "-c", "exit 3").returncode == 3


def test_a_pipe_that_nobody_reads_does_not_keep_a_command_beyond_its_time(lab):
    lab.run("job", "--time", "1s", "--grace-seconds", "0.2", script="trap '' TERM; yes >&2")

    assert lab.reaches("job", "released").reason == "timeout"


def test_a_run_waits_for_the_device_that_it_names_and_leaves_the_other_to_later_ones(lab):
    holder = lab.run("holder", "--device", "GPU-b")
    particular = lab.run("particular", "--device", "1", "--wait", script="echo $CUDA_VISIBLE_DEVICES", state="pending")

    assert lab.cli("run", "sh", "-c", "echo $CUDA_VISIBLE_DEVICES").stdout == "GPU-a\n"
    finish(holder)
    printed, said = particular.communicate(timeout=60)
    assert printed == "GPU-b\n" and said.endswith("Its turn has come: starting on GPU-b.\n")


def test_a_share_by_memory_is_of_the_device_named(lab):
    lab.client.declare_node("lab", devices=[{"id": "GPU-a", "memory_mib": 80000}, {"id": "GPU-b", "memory_mib": 24000}])

    assert lab.cli("run", "--device", "GPU-a", "--gpu-memory-mib", "8000", "true").returncode == 0

    assert [(one.devices, one.grants[0].milli) for one in lab.client.grants()] == [(("GPU-a",), 100)]


@pytest.mark.parametrize(
    "options",
    ["--device 7", "--device 0 --device lab:0", "--device 0 --gpus 2", "--device 0 --model T4", "--time soon"],
)
def test_devices_and_times_that_could_never_do_are_refused_before_anything_is_asked(lab, options):
    done = lab.cli("run", "--wait", *options.split(), "true")

    assert done.returncode == 125 and "Traceback" not in done.stderr
    assert not list(lab.client.allocations())


def test_a_run_that_is_requeued_takes_its_gpu_again_and_an_eviction_that_it_missed_still_ends_it(teams):
    run = act_as(teams, "a").run("job", "--device", "1", "--grace-seconds", "2", script="trap '' TERM; echo; sleep 600")
    run.stdout.readline()
    id = teams.find("job").id

    teams.client.release(id, 1, requeue=True)

    again = teams.reaches("job", "bound")
    assert (again.attempt, again.devices) == (2, ("GPU-b",))
    with frozen(run):
        teams.client.evict(id, 2, "preempted")
        teams.client.release(id, 2, requeue=True)
    assert run.wait(60) == 128 + signal.SIGKILL
    ended = teams.find("job")
    assert (ended.state, ended.attempt, ended.reason) == ("released", 3, "preempted")


@pytest.mark.parametrize("may_adopt", [True, False])
def test_a_requeued_run_whose_gpu_was_taken_is_a_conflict_and_leaves_no_ask(teams, may_adopt):
    teams.env["GPULEDGER_TOKEN"] = ADMIN if may_adopt else teams.tokens["a"]
    run = teams.run("job", "--device", "0", script="echo $$; read line")
    teams.on_gpus(("GPU-a", int(run.stdout.readline())))
    with frozen(run):
        teams.client.release(teams.find("job").id, 1, requeue=True)
        teams.client.allocate("next", {"gpus": 1, "labels": {runs.KIND: runs.RUN}}, devices=["GPU-a"])

    teams.reaches("job", "bound" if may_adopt else "released")
    teams.env["GPULEDGER_TOKEN"] = ADMIN
    assert teams.cli("agent", "--once").returncode == 0

    assert [one.holders for one in teams.client.conflicts(open=True)] == [("next",)]
    assert not list(teams.client.line()) and finish(run) == 0


@pytest.mark.parametrize("reader", [True, False])
def test_the_requeued_ask_of_a_killed_run_is_passed_though_its_command_lives(teams, guarded, monkeypatch, reader):
    teams.client.set_line("fair")
    long_ago = datetime.now(UTC) - timedelta(hours=9)
    teams.client.adopt("old", node="lab", ask={"gpus": 1, "queue": "root.b"}, started_at=long_ago)
    teams.client.release("old")
    end(act_as(teams, "a").run("job", "--gpus", "2", script="sleep 600").pid)
    teams.client.release(teams.find("job").id, 1, requeue=True)
    teams.client.adopt("bypass", node="lab", ask={"gpus": 1})
    looks = []
    monkeypatch.setattr(line, "sleep", looks.append)
    with Client(guarded.url, cluster=teams.client.cluster, token=ADMIN if reader else teams.tokens["b"]) as client:
        labels = {runs.KIND: runs.RUN, runs.NODE: "lab", runs.SCOPE: "root"} | marks.this_host().labels
        queues(client, "next", queue="root.b", gpus=1, labels=labels)

        assert line.take_turn(client, "next", "lab", False, print).state == "allocated"

    assert len(looks) == no_shows.TURN_LOOKS
    assert teams.find("job").reason == ("expired" if reader else "requeued")


def test_a_waiter_is_told_whose_token_is_ahead_and_that_its_own_user_label_is_ignored(teams):
    teams.client.allocate("holder", {"gpus": 1})
    queues(teams.client, "first", user="alice", queue="root.a")

    said = act_as(teams, "a").cli("run", "-l", "user=somebody", "true").stderr

    asker = f"{teams.client.allocation('first').asked_by} as alice"
    assert "--label user=somebody is ignored" in said and f"first ({asker})" in said
    assert asker in teams.cli("line", "--csv").stdout.splitlines()[1].split(",")


def test_what_is_adopted_for_a_login_counts_against_it_and_no_label_of_a_users_own_does(teams, guarded):
    admin, ask = teams.client, {"gpus": 1, "queue": "root.a"}
    token = make_token(guarded, "rival", "user")["token"]
    now, hour = datetime.now(UTC), timedelta(hours=1)

    def hours():
        return {
            one.id: (round(one.asker_gpu_seconds / 3600), round(one.user_gpu_seconds / 3600)) for one in admin.line()
        }

    with (
        Client(guarded.url, cluster=admin.cluster, token=teams.tokens["a"]) as own,
        Client(guarded.url, cluster=admin.cluster, token=token) as rival,
    ):
        own.ask("own", ask | {"labels": {runs.USER: "disguise"}})
        rival.ask("shared", ask | {"labels": {runs.USER: "a"}})
        rival.ask("rival", ask | {"labels": {runs.USER: "rival"}})
        for id, device in (("bypass", "GPU-a"), ("late", "GPU-b")):
            times = {"started_at": now - 2 * hour, "ended_at": now if id == "late" else None}
            admin.adopt(id, node="lab", ask=ask | {"labels": {runs.USER: "a"}}, devices=[device], **times)
        assert list(hours().items()) == [("rival", (0, 0)), ("shared", (0, 4)), ("own", (4, 0))]
        admin.release("bypass")
        admin.adopt("shared", node="lab", devices=["GPU-a"])
        before = next(iter(admin.line(allocation="own"))).asker_gpu_seconds
        assert hours() == {"rival": (0, 0), "own": (4, 0)}
        admin.release("shared")

    ours, theirs = (next(iter(admin.line(allocation=id))).asker_gpu_seconds for id in ("own", "rival"))
    assert ours <= before and theirs > 0
