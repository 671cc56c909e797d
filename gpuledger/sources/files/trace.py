"""Reading a trace: a table of jobs and perhaps one of nodes. Our columns are named as in Alibaba's `openb` trace."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, tzinfo
from pathlib import Path

from gpuledger.errors import BadInput
from gpuledger.sources.files.clock import Clock, Life
from gpuledger.sources.files.inferred_nodes import infer_nodes
from gpuledger.sources.files.naming import Teams, composed, job_id
from gpuledger.sources.files.pods import REASONS, Pod, gpus_of
from gpuledger.sources.files.spreading import Spreader, named_nodes
from gpuledger.sources.files.table import MissingColumns, Row, Table, column_name
from gpuledger.sources.files.text import read_text
from ledger.core.model import limits
from ledger.core.model.commands import DeclareNode
from ledger.core.model.values import Ask, Device, nonzero, rfc3339

DEFAULT_START = datetime(2023, 1, 1, tzinfo=UTC)
INFERRED_LABEL = "trace/inferred"
RESOURCES = ("cpu_milli", "memory_mib")
NODE_COLUMNS = ("sn", "gpu", "model")
_REQUIRED = ("name", "num_gpu", "scheduled_time")
_USUAL = ("creation_time", "gpu_milli", "gpu_spec", "pod_phase")
POD_COLUMNS = (*_REQUIRED, "deletion_time", "duration", "node", "num_nodes", *_USUAL)
COLUMNS = (*POD_COLUMNS, *RESOURCES, *NODE_COLUMNS)

_FIRST_RELEASE_NEEDED = ("creation_time", "deletion_time", "gpu_milli", *RESOURCES)
_LONGEST_NODE_ID = limits.ID_LENGTH - len(f"-gpu{limits.DEVICES_PER_NODE}")


@dataclass(frozen=True)
class Trace:
    """Nodes and pods are sorted, so the order of a file's rows changes nothing. `end` ends the pods that have none."""

    start: datetime
    nodes: list[DeclareNode]
    pods: list[Pod]
    remarks: list[str]
    guessed: Counter[str] = field(default_factory=Counter)
    timeless: int = 0
    """Rows that were left out, since they say neither when they started nor when they were submitted."""
    end: datetime | None = None

    @property
    def described(self) -> list[DeclareNode]:
        return [node for node in self.nodes if INFERRED_LABEL not in node.labels]

    @property
    def last(self) -> datetime:
        return max((pod.deleted or pod.scheduled or pod.created for pod in self.pods), default=self.start)

    def ending_at(self, end: datetime) -> "Trace":
        if end < self.last:
            raise BadInput(f"--end {rfc3339(end)} is before the trace's last time, {rfc3339(self.last)}")
        if end > datetime.now(UTC):
            raise BadInput(f"--end {rfc3339(end)} is in the future")
        return replace(self, end=end)

    def as_first_released(self) -> "Trace":
        """As the first release read the same files: each job on one node, which it did not name, and two outcomes."""
        pods = [
            Pod(p.id, p.ask, p.created, p.scheduled, p.deleted, p.phase if p.phase in ("succeeded", "failed") else "")
            for p in self.pods
        ]
        return replace(self, nodes=self.described, pods=pods)


def read_trace(
    nodes: Path | None,
    pods: Path,
    *,
    queue_from: str | None = None,
    start: datetime = DEFAULT_START,
    columns: Mapping[str, str] | None = None,
    zone: tzinfo | None = None,
    time_format: str | None = None,
    duration_unit: str | None = None,
    repeated_names: bool = False,
) -> Trace:
    """`columns` has the files' own headings, by our names. An empty one leaves that column unread."""
    clock = Clock(start, datetime.now(UTC), zone, time_format, duration_unit)
    if start > clock.now:
        raise BadInput(f"--start {rfc3339(start)} is in the future")
    remarks: list[str] = []
    columns, described, resources = columns or {}, [], [*RESOURCES]
    if nodes:
        table = _table(nodes, ("sn", "gpu"), ("model", *RESOURCES), NODE_COLUMNS, columns)
        described, resources = _nodes(table, remarks), [name for name in RESOURCES if name not in table.absent]
        remarks += [
            f"{nodes} has no `{name}`, so the jobs' is not read." for name in RESOURCES if name not in resources
        ]
    queue_column = None if queue_from is None else column_name(queue_from)
    required = _REQUIRED if queue_column is None else (*_REQUIRED, queue_column)
    table = _table(pods, required, (*POD_COLUMNS, *resources), POD_COLUMNS, columns)
    if {"deletion_time", "duration"} <= set(table.absent):
        raise BadInput(f"{table.lacks(['deletion_time'])}. Name it, or a `duration`, with --column OURS=THEIRS")
    if absent := [f"`{column}`" for column in (*_USUAL, *resources) if column in table.absent]:
        remarks.append(f"{pods} has no column {', '.join(absent)}. For one under another name, give --column.")
    teams = Teams(queue_column)
    read, timeless = _pods(table, remarks, teams, clock, Spreader(described), repeated_names)
    teams.account(clock.guessed, remarks)
    if clock.doubt:
        # What the first release took is still taken, and so an import that it began resumes.
        if columns or not nodes or not set(_FIRST_RELEASE_NEEDED).isdisjoint(table.absent):
            raise clock.doubt
        remarks.append(f"{clock.doubt}. They are read as seconds.")
    if clock.may_count_days:
        remarks.append(
            f"The times of {pods} are read as seconds, but look like a spreadsheet's days. Save them as dates."
        )
    clock.guessed["jobs' times taken as seconds, though they look like dates"] += (
        len(read) if clock.doubt or clock.may_count_days else 0
    )
    if clock.is_absolute:
        if start != DEFAULT_START:
            remarks.append(f"--start is not used, since {pods} has dates or Unix time.")
        start = read[0].created
    inferred, read = infer_nodes(read, {node.id for node in described})
    if not (described or inferred):
        raise BadInput(f"{pods}: no job ever started, so no node can be inferred. Give --nodes")
    if mixed := sorted(node.id for node in inferred if len(node.models) > 1):
        clock.guessed["nodes' models, left unknown since the jobs name several"] += len(mixed)
        remarks.append(f"The jobs of {mixed[0]} name several models, so its GPUs have none. Give --nodes to name it.")
    for node in inferred:
        devices = numbered_devices(node.id, len(node.loads), node.model)
        described.append(DeclareNode(id=node.id, labels={INFERRED_LABEL: "true"}, devices=devices))
    return Trace(start, sorted(described, key=lambda node: node.id), read, remarks, +clock.guessed, timeless)


def _table(
    path: Path, required: Sequence[str], optional: Sequence[str], own: Sequence[str], columns: Mapping[str, str]
) -> Table:
    """A column that was named must be there, unless it is a resource, which the other file may be the one to have."""
    needed = dict.fromkeys((*required, *(column for column in own if columns.get(column))))
    try:
        return Table(read_text(path), str(path), needed, [one for one in optional if one not in needed], columns)
    except MissingColumns as error:
        raise BadInput(f"{error}. Name your columns with --column OURS=THEIRS") from None


def numbered_devices(node: str, count: int, model: str | None, memory_mib: int | None = None) -> tuple[Device, ...]:
    return tuple(Device(f"{node}-gpu{index}", index, model, memory_mib) for index in range(count))


def parse_nodes(text: str, file: str, remarks: list[str]) -> list[DeclareNode]:
    return _nodes(Table(text, file, ("sn", *RESOURCES, "gpu"), ("model",)), remarks)


def _nodes(table: Table, remarks: list[str]) -> list[DeclareNode]:
    if "model" in table.absent:
        remarks.append(f"{table.file} has no column `model`: read as empty.")
    rows: dict[str, int] = {}
    nodes = []
    for row in table:
        id, model = row.id("sn", _LONGEST_NODE_ID), row.text("model")
        _refuse_sum(row, "sn")
        if (first := rows.setdefault(id, row.number)) != row.number:
            raise row.bad("sn", f"as in row {first}")
        count = row.whole("gpu", limits.DEVICES_PER_NODE, default=None if model else 0)
        resources = {name: row.whole(name) for name in RESOURCES if name in row.cells}
        nodes.append(DeclareNode(id=id, resources=nonzero(resources), devices=numbered_devices(id, count, model)))
    if not nodes:
        raise BadInput(f"{table.file}: no rows under the header")
    return sorted(nodes, key=lambda node: node.id)


def _pods(
    table: Table, remarks: list[str], teams: Teams, clock: Clock, spreader: Spreader, repeated_names: bool
) -> tuple[list[Pod], int]:
    """Oldest first, and how many rows have no time to be recorded at."""
    rows: dict[str, int] = {}
    pods, odd_phases, timeless = [], [], 0
    uses = Counter(composed(row.cells["name"]) for row in table)
    for row in table:
        name = composed(row.required("name"))
        _refuse_sum(row, "name")
        resources = nonzero({name: row.whole(name, default=0) for name in RESOURCES})
        queue, labels = teams.queue_and_labels(row)
        ask = Ask(name=name, queue=queue, labels=labels, resources=resources, gpus=gpus_of(row, clock.guessed))
        if (life := clock.life(row)) is None:
            timeless += 1
            continue
        id = _id(row, name, life, clock, rows, repeated=repeated_names or uses[name] > 1)
        phase = (row.text("pod_phase") or "").casefold()
        if phase and phase.partition(" ")[0] not in REASONS:
            odd_phases.append(row)
        names = named_nodes(row) if life.scheduled else []
        members = spreader.members(row, id, ask, names)
        pod = Pod(id, ask, life.created, life.scheduled, life.deleted, phase, members, bool(names), life.knows_creation)
        pods.append(pod)
        for member in pod.members:
            if (first := rows.setdefault(member.id, row.number)) != row.number:
                raise row.bad("name", f"whose part on one node would be {member.id}, as in row {first}")
    if odd_phases:
        cause = f"which is no phase of a pod. Rows like that ({len(odd_phases)}) are released as `stopped`."
        remarks.append(str(odd_phases[0].bad("pod_phase", cause)))
    return sorted(pods, key=lambda pod: (pod.created, pod.id)), timeless


def _id(row: Row, name: str, life: Life, clock: Clock, rows: dict[str, int], *, repeated: bool) -> str:
    id = job_id(name, clock.as_written(life.scheduled or life.created) if repeated else None)
    if (first := rows.setdefault(id, row.number)) != row.number:
        remedy = "If that is the same job, delete a row. If not, name a column of ids with --column name=THEIRS"
        raise row.bad("name", f"as in row {first}, and both would have the id {id}. {remedy}")
    if id != name:
        clock.guessed["jobs' ids, made from name and start" if repeated else "jobs' ids, respelled"] += 1
    return id


def _refuse_sum(row: Row, column: str) -> None:
    if row.cells[column].casefold().removesuffix(":") in ("total", "totals", "subtotal", "sum"):
        raise row.bad(column, "which looks like a spreadsheet's sum of the other rows. Delete or rename it")
