"""How many physical cards a node has and how many are taken, for tables and totals that people read."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import fsum
from typing import NamedTuple

from ledger.core.model.card_count import CardCount, card_model, cards_on
from ledger.core.model.cards import parts_of, physical_share
from ledger.core.model.values import Device, Share
from ledger.core.model.views import DeviceView


class Occupancy(NamedTuple):
    """`taken` is at most 1 for a card, whatever is granted on it. It includes cards that are held but absent."""

    cards: CardCount
    taken: float


def occupancy_of(devices: Sequence[DeviceView], labels: Mapping[str, str]) -> Occupancy:
    """For one node, by all of its devices and its labels."""
    specs = {d.id: Device(d.id, memory_mib=d.memory_mib, milli=d.milli, parent=d.parent, part=d.part) for d in devices}
    present = [specs[device.id] for device in devices if device.present]
    # An absent instance is of an earlier layout of its card, and takes nothing from the parts of the present ones.
    parts = parts_of([specs[one.id] for one in devices if not (one.present and one.parent)]) | parts_of(present)
    taken: dict[str, float] = defaultdict(float)
    for device in devices:
        used = Share(device.id, device.model, device.used.milli, device.used.memory_mib)
        taken[device.parent or device.id] += physical_share(used, specs[device.id], parts[device.id])
    return Occupancy(
        cards_on((device for device in devices if device.present), labels),
        fsum(min(1.0, share) for share in taken.values()),
    )


def by_card_model(devices: Sequence[DeviceView]) -> dict[str | None, list[DeviceView]]:
    """One node's devices by the model of their card, so that a MIG instance stands with the GPU that it is cut from."""
    known, groups = {device.id: device for device in devices}, defaultdict(list)
    for device in devices:
        groups[card_model(known.get(device.parent or "", device))].append(device)
    return groups
