"""What a scan finds. These structs are its JSON."""

from collections.abc import Iterator

from msgspec import Struct

from gpuledger.sources.kubernetes.cluster_cache import ClusterCache
from gpuledger.sources.kubernetes.comparison import Comparison
from gpuledger.sources.kubernetes.facts import KIND
from gpuledger.sources.kubernetes.scan.recording import record
from gpuledger.sources.kubernetes.scan.snapshot import Snapshot, Unread
from ledger.core.model.card_count import CardCount, cards_on, total_of
from ledger.core.model.values import Device, Share
from ledger.core.rules.conflicts import Room
from ledger.core.state.state import State


class Holder(Struct, frozen=True):
    """`pods` are those that a claim is reserved for. `assumed`: it is on this node, and the device is a guess."""

    kind: str
    name: str
    pods: tuple[str, ...]
    queue: str
    milli: int
    memory_mib: int
    assumed: bool


class ScannedDevice(Struct, frozen=True):
    """`made_up`: the node only counts its GPUs, so the id stands for no particular one."""

    node: str
    id: str
    made_up: bool
    parent: str | None
    model: str | None
    milli: int
    memory_mib: int | None
    healthy: bool
    holders: tuple[Holder, ...]


class DoubleBooking(Struct, frozen=True):
    """Where it is `assumed`, the node has no room for all that it was given, and who collides is a guess."""

    node: str
    device: str
    holders: tuple[str, ...]
    assumed: bool
    detail: str


class Report(Struct, frozen=True):
    nodes: int
    cards: float
    cards_at_least: bool
    cards_held: float
    cards_held_at_least: bool
    workloads: int
    assumed: int
    double_booked: list[DoubleBooking]
    unread: list[Unread]
    absent_kinds: list[str]
    skipped_kinds: dict[str, int]
    devices: list[ScannedDevice]


def report_on(snapshot: Snapshot) -> Report:
    state, unrecorded = record(snapshot.cluster_cache)
    look, nodes = Comparison(snapshot.cluster_cache, state), sorted(state.nodes)
    grants = [allocation.held for allocation in state.allocations.values() if allocation.held]
    counts = [_cards(state, node) for node in nodes]
    cards, held = total_of(every for every, _ in counts), total_of(held for _, held in counts)
    return Report(
        nodes=sum(bool(node.devices) for node in state.nodes.values()),
        cards=cards.cards,
        cards_at_least=cards.at_least,
        cards_held=held.cards,
        cards_held_at_least=held.at_least,
        workloads=len(grants),
        assumed=sum(grant.assumed for grant in grants),
        double_booked=[found for node in nodes for found in _double_bookings(state, node)],
        unread=sorted({*snapshot.unread, *unrecorded}),
        absent_kinds=snapshot.absent,
        skipped_kinds=snapshot.skipped,
        devices=[device for node in nodes for device in _devices(snapshot.cluster_cache, state, look, node)],
    )


def _cards(state: State, node: str) -> tuple[CardCount, CardCount]:
    """All, and those that are held. Instances that would fill some of the cards may as well be spread over more."""
    present = [state.devices[id].spec for id in state.nodes[node].devices if state.devices[id].present]
    every, held = cards_on(present, state.nodes[node].labels), [d for d in present if state.device_loads[d.id].occupied]
    if len(held) == len(present):
        return every, every
    fewest = cards_on(held, {}).cards
    spread = sum(device.parent is None and "MIG-" in (device.model or "") and device.part != 1 for device in held) > 1
    return every, CardCount(fewest, spread and (every.at_least or fewest < every.cards))


def _devices(cluster_cache: ClusterCache, state: State, look: Comparison, node: str) -> Iterator[ScannedDevice]:
    made_up = {card.device.id for card in look.inventory(node).cards if card.made_up}
    for id in state.nodes[node].devices:
        device, load = state.devices[id], state.device_loads[id]
        spec, shares = device.spec, load.holders | load.contenders
        holders = tuple(_holder(cluster_cache, state, one, shares[one]) for one in state.oldest_first(shares))
        yield ScannedDevice(
            node, id, id in made_up, spec.parent, spec.model, spec.milli, spec.memory_mib, device.healthy, holders
        )


def _holder(cluster_cache: ClusterCache, state: State, id: str, share: Share) -> Holder:
    ask, workload = state.allocations[id].ask, cluster_cache.workload(id)
    pods = tuple(name for name, _ in workload.users) if workload else ()
    assumed = state.grant(id).assumed
    return Holder(ask.labels[KIND], ask.name or id, pods, ask.queue, share.milli, share.memory_mib, assumed)


def _double_bookings(state: State, node: str) -> Iterator[DoubleBooking]:
    """A workload in conflict contends for all of its devices. Only those that have no room for it count here."""
    rivals: dict[str, set[str]] = {}
    for id in state.node_loads[node].held:
        if (grant := state.grant(id)).conflicted:
            room = Room(state, node, leaving_out={id})
            for share in grant.shares:
                if not room.fits([share]):
                    rivals.setdefault(share.device, set()).update([id, *room.in_the_way([share])])
    for device, ids in sorted(rivals.items()):
        load = state.device_loads[device]
        shares = [*load.holders.values(), *load.contenders.values()]
        detail = _excess(state.devices[device].spec, shares, overlapping=len(ids) > len(shares))
        assumed = any(state.grant(id).assumed for id in ids)
        names = tuple(state.allocations[id].ask.name or id for id in state.oldest_first(ids))
        yield DoubleBooking(node, device, names, assumed, detail)


def _excess(device: Device, shares: list[Share], overlapping: bool) -> str:
    totals = {
        "milli": (sum(share.milli for share in shares), device.milli),
        "MiB": (sum(share.memory_mib for share in shares), device.memory_mib or 0),
        "slots": (len(shares), device.slots),
    }
    causes = [f"{given} of {has} {unit}" for unit, (given, has) in totals.items() if given > has]
    if overlapping:
        causes.append("a card and its MIG instances are both held")
    return ", ".join(causes) or "it is held whole, and shared too"
