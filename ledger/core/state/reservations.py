"""An index of the room that is kept for pending asks."""

from typing import TypeVar

from ledger.core.state.records import Allocation, Reservation

K = TypeVar("K")
Party = tuple[bool, str]
"""Whether it is a gang, and its id. A gang and an ask may have the same."""


class Reservations:
    """Each is found by the id of its ask."""

    def __init__(self) -> None:
        self.of_party: dict[Party, dict[str, Reservation]] = {}
        self.on_node: dict[str, dict[str, Reservation]] = {}

    def count(self, allocation: Allocation, reservation: Reservation, sign: int) -> None:
        party = (True, reservation.gang) if reservation.gang else (False, allocation.id)
        _file(self.of_party, party, allocation.id, reservation, sign)
        if reservation.node is not None:
            _file(self.on_node, reservation.node, allocation.id, reservation, sign)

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
