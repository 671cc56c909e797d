"""Room that is kept for others, as one ask finds it.

What the victims of a reservation still hold is on its way to it, and is not counted twice. Whatever else is `releasing`
counts in full: it may take long to go, and what has been freed must not be lent against it.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from datetime import datetime

from ledger.core.model.values import Ask, Device, Gpus, is_within, lineage, nonzero, rfc3339
from ledger.core.state.loads import DeviceLoad, memory_of
from ledger.core.state.records import Node, Reservation
from ledger.core.state.reservations import MAX_DEVICES
from ledger.core.state.state import State

Claims = dict[str, Reservation]
"""By the id of the ask that each is for."""


class Kept:
    """For the ask `id`, which may use what is kept for itself or for its gang.

    Reservations can come to want more than there is: after an adoption, or when two each have a part of one node. So
    a younger one yields to this ask's on that one's own place and in its quotas, and anywhere if it is not whole.
    `gang_since` keeps a gang's age while one command uses up its reservations.
    """

    def __init__(self, state: State, ask: Ask, id: str | None = None, gang_since: datetime | None = None) -> None:
        self.state, self.ask, self._id = state, ask, id
        known = state.allocations.get(id) if id else None
        self._own = known.reservation if known else None
        gang_since = gang_since or state.reserved.since_of_gang(ask.application)
        self._rank = (gang_since, ask.application or "") if gang_since else None
        if self._own is not None and self._own.gang is None:
            self._rank = self._own.since, id or ""

    @property
    def is_outsider(self) -> bool:
        """Whether nothing is kept for this ask or its gang."""
        return self._rank is None

    def _is_own(self, id: str, claim: Reservation) -> bool:
        return id == self._id or (claim.gang is not None and claim.gang == self.ask.application)

    def _is_younger(self, id: str, claim: Reservation) -> bool:
        return self._rank is not None and self._rank < (claim.since, claim.gang or id)

    def _yields(self, id: str, claim: Reservation, on_own_place: bool) -> bool:
        return self._is_younger(id, claim) and (on_own_place or not _is_whole(self.state, id, claim))

    def _on_node(self, node: str) -> Claims:
        there = self.state.reserved.on_node.get(node, {})
        return {id: there[id] for id in sorted(there) if not self._is_own(id, there[id])}

    def barring_device(self, node: str, device: str, gpus: Gpus) -> Claims:
        """Those that leave no room for a share of the ask."""
        mine = self._own is not None and device in self._own.devices
        claims = {
            id: claim
            for id, claim in self._on_node(node).items()
            if device in claim.devices and not self._yields(id, claim, mine)
        }
        return {} if not claims or _has_room_beside(self.state, device, gpus, claims) else claims

    def barring_resources(self, node: Node) -> Claims:
        """Those that leave a node too little of a resource that the ask needs."""
        mine = self._own is not None and self._own.node == node.id
        claims = {id: one for id, one in self._on_node(node.id).items() if not self._yields(id, one, mine)}
        if not claims:
            return {}
        load = self.state.node_loads[node.id]
        owed = _owed(self.state, ((id, claim, claim.resources) for id, claim in claims.items()), load.held)
        short = [
            name
            for name, amount in self.ask.resources.items()
            if amount and load.used.get(name, 0) + owed[name] + amount > node.resources.get(name, 0)
        ]
        return {id: claim for id, claim in claims.items() if not claim.resources.keys().isdisjoint(short)}

    def barred(self, node: Node) -> set[str]:
        """The devices of a node that it may not have."""
        if (gpus := self.ask.gpus) is None:
            return set()
        claimed = {id for claim in self.state.reserved.on_node.get(node.id, {}).values() for id in claim.devices}
        return {id for id in node.devices if id in claimed and self.barring_device(node.id, id, gpus)}

    def barring_node(self, node: Node) -> Claims:
        """Those that keep anything on a node that the ask could have used."""
        claims, gpus = self.barring_resources(node), self.ask.gpus
        for id in node.devices if gpus else ():
            if gpus and will_have_room(self.state, id, gpus, {}):
                claims |= self.barring_device(node.id, id, gpus)
        return claims

    def barring_quotas(self, charge: dict[str, int]) -> Iterator[tuple[str, Claims]]:
        """Each queue whose limit leaves too little beside what is kept in it, with those reservations."""
        state, charge = self.state, charge | {MAX_DEVICES: self.ask.gpus.count if self.ask.gpus else 0}
        for path in lineage(self.ask.queue):
            queue = state.queues[path]
            most = queue.max if queue.max_devices is None else queue.max | {MAX_DEVICES: queue.max_devices}
            if not most:
                continue
            load, kept = state.queue_loads[path], state.reserved.total
            used = load.used | {MAX_DEVICES: load.devices}
            # Most limits would have room even for all that is kept anywhere.
            left = {name: most[name] - used.get(name, 0) - charge[name] for name in most if charge.get(name)}
            limited = [name for name in left if kept[name] > left[name]]
            if limited and (claims := self._in_queue(path)):
                leaving = (id for id in state.releasing if is_within(state.allocations[id].ask.queue, path))
                owed = _owed(state, ((id, one, state.reserved.charges[id]) for id, one in claims.items()), leaving)
                if any(owed[name] and owed[name] > left[name] for name in limited):
                    yield path, claims

    def _in_queue(self, path: str) -> Claims:
        own = (True, self.ask.application), (False, self._id)
        return {
            id: claim
            for party, claims in sorted(self.state.reserved.of_party.items())
            if party not in own
            for id, claim in sorted(claims.items())
            if is_within(self.state.allocations[id].ask.queue, path) and not self._is_younger(id, claim)
        }


def _is_whole(state: State, id: str, claim: Reservation) -> bool:
    """Whether its ask, and its gang, will have all that they need once the victims have gone."""
    ask = state.allocations[id].ask
    if claim.gang is not None and (gang := state.applications.get(claim.gang)):
        placed = len(state.reserved.of_party[True, gang.id]) + state.members[gang.id].active + gang.completed
        if placed < gang.min_members:
            return False
    if claim.resources != nonzero(ask.resources) or len(claim.shares) < (ask.gpus.count if ask.gpus else 0):
        return False
    return all(ask.gpus and one in state.devices and will_have_room(state, one, ask.gpus, {}) for one in claim.devices)


def _served(state: State, holder: str) -> str | None:
    """The ask or gang that a holder is leaving for. Anyone may name a `by`, so it counts only with a reservation."""
    return one.by if holder in state.releasing and (one := state.allocations[holder]).yields_room else None


def _owed(
    state: State, claims: Iterable[tuple[str, Reservation, dict[str, int]]], holders: Iterable[str]
) -> Counter[str]:
    """What these amounts come to beyond all that their own victims, among `holders`, still have."""
    owed: defaultdict[str | None, Counter[str]] = defaultdict(Counter)
    for id, claim, amounts in claims:
        owed[claim.gang or id].update(amounts)
    for id in holders:
        if (served := _served(state, id)) in owed:
            owed[served].subtract(state.grant(id).charge | {MAX_DEVICES: len(state.grant(id).shares)})
    return sum((+amounts for amounts in owed.values()), Counter())


def _has_room_beside(state: State, device: str, gpus: Gpus, claims: Claims) -> bool:
    """Each reservation counts for the larger of what it keeps and what its victims still have."""
    parties, victims = {claim.gang or id for id, claim in claims.items()}, set()
    milli, memory = Counter[str | None](), Counter[str | None]()
    for id, share in state.device_loads[device].holders.items():
        if (served := _served(state, id)) in parties:
            victims.add(id)
            milli[served] += share.milli
            memory[served] += share.memory_mib
    for id, claim in claims.items():
        for share in (one for one in claim.shares if one.device == device):
            milli[claim.gang or id] -= share.milli
            memory[claim.gang or id] -= share.memory_mib
    load = _load_without(state, device, victims, claims)
    load.milli += (+milli).total()
    load.memory_mib += (+memory).total()
    return _takes(state.devices[device].spec, load, gpus)


def will_have_room(state: State, device: str, gpus: Gpus, claims: Claims) -> bool:
    """Whether a device would take one share of `gpus` beside these reservations, once all that is `releasing` goes."""
    return _takes(state.devices[device].spec, _load_without(state, device, state.releasing, claims), gpus)


def could_be_cleared(state: State, device: str, gpus: Gpus, claims: Claims) -> bool:
    """The same if all its holders went."""
    load = state.device_loads[device]
    return _takes(
        state.devices[device].spec, _load_without(state, device, load.holders | load.contenders, claims), gpus
    )


def _load_without(state: State, device: str, gone: Container[str], claims: Claims) -> DeviceLoad:
    now, then = state.device_loads[device], DeviceLoad()
    for id, share in (now.holders | now.contenders).items():
        if id not in gone:
            then.add(id, share)
    for id, claim in claims.items():
        for share in (one for one in claim.shares if one.device == device):
            then.add(id, share)
    return then


def _takes(spec: Device, load: DeviceLoad, gpus: Gpus) -> bool:
    if gpus.models and spec.model not in gpus.models:
        return False
    return load.has_room(spec, gpus.milli, memory_of(spec, gpus.milli, gpus.memory_mib))


def will_have_left(state: State, node: Node, resource: str, claims: Claims) -> int:
    staying = (state.grant(id) for id in state.node_loads[node.id].held if id not in state.releasing)
    used = sum(grant.charge.get(resource, 0) for grant in staying)
    return node.resources.get(resource, 0) - used - sum(claim.resources.get(resource, 0) for claim in claims.values())


def describe(id: str, claim: Reservation) -> str:
    """Whom a reservation is for, and how long. Any caller may learn this, so it names only an id."""
    return f"reserved for {claim.gang or id} until {rfc3339(claim.expires_at.replace(microsecond=0))}"
