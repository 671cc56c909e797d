"""A chart of stacked columns: usage or a report, step by step."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import pairwise

from msgspec import Struct

COLOURS = 7
"""The largest series have a colour each. The rest are summed as one."""


class Block(Struct, frozen=True):
    series: int
    amount: float
    top: float


class Column(Struct, frozen=True):
    start: datetime
    blocks: list[Block]


class Chart(Struct, frozen=True):
    series: list[str]
    columns: list[Column]
    levels: list[float]


def _levels(highest: float, whole: bool) -> list[float]:
    """Round amounts for the grid, from zero to just above the highest column. Counts get no fractions."""
    unit = max(10 ** math.floor(math.log10(highest / 5)), whole)
    step = next(unit * size for size in (1, 2, 5, 10, 20) if highest <= 5 * unit * size)
    return [step * level for level in range(math.ceil(highest / step) + 1)]


def chart(
    amounts: Iterable[tuple[datetime, str, float]], bounds: Sequence[datetime], order: Sequence[str] = ()
) -> Chart:
    """`bounds` are the starts of the steps and the end of the last. With no `order`, the largest series comes first."""
    steps: dict[datetime, dict[str, float]] = defaultdict(dict)
    totals: Counter[str] = Counter()
    for start, name, amount in amounts:
        steps[start][name] = amount
        totals.update({name: amount})
    names = [*order] or [name for name, _ in totals.most_common(COLOURS)]
    columns, highest = [], 0.0
    for start, _ in pairwise(bounds):
        step, blocks, top = steps[start], [], 0.0
        parts = [step.pop(name, 0) for name in names]
        for series, amount in enumerate([*parts, sum(step.values())]):
            top += amount
            blocks += [Block(series, amount, top)] if amount else []
        columns.append(Column(start, blocks))
        highest = max(highest, top)
    others = [f"{len(totals) - COLOURS:,} more"] if len(totals) > COLOURS else []
    whole = all(block.amount % 1 == 0 for column in columns for block in column.blocks)
    return Chart(names + others, columns, _levels(highest or 1, whole))
