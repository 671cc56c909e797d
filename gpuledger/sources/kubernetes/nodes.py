"""Reads a node through every format."""

from msgspec.structs import replace

from gpuledger.sources.kubernetes import quantities
from gpuledger.sources.kubernetes.facts import KIND, Flaw, Malformed, Register, Value, doubt, flaw
from gpuledger.sources.kubernetes.formats import REGISTERS, hami, koordinator, labellers, plain, resources, volcano
from gpuledger.sources.kubernetes.objects import Node
from ledger.core.model import limits


class Machine(Value, frozen=True, kw_only=True):
    """A Node object. `register` has the devices that it lists itself, and `pools` those that it only counts.

    `offered` is the capacity of each counted resource, and `idle` are those of which nothing is allocatable. `sign` is
    what says that it has GPUs, for when none can be found. An idle resource may be a leftover or broken cards:
    `layouts` are the other ways to read the node, and `dropped` are those that `pools` omits with no label to say so.
    """

    name: str
    labels: dict[str, str]
    resources: dict[str, int] = {}
    ready: bool
    cordoned: bool
    register: Register | None = None
    pools: tuple[plain.Pool, ...] = ()
    offered: dict[str, int] = {}
    idle: tuple[str, ...] = ()
    layouts: tuple[tuple[plain.Pool, ...], ...] = ()
    dropped: tuple[str, ...] = ()
    block_mib: int | None = None
    sign: str | None = None
    flaws: tuple[Flaw, ...] = ()
    doubts: tuple[Flaw, ...] = ()


def read_node(node: Node) -> Machine:
    machine = Machine(
        name=node.metadata.name,
        labels=ledger_labels(node.metadata.labels, {KIND: "node"}),
        ready=any(condition.type == "Ready" and condition.status == "True" for condition in node.status.conditions),
        cordoned=node.spec.unschedulable,
    )
    try:
        machine = replace(machine, block_mib=volcano.block_mib(node))
        cpu, memory = (quantities.thousandths(key, node.status.allocatable.get(key, 0)) for key in ("cpu", "memory"))
        machine = replace(machine, resources=quantities.ledger_amounts(cpu, memory))
        offered, live = plain.offered(node), plain.amounts_of(node.status.allocatable)
        machine = replace(machine, offered=offered, idle=tuple(name for name in offered if name not in live))
        register = _register(node)
        own = register.resources if register else ()
        served = register is not None and register.live
        counted = [name for name in offered if name not in own and not (served and _is_whole_nvidia(name))]
        pools = plain.pools(node, offered, counted)
        machine = replace(machine, layouts=plain.layouts(node), dropped=plain.unexplained(node, offered, pools))
        return replace(machine, register=register, pools=tuple(pools), sign=_sign(node), doubts=_doubts(node, own))
    except Malformed as error:
        return replace(machine, flaws=(flaw(error),))


def _is_whole_nvidia(resource: str) -> bool:
    return resources.vendor_of(resource) == resources.NVIDIA_DOMAIN and not resources.profile_of(resource)


def _register(node: Node) -> Register | None:
    """The first whose plugin runs. Only if none does do the others count, so only then does it matter if they parse."""
    found, errors = [], []
    for read in REGISTERS:
        try:
            register = read(node)
        except Malformed as error:
            errors.append(error)
            continue
        if register.cards and register.live:
            return register
        found += [register] if register.cards else []
    if errors:
        raise errors[0]
    return next(iter(found), None)


def _sign(node: Node) -> str | None:
    labels, allocatable = node.metadata.labels, node.status.allocatable
    labelled = (key for key in (labellers.COUNT, labellers.GKE_MODEL) if labels.get(key, "0") != "0")
    shared = (key for key in (volcano.VGPU_NUMBER, koordinator.CORE) if quantities.units(key, allocatable.get(key, 0)))
    return next(labelled, None) or next(shared, None)


def _doubts(node: Node, known: tuple[str, ...]) -> tuple[Flaw, ...]:
    unknown = [
        doubt(name, f"the node offers {amount} of what looks like a GPU, and this resource is not read")
        for name, amount in sorted(node.status.allocatable.items())
        if resources.is_unknown_gpu(name) and name not in known and quantities.units(name, amount)
    ]
    return (*unknown, *hami.doubts(node.metadata))


def ledger_labels(labels: dict[str, str], own: dict[str, str]) -> dict[str, str]:
    """An object's labels with ours on top, cut in order of key to as many as the ledger takes."""
    room = limits.LABELS - len(own)
    return (labels if len(labels) <= room else dict(sorted(labels.items())[:room])) | own
