"""One place where the ledger differs from Slurm."""

from typing import Literal

from gpuledger.sources import differences

Code = Literal[
    "undeclared",
    "inventory",
    "status",
    "deleted",
    "untracked",
    "unasked",
    "unrecorded",
    "misplaced",
    "ended",
    "missed",
    "orphaned",
    "foreign",
    "unreadable",
]

Difference = differences.Difference[Code]
