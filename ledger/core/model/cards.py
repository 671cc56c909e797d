"""How much of a physical card a device is, and how much of one a grant takes."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from math import fsum

from ledger.core.model.values import Device, Share
from ledger.core.model.views import DeviceView


def parts_of(devices: Collection[Device]) -> dict[str, float]:
    """Each device's part of its card, by id, for the devices of one declaration."""
    parts: dict[str, float] = {}
    families: dict[str, list[Device]] = defaultdict(list)
    memories = {device.id: device.memory_mib for device in devices}
    for device in devices:
        if device.parent is None:
            parts[device.id] = device.part or 1.0
        else:
            families[device.parent].append(device)
    for parent, instances in families.items():
        claimed = {one.id: _claimed(one, memories.get(parent), len(instances)) for one in instances}
        whole = max(1.0, fsum(claimed.values()))
        parts |= {id: part / whole for id, part in claimed.items()}
    return parts


def _claimed(instance: Device, card_memory: int | None, instances: int) -> float:
    if instance.part is not None:
        return instance.part
    return instance.memory_mib / card_memory if instance.memory_mib and card_memory else 1 / instances


def physical_share(share: Share, device: Device, part: float) -> float:
    """Whoever takes all of a device's memory has all of it, however little of its time they asked for."""
    memory = share.memory_mib / device.memory_mib if device.memory_mib else 0.0
    return min(1.0, max(share.milli / device.milli, memory)) * part


def count_cards(devices: Iterable[Device | DeviceView]) -> float:
    """A card counts once, however it is split. Parts whose card is not known count as what they add up to."""
    cards: dict[str, float] = {}
    for device in devices:
        if device.parent is None:
            cards[device.id] = device.part or 1
        else:
            cards.setdefault(device.parent, 1)
    count = round(fsum(cards.values()), 3)
    return int(count) if count.is_integer() else count
