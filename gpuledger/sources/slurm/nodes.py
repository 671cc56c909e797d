"""The nodes of `scontrol show node`, as far as their GPUs go."""

import re
from collections.abc import Iterable

from gpuledger.errors import BadInput
from gpuledger.sources.slurm import gres, hostlists
from ledger.core.model import limits

_name = re.compile(r"\s*NodeName=(\S+)").match
_gres = re.compile(r"(?<!\S)Gres=(\S*)").search


def read_nodes(lines: Iterable[str], file: str) -> dict[str, str]:
    """Each node's `Gres`, which is empty for a node with no GPU. A node may take one line or several."""
    nodes: dict[str, str] = {}
    names: tuple[str, ...] = ()
    for number, line in enumerate(lines, 1):
        try:
            if match := _name(line):
                names = hostlists.expand(match[1])
                nodes |= dict.fromkeys(names, "")
            if names and (match := _gres(line)):
                cards = gres.totals(gres.of_node(match[1]))[gres.GPU]
                if cards > limits.DEVICES_PER_NODE:
                    raise ValueError(f"but a node may have at most {limits.DEVICES_PER_NODE} devices")
                nodes |= dict.fromkeys(names, match[1] if cards else "")
                names = ()
        except ValueError as error:
            raise BadInput(f"{file}, line {number}: {match[0].strip()[:80] if match else ''!r}, {error}") from None
    if not any(nodes.values()):
        lacking = "node with a GPU in its `Gres=`" if nodes else "line that starts with `NodeName=`"
        raise BadInput(f"{file}: there is no {lacking}. Save the output of: scontrol show node")
    return nodes
