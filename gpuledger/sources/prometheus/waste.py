"""Grants joined with utilisation. Memory follows the number of grants, and not of samples."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from operator import attrgetter
from typing import Literal

from gpuledger.errors import BadInput
from gpuledger.sources.prometheus.holds import Interval, united
from gpuledger.sources.prometheus.utilisation import SECOND, Run
from ledger.core.model.rates import RatesView, cost, money
from ledger.core.model.refusals import NoLeader
from ledger.core.model.reports.report import ReportRow
from ledger.core.model.values import EARLIEST
from ledger.core.model.views import GrantView

KEYS = ("allocation", "name", "queue", "application", "node")
WHOLE = 1000

Kind = Literal["whole", "assumed", "mig", "shared"]
Key = tuple[str | None, ...]

_MIG = re.compile(r"\bMIG[- ]")
_TICK = timedelta(microseconds=1)


class WasteRow(ReportRow, frozen=True):
    """Physical GPU-seconds: `held` is the sum of `idle`, `busy`, `unsampled`, `assumed`, `shared` and `mig`.

    `quiet` is the part of the last two in which the device did nothing. `idle_cost` leaves out `unpriced_idle`, and is
    null where that is all of `idle`, or where nothing was found either idle or busy.
    """

    idle_cost: str | None
    currency: str | None
    held: float
    idle: float
    busy: float
    unsampled: float
    assumed: float
    shared: float
    mig: float
    quiet: float
    unpriced_idle: float


@dataclass(slots=True)
class _Piece:
    """One device of a grant, for a time in which its rate stays the same. Times are in microseconds."""

    start: int
    end: int
    key: Key
    kind: Kind
    cards: Fraction
    rate: Decimal | None
    idle: int = 0
    busy: int = 0


@dataclass(slots=True)
class _Device:
    """The pieces that its samples have yet to reach, last first, and those that they are in."""

    coming: list[_Piece] = field(default_factory=list)
    current: list[_Piece] = field(default_factory=list)
    sampled: bool = False


def key_of(by: Sequence[str]) -> Callable[[GrantView], Key]:
    for key in by:
        if key not in KEYS and not re.match("label:.", key):
            raise BadInput(f"--by takes {', '.join(KEYS)} and label:KEY, not {key!r}")
    return lambda grant: tuple(
        getattr(grant, key) if key in KEYS else grant.labels.get(key.removeprefix("label:")) for key in by
    )


def _kind(grant: GrantView, cards: float) -> Kind:
    if grant.assumed:
        return "assumed"
    if any(isinstance(one.parent, str) or _MIG.search(f"{one.device} {one.model}") for one in grant.grants):
        return "mig"
    alone = cards == len(grant.grants) and all(one.milli >= WHOLE for one in grant.grants) and not grant.conflicted
    return "whole" if alone else "shared"


class Waste:
    """Give it the grants, then `take` the runs of each of `to_read`, and ask for the `rows`."""

    def __init__(self, by: Sequence[str], rates: RatesView, since: datetime | None, until: datetime) -> None:
        self._by, self._key = by, key_of(by)
        self._rates, self._since, self._until = rates, since or EARLIEST, until
        self._pieces: list[_Piece] = []
        self._devices: dict[str, _Device] = defaultdict(_Device)

    def add(self, grants: Iterable[GrantView]) -> None:
        for grant in grants:
            self._add(grant)
        for device in self._devices.values():
            device.coming.sort(key=attrgetter("start"), reverse=True)

    def _add(self, grant: GrantView) -> None:
        start, end = max(grant.granted_at, self._since), min(grant.ended_at or self._until, self._until)
        if grant.physical_share is None:
            raise NoLeader("This needs the cluster's grants to be built first. See `gpuledger status`.")
        if start >= end or not grant.physical_share:
            return
        key, kind = self._key(grant), _kind(grant, grant.physical_share)
        cards = Fraction(grant.physical_share) / len(grant.grants)
        # The API gives a grant's cards in all, which says what each device comes to only if they are alike.
        alike = len({(one.model, one.milli, one.memory_mib) for one in grant.grants}) == 1
        for since, until in pairwise([start, *self._rates.changes(start, end), end]):
            for share in grant.grants:
                rate = self._rates.rate(share.model, since)
                piece = _Piece((since - EARLIEST) // _TICK, (until - EARLIEST) // _TICK, key, kind, cards, rate)
                self._pieces.append(piece)
                if kind == "whole" or (alike and kind != "assumed"):
                    self._devices[share.device].coming.append(piece)

    def to_read(self, margin: int) -> list[Interval]:
        """The times whose samples matter, in seconds."""
        pieces = (piece for device in self._devices.values() for piece in device.coming)
        return united((max(0, one.start // SECOND - margin - 1), one.end // SECOND + margin + 1) for one in pieces)

    def take(self, id: str, runs: Iterable[Run]) -> None:
        if (device := self._devices.get(id)) is None:
            return
        for run in runs:
            device.sampled = True
            while device.coming and device.coming[-1].start < run.end:
                device.current.append(device.coming.pop())
            device.current = [piece for piece in device.current if piece.end > run.start]
            for piece in device.current:
                length = min(piece.end, run.end) - max(piece.start, run.start)
                if run.busy:
                    piece.busy += length
                else:
                    piece.idle += length

    def never_sampled(self) -> list[str]:
        return sorted(id for id, device in self._devices.items() if not device.sampled)

    def rows(self) -> list[WasteRow]:
        """The dearest idle time first. That with no price follows it, ahead of the holders that had none."""
        of_key: dict[Key, list[_Piece]] = defaultdict(list)
        for piece in self._pieces:
            of_key[piece.key].append(piece)
        rows = [self._row(key, pieces) for key, pieces in of_key.items()]
        return sorted(rows, key=lambda row: (-Decimal(row.idle_cost or 0), -row.idle, -row.quiet, -row.held))

    def _row(self, key: Key, pieces: Iterable[_Piece]) -> WasteRow:
        seconds: dict[str, Fraction] = defaultdict(Fraction)
        priced = Counter[Decimal | None]()
        for piece in pieces:
            length = piece.end - piece.start
            if piece.kind == "whole":
                parts = {"idle": piece.idle, "busy": piece.busy, "unsampled": length - piece.idle - piece.busy}
                priced[piece.rate] += piece.idle
            else:
                parts = {piece.kind: length, "quiet": piece.idle}
            for name, microseconds in (parts | {"held": length}).items():
                seconds[name] += piece.cards * microseconds / SECOND
        seconds["unpriced_idle"] = Fraction(priced[None], SECOND)
        costs = [cost(Fraction(idle, SECOND), rate) for rate, idle in priced.items() if rate is not None]
        known = seconds["idle"] > seconds["unpriced_idle"] if seconds["idle"] else bool(seconds["busy"] and costs)
        figures = {name: float(round(seconds[name], 3)) for name in _FIGURES}
        idle_cost = money(sum(costs, Fraction())) if known else None
        return WasteRow(dict(zip(self._by, key, strict=True)), None, idle_cost, self._rates.currency, **figures)


_FIGURES = WasteRow.__struct_fields__[WasteRow.__struct_fields__.index("held") :]
