"""The devices of resources that a node only counts. Their ids are made up until someone tells the real ones. No I/O."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gpuledger.sources.kubernetes import identities
from gpuledger.sources.kubernetes.facts import Card, Flaw, Offer, Use, Value, Workload, device_id
from gpuledger.sources.kubernetes.formats.plain import Pool
from gpuledger.sources.kubernetes.formats.resources import NVIDIA, SHARED, profile_of
from ledger.core.model import limits
from ledger.core.model.values import Device
from ledger.core.state.state import State


class Counted(Value, frozen=True):
    cards: list[Card]
    offers: dict[str, Offer]
    doubts: list[Flaw]


class _Report(Value, frozen=True):
    """A device that was named, and the workloads that are known to be on it."""

    use: Use
    holders: frozenset[str]


def counted_devices(
    state: State, node: str, pools: Iterable[Pool], live: Sequence[Workload], first_index: int = 0
) -> Counted:
    found, cards = Counted([], {}, []), list[Card]()
    for labelled in pools:
        pool, first = identities.recounted(labelled, state, node), first_index + len(cards)
        indexes = range(first, min(first + pool.devices, limits.DEVICES_PER_NODE))
        made_up = [
            Device(device_id(node, f"{_stem(pool)}{index}"), index, pool.model, pool.memory_mib, part=pool.part)
            for index in indexes
        ]
        invented, reports = {device.id for device in made_up}, _reports(pool, live)
        devices = identities.recalled(made_up, state, node)
        _learn(state, devices, invented, reports)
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


def _stem(pool: Pool) -> str:
    profile = profile_of(pool.resource)
    return f"mig-{profile}-" if profile else "gpu"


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


def _learn(state: State, devices: list[Device], invented: set[str], reports: list[_Report]) -> None:
    """Put each newly named device in the place of a made-up one: its holder's own guess, or else a free one."""
    named = {report.use.id for report in reports}
    for report in reports:
        if report.use.id is None or any(device.id == report.use.id for device in devices):
            continue
        ranked = []
        for position, device in enumerate(devices):
            holders = state.device_loads[device.id].holders if device.id in state.device_loads else {}
            if device.id not in named:
                ranked.append((device.id not in invented, report.holders.isdisjoint(holders), bool(holders), position))
        if ranked:
            position = min(ranked)[-1]
            devices[position] = replace(devices[position], id=report.use.id, parent=None)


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
