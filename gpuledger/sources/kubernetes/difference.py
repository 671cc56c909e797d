"""One place where the ledger differs from the cluster."""

from typing import Literal, get_args

from gpuledger.sources import differences
from gpuledger.sources.kubernetes.facts import KIND, Kind, Workload
from ledger.core.model import commands as cmd
from ledger.core.state.records import Allocation

Code = Literal[
    "undeclared",
    "inventory",
    "status",
    "health",
    "deleted",
    "limits",
    "unasked",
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


class Difference(differences.Difference[Code], frozen=True, gc=False):
    """`doubtful` says that an out-of-date cache would give the same result, so the cluster must be asked first."""

    doubtful: bool = False


def is_ours(allocation: Allocation) -> bool:
    return allocation.ask.labels.get(KIND) in get_args(Kind)


def about(workload: Workload, code: Code, detail: str, *commands: cmd.Command, doubtful: bool = False) -> Difference:
    return Difference(workload.kind, workload.id, workload.path, code, detail, commands, doubtful)
