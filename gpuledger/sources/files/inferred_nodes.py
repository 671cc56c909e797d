"""The nodes that a trace's jobs need and no file describes, each with as many GPUs as it ever had in use at once."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import count

from gpuledger.sources.files.pods import Member, Pod
from gpuledger.sources.files.spreading import USUAL_GPUS
from ledger.core.model import limits
from ledger.core.model.values import Gpus

_WHOLE = 1000


@dataclass
class InferredNode:
    """`loads` is the milli in use on each GPU. `models` are those that its jobs accept."""

    id: str
    most: int
    loads: list[int] = field(default_factory=list)
    models: set[str] = field(default_factory=set)

    @property
    def model(self) -> str | None:
        return min(self.models) if len(self.models) == 1 else None

    def has_room(self, gpus: Gpus | None) -> bool:
        return gpus is None or len(self._fitting(gpus)) + self.most - len(self.loads) >= gpus.count

    def take(self, gpus: Gpus) -> list[int]:
        """By best fit, as the ledger will guess."""
        self.models.update(gpus.models or ())
        taken = sorted(self._fitting(gpus), key=lambda at: -self.loads[at])[: gpus.count]
        while len(taken) < gpus.count and len(self.loads) < self.most:
            taken.append(len(self.loads))
            self.loads.append(0)
        for at in taken:
            self.loads[at] += gpus.milli
        return taken

    def _fitting(self, gpus: Gpus) -> list[int]:
        return [at for at, load in enumerate(self.loads) if load < _WHOLE and load + gpus.milli <= _WHOLE]


def infer_nodes(pods: Sequence[Pod], described: Collection[str]) -> tuple[list[InferredNode], list[Pod]]:
    """With no node `described`, jobs that name none are put on made-up ones, `assumed-1` and so on."""
    named = {member.node for pod in pods for member in pod.members if member.node}
    nodes = {id: InferredNode(id, limits.DEVICES_PER_NODE) for id in named.difference(described)}
    if described and not nodes:
        return [], list(pods)
    unused_ids = (id for number in count(1) if (id := f"assumed-{number}") not in named)
    made_up: dict[tuple[str, ...] | None, list[InferredNode]] = {}
    held: dict[str, list[tuple[InferredNode, list[int], int]]] = {}
    placed: dict[str, list[Member]] = {}

    def free_node(gpus: Gpus | None, others: Sequence[Member]) -> InferredNode:
        pool, taken = made_up.setdefault(gpus.models if gpus else None, []), {other.node for other in others}
        node = next((one for one in pool if one.id not in taken and one.has_room(gpus)), None)
        if node is None:
            pool.append(node := InferredNode(next(unused_ids), max(USUAL_GPUS, gpus.count if gpus else 0)))
            nodes[node.id] = node
        return node

    for _, _, starts, pod in sorted(_turns(pods), key=lambda turn: turn[:2]):
        for node, devices, milli in held.pop(pod.id, ()):
            for at in devices:
                node.loads[at] -= milli
        for member in pod.allocations if starts else ():
            own, gpus = nodes.get(member.node or ""), member.ask.gpus
            if member.node is None and not described:
                own = free_node(gpus, placed.setdefault(pod.id, []))
                placed[pod.id].append(replace(member, node=own.id))
            if gpus and own:
                held.setdefault(pod.id, []).append((own, own.take(gpus), gpus.milli))
    return list(nodes.values()), [replace(p, members=tuple(placed[p.id])) if p.id in placed else p for p in pods]


def _turns(pods: Sequence[Pod]) -> Iterator[tuple[datetime, int, bool, Pod]]:
    """Each start and end, ranked within its instant as the plan ranks them."""
    for pod in pods:
        if pod.scheduled:
            yield pod.scheduled, 1, True, pod
            if pod.deleted:
                yield pod.deleted, 2 if pod.deleted == pod.scheduled else 0, False, pod
