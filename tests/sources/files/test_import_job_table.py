"""`gpuledger import trace` of tables that name nodes, span them or leave jobs open, against a real server."""

import subprocess
import sys

import pytest

from gpuledger.sources.files import finished_runs, loading
from gpuledger.sources.files.loading import Load
from gpuledger.sources.files.trace import read_trace
from ledger import Client, NotFound
from tests.support.in_process_command_line import InProcessCommandLine
from tests.support.releases import FORMAT_1, Release

NODES = "sn,cpu_milli,memory_mib,gpu,model\na,64000,1000,8,V100\nb,64000,1000,8,V100\n"
HEADER = "name,cpu_milli,memory_mib,num_gpu,gpu_milli,creation_time,scheduled_time,deletion_time,pod_phase,node\n"
PLAIN = HEADER + "one,1,,1,1000,0,0,100,Succeeded,\ntwo,1,,2,500,10,20,120,Failed,\n"
MIXED = HEADER + (
    "wide,8000,,16,1000,0,0,3600,Completed,\n"
    "crowded-out,1,,16,1000,10,10,20,Failed,\n"
    "pair,1,,12,1000,4000,4000,4100,Failed,a;b\n"
    "overbooked,1,,4,1000,4050,4050,4200,Succeeded,b\n"
    "open,1,,1,500,5000,5000,,Running,b\n"
    "last,1,,1,1000,5000,5000,6000,Succeeded,\n"
)
MIXED_SECONDS = 16 * 3600 + 12 * 100 + 4 * 150 + 500 + 1000
# The first release's own import, cut off after a few steps.
BEGIN = """
import os, sys, gpuledger
from api.importers import loading
loading.BATCH_STEPS, send = 4, loading.Load._send
loading.Load._send = lambda load, batch: os._exit(9) if load.done > 2 else send(load, batch)
gpuledger.main()
"""


@pytest.fixture
def cli(server, cluster):
    return InProcessCommandLine(server.url, cluster)


@pytest.fixture
def command(tmp_path):
    def command(pods, nodes=NODES):
        (tmp_path / "pods.csv").write_text(pods)
        (tmp_path / "nodes.csv").write_text(nodes or "")
        return (
            "import",
            "trace",
            "--pods",
            tmp_path / "pods.csv",
            *(("--nodes", tmp_path / "nodes.csv") if nodes else ()),
        )

    return command


def gpu_seconds(client):
    return sum(row.gpu_seconds for row in client.usage())


@pytest.mark.parametrize("mode", [(), ("--finished",)])
def test_jobs_are_on_the_nodes_named_or_on_several_and_the_summary_is_what_the_ledger_bills(cli, client, command, mode):
    dry = cli.json(*command(MIXED), "--end", "last", *mode, "--dry-run")
    assert client.status().seq == 0

    summary = cli.json(*command(MIXED), "--end", "last", *mode)

    assert summary["gpu_seconds"] == gpu_seconds(client) == MIXED_SECONDS
    assert (summary["read"], summary["skipped"]) == ({"jobs": 6, "nodes": 2, "GPUs": 16}, {"jobs that did not fit": 1})
    assert all(dry[field] == summary[field] for field in ("read", "skipped", "guessed", "gpu_hours", "unplaced"))
    grants = {grant.allocation: grant for grant in client.grants()}
    assert {id: (one.node, len(one.devices), one.application) for id, one in grants.items() if id != "last"} == {
        "wide:0": ("a", 8, "wide"),
        "wide:1": ("b", 8, "wide"),
        "pair:0": ("a", 6, "pair"),
        "pair:1": ("b", 6, "pair"),
        "overbooked": ("b", 4, None),
        "open": ("b", 1, None),
    }
    assert all(grant.assumed for grant in grants.values()) and grants["wide:0"].reason == "completed"
    assert cli.json(*command(MIXED), "--end", "last", *mode)["seq"] == summary["seq"]


def test_an_import_of_such_jobs_resumes_after_any_step(client, command, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "BATCH_STEPS", 1)
    command(MIXED)
    trace = read_trace(tmp_path / "nodes.csv", tmp_path / "pods.csv")
    trace = trace.ending_at(trace.last)
    load, behind = Load(client, trace), []

    load.run(lambda steps: behind.append(load.done - Load(client, trace).done))

    assert sorted(behind) == [0] * (len(load.steps) - 1) + [1], (
        "only a refused grant leaves no trace, and is sent again"
    )
    assert [client.application(id).state for id in ("wide", "pair")] == ["completed", "failed"]
    assert [conflict.allocation for conflict in client.conflicts()] == ["overbooked"]


def test_jobs_with_no_end_are_counted_aloud_and_a_second_run_can_end_them(cli, client, command):
    assert "Jobs with no end: 1. They hold their GPUs" in cli(*command(MIXED)).stderr
    assert "before the trace's last time" in cli(*command(MIXED), "--end", "5999", exits=2).stderr

    ended = cli(*command(MIXED), "--end", "2023-01-01 01:40")

    assert "no end:" not in ended.stderr and f"GPU-hours: {MIXED_SECONDS / 3600:.2f}\n" in ended.stdout
    assert gpu_seconds(client) == MIXED_SECONDS


def test_finished_jobs_on_a_node_that_the_cluster_has_are_on_its_own_gpus(cli, client, command):
    client.declare_node("lab", devices=[{"id": "GPU-1", "model": "L4"}])
    table = (
        "Job,GPUs,Host,Start,End\na,1,lab,2024-03-01 10:00,2024-03-01 11:00\nb,1,gone,2024-03-01 10:00,2024-03-01 11:00"
    )
    pairs = "name=Job", "GPUs=num_gpu", "node=Host", "scheduled_time=Start", "deletion_time=End"

    cli(*command(table, None), *(f"--column={pair}" for pair in pairs), "--tz", "Europe/Berlin", "--finished")

    found = {one.allocation: (*one.devices, one.assumed, one.granted_at.hour) for one in client.grants()}
    assert found == {"a": ("GPU-1", True, 9), "b": ("gone-gpu0", True, 9)}
    assert [(row.count, row.unknown) for row in client.waits().items] == [(0, 2)]


def test_a_table_that_overlaps_an_earlier_one_adds_only_what_is_new(cli, client, command):
    header = "name,num_gpu,scheduled_time,deletion_time\n"
    cli(*command(header + "a,1,0,100\nb,1,50,200\nc,1,60,70", None), "--finished")

    second = cli.json(*command(header + "b,1,50,200\nc,1,60,99\nd,2,300,400", None), "--finished", exits=1)

    assert (second["recorded"], second["refused"]) == ({"new finished runs": 1, "that were there already": 1}, ["c"])
    assert gpu_seconds(client) == 100 + 150 + 10 + 200


SHORT = "name,num_gpu,scheduled_time,deletion_time\n"
WIDE = SHORT + "j8,8,0,3600\nj16,16,7200,10800\n"
SPLITS = {"8": None, "4": "sn,gpu\nn1,4\nn2,4\nn3,4\nn4,4", "6": "sn,gpu\nn1,6\nn2,6\nn3,6", "16": "sn,gpu\nn1,16"}


@pytest.mark.parametrize(("first", "second"), [("8", "4"), ("4", "8"), ("4", "16"), ("16", "6")])
def test_a_finished_job_counts_once_however_it_is_split(cli, client, command, first, second):
    before = cli.json(*command(WIDE, SPLITS[first]), "--finished")

    again = cli.json(*command(WIDE, SPLITS[second]), "--finished")

    assert (again["seq"], again["refused"], gpu_seconds(client)) == (before["seq"], [], 24 * 3600)


@pytest.mark.parametrize("second", SPLITS)
@pytest.mark.parametrize("written", [1, 5])
def test_an_import_cut_off_within_a_job_is_completed_however_it_is_split(
    cli, client, command, tmp_path, written, second
):
    command(WIDE, SPLITS["4"])
    runs = finished_runs.place(read_trace(tmp_path / "nodes.csv", tmp_path / "pods.csv"), lambda _: None).runs
    client.batch(runs[:written])

    for nodes in (second, "4"):
        cli(*command(WIDE, SPLITS[nodes]), "--finished")
        assert gpu_seconds(client) == 24 * 3600


@pytest.mark.parametrize("row", ["j8,8,0,3000", "j8,8,60,3600", "j8,12,0,3600", "j16,12,7200,10800"])
def test_a_job_that_is_there_with_other_facts_is_refused_whole(cli, client, command, row):
    cli(*command(WIDE, None), "--finished")

    again = cli.json(*command(SHORT + row, SPLITS["4"]), "--finished", exits=1)

    assert (again["skipped"], gpu_seconds(client)) == ({"jobs that were refused": 1}, 24 * 3600)


def test_jobs_of_one_name_count_once_in_tables_that_overlap(cli, client, command):
    for rows in ("train,1,0,1", "train,1,0,1\ntrain,1,10,30", "train,1,10,30"):
        cli(*command(SHORT + rows, None), "--finished")
    assert gpu_seconds(client) == 21

    later = command(SHORT + "train,1,900000,900300", None)
    assert "--repeated-names" in cli(*later, "--finished", exits=1).stderr
    cli(*later, "--finished", "--repeated-names")

    assert (gpu_seconds(client), [grant.name for grant in client.grants()]) == (321, ["train"] * 3)


@pytest.mark.parametrize("mode", [(), ("--finished",)])
def test_a_table_with_free_text_and_hours_is_loaded_once(cli, client, command, mode):
    table = "name,num_gpu,scheduled_time,took,team\nmy job (v2),16,0,2.5,Computer Vision\nmy job (v2),1,9,1,R&D"
    options = "--queue-from", "team", "--column", "duration=took", "--duration-unit", "hours", *mode

    for _ in range(2):
        assert "GPU-hours: 41.00" in cli(*command(table, None), *options).stdout

    assert gpu_seconds(client) == 41 * 3600
    assert {(one.name, one.labels["team"]) for one in client.grants(queue="root.Computer_Vision")} == {
        ("my job (v2)", "Computer Vision")
    }


@pytest.mark.parametrize("options", [("--column", "job=id"), ("--column", "name"), ("--end", "soon"), ("--tz", "Mars")])
def test_a_bad_option_writes_nothing_not_even_the_cluster(server, command, options):
    InProcessCommandLine(server.url, "never-made")(*command(MIXED), *options, exits=2)

    with Client(server.url, cluster="never-made") as client, pytest.raises(NotFound):
        client.status()


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return Release.checked_out(FORMAT_1, tmp_path_factory.mktemp("release"))


@pytest.mark.slow
@pytest.mark.parametrize(("pods", "seconds"), [(PLAIN, 200), (MIXED, 4 * 150 + 500 + 1000)], ids=["plain", "mixed"])
def test_an_import_that_the_first_release_began_resumes(release, server, cluster, cli, client, command, pods, seconds):
    words = [sys.executable, "-c", BEGIN, *command(pods), "--url", server.url, "--cluster", cluster]
    begun = subprocess.run(words, cwd=release.folder, env={"PYTHONPATH": str(release.folder)}, capture_output=True)
    assert begun.returncode == 9, begun.stderr
    before = client.status().seq

    resumed = cli(*command(pods), "--end", "last")

    assert client.status().seq > before > 2 and gpu_seconds(client) == seconds
    assert ("It goes on that way" in resumed.stderr) == (pods is MIXED)
