"""One look at slurmctld: its nodes, and the jobs with GPUs that wait, run, or have ended in the last few minutes."""

import re
from dataclasses import dataclass, field
from datetime import UTC
from typing import NamedTuple

from gpuledger.errors import BadInput
from gpuledger.sources.slurm import gres
from gpuledger.sources.slurm.live import programs
from gpuledger.sources.slurm.live.details import details
from gpuledger.sources.slurm.nodes import SlurmNode, parse_nodes
from gpuledger.sources.slurm.runs import Owner, Run, Runs, run_id
from gpuledger.sources.slurm.sacct.export import Reader, name_of, owner_of
from gpuledger.sources.slurm.sacct.fields import Record
from gpuledger.sources.slurm.times import Clock

# Each field by its name in sacct, and in squeue.
COLUMNS = {
    "jobid": "JobArrayID", "jobidraw": "JobID", "state": "State", "submit": "SubmitTime", "start": "StartTime",
    "end": "EndTime", "resized": "ResizeTime", "nodelist": "NodeList", "nnodes": "NumNodes", "alloctres": "tres-alloc",
    "account": "Account", "user": "UserName", "partition": "Partition", "qos": "QOS", "admincomment": "admin_comment",
    "jobname": "Name",
}  # fmt: skip
_UNSET = frozenset({"N/A", "(null)", "NONE"})

WAITING = ("PENDING", "REQUEUE_HOLD", "SPECIAL_EXIT", "RESV_DEL_HOLD")
RUNNING = ("RUNNING", "SUSPENDED", "STOPPED", "SIGNALING")
OVER = (
    "COMPLETED", "CANCELLED", "FAILED", "TIMEOUT", "NODE_FAIL", "PREEMPTED", "BOOT_FAIL", "DEADLINE", "OUT_OF_MEMORY",
)  # fmt: skip
"""Any other state is on the way between two of these. In CONFIGURING the start may still move, and in COMPLETING
squeue shows only some of the nodes, and not how the job ended."""


class Waiting(NamedTuple):
    """`gres` is for all its nodes together."""

    job: str
    submit: int
    nodes: int
    gres: tuple[gres.Gres, ...]
    owner: Owner
    name: str


@dataclass
class Look:
    """`changing` are jobs of which nothing can be said now, and `withdrawn` the ids of runs that never started."""

    nodes: dict[str, SlurmNode]
    waiting: list[Waiting] = field(default_factory=list)
    running: list[Run] = field(default_factory=list)
    finished: Runs = field(default_factory=Runs)
    changing: set[str] = field(default_factory=set)
    withdrawn: set[str] = field(default_factory=set)
    unreadable: dict[str, str] = field(default_factory=dict)

    def cannot_read(self, job: str, why: str) -> None:
        self.unreadable[job] = why
        self.changing.add(job)

    @property
    def listed(self) -> dict[str, str]:
        """The `Gres` of each node that has GPUs."""
        return {name: node.gres for name, node in self.nodes.items() if node.gres}


class Controller:
    """`indexes` has those of each run that was seen running, by its id, until the caller takes them out."""

    def __init__(self) -> None:
        self.indexes: dict[str, str] = {}

    async def look(self) -> Look:
        after = programs.delimiter()
        fields = ",".join(f"{name}:{after}" for name in COLUMNS.values())
        jobs = await programs.ask("squeue", "--all", "--array", "--local", "--noheader", "--states=all", "-O", fields)
        nodes = await programs.ask("scontrol", "-a", "show", "node")
        look = _with_nodes(nodes)
        reader, unplaced = Reader(Clock(UTC)), []
        for job in programs.records(jobs, after, COLUMNS, "squeue"):
            job.fields.update({name: "" for name, text in job.fields.items() if text in _UNSET and name != "jobname"})
            try:
                run = _sort(job, look, reader)
            except (BadInput, ValueError) as error:
                look.cannot_read(job.fields["jobid"], str(error))
            else:
                if run and (job.fields["resized"] or not (run.end or run.id in self.indexes)):
                    unplaced.append((job, run))
                elif run:
                    self._add(run, look)
        found = await details([job for job, _ in unplaced])
        for _, run in unplaced:
            if (detail := found.get(run.job)) is None:
                look.cannot_read(run.job, f"job {run.job}: `scontrol -d show job` does not tell where it runs")
                continue
            # Accounting begins a new run at a resize. Its time is not cleared by a requeue.
            if detail.resized_at and detail.resized_at >= run.start:
                run.submit = run.start = detail.resized_at
                run.knows_submit = False
            if not run.end:
                self.indexes[run.id] = detail.indexes
            self._add(run, look)
        return look

    def _add(self, run: Run, look: Look) -> None:
        if run.end:
            look.finished.add(run)
        else:
            run.indexes = self.indexes[run.id]
            look.running.append(run)


def _with_nodes(text: str) -> Look:
    look = Look({})
    for one in re.split(r"(?m)^(?=NodeName=)", text):
        try:
            look.nodes |= parse_nodes(one.splitlines(), "scontrol show node")
        except BadInput as error:
            look.unreadable[one.split()[0].removeprefix("NodeName=")] = str(error)
    return look


def _sort(job: Record, look: Look, reader: Reader) -> Run | None:
    """Puts a job in its place in `look`, unless it is a run with GPUs, which is returned."""
    fields = job.fields
    id, state = fields["jobid"], fields["state"]
    if state in RUNNING:
        fields |= {"state": "RUNNING", "end": ""}
        return run if isinstance(run := reader.run(job), Run) else None
    if state in WAITING:
        if wanted := gres.of_job(fields["alloctres"]):
            nodes = max(1, int(fields["nnodes"].partition("-")[0]))
            look.waiting.append(Waiting(id, int(fields["submit"]), nodes, wanted, owner_of(job), name_of(job)))
    elif state not in OVER:
        look.changing.add(id)
    elif not fields["nodelist"]:
        look.withdrawn.add(run_id(id, int(fields["submit"])))
    elif isinstance(run := reader.run(job), Run):
        return run
    return None
