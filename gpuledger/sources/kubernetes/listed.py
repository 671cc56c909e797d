"""Fits the devices that a node lists to the rest of what is known of it. No I/O."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from gpuledger.sources.kubernetes.facts import Card, Offer, Use, Workload
from gpuledger.sources.kubernetes.formats.plain import Pool
from gpuledger.sources.kubernetes.formats.resources import AMD, NVIDIA_DOMAIN, profile_of, vendor_of
from gpuledger.sources.kubernetes.portions import is_apart
from ledger.core.model.values import Device
from ledger.core.state.state import State


def find(cards: Sequence[Card], use: Use) -> Card | None:
    by_name = (card for card in cards if use.id and use.id in (card.device.id, card.alias))
    by_index = (card for card in cards if use.index is not None and card.device.index == use.index)
    return next(by_name, None) or next(by_index, None)


def named_by(cards: Sequence[Card], live: Iterable[Workload]) -> set[str]:
    """The cards that a scheduler has put a workload on."""
    uses = (use for workload in live for use in workload.uses if not use.replicas)
    return {card.device.id for use in uses if (card := find(cards, use))}


def behind(cards: Sequence[Card], resource: str) -> tuple[Device, ...]:
    """The listed devices that a counted resource draws on. Koordinator does not say whose cards it lists."""
    parents, vendor = {card.device.parent for card in cards}, vendor_of(resource)
    vendors = (vendor, None) if vendor in (NVIDIA_DOMAIN, vendor_of(AMD)) else (vendor,)
    usable = [card.device for card in cards if card.vendor in vendors and card.device.id not in parents]
    if profile := profile_of(resource):
        return tuple(device for device in usable if (device.model or "").replace("+", ".").endswith(f"MIG-{profile}"))
    return tuple(device for device in usable if not device.parent) or tuple(usable)


def offers(cards: Sequence[Card], offered: dict[str, int]) -> dict[str, Offer]:
    """A counted resource is spread evenly over the devices of its kind."""
    found = {resource: behind(cards, resource) for resource in offered}
    return {name: Offer(devices, max(1, offered[name] // len(devices))) for name, devices in found.items() if devices}


def without_the_cut(cards: list[Card], pools: Sequence[Pool], state: State, live: Sequence[Workload]) -> list[Card]:
    """For a list of every card in a machine, some of which the device plugin offers as MIG instances.

    Nothing says which. As many stay as the plugin offers whole: first those in use, then those that the ledger has.
    """
    nvidias = [pool for pool in pools if vendor_of(pool.resource) == NVIDIA_DOMAIN]
    if not any(profile_of(pool.resource) for pool in nvidias):
        return cards
    named = named_by(cards, live)
    whole = max(len(named), sum(pool.devices for pool in nvidias if not profile_of(pool.resource)))
    present = {id for card in cards if (id := card.device.id) in state.devices and state.devices[id].present}
    kept = sorted(cards, key=lambda card: (card.device.id not in named, card.device.id not in present))[:whole]
    return [card for card in cards if card in kept]


def shaped(cards: list[Card], state: State, live: Sequence[Workload]) -> list[Card]:
    """The cards, declared so that the ledger's rules find the conflicts that their scheduler's would, and no others."""
    uses: dict[str, list[tuple[str, Use]]] = {}
    for workload in live:
        for use in workload.uses:
            if not use.replicas and (card := find(cards, use)):
                uses.setdefault(card.device.id, []).append((workload.id, use))
    return [
        replace(card, device=_with_spare(_with_slots(card.device, state, on), state, on))
        for card in cards
        for on in [uses.get(card.device.id, [])]
    ]


def _with_slots(device: Device, state: State, uses: list[tuple[str, Use]]) -> Device:
    """A slot is a container's to HAMi and Volcano, and a grant's to the ledger. A pod's further ones are taken off."""
    containers = Counter(id for id, use in uses if use.slot and use.stage == 0)
    extra = containers.total() - len(containers)
    if not extra:
        return device
    holders = len(state.device_loads[device.id].holders) if device.id in state.device_loads else 0
    return replace(device, slots=max(1, holders, device.slots - extra))


def _with_spare(device: Device, state: State, uses: list[tuple[str, Use]]) -> Device:
    """To the ledger, all of a card's milli are all of the card. One more keeps a pod with every core a share of it.

    A held device cannot change its milli, and an idle one need not.
    """
    known = state.devices.get(device.id)
    if known and (state.device_loads[device.id].occupied or not uses):
        spare = known.spec.milli == device.milli + 1
    else:
        cores: Counter[str] = Counter()
        for id, use in uses:
            cores[id] += (use.milli or 0) if use.stage == 0 and is_apart(device, use) else 0
        spare = device.milli in cores.values()
    return replace(device, milli=device.milli + 1) if spare else device
