"""`gpuledger import trace` against a real server."""

from datetime import timedelta
from decimal import Decimal

import pytest

from gpuledger.errors import CheckFailed
from gpuledger.sources.files import loading
from gpuledger.sources.files.loading import Load
from gpuledger.sources.files.sample import write_sample
from gpuledger.sources.files.trace import DEFAULT_START, read_trace
from ledger import Client, NotFound, OutcomeUnknown, Paused, commands
from tests.support.command_line import CommandLine
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.needs import shared_data


class Stopped(Exception):
    pass


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Too many pods for one machine, so that some grants are refused."""
    return write_sample(tmp_path_factory.mktemp("trace"), nodes=1, pods=60, days=1)


@pytest.fixture
def trace(files):
    return read_trace(*files, queue_from="team")


def load(client, trace, advance=lambda steps: None):
    run = Load(client, trace)
    run.run(advance)
    return run


def stop(steps):
    raise Stopped


def log(client):
    return [(event.seq, event.time, event.type, event.last, event.data) for event in client.events()]


@pytest.fixture(scope="module")
def uninterrupted(server, files):
    with Client(server.url, cluster=server.new_cluster()) as client:
        unplaced = load(client, read_trace(*files, queue_from="team")).unplaced
        assert unplaced
        return log(client), set(unplaced)


def test_an_import_stopped_after_every_batch_writes_the_same_log(client, trace, uninterrupted, monkeypatch):
    monkeypatch.setattr(loading, "BATCH_STEPS", 17)
    stops = 0
    while (run := Load(client, trace)).done < len(run.steps) and stops < 50:
        with pytest.raises(Stopped):
            run.run(stop)
        stops += 1

    assert 5 < stops < 50
    assert (log(client), set(run.unplaced)) == uninterrupted


@pytest.mark.parametrize("delivered", [True, False])
def test_an_import_goes_on_after_a_lost_answer(client, trace, uninterrupted, monkeypatch, delivered):
    monkeypatch.setattr(loading, "BATCH_STEPS", 40)
    send, sent = client.batch, []

    def lose_the_fourth(*args, **options):
        sent.append(args)
        if len(sent) != 4:
            return send(*args, **options)
        if delivered:
            send(*args, **options)
        raise OutcomeUnknown("lost")

    client.batch = lose_the_fourth

    assert set(load(client, trace).unplaced) == uninterrupted[1]
    assert log(client) == uninterrupted[0]


@pytest.mark.parametrize("options", [{"queue_from": "qos"}, {"start": DEFAULT_START - timedelta(days=1)}])
def test_an_import_does_not_go_on_with_other_options(client, files, trace, options):
    with pytest.raises(Stopped):
        load(client, trace, stop)
    before = client.status().seq

    with pytest.raises(CheckFailed, match="did not write"):
        load(client, read_trace(*files, **{"queue_from": "team"} | options))
    assert client.status().seq == before


@pytest.mark.parametrize("begun", [False, True])
def test_a_cluster_with_a_later_event_is_refused(client, trace, begun):
    if begun:
        with pytest.raises(Stopped):
            load(client, trace, stop)
    seq = client.declare_queue("root.live").seq

    with pytest.raises(CheckFailed, match=f"event {seq} on .queue.declared root.live"):
        load(client, trace)
    assert client.status().seq == seq


def test_a_queue_declared_beforehand_keeps_its_limits(client, trace):
    client.batch([commands.DeclareQueue(path="root.vision", max={"gpu_milli": 0}, time=DEFAULT_START)], atomic=True)

    assert "quota_exceeded" in {pod.code for pod in load(client, trace).unplaced.values()}
    assert client.queue("root.vision").max == {"gpu_milli": 0}


def test_a_later_start_cannot_bring_the_same_pods_again(client, files, trace):
    load(client, trace)
    before = client.status().seq

    with pytest.raises(CheckFailed, match="already has an allocation pod-00000"):
        load(client, read_trace(*files, start=DEFAULT_START + timedelta(days=30)))
    assert client.status().seq == before


def test_a_paused_cluster_is_refused_before_anything_is_written(client, trace):
    client.pause()

    with pytest.raises(Paused):
        load(client, trace)
    assert client.status().seq == 0


def test_a_bad_last_row_writes_nothing_not_even_the_cluster(server, files, tmp_path):
    (tmp_path / "pods.csv").write_text(files[1].read_text() + "late,1,1,1,1000,,LS,Failed,search,x,,\n")

    run = CommandLine(server.url, "never-made")
    refused = run("import", "trace", "--nodes", files[0], "--pods", tmp_path / "pods.csv", exits=2)

    assert refused.stderr.startswith(f"error: {tmp_path}/pods.csv, row 62: `creation_time` is 'x'")
    assert refused.stderr.count("\n") == 1
    with Client(server.url, cluster="never-made") as client, pytest.raises(NotFound):
        client.status()


def test_every_gpu_of_a_trace_is_a_guess(client, trace):
    load(client, trace)

    assert {grant.assumed for grant in client.grants() if grant.devices} == {True}


def test_finished_pods_load_into_a_cluster_in_use_and_change_nothing_there(server, cluster, client, files, trace):
    def ended(client):
        grants = (g for g in client.grants() if g.ended_at)
        return {g.allocation: (g.devices, g.queue, g.granted_at, g.ended_at, g.reason, g.assumed) for g in grants}

    node, cli = trace.nodes[0], InProcessCommandLine(server.url, cluster)
    client.declare_node(node.id, devices=node.devices[:1])
    client.adopt("live", {"gpus": 1}, node=node.id, devices=[node.devices[0].id], started_at=DEFAULT_START)
    before = client.state()
    command = "import", "trace", "--nodes", files[0], "--pods", files[1], "--queue-from", "team"
    assert "--finished" in cli(*command, exits=1).stderr

    first, again = (cli.json(*command, "--finished") for _ in range(2))

    after = client.state()
    assert (after.nodes, after.devices, after.allocations) == (before.nodes, before.devices, before.allocations)
    assert list(client.conflicts()) == [] and again == first | {
        "resumed": True,
        "recorded": {"that were there already": first["granted"]},
    }
    assert first["unplaced"] and first["granted"] + len(first["unplaced"]) + first["unfinished"] == 60
    assert cli.json("usage", "--queue", "root.vision") and cli.json("who", node.devices[1].id, "--from", "2020")
    with Client(server.url, cluster=server.new_cluster()) as empty:
        load(empty, trace)
        assert ended(client) == ended(empty) != {}


def test_a_finished_pod_whose_id_is_taken_is_named_and_the_rest_is_loaded(server, cluster, client, files, trace):
    taken = next(pod.id for pod in trace.pods if pod.scheduled and pod.deleted)
    client.ask(taken, {})
    cli = InProcessCommandLine(server.url, cluster)

    answer = cli.json("import", "trace", "--nodes", files[0], "--pods", files[1], "--finished", exits=1)

    assert (answer["refused"], client.allocation(taken).state) == ([taken], "pending")
    assert answer["granted"] == len(list(client.grants())) > 0


def import_production(url, cluster, pods):
    nodes, pods = shared_data("openb", "openb_node_list_gpu_node.csv"), shared_data("openb", pods)
    return CommandLine(url, cluster).json("import", "trace", "--nodes", nodes, "--pods", pods, "--queue-from", "qos")


def gpu_seconds(client, *by):
    return {row.key.get("queue"): Decimal(str(row.gpu_seconds)) for row in client.usage(by)}


@pytest.mark.slow
def test_the_production_trace_gives_the_figures_of_its_files_before_and_after_a_crash(start_replica):
    def check():
        peak = "2023-05-25T22:47:29Z"
        with Client(replica.url, cluster="openb", timeout=120) as client:
            assert gpu_seconds(client) == {None: Decimal("185294426.970")}
            assert gpu_seconds(client, "queue") == {
                "root.LS": Decimal("149088096.090"),
                "root.Burstable": Decimal("26853122.000"),
                "root.BE": Decimal("4721888.880"),
                "root.Guaranteed": Decimal("4631320.000"),
            }
            assert client.queue("root", at=peak).used["gpu_milli"] == 65_590
            held = list(client.allocations(state="held", at=peak))
            assert (len(held), sum(not allocation.devices for allocation in held)) == (51, 2)

    shared_data("openb")
    replica = start_replica()

    summary = import_production(replica.url, "openb", "openb_pod_list_default.csv")

    assert [summary[name] for name in ("nodes", "gpus", "pods", "granted", "unplaced")] == [1213, 6212, 8152, 7255, []]
    check()
    replica.kill()
    replica.start()
    check()


@pytest.mark.slow
def test_production_pods_that_fit_no_node_are_named_and_the_rest_is_loaded(server, cluster, client):
    summary = import_production(server.url, cluster, "openb_pod_list_gpuspec10.csv")

    unplaced = [(pod["pod"], pod["code"]) for pod in summary["unplaced"]]
    assert unplaced == [("openb-pod-1639", "no_capacity"), ("openb-pod-5724", "no_capacity")]
    assert gpu_seconds(client) == {None: Decimal("185264698.970")}
