"""Which cards of which nodes a run had. Accounting keeps only a total, so most of this is a guess, and says so."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from heapq import heapify, heappop, heappush
from math import inf
from typing import NamedTuple

from gpuledger.sources.declarations import Declaration
from gpuledger.sources.slurm import gres, hostlists
from gpuledger.sources.slurm.cards import Card, NodeCards, card_id
from gpuledger.sources.slurm.gres import GPU, Gres
from gpuledger.sources.slurm.runs import Run
from ledger.core.model import limits

WHOLE = 1000

DEVICES = "runs' devices"
SPLIT = "runs' GPUs on each of their nodes"
MODEL = "runs' models, on nodes with several"
UNEVEN = "runs' shares, on nodes whose cards are not divided evenly"
ROUNDED = "runs' shares, rounded down to a thousandth"


class Unplaceable(Exception):
    """The message is a phrase for runs of this kind."""


class Use(NamedTuple):
    card: Card
    type: str | None
    milli: int


@dataclass
class Placement:
    """`known` has the nodes whose cards are no guess."""

    uses: dict[str, list[Use]] = field(default_factory=dict)
    known: set[str] = field(default_factory=set)
    guesses: set[str] = field(default_factory=set)


class Placer:
    """Takes runs in the order of their starts, and gives each the cards that the earlier ones have left free.

    `held` has the thousandths of each device that stay granted in the ledger, which a run that goes on must avoid.
    """

    def __init__(self, listed: Mapping[str, str], declared: Mapping[str, Declaration], held: Counter[str]) -> None:
        self._listed, self._declared, self.held = listed, declared, held
        self.nodes: dict[str, NodeCards] = {}

    def node(self, name: str) -> NodeCards:
        if name not in self.nodes:
            self.nodes[name] = NodeCards(name, self._listed.get(name), self._declared.get(name))
        return self.nodes[name]

    def place(self, run: Run) -> Placement:
        nodes = [self.node(name) for name in hostlists.expand(run.nodes)]
        placement = self._as_indexed(run) or self._guess(run, nodes)
        for uses in placement.uses.values():
            for use in uses:
                use.card.uses.append((run.end or inf, use.milli))
        if len(placement.known) < len(placement.uses):
            placement.guesses.add(DEVICES)
        return placement

    def reserve(self, run: Run) -> None:
        """Keep guesses off the cards of a run that goes on, and that is not placed here."""
        with suppress(Unplaceable):
            for uses in (self._as_indexed(run) or Placement()).uses.values():
                for use in uses:
                    use.card.reserved.append((run.start, use.milli))

    def _as_indexed(self, run: Run) -> Placement | None:
        """Indexes that disagree with the run's own nodes or counts were left by an earlier run of its job."""
        indexes = gres.indexes(run.indexes) if run.indexes else {}
        if not indexes or not indexes.keys() <= set(hostlists.expand(run.nodes)):
            return None
        everywhere = [one for cards in indexes.values() for one in cards]
        too_high = any(one.number >= limits.DEVICES_PER_NODE for one in everywhere)
        if too_high or gres.totals(one.gres for one in everywhere) != gres.totals(run.gres):
            return None
        placement, only_type = Placement(), run.gres[0].type if len(run.gres) == 1 else None
        for name, cards in indexes.items():
            node, uses = self.node(name), placement.uses.setdefault(name, [])
            placement.known.add(name)
            for number, wanted, offered in cards:
                type, (milli, *more) = _portions(
                    node, wanted._replace(type=wanted.type or only_type), placement, offered
                )
                if more:
                    placement.guesses.add(UNEVEN)
                    placement.known.discard(name)
                identified = node.identified(number, run.start)
                card = identified or node.numbered(number, type)
                if card is None or any(card is use.card for use in uses):
                    return None
                if not identified and card.device.id != card_id(name, number):
                    placement.known.discard(name)
                uses.append(Use(card, type, milli))
        return placement

    def _guess(self, run: Run, nodes: Sequence[NodeCards]) -> Placement:
        placement = Placement()
        for node, wanted in _split(run.gres, nodes):
            type, portions = _portions(node, wanted, placement)
            uses = placement.uses.setdefault(node.name, [])
            if len(uses) + len(portions) > limits.DEVICES_PER_NODE:
                raise Unplaceable(f"runs with more than {limits.DEVICES_PER_NODE} GPUs on a node")
            cards = self._pick(run, node, type, portions, [use.card for use in uses])
            uses += (Use(card, type, milli) for card, milli in zip(cards, portions, strict=True))
            if type is None and len({card.device.model for card in node.fixed}) > 1:
                placement.guesses.add(MODEL)
        # Slurm gives every node of a job at least one, and none more than it has.
        if len(nodes) > 1 and sum(one.amount for one in run.gres) != len(nodes):
            full = (len(placement.uses.get(node.name, ())) == len(node.of_type(run.gres[0].type)) for node in nodes)
            placement.guesses |= set() if all(full) else {SPLIT}
        return placement

    def _pick(self, run: Run, node: NodeCards, type: str | None, portions: list[int], taken: list[Card]) -> list[Card]:
        """A node that has too few cards of the type had others then, so those are inferred: as many as ran at once."""
        cards = [card for card in node.of_type(type) if card not in taken]
        milli, wanted, loads = portions[0], len(portions), {}
        lacking = len(cards) < wanted
        if lacking:
            cards += [card for card in node.inferred if card.type == type and card not in taken]
        for card in cards:
            loads[card] = card.load(run.start)
            if card.reserved:
                loads[card] += sum(taken for since, taken in card.reserved if since < (run.end or inf))

        def preference(card: Card) -> tuple[bool, bool, int]:
            load, held = loads[card], 0 if run.end else self.held[card.device.id]
            unfit = not run.end and (not card.holdable or held + milli > WHOLE)
            return unfit, load + milli > WHOLE, load if load + milli > WHOLE else -load - held

        picked = sorted(cards, key=preference)[:wanted]
        if lacking and len(node.inferred) + wanted <= limits.DEVICES_PER_NODE:
            picked = [card for card in picked if loads[card] + milli <= WHOLE]
        return picked + [node.infer(type) for _ in range(wanted - len(picked))]


def _portions(
    node: NodeCards, wanted: Gres, placement: Placement, offered: int | None = None
) -> tuple[str | None, list[int]]:
    """The type of card, and the thousandths of each card. Rounding up would leave a full card's last job no room."""
    if wanted.kind == GPU:
        return wanted.type, [WHOLE] * min(wanted.amount, limits.DEVICES_PER_NODE + 1)
    offers = [(wanted.type, offered)] if offered else node.sharing(wanted)
    if not offers:
        raise Unplaceable(f"runs with gres/{wanted.kind}, whose share of a card is not known without their node")
    type, of_a_card = offers[0]
    whole, rest = divmod(wanted.amount, of_a_card)
    placement.guesses |= {MODEL} if len(set(offers)) > 1 else set()
    placement.guesses |= {ROUNDED} if rest * WHOLE % of_a_card else set()
    return type, [WHOLE] * min(whole, limits.DEVICES_PER_NODE + 1) + [rest * WHOLE // of_a_card] * bool(rest)


def _split(wanted: tuple[Gres, ...], nodes: Sequence[NodeCards]) -> list[tuple[NodeCards, Gres]]:
    """As evenly as the nodes' cards allow. A node whose cards are not known gets one type, where it can."""
    if len(nodes) == 1:
        return [(nodes[0], one) for one in wanted]
    total = sum(one.amount for one in wanted)
    if total > len(nodes) * limits.DEVICES_PER_NODE:
        raise Unplaceable(f"runs with more than {limits.DEVICES_PER_NODE} GPUs on a node")
    given, found = [0] * len(nodes), []
    for one in wanted:
        before = list(given)
        rooms = [_room(node, one, had) for node, had in zip(nodes, given, strict=True)]
        if len(wanted) > 1 and not any(node.fixed for node in nodes):
            rooms, left = [], one.amount
            for place, had in enumerate(given):
                rooms.append(max(0, min(left, total // len(nodes) + (place < total % len(nodes)) - had)))
                left -= int(rooms[-1])
        turns = [(room <= 0, had, place) for place, (room, had) in enumerate(zip(rooms, given, strict=True))]
        heapify(turns)
        for _ in range(one.amount):
            place = heappop(turns)[2]
            given[place] += 1
            heappush(turns, (given[place] - before[place] >= rooms[place], given[place], place))
        shares = zip(nodes, given, before, strict=True)
        found += [(node, one._replace(amount=now - had)) for node, now, had in shares if now > had]
    return found


def _room(node: NodeCards, wanted: Gres, had: int) -> float:
    if not node.fixed or wanted.kind != GPU:
        return inf
    return min(len(node.of_type(wanted.type)), len(node.fixed) - had)
