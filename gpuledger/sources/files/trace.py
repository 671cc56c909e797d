"""Reading a trace: a table of nodes and a table of pods, in the columns of Alibaba's `openb` GPU trace."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from gpuledger.errors import BadInput
from gpuledger.sources.files import numbers
from gpuledger.sources.files.table import Row, Table, column_name
from gpuledger.sources.files.text import read_text
from ledger.core.model import limits
from ledger.core.model.commands import DeclareNode
from ledger.core.model.values import QUEUE_PATTERN, ROOT, Ask, Device, Gpus, nonzero, rfc3339

DEFAULT_START = datetime(2023, 1, 1, tzinfo=UTC)
RESOURCES = ("cpu_milli", "memory_mib")
NODE_COLUMNS = ("sn", *RESOURCES, "gpu")
POD_COLUMNS = ("name", *RESOURCES, "num_gpu", "gpu_milli", "creation_time", "deletion_time", "scheduled_time")
PHASES = ("pending", "running", "succeeded", "failed", "unknown")
RELEASE_REASONS = {"succeeded": "completed", "failed": "failed"}

_QUEUE = re.compile(QUEUE_PATTERN)
_LONGEST_NODE_ID = limits.ID_LENGTH - len(f"-gpu{limits.DEVICES_PER_NODE}")


@dataclass(frozen=True, slots=True)
class Pod:
    id: str
    ask: Ask
    created: datetime
    scheduled: datetime | None
    deleted: datetime | None
    reason: str


@dataclass(frozen=True)
class Trace:
    """Nodes and pods are sorted, so the order of a file's rows changes nothing."""

    start: datetime
    nodes: list[DeclareNode]
    pods: list[Pod]
    remarks: list[str]


def read_trace(nodes: Path, pods: Path, *, queue_from: str | None = None, start: datetime = DEFAULT_START) -> Trace:
    now = datetime.now(UTC)
    if start > now:
        raise BadInput(f"--start {rfc3339(start)} is in the future")
    remarks: list[str] = []
    declared = parse_nodes(read_text(nodes), str(nodes), remarks)
    return Trace(start, declared, parse_pods(read_text(pods), str(pods), remarks, queue_from, start, now), remarks)


def numbered_devices(node: str, count: int, model: str | None, memory_mib: int | None = None) -> tuple[Device, ...]:
    return tuple(Device(f"{node}-gpu{index}", index, model, memory_mib) for index in range(count))


def parse_nodes(text: str, file: str, remarks: list[str]) -> list[DeclareNode]:
    table = Table(text, file, NODE_COLUMNS, ("model",))
    remarks += [f"{file} has no column `{column}`: read as empty." for column in table.absent]
    rows: dict[str, int] = {}
    nodes = []
    for row in table:
        id, model = _unique(row, "sn", rows, _LONGEST_NODE_ID), row.text("model")
        count = row.whole("gpu", limits.DEVICES_PER_NODE, default=None if model else 0)
        resources = {name: row.whole(name) for name in RESOURCES}
        nodes.append(DeclareNode(id=id, resources=nonzero(resources), devices=numbered_devices(id, count, model)))
    if not nodes:
        raise BadInput(f"{file}: no rows under the header")
    return sorted(nodes, key=lambda node: node.id)


def parse_pods(
    text: str, file: str, remarks: list[str], queue_from: str | None, start: datetime, now: datetime
) -> list[Pod]:
    queue_column = None if queue_from is None else column_name(queue_from)
    required = POD_COLUMNS if queue_column is None else (*POD_COLUMNS, queue_column)
    table = Table(text, file, required, ("gpu_spec", "pod_phase"))
    remarks += [f"{file} has no column `{column}`: read as empty." for column in table.absent]
    rows: dict[str, int] = {}
    pods, odd_phases = [], []
    for row in table:
        id = _unique(row, "name", rows)
        resources = nonzero({name: row.whole(name, default=0) for name in RESOURCES})
        ask = Ask(name=id, queue=_queue(row, queue_column), resources=resources, gpus=_gpus(row))
        phase = (row.text("pod_phase") or "").casefold()
        if phase and phase not in PHASES:
            odd_phases.append(row)
        pods.append(Pod(id, ask, *_life(row, start, now), RELEASE_REASONS.get(phase, "stopped")))
    if odd_phases:
        cause = f"which is no phase of a pod. Rows like that ({len(odd_phases)}) are released as `stopped`."
        remarks.append(str(odd_phases[0].bad("pod_phase", cause)))
    return sorted(pods, key=lambda pod: (pod.created, pod.id))


def _unique(row: Row, column: str, rows: dict[str, int], longest: int = limits.ID_LENGTH) -> str:
    id = row.id(column, longest)
    if id.casefold().removesuffix(":") in ("total", "totals", "subtotal", "sum"):
        raise row.bad(column, "which looks like a spreadsheet's sum of the other rows. Delete or rename it")
    if (first := rows.setdefault(id, row.number)) != row.number:
        raise row.bad(column, f"as in row {first}")
    return id


def _queue(row: Row, column: str | None) -> str:
    if column is None or (value := row.text(column)) is None:
        return ROOT
    # A column of team numbers with a gap in it comes back from pandas as 7.0, which is not the queue 0 under 7.
    path = f"{ROOT}.{value.removesuffix('.0') if value.removesuffix('.0').isdigit() else value}"
    if not _QUEUE.match(path):
        raise row.bad(column, "but a queue's name is letters, digits and `_:-`, with none of those first")
    return path


def _gpus(row: Row) -> Gpus | None:
    count = row.whole("num_gpu", limits.DEVICES_PER_NODE, default=0)
    milli = row.whole("gpu_milli", 1000, default=None if count else 0)
    if not count:
        if milli:
            raise row.bad("gpu_milli", "but `num_gpu` asks for no GPU")
        return None
    models = tuple(filter(None, (model.strip() for model in (row.text("gpu_spec") or "").split("|"))))
    if len(models) > limits.MODELS:
        raise row.bad("gpu_spec", f"which names more than {limits.MODELS} models")
    return Gpus(count, milli, models=models or None)


def _life(row: Row, start: datetime, now: datetime) -> tuple[datetime, datetime | None, datetime | None]:
    row.required("creation_time")
    times: dict[str, datetime] = {}
    for column in ("creation_time", "scheduled_time", "deletion_time"):
        if (text := row.text(column)) is None:
            continue
        try:
            seconds = numbers.number(text)
        except ValueError as error:
            raise row.bad(column, f"{error}. Times are seconds from the trace's start") from None
        if seconds > (now - start).total_seconds():
            raise row.bad(column, f"which is in the future, as seconds from --start {rfc3339(start)}")
        time = start + timedelta(microseconds=round(seconds * 1_000_000))
        for earlier, bound in times.items():
            if time < bound:
                raise row.bad(column, f"which is before its `{earlier}`, {row.cells[earlier]}")
        times[column] = time
    return times["creation_time"], times.get("scheduled_time"), times.get("deletion_time")
