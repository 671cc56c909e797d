"""`gpuledger import sacct` against a real server."""

import pytest

from gpuledger.sources import sending
from gpuledger.sources.slurm.times import instant
from ledger import Client, Device, NotFound
from tests.sources.slurm.exports import T0, USUAL, job, scontrol, table
from tests.support.in_process_command_line import InProcessCommandLine

NODES = scontrol(n1="gpu:a100:4", n2="gpu:a100:2(S:0),gpu:h100:2(S:1)", n3="gpu:t4:2,shard:t4:8", login="(null)")


@pytest.fixture
def cli(server, cluster):
    return InProcessCommandLine(server.url, cluster)


@pytest.fixture
def load(cli, tmp_path):
    def load(*jobs, nodes=NODES, columns=USUAL, options=("--tz", "UTC"), exits=0):
        (tmp_path / "nodes").write_text(nodes or "")
        given = (*options, *(("--nodes", tmp_path / "nodes") if nodes else ()))
        return cli("import", "sacct", "-", *given, input=table(*jobs, columns=columns), exits=exits)

    return load


def usage(client, by, of="gpu_seconds"):
    return {row.key[by]: getattr(row, of) for row in client.usage(by)}


def places(client):
    return {grant.allocation.split("-")[1] + "@" + grant.node: grant.devices for grant in client.grants()}


def test_every_kind_of_job_is_billed_once(load, client):
    result = load(
        job(1, tres="gpu:a100=2 gpu=2", submit=-60),
        job("1.batch", tres="gpu:a100=2 gpu=2"),
        job(2, 0, 10, "n[1-2]", "gpu:a100=4 gpu=4", Account="speech"),
        job("3_0", 0, 7, "n2", "gpu:h100=1", State="PREEMPTED"),
        job("3_0", 20, 33, "n2", "gpu:h100=1", submit=7),
        job(4, 0, 100, "n3", "shard=3"),
        job(5, 0, 100, "n3", "shard=2"),
        job("6+0", 100, 100, "n3", "gpu:t4=1", State="FAILED"),
    )

    assert usage(client, "model") == {"a100": 240, "h100": 20, "t4": 125}
    assert usage(client, "queue") == {"root.vision": 345, "root.speech": 40}
    assert "7 new runs" in result.stdout and "GPU-hours: 0.1069" in result.stdout
    first = client.allocation(f"slurm-1-{T0 - 60}")
    assert first.labels == {"user": "u1", "partition": "gpu", "qos": "normal"}
    assert (first.name, first.assumed, first.reason, first.asked_at) == ("train", True, "completed", instant(T0 - 60))
    assert {grant.node for grant in client.grants(application=f"slurm-2-{T0}")} == {"n1", "n2"}
    assert client.allocation(f"slurm-6.0-{T0 + 100}").reason == "failed"
    assert [node.id for node in client.nodes()] == ["n1", "n2", "n3"]


def test_runs_at_the_same_time_are_guessed_onto_different_cards(load, client):
    load(job(1, tres="gpu=2"), job(2, 1, 50, tres="gpu=2"), job(3, 50, 60))

    assert places(client) == {"1@n1": ("n1-gpu0", "n1-gpu1"), "2@n1": ("n1-gpu2", "n1-gpu3"), "3@n1": ("n1-gpu2",)}


def test_a_job_on_several_nodes_gets_no_more_of_one_than_it_has(load, client):
    result = load(job(1, nodes="n[1-2]", tres="gpu:a100=6"), job(2, 200, 300, "n[1-2]", "gpu:a100=3"))

    assert {place: len(ids) for place, ids in places(client).items()} == {"1@n1": 4, "1@n2": 2, "2@n1": 2, "2@n2": 1}
    assert "1 run's GPUs on each of its nodes" in result.stdout


def test_without_nodes_they_are_inferred_and_none_is_declared(load, client):
    result = load(job(1), job(2), job(3, 100, 200), job(4, nodes="n[4-5]", tres="gpu:a=2 gpu:b=2"), nodes=None)

    assert "n1, n4, n5 are inferred" in result.stderr
    assert usage(client, "device")["n1-gpu0"] == 200
    assert {(grant.node, share.model) for grant in client.grants() for share in grant.grants} == {
        ("n1", None),
        ("n4", "a"),
        ("n5", "b"),
    }
    assert list(client.nodes()) == []


def test_shards_wait_until_their_node_is_known(load, client):
    assert "Import again with --nodes" in load(job(1, nodes="n3", tres="shard=1"), nodes=None).stderr
    assert usage(client, "model") == {}

    load(job(1, nodes="n3", tres="shard=1"))
    load(job(2, nodes="n3", tres="shard=6"), nodes=None)

    assert usage(client, "model") == {"t4": 25 + 150}


def test_parts_of_cards_are_billed_as_such(load, client):
    nodes = scontrol(n1="gpu:a100_3g.20gb:2", n2="gpu:2,mps:200", n3="gpu:1,shard:3")

    result = load(job(1, 0, 70), job(2, nodes="n2", tres="mps=30"), job(3, nodes="n3", tres="shard=2"), nodes=nodes)

    assert usage(client, "node", "physical_gpu_seconds") == {"n1": 30, "n2": 30, "n3": 66.6}
    assert "1 run's shares, rounded down" in result.stdout


def test_devices_are_known_where_the_comment_agrees_with_the_run(load, client):
    comment = "n1=gpu:a100:2(IDX:1,3)"

    load(job(1, tres="gpu=2", AdminComment=comment), job(2, nodes="n2", tres="gpu=2", AdminComment=comment))

    assert places(client)["1@n1"] == ("n1-gpu1", "n1-gpu3")
    assert {grant.node: grant.assumed for grant in client.grants()} == {"n1": False, "n2": True}


def test_a_declared_node_is_left_as_it_is_and_lends_its_devices(load, client):
    cards = [Device("GPU-b", 0, "NVIDIA A100-SXM4-40GB"), Device("GPU-a", 1, "NVIDIA A10")]
    client.declare_node("n1", devices=cards, labels={"rack": "7"})
    client.allocate("live", ask={"gpus": 2})
    before = client.state().digest

    load(
        job(1, tres="gpu:a10=1"),
        job(2, tres="gpu:a100=1", AdminComment="n1=gpu:a100:1(IDX:0)"),
        job(3, tres="gpu:v100=1"),
        nodes=None,
    )

    assert client.state().digest == before
    runs = [grant for grant in client.grants() if grant.ended_at]
    assert [(run.devices, run.grants[0].model, run.assumed) for run in runs] == [
        (("GPU-a",), "NVIDIA A10", True),
        (("GPU-b",), "NVIDIA A100-SXM4-40GB", True),
        (("n1-gpu2",), "v100", True),
    ]


def test_the_same_runs_add_nothing_whatever_the_export_tells_of_them(load, client):
    jobs = (job(1, submit=-9), job(2, nodes="n[1-2]", tres="gpu=3"), job(3, 5, None), job(4, 9, 9), job(5, 200, 200))
    load(*jobs)
    seq = client.status().seq

    assert "5 runs that were there already" in load(*jobs).stdout
    load(*jobs[1:], nodes=None)
    load(*jobs, columns="JobID|Account|Start|End|NodeList|AllocTRES")
    assert "1 run that was there with other times" in load(job(1, 10, 100, submit=-9)).stdout

    assert client.status().seq == seq


@pytest.mark.parametrize("nodes", [NODES, None])
def test_the_next_export_ends_what_was_running(load, client, nodes):
    four = {"nodes": "n[1-2]", "tres": "gpu:a100=4"}
    load(job(1, 0, None, **four), job(2, 0, None, tres="gpu:a100=2"), nodes=nodes)
    assert len(list(client.allocations(state="held"))) == 3

    result = load(
        job(1, 0, 50, State="REQUEUED", **four),
        job(1, 60, None, submit=50, **four),
        job(2, 0, 70, tres="gpu:a100=2", State="TIMEOUT"),
        nodes=nodes,
    )

    assert "2 runs that have ended since the last import; 1 new run that is still going" in result.stdout
    assert client.application(f"slurm-1-{T0}").state == "failed"
    assert client.allocation(f"slurm-2-{T0}").reason == "timeout"

    load(job(1, 60, 80, submit=50, **four), nodes=nodes)

    assert usage(client, "model") == {"a100": 4 * 50 + 4 * 20 + 2 * 70}
    assert not [*client.allocations(state="held"), *client.conflicts()]
    assert client.application(f"slurm-1-{T0 + 50}").state == "completed"


def test_a_held_run_that_the_export_lacks_is_named_and_not_ended_by_the_next_run(load, client):
    load(job(1, 0, None))

    result = load(job(1, 60, 80, submit=50))

    assert f"still holds slurm-1-{T0}," in result.stderr
    assert [grant.ended_at for grant in client.grants()] == [None, instant(T0 + 80)]


def test_a_running_job_that_its_declared_node_cannot_hold_counts_once_it_ends(load, client):
    load(job(1, 0, None), nodes=None)

    assert "1 running jobs whose node is declared without" in load(job(1, 0, None), job(2, 0, None), nodes=None).stdout
    load(job(1), job(2), nodes=None)

    assert usage(client, "node") == {"n1": 200}
    assert client.node("n1").devices == ("n1-gpu0",)


def test_a_job_number_that_comes_again_is_another_run(load, client):
    load(job(1, 0, 10), job(1, 10, 30, submit=0))
    load(job(1, 30, 70, submit=0), job(1, 900_000, 900_080))

    assert usage(client, "node") == {"n1": 10 + 20 + 40 + 80}


def test_the_same_export_in_another_zone_is_refused(load, client):
    load(job(1), job(2, 0, 9_000))
    seq = client.status().seq

    result = load(job(1), job(2, 0, 9_000), options=("--tz", "Europe/Berlin"), exits=2)

    assert "2 of these jobs, such as 1, exactly 1 h later" in result.stderr
    assert client.status().seq == seq


def test_an_hourly_job_is_not_taken_for_another_zone(load, client):
    load(job(1, 0, 10), job(1, 3600, 3610))
    load(job(1, 3600, 3610), job(1, 7200, 7210))

    assert usage(client, "node") == {"n1": 30}


def test_an_import_that_stopped_inside_a_job_goes_on(load, client, monkeypatch):
    wide, send = job(1, nodes="n[1-3]", tres="gpu=6"), sending.send
    with monkeypatch.context() as patch:
        patch.setattr(sending, "send", lambda client, commands: send(client, commands[:-2]))
        load(wide)
    assert usage(client, "node") == {"n1": 200}

    load(wide)

    assert usage(client, "node") == {"n1": 200, "n2": 200, "n3": 200}


def test_an_account_that_is_no_queue_name_keeps_its_spelling(load, client):
    load(job(1, Account="chem.lab 2"))

    (grant,) = client.grants()
    assert (grant.queue, grant.labels["account"]) == ("root.chem_lab_2", "chem.lab 2")


def test_a_refused_run_is_named_and_stops_no_other(load, client):
    client.declare_node("other")
    client.allocate(f"slurm-1-{T0}", {})
    client.rollback(f"slurm-1-{T0}", 1)

    result = load(job(1), job(2), exits=1)

    assert f"slurm-1-{T0} is refused" in result.stderr and "1 run that was refused" in result.stdout
    assert [place for place in places(client) if place.endswith("@n1")] == ["2@n1"]


def test_neither_a_bad_file_nor_a_dry_run_writes_anything(load, server, cluster):
    absent = ("--cluster", f"{cluster}-absent")

    bad = load(*map(job, range(1, 600)), job(600, End="soon"), options=absent, exits=2)
    dry = load(job(1, 0, 7200), options=(*absent, "--dry-run"))

    assert "line 601: `End` is 'soon'" in bad.stderr
    assert "GPU-hours: 2.00" in dry.stdout and "no --tz" in dry.stderr
    with Client(server.url, cluster=absent[1]) as client, pytest.raises(NotFound):
        client.status()


@pytest.mark.parametrize("columns", [USUAL, USUAL.replace("Submit|", "")])
def test_a_row_after_a_resize_starts_there_although_it_has_the_first_start(load, client, columns):
    wide = job(1, 0, 10, "n[1-2]", "gpu:a100=4", submit=-5, State="RESIZING")

    for _ in range(2):
        load(wide, job(1, 0, 100, "n1", "gpu:a100=2", submit=10), columns=columns)

    assert usage(client, "model") == {"a100": 4 * 10 + 2 * 90}
    assert [row.median_seconds for row in client.waits("").items] == [5 if columns == USUAL else None]
    assert [row.unknown for row in client.waits("").items] == [1 if columns == USUAL else 3]


def test_a_job_of_an_old_export_is_not_charged_until_today_unless_it_is_suspended(load, client):
    clocks = {"Elapsed": "00:40:00", "Timelimit": "UNLIMITED"}
    stale, suspended = (
        job(1, end=None, **clocks),
        job(2, end=None, State="SUSPENDED", **clocks | {"Timelimit": "01:00:00"}),
    )

    result = load(stale, suspended, columns=f"{USUAL}|Elapsed|Timelimit")

    assert list(places(client)) == ["2@n1"] and "over 30 days old" in result.stdout


def test_a_run_is_found_by_the_start_of_its_id(load, cli):
    load(job(12), job(123))

    assert f"slurm-12-{T0}" in (told := cli("history", "slurm-12-")).stdout + told.stderr


@pytest.mark.parametrize(("columns", "known"), [(USUAL, 2), (USUAL.replace("Submit|", ""), 0)])
def test_a_run_waited_from_its_submit_time_and_without_one_nobody_knows_how_long(load, client, columns, known):
    load(job(1), job(2, end=None, nodes="n2"), columns=columns)

    assert [(row.count, row.unknown) for row in client.waits("").items] == [(known, 2 - known)]
