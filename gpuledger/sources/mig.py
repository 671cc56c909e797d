"""How much of its card a MIG instance is. The counts are those of NVIDIA's MIG user guide and its profiles."""

import re
from collections.abc import Iterable

_SLICES = {
    7: re.compile(r"\b(A100|A800|H100|H800|H20|G?H200|G?B200|G?B300)\b"),
    4: re.compile(r"\b(A30|RTX PRO 6000)\b"),
    2: re.compile(r"\bRTX PRO (5000|4500)\b"),
}
_PROFILE = re.compile(r"(?:([1-9])c\.)?([1-9])g\.\d+gb(?:[+.-].*)?", re.ASCII)
_ONLY_OF_FOUR = re.compile(r"1g\.6gb|2g\.12gb|4g\.24gb|2g\.48gb|4g\.96gb")

MEMORY = {7: {1: 1 / 8, 2: 2 / 8, 3: 4 / 8, 7: 1.0}, 4: {1: 1 / 4, 2: 2 / 4, 4: 1.0}, 2: {1: 1 / 2, 2: 1.0}}
"""By a card's compute slices and an instance's, the part of the card's memory that the usual profile has."""


def compute_slices(model: str | None) -> int | None:
    """How many a card has, by its name in any spelling: `NVIDIA A30`, `NVIDIA-H100-80GB-HBM3`. None if not known."""
    words = re.sub(r"[\s_-]+", " ", model or "").upper()
    return next((slices for slices, cards in _SLICES.items() if cards.search(words)), None)


def part_of(model: str | None, profile: str) -> float | None:
    """A profile's compute slices over the card's, or None if either is not known.

    `3g.40gb` has three slices. `1c.3g.40gb` is a compute instance that has one of those three.
    """
    return _part(compute_slices(model), profile)


def _part(whole: int | None, profile: str) -> float | None:
    match = _PROFILE.fullmatch(profile)
    if whole is None or match is None:
        return None
    own, instance = int(match[1] or match[2]), int(match[2])
    return own / whole if own <= instance <= whole else None


def likely_slices(model: str | None, profiles: Iterable[str] = ()) -> int:
    """By the card's name, or else by its instances. Seven, as on most cards, where neither tells."""
    return compute_slices(model) or (4 if any(map(_ONLY_OF_FOUR.match, profiles)) else 7)


def likely_part(model: str | None, profile: str, siblings: Iterable[str] = ()) -> float | None:
    """As `part_of`, also for a card whose name is not known. `siblings` are the other profiles of its node."""
    return _part(likely_slices(model, (profile, *siblings)), profile)


def smallest_holding(slices: int, memory: float) -> int:
    """The compute slices of the smallest instance that has this part of its card's memory.

    A profile's nominal size is up to 3% above its part of what the driver reports for the card.
    """
    return next((own for own, held in MEMORY[slices].items() if memory <= held * 1.03), slices)
