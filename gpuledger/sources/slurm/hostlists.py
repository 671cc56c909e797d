"""Slurm's short notation for many nodes, such as `n[1-2,07],login`."""

import re
from functools import lru_cache
from itertools import product
from math import prod

MOST_NAMES = 100_000

_RANGES = r"\d{1,9}(?:-\d{1,9})?(?:,\d{1,9}(?:-\d{1,9})?)*"
_ITEM = rf"(?:[\w.-]|\[{_RANGES}\])+"
_is_hostlist = re.compile(rf"{_ITEM}(?:,{_ITEM})*", re.ASCII).fullmatch
_is_name = re.compile(r"[A-Za-z0-9].{0,127}").fullmatch


@lru_cache(maxsize=4_096)
def expand(hostlist: str) -> tuple[str, ...]:
    """The names in order, each once. Raises `ValueError`."""
    if not _is_hostlist(hostlist):
        raise ValueError("not a list of nodes, such as n[1-2,07]")
    names: list[str] = []
    for item in re.findall(_ITEM, hostlist, re.ASCII):
        pieces = [numbers(piece) if odd % 2 else [piece] for odd, piece in enumerate(re.split(r"[\[\]]", item))]
        _require_few(len(names) + prod(map(len, pieces)))
        names += map("".join, product(*pieces))
    if not all(map(_is_name, names)):
        raise ValueError("but a node's name starts with a letter or a digit, and has at most 128 characters")
    return tuple(dict.fromkeys(names))


def numbers(ranges: str) -> list[str]:
    """`08-10,3` is 08, 09, 10 and 3: a range is as wide as its first number."""
    found: list[str] = []
    for one in ranges.split(","):
        first, _, last = one.partition("-")
        span = range(int(first), int(last or first) + 1)
        if not span:
            raise ValueError(f"but the range {one} runs backwards")
        _require_few(len(found) + len(span))
        found += (str(number).zfill(len(first)) for number in span)
    return found


def _require_few(count: int) -> None:
    if count > MOST_NAMES:
        raise ValueError(f"which is more than {MOST_NAMES:,} names")
