import pytest

from ledger.core.model.card_count import cards_on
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


A100 = "NVIDIA-A100-SXM4-40GB"


def loose(card, layout, slices=7):
    return [
        Device(f"{profile}-{n}", model=f"{card}-MIG-{profile}", part=int(profile[0]) / slices)
        for profile, count in layout.items()
        for n in range(count)
    ]


@pytest.mark.parametrize(
    ("devices", "expected"),
    [
        (loose(A100, {"3g.20gb": 16}), (8, False)),
        (loose(A100, {"1g.10gb": 32}), (8, False)),
        (loose("NVIDIA-A100-SXM4-80GB", {"1g.10gb": 56}), (8, False)),
        (loose("NVIDIA-H100-80GB-HBM3", {"1g.20gb": 32}), (8, False)),
        (loose("nvidia-tesla-a100", {"3g.20gb": 14}), (7, False)),
        (loose(A100, {"2g.10gb": 24}), (8, False)),
        (loose(A100, {"4g.20gb": 8}), (8, False)),
        (loose(A100, {"1c.3g.20gb": 12}), (2, False)),
        (loose("NVIDIA-A30", {"2g.12gb": 4}, slices=4), (2, False)),
        ([*loose(A100, {"1g.5gb": 2, "2g.10gb": 1, "3g.20gb": 1}), CARD], (2, False)),
        (loose(A100, {"3g.20gb": 2, "1g.5gb": 1}), (2, True)),
        (loose(A100, {"3g.20gb": 3}), (2, True)),
        (loose("NVIDIA", {"1g.10gb": 28}), (4, True)),
        ([*loose(A100, {"3g.20gb": 1}), CARD, *instances({})], (1, True)),
        ([Device("half", part=0.5)], (0.5, False)),
    ],
)
def test_instances_of_no_known_card_count_as_the_cards_that_they_need(devices, expected):
    assert cards_on(devices, {}) == expected


@pytest.mark.parametrize(
    ("product", "count", "expected"),
    [(A100, "5", (5, False)), (f"{A100}-MIG-3g.20gb", "5", (3, True))]
    + [(A100, wrong, (3, True)) for wrong in ("2", "6", "many")],
)
def test_a_label_that_counts_cards_settles_it_if_the_instances_fit(product, count, expected):
    labels = {"nvidia.com/gpu.product": product, "nvidia.com/gpu.count": count}

    assert cards_on(loose(A100, {"3g.20gb": 5}), labels) == expected
