"""Reads a node through every format."""

from gpuledger.sources.kubernetes import quantities
from gpuledger.sources.kubernetes.facts import KIND, Card, Flaw, Malformed, Value, flaw
from gpuledger.sources.kubernetes.formats import CARDS, plain, volcano
from gpuledger.sources.kubernetes.objects import Node
from ledger.core.model import limits


class Machine(Value, frozen=True):
    """A Node object. `cards` are the devices that it lists itself, and `pools` those that it only counts."""

    name: str
    labels: dict[str, str]
    resources: dict[str, int]
    ready: bool
    cordoned: bool
    cards: tuple[Card, ...]
    pools: tuple[plain.Pool, ...]
    offered: dict[str, int]
    block_mib: int | None
    flaws: tuple[Flaw, ...]


def read_node(node: Node) -> Machine:
    cards: list[Card] = []
    pools: list[plain.Pool] = []
    offered: dict[str, int] = {}
    resources: dict[str, int] = {}
    block_mib, flaws = None, []
    try:
        block_mib = volcano.block_mib(node)
        cpu, memory = (quantities.thousandths(key, node.status.allocatable.get(key, 0)) for key in ("cpu", "memory"))
        resources = quantities.ledger_amounts(cpu, memory)
        offered = dict(plain.offered(node.status.capacity))
        cards = next(filter(None, (read(node) for read in CARDS)), [])
        pools = [] if cards else plain.pools(node)
    except Malformed as error:
        flaws.append(flaw(error))
    return Machine(
        name=node.metadata.name,
        labels=ledger_labels(node.metadata.labels, {KIND: "node"}),
        resources=resources,
        ready=any(condition.type == "Ready" and condition.status == "True" for condition in node.status.conditions),
        cordoned=node.spec.unschedulable,
        cards=tuple(cards),
        pools=tuple(pools),
        offered=offered,
        block_mib=block_mib,
        flaws=tuple(flaws),
    )


def ledger_labels(labels: dict[str, str], own: dict[str, str]) -> dict[str, str]:
    """An object's labels with ours on top, cut in order of key to as many as the ledger takes."""
    room = limits.LABELS - len(own)
    return (labels if len(labels) <= room else dict(sorted(labels.items())[:room])) | own
