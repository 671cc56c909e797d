"""How many cards a node has, also where it lists MIG instances and not the cards that they are cut from.

Such instances need not add up to their cards: two of the profile `3g` fill one, and have six of its seven slices.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from math import ceil, floor, fsum
from typing import NamedTuple

from ledger.core.model.cards import count_cards
from ledger.core.model.values import Device
from ledger.core.model.views import DeviceView

# NVIDIA's feature discovery counts cards, unless its product is a MIG profile: then it counts instances.
_COUNT, _PRODUCT = "nvidia.com/gpu.count", "nvidia.com/gpu.product"

_instance = re.compile(r"(?P<card>.*?)MIG-(?:(?P<own>[1-9])c\.)?(?P<slices>[1-9])g\.\d+gb", re.ASCII).match
# The profiles that have one compute slice of seven, and a quarter of the memory.
_is_double = re.compile(
    r"(40GB|tesla-a100)\b.*1g\.10gb|(H100|GH200|H20)\b.*1g\.24gb|H200\b.*1g\.3[56]gb|1g\.(20|45|47)gb"
).search


class CardCount(NamedTuple):
    """With `at_least`, the node may have more."""

    cards: float
    at_least: bool = False


def cards_on(devices: Iterable[Device | DeviceView], labels: Mapping[str, str]) -> CardCount:
    """For the devices of one node. Instances of no known card count as its labels say, or as the fewest cards can."""
    loose: Counter[tuple[str, float]] = Counter()
    others = []
    for device in devices:
        if kind := _loose(device):
            loose[kind] += 1
        else:
            others.append(device)
    known = count_cards(others)
    if not loose:
        return CardCount(known)
    filled, split = _filled(loose), len({device.parent for device in others if device.parent})
    fewest = known + max(0, ceil(filled) - split)
    said = labels.get(_COUNT, "") if "MIG" not in labels.get(_PRODUCT, "MIG") else ""
    if re.fullmatch(r"[0-9]{1,4}", said) and fewest <= int(said) <= known + loose.total():
        return CardCount(int(said))
    named = all(re.search(r"\d", model.partition("MIG-")[0]) for model, _ in loose)
    return CardCount(fewest, bool(split) or not (named and filled.is_integer()))


def uncut_on(devices: Collection[Device], labels: Mapping[str, str]) -> dict[str | None, float]:
    """What `cards_on` counts beyond the instances of no known card, by the model of card that their names give."""
    parts: dict[str | None, float] = defaultdict(float)
    for model, part in filter(None, map(_loose, devices)):
        parts[_named_card(model)] += part
    if not parts:
        return {}
    cut, known = fsum(parts.values()), count_cards(device for device in devices if not _loose(device))
    rest = max(0.0, cards_on(devices, labels).cards - known - cut)
    return {model: rest * part / cut for model, part in parts.items()}


def card_model(device: DeviceView) -> str | None:
    """For a device with no parent. Of an instance of no known card, the model that its name gives."""
    return _named_card(kind[0]) if (kind := _loose(device)) else device.model


def _named_card(instance_model: str) -> str | None:
    return instance_model.partition("MIG-")[0].rstrip("- ") or None


def total_of(counts: Iterable[CardCount]) -> CardCount:
    counts = list(counts)
    cards = round(fsum(count.cards for count in counts), 3)
    return CardCount(int(cards) if cards.is_integer() else cards, any(count.at_least for count in counts))


def _loose(device: Device | DeviceView) -> tuple[str, float] | None:
    """The model and part of a MIG instance whose card is not known."""
    if device.parent is None and device.model and device.part and device.part < 1 and _instance(device.model):
        return device.model, device.part
    return None


def _filled(instances: Counter[tuple[str, float]]) -> float:
    """How many cards they fill: by compute, by memory, or by how many of one profile a card takes."""
    compute = fsum(part * count for (_, part), count in instances.items())
    memory = fsum(_memory(*kind) * count for kind, count in instances.items())
    alone = (count / floor(round(1 / max(kind[1], _memory(*kind)), 2)) for kind, count in instances.items())
    return round(max(compute, memory, *alone), 2)


def _memory(model: str, part: float) -> float:
    """An instance's part of its card's memory. A card of seven compute slices has eight of memory."""
    profile = _instance(model)
    slices = int(profile["slices"]) if profile else 0
    if not profile or abs(part - (own := int(profile["own"] or slices)) / 7) > 0.001:
        return part
    eighths = 2 if _is_double(model) else {3: 4, 7: 8}.get(slices, slices)
    return min(1.0, eighths / 8 * own / slices)
