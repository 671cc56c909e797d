"""A MIG instance's part of its card."""

import pytest

from gpuledger.sources.mig import part_of


@pytest.mark.parametrize(
    ("model", "profile", "part"),
    [
        ("NVIDIA H100 80GB HBM3", "1g.10gb", 1 / 7),
        ("NVIDIA H100 80GB HBM3", "1g.20gb", 1 / 7),
        ("NVIDIA H100 80GB HBM3", "1c.3g.40gb", 1 / 7),
        ("NVIDIA-A100-SXM4-40GB", "2c.3g.20gb", 2 / 7),
        ("nvidia-a100-80gb", "1g.10gb.me", 1 / 7),
        ("NVIDIA GH200 480GB", "7g.96gb", 1),
        ("NVIDIA A30", "1g.6gb+me", 1 / 4),
        ("NVIDIA RTX PRO 6000 Blackwell Server Edition", "2g.48gb-me", 1 / 2),
        ("NVIDIA RTX PRO 5000 Blackwell", "1g.24gb+gfx", 1 / 2),
    ],
)
def test_a_part_is_the_profiles_compute_slices_over_the_cards(model, profile, part):
    assert part_of(model, profile) == part


@pytest.mark.parametrize(
    ("model", "profile"),
    [
        (None, "1g.10gb"),
        ("NVIDIA Graphics Device", "1g.10gb"),
        ("NVIDIA RTX A3000", "1g.6gb"),
        ("NVIDIA A30", "7g.80gb"),
        ("NVIDIA H100", "4c.3g.40gb"),
        ("NVIDIA H100", "small"),
    ],
)
def test_no_part_is_made_up_for_an_unknown_card_or_a_profile_that_it_cannot_have(model, profile):
    assert part_of(model, profile) is None
