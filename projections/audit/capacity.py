"""The audit's own count of what is on each device."""

from collections.abc import Collection

from ledger.core.model import events as ev
from ledger.core.model.stored import StoredDevice, StoredShare
from projections.audit.report import Violation

DeviceUse = tuple[str, int, int, int]
"""A device's node, and the milli, MiB and slots that are held."""


class Card:
    __slots__ = ("contenders", "healthy", "holders", "memory_mib", "milli", "node", "present", "spec")

    def __init__(self, spec: StoredDevice, node: str) -> None:
        self.spec, self.node = spec, node
        self.healthy = self.present = True
        self.milli = self.memory_mib = 0
        self.holders: dict[str, StoredShare] = {}
        self.contenders: set[str] = set()

    def check(self) -> None:
        spec, held = self.spec, len(self.holders)
        if self.milli > spec.milli:
            excess = f"{self.milli} of its {spec.milli} milli"
        elif self.memory_mib > (spec.memory_mib or 0):
            excess = f"{self.memory_mib} of its {spec.memory_mib or 0} MiB"
        elif held > spec.slots:
            excess = f"{held} of its {spec.slots} slots"
        elif held > 1 and self.milli == spec.milli and any(one.milli == spec.milli for one in self.holders.values()):
            excess = "a share beside a whole grant"
        else:
            return
        raise Violation(f"it leaves {spec.id} over-granted: {excess}, held by {', '.join(list(self.holders)[-5:])}.")


class Machine:
    __slots__ = ("cards", "held", "open", "split")

    def __init__(self) -> None:
        self.cards: dict[str, Card] = {}
        self.held = 0
        self.open = True
        self.split = False


class Capacity:
    def __init__(self) -> None:
        self.machines: dict[str, Machine] = {}
        self.cards: dict[str, Card] = {}
        self.with_absent: set[str] = set()
        """The nodes that have a card which is no longer declared."""

    def use(self) -> dict[str, DeviceUse]:
        return {id: (one.node, one.milli, one.memory_mib, len(one.holders)) for id, one in self.cards.items()}

    def machine(self, id: str) -> Machine:
        if id not in self.machines:
            raise Violation(f"there is no node {id}.")
        return self.machines[id]

    def card(self, id: str) -> Card:
        if id not in self.cards:
            raise Violation(f"there is no device {id}.")
        return self.cards[id]

    def declare(self, data: ev.NodeDeclared) -> Machine:
        machine = self.machines.setdefault(data.id, Machine())
        before, machine.cards = machine.cards, {}
        for spec in data.devices:
            card = self.cards.setdefault(spec.id, Card(spec, data.id))
            if card.node != data.id or spec.id in machine.cards:
                raise Violation(f"device {spec.id} is already declared, on {card.node}.")
            card.spec, card.present, machine.cards[spec.id] = spec, True, card
            card.check()
        for id, card in before.items():
            if id not in machine.cards:
                card.present, machine.cards[id] = False, card
        machine.split = any(card.spec.parent for card in machine.cards.values())
        self.drop_absent(data.id, ())
        return machine

    def drop_absent(self, node: str, awaited: Collection[str]) -> None:
        machine = self.machines[node]
        for id, card in list(machine.cards.items()):
            if not (card.present or card.holders or card.contenders or id in awaited):
                del machine.cards[id], self.cards[id]
        if all(card.present for card in machine.cards.values()):
            self.with_absent.discard(node)
        else:
            self.with_absent.add(node)

    def remove(self, id: str) -> None:
        machine = self.machine(id)
        if machine.held:
            raise Violation(f"node {id} is still held.")
        for device in machine.cards:
            del self.cards[device]
        del self.machines[id]
        self.with_absent.discard(id)

    def require_available(self, node: str, shares: tuple[StoredShare, ...]) -> None:
        """What a grant of the ledger's own needs, and an adoption does not."""
        if not self.machine(node).open:
            raise Violation(f"node {node} is cordoned or missing.")
        for share in shares:
            card = self.card(share.device)
            if card.contenders or not (card.healthy and card.present):
                raise Violation(f"device {share.device} is unhealthy, absent or in conflict.")
            if share.parent in self.cards and not self.cards[share.parent].healthy:
                raise Violation(f"device {share.device} is an instance of an unhealthy GPU.")
            # Usage and quotas are counted from what the grant says, not from the inventory.
            if (share.model, share.parent or None) != (card.spec.model, card.spec.parent or None):
                raise Violation(f"it gives {share.device} another model or parent than was declared.")

    def put(self, id: str, node: str, shares: tuple[StoredShare, ...], contending: bool) -> None:
        machine = self.machine(node)
        machine.held += 1
        for share in shares:
            card = self.card(share.device)
            if card.node != node or id in card.holders or id in card.contenders:
                raise Violation(f"device {share.device} is named twice, or is not on {node}.")
            if share.milli < 0 or share.memory_mib < 0:
                raise Violation(f"it takes a negative share of {share.device}.")
            if contending:
                card.contenders.add(id)
                continue
            card.holders[id] = share
            card.milli += share.milli
            card.memory_mib += share.memory_mib
            card.check()
            if machine.split:
                _require_own_silicon(machine, card.spec, id)

    def take_off(self, id: str, node: str, shares: tuple[StoredShare, ...]) -> None:
        self.machines[node].held -= 1
        for share in shares:
            card = self.cards[share.device]
            card.contenders.discard(id)
            if card.holders.pop(id, None):
                card.milli -= share.milli
                card.memory_mib -= share.memory_mib


def _require_own_silicon(machine: Machine, spec: StoredDevice, holder: str) -> None:
    for id, other in machine.cards.items():
        if (id == spec.parent or other.spec.parent == spec.id) and other.holders.keys() - {holder}:
            raise Violation(f"{spec.id} is the same silicon as {id}, which is held.")
