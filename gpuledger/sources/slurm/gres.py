"""GPUs in Slurm's three notations: a job's TRES, a node's GRES, and the indexes that a running job has."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gpuledger.sources.slurm import hostlists

GPU = "gpu"
KINDS = (GPU, "shard", "mps")
"""The last two are parts of a card. `gpumem` and `gpuutil` only measure."""

_tres_name = re.compile(rf"gres/({'|'.join(KINDS)})(?::(.+))?").fullmatch
_amount = re.compile(r"(\d{1,9}(?:\.\d+)?)([KM]?)", re.ASCII).fullmatch
_with_detail = re.compile(r"([^,()]+)(?:\(([^()]*)\))?").findall
_stamped = re.compile(r"(?<!\S)gpus@(\d{1,12});(\S+)", re.ASCII).search
_UNITS = {"": 1, "K": 1024, "M": 1024 * 1024}


class Gres(NamedTuple):
    """So many GPUs, or parts of one. `type` is None where Slurm does not name it."""

    kind: str
    type: str | None
    amount: int


class Indexed(NamedTuple):
    """What a job has of the card that its node counts as `number`. `offered` is how many parts that card has."""

    number: int
    gres: Gres
    offered: int | None = None


@lru_cache(maxsize=4_096)
def of_job(tres: str) -> tuple[Gres, ...]:
    """From `cpu=8,gres/gpu:a100=2,gres/gpu=2`. Raises `ValueError`."""
    pairs = [item.rpartition("=") for item in tres.split(",") if item]
    if not all(name and amount for name, _, amount in pairs):
        raise ValueError("not a list such as cpu=8,gres/gpu=2")
    return of_counts((name, amount) for name, _, amount in pairs)


def of_counts(counts: Iterable[tuple[str, str]]) -> tuple[Gres, ...]:
    """A count with no type includes those with one, and a site may track either or both. Typed ones come first."""
    named = {match.groups(): _count(amount) for name, amount in counts if (match := _tres_name(name))}
    found = [Gres(kind, type, amount) for (kind, type), amount in sorted(named.items(), key=str) if type and amount]
    for kind in KINDS:
        rest = named.get((kind, None), 0) - sum(one.amount for one in found if one.kind == kind)
        found += [Gres(kind, None, rest)] if rest > 0 else []
    return tuple(found)


def of_node(text: str) -> tuple[Gres, ...]:
    """From `gpu:a100:4(S:0-1),shard:16`, in Slurm's order. Raises `ValueError`."""
    return tuple(one for name, _ in _with_detail(text) if (one := _gres(name)) and one.amount)


def indexes(text: str) -> dict[str, list[Indexed]]:
    """By node, from `n[1-2]=gpu:a100:2(IDX:0,3);n3=shard:3(0/4,3/4)`. Empty for any other text."""
    found: dict[str, list[Indexed]] = {}
    try:
        for entry in text.strip().split(";"):
            nodes, _, details = entry.partition("=")
            cards = [card for name, detail in _with_detail(details) for card in _indexed(_gres(name), detail)]
            names = hostlists.expand(nodes) if cards else ()
            # A node that is there twice has the cards of several jobs, as of all the tasks of an array.
            if len({card.number for card in cards}) < len(cards) or not found.keys().isdisjoint(names):
                return {}
            found |= dict.fromkeys(names, cards)
    except ValueError:
        return {}
    return found


def indexes_in(comment: str, submit: int | None) -> str:
    """The part of an `AdminComment` that has a run's indexes. A stamp with another submit time is an earlier run's."""
    if match := _stamped(comment):
        return match[2] if submit in (None, int(match[1])) else ""
    return comment if comment.endswith(")") else ""


def totals(some: Iterable[Gres]) -> Counter[str]:
    """By kind."""
    sums = Counter[str]()
    for one in some:
        sums[one.kind] += one.amount
    return sums


def _indexed(gres: Gres | None, detail: str) -> list[Indexed]:
    if gres is None or not gres.amount:
        return []
    if not detail.startswith("IDX:"):
        cards = [(int(taken), int(offered)) for taken, offered in (card.split("/") for card in detail.split(","))]
        return [Indexed(at, gres._replace(amount=taken), offered) for at, (taken, offered) in enumerate(cards) if taken]
    numbers = list(map(int, hostlists.numbers(detail.removeprefix("IDX:"))))
    if len(numbers) != (gres.amount if gres.kind == GPU else 1):
        raise ValueError("the indexes do not tell how much of each card")
    return [Indexed(number, gres._replace(amount=gres.amount // len(numbers))) for number in numbers]


def _gres(text: str) -> Gres | None:
    kind, *rest = (part for part in text.split(":") if part != "no_consume")
    if kind not in KINDS:
        return None
    amount = _count(rest.pop()) if len(rest) > 1 or (rest and _amount(rest[0])) else 1
    return Gres(kind, rest[0] if rest and rest[0] else None, amount)


def _count(text: str) -> int:
    if not (match := _amount(text)):
        raise ValueError(f"but {text!r} is not a count")
    return round(float(match[1]) * _UNITS[match[2]])
