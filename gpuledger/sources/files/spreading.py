"""Dividing a job among its nodes. A table gives only the total, so the shares are as equal as the nodes allow."""

import re
from collections.abc import Sequence
from itertools import accumulate

from msgspec.structs import replace

from gpuledger.sources.files.pods import MOST_NODES, Member
from gpuledger.sources.files.table import Row
from gpuledger.sources.slurm.hostlists import expand
from ledger.core.model import limits
from ledger.core.model.commands import DeclareNode
from ledger.core.model.values import Ask, nonzero

USUAL_GPUS = 8
"""A node's, where no file says."""

_NOT_A_NODE = "If that column is not the job's nodes, give --column node="


def named_nodes(row: Row) -> list[str]:
    """From `n1`, `n1;n2`, `['n1', 'n2']` or `n[1-2]`."""
    text = row.text("node") or ""
    if text.casefold() in ("", "[]", "none assigned"):
        return []
    listed = text[1:-1] if text[:1] + text[-1:] in ("[]", "{}") else text
    try:
        names = expand(",".join(filter(None, re.split(r"""[\s,;|'"]+""", listed))))
    except ValueError as error:
        raise row.bad("node", f"{error}. {_NOT_A_NODE}") from None
    if len(names) > MOST_NODES:
        raise row.bad("node", f"which is more than {MOST_NODES} nodes")
    return list(names)


class Spreader:
    def __init__(self, nodes: Sequence[DeclareNode]) -> None:
        self._nodes = {node.id: node for node in nodes}
        self._sizes: dict[tuple[str, ...] | None, list[int]] = {}

    def members(self, row: Row, id: str, ask: Ask, names: Sequence[str]) -> tuple[Member, ...]:
        """Empty for a job of one node that is not named."""
        count = ask.gpus.count if ask.gpus else 0
        room = self._room_of(row, names, count) if names else self._likely_room(row, ask, count)
        if len(room) == 1:
            return (Member(id, ask, names[0]),) if names else ()
        if len(f"{id}:{len(room)}") > limits.ID_LENGTH:
            raise row.bad("name", "which is too long for a job on several nodes")
        counts = _spread(count, room)
        amounts = {name: _spread(total, [total] * len(room)) for name, total in ask.resources.items()}
        members = []
        for at, own in enumerate(counts):
            gpus = replace(ask.gpus, count=own) if ask.gpus and own else None
            resources = nonzero({name: shares[at] for name, shares in amounts.items()})
            part = replace(ask, application=id, resources=resources, gpus=gpus)
            members.append(Member(f"{id}:{at}", part, names[at] if names else None))
        return tuple(members)

    def _room_of(self, row: Row, names: Sequence[str], count: int) -> list[int]:
        room = [len(self._nodes[name].devices) if name in self._nodes else limits.DEVICES_PER_NODE for name in names]
        if sum(room) < count:
            raise row.bad("node", f"which has {sum(room)} GPUs at most, and the job has {count}. {_NOT_A_NODE}")
        return room

    def _likely_room(self, row: Row, ask: Ask, count: int) -> list[int]:
        """As many of the largest nodes as the row says, or else as few as will do."""
        sizes = self._largest_first(ask.gpus.models if ask.gpus else None)
        wanted = row.whole("num_nodes", MOST_NODES, default=0)
        enough = next((at for at, total in enumerate(accumulate(sizes), 1) if total >= count), None)
        if enough is not None and (not wanted or enough <= wanted <= len(sizes)):
            return sizes[: wanted or enough]
        nodes = wanted or max(1, -(-count // (sizes[0] if sizes else USUAL_GPUS)))
        if nodes > MOST_NODES or count > nodes * limits.DEVICES_PER_NODE:
            raise row.bad("num_gpu", f"but a job has up to {MOST_NODES} nodes of {limits.DEVICES_PER_NODE} GPUs")
        return [limits.DEVICES_PER_NODE] * nodes

    def _largest_first(self, models: tuple[str, ...] | None) -> list[int]:
        if models not in self._sizes:
            sizes = (sum(not models or one.model in models for one in node.devices) for node in self._nodes.values())
            self._sizes[models] = sorted(filter(None, sizes), reverse=True)[:MOST_NODES]
        return self._sizes[models]


def _spread(total: int, room: Sequence[int]) -> list[int]:
    """Of nodes with equal room, the earlier take the remainder."""
    shares = [0] * len(room)
    for done, at in enumerate(sorted(range(len(room)), key=lambda at: (min(room[at], total), -at))):
        shares[at] = min(room[at], total // (len(room) - done))
        total -= shares[at]
    return shares
