import pytest

from ledger.core.model.cards import count_cards, parts_of, physical_share
from ledger.core.model.values import Device, Share

CARD = Device("card", memory_mib=80_000)


def instances(*fields):
    return [Device(f"mig{number}", parent="card", **one) for number, one in enumerate(fields)]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        pytest.param([{"part": 3 / 7, "memory_mib": 40_000}], [3 / 7], id="as declared"),
        pytest.param([{"memory_mib": 40_000}, {"memory_mib": 10_000}], [0.5, 0.125], id="else by memory"),
        pytest.param([{}, {}, {}, {}], [0.25] * 4, id="else equal"),
        pytest.param([{"part": 1}, {"part": 0.5}, {"memory_mib": 40_000}], [0.5, 0.25, 0.25], id="scaled down"),
    ],
)
def test_an_instances_part_of_its_card(fields, expected):
    assert list(parts_of([CARD, *instances(*fields)]).values()) == pytest.approx([1, *expected])


@pytest.mark.parametrize(
    ("milli", "memory_mib", "device", "expected"),
    [
        pytest.param(1000, 80_000, CARD, 1, id="whole"),
        pytest.param(0, 80_000, CARD, 1, id="all of the memory"),
        pytest.param(500, 8_000, CARD, 0.5, id="more time than memory"),
        pytest.param(1000, 0, Device("g", milli=4000), 0.25, id="oversubscribed"),
        pytest.param(1000, 160_000, Device("g", milli=500, memory_mib=80_000), 1, id="never more than the card"),
    ],
)
def test_a_grants_share_of_a_card(milli, memory_mib, device, expected):
    share = Share(device.id, None, milli, memory_mib)

    assert (physical_share(share, device, 1), physical_share(share, device, 0.5)) == (expected, expected / 2)


def test_a_card_counts_once_however_it_is_split_or_listed():
    split = instances({}, {}, {})

    assert count_cards([CARD, *split, Device("other")]) == count_cards([*split, Device("other")]) == 2
    assert count_cards([Device("half", part=0.5)]) == 0.5
