"""A trace's jobs, each a row of its table."""

import re
from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from gpuledger.sources.files import numbers
from gpuledger.sources.files.table import Row
from ledger.core.model import limits
from ledger.core.model.values import Ask, Gpus

MOST_NODES = 1_000
REASONS = {
    **dict.fromkeys(("succeeded", "completed", "success"), "completed"),
    **dict.fromkeys(("failed", "error", "timeout", "node_fail", "out_of_memory"), "failed"),
    **dict.fromkeys(("pending", "running", "unknown", "cancelled", "canceled", "killed", "preempted"), "stopped"),
}


@dataclass(frozen=True, slots=True)
class Member:
    """What a job has of one node. With no `node`, the ledger picks one."""

    id: str
    ask: Ask
    node: str | None = None


@dataclass(frozen=True, slots=True)
class Pod:
    """`ask` is the whole job's. It has `members` if its node is settled, or if it takes several."""

    id: str
    ask: Ask
    created: datetime
    scheduled: datetime | None
    deleted: datetime | None
    phase: str
    members: tuple[Member, ...] = ()
    names_nodes: bool = False
    knows_creation: bool = True

    @property
    def reason(self) -> str:
        return REASONS.get(self.phase.partition(" ")[0], "stopped")

    @property
    def allocations(self) -> tuple[Member, ...]:
        return self.members or (Member(self.id, self.ask),)

    @property
    def is_application(self) -> bool:
        return len(self.members) > 1


def gpus_of(row: Row, guessed: Counter[str]) -> Gpus | None:
    """The count is that of all its nodes together."""
    if "gpu_milli" not in row.cells and re.fullmatch(r"0?[.,]\d*[1-9]\d*", text := row.text("num_gpu") or ""):
        count, milli = 1, max(1, round(numbers.number(text[:20]) * 1000))
    else:
        count = row.whole("num_gpu", limits.DEVICES_PER_NODE * MOST_NODES, default=0)
        milli = row.whole("gpu_milli", 1000, default=0 if not count else None if "gpu_milli" in row.cells else 1000)
        guessed["jobs taken to hold whole GPUs"] += bool(count) and "gpu_milli" not in row.cells
    if not count:
        if milli:
            raise row.bad("gpu_milli", f"but `{row.heading('num_gpu')}` asks for no GPU")
        return None
    models = tuple(filter(None, (model.strip() for model in (row.text("gpu_spec") or "").split("|"))))
    if len(models) > limits.MODELS:
        raise row.bad("gpu_spec", f"which names more than {limits.MODELS} models")
    return Gpus(count, milli, models=models or None)
