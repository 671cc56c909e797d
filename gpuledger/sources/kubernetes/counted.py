"""The devices of resources that a node only counts. Their ids are made up until someone tells the real ones. No I/O."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from gpuledger.sources.kubernetes import identities
from gpuledger.sources.kubernetes.facts import Card, Flaw, Offer, Use, Value, Workload, doubt
from gpuledger.sources.kubernetes.formats.plain import Pool
from gpuledger.sources.kubernetes.formats.resources import NVIDIA, SHARED
from gpuledger.sources.kubernetes.places import made_up_id, recalled
from ledger.core.model import limits
from ledger.core.model.values import Device
from ledger.core.state.state import State

UNHEALTHY = "Kubernetes reports it unhealthy"
UNSIZED = "is a MIG instance, and no label has its profile. It counts as a whole card, which is too much"


class Counted(Value, frozen=True):
    cards: list[Card]
    offers: dict[str, Offer]
    doubts: list[Flaw]


class _Report(Value, frozen=True):
    """A device that was named, and the workloads that are known to be on it."""

    use: Use
    holders: frozenset[str]


def counted_devices(
    state: State, node: str, pools: Sequence[Pool], live: Sequence[Workload], first_index: int = 0
) -> Counted:
    found, cards = Counted([], {}, []), list[Card]()
    recounted = [identities.recounted(pool, state, node) for pool in pools]
    made_up = _made_up(node, recounted, first_index)
    known = recalled(made_up, state, node, _held_as(state, live))
    for labelled, pool in zip(pools, recounted, strict=True):
        invented, reports = {device.id for device in made_up[pool.resource]}, _reports(pool, live)
        devices = known[pool.resource]
        found.doubts.extend(doubt(pool.resource, why) for why in _learn(state, node, devices, invented, reports, live))
        found.doubts.extend(doubt(pool.resource, why) for why in _unsized(pool, devices, reports))
        unhealthy = _unhealthy(state, [one.id for one in devices], pool.unhealthy, [one.use for one in reports])
        cards += [Card(device, device.id not in unhealthy, made_up=device.id in invented) for device in devices]
        found.offers[pool.resource] = Offer(tuple(devices), pool.replicas)
        if pool.doubt and pool == labelled and any(device.id in invented for device in devices):
            found.doubts.append(pool.doubt)
    for resource, offer in list(found.offers.items()):
        # A pod from before sharing was switched on still has whole devices, under the resource's old name.
        found.offers.setdefault(resource.removesuffix(SHARED), Offer(offer.devices, 1))
    found.cards.extend([*cards, *map(Card, identities.parents((card.device for card in cards), state, node))])
    return found


def is_marked(state: State, id: str) -> bool:
    """Whether someone other than Kubernetes has marked the device unhealthy."""
    return id in state.devices and not state.devices[id].healthy and state.devices[id].reason != UNHEALTHY


def _made_up(node: str, pools: Sequence[Pool], first: int) -> dict[str, list[Device]]:
    found = {}
    for pool in pools:
        found[pool.resource] = [
            Device(made_up_id(node, pool.resource, at), at, pool.model, pool.memory_mib, part=pool.part)
            for at in range(first, min(first + pool.devices, limits.DEVICES_PER_NODE))
        ]
        first += pool.devices
    return found


def _held_as(state: State, live: Sequence[Workload]) -> dict[str, set[str]]:
    """The resources under which each device is known to be held."""
    found: dict[str, set[str]] = {}
    for pod in live:
        held = state.allocations[pod.id].held if len(pod.counts) == 1 and pod.id in state.allocations else None
        for id in held.devices if held and not held.assumed else ():
            found.setdefault(id, set()).update(pod.counts)
    return found


def _unsized(pool: Pool, devices: list[Device], reports: list[_Report]) -> Iterator[str]:
    """Where the kubelet's ids show smaller things than the Node tells of."""
    if instance := next(filter(identities.is_unsized, devices), None):
        yield f"{instance.id} {UNSIZED}"
    if use := next((report.use for report in reports if report.use.cut_into > pool.replicas), None):
        yield f"a pod has one of {use.cut_into} or more replicas of {use.id}, and the node tells of {pool.replicas}"


def _reports(pool: Pool, live: Sequence[Workload]) -> list[_Report]:
    found = []
    for pod in live:
        if pod.keeps and pod.keeps.id and pool.resource == NVIDIA:
            members = (other.id for other in live if any(use.group == pod.keeps.group for use in other.uses))
            found.append(_Report(pod.keeps, frozenset(members)))
        own = (use for use in pod.uses if use.replicas and pool.resource in pod.counts)
        found += [
            _Report(use, frozenset({pod.id})) for use in own if len(pod.counts) == 1 or use.resource == pool.resource
        ]
    return found


def _learn(
    state: State, node: str, devices: list[Device], invented: set[str], reports: list[_Report], live: Sequence[Workload]
) -> list[str]:
    """Put each newly named device in the place of a made-up one: its holder's own guess, or else a free one.

    Gives the reason for each that has no place. A made-up device stays while it is marked or a pod's share names it.
    """
    named, unplaced = {report.use.id for report in reports}, []
    shared = {use.id for pod in live if pod.share for use in pod.uses} if reports else set()
    for report in reports:
        id = report.use.id
        if id is None or any(device.id == id for device in devices):
            continue
        if id in state.devices and state.devices[id].node != node:
            unplaced.append(elsewhere(id, state.devices[id].node))
            continue
        ranked = []
        for position, device in enumerate(devices):
            holders = state.device_loads[device.id].holders if device.id in state.device_loads else {}
            real = device.id not in invented
            stays = not real and (device.id in shared or is_marked(state, device.id))
            if device.id not in named:
                ranked.append((real, stays, report.holders.isdisjoint(holders), bool(holders), position))
        if not ranked:
            continue
        _, stays, _, _, position = min(ranked)
        if stays:
            unplaced.append(f"{id} cannot take the place of {devices[position].id}, which is marked or has a share")
        else:
            devices[position] = replace(devices[position], id=id, parent=None)
    return unplaced


def elsewhere(id: str, node: str) -> str:
    return f"the ledger has {id} on node {node}. A made-up device stands for it until that node is rid of it or removed"


def _unhealthy(state: State, ids: list[str], count: int, reports: list[Use]) -> set[str | None]:
    """A node says only how many devices are unhealthy. Blame those already blamed, then free ones, last first."""
    found = {use.id for use in reports if not use.healthy}
    if count <= len(found):
        return found
    cleared = {use.id for use in reports}

    def innocence(id: str) -> tuple[bool, bool]:
        known = state.devices.get(id)
        return known is None or known.healthy, known is not None and state.device_loads[id].occupied

    suspects = sorted((id for id in reversed(ids) if id not in cleared), key=innocence)
    return found | set(suspects[: count - len(found)])
