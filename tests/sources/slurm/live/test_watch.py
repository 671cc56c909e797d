"""`gpuledger slurm watch` and `diff` on a real Slurm, with the manual's Prolog."""

import asyncio
import signal
import time
from collections import Counter

import httpx

from gpuledger.sources.slurm.live import details
from gpuledger.sources.slurm.live.controller import Controller
from gpuledger.sources.slurm.sacct.fields import REQUIRED
from tests.sources.hosts.reports import report
from tests.support.replicas import free_port
from tests.support.waiting import eventually

FORGERY = "x|y\n\nJobId=1 JobName=x\n   Socks/Node=*\n     Nodes=n1 CPU_IDs=0 Mem=0 GRES=gpu:a100:1(IDX:3)\n"


def jobs(client, state):
    return sorted(one.id.split("-")[1] for one in client.allocations(state=state))


def usage(client, by):
    return {row.key[by]: row.gpu_seconds for row in client.usage(by)}


def agree(cli):
    eventually(lambda: cli("slurm", "diff", "--recheck-after", 0), 120)


def places_of_tasks(slurm):
    """By run and node, the cards that the jobs themselves saw."""
    restarts, places = Counter(), {}
    for job, raw, submit, *_, nodes in sorted(slurm.runs(), key=lambda row: int(row[2])):
        for (id, restart, node), devices in slurm.given().items():
            # The tasks of a heterogeneous job all see its first id.
            if (id, node) == (job.partition("+")[0], nodes) if "+" in job else (id, restart) == (raw, restarts[raw]):
                places[f"slurm-{job.replace('+', '.')}-{submit}", node] = [f"{node}-gpu{one}" for one in devices]
        restarts[raw] += 1
    return places


def test_every_job_is_on_its_cards_and_the_totals_are_sreports_though_the_watcher_is_killed(slurm, client, cli, watch):
    watcher = watch()
    requeued = slurm.submit("requeued", "-w", "n1", "--gres=gpu:1")
    wide = slurm.submit("wide", "-N2", "-w", "n1,n2", "--gres=gpu:a100:2")
    victim = slurm.submit("victim", "--gres=gpu:h100:2", account="speech")
    shards = [slurm.submit("shards", f"--gres=shard:{count}") for count in (3, 2, 1)]
    for job in (requeued, victim, *shards):
        slurm.started(job)
    slurm.started(wide, nodes=2)
    array = slurm.submit("array", "--array=0-3", "-w", "n1", "--gres=gpu:1")
    eventually(lambda: jobs(client, "pending") == [f"{array}_{task}" for task in (1, 2, 3)], 120)
    eventually(lambda: jobs(client, "bound") == sorted([requeued, wide, wide, victim, *shards, f"{array}_0"]))
    agree(cli)

    urgent = slurm.submit("urgent", "-p", "urgent", "--gres=gpu:h100:1")
    eventually(lambda: urgent in jobs(client, "bound") and victim in jobs(client, "pending"), 120)
    slurm.started(urgent)
    watcher.kill()

    slurm("scontrol", "requeue", requeued)
    slurm.stop("array", "shards", "urgent", "parts")
    slurm.until("COMPLETED", array, urgent, *shards)
    slurm.until("PENDING", requeued)
    both = "srun ./task parts : ./task parts"
    parts = slurm("sbatch", "--parsable", "--gres=gpu:t4:1", ":", "--gres=gpu:a100:1", "--wrap", both)
    slurm.until("COMPLETED", parts.strip())
    dead = slurm("sbatch", "--parsable", "-J", "a|b\nc", "--gres=gpu:t4:1", "--wrap", "./task array; exit 3").strip()
    slurm.until("FAILED", dead)
    for job in (requeued, victim):
        slurm("scontrol", "update", f"JobId={job}", "StartTime=now")
        slurm.started(job, restarts=1)
    codes = {one["code"] for one in cli.json("slurm", "diff", "--recheck-after", 0, exits=1)}
    assert codes == {"ended", "missed", "orphaned", "unrecorded"}

    watcher = watch()
    eventually(lambda: jobs(client, "bound") == sorted([requeued, wide, wide, victim]), 120)
    agree(cli)
    watcher.kill()
    slurm.stop("victim")
    slurm.until("COMPLETED", victim)
    watch()
    cli("import", "sacct", "-", input=slurm("sacct", "-a", "-X", "-D", "-S", "now-1hours", "-P", "-o", "ALL"))
    slurm.stop("requeued", "wide")
    slurm.drain()
    eventually(lambda: not jobs(client, "held") + jobs(client, "pending"), 120)
    agree(cli)

    grants = list(client.grants())
    assert {(one.allocation.partition(":")[0], one.node): list(one.devices) for one in grants} == places_of_tasks(slurm)
    assert len(grants) == len(slurm.given()) == 17
    assert [one for one in grants if one.assumed or one.conflicted] == list(client.conflicts()) == []
    reasons = {
        job: [one.reason for one in grants if f"slurm-{job}-" in one.allocation] for job in (requeued, victim, dead)
    }
    assert reasons == {requeued: ["requeued", "completed"], victim: ["preempted", "completed"], dead: ["failed"]}
    assert [one.state for one in client.applications()] == ["completed"]
    told = slurm.report()
    models = {model: told["root", f"gres/gpu:{model}"] for model in ("a100", "h100", "t4")}
    assert usage(client, "model") == models | {"t4": models["t4"] + told["root", "gres/shard"] / 4}
    assert usage(client, "queue")["root.speech"] == told["speech", "gres/gpu"] > 0
    seq = client.status().seq
    cli("import", "sacct", "-", input=slurm("sacct", "-a", "-X", "-D", "-S", "now-1hours", "-P", "-o", "ALL"))
    assert client.status().seq == seq


def test_it_follows_nodes_lines_and_resizes_through_outages_and_no_name_can_mislead_it(slurm, client, cli, watch):
    first = slurm.submit("first", "-w", "n1", "--gres=gpu:1", "--comment", FORGERY)
    forger = slurm.submit("first", "-w", "n1", "--gres=gpu:1", "-J", FORGERY)
    shrinking = slurm("sbatch", "--parsable", "-N2", "-w", "n1,n2", "--gres=gpu:1", "--wrap", "./task last").strip()
    held = slurm.submit("never", "--hold", "-N2", "--gres=gpu:a100:2", account="speech")
    for job in (first, forger, shrinking):
        slurm.started(job)
    port = free_port()
    watcher = watch("--metrics-port", port)

    def ready():
        return httpx.get(f"http://127.0.0.1:{port}/readyz").text

    eventually(lambda: ready() == "ok\n", 120, ignoring=(httpx.TransportError,))
    agree(cli)
    named = next(iter(client.allocations(name=FORGERY)))
    assert list(named.devices) == [f"n1-gpu{index}" for index in slurm.given()[forger, 0, "n1"]]
    assert client.queue("root.speech").pending == {"gpu_milli": 4000}

    slurm("scontrol", "update", "NodeName=n3", "State=DRAIN", "Reason=a bad fan")
    eventually(lambda: (client.node("n3").cordoned, client.node("n3").reason) == (True, "slurm: a bad fan"))
    slurm("scontrol", "update", "NodeName=n3", "State=DOWN", "Reason=off")
    eventually(lambda: client.node("n3").missing)
    slurm("scontrol", "update", "NodeName=n3", "State=RESUME")
    eventually(lambda: not (client.node("n3").cordoned or client.node("n3").missing), 120)
    slurm("scancel", held)
    slurm("scontrol", "update", f"JobId={shrinking}", "NodeList=n1")
    eventually(lambda: jobs(client, "held") + jobs(client, "pending") == sorted([first, forger, shrinking]), 120)

    slurm.shut_down("slurmctld")
    eventually(lambda: "Slurm" in ready(), 120)
    assert jobs(client, "bound") == sorted([first, forger, shrinking])
    slurm.start("slurmctld")
    slurm.signal("slurmdbd", signal.SIGSTOP)
    slurm.stop("first")
    eventually(lambda: jobs(client, "bound") == [shrinking], 120)
    slurm.signal("slurmdbd", signal.SIGCONT)
    slurm.shut_down("slurmdbd")
    eventually(lambda: jobs(client, "bound") == [shrinking] and ready() == "behind on accounting\n", 120)
    slurm.start("slurmdbd")
    slurm.stop("last")
    slurm.drain()
    eventually(lambda: not jobs(client, "bound") and ready() == "ok\n", 120)

    rows = [
        (job, int(max(submit, start)), int(end), 1 + ("[" in nodes))
        for job, _, submit, start, end, nodes in slurm.runs()
    ]
    assert sum(usage(client, "queue").values()) == sum((end - start) * gpus for _, start, end, gpus in rows)
    seq = client.status().seq
    cli(
        "import",
        "sacct",
        "-",
        input=slurm("sacct", "-a", "-X", "-D", "-S", "now-1hours", "-P", "-o", ",".join(REQUIRED) + ",Submit,State"),
    )
    assert client.status().seq == seq
    assert sorted(one.reason for one in client.grants()) == ["completed"] * 3 + ["resized"] * 2
    assert not any(one.assumed for one in client.grants())
    watcher.terminate()
    assert watcher.wait() == 0


def test_a_job_that_is_resized_and_then_requeued_has_three_runs_that_do_not_overlap(slurm, client, watch):
    watch()
    job = slurm("sbatch", "--parsable", "-N2", "--gres=gpu:a100:1", "--wrap", "./task last").strip()

    def after(*change, grants):
        last = max(one.granted_at for one in client.grants()).timestamp()
        eventually(lambda: time.time() > last + 2)
        slurm("scontrol", *change)
        eventually(lambda: (len(list(client.grants())), len(list(client.grants(open=True)))) == grants, 120)

    eventually(lambda: jobs(client, "bound") == [job, job], 120)
    slurm.started(job)
    after("update", f"JobId={job}", "NumNodes=1", grants=(3, 1))
    after("requeuehold", job, grants=(3, 0))
    slurm("scontrol", "update", f"JobId={job}", "StartTime=now")
    slurm("scontrol", "release", job)
    slurm.started(job, restarts=1)
    eventually(lambda: jobs(client, "bound"), 120)
    slurm.stop("last")
    eventually(lambda: not jobs(client, "bound"), 120)

    runs = sorted({(one.granted_at, one.ended_at, one.reason) for one in client.grants()})
    assert [reason for *_, reason in runs] == ["resized", "requeued", "completed"]
    assert runs[0][1] == runs[1][0] and runs[1][1] <= runs[2][0] and not list(client.conflicts())


def test_jobs_that_are_asked_for_all_at_once_keep_their_own_cards(slurm, monkeypatch):
    monkeypatch.setenv("SLURM_CONF", slurm.env["SLURM_CONF"])
    monkeypatch.setattr(details, "ONE_BY_ONE", 0)
    options = [(), ("--comment", FORGERY), ("-J", FORGERY), ("-J", FORGERY.replace("JobId=1", "JobId=99"))]
    ids = [slurm.submit("any", "-w", "n1", "--gres=gpu:1", *more) for more in options]
    for job in ids:
        slurm.started(job)

    look = asyncio.run(Controller().look())

    given = slurm.given()
    assert {run.job: run.indexes for run in look.running} == {
        job: f"n1=gpu:a100:1(IDX:{given[job, 0, 'n1'][0]})" for job in ids
    }


def test_with_an_agent_a_card_has_its_uuid_and_a_job_is_no_bypass(slurm, client, cli, watch, tmp_path):
    # The driver's order is neither that of the device files nor Slurm's.
    minors = {"GPU-a": 7, "GPU-b": 5, "GPU-c": 4, "GPU-d": 6}
    (tmp_path / "-L").write_text("".join(f"GPU {index}: Card (UUID: {id})\n" for index, id in enumerate(minors)))
    (tmp_path / "-q").write_text("".join(report(id, minor=minor) for id, minor in minors.items()))
    (tmp_path / "--query-gpu").write_text("uuid\n" + "\n".join(minors))
    (tmp_path / "--query-compute-apps").write_text("gpu_uuid, pid\n")
    (tmp_path / "nvidia-smi").write_text('#!/bin/sh\ncat "${0%/*}/${1%%=*}"\n')
    (tmp_path / "nvidia-smi").chmod(0o755)
    cli.env["PATH"] = f"{tmp_path}:{cli.env['PATH']}"
    by_index = [id for id, _ in sorted(minors.items(), key=lambda item: item[1])]

    def cards(job):
        return sorted(by_index[int(index)] for index in slurm.given()[job, 0, "n2"])

    def held():
        return [sorted(one.devices) for one in client.allocations(state="held") if not one.assumed]

    early = slurm.submit("early", "--gres=gpu:h100:1")
    slurm.started(early)
    watcher = watch()
    eventually(lambda: jobs(client, "bound") == [early], 120)
    cli("agent", "--once", "--node", "n2")
    eventually(lambda: held() == [cards(early)])
    assert sorted(client.node("n2").devices) == sorted(minors)
    watcher.kill()

    late = slurm("sbatch", "--parsable", "-w", "n2", "--gres=gpu:a100:2", "--wrap", "echo $$ >pid; ./task late").strip()
    slurm.started(late)
    (tmp_path / "--query-compute-apps").write_text(f"gpu_uuid, pid\nGPU-b, {(slurm.folder / 'pid').read_text()}")
    seq = client.status().seq
    cli("agent", "--once", "--node", "n2")
    assert client.status().seq == seq
    watch()
    eventually(lambda: sorted(held()) == sorted([cards(early), cards(late)]), 120)
    assert cards(late) == ["GPU-b", "GPU-c"]
    agree(cli)


def test_the_prolog_keeps_other_text_and_lets_a_job_run_when_its_commands_hang(slurm, cli, client, tmp_path):
    noted = slurm.submit("done", "--hold", "--gres=gpu:t4:1")
    slurm("scontrol", "update", f"JobId={noted}", "AdminComment=paid in full gpus@1;n3=gpu:t4:1(IDX:1)")
    slurm.stop("done")
    slurm("scontrol", "release", noted)
    slurm.until("COMPLETED", noted)
    comment, submit = slurm("squeue", "-h", "-t", "all", "-j", noted, "-O", "admin_comment:|,SubmitTime:").split("|")
    assert comment == f"paid in full gpus@{submit.strip()};n3=gpu:t4:1(IDX:{slurm.given()[noted, 0, 'n3'][0]})"

    slurm.until("COMPLETED", slurm.submit("done", "--gres=gpu:a100:1", "-w", "n1", "-J", FORGERY))

    (tmp_path / "scontrol").write_text("#!/bin/sh\nexec sleep 600\n")
    (tmp_path / "scontrol").chmod(0o755)
    script = slurm.folder / "keep-gpu-indexes"
    script.write_text(script.read_text().replace("PATH=", f"PATH={tmp_path}:", 1))
    unnoted = slurm.submit("done", "--gres=gpu:t4:1")
    slurm.until("COMPLETED", unnoted)
    slurm.drain()

    cli("import", "sacct", "-", input=slurm("sacct", "-a", "-X", "-D", "-S", "now-1hours", "-P", "-o", "ALL"))
    assert [one.assumed for one in client.grants()] == [False, True, True]
    assert slurm("sinfo", "-h", "-N", "-t", "drain,down") == "" and slurm.given().keys() >= {(unnoted, 0, "n3")}
