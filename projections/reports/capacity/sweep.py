"""One node over time: how each of its cards was divided, from each change to the next. Times are microseconds."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import itemgetter
from typing import TypeVar

from msgspec import Struct

from ledger.core.model.reports.capacity import Cause
from projections.read_models.inventories import CAUSES, Card, Piece
from projections.reports.capacity.division import Amounts, Division, Hold, Term, divide

Interval = tuple[int, int, Division]

_ROOMS: tuple[Term, ...] = ("idle", *(cause for cause in reversed(CAUSES) if cause != "unsplit"))
"""Where a misplaced guess may really have been, the likeliest first."""

_POOLED = {term: place for place, term in enumerate(("misplaced", *_ROOMS))}
_TIME = itemgetter(0)


class Declared(Struct, frozen=True, array_like=True, gc=False):
    since: int
    until: int
    cards: tuple[Card, ...]


class Barred(Struct, frozen=True, array_like=True, gc=False):
    """A stretch in which these devices took no grant, or with none named, the whole node."""

    since: int
    until: int
    cause: Cause
    devices: tuple[str, ...]


class _Bar(Struct, frozen=True, gc=False):
    cause: Cause
    device: str | None = None


class _Rating(Struct, frozen=True, array_like=True, gc=False):
    physical: float


class _Share(Struct, frozen=True, gc=False):
    device: str
    rating: _Rating
    model: str | None = None
    parent: str | None = None


class Granted(Struct, frozen=True, array_like=True, gc=False):
    since: int
    until: int
    assumed: bool
    shares: tuple[_Share, ...]


_Stretch = TypeVar("_Stretch", Barred, Granted)


def intervals(
    declared: list[Declared], barred: list[Barred], grants: list[Granted], start: int, end: int
) -> list[Interval]:
    """For what a node had, what kept grants off it and what was granted on it, all cut to the window."""
    periods = list(_without_gaps(declared, start, end))
    found: list[Interval] = []
    for period, its_bars, its_grants in zip(periods, _during(periods, barred), _during(periods, grants), strict=True):
        of_cards = _of_cards(period, its_bars, its_grants)
        found += of_cards
        if any(division.has_misplaced for _, _, division in of_cards):
            found += _guesses_moved(of_cards)
    return found


def _without_gaps(declared: list[Declared], start: int, end: int) -> Iterator[Declared]:
    for period in sorted(declared, key=lambda period: period.since):
        if start < period.since:
            yield Declared(start, period.since, ())
        yield period
        start = period.until
    if start < end:
        yield Declared(start, end, ())


def _during(periods: list[Declared], stretches: Sequence[_Stretch]) -> list[list[_Stretch]]:
    starts = [period.since for period in periods]
    during: list[list[_Stretch]] = [[] for _ in periods]
    for stretch in stretches:
        for number in range(bisect_right(starts, stretch.since) - 1, bisect_right(starts, stretch.until - 1)):
            during[number].append(stretch)
    return during


def _of_cards(period: Declared, barred: list[Barred], grants: list[Granted]) -> list[Interval]:
    cards, found = {card.id: card for card in period.cards}, []
    for id, edges in _edges(period, barred, grants).items():
        card = cards.get(id) or Card(id, (), ())
        last = period.since
        holds: list[Hold] = []
        bars: list[_Bar] = []
        for time, begins, what in sorted(edges, key=_TIME):
            if time > last:
                pieces = _with_causes(card, frozenset(bars)) if bars else card.pieces
                found.append((last, time, divide(pieces, tuple(holds))))
                last = time
            if isinstance(what, _Bar):
                (bars.append if begins else bars.remove)(what)
            elif begins:
                holds.append(what)
            else:
                holds.remove(what)
        if last < period.until:
            found.append((last, period.until, divide(card.pieces, ())))
    return found


def _edges(
    period: Declared, barred: list[Barred], grants: list[Granted]
) -> dict[str, list[tuple[int, bool, Hold | _Bar]]]:
    """By card: when each hold and each bar on it begins and ends."""
    start, end, declared = period.since, period.until, [card.id for card in period.cards]
    places = {device: (card.id, place) for card in period.cards for place, device in enumerate(card.devices)}
    edges: dict[str, list[tuple[int, bool, Hold | _Bar]]] = defaultdict(list, {id: [] for id in declared})
    for one in barred:
        since, until = max(one.since, start), min(one.until, end)
        named = [(places[id][0] if id in places else id, _Bar(one.cause, id)) for id in one.devices]
        for card, bar in named or [(card, _Bar(one.cause)) for card in declared]:
            if card in edges:
                edges[card] += (since, True, bar), (until, False, bar)
    for grant in grants:
        since, until = max(grant.since, start), min(grant.until, end)
        for share in grant.shares:
            card, place = places.get(share.device) or (share.parent or share.device, None)
            hold = share.model, share.rating.physical, grant.assumed, place
            edges[card] += (since, True, hold), (until, False, hold)
    return edges


@lru_cache(maxsize=4096)
def _with_causes(card: Card, bars: frozenset[_Bar]) -> tuple[Piece, ...]:
    """Each piece gets the first cause that falls on it. An instance shares its card's health, not its quarantine."""
    pieces = []
    for piece, device in zip_longest(card.pieces, card.devices):
        own = [_Bar(cause, id) for cause in CAUSES for id in (None, device or card.id)]
        causes = [bar.cause for bar in bars.intersection([*own, _Bar("unhealthy", card.id)])]
        pieces.append(Piece(piece.model, piece.part, min(causes, key=CAUSES.index, default=piece.cause)))
    return tuple(pieces)


def _guesses_moved(of_cards: list[Interval]) -> Iterator[Interval]:
    """Corrections for guesses that overfill one card while another of that model has room, and so may be the true one.

    Finished runs are spread over a node by chance, and would otherwise show a full node as a third idle.
    """
    edges: dict[str | None, list[tuple[int, int, int]]] = defaultdict(list)
    for since, until, division in of_cards:
        for (model, term), amount in division.amounts.items():
            if (place := _POOLED.get(term)) is not None:
                edges[model] += (since, place, amount), (until, place, -amount)
    for model, its_edges in edges.items():
        levels, last = [0] * len(_POOLED), 0
        for time, place, amount in sorted(its_edges, key=_TIME):
            if levels[0] and time > last:
                yield last, time, _moved(model, *levels)
            levels[place] += amount
            last = time


@lru_cache(maxsize=4096)
def _moved(model: str | None, misplaced: int, *rooms: int) -> Division:
    amounts: Amounts = {}
    left = misplaced
    for term, room in zip(_ROOMS, rooms, strict=True):
        if taken := min(left, room):
            amounts[model, term] = -taken
            left -= taken
    return Division(amounts | {(model, "overlap"): left - misplaced})
