"""How much of its card a MIG instance is. The counts are those of NVIDIA's MIG user guide and its profiles."""

import re

_SLICES = {
    7: re.compile(r"\b(A100|A800|H100|H800|H20|G?H200|G?B200|G?B300)\b"),
    4: re.compile(r"\b(A30|RTX PRO 6000)\b"),
    2: re.compile(r"\bRTX PRO (5000|4500)\b"),
}
_PROFILE = re.compile(r"(?:([1-9])c\.)?([1-9])g\.\d+gb(?:[+.-].*)?", re.ASCII)


def compute_slices(model: str | None) -> int | None:
    """How many a card has, by its name in any spelling: `NVIDIA A30`, `NVIDIA-H100-80GB-HBM3`. None if not known."""
    words = re.sub(r"[\s_-]+", " ", model or "").upper()
    return next((slices for slices, cards in _SLICES.items() if cards.search(words)), None)


def part_of(model: str | None, profile: str) -> float | None:
    """A profile's compute slices over the card's, or None if either is not known.

    `3g.40gb` has three slices. `1c.3g.40gb` is a compute instance that has one of those three.
    """
    whole, match = compute_slices(model), _PROFILE.fullmatch(profile)
    if whole is None or match is None:
        return None
    own, instance = int(match[1] or match[2]), int(match[2])
    return own / whole if own <= instance <= whole else None
