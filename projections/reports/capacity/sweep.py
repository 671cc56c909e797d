"""One node over time: how each of its cards was divided, from each change to the next. Times are microseconds."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from operator import itemgetter

from msgspec import Struct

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


def intervals(declared: list[Declared], grants: list[Granted], start: int, end: int) -> list[Interval]:
    """For what a node had and what was granted on it, both cut to the window."""
    periods = list(_without_gaps(declared, start, end))
    starts = [period.since for period in periods]
    during: list[list[Granted]] = [[] for _ in periods]
    for grant in grants:
        for number in range(bisect_right(starts, grant.since) - 1, bisect_right(starts, grant.until - 1)):
            during[number].append(grant)
    found: list[Interval] = []
    for period, its_grants in zip(periods, during, strict=True):
        of_cards = _of_cards(period, its_grants)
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


def _of_cards(period: Declared, grants: list[Granted]) -> list[Interval]:
    start, end = period.since, period.until
    pieces: dict[str, tuple[Piece, ...]] = {card.id: card.pieces for card in period.cards}
    places = {device: (card.id, place) for card in period.cards for place, device in enumerate(card.devices)}
    edges: dict[str, list[tuple[int, bool, Hold]]] = defaultdict(list, {id: [] for id in pieces})
    for grant in grants:
        since, until = max(grant.since, start), min(grant.until, end)
        for share in grant.shares:
            card, place = places.get(share.device) or (share.parent or share.device, None)
            hold = share.model, share.rating.physical, grant.assumed, place
            edges[card] += (since, True, hold), (until, False, hold)
    found = []
    for card, its_edges in edges.items():
        its_pieces, last = pieces.get(card, ()), start
        holds: list[Hold] = []
        for time, begins, hold in sorted(its_edges, key=_TIME):
            if time > last:
                found.append((last, time, divide(its_pieces, tuple(holds))))
                last = time
            if begins:
                holds.append(hold)
            else:
                holds.remove(hold)
        if last < end:
            found.append((last, end, divide(its_pieces, ())))
    return found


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
