"""What the watcher makes of looks that a real Slurm gives only rarely, against a real server."""

import asyncio
import time

import pytest

from gpuledger.sources.mirror import Mirror
from gpuledger.sources.slurm import gres, labels
from gpuledger.sources.slurm.live import accounting, recorder
from gpuledger.sources.slurm.live.controller import Look, Waiting
from gpuledger.sources.slurm.live.diff import differences
from gpuledger.sources.slurm.live.recorder import Recorder
from gpuledger.sources.slurm.nodes import SlurmNode, parse_nodes
from gpuledger.sources.slurm.recorded import Recorded
from gpuledger.sources.slurm.runs import Owner, Run, Runs
from gpuledger.sources.slurm.times import DAY, instant
from ledger import AsyncClient, Client, Device
from ledger.core.state.from_views import state_of
from tests.sources.slurm.exports import T0, USUAL, job, scontrol, table
from tests.support.in_process_command_line import InProcessCommandLine

OWNER = Owner("vision", "u1", "gpu", "normal")
NODES = {name: SlurmNode("gpu:a100:4", "IDLE", tres="gres/gpu=4") for name in ("n1", "n2")}


def run(id, cards="n1=gpu:a100:1(IDX:0)", start=0, end=None, submit=None, nodes="n1", gpus=1):
    times = (T0 + (start if submit is None else submit), T0 + start, None if end is None else T0 + end)
    return Run(str(id), *times, nodes, gres.of_job(f"gres/gpu={gpus}"), OWNER, "train", "completed", cards)


def waits(id, tres="gres/gpu=1", nodes=1):
    return Waiting(str(id), T0, nodes, gres.of_job(tres), OWNER, "train")


class Watched:
    def __init__(self, runner, url, cluster, client):
        self._runner, self.client, self.cli = runner, client, InProcessCommandLine(url, cluster)
        self._async = AsyncClient(url, cluster=cluster)
        self._mirror, self._recorder = Mirror(self._async), None

    def sees(self, *jobs, nodes=NODES, accounted=True, changing=()):
        look = Look(nodes, [one for one in jobs if isinstance(one, Waiting)], changing=set(changing))
        for one in (one for one in jobs if isinstance(one, Run)):
            look.finished.add(one) if one.end else look.running.append(one)
        self._runner.run(self._round(look, accounted))
        return look

    async def _round(self, look, accounted):
        if self._recorder is None:
            await self._mirror.load()
            self._following = asyncio.create_task(self._mirror.run())
            self._recorder = Recorder(self._async, self.client, self._mirror, {})
        await self._recorder.catch_up()
        await self._recorder.record_past(look, look.finished)
        await self._recorder.record_present(look, look.finished, accounted=accounted)

    def imports(self, *jobs, columns=USUAL, nodes=None):
        nodes.write_text(scontrol(n1="gpu:a100:4", n2="gpu:a100:4"))
        self.cli("import", "sacct", "-", "--tz", "UTC", "--nodes", nodes, input=table(*jobs, columns=columns))

    def held(self):
        return {one.id.split("-")[1] + "@" + one.node: one.devices for one in self.client.allocations(state="held")}

    def seconds(self):
        return sum(row.gpu_seconds for row in self.client.usage("queue", until=instant(T0 + 1000)))

    def differences(self, look):
        return [one.code for one in differences(look, state_of(self.client.state()), Recorded(Runs()))]


@pytest.fixture
def watched(server, cluster):
    with Client(server.url, cluster=cluster) as client, asyncio.Runner() as runner:
        yield (watched := Watched(runner, server.url, cluster, client))
        if watched._recorder:
            watched._following.cancel()
        runner.run(watched._async.__aexit__(None, None, None))


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(recorder, "ASK_PATIENCE_SECONDS", 0)
    monkeypatch.setattr(recorder, "RUN_PATIENCE_SECONDS", 0)


def test_a_look_that_shows_nothing_new_writes_nothing(watched):
    jobs = (run(1), run(2, "n[1-2]=gpu:a100:1(IDX:3)", nodes="n[1-2]", gpus=2), waits(3), waits(4, "gres/gpu=5", 2))
    watched.sees(*jobs)
    seq = watched.client.status().seq

    look = watched.sees(*jobs)

    assert watched.client.status().seq == seq and watched.differences(look) == []
    assert [one.gpus.count for one in watched.client.allocations(state="pending")] == [1, 3, 2]


def test_a_job_waits_for_the_end_of_the_last_on_its_card_and_is_no_conflict(watched):
    watched.sees(run(1))
    watched.sees(run(2, start=50), accounted=False)
    assert watched.held() == {"1@n1": ("n1-gpu0",)}

    watched.sees(run(1, end=50), run(2, start=50))

    assert watched.held() == {"2@n1": ("n1-gpu0",)}
    assert watched.seconds() == 1000 and not list(watched.client.conflicts())


def test_a_run_whose_end_slurm_never_tells_is_billed_only_as_far_as_it_was_seen(watched, impatient, tmp_path):
    watched.imports(job(1, 0, None), job(2, 70, None), nodes=tmp_path / "nodes")
    second = run(2, "n1=gpu:a100:1(IDX:1)", start=70)
    watched.sees(second, accounted=False)
    watched.sees(second, changing=["1"])
    assert len(watched.held()) == 2

    watched.sees(second)

    [lost] = watched.client.grants(open=False)
    assert (lost.reason, lost.ended_at) == ("end_unknown", instant(T0 + 70))


def test_a_job_that_was_released_while_it_runs_is_held_again(watched):
    watched.sees(run(1))
    watched.client.release(f"slurm-1-{T0}", ended_at=instant(T0 + 10))

    watched.sees(run(1))
    watched.sees(run(1, end=100))

    assert watched.held() == {} and watched.seconds() == 100


@pytest.mark.parametrize("end", [None, 1000])
def test_a_run_is_recorded_although_its_ask_was_given_up(watched, impatient, end):
    watched.sees(waits(1))
    watched.sees()
    assert watched.client.allocation(f"slurm-1-{T0}").reason == "cancelled"

    for _ in range(2):
        watched.sees(run(1, start=900, end=end, submit=0))

    assert watched.seconds() == 100


def test_an_import_ends_the_ask_of_a_job_that_has_run(watched, tmp_path):
    watched.sees(waits(1, "gres/gpu:a100=1"), waits(2, "gres/gpu=2", 2))
    both = (job(1, 5, 15, submit=0), job(2, 5, 15, "n[1-2]", "gpu=2", submit=0))

    watched.imports(*both, nodes=tmp_path / "nodes")
    watched.sees(run(1, "", 5, 15, 0), run(2, "", 5, 15, 0, "n[1-2]", 2))

    assert watched.seconds() == 30 and not list(watched.client.allocations(state="pending"))


@pytest.mark.parametrize("columns", [USUAL, USUAL.replace("Submit|", "")])
def test_an_imports_guess_is_corrected_from_its_start(watched, tmp_path, columns):
    watched.imports(job(1, 0, None, "n[1-2]", "gpu=4", submit=-9), columns=columns, nodes=tmp_path / "nodes")
    truth = run(1, "n1=gpu:a100:3(IDX:1-3);n2=gpu:a100:1(IDX:2),gpu:h100:0(IDX:)", 0, None, -9, "n[1-2]", 4)

    watched.sees(truth)

    assert watched.held() == {"1@n1": ("n1-gpu1", "n1-gpu2", "n1-gpu3"), "1@n2": ("n2-gpu2",)}
    assert [(one.assumed, one.granted_at) for one in watched.client.grants()] == [(False, instant(T0))] * 2
    truth.end = T0 + 10
    watched.sees(truth)
    assert watched.seconds() == 40 and [one.state for one in watched.client.applications()] == ["completed"]


def test_a_card_takes_the_type_that_a_job_finds_at_its_index(watched):
    nodes = {"n1": SlurmNode("gpu:3g.20gb:2,gpu:1g.5gb:2", "MIXED", tres="gres/gpu=4")}

    watched.sees(run(1, "n1=gpu:1g.5gb:1(IDX:1)"), run(2, "n1=gpu:3g.20gb:1(IDX:2)"), nodes=nodes)
    watched.sees(run(1, "n1=gpu:1g.5gb:1(IDX:1)"), run(2, "n1=gpu:3g.20gb:1(IDX:2)", end=9), nodes=nodes)

    assert [one.model for one in watched.client.devices()] == ["3g.20gb", "1g.5gb", "3g.20gb", "1g.5gb"]
    shares = [(one.assumed, round(one.physical_share, 2)) for one in watched.client.grants()]
    assert sorted(shares) == [(False, 0.14), (False, 0.43)]


@pytest.mark.parametrize(("since", "card", "assumed"), [(None, "GPU-a", True), (1, "GPU-b", True), (0, "GPU-b", False)])
def test_a_uuid_is_a_guess_unless_the_agent_vouches_for_the_order_at_that_time(watched, since, card, assumed):
    order = {} if since is None else {labels.ORDER: "GPU-b,GPU-a", labels.ORDER_SINCE: str(T0 + since)}
    devices = [Device("GPU-a", 0, "NVIDIA A100"), Device("GPU-b", 1, "NVIDIA A100")]
    watched.client.declare_node("n1", devices=devices, labels={"rack": "r1"} | order)

    watched.sees(run(1), nodes={"n1": SlurmNode("gpu:a100:2", "MIXED", tres="gres/gpu=2")})

    [grant], node = watched.client.grants(), watched.client.node("n1")
    assert (grant.devices, grant.assumed) == ((card,), assumed)
    assert (node.devices, node.labels["rack"]) == (("GPU-a", "GPU-b"), "r1")


def test_a_guess_by_index_makes_no_conflict(watched):
    watched.client.declare_node("n1", devices=[Device(f"GPU-{index}", index) for index in range(4)])
    watched.client.allocate("other", {"gpus": 1}, devices=["GPU-0"])

    look = watched.sees(run(1))

    assert watched.client.allocation(f"slurm-1-{T0}").devices == ("GPU-1",)
    assert not list(watched.client.conflicts()) and watched.differences(look) == ["foreign"]


def test_a_status_that_an_operator_set_stays_and_a_node_that_has_left_is_missing(watched):
    watched.sees()
    watched.client.set_node_status("n1", cordoned=True, reason="mine")

    watched.sees(nodes={"n1": NODES["n1"]})

    assert [(one.cordoned, one.missing, one.reason) for one in watched.client.nodes()] == [
        (True, False, "mine"),
        (False, True, "slurm: removed"),
    ]


def test_gres_that_accounting_does_not_track_is_reported(watched):
    text = "NodeName=n1\n   Gres=gpu:t4:2,shard:8\n   State=IDLE*\n   CfgTRES=cpu=4,gres/gpu=2\n   Reason=a b [u@12]\n"

    look = watched.sees(nodes=parse_nodes(text.splitlines(), "nodes"))

    assert watched.differences(look) == ["untracked"]
    assert (watched.client.node("n1").missing, watched.client.node("n1").reason) == (True, "slurm: a b")


def test_a_share_is_of_its_own_cards_count_where_slurm_tells_it(watched):
    nodes = {"n1": SlurmNode("gpu:a100:2,shard:12", "MIXED", tres="gres/gpu=2,gres/shard=12")}
    jobs = [run(id, f"n1=shard:4({cards})") for id, cards in enumerate(["4/8,0/4", "4/8,0/4", "0/8,4/4"])]
    for one in jobs:
        one.gres = gres.of_job("gres/shard=4")

    watched.sees(*jobs, nodes=nodes)

    assert [(one.physical_share, one.conflicted) for one in watched.client.grants()] == [
        (0.5, False),
        (0.5, False),
        (1, False),
    ]


def test_a_missed_run_is_not_guessed_onto_the_card_of_one_that_still_runs(watched):
    watched.sees(run(1, start=5), run(2, "", start=0, end=20))

    assert [one.devices for one in watched.client.grants()] == [("n1-gpu1",), ("n1-gpu0",)]


def test_an_ask_follows_the_number_of_nodes_that_its_job_wants(watched):
    for nodes in (1, 2, 1):
        look = watched.sees(waits(1, "gres/gpu=4", nodes))

    assert [one.gpus.count for one in watched.client.allocations(state="pending")] == [4]
    assert watched.differences(look) == []


def test_catching_up_begins_before_the_last_run_however_long_ago(watched):
    now = int(time.time())
    assert accounting.last_recorded(watched.client, now, watched=False) == now
    start = now - 40 * DAY - T0
    watched.sees(run(1, start=start, end=start + 30 * DAY))

    assert 0 <= T0 + start - accounting.last_recorded(watched.client, now, watched=True) <= DAY


@pytest.mark.parametrize(
    ("comment", "known"),
    [
        (f"paid gpus@{T0};n1=gpu:a100:1(IDX:3) in full", True),
        (f"gpus@{T0 - 1};n1=gpu:a100:1(IDX:3)", False),
        ("n1=gpu:a100:1(IDX:1);n1=gpu:a100:1(IDX:3)", False),
    ],
)
def test_indexes_of_another_run_or_of_several_jobs_are_not_believed(watched, tmp_path, comment, known):
    watched.imports(job(1, AdminComment=comment), nodes=tmp_path / "nodes")

    [grant] = watched.client.grants()
    assert (grant.devices == ("n1-gpu3",), grant.assumed) == (known, not known)
