"""The fields of `sacct` that an import uses, and how to tell each from the text around it."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from gpuledger.errors import BadInput
from gpuledger.sources.slurm.gres import Gres

REQUIRED = ("JobID", "Account", "Start", "End", "NodeList", "AllocTRES")
OPTIONAL = (
    "Submit", "User", "Partition", "QOS", "State", "ElapsedRaw", "Suspended", "Timelimit", "AdminComment", "JobName",
)  # fmt: skip
USED = {name.lower(): name for name in (*REQUIRED, *OPTIONAL, "Elapsed", "TimelimitRaw", "Cluster")}
COMMAND = f"SLURM_TIME_FORMAT=%s sacct -a -X -D -P -S now-30days -o {','.join(REQUIRED + OPTIONAL)}"

FREE_TEXT = frozenset({
    "jobname", "comment", "admincomment", "systemcomment", "constraints", "submitline", "workdir", "extra", "wckey",
    "container", "stdin", "stdout", "stderr", "licenses",
})  # fmt: skip
"""Slurm prints these as they were given to it, with any delimiter and line end."""

NEVER_EMPTY = frozenset({"submit", "start", "end", "state", "nodelist", "elapsed", "elapsedraw"})
"""In Slurm's own output, which helps to find them between two columns of free text."""

_TIME = r"None|Unknown|[\d:.TZ +-]*", "not a time such as 2024-03-01T09:30:00, or seconds since 1970"
_DURATION = r"[\d:.-]*|INVALID|UNLIMITED|Partition_Limit", "not a duration such as 1-02:30:00"
_SHAPES = {
    "jobid": (r"\d+(_\d+|_\[.*|\+\d+)?(\.\S+)?", "not a job's id such as 7, 8_0 or 123+0"),
    "alloctres": (r"([^=,\s]+=[^=,\s]+(,[^=,\s]+=[^=,\s]+)*)?", "not a list such as cpu=8,gres/gpu=2"),
    "nodelist": (r"None assigned|[^\s=]*", "not a list of nodes, such as n[1-2,07]"),
    "state": (r"(?i:[A-Z_]*( by -?\d+)?\+?)", "not a state such as COMPLETED"),
    "exitcode": (r"[\d:]*", "not an exit code"),
    "": (r"", "but a line of `sacct -p` ends with its delimiter"),
    **dict.fromkeys(("submit", "start", "end"), _TIME),
    **dict.fromkeys(("elapsed", "elapsedraw", "suspended", "timelimit", "timelimitraw"), _DURATION),
    **dict.fromkeys(("totalcpu", "usercpu", "systemcpu"), _DURATION),
    **dict.fromkeys(("account", "user", "partition", "qos", "cluster"), (r".*", "which is more than one line")),
}
SHAPES: dict[str, tuple[Callable[[str], object], str]] = {
    name: (re.compile(pattern, re.ASCII).fullmatch, fault) for name, (pattern, fault) in _SHAPES.items()
}


class Record(NamedTuple):
    """A job or a step, from either format. `fields` are text, by their names in lower case."""

    where: str
    fields: dict[str, str]
    gres: tuple[Gres, ...] | None = None

    def bad(self, field: str, fault: object) -> BadInput:
        return BadInput(f"{self.where}: `{USED.get(field, field)}` is {self.fields[field][:80]!r}, {fault}")


def not_an_export(file: str, fault: str) -> BadInput:
    return BadInput(f"{file}: {fault}. Export with: {COMMAND}")


def require_columns(file: str, columns: Iterable[str]) -> None:
    present = set(columns)
    if missing := [name for name in REQUIRED if name.lower() not in present]:
        raise not_an_export(file, f"there is no column {', '.join(missing)}")
