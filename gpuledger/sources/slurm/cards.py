"""The cards of a node, by what Slurm lists, what the ledger has, and what jobs show it to have had."""

import re
import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count, pairwise

from gpuledger.sources import mig
from gpuledger.sources.declarations import Declaration
from gpuledger.sources.slurm import gres, labels
from gpuledger.sources.slurm.gres import GPU, Gres
from ledger.core.model.commands import DeclareNode
from ledger.core.model.values import Device

_profile = re.compile(r"(?:\dc\.)?\dg\.\d+gb.*").search


@dataclass(eq=False)
class Card:
    """A GPU or a MIG instance. `type` is Slurm's name for its model.

    `made_up`: its id is not the hardware's own. `holdable`: its node is or will be declared with it.
    """

    device: Device
    type: str | None
    made_up: bool
    holdable: bool
    uses: list[tuple[float, int]] = field(default_factory=list)
    """The end and the thousandths of each run that was placed here and may not be over."""

    reserved: list[tuple[int, int]] = field(default_factory=list)
    """The start and the thousandths of each run that is known to be here now."""

    def load(self, time: int) -> int:
        """Must be asked in the order of time."""
        if self.uses:
            self.uses = [use for use in self.uses if use[0] > time]
        return sum([milli for _, milli in self.uses]) if self.uses else 0

    def may_be(self, type: str | None) -> bool:
        if type is None or self.type is not None:
            return type in (None, self.type)
        return self.device.model is None or _is_model(self.device.model, type)


class NodeCards:
    """`listed` is the node's `Gres`, if known. A node that another source has declared keeps its own devices.

    `fixed` are the cards that the node is known to have, in Slurm's order. `inferred` are those that only jobs show.
    `seen` has the type that jobs found at some indexes, since a `Gres` only counts each type.
    """

    def __init__(
        self, name: str, listed: str | None, declared: Declaration | None, seen: Mapping[int, str] | None = None
    ) -> None:
        label = declared.labels.get(labels.GRES) if declared else None
        self.name, self.declared = name, declared
        self._listed = listed or (label if label != labels.INFERRED else None) or ""
        self._gres = gres.of_node(self._listed)
        self.fixed: list[Card] = []
        self.inferred: list[Card] = []
        self._of_type: dict[str | None, list[Card]] = {}
        types = [one.type for one in self._gres if one.kind == GPU for _ in range(one.amount)]
        devices = declared.devices if declared else ()
        self._real = [one for one in devices if one.id != card_id(name, one.index or 0)]
        self.foreign = bool(self._real or (devices and label is None))
        if self.foreign:
            self.fixed = _foreign(self._real if label else devices, types)
        elif types:
            types = _arranged(types, devices, seen or {})
            self.fixed = [self._made_up(number, type) for number, type in enumerate(types)]
        elif declared:
            self.inferred = [Card(device, device.model, True, True) for device in declared.devices]

    def of_type(self, type: str | None) -> list[Card]:
        """Among the fixed."""
        if type not in self._of_type:
            self._of_type[type] = [card for card in self.fixed if card.may_be(type)]
        return self._of_type[type]

    def sharing(self, wanted: Gres) -> list[tuple[str | None, int]]:
        """The types of card that offer these shards or MPS, with how many each has if they are divided evenly."""
        found = []
        for one in self._gres:
            if one.kind == wanted.kind and (None in (one.type, wanted.type) or one.type == wanted.type):
                cards = sum(gpu.amount for gpu in self._gres if gpu.kind == GPU and one.type in (None, gpu.type))
                found += [(one.type or wanted.type, one.amount // cards)] if 0 < cards <= one.amount else []
        return found

    def infer(self, type: str | None, number: int | None = None) -> Card:
        taken = {card.device.id for card in self.fixed + self.inferred}
        taken |= {device.id for device in self.declared.devices} if self.declared else set()
        if number is None:
            number = next(one for one in count(len(self.fixed)) if card_id(self.name, one) not in taken)
        self.inferred.append(self._made_up(number, type))
        self.inferred[-1].holdable &= not self.fixed
        return self.inferred[-1]

    def identified(self, number: int, start: int) -> Card | None:
        """The card that had that `IDX` at that time, if the node's agent vouches for it."""
        marks = self.declared.labels if self.declared and self.foreign else {}
        since, order = marks.get(labels.ORDER_SINCE, ""), marks.get(labels.ORDER, "").split(",")
        if not since.isdecimal() or start < float(since):
            return None
        return next((card for card in self.fixed if card.device.id in order[number : number + 1]), None)

    def numbered(self, number: int, type: str | None) -> Card | None:
        """The card with that `IDX`. Among the hardware's own ids it is a guess: Slurm may count in another order."""
        id = card_id(self.name, number)
        card = next((card for card in self.fixed + self.inferred if card.device.id == id), None)
        if card is None and self.fixed and not self.fixed[0].made_up:
            today = self.identified(number, sys.maxsize)
            return next(
                (card for card in ([today] if today else self.fixed[number : number + 1]) if card.may_be(type)), None
            )
        if card is None:
            return self.infer(type, number)
        return card if card.may_be(type) else Card(self._made_up(number, type).device, type, True, False, card.uses)

    def declaration(self) -> DeclareNode:
        """What the node has besides is kept, and so are another source's devices."""
        old = self.declared or Declaration({}, {}, ())
        devices = sorted((card.device for card in self.fixed or self.inferred), key=lambda device: device.index or 0)
        # On devices that someone else gave ids like ours, the label would claim them.
        label = {} if self.foreign and not self._real else {labels.GRES: self._listed or labels.INFERRED}
        return DeclareNode(
            self.name, old.resources, old.labels | label, old.devices if self.foreign else tuple(devices)
        )

    def _made_up(self, number: int, type: str | None) -> Card:
        device = Device(card_id(self.name, number), number, type, part=self._part(type or ""))
        if self.declared is None:
            return Card(device, type, True, True)
        known = next((one for one in self.declared.devices if (one.id, one.model) == (device.id, type)), None)
        return Card(known or device, type, True, known is not None)

    def _part(self, type: str) -> float | None:
        """A MIG instance's type is its profile, at times after its card's name."""
        profile = _profile(type)
        siblings = [match[0] for one in self._gres if (match := _profile(one.type or ""))]
        return mig.likely_part(type[: profile.start()], profile[0], siblings) if profile else None


def card_id(node: str, number: int) -> str:
    """Slurm knows no UUIDs."""
    return f"{node}-gpu{number}"


def _arranged(types: list[str | None], declared: Sequence[Device], seen: Mapping[int, str]) -> list[str | None]:
    """The same types in the order that is declared already, with as few swaps as agree with what was seen."""
    models = [device.model for device in sorted(declared, key=lambda device: device.index or 0)]
    order = models if Counter(models) == Counter(types) else list(types)
    for number, type in seen.items():
        spare = [other for other, has in enumerate(order) if has == type != seen.get(other)]
        if spare and number < len(order) and order[number] != type:
            order[spare[-1]], order[number] = order[number], type
    return order


def _foreign(devices: Sequence[Device], types: list[str | None]) -> list[Card]:
    """Where Slurm and the ledger each see one kind of card, it is the same, whatever they call it."""
    parents = {device.parent for device in devices}
    usable = sorted((one for one in devices if one.id not in parents), key=lambda one: (one.index is None, one.index))
    alike = len(set(types)) == len({device.model for device in usable}) == 1
    return [Card(device, types[0] if alike else None, False, True) for device in usable]


@lru_cache(maxsize=1_024)
def _is_model(model: str, type: str) -> bool:
    """`a100` is an `NVIDIA A100-SXM4-40GB` and `rtx3090` a `GeForce RTX 3090`, but `a10` is neither."""
    words, wanted = (re.findall(r"[a-z0-9.]+", text.lower()) for text in (model, type))
    same_split = bool(_profile(model)) == bool(_profile(type))
    return same_split and set(wanted) <= {*words, *map("".join, pairwise(words))}
