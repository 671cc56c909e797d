"""An index of the room that is kept for pending asks."""

from collections import Counter
from datetime import datetime
from typing import TypeVar

from ledger.core.state.loads import charge_of, demand_of
from ledger.core.state.records import Allocation, Reservation

K = TypeVar("K")
Party = tuple[bool, str]
"""Whether it is a gang, and its id. A gang and an ask may have the same."""

MAX_DEVICES = ""
"""In a charge, the number of devices. No resource has this name."""


class Reservations:
    """Each is found by the id of its ask."""

    def __init__(self) -> None:
        self.of_party: dict[Party, dict[str, Reservation]] = {}
        self.on_node: dict[str, dict[str, Reservation]] = {}
        self.charges: dict[str, Counter[str]] = {}
        """All that each ask needs of its quotas, however much of its place is kept."""

        self.total = Counter[str]()

    def count(self, allocation: Allocation, reservation: Reservation, sign: int) -> None:
        if sign > 0:
            ask = allocation.ask
            demand = Counter(demand_of(ask) | {MAX_DEVICES: ask.gpus.count if ask.gpus else 0})
            self.charges[allocation.id] = demand | Counter(charge_of({}, reservation.shares))
            self.total += self.charges[allocation.id]
        else:
            self.total -= self.charges.pop(allocation.id)
        party = (True, reservation.gang) if reservation.gang else (False, allocation.id)
        _file(self.of_party, party, allocation.id, reservation, sign)
        if reservation.node is not None:
            _file(self.on_node, reservation.node, allocation.id, reservation, sign)

    def since_of_gang(self, gang: str | None) -> datetime | None:
        claims = self.of_party.get((True, gang)) if gang else None
        return next(iter(claims.values())).since if claims else None

    def on_device(self, node: str, device: str) -> tuple[str, ...]:
        if node not in self.on_node:
            return ()
        return tuple(sorted(id for id, reservation in self.on_node[node].items() if device in reservation.devices))


def _file(index: dict[K, dict[str, Reservation]], key: K, id: str, reservation: Reservation, sign: int) -> None:
    if sign > 0:
        index.setdefault(key, {})[id] = reservation
    else:
        del index[key][id]
        if not index[key]:
            del index[key]
