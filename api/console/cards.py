"""A node's cards by model, for the map and the overview alike."""

from collections.abc import Mapping, Sequence
from math import fsum

from ledger.core.model.card_count import CardCount, cards_on, uncut_on
from ledger.core.model.cards import count_cards
from ledger.core.model.occupancy import Occupancy, by_card_model, occupancy_of
from ledger.core.model.values import Device
from ledger.core.model.views import DeviceView


def by_model(
    devices: Sequence[DeviceView], labels: Mapping[str, str]
) -> dict[str | None, tuple[list[DeviceView], Occupancy]]:
    """The counts add up to the node's. Models with instances of no known card share what the others leave of it."""
    models = by_card_model(devices)
    if len(models) == 1:
        return {model: (own, occupancy_of(own, labels)) for model, own in models.items()}
    found = {model: (own, occupancy_of(own, {})) for model, own in models.items()}
    specs = [Device(one.id, model=one.model, parent=one.parent, part=one.part) for one in devices if one.present]
    weights = {
        model: count_cards(one for one in models[model] if one.present) + uncut
        for model, uncut in uncut_on(specs, labels).items()
    }
    whole = cards_on(specs, labels)
    left = whole.cards - fsum(one.cards.cards for model, (_, one) in found.items() if model not in weights)
    for model, weight in weights.items():
        count = CardCount(left * weight / (fsum(weights.values()) or 1), whole.at_least)
        found[model] = models[model], found[model][1]._replace(cards=count)
    return found
