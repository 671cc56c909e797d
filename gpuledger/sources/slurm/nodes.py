"""The nodes of `scontrol show node`, as far as their GPUs and their states go."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from gpuledger.errors import BadInput
from gpuledger.sources.slurm import gres, hostlists
from ledger.core.model import limits

_name = re.compile(r"\s*NodeName=(\S+)").match
_fields = re.compile(r"(?<!\S)(Gres|State|CfgTRES)=(\S*)").findall
_reason = re.compile(r"\s*Reason=(.*?)(?: \[[^\[\]]*@[^\[\]]*\])?\s*").fullmatch


@dataclass(frozen=True)
class SlurmNode:
    """`gres` is empty for a node with no GPU. `tres` is what accounting tracks of it."""

    gres: str = ""
    state: str = ""
    reason: str = ""
    tres: str = ""

    def untracked(self) -> list[str]:
        """The kinds of GRES that a job may have here without its TRES showing it."""
        tracked = gres.totals(gres.of_job(self.tres))
        return [kind for kind, amount in gres.totals(gres.of_node(self.gres)).items() if tracked[kind] < amount]


def parse_nodes(lines: Iterable[str], file: str) -> dict[str, SlurmNode]:
    """A node may take one line or several. Free text comes late, so the first of each field counts."""
    found: dict[str, dict[str, str]] = {}
    fields: dict[str, str] = {}
    for number, line in enumerate(lines, 1):
        try:
            if match := _name(line):
                quoted, fields = match[0], {}
                found |= dict.fromkeys(hostlists.expand(match[1]), fields)
            elif reason := _reason(line):
                fields.setdefault("Reason", reason[1])
            for key, value in _fields(line) if found else ():
                if key not in fields:
                    quoted = f"{key}={value}"
                    fields[key] = _with_gpus(value) if key == "Gres" else value
        except ValueError as error:
            raise BadInput(f"{file}, line {number}: {quoted.strip()[:80]!r}, {error}") from None
    keys = ("Gres", "State", "Reason", "CfgTRES")
    return {name: SlurmNode(*(fields.get(key, "") for key in keys)) for name, fields in found.items()}


def read_nodes(lines: Iterable[str], file: str) -> dict[str, str]:
    """Each node's `Gres`."""
    nodes = {name: node.gres for name, node in parse_nodes(lines, file).items()}
    if not any(nodes.values()):
        lacking = "node with a GPU in its `Gres=`" if nodes else "line that starts with `NodeName=`"
        raise BadInput(f"{file}: there is no {lacking}. Save the output of: scontrol show node")
    return nodes


def _with_gpus(text: str) -> str:
    cards = gres.totals(gres.of_node(text))[gres.GPU]
    if cards > limits.DEVICES_PER_NODE:
        raise ValueError(f"but a node may have at most {limits.DEVICES_PER_NODE} devices")
    return text if cards else ""
