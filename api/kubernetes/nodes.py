"""Reads a node through every format."""

from api.kubernetes import quantities
from api.kubernetes.facts import KIND, Card, Fact, Flaw, Malformed, flaw
from api.kubernetes.formats import hami, plain, volcano
from api.kubernetes.objects import Node
from ledger.core import limits


class Machine(Fact, frozen=True):
    """A Node object. `cards` are the devices that it lists itself, and `pools` those that it only counts."""

    name: str
    labels: dict[str, str]
    resources: dict[str, int]
    ready: bool
    cordoned: bool
    cards: tuple[Card, ...]
    pools: tuple[plain.Pool, ...]
    offered: dict[str, int]
    flaws: tuple[Flaw, ...]


def read_node(node: Node) -> Machine:
    cards: list[Card] = []
    pools: list[plain.Pool] = []
    offered: dict[str, int] = {}
    resources: dict[str, int] = {}
    flaws = []
    try:
        cpu, memory = (quantities.thousandths(key, node.status.allocatable.get(key, 0)) for key in ("cpu", "memory"))
        resources = quantities.ledger_amounts(cpu, memory)
        offered = dict(plain.offered(node.status.capacity))
        cards = hami.cards(node) or volcano.cards(node)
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
        flaws=tuple(flaws),
    )


def ledger_labels(labels: dict[str, str], own: dict[str, str]) -> dict[str, str]:
    """An object's labels with ours on top, cut in order of key to as many as the ledger takes."""
    room = limits.LABELS - len(own)
    return (labels if len(labels) <= room else dict(sorted(labels.items())[:room])) | own
