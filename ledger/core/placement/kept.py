"""Room that is kept for others, as one ask finds it.

A reservation is a claim on the cluster as it will be once everything that is `releasing` has gone. So an ask must fit
twice: now, and then beside the reservations. What a victim still holds is thus not counted two times.
"""

from collections import Counter
from collections.abc import Iterator

from ledger.core.model.values import Ask, Gpus, is_within, lineage, rfc3339
from ledger.core.state.loads import DeviceLoad, charge_of, demand_of, memory_of
from ledger.core.state.records import Node, Reservation
from ledger.core.state.state import State

MAX_DEVICES = ""
"""In a charge, the number of devices. No resource has this name."""

Claims = dict[str, Reservation]
"""By the id of the ask that each is for."""


class Kept:
    """For the ask `id`, which may use what is kept for itself or for its gang.

    Reservations can come to want more than there is, as after an adoption. Where it has one, younger ones yield to it.
    """

    def __init__(self, state: State, ask: Ask, id: str | None = None) -> None:
        self.state, self.ask, self._id = state, ask, id
        known = state.allocations.get(id) if id else None
        self._own = known.reservation if known else None

    def _is_own(self, id: str, claim: Reservation) -> bool:
        return id == self._id or (claim.gang is not None and claim.gang == self.ask.application)

    def _yields(self, id: str, claim: Reservation) -> bool:
        return self._own is not None and (self._own.since, self._id or "") < (claim.since, id)

    def _on_node(self, node: str) -> Claims:
        there = self.state.reserved.on_node.get(node, {})
        return {id: there[id] for id in sorted(there) if not self._is_own(id, there[id])}

    def barring_device(self, node: str, device: str, gpus: Gpus) -> Claims:
        """Those that leave no room for a share of the ask."""
        mine = self._own is not None and device in self._own.devices
        claims = {
            id: claim
            for id, claim in self._on_node(node).items()
            if device in claim.devices and not (mine and self._yields(id, claim))
        }
        return {} if not claims or will_have_room(self.state, device, gpus, claims) else claims

    def barring_resources(self, node: Node) -> Claims:
        """Those that leave a node too little of a resource that the ask needs."""
        mine = self._own is not None and self._own.node == node.id
        claims = {id: one for id, one in self._on_node(node.id).items() if not (mine and self._yields(id, one))}
        return {
            id: claim
            for name, amount in self.ask.resources.items()
            if amount and claims and amount > will_have_left(self.state, node, name, claims)
            for id, claim in claims.items()
            if name in claim.resources
        }

    def barred(self, node: Node) -> set[str]:
        """The devices of a node that it may not have."""
        if (gpus := self.ask.gpus) is None:
            return set()
        return {id for id in node.devices if self.barring_device(node.id, id, gpus)}

    def barring_node(self, node: Node) -> Claims:
        """Those that keep anything on a node that the ask could have used."""
        claims, gpus = self.barring_resources(node), self.ask.gpus
        for id in node.devices if gpus else ():
            if gpus and will_have_room(self.state, id, gpus, {}):
                claims |= self.barring_device(node.id, id, gpus)
        return claims

    def barring_quotas(self, charge: dict[str, int]) -> Iterator[tuple[str, Claims]]:
        """Each queue whose limit leaves too little beside what is kept in it, with those reservations."""
        charge = charge | {MAX_DEVICES: self.ask.gpus.count if self.ask.gpus else 0}
        for path in lineage(self.ask.queue):
            queue = self.state.queues[path]
            most = queue.max if queue.max_devices is None else queue.max | {MAX_DEVICES: queue.max_devices}
            limited = [name for name in most if charge.get(name)]
            if limited and (claims := self._in_queue(path)):
                kept = sum((_charge(self.state, id, claim) for id, claim in claims.items()), Counter[str]())
                used = _will_use(self.state, path)
                if any(kept[name] and used[name] + kept[name] + charge[name] > most[name] for name in limited):
                    yield path, claims

    def _in_queue(self, path: str) -> Claims:
        own = (True, self.ask.application), (False, self._id)
        return {
            id: claim
            for party, claims in sorted(self.state.reserved.of_party.items())
            if party not in own
            for id, claim in sorted(claims.items())
            if is_within(self.state.allocations[id].ask.queue, path) and not self._yields(id, claim)
        }


def will_have_room(state: State, device: str, gpus: Gpus, claims: Claims) -> bool:
    """Whether a device would take one share of `gpus` beside these reservations."""
    spec, now, then = state.devices[device].spec, state.device_loads[device], DeviceLoad()
    for id, share in (now.holders | now.contenders).items():
        if id not in state.releasing:
            then.add(id, share)
    for id, claim in claims.items():
        for share in claim.shares:
            if share.device == device:
                then.add(id, share)
    if gpus.models and spec.model not in gpus.models:
        return False
    return then.has_room(spec, gpus.milli, memory_of(spec, gpus.milli, gpus.memory_mib))


def will_have_left(state: State, node: Node, resource: str, claims: Claims) -> int:
    staying = (state.grant(id) for id in state.node_loads[node.id].held if id not in state.releasing)
    used = sum(grant.charge.get(resource, 0) for grant in staying)
    return node.resources.get(resource, 0) - used - sum(claim.resources.get(resource, 0) for claim in claims.values())


def _will_use(state: State, path: str) -> Counter[str]:
    load = state.queue_loads[path]
    used = Counter(load.used | {MAX_DEVICES: load.devices})
    for id, grant in state.releasing.items():
        if is_within(state.allocations[id].ask.queue, path):
            used.subtract(grant.charge | {MAX_DEVICES: len(grant.shares)})
    return used


def _charge(state: State, id: str, claim: Reservation) -> Counter[str]:
    """All that the ask needs of its quotas, however much of its place is kept."""
    ask = state.allocations[id].ask
    devices = {MAX_DEVICES: ask.gpus.count if ask.gpus else 0}
    return Counter(demand_of(ask) | devices) | Counter(charge_of({}, claim.shares))


def describe(id: str, claim: Reservation) -> str:
    """Whom a reservation is for, and how long. It names only ids, which any caller may learn from a device."""
    return f"reserved for {claim.gang or id} until {rfc3339(claim.expires_at.replace(microsecond=0))}"
