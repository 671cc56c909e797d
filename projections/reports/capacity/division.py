"""How a card divides into held, idle and unavailable at one moment."""

from collections import defaultdict
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from ledger.core.model.reports.capacity import Cause
from projections.read_models.inventories import CAUSES, Piece

_PLACES = 40
CARD: int = 10**_PLACES
"""Amounts are whole numbers, so fine that they keep every digit of a grant's physical share, as `/usage` does."""

Term = Literal["declared", "held", "idle", "overlap", "undeclared", "assumed", "misplaced", Cause]
"""`misplaced` is the part of `overlap` that guesses cause. `declared` comes from the cards, and checks the others."""

BALANCE: dict[Term, int] = {"held": 1, "idle": 1, **dict.fromkeys(CAUSES, 1), "overlap": -1}
"""The terms that must add up to the capacity, with their signs."""

Amounts = dict[tuple[str | None, Term], int]
"""By model and term."""

Hold = tuple[str | None, float, bool, int | None]
"""A grant's share: its model, how much of the card it is, whether it is a guess, and the number of its piece if any."""


class Division(Struct, frozen=True, eq=False):
    """Many cards are divided alike, so time is added up for each division before it is multiplied out."""

    amounts: Amounts
    has_misplaced: bool = False


@lru_cache(maxsize=4096)
def _amount(part: float) -> int:
    return int(Decimal(repr(part)).scaleb(_PLACES))


@lru_cache(maxsize=32_768)
def divide(pieces: tuple[Piece, ...], holds: tuple[Hold, ...]) -> Division:
    """A card with no pieces was not declared. It is taken to be there as far as it is held."""
    amounts: Amounts = defaultdict(int)
    rooms = [_amount(piece.part) for piece in pieces]
    whole, held, guessed = sum(rooms), 0, 0
    for _, part, assumed, place in holds:
        held += _amount(part)
        guessed += _amount(part) * assumed
        if place is not None:
            rooms[place] = max(0, rooms[place] - _amount(part))
    known = held - guessed
    beyond = max(0, known - (whole or CARD))
    misplaced = max(0, held - whole) - beyond if pieces else 0
    for model, part, assumed, _ in holds:
        amount = _amount(part)
        over = _portion(misplaced, amount, guessed) if assumed else _portion(beyond, amount, known)
        amounts[model, "held"] += amount
        amounts[model, "overlap"] += over
        if assumed:
            amounts[model, "assumed"] += amount
            amounts[model, "misplaced"] += over
        if not pieces:
            amounts[model, "undeclared"] += amount - over
    # The pieces have more room than the card where one is charged beyond its part, or a grant is on none of them.
    for piece, room in zip(pieces, rooms, strict=True):
        amounts[piece.model, piece.cause or "idle"] += _portion(max(0, whole - held), room, sum(rooms))
    if pieces:
        amounts |= _declared(whole, amounts)
    return Division({key: amount for key, amount in amounts.items() if amount}, misplaced > 0)


def _declared(whole: int, amounts: Amounts) -> Amounts:
    """A card's whole, by model. A grant takes capacity with it to its own model, so several may have to share it.

    The largest gets what the others leave, and so the sum is the card's whatever the amounts are.
    """
    parts: dict[str | None, int] = defaultdict(int)
    for (model, term), amount in amounts.items():
        parts[model] += amount * BALANCE.get(term, 0)
    parts[max(parts, key=parts.__getitem__)] += whole - sum(parts.values())
    return {(model, "declared"): part for model, part in parts.items()}


def _portion(amount: int, part: int, of: int) -> int:
    return amount * part // of if amount else 0
