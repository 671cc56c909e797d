"""One place where the ledger differs from the cluster."""

from typing import Literal

from msgspec import Struct

from gpuledger.sources.kubernetes.facts import KIND, Workload
from ledger.core.model import commands as cmd
from ledger.core.state.records import Allocation

Code = Literal[
    "undeclared",
    "inventory",
    "status",
    "health",
    "deleted",
    "unrecorded",
    "unbound",
    "misplaced",
    "relabelled",
    "ended",
    "missed",
    "orphaned",
    "unsettled",
    "foreign",
    "unreadable",
]


class Difference(Struct, frozen=True, gc=False):
    """`doubtful` says that an out-of-date cache would give the same result, so the cluster must be asked first."""

    kind: str
    id: str
    name: str
    code: Code
    detail: str
    commands: tuple[cmd.Command, ...] = ()
    doubtful: bool = False


def is_ours(allocation: Allocation) -> bool:
    return allocation.ask.labels.get(KIND) in ("pod", "claim")


def about(workload: Workload, code: Code, detail: str, *commands: cmd.Command, doubtful: bool = False) -> Difference:
    return Difference(workload.kind, workload.id, workload.path, code, detail, commands, doubtful)
