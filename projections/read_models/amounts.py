"""The sums of a queue or a node. Its own row, which every command rewrites, has only the names that most asks use.

Each other name has a row in a second table, written when that sum changes. So what one ask names costs no other.
"""

from collections.abc import Iterable, Iterator
from hashlib import sha256

import msgspec

from ledger.core.model.values import GPU_MEMORY, GPU_MILLI, GPU_MILLI_OF

# A change to either of these is a new version of both projections.
COMMON = frozenset({GPU_MILLI, GPU_MEMORY, "cpu_milli", "memory_mib"})
LONGEST_COMMON = 80


def is_common(name: str) -> bool:
    return name in COMMON or (name.startswith(GPU_MILLI_OF) and len(name) <= LONGEST_COMMON)


def common(amounts: dict[str, int]) -> dict[str, int]:
    return {name: amount for name, amount in amounts.items() if name in COMMON or is_common(name)}


def rare(sums: Iterable[tuple[str, dict[str, int]]]) -> Iterator[tuple[str, str]]:
    """Each owner with each of its other names."""
    return ((owner, name) for owner, amounts in sums for name in amounts if name not in COMMON and not is_common(name))


def key(name: str) -> str:
    """A name can be longer than an index entry."""
    return sha256(name.encode()).hexdigest()


def joined(amounts: dict[str, int], others: bytes | None) -> dict[str, int]:
    """With those of a JSON object, by name, and with no zeros."""
    if others is None:
        return amounts
    return {name: amount for name, amount in sorted((amounts | msgspec.json.decode(others)).items()) if amount}
